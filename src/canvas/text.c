// Text: measuring it, and turning it into quads.
#include "canvas/canvas.h"
#include "canvas/internal.h"

#include <float.h>
#include <math.h>

seam_canvas_text seam_canvas_text_defaults(const char *text)
{
    return (seam_canvas_text){.text = text,
                              .size = 16,
                              .color = {1, 1, 1, 1},
                              .align = SEAM_CANVAS_ALIGN_START,
                              .outline = {0, 0, 0, 1}};
}

// ---- Fonts ----

seam_font seam_canvas_load_font(seam_canvas *canvas, const char *location)
{
    return seam_fonts_load(canvas->fonts, location);
}

uint32_t seam_canvas_font_revision(const seam_canvas *canvas)
{
    return seam_fonts_revision(canvas->fonts);
}

void seam_canvas_follow_fonts(seam_canvas *canvas)
{
    const uint32_t revision = seam_fonts_poll(canvas->fonts);
    if (revision == canvas->font_revision) {
        return;
    }
    canvas->font_revision = revision;
    seam_canvas_clear_atlas(canvas);
    SEAM_FOR_EACH_LIVE (seam_canvas_record, record, &canvas->records) {
        if (record->content.kind == SEAM_CONTENT_TEXT) {
            seam_content_changed(canvas, record);
        }
    }
}

// ---- Measuring ----

bool seam_canvas_check_text(seam_canvas *canvas, const seam_canvas_text *text)
{
    const seam_rgba numbers[] = {text->color,
                                 text->shadow,
                                 text->outline,
                                 {text->size, text->line_height, text->anchor.x, text->anchor.y},
                                 {text->max_width, text->outline_width}};
    const float least =
        fminf(fminf(text->size, text->line_height), fminf(text->max_width, text->outline_width));
    return seam_canvas_check_numbers(canvas, numbers, sizeof numbers) &&
           (least >= 0 || seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                                           "a size on the canvas cannot be negative"));
}

static float outline_of(const seam_canvas_text *text)
{
    return fminf(text->outline_width, text->size);
}

static bool lay_out(seam_canvas *canvas, const seam_canvas_text *text, bool is_shown,
                    seam_text_layout *layout)
{
    const bool from_start = text->align == SEAM_CANVAS_ALIGN_START;
    const seam_text_style style = {
        .font = text->font,
        .size = text->size,
        .align = from_start ? 0 : seam_clamp((float)text->align / 2, 0, 1),
        .mirrors = from_start,
        .line_height = text->line_height,
        .max_width =
            text->max_width > 0 ? fmaxf(text->max_width - 2 * outline_of(text), FLT_MIN) : 0,
        .is_shown = is_shown,
    };
    return seam_text_lay_out(canvas->fonts, text->text, &style, layout, &canvas->error);
}

bool seam_canvas_size_of_text(seam_canvas *canvas, const seam_canvas_text *text, seam_vec2 *size)
{
    seam_text_layout layout;
    if (!lay_out(canvas, text, false, &layout)) {
        seam_log_error(&canvas->context.logger, &canvas->error);
        return false;
    }
    const float margins = 2 * outline_of(text);
    *size = (seam_vec2){layout.size.x + margins, layout.size.y + margins};
    return true;
}

seam_vec2 seam_canvas_measure_text(seam_canvas *canvas, const seam_canvas_text *text)
{
    seam_vec2 size = {0};
    if (seam_canvas_require(canvas, text) && seam_canvas_check_text(canvas, text)) {
        seam_canvas_size_of_text(canvas, text, &size);
    }
    return size;
}

bool seam_canvas_reads_from_right(seam_canvas *canvas, const seam_canvas_text *text)
{
    // Hebrew is the first such script, and UTF-8 starts it with this byte.
    const char *at = text->text;
    while (*at != '\0' && (unsigned char)*at < 0xd6) {
        at++;
    }
    seam_text_layout layout;
    return *at != '\0' && lay_out(canvas, text, false, &layout) && layout.is_right_to_left;
}

// ---- Quads ----

/// One copy of all the glyphs: the shadow, the outline or the letters.
typedef struct coat {
    seam_rgba color;
    float outline; ///< In texels, as is the next.
    float shift;   ///< To the right and down.
    bool keeps_colors;
} coat;

typedef struct builder {
    seam_canvas *canvas;
    seam_canvas_record *record;
    seam_text_layout layout;
    float pixels;     ///< The texels of an em.
    float scale;      ///< The texels of a unit.
    seam_vec2 corner; ///< Of the layout, in the node's units.
} builder;

static seam_canvas_matrix place_of(const seam_canvas_record *record, seam_canvas_box box)
{
    const seam_canvas_box bounds = record->bounds;
    if (record->mirrored_axes == 1) {
        box = (seam_canvas_box){2 * bounds.x + bounds.width - box.x, box.y, -box.width, box.height};
    } else if (record->mirrored_axes == 2) {
        box =
            (seam_canvas_box){box.x, 2 * bounds.y + bounds.height - box.y, box.width, -box.height};
    }
    return (seam_canvas_matrix){{box.width, 0}, {0, box.height}, {box.x, box.y}};
}

