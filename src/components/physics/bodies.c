// Keeping a body and its entity alike, whichever of them changed.
#include "components/physics/bodies.h"

#include "base/internal.h"
#include "components/physics/pieces.h"
#include "components/shared.h"
#include "math/internal.h"

#include <math.h>

const seam_type seam_body_link_type = {
    .name = "Physics.body", .size = sizeof(seam_body_link), .transient = true};
const seam_type seam_body_part_type = {
    .name = "Physics.part", .size = sizeof(seam_entity), .transient = true};

seam_body seam_entity_body(const seam_world *world, seam_entity entity)
{
    const seam_body_link *link = seam_entity_get(world, entity, &seam_body_link_type);
    return link != NULL ? link->body : (seam_body){0};
}

/// The link is written in place: that is no change to look at, and its entity may be dying.
static seam_body_link *link_of(const seam_world *world, seam_entity entity)
{
    return (seam_body_link *)seam_entity_get(world, entity, &seam_body_link_type);
}

bool seam_body_link_drop(seam_world *world, seam_entity entity)
{
    seam_body_link *link = link_of(world, entity);
    const bool had_body = link != NULL && link->body.id != 0 && seam_world_physics(world) != NULL;
    if (had_body) {
        seam_body_destroy(seam_world_physics(world), link->body);
        seam_body_destroy(seam_world_physics(world), link->ledges);
    }
    if (link != NULL) {
        seam_simulation_await(world, -(int32_t)link->is_awaited);
        *link = (seam_body_link){0};
    }
    return had_body;
}

seam_transform seam_body_pose(const seam_world *world, seam_entity entity)
{
    const seam_transform pose = seam_entity_world_pose(world, entity);
    return seam_entity_is_flat(world, entity) ? seam_transform_flatten(&pose) : pose;
}

seam_motion seam_body_motion(const seam_world *world, seam_entity entity,
                             const seam_rigid_body *given)
{
    if (given->motion_type == SEAM_MOTION_STATIC || given->motion_type == SEAM_MOTION_KINEMATIC) {
        return given->motion_type;
    }
    if (given->shape_type == SEAM_COLLIDER_MESH || seam_entity_is_map(world, entity)) {
        return SEAM_MOTION_STATIC;
    }
    return !given->is_trigger && seam_entity_is_enabled(world, entity, &seam_character_type)
               ? SEAM_MOTION_CHARACTER
               : SEAM_MOTION_DYNAMIC;
}

// ---- Making ----

static void hash_words(uint64_t *hash, const void *words, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)words + offset, sizeof word);
        *hash = seam_hash_number(*hash ^ word);
    }
}

static void hash_piece(void *hash, const seam_piece *piece)
{
    hash_words(hash, piece, sizeof *piece);
}

/// 0 while a model is still being read.
static uint64_t recipe_of(const seam_subject *subject, const seam_body_desc *desc)
{
    const float amounts[] = {desc->mass, desc->linear_damping, desc->angular_damping, 0};
    const uint32_t choices[] = {desc->motion,     desc->locks_rotation, desc->can_sleep,
                                desc->is_trigger, desc->group,          desc->mask,
                                desc->is_flat,    desc->is_one_way};
    uint64_t hash = 0;
    hash_words(&hash, amounts, sizeof amounts);
    hash_words(&hash, choices, sizeof choices);
    return seam_pieces_visit(subject, hash_piece, &hash) ? hash | 1 : 0;
}

static seam_body_desc describe(const seam_subject *subject, const seam_transform *pose)
{
    const seam_rigid_body *given = subject->given;
    const seam_first_person_camera *camera =
        subject->motion == SEAM_MOTION_CHARACTER
            ? seam_entity_get_enabled(subject->world, subject->entity,
                                      &seam_first_person_camera_type)
            : NULL;
    return (seam_body_desc){
        .motion = subject->motion,
        .state = {pose->position, seam_quat_normalize(pose->rotation), given->velocity,
                  given->angular_velocity, given->is_asleep},
        .mass = given->mass,
        .friction = given->friction,
        .restitution = given->restitution,
        .linear_damping = given->linear_damping,
        .angular_damping = given->angular_damping,
        .locks_rotation = given->lock_rotation,
        .can_sleep = given->can_sleep,
        .is_trigger = given->is_trigger,
        .group = (uint32_t)given->collision_group,
        .mask = camera != NULL && !camera->collide ? 0 : (uint32_t)given->collision_mask,
        .user = subject->entity.id,
        .is_flat = subject->is_flat,
        .is_one_way = given->is_one_way,
    };
}

