// Actions, their bindings, and both in recordings.
#include "support/support.h"

#include <seam/input/actions.h>

#include <string.h>

static test_probe probe;
static seam_input *input;

static int set_up(void **state)
{
    probe = (test_probe){0};
    input = seam_input_create(&(seam_input_desc){test_context(&probe)}, NULL);
    return 0;
}

static int tear_down(void **state)
{
    seam_input_destroy(input);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define ACTION_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define PUSH(...) assert_true(seam_input_push(input, &(seam_input_event){__VA_ARGS__}))

/// Plays a recording as far as its first step.
static void play(const char *text)
{
    assert_true(seam_input_play(input, "walk.txt", text, strlen(text), NULL));
    seam_input_begin_step(input);
}

static seam_vec2 movement(void)
{
    return seam_input_vector(input, "moveLeft", "moveRight", "moveBackward", "moveForward");
}

static void a_stick_counts_past_a_round_dead_zone(void **state)
{
    play("0 pad-axis 0 0 0.1");
    assert_false(seam_input_action(input, "moveRight").held);
    assert_near(movement().x, 0, 0);
    play("0 pad-axis 0 1 -0.5");
    assert_true(seam_input_action(input, "moveForward").pressed);
    assert_near(seam_input_action(input, "moveForward").value, 0.5, 0);
    assert_near(movement().x, 0.1, 1e-6);
    assert_near(movement().y, 0.5, 0);
    play("0 pad-disconnect 0\n0 down KeyA\n0 down ArrowDown");
    assert_true(seam_input_action(input, "moveForward").released);
    assert_near(movement().x, -0.707107, 1e-6);
    assert_near(movement().y, -0.707107, 1e-6);
}

static void a_filter_chooses_the_pad_and_the_controls(void **state)
{
    play("0 pad-down 1 0\n0 down ArrowUp");
    assert_false(seam_input_action(input, "jump").held);
    assert_true(seam_input_filter_action(input, "jump", &(seam_action_filter){1}).held);
    assert_false(
        seam_input_filter_action(input, "jump", &(seam_action_filter){1, .no_buttons = true}).held);
    assert_false(seam_input_filter_action(input, "jump", &(seam_action_filter){99}).held);
    const seam_action_filter filter = {.except = (const char *[]){"aimUp"}, .except_count = 1};
    assert_false(seam_input_filter_action(input, "moveForward", &filter).held);
}

static void the_first_control_to_go_down_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"0 down KeyJ\n0 down KeyK", "KeyJ"},   {"0 press right", "MouseRight"},
        {"0 pad-down 2 16", "PadHome"},         {"0 pad-down 0 7", "PadRightTrigger"},
        {"0 pad-axis 0 1 -0.8", "LeftStickUp"}, {"0 pad-axis 0 2 0.8", "RightStickRight"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        play(cases[i][0]);
        assert_string_equal(seam_input_pressed_control(input), cases[i][1]);
    }
    play("0 pad-axis 0 2 1\n0 pad-axis 0 3 0.3\n0 up KeyJ");
    assert_null(seam_input_pressed_control(input));
}

static void a_mistake_is_named_and_changes_nothing(void **state)
{
    const char *nine[] = {"KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI"};
    assert_false(seam_input_rebind(input, "jump", (const char *[]){"KeyJ", "PadSuoth"}, 2));
    assert_contains(probe.log, "did you mean \"PadSouth\"");
    assert_false(seam_input_rebind(input, "jump", nine, 9));
    assert_int_equal(seam_input_error(input)->code, SEAM_ERROR_LIMIT);
    assert_false(seam_input_rebind(input, "jumpp", nine, 1));
    assert_contains(probe.log, "did you mean \"jump\"");
    assert_false(seam_input_define_action(input, "two words", nine, 1));
    assert_false(seam_input_define_action(input, NULL, nine, 1));
    assert_string_equal(seam_input_binding(input, "jump", 0), "Space");

    seam_input_action(input, "fly");
    seam_input_action(input, "fly");
    assert_int_equal(probe.warnings, 1);
    assert_false(seam_input_push(input, &(seam_input_event){SEAM_INPUT_ACTION, .action = "fly"}));
    const char *text = "0 bind jump KeyJ Pad";
    assert_false(seam_input_play(input, "walk.txt", text, strlen(text), NULL));
    assert_contains(probe.log, "walk.txt:1:18: no control is named \"Pad\"");
}

static void there_is_a_limit_to_actions(void **state)
{
    char name[16] = "first";
    for (uint32_t i = 0; seam_input_define_action(input, name, NULL, 0); i++) {
        (void)snprintf(name, sizeof name, "action%u", i);
    }
    assert_int_equal(seam_input_error(input)->code, SEAM_ERROR_LIMIT);
    assert_non_null(seam_input_action_name(input, SEAM_MAX_ACTIONS - 1));
    assert_null(seam_input_action_name(input, SEAM_MAX_ACTIONS));
}

