// A whole renderer adapter, written as a third party would: it shows its pictures in a terminal.
#ifndef TERMINAL_H
#define TERMINAL_H

#include <seam/render_adapter.h>

/// It claims pixels and nothing else, so Seam asks it only for opaque, untextured triangles.
const seam_render_adapter *terminal_adapter(void);

// What its two files share.

typedef struct terminal_geometry {
    seam_vec3 *positions, *normals;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} terminal_geometry;

typedef struct terminal_target {
    uint8_t (*pixels)[4];
    double *depths;
    uint32_t width, height;
} terminal_target;

void terminal_clear(const terminal_target *target, seam_rgba color);
void terminal_draw_batch(const terminal_target *target, const seam_frame *frame,
                         const seam_batch *batch, const terminal_geometry *geometry,
                         const seam_material_data *material);

#endif
