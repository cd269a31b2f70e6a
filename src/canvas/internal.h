// What the components take from the canvas, besides <seam/canvas.h>.
#ifndef SEAM_CANVAS_INTERNAL_H
#define SEAM_CANVAS_INTERNAL_H

#include <seam/canvas/shader.h>

#include <float.h>

/// Just below 0, so that children are in front of an inset unless their z is negative.
#define SEAM_INSET_Z (-2 * FLT_MIN)

/// Shows a node's sprite or shape as if a child had it, at SEAM_INSET_Z. The node's real children
/// are spared its tint and its turn, and a frame has one node to visit in place of two.
typedef struct seam_canvas_inset {
    seam_vec2 x_axis, y_axis; ///< They mirror it or turn it, and keep its size.
    seam_rgba tint;
} seam_canvas_inset;

bool seam_canvas_set_inset(seam_canvas *canvas, seam_canvas_node node,
                           const seam_canvas_inset *inset);

/// Makes a node a container again.
bool seam_canvas_clear_content(seam_canvas *canvas, seam_canvas_node node);

/// Whether a text's first paragraph is read from the right.
bool seam_canvas_reads_from_right(seam_canvas *canvas, const seam_canvas_text *text);

/// As seam_canvas_shader_create, but a mistake in the source is left in `error`, and not reported.
seam_canvas_shader seam_canvas_shader_load(seam_canvas *canvas, const char *source, size_t size,
                                           seam_error *error);

/// NULL for a handle that is null or stale.
const seam_shader_program *seam_canvas_shader_program(const seam_canvas *canvas,
                                                      seam_canvas_shader shader);

#endif
