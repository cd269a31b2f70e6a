// What physics asks of a tile map: the outline of its solid tiles.
#ifndef SEAM_COMPONENTS_TILE_MAP_SOLIDS_H
#define SEAM_COMPONENTS_TILE_MAP_SOLIDS_H

#include <seam/components/authoring.h>

typedef struct seam_edge {
    seam_vec2 from, to;
} seam_edge;

typedef struct seam_edges {
    seam_edge *items; ///< From the world's allocator.
    uint32_t count, capacity;
} seam_edges;

/// Whether the entity is flat, and has a TileMap that names a file.
bool seam_entity_is_map(const seam_world *world, seam_entity entity);

/// A hash that changes when the outline may have. 0 while the file is on its way.
uint64_t seam_map_solids_hash(seam_world *world, seam_entity map);

/// Lists, in the entity's space, the edges between solid and open, or the tops of one-way tiles.
/// The caller frees them, also after a failure, which is for want of memory or past the limit.
bool seam_map_trace_solids(seam_world *world, seam_entity map, bool one_way, seam_edges *edges);

#endif
