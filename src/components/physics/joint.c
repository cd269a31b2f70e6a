// Joint: holds a body to another, or to the world.
#include "base/internal.h"
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "physics/internal.h"

#include <math.h>

#define COMPONENT seam_joint_frames

static const seam_field frame_fields[] = {
    {SEAM_ROW(position, "position", VEC3), .help = "Where the joint is on its body."},
    {SEAM_ROW(rotation, "rotation", ROTATION), .help = "How the joint is turned on its body."},
    {SEAM_ROW(target_position, "targetPosition", VEC3),
     .help = "Where the joint is on its target."},
    {SEAM_ROW(target_rotation, "targetRotation", ROTATION),
     .help = "How the joint is turned on its target."},
    {SEAM_ROW(length, "length", FLOAT), .help = "How far apart the two ends began."},
};
static const seam_type frames_type = {SEAM_TYPE(seam_joint_frames, "JointFrames", frame_fields)};

#undef COMPONENT
#define COMPONENT seam_entity_joint

static const char *const kinds[] = {"fixed", "hinge", "slider", "ball", "distance", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(type, "type", ENUM), .choices = kinds,
     .help = "What stays free. A hinge turns about the axis, a slider moves along it, and a ball "
             "turns any way. A distance is a rod, with max a rope, and with stiffness a spring."},
    {SEAM_ROW(body, "body", ENTITY),
     .help =
         "The body that is held; unless given, that of this entity or of its nearest ancestor."},
    {SEAM_ROW(target, "target", ENTITY),
     .help = "What the body is held to; unless given, the nearest body among its ancestors. With "
             "no such body it is the world."},
    {SEAM_ROW(anchor, "anchor", VEC3), .help = "Where the joint is, in this entity's space."},
    {SEAM_ROW(axis, "axis", VEC3),
     .help = "The axis of a hinge, a slider or a ball, in this entity's space."},
    {SEAM_ROW(target_anchor, "targetAnchor", VEC3),
     .help = "The far end of a distance, in the target's space or else in the world."},
    {SEAM_ROW(min, "min", FLOAT), SEAM_IF_SET(min),
     .help = "The least position of a hinge, in radians, or of a slider. Both start at 0."},
    {SEAM_ROW(max, "max", FLOAT), SEAM_IF_SET(max),
     .help = "The greatest position of a hinge or a slider, the widest swing of a ball from its "
             "axis, or the length of a rope."},
    {SEAM_ROW(motor_speed, "motorSpeed", FLOAT),
     .help = "Drives a hinge or a slider, in radians or units a second."},
    {SEAM_AMOUNT(motor_force, "motorForce"), SEAM_IF_SET(motor_force),
     .help = "The most force or torque of the motor. With a motorSpeed of 0 it is a brake."},
    {SEAM_AMOUNT(stiffness, "stiffness"),
     .help = "The force with which a spring draws a hinge, a slider or a distance to rest, for "
             "each radian or unit that it is off."},
    {SEAM_AMOUNT(damping, "damping"),
     .help = "The force with which the spring resists each unit of speed."},
    {SEAM_ROW(rest, "rest", FLOAT), SEAM_IF_SET(rest),
     .help =
         "The position that the spring seeks, or the length of a rod; unless given, as it starts."},
    {SEAM_AMOUNT(break_force, "breakForce"),
     .help = "The force at which the joint breaks; 0 is never."},
    {SEAM_ROW(collide, "collide", BOOL),
     .help = "Whether the body and the target still stop each other."},
    {SEAM_STATE(position, "position", FLOAT),
     .help = "The angle, travel or length that the joint now has."},
    {SEAM_STATE(is_broken, "isBroken", BOOL),
     .help = "Whether the joint has broken, or lost its target."},
    {SEAM_STATE(frames, "frames", STRUCT), .type = &frames_type, SEAM_IF_SET(frames),
     .help = "Where the joint took hold, in its first step."},
};

static const seam_entity_joint defaults = {
    .axis = {0, 1, 0}, .frames = {.rotation = {0, 0, 0, 1}, .target_rotation = {0, 0, 0, 1}}};

