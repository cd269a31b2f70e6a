// Characters in the plane of sprites, from the side and from above.
#include "levels.h"

#include <unistd.h>

/// It stands on its position, and walks two pixels a step.
#define HERO(x, y, more)                                                                           \
    TAGGED("Hero", "player",                                                                       \
           AT(x, y,                                                                                \
              1) ", 'Sprite': {'size': [10, 14], 'anchor': [0.5, 1]}, 'Physics': {}, "             \
                 "'KeyboardMover': {'speed': 120}, 'Jump': {'height': 40, 'duration': 0.6}" more)

static const seam_character *character_of(const test_arena *arena)
{
    return SEAM_GET(arena->world, arena_entity(arena, "Hero"), seam_character);
}

#define assert_hero_at(x, y) assert_vec3_near(arena_position(arena, "Hero"), x, y, 1, 0.1)

static void it_walks_along_x_and_stops_at_walls(void **state)
{
    test_arena *arena = levels_open("#      #|#      #|########|");
    screen_load(arena, GRAVITY(-900) LEVEL HERO(40, -20, ""));
    arena_run(arena, 20);
    assert_hero_at(40, -32);
    levels_hold(arena, "KeyD KeyW", 10);
    assert_hero_at(60, -32);
    levels_hold(arena, "KeyA", 40);
    assert_hero_at(21, -32);
    assert_true(SEAM_GET(arena->world, arena_entity(arena, "Hero"), seam_sprite)->flip_x);
    assert_int_equal(arena_heard(arena, "character.landed"), 1);
    screen_close(arena);
}

static void it_keeps_to_slopes_at_full_speed_and_stands_on_an_edge(void **state)
{
    test_arena *arena = levels_open("   /#\\   |  /###\\  |#########|");
    screen_load(arena, GRAVITY(-900) LEVEL HERO(10, -32, ""));
    levels_hold(arena, "KeyD", 16);
    assert_vec3_near(arena_position(arena, "Hero"), 42, -17, 1, 0.3);
    const seam_vec3 stood = arena_position(arena, "Hero");
    arena_run(arena, 30);
    assert_hero_at(stood.x, stood.y);
    levels_hold(arena, "KeyD", 53);
    assert_vec3_near(arena_position(arena, "Hero"), 148, -32, 1, 0.5);
    arena_run(arena, 30);
    assert_true(character_of(arena)->is_grounded);
    assert_int_equal(arena_heard(arena, "character.landed"), 0);
    screen_close(arena);
}

static void it_jumps_up_through_one_way_tiles_and_drops_down_again(void **state)
{
    test_arena *arena = levels_open(" == |    | == |    |####|");
    screen_load(arena, GRAVITY(-900) LEVEL HERO(30, -64, ""));
    levels_hold(arena, "Space", 45);
    assert_hero_at(30, -32);
    levels_hold(arena, "Space", 45);
    assert_hero_at(30, 0);
    arena_forget(arena);
    screen_reload(arena);
    levels_hold(arena, "KeyD", 5);
    assert_hero_at(40, 0);
    assert_int_equal(arena_heard(arena, "physics.contact.ended") +
                         arena_heard(arena, "physics.contact.began"),
                     0);
    arena_input(arena, "0 down KeyS\n2 down Space\n4 up Space\n4 up KeyS\n");
    arena_run(arena, 45);
    assert_hero_at(40, -32);
    screen_close(arena);
}

static void a_one_way_body_is_passed_from_the_side_and_lifts_what_lands_on_it(void **state)
{
    for (uint32_t delay = 0; delay < 6; delay++) {
        test_arena *arena = levels_open("        |########|");
        screen_load(
            arena,
            GRAVITY(-900) LEVEL HERO(10, -16, "") ENTITY(
                "Lift", AT(50, -8, 0) "," BLOCK(
                            30, 8) ", 'Physics': {'oneWay': true, 'motionType': 'kinematic'}"));
        levels_hold(arena, "KeyD", 20);
        assert_hero_at(50, -16);
        levels_hold(arena, "Space", 16 + delay);
        ((seam_rigid_body *)arena_edit(arena, "Lift", &seam_rigid_body_type))->velocity.y = 90;
        arena_run(arena, 40);
        assert_hero_at(50, arena_position(arena, "Lift").y + 4);
        screen_close(arena);
    }
}

