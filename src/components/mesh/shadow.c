// Shadow: whether a mesh casts and receives.
#include "components/shared.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_shadow, cast_shadow, "castShadow", SEAM_KIND_BOOL),
     .help = "Whether the mesh casts a shadow."},
    {SEAM_FIELD(seam_shadow, receive_shadow, "receiveShadow", SEAM_KIND_BOOL),
     .help = "Whether shadows fall on the mesh."},
    {SEAM_FIELD(seam_shadow, light, "light", SEAM_KIND_ENTITY),
     .help = "The DirectionalLight in which the mesh casts a shadow; unset, it is the oldest."},
};

static const seam_shadow defaults = {.cast_shadow = true, .receive_shadow = true};

const seam_type seam_shadow_type = {
    SEAM_TYPE(seam_shadow, "Shadow", fields),
    .defaults = &defaults,
    .help = "Makes the entity's mesh cast and receive shadows.",
};

static void entity_added(seam_system *system, seam_entity entity)
{
    const seam_shadow *shadow =
        seam_entity_get(seam_system_world(system), entity, &seam_shadow_type);
    if (shadow != NULL && shadow->cast_shadow) {
        seam_system_emit(system, "shadow.caster.added", entity);
    }
    SEAM_SYSTEM_EMIT(system, "shadow.enabled", entity, seam_shadow, shadow);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    seam_system_emit(system, "shadow.disabled", entity);
}

static const seam_system_desc shadow_system = {
    .name = "Shadow",
    .query = {.terms = {{&seam_shadow_type}},
              .any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}},
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};

seam_light seam_shadow_light(const seam_world *world, const seam_shadow *shadow)
{
    return (seam_light){
        shadow != NULL && shadow->light.id != 0
            ? seam_entity_node(world, shadow->light, &seam_directional_light_type).id
            : 0};
}

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    static const seam_type *const others[] = {&seam_hemispheric_light_type, &seam_point_light_type,
                                              &seam_spot_light_type, &seam_neon_sign_type,
                                              &seam_environment_light_type};
    if (!seam_check_need_mesh(check) || seam_check_scene_has(check, &seam_directional_light_type)) {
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
    &seam_shadow_type,
    {&shadow_system},
    SEAM_EMITS(
        {"shadow.caster.added", NULL, "The mesh casts a shadow. This comes before shadow.enabled."},
        {"shadow.enabled", &seam_shadow_type, "The entity has both a Shadow and a mesh."},
        {"shadow.disabled", NULL, "The entity lost its Shadow or its mesh, or became inactive."}),
    .check = check_value,
    .area = "meshes",
    .example =
        SEAM_JSON({"MeshPrimitive": {"position": [0, 1, 0]}, "Shadow": {"receiveShadow": false}}),
};
