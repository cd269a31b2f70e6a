// Joints: checking them, placing them, and telling where they stand.
#include "physics/internal.h"
#include "physics/physics.h"

#include <math.h>

static const seam_vec3 X_AXIS = {1, 0, 0};

static seam_joint_record *find_joint(seam_physics *physics, const char *function, seam_joint joint)
{
    seam_joint_record *record = seam_handles_find(&physics->joints, joint.id);
    if (record == NULL) {
        seam_physics_fail(physics, function, SEAM_ERROR_STALE,
                          joint.id == 0 ? "the joint handle is null" : "the joint handle is stale");
    }
    return record;
}

/// NULL for the world.
static seam_body_record *body_of(const seam_physics *physics, const seam_joint_desc *desc,
                                 uint32_t side)
{
    return seam_handles_find(&physics->bodies, side == 0 ? desc->body.id : desc->other.id);
}

// ---- Descriptions ----

static bool check_bodies(seam_physics *physics, const char *function, const seam_joint_desc *desc)
{
    return seam_physics_check(physics, function, desc, 0) &&
           seam_physics_find(physics, function, desc->body) != NULL &&
           (desc->other.id == 0 || seam_physics_find(physics, function, desc->other) != NULL);
}

static bool is_dynamic(const seam_body_record *body)
{
    return body != NULL && body->desc.motion == SEAM_MOTION_DYNAMIC;
}

static const char *find_mistake(const seam_physics *physics, const seam_joint_desc *desc)
{
    if ((uint32_t)desc->kind > SEAM_JOINT_DISTANCE) {
        return "the kind of joint is unknown";
    }
    if (desc->body.id == desc->other.id) {
        return "a joint cannot hold a body to itself";
    }
    if (!is_dynamic(body_of(physics, desc, 0)) && !is_dynamic(body_of(physics, desc, 1))) {
        return "a joint needs a dynamic body";
    }
    return desc->has_limits && desc->low > desc->high ? "the low limit is above the high one"
                                                      : NULL;
}

static bool check_desc(seam_physics *physics, const char *function, const seam_joint_desc *desc)
{
    if (!check_bodies(physics, function, desc) ||
        !seam_physics_check(physics, function, &desc->frame,
                            offsetof(seam_joint_desc, has_limits) -
                                offsetof(seam_joint_desc, frame))) {
        return false;
    }
    const char *mistake = find_mistake(physics, desc);
    return mistake == NULL || seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, mistake);
}

static seam_joint_frame tame_frame(seam_joint_frame frame)
{
    return (seam_joint_frame){seam_physics_limit(frame.position),
                              seam_quat_normalize(frame.rotation)};
}

static float amount_if(bool applies, float amount)
{
    return applies ? seam_clamp(amount, 0, SEAM_PHYSICS_LARGEST * SEAM_PHYSICS_LARGEST) : 0;
}

static seam_joint_desc tame_desc(seam_joint_desc desc)
{
    const bool has_axis = desc.kind == SEAM_JOINT_HINGE || desc.kind == SEAM_JOINT_SLIDER;
    const bool is_angle = desc.kind == SEAM_JOINT_HINGE || desc.kind == SEAM_JOINT_BALL;
    const float most = is_angle ? SEAM_PI : SEAM_PHYSICS_LARGEST;
    const float least = has_axis ? -most : 0;
    desc.frame = tame_frame(desc.frame);
    desc.other_frame = tame_frame(desc.other_frame);
    desc.has_limits &= desc.kind != SEAM_JOINT_FIXED;
    desc.low = desc.has_limits && has_axis ? seam_clamp(desc.low, least, most) : 0;
    desc.high = desc.has_limits ? seam_clamp(desc.high, least, most) : 0;
    desc.motor_force = amount_if(has_axis, desc.motor_force);
    desc.motor_speed = desc.motor_force > 0 ? seam_clamp(desc.motor_speed, -SEAM_PHYSICS_LARGEST,
                                                         SEAM_PHYSICS_LARGEST)
                                            : 0;
    const bool may_spring = (has_axis || desc.kind == SEAM_JOINT_DISTANCE) && desc.motor_force == 0;
    desc.rest = may_spring ? seam_clamp(desc.rest, least, most) : 0;
    desc.stiffness = amount_if(may_spring, desc.stiffness);
    desc.damping = amount_if(may_spring, desc.damping);
    desc.break_force = amount_if(true, desc.break_force);
    return desc;
}