static void note_written(seam_body_link *link, const seam_transform *pose,
                         const seam_rigid_body *given)
{
    link->surface = (seam_vec2){given->friction, given->restitution};
    link->pose = *pose;
    link->velocity = given->velocity;
    link->angular_velocity = given->angular_velocity;
}

static void add_ledges(seam_subject subject, seam_body_desc desc, seam_body_link *link)
{
    subject.is_for_ledges = desc.is_one_way = true;
    *(link->body.id != 0 ? &link->ledges : &link->body) =
        seam_pieces_make_body(&subject, desc, &link->centre);
}

static void remake(const seam_subject *subject, seam_body_desc desc, uint64_t recipe,
                   seam_body_link *link)
{
    desc.state.is_asleep &= !seam_body_link_drop(subject->world, subject->entity);
    link->recipe = recipe;
    link->motion = desc.motion;
    link->is_awaited = recipe == 0 && !desc.is_trigger &&
                       (desc.motion == SEAM_MOTION_STATIC || desc.motion == SEAM_MOTION_KINEMATIC);
    seam_simulation_await(subject->world, link->is_awaited);
    if (recipe != 0) {
        link->body = seam_pieces_make_body(subject, desc, &link->centre);
    }
    if (recipe != 0 && !subject->given->has_size &&
        seam_entity_is_map(subject->world, subject->entity)) {
        add_ledges(*subject, desc, link);
    }
}

// ---- Before a step ----

static void set_state(seam_physics *physics, const seam_body_link *link,
                      const seam_body_state *state)
{
    seam_body_set_state(physics, link->body, state);
    if (link->ledges.id != 0) {
        seam_body_set_state(physics, link->ledges, state);
    }
}

static void set_surface(seam_physics *physics, const seam_body_link *link,
                        const seam_rigid_body *given)
{
    seam_body_set_surface(physics, link->body, given->friction, given->restitution);
    if (link->ledges.id != 0) {
        seam_body_set_surface(physics, link->ledges, given->friction, given->restitution);
    }
}

/// A flat entity keeps its z, which is only its place among what is drawn.
static void move_entity(seam_world *world, seam_entity entity, seam_vec3 position)
{
    if (seam_entity_is_flat(world, entity)) {
        position.z = seam_entity_world_position(world, entity).z;
    }
    seam_entity_set_world_position(world, entity, position);
}

static seam_body_state state_at(const seam_body_link *link, const seam_transform *pose,
                                const seam_rigid_body *given)
{
    const seam_quat rotation = seam_quat_normalize(pose->rotation);
    return (seam_body_state){
        seam_vec3_add(pose->position, seam_quat_rotate(rotation, link->centre.position)),
        seam_quat_multiply(rotation, link->centre.rotation), given->velocity,
        given->angular_velocity};
}

