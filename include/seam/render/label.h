// Text that stands in the world.
#ifndef SEAM_RENDER_LABEL_H
#define SEAM_RENDER_LABEL_H

#include <seam/render/mesh.h>

SEAM_BEGIN_DECLARATIONS

/// Start from seam_label_defaults(). A label is unlit, two-sided, and centred on its origin.
typedef struct seam_label_desc {
    const char *text; ///< UTF-8; a line feed starts a new line. NULL is empty.
    seam_rgba color;  ///< Its alpha fades the plate too.
    seam_rgba plate;  ///< A rounded backing. With alpha 0 there is none.
    float height;     ///< Of one line, in world units.
    float max_width;  ///< Above 0, a label that would be wider is scaled down to this.
    /// The font's size in the label's texture, in pixels. Very long text gets less.
    float font_size;
    seam_billboard billboard; ///< With none, it reads from +Z.
    seam_font font;           ///< Of the renderer's `fonts`. Null is their defaults.
} seam_label_desc;

/// White, with no plate, 0.5 high, in a font of 64 pixels, and always facing the viewer.
SEAM_API seam_label_desc seam_label_defaults(const char *text);

SEAM_API seam_label seam_label_create(seam_renderer *renderer, const seam_label_desc *desc);
SEAM_API bool seam_label_destroy(seam_renderer *renderer, seam_label label);

/// Only a new text, font, font size or plate, or a new colour on a plate, paints the label again.
SEAM_API bool seam_label_set(seam_renderer *renderer, seam_label label,
                             const seam_label_desc *desc);
SEAM_API bool seam_label_set_text(seam_renderer *renderer, seam_label label, const char *text);

/// The text is valid until the label next changes.
SEAM_API bool seam_label_get(seam_renderer *renderer, seam_label label, seam_label_desc *desc);

/// The mesh through which to place, scale, parent and hide it, or make it glow; null on failure.
SEAM_API seam_mesh seam_label_mesh(seam_renderer *renderer, seam_label label);

SEAM_END_DECLARATIONS

#endif
