// Physics: a rigid body.
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "components/tile_map/solids.h"

#define COMPONENT seam_rigid_body

static const char *const shapes[] = {"sphere", "box",      "capsule", "mesh", "cylinder",
                                     "hull",   "compound", "auto",    NULL};
static const char *const motions[] = {"dynamic", "static", "kinematic", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(shape_type, "shapeType", ENUM), .choices = shapes,
     .help = "The shape of the collider; auto follows what is drawn. A mesh has the triangles that "
             "are drawn, and is never dynamic. A hull is the convex shape around them. A compound "
             "adds the meshes of the entity's descendants."},
    {SEAM_ROW(size, "size", VEC3), SEAM_IF_SET(size),
     .help = "The width, height and depth of the collider, in place of those of what is drawn. A "
             "sprite's has no depth."},
    {SEAM_ROW(offset, "offset", VEC3), .help = "Moves the collider, in the entity's own space."},
    {SEAM_ROW(motion_type, "motionType", ENUM), .choices = motions,
     .help = "How the body moves. A kinematic one follows its Transform and its velocities. Unless "
             "given, a mesh, a map, a mass of 0, and a trigger or a one-way body with no velocity "
             "are static."},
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
    {SEAM_ROW(lock_rotation, "lockRotation", BOOL),
     .help = "Keeps the body upright, and that of a sprite from turning at all."},
    {SEAM_ROW(can_sleep, "canSleep", BOOL),
     .help = "Lets the body sleep when it is at rest, which costs nothing."},
    {SEAM_ROW(is_trigger, "isTrigger", BOOL),
     .help = "Lets other bodies pass through this one, and tells both."},
    {SEAM_ROW(is_one_way, "oneWay", BOOL),
     .help =
         "Lets a character pass through the body from below and from the sides, and stand on it."},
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
    .shape_type = SEAM_COLLIDER_AUTO,
    .size = {1, 1, 1},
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
    // A trigger or a platform rests on nothing, so it would fall for ever.
    const bool stays = body->mass == 0 || body->shape_type == SEAM_COLLIDER_MESH ||
                       ((body->is_trigger || body->is_one_way) &&
                        !seam_type_was_given(&seam_rigid_body_type, given, "velocity"));
    if (stays && !seam_type_was_given(&seam_rigid_body_type, given, "motionType")) {
        body->motion_type = SEAM_MOTION_STATIC;
    }
}

const seam_type seam_rigid_body_type = {
    SEAM_TYPE(seam_rigid_body, "Physics", fields),
    .defaults = &defaults,
    .help = "A rigid body with the shape and size of what the entity shows. A ground is solid "
            "without one.",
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
        body != NULL && body->auto_create && body->motion_type != SEAM_MOTION_STATIC &&
        body->motion_type != SEAM_MOTION_KINEMATIC && body->shape_type != SEAM_COLLIDER_MESH &&
        seam_world_physics(world) != NULL && !seam_entity_is_map(world, entity);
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

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_rigid_body *body = value;
    const bool is_mesh = body->shape_type == SEAM_COLLIDER_MESH;
    if (is_mesh && (body->motion_type == SEAM_MOTION_DYNAMIC || body->mass > defaults.mass)) {
        seam_check_warn(check, "shapeType", "a mesh stays static; a \"hull\" can be dynamic");
    }
    if (body->has_size && (body->size.x <= 0 || body->size.y <= 0 || body->size.z < 0 ||
                           (body->size.z == 0 && !seam_check_is_flat(check)))) {
        seam_check_warn(check, "size", "each side must be above 0");
    }
    if (body->has_size && (is_mesh || body->shape_type == SEAM_COLLIDER_HULL)) {
        seam_check_warn(check, "size", "it makes the collider a box, whatever the shapeType");
    }
    if (body->motion_type == SEAM_MOTION_STATIC &&
        seam_vec3_length(body->velocity) + seam_vec3_length(body->angular_velocity) > 0) {
        seam_check_warn(check, "motionType", "a static body has no velocity; a kinematic one has");
    }
    if (body->motion_type == SEAM_MOTION_DYNAMIC &&
        !seam_check_scene_has(check, &seam_physics_world_type)) {
        const float gravity =
            ((const seam_physics_world *)seam_physics_world_type.defaults)->gravity.y;
        seam_check_pixels(check, "PhysicsWorld.gravity", gravity, gravity);
    }
}

const seam_registration seam_rigid_body_registration = {
    &seam_rigid_body_type,
    {&seam_physics_system, &seam_lift_system, &seam_part_system, &seam_ground_system,
     &seam_floor_system},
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
                "Sets the body's restitution.", on_restitution},
               {"asset.changed", &seam_asset_payload_type,
                "Fits the bodies of sprites to their images again.", seam_simulation_refresh}),
    .check = check_value,
    .saved_state = &seam_contacts_state,
    .area = "physics",
    .example = SEAM_JSON({"MeshPrimitive": {"position": [0, 4, 0]},
                          "Physics": {"mass": 2}}),
};
