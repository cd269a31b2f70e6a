#include "assets/bytes.h"

static int base64_digit(uint8_t character)
{
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    if (character == '+' || character == '-') {
        return 62;
    }
    return character == '/' || character == '_' ? 63 : -1;
}

bool seam_base64_decode(byte_span *bytes, seam_error *cause)
{
    uint8_t *decoded = (uint8_t *)bytes->data;
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        const uint8_t character = bytes->data[i];
        const int digit = base64_digit(character);
        if (digit >= 0) {
            bits = (bits & 0xff) << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (character != '=' && character > ' ') {
            return seam_error_set(cause, SEAM_ERROR_FORMAT,
                                  "character %zu of the data is not base64", i + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            decoded[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    bytes->size = size;
    return true;
}
