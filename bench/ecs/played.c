// Loops over worlds that play has shaped, in nanoseconds for each entity that is visited.
//
// Every contender goes through the same history, and a case fails unless all end with the same
// positions. They take turns, and the fastest pass counts.
#include "played.h"

#include <seam/math.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 3,
    PASSES = 40,
};

static const played_contender *const contenders[] = {
    &played_seam,
    &played_floor,
    &played_seam_runs,
    &played_seam_packed,
    &played_seam_beside_pack,
#ifdef SEAM_HAS_ENTT
    &played_entt,
    &played_entt_group,
#endif
};

typedef struct game {
    const played_contender *with;
    void *self;
    uint32_t count;
    uint32_t *entities; ///< Those that the loop visits come first.
    uint32_t visited;
    seam_random random;
} game;

typedef struct history {
    const char *name;
    bool needs_extra, is_pool;
    void (*play)(game *play);
    void (*between_passes)(game *play); ///< Not timed. May be NULL.
} history;

/// Moves a random entity from the visited to the others, or back, and returns it.
static uint32_t draw(game *play, bool from_visited)
{
    const uint32_t chosen =
        from_visited
            ? seam_random_below(&play->random, play->visited)
            : play->visited + seam_random_below(&play->random, play->count - play->visited);
    const uint32_t edge = from_visited ? --play->visited : play->visited++;
    const uint32_t entity = play->entities[chosen];
    play->entities[chosen] = play->entities[edge];
    play->entities[edge] = entity;
    return entity;
}

static void spawn_all(game *play)
{
    for (uint32_t i = 0; i < play->count; i++) {
        play->with->spawn(play->self, i, true);
        play->entities[i] = i;
    }
    play->visited = play->count;
}

static void destroy_half(game *play)
{
    spawn_all(play);
    while (play->visited > play->count / 2) {
        play->with->destroy(play->self, draw(play, true));
    }
}

static void mix(game *play)
{
    for (uint32_t i = 0; i < play->count; i++) {
        const uint32_t extras = (uint32_t)seam_random_next(&play->random);
        play->with->spawn(play->self, i, false);
        for (uint32_t extra = 0; extra < PLAYED_EXTRAS; extra++) {
            if ((extras >> extra & 1) != 0) {
                play->with->add(play->self, i, extra);
            }
        }
        if ((extras & 1) != 0) {
            play->entities[play->visited++] = i;
        }
    }
}

/// In the entities' order, as a system would. EnTT's view is several times slower after any other.
static void afflict_a_tenth(game *play)
{
    spawn_all(play);
    play->visited = 0;
    for (uint32_t i = 0; i < play->count; i++) {
        if (seam_random_below(&play->random, 10) == 0) {
            play->with->add(play->self, i, 0);
            play->entities[play->visited++] = i;
        }
    }
}

/// In a frame, three in 20,000 go and two come, so that 10,000 frames leave half.
static void churn_frame(game *play)
{
    const uint32_t unit = play->count / 20000 + (play->count < 20000);
    for (uint32_t i = 0; i < 3 * unit; i++) {
        play->with->destroy(play->self, draw(play, true));
    }
    for (uint32_t i = 0; i < 2 * unit; i++) {
        play->with->spawn(play->self, draw(play, false), true);
    }
}

static void churn(game *play)
{
    spawn_all(play);
    while (play->visited > play->count / 2) {
        churn_frame(play);
    }
}

static const history histories[] = {
    {"iterate_survivors", .play = destroy_half},
    {"iterate_mixed", .needs_extra = true, .play = mix},
    {"iterate_status", .needs_extra = true, .play = afflict_a_tenth},
    {"iterate_pool", .is_pool = true, .play = churn, .between_passes = churn_frame},
};

/// -1 without memory. `outcome` sums up the world after.
static double measure(game *play, const history *past, double *outcome)
{
    play->self = play->with->open(&(played_world){play->count, past->needs_extra, past->is_pool});
    if (play->self == NULL) {
        return -1;
    }
    past->play(play);
    double fastest = INFINITY;
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        if (past->between_passes != NULL) {
            past->between_passes(play);
        }
        const double start = seam_seconds();
        play->with->iterate(play->self);
        fastest = fmin(fastest, (seam_seconds() - start) * 1e9 / play->visited);
    }
    *outcome = 0;
    for (uint32_t i = 0; i < play->visited; i++) {
        *outcome += play->with->get_x(play->self, play->entities[i]);
    }
    play->with->close(play->self);
    return fastest;
}

static bool run_case(const bench_options *options, const history *past, game start)
{
    double figures[SEAM_COUNT(contenders)] = {0};
    double outcomes[SEAM_COUNT(contenders)] = {0};
    for (uint32_t turn = 0; turn < (options->quick ? 1 : ROUNDS) * SEAM_COUNT(contenders); turn++) {
        const uint32_t who = turn % SEAM_COUNT(contenders);
        game play = start;
        play.with = contenders[who];
        const double sample = measure(&play, past, &outcomes[who]);
        if (sample < 0 || outcomes[who] != outcomes[0]) {
            fprintf(stderr, "%s: %s ended with %.1f, and seam with %.1f\n", past->name,
                    play.with->name, outcomes[who], outcomes[0]);
            return false;
        }
        figures[who] = turn == who ? sample : fmin(sample, figures[who]);
    }
    bench_result result = {past->name, "ns", figures[0]};
    for (uint32_t who = 1; who < SEAM_COUNT(contenders); who++) {
        result.baselines[who - 1] = (bench_baseline){contenders[who]->name, figures[who]};
    }
    bench_report(options, &result);
    return true;
}

bool ecs_run_played(const bench_options *options)
{
    game start = {.count = options->quick ? 3000 : 500000, .random = {1}};
    start.entities = calloc(start.count, sizeof *start.entities);
    bool passed = start.entities != NULL;
    for (uint32_t i = 0; passed && i < SEAM_COUNT(histories); i++) {
        passed =
            !bench_wants(options, histories[i].name) || run_case(options, &histories[i], start);
    }
    free(start.entities);
    return passed;
}
