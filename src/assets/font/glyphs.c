// Images of glyphs. Outlines and hard edges are made here, so that they are alike with every
// engine.
#include "assets/font/fonts.h"

#include <math.h>
#include <string.h>

enum {
    /// A wider outline is drawn smaller with its letters, and enlarged.
    MOST_OUTLINE_PIXELS = 32,
    FIRST_SCRATCH_SIZE = 64 * 1024,
    /// Sizes and outlines are rounded to these parts of a pixel, so that similar texts share tiles.
    SIZE_STEPS = 16,
    OUTLINE_STEPS = 4,
};

float seam_text_most_pixels(const seam_text_layout *layout, float outline)
{
    // Ink may reach beyond a glyph's advance.
    const float widest = SEAM_MAX_GLYPH_SIDE / (layout->widest_glyph + 2);
    return fminf(fminf(SEAM_FONT_MAX_PIXELS, widest), MOST_OUTLINE_PIXELS / fmaxf(outline, 0.01F));
}

// ---- Outlines ----

/// An image that is being made from a glyph's, with a margin on every side.
typedef struct restyling {
    const seam_glyph_image *glyph;
    const seam_glyph_look *look;
    uint8_t *pixels;
    uint32_t margin, width;
} restyling;

static uint8_t coverage_at(const restyling *work, uint32_t x, uint32_t y)
{
    // A place before the first wraps round to one past the last.
    const bool is_inside = x < work->glyph->width && y < work->glyph->height;
    const uint8_t coverage = is_inside ? seam_glyph_alpha(work->glyph, x, y) : 0;
    return !work->look->pixelated ? coverage : (uint8_t)(coverage >= 128 ? 255 : 0);
}

static bool is_at_edge(const restyling *work, uint32_t x, uint32_t y)
{
    return (coverage_at(work, x - 1, y) & coverage_at(work, x + 1, y) &
            coverage_at(work, x, y - 1) & coverage_at(work, x, y + 1)) != 255;
}

/// Paints a disc around a pixel. Its coverage says how far the letter's edge lies within it.
static void stamp(const restyling *work, uint32_t x, uint32_t y, float coverage)
{
    const float radius = work->look->outline + coverage;
    for (uint32_t row = 0; row <= 2 * work->margin; row++) {
        uint8_t *pixels = work->pixels + (size_t)(y + row) * work->width + x;
        const float down = (float)row - (float)work->margin;
        for (uint32_t column = 0; column <= 2 * work->margin; column++) {
            if (pixels[column] != 255) {
                const float across = (float)column - (float)work->margin;
                const float share = seam_clamp(radius - sqrtf(across * across + down * down), 0, 1);
                const uint8_t painted =
                    (uint8_t)((work->look->pixelated ? roundf(share) : share) * 255 + 0.5F);
                pixels[column] = painted > pixels[column] ? painted : pixels[column];
            }
        }
    }
}

static bool restyle(seam_fonts *fonts, const seam_glyph_look *look, seam_glyph_image *image)
{
    const uint32_t margin = (uint32_t)ceilf(look->outline);
    const uint32_t width = image->width + 2 * margin;
    const uint32_t height = image->height + 2 * margin;
    const size_t size = (size_t)width * height;
    if (!seam_reserve(&fonts->desc.context.allocator, &fonts->scratch, &fonts->scratch_capacity,
                      size > FIRST_SCRATCH_SIZE ? size : FIRST_SCRATCH_SIZE, 1)) {
        return false;
    }
    const restyling work = {image, look, memset(fonts->scratch, 0, size), margin, width};
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const uint8_t coverage = coverage_at(&work, x, y);
            if (coverage != 0 && is_at_edge(&work, x, y)) {
                stamp(&work, x, y, (float)coverage / 255);
            } else if (coverage != 0) {
                work.pixels[(size_t)(y + margin) * width + x + margin] = 255;
            }
        }
    }
    *image = (seam_glyph_image){work.pixels, width, height, image->left - (int32_t)margin,
                                image->top - (int32_t)margin};
    return true;
}

bool seam_glyph_draw(seam_fonts *fonts, const seam_placed_glyph *glyph, const seam_glyph_look *look,
                     seam_glyph_image *image)
{
    const seam_face *face = glyph->face;
    if (!face->adapter->draw(face->engine, face->handle, glyph->index, look->pixels,
                             (float)look->phase / SEAM_FONT_PHASES, image)) {
        return false;
    }
    if (image->width == 0 || image->height == 0) {
        *image = (seam_glyph_image){0};
        return true;
    }
    const bool is_done = look->outline == 0 && (!look->pixelated || image->is_colored);
    return is_done || restyle(fonts, look, image);
}

// ---- Tiles ----

static void paint_tile(const seam_atlas *atlas, seam_atlas_rect area, const seam_glyph_image *image)
{
    for (uint32_t y = 0; y < image->height; y++) {
        uint8_t *row = seam_atlas_texel(atlas, area.x + 1, area.y + 1 + y);
        if (image->is_colored) {
            memcpy(row, image->pixels + (size_t)y * image->width * 4, (size_t)image->width * 4);
            continue;
        }
        for (uint32_t x = 0; x < image->width; x++) {
            row[x * 4 + 3] = seam_glyph_alpha(image, x, y);
        }
    }
}

seam_atlas_result seam_glyph_tile(seam_fonts *fonts, seam_atlas *atlas,
                                  const seam_placed_glyph *glyph, const seam_glyph_look *look,
                                  seam_atlas_tile *tile)
{
    const uint32_t size =
        (uint32_t)(seam_clamp(look->pixels, 0, SEAM_FONT_MAX_PIXELS) * SIZE_STEPS + 0.5F);
    const uint32_t outline =
        (uint32_t)(seam_clamp(look->outline, 0, MOST_OUTLINE_PIXELS) * OUTLINE_STEPS + 0.5F);
    const uint32_t style = size << 11 | outline << 3 | look->phase << 1 | look->pixelated;
    const seam_index_key key = {
        (uint64_t)glyph->face->number << 48 | (uint64_t)glyph->index << 24 | style, 0};
    if (seam_atlas_find(atlas, key, tile)) {
        return SEAM_ATLAS_OK;
    }
    const seam_glyph_look rounded = {(float)size / SIZE_STEPS, look->phase,
                                     (float)outline / OUTLINE_STEPS, look->pixelated};
    seam_glyph_image image;
    if (!seam_glyph_draw(fonts, glyph, &rounded, &image)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    const uint32_t margins = image.width > 0 ? 2 : 0;
    *tile = (seam_atlas_tile){{0, 0, image.width + margins, image.height + margins},
                              image.left - 1,
                              image.top - 1,
                              image.is_colored};
    const seam_atlas_result result = seam_atlas_add(atlas, key, tile);
    if (result == SEAM_ATLAS_OK) {
        paint_tile(atlas, tile->area, &image);
    }
    return result;
}
