// Shadow: whether a mesh casts and receives.
#include "components/checks.h"
#include "components/library.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_shadow, cast_shadow, "castShadow", SEAM_KIND_BOOL),
     .help = "It throws a shadow"},
    {SEAM_FIELD(seam_shadow, receive_shadow, "receiveShadow", SEAM_KIND_BOOL),
     .help = "Shadows fall on it"},
    {SEAM_FIELD(seam_shadow, light, "light", SEAM_KIND_ENTITY),
     .help = "The DirectionalLight whose shadow it throws; unset is the first"},
};

static const seam_shadow defaults = {.cast_shadow = true, .receive_shadow = true};

const seam_type seam_shadow_type = {
    SEAM_TYPE(seam_shadow, "Shadow", fields),
    .defaults = &defaults,
    .help = "Makes the entity's mesh cast and receive shadows",
};

enum {
    CASTER_ADDED,
    ENABLED,
    DISABLED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CASTER_ADDED] = {"shadow.caster.added", NULL, "Before .enabled, if it casts"},
    [ENABLED] = {"shadow.enabled", &seam_shadow_type, "It has both a Shadow and a mesh"},
    [DISABLED] = {"shadow.disabled", NULL, "It lost either, or turned inactive"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    const seam_shadow *shadow =
        seam_entity_get(seam_system_world(system), entity, &seam_shadow_type);
    if (shadow != NULL && shadow->cast_shadow) {
        seam_arcade_emit(system, CASTER_ADDED, entity, NULL);
    }
    seam_arcade_emit(system, ENABLED, entity, shadow);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    seam_arcade_emit(system, DISABLED, entity, NULL);
}

static const seam_system_desc shadow_system = {
    .name = "Shadow",
    .query = {.terms = {{&seam_shadow_type}},
              .any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}},
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    static const seam_type *const others[] = {&seam_hemispheric_light_type, &seam_point_light_type,
                                              &seam_spot_light_type, &seam_neon_sign_type};
    if (!seam_checks_need_mesh(check) ||
        seam_check_scene_has(check, &seam_directional_light_type)) {
        return;
    }
    for (uint32_t i = 0; i < SEAM_COUNT(others); i++) {
        if (seam_check_scene_has(check, others[i])) {
            seam_check_warn(check, NULL,
                            "there are no shadows: the scene's %s turns the default sun off, and "
                            "it has no DirectionalLight",
                            others[i]->name);
            return;
        }
    }
}

const seam_registration seam_shadow_registration = {
    &seam_shadow_type, {&shadow_system}, .emits = emits, .check = check_value};