static void from_above_it_slides_along_walls_and_pushes_crates(void **state)
{
    test_arena *arena = levels_open("######|#    #|#    #|#    #|#    #|######|");
    screen_load(arena,
                GRAVITY(0) LEVEL HERO(30, -40, "") ENTITY(
                    "Crate", AT(73, -50, 0) "," BLOCK(
                                 12, 12) ", 'Physics': {'linearDamping': 9, 'restitution': 0}"));
    levels_hold(arena, "KeyW Space", 2);
    assert_hero_at(30, -36);
    levels_hold(arena, "KeyW KeyD", 50);
    assert_hero_at(75, -30);
    levels_hold(arena, "KeyS", 60);
    assert_near(arena_position(arena, "Crate").y, -74, 0.3);
    assert_vec3_near(arena_position(arena, "Hero"), 75, -68, 1, 0.4);
    assert_true(character_of(arena)->is_grounded);
    screen_close(arena);
}

static void from_above_an_impulse_dies_away_soon(void **state)
{
    test_arena *arena = screen_open(8, 8);
    screen_load(arena, GRAVITY(0) HERO(0, 0, ""));
    arena_run(arena, 2);
    arena_emit(arena, "physics.applyImpulse", "Hero", &(seam_vec3){84, -112, 50});
    arena_run(arena, 40);
    // Braking of 280 stops a speed of 140 in 35 pixels, less half a step.
    assert_hero_at(20.3, -27.07);
    screen_close(arena);
}

static bool is_in_rock(const char *rows, seam_vec3 feet)
{
    bool is_inside = false;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float x = feet.x + (corner % 2 == 0 ? -4.8F : 4.8F);
        const float y = feet.y + (corner < 2 ? 0.2F : 13.8F);
        is_inside |= rows[9 * (int)(-y / 16) + (int)(x / 16)] == '#';
    }
    return is_inside;
}

static void no_keys_take_it_into_rock(void **state)
{
    static const char rows[] = "########|#      #|# == # #|#    # #|#  /\\ _#|########|";
    static const char *const keys[] = {"KeyA",      "KeyD",       "KeyD Space", "KeyA Space",
                                       "KeyW KeyD", "KeyS Space", "KeyS KeyA"};
    seam_random random = {3};
    for (uint32_t is_side_on = 0; is_side_on < 2; is_side_on++) {
        test_arena *arena = levels_open(rows);
        screen_load(arena, is_side_on ? GRAVITY(-900) LEVEL HERO(30, -70, "")
                                      : GRAVITY(0) LEVEL HERO(30, -70, ""));
        float travelled = 0;
        for (uint32_t round = 0; round < 80; round++) {
            const seam_vec3 before = arena_position(arena, "Hero");
            levels_hold(arena, keys[seam_random_below(&random, SEAM_COUNT(keys))],
                        1 + seam_random_below(&random, 20));
            const seam_vec3 feet = arena_position(arena, "Hero");
            assert_true(feet.x > 16 && feet.x < 112 && feet.y < -16 && feet.y > -81);
            assert_false(is_in_rock(rows, feet));
            travelled += seam_vec3_length(seam_vec3_subtract(feet, before));
        }
        assert_true(travelled > 500);
        screen_close(arena);
    }
}

