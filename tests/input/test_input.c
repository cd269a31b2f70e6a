// What a step sees of the keyboard, the pointer and gamepads.
#include "support/support.h"

#include <seam/input.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct rig {
    test_probe probe;
    seam_bus *bus;
    seam_input *input;
    char heard[512];
} rig;

static void hear(void *user, const seam_message *message)
{
    rig *self = user;
    const bool is_key = seam_bus_event_type(self->bus, message->event) == &seam_key_payload_type;
    const size_t used = strlen(self->heard);
    snprintf(self->heard + used, sizeof self->heard - used, "%s(%s) ",
             seam_bus_event_name(self->bus, message->event),
             is_key ? ((const seam_key_payload *)message->payload)->code : "");
}

static int set_up(void **state)
{
    rig *self = *state = test_calloc(1, sizeof *self);
    const seam_context context = test_context(&self->probe);
    self->bus = seam_bus_create(&context, NULL);
    self->input = seam_input_create(&(seam_input_desc){context, self->bus}, NULL);
    seam_bus_on_any(self->bus, hear, self);
    return 0;
}

static int tear_down(void **state)
{
    rig *self = *state;
    seam_input_destroy(self->input);
    seam_bus_destroy(self->bus);
    assert_int_equal(self->probe.live_bytes, 0);
    test_free(self);
    return 0;
}

#define PUSH(self, ...) seam_input_push((self)->input, &(seam_input_event){__VA_ARGS__})

static void push_key(rig *self, seam_input_kind kind, const char *code)
{
    assert_true(PUSH(self, kind, seam_key_find(code)));
}

static void keys_have_their_w3c_codes(void **state)
{
    assert_int_equal(seam_key_find("KeyA").id, 4);
    assert_int_equal(seam_key_find("ArrowUp").id, 82);
    assert_int_equal(seam_key_find("W").id, 0);
    assert_int_equal(seam_key_find("").id, 0);
    assert_int_equal(seam_key_find("KxyA").id, 0);
    assert_int_equal(seam_key_find("\xff\xfe").id, 0);
    assert_string_equal(seam_key_code(SEAM_KEY(KeyW)), "KeyW");
    assert_string_equal(seam_key_code(SEAM_KEY(MetaRight)), "MetaRight");
    for (uint32_t id = 0; id < 600; id++) {
        const char *code = seam_key_code((seam_key){id});
        assert_true(code == NULL || seam_key_find(code).id == id);
    }
}

static void a_tap_between_steps_is_seen_by_exactly_one(void **state)
{
    rig *self = *state;
    push_key(self, SEAM_INPUT_KEY_DOWN, "Space");
    push_key(self, SEAM_INPUT_KEY_UP, "Space");
    assert_false(seam_input_is_down(self->input, "Space"));

    seam_input_begin_step(self->input);
    const seam_switch tap = seam_input_key(self->input, seam_key_find("Space"));
    assert_true(tap.pressed && tap.released && !tap.held);
    assert_true(seam_input_is_down(self->input, "Space"));
    assert_true(seam_input_key_is_down(self->input, SEAM_KEY(Space)));
    assert_false(seam_input_key_is_down(self->input, SEAM_KEY(Tab)));

    seam_input_begin_step(self->input);
    assert_false(seam_input_is_down(self->input, "Space"));
    assert_string_equal(self->heard, "keyboard.keydown(Space) input.actionPressed() "
                                     "keyboard.keyup(Space) input.actionReleased() ");
}

static void losing_the_focus_releases_keys_and_buttons(void **state)
{
    rig *self = *state;
    push_key(self, SEAM_INPUT_KEY_DOWN, "KeyW");
    PUSH(self, SEAM_INPUT_BUTTON_DOWN, .button = SEAM_BUTTON_RIGHT);
    seam_input_begin_step(self->input);
    seam_input_begin_step(self->input);
    assert_true(seam_input_is_down(self->input, "KeyW"));

    PUSH(self, SEAM_INPUT_FOCUS_LOST);
    seam_input_begin_step(self->input);
    assert_false(seam_input_is_down(self->input, "KeyW"));
    assert_true(seam_input_pointer(self->input)->buttons[SEAM_BUTTON_RIGHT].released);
    assert_contains(self->heard, "keyboard.keyup(KeyW) mouse.up()");
}

static void a_drag_is_the_motion_made_with_the_button_down(void **state)
{
    rig *self = *state;
    PUSH(self, SEAM_INPUT_POINTER_MOVE, .position = {10, 10}, .motion = {5, 0});
    PUSH(self, SEAM_INPUT_BUTTON_DOWN);
    PUSH(self, SEAM_INPUT_POINTER_MOVE, .position = {13, 14}, .motion = {3, 4});
    PUSH(self, SEAM_INPUT_BUTTON_UP);
    PUSH(self, SEAM_INPUT_WHEEL, .wheel = 2);
    seam_input_begin_step(self->input);
    const seam_pointer *pointer = seam_input_pointer(self->input);
    assert_true(pointer->motion.x == 8 && pointer->drag.x == 3 && pointer->drag.y == 4);
    assert_true(pointer->wheel == 2);

    seam_input_begin_step(self->input);
    assert_true(pointer->motion.x == 0 && pointer->wheel == 0 && pointer->position.y == 14);
}

