#include "play.h"

#include <seam/adapters/mock.h>

#include <string.h>

/// Release 1.0 wrote it in the middle of the first jump.
static void an_old_save_plays_on(void **state)
{
    static const char keys[] = "0 down KeyW\n13 up KeyW";
    test_play play;
    play_open(&play, "coins", seam_mock_adapter());
    assert_non_null(seam_loader_restore(seam_game_loader(play.game),
                                        SOURCE_FOLDER "/tests/examples/1.0/coins.json"));
    assert_true(seam_input_play(seam_world_input(play.world), "keys", keys, strlen(keys), NULL));
    play_until(&play, 200, 10);
    assert_vec3_near(seam_entity_world_position(play.world, seam_entity_find(play.world, "Robot")),
                     -3.872F, 1.8F, -7.108F - 13 * 8.0F / 60, 0.01);
    assert_near(seam_world_score(play.world, NULL), 225, 0);
    play_close(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_old_save_plays_on)};
    return cmocka_run_group_tests(tests, NULL, NULL) + play_run_tests("coins");
}
