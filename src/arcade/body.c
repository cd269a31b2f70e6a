// Where an entity is, and how much room it takes.
#include "arcade/commons.h"
#include "arcade/library.h"

#include <math.h>

seam_vec3 seam_arcade_position(const seam_world *world, seam_entity entity)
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

void seam_arcade_move_to(seam_world *world, seam_entity entity, seam_vec3 position)
{
    if (seam_entity_has(world, entity, &seam_transform_type)) {
        seam_transform *pose = seam_entity_edit(world, entity, &seam_transform_type);
        pose->position = to_local(world, entity, (seam_transform){position}).position;
    }
}

void seam_arcade_set_rotation(seam_world *world, seam_entity entity, seam_quat rotation)
{
    if (seam_entity_has(world, entity, &seam_transform_type)) {
        seam_transform *pose = seam_entity_edit(world, entity, &seam_transform_type);
        pose->rotation = to_local(world, entity, (seam_transform){.rotation = rotation}).rotation;
    }
}

float seam_arcade_shortest_turn(float from, float to)
{
    return seam_atan2(seam_sin(to - from), seam_cos(to - from));
}

void seam_arcade_turn_to(seam_world *world, seam_entity entity, seam_vec3 direction, float most)
{
    if (direction.x == 0 && direction.z == 0) {
        return;
    }
    const float goal = seam_atan2(direction.x, direction.z);
    const float yaw = seam_arcade_yaw_of(seam_entity_world_pose(world, entity).rotation);
    const float turn = seam_arcade_shortest_turn(yaw, goal);
    seam_arcade_set_rotation(
        world, entity, seam_arcade_yaw(fabsf(turn) <= most ? goal : yaw + copysignf(most, turn)));
}

seam_vec3 seam_arcade_confine(seam_vec3 point, float half_width, float half_depth)
{
    point.x = half_width > 0 ? seam_clamp(point.x, -half_width, half_width) : point.x;
    point.z = half_depth > 0 ? seam_clamp(point.z, -half_depth, half_depth) : point.z;
    return point;
}

const seam_rigid_body *seam_arcade_dynamic_body(const seam_world *world, seam_entity entity)
{
    const seam_rigid_body *body = seam_entity_get(world, entity, &seam_rigid_body_type);
    const bool is_moved =
        body != NULL && body->auto_create && body->motion_type == SEAM_MOTION_DYNAMIC &&
        body->shape_type != SEAM_COLLIDER_MESH && seam_world_physics(world) != NULL;
    return is_moved ? body : NULL;
}

const char *seam_arcade_owner(const seam_world *world, seam_entity entity)
{
    const char *name = seam_entity_name(world, entity);
    return name != NULL ? name : "Player";
}

// ---- Size ----

bool seam_arcade_has_mesh(const seam_world *world, seam_entity entity)
{
    return seam_entity_has(world, entity, &seam_mesh_primitive_type) ||
           seam_entity_has(world, entity, &seam_mesh_model_type);
}

seam_shape seam_arcade_shape_of(const seam_mesh_primitive *primitive)
{
    seam_shape shape = primitive->shape;
    shape.diameter_top = primitive->has_diameter_top ? shape.diameter_top : shape.diameter;
    shape.diameter_bottom = primitive->has_diameter_bottom ? shape.diameter_bottom : shape.diameter;
    return shape;
}

static seam_vec3 sides_of(const seam_shape *shape)
{
    const float widest = fmaxf(shape->diameter_top, shape->diameter_bottom);
    const float ring = shape->diameter + shape->thickness;
    switch (shape->primitive) {
    case SEAM_PRIMITIVE_SPHERE:
        return seam_vec3_make(shape->diameter, shape->diameter, shape->diameter);
    case SEAM_PRIMITIVE_CYLINDER:
        return seam_vec3_make(widest, shape->height, widest);
    case SEAM_PRIMITIVE_CAPSULE:
        return seam_vec3_make(2 * shape->radius, fmaxf(shape->height, 2 * shape->radius),
                              2 * shape->radius);
    case SEAM_PRIMITIVE_PLANE:
        return seam_vec3_make(shape->width, shape->height, 0);
    case SEAM_PRIMITIVE_GROUND:
        return seam_vec3_make(shape->width, 0, shape->depth);
    case SEAM_PRIMITIVE_TORUS:
        return seam_vec3_make(ring, shape->thickness, ring);
    case SEAM_PRIMITIVE_DISC:
        return seam_vec3_make(2 * shape->radius, 0, 2 * shape->radius);
    case SEAM_PRIMITIVE_TUBE:
        return seam_vec3_make(shape->diameter, shape->height, shape->diameter);
    default:
        return seam_vec3_make(shape->width, shape->height, shape->depth);
    }
}

seam_box3 seam_arcade_shape_bounds(const seam_world *world, seam_entity entity)
{
    const seam_mesh_primitive *primitive =
        seam_entity_get(world, entity, &seam_mesh_primitive_type);
    const seam_shape shape = primitive != NULL ? seam_arcade_shape_of(primitive)
                                               : seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    const seam_vec3 half = seam_vec3_scale(sides_of(&shape), 0.5F);
    const bool stands = shape.primitive == SEAM_PRIMITIVE_TUBE ||
                        (shape.pivot_at_bottom && shape.primitive <= SEAM_PRIMITIVE_CAPSULE);
    const seam_vec3 center = {0, stands ? half.y : 0, 0};
    return (seam_box3){seam_vec3_subtract(center, half), seam_vec3_add(center, half)};
}

float seam_arcade_radius(const seam_world *world, seam_entity entity)
{
    const seam_box3 box = seam_arcade_shape_bounds(world, entity);
    const seam_transform *pose = seam_entity_get(world, entity, &seam_transform_type);
    const seam_vec3 half = pose != NULL ? seam_vec3_multiply(box.high, pose->scale) : box.high;
    return fmaxf(fabsf(half.x), fabsf(half.z));
}

seam_mesh_primitive seam_arcade_glowing_ball(float diameter, seam_rgb color)
{
    seam_mesh_primitive ball = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_SPHERE);
    ball.shape.diameter = diameter;
    ball.shape.segments = 8;
    ball.has_material = true;
    ball.material.diffuse_color = ball.material.specular_color = (seam_rgb){0, 0, 0};
    ball.material.emissive_color = color;
    return ball;
}
