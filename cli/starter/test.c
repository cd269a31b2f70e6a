// Plays the level on the mock renderer, with input written as text.
#include "sweeper.h"

#include <seam/adapters/mock.h>

#include <stdio.h>
#include <string.h>

static bool ends_with(const char *input, double score, seam_round_state state)
{
    seam_game *game = seam_game_create(&(seam_game_desc){.renderer = seam_mock_adapter(),
                                                         .setup = sweeper_setup,
                                                         .scene = SCENE,
                                                         .strict = true},
                                       NULL);
    if (game == NULL) {
        return false;
    }
    seam_world *world = seam_game_world(game);
    seam_input_play(seam_world_input(world), "test", input, strlen(input), NULL);
    for (int frame = 0; frame < 300; frame++) {
        seam_game_frame(game, 1.0 / 60);
    }
    const seam_round *round = SEAM_GET(world, seam_entity_find(world, "Rules"), seam_round);
    const bool holds =
        round != NULL && round->state == state && seam_world_score(world, NULL) == score;
    if (!holds) {
        printf("This input no longer ends as it should:\n%s\n", input);
    }
    seam_game_destroy(game);
    return holds;
}

int main(void)
{
    const bool scores_by_a_gem = ends_with("0 down KeyD\n40 up KeyD", 1, SEAM_ROUND_PLAYING);
    const bool loses_in_a_sweepers_way = ends_with("0 down KeyW\n20 up KeyW", 0, SEAM_ROUND_LOST);
    return scores_by_a_gem && loses_in_a_sweepers_way ? 0 : 1;
}
