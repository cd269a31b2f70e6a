// From a string to placed glyphs: paragraphs, the engine that sets each, lines and their alignment.
#include "assets/font/fonts.h"

#include <math.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    SPACES_IN_A_TAB = 4,
    QUOTED_BYTES = 48,
};

/// So that rounding does not wrap a text that is given the very width that it was measured at.
static const float SLACK = 1.00001F;

typedef struct seam_text_line {
    uint32_t glyph_end;
    float width;
    float align;
} seam_text_line;

typedef struct setter {
    seam_fonts *fonts;
    seam_layout_memory *memory;
    const seam_text_style *style;
    seam_text_layout *layout;
    const seam_face *plain;
    uint32_t line_count;
    bool has_own_fonts; ///< Besides the built-in one.
    bool continues;
    uint32_t first_missing, missing_count; ///< Of the characters that no warning has named.

    uint32_t length; ///< This and the rest are about the current paragraph.
    const seam_face *const *faces;
    bool is_provisional; ///< It is set plainly only until the adapter is ready.
    float align;
} setter;

static const seam_allocator *allocator_of(const setter *work)
{
    return &work->fonts->desc.context.allocator;
}

// ---- Characters ----

/// A bad byte and the stray continuation bytes of its character count as one mistake.
static uint32_t read_character(const char **text)
{
    uint32_t character = 0;
    const uint32_t length = seam_utf8_read(*text, &character);
    if (length > 0) {
        *text += length;
        return character == 0 || seam_is_surrogate(character) ? SEAM_REPLACEMENT_CHARACTER
                                                              : character;
    }
    ++*text;
    for (int i = 0; i < 3 && seam_utf8_is_continuation(**text); i++) {
        ++*text;
    }
    return SEAM_REPLACEMENT_CHARACTER;
}

/// Stops at a newline, or at the end.
static bool read_paragraph(setter *work, const char **text)
{
    seam_layout_memory *memory = work->memory;
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(memory->characters),
                                          SEAM_PARALLEL(memory->breaks)};
    work->length = 0;
    while (**text != '\0' && **text != '\n') {
        const size_t needed = (size_t)work->length + SPACES_IN_A_TAB;
        if (needed > memory->character_capacity &&
            !seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &memory->character_capacity,
                                   seam_text_room(needed), allocator_of(work))) {
            return false;
        }
        const uint32_t character = read_character(text);
        for (int i = 0; character == '\t' && i < SPACES_IN_A_TAB; i++) {
            memory->characters[work->length++] = ' ';
        }
        if (!seam_is_control(character) && character != BYTE_ORDER_MARK) {
            memory->characters[work->length++] = character;
        }
    }
    return true;
}

// ---- Warnings ----

static void note_missing(setter *work, uint32_t character)
{
    seam_fonts *fonts = work->fonts;
    const seam_index_key key = {character, 0};
    if (!fonts->chain.is_waiting && seam_index_map_get(&fonts->reported, key) == 0 &&
        seam_index_map_put(&fonts->reported, key, 1, allocator_of(work))) {
        work->first_missing = work->missing_count++ == 0 ? character : work->first_missing;
    }
}

/// How many bytes of a text a message quotes.
static int quoted_size(const char *text)
{
    int size = 0;
    while (text[size] != '\0' && text[size] != '\n' &&
           (size < QUOTED_BYTES ||
            (size < QUOTED_BYTES + 3 && seam_utf8_is_continuation(text[size])))) {
        size++;
    }
    return size;
}

static void warn_of_missing(const setter *work, const char *text)
{
    seam_log(
        &work->fonts->desc.context.logger, SEAM_SEVERITY_WARNING,
        "no font has U+%04X%s of the text \"%.*s\"; add one that does to the scene's \"fonts\"",
        work->first_missing, work->missing_count > 1 ? " and other characters" : "",
        quoted_size(text), text);
}

/// Only scripts count. A symbol, or a mark that the font places by its shape, comes out well
/// enough.
static void warn_of_scripts(const setter *work)
{
    seam_fonts *fonts = work->fonts;
    for (uint32_t i = 0; i < work->length && !fonts->has_reported_scripts; i++) {
        const uint32_t character = work->memory->characters[i];
        if (character >= 0x590 && character < 0x10a0) {
            fonts->has_reported_scripts = true;
            seam_log(&fonts->desc.context.logger, SEAM_SEVERITY_WARNING,
                     "the script of U+%04X needs a text adapter, which seam_platform_game() gives",
                     character);
        }
    }
}

// ---- Lines ----

static bool add_glyphs(setter *work, const seam_shaped_line *line)
{
    seam_layout_memory *memory = work->memory;
    seam_text_layout *layout = work->layout;
    if (!seam_reserve(allocator_of(work), &memory->glyphs, &memory->glyph_capacity,
                      seam_text_room((size_t)layout->glyph_count + line->glyph_count),
                      sizeof *memory->glyphs)) {
        return false;
    }
    for (uint32_t i = 0; !work->is_provisional && i < line->glyph_count; i++) {
        const seam_glyph *glyph = &line->glyphs[i];
        memory->glyphs[layout->glyph_count++] =
            (seam_placed_glyph){work->faces[glyph->face], glyph->index, glyph->pen};
        layout->widest_glyph =
            glyph->advance > layout->widest_glyph ? glyph->advance : layout->widest_glyph;
        if (glyph->missing != 0 && work->style->is_shown) {
            note_missing(work, glyph->missing);
        }
    }
    return true;
}

