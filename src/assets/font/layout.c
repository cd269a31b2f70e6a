#include "assets/font/font.h"

#include "base/internal.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    DELETE_CHARACTER = 0x7f,
    SPACES_IN_A_TAB = 4,
};

#define NO_GLYPH UINT32_MAX

/// A bad byte and the stray continuation bytes of its character count as one mistake.
static uint32_t read_character(const char **text)
{
    uint32_t character = 0;
    const uint32_t length = seam_utf8_read(*text, &character);
    if (length > 0) {
        *text += length;
        return character == 0 || seam_is_surrogate(character) ? REPLACEMENT_CHARACTER : character;
    }
    ++*text;
    for (int i = 0; i < 3 && seam_utf8_is_continuation(**text); i++) {
        ++*text;
    }
    return REPLACEMENT_CHARACTER;
}

/// Stops at the end of the line.
static bool next_in_line(seam_text_layout *layout, seam_placed_glyph *placed)
{
    const seam_font *font = layout->font;
    const float size = layout->style.size;
    while (*layout->next != '\0' && *layout->next != '\n') {
        const uint32_t character = read_character(&layout->next);
        if (character == '\t') {
            const float space = seam_font_advance(font, seam_font_glyph(font, ' '));
            layout->pen.x += SPACES_IN_A_TAB * space * size;
            layout->previous_glyph = NO_GLYPH;
        }
        if (character < ' ' || character == DELETE_CHARACTER || character == BYTE_ORDER_MARK) {
            continue;
        }
        const uint32_t glyph = seam_font_glyph(font, character);
        if (layout->previous_glyph != NO_GLYPH) {
            layout->pen.x += seam_font_kerning(font, layout->previous_glyph, glyph) * size;
        }
        *placed = (seam_placed_glyph){glyph, layout->pen};
        layout->pen.x += seam_font_advance(font, glyph) * size;
        layout->previous_glyph = glyph;
        return true;
    }
    return false;
}

/// Moves to the end of the line that starts here, and returns its width.
static float skip_line(seam_text_layout *layout)
{
    layout->pen.x = 0;
    layout->previous_glyph = NO_GLYPH;
    seam_placed_glyph placed;
    while (next_in_line(layout, &placed)) {
    }
    return layout->pen.x;
}

static void start_line(seam_text_layout *layout)
{
    layout->previous_glyph = NO_GLYPH;
    layout->pen.x = 0;
    if (layout->style.align != 0) {
        seam_text_layout ahead = *layout;
        layout->pen.x = (layout->size.x - skip_line(&ahead)) * layout->style.align;
    }
}

seam_text_layout seam_text_layout_begin(const seam_font *font, const char *text,
                                        seam_text_style style)
{
    const seam_font_metrics metrics = seam_font_get_metrics(font);
    if (style.line_height == 0) {
        style.line_height = metrics.line_height;
    }
    seam_text_layout layout = {.font = font, .style = style, .next = text != NULL ? text : ""};
    seam_text_layout ahead = layout;
    do {
        const float width = skip_line(&ahead);
        layout.size.x = width > layout.size.x ? width : layout.size.x;
        layout.size.y += style.line_height * style.size;
    } while (*ahead.next++ == '\n');

    // Spare height is shared between the top and the bottom of a line.
    layout.pen.y = (style.line_height + metrics.ascent - metrics.descent) / 2 * style.size;
    start_line(&layout);
    return layout;
}

bool seam_text_layout_next(seam_text_layout *layout, seam_placed_glyph *placed)
{
    while (!next_in_line(layout, placed)) {
        if (*layout->next == '\0') {
            return false;
        }
        layout->next++;
        layout->pen.y += layout->style.line_height * layout->style.size;
        start_line(layout);
    }
    return true;
}
