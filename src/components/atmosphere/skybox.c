// Skybox: a gradient with a sun, which can follow a light.
#include "components/checks.h"
#include "components/library.h"

#include <string.h>

#define COMPONENT seam_sky_dome

static const seam_field fields[] = {
    {SEAM_ROW(sky.zenith, "zenithColor", RGB), .help = "Overhead"},
    {SEAM_ROW(sky.horizon, "horizonColor", RGB), .help = "Level with the eye"},
    {SEAM_ROW(sky.ground, "groundColor", RGB), .help = "Below the horizon"},
    {SEAM_ROW(sky.sun, "sunColor", RGB), .help = "Of the disc and its halo"},
    {SEAM_ROW(sky.sun_direction, "sunDirection", VEC3), .help = "Towards the sun"},
    {SEAM_ROW(sky.sun_cosine, "sunSize", FLOAT), .minimum = -1, .maximum = 1,
     .help = "The cosine of the disc's radius, so nearer 1 is smaller"},
    {SEAM_ROW(sky.halo_exponent, "sunGlowSize", FLOAT), .minimum = 1, .maximum = 100000,
     .help = "Higher makes the halo tighter"},
    {SEAM_ROW(follow_light, "followLight", STRING),
     .help = "The tag of a DirectionalLight, or auto: the sun stays opposite its rays"},
    {SEAM_ROW(size, "size", FLOAT), .has_no_effect = true,
     .help = "No effect: the sky is behind everything"},
};

static const seam_sky_dome defaults = {SEAM_DEFAULT_SKY, .size = 800};

const seam_type seam_skybox_type = {
    SEAM_TYPE(seam_sky_dome, "Skybox", fields),
    .defaults = &defaults,
    .help = "A gradient sky with a sun",
};

enum {
    CREATED,
    SUN_CHANGED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"skybox.created", &seam_skybox_type, "It appeared"},
    [SUN_CHANGED] = {"skybox.sun.changed", &seam_skybox_type, "The sun followed its light"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static const seam_directional_light *find_light(seam_world *world, const char *tag)
{
    if (tag == NULL || tag[0] == '\0') {
        return NULL;
    }
    const bool takes_any = strcmp(tag, "auto") == 0;
    seam_loop *suns = seam_world_loop(
        world, &(seam_query_desc){{{&seam_directional_light_type}}, .skip_disabled = true});
    while (seam_loop_next_entity(suns)) {
        if (takes_any || seam_entity_has_tag(world, suns->entities[0], tag)) {
            const seam_directional_light *light = suns->values[0];
            seam_loop_stop(suns);
            return light;
        }
    }
    return NULL;
}

/// Returns whether the sun moved.
static bool follow_light(seam_world *world, seam_entity entity, const seam_sky_dome *dome)
{
    const seam_directional_light *light = find_light(world, dome->follow_light);
    if (light == NULL) {
        return false;
    }
    const seam_vec3 to_sun =
        seam_vec3_normalize(seam_vec3_scale(light->direction, -1), (seam_vec3){0, 1, 0});
    if (!seam_arcade_vector_differs(to_sun, dome->sky.sun_direction)) {
        return false;
    }
    seam_sky_dome *edited = seam_entity_edit(world, entity, &seam_skybox_type);
    edited->sky.sun_direction = to_sun;
    return true;
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_sky_dome *dome = seam_entity_get(world, entity, &seam_skybox_type);
    if (dome != NULL) {
        follow_light(world, entity, dome);
        seam_arcade_emit(system, CREATED, entity, dome);
    }
}

static void move_sun(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    if (follow_light(seam_system_world(system), loop->entities[0], loop->values[0])) {
        seam_arcade_emit(system, SUN_CHANGED, loop->entities[0], loop->values[0]);
    }
}

static const seam_system_desc skybox_system = {
    .name = "Skybox",
    .query.terms = {{&seam_skybox_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = move_sun,
    .entity_added = entity_added,
};

const seam_registration seam_skybox_registration = {
    &seam_skybox_type, {&skybox_system}, .emits = emits, .check = seam_checks_alone};