static bool add_line(setter *work, const seam_shaped_line *line)
{
    seam_layout_memory *memory = work->memory;
    if (!add_glyphs(work, line) ||
        !seam_reserve(allocator_of(work), &memory->lines, &memory->line_capacity,
                      seam_text_room((size_t)work->line_count + 1), sizeof *memory->lines)) {
        return false;
    }
    const float width = fmaxf(line->width, 0) * work->style->size;
    memory->lines[work->line_count++] =
        (seam_text_line){work->layout->glyph_count, width, work->align};
    work->layout->size.x = fmaxf(work->layout->size.x, width);
    return true;
}

static bool add_wrapped_lines(setter *work, float limit, float whole_width)
{
    const seam_face *face = work->faces[0];
    const seam_wrapping text = {
        face,  work->memory->characters,         work->memory->breaks, work->length,
        limit, whole_width / (float)work->length};
    bool added = face->adapter->find_breaks(face->engine, work->memory->breaks);
    for (uint32_t start = 0, next = 0; added && start < work->length; start = next) {
        uint32_t end = start;
        seam_shaped_line line = {0};
        added = seam_wrap_line(&text, start, &end, &next) &&
                (end == start || face->adapter->shape(face->engine, start, end, &line)) &&
                add_line(work, &line);
    }
    return added;
}

// ---- Paragraphs ----

/// The adapter is not even started for text that comes out right without it.
static bool needs_adapter(const setter *work)
{
    return work->has_own_fonts ||
           !seam_plain_face_suits(&work->fonts->plain, work->memory->characters, work->length);
}

static bool add_paragraph(setter *work)
{
    seam_fonts *fonts = work->fonts;
    const bool is_hard = needs_adapter(work);
    if (is_hard) {
        seam_fonts_add_built_in(fonts);
    }
    if (is_hard && fonts->desc.adapter == NULL && work->style->is_shown) {
        warn_of_scripts(work);
    }
    const bool is_plain = !is_hard || fonts->chain.count == 0;
    work->faces = is_plain ? &work->plain : fonts->chain.faces;
    work->is_provisional = is_hard && is_plain && fonts->chain.is_waiting;

    const seam_face *face = work->faces[0];
    const seam_paragraph paragraph = {work->memory->characters, work->length, fonts->chain.handles,
                                      fonts->chain.count, work->continues};
    work->continues |= !is_plain;
    bool is_right_to_left = false;
    seam_shaped_line line;
    if (!face->adapter->begin(face->engine, &paragraph, &is_right_to_left) ||
        !face->adapter->shape(face->engine, 0, work->length, &line)) {
        return false;
    }
    const seam_text_style *style = work->style;
    work->layout->is_right_to_left |= is_right_to_left && work->line_count == 0;
    work->align = style->mirrors && is_right_to_left ? 1 - style->align : style->align;
    const float limit = style->max_width > 0 ? style->max_width / style->size * SLACK : INFINITY;
    return line.width > limit ? add_wrapped_lines(work, limit, line.width) : add_line(work, &line);
}

/// From ems along each line, to the units of the text's box.
static void place_lines(const setter *work, const seam_face_metrics *metrics)
{
    const seam_text_style *style = work->style;
    seam_text_layout *layout = work->layout;
    const float ems = style->line_height != 0 ? style->line_height : metrics->line_height;
    layout->line_height = ems * style->size;
    layout->size.y = layout->line_height * (float)work->line_count;
    layout->glyphs = work->memory->glyphs;
    // Spare height is shared between the top and the bottom of a line.
    const float baseline = (ems + metrics->ascent - metrics->descent) / 2 * style->size;
    uint32_t next = 0;
    for (uint32_t i = 0; i < work->line_count; i++) {
        const seam_text_line *line = &work->memory->lines[i];
        const seam_vec2 start = {(layout->size.x - line->width) * line->align,
                                 baseline + layout->line_height * (float)i};
        for (; next < line->glyph_end; next++) {
            seam_vec2 *pen = &work->memory->glyphs[next].pen;
            *pen = (seam_vec2){start.x + pen->x * style->size, start.y + pen->y * style->size};
        }
    }
}

bool seam_text_lay_out(seam_fonts *fonts, const char *text, const seam_text_style *style,
                       seam_text_layout *layout, seam_error *error)
{
    *layout = (seam_text_layout){0};
    if (!seam_fonts_choose(fonts, style->font, error) ||
        (fonts->chain.count == 0 && !seam_fonts_need_plain(fonts, error))) {
        return false;
    }
    setter work = {fonts,  &fonts->layout, style,
                   layout, &fonts->plain,  .has_own_fonts = fonts->chain.count > 0};
    const char *next = text != NULL ? text : "";
    const char *quoted = next;
    do {
        quoted = work.missing_count == 0 ? next : quoted;
        if (!read_paragraph(&work, &next) ||
            !(work.length > 0 ? add_paragraph(&work) : add_line(&work, &(seam_shaped_line){0}))) {
            return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a text");
        }
    } while (*next++ == '\n');
    if (work.missing_count > 0) {
        warn_of_missing(&work, quoted);
    }
    place_lines(&work, &(work.has_own_fonts ? fonts->chain.faces[0] : &fonts->plain)->metrics);
    return true;
}
