#include "halfway.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOVER(name, fields) ENTITY(name, AT(1, 0, 0) ", 'Tween': {" fields "}")
#define MOVES "'field': 'Transform.position', "

static void assert_at(const test_arena *arena, const char *name, float x, float y, float z)
{
    assert_vec3_near(arena_position(arena, name), x, y, z, 1e-4);
}

static void it_ends_on_the_step_and_on_the_value(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, MOVER("A", MOVES "'to': [5, 0.1, 0], 'seconds': 2, 'event': 'arrived'")
                          MOVER("B", MOVES "'to': {'y': 2}, 'delay': 0.5")
                              MOVER("C", MOVES "'from': [0, -4, 0], 'relative': true, 'seconds': 2")
                                  ENTITY("D", "'Tween': {" MOVES "'to': [1, 1, 1], 'seconds': 0}"));
    arena_run(arena, 60);
    assert_at(arena, "A", 3, 0.05F, 0);
    assert_at(arena, "B", 1, 1, 0);
    assert_at(arena, "C", 1, -2, 0);
    assert_at(arena, "D", 1, 1, 1);
    const size_t allocations = arena->probe.allocations;
    arena_run(arena, 59);
    assert_int_equal(arena_heard(arena, "arrived"), 0);
    arena_run(arena, 1);
    assert_int_equal(arena->probe.allocations, allocations);
    assert_int_equal(arena_heard(arena, "arrived"), 1);
    assert_vec3_near(arena_position(arena, "A"), 5, 0.1F, 0, 0);
    arena_run(arena, 30);
    assert_int_equal(arena_heard(arena, "tween.ended"), 4);
}

static void it_moves_every_kind_of_number(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        ENTITY("Tint",
               "'Sprite': {'color': '#000'}, 'Tween': {'field': 'Sprite.color', 'to': '#f00'}")
            ENTITY("Fade", "'Sprite': {}, 'Tween': {'field': 'Sprite.color.a', 'to': 0}")
                ENTITY("Film", "'Sprite': {}, 'Tween': {'field': 'Sprite.frame', 'to': 9}")
                    MOVER("Spin", "'field': 'Transform.rotation', 'to': [0, 12.56637, 0]") MOVER(
                        "Turn", "'field': 'Transform.rotation', 'to': [0, 0.7071, 0, -0.7071]")
                        ENTITY("Other", "'Tween': {'field': 'Transform.scale.x', 'to': 5, "
                                        "'target': 'Spin'}"));
    arena_run(arena, 15);
    assert_near(((seam_sprite *)arena_edit(arena, "Tint", &seam_sprite_type))->color.r, 0.25, 1e-6);
    assert_near(((seam_sprite *)arena_edit(arena, "Fade", &seam_sprite_type))->color.a, 0.75, 1e-6);
    assert_int_equal(((seam_sprite *)arena_edit(arena, "Film", &seam_sprite_type))->frame, 2);
    const seam_transform *spin = arena_edit(arena, "Spin", &seam_transform_type);
    const seam_transform *turn = arena_edit(arena, "Turn", &seam_transform_type);
    assert_near(fabsf(seam_quat_yaw(spin->rotation)), SEAM_PI, 1e-4);
    assert_near(seam_quat_yaw(turn->rotation), -SEAM_PI / 8, 1e-4);
    assert_near(spin->scale.x, 2, 1e-6);
    assert_goes_on_alike(arena, 20);
}

static void a_path_is_passed_at_an_even_speed(void **state)
{
    test_arena *arena = *state;
#define CORNER MOVES "'path': [[3, 0, 0], [3, 0, 0], [3, 1, 0]], 'relative': true, 'seconds': 4"
    arena_load(arena, MOVER("Straight", CORNER) MOVER("Curved", CORNER ", 'smooth': true"));
    arena_run(arena, 90);
    assert_at(arena, "Straight", 2.5F, 0, 0);
    arena_run(arena, 90);
    assert_at(arena, "Straight", 4, 0, 0);
    assert_at(arena, "Curved", 4, 0, 0);
    arena_run(arena, 15);
    assert_at(arena, "Straight", 4, 0.25F, 0);
    assert_at(arena, "Curved", 4, 0.203125F, 0);
}

static void events_steer_it(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, MOVER("Door", MOVES "'to': [1, 6, 0], 'playing': false")
                          MOVER("Blink", MOVES "'to': [1, 6, 0], 'whilePaused': true"));
    const struct {
        const char *event;
        uint32_t frames;
        float y;
    } steps[] = {{"tween.reverse", 5, 0},  {"tween.play", 30, 3},    {"tween.stop", 9, 3},
                 {"tween.reverse", 10, 2}, {"tween.play", 100, 6},   {"tween.play", 5, 6},
                 {"tween.restart", 10, 1}, {"tween.reverse", 100, 0}};
    seam_world_set_paused(arena->world, true);
    arena_emit(arena, "tween.play", "Door", NULL);
    arena_run(arena, 10);
    assert_at(arena, "Door", 1, 0, 0);
    assert_at(arena, "Blink", 1, 1, 0);
    seam_world_set_paused(arena->world, false);
    for (uint32_t i = 0; i < SEAM_COUNT(steps); i++) {
        arena_emit(arena, steps[i].event, "Door", NULL);
        arena_run(arena, steps[i].frames);
        assert_at(arena, "Door", 1, steps[i].y, 0);
    }
    assert_int_equal(arena_heard(arena, "tween.ended"), 2);
    assert_int_equal(arena_heard(arena, "tween.returned"), 1);
}

/// Where a loop is at a time, worked out afresh.
static double model_share(double time, double seconds, double delay, double rest, bool pingpong)
{
    const double leg = floor(fmax(time - delay, 0) / (seconds + rest));
    const double share = fmin((fmax(time - delay, 0) - leg * (seconds + rest)) / seconds, 1);
    return pingpong && fmod(leg, 2) == 1 ? 1 - share : share;
}

