#include "components/sprite/flat.h"

const char *const seam_flat_layer_names[] = {"world", "hud", "background", NULL};

const seam_type seam_flat_type = {.name = "Drawing.flat", .transient = true};

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_arcade_ensure_transform(system, entity);
    if (seam_entity_is_alive(seam_system_world(system), entity)) {
        seam_entity_add(seam_system_world(system), entity, &seam_flat_type);
    }
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    seam_entity_remove(seam_system_world(system), entity, &seam_flat_type);
}

const seam_system_desc seam_flat_system = {
    .name = "Flat",
    .query = {.any_of = {&seam_sprite_type, &seam_text_type}, .include_inactive = true},
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};