/// A centred pixel font puts every letter half way between two texels. All must go the same way.
static float nearest(float place)
{
    return floorf(place + 0.51F);
}

static seam_atlas_result find_tile(seam_canvas *canvas, const seam_placed_glyph *glyph,
                                   const seam_glyph_look *look, seam_atlas_tile *tile)
{
    seam_atlas *atlas = &canvas->atlas;
    const uint32_t known = atlas->tile_count;
    const seam_atlas_result result = seam_glyph_tile(canvas->fonts, atlas, glyph, look, tile);
    if (atlas->tile_count != known && tile->is_colored) {
        const seam_atlas_rect area = tile->area;
        seam_canvas_bleed_alpha(seam_atlas_texel(atlas, area.x, area.y), area.width, area.height,
                                atlas->side);
    }
    return result;
}

/// It sits on whole texels, and is drawn at the nearest of a few places within one.
static seam_atlas_result add_glyph(const builder *work, const seam_placed_glyph *glyph,
                                   const coat *paint)
{
    seam_canvas_record *record = work->record;
    const float scale = work->scale;
    const float phases = record->look.nearest ? 1 : SEAM_FONT_PHASES;
    const float pen = nearest((work->corner.x + glyph->pen.x) * scale * phases) / phases;
    const float baseline = nearest((work->corner.y + glyph->pen.y) * scale);
    const float phase = seam_clamp((pen - floorf(pen)) * phases, 0, phases - 1);
    const seam_glyph_look look = {work->pixels, (uint32_t)phase, paint->outline,
                                  record->look.nearest};
    seam_atlas_tile tile;
    const seam_atlas_result result = find_tile(work->canvas, glyph, &look, &tile);
    if (result != SEAM_ATLAS_OK || tile.area.width == 0) {
        return result;
    }
    const seam_canvas_box source = {(float)tile.area.x, (float)tile.area.y, (float)tile.area.width,
                                    (float)tile.area.height};
    const seam_canvas_box box = {(floorf(pen) + (float)tile.left + paint->shift) / scale,
                                 (baseline + (float)tile.top + paint->shift) / scale,
                                 source.width / scale, source.height / scale};
    const seam_rgba color = tile.is_colored && paint->keeps_colors
                                ? (seam_rgba){1, 1, 1, paint->color.a}
                                : paint->color;
    record->quads[record->quad_count++] = (seam_canvas_quad){place_of(record, box), source, color};
    return SEAM_ATLAS_OK;
}

/// From back to front. Returns how many there are.
static uint32_t list_coats(const builder *work, coat coats[3])
{
    const seam_canvas_text *text = &work->record->content.text;
    const float outline = text->outline.a > 0 ? outline_of(text) * work->scale : 0;
    uint32_t count = 0;
    if (text->shadow.a > 0) {
        coats[count++] = (coat){seam_rgba_clamp(text->shadow), outline, ceilf(work->pixels / 20)};
    }
    if (outline > 0) {
        coats[count++] = (coat){seam_rgba_clamp(text->outline), outline};
    }
    coats[count++] = (coat){seam_rgba_clamp(text->color), .keeps_colors = true};
    return count;
}

seam_atlas_result seam_canvas_make_glyphs(seam_canvas *canvas, seam_canvas_record *record,
                                          float density)
{
    const seam_canvas_text *text = &record->content.text;
    record->look.snaps = true;
    record->look.nearest = text->pixelated;
    if (!(text->size * density >= 0.5F)) {
        return SEAM_ATLAS_OK;
    }
    const float outline = outline_of(text);
    builder work = {canvas, record,
                    .corner = {record->bounds.x + outline, record->bounds.y + outline}};
    if (!lay_out(canvas, text, true, &work.layout)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    const float most = fminf(seam_text_most_pixels(&work.layout, outline / text->size),
                             SEAM_FONT_MAX_PIXELS / (float)(1U << canvas->glyph_halvings));
    work.pixels = fminf(text->size * density, most);
    work.scale = work.pixels / text->size;

    coat coats[3];
    const uint32_t coat_count = list_coats(&work, coats);
    const uint32_t count = work.layout.glyph_count;
    // As much room as the words have, so that a change within that allocates nothing.
    const size_t room = count > record->owned_capacity ? count : record->owned_capacity;
    seam_atlas_result result = seam_canvas_reserve_quads(canvas, record, room * coat_count)
                                   ? SEAM_ATLAS_OK
                                   : SEAM_ATLAS_NO_MEMORY;
    for (const coat *paint = coats; paint < coats + coat_count; paint++) {
        for (uint32_t i = 0; result == SEAM_ATLAS_OK && i < count; i++) {
            result = add_glyph(&work, &work.layout.glyphs[i], paint);
        }
    }
    return result;
}
