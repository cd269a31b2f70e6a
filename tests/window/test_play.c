// seam run in a real window, played with real keys and a real pointer.
#include "adapters/sdl/desktop.h"
#include "cli/program.h"

#include <string.h>

enum {
    SKY = 0x0000ff,
    HERO = 0xff0000,
    GOAL = 0x00ff00,
};

// The camera hangs over the hero, so the goal slides under it as the hero walks. The colours are
// emissive, so they are exact.
static const char scene[] =
    "{\"gameTitle\": \"Window test\", \"clearColor\": [0, 0, 1], \"entities\": {"
    "  \"Camera\": {\"components\": {\"ArcCamera\": {\"target\": \"Hero\", \"beta\": 0.1}}},"
    "  \"Dark\": {\"components\": {\"HemisphericLight\": {\"intensity\": 0}}},"
    "  \"Hero\": {\"components\": {\"KeyboardMover\": {\"speed\": 6}, \"MeshPrimitive\":"
    "    {\"width\": 2, \"depth\": 2, \"material\": {\"emissive\": [1, 0, 0]}}}},"
    "  \"Goal\": {\"components\": {\"MeshPrimitive\": {\"primitive\": \"ground\", \"width\": 4000,"
    "    \"depth\": 4000, \"position\": [0, 0, -2003], \"material\": {\"emissive\": [0, 1, 0]}}}}"
    "}}";

static void play_with(const char *renderer)
{
    const pid_t process = program_start((const char *const[]){
        built_path("seam"), "run", test_write_file("scene.json", scene), "--renderer", renderer,
        "--size", "160x120", "--samples", "1", "--dump", "-", "--screenshot",
        test_scratch_path("last.png"), "--record", test_scratch_path("input.txt"), NULL});
    desktop_window window = {.id = desktop_await_window("Window test")};
    desktop_await_color(&window, 80, 60, HERO);
    desktop_await_color(&window, 20, 110, SKY);

    desktop_act("windowmove %lu 0 0 windowfocus --sync %lu keydown w", window.id, window.id);
    desktop_await_color(&window, 20, 110, GOAL);
    desktop_act("keyup w");

    desktop_act("windowsize --sync %lu 400 300", window.id);
    desktop_await_color(&window, 200, 150, HERO);
    desktop_await_color(&window, 200, 190, GOAL);

    // The hero grows on the screen as the wheel brings the camera closer.
    desktop_act("mousemove 100 100 mousedown 1 mousemove 130 100 mouseup 1");
    desktop_act("click --repeat 20 --delay 1 4");
    desktop_await_color(&window, 200, 190, HERO);

    desktop_press_close(&window);
    const program_result result = program_finish(process);
    assert_done(result);
    assert_string_equal(result.errors, "");
    assert_true(dumped_numbers(result.output, "\"Hero\": {", "\"position").z < -5);
    assert_true(dumped_numbers(result.output, "\"Camera\"", "\"alpha").x > SEAM_PI / 2 + 0.02F);
    assert_contains(read_text(test_scratch_path("input.txt")), " down KeyW\n");

    seam_image image = read_picture(test_scratch_path("last.png"));
    assert_true(image.width == 400 && image.height == 300);
    seam_image_release(&image, NULL);
}

static void soft_plays_in_a_window(void **state)
{
    play_with("soft");
}

static void gl_plays_in_a_window(void **state)
{
    play_with("gl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soft_plays_in_a_window),
        cmocka_unit_test(gl_plays_in_a_window),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
