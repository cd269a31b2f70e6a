// Skybox: a gradient with a sun, which can follow a light.
#include "components/shared.h"

#include <string.h>

#define COMPONENT seam_sky_dome

static const seam_field fields[] = {
    {SEAM_ROW(sky.zenith, "zenithColor", RGB), .help = "The colour overhead."},
    {SEAM_ROW(sky.horizon, "horizonColor", RGB), .help = "The colour at the horizon."},
    {SEAM_ROW(sky.ground, "groundColor", RGB), .help = "The colour below the horizon."},
    {SEAM_ROW(sky.sun, "sunColor", RGB), .help = "The colour of the sun's disc and halo."},
    {SEAM_ROW(sky.sun_direction, "sunDirection", VEC3), .help = "The way towards the sun."},
    {SEAM_ROW(sky.sun_cosine, "sunSize", FLOAT), .minimum = -1, .maximum = 1,
     .help = "The cosine of the radius of the sun's disc, so a value nearer 1 is smaller."},
    {SEAM_ROW(sky.halo_exponent, "sunGlowSize", FLOAT), .minimum = 1, .maximum = 100000,
     .help = "How tight the sun's halo is; a higher value makes it smaller."},
    {SEAM_ROW(follow_light, "followLight", STRING),
     .help = "The tag of a DirectionalLight, or auto for any. The sun stays opposite that light's "
             "rays."},
};

static const seam_sky_dome defaults = {SEAM_DEFAULT_SKY};

const seam_type seam_skybox_type = {
    SEAM_TYPE(seam_sky_dome, "Skybox", fields),
    .defaults = &defaults,
    .help = "A gradient sky with a sun.",
};

static const seam_directional_light *find_light(seam_world *world, const char *tag)
{
    if (tag == NULL || tag[0] == '\0') {
        return NULL;
    }
    const bool takes_any = strcmp(tag, "auto") == 0;
    seam_loop *lights = seam_world_loop(
        world, &(seam_query_desc){{{&seam_directional_light_type}}, .skip_disabled = true});
    while (seam_loop_next_entity(lights)) {
        if (takes_any || seam_entity_has_tag(world, lights->entities[0], tag)) {
            const seam_directional_light *light = SEAM_READ(lights, 0, seam_directional_light);
            seam_loop_stop(lights);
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
    if (!seam_vector_differs(to_sun, dome->sky.sun_direction)) {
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
        SEAM_SYSTEM_EMIT_AS(system, "skybox.created", entity, seam_sky_dome, &seam_skybox_type,
                            dome);
    }
}

static void move_sun(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_sky_dome *dome = SEAM_READ_AS(loop, 0, seam_sky_dome, &seam_skybox_type);
    if (follow_light(seam_system_world(system), loop->entities[0], dome)) {
        SEAM_SYSTEM_EMIT_AS(system, "skybox.sun.changed", loop->entities[0], seam_sky_dome,
                            &seam_skybox_type, dome);
    }
}

static const seam_system_desc skybox_system = {
    .name = "Skybox",
    .query.terms = {{&seam_skybox_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = move_sun,
    .entity_added = entity_added,
};

// ---- The sync ----

static void detach(void *world, seam_node node)
{
    seam_skybox_destroy(seam_world_renderer(world), (seam_skybox){node.id});
}

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    return (seam_node){seam_skybox_create(seam_world_renderer(world), NULL).id};
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    const seam_sky_dome *dome = view->renderable;
    seam_skybox_set(seam_world_renderer(world), (seam_skybox){node.id}, &dome->sky);
}

static const seam_sync_desc sync = {
    .name = "Skybox.sync",
    .renderable = &seam_skybox_type,
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .detach = detach,
    .service = &seam_renderer_service,
};

// ---- Registration ----

const seam_registration seam_skybox_registration = {
    &seam_skybox_type,
    {&skybox_system},
    SEAM_EMITS({"skybox.created", &seam_skybox_type, "The sky appeared."},
               {"skybox.sun.changed", &seam_skybox_type, "The sun followed its light.",
                .fields = "sunDirection"}),
    .is_unique = true,
    .sync = &sync,
    .area = "atmosphere",
    .example = SEAM_JSON({"Skybox": {"zenithColor": "#2050a0", "horizonColor": "#c0d8f0",
                          "followLight": "auto"}}),
};