static void without_a_body_it_walks_in_the_plane_wherever_a_camera_looks(void **state)
{
    static const char *const movers[] = {
        "'KeyboardMover': {'speed': 60}",
        "'PlayerInput': {}, 'Movement': {'speed': 60, 'gravity': 0}"};
    test_arena *arena = screen_open(8, 8);
    for (uint32_t i = 0; i < SEAM_COUNT(movers); i++) {
        screen_load(arena,
                    ENTITY("Eye", "'ArcCamera': {'alpha': 1}")
                        ENTITY("Hero", AT(0, -9, 1) "," BLOCK(2, 2) ", %s"),
                    movers[i]);
        arena_run(arena, 1);
        levels_hold(arena, "KeyW", 5);
        levels_hold(arena, "KeyD", 3);
        assert_hero_at(3, -4);
    }
    screen_close(arena);
}

static void defaults_for_small_things_are_named_on_a_sprite_of_pixels(void **state)
{
    test_arena *arena = screen_open(8, 8);
    screen_load(arena, ENTITY("Hero", BLOCK(16, 16) ", 'KeyboardMover': {}"));
    assert_contains(screen_check(arena),
                    "the default \"speed\" of 4 is not; for a sprite of 16 pixels, try 64");
    screen_load(arena, ENTITY("Hero", BLOCK(2, 2) ", 'KeyboardMover': {}, 'Physics': {}"));
    assert_string_equal(screen_check(arena), "");
    screen_close(arena);
}

static void it_plays_the_platformer_of_ldtk(void **state)
{
    assert_int_equal(symlink(test_sample_path("maps/ldtk"), test_scratch_path("ldtk")), 0);
    test_arena *arena = screen_open(8, 8);
    screen_load(
        arena,
        GRAVITY(-900) ENTITY("Score", "'Score': {}") ENTITY(
            "Level",
            "'TileMap': {'src': "
            "'ldtk/"
            "Typical_2D_platformer_example.ldtk', "
            "'solid': ['dirt', 'stone'], 'oneWay': "
            "['ladder']}") "}, 'prefabs': {" TAGGED("Player", "player",
                                                    BLOCK(20,
                                                          24) ", 'Physics': {}, 'KeyboardMover': "
                                                              "{'speed': 120}, 'Jump': "
                                                              "{'height': 40, 'duration': 0.6}")
            ENTITY("Chest", BLOCK(32, 24) ", 'Collectible': {'radius': 12}"));
    arena_run(arena, 10);
    seam_entity_set_name(arena->world, seam_world_oldest_tagged(arena->world, "player"), "Hero");
    assert_vec3_near(arena_position(arena, "Hero"), 184, -196, 0, 0.1);
    // Off the ledge, over the shaft, and past a ladder into the room with the chest.
    levels_hold(arena, "KeyD", 200);
    assert_int_equal(arena_heard(arena, "collectible.collected"), 1);
    assert_vec3_near(arena_position(arena, "Hero"), 518, -276, 0, 0.1);
    // Back to the ladder that stands out of the shaft, and up onto it.
    levels_hold(arena, "KeyA", 95);
    levels_hold(arena, "Space", 45);
    assert_vec3_near(arena_position(arena, "Hero"), 328, -260, 0, 0.1);
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_along_x_and_stops_at_walls),
        cmocka_unit_test(it_keeps_to_slopes_at_full_speed_and_stands_on_an_edge),
        cmocka_unit_test(it_jumps_up_through_one_way_tiles_and_drops_down_again),
        cmocka_unit_test(a_one_way_body_is_passed_from_the_side_and_lifts_what_lands_on_it),
        cmocka_unit_test(from_above_it_slides_along_walls_and_pushes_crates),
        cmocka_unit_test(from_above_an_impulse_dies_away_soon),
        cmocka_unit_test(no_keys_take_it_into_rock),
        cmocka_unit_test(without_a_body_it_walks_in_the_plane_wherever_a_camera_looks),
        cmocka_unit_test(defaults_for_small_things_are_named_on_a_sprite_of_pixels),
        cmocka_unit_test(it_plays_the_platformer_of_ldtk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
