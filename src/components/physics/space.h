// The inside of the spatial index.
#ifndef SEAM_COMPONENTS_PHYSICS_SPACE_H
#define SEAM_COMPONENTS_PHYSICS_SPACE_H

#include <seam/arcade/space.h>

/// A footprint in one cell. Links count from 1; 0 ends a chain.
typedef struct seam_space_entry {
    int32_t cell[2];
    int32_t first_cell[2]; ///< The lowest of those that the footprint covers.
    uint32_t kinds;
    uint32_t footprint;
    uint32_t next;
} seam_space_entry;

/// Set `allocator`, and leave the rest zero.
struct seam_space {
    seam_allocator allocator;
    seam_footprint *footprints;
    uint32_t count, capacity;
    seam_space_entry *entries;
    uint32_t entry_count, entry_capacity;
    uint32_t *chains;     ///< By the hash of a cell.
    uint32_t chain_count; ///< A power of two, or 0.
    uint32_t large;       ///< The chain of those that cover too many cells to be put in each.
    uint32_t kinds;       ///< Of all its footprints.
};

void seam_space_clear(seam_space *space);
void seam_space_release(seam_space *space);

/// From the nearest point of a footprint's box to a point, on XZ.
seam_vec3 seam_footprint_offset(const seam_footprint *footprint, seam_vec3 point);

static inline bool seam_footprint_is_turned(const seam_footprint *footprint)
{
    return footprint->x_axis.x != 0 || footprint->x_axis.y != 0;
}

/// A direction on XZ, from the world's axes to a footprint's own, and back.
static inline seam_vec3 seam_footprint_to_own(const seam_footprint *footprint, seam_vec3 way)
{
    const seam_vec2 axis = footprint->x_axis;
    return seam_footprint_is_turned(footprint)
               ? (seam_vec3){way.x * axis.x + way.z * axis.y, 0, way.z * axis.x - way.x * axis.y}
               : (seam_vec3){way.x, 0, way.z};
}

static inline seam_vec3 seam_footprint_to_world(const seam_footprint *footprint, seam_vec3 way)
{
    const seam_vec2 axis = footprint->x_axis;
    return seam_footprint_is_turned(footprint)
               ? (seam_vec3){way.x * axis.x - way.z * axis.y, 0, way.z * axis.x + way.x * axis.y}
               : way;
}

#endif
