// Keeping a body and its entity alike, whichever of them changed.
#include "components/physics/bodies.h"

#include "base/internal.h"
#include "components/shared.h"
#include "math/internal.h"

#include <string.h>

const seam_type seam_body_link_type = {
    .name = "Physics.body", .size = sizeof(seam_body_link), .transient = true};

seam_body seam_entity_body(const seam_world *world, seam_entity entity)
{
    const seam_body_link *link = seam_entity_get(world, entity, &seam_body_link_type);
    return link != NULL ? link->body : (seam_body){0};
}

/// The link is written in place, since this also runs for an entity that is dying.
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
    }
    if (link != NULL) {
        *link = (seam_body_link){0};
    }
    return had_body;
}

// ---- Before a step ----

static seam_body_state state_at(const seam_body_link *link, const seam_transform *pose,
                                const seam_rigid_body *given)
{
    return (seam_body_state){
        seam_vec3_add(pose->position, seam_quat_rotate(pose->rotation, link->recipe.offset)),
        seam_quat_multiply(pose->rotation, link->recipe.turn), given->velocity,
        given->angular_velocity};
}

/// It starts where it was, at the speeds that bring it to where its entity now is.
static seam_body_state sweep(seam_body_state from, const seam_body_state *to, float dt)
{
    const seam_quat turn = seam_quat_multiply(to->rotation, seam_quat_inverse(from.rotation));
    const seam_vec3 axis =
        seam_vec3_scale(seam_vec3_make(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    from.velocity = seam_vec3_scale(seam_vec3_subtract(to->position, from.position), 1 / dt);
    from.angular_velocity = seam_vec3_scale(axis, seam_vec3_length(axis) > 1e-6F ? 2 / dt : 0);
    return from;
}

static void follow_writes(seam_physics *physics, const seam_body_link *link,
                          const seam_transform *pose, const seam_rigid_body *given, float dt)
{
    const seam_body_state written = state_at(link, pose, given);
    const bool has_new_speed =
        !seam_same_bytes(&link->velocity, &given->velocity, sizeof link->velocity) ||
        !seam_same_bytes(&link->angular_velocity, &given->angular_velocity, sizeof link->velocity);
    if (link->motion == SEAM_MOTION_KINEMATIC && dt > 0) {
        const seam_body_state swept = sweep(state_at(link, &link->pose, given), &written, dt);
        seam_body_set_state(physics, link->body, &swept);
    } else if (has_new_speed || !seam_same_bytes(&link->pose, pose, sizeof *pose)) {
        seam_body_set_state(physics, link->body, &written);
    }
    if (link->surface.x != given->friction || link->surface.y != given->restitution) {
        seam_body_set_surface(physics, link->body, given->friction, given->restitution);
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
    seam_body_link *link = seam_entity_add(world, entity, &seam_body_link_type);
    const seam_transform pose = seam_entity_world_pose(world, entity);
    if (link == NULL || !is_usable(&pose, given)) {
        return false;
    }
    const seam_body_recipe recipe = seam_body_recipe_of(world, entity, given, &pose);
    const bool had_body = link->body.id != 0;
    if (!link->was_tried || !seam_same_bytes(&link->recipe, &recipe, sizeof recipe)) {
        seam_body_link_drop(world, entity);
        *link = (seam_body_link){.was_tried = true,
                                 .recipe = recipe,
                                 .motion = given->shape_type == SEAM_COLLIDER_MESH
                                               ? SEAM_MOTION_STATIC
                                               : given->motion_type};
        seam_body_state state = state_at(link, &pose, given);
        state.is_asleep = given->is_asleep && !had_body;
        link->body = seam_body_make(world, entity, given, link, &state);
    } else if (had_body) {
        follow_writes(seam_world_physics(world), link, &pose, given, dt);
    }
    link->surface = (seam_vec2){given->friction, given->restitution};
    link->pose = pose;
    link->velocity = given->velocity;
    link->angular_velocity = given->angular_velocity;
    return !had_body && link->body.id != 0;
}

// ---- After a step ----

void seam_body_link_pull(seam_world *world, seam_entity entity)
{
    seam_body_link *link = link_of(world, entity);
    const seam_rigid_body *before = seam_entity_get(world, entity, &seam_rigid_body_type);
    seam_body_state state;
    if (link == NULL || before == NULL || link->body.id == 0 ||
        link->motion != SEAM_MOTION_DYNAMIC ||
        !seam_body_get_state(seam_world_physics(world), link->body, &state) ||
        (state.is_asleep && before->is_asleep)) {
        return;
    }
    const seam_quat rotation =
        seam_quat_multiply(state.rotation, seam_quat_inverse(link->recipe.turn));
    seam_entity_set_world_position(
        world, entity,
        seam_vec3_subtract(state.position, seam_quat_rotate(rotation, link->recipe.offset)));
    seam_entity_set_world_rotation(world, entity, rotation);
    seam_rigid_body *body = seam_entity_edit(world, entity, &seam_rigid_body_type);
    link->velocity = body->velocity = state.velocity;
    link->angular_velocity = body->angular_velocity = state.angular_velocity;
    link->pose = seam_entity_world_pose(world, entity);
    body->is_asleep = state.is_asleep;
}
