// Labels: planes that show an image of their text.
#ifndef SEAM_RENDER_OBJECTS_LABELS_H
#define SEAM_RENDER_OBJECTS_LABELS_H

#include "assets/internal.h"

#include <seam/render.h>

typedef struct seam_label_record {
    uint64_t id;
    uint32_t mesh;
    seam_label_desc desc; ///< It owns the text, which is NULL until it is first painted.
    seam_vec2 lines;      ///< The size of its image, in heights of a line.
} seam_label_record;

typedef struct seam_labels {
    seam_handle_pool pool;
    seam_font *font; ///< Made for the first label.
    seam_atlas glyphs;
} seam_labels;

/// Leaves their meshes alone.
void seam_labels_release(seam_labels *labels, const seam_allocator *allocator);

#endif