const seam_type seam_entity_joint_type = {
    SEAM_TYPE(seam_entity_joint, "Joint", fields),
    .defaults = &defaults,
    .help = "Holds a dynamic body to another body, or to the world, as they stand when it starts.",
};

seam_entity_joint seam_entity_joint_defaults(seam_joint_kind type)
{
    seam_entity_joint joint = defaults;
    joint.type = type;
    return joint;
}

typedef struct joint_link {
    seam_joint joint;
    bool was_tried; ///< With `desc`, whether or not a joint came of it.
    seam_joint_desc desc;
    seam_entity_joint given; ///< As it was when its frames were last right.
} joint_link;

static const seam_type link_type = {
    .name = "Joint.link", .size = sizeof(joint_link), .transient = true};

// ---- Placing ----

/// The entity itself or its nearest ancestor that is or will be a body, or null.
static seam_entity find_holder(const seam_world *world, seam_entity entity)
{
    while (entity.id != 0 && !seam_entity_is_enabled(world, entity, &seam_rigid_body_type) &&
           seam_entity_body(world, entity).id == 0) {
        entity = seam_entity_parent(world, entity);
    }
    return entity;
}

static seam_joint_frame frame_of(const seam_world *world, seam_entity entity)
{
    const seam_transform pose = seam_body_pose(world, entity);
    return (seam_joint_frame){pose.position, seam_quat_normalize(pose.rotation)};
}

static seam_vec3 point_in_world(const seam_world *world, seam_entity entity, seam_vec3 point)
{
    const seam_transform pose = seam_body_pose(world, entity);
    return seam_transform_combine(&pose, &(seam_transform){point}).position;
}

static seam_joint_frames place(const seam_world *world, seam_entity entity,
                               const seam_entity_joint *joint, const seam_entity holders[2])
{
    // In the plane, there is one axis to turn about.
    const bool is_pin = seam_entity_is_flat(world, holders[0]) && joint->type == SEAM_JOINT_HINGE;
    const seam_vec3 axis = is_pin ? seam_vec3_make(0, 0, joint->axis.z < 0 ? -1 : 1) : joint->axis;
    const seam_joint_frame near = {
        point_in_world(world, entity, joint->anchor),
        seam_quat_multiply(frame_of(world, entity).rotation, seam_joint_turn_to(axis))};
    seam_joint_frame far = near;
    if (joint->type == SEAM_JOINT_DISTANCE) {
        far.position = point_in_world(world, joint->target, joint->target_anchor);
    }
    const seam_joint_frame own = seam_joint_frame_relative(frame_of(world, holders[0]), near);
    const seam_joint_frame other = seam_joint_frame_relative(frame_of(world, holders[1]), far);
    return (seam_joint_frames){own.position, other.position, own.rotation, other.rotation,
                               seam_vec3_length(seam_vec3_subtract(far.position, near.position))};
}

static bool is_placed_alike(const seam_entity_joint *a, const seam_entity_joint *b)
{
    return a->type == b->type && a->body.id == b->body.id && a->target.id == b->target.id &&
           seam_same_bytes(&a->anchor, &b->anchor, 3 * sizeof a->anchor);
}

// ---- Before a step ----

static seam_joint_frame frame_on_body(const seam_world *world, seam_entity holder,
                                      seam_joint_frame frame)
{
    const seam_body_link *link = seam_entity_get(world, holder, &seam_body_link_type);
    return link != NULL ? seam_joint_frame_relative(link->centre, frame) : frame;
}

