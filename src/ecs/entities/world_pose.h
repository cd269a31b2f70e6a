// What a world remembers of its deep trees, so that a world pose costs the same at any depth.
#ifndef SEAM_ECS_ENTITIES_WORLD_POSE_H
#define SEAM_ECS_ENTITIES_WORLD_POSE_H

#include "ecs/internal.h"

/// So many of an entity's ancestors are always read afresh.
#define SEAM_NEAR_ANCESTORS 8

/// It lasts for one turn of a system, and nothing that it holds changes a result.
typedef struct seam_pose_cache {
    bool is_needed; ///< Some entity has had more than the near ancestors.
    bool is_open;
    seam_query *watcher;      ///< While it exists, every write to a Transform is counted.
    uint64_t transform_marks; ///< That count, when no pointer to write through was about.
    uint64_t parent_marks;    ///< These two are the world's counts, when the entries were last
    uint64_t change_count;    ///< brought up to date.
    uint64_t epoch;           ///< Entries of an earlier one are void.
    seam_index_map by_slot;   ///< 1 + the index of an entry.
    struct seam_pose_entry *entries;
    uint32_t count, capacity;
} seam_pose_cache;

/// These two bracket a system's turn.
void seam_pose_cache_open(seam_world *world);

static inline void seam_pose_cache_close(seam_pose_cache *cache)
{
    cache->is_open = false;
}

void seam_pose_cache_release(seam_pose_cache *cache, const seam_allocator *allocator);

#endif
