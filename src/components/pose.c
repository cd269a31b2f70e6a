// Where an entity is, and which way it faces.
#include "components/shared.h"
#include "ecs/internal.h"

#include <math.h>

seam_vec3 seam_entity_world_position(const seam_world *world, seam_entity entity)
{
    const seam_transform *pose = seam_entity_get(world, entity, &seam_transform_type);
    return pose != NULL && seam_entity_parent(world, entity).id == 0
               ? pose->position
               : seam_entity_world_pose(world, entity).position;
}

/// Takes a pose of the world into the space of an entity's parent.
static seam_transform to_local(const seam_world *world, seam_entity entity, seam_transform pose)
{
    const seam_entity parent = seam_entity_parent(world, entity);
    if (parent.id == 0) {
        return pose;
    }
    const seam_transform above = seam_entity_world_pose(world, parent);
    return seam_transform_relative(&above, &pose);
}

void seam_entity_set_world_position(seam_world *world, seam_entity entity, seam_vec3 position)
{
    const seam_transform *old = seam_entity_get(world, entity, &seam_transform_type);
    if (old != NULL) {
        seam_transform pose = *old;
        pose.position = to_local(world, entity, (seam_transform){position}).position;
        seam_entity_write_transform(world, entity, &pose);
    }
}

void seam_entity_set_world_rotation(seam_world *world, seam_entity entity, seam_quat rotation)
{
    const seam_transform *old = seam_entity_get(world, entity, &seam_transform_type);
    if (old != NULL) {
        seam_transform pose = *old;
        pose.rotation = to_local(world, entity, (seam_transform){.rotation = rotation}).rotation;
        seam_entity_write_transform(world, entity, &pose);
    }
}

float seam_shortest_turn(float from, float to)
{
    return seam_atan2(seam_sin(to - from), seam_cos(to - from));
}

static void flip_towards(seam_world *world, seam_entity entity, float x)
{
    const seam_sprite *sprite = SEAM_GET(world, entity, seam_sprite);
    if (sprite != NULL && x != 0 && sprite->flip_x != (x < 0)) {
        SEAM_EDIT(world, entity, seam_sprite)->flip_x = x < 0;
    }
}

void seam_entity_turn_towards(seam_world *world, seam_entity entity, seam_vec3 direction,
                              float most)
{
    if (direction.x == 0 && direction.z == 0) {
        return;
    }
    if (seam_entity_is_flat(world, entity)) {
        flip_towards(world, entity, direction.x);
        return;
    }
    const float goal = seam_atan2(direction.x, direction.z);
    const float yaw = seam_quat_yaw(seam_entity_world_pose(world, entity).rotation);
    const float turn = seam_shortest_turn(yaw, goal);
    seam_entity_set_world_rotation(
        world, entity,
        seam_quat_from_yaw(fabsf(turn) <= most ? goal : yaw + copysignf(most, turn)));
}

seam_quat seam_quat_from_yaw(float yaw)
{
    return (seam_quat){0, seam_sin(yaw / 2), 0, seam_cos(yaw / 2)};
}

float seam_quat_yaw(seam_quat rotation)
{
    const seam_vec3 forward = seam_quat_rotate(rotation, seam_vec3_make(0, 0, 1));
    return seam_atan2(forward.x, forward.z);
}

void seam_ensure_transform(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_alive(world, entity) &&
        !seam_entity_has(world, entity, &seam_transform_type)) {
        seam_entity_add(world, entity, &seam_transform_type);
    }
}

void seam_entity_take_pose(seam_world *world, seam_entity entity, seam_vec3 *position,
                           seam_quat *rotation)
{
    const bool has_pose = seam_entity_has(world, entity, &seam_transform_type);
    seam_transform *pose = has_pose ? NULL : seam_entity_add(world, entity, &seam_transform_type);
    if (pose != NULL) {
        pose->position = *position;
        pose->rotation = seam_quat_normalize(*rotation);
        *position = seam_vec3_make(0, 0, 0);
        *rotation = seam_quat_identity();
    }
}
