#include "assets/font/fonts.h"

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

static seam_rgb color_at(const seam_glyph_image *glyph, uint32_t x, uint32_t y)
{
    const uint8_t *pixel = glyph->pixels + ((size_t)y * glyph->width + x) * 4;
    return (seam_rgb){(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255};
}

static void paint_glyph(const seam_image *image, const seam_glyph_image *glyph, seam_vec2 pen,
                        seam_rgb color)
{
    const uint32_t left = (uint32_t)(int32_t)floorf(pen.x) + (uint32_t)glyph->left;
    const uint32_t top = (uint32_t)(int32_t)roundf(pen.y) + (uint32_t)glyph->top;
    for (uint32_t y = 0; y < glyph->height; y++) {
        for (uint32_t x = 0; x < glyph->width; x++) {
            // A place before the first wraps round to one past the last.
            if (left + x < image->width && top + y < image->height) {
                paint_over(pixel_at(image, left + x, top + y),
                           glyph->is_colored ? color_at(glyph, x, y) : color,
                           (float)seam_glyph_alpha(glyph, x, y) / 255);
            }
        }
    }
}

/// The layout is in ems.
static bool paint_glyphs(const seam_image *image, seam_fonts *fonts, const seam_text_layout *layout,
                         float size, seam_rgb color)
{
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const seam_placed_glyph *placed = &layout->glyphs[i];
        const seam_vec2 pen = {
            seam_clamp((placed->pen.x + MARGIN) * size, -LONGEST_SIDE, 2 * LONGEST_SIDE),
            seam_clamp((placed->pen.y + MARGIN / 2) * size, -LONGEST_SIDE, 2 * LONGEST_SIDE)};
        const seam_glyph_look look = {size, (uint32_t)((pen.x - floorf(pen.x)) * SEAM_FONT_PHASES)};
        seam_glyph_image glyph;
        if (!seam_glyph_draw(fonts, placed, &look, &glyph)) {
            return false;
        }
        paint_glyph(image, &glyph, pen, color);
    }
    return true;
}

bool seam_lettering_paint(const seam_lettering *lettering, seam_fonts *fonts,
                          const seam_allocator *allocator, seam_image *image, float *line_pixels,
                          seam_error *error)
{
    const seam_text_style in_ems = {lettering->font, .size = 1, .align = 0.5F, .is_shown = true};
    seam_text_layout layout;
    if (!seam_text_lay_out(fonts, lettering->text, &in_ems, &layout, error)) {
        return false;
    }
    const float most = LONGEST_SIDE / (fmaxf(layout.size.x, layout.size.y) + 2 * MARGIN);
    const float size =
        fminf(fmaxf(lettering->font_size, 1), fminf(most, seam_text_most_pixels(&layout, 0)));
    *line_pixels = layout.line_height * size;
    *image = (seam_image){(uint32_t)((layout.size.x + 2 * MARGIN) * size) + 1,
                          (uint32_t)((layout.size.y + MARGIN) * size) + 1, 1};
    image->pixels = seam_allocate(allocator, (size_t)image->width * image->height, 4);
    if (image->pixels != NULL) {
        paint_plate(image, lettering, MARGIN * size);
        if (size < 1 || paint_glyphs(image, fonts, &layout, size, lettering->color)) {
            return true;
        }
    }
    seam_image_release(image, allocator);
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a text");
}
