// The W3C code of each key.
#include "input/internal.h"

/// One byte that tells most codes apart, and that the compiler can work out for a literal.
#define HASH(code, length)                                                                         \
    (uint8_t)(                                                                                     \
        ((code)[0] * 11 + (code)[(length) / 2] * 29 + (code)[(length)-1] + (length)*47) % 255 + 1)

#define CODE_ROW(code, id) [id] = #code,
#define HASH_ROW(code, id) [id] = HASH(#code, sizeof #code - 1),

static const char *const codes[SEAM_KEY_IDS] = {SEAM_KEYS(CODE_ROW)};
static const uint8_t hashes[SEAM_KEY_IDS] = {SEAM_KEYS(HASH_ROW)}; ///< 0 where there is no key.

const char *seam_key_code(seam_key key)
{
    return key.id < SEAM_KEY_IDS ? codes[key.id] : NULL;
}

seam_key seam_key_find(const char *code)
{
    if (code == NULL || code[0] == '\0') {
        return (seam_key){0};
    }
    const size_t length = strlen(code);
    const uint8_t hash = HASH((const uint8_t *)code, length);
    for (const uint8_t *match = hashes;
         (match = memchr(match, hash, (size_t)(hashes + SEAM_KEY_IDS - match))) != NULL; match++) {
        if (strcmp(codes[match - hashes], code) == 0) {
            return (seam_key){(uint32_t)(match - hashes)};
        }
    }
    return (seam_key){0};
}

seam_hint seam_key_suggest(const char *written)
{
    // The likeliest mistake is the character on the key, which is not close to its code.
    char letter_code[] = "Key?";
    char digit_code[] = "Digit?";
    if (strlen(written) == 1) {
        letter_code[3] = digit_code[5] = written[0];
        written = written[0] >= '0' && written[0] <= '9' ? digit_code : letter_code;
    }
    seam_suggestion suggestion = {.written = written};
    for (uint32_t id = 0; id < SEAM_KEY_IDS; id++) {
        if (codes[id] != NULL) {
            seam_suggestion_consider(&suggestion, codes[id]);
        }
    }
    return seam_suggestion_hint(&suggestion);
}
