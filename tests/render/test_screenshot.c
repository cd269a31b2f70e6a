#include "rig.h"

#include <seam/adapters/soft.h>

// The library has stb inside; this also shows that a program can bring its own.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum {
    WIDTH = 203,
    HEIGHT = 151,
};

static int open_soft(void **state)
{
    static render_rig rig;
    rig = (render_rig){0};
    const seam_renderer_desc desc = {seam_soft_adapter(), test_context(&rig.probe), .width = WIDTH,
                                     .height = HEIGHT};
    rig.renderer = seam_renderer_create(&desc, NULL);
    rig_add(&rig, SEAM_PRIMITIVE_TORUS, (seam_vec3){0, 0, 0});
    *state = &rig;
    return seam_renderer_draw(rig.renderer) ? 0 : -1;
}

static int close_soft(void **state)
{
    render_rig *rig = *state;
    seam_renderer_destroy(rig->renderer);
    return rig->probe.live_bytes == 0 ? 0 : -1;
}

static void the_file_holds_the_frame(void **state)
{
    render_rig *rig = *state;
    static uint8_t drawn[WIDTH * HEIGHT * 4];
    assert_false(seam_renderer_read_pixels(rig->renderer, drawn, sizeof drawn - 1));
    assert_true(seam_renderer_read_pixels(rig->renderer, drawn, sizeof drawn));
    const char *path = test_scratch_path("shot.png");
    assert_true(seam_renderer_save_png(rig->renderer, path));

    int width = 0;
    int height = 0;
    uint8_t *loaded = stbi_load(path, &width, &height, NULL, 4);
    assert_int_equal(width, WIDTH);
    assert_int_equal(height, HEIGHT);
    assert_memory_equal(loaded, drawn, sizeof drawn);
    stbi_image_free(loaded);
}

static void a_failure_names_the_file(void **state)
{
    render_rig *rig = *state;
    assert_false(seam_renderer_save_png(rig->renderer, test_scratch_path("missing/shot.png")));
    assert_int_equal(seam_renderer_error(rig->renderer)->code, SEAM_ERROR_IO);
    assert_contains(seam_renderer_error(rig->renderer)->file, "missing/shot.png");

    rig->probe.fail_at = rig->probe.allocations + 1;
    assert_false(seam_renderer_save_png(rig->renderer, test_scratch_path("shot.png")));
    assert_int_equal(seam_renderer_error(rig->renderer)->code, SEAM_ERROR_MEMORY);
}

static void the_mock_has_no_frame_to_save(void **state)
{
    render_rig *rig = *state;
    rig_draw(rig);
    assert_false(seam_renderer_save_png(rig->renderer, test_scratch_path("none.png")));
    assert_contains(rig->probe.log, "the mock renderer makes no pixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_file_holds_the_frame, open_soft, close_soft),
        cmocka_unit_test_setup_teardown(a_failure_names_the_file, open_soft, close_soft),
        rig_test(the_mock_has_no_frame_to_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
