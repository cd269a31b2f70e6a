// PNG and JPEG files to pixels. A file's structure is checked first, and stb_image then decodes it.
#include "assets/bytes.h"

#include <seam/assets/image.h>
#include <seam/files.h>

#include <string.h>

typedef struct image_header {
    const char *format; ///< "PNG" or "JPEG".
    uint32_t width, height;
    /// No file of this format holds that many pixels in fewer bytes.
    uint64_t least_size;
} image_header;

static bool is_truncated(const image_header *header, size_t size, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is truncated after %zu bytes",
                          header->format, size);
}

static bool is_damaged(const image_header *header, const char *cause, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is damaged: %s", header->format,
                          cause);
}

// ---- PNG ----

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_FRAME = 12, ///< Length, type and checksum.
    PNG_HEADER_SIZE = 13,
    BEST_DEFLATE_RATIO = 1032,
};

static bool read_png(const uint8_t *data, size_t size, image_header *header, seam_error *error)
{
    header->format = "PNG";
    for (size_t at = PNG_SIGNATURE_SIZE; size - at >= PNG_CHUNK_FRAME;) {
        const uint32_t length = big_endian(data + at, 4);
        const uint8_t *type = data + at + 4;
        const uint8_t *content = data + at + 8;
        if (length > size - at - PNG_CHUNK_FRAME) {
            break;
        }
        if (memcmp(type, "IHDR", 4) == 0 && length == PNG_HEADER_SIZE && header->width == 0) {
            header->width = big_endian(content, 4);
            header->height = big_endian(content + 4, 4);
            header->least_size =
                (uint64_t)header->width * header->height / 8 / BEST_DEFLATE_RATIO * content[8];
        } else if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        at += (size_t)length + PNG_CHUNK_FRAME;
    }
    return is_truncated(header, size, error);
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

static bool read_segment(uint8_t marker, const uint8_t *content, size_t size, image_header *header,
                         seam_error *error)
{
    const bool is_frame = marker >= JPEG_BASELINE_FRAME && marker <= JPEG_PROGRESSIVE_FRAME;
    if (is_frame && size >= 5 && header->width == 0) {
        header->height = big_endian(content + 1, 2);
        header->width = big_endian(content + 3, 2);
        header->least_size = (uint64_t)header->width * header->height / JPEG_MOST_PIXELS_PER_BYTE;
    }
    return marker != JPEG_HUFFMAN_TABLES || are_huffman_tables_sound(content, size) ||
           is_damaged(header, "a Huffman table has the wrong length", error);
}

/// Coded data holds 0xff only before a zero or a restart, and any marker may be padded with it.
static bool starts_segment(const uint8_t *bytes)
{
    const bool stands_alone = bytes[1] >= JPEG_FIRST_RESTART && bytes[1] <= JPEG_START;
    return bytes[0] == JPEG_MARKER && bytes[1] != 0 && bytes[1] != JPEG_MARKER && !stands_alone;
}

static bool read_jpeg(const uint8_t *data, size_t size, image_header *header, seam_error *error)
{
    header->format = "JPEG";
    for (size_t at = 2; at + 2 <= size;) {
        if (!starts_segment(data + at)) {
            at++;
            continue;
        }
        if (data[at + 1] == JPEG_END) {
            return header->width != 0 ||
                   is_damaged(header, "it has no baseline or progressive frame", error);
        }
        const size_t length = at + 4 <= size ? big_endian(data + at + 2, 2) : size;
        if (length > size - at - 2) {
            break;
        }
        if (length < 2) {
            return is_damaged(header, "a segment has no length", error);
        }
        if (!read_segment(data[at + 1], data + at + 4, length - 2, header, error)) {
            return false;
        }
        at += 2 + length;
    }
    return is_truncated(header, size, error);
}

// ---- Either ----

static bool has_at(const uint8_t *data, size_t size, size_t at, const char *signature)
{
    const size_t length = strlen(signature);
    return size >= at + length && memcmp(data + at, signature, length) == 0;
}

/// Walks the chunks or segments of a file without decoding them. It fails for another format, for a
/// file that is cut short, and for damage that the decoder would not survive.
static bool read_header(const uint8_t *data, size_t size, image_header *header, seam_error *error)
{
    *header = (image_header){0};
    if (has_at(data, size, 0, "\x89PNG\r\n\x1a\n")) {
        return read_png(data, size, header, error);
    }
    if (has_at(data, size, 0, "\xff\xd8")) {
        return read_jpeg(data, size, header, error);
    }
    if (has_at(data, size, 0, "RIFF") && has_at(data, size, 8, "WEBP")) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "the image is WebP, and no decoder for that was given");
    }
    return seam_error_set(error, SEAM_ERROR_FORMAT, "%s",
                          size == 0 ? "the image is empty" : "the image is not PNG, JPEG or WebP");
}

