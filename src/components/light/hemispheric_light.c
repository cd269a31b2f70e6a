// HemisphericLight: one colour from the sky, and another from the ground.
#include "components/shared.h"

#define COMPONENT seam_hemispheric_light

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", VEC3),
     .help = "The way towards the sky; zero is straight up."},
    {SEAM_ROW(intensity, "intensity", FLOAT), .help = "Multiplies the light's colours."},
    {SEAM_ROW(diffuse, "diffuse", RGB), .help = "The colour of the light from above."},
    {SEAM_ROW(ground_color, "groundColor", RGB), .help = "The colour of the light from below."},
    {SEAM_ROW(specular, "specular", RGB), .help = "The colour of the light's highlights."},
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
    .help = "Soft light from all around, in one colour from above and another from below.",
};

seam_hemispheric_light seam_hemispheric_light_defaults(void)
{
    return defaults;
}

/// The intensity that listeners last heard of.
static const seam_type announced_type = {
    .name = "HemisphericLight.announced", .size = sizeof(float), .transient = true};

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_has(world, entity, &seam_hemispheric_light_type)) {
        const seam_hemispheric_light *light =
            seam_entity_get(world, entity, &seam_hemispheric_light_type);
        seam_entity_set(world, entity, &announced_type, &light->intensity);
        SEAM_SYSTEM_EMIT(system, "hemisphericlight.created", entity, seam_hemispheric_light, light);
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_hemispheric_light *light = SEAM_READ(loop, 0, seam_hemispheric_light);
    float *heard = SEAM_WRITE_AS(loop, 1, float, &announced_type);
    if (heard != NULL && seam_number_differs(*heard, light->intensity)) {
        *heard = light->intensity;
        SEAM_SYSTEM_EMIT(system, "hemisphericlight.intensity.changed", loop->entities[0],
                         seam_hemispheric_light, light);
    }
}

static const seam_system_desc hemispheric_light_system = {
    .name = "HemisphericLight",
    .query.terms = {{&seam_hemispheric_light_type, SEAM_CHANGED},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

// ---- The sync ----

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    const seam_hemispheric_light *given = view->renderable;
    seam_light_desc light = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    light.direction = given->direction;
    light.intensity = given->intensity;
    light.diffuse = given->diffuse;
    light.specular = given->specular;
    light.ground = given->ground_color;
    seam_light_set(seam_world_renderer(world), (seam_light){node.id}, &light);
}

static const seam_sync_desc sync = {
    .name = "HemisphericLight.sync",
    .renderable = &seam_hemispheric_light_type,
    .create = seam_light_node_create,
    .apply = apply,
    .detach = seam_light_node_detach,
    .keeps_node = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

const seam_registration seam_hemispheric_light_registration = {
    &seam_hemispheric_light_type,
    {&hemispheric_light_system},
    SEAM_EMITS(
        {"hemisphericlight.created", &seam_hemispheric_light_type, "The light began to shine."},
        {"hemisphericlight.intensity.changed", &seam_hemispheric_light_type,
         "The intensity changed by more than 0.001.", .fields = "intensity"}),
    .sync = &sync,
    .area = "lights",
    .example = SEAM_JSON({"HemisphericLight": {"intensity": 0.5, "groundColor": "#403020"}}),
};
