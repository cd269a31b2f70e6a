// Menus and their pause, rebinding, the controls of a touch screen, and replays of it all.
#include "hands.h"

#include <string.h>

#define HERO ENTITY("Hero", "'MeshPrimitive': {}, 'KeyboardMover': {}, 'Jump': {}")
#define GAME                                                                                       \
    HERO ENTITY("Eye", "'ArcCamera': {}") ENTITY("Rules", "'Round': {}")                           \
        ENTITY("Title", "'Menu': {'closable': false, 'once': true}") CHILD(                        \
            "Play", "Title", "'Button': {'text': 'Play', 'close': true}")                          \
            ENTITY("Pause", "'Menu': {'action': 'pause'}") CHILD(                                  \
                "Resume", "Pause", "'Button': {'text': 'Resume', 'close': true}")                  \
                CHILD("More", "Pause", "'Button': {'text': 'Options', 'open': 'Options'}") CHILD(  \
                    "Again", "Pause", "'Button': {'text': 'Restart', 'emit': 'round.restart'}")    \
                    CHILD("Win", "Pause",                                                          \
                          "'Button': {'text': 'Win', 'emit': 'round.win', 'close': true}")         \
                        ENTITY("Options", "'Menu': {'open': false}")                               \
                            CHILD("Keys", "Options", "'Bindings': {}")                             \
                                CHILD("Pace", "Options",                                           \
                                      "'Slider': {'field': 'KeyboardMover.speed', 'max': 20}")     \
                                    CHILD("Name", "Options", "'TextField': {}")

static bool is_paused(const test_arena *arena)
{
    return seam_world_clock(arena->world)->paused;
}

static void start(test_arena *arena)
{
    arena_load(arena, GAME);
    hands_keys(arena, "Enter");
    arena_forget(arena);
}

static void a_title_holds_the_game_until_it_is_closed_and_only_once(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GAME);
    assert_true(is_paused(arena));
    hands_keys(arena, "KeyW Escape KeyR");
    assert_true(is_paused(arena) && hands_sees(arena, "Play"));
    assert_int_equal(arena_heard(arena, "keyboard.keydown"), 0);
    hands_keys(arena, "Enter");
    assert_false(is_paused(arena) || hands_sees(arena, "Play"));
    hands_keys(arena, "Escape ArrowDown ArrowDown Enter");
    assert_int_equal(arena_heard(arena, "round.restart"), 1);
    assert_false(is_paused(arena) || hands_sees(arena, "Play") || hands_sees(arena, "Resume"));
}

static void menus_stack_and_keep_their_focus_only_while_open(void **state)
{
    test_arena *arena = *state;
    start(arena);
    hands_pad(arena, SEAM_PAD_START);
    hands_pad(arena, SEAM_PAD_DOWN);
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_true(hands_sees(arena, "Keys") && !hands_sees(arena, "Resume"));
    hands_pad(arena, SEAM_PAD_EAST);
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_true(hands_sees(arena, "Keys"));
    hands_keys(arena, "Escape Escape Escape Enter");
    assert_false(is_paused(arena));
    assert_int_equal(arena_heard(arena, "ui.opened"), 4);
    assert_int_equal(arena_heard(arena, "ui.closed"), 4);
    assert_int_equal(arena_heard(arena, "input.actionPressed"), 0);
}

static void closing_a_menu_ends_no_other_pause(void **state)
{
    test_arena *arena = *state;
    start(arena);
    hands_keys(arena, "Escape ArrowUp Enter");
    assert_true(is_paused(arena) && hands_reads(arena, "R to play again"));
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_true(hands_reads(arena, "Pad start to play again"));
    hands_pad(arena, SEAM_PAD_START);
    assert_false(is_paused(arena));
}

static void what_was_held_is_let_go_under_a_menu(void **state)
{
    test_arena *arena = *state;
    const seam_input *input = seam_world_input(arena->world);
    start(arena);
    hands_send(arena, (seam_input_event){SEAM_INPUT_KEY_DOWN, SEAM_KEY(KeyD)});
    hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_AXIS, .axis_value = -1});
    hands_keys(arena, "Escape");
    hands_send(arena, (seam_input_event){SEAM_INPUT_KEY_UP, SEAM_KEY(KeyD)});
    hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_AXIS, .axis_value = -0.3F});
    hands_keys(arena, "Escape");
    assert_false(seam_input_action(input, "moveRight").held ||
                 seam_input_action(input, "moveLeft").held);
}

static void a_saved_game_keeps_its_open_menus(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = seam_game_loader(arena->game);
    start(arena);
    hands_keys(arena, "Escape ArrowDown Enter");
    const char *path = test_scratch_path("save.json");
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    hands_keys(arena, "Escape Escape");
    assert_non_null(seam_loader_restore(loader, path));
    arena_run(arena, 1);
    assert_true(is_paused(arena) && hands_sees(arena, "Keys"));
    hands_keys(arena, "Escape Escape");
    assert_false(is_paused(arena));
}

