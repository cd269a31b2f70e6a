// Whole pictures, against the reference renderer and between the kernels.
#include "adapters/soft/stage.h"

#include <stdlib.h>

/// Snapping moves an edge by up to 1/512 of a pixel, and so hands a few pixels to a neighbour.
static void assert_matches_reference(const scene *setting)
{
    pixel *expected = draw_reference(setting);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *picture = draw_scene(setting, kernel, NULL);
        assert_in_range(count_differences(setting, picture, expected, 1), 0,
                        setting->width * setting->height / 500);
        free(picture);
    }
    free(expected);
}

static void seeded_scenes_match_the_reference(void **state)
{
    for (uint32_t seed = 1; seed <= 8; seed++) {
        scene *setting = scene_create_random(seed, 150 + seed, 100 + seed, 24);
        assert_matches_reference(setting);
        free(setting);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_scenes_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
