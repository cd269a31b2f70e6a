// Physics: a rigid body, and the step that moves them all.
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "math/internal.h"

#include <math.h>

#define COMPONENT seam_rigid_body

static const char *const shapes[] = {"sphere", "box", "capsule", "mesh", NULL};
static const char *const motions[] = {"dynamic", "static", "kinematic", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(shape_type, "shapeType", ENUM), .choices = shapes,
     .help = "The shape of the collider. A mesh collider is static, and has the triangles that the "
             "entity shows."},
    {SEAM_ROW(motion_type, "motionType", ENUM), .choices = motions,
     .help = "How the body moves. A kinematic one follows its Transform. Unless given, a mass of 0 "
             "is static."},
    {SEAM_AMOUNT(mass, "mass"), .help = "The mass, in kilograms."},
    {SEAM_AMOUNT(friction, "friction"),
     .help = "The friction of the surface. A contact takes the mean of its two bodies'."},
    {SEAM_ROW(restitution, "restitution", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The share of its speed that a bounce keeps. A contact takes the mean of its two "
             "bodies'."},
    {SEAM_AMOUNT(linear_damping, "linearDamping"),
     .help = "How fast the body's travel dies away by itself."},
    {SEAM_AMOUNT(angular_damping, "angularDamping"),
     .help = "How fast the body's turning dies away by itself."},
    {SEAM_ROW(lock_rotation, "lockRotation", BOOL), .help = "Keeps the body upright."},
    {SEAM_ROW(can_sleep, "canSleep", BOOL),
     .help = "Lets the body sleep when it is at rest, which costs nothing."},
    {SEAM_ROW(is_trigger, "isTrigger", BOOL),
     .help = "Lets other bodies pass through this one, and tells both."},
    {SEAM_ROW(collision_group, "collisionGroup", INT),
     .help = "The groups that the body is in, as bits. Two bodies meet when each is in a group of "
             "the other's mask."},
    {SEAM_ROW(collision_mask, "collisionMask", INT),
     .help = "The groups that the body meets, as bits; -1 is all."},
    {SEAM_ROW(auto_create, "autoCreate", BOOL), .help = "While this is false, there is no body."},
    {SEAM_ROW(simulation_hz, "simulationHz", FLOAT), .minimum = 1, .maximum = 10000,
     .help = "The steps of physics in a second. That of the oldest body counts, unless a "
             "PhysicsWorld sets hz."},
    {SEAM_ROW(velocity, "velocity", VEC3),
     .help = "The velocity, in units a second. The simulation keeps it current, and a game may "
             "write it."},
    {SEAM_ROW(angular_velocity, "angularVelocity", VEC3),
     .help = "The spin, in radians a second. The simulation keeps it current, and a game may write "
             "it."},
    {SEAM_STATE(is_asleep, "isAsleep", BOOL), .help = "Whether the body is asleep."},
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
    .help =
        "A rigid body of the size of the entity's MeshPrimitive. A ground is solid without one.",
    .complete = complete,
};

seam_rigid_body seam_rigid_body_defaults(void)
{
    return defaults;
}

const seam_rigid_body *seam_entity_dynamic_body(const seam_world *world, seam_entity entity)
{
    const seam_rigid_body *body = seam_entity_get_enabled(world, entity, &seam_rigid_body_type);
    const bool is_moved =
        body != NULL && body->auto_create && body->motion_type == SEAM_MOTION_DYNAMIC &&
        body->shape_type != SEAM_COLLIDER_MESH && seam_world_physics(world) != NULL;
    return is_moved ? body : NULL;
}

// ---- Events ----

static const seam_field contact_fields[] = {
    {SEAM_FIELD(seam_contact_payload, other, "other", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_contact_payload, point, "point", SEAM_KIND_VEC3)},
    {SEAM_FIELD(seam_contact_payload, normal, "normal", SEAM_KIND_VEC3)},
};
const seam_type seam_contact_payload_type = {
    SEAM_TYPE(seam_contact_payload, "ContactPayload", contact_fields)};

static const seam_field velocity_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "vx", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "vy", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "vz", SEAM_KIND_FLOAT)},
};
const seam_type seam_velocity_payload_type = {
    SEAM_TYPE(seam_vec3, "VelocityPayload", velocity_fields)};

static const seam_field restitution_fields[] = {{"restitution", SEAM_KIND_FLOAT}};
const seam_type seam_restitution_payload_type = {
    SEAM_TYPE(float, "RestitutionPayload", restitution_fields)};

static void on_velocity(void *system, const seam_message *message)
{
    seam_rigid_body *body = seam_message_edit(system, message, &seam_rigid_body_type);
    if (body != NULL) {
        body->velocity = *SEAM_PAYLOAD_AS(message, seam_vec3, &seam_velocity_payload_type);
    }
}

static void push(const seam_system *system, const seam_message *message, float seconds)
{
    seam_rigid_body *body = seam_message_edit(system, message, &seam_rigid_body_type);
    if (body != NULL && body->mass > 0) {
        body->velocity = seam_vec3_add(
            body->velocity,
            seam_vec3_scale(*SEAM_PAYLOAD_AS(message, seam_vec3, &seam_vec3_payload_type),
                            seconds / body->mass));
    }
}

static void on_impulse(void *system, const seam_message *message)
{
    push(system, message, 1);
}

/// A force is the impulse that it gives in one step.
static void on_force(void *system, const seam_message *message)
{
    const seam_clock *clock = seam_world_clock(seam_system_world(system));
    push(system, message, clock->step_seconds * clock->time_scale);
}

