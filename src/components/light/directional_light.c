// DirectionalLight: parallel rays, and the shadows that they throw.
#include "components/shared.h"

#define COMPONENT seam_directional_light

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", VEC3),
     .help = "The way that the rays travel; zero is straight down."},
    {SEAM_ROW(intensity, "intensity", FLOAT),
     .help = "Multiplies the diffuse and specular colours."},
    {SEAM_ROW(diffuse, "diffuse", RGB), .aliases = "color", .help = "The colour of the light."},
    {SEAM_ROW(specular, "specular", RGB), .help = "The colour of the light's highlights."},
    {SEAM_ROW(shadow_enabled, "shadowEnabled", BOOL),
     .help = "Whether entities with a Shadow cast one in this light."},
    {SEAM_ROW(shadow_map_size, "shadowMapSize", INT), .minimum = 1,
     .maximum = SEAM_MAX_SHADOW_MAP_SIDE,
     .help = "The side of the shadow map in texels; more is sharper and slower."},
    {SEAM_ROW(shadow_extent, "shadowExtent", FLOAT), .minimum = 0.001, .maximum = SEAM_HUGE,
     .help = "How far each way from what the camera looks at shadows are drawn."},
    {SEAM_ROW(auto_create, "autoCreate", BOOL), .help = "While this is false, the light is off."},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is. The light itself is the same everywhere."},
};

static const seam_directional_light defaults = {
    .direction = {-1, -3, -1},
    .intensity = 0.8F,
    .diffuse = {1, 1, 1},
    .specular = {1, 1, 1},
    .shadow_enabled = true,
    .shadow_map_size = 1024,
    .shadow_extent = 25,
    .auto_create = true,
    .position = {15, 30, 15},
};

const seam_type seam_directional_light_type = {
    SEAM_TYPE(seam_directional_light, "DirectionalLight", fields),
    .defaults = &defaults,
    .help = "Parallel rays, as of the sun, which can cast shadows.",
};

seam_directional_light seam_directional_light_defaults(void)
{
    return defaults;
}

/// The light as its listeners last heard of it.
static const seam_type announced_type = {
    .name = "DirectionalLight.announced",
    .size = sizeof(seam_directional_light),
    .transient = true,
};

static void announce_creation(seam_system *system, seam_entity entity,
                              const seam_directional_light *light)
{
    seam_entity_set(seam_system_world(system), entity, &announced_type, light);
    if (light->auto_create) {
        SEAM_SYSTEM_EMIT(system, "directionallight.created", entity, seam_directional_light, light);
    }
    if (light->auto_create && light->shadow_enabled) {
        SEAM_SYSTEM_EMIT(system, "directionallight.shadow.created", entity, seam_directional_light,
                         light);
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    if (seam_entity_has(world, entity, &seam_directional_light_type)) {
        announce_creation(system, entity,
                          seam_entity_get(world, entity, &seam_directional_light_type));
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_entity entity = loop->entities[0];
    const seam_directional_light *light = SEAM_READ(loop, 0, seam_directional_light);
    seam_directional_light *heard = SEAM_WRITE_AS(loop, 1, seam_directional_light, &announced_type);
    if (heard == NULL || heard->auto_create != light->auto_create) {
        announce_creation(system, entity, light);
        return;
    }
    if (seam_number_differs(heard->intensity, light->intensity)) {
        heard->intensity = light->intensity;
        SEAM_SYSTEM_EMIT(system, "directionallight.intensity.changed", entity,
                         seam_directional_light, light);
    }
    if (seam_vector_differs(heard->direction, light->direction)) {
        heard->direction = light->direction;
        SEAM_SYSTEM_EMIT(system, "directionallight.direction.changed", entity,
                         seam_directional_light, light);
    }
    if (seam_color_differs(heard->diffuse, light->diffuse) ||
        seam_color_differs(heard->specular, light->specular)) {
        heard->diffuse = light->diffuse;
        heard->specular = light->specular;
        SEAM_SYSTEM_EMIT(system, "directionallight.color.changed", entity, seam_directional_light,
                         light);
    }
}

static const seam_system_desc directional_light_system = {
    .name = "DirectionalLight",
    .query.terms = {{&seam_directional_light_type, SEAM_CHANGED},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

// ---- The sync ----

/// Meshes that name this light may have been drawn before it had a node, or with an earlier one.
static void redraw_casters(seam_world *world, seam_entity light)
{
    const seam_query_desc shadows = {.terms = {{&seam_shadow_type}}, .include_inactive = true};
    seam_loop *loop = seam_world_loop(world, &shadows);
    while (seam_loop_next_entity(loop)) {
        const seam_shadow *shadow = SEAM_READ(loop, 0, seam_shadow);
        if (shadow->light.id == light.id) {
            seam_sync_redraw(seam_sync_of(world, &seam_mesh_primitive_type), loop->entities[0]);
            seam_sync_redraw(seam_sync_of(world, &seam_mesh_model_type), loop->entities[0]);
        }
    }
}

static seam_node create(void *world, const seam_sync_view *view)
{
    redraw_casters(world, view->entity);
    return seam_light_node_create(world, view);
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    const seam_directional_light *given = view->renderable;
    seam_light_desc light = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    light.direction = given->direction;
    light.intensity = given->intensity;
    light.diffuse = given->diffuse;
    light.specular = given->specular;
    light.enabled = given->auto_create;
    light.shadows = given->shadow_enabled;
    light.shadow_map_size = (uint32_t)given->shadow_map_size;
    light.shadow_extent = given->shadow_extent;
    seam_light_set(seam_world_renderer(world), (seam_light){node.id}, &light);
}

static const seam_sync_desc sync = {
    .name = "DirectionalLight.sync",
    .renderable = &seam_directional_light_type,
    .create = create,
    .apply = apply,
    .detach = seam_light_node_detach,
    .keeps_node = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

const seam_registration seam_directional_light_registration = {
    &seam_directional_light_type,
    {&directional_light_system},
    SEAM_POSE_RANK_LIGHT,
    SEAM_EMITS(
        {"directionallight.created", &seam_directional_light_type, "The light began to shine."},
        {"directionallight.shadow.created", &seam_directional_light_type,
         "The light has shadows. This follows directionallight.created."},
        {"directionallight.intensity.changed", &seam_directional_light_type,
         "The intensity changed by more than 0.001.", .fields = "intensity"},
        {"directionallight.direction.changed", &seam_directional_light_type,
         "The direction changed by more than 0.001.", .fields = "direction"},
        {"directionallight.color.changed", &seam_directional_light_type,
         "The diffuse or specular colour changed by more than 0.001.",
         .fields = "diffuse specular"}),
    .sync = &sync,
    .area = "lights",
    .example = SEAM_JSON({"DirectionalLight": {"direction": [-1, -2, -1], "intensity": 1,
                          "shadowMapSize": 2048}}),
};
