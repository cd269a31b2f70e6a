// Where the physics benchmarks put their bodies: in the port, or in a game as entities.
#ifndef BENCH_PHYSICS_STAGE_H
#define BENCH_PHYSICS_STAGE_H

#include "../bench.h"

#include <seam/seam.h>

SEAM_BEGIN_DECLARATIONS

#define STAGE_STEP (1.0F / 60)
#define STAGE_GRAVITY 30.0F

/// It has one of the two.
typedef struct stage {
    seam_physics *physics;
    seam_game *game;
    bool has_failed;
} stage;

stage stage_open(bool is_game);

/// Returns whether all went well on it.
bool stage_close(stage *self);

/// A box with the defaults.
seam_body_desc stage_box(seam_vec3 position, seam_vec3 size, seam_motion motion);

/// In a game it takes only a box or a sphere, and returns null.
seam_body stage_add(stage *self, const seam_body_desc *desc);

/// Returns the milliseconds that the step took.
double stage_step(stage *self);

bool bench_physics_pile(const bench_options *options);
bool bench_physics_resting(const bench_options *options);
bool bench_physics_character(const bench_options *options);

SEAM_END_DECLARATIONS

#endif
