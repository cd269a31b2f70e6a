#include "assets/internal.h"
#include "support/support.h"

#include <stdlib.h>

/// Noise in the bits of `mask`. Much of it makes the longest stream, and some the longest lists.
static uint8_t *make_noise(seam_random *random, size_t size, uint8_t mask)
{
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)seam_random_next(random) & mask;
    }
    return bytes;
}

static void every_pixel_comes_back(void **state)
{
    static const uint8_t masks[] = {0xff, 0x1f, 0x03, 0};
    static const uint32_t sides[][2] = {{1, 1}, {1, 90}, {90, 1}, {7, 9}, {64, 64}, {400, 300}};
    seam_random random = {7};
    for (uint32_t round = 0; round < SEAM_COUNT(masks) * SEAM_COUNT(sides); round++) {
        const uint32_t *side = sides[round / SEAM_COUNT(masks)];
        const size_t size = (size_t)side[0] * side[1] * 4;
        uint8_t *pixels = make_noise(&random, size, masks[round % SEAM_COUNT(masks)]);
        seam_bytes png;
        seam_image image;
        assert_true(seam_png_encode(pixels, side[0], side[1], NULL, &png, NULL));
        assert_true(seam_image_decode(png.data, png.size, NULL, NULL, &image, NULL));
        assert_int_equal(image.width, side[0]);
        assert_int_equal(image.height, side[1]);
        assert_memory_equal(image.pixels, pixels, size);
        seam_image_release(&image, NULL);
        seam_free(NULL, png.data);
        free(pixels);
    }
}

static void each_allocation_may_fail(void **state)
{
    uint8_t *pixels = make_noise(&(seam_random){1}, 40 * 30 * 4, 0x0f);
    size_t failures = 0;
    for (bool encoded = false; !encoded; failures += !encoded) {
        test_probe probe = {.fail_at = failures + 1};
        const seam_allocator allocator = test_context(&probe).allocator;
        seam_bytes png;
        seam_error error = {0};
        encoded = seam_png_encode(pixels, 40, 30, &allocator, &png, &error);
        assert_int_equal(encoded, !test_probe_failed(&probe));
        assert_int_equal(error.code, encoded ? SEAM_OK : SEAM_ERROR_MEMORY);
        seam_free(&allocator, png.data);
        assert_int_equal(probe.live_bytes, 0);
    }
    assert_true(failures > 1);
    free(pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_comes_back),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
