// Whole images, against the reference renderer and between the kernels.
#include "adapters/soft/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Snapping moves an edge by up to 1/512 of a pixel, and so hands a few pixels to a neighbour.
/// One pixel in `one_in` may therefore differ by more than rounding.
static void assert_matches_reference(const scene *setting, uint32_t one_in)
{
    pixel *expected = draw_reference(setting);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *image = draw_scene(setting, kernel, NULL);
        assert_in_range(count_differences(setting, image, expected, 1), 0,
                        setting->width * setting->height / one_in);
        free(image);
    }
    free(expected);
}

static void seeded_scenes_match_the_reference(void **state)
{
    for (uint32_t seed = 1; seed <= 8; seed++) {
        scene *setting = scene_create_random(seed, 150 + seed, 100 + seed, 24);
        assert_matches_reference(setting, 500);
        free(setting);
    }
}

static void crowded_scenes_match_the_reference(void **state)
{
    scene *setting = scene_create_random(2, 200, 120, 700);
    // With so many edges, leave out those of the shadows.
    setting->frame.shadow.batch_count = 0;
    assert_matches_reference(setting, 100);
    free(setting);
}

static void near_and_far_planes_cut_what_crosses_them(void **state)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        scene *setting = scene_create_random(seed, 160, 100, 24);
        scene_look_from(setting, seam_vec3_make(1, 1.5F, (float)seed), 1);
        setting->frame.camera.projection = seam_mat4_perspective(1.4F, 1.6F, 2, 6);
        assert_matches_reference(setting, 500);
        setting->frame.camera.projection = seam_mat4_orthographic(4.8F, 3, 0.5F, 5);
        assert_matches_reference(setting, 500);
        free(setting);
    }
}

static void small_targets_and_shadow_maps_match_the_reference(void **state)
{
    const uint32_t sizes[][3] = {{1, 1, 64},   {3, 5, 1},    {65, 1, 2},   {2, 129, 60},
                                 {64, 64, 61}, {63, 65, 62}, {70, 50, 63}, {70, 50, 7}};
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        scene *setting = scene_create_random(3, sizes[i][0], sizes[i][1], 24);
        setting->frame.shadow.map_size = sizes[i][2];
        assert_matches_reference(setting, 500);
        free(setting);
    }
}

static void the_kernels_agree_within_rounding(void **state)
{
    for (uint32_t seed = 11; seed <= 14; seed++) {
        scene *setting = scene_create_random(seed, 320, 200, 60);
        pixel *fastest = draw_scene(setting, 0, NULL);
        pixel *portable = draw_scene(setting, 1, NULL);
        assert_in_range(count_differences(setting, fastest, portable, 1), 0, 8);
        free(fastest);
        free(portable);
        free(setting);
    }
}

/// A strip of floor runs from z = -1 to z = -9 below the eye, and its normal turns from +Y to +X.
/// Row 47 of 64 looks down by 15.5 / 32, and so meets it 0.133 of the way along. On the screen that
/// row is more than half way, which is what a renderer without the correction would use.
static void values_are_interpolated_in_perspective(void **state)
{
    scene *setting = scene_create(64, 64);
    soup *strip = &setting->geometries[0];
    soup_add(strip, (seam_vec3){-5, -1, -1}, (seam_vec3){5, -1, -1}, (seam_vec3){0, -1, -9});
    strip->normals[2] = seam_vec3_make(1, 0, 0);
    setting->frame.camera.projection = seam_mat4_perspective(SEAM_PI / 2, 1, 0.1F, 20);
    setting->lights[0] = (seam_frame_light){SEAM_LIGHT_DIRECTIONAL, {1, 0, 0}, {1, 1, 1}};
    scene_add(setting, 0, 0, seam_mat4_identity(), (seam_rgba){1, 1, 1, 1});

    const double along = (32 / 15.5 - 1) / 8;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *image = draw_scene(setting, kernel, NULL);
        assert_near(image[47 * 64 + 32].r, 255 * along / hypot(along, 1 - along), 0.6);
        free(image);
    }
    free(setting);
}

static void of_equal_depths_the_first_drawn_stays(void **state)
{
    scene *setting = scene_create_random(4, 150, 100, 300);
    setting->frame.blended_count = 0;
    pixel *once[KERNEL_COUNT] = {draw_scene(setting, 0, NULL), draw_scene(setting, 1, NULL)};
    const uint32_t casters = setting->frame.shadow.batch_count;
    const uint32_t count = setting->frame.opaque_count;
    for (uint32_t i = 0; i < count; i++) {
        const seam_batch batch = setting->opaque[i];
        scene_add(setting, batch.geometry, batch.material, setting->matrices[batch.first_instance],
                  (seam_rgba){1, 0, 1, 1});
    }
    setting->frame.shadow.batch_count = casters;

    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *twice = draw_scene(setting, kernel, NULL);
        assert_int_equal(count_differences(setting, once[kernel], twice, 0), 0);
        free(twice);
        free(once[kernel]);
    }
    free(setting);
}

static void a_frame_keeps_nothing_of_the_one_before(void **state)
{
    scene *busy = scene_create_random(5, 150, 100, 40);
    scene *quiet = scene_create_random(6, 150, 100, 2);
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){0}, busy));
    assert_true(stage_draw(&place, busy));
    pixel *alone = draw_scene(quiet, 0, NULL);
    assert_draws(&place, quiet, alone);
    stage_close(&place);
    free(alone);
    free(quiet);
    free(busy);
}

static bool show_pixels(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                        size_t stride)
{
    pixel *window = user;
    for (size_t row = 0; window != NULL && row < height; row++) {
        memcpy(&window[row * width], pixels + row * stride, width * sizeof *window);
    }
    return window != NULL;
}

static void the_window_is_shown_the_frame(void **state)
{
    scene *setting = scene_create_random(7, 37, 21, 10);
    pixel window[37 * 21] = {0};
    seam_surface surface = {.user = window, .show_pixels = show_pixels};
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){.surface = &surface}, setting));
    assert_true(stage_draw(&place, setting));
    assert_true(place.adapter->present(place.self, 0, &place.error));
    pixel *image = stage_read(&place, setting);
    assert_memory_equal(window, image, sizeof window);

    surface.user = NULL;
    assert_false(place.adapter->present(place.self, 0, &place.error));
    assert_contains(place.error.message, "window");
    stage_close(&place);
    free(image);
    free(setting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_scenes_match_the_reference),
        cmocka_unit_test(crowded_scenes_match_the_reference),
        cmocka_unit_test(near_and_far_planes_cut_what_crosses_them),
        cmocka_unit_test(small_targets_and_shadow_maps_match_the_reference),
        cmocka_unit_test(the_kernels_agree_within_rounding),
        cmocka_unit_test(values_are_interpolated_in_perspective),
        cmocka_unit_test(of_equal_depths_the_first_drawn_stays),
        cmocka_unit_test(a_frame_keeps_nothing_of_the_one_before),
        cmocka_unit_test(the_window_is_shown_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
