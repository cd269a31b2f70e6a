// The places where a walker fits, on a grid that is filled in as searches come to it.
//
// It is only a cache. Each chunk is emptied when the bodies or obstacles near it have changed, so a
// search finds the same with an empty grid as with a full one, and a saved game needs none of it.
#ifndef SEAM_ARCADE_NAVIGATION_GRID_H
#define SEAM_ARCADE_NAVIGATION_GRID_H

#include "arcade/navigation/terrain.h"

#define NO_NODE UINT32_MAX

enum {
    /// Of a node: in eight directions, to either of two bands.
    GRID_LINKS = 16
};

typedef enum node_state {
    NODE_UNKNOWN,
    NODE_CLOSED,
    NODE_CENTRED, ///< The walker fits in the middle of the cell.
    NODE_MOVED,   ///< It fits beside that, as next to a wall or in a doorway.
} node_state;

/// A cell has a node for each band of heights. A band is as high as the walker, so it has one
/// floor.
typedef struct grid_node {
    seam_vec3 place;
    uint8_t state;
    uint16_t known_links, open_links; ///< A bit for each.

    /// These belong to the search with this number.
    uint32_t search;
    uint32_t previous;
    float cost;
    bool is_done;
} grid_node;

typedef struct grid_chunk grid_chunk;

/// Start it at zero.
typedef struct nav_grid {
    grid_chunk *chunks;
    uint32_t chunk_count, chunk_capacity;
    uint32_t *slots; ///< A hash table of 1 + the index of a chunk.
    uint32_t last_chunk;
    uint64_t step;         ///< A chunk is compared with the obstacles once for each value of this.
    uint64_t wall_changes; ///< That it has seen.
    bool lacks_memory;
} nav_grid;

void seam_grid_release(nav_grid *grid, const seam_allocator *allocator);

/// In each step, and before a search: empties the chunks near bodies that have changed.
void seam_grid_follow_walls(nav_grid *grid, const seam_physics *physics);

/// Before a search. It may forget every node.
void seam_grid_make_room(nav_grid *grid);

float seam_grid_cell_size(const walker *who);

/// Valid until another node is first asked for.
grid_node *seam_grid_node(const nav_grid *grid, uint32_t id);

/// The node of the cell that a place is in, whose floor is nearest to its height; or NO_NODE.
uint32_t seam_grid_node_at(nav_grid *grid, walker *who, seam_vec3 place);

/// Lists the nodes that the walker gets to from one, but for those that its search is done with,
/// and returns how many they are.
uint32_t seam_grid_neighbours(nav_grid *grid, walker *who, uint32_t id,
                              uint32_t neighbours[GRID_LINKS]);

#endif
