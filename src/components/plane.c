// Which entities play in the plane of the canvas, and how that plane stands in for the ground.
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"
#include "math/internal.h"

#include <math.h>

typedef enum look {
    LOOK_NONE,
    LOOK_SOLID,
    LOOK_FLAT,
} look;

static bool names_a_model(const seam_mesh_model *mesh)
{
    return mesh != NULL && !seam_same_text(mesh->src, NULL);
}

static look look_of(const seam_world *world, seam_entity entity)
{
    if (seam_entity_is_enabled(world, entity, &seam_mesh_primitive_type) ||
        names_a_model(SEAM_GET_ENABLED(world, entity, seam_mesh_model)) ||
        seam_entity_has(world, entity, &seam_first_person_camera_type)) {
        return LOOK_SOLID;
    }
    const seam_sprite *sprite = SEAM_GET_ENABLED(world, entity, seam_sprite);
    const bool is_flat = (sprite != NULL && sprite->placement.layer == SEAM_FLAT_WORLD) ||
                         seam_entity_is_enabled(world, entity, &seam_tile_map_type);
    return is_flat ? LOOK_FLAT : LOOK_NONE;
}

static look look_below(const seam_world *world, seam_entity entity)
{
    look found = LOOK_NONE;
    for (seam_entity child = seam_entity_first_child(world, entity);
         child.id != 0 && found == LOOK_NONE; child = seam_entity_next_sibling(world, child)) {
        found = look_of(world, child);
    }
    return found;
}

bool seam_entity_is_flat(const seam_world *world, seam_entity entity)
{
    look found = look_of(world, entity);
    found = found != LOOK_NONE ? found : look_below(world, entity);
    // A label or a part of the HUD may belong to a thing in 3D, so it speaks only for itself.
    if (found == LOOK_NONE && (seam_entity_is_enabled(world, entity, &seam_sprite_type) ||
                               seam_entity_is_enabled(world, entity, &seam_text_type))) {
        return true;
    }
    while (found == LOOK_NONE && (entity = seam_entity_parent(world, entity)).id != 0) {
        found = look_of(world, entity);
    }
    return found == LOOK_FLAT;
}

seam_transform seam_transform_flatten(const seam_transform *pose)
{
    seam_transform flat = {
        {pose->position.x, pose->position.y, 0}, pose->rotation, {pose->scale.x, pose->scale.y, 1}};
    if (pose->rotation.x != 0 || pose->rotation.y != 0) {
        const seam_vec3 right = seam_quat_rotate(pose->rotation, seam_vec3_make(1, 0, 0));
        flat.rotation = seam_quat_from_axis(seam_vec3_make(0, 0, 1), seam_atan2(right.y, right.x));
    }
    return flat;
}

seam_vec3 seam_entity_ground_position(const seam_world *world, seam_entity entity)
{
    const seam_vec3 position = seam_entity_world_position(world, entity);
    return seam_entity_is_flat(world, entity) ? seam_vec3_make(position.x, 0, -position.y)
                                              : position;
}

void seam_entity_set_ground_position(seam_world *world, seam_entity entity, seam_vec3 position)
{
    if (seam_entity_is_flat(world, entity)) {
        // Taken from zero, a 0 does not become -0.
        position =
            seam_vec3_make(position.x, 0 - position.z, seam_entity_world_position(world, entity).z);
    }
    seam_entity_set_world_position(world, entity, position);
}

// ---- Bounds ----

static seam_box3 bounds_of_object(const seam_spawned_object *object)
{
    const seam_vec2 *points = object->points.items;
    const seam_vec2 size = object->scales_to_size ? (seam_vec2){1, 1} : object->size;
    if (object->points.count == 0) {
        return (seam_box3){{-size.x / 2, -size.y / 2, 0}, {size.x / 2, size.y / 2, 0}};
    }
    seam_box3 box = seam_box3_empty();
    for (uint32_t i = 0; i < object->points.count; i++) {
        seam_box3_include(&box, seam_vec3_make(points[i].x, points[i].y, 0));
    }
    return box;
}

bool seam_entity_flat_bounds(const seam_world *world, seam_entity entity, seam_box3 *box)
{
    const seam_sprite *sprite = SEAM_GET_ENABLED(world, entity, seam_sprite);
    const seam_spawned_object *object = SEAM_GET(world, entity, seam_spawned_object);
    if (sprite != NULL) {
        *box = seam_sprite_bounds(world, entity, sprite);
        return true;
    }
    const bool has_shape =
        object != NULL && (object->points.count > 1 || (object->size.x > 0 && object->size.y > 0));
    if (has_shape) {
        *box = bounds_of_object(object);
    }
    return has_shape;
}

// ---- Checks ----

bool seam_check_is_flat(const seam_check *check)
{
    return seam_check_get(check, &seam_mesh_primitive_type) == NULL &&
           !names_a_model(seam_check_get(check, &seam_mesh_model_type)) &&
           seam_check_get(check, &seam_first_person_camera_type) == NULL &&
           (seam_check_get(check, &seam_sprite_type) != NULL ||
            seam_check_get(check, &seam_text_type) != NULL ||
            seam_check_get(check, &seam_tile_map_type) != NULL);
}

static bool is_in_pixels(const seam_sprite *sprite, const seam_transform *pose)
{
    const float least_side = 8;
    const float scale = pose != NULL ? fabsf(pose->scale.y) : 1;
    if (sprite->size.x != 0 || sprite->size.y != 0) {
        return fminf(sprite->size.x, sprite->size.y) * scale >= least_side;
    }
    return scale >= 1 &&
           (!seam_same_text(sprite->source, NULL) || !seam_same_text(sprite->atlas, NULL));
}

void seam_check_pixels(seam_check *check, const char *field, float value, float usual)
{
    const seam_sprite *sprite = seam_check_get(check, &seam_sprite_type);
    if (value == usual && sprite != NULL && seam_check_is_flat(check) &&
        is_in_pixels(sprite, seam_check_get(check, &seam_transform_type))) {
        seam_check_warn(check, NULL,
                        "its Sprite is measured in pixels, and the default \"%s\" of %g is not; "
                        "for a sprite of 16 pixels, try %.0f",
                        field, (double)usual, (double)(16 * usual));
    }
}
