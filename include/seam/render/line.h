// Unlit lines, one pixel wide: sets that stay, and debug lines that last for a frame.
#ifndef SEAM_RENDER_LINE_H
#define SEAM_RENDER_LINE_H

#include <seam/render/geometry.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_line_desc {
    const seam_vec3 *points; ///< Two for each line.
    uint32_t point_count;
    bool is_path;            ///< Each point is joined to the next instead.
    seam_rgba color;         ///< The zero value is white.
    const seam_rgba *colors; ///< One for each point, which `color` multiplies; or NULL.
} seam_line_desc;

SEAM_API seam_line seam_line_create(seam_renderer *renderer, const seam_line_desc *desc);

/// The twelve edges of a box.
SEAM_API seam_line seam_line_create_box(seam_renderer *renderer, seam_box3 box, seam_rgba color);

SEAM_API bool seam_line_destroy(seam_renderer *renderer, seam_line line);

/// With no more points than before, this does not allocate.
SEAM_API bool seam_line_set(seam_renderer *renderer, seam_line line, const seam_line_desc *desc);

/// The mesh through which to place, parent and hide it, or draw it on top; null on failure.
SEAM_API seam_mesh seam_line_mesh(seam_renderer *renderer, seam_line line);

/// Each shows in the next frame drawn, and is then forgotten.
SEAM_API bool seam_renderer_debug_line(seam_renderer *renderer, seam_vec3 from, seam_vec3 to,
                                       seam_rgba color);
SEAM_API bool seam_renderer_debug_box(seam_renderer *renderer, seam_box3 box, seam_rgba color);

SEAM_END_DECLARATIONS

#endif
