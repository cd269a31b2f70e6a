// The spatial hash that all overlap tests share. It holds footprints, which are bounds on XZ.
// Sprites are in it by seam_entity_ground_position.
//
// It is emptied as each step begins, and the library then adds its own kinds where they stand. Any
// system may add more, which last until the next step. Once it has seen its busiest step it does
// not allocate.
//
//     seam_space_search search = seam_space_near(space, position, 2, SEAM_SPACE_ENEMY);
//     for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
#ifndef SEAM_ARCADE_SPACE_H
#define SEAM_ARCADE_SPACE_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_space seam_space;

enum {
    SEAM_SPACE_PLAYER = 1 << 0, ///< These three are the entities with that tag.
    SEAM_SPACE_ENEMY = 1 << 1,
    SEAM_SPACE_AI = 1 << 2,
    SEAM_SPACE_OBSTACLE = 1 << 3,
    SEAM_SPACE_BLOCKS_SIGHT = 1 << 4,
    SEAM_SPACE_BLOCKS_BULLETS = 1 << 5,
    SEAM_SPACE_WATCHER = 1 << 6, ///< It has a LineOfSight.
    SEAM_SPACE_CHASER = 1 << 7,
    SEAM_SPACE_USER = 1 << 16, ///< This bit and those above it are the game's.
};

/// A box, grown all round by a radius. With no box it is a circle.
typedef struct seam_footprint {
    seam_entity entity; ///< It may have been destroyed since.
    uint32_t kinds;
    seam_vec3 center; ///< Its y is carried along, and never tested.
    float radius;
    seam_vec2 half;   ///< Along its own X and Z.
    seam_vec2 x_axis; ///< Where its own X points, as X and Z of length 1. Zero is the world's X.
} seam_footprint;

/// Of the bounds of an entity: a circle, or for a flat one a box.
SEAM_API seam_footprint seam_entity_footprint(const seam_world *world, seam_entity entity,
                                              uint32_t kinds);

/// From the nearest point of a footprint's box to a point, on XZ.
SEAM_API seam_vec3 seam_footprint_offset(const seam_footprint *footprint, seam_vec3 point);

/// Takes a direction on XZ from a footprint's own axes to the world's.
SEAM_API seam_vec3 seam_footprint_to_world(const seam_footprint *footprint, seam_vec3 way);

/// The world's own; NULL until seam_components_install. The functions below take NULL as empty.
SEAM_API seam_space *seam_world_space(const seam_world *world);

/// One that stands alone, and that nothing empties. NULL when memory has run out.
SEAM_API seam_space *seam_space_create(const seam_allocator *allocator);
SEAM_API void seam_space_destroy(seam_space *space);

/// Returns false when memory has run out. Not to be called during a search.
SEAM_API bool seam_space_add(seam_space *space, const seam_footprint *footprint);

/// Its members are the library's.
typedef struct seam_space_search {
    const seam_space *space;
    seam_vec3 center;
    float reach;
    uint32_t kinds;
    int32_t low[2], high[2], cell[2];
    uint32_t link;
    bool is_in_grid, is_everywhere;
    uint32_t most_in_cell, seen_in_cell;
} seam_space_search;

/// Finds each footprint of any of these kinds that comes within `reach` of a point, once. Searches
/// may nest, and run on several threads. Their order depends only on what was added.
SEAM_API seam_space_search seam_space_near(const seam_space *space, seam_vec3 point, float reach,
                                           uint32_t kinds);

/// The same, for a cost that a crowd cannot raise: of those in any one cell of the hash, which is
/// two units wide, it may leave out all but the `most` that were added last.
SEAM_API seam_space_search seam_space_sample(const seam_space *space, seam_vec3 point, float reach,
                                             uint32_t kinds, uint32_t most);

/// NULL at the end. Valid until the next footprint is added.
SEAM_API const seam_footprint *seam_space_next(seam_space_search *search);

/// The first footprint of these kinds that a circle meets on its way between two points, or NULL.
/// `accepts` may be NULL.
SEAM_API const seam_footprint *seam_space_sweep(const seam_space *space, seam_vec3 from,
                                                seam_vec3 to, float radius, uint32_t kinds,
                                                bool (*accepts)(void *user, const seam_footprint *),
                                                void *user);

/// Where a circle ends up when it moves by `motion` and slides along every Obstacle.
SEAM_API seam_vec3 seam_space_slide(const seam_space *space, seam_vec3 from, seam_vec3 motion,
                                    float radius);

SEAM_END_DECLARATIONS

#endif
