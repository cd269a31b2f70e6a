// Physics: a rigid body, and the step that moves them all.
#include "components/checks.h"
#include "components/library.h"
#include "components/physics/bodies.h"
#include "math/internal.h"

#include <math.h>

#define COMPONENT seam_rigid_body

static const char *const shapes[] = {"sphere", "box", "capsule", "mesh", NULL};
static const char *const motions[] = {"dynamic", "static", "kinematic", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(shape_type, "shapeType", ENUM), .choices = shapes,
     .help = "A mesh is static, and has the triangles of the entity's Mesh or primitive"},
    {SEAM_ROW(motion_type, "motionType", ENUM), .choices = motions,
     .help = "Kinematic follows the Transform; unless given, static at mass 0"},
    {SEAM_AMOUNT(mass, "mass"), .help = "In kilograms"},
    {SEAM_AMOUNT(friction, "friction"), .help = "A contact has the mean of its two"},
    {SEAM_ROW(restitution, "restitution", FLOAT), .minimum = 0, .maximum = 1,
     .help = "Likewise: how much of its speed a bounce keeps"},
    {SEAM_AMOUNT(linear_damping, "linearDamping"), .help = "How fast it slows by itself"},
    {SEAM_AMOUNT(angular_damping, "angularDamping"), .help = "And its turning"},
    {SEAM_ROW(lock_rotation, "lockRotation", BOOL), .help = "It stays upright"},
    {SEAM_ROW(can_sleep, "canSleep", BOOL), .help = "At rest it costs nothing"},
    {SEAM_ROW(is_trigger, "isTrigger", BOOL), .help = "Others pass through it, and both are told"},
    {SEAM_ROW(collision_group, "collisionGroup", INT),
     .help = "Bits; two bodies meet when each is in a group of the other's mask"},
    {SEAM_ROW(collision_mask, "collisionMask", INT), .help = "Bits; -1 is all"},
    {SEAM_ROW(auto_create, "autoCreate", BOOL), .help = "While false there is no body"},
    {SEAM_ROW(simulation_hz, "simulationHz", FLOAT), .minimum = 1, .maximum = 10000,
     .help = "Steps of physics in a second; the first body's counts"},
    {SEAM_ROW(velocity, "velocity", VEC3), .help = "Live, and may be written"},
    {SEAM_ROW(angular_velocity, "angularVelocity", VEC3), .help = "Likewise"},
    {SEAM_ROW(is_asleep, "isAsleep", BOOL), .help = "Live state"},
};

static const seam_rigid_body defaults = {
    .mass = 1,
    .friction = 0.5F,
    .restitution = 0.5F,
    .angular_damping = 0.5F,
    .can_sleep = true,
    .collision_group = 1,
    .collision_mask = -1,
    .auto_create = true,
    .simulation_hz = 60,
};

static void complete(void *value, seam_field_set given)
{
    seam_rigid_body *body = value;
    if (body->mass == 0 && !seam_type_was_given(&seam_rigid_body_type, given, "motionType")) {
        body->motion_type = SEAM_MOTION_STATIC;
    }
}

const seam_type seam_rigid_body_type = {
    SEAM_TYPE(seam_rigid_body, "Physics", fields),
    .defaults = &defaults,
    .help = "A rigid body of the size of the entity's MeshPrimitive. A ground is solid without one",
    .complete = complete,
};

seam_rigid_body seam_rigid_body_defaults(void)
{
    return defaults;
}

// ---- Events ----

static const seam_field contact_fields[] = {
    {SEAM_FIELD(seam_contact_payload, other, "other", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_contact_payload, point, "point", SEAM_KIND_VEC3)},
    {SEAM_FIELD(seam_contact_payload, normal, "normal", SEAM_KIND_VEC3)},
};
const seam_type seam_contact_payload_type = {
    SEAM_TYPE(seam_contact_payload, "ContactPayload", contact_fields)};

static const seam_field restitution_fields[] = {{"restitution", SEAM_KIND_FLOAT}};
const seam_type seam_restitution_payload_type = {
    SEAM_TYPE(float, "RestitutionPayload", restitution_fields)};

enum {
    CREATED,
    DISPOSED,
    CONTACT_BEGAN,
    CONTACT_ENDED,
    TRIGGER_ENTERED,
    TRIGGER_EXITED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"physics.body.created", &seam_rigid_body_type, "In its first step"},
    [DISPOSED] = {"physics.body.disposed", NULL, "It lost its body"},
    [CONTACT_BEGAN] = {"physics.contact.began", &seam_contact_payload_type,
                       "About each of the two"},
    [CONTACT_ENDED] = {"physics.contact.ended", &seam_contact_payload_type, "Likewise"},
    [TRIGGER_ENTERED] = {"physics.trigger.entered", &seam_contact_payload_type,
                         "In their place, if either is a trigger"},
    [TRIGGER_EXITED] = {"physics.trigger.exited", &seam_contact_payload_type, "Likewise"},
};

typedef struct physics_state {
    seam_event events[EVENT_COUNT];
    bool has_warned;
} physics_state;

static void on_velocity(void *system, const seam_message *message)
{
    seam_rigid_body *body = seam_arcade_addressee(system, message, &seam_rigid_body_type);
    if (body != NULL) {
        body->velocity = *(const seam_vec3 *)message->payload;
    }
}

