// The shape of an entity, and how much room it takes.
#include "arcade/commons.h"

#include <math.h>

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
