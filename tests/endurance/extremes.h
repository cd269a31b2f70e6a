// Gives a game NaN, infinity, zero and huge values, one number at a time. It needs no test
// framework, so that a page can run it too. What it looks for is a crash or a hang.
#ifndef TESTS_ENDURANCE_EXTREMES_H
#define TESTS_ENDURANCE_EXTREMES_H

#include <seam/seam.h>

typedef struct extreme {
    float number;
    int32_t whole;
} extreme;

enum {
    EXTREME_COUNT = 8
};

extern const extreme extremes[EXTREME_COUNT];

// Each tries every `stride`-th pair of a place and a value, and returns how many it tried.

/// In each field of each component of a scene, and in the payload of each event that they hear.
uint32_t extremes_in_fields(seam_game *game, const char *scene, uint32_t stride);

/// In each argument of the renderer, the canvas, physics, audio, input and the world. The game
/// must have the same scene.
uint32_t extremes_in_calls(seam_game *game, uint32_t stride);

#endif