static void an_event_or_a_write_opens_a_menu(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("End", "'Menu': {'openOn': 'round.win', 'pause': false}")
                          ENTITY("Bag", "'Menu': {'open': false}"));
    arena_emit(arena, "round.win", NULL, NULL);
    arena_run(arena, 1);
    assert_true(hands_sees(arena, "End") && !is_paused(arena));
    ((seam_ui_menu *)arena_edit(arena, "Bag", &seam_ui_menu_type))->open = true;
    arena_run(arena, 1);
    assert_true(hands_sees(arena, "Bag") && is_paused(arena));
    seam_entity_destroy(arena->world, arena_entity(arena, "Bag"));
    arena_emit(arena, "ui.close", NULL, NULL);
    arena_run(arena, 1);
    assert_false(hands_sees(arena, "End") || is_paused(arena));
}

// ---- Rebinding ----

static void assert_controls(const test_arena *arena, const char *action, const char *expected)
{
    char all[128] = "";
    const char *control = NULL;
    for (uint32_t i = 0;
         (control = seam_input_binding(seam_world_input(arena->world), action, i)) != NULL; i++) {
        (void)snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i > 0 ? " " : "",
                       control);
    }
    assert_string_equal(all, expected);
}

static void a_row_takes_the_next_control_of_either_device(void **state)
{
    test_arena *arena = *state;
    start(arena);
    hands_keys(arena, "Escape ArrowDown Enter");
    assert_true(hands_reads(arena, "Move forward") && hands_reads(arena, "W, Up"));
    assert_false(hands_reads(arena, "Attack"));
    hands_keys(arena, "Enter Escape Enter KeyS");
    assert_controls(arena, "moveForward", "KeyS LeftStickUp");
    assert_controls(arena, "moveBackward", "ArrowDown LeftStickDown");
    hands_keys(arena, "Enter");
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_controls(arena, "moveForward", "PadSouth KeyS");
    assert_controls(arena, "jump", "LeftStickUp Space");
    assert_true(hands_reads(arena, "Left stick up"));

    hands_pad(arena, SEAM_PAD_SOUTH);
    arena_run(arena, 301);
    hands_pad(arena, SEAM_PAD_NORTH);
    assert_controls(arena, "moveForward", "PadSouth KeyS");
    hands_click(arena, hands_find(arena, "Reset controls"));
    assert_controls(arena, "jump", "Space PadSouth");
}

static void no_binding_takes_a_menu_from_the_player(void **state)
{
    test_arena *arena = *state;
    start(arena);
    seam_input_rebind(seam_world_input(arena->world), "pause", (const char *[]){"PadSouth", "KeyS"},
                      2);
    hands_pad(arena, SEAM_PAD_SOUTH);
    hands_keys(arena, "KeyS");
    hands_pad(arena, SEAM_PAD_SOUTH);
    assert_true(hands_reads(arena, "Reset controls"));
}

static void a_control_of_an_action_with_no_row_cannot_be_chosen(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ENTITY("Rules", "'Round': {}")
                          ENTITY("Keys", "'Menu': {}, 'Bindings': {'actions': ['jump']}"));
    hands_keys(arena, "Enter KeyR");
    assert_controls(arena, "jump", "Space PadSouth");
    hands_keys(arena, "KeyF");
    assert_controls(arena, "jump", "KeyF PadSouth");
}

// ---- A touch screen ----

static const seam_vec2 stick = {16 + 68, 720 - 16 - 68};

static void fingers_walk_jump_and_turn_the_camera_at_once(void **state)
{
    test_arena *arena = *state;
    const seam_input *input = seam_world_input(arena->world);
    arena_load(arena, GAME);
    arena_run(arena, 1);
    hands_tap(arena, hands_point(arena, "Play", 0.5F, 0.5F));
    assert_false(hands_reads(arena, "Restart") || hands_reads(arena, "Attack"));
    const seam_arc_camera *camera = arena_edit(arena, "Eye", &seam_arc_camera_type);
    const seam_arc_camera before = *camera;
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, stick);
    hands_touch(arena, SEAM_INPUT_TOUCH_MOVE, 0, (seam_vec2){600, stick.y});
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 1, hands_find(arena, "Jump"));
    assert_near(seam_input_action(input, "moveRight").value, 1, 1e-6);
    assert_int_equal(arena_heard(arena, "jump.started"), 1);
    assert_true(camera->alpha == before.alpha);
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 2, (seam_vec2){600, 300});
    hands_touch(arena, SEAM_INPUT_TOUCH_MOVE, 2, (seam_vec2){700, 300});
    assert_true(camera->alpha > before.alpha && camera->distance == before.distance);

    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 3, hands_find(arena, "II"));
    assert_true(is_paused(arena));
    hands_touch(arena, SEAM_INPUT_TOUCH_UP, 0, stick);
    assert_false(seam_input_action(input, "moveRight").held);
}

static void two_fingers_that_spread_turn_the_wheel(void **state)
{
    test_arena *arena = *state;
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, (seam_vec2){100, 100});
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 1, (seam_vec2){200, 100});
    hands_touch(arena, SEAM_INPUT_TOUCH_MOVE, 1, (seam_vec2){300, 100});
    const seam_pointer *pointer = seam_input_pointer(seam_world_input(arena->world));
    assert_near(pointer->wheel, 23.0 / 3, 1e-5);
    assert_true(pointer->buttons[SEAM_BUTTON_LEFT].held && pointer->position.x == 100);
    hands_touch(arena, SEAM_INPUT_TOUCH_UP, 0, (seam_vec2){100, 100});
    assert_true(pointer->buttons[SEAM_BUTTON_LEFT].released);
}

