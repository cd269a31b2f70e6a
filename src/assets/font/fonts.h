// The state of a seam_fonts, shared by the files of this folder.
#ifndef SEAM_ASSETS_FONT_FONTS_H
#define SEAM_ASSETS_FONT_FONTS_H

#include "assets/internal.h"

#define SEAM_REPLACEMENT_CHARACTER 0xfffd

/// A font file as one engine has it.
typedef struct seam_face {
    const seam_text_adapter *adapter;
    void *engine;
    void *handle;    ///< The adapter's; NULL while there is none.
    uint32_t number; ///< Tells its glyphs from those of other faces.
    seam_face_metrics metrics;
    seam_file file; ///< Empty for the built-in font.
} seam_face;

typedef struct seam_font_record {
    seam_cached_asset cached;
    seam_face face;
    seam_face next;   ///< Takes the place of `face` once the adapter has opened it.
    bool is_fetching; ///< The file is on its way to a page.
} seam_font_record;

/// The faces that one text may use, in order.
typedef struct seam_face_chain {
    const seam_face **faces;
    void **handles;
    uint32_t count, capacity;
    bool is_waiting; ///< A font has not arrived, so what is missing now may not be for long.
} seam_face_chain;

/// The memory of a layout, which the next one uses again.
typedef struct seam_layout_memory {
    uint32_t *characters;
    uint8_t *breaks;
    uint32_t character_capacity;
    seam_placed_glyph *glyphs;
    uint32_t glyph_capacity;
    struct seam_text_line *lines;
    uint32_t line_capacity;
} seam_layout_memory;

struct seam_fonts {
    seam_fonts_desc desc;
    void *engine; ///< Made when it is first needed.
    uint32_t revision;

    seam_asset_cache records;
    seam_font_record **defaults;
    uint32_t default_count;
    uint32_t opening_count; ///< Of the records that have a `next`.

    seam_face plain;           ///< The built-in font without the adapter, made when first needed.
    seam_font_record built_in; ///< The same with the adapter.
    bool has_tried_built_in;

    seam_face_chain chain;
    seam_layout_memory layout;
    uint8_t *scratch; ///< For the image of one glyph.
    uint32_t scratch_capacity;

    seam_index_map reported; ///< The characters that a warning has said to be missing.
    bool has_reported_scripts;
};

/// Short texts all get the same room, so that a score which gains a digit allocates nothing.
static inline size_t seam_text_room(size_t count)
{
    return count > 256 ? count : 256;
}

// ---- file.c ----

/// Whether bytes are a font file, with all the tables that it lists. `error` may be NULL.
bool seam_font_is_whole(const uint8_t *bytes, size_t size, seam_error *error);

bool seam_text_adapter_check(const seam_text_adapter *adapter, seam_error *error);

/// Fills the metrics of a face that its adapter has opened, or fails as `measure_face` does.
bool seam_face_measure(seam_face *face, seam_error *error);

// ---- fonts.c ----

/// Fills `chain` with a font and the defaults, as far as they are open.
bool seam_fonts_choose(seam_fonts *fonts, seam_font font, seam_error *error);

/// Ends the chain with the built-in font, if the adapter has opened that.
void seam_fonts_add_built_in(seam_fonts *fonts);

/// Makes `plain` unless it is there.
bool seam_fonts_need_plain(seam_fonts *fonts, seam_error *error);

// ---- plain.c ----

/// The bytes are borrowed. The face is closed by destroying its engine.
bool seam_plain_face_open(seam_face *face, const uint8_t *bytes, size_t size,
                          const seam_allocator *allocator, seam_error *error);

/// Whether the face has all of these characters, and each is read from the left and looks the same
/// whatever stands beside it.
bool seam_plain_face_suits(const seam_face *face, const uint32_t *characters, uint32_t length);

// ---- wrap.c ----

/// A paragraph that an engine has begun, and found the breaks of.
typedef struct seam_wrapping {
    const seam_face *face; ///< Any of that engine's.
    const uint32_t *characters;
    const uint8_t *breaks;
    uint32_t length;
    float limit;         ///< The width of a line, in ems.
    float usual_advance; ///< Of a character, for a first guess.
} seam_wrapping;

/// Finds where the line from `start` ends, without the spaces there, and where the next one starts.
bool seam_wrap_line(const seam_wrapping *text, uint32_t start, uint32_t *end, uint32_t *next);

// ---- glyphs.c ----

/// The image lasts until the next one. It fails only when memory has run out.
bool seam_glyph_draw(seam_fonts *fonts, const seam_placed_glyph *glyph, const seam_glyph_look *look,
                     seam_glyph_image *image);

static inline uint8_t seam_glyph_alpha(const seam_glyph_image *image, uint32_t x, uint32_t y)
{
    const size_t index = (size_t)y * image->width + x;
    return image->pixels[image->is_colored ? index * 4 + 3 : index];
}

#endif
