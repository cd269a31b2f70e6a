// The bullet hell's own components. The ship, its gun, health and the round are the library's.
#ifndef EXAMPLES_STORM_H
#define EXAMPLES_STORM_H

#include <seam/seam.h>

/// "Shot": one of the core's bullets.
typedef struct storm_shot {
    seam_vec3 velocity;
    float curl;
    bool was_grazed;
} storm_shot;

extern const seam_type storm_shot_type;

extern const seam_registration storm_shot_registration;
extern const seam_registration storm_fountain_registration;

/// The work of the last step.
typedef struct storm_tally {
    uint32_t shots, deliveries;
} storm_tally;

storm_tally storm_last_tally(const seam_world *world);

/// The `setup` of the game.
bool storm_setup(seam_game *game, void *user);

#endif