/// The padding is zeroed, so that two can be compared.
static void describe(const seam_world *world, seam_entity entity, const seam_entity_joint *joint,
                     const seam_entity holders[2], seam_joint_desc *desc)
{
    // More than any body of a game resists, and still within what the solvers can bear.
    const float unlimited_force = 1e6F;
    const seam_joint_frames *frames = &joint->frames;
    memset(desc, 0, sizeof *desc);
    desc->kind = joint->type;
    desc->body = seam_entity_body(world, holders[0]);
    desc->other = seam_entity_body(world, holders[1]);
    desc->frame =
        frame_on_body(world, holders[0], (seam_joint_frame){frames->position, frames->rotation});
    desc->other_frame = frame_on_body(
        world, holders[1], (seam_joint_frame){frames->target_position, frames->target_rotation});
    desc->has_limits = joint->has_min || joint->has_max;
    desc->low = joint->has_min ? joint->min : -SEAM_HUGE;
    desc->high = fmaxf(joint->has_max ? joint->max : SEAM_HUGE, desc->low);
    desc->motor_speed = joint->motor_speed;
    desc->motor_force =
        joint->has_motor_force ? joint->motor_force : unlimited_force * (joint->motor_speed != 0);
    desc->rest = joint->has_rest ? joint->rest : frames->length;
    desc->stiffness = joint->stiffness;
    desc->damping = joint->damping;
    desc->break_force = joint->break_force;
    desc->collides = joint->collide;
    desc->user = entity.id;
}

static void let_go(seam_world *world, joint_link *link)
{
    seam_physics *physics = seam_world_physics(world);
    if (physics != NULL && seam_joint_exists(physics, link->joint)) {
        seam_joint_destroy(physics, link->joint);
    }
    link->joint = (seam_joint){0};
    link->was_tried = false;
}

static bool is_dynamic(const seam_world *world, seam_entity entity)
{
    const seam_body_link *link = seam_entity_get(world, entity, &seam_body_link_type);
    return link != NULL && link->motion == SEAM_MOTION_DYNAMIC;
}

static void take_hold(seam_world *world, seam_entity entity, joint_link *link,
                      const seam_entity holders[2])
{
    seam_physics *physics = seam_world_physics(world);
    if (holders[0].id == 0 || holders[0].id == holders[1].id ||
        !(is_dynamic(world, holders[0]) || is_dynamic(world, holders[1]))) {
        let_go(world, link);
        seam_entity_warn(world, entity,
                         "its Joint does nothing without a dynamic body to hold to something else");
    } else if (seam_joint_exists(physics, link->joint)) {
        seam_joint_set(physics, link->joint, &link->desc);
    } else {
        link->joint = seam_joint_create(physics, &link->desc);
    }
    link->was_tried = true;
}

static bool is_lost(const seam_world *world, seam_entity named)
{
    return named.id != 0 && !seam_entity_is_alive(world, named);
}

static bool is_awaited(const seam_world *world, seam_entity holder)
{
    return holder.id != 0 && seam_entity_body(world, holder).id == 0;
}

static void push(seam_world *world, seam_entity entity, seam_entity_joint *joint, joint_link *link)
{
    const seam_entity held = find_holder(world, joint->body.id != 0 ? joint->body : entity);
    const seam_entity holders[] = {held, find_holder(world, joint->target.id != 0
                                                                ? joint->target
                                                                : seam_entity_parent(world, held))};
    joint->is_broken |= is_lost(world, joint->body) || is_lost(world, joint->target);
    if (!joint->has_frames || (link->given.has_frames && !is_placed_alike(joint, &link->given))) {
        joint->frames = place(world, entity, joint, holders);
        joint->has_frames = true;
    }
    link->given = *joint;
    if (joint->is_broken || is_awaited(world, holders[0]) || is_awaited(world, holders[1])) {
        let_go(world, link);
        return;
    }
    seam_joint_desc desc;
    describe(world, entity, joint, holders, &desc);
    if (!link->was_tried || !seam_same_bytes(&desc, &link->desc, sizeof desc)) {
        memcpy(&link->desc, &desc, sizeof desc);
        take_hold(world, entity, link, holders);
    }
}

static seam_system *find_system(const seam_world *world)
{
    return seam_system_find(world, seam_entity_joint_type.name);
}

static seam_loop *loop_over_joints(const seam_world *world)
{
    const seam_system *system = find_system(world);
    return system != NULL ? seam_query_loop(seam_system_query(system)) : NULL;
}

void seam_joints_push(seam_world *world)
{
    seam_loop *loop = loop_over_joints(world);
    while (seam_loop_next_entity(loop)) {
        joint_link *link = seam_entity_add(world, loop->entities[0], &link_type);
        if (link != NULL) {
            push(world, loop->entities[0], SEAM_WRITE(loop, 0, seam_entity_joint), link);
        }
    }
}

