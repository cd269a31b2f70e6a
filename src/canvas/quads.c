// Turns content into textured quads.
//
// Every shape is a rounded box, drawn as nine slices of an image of one corner in the atlas. That
// image has about a texel for each pixel, so edges are smooth with no help from the engine.
#include "canvas/placement.h"

#include <math.h>

enum {
    /// Larger corners are drawn from an image of this radius, enlarged.
    MOST_CORNER_TEXELS = 256,
    /// Radii and widths are rounded to a quarter of a texel, so that similar shapes share images.
    QUARTERS = 4,
};

typedef struct builder {
    seam_canvas *canvas;
    seam_canvas_record *record;
    float density;
} builder;

/// A sprite gets room for just its one quad, so that those of many sprites lie close together.
bool seam_canvas_reserve_quads(const seam_canvas *canvas, seam_canvas_record *record, size_t count)
{
    const seam_allocator *allocator = &canvas->context.allocator;
    if (count == 1 && record->quads == NULL) {
        record->quads = seam_allocate(allocator, 1, sizeof *record->quads);
        record->quad_capacity = record->quads != NULL;
        return record->quads != NULL;
    }
    return seam_reserve(allocator, &record->quads, &record->quad_capacity, count,
                        sizeof *record->quads);
}

static void add_quad(const builder *work, seam_canvas_matrix place, seam_canvas_box source,
                     seam_rgba color)
{
    work->record->quads[work->record->quad_count++] =
        (seam_canvas_quad){place, source, seam_rgba_clamp(color)};
}

static seam_canvas_matrix upright(seam_canvas_box box)
{
    return (seam_canvas_matrix){{box.width, 0}, {0, box.height}, {box.x, box.y}};
}

// ---- Shapes ----

/// How much of a texel is inside a box whose top left corner, of this radius, is at the origin.
static float corner_coverage(float x, float y, float radius)
{
    const bool is_round = radius > 0.5F && x < radius && y < radius;
    return is_round ? seam_clamp(radius - hypotf(radius - x, radius - y) + 0.5F, 0, 1)
                    : seam_clamp(x + 0.5F, 0, 1) * seam_clamp(y + 0.5F, 0, 1);
}

/// The image has a clear margin of one texel outside, and ends where the edges are straight.
static void paint_corner(const seam_atlas *atlas, seam_atlas_rect area, float radius, float stroke)
{
    for (uint32_t row = 0; row < area.height; row++) {
        for (uint32_t column = 0; column < area.width; column++) {
            const float x = (float)column - 0.5F;
            const float y = (float)row - 0.5F;
            const float hole =
                stroke > 0 ? corner_coverage(x - stroke, y - stroke, radius - stroke) : 0;
            const float coverage = fmaxf(corner_coverage(x, y, radius) - hole, 0);
            seam_atlas_texel(atlas, area.x + column, area.y + row)[3] =
                (uint8_t)(coverage * 255 + 0.5F);
        }
    }
}

/// In texels. No stroke is a filled corner.
static seam_atlas_result find_corner(seam_atlas *atlas, float radius, float stroke,
                                     seam_atlas_rect *area)
{
    const uint32_t radius_quarters = (uint32_t)(radius * QUARTERS + 0.5F);
    const uint32_t stroke_quarters = (uint32_t)ceilf(stroke * QUARTERS - 0.01F);
    const seam_index_key key = {(uint64_t)radius_quarters << 32 | stroke_quarters, SEAM_SHAPE_KEY};
    const uint32_t most = radius_quarters > stroke_quarters ? radius_quarters : stroke_quarters;
    const uint32_t side = (most + QUARTERS - 1) / QUARTERS + 3;
    seam_atlas_tile tile = {{0, 0, side, side}};
    seam_atlas_result result = SEAM_ATLAS_OK;
    if (!seam_atlas_find(atlas, key, &tile)) {
        result = seam_atlas_add(atlas, key, &tile);
        if (result == SEAM_ATLAS_OK) {
            paint_corner(atlas, tile.area, (float)radius_quarters / QUARTERS,
                         (float)stroke_quarters / QUARTERS);
        }
    }
    *area = tile.area;
    return result;
}

/// Where the three slices along one axis begin and end, in units and in the corner's texels.
typedef struct slices {
    float places[4], texels[4];
} slices;