/// It starts where it was, at the speeds that bring it to where its entity now is.
static seam_body_state sweep(seam_body_state from, const seam_body_state *to, float dt)
{
    const seam_quat turn = seam_quat_multiply(to->rotation, seam_quat_inverse(from.rotation));
    const seam_vec3 axis =
        seam_vec3_scale(seam_vec3_make(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    const float sine = seam_vec3_length(axis);
    from.velocity = seam_vec3_scale(seam_vec3_subtract(to->position, from.position), 1 / dt);
    from.angular_velocity =
        seam_vec3_scale(axis, sine > 1e-6F ? 2 * seam_atan2(sine, fabsf(turn.w)) / sine / dt : 0);
    return from;
}

/// Moves the entity of a kinematic body by the velocities that it was given.
static void drive(const seam_subject *subject, seam_transform *pose, float dt)
{
    const seam_vec3 velocity = subject->given->velocity;
    const seam_vec3 spin = subject->given->angular_velocity;
    if (seam_vec3_length(velocity) > 0) {
        move_entity(subject->world, subject->entity,
                    seam_vec3_add(pose->position, seam_vec3_scale(velocity, dt)));
    }
    if (seam_vec3_length(spin) > 0) {
        const seam_quat turn = seam_quat_from_axis(spin, seam_vec3_length(spin) * dt);
        seam_entity_set_world_rotation(
            subject->world, subject->entity,
            seam_quat_normalize(seam_quat_multiply(turn, pose->rotation)));
    }
    *pose = seam_body_pose(subject->world, subject->entity);
}

static void follow_writes(const seam_subject *subject, const seam_body_link *link,
                          seam_transform *pose, float dt)
{
    seam_physics *physics = seam_world_physics(subject->world);
    const seam_rigid_body *given = subject->given;
    const bool has_new_speed =
        !seam_same_bytes(&link->velocity, &given->velocity, sizeof link->velocity) ||
        !seam_same_bytes(&link->angular_velocity, &given->angular_velocity, sizeof link->velocity);
    if (link->motion == SEAM_MOTION_KINEMATIC && dt > 0) {
        drive(subject, pose, dt);
        const seam_body_state written = state_at(link, pose, given);
        const seam_body_state swept = sweep(state_at(link, &link->pose, given), &written, dt);
        set_state(physics, link, &swept);
    } else if (has_new_speed || !seam_same_bytes(&link->pose, pose, sizeof *pose)) {
        const seam_body_state written = state_at(link, pose, given);
        set_state(physics, link, &written);
    }
    if (link->surface.x != given->friction || link->surface.y != given->restitution) {
        set_surface(physics, link, given);
    }
    if (link->motion == SEAM_MOTION_CHARACTER) {
        seam_body_set_character(physics, link->body,
                                SEAM_GET(subject->world, subject->entity, seam_character));
    }
}

static bool is_usable(const seam_transform *pose, const seam_rigid_body *given)
{
    return seam_floats_are_finite(pose, sizeof *pose) &&
           seam_floats_are_finite(&given->velocity, sizeof given->velocity) &&
           seam_floats_are_finite(&given->angular_velocity, sizeof given->angular_velocity);
}

bool seam_body_link_push(seam_world *world, seam_entity entity, const seam_rigid_body *given,
                         float dt)
{
    seam_body_link *link = link_of(world, entity);
    link = link != NULL ? link : seam_entity_add(world, entity, &seam_body_link_type);
    seam_transform pose = seam_body_pose(world, entity);
    if (link == NULL || !is_usable(&pose, given)) {
        return false;
    }
    if (seam_entity_parent(world, entity).id != 0) {
        seam_simulation_follow_families(world);
    }
    const seam_subject subject = {world,      entity,
                                  given,      seam_body_motion(world, entity, given),
                                  pose.scale, seam_entity_is_flat(world, entity)};
    const seam_body_desc desc = describe(&subject, &pose);
    const uint64_t recipe = recipe_of(&subject, &desc);
    const bool had_body = link->body.id != 0;
    // While its next model is being read, it keeps the body that it has.
    if (recipe != 0 ? recipe != link->recipe : !had_body) {
        remake(&subject, desc, recipe, link);
        note_written(link, &pose, given);
    }
    if (link->body.id != 0 && link->motion == subject.motion) {
        follow_writes(&subject, link, &pose, dt);
        note_written(link, &pose, given);
    }
    return !had_body && link->body.id != 0;
}

// ---- After a step ----

/// What has not changed is not written, so that it is not rounded and costs the syncs nothing.
static void write_pose(seam_world *world, seam_entity entity, const seam_body_link *link,
                       const seam_body_state *state)
{
    const seam_body_state before = state_at(link, &link->pose, &(seam_rigid_body){0});
    const seam_quat rotation =
        seam_quat_multiply(state->rotation, seam_quat_inverse(link->centre.rotation));
    const bool has_parent = seam_entity_parent(world, entity).id != 0;
    if (has_parent || !seam_same_bytes(&before, state, sizeof(seam_joint_frame))) {
        move_entity(
            world, entity,
            seam_vec3_subtract(state->position, seam_quat_rotate(rotation, link->centre.position)));
        seam_entity_set_world_rotation(world, entity, rotation);
    }
}

void seam_body_link_pull(const seam_system *system, const seam_body_move *move)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = {move->user};
    seam_body_link *link = link_of(world, entity);
    if (link == NULL || link->body.id != move->body.id) {
        return;
    }
    if (link->motion == SEAM_MOTION_KINEMATIC) {
        // It must be stopped, or driven on, even if nothing writes to it.
        seam_entity_edit(world, entity, &seam_body_link_type);
        return;
    }
    seam_rigid_body *body = seam_entity_edit(world, entity, &seam_rigid_body_type);
    if (body == NULL) {
        return;
    }
    write_pose(world, entity, link, &move->state);
    link->velocity = body->velocity = move->state.velocity;
    link->angular_velocity = body->angular_velocity = move->state.angular_velocity;
    link->pose = seam_body_pose(world, entity);
    body->is_asleep = move->state.is_asleep;
    if (link->motion == SEAM_MOTION_CHARACTER) {
        seam_character_pull(system, entity, move->body);
    }
}