// ---- After it ----

void seam_joints_pull(seam_world *world)
{
    seam_physics *physics = seam_world_physics(world);
    seam_loop *loop = loop_over_joints(world);
    while (seam_loop_next_entity(loop)) {
        const joint_link *link = seam_entity_get(world, loop->entities[0], &link_type);
        if (link != NULL && seam_joint_exists(physics, link->joint)) {
            seam_joint_get_position(physics, link->joint,
                                    &SEAM_WRITE(loop, 0, seam_entity_joint)->position);
        }
    }
    uint32_t count = 0;
    const uint64_t *broken = seam_physics_broken_joints(physics, &count);
    for (uint32_t i = 0; i < count; i++) {
        const seam_entity entity = {broken[i]};
        if (seam_entity_has(world, entity, &link_type) &&
            seam_entity_has(world, entity, &seam_entity_joint_type)) {
            SEAM_EDIT(world, entity, seam_entity_joint)->is_broken = true;
            seam_system_emit(find_system(world), "joint.broke", entity);
        }
    }
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    // The link is written in place, since its entity may be dying.
    joint_link *link = (joint_link *)seam_entity_get(seam_system_world(system), entity, &link_type);
    if (link != NULL) {
        let_go(seam_system_world(system), link);
        link->given.has_frames = false;
    }
}

static const seam_system_desc joint_system = {
    .name = "Joint",
    .query.terms = {{&seam_entity_joint_type, SEAM_WRITE}},
    .entity_removed = entity_removed,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_entity_joint *joint = value;
    const bool has_axis = joint->type == SEAM_JOINT_HINGE || joint->type == SEAM_JOINT_SLIDER;
    const bool is_distance = joint->type == SEAM_JOINT_DISTANCE;
    const bool has_motor = joint->motor_speed != 0 || joint->has_motor_force;
    const bool has_spring = joint->stiffness > 0 || joint->damping > 0;
    const seam_rigid_body *own = seam_check_get(check, &seam_rigid_body_type);
    const struct {
        bool is_amiss;
        const char *field, *message;
    } rules[] = {
        {own != NULL && own->motion_type != SEAM_MOTION_DYNAMIC && joint->body.id == 0 &&
             joint->target.id == 0,
         NULL, "it has no dynamic body to hold"},
        {seam_vec3_length(joint->axis) == 0, "axis", "it has no direction"},
        {joint->has_min && !has_axis, "min", "only a hinge or a slider has one"},
        {joint->has_max && joint->type == SEAM_JOINT_FIXED, "max", "a fixed joint has no limit"},
        {joint->has_min && joint->has_max && joint->min > joint->max, "min", "it is above max"},
        {joint->type == SEAM_JOINT_HINGE && fmaxf(-joint->min, joint->max) > 3.15F, "max",
         "the limits of a hinge are in radians, from -pi to pi"},
        {has_motor && !has_axis, "motorSpeed", "only a hinge or a slider has a motor"},
        {has_spring && !has_axis && !is_distance, "stiffness",
         "only a hinge, a slider or a distance has a spring"},
        {has_spring && has_motor, "stiffness", "a joint with a motor has no spring"},
        {!is_distance && seam_vec3_length(joint->target_anchor) > 0, "targetAnchor",
         "only a distance has one"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(rules); i++) {
        if (rules[i].is_amiss) {
            seam_check_warn(check, rules[i].field, "%s", rules[i].message);
        }
    }
    seam_check_need_in_scene(check, &seam_rigid_body_type);
}

const seam_registration seam_entity_joint_registration = {
    &seam_entity_joint_type,
    {&joint_system},
    SEAM_EMITS({"joint.broke", NULL, "The joint had to bear more than its breakForce."}),
    .check = check_value,
    .area = "physics",
    .example = SEAM_JSON({"MeshPrimitive": {"height": 2, "depth": 0.1}, "Physics": {},
                          "Joint": {"type": "hinge", "anchor": [-0.5, 0, 0], "max": 1.6}}),
};
