// HemisphericLight: one colour from the sky, and another from the ground.
#include "components/library.h"

#define COMPONENT seam_hemispheric_light

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", VEC3), .help = "Towards the sky; zero is straight up"},
    {SEAM_ROW(intensity, "intensity", FLOAT), .help = "Multiplies its colours"},
    {SEAM_ROW(diffuse, "diffuse", RGB), .help = "The colour from above"},
    {SEAM_ROW(ground_color, "groundColor", RGB), .help = "The colour from below"},
    {SEAM_ROW(specular, "specular", RGB), .help = "The colour of its highlights"},
};

static const seam_hemispheric_light defaults = {
    .direction = {0, 1, 0},
    .intensity = 0.3F,
    .diffuse = {1, 1, 1},
    .ground_color = {0.2F, 0.2F, 0.2F},
};

const seam_type seam_hemispheric_light_type = {
    SEAM_TYPE(seam_hemispheric_light, "HemisphericLight", fields),
    .defaults = &defaults,
    .help = "Soft light from all around",
};

seam_hemispheric_light seam_hemispheric_light_defaults(void)
{
    return defaults;
}

enum {
    CREATED,
    INTENSITY_CHANGED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"hemisphericlight.created", &seam_hemispheric_light_type, "It began to shine"},
    [INTENSITY_CHANGED] = {"hemisphericlight.intensity.changed", &seam_hemispheric_light_type,
                           "By more than 0.001"},
};

/// The intensity that listeners last heard of.
static const seam_type announced_type = {
    .name = "HemisphericLight.announced", .size = sizeof(float), .transient = true};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_has(world, entity, &seam_hemispheric_light_type)) {
        const seam_hemispheric_light *light =
            seam_entity_get(world, entity, &seam_hemispheric_light_type);
        seam_entity_set(world, entity, &announced_type, &light->intensity);
        seam_arcade_emit(system, CREATED, entity, light);
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_hemispheric_light *light = loop->values[0];
    float *heard = loop->values[1];
    if (heard != NULL && seam_arcade_number_differs(*heard, light->intensity)) {
        *heard = light->intensity;
        seam_arcade_emit(system, INTENSITY_CHANGED, loop->entities[0], light);
    }
}

static const seam_system_desc hemispheric_light_system = {
    .name = "HemisphericLight",
    .query.terms = {{&seam_hemispheric_light_type, SEAM_CHANGED},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

const seam_registration seam_hemispheric_light_registration = {
    &seam_hemispheric_light_type, {&hemispheric_light_system}, .emits = emits};
