// The stats overlay, built on the canvas's public functions. Give it the root of a screen layer, or
// a container at its origin, as its parent.
#ifndef SEAM_CANVAS_WIDGETS_H
#define SEAM_CANVAS_WIDGETS_H

#include <seam/canvas.h>

SEAM_BEGIN_DECLARATIONS

/// A panel at the top right: frames a second, a graph of frame times, and what each service and
/// layer cost.
typedef struct seam_stats_overlay seam_stats_overlay;

/// `context` may be NULL. Destroy the overlay before its canvas.
SEAM_API seam_stats_overlay *seam_stats_overlay_create(seam_canvas *canvas, seam_canvas_node parent,
                                                       const seam_context *context,
                                                       seam_error *error);
SEAM_API void seam_stats_overlay_destroy(seam_stats_overlay *overlay);

/// Call it once a frame with seam_layers_stats(). It changes the panel a few times a second, so
/// that the figures can be read. It allocates only for more layers than it has shown before.
SEAM_API bool seam_stats_overlay_update(seam_stats_overlay *overlay, const seam_frame_stats *stats);

SEAM_END_DECLARATIONS

#endif
