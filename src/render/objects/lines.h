// Line sets, and the debug lines of the next frame.
#ifndef SEAM_RENDER_OBJECTS_LINES_H
#define SEAM_RENDER_OBJECTS_LINES_H

#include "render/call.h"

typedef struct seam_line_record {
    uint64_t id;
    uint32_t mesh;
} seam_line_record;

typedef struct seam_lines {
    seam_handle_pool pool;
    uint32_t *path_indices; ///< 0, 1, 1, 2, 2, 3 and so on, for every path.
    uint32_t path_capacity;

    seam_vec3 *debug_points;
    seam_rgba *debug_colors;
    uint32_t debug_count, debug_capacity;
    uint32_t debug_mesh; ///< SEAM_NO_SLOT until there has been a debug line.
    bool shows_debug;
} seam_lines;

/// Shows the debug lines that have gathered, and forgets them. A failure is reported.
bool seam_lines_show_debug(const seam_api_call *call);

/// Leaves their meshes alone.
void seam_lines_release(seam_lines *lines, const seam_allocator *allocator);

#endif
