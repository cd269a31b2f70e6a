// Searching the grid for a way, by A*.
#ifndef SEAM_ARCADE_NAVIGATION_SEARCH_H
#define SEAM_ARCADE_NAVIGATION_SEARCH_H

#include "arcade/navigation/grid.h"

typedef struct open_node {
    float estimate; ///< Of the whole way through it.
    uint32_t id;
} open_node;

/// Start it at zero. It keeps its memory from one search to the next.
typedef struct way_finder {
    nav_grid grid;
    uint32_t searches;
    open_node *open; ///< A binary heap.
    uint32_t open_count, open_capacity;
    seam_vec3 *path;
    uint32_t path_capacity;
} way_finder;

typedef enum search_outcome {
    SEARCH_FOUND,
    SEARCH_CUT_SHORT,
    SEARCH_EXHAUSTED, ///< There is no way.
} search_outcome;

void seam_way_finder_release(way_finder *finder, const seam_allocator *allocator);

/// Looks at up to `most_nodes`, and gives the route the first corners of the way to the goal, or
/// else to the nearest place that it found, and as its effort the nodes that it looked at.
search_outcome seam_way_finder_search(way_finder *finder, walker *who, const seam_destination *goal,
                                      uint32_t most_nodes, seam_route *route);

#endif
