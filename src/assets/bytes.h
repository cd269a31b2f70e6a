// Reading the bytes of a binary file.
#ifndef SEAM_ASSETS_BYTES_H
#define SEAM_ASSETS_BYTES_H

#include <seam/base.h>

#include <string.h>

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

static inline bool has_text_at(byte_span bytes, size_t at, const char *text)
{
    return bytes.size >= at + strlen(text) && memcmp(bytes.data + at, text, strlen(text)) == 0;
}

/// Each reads an unsigned number of 1, 2 or 4 bytes.
static inline uint32_t little_endian(const uint8_t *bytes, uint32_t size)
{
    if (size == 4) {
        return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    }
    return size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : bytes[0];
}

static inline uint32_t big_endian(const uint8_t *bytes, uint32_t size)
{
    return __builtin_bswap32(little_endian(bytes, size)) >> (32 - 8 * size);
}

/// Decodes in place, so the bytes must be the caller's own. White space is skipped.
bool seam_base64_decode(byte_span *bytes, seam_error *cause);

/// Inflates a zlib stream, or with `is_bare` what one holds. Returns whether that filled `size`
/// bytes exactly.
bool seam_inflate(byte_span packed, bool is_bare, uint8_t *bytes, size_t size);

#endif