static void on_restitution(void *system, const seam_message *message)
{
    seam_rigid_body *body = seam_message_edit(system, message, &seam_rigid_body_type);
    if (body != NULL) {
        body->restitution =
            seam_clamp(*SEAM_PAYLOAD_AS(message, float, &seam_restitution_payload_type), 0, 1);
    }
}

static const char *event_of(const seam_contact *contact)
{
    if (contact->is_trigger) {
        return contact->began ? "physics.trigger.entered" : "physics.trigger.exited";
    }
    return contact->began ? "physics.contact.began" : "physics.contact.ended";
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
            SEAM_SYSTEM_EMIT(system, event_of(contact), entity, seam_contact_payload, &payload);
        }
    }
}

// ---- The step ----

static void drop_body(seam_system *system, seam_entity entity)
{
    if (seam_body_link_drop(seam_system_world(system), entity)) {
        seam_system_emit(system, "physics.body.disposed", entity);
    }
}

static void push_all(seam_system *system, float dt)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_rigid_body *body = SEAM_READ(loop, 0, seam_rigid_body);
        if (!body->auto_create) {
            drop_body(system, loop->entities[0]);
        } else if (seam_body_link_push(seam_system_world(system), loop->entities[0], body, dt)) {
            SEAM_SYSTEM_EMIT(system, "physics.body.created", loop->entities[0], seam_rigid_body,
                             body);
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
    bool *has_warned = seam_system_state(system);
    seam_physics *physics = seam_world_physics(world);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const seam_rigid_body *first = seam_entity_get(world, oldest, &seam_rigid_body_type);
    if (first != NULL && physics == NULL && !*has_warned) {
        *has_warned = true;
        seam_entity_warn(world, oldest, "this game has no physics adapter, so bodies stand still");
    }
    const seam_physics_world *given = seam_entity_get(
        world, seam_world_oldest(world, &seam_physics_world_type), &seam_physics_world_type);
    const seam_physics_world settings =
        given != NULL ? *given : *(const seam_physics_world *)seam_physics_world_type.defaults;
    if (physics == NULL || settings.paused || dt <= 0) {
        return;
    }
    const float hz = settings.hz > 0 || first == NULL ? settings.hz : first->simulation_hz;
    const uint32_t steps = (uint32_t)seam_clamp(ceilf(dt * hz - 0.01F), 1, most_steps);
    seam_physics_set_gravity(physics, seam_vec3_clamp(settings.gravity, SEAM_HUGE));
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
    .state_size = sizeof(bool),
};

// ---- A ground primitive is solid, even with no Physics of its own ----

static void lay_floor(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_mesh_primitive *primitive = SEAM_READ(loop, 0, seam_mesh_primitive);
    seam_rigid_body floor = seam_rigid_body_defaults();
    floor.shape_type = SEAM_COLLIDER_BOX;
    floor.motion_type = SEAM_MOTION_STATIC;
    if (primitive->auto_create && seam_world_physics(world) != NULL) {
        seam_body_link_push(world, loop->entities[0], &floor, dt);
    } else {
        seam_body_link_drop(world, loop->entities[0]);
    }
}

static void lift_floor(seam_system *system, seam_entity entity)
{
    seam_body_link_drop(seam_system_world(system), entity);
}

/// Only a ground is marked, so that a step does not look at every mesh.
static const seam_type floor_type = {.name = "Physics.floor", .size = 1, .transient = true};

static void mark_ground(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_mesh_primitive *primitive = SEAM_READ(loop, 0, seam_mesh_primitive);
    if (primitive->shape.primitive == SEAM_PRIMITIVE_GROUND) {
        seam_entity_add(seam_system_world(system), loop->entities[0], &floor_type);
    } else {
        seam_entity_remove(seam_system_world(system), loop->entities[0], &floor_type);
    }
}

static const seam_system_desc ground_system = {
    .name = "Physics.grounds",
    .query.terms = {{&seam_mesh_primitive_type, SEAM_CHANGED}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_entity = mark_ground,
};

static const seam_system_desc floor_system = {
    .name = "Physics.floors",
    .query = {{{&seam_mesh_primitive_type}, {&floor_type}}, .excluded = {&seam_rigid_body_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_entity = lay_floor,
    .entity_removed = lift_floor,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_mesh(check);
}

const seam_registration seam_rigid_body_registration = {
    &seam_rigid_body_type,
    {&rigid_body_system, &ground_system, &floor_system},
    SEAM_EMITS({"physics.body.created", &seam_rigid_body_type,
                "The entity has a body, in its first step."},
               {"physics.body.disposed", NULL, "The entity lost its body."},
               {"physics.contact.began", &seam_contact_payload_type,
                "Two bodies began to touch. Each of the two gets this."},
               {"physics.contact.ended", &seam_contact_payload_type,
                "Two bodies no longer touch. Each of the two gets this."},
               {"physics.trigger.entered", &seam_contact_payload_type,
                "A body entered a trigger. Each of the two gets this."},
               {"physics.trigger.exited", &seam_contact_payload_type,
                "A body left a trigger. Each of the two gets this."}),
    SEAM_HEARS({"physics.setVelocity", &seam_velocity_payload_type, "Sets the body's velocity.",
                on_velocity},
               {"physics.applyImpulse", &seam_vec3_payload_type,
                "Gives the body an impulse at its centre.", on_impulse},
               {"physics.applyForce", &seam_vec3_payload_type,
                "Pushes the body at its centre, for one step.", on_force},
               {"physics.setRestitution", &seam_restitution_payload_type,
                "Sets the body's restitution.", on_restitution}),
    .check = check_value,
    .saved_state = &seam_contacts_state,
    .area = "physics",
    .example = SEAM_JSON({"MeshPrimitive": {"position": [0, 4, 0]},
                          "Physics": {"shapeType": "box", "mass": 2}}),
};