static void a_recording_leaves_the_bindings_of_its_watcher_alone(void **state)
{
    assert_true(seam_input_rebind(input, "jump", (const char *[]){"KeyJ"}, 1));
    play("0 down Space\n0 down KeyX\n0 bind attack KeyX");
    seam_input_begin_step(input);
    assert_true(seam_input_action(input, "jump").held && seam_input_action(input, "attack").held);
    PUSH(SEAM_INPUT_WHEEL, .wheel = 1);
    assert_string_equal(seam_input_binding(input, "jump", 0), "KeyJ");
    assert_string_equal(seam_input_binding(input, "attack", 0), "KeyE");
}

// ---- Against a model ----

enum {
    STEPS = 400,
    CONTROLS = 4,
    DRIVEN = CONTROLS,
};

static const char *const controls[CONTROLS] = {"Space", "PadSouth", "MouseLeft", "LeftStickUp"};

/// Each has a bit for each control, and one for being driven.
typedef struct model {
    uint32_t down, bound;
    seam_action_state jump;
} model;

static void settle(model *now)
{
    const bool is_held = (now->down & (now->bound | 1U << DRIVEN)) != 0;
    now->jump.pressed |= is_held && !now->jump.held;
    now->jump.released |= !is_held && now->jump.held;
    now->jump.held = is_held;
}

static void rebind_at_random(model *now, seam_random *random)
{
    const char *chosen[CONTROLS];
    uint32_t count = 0;
    now->bound = seam_random_below(random, 1 << CONTROLS);
    for (uint32_t i = 0; i < CONTROLS; i++) {
        if (now->bound >> i & 1) {
            chosen[count++] = controls[i];
        }
    }
    const bool is_usual = now->bound == 3;
    assert_true(is_usual ? seam_input_reset_bindings(input, "jump")
                         : seam_input_rebind(input, "jump", chosen, count));
}

static void toggle(model *now, uint32_t control)
{
    now->down ^= 1U << control;
    const bool is_down = now->down >> control & 1;
    const seam_input_event events[] = {
        {is_down ? SEAM_INPUT_KEY_DOWN : SEAM_INPUT_KEY_UP, SEAM_KEY(Space)},
        {is_down ? SEAM_INPUT_PAD_DOWN : SEAM_INPUT_PAD_UP, .pad_button = SEAM_PAD_SOUTH},
        {is_down ? SEAM_INPUT_BUTTON_DOWN : SEAM_INPUT_BUTTON_UP, .button = SEAM_BUTTON_LEFT},
        {SEAM_INPUT_PAD_AXIS, .pad_axis = SEAM_PAD_LEFT_Y, .axis_value = is_down ? -0.6F : -0.1F},
        {SEAM_INPUT_ACTION, .action = "jump", .axis_value = is_down ? 0.3F : 0},
    };
    assert_true(seam_input_push(input, &events[control]));
    settle(now);
}

static void assert_jump_is(seam_action_state expected)
{
    const seam_action_state jump = seam_input_action(input, "jump");
    assert_int_equal(jump.held, expected.held);
    assert_int_equal(jump.pressed, expected.pressed);
    assert_int_equal(jump.released, expected.released);
}

static void any_play_with_rebinding_follows_a_model_and_replays_alike(void **state)
{
    seam_random random = {19};
    seam_action_state seen[STEPS];
    model now = {0};
    rebind_at_random(&now, &random);
    seam_input_start_recording(input, 0);
    for (uint32_t step = 0; step < STEPS; step++) {
        now.jump = (seam_action_state){now.jump.held};
        if (seam_random_below(&random, 5) == 0) {
            rebind_at_random(&now, &random);
        }
        settle(&now);
        for (uint32_t left = seam_random_below(&random, 4); left > 0; left--) {
            toggle(&now, seam_random_below(&random, CONTROLS + 1));
        }
        seam_input_begin_step(input);
        assert_jump_is(now.jump);
        seen[step] = seam_input_action(input, "jump");
    }
    seam_bytes text;
    assert_true(seam_input_write_recording(input, &text));
    assert_contains(text.data, "version 2\n");

    const seam_context context = test_context(&probe);
    seam_input_destroy(input);
    input = seam_input_create(&(seam_input_desc){context}, NULL);
    assert_true(seam_input_rebind(input, "jump", NULL, 0));
    play(text.data);
    seam_free(&context.allocator, text.data);
    for (uint32_t step = 0; step < STEPS; step++) {
        assert_jump_is(seen[step]);
        assert_near(seam_input_action(input, "jump").value, seen[step].value, 0);
        seam_input_begin_step(input);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ACTION_TEST(a_stick_counts_past_a_round_dead_zone),
        ACTION_TEST(a_filter_chooses_the_pad_and_the_controls),
        ACTION_TEST(the_first_control_to_go_down_is_named),
        ACTION_TEST(a_mistake_is_named_and_changes_nothing),
        ACTION_TEST(there_is_a_limit_to_actions),
        ACTION_TEST(a_recording_leaves_the_bindings_of_its_watcher_alone),
        ACTION_TEST(any_play_with_rebinding_follows_a_model_and_replays_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
