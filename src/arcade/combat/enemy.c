// Enemy: a marker. Given any of TwinStickEnemy's fields, it acts as one.
#include "arcade/combat/chase.h"

static const seam_chaser defaults = {SEAM_CHASER_DEFAULTS};

static void complete(void *value, seam_field_set given)
{
    seam_chaser *enemy = value;
    if (!seam_type_was_given(&seam_enemy_type, given, "chases")) {
        enemy->chases = given != 0;
    }
}

const seam_type seam_enemy_type = {
    SEAM_TYPE(seam_chaser, "Enemy", seam_chaser_fields),
    .defaults = &defaults,
    .help = "A marker; given any field, a TwinStickEnemy",
    .complete = complete,
};

const seam_registration seam_enemy_registration = {
    &seam_enemy_type,
    {&seam_chase_footprint_system, &seam_chase_system},
    .emits = seam_chase_emits,
    .hears = seam_chase_hears,
    .check = seam_chase_check};
