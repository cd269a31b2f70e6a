// Radiance pictures, as stb_image_write packs them.
#include "assets/internal.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

enum {
    MOST_WIDTH = 300,
    HEIGHT = 3,
};

typedef struct picture {
    float light[MOST_WIDTH * HEIGHT][3];
    uint8_t bytes[8 * MOST_WIDTH * HEIGHT + 256];
    size_t size;
} picture;

static seam_error error;

static void append(void *user, void *data, int size)
{
    picture *made = user;
    memcpy(made->bytes + made->size, data, (size_t)size);
    made->size += (size_t)size;
}

static void make(picture *made, seam_random *random, uint32_t width)
{
    const uint32_t run = 1 + seam_random_below(random, 200);
    for (uint32_t i = 0; i < 3 * width * HEIGHT; i++) {
        made->light[i / 3][i % 3] = i >= 3 && seam_random_below(random, run) != 0
                                        ? made->light[i / 3 - 1][i % 3]
                                        : seam_random_between(random, 1, 5000);
    }
    made->size = 0;
    assert_true(stbi_write_hdr_to_func(append, made, (int)width, HEIGHT, 3, made->light[0]));
}

static bool decodes(const void *data, size_t size)
{
    seam_panorama panorama;
    const bool is_decoded = seam_panorama_decode(data, size, NULL, NULL, &panorama, &error);
    seam_image_release(&panorama.image, NULL);
    return is_decoded;
}

static void what_was_written_is_read(void **state)
{
    static picture made;
    seam_random random = {1};
    for (uint32_t width = 1; width <= MOST_WIDTH; width += 1 + width / 8) {
        make(&made, &random, width);
        seam_panorama read;
        assert_true(seam_panorama_decode(made.bytes, made.size, NULL, NULL, &read, &error));
        assert_true(read.is_rgbe && read.image.width == width && read.image.height == HEIGHT);
        for (size_t i = 0; i < (size_t)3 * width * HEIGHT; i++) {
            const uint8_t *pixel = read.image.pixels + 4 * (i / 3);
            const float unit = ldexpf(1, pixel[3] - 136);
            assert_near(pixel[i % 3] * unit, made.light[i / 3][i % 3], unit);
        }
        seam_image_release(&read.image, NULL);
    }
}

static void a_damaged_file_is_refused_or_read_within_its_bounds(void **state)
{
    static picture made;
    seam_random random = {2};
    make(&made, &random, 40);
    for (size_t size = 0; size < made.size; size++) {
        uint8_t *start = memcpy(test_malloc(size + 1), made.bytes, size);
        assert_false(decodes(start, size));
        test_free(start);
    }
    for (uint32_t round = 0; round < 2000; round++) {
        make(&made, &random, 40);
        made.bytes[seam_random_below(&random, made.size)] =
            (uint8_t)seam_random_below(&random, 256);
        assert_true(decodes(made.bytes, made.size) || error.code != SEAM_ERROR_MEMORY);
    }
}

static void assert_refused(const char *text, const char *cause)
{
    assert_false(decodes(text, strlen(text)));
    assert_contains(error.message, cause);
}

static void a_refusal_names_its_cause(void **state)
{
    assert_refused("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd", "XYZ");
    assert_refused("#?RADIANCE\n\n+Y 1 +X 1\nabcd", "-Y height +X width");
    assert_refused("#?RADIANCE\n\n-Y 1 +X 99999999999999\nabcd", "16,384");
    assert_refused("#?RADIANCE\n\n-Y 16000 +X 16000\nabcd", "truncated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_written_is_read),
        cmocka_unit_test(a_damaged_file_is_refused_or_read_within_its_bounds),
        cmocka_unit_test(a_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
