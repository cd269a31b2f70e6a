// Spinning, sparks, health bars, collectibles and chasers in the plane of sprites.
#include "levels.h"

#include <math.h>

#define EYE ENTITY("Eye", "'Camera2D': {}")
#define PLAYER(x, y)                                                                               \
    TAGGED("Hero", "player",                                                                       \
           AT(x, y, 7) "," BLOCK(10, 20) ", 'Health': {'hp': 1000, 'maxHp': 1000}")

static void a_sprite_spins_about_z_and_so_does_its_bare_parent(void **state)
{
    test_arena *arena = screen_open(3, 3);
    screen_load(arena, EYE ENTITY("Bar", BLOCK(3, 1) ", 'Spin': {'speed': 9.424778}"));
    arena_run(arena, 10);
    assert_screen(arena, ".W. .W. .W.");
    screen_load(
        arena,
        EYE ENTITY("Hub", "'Spin': {'speed': 9.424778}") "'Moon': {'parent': 'Hub', 'components': "
                                                         "{" AT(1, 0, 0) "," BLOCK(1, 1) "}}");
    arena_run(arena, 10);
    assert_screen(arena, ".W. ... ...");
    screen_close(arena);
}

static void sparks_fly_in_front_of_the_ground_and_go(void **state)
{
    test_arena *arena = screen_open(9, 9);
    screen_load(arena,
                EYE ENTITY("Ground", AT(0, 0, 50) ", 'Sprite': {'size': [9, 9], 'color': '#00f'}")
                    ENTITY("Hero",
                           AT(2, 2, 0) "," BLOCK(
                               1, 1) ", 'Health': {}, 'Burst': {'on': 'health.damage', 'count': "
                                     "200, 'color': '#f00', 'size': 1, 'gravity': 0, 'speed': 8}"));
    arena_run(arena, 1);
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){0.5F});
    arena_run(arena, 10);
    const char *rows = screen_rows(arena);
    assert_true(rows[16] != 'B' && rows[25] != 'B' && rows[27] != 'B' && rows[36] != 'B');
    assert_string_equal(rows + 60, "BBBBBBBBB BBBBBBBBB BBBBBBBBB");
    arena_run(arena, 30);
    assert_int_equal(strspn(screen_rows(arena), "B "), 89);
    screen_close(arena);
}

static void a_health_bar_stays_upright_over_its_sprite(void **state)
{
    test_arena *arena = screen_open(24, 12);
    screen_load(
        arena,
        EYE ENTITY(
            "Hero",
            "'Transform': {'position': [0, -20, 0], 'scale': [-1, 1, 1]}," BLOCK(
                1, 1) ", 'Health': {'hp': 4, 'maxHp': 4}, 'HealthBar': {'width': 20, 'height': 5, "
                      "'offsetY': 20, 'color': '#0f0', 'backgroundColor': '#f00'}"));
    const size_t middle_row = (size_t)6 * 25;
    arena_run(arena, 1);
    assert_memory_equal(screen_rows(arena) + middle_row, "........................", 24);
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){3});
    arena_run(arena, 1);
    assert_memory_equal(screen_rows(arena) + middle_row, ".RGGGGGRRRRRRRRRRRRRRRR.", 24);
    seam_entity_destroy(arena->world, arena_entity(arena, "Hero"));
    arena_run(arena, 1);
    assert_memory_equal(screen_rows(arena) + middle_row, "........................", 24);
    screen_close(arena);
}

static void a_player_collects_what_its_box_comes_near(void **state)
{
#define COIN(name, x, y)                                                                           \
    ENTITY(name, AT(x, y, -40) "," BLOCK(4, 4) ", 'Collectible': {'radius': 2}")
    test_arena *arena = screen_open(8, 8);
    screen_load(arena, PLAYER(100, -100) COIN("Above", 100, -88.5) COIN("Beside", 106.5, -100)
                           COIN("High", 100, -87.5) COIN("Far", 107.5, -100));
    arena_run(arena, 2);
    assert_int_equal(arena_heard(arena, "collectible.collected"), 2);
    assert_int_equal(seam_entity_find(arena->world, "Above").id |
                         seam_entity_find(arena->world, "Beside").id,
                     0);
    screen_close(arena);
}

#define CHASER(x, y, more)                                                                         \
    ENTITY("Foe", AT(x, y, 3) "," BLOCK(                                                           \
                      8, 8) ", 'TwinStickEnemy': {'speed': 60, 'contactRange': 10}" more)

static void a_chaser_comes_across_the_plane_and_strikes(void **state)
{
    test_arena *arena = screen_open(8, 8);
    screen_load(arena, PLAYER(0, 0) CHASER(30, 40, ""));
    arena_run(arena, 25);
    assert_vec3_near(arena_position(arena, "Foe"), 15, 20, 3, 0.01);
    assert_true(SEAM_GET(arena->world, arena_entity(arena, "Foe"), seam_sprite)->flip_x);
    assert_int_equal(arena_heard(arena, "health.damage"), 0);
    arena_run(arena, 20);
    assert_in_range(arena_heard(arena, "health.damage"), 4, 5);
    screen_load(arena, PLAYER(0, 0) CHASER(0, 60, "")
                           ENTITY("Wall", AT(0, 30, 0) "," BLOCK(40, 4) ", 'Obstacle': {}"));
    arena_run(arena, 30);
    assert_true(fabsf(arena_position(arena, "Foe").x) > 15);
    arena_run(arena, 50);
    assert_near(
        seam_vec3_length(seam_entity_ground_position(arena->world, arena_entity(arena, "Foe"))),
        9.5, 0.6);
    screen_close(arena);
}

static void a_chaser_with_a_body_walks_and_tiles_stop_it(void **state)
{
    test_arena *arena = levels_open("  #     |########|");
    screen_load(arena, GRAVITY(-900) LEVEL PLAYER(8, 0) CHASER(100, 0, ", 'Physics': {}"));
    arena_run(arena, 20);
    ((seam_chaser *)arena_edit(arena, "Foe", &seam_twin_stick_enemy_type))->chases = false;
    const float x = arena_position(arena, "Foe").x;
    arena_run(arena, 10);
    assert_vec3_near(arena_position(arena, "Foe"), x, -12, 3, 0.01);
    ((seam_chaser *)arena_edit(arena, "Foe", &seam_twin_stick_enemy_type))->chases = true;
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Foe"), 52, -12, 3, 0.1);
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_spins_about_z_and_so_does_its_bare_parent),
        cmocka_unit_test(sparks_fly_in_front_of_the_ground_and_go),
        cmocka_unit_test(a_health_bar_stays_upright_over_its_sprite),
        cmocka_unit_test(a_player_collects_what_its_box_comes_near),
        cmocka_unit_test(a_chaser_comes_across_the_plane_and_strikes),
        cmocka_unit_test(a_chaser_with_a_body_walks_and_tiles_stop_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
