// Images of glyphs, by FreeType. They are not hinted, so that text scales evenly.
#include "engine.h"

#include <math.h>
#include <string.h>

/// FreeType counts in 64ths of a pixel.
static const float SUBPIXELS = 64;

// ---- Loading ----

static bool load_outline(FT_Face face, uint32_t index, float pixels, float shift)
{
    FT_Size_RequestRec size = {FT_SIZE_REQUEST_TYPE_NOMINAL, 0, lroundf(pixels * SUBPIXELS)};
    FT_Vector offset = {lroundf(shift * SUBPIXELS), 0};
    FT_Set_Transform(face, NULL, &offset);
    // Loading gives the size that the image will have.
    return FT_Request_Size(face, &size) == 0 &&
           FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR) ==
               0 &&
           face->glyph->bitmap.width <= SEAM_MAX_GLYPH_SIDE &&
           face->glyph->bitmap.rows <= SEAM_MAX_GLYPH_SIDE &&
           FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0;
}

/// For a font that has only images, as of emoji. Returns the pixels of an em in its largest, or 0.
static float load_image(FT_Face face, uint32_t index)
{
    FT_Int largest = 0;
    for (FT_Int i = 1; i < face->num_fixed_sizes; i++) {
        largest =
            face->available_sizes[i].y_ppem > face->available_sizes[largest].y_ppem ? i : largest;
    }
    const bool is_loaded =
        FT_Select_Size(face, largest) == 0 && FT_Load_Glyph(face, index, FT_LOAD_COLOR) == 0;
    return is_loaded ? (float)face->available_sizes[largest].y_ppem / SUBPIXELS : 0;
}

// ---- Copying ----

/// Blue, green, red and alpha, with alpha multiplied in. Glyphs without colours are white.
static void add_pixel(const FT_Bitmap *bitmap, uint32_t x, uint32_t y, float weight, float sum[4])
{
    const uint8_t *row = bitmap->buffer + (size_t)y * (size_t)bitmap->pitch;
    for (uint32_t i = 0; i < 4; i++) {
        uint8_t value = 0;
        if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) {
            value = row[x * 4 + i];
        } else if (bitmap->pixel_mode == FT_PIXEL_MODE_GRAY) {
            value = row[x];
        } else if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO) {
            value = (row[x / 8] >> (7 - x % 8) & 1) != 0 ? 255 : 0;
        }
        sum[i] += weight * (float)value;
    }
}

/// How much of the source's pixel at `place` lies within `side` pixels from `start`.
static float overlap(uint32_t place, float start, float side)
{
    return fminf((float)place + 1, start + side) - fmaxf((float)place, start);
}

/// The mean of a square of the source, which may reach beyond it.
static void average(const FT_Bitmap *bitmap, seam_vec2 corner, float side, uint8_t pixel[4])
{
    float sum[4] = {0};
    for (uint32_t y = (uint32_t)fmaxf(corner.y, 0); y < bitmap->rows && (float)y < corner.y + side;
         y++) {
        for (uint32_t x = (uint32_t)fmaxf(corner.x, 0);
             x < bitmap->width && (float)x < corner.x + side; x++) {
            add_pixel(bitmap, x, y, overlap(x, corner.x, side) * overlap(y, corner.y, side), sum);
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        pixel[i] = sum[3] > 0 ? (uint8_t)fminf(sum[2 - i] / sum[3] * 255 + 0.5F, 255) : 0;
    }
    pixel[3] = (uint8_t)fminf(sum[3] / (side * side) + 0.5F, 255);
}

static bool resample(seam_hb_engine *engine, FT_GlyphSlot glyph, float scale,
                     seam_glyph_image *image)
{
    const FT_Bitmap *bitmap = &glyph->bitmap;
    const seam_vec2 corner = {(float)glyph->bitmap_left * scale, -(float)glyph->bitmap_top * scale};
    const seam_vec2 first = {floorf(corner.x), floorf(corner.y)};
    const float width = ceilf(corner.x + (float)bitmap->width * scale) - first.x;
    const float height = ceilf(corner.y + (float)bitmap->rows * scale) - first.y;
    if (width > SEAM_MAX_GLYPH_SIDE || height > SEAM_MAX_GLYPH_SIDE) {
        return true;
    }
    const bool is_colored = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA;
    const size_t size = is_colored ? 4 : 1;
    if (!SEAM_HB_RESERVE(engine, pixels, pixel_capacity, (size_t)(width * height) * size)) {
        return false;
    }
    *image = (seam_glyph_image){engine->pixels,   (uint32_t)width,  (uint32_t)height,
                                (int32_t)first.x, (int32_t)first.y, is_colored};
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        const uint32_t row = i / image->width;
        const seam_vec2 source = {(first.x + (float)(i % image->width) - corner.x) / scale,
                                  (first.y + (float)row - corner.y) / scale};
        uint8_t pixel[4];
        average(bitmap, source, 1 / scale, pixel);
        memcpy(engine->pixels + i * size, pixel + 4 - size, size);
    }
    return true;
}

/// A glyph that FreeType cannot draw is left blank.
bool seam_hb_draw(void *self, void *handle, uint32_t index, float pixels, float shift,
                  seam_glyph_image *image)
{
    FT_Face face = ((const seam_hb_face *)handle)->outlines;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    *image = (seam_glyph_image){0};
    if (!FT_IS_SCALABLE(face)) {
        const float own = load_image(face, index);
        return !(own >= 1) || resample(self, face->glyph, pixels / own, image);
    }
    if (!load_outline(face, index, pixels, shift)) {
        return true;
    }
    if (bitmap->pixel_mode != FT_PIXEL_MODE_GRAY || bitmap->pitch != (int)bitmap->width) {
        return resample(self, face->glyph, 1, image);
    }
    *image = (seam_glyph_image){bitmap->buffer, bitmap->width, bitmap->rows,
                                face->glyph->bitmap_left, -face->glyph->bitmap_top};
    return true;
}
