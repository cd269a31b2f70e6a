// DirectionalLight: parallel rays, and the shadows that they throw.
#include "components/library.h"

#define COMPONENT seam_directional_light

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", VEC3),
     .help = "Which way the rays travel; zero is straight down"},
    {SEAM_ROW(intensity, "intensity", FLOAT), .help = "Multiplies both colours"},
    {SEAM_ROW(diffuse, "diffuse", RGB), .aliases = "color", .help = "The light's colour"},
    {SEAM_ROW(specular, "specular", RGB), .help = "The colour of its highlights"},
    {SEAM_ROW(shadow_enabled, "shadowEnabled", BOOL),
     .help = "Entities with a Shadow throw one in this light"},
    {SEAM_ROW(shadow_map_size, "shadowMapSize", INT), .minimum = 1,
     .maximum = SEAM_MAX_SHADOW_MAP_SIDE, .help = "More makes shadows sharper and slower"},
    {SEAM_ROW(shadow_extent, "shadowExtent", FLOAT), .minimum = 0.001, .maximum = SEAM_ARCADE_HUGE,
     .help = "How far each way from what the camera looks at shadows are drawn"},
    {SEAM_ROW(auto_create, "autoCreate", BOOL), .help = "If false, the light is off"},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is; the light is the same everywhere"},
    {SEAM_ROW(shadow_min_z, "shadowMinZ", FLOAT), .has_no_effect = true,
     .help = "No effect: the shadow is fitted to its casters"},
    {SEAM_ROW(shadow_max_z, "shadowMaxZ", FLOAT), .has_no_effect = true, .help = "No effect"},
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
    .shadow_max_z = 100,
};

const seam_type seam_directional_light_type = {
    SEAM_TYPE(seam_directional_light, "DirectionalLight", fields),
    .defaults = &defaults,
    .help = "A sun, which can throw shadows",
};

seam_directional_light seam_directional_light_defaults(void)
{
    return defaults;
}

enum {
    CREATED,
    SHADOW_CREATED,
    INTENSITY_CHANGED,
    DIRECTION_CHANGED,
    COLOR_CHANGED,
    EVENT_COUNT
};

#define LIGHT_EVENT(name, help)                                                                    \
    {                                                                                              \
        "directionallight." name, &seam_directional_light_type, help                               \
    }

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = LIGHT_EVENT("created", "It began to shine"),
    [SHADOW_CREATED] = LIGHT_EVENT("shadow.created", "After .created, if it has shadows"),
    [INTENSITY_CHANGED] = LIGHT_EVENT("intensity.changed", "By more than 0.001"),
    [DIRECTION_CHANGED] = LIGHT_EVENT("direction.changed", "By more than 0.001"),
    [COLOR_CHANGED] = LIGHT_EVENT("color.changed", "Diffuse or specular, by more than 0.001"),
};

/// The light as its listeners last heard of it.
static const seam_type announced_type = {
    .name = "DirectionalLight.announced",
    .size = sizeof(seam_directional_light),
    .transient = true,
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void announce_creation(seam_system *system, seam_entity entity,
                              const seam_directional_light *light)
{
    seam_entity_set(seam_system_world(system), entity, &announced_type, light);
    if (light->auto_create) {
        seam_arcade_emit(system, CREATED, entity, light);
    }
    if (light->auto_create && light->shadow_enabled) {
        seam_arcade_emit(system, SHADOW_CREATED, entity, light);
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
    const seam_directional_light *light = loop->values[0];
    seam_directional_light *heard = loop->values[1];
    if (heard == NULL || heard->auto_create != light->auto_create) {
        announce_creation(system, entity, light);
        return;
    }
    if (seam_arcade_number_differs(heard->intensity, light->intensity)) {
        heard->intensity = light->intensity;
        seam_arcade_emit(system, INTENSITY_CHANGED, entity, light);
    }
    if (seam_arcade_vector_differs(heard->direction, light->direction)) {
        heard->direction = light->direction;
        seam_arcade_emit(system, DIRECTION_CHANGED, entity, light);
    }
    if (seam_arcade_color_differs(heard->diffuse, light->diffuse) ||
        seam_arcade_color_differs(heard->specular, light->specular)) {
        heard->diffuse = light->diffuse;
        heard->specular = light->specular;
        seam_arcade_emit(system, COLOR_CHANGED, entity, light);
    }
}

static const seam_system_desc directional_light_system = {
    .name = "DirectionalLight",
    .query.terms = {{&seam_directional_light_type, SEAM_CHANGED},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

const seam_registration seam_directional_light_registration = {
    &seam_directional_light_type, {&directional_light_system}, SEAM_POSE_RANK_LIGHT, emits};
