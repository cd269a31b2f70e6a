#include "assets/image/formats.h"

#include <string.h>

static uint32_t big_endian_16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint32_t big_endian_32(const uint8_t *bytes)
{
    return big_endian_16(bytes) << 16 | big_endian_16(bytes + 2);
}

static bool is_truncated(const seam_image_outline *outline, size_t size, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is truncated after %zu bytes",
                          outline->format, size);
}

static bool is_damaged(const seam_image_outline *outline, const char *cause, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is damaged: %s", outline->format,
                          cause);
}

// ---- PNG ----

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_FRAME = 12, ///< Length, type and checksum.
    PNG_HEADER_SIZE = 13,
    BEST_DEFLATE_RATIO = 1032,
};

static bool read_png(const uint8_t *data, size_t size, seam_image_outline *outline,
                     seam_error *error)
{
    outline->format = "PNG";
    for (size_t at = PNG_SIGNATURE_SIZE; size - at >= PNG_CHUNK_FRAME;) {
        const uint32_t length = big_endian_32(data + at);
        const uint8_t *type = data + at + 4;
        const uint8_t *content = data + at + 8;
        if (length > size - at - PNG_CHUNK_FRAME) {
            break;
        }
        if (memcmp(type, "IHDR", 4) == 0 && length == PNG_HEADER_SIZE && outline->width == 0) {
            outline->width = big_endian_32(content);
            outline->height = big_endian_32(content + 4);
            outline->least_size =
                (uint64_t)outline->width * outline->height / 8 / BEST_DEFLATE_RATIO * content[8];
        } else if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        at += (size_t)length + PNG_CHUNK_FRAME;
    }
    return is_truncated(outline, size, error);
}

// ---- JPEG ----

enum {
    JPEG_BASELINE_FRAME = 0xc0,
    JPEG_PROGRESSIVE_FRAME = 0xc2,
    JPEG_HUFFMAN_TABLES = 0xc4,
    JPEG_FIRST_RESTART = 0xd0,
    JPEG_START = 0xd8,
    JPEG_END = 0xd9,
    JPEG_MARKER = 0xff,
    HUFFMAN_HEADER_SIZE = 17,
    HUFFMAN_MOST_CODES = 256,
    /// An 8 x 8 block takes a bit at least, and stands for up to four when it is subsampled.
    JPEG_MOST_PIXELS_PER_BYTE = 64 * 8 * 4,
};

/// Older versions of stb_image write past a table that has too many codes.
static bool are_huffman_tables_sound(const uint8_t *tables, size_t size)
{
    size_t at = 0;
    while (at + HUFFMAN_HEADER_SIZE <= size) {
        uint32_t codes = 0;
        for (size_t length = 1; length < HUFFMAN_HEADER_SIZE; length++) {
            codes += tables[at + length];
        }
        if (codes > HUFFMAN_MOST_CODES) {
            return false;
        }
        at += HUFFMAN_HEADER_SIZE + codes;
    }
    return at == size;
}

static bool read_segment(uint8_t marker, const uint8_t *content, size_t size,
                         seam_image_outline *outline, seam_error *error)
{
    const bool is_frame = marker >= JPEG_BASELINE_FRAME && marker <= JPEG_PROGRESSIVE_FRAME;
    if (is_frame && size >= 5 && outline->width == 0) {
        outline->height = big_endian_16(content + 1);
        outline->width = big_endian_16(content + 3);
        outline->least_size =
            (uint64_t)outline->width * outline->height / JPEG_MOST_PIXELS_PER_BYTE;
    }
    return marker != JPEG_HUFFMAN_TABLES || are_huffman_tables_sound(content, size) ||
           is_damaged(outline, "a Huffman table has the wrong length", error);
}

/// Coded data holds 0xff only before a zero or a restart, and any marker may be padded with it.
static bool starts_segment(const uint8_t *bytes)
{
    const bool stands_alone = bytes[1] >= JPEG_FIRST_RESTART && bytes[1] <= JPEG_START;
    return bytes[0] == JPEG_MARKER && bytes[1] != 0 && bytes[1] != JPEG_MARKER && !stands_alone;
}

static bool read_jpeg(const uint8_t *data, size_t size, seam_image_outline *outline,
                      seam_error *error)
{
    outline->format = "JPEG";
    for (size_t at = 2; at + 2 <= size;) {
        if (!starts_segment(data + at)) {
            at++;
            continue;
        }
        if (data[at + 1] == JPEG_END) {
            return outline->width != 0 ||
                   is_damaged(outline, "it has no baseline or progressive frame", error);
        }
        const size_t length = at + 4 <= size ? big_endian_16(data + at + 2) : size;
        if (length > size - at - 2) {
            break;
        }
        if (length < 2) {
            return is_damaged(outline, "a segment has no length", error);
        }
        if (!read_segment(data[at + 1], data + at + 4, length - 2, outline, error)) {
            return false;
        }
        at += 2 + length;
    }
    return is_truncated(outline, size, error);
}

// ---- Either ----

static bool has_at(const uint8_t *data, size_t size, size_t at, const char *signature)
{
    const size_t length = strlen(signature);
    return size >= at + length && memcmp(data + at, signature, length) == 0;
}

bool seam_image_read_outline(const uint8_t *data, size_t size, seam_image_outline *outline,
                             seam_error *error)
{
    *outline = (seam_image_outline){0};
    if (has_at(data, size, 0, "\x89PNG\r\n\x1a\n")) {
        return read_png(data, size, outline, error);
    }
    if (has_at(data, size, 0, "\xff\xd8")) {
        return read_jpeg(data, size, outline, error);
    }
    if (has_at(data, size, 0, "RIFF") && has_at(data, size, 8, "WEBP")) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "the image is WebP, and no decoder for that was given");
    }
    return seam_error_set(error, SEAM_ERROR_FORMAT, "%s",
                          size == 0 ? "the image is empty" : "the image is neither PNG nor JPEG");
}