// ---- Frames ----

static seam_joint_frame pose_of(const seam_body_record *body)
{
    if (body == NULL) {
        return (seam_joint_frame){SEAM_ZERO, seam_quat_identity()};
    }
    return (seam_joint_frame){body->desc.state.position, body->character != 0
                                                             ? seam_quat_identity()
                                                             : body->desc.state.rotation};
}

static seam_joint_frame into_world(seam_joint_frame pose, seam_joint_frame local)
{
    return (seam_joint_frame){
        seam_vec3_add(pose.position, seam_quat_rotate(pose.rotation, local.position)),
        seam_quat_multiply(pose.rotation, local.rotation)};
}

seam_joint_frame seam_joint_frame_relative(seam_joint_frame pose, seam_joint_frame world)
{
    const seam_quat back = seam_quat_inverse(pose.rotation);
    return (seam_joint_frame){
        seam_quat_rotate(back, seam_vec3_subtract(world.position, pose.position)),
        seam_quat_multiply(back, world.rotation)};
}

seam_quat seam_joint_turn_to(seam_vec3 axis)
{
    const seam_vec3 to = seam_vec3_normalize(axis, X_AXIS);
    const seam_quat half_turn = {0, 1, 0, 0};
    return to.x < -0.99999F ? half_turn
                            : seam_quat_normalize((seam_quat){0, -to.z, to.y, 1 + to.x});
}

bool seam_joint_place(seam_physics *physics, seam_joint_desc *desc, seam_vec3 anchor,
                      seam_vec3 axis)
{
    if (!check_bodies(physics, __func__, desc) ||
        !seam_physics_check(physics, __func__, (seam_vec3[]){anchor, axis}, 2 * sizeof axis)) {
        return false;
    }
    const seam_joint_frame world = {seam_physics_limit(anchor), seam_joint_turn_to(axis)};
    desc->frame = seam_joint_frame_relative(pose_of(body_of(physics, desc, 0)), world);
    desc->other_frame = seam_joint_frame_relative(pose_of(body_of(physics, desc, 1)), world);
    return true;
}

static float position_of(seam_joint_kind kind, seam_joint_frame offset)
{
    const seam_quat turn = offset.rotation;
    const seam_vec3 axis = seam_quat_rotate(turn, X_AXIS);
    switch (kind) {
    case SEAM_JOINT_HINGE:
        return 2 * seam_atan2(turn.w < 0 ? -turn.x : turn.x, fabsf(turn.w));
    case SEAM_JOINT_SLIDER:
        return offset.position.x;
    case SEAM_JOINT_BALL:
        return seam_atan2(seam_vec3_length(seam_vec3_cross(axis, X_AXIS)), axis.x);
    case SEAM_JOINT_DISTANCE:
        return seam_vec3_length(offset.position);
    default:
        return 0;
    }
}

bool seam_joint_get_position(seam_physics *physics, seam_joint joint, float *position)
{
    const seam_joint_record *record = find_joint(physics, __func__, joint);
    if (record == NULL || !seam_physics_check(physics, __func__, position, 0)) {
        return false;
    }
    const seam_joint_desc *desc = &record->desc;
    *position = position_of(
        desc->kind,
        seam_joint_frame_relative(into_world(pose_of(body_of(physics, desc, 1)), desc->other_frame),
                                  into_world(pose_of(body_of(physics, desc, 0)), desc->frame)));
    return true;
}

// ---- Life ----

static void wake_bodies(seam_physics *physics, const seam_joint_desc *desc)
{
    for (uint32_t side = 0; side < 2; side++) {
        if (body_of(physics, desc, side) != NULL) {
            seam_physics_wake(physics, body_of(physics, desc, side));
        }
    }
}

static seam_joint_record *linked_joint(const seam_physics *physics, uint32_t link)
{
    return seam_handles_at(&physics->joints, (link - 1) / 2);
}

/// Where a body's list goes on after a link, or with 0 where it starts.
static uint32_t *link_after(const seam_physics *physics, seam_body_record *body, uint32_t link)
{
    return link != 0 ? &linked_joint(physics, link)->next[(link - 1) % 2] : &body->first_joint;
}

static uint32_t *link_before(const seam_physics *physics, seam_body_record *body, uint32_t link)
{
    return link != 0 ? &linked_joint(physics, link)->previous[(link - 1) % 2] : &body->last_joint;
}