static void an_input_map_chooses_the_touch_controls(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ENTITY(
                          "Map", "'InputMap': {'actions': {'airDash': []}, 'touch': ['airDash']}"));
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, stick);
    assert_int_equal(arena_heard(arena, "mouse.down"), 1);
    assert_false(hands_reads(arena, "Jump"));
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 1, hands_find(arena, "Air dash"));
    assert_true(seam_input_action(seam_world_input(arena->world), "airDash").held);
    hands_keys(arena, "KeyZ");
    assert_false(hands_reads(arena, "Air dash") ||
                 seam_input_action(seam_world_input(arena->world), "airDash").held);
}

// ---- Replays ----

static seam_input_event random_event(seam_random *random)
{
    static const uint8_t keys[] = {SEAM_KEY_ID_Enter, SEAM_KEY_ID_Escape, SEAM_KEY_ID_ArrowDown,
                                   SEAM_KEY_ID_KeyD,  SEAM_KEY_ID_Tab,    SEAM_KEY_ID_Backspace};
    seam_input_event event = {
        seam_random_below(random, SEAM_INPUT_WINDOW),
        {keys[seam_random_below(random, SEAM_COUNT(keys))]},
        .position = {seam_random_between(random, 0, 390), seam_random_between(random, 0, 400)},
        .wheel = seam_random_between(random, -2, 2),
        .character = 'a' + seam_random_below(random, 26),
        .pad_button = seam_random_below(random, SEAM_PAD_BUTTONS),
        .pad_axis = seam_random_below(random, 2),
        .axis_value = seam_random_between(random, -1, 1),
        .action = "pause",
        .finger = seam_random_below(random, 2),
    };
    return event;
}

static seam_bytes dump_and_close(test_arena *arena)
{
    seam_bytes dump;
    assert_true(seam_loader_save_text(seam_game_loader(arena->game), NULL, NULL, &dump));
    const seam_bytes copy = {seam_string_copy(NULL, dump.data), dump.size};
    seam_free(&seam_world_context(arena->world)->allocator, dump.data);
    arena_close(arena);
    assert_string_equal(arena->probe.log, "");
    return copy;
}

/// The replay has another window, and draws few of its steps.
static void any_input_replays_alike(void **state)
{
    static test_arena played;
    static test_arena replayed;
    const uint32_t steps = 400;
    uint32_t changes = 0;
    for (seam_random random = {1}; changes < test_rounds(8, 1000);) {
        arena_open(&played, &(seam_game_desc){.width = 390, .height = 400});
        arena_load(&played, GAME);
        seam_input *input = seam_world_input(played.world);
        seam_input_start_recording(input, 0);
        for (uint32_t step = 0; step < steps; step++) {
            for (uint32_t left = seam_random_below(&random, 5); left > 0; left--) {
                const seam_input_event event = random_event(&random);
                seam_input_push(input, &event);
            }
            arena_run(&played, 1);
        }
        seam_bytes recording;
        assert_true(seam_input_write_recording(input, &recording));
        arena_open(&replayed, NULL);
        arena_load(&replayed, GAME);
        arena_input(&replayed, recording.data);
        seam_free(&seam_world_context(played.world)->allocator, recording.data);
        for (uint32_t step = 0; step < steps; step++) {
            assert_true(step % 50 == 0 ? seam_game_frame(replayed.game, 1.0 / 60)
                                       : seam_world_step(replayed.world));
        }
        assert_string_equal(replayed.heard, played.heard);
        changes += arena_heard(&played, "ui.changed");
        const seam_bytes dumps[] = {dump_and_close(&played), dump_and_close(&replayed)};
        assert_string_equal(dumps[1].data, dumps[0].data);
        seam_free(NULL, dumps[0].data);
        seam_free(NULL, dumps[1].data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(no_binding_takes_a_menu_from_the_player),
        ARENA_TEST(a_control_of_an_action_with_no_row_cannot_be_chosen),
        ARENA_TEST(a_title_holds_the_game_until_it_is_closed_and_only_once),
        ARENA_TEST(menus_stack_and_keep_their_focus_only_while_open),
        ARENA_TEST(closing_a_menu_ends_no_other_pause),
        ARENA_TEST(what_was_held_is_let_go_under_a_menu),
        ARENA_TEST(a_saved_game_keeps_its_open_menus),
        ARENA_TEST(an_event_or_a_write_opens_a_menu),
        ARENA_TEST(a_row_takes_the_next_control_of_either_device),
        ARENA_TEST(fingers_walk_jump_and_turn_the_camera_at_once),
        ARENA_TEST(two_fingers_that_spread_turn_the_wheel),
        ARENA_TEST(an_input_map_chooses_the_touch_controls),
        cmocka_unit_test(any_input_replays_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
