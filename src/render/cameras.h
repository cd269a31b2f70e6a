// Cameras, and the view of a scene that has none.
#ifndef SEAM_RENDER_CAMERAS_H
#define SEAM_RENDER_CAMERAS_H

#include "render/resources.h"

typedef struct seam_camera_record {
    uint64_t id;
    uint64_t birth;      ///< Lower is older.
    uint64_t activation; ///< Higher is later; 0 if it never was.
    seam_orbit orbit;
} seam_camera_record;

typedef struct seam_cameras {
    seam_handle_pool pool;
    uint64_t clock;   ///< Counts births and activations.
    seam_box3 framed; ///< What the fallback view shows.
} seam_cameras;

/// The view of this frame. No node may be stale.
seam_orbit seam_cameras_choose(seam_renderer *renderer);

seam_camera_axes seam_orbit_axes(const seam_orbit *orbit);

/// Call when meshes come or go. In between, the fallback view only widens: if it followed the
/// meshes exactly, a lone one would never seem to move.
static inline void seam_cameras_reframe(seam_cameras *cameras)
{
    cameras->framed = seam_box3_empty();
}

#endif
