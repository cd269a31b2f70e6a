// What a flat entity collides as: a shape of the plane, drawn out along Z so that bodies meet.
#include "base/internal.h"
#include "components/physics/pieces.h"
#include "components/shared.h"

#include <math.h>

/// NULL unless the entity is a polygon or a line of a map, and shows no sprite in its place.
static const seam_spawned_object *polygon_of(const seam_world *world, seam_entity entity)
{
    const seam_spawned_object *object = SEAM_GET(world, entity, seam_spawned_object);
    return object != NULL && object->points.count > 1 &&
                   !seam_entity_is_enabled(world, entity, &seam_sprite_type)
               ? object
               : NULL;
}

seam_collider_kind seam_flat_kind(const seam_world *world, seam_entity entity)
{
    const seam_sprite *sprite = SEAM_GET_ENABLED(world, entity, seam_sprite);
    const bool is_shape = sprite != NULL && seam_same_text(sprite->source, NULL) &&
                          seam_same_text(sprite->atlas, NULL);
    if (!is_shape) {
        return SEAM_COLLIDER_BOX;
    }
    const seam_vec2 size =
        sprite->size.x != 0 || sprite->size.y != 0 ? sprite->size : (seam_vec2){1, 1};
    if (2 * sprite->corner_radius < size.x || size.y < size.x) {
        return SEAM_COLLIDER_BOX;
    }
    return size.x == size.y ? SEAM_COLLIDER_SPHERE : SEAM_COLLIDER_CAPSULE;
}

uint64_t seam_polygon_hash(const seam_world *world, seam_entity entity)
{
    const seam_spawned_object *polygon = polygon_of(world, entity);
    return polygon != NULL
               ? (seam_hash_text(polygon->points.items, polygon->points.count * sizeof(seam_vec2)) +
                  (polygon->is_line ? 2 : 0)) |
                     1
               : 0;
}

seam_collider seam_flat_collider(seam_collider_kind kind, seam_vec2 size)
{
    // So deep that the shortest way out of another body never runs along Z.
    const float longest = fmaxf(size.x, size.y);
    const seam_vec3 sides = {size.x, size.y, 2 * longest};
    if (kind == SEAM_COLLIDER_SPHERE || kind == SEAM_COLLIDER_CAPSULE) {
        const float across = kind == SEAM_COLLIDER_SPHERE ? longest : fminf(size.x, size.y);
        return (seam_collider){kind, sides, across / 2, size.y};
    }
    return (seam_collider){SEAM_COLLIDER_BOX, sides};
}

static bool join_corners(const seam_vec2 *corners, uint32_t count, bool is_line, seam_edges *edges,
                         const seam_allocator *allocator)
{
    if (!seam_reserve(allocator, &edges->items, &edges->capacity, count, sizeof *edges->items)) {
        return false;
    }
    for (uint32_t i = 0; i + is_line < count; i++) {
        edges->items[edges->count++] = (seam_edge){corners[i], corners[(i + 1) % count]};
    }
    return true;
}

bool seam_piece_trace(const seam_subject *subject, const seam_piece *piece, seam_edges *edges)
{
    seam_world *world = subject->world;
    const seam_allocator *allocator = seam_world_allocator(world);
    const seam_spawned_object *polygon = polygon_of(world, piece->entity);
    if (piece->geometry != 0 && seam_entity_is_map(world, piece->entity)) {
        return seam_map_trace_solids(world, piece->entity, subject->is_for_ledges, edges);
    }
    if (subject->is_for_ledges) {
        return true;
    }
    if (piece->geometry != 0 && polygon != NULL) {
        return join_corners(polygon->points.items, polygon->points.count, polygon->is_line, edges,
                            allocator);
    }
    const seam_box3 box = piece->box;
    const seam_vec2 corners[] = {{box.low.x, box.low.y},
                                 {box.high.x, box.low.y},
                                 {box.high.x, box.high.y},
                                 {box.low.x, box.high.y}};
    return join_corners(corners, SEAM_COUNT(corners), false, edges, allocator);
}
