// Several fingers, live and in recordings.
#include "support/support.h"

#include <seam/input.h>

#include <math.h>
#include <string.h>

enum {
    STEPS = 200
};

static void assert_same_touch(const seam_finger *actual, const seam_finger *expected)
{
    assert_memory_equal(&actual->contact, &expected->contact, sizeof actual->contact);
    assert_memory_equal(&actual->position, &expected->position, sizeof actual->position);
    assert_memory_equal(&actual->start, &expected->start, sizeof actual->start);
    assert_int_equal(actual->cancelled, expected->cancelled);
}

static void play(seam_input *input, const char *text)
{
    assert_true(seam_input_play(input, "fingers.txt", text, strlen(text), NULL));
}

static void each_finger_has_its_own_way(void **state)
{
    seam_input *input = seam_input_create(NULL, NULL);
    play(input, "0 touch-down 0 10 20\n0 touch-down 1 100 200\n1 touch-move 0 12 20\n"
                "1 touch-move 0 15 18\n1 touch-up 1 101 200\n2 blur\n3 touch-move 0 50 50");
    const seam_finger *first = seam_input_finger(input, 0);
    const seam_finger *second = seam_input_finger(input, 1);
    seam_input_begin_step(input);
    assert_same_touch(second, &(seam_finger){{true, true}, {100, 200}, {100, 200}});
    seam_input_begin_step(input);
    assert_same_touch(first, &(seam_finger){{true}, {15, 18}, {10, 20}});
    assert_true(first->motion.x == 5 && first->motion.y == -2);
    assert_same_touch(second, &(seam_finger){{.released = true}, {101, 200}, {100, 200}});
    seam_input_begin_step(input);
    assert_true(first->contact.released && first->cancelled && !second->cancelled);
    seam_input_begin_step(input);
    assert_same_touch(first, &(seam_finger){{false}, {15, 18}, {10, 20}});
    seam_input_destroy(input);
}

static void a_finger_that_makes_no_sense_is_refused(void **state)
{
    test_probe probe = {0};
    seam_input *input = seam_input_create(&(seam_input_desc){test_context(&probe)}, NULL);
    assert_false(seam_input_push(
        input, &(seam_input_event){SEAM_INPUT_TOUCH_DOWN, .finger = SEAM_MAX_FINGERS}));
    assert_false(
        seam_input_push(input, &(seam_input_event){SEAM_INPUT_TOUCH_DOWN, .position = {NAN, 0}}));
    assert_false(seam_input_finger(input, UINT32_MAX)->contact.held);
    assert_false(seam_input_finger(NULL, 0)->contact.held);
    const char *text = "0 touch-down 10 1 1";
    assert_false(seam_input_play(input, "fingers.txt", text, strlen(text), NULL));
    assert_contains(probe.log, "fingers.txt:1:14: 10 is too large; the most is 9");
    seam_input_destroy(input);
}

/// Does what a finger could do next, to the input and to a model of it.
static void act(seam_input *input, seam_finger *model, seam_random *random)
{
    const uint32_t finger = seam_random_below(random, SEAM_MAX_FINGERS);
    const seam_vec2 place = {seam_random_between(random, 0, 390),
                             seam_random_between(random, 0, 844)};
    seam_finger *touch = &model[finger];
    const seam_input_kind kind = touch->contact.held
                                     ? SEAM_INPUT_TOUCH_MOVE + seam_random_below(random, 3)
                                     : SEAM_INPUT_TOUCH_DOWN;
    assert_true(
        seam_input_push(input, &(seam_input_event){kind, .position = place, .finger = finger}));
    touch->contact.held = kind == SEAM_INPUT_TOUCH_DOWN || kind == SEAM_INPUT_TOUCH_MOVE;
    touch->contact.pressed |= kind == SEAM_INPUT_TOUCH_DOWN;
    touch->contact.released |= !touch->contact.held;
    touch->cancelled |= kind == SEAM_INPUT_TOUCH_CANCEL;
    touch->start = kind == SEAM_INPUT_TOUCH_DOWN ? place : touch->start;
    touch->position = kind != SEAM_INPUT_TOUCH_CANCEL ? place : touch->position;
}

static void step_and_compare(seam_input *input, const seam_finger *model)
{
    seam_input_begin_step(input);
    for (uint32_t i = 0; i < SEAM_MAX_FINGERS; i++) {
        assert_same_touch(seam_input_finger(input, i), &model[i]);
    }
}

static void any_fingers_follow_a_model_and_replay_alike(void **state)
{
    static seam_finger models[STEPS][SEAM_MAX_FINGERS];
    seam_random random = {8};
    seam_input *input = seam_input_create(NULL, NULL);
    seam_input_start_recording(input, 0);
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = 0; step > 0 && i < SEAM_MAX_FINGERS; i++) {
            const seam_finger *last = &models[step - 1][i];
            models[step][i] = (seam_finger){{last->contact.held}, last->position, last->start};
        }
        for (uint32_t left = seam_random_below(&random, 6); left > 0; left--) {
            act(input, models[step], &random);
        }
        step_and_compare(input, models[step]);
    }
    seam_bytes text;
    assert_true(seam_input_write_recording(input, &text));
    seam_input_destroy(input);

    input = seam_input_create(NULL, NULL);
    play(input, text.data);
    for (uint32_t step = 0; step < STEPS; step++) {
        step_and_compare(input, models[step]);
    }
    seam_free(NULL, text.data);
    seam_input_destroy(input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_finger_has_its_own_way),
        cmocka_unit_test(a_finger_that_makes_no_sense_is_refused),
        cmocka_unit_test(any_fingers_follow_a_model_and_replay_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
