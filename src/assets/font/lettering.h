// A text as one picture, perhaps on a rounded plate.
#ifndef SEAM_ASSETS_FONT_LETTERING_H
#define SEAM_ASSETS_FONT_LETTERING_H

#include "assets/font/font.h"

#include <seam/assets/image.h>

typedef struct seam_lettering {
    const char *text;
    float font_size; ///< In pixels. A text that would make too large a picture gets less.
    seam_rgb color;
    seam_rgba plate;
} seam_lettering;

/// Makes an image, which the caller releases, with the text centred in it. `line_pixels` gets the
/// height of one line. It fails only when memory has run out.
bool seam_lettering_paint(const seam_lettering *lettering, seam_font *font, seam_atlas *atlas,
                          seam_image *image, float *line_pixels);

#endif
