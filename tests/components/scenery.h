// Parts of the scenes that the tests of physics play, and questions about them.
#ifndef TESTS_COMPONENTS_SCENERY_H
#define TESTS_COMPONENTS_SCENERY_H

#include "arcade/arena.h"

#include <math.h>
#include <stdio.h>

#define GROUND                                                                                     \
    ENTITY("Ground", "'MeshPrimitive': {'primitive': 'ground', 'width': 99, 'depth': 99}")
#define BOX(width, height, depth)                                                                  \
    ", 'MeshPrimitive': {'width': " #width ", 'height': " #height ", 'depth': " #depth "}"
#define SPHERE ", 'MeshPrimitive': {'primitive': 'sphere'}"
#define CAPSULE ", 'MeshPrimitive': {'primitive': 'capsule', 'height': 2}"
#define BODY(fields) ", 'Physics': {" fields "}"
#define STATIC BODY("'motionType': 'static'")
#define CHILD(name, parent, components)                                                            \
    "'" name "': {'parent': '" parent "', 'components': {" components "}},"

#define EDIT(arena, name, T) ((T *)arena_edit(arena, name, &T##_type))

/// The height of what a ray down from 50 meets, or NaN.
static inline float height_at(const test_arena *arena, float x, float z)
{
    const seam_physics_ray down = {{x, 50, z}, {0, -1, 0}, 100};
    seam_entity_hit hit;
    return seam_world_cast_ray(arena->world, &down, (seam_entity){0}, &hit) ? hit.point.y : NAN;
}

static inline void save_and_load(const test_arena *arena)
{
    seam_loader *loader = seam_game_loader(arena->game);
    const char *path = test_scratch_path("saved.json");
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    assert_non_null(seam_loader_restore(loader, path));
}

#endif
