// TrueType fonts: where the glyphs of a text go, and pictures of them in an atlas.
//
// Y runs down, and sizes are the height of an em. Nothing here allocates once the font is made, but
// for the growth of an atlas.
#ifndef SEAM_ASSETS_FONT_FONT_H
#define SEAM_ASSETS_FONT_FONT_H

#include "assets/font/atlas.h"

#include <seam/math.h>

/// The largest size at which glyphs are drawn; enlarge their tiles to go beyond it.
#define SEAM_FONT_MAX_PIXELS 256.0F

/// A glyph can be drawn at this many places across a pixel.
#define SEAM_FONT_PHASES 4

typedef struct seam_font seam_font;

/// The built-in DejaVu Sans, or NULL in a build without it.
const uint8_t *seam_font_default_bytes(size_t *size);

/// `bytes` are borrowed, and NULL means the built-in font. A file that is cut short or of another
/// kind is refused, but the inside of its tables is trusted.
seam_font *seam_font_create(const void *bytes, size_t size, const seam_allocator *allocator,
                            seam_error *error);
void seam_font_destroy(seam_font *font);

// ---- Glyphs ----

/// In ems. Both ascent and descent are positive.
typedef struct seam_font_metrics {
    float ascent, descent, line_height;
} seam_font_metrics;

seam_font_metrics seam_font_get_metrics(const seam_font *font);

/// The glyph of a character; the replacement mark's when the font has none.
uint32_t seam_font_glyph(const seam_font *font, uint32_t character);

/// In ems: how far a glyph moves the pen, and what to add between two.
float seam_font_advance(const seam_font *font, uint32_t glyph);
float seam_font_kerning(const seam_font *font, uint32_t left, uint32_t right);

/// Gives a glyph's tile, drawing it first if the atlas lacks it. The tile is white, with coverage
/// as alpha and a clear margin of one texel; that of a space has no width. `pixels` is limited to
/// SEAM_FONT_MAX_PIXELS, and `phase` moves the glyph right. An atlas serves one font.
seam_atlas_result seam_font_tile(seam_font *font, seam_atlas *atlas, uint32_t glyph, float pixels,
                                 uint32_t phase, seam_atlas_tile *tile);

// ---- Layout ----

typedef struct seam_text_style {
    float size;
    float align;       ///< Where shorter lines sit: 0 left, 0.5 centred, 1 right.
    float line_height; ///< In ems. 0 is the font's own.
} seam_text_style;

typedef struct seam_placed_glyph {
    uint32_t glyph;
    seam_vec2 pen; ///< On the baseline, from the top left of the text's box.
} seam_placed_glyph;

/// Walks a text, which it borrows.
typedef struct seam_text_layout {
    seam_vec2 size; ///< Of the text's box.

    const seam_font *font;
    seam_text_style style;
    const char *next;
    seam_vec2 pen;
    uint32_t previous_glyph;
} seam_text_layout;

/// Measures UTF-8 text. A newline starts a line, a tab is as wide as four spaces, other control
/// characters and byte order marks are skipped, and a bad sequence shows as the replacement mark.
seam_text_layout seam_text_layout_begin(const seam_font *font, const char *text,
                                        seam_text_style style);

/// Gives the next glyph, or false at the end. There are never more glyphs than bytes.
bool seam_text_layout_next(seam_text_layout *layout, seam_placed_glyph *placed);

#endif
