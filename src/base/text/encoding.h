// UTF-8, and the other ways in which editors save text.
#ifndef SEAM_BASE_TEXT_ENCODING_H
#define SEAM_BASE_TEXT_ENCODING_H

#include "base/text/text_buffer.h"

static inline bool seam_utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/// Those from U+007F to U+009F drive a terminal too.
static inline bool seam_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

static inline bool seam_is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code <= 0xdfff;
}

/// The character that two UTF-16 units make together, or 0 when they are no pair.
static inline uint32_t seam_join_surrogates(uint32_t high, uint32_t low)
{
    const bool is_pair = high >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10;
    return is_pair ? 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff) : 0;
}

/// The value of a hexadecimal digit, or -1.
int seam_hex_digit(char character);

// JSON can hold two things that a C string of UTF-8 cannot, and both are kept: U+0000 as the bytes
// C0 80, and half of a surrogate pair as if it were a character.

/// Decodes the character at `text`, which ends with a zero. Returns its length, or 0 for bytes that
/// encode none.
uint32_t seam_utf8_read(const char *text, uint32_t *code);
void seam_utf8_append(seam_text_buffer *buffer, uint32_t code);

/// Appends a file's text as UTF-8 with no byte order mark. UTF-16 is recognised in either byte
/// order, with or without a mark; anything else is copied unchecked. Fails on broken UTF-16, on
/// UTF-32, and past SEAM_MAX_FILE_SIZE.
bool seam_decode_text(const char *bytes, size_t size, seam_text_buffer *text, seam_error *error);

#endif
