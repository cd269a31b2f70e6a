#include "render/environment/globe.h"

#include <math.h>

typedef seam_vec3 (*texel_reader)(const void *source, uint32_t x, uint32_t y);

static seam_vec3 read_bilinearly(texel_reader read, const void *source, uint32_t width,
                                 uint32_t height, seam_vec3 way)
{
    const float around = 0.5F + seam_atan2(way.x, -way.z) / (2 * SEAM_PI);
    const float down = seam_atan2(sqrtf(way.x * way.x + way.z * way.z), way.y) / SEAM_PI;
    // A whole turn further on, where it is positive and a cast rounds down.
    const float x = (around + 1) * (float)width - 0.5F;
    const float y = seam_clamp(down * (float)height - 0.5F, 0, (float)height - 1);
    const uint32_t left = (uint32_t)x;
    const uint32_t top = (uint32_t)y;
    seam_vec3 rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t row = top + (i == 1 && top + 1 < height);
        rows[i] = seam_vec3_lerp(read(source, left % width, row),
                                 read(source, (left + 1) % width, row), x - (float)left);
    }
    return seam_vec3_lerp(rows[0], rows[1], y - (float)top);
}

// ---- Panoramas ----

static seam_vec3 read_pixel(const void *source, uint32_t x, uint32_t y)
{
    const seam_panorama_reader *reader = source;
    const seam_image *image = &reader->panorama->image;
    const uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
    const float *table = reader->table;
    return reader->panorama->is_rgbe
               ? seam_vec3_scale(seam_vec3_make(pixel[0], pixel[1], pixel[2]), table[pixel[3]])
               : seam_vec3_make(table[pixel[0]], table[pixel[1]], table[pixel[2]]);
}

static seam_vec3 from_panorama(const void *source, seam_vec3 direction)
{
    const seam_image *image = &((const seam_panorama_reader *)source)->panorama->image;
    return read_bilinearly(read_pixel, source, image->width, image->height, direction);
}

seam_radiance seam_panorama_radiance(seam_panorama_reader *reader, const seam_panorama *panorama)
{
    // Far above any sun, and low enough that no sum of texels overflows.
    const int largest_exponent = 40;
    reader->panorama = panorama;
    reader->table[0] = 0;
    for (int i = 1; i < 256; i++) {
        const int exponent = i - 136 < largest_exponent ? i - 136 : largest_exponent;
        reader->table[i] =
            panorama->is_rgbe ? ldexpf(1, exponent) : seam_srgb_decode((float)i / 255);
    }
    return (seam_radiance){from_panorama, reader};
}

static seam_vec3 average(const seam_panorama_reader *reader, uint32_t x, uint32_t y, uint32_t width)
{
    const seam_image *image = &reader->panorama->image;
    const uint32_t left = x * image->width / width;
    const uint32_t right = (x + 1) * image->width / width;
    const uint32_t top = 2 * y * image->height / width;
    const uint32_t bottom = 2 * (y + 1) * image->height / width;
    seam_vec3 sum = {0};
    float count = 0;
    for (uint32_t row = top; row == top || row < bottom; row++) {
        for (uint32_t column = left; column == left || column < right; column++) {
            sum = seam_vec3_add(sum, read_pixel(reader, column, row));
            count++;
        }
    }
    return seam_vec3_scale(sum, 1 / count);
}

void seam_globe_average(const seam_globe *globe, const seam_panorama_reader *reader)
{
    const uint32_t width = globe->width;
    for (uint32_t i = 0; i < width * width / 2; i++) {
        globe->texels[i] = average(reader, i % width, i / width, width);
    }
}

// ---- Globes ----

static seam_vec3 read_texel(const void *source, uint32_t x, uint32_t y)
{
    const seam_globe *globe = source;
    return globe->texels[y * globe->width + x];
}

static seam_vec3 from_globe(const void *source, seam_vec3 direction)
{
    const uint32_t width = ((const seam_globe *)source)->width;
    return read_bilinearly(read_texel, source, width, width / 2, direction);
}

seam_radiance seam_globe_radiance(const seam_globe *globe)
{
    return (seam_radiance){from_globe, globe};
}

seam_vec3 seam_globe_direction(uint32_t width, uint32_t x, uint32_t y)
{
    const float step = 2 * SEAM_PI / (float)width;
    const float around = ((float)x + 0.5F) * step - SEAM_PI;
    const float down = ((float)y + 0.5F) * step;
    const float radius = seam_sin(down);
    return seam_vec3_make(radius * seam_sin(around), seam_cos(down), -radius * seam_cos(around));
}

void seam_globe_sample(const seam_globe *globe, seam_radiance radiance)
{
    const uint32_t width = globe->width;
    for (uint32_t i = 0; i < width * width / 2; i++) {
        globe->texels[i] =
            radiance.from(radiance.source, seam_globe_direction(width, i % width, i / width));
    }
}

void seam_globe_halve(seam_globe *globe)
{
    const uint32_t width = globe->width / 2;
    for (uint32_t i = 0; i < width * width / 2; i++) {
        seam_vec3 sum = {0};
        for (uint32_t corner = 0; corner < 4; corner++) {
            sum = seam_vec3_add(
                sum, read_texel(globe, i % width * 2 + corner % 2, i / width * 2 + corner / 2));
        }
        globe->texels[i] = seam_vec3_scale(sum, 0.25F);
    }
    globe->width = width;
}