static slices cut_axis(float length, float texels_per_unit, uint32_t side)
{
    // From the middle of the margin, to the middle of the first texel that is like all after it.
    const float outside = 0.5F / texels_per_unit;
    const float inside = fminf(((float)side - 2.5F) / texels_per_unit, length / 2);
    const float inner_texel = 1 + inside * texels_per_unit;
    return (slices){{-outside, inside, length - inside, length + outside},
                    {0.5F, inner_texel, inner_texel, 0.5F}};
}

static seam_atlas_result add_rounded_box(const builder *work, const seam_rounded_box *shape,
                                         float stroke, seam_rgba color)
{
    const float reach = fmaxf(shape->radius, stroke);
    const float texels_per_unit = fminf(work->density, MOST_CORNER_TEXELS / fmaxf(reach, 1e-20F));
    seam_atlas_rect area;
    const seam_atlas_result result = find_corner(
        &work->canvas->atlas, shape->radius * texels_per_unit, stroke * texels_per_unit, &area);
    const slices across = cut_axis(shape->size.x, texels_per_unit, area.width);
    const slices down = cut_axis(shape->size.y, texels_per_unit, area.height);
    for (uint32_t i = 0; result == SEAM_ATLAS_OK && i < 9; i++) {
        const uint32_t x = i % 3;
        const uint32_t y = i / 3;
        const seam_canvas_box box = {across.places[x], down.places[y],
                                     across.places[x + 1] - across.places[x],
                                     down.places[y + 1] - down.places[y]};
        const seam_canvas_box source = {
            (float)area.x + across.texels[x], (float)area.y + down.texels[y],
            across.texels[x + 1] - across.texels[x], down.texels[y + 1] - down.texels[y]};
        const bool is_hollow = stroke > 0 && x == 1 && y == 1;
        const seam_canvas_matrix place = upright(box);
        if (box.width > 0 && box.height > 0 && !is_hollow) {
            add_quad(work, seam_canvas_matrix_multiply(&shape->place, &place), source, color);
        }
    }
    return result;
}

static seam_atlas_result build_shape(const builder *work)
{
    const seam_content *content = &work->record->content;
    const seam_rounded_box shape = seam_content_outline(content);
    const seam_canvas_paint paint = content->kind == SEAM_CONTENT_LINE
                                        ? (seam_canvas_paint){content->line.color}
                                        : content->rectangle.paint;
    const float stroke = fminf(paint.stroke_width, fminf(shape.size.x, shape.size.y) / 2);
    const bool has_stroke = stroke > 0 && paint.stroke.a > 0;
    if (!seam_canvas_reserve_quads(work->canvas, work->record, has_stroke ? 18 : 9)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    seam_atlas_result result = SEAM_ATLAS_OK;
    if (paint.fill.a > 0 && shape.size.x > 0 && shape.size.y > 0) {
        result = add_rounded_box(work, &shape, 0, paint.fill);
    }
    return result == SEAM_ATLAS_OK && has_stroke
               ? add_rounded_box(work, &shape, stroke, paint.stroke)
               : result;
}

// ---- Any content ----

static void apply_inset(seam_canvas_record *record)
{
    const seam_canvas_matrix matrix = seam_canvas_inset_matrix(record);
    const seam_rgba tint = seam_rgba_clamp(record->inset.tint);
    record->quad_count = tint.a > 0 ? record->quad_count : 0;
    for (uint32_t i = 0; i < record->quad_count; i++) {
        seam_canvas_quad *quad = &record->quads[i];
        quad->place = seam_canvas_compose(&matrix, &quad->place);
        quad->color = seam_canvas_tint(quad->color, tint);
    }
}

seam_atlas_result seam_canvas_make_quads(seam_canvas *canvas, seam_canvas_record *record,
                                         float density)
{
    const seam_content_kind kind = record->content.kind;
    const builder work = {canvas, record, density};
    record->look = (seam_canvas_look){SEAM_ATLAS_TEXTURE};
    record->quad_count = 0;
    seam_atlas_result result = SEAM_ATLAS_OK;
    if (kind == SEAM_CONTENT_SPRITE || kind == SEAM_CONTENT_TILES) {
        result = seam_canvas_make_frames(canvas, record);
    } else {
        result = kind == SEAM_CONTENT_TEXT ? seam_canvas_make_glyphs(canvas, record, density)
                                           : build_shape(&work);
    }
    if (record->has_inset) {
        apply_inset(record);
    }
    record->density = result == SEAM_ATLAS_OK ? density : 0;
    record->atlas_epoch = canvas->atlas_epoch;
    return result;
}
