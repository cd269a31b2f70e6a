// Flash: something that is gone in a moment.
#include "components/shared.h"

#define COMPONENT seam_flash

static const seam_field fields[] = {
    {SEAM_ROW(lifetime, "lifetime", FLOAT),
     .help = "The seconds that the entity has left. It counts down."},
};

static const seam_flash defaults = {.lifetime = 0.08F};

const seam_type seam_flash_type = {
    SEAM_TYPE(seam_flash, "Flash", fields),
    .defaults = &defaults,
    .help = "Destroys its entity after a moment.",
};

static void count_down(seam_system *system, const seam_loop *loop, float dt)
{
    seam_flash *flash = SEAM_WRITE(loop, 0, seam_flash);
    flash->lifetime = seam_seconds_add(flash->lifetime, -dt);
    if (seam_seconds_reached(0, flash->lifetime, dt)) {
        seam_entity_destroy(seam_system_world(system), loop->entities[0]);
    }
}

static const seam_system_desc flash_system = {
    .name = "Flash",
    .query.terms = {{&seam_flash_type, SEAM_WRITE}},
    .each_entity = count_down,
};

const seam_registration seam_flash_registration = {
    &seam_flash_type,
    {&flash_system},
    .area = "effects",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "sphere"}, "Flash": {"lifetime": 0.5}}),
};
