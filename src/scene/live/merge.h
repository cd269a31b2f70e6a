// The three-way merge of one entity: what differs between two versions of a scene goes to the
// world.
#ifndef SEAM_SCENE_LIVE_MERGE_H
#define SEAM_SCENE_LIVE_MERGE_H

#include "scene/live/live.h"

/// One record in one version. References compare by the live entities that they lead to.
typedef struct seam_version_of_record {
    const seam_live_scene *live;
    uint32_t index;
} seam_version_of_record;

typedef struct seam_merge {
    seam_loader *loader;
    seam_version_of_record before, after;
    seam_arena *scratch;
} seam_merge;

/// Sets `*edited` to whether the versions differ. Fails only when memory has run out.
bool seam_merge_compare(const seam_merge *merge, bool *edited);

/// Applies the difference to the living entity, all but its parent.
bool seam_merge_apply(const seam_merge *merge);

#endif