/// A force is the impulse that it gives in one step.
static void on_push(void *system, const seam_message *message)
{
    const seam_clock *clock = seam_world_clock(seam_system_world(system));
    const float seconds = seam_arcade_is_event(system, message, "physics.applyForce")
                              ? clock->step_seconds * clock->time_scale
                              : 1;
    seam_rigid_body *body = seam_arcade_addressee(system, message, &seam_rigid_body_type);
    if (body != NULL && body->mass > 0) {
        body->velocity =
            seam_vec3_add(body->velocity, seam_vec3_scale(*(const seam_vec3 *)message->payload,
                                                          seconds / body->mass));
    }
}

static void on_restitution(void *system, const seam_message *message)
{
    seam_rigid_body *body = seam_arcade_addressee(system, message, &seam_rigid_body_type);
    if (body != NULL) {
        body->restitution = seam_clamp(*(const float *)message->payload, 0, 1);
    }
}

static const seam_event_info hears[] = {
    {"physics.setVelocity", &seam_velocity_payload_type, "Sets its velocity"},
    {"physics.applyImpulse", &seam_vec3_payload_type, "At its centre"},
    {"physics.applyForce", &seam_vec3_payload_type, "Likewise, for one step"},
    {"physics.setRestitution", &seam_restitution_payload_type, "Sets its restitution"},
    {NULL},
};

static const seam_listener listeners[] = {on_velocity, on_push, on_push, on_restitution};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static uint32_t event_of(const seam_contact *contact)
{
    if (contact->is_trigger) {
        return contact->began ? TRIGGER_ENTERED : TRIGGER_EXITED;
    }
    return contact->began ? CONTACT_BEGAN : CONTACT_ENDED;
}

static void announce_contacts(seam_system *system, const seam_physics *physics)
{
    uint32_t count = 0;
    const seam_contact *contacts = seam_physics_contacts(physics, &count);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const seam_contact *contact = &contacts[i / 2];
        const seam_entity entity = {contact->users[i % 2]};
        const seam_contact_payload payload = {
            {contact->users[1 - i % 2]},
            contact->point,
            seam_vec3_scale(contact->normal, i % 2 == 0 ? 1 : -1)};
        if (seam_entity_is_alive(seam_system_world(system), entity)) {
            seam_arcade_emit(system, event_of(contact), entity, &payload);
        }
    }
}

// ---- The step ----

static void drop_body(seam_system *system, seam_entity entity)
{
    if (seam_body_link_drop(seam_system_world(system), entity)) {
        seam_arcade_emit(system, DISPOSED, entity, NULL);
    }
}

static void push_all(seam_system *system, float dt)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_rigid_body *body = loop->values[0];
        if (!body->auto_create) {
            drop_body(system, loop->entities[0]);
        } else if (seam_body_link_push(seam_system_world(system), loop->entities[0], body, dt)) {
            seam_arcade_emit(system, CREATED, loop->entities[0], body);
        }
    }
}

static void pull_all(const seam_system *system)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_body_link_pull(seam_system_world(system), loop->entities[0]);
    }
}

static void simulate(seam_system *system, float dt)
{
    const float most_steps = 256;
    seam_world *world = seam_system_world(system);
    physics_state *state = seam_system_state(system);
    seam_physics *physics = seam_world_physics(world);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const seam_rigid_body *first = seam_entity_get(world, oldest, &seam_rigid_body_type);
    if (first != NULL && physics == NULL && !state->has_warned) {
        state->has_warned = true;
        seam_arcade_warn(world, oldest, "this game has no physics adapter, so bodies stand still");
    }
    const seam_physics_world *given = seam_entity_get(
        world, seam_commons_oldest(world, &seam_physics_world_type), &seam_physics_world_type);
    const seam_physics_world settings =
        given != NULL ? *given : *(const seam_physics_world *)seam_physics_world_type.defaults;
    if (physics == NULL || settings.paused || dt <= 0) {
        return;
    }
    const float hz = settings.hz > 0 || first == NULL ? settings.hz : first->simulation_hz;
    const uint32_t steps = (uint32_t)seam_clamp(ceilf(dt * hz - 0.01F), 1, most_steps);
    seam_physics_set_gravity(physics, seam_vec3_clamp(settings.gravity, SEAM_ARCADE_HUGE));
    for (uint32_t i = 0; i < steps; i++) {
        // What a listener of a contact wrote must not be overwritten by the next pull.
        push_all(system, i == 0 ? dt : 0);
        seam_physics_step(physics, dt / (float)steps);
        pull_all(system);
        announce_contacts(system, physics);
    }
}

static const seam_system_desc rigid_body_system = {
    .name = "Physics",
    .query = {{{&seam_rigid_body_type}},
              .any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}},
    // After the game's own systems have steered.
    .priority = -100,
    .update = simulate,
    .entity_removed = drop_body,
    .state_size = sizeof(physics_state),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_checks_need_mesh(check);
}

const seam_registration seam_rigid_body_registration = {
    &seam_rigid_body_type,
    {&seam_ground_system, &seam_floor_system, &rigid_body_system},
    .emits = emits,
    .hears = hears,
    .check = check_value};
