// Cameras, and the view of a scene that has none.
#ifndef SEAM_RENDER_OBJECTS_CAMERAS_H
#define SEAM_RENDER_OBJECTS_CAMERAS_H

#include "math/internal.h"
#include "render/call.h"

/// What a camera of any kind sees.
typedef struct seam_view {
    seam_camera_axes axes;
    seam_lens lens;
    bool has_target; ///< A camera that was only given a pose has none.
    seam_vec3 target;
    seam_pixel_rect area; ///< Set when the view is chosen.
} seam_view;

typedef struct seam_camera_record {
    uint64_t id;
    uint64_t birth;      ///< Lower is older.
    uint64_t activation; ///< Higher is later; 0 if it never was.
    seam_view view;
    bool is_disabled, has_viewport;
    seam_viewport viewport;
    seam_orbit_limits limits;
    bool is_free;
    seam_orbit orbit; ///< Its lens is out of date; that of `view` counts.
} seam_camera_record;

typedef struct seam_cameras {
    seam_handle_pool pool;
    uint64_t clock;    ///< Counts births and activations.
    seam_box3 framed;  ///< What the fallback view shows.
    bool must_reframe; ///< Meshes came or went, so `framed` is empty until all are looked at.
} seam_cameras;

void seam_camera_record_set_orbit(seam_camera_record *camera, seam_orbit orbit);

/// The camera that fills the frame, or NULL.
const seam_camera_record *seam_cameras_main(const seam_renderer *renderer);

/// The camera with a viewport that is drawn next after `below`, which may be NULL; or NULL.
const seam_camera_record *seam_cameras_next_inset(const seam_renderer *renderer,
                                                  const seam_camera_record *below);

seam_view seam_camera_record_view(const seam_renderer *renderer, const seam_camera_record *camera);

/// What a null camera means. No node may be stale.
seam_view seam_cameras_choose(seam_renderer *renderer);

/// Finds the topmost view at a pixel, or returns false. No node may be stale.
bool seam_cameras_view_at(seam_renderer *renderer, seam_vec2 pixel, seam_view *found);

seam_camera_axes seam_orbit_axes(const seam_orbit *orbit);

/// Half the height of a perspective view at a depth of 1.
static inline float seam_lens_slope(const seam_lens *lens)
{
    return seam_sin(lens->fov / 2) / seam_cos(lens->fov / 2);
}

/// Checks a call that looks through its camera, or with none the main one, and writes to `output`.
/// Silently returns false while the frame has no pixels.
bool seam_view_begin(const seam_api_call *call, const void *output, seam_view *view);

seam_ray seam_view_ray(const seam_view *view, seam_vec2 pixel);

/// Call when meshes come or go. In between, the fallback view only widens: if it followed the
/// meshes exactly, a lone one would never seem to move.
static inline void seam_cameras_reframe(seam_cameras *cameras)
{
    cameras->framed = seam_box3_empty();
    cameras->must_reframe = true;
}

#endif