static void typed_text_is_utf8_for_one_step(void **state)
{
    rig *self = *state;
    PUSH(self, SEAM_INPUT_TEXT, .character = 'a');
    PUSH(self, SEAM_INPUT_TEXT, .character = 0x732B);
    seam_input_begin_step(self->input);
    assert_string_equal(seam_input_text(self->input), "a猫");
    seam_input_begin_step(self->input);
    assert_string_equal(seam_input_text(self->input), "");
}

static void unplugging_a_pad_lets_go_of_it(void **state)
{
    rig *self = *state;
    PUSH(self, SEAM_INPUT_PAD_CONNECTED, .pad = 1);
    PUSH(self, SEAM_INPUT_PAD_DOWN, .pad = 1, .pad_button = SEAM_PAD_START);
    PUSH(self, SEAM_INPUT_PAD_AXIS, .pad = 1, .pad_axis = SEAM_PAD_LEFT_Y, .axis_value = -0.5F);
    seam_input_begin_step(self->input);
    const seam_pad *pad = seam_input_pad(self->input, 1);
    assert_true(pad->connected && pad->buttons[SEAM_PAD_START].held);
    assert_true(pad->axes[SEAM_PAD_LEFT_Y] == -0.5F);

    PUSH(self, SEAM_INPUT_PAD_DISCONNECTED, .pad = 1);
    seam_input_begin_step(self->input);
    assert_false(pad->connected || pad->buttons[SEAM_PAD_START].held);
    assert_true(pad->axes[SEAM_PAD_LEFT_Y] == 0);
    assert_string_equal(self->heard, "gamepad.connected() gamepad.disconnected() ");
}

static void events_that_make_no_sense_are_dropped(void **state)
{
    rig *self = *state;
    assert_false(PUSH(self, SEAM_INPUT_KEY_DOWN, .key = {100000}));
    assert_false(PUSH(self, SEAM_INPUT_POINTER_MOVE, .position = {NAN, 0}));
    assert_false(PUSH(self, SEAM_INPUT_BUTTON_DOWN, .button = SEAM_BUTTONS));
    assert_false(PUSH(self, SEAM_INPUT_PAD_DOWN, .pad = SEAM_MAX_PADS));
    assert_false(PUSH(self, SEAM_INPUT_TEXT, .character = 0xD800));
    assert_false(seam_input_is_down(NULL, "KeyW"));
}

// ---- Recordings ----

static bool play(rig *self, const char *text, uint64_t *seed)
{
    return seam_input_play(self->input, "walk.txt", text, strlen(text), seed);
}

static void a_recording_replays_as_it_was_made(void **state)
{
    rig *self = *state;
    const char *text = "version 1\nseed 7\n0 down KeyW\n0 move 1.5 2 0.1 -3\n0 press left\n"
                       "2 wheel -1\n2 type U+0023\n3 lock\n3 pad-connect 0\n3 pad-down 0 9\n"
                       "4 pad-axis 0 1 0.25\n5 blur\n";
    uint64_t seed = 0;
    assert_true(play(self, text, &seed));
    assert_int_equal(seed, 7);
    seam_input_start_recording(self->input, seed);
    assert_false(PUSH(self, SEAM_INPUT_WHEEL, .wheel = 1));
    while (seam_input_is_playing(self->input)) {
        seam_input_begin_step(self->input);
    }
    seam_bytes written;
    assert_true(seam_input_write_recording(self->input, &written));
    assert_string_equal(written.data, text);
    const seam_context context = test_context(&self->probe);
    seam_free(&context.allocator, written.data);
}

static void a_recording_reads_as_people_save_it(void **state)
{
    rig *self = *state;
    assert_true(play(
        self, "\xEF\xBB\xBF# A note\r\n\r\n  1\tup KeyW  # out of order\r\n0 down KeyW", NULL));
    seam_input_begin_step(self->input);
    assert_string_equal(self->heard, "keyboard.keydown(KeyW) input.actionPressed() ");
    seam_input_begin_step(self->input);
    assert_false(seam_input_is_down(self->input, "KeyW"));
}

static void a_mistake_in_a_recording_is_placed_and_named(void **state)
{
    rig *self = *state;
    static const char *const cases[][2] = {
        {"0 down KeyW\n1 down Keyw1", "walk.txt:2:8: "},
        {"0 jump", "walk.txt:1:3: "},
        {"-1 down KeyW", "walk.txt:1:1: "},
        {"0 move 1", "the line ends early"},
        {"0 wheel 1,5", "walk.txt:1:9: "},
        {"version 3", "version"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        self->probe.log[0] = '\0';
        assert_false(play(self, cases[i][0], NULL));
        assert_contains(self->probe.log, cases[i][1]);
        assert_false(seam_input_is_playing(self->input));
    }
}

#define INPUT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_have_their_w3c_codes),
        INPUT_TEST(a_tap_between_steps_is_seen_by_exactly_one),
        INPUT_TEST(losing_the_focus_releases_keys_and_buttons),
        INPUT_TEST(a_drag_is_the_motion_made_with_the_button_down),
        INPUT_TEST(typed_text_is_utf8_for_one_step),
        INPUT_TEST(unplugging_a_pad_lets_go_of_it),
        INPUT_TEST(events_that_make_no_sense_are_dropped),
        INPUT_TEST(a_recording_replays_as_it_was_made),
        INPUT_TEST(a_recording_reads_as_people_save_it),
        INPUT_TEST(a_mistake_in_a_recording_is_placed_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