// ---- Decoding ----

/// stb_image hands its allocator no argument, so the call in progress is found through the thread.
typedef struct decoding {
    const seam_allocator *allocator;
    uint64_t largest_block; ///< More than a sound file needs, so that none inflates without end.
    bool out_of_memory;
} decoding;

static _Thread_local decoding *current;

static void *resize(void *memory, size_t size)
{
    if (size > current->largest_block) {
        return NULL;
    }
    // A new block is zeroed because a damaged JPEG may leave parts of it unwritten.
    void *resized = memory == NULL ? seam_allocate(current->allocator, size, 1)
                                   : seam_reallocate(current->allocator, memory, size, 1);
    current->out_of_memory |= resized == NULL;
    return resized;
}

#define STBI_MALLOC(size) resize(NULL, size)
#define STBI_REALLOC(memory, size) resize(memory, size)
#define STBI_FREE(memory) seam_free(current->allocator, memory)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS SEAM_MAX_IMAGE_SIDE
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR

// Static, so that a game can link an stb_image of its own.
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

/// Returns the pixels of a file whose header is sound, or NULL.
static uint8_t *read_pixels(const uint8_t *data, size_t size, const image_header *header,
                            const seam_allocator *allocator, seam_error *error)
{
    // Four channels of 16 bits, in a buffer that grows by doubling, with sides rounded up to
    // blocks.
    const uint64_t most_pixel_bytes = (uint64_t)(header->width + 32) * (header->height + 32) * 16;
    decoding call = {allocator, most_pixel_bytes + 2 * (uint64_t)size + 65536, false};
    int width = 0;
    int height = 0;
    current = &call;
    uint8_t *pixels = stbi_load_from_memory(data, (int)size, &width, &height, NULL, 4);
    current = NULL;

    if (pixels != NULL && (uint32_t)width == header->width && (uint32_t)height == header->height) {
        return pixels;
    }
    seam_free(allocator, pixels);
    if (call.out_of_memory) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an image of %u x %u pixels",
                       header->width, header->height);
        return NULL;
    }
    const char *cause = stbi_failure_reason();
    const bool has_cause = cause != NULL && cause[0] != '\0' && strcmp(cause, "outofmem") != 0;
    seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is damaged: %s", header->format,
                   has_cause ? cause : "its data does not fit its size");
    return NULL;
}

/// It is here because stb_image has it. Into a buffer of the caller's, that allocates nothing.
bool seam_inflate(byte_span packed, bool is_bare, uint8_t *bytes, size_t size)
{
    return packed.size <= SEAM_MAX_FILE_SIZE && size <= SEAM_MAX_FILE_SIZE &&
           (is_bare ? stbi_zlib_decode_noheader_buffer : stbi_zlib_decode_buffer)(
               (char *)bytes, (int)size, (const char *)packed.data, (int)packed.size) == (int)size;
}

// ---- Images ----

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
    image_header header;
    if (!read_header(data, size, &header, error) ||
        !check_size(header.width, header.height, error)) {
        return false;
    }
    if (size < header.least_size) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "the %s image is damaged: %zu bytes cannot hold %u x %u pixels",
                              header.format, size, header.width, header.height);
    }
    uint8_t *pixels = read_pixels(data, size, &header, allocator, error);
    if (pixels != NULL) {
        *image = (seam_image){header.width, header.height, 1, pixels};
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
