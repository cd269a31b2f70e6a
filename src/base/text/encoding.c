#include "base/internal.h"

#include <string.h>

int seam_hex_digit(char character)
{
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    const int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static uint32_t encoded_length(uint32_t code)
{
    if (code < 0x800) {
        return code != 0 && code < 0x80 ? 1 : 2;
    }
    return code < 0x10000 ? 3 : 4;
}

uint32_t seam_utf8_read(const char *text, uint32_t *code)
{
    const unsigned char lead = (unsigned char)text[0];
    *code = lead;
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xc0 || lead > 0xf4) {
        return 0;
    }
    const uint32_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    *code &= 0x7fU >> length;
    for (uint32_t i = 1; i < length; i++) {
        if (!seam_utf8_is_continuation(text[i])) {
            return 0;
        }
        *code = *code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    return *code <= 0x10ffff && encoded_length(*code) == length ? length : 0;
}

void seam_utf8_append(seam_text_buffer *buffer, uint32_t code)
{
    static const unsigned char lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const uint32_t length = encoded_length(code);
    unsigned char bytes[4];
    for (uint32_t i = length - 1; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(lead_bits[length] | code);
    seam_text_append_bytes(buffer, bytes, length);
}

static uint32_t unit_at(const char *bytes, bool big_endian)
{
    return (uint32_t)(unsigned char)bytes[!big_endian] << 8 | (unsigned char)bytes[big_endian];
}

/// The first unit is the byte order mark.
static bool decode_utf16(const char *bytes, size_t size, bool big_endian, seam_text_buffer *text,
                         seam_error *error)
{
    if (size % 2 != 0) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the file is UTF-16, but is cut short");
    }
    seam_text_append(text, "");
    for (size_t at = 2; at < size; at += 2) {
        uint32_t code = unit_at(bytes + at, big_endian);
        if (seam_is_surrogate(code)) {
            at += 2;
            code = at < size ? seam_join_surrogates(code, unit_at(bytes + at, big_endian)) : 0;
        }
        if (code == 0) {
            return seam_error_set(error, SEAM_ERROR_FORMAT,
                                  "the file is not text in UTF-8 or UTF-16");
        }
        seam_utf8_append(text, code);
    }
    return true;
}

static bool starts_with(const char *bytes, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static bool check_size(size_t size, seam_error *error)
{
    return size <= SEAM_MAX_FILE_SIZE ||
           seam_error_set(error, SEAM_ERROR_LIMIT, "the text is past the limit of %zu MiB",
                          SEAM_MAX_FILE_SIZE >> 20);
}

bool seam_decode_text(const char *bytes, size_t size, seam_text_buffer *text, seam_error *error)
{
    if (!check_size(size, error)) {
        return false;
    }
    const bool big_endian = starts_with(bytes, size, "\xfe\xff");
    if (big_endian || starts_with(bytes, size, "\xff\xfe")) {
        return decode_utf16(bytes, size, big_endian, text, error) && check_size(text->size, error);
    }
    // Each format starts with an ASCII character, which has a zero byte only in a wider encoding.
    if (size >= 2 && memchr(bytes, 0, 2) != NULL) {
        return seam_error_set(
            error, SEAM_ERROR_FORMAT,
            "the file is not UTF-8, and has no byte order mark for UTF-16; save it as UTF-8");
    }
    const size_t mark = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
    seam_text_append_bytes(text, size != 0 ? bytes + mark : "", size - mark);
    return true;
}
