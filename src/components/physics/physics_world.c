// PhysicsWorld: the settings of the whole simulation.
#include "components/checks.h"
#include "components/library.h"

#define COMPONENT seam_physics_world

static const seam_field fields[] = {
    {SEAM_ROW(gravity, "gravity", VEC3), .help = "Units a second, each second"},
    {SEAM_ROW(hz, "hz", FLOAT), .minimum = 0, .maximum = 10000,
     .help = "Steps of physics in a second; 0 is the first body's simulationHz"},
    {SEAM_ROW(paused, "paused", BOOL), .help = "Bodies stand still"},
    {SEAM_ROW(colliders_visible, "collidersVisible", BOOL), .help = "Draws each body's outline"},
};

static const seam_physics_world defaults = {.gravity = {0, -30, 0}};

const seam_type seam_physics_world_type = {
    SEAM_TYPE(seam_physics_world, "PhysicsWorld", fields),
    .defaults = &defaults,
    .help = "Gravity and the other settings of physics; the first one counts",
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

static void on_pause_or_resume(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->paused =
        seam_arcade_is_event(system, message, "physics.pause");
}

static void on_time_step(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->hz =
        seam_clamp(*(const float *)message->payload, 0, 10000);
}

static void on_gravity(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->gravity = *(const seam_vec3 *)message->payload;
}

static void on_colliders(void *system, const seam_message *message)
{
    settings_of(system, &(seam_physics_world){0})->colliders_visible =
        ((const seam_visible_payload *)message->payload)->visible;
}

static const seam_event_info hears[] = {
    {"physics.pause", NULL, "Each of these makes a PhysicsWorld if there is none"},
    {"physics.resume", NULL, "Clears paused"},
    {"physics.setTimeStep", &seam_rate_payload_type, "Sets hz"},
    {"physics.setGravity", &seam_vec3_payload_type, "Sets gravity"},
    {"physics.setCollidersVisible", &seam_visible_payload_type, "Sets collidersVisible"},
    {NULL},
};

static const seam_listener listeners[] = {on_pause_or_resume, on_pause_or_resume, on_time_step,
                                          on_gravity, on_colliders};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, NULL, hears, listeners);
}

static const seam_system_desc physics_world_system = {
    .name = "PhysicsWorld",
    .query.terms = {{&seam_physics_world_type}},
    .initialize = initialize,
};

const seam_registration seam_physics_world_registration = {
    &seam_physics_world_type, {&physics_world_system}, .hears = hears, .check = seam_checks_alone};
