#include "project.h"

#include <glob.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void shoot(const char *model, const char *renderer, const char *picture)
{
    const program_result result =
        SEAM("view", model, "--renderer", renderer, "--headless", "--size", "240x180", "--frames",
             "8", "--screenshot", test_scratch_path(picture));
    assert_done(result);
    assert_string_equal(result.errors, "");
}

static uint32_t count_lit_pixels(const char *name)
{
    seam_image picture = read_picture(test_scratch_path(name));
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        count += memcmp(&picture.pixels[4 * (size_t)i], picture.pixels, 3) != 0;
    }
    seam_image_release(&picture, NULL);
    return count;
}

static void every_sample_shows_without_a_warning_and_alike_on_both(void **state)
{
    glob_t found;
    assert_int_equal(glob(test_sample_path("gltf/*/*/*.gl[bt]*"), 0, NULL, &found), 0);
    assert_int_equal(
        glob(test_sample_path("gltf-exports/*/*/*.gl[bt]*"), GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        shoot(found.gl_pathv[i], "soft", "soft.png");
        shoot(found.gl_pathv[i], "gl", "gl.png");
        assert_true(count_lit_pixels("soft.png") > 400);
        assert_pictures_agree(test_scratch_path("soft.png"), test_scratch_path("gl.png"), 3);
    }
    globfree(&found);
}

static void a_model_fills_the_window_of_any_shape(void **state)
{
    const char *const pyramid = SOURCE_FOLDER "/tests/models/pyramid-draco.gltf";
    const char *const sizes[] = {"300x100", "100x300"};
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        assert_done(SEAM("view", pyramid, "--renderer=soft", "--headless", "--size", sizes[i],
                         "--frames=1", "--screenshot", "shot.png"));
        seam_image picture = read_picture("shot.png");
        uint32_t low = UINT32_MAX;
        uint32_t high = 0;
        for (uint32_t at = 0; at < picture.width * picture.height; at++) {
            const uint32_t along = i == 0 ? at / picture.width : at % picture.width;
            const bool is_orange = picture.pixels[4 * (size_t)at] == 255;
            low = is_orange && along < low ? along : low;
            high = is_orange && along > high ? along : high;
        }
        assert_true(low > 0 && high < 99);
        assert_in_range(high - low, 75, 95);
        seam_image_release(&picture, NULL);
    }
}

static void a_bad_or_missing_model_is_named(void **state)
{
    const program_result absent = SEAM("view", "no such.glb", "--headless", "--frames", "1");
    assert_int_equal(absent.status, 1);
    assert_contains(absent.errors, "no such.glb: error:");
    const program_result unnamed = SEAM("view", "--headless");
    assert_int_equal(unnamed.status, 2);
    assert_contains(unnamed.errors, "name a MODEL");
}

static void a_model_that_warns_fails_only_a_strict_run(void **state)
{
    shell("rm game/sail.png");
    assert_done(SEAM("view", "game/sail.gltf", "--renderer=mock", "--frames=1"));
    assert_refused(SEAM("view", "game/sail.gltf", "--renderer=mock", "--frames=1", "--strict"),
                   "warning: images[0]: ");
}

static void wait_to_hear(const char *text)
{
    while (strstr(program_errors(), text) == NULL) {
        usleep(2000);
    }
}

static void a_watched_model_is_read_again_when_its_image_is_saved(void **state)
{
    shell("rm game/sail.png");
    const pid_t process = program_start((const char *const[]){
        built_path("seam"), "view", "game/sail.gltf", "--renderer=mock", "--watch", NULL});
    wait_to_hear("No such file");
    write_json("game/sail.png", "no image");
    wait_to_hear("not PNG, JPEG or WebP");
    kill(process, SIGINT);
    const program_result result = program_finish(process);
    assert_done(result);
    assert_contains(result.errors, "game/sail.gltf: note: reloaded");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_model_fills_the_window_of_any_shape),
        cmocka_unit_test(every_sample_shows_without_a_warning_and_alike_on_both),
        cmocka_unit_test(a_bad_or_missing_model_is_named),
        PROJECT_TEST(a_model_that_warns_fails_only_a_strict_run),
        PROJECT_TEST(a_watched_model_is_read_again_when_its_image_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
