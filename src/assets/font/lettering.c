#include "assets/internal.h"

#include <math.h>

static const float LONGEST_SIDE = 2048;

/// Around the text, in ems. It is also the radius of the plate's corners.
static const float MARGIN = 0.3F;

static uint8_t to_byte(float channel)
{
    return (uint8_t)(seam_clamp(channel, 0, 1) * 255 + 0.5F);
}

static uint8_t *pixel_at(const seam_image *image, uint32_t x, uint32_t y)
{
    return image->pixels + ((size_t)y * image->width + x) * 4;
}

/// Where there is no plate the pixels still have the text's colour, so that filtering them leaves
/// no dark fringe.
static void paint_plate(const seam_image *image, const seam_lettering *lettering, float radius)
{
    const seam_rgba plate = lettering->plate;
    const seam_rgb color = plate.a > 0 ? (seam_rgb){plate.r, plate.g, plate.b} : lettering->color;
    const seam_vec2 half = {(float)image->width / 2, (float)image->height / 2};
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const float across = fmaxf(fabsf((float)x + 0.5F - half.x) - (half.x - 1 - radius), 0);
            const float down = fmaxf(fabsf((float)y + 0.5F - half.y) - (half.y - 1 - radius), 0);
            const float inside = radius + 0.5F - sqrtf(across * across + down * down);
            uint8_t *pixel = pixel_at(image, x, y);
            pixel[0] = to_byte(color.r);
            pixel[1] = to_byte(color.g);
            pixel[2] = to_byte(color.b);
            pixel[3] = to_byte(plate.a * seam_clamp(inside, 0, 1));
        }
    }
}

static void paint_over(uint8_t *pixel, seam_rgb color, float coverage)
{
    const float below = (float)pixel[3] / 255 * (1 - coverage);
    const float channels[] = {color.r, color.g, color.b};
    for (uint32_t i = 0; i < 3 && coverage > 0; i++) {
        pixel[i] =
            to_byte((channels[i] * coverage + (float)pixel[i] / 255 * below) / (coverage + below));
    }
    pixel[3] = to_byte(coverage + below);
}

static void paint_tile(const seam_image *image, const seam_atlas *atlas,
                       const seam_atlas_tile *tile, seam_vec2 pen, seam_rgb color)
{
    const uint32_t left = (uint32_t)((int32_t)floorf(pen.x) + tile->left);
    const uint32_t top = (uint32_t)((int32_t)roundf(pen.y) + tile->top);
    for (uint32_t y = 0; y < tile->area.height; y++) {
        for (uint32_t x = 0; x < tile->area.width; x++) {
            // A place before the first wraps round to one past the last.
            if (left + x < image->width && top + y < image->height) {
                const uint8_t *texel = seam_atlas_texel(atlas, tile->area.x + x, tile->area.y + y);
                paint_over(pixel_at(image, left + x, top + y), color, (float)texel[3] / 255);
            }
        }
    }
}

static float fitting_size(const seam_font *font, const seam_lettering *lettering)
{
    const seam_vec2 ems =
        seam_text_layout_begin(font, lettering->text, (seam_text_style){.size = 1}).size;
    const float most = LONGEST_SIDE / (fmaxf(ems.x, ems.y) + 2 * MARGIN);
    return fminf(seam_clamp(lettering->font_size, 1, SEAM_FONT_MAX_PIXELS), most);
}

bool seam_lettering_paint(const seam_lettering *lettering, seam_font *font, seam_atlas *atlas,
                          seam_image *image, float *line_pixels)
{
    const float size = fitting_size(font, lettering);
    const float margin = MARGIN * size;
    seam_text_layout layout =
        seam_text_layout_begin(font, lettering->text, (seam_text_style){size, 0.5F});
    *line_pixels = seam_font_get_metrics(font).line_height * size;
    *image = (seam_image){(uint32_t)(layout.size.x + 2 * margin) + 1,
                          (uint32_t)(layout.size.y + margin) + 1, 1};
    image->pixels = seam_allocate(&atlas->allocator, (size_t)image->width * image->height, 4);
    if (image->pixels == NULL) {
        return false;
    }
    paint_plate(image, lettering, margin);
    seam_placed_glyph placed;
    while (size >= 1 && seam_text_layout_next(&layout, &placed)) {
        const seam_vec2 pen = {placed.pen.x + margin, placed.pen.y + margin / 2};
        const uint32_t phase = (uint32_t)((pen.x - floorf(pen.x)) * SEAM_FONT_PHASES);
        seam_atlas_tile tile;
        seam_atlas_result result = seam_font_tile(font, atlas, placed.glyph, size, phase, &tile);
        if (result == SEAM_ATLAS_FULL) {
            seam_atlas_clear(atlas);
            result = seam_font_tile(font, atlas, placed.glyph, size, phase, &tile);
        }
        if (result != SEAM_ATLAS_OK) {
            seam_image_release(image, &atlas->allocator);
            return false;
        }
        paint_tile(image, atlas, &tile, pen, lettering->color);
    }
    return true;
}
