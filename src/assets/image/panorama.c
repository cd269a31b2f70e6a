// Radiance pictures. They are kept as they are stored, in a third of the memory that the floats of
// stb_image would take.
#include "assets/internal.h"

#include <string.h>

enum {
    LONGEST_RUN = 127,
};

typedef struct cursor {
    const uint8_t *next, *end;
} cursor;

static bool accept(cursor *at, const char *text)
{
    const size_t length = strlen(text);
    const bool is_there =
        (size_t)(at->end - at->next) >= length && memcmp(at->next, text, length) == 0;
    at->next += is_there ? length : 0;
    return is_there;
}

static bool accept_line_end(cursor *at)
{
    return accept(at, "\n") || accept(at, "\r\n");
}

static uint32_t read_side(cursor *at)
{
    uint32_t side = 0;
    while (at->next < at->end && *at->next >= '0' && *at->next <= '9') {
        side = side < 100000000 ? 10 * side + (*at->next - '0') : side;
        at->next++;
    }
    return side;
}

static bool is_damaged(const char *cause, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_FORMAT, "the Radiance picture %s", cause);
}

static bool read_header(cursor *at, seam_image *image, seam_error *error)
{
    do {
        if (accept(at, "FORMAT=32-bit_rle_xyze")) {
            return is_damaged("is in XYZ; save it as RGB", error);
        }
        const uint8_t *line_end = memchr(at->next, '\n', (size_t)(at->end - at->next));
        if (line_end == NULL) {
            return is_damaged("is truncated", error);
        }
        at->next = line_end + 1;
    } while (!accept_line_end(at));
    image->height = accept(at, "-Y ") ? read_side(at) : 0;
    image->width = accept(at, " +X ") ? read_side(at) : 0;
    if (image->width == 0 || image->height == 0 || !accept_line_end(at)) {
        return is_damaged("has no size of the form \"-Y height +X width\"", error);
    }
    if (image->width > SEAM_MAX_IMAGE_SIDE || image->height > SEAM_MAX_IMAGE_SIDE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "the picture is %u x %u pixels; the limit is 16,384 a side",
                              image->width, image->height);
    }
    // Runs are the most that a row can be packed by, so a short file cannot claim much memory.
    const size_t least_size = (size_t)image->height * (4 + image->width / LONGEST_RUN * 8);
    return (size_t)(at->end - at->next) >= least_size || is_damaged("is truncated", error);
}

/// One channel of a row: a count above 128 repeats a byte, and any other is followed by so many.
static bool read_runs(cursor *at, uint8_t *channel, size_t width)
{
    for (size_t x = 0; x < width;) {
        const uint32_t code = at->next < at->end ? *at->next++ : 0;
        const size_t count = code > 128 ? code - 128 : code;
        const size_t size = code > 128 ? 1 : count;
        if (count == 0 || count > width - x || size > (size_t)(at->end - at->next)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            channel[4 * x++] = at->next[code > 128 ? 0 : i];
        }
        at->next += size;
    }
    return true;
}

static bool read_row(cursor *at, uint8_t *row, size_t width)
{
    const uint8_t packed[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    const size_t left = (size_t)(at->end - at->next);
    if (width >= 8 && left >= sizeof packed && memcmp(at->next, packed, sizeof packed) == 0) {
        at->next += sizeof packed;
        return read_runs(at, row, width) && read_runs(at, row + 1, width) &&
               read_runs(at, row + 2, width) && read_runs(at, row + 3, width);
    }
    if (left < 4 * width) {
        return false;
    }
    memcpy(row, at->next, 4 * width);
    at->next += 4 * width;
    return true;
}

static bool read_radiance(cursor *at, const seam_allocator *allocator, seam_image *image,
                          seam_error *error)
{
    if (!read_header(at, image, error)) {
        return false;
    }
    image->level_count = 1;
    image->pixels = seam_reallocate(allocator, NULL, (size_t)image->width * image->height, 4);
    if (image->pixels == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a panorama");
    }
    for (uint32_t y = 0; y < image->height; y++) {
        if (!read_row(at, image->pixels + (size_t)4 * y * image->width, image->width)) {
            return seam_error_set(error, SEAM_ERROR_FORMAT,
                                  "the Radiance picture is damaged or truncated in row %u", y + 1);
        }
    }
    return true;
}

bool seam_panorama_decode(const void *data, size_t size, const seam_image_decoder *extra,
                          const seam_allocator *allocator, seam_panorama *panorama,
                          seam_error *error)
{
    *panorama = (seam_panorama){.is_rgbe = size >= 2 && memcmp(data, "#?", 2) == 0};
    if (!panorama->is_rgbe) {
        return seam_image_decode(data, size, extra, allocator, &panorama->image, error);
    }
    cursor at = {data, (const uint8_t *)data + size};
    const bool is_read = read_radiance(&at, allocator, &panorama->image, error);
    if (!is_read) {
        seam_image_release(&panorama->image, allocator);
    }
    return is_read;
}
