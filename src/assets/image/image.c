#include "assets/image/formats.h"

#include <seam/files.h>

#include <string.h>

static bool check_size(uint32_t width, uint32_t height, seam_error *error)
{
    if (width > SEAM_MAX_IMAGE_SIDE || height > SEAM_MAX_IMAGE_SIDE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "the image is %u x %u pixels; the limit is 16,384 a side", width,
                              height);
    }
    return (width != 0 && height != 0) ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "the image has no pixels");
}

static bool allocate_image(uint32_t width, uint32_t height, const seam_allocator *allocator,
                           seam_image *image, seam_error *error)
{
    if (!check_size(width, height, error)) {
        return false;
    }
    uint8_t *pixels = seam_reallocate(allocator, NULL, (size_t)width * height, 4);
    if (pixels == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an image of %u x %u pixels",
                       width, height);
        return false;
    }
    *image = (seam_image){width, height, 1, pixels};
    return true;
}

static bool decode_built_in(const uint8_t *data, size_t size, const seam_allocator *allocator,
                            seam_image *image, seam_error *error)
{
    seam_image_outline outline;
    if (!seam_image_read_outline(data, size, &outline, error) ||
        !check_size(outline.width, outline.height, error)) {
        return false;
    }
    if (size < outline.least_size) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the %s image is damaged: %zu bytes cannot hold %u x %u pixels",
                              outline.format, size, outline.width, outline.height);
    }
    uint8_t *pixels = seam_image_read_pixels(data, size, &outline, allocator, error);
    if (pixels != NULL) {
        *image = (seam_image){outline.width, outline.height, 1, pixels};
    }
    return pixels != NULL;
}

bool seam_image_decode(const void *data, size_t size, const seam_image_decoder *extra,
                       const seam_allocator *allocator, seam_image *image, seam_error *error)
{
    *image = (seam_image){0};
    if (size > SEAM_MAX_FILE_SIZE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the image is over the limit of 256 MiB");
    }
    uint32_t width = 0;
    uint32_t height = 0;
    if (extra == NULL || extra->measure == NULL ||
        !extra->measure(extra->user, data, size, &width, &height)) {
        return decode_built_in(data, size, allocator, image, error);
    }
    seam_error ignored;
    if (allocate_image(width, height, allocator, image, error) &&
        extra->decode(extra->user, data, size, image, error != NULL ? error : &ignored)) {
        return true;
    }
    seam_image_release(image, allocator);
    return false;
}

bool seam_image_from_pixels(const uint8_t *pixels, uint32_t width, uint32_t height,
                            const seam_allocator *allocator, seam_image *image, seam_error *error)
{
    *image = (seam_image){0};
    allocate_image(width, height, allocator, image, error);
    if (image->pixels == NULL) {
        return false;
    }
    memcpy(image->pixels, pixels, (size_t)width * height * 4);
    return true;
}

void seam_image_release(seam_image *image, const seam_allocator *allocator)
{
    seam_free(allocator, image->pixels);
    *image = (seam_image){0};
}
