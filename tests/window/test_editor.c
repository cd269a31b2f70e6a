// The editor in a real window, used with a real pointer and real keys.
#include "adapters/sdl/desktop.h"
#include "cli/program.h"

#include <signal.h>

enum {
    CRATE = 0xff0000,
    SKY = 0x000000,
    LIT = 0x3366cc,
    UNLIT = 0x292e3d,
};

// Places in a window of 900 x 500, whose camera looks straight down. A unit is 25 pixels.
#define SAVE 192, 12
#define PREFAB 100, 327
#define POSITION_LABEL 600, 85
#define ASIDE 270, 480

#define SCENE(entities)                                                                            \
    "// Built by hand.\n{\"gameTitle\": \"Edited\", \"clearColor\": \"#000\",\n"                   \
    "  \"prefabs\": {\"Crate\": {\"components\": {\"KeyboardMover\": {}, \"MeshPrimitive\":\n"     \
    "    {\"width\": 3, \"depth\": 3, \"material\": {\"emissive\": [1, 0, 0]}}}}},\n"              \
    "  \"entities\": {\n"                                                                          \
    "    \"Dark\": {\"components\": {\"HemisphericLight\": {\"intensity\": 0}}},\n"                \
    "    \"Eye\": {\"components\": {\"ArcCamera\": {\"beta\": 0.01, \"distance\": "                \
    "23.65}}}" entities "\n  }\n}\n"
#define CRATE_AT(name, transform)                                                                  \
    "\n    \"" name "\": {\"prefab\": \"Crate\", \"components\": {\"Transform\": {" transform "}}" \
    "}"

static void click(int x, int y)
{
    desktop_act("mousemove %d %d click 1", x, y);
}

static pid_t start(desktop_window *window)
{
    const pid_t process = program_start((const char *const[]){
        built_path("seam"), "edit", test_write_file("scene.json", SCENE(" // Overhead.")),
        "--renderer", "soft", "--size", "900x500", NULL});
    *window = (desktop_window){.id = desktop_await_window("Edited")};
    desktop_act("windowmove %lu 0 0 windowfocus --sync %lu mousemove 270 480", window->id,
                window->id);
    desktop_await_color(window, SAVE, UNLIT);
    return process;
}

/// It stands at (-4, 0.5, 2).
static void place_crate(desktop_window *window)
{
    click(PREFAB);
    click(350, 300);
    desktop_await_color(window, 330, 280, CRATE);
    desktop_await_color(window, SAVE, LIT);
}

static void a_level_is_built_undone_redone_and_saved(void **state)
{
    desktop_window window;
    const pid_t process = start(&window);
    place_crate(&window);
    // A copy is dragged along X, by its handle.
    desktop_act(
        "key ctrl+d mousemove 420 301 mousedown 1 mousemove 480 305 mousemove 522 305 mouseup 1");
    desktop_await_color(&window, 430, 280, CRATE);
    desktop_act("key ctrl+z key ctrl+z");
    desktop_await_color(&window, 430, 280, SKY);
    desktop_act("key ctrl+y key ctrl+shift+z");
    desktop_await_color(&window, 430, 280, CRATE);

    click(430, 280);
    desktop_act(
        "key 3 mousemove 450 301 mousedown 1 mousemove 440 301 mousemove 405 301 mouseup 1");
    desktop_await_color(&window, 420, 272, SKY);

    // Playing moves both, and stopping brings them back.
    desktop_act("key F5 keydown s");
    desktop_await_color(&window, 330, 280, SKY);
    desktop_act("keyup s key F5");
    desktop_await_color(&window, 330, 280, CRATE);
    assert_string_equal(read_text(test_scratch_path("scene.json")), SCENE(" // Overhead."));

    click(SAVE);
    desktop_act("mousemove %d %d", ASIDE);
    desktop_await_color(&window, SAVE, UNLIT);
    desktop_press_close(&window);
    const program_result result = program_finish(process);
    assert_done(result);
    assert_string_equal(result.errors, "");
    assert_string_equal(
        read_text(test_scratch_path("scene.json")),
        SCENE(", // Overhead." CRATE_AT("Crate", "\"position\": [-4, 0.5, 2]") "," CRATE_AT(
            "Crate2", "\"scale\": [0.5, 0.5, 0.5], \"position\": [0, 0.5, 2]")));
}

static void closing_asks_about_unsaved_work(void **state)
{
    desktop_window window;
    const pid_t process = start(&window);
    place_crate(&window);
    click(POSITION_LABEL);
    desktop_act("sleep 0.3 key Left key BackSpace key minus key 4 key Return");
    desktop_await_color(&window, 372, 125, CRATE);
    desktop_press_close(&window);
    desktop_await_color(&window, SAVE, 0x020206);
    desktop_act("key Escape");
    desktop_await_color(&window, SAVE, LIT);
    desktop_press_close(&window);
    desktop_await_color(&window, SAVE, 0x020206);
    desktop_act("key Return");
    assert_done(program_finish(process));
    assert_string_equal(read_text(test_scratch_path("scene.json")),
                        SCENE(", // Overhead." CRATE_AT("Crate", "\"position\": [-4, 0.5, -4]")));
}

static void a_signal_leaves_unsaved_work_in_a_copy(void **state)
{
    desktop_window window;
    const pid_t process = start(&window);
    place_crate(&window);
    assert_int_equal(kill(process, SIGTERM), 0);
    assert_contains(program_finish(process).errors, "scene.json.edited-1");
    assert_string_equal(read_text(test_scratch_path("scene.json")), SCENE(" // Overhead."));
    assert_contains(read_text(test_scratch_path("scene.json.edited-1")), "[-4, 0.5, 2]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_built_undone_redone_and_saved),
        cmocka_unit_test(closing_asks_about_unsaved_work),
        cmocka_unit_test(a_signal_leaves_unsaved_work_in_a_copy),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
