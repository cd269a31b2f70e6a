// The shape of an entity, and how much room it takes.
#include "components/model/model_cache.h"
#include "components/shared.h"
#include "math/internal.h"

#include <math.h>

bool seam_entity_has_mesh(const seam_world *world, seam_entity entity)
{
    return seam_entity_is_enabled(world, entity, &seam_mesh_primitive_type) ||
           seam_entity_is_enabled(world, entity, &seam_mesh_model_type);
}

seam_shape seam_mesh_primitive_shape(const seam_mesh_primitive *primitive)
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

seam_box3 seam_entity_shape_bounds(const seam_world *world, seam_entity entity)
{
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(world, entity, &seam_mesh_primitive_type);
    const seam_shape shape = primitive != NULL ? seam_mesh_primitive_shape(primitive)
                                               : seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    const seam_vec3 half = seam_vec3_scale(sides_of(&shape), 0.5F);
    const bool stands = shape.primitive == SEAM_PRIMITIVE_TUBE ||
                        (shape.pivot_at_bottom && shape.primitive <= SEAM_PRIMITIVE_CAPSULE);
    const seam_vec3 center = {0, stands ? half.y : 0, 0};
    return (seam_box3){seam_vec3_subtract(center, half), seam_vec3_add(center, half)};
}

seam_box3 seam_box3_place(seam_box3 box, const seam_transform *pose)
{
    const seam_mat4 matrix = seam_mat4_from_transform(pose);
    seam_box3 outer = seam_box3_empty();
    seam_box3_include_placed(&outer, &box, &matrix);
    return outer;
}

/// NULL unless the entity shows a model, and no primitive stands in for it.
static const seam_mesh_source *measured_model(const seam_world *world, seam_entity entity)
{
    const seam_mesh_source *source = seam_entity_get(world, entity, &seam_mesh_source_type);
    return source != NULL && source->reading != 0 && !seam_box3_is_empty(&source->bounds) &&
                   seam_entity_has(world, entity, &seam_mesh_model_type) &&
                   !seam_entity_is_enabled(world, entity, &seam_mesh_primitive_type)
               ? source
               : NULL;
}

seam_box3 seam_entity_bounds(const seam_world *world, seam_entity entity)
{
    const seam_mesh_source *source = measured_model(world, entity);
    if (source != NULL) {
        const seam_transform pose = seam_entity_world_pose(world, entity);
        const seam_transform below = seam_mesh_source_place(
            source, seam_entity_get(world, entity, &seam_mesh_model_type), &pose, &source->bounds);
        return seam_box3_place(source->bounds, &below);
    }
    seam_box3 box = seam_entity_shape_bounds(world, entity);
    if (seam_entity_is_flat(world, entity) && seam_entity_flat_bounds(world, entity, &box)) {
        return box;
    }
    const seam_mesh_primitive *primitive =
        seam_entity_get_enabled(world, entity, &seam_mesh_primitive_type);
    return primitive != NULL
               ? seam_box3_place(
                     box, &(seam_transform){primitive->position, primitive->rotation, {1, 1, 1}})
               : box;
}

static seam_vec3 world_scale(const seam_world *world, seam_entity entity)
{
    const seam_transform *pose = seam_entity_get(world, entity, &seam_transform_type);
    return pose != NULL && seam_entity_parent(world, entity).id == 0
               ? pose->scale
               : seam_entity_world_pose(world, entity).scale;
}

float seam_entity_radius(const seam_world *world, seam_entity entity)
{
    const bool is_flat = seam_entity_is_flat(world, entity);
    const seam_box3 box = is_flat || measured_model(world, entity) != NULL
                              ? seam_entity_bounds(world, entity)
                              : seam_entity_shape_bounds(world, entity);
    const seam_vec3 size =
        seam_vec3_multiply(seam_vec3_subtract(box.high, box.low), world_scale(world, entity));
    return fmaxf(fabsf(size.x), fabsf(is_flat ? size.y : size.z)) / 2;
}

seam_heights seam_entity_heights(const seam_world *world, seam_entity entity, float y)
{
    if (seam_entity_is_flat(world, entity)) {
        return (seam_heights){y, y};
    }
    seam_transform pose = seam_entity_world_pose(world, entity);
    pose.position.y = y;
    const seam_box3 box = seam_box3_place(seam_entity_bounds(world, entity), &pose);
    return (seam_heights){box.low.y, box.high.y};
}

float seam_heights_gap(seam_heights a, seam_heights b)
{
    return fmaxf(fmaxf(a.low - b.high, b.low - a.high), 0);
}
