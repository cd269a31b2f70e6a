// PhysicsWorld: the settings of the whole simulation.
#include "components/physics/bodies.h"
#include "components/shared.h"

#define COMPONENT seam_physics_world

static const seam_field fields[] = {
    {SEAM_ROW(gravity, "gravity", VEC3),
     .help = "The acceleration of every dynamic body, in units a second squared."},
    {SEAM_ROW(hz, "hz", FLOAT), .minimum = 0, .maximum = 10000,
     .help = "The steps of physics in a second; 0 takes the simulationHz of the oldest body."},
    {SEAM_ROW(paused, "paused", BOOL), .help = "While this is true, bodies stand still."},
    {SEAM_ROW(colliders_visible, "collidersVisible", BOOL),
     .help = "Draws the outline of each collider."},
};

static const seam_physics_world defaults = {.gravity = {0, -30, 0}};

const seam_type seam_physics_world_type = {
    SEAM_TYPE(seam_physics_world, "PhysicsWorld", fields),
    .defaults = &defaults,
    .help = "Gravity and the other settings of physics. An event that sets one makes a "
            "PhysicsWorld if there is none.",
};

static const seam_field rate_fields[] = {{"hz", SEAM_KIND_FLOAT}};
const seam_type seam_rate_payload_type = {SEAM_TYPE(float, "RatePayload", rate_fields)};

/// Returns `spare` when there is none and none can be made.
static seam_physics_world *settings_of(const seam_system *system, seam_physics_world *spare)
{
    seam_world *world = seam_system_world(system);
    seam_entity entity = seam_query_oldest(seam_system_query(system));
    if (entity.id == 0) {
        entity = seam_entity_spawn(
            world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_physics_world_type})});
    }
    return entity.id != 0 ? seam_entity_edit(world, entity, &seam_physics_world_type) : spare;
}

static void on_pause(void *system, const seam_message *message)
{
    (void)message;
    settings_of(system, &(seam_physics_world){0})->paused = true;
}

static void on_resume(void *system, const seam_message *message)
{
    (void)message;
    settings_of(system, &(seam_physics_world){0})->paused = false;
}

static void on_time_step(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->hz =
        seam_clamp(*SEAM_PAYLOAD_AS(message, float, &seam_rate_payload_type), 0, 10000);
}

static void on_gravity(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->gravity =
        *SEAM_PAYLOAD_AS(message, seam_vec3, &seam_vec3_payload_type);
}

static void on_colliders(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->colliders_visible =
        SEAM_PAYLOAD(message, seam_visible_payload)->visible;
}

static const seam_system_desc physics_world_system = {
    .name = "PhysicsWorld",
    .query.terms = {{&seam_physics_world_type}},
};

// ---- Registration ----

const seam_registration seam_physics_world_registration = {
    &seam_physics_world_type,
    {&physics_world_system, &seam_outline_system},
    SEAM_HEARS({"physics.pause", NULL, "Makes bodies stand still.", on_pause},
               {"physics.resume", NULL, "Lets bodies move again.", on_resume},
               {"physics.setTimeStep", &seam_rate_payload_type,
                "Sets the steps of physics in a second.", on_time_step},
               {"physics.setGravity", &seam_vec3_payload_type, "Sets gravity.", on_gravity},
               {"physics.setCollidersVisible", &seam_visible_payload_type,
                "Shows or hides the outlines of colliders.", on_colliders}),
    .is_unique = true,
    .area = "physics",
    .example = SEAM_JSON({"PhysicsWorld": {"gravity": [0, -9.8, 0]}}),
};
