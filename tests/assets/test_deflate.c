#include "assets/deflate.h"
#include "support/support.h"

#include <stdlib.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#endif
#include <stb/stb_image.h>

/// Noise, with copies of earlier stretches of any length and distance, one time in `rarity`.
static void fill(seam_random *random, uint8_t *bytes, uint32_t size, uint32_t rarity)
{
    for (uint32_t at = 0; at < size;) {
        bytes[at++] = (uint8_t)seam_random_next(random);
        if (seam_random_below(random, rarity) == 0) {
            const uint32_t reach = 1U << seam_random_below(random, 17);
            const uint32_t distance = 1 + seam_random_below(random, reach < at ? reach : at);
            for (uint32_t left = seam_random_below(random, 300); left > 0 && at < size; left--) {
                bytes[at] = bytes[at - distance];
                at++;
            }
        }
    }
}

static void another_decoder_gets_the_bytes_back(void **state)
{
    static uint8_t original[1 << 17];
    seam_random random = {7};
    for (uint32_t round = 0; round < 100; round++) {
        const uint32_t size = round < 10 ? round : seam_random_below(&random, sizeof original);
        fill(&random, original, size, round % 2 ? 10 : 100000);
        uint8_t *packed = malloc(seam_deflate_bound(size));
        const size_t packed_size = seam_deflate(original, size, packed);
        assert_true(round % 2 == 0 || packed_size < 30 + size / 2);

        int unpacked_size = -1;
        char *unpacked = stbi_zlib_decode_malloc((char *)packed, (int)packed_size, &unpacked_size);
        assert_int_equal(unpacked_size, size);
        assert_memory_equal(unpacked, original, size);
        free(unpacked);
        free(packed);
    }
}

/// That decoder skips it. For "abc" its sums are 98 + 196 + 295 and 1 + 97 + 98 + 99.
static void the_stream_ends_with_its_checksum(void **state)
{
    uint8_t packed[32];
    const size_t size = seam_deflate((const uint8_t *)"abc", 3, packed);
    assert_memory_equal(packed + size - 4, "\x02\x4d\x01\x27", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_decoder_gets_the_bytes_back),
        cmocka_unit_test(the_stream_ends_with_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
