// The tank and bricks examples, and what a scene puts on the canvas, as a player sees them.
#include "program.h"

#include <stdio.h>
#include <string.h>

static const char *play(const char *game, const char *renderer, const char *input, int frames)
{
    char name[64];
    char count[16];
    (void)snprintf(name, sizeof name, "%s-%d.png", renderer, frames);
    (void)snprintf(count, sizeof count, "%d", frames);
    const char *picture = test_scratch_path(name);
    assert_done(PROGRAM(built_path(game), "--headless", "--renderer", renderer, "--size", "640x360",
                        "--samples", "1", "--input", test_write_file("input.txt", input),
                        "--frames", count, "--screenshot", picture));
    return picture;
}

static uint32_t count_differences(const char *first_path, const char *second_path)
{
    seam_image first = read_picture(first_path);
    seam_image second = read_picture(second_path);
    uint32_t count = 0;
    for (uint32_t y = 0; y < first.height; y++) {
        for (uint32_t x = 0; x < first.width; x++) {
            count += brightness_at(&first, x, y) != brightness_at(&second, x, y);
        }
    }
    seam_image_release(&first, NULL);
    seam_image_release(&second, NULL);
    return count;
}

static const char drive[] = "version 1\n0 down KeyW\n";

static void the_tank_is_alike_in_gl_and_soft(void **state)
{
    assert_pictures_agree(play("examples/tank", "soft", drive, 14),
                          play("examples/tank", "gl", drive, 14), 1);
}

static void the_tank_moves_in_every_frame_of_a_step(void **state)
{
    const char *before = play("examples/tank", "soft", drive, 13);
    for (int frame = 14; frame <= 16; frame++) {
        const char *now = play("examples/tank", "soft", drive, frame);
        assert_true(count_differences(before, now) > 300);
        before = now;
    }
}

static void a_served_ball_breaks_a_brick(void **state)
{
    const char *input = test_write_file("serve.txt", "version 1\n2 down Space\n");
    const program_result result =
        PROGRAM(built_path("examples/bricks"), "--headless", "--renderer", "mock", "--input", input,
                "--frames", "80", "--dump", "-");
    assert_done(result);
    assert_contains(result.output, "\"Score 10\"");
}

static const char *picture_of(const char *scene, const char *name)
{
    const char *picture = test_scratch_path(name);
    assert_done(SEAM("run", test_write_file("scene.json", scene), "--headless", "--size", "320x180",
                     "--frames", "1", "--screenshot", picture));
    return picture;
}

static void control_hints_are_drawn(void **state)
{
    const char *bare = picture_of("{\"entities\": {}}", "bare.png");
    const char *hinted = picture_of(
        "{\"controls\": [{\"key\": \"W\", \"label\": \"go\"}], \"entities\": {}}", "hinted.png");
    assert_in_range(count_differences(bare, hinted), 300, 5000);
}

static void a_sprite_shows_a_picture_from_beside_its_scene(void **state)
{
    picture_of("{\"clearColor\": \"#ff0000\", \"entities\": {}}", "red.png");
    seam_image shown = read_picture(
        picture_of("{\"clearColor\": \"#000000\", \"entities\": {\"A\": {\"components\": "
                   "{\"Sprite\": {\"src\": \"red.png\", \"size\": [40, 40]}}}}}",
                   "shown.png"));
    assert_int_equal(brightness_at(&shown, 178, 90), 255);
    assert_int_equal(brightness_at(&shown, 182, 90), 0);
    seam_image_release(&shown, NULL);
}

static void stats_are_drawn_and_summed_up(void **state)
{
    const char *bare = picture_of("{\"entities\": {}}", "bare.png");
    const char *measured = test_scratch_path("measured.png");
    const program_result result =
        SEAM("run", test_scratch_path("scene.json"), "--headless", "--size", "320x180", "--frames",
             "30", "--stats", "--screenshot", measured);
    assert_done(result);
    assert_contains(result.errors, "30 frames");
    assert_true(count_differences(bare, measured) > 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tank_is_alike_in_gl_and_soft),
        cmocka_unit_test(the_tank_moves_in_every_frame_of_a_step),
        cmocka_unit_test(a_served_ball_breaks_a_brick),
        cmocka_unit_test(control_hints_are_drawn),
        cmocka_unit_test(a_sprite_shows_a_picture_from_beside_its_scene),
        cmocka_unit_test(stats_are_drawn_and_summed_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
