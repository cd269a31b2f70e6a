// Labels: planes that show an image of their text.
#ifndef SEAM_RENDER_OBJECTS_LABELS_H
#define SEAM_RENDER_OBJECTS_LABELS_H

#include "assets/internal.h"

#include <seam/render.h>

typedef struct seam_label_record {
    uint64_t id;
    uint32_t mesh;
    seam_label_desc desc;           ///< Its text is the painting's.
    struct seam_painting *painting; ///< NULL until it is first painted.
} seam_label_record;

typedef struct seam_labels {
    seam_handle_pool pool;
    seam_asset_cache paintings; ///< Labels that look alike share one.
    seam_fonts *fonts;          ///< Unless the renderer was given some, made for the first label.
    bool owns_fonts;
    uint32_t font_revision; ///< That the labels were painted with.
} seam_labels;

seam_labels seam_labels_make(seam_renderer *renderer, seam_fonts *fonts);

/// Paints every label again, if the fonts have changed. One that fails stays as it was.
void seam_labels_follow_fonts(seam_renderer *renderer);

/// Leaves their meshes alone, and comes before the textures are released.
void seam_labels_release(seam_labels *labels, const seam_allocator *allocator);

#endif
