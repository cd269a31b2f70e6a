// A scene's actions, and the ready components that read them.
#include "arcade/arena.h"

#include <string.h>

#define MAP(fields) ENTITY("Controls", "'InputMap': {" fields "}")

static seam_action_state action(const test_arena *arena, const char *name)
{
    return seam_input_action(seam_world_input(arena->world), name);
}

static void play(test_arena *arena, const char *recording, uint32_t frames)
{
    arena_forget(arena);
    arena_input(arena, recording);
    arena_run(arena, frames);
}

static float distance_of(const test_arena *arena, const char *name)
{
    const seam_vec3 position = arena_position(arena, name);
    return seam_vec3_length(seam_vec3_make(position.x, 0, position.z));
}

static void a_scene_s_actions_last_as_long_as_its_map(void **state)
{
    test_arena *arena = *state;
    const seam_input *input = seam_world_input(arena->world);
    arena_load(arena, MAP("'actions': {'duck': ['LeftStickDown'], 'jump': ['KeyK']}, "
                          "'deadzone': 0.3, 'deadzones': {'duck': 0.6}"));
    assert_string_equal(seam_input_binding(input, "duck", 0), "LeftStickDown");
    play(arena, "0 pad-axis 0 1 0.5\n0 pad-axis 0 0 0.25\n0 down Space", 1);
    assert_true(action(arena, "moveBackward").held);
    assert_false(action(arena, "moveRight").held || action(arena, "duck").held ||
                 action(arena, "jump").held);
    play(arena, "0 pad-axis 0 1 0.7", 1);
    assert_true(action(arena, "duck").pressed);
    assert_int_equal(arena_heard(arena, "input.actionPressed"), 1);

    seam_entity_destroy(arena->world, arena_entity(arena, "Controls"));
    play(arena, "", 1);
    assert_null(seam_input_binding(input, "duck", 0));
    assert_int_equal(arena_heard(arena, "input.actionReleased"), 1);
    assert_true(action(arena, "jump").held && action(arena, "moveRight").held);
}

static void checking_names_each_mistake(void **state)
{
    test_arena *arena = *state;
    char text[] = "{'entities': {'Controls': {'components': {'InputMap': {\n"
                  "'actions': {'dash': ['Shift', 'PadEest'], 'Jump': ['KeyK'], 'a b': []},\n"
                  "'deadzones': {'dahs': 0.5}}}}}}";
    arena_quote(text);
    seam_loader_check_text(seam_game_loader(arena->game), "map.json", text, strlen(text));
    assert_int_equal(arena->probe.warnings, 5);
    assert_contains(arena->probe.log, "map.json:2:1: ");
    assert_contains(arena->probe.log, "\"dash\": no control is named \"PadEest\"; did you mean");
    assert_contains(arena->probe.log, "did you mean \"jump\"");
    assert_contains(arena->probe.log, "map.json:3:1: ");
    assert_contains(arena->probe.log, "no action \"dahs\"; did you mean \"dash\"");
    arena->probe.log[0] = '\0';
}

static void each_mover_walks_by_the_action_and_as_fast_as_the_stick_asks(void **state)
{
    static const char *const scenes[] = {
        ENTITY("Hero", "'KeyboardMover': {'speed': 3}"),
        ENTITY("Hero", "'FirstPersonCamera': {'moveSpeed': 3}"),
        ENTITY("Hero", "'TwinStickShooter': {'speed': 3, 'fireRate': 0}"),
    };
    test_arena *arena = *state;
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        arena_load(arena, scenes[i]);
        play(arena, "0 pad-axis 0 1 -0.5\n60 pad-axis 0 1 0", 61);
        assert_near(distance_of(arena, "Hero"), 1.5, 1e-3);
        play(arena, "0 bind moveForward KeyI\n0 down KeyW\n0 down KeyI\n20 up KeyI\n40 blur", 41);
        assert_near(distance_of(arena, "Hero"), 2.5, 1e-3);
    }
}

static void a_jump_follows_the_action_unless_it_has_its_own_key(void **state)
{
    static const struct {
        const char *recording, *jumper;
    } cases[] = {
        {"0 pad-down 0 0\n1 pad-up 0 0", "One"},
        {"0 down Space\n0 up Space", "One"},
        {"0 down KeyJ\n1 blur", "Two"},
        {"0 bind jump KeyK\n0 down KeyK\n1 blur", "One"},
        {"0 bind jump KeyK\n0 down Space\n1 blur", ""},
        {"0 action jump 1\n0 action jump 0", "One"},
    };
    test_arena *arena = *state;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        arena_load(arena, ENTITY("One", "'Jump': {}") ENTITY("Two", "'Jump': {'key': 'KeyJ'}"));
        play(arena, cases[i].recording, 5);
        assert_int_equal(arena_heard(arena, "jump.started"), cases[i].jumper[0] != '\0');
        assert_int_equal(arena_position(arena, "One").y > 0, strcmp(cases[i].jumper, "One") == 0);
        assert_int_equal(arena_position(arena, "Two").y > 0, strcmp(cases[i].jumper, "Two") == 0);
    }
}

static void a_player_s_own_bindings_win_over_the_action(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, MAP("'actions': {'moveRight': ['KeyL', 'RightStickRight']}")
                          ENTITY("One", "'PlayerInput': {}, 'Movement': {}")
                              ENTITY("Two", "'PlayerInput': {'gamepadIndex': 1, 'keyBindings': "
                                            "{'moveRight': ['KeyP']}}, 'Movement': {}"));
    static const struct {
        const char *recording;
        float one, two;
    } cases[] = {
        {"0 down KeyL", 1, 0},
        {"0 blur\n0 down KeyP\n0 down KeyD", 0, 1},
        {"0 blur\n0 pad-axis 1 2 0.5\n0 action moveRight 0.25", 0.25F, 0.5F},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        play(arena, cases[i].recording, 1);
        const seam_player_input *one = arena_edit(arena, "One", &seam_player_input_type);
        const seam_player_input *two = arena_edit(arena, "Two", &seam_player_input_type);
        assert_near(one->move.x, cases[i].one, 0);
        assert_near(two->move.x, cases[i].two, 0);
    }
}

static void a_round_restarts_by_the_action(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, MAP("'actions': {'restart': ['KeyN']}") ENTITY("Game", "'Round': {}"));
    play(arena, "29 down KeyR", 30);
    assert_near(((seam_round *)arena_edit(arena, "Game", &seam_round_type))->seconds, 0.5, 1e-4);
    play(arena, "0 down KeyN", 1);
    assert_near(((seam_round *)arena_edit(arena, "Game", &seam_round_type))->seconds, 0, 0);
    play(arena, "", 30);
    assert_near(((seam_round *)arena_edit(arena, "Game", &seam_round_type))->seconds, 0.5, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_scene_s_actions_last_as_long_as_its_map),
        ARENA_TEST(checking_names_each_mistake),
        ARENA_TEST(each_mover_walks_by_the_action_and_as_fast_as_the_stick_asks),
        ARENA_TEST(a_jump_follows_the_action_unless_it_has_its_own_key),
        ARENA_TEST(a_player_s_own_bindings_win_over_the_action),
        ARENA_TEST(a_round_restarts_by_the_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
