// Numbers that are finite but absurd. The sanitizers check what the assertions cannot.
#include "adapters/soft/stage.h"

#include <float.h>
#include <stdlib.h>

static float absurd_number(seam_random *random)
{
    const float sizes[] = {0, FLT_TRUE_MIN, FLT_MIN, 1e-20F, 1e-7F, 1, 3e4F, 1e9F, 1e19F, FLT_MAX};
    const float size = sizes[seam_random_below(random, SEAM_COUNT(sizes))];
    return seam_random_below(random, 2) == 0 ? size : -size;
}

/// Replaces one in `one_in` of the floats in some memory.
static void spoil(void *memory, size_t size, uint32_t one_in, seam_random *random)
{
    float *numbers = memory;
    for (size_t i = 0; i < size / sizeof *numbers; i++) {
        if (seam_random_below(random, one_in) == 0) {
            numbers[i] = absurd_number(random);
        }
    }
}

static void spoil_scene(scene *setting, seam_random *random)
{
    seam_frame *frame = &setting->frame;
    spoil(setting->matrices, frame->instance_count * sizeof(seam_mat4), 12, random);
    spoil(setting->colors, frame->instance_count * sizeof(seam_rgba), 6, random);
    spoil(setting->geometries[BOX].positions, 72 * sizeof(seam_vec3), 20, random);
    spoil(setting->geometries[BOX].normals, 72 * sizeof(seam_vec3), 10, random);
    spoil(&setting->lights[1].diffuse, sizeof(seam_rgb), 10, random);
    spoil(&frame->camera, sizeof frame->camera, 50, random);
    spoil(&frame->shadow.projection, sizeof(seam_mat4), 20, random);
    spoil(&frame->shadow.normal_offset, sizeof(float), 8, random);
    spoil(&frame->shadow.depth_bias, sizeof(float), 8, random);
    setting->materials[0].specular_power = FLT_MAX;
}

static void absurd_frames_are_drawn_and_do_no_harm(void **state)
{
    scene *sound = scene_create_random(1, 70, 50, 12);
    // Its boxes become balls, since the spoilt scenes change the box.
    for (uint32_t i = 0; i < MOST_INSTANCES; i++) {
        sound->opaque[i].geometry = sound->blended[i].geometry = BALL;
    }
    sound->materials[0].specular_power = FLT_MAX;
    pixel *expected[KERNEL_COUNT] = {draw_scene(sound, 0, NULL), draw_scene(sound, 1, NULL)};

    for (uint64_t seed = 0; seed < 120; seed++) {
        const int kernel = (int)(seed % KERNEL_COUNT);
        seam_random random = {seed};
        scene *spoilt = scene_create_random(seed, 70, 50, 12);
        spoil_scene(spoilt, &random);
        stage place;
        assert_true(stage_open(&place, kernel, &(seam_render_adapter_setup){0}, spoilt));
        assert_true(stage_draw(&place, spoilt));
        assert_draws(&place, sound, expected[kernel]);
        stage_close(&place);
        free(spoilt);
    }
    free(expected[0]);
    free(expected[1]);
    free(sound);
}

static void triangles_without_area_draw_nothing(void **state)
{
    scene *setting = scene_create(33, 33);
    soup *triangles = &setting->geometries[0];
    const seam_vec3 middle = {0, 0, 0};
    soup_add(triangles, middle, middle, middle);
    soup_add(triangles, (seam_vec3){-1, 0, 0}, middle, (seam_vec3){1, 0, 0});
    soup_add(triangles, (seam_vec3){-1e9F, -1e9F, 0}, middle, (seam_vec3){1e9F, 1e9F, 0});
    soup_add(triangles, (seam_vec3){0, -1, -5}, (seam_vec3){0, 1, -5}, (seam_vec3){0, 0, 5});
    scene_add(setting, 0, 0, seam_mat4_identity(), (seam_rgba){1, 1, 1, 1});
    // This geometry has no triangles at all.
    scene_add(setting, 1, 0, seam_mat4_identity(), (seam_rgba){1, 1, 1, 1});

    const pixel clear[33 * 33] = {0};
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *image = draw_scene(setting, kernel, NULL);
        assert_memory_equal(image, clear, sizeof clear);
        free(image);
    }
    free(setting);
}

static void resize_shapes(scene *setting, float factor)
{
    for (int shape = 0; shape < MOST_GEOMETRIES; shape++) {
        soup *triangles = &setting->geometries[shape];
        for (uint32_t i = 0; i < triangles->count; i++) {
            triangles->positions[i] = seam_vec3_scale(triangles->positions[i], factor);
        }
    }
    for (uint32_t i = 0; i < setting->frame.instance_count; i++) {
        for (int element = 0; element < 12; element++) {
            setting->matrices[i].m[element] /= factor;
        }
    }
}

static void the_unit_of_a_model_does_not_matter(void **state)
{
    const float factors[] = {0x1p-36F, 0x1p36F};
    for (int run = 0; run < 2 * KERNEL_COUNT; run++) {
        scene *setting = scene_create_random(3, 100, 70, 12);
        pixel *expected = draw_scene(setting, run / 2, NULL);
        resize_shapes(setting, factors[run % 2]);
        pixel *image = draw_scene(setting, run / 2, NULL);
        assert_int_equal(count_differences(setting, image, expected, 1), 0);
        free(image);
        free(expected);
        free(setting);
    }
}

static void flatten_things(scene *setting, float factor)
{
    // The last instance is the floor.
    for (uint32_t i = 0; i + 1 < setting->frame.instance_count; i++) {
        const float *axes = setting->matrices[i].m;
        for (int element = 8; element < 11; element++) {
            setting->matrices[i].m[element] =
                (axes[element - 8] + axes[element - 4]) * 0.3F + axes[element] * factor;
        }
    }
}

/// The determinant of a flat shape's matrix is only rounding, so its sign must not turn the
/// normals.
static void flattened_shapes_are_lit_like_thin_ones(void **state)
{
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        pixel *images[2];
        scene *setting = NULL;
        for (int flat = 0; flat < 2; flat++) {
            free(setting);
            setting = scene_create_random(4, 160, 100, 30);
            setting->materials[3].two_sided = false;
            flatten_things(setting, flat == 1 ? 0 : 1e-4F);
            images[flat] = draw_scene(setting, kernel, NULL);
        }
        assert_in_range(count_differences(setting, images[0], images[1], 8), 0, 160 * 100 / 500);
        free(images[0]);
        free(images[1]);
        free(setting);
    }
}

/// An endless ground, as games make it: the near part of it must still be lit and shadowed rightly.
static void a_vast_floor_looks_like_a_large_one(void **state)
{
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        scene *setting = scene_create_random(2, 160, 100, 12);
        scene_look_from(setting, seam_vec3_make(3, 9, 6), 0.1F);
        pixel *expected = draw_scene(setting, kernel, NULL);
        seam_mat4 *floor_matrix = &setting->matrices[setting->frame.instance_count - 1];
        floor_matrix->m[0] = floor_matrix->m[10] = 250;
        pixel *image = draw_scene(setting, kernel, NULL);
        assert_in_range(count_differences(setting, image, expected, 8), 0, 160 * 100 / 200);
        free(image);
        free(expected);
        free(setting);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absurd_frames_are_drawn_and_do_no_harm),
        cmocka_unit_test(triangles_without_area_draw_nothing),
        cmocka_unit_test(the_unit_of_a_model_does_not_matter),
        cmocka_unit_test(flattened_shapes_are_lit_like_thin_ones),
        cmocka_unit_test(a_vast_floor_looks_like_a_large_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
