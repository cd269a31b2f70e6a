// The inspector in a real window, used with a real pointer.
#include "adapters/sdl/desktop.h"
#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HERO = 0xff0000,
    GOAL = 0x00ff00,
    LIT = 0x3366cc,
    UNLIT = 0x292e3d,
};

// The places of controls in a window of 640 x 400.
#define PAUSE 12, 14
#define STEP 90, 14
#define SAVE 155, 14
#define SPEED_ROW 142

// The camera hangs over the hero, so the goal slides under it as the hero walks.
#define SCENE(speed)                                                                               \
    "// Tuned by hand.\n{\"gameTitle\": \"Inspected\", \"entities\": {\n"                          \
    "  \"Camera\": {\"components\": {\"ArcCamera\": {\"target\": \"Hero\", \"beta\": 0.1}}},\n"    \
    "  \"Dark\": {\"components\": {\"HemisphericLight\": {\"intensity\": 0}}},\n"                  \
    "  \"Hero\": {\"components\": {\"KeyboardMover\": {\"speed\": " speed " /* a stroll */},\n"    \
    "    \"MeshPrimitive\": {\"primitive\": \"capsule\", \"height\": 2, \"material\": "            \
    "{\"emissive\": [1, 0, 0]}}}},\n"                                                              \
    "  \"Goal\": {\"components\": {\"MeshPrimitive\": {\"primitive\": \"ground\", \"width\": "     \
    "4000,\n"                                                                                      \
    "    \"depth\": 4000, \"position\": [0, -1, -2003], \"material\": {\"emissive\": [0, 1, "      \
    "0]}}}}\n"                                                                                     \
    "}}"

static void click(int x, int y)
{
    desktop_act("mousemove %d %d click 1", x, y);
}

static pid_t start(desktop_window *window)
{
    const pid_t process = program_start((const char *const[]){
        built_path("seam"), "run", test_write_file("scene.json", SCENE("2")), "--renderer", "soft",
        "--size", "640x400", "--dump", "-", "--record", test_scratch_path("input.txt"), NULL});
    *window = (desktop_window){.id = desktop_await_window("Inspected")};
    desktop_await_color(window, 320, 200, HERO);
    desktop_act("windowmove %lu 0 0 windowfocus --sync %lu mousemove 280 300 key F1", window->id,
                window->id);
    desktop_await_color(window, PAUSE, UNLIT);
    return process;
}

/// The step at which a recording has this event.
static long step_of(const char *recording, const char *event)
{
    const char *line = strstr(recording, event);
    assert_non_null(line);
    while (line[-1] != '\n') {
        line--;
    }
    return strtol(line, NULL, 10);
}

static void dragging_the_speed_slider_makes_the_capsule_faster(void **state)
{
    desktop_window window;
    const pid_t process = start(&window);
    click(320, 200);
    desktop_await_color(&window, 445, SPEED_ROW, LIT);
    desktop_act("mousemove 480 %d mousedown 1 mousemove 560 %d mousemove 639 %d mouseup 1",
                SPEED_ROW, SPEED_ROW, SPEED_ROW);
    desktop_await_color(&window, SAVE, LIT);

    desktop_act("keydown w");
    desktop_await_color(&window, 280, 380, GOAL);
    desktop_act("keyup w");
    click(SAVE);
    desktop_act("mousemove 280 300");
    desktop_await_color(&window, SAVE, UNLIT);
    desktop_act("sleep 0.2");
    desktop_press_close(&window);

    const program_result result = program_finish(process);
    assert_done(result);
    assert_string_equal(result.errors, "");
    const char *recording = read_text(test_scratch_path("input.txt"));
    const long steps = step_of(recording, " up KeyW") - step_of(recording, " down KeyW");
    const float walked = -dumped_numbers(result.output, "\"Hero\": {", "\"position").z;
    assert_near(walked / ((double)steps / 60), 10, 0.01);
    assert_string_equal(read_text(test_scratch_path("scene.json")), SCENE("10"));
    assert_null(strstr(recording, "F1"));
}

static void a_step_while_paused_is_one_step(void **state)
{
    desktop_window window;
    const pid_t process = start(&window);
    click(PAUSE);
    desktop_act("mousemove 280 300");
    desktop_await_color(&window, PAUSE, LIT);
    desktop_act("keydown w sleep 0.2");
    click(STEP);
    desktop_act("sleep 0.2 keyup w");
    click(PAUSE);
    desktop_act("mousemove 280 300");
    desktop_await_color(&window, PAUSE, UNLIT);
    desktop_press_close(&window);
    const program_result result = program_finish(process);
    assert_near(dumped_numbers(result.output, "\"Hero\": {", "\"position").z, -2.0 / 60, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragging_the_speed_slider_makes_the_capsule_faster),
        cmocka_unit_test(a_step_while_paused_is_one_step),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