static void join_bodies(const seam_physics *physics, seam_joint_record *joint)
{
    for (uint32_t side = 0; side < 2; side++) {
        seam_body_record *body = body_of(physics, &joint->desc, side);
        if (body != NULL) {
            const uint32_t link = 2 * seam_handle_slot(joint->id) + side + 1;
            joint->previous[side] = body->last_joint;
            joint->next[side] = 0;
            *link_after(physics, body, body->last_joint) = link;
            body->last_joint = link;
        }
    }
}

static void leave_bodies(const seam_physics *physics, const seam_joint_record *joint)
{
    for (uint32_t side = 0; side < 2; side++) {
        seam_body_record *body = body_of(physics, &joint->desc, side);
        if (body != NULL) {
            *link_after(physics, body, joint->previous[side]) = joint->next[side];
            *link_before(physics, body, joint->next[side]) = joint->previous[side];
        }
    }
}

/// On failure the record goes.
static bool attach(seam_physics *physics, const char *function, seam_joint_record *record,
                   const seam_joint_desc *desc)
{
    seam_error cause;
    record->desc = tame_desc(*desc);
    if (!physics->adapter->add_joint(
            physics->engine, seam_handle_slot(record->id), seam_handle_slot(desc->body.id),
            desc->other.id != 0 ? seam_handle_slot(desc->other.id) : SEAM_NO_BODY, &record->desc,
            seam_adapter_error(&cause))) {
        seam_handles_remove(&physics->joints, seam_handle_slot(record->id));
        return seam_physics_fail(physics, function, cause.code, cause.message);
    }
    join_bodies(physics, record);
    return true;
}

static void detach(seam_physics *physics, const seam_joint_record *record)
{
    physics->adapter->remove_joint(physics->engine, seam_handle_slot(record->id));
    leave_bodies(physics, record);
    wake_bodies(physics, &record->desc);
}

static bool is_awake(const seam_body_record *body)
{
    return is_dynamic(body) && !body->desc.state.is_asleep;
}

seam_joint seam_joint_create(seam_physics *physics, const seam_joint_desc *desc)
{
    if (!check_desc(physics, __func__, desc)) {
        return (seam_joint){0};
    }
    seam_joint_record *record = seam_handles_add(&physics->joints, &physics->context.allocator);
    if (record == NULL) {
        seam_physics_fail(physics, __func__, SEAM_ERROR_MEMORY, "out of memory");
        return (seam_joint){0};
    }
    if (!attach(physics, __func__, record, desc)) {
        return (seam_joint){0};
    }
    if (is_awake(body_of(physics, desc, 0)) || is_awake(body_of(physics, desc, 1)) ||
        record->desc.motor_speed != 0) {
        wake_bodies(physics, desc);
    }
    return (seam_joint){record->id};
}

bool seam_joint_set(seam_physics *physics, seam_joint joint, const seam_joint_desc *desc)
{
    seam_joint_record *record = find_joint(physics, __func__, joint);
    if (record == NULL || !check_desc(physics, __func__, desc)) {
        return false;
    }
    detach(physics, record);
    wake_bodies(physics, desc);
    return attach(physics, __func__, record, desc);
}

void seam_joints_remove(seam_physics *physics, uint32_t slot)
{
    detach(physics, seam_handles_at(&physics->joints, slot));
    seam_handles_remove(&physics->joints, slot);
}

bool seam_joint_destroy(seam_physics *physics, seam_joint joint)
{
    const bool exists = joint.id != 0 && find_joint(physics, __func__, joint) != NULL;
    if (exists) {
        seam_joints_remove(physics, seam_handle_slot(joint.id));
    }
    return exists;
}

bool seam_joint_exists(const seam_physics *physics, seam_joint joint)
{
    return seam_handles_find(&physics->joints, joint.id) != NULL;
}

void seam_joints_remove_from(seam_physics *physics, const seam_body_record *body)
{
    while (body->first_joint != 0) {
        seam_joints_remove(physics, (body->first_joint - 1) / 2);
    }
}

void seam_joints_wake(seam_physics *physics, const seam_body_record *body)
{
    for (uint32_t link = body->first_joint; link != 0;) {
        const seam_joint_record *joint = linked_joint(physics, link);
        wake_bodies(physics, &joint->desc);
        link = joint->next[(link - 1) % 2];
    }
}
