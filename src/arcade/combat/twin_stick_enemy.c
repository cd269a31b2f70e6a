// TwinStickEnemy: chases, attacks and dies.
#include "arcade/combat/chase.h"

static const seam_chaser defaults = {SEAM_CHASER_DEFAULTS, .chases = true};

const seam_type seam_twin_stick_enemy_type = {
    SEAM_TYPE(seam_chaser, "TwinStickEnemy", seam_chaser_fields),
    .defaults = &defaults,
    .help = "Chases a target, hurts it at close range, and scores when it dies",
};

const seam_registration seam_twin_stick_enemy_registration = {
    &seam_twin_stick_enemy_type,
    {&seam_chase_footprint_system, &seam_chase_system},
    .emits = seam_chase_emits,
    .hears = seam_chase_hears,
    .check = seam_chase_check};
