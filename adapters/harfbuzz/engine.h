// The adapter's state, shared by the files of this folder.
#ifndef SEAM_HARFBUZZ_ENGINE_H
#define SEAM_HARFBUZZ_ENGINE_H

#include <seam/adapters/harfbuzz.h>

#include <fribidi.h>
#include <ft2build.h>
#include <hb.h>
#include <thai/thbrk.h>
#include FT_FREETYPE_H

typedef struct seam_hb_face {
    FT_Face outlines;
    hb_font_t *font; ///< In the font's own units.
    float ems_per_unit;
} seam_hb_face;

/// What is known of one character of the paragraph. Neighbours that agree are shaped together.
typedef struct seam_hb_character {
    hb_script_t script;
    uint32_t face;
    FriBidiLevel level; ///< Odd in text that is read from the right.
    bool starts_cluster;
} seam_hb_character;

typedef struct seam_hb_run {
    uint32_t start, end;
} seam_hb_run;

typedef struct seam_hb_engine {
    seam_allocator allocator;
    FT_Library freetype;
    hb_unicode_funcs_t *unicode;
    hb_buffer_t *buffer;
    ThBrk *thai; ///< Made when Thai is first wrapped.

    seam_paragraph paragraph;
    seam_hb_character *characters;
    seam_hb_run *runs;
    seam_glyph *glyphs;
    uint8_t *scratch; ///< For one call to a library.
    uint8_t *pixels;
    uint32_t character_capacity, run_capacity, glyph_capacity, scratch_capacity, pixel_capacity;
} seam_hb_engine;

/// Short texts all get the same room, so that a score which gains a digit allocates nothing.
static inline size_t seam_hb_room(size_t count)
{
    return count > 1024 ? count : 1024;
}

#define SEAM_HB_RESERVE(engine, array, capacity, count)                                            \
    seam_reserve(&(engine)->allocator, &(engine)->array, &(engine)->capacity, seam_hb_room(count), \
                 sizeof *(engine)->array)

/// The members of seam_text_adapter.
bool seam_hb_begin(void *self, const seam_paragraph *paragraph, bool *is_right_to_left);
bool seam_hb_shape(void *self, uint32_t start, uint32_t end, seam_shaped_line *line);
bool seam_hb_find_breaks(void *self, uint8_t *breaks);
bool seam_hb_draw(void *self, void *handle, uint32_t index, float pixels, float shift,
                  seam_glyph_image *image);

#endif
