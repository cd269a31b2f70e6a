// One of the three games, playing its recorded round.
#ifndef TESTS_EXAMPLES_PLAY_H
#define TESTS_EXAMPLES_PLAY_H

#include "support/support.h"

#include <seam/seam.h>

typedef struct test_play {
    test_probe probe;
    seam_game *game;
    seam_world *world;
} test_play;

void play_open(test_play *play, const char *game, const seam_render_adapter *renderer);

/// Checks that nothing was logged, and that no memory is left.
void play_close(test_play *play);

/// Plays until the world has taken `step` steps, or the round has ended.
void play_until(test_play *play, uint64_t step, uint32_t steps_a_frame);

seam_round_state play_state(const test_play *play);

/// Runs the tests that every game must pass.
int play_run_tests(const char *game);

#endif