static void random_loops_keep_time_with_a_model(void **state)
{
    test_arena *arena = *state;
    seam_random random = {3};
    for (int round = 0; round < 12; round++) {
        const float seconds = seam_random_between(&random, 0.05F, 1);
        const float delay = round % 3 == 0 ? 0 : seam_random_between(&random, 0, 1);
        const float rest = round % 4 < 2 ? 0 : seam_random_between(&random, 0, 0.5F);
        char text[512];
        snprintf(text, sizeof text,
                 MOVER("A", "'field': 'Transform.position.y', 'to': 1, 'seconds': %.9g, "
                            "'delay': %.9g, 'rest': %.9g, 'loop': '%s'"),
                 seconds, delay, rest, round % 2 ? "pingpong" : "repeat");
        arena_load(arena, text);
        for (int step = 1; step <= 1500; step++) {
            seam_world_step(arena->world);
            const double time = step * (double)(1.0F / 60);
            const double y = arena_position(arena, "A").y;
            // The step that reaches an end shows that end.
            if (y != 0 && y != 1) {
                assert_near(y, model_share(time, seconds, delay, rest, round % 2), 1e-5);
            } else {
                const double since = fmod(time - delay + 1.0 / 600, seconds + rest);
                assert_true(time < delay + 1.0 / 600 || since > seconds || since < 1.0 / 50);
            }
        }
        assert_goes_on_alike(arena, 40);
    }
}

static void each_easing_is_unbroken_from_0_to_1(void **state)
{
    const float halfway[] = {0.5F, 0.25F, 0.75F, 0.5F, 1.0875F, 0.765625F, 1.029F};
    for (seam_easing easing = 0; easing <= SEAM_EASING_ELASTIC; easing++) {
        assert_true(seam_ease(easing, 0) == 0 && seam_ease(easing, 1) == 1);
        assert_true(seam_ease(easing, NAN) == 0);
        assert_near(seam_ease(easing, 0.5F), halfway[easing], 1e-3);
        for (int i = 0; i < 1000; i++) {
            assert_near(seam_ease(easing, (float)(i + 1) / 1000),
                        seam_ease(easing, (float)i / 1000), 0.02);
        }
    }
}

static void new_values_from_code_do_not_pile_up(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, MOVER("A", "'field': 'Transform.position.y', 'to': 0, 'loop': 'repeat'"));
    size_t early = 0;
    for (int step = 0; step < 8000; step++) {
        char to[16];
        snprintf(to, sizeof to, "%d", step);
        seam_tween *tween = arena_edit(arena, "A", &seam_tween_type);
        seam_field_assign(seam_type_find_field(&seam_tween_type, "to"), tween,
                          &(seam_tween){.to = to}, seam_world_allocator(arena->world));
        seam_world_step(arena->world);
        early = step == 2000 ? (size_t)arena->probe.live_bytes : early;
    }
    assert_in_range(arena->probe.live_bytes, 0, early + 1000);
    assert_near(arena_position(arena, "A").y, 7999.0 * 20 / 60, 1);
}

static void count_turn(seam_system *system, const seam_loop *loop, float dt)
{
    ++*(float *)loop->values[0];
}

static const seam_field own_fields[] = {{"turns", SEAM_KIND_FLOAT}};
static const seam_type own_type = {SEAM_TYPE(float, "Tween", own_fields)};

static void a_game_may_keep_a_tween_of_its_own(void **state)
{
    test_arena *arena = *state;
    static const seam_system_desc system = {"Tween", .query.terms = {{&own_type, SEAM_WRITE}},
                                            .each_entity = count_turn};
    assert_true(seam_loader_register(seam_game_loader(arena->game),
                                     &(seam_registration){&own_type, {&system}}));
    arena_load(arena, ENTITY("A", "'Tween': {'turns': 2}"));
    arena_run(arena, 3);
    assert_near(*(float *)arena_edit(arena, "A", &own_type), 5, 0);
}

static void mistakes_are_named(void **state)
{
    test_arena *arena = *state;
    assert_false(check_entities(arena, MOVER("A", MOVES "\n'path': [[1, 2, 3], 4]")));
    assert_contains(arena->probe.log,
                    "a.json:2:21: entity \"A\": Tween.path[1]: expected 3 numbers");
    assert_true(check_entities(arena, MOVER("A", "'field': 'Transform.postion'")
                                          MOVER("B", "'field': 'Text.text', 'to': 'a'")
                                              MOVER("C", "'field': 'Health.hp', 'rest': 1")));
    assert_int_equal(arena->probe.warnings, 5);
    assert_contains(arena->probe.log, "did you mean \"position\"");
    assert_contains(arena->probe.log, "\"Text.text\" is not a number, a vector");
    assert_contains(arena->probe.log, "its entity has no Health");

    clear_log(arena);
    arena_load(arena,
               MOVER("A", "'field': 'Helth.hp', 'to': 1") MOVER("B", "'field': 'Health.hp'"));
    arena_run(arena, 5);
    assert_int_equal(arena->probe.warnings, 2);
    clear_log(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(it_ends_on_the_step_and_on_the_value),
        ARENA_TEST(it_moves_every_kind_of_number),
        ARENA_TEST(a_path_is_passed_at_an_even_speed),
        ARENA_TEST(events_steer_it),
        ARENA_TEST(random_loops_keep_time_with_a_model),
        cmocka_unit_test(each_easing_is_unbroken_from_0_to_1),
        ARENA_TEST(new_values_from_code_do_not_pile_up),
        ARENA_TEST(a_game_may_keep_a_tween_of_its_own),
        ARENA_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
