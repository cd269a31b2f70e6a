// Finding a way: round obstacles, walls and tiles, up stairs, and through doors that open.
#include "components/scenery.h"
#include "sprites/levels.h"

#include <stdlib.h>

#define PLAYER(x, y, z) TAGGED("Player", "player", AT(x, y, z) CAPSULE)
#define WALKER(name, x, y, z, fields)                                                              \
    ENTITY(name, AT(x, y, z) CAPSULE BODY("") ", 'NavAgent': {" fields "}")
#define WALL(name, x, y, z, width, height, depth)                                                  \
    ENTITY(name, AT(x, y, z) BOX(width, height, depth) STATIC)

/// How near one that is blocked comes: half a cell's diagonal, and half its radius.
#define NEARLY 0.8

/// The steps until an event, or UINT32_MAX.
static uint32_t run_until(test_arena *arena, const char *event, uint32_t most)
{
    for (uint32_t step = 0; step < most; step++) {
        arena_forget(arena);
        arena_run(arena, 1);
        if (arena_heard(arena, event) > 0) {
            return step;
        }
    }
    return UINT32_MAX;
}

static void an_enemy_goes_round_an_obstacle_by_nearly_the_shortest_way(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        TAGGED("Player", "player", AT(0, 0.5, -4) BOX(1, 1, 1)) ENTITY(
            "Wall", "'MeshPrimitive': {'width': 4}, 'Obstacle': {'halfWidth': 2, 'halfDepth': 0.5}")
            ENTITY("Foe", AT(0.5, 0.5, 4) BOX(1, 1, 1) ", 'TwinStickEnemy': {}"));
    // A string that is pulled tight round the wall is 8.5 long to within striking range: 204 steps.
    assert_in_range(run_until(arena, "health.damage", 400), 200, 225);
}

static void one_that_spins_goes_on_spinning_while_it_chases(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, TAGGED("Player", "player", AT(0, 0, -9))
                          ENTITY("It", AT(0, 0, 0) ", 'NavAgent': {}, 'Spin': {}"));
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "It"), 0, 0, -3, 0.1);
    assert_float_equal(EDIT(arena, "It", seam_transform)->rotation.y, seam_sin(0.5F), 0.01);
}

// ---- Mazes, against a flood fill ----

enum {
    SIDE = 7
};

typedef struct maze {
    char rows[SIDE][SIDE + 1];
    int32_t distance; ///< In cells from one corner to the other; -1 when there is no way.
} maze;

static maze make_maze(seam_random *random)
{
    maze made;
    int32_t distances[SIDE][SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = i % SIDE;
        const int32_t y = i / SIDE;
        const bool is_border = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
        const bool is_end = x == y && (x == 1 || x == SIDE - 2);
        made.rows[y][x] = is_border || (!is_end && seam_random_below(random, 100) < 27) ? '#' : ' ';
        made.rows[y][SIDE] = '|';
        distances[y][x] = x == 1 && y == 1 ? 0 : -1;
    }
    for (int32_t round = 0; round < SIDE * SIDE; round++) {
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const int32_t x = i % SIDE;
            const int32_t y = i / SIDE;
            if (made.rows[y][x] == ' ' && distances[y][x] < 0 &&
                (distances[y - 1][x] == round || distances[y + 1][x] == round ||
                 distances[y][x - 1] == round || distances[y][x + 1] == round)) {
                distances[y][x] = round + 1;
            }
        }
    }
    made.distance = distances[SIDE - 2][SIDE - 2];
    return made;
}

/// It walks a cell in 10 steps.
static void judge(test_arena *arena, const maze *given)
{
    const uint32_t steps =
        run_until(arena, "navigation.arrived",
                  given->distance < 0 ? 90 : 20 + 12 * (uint32_t)given->distance);
    if ((steps != UINT32_MAX) != (given->distance >= 0)) {
        fail_msg("%.*s", (int)sizeof given->rows, given->rows[0]);
    }
    if (given->distance < 0) {
        assert_int_equal(EDIT(arena, "It", seam_nav_agent)->route.status, SEAM_ROUTE_BLOCKED);
    }
}

static void load_maze(test_arena *arena, const maze *given, double cell, const char *wall,
                      const char *body)
{
    FILE *stream = test_text_open();
    (void)fprintf(stream,
                  GROUND "'Player': {'tags': ['player'], 'components': {'Transform': {'position': "
                         "[%g, 1, %g]}" CAPSULE "}},",
                  (SIDE - 2) * cell, (SIDE - 2) * cell);
    (void)fprintf(stream,
                  "'It': {'components': {'Transform': {'position': [%g, 1, %g]}" CAPSULE
                  ", 'NavAgent': {'speed': %g}%s}},",
                  cell, cell, 6 * cell, body);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t y = i / SIDE;
        if (given->rows[y][i % SIDE] == '#') {
            (void)fprintf(stream,
                          "'W%d': {'components': {'Transform': {'position': [%g, 1, %g], 'scale': "
                          "[%g, 2, %g]}, 'MeshPrimitive': {}%s}},",
                          i, i % SIDE * cell, y * cell, cell, cell, wall);
        }
    }
    char *text = test_text_close(stream);
    arena_load(arena, text);
    free(text);
}

static void it_gets_through_a_maze_just_when_there_is_a_way(void **state)
{
    test_arena *arena = *state;
    seam_random random = {21};
    for (uint32_t round = 0; round < test_rounds(16, 400); round++) {
        const maze given = make_maze(&random);
        // Down to corridors that are a fifth wider than the walker.
        const double cell = seam_random_between(&random, 1.2F, 2.5F);
        load_maze(arena, &given, cell, round % 2 ? STATIC : ", 'Obstacle': {}",
                  round % 2 ? BODY("") : "");
        judge(arena, &given);
    }
}

static void a_sprite_gets_through_tiles_just_when_there_is_a_way(void **state)
{
    test_arena *arena = levels_open("#|");
    seam_random random = {22};
    for (uint32_t round = 0; round < test_rounds(12, 400); round++) {
        const maze given = make_maze(&random);
        char text[1024];
        snprintf(text, sizeof text, "%.*s", (int)sizeof given.rows, given.rows[0]);
        screen_load(arena, GRAVITY(0));
        arena_run(arena, 1);
        levels_write(text, "");
        const uint32_t width = 6 + seam_random_below(&random, 9);
        snprintf(
            text, sizeof text,
            GRAVITY(0) LEVEL TAGGED("Player", "player", AT(88, -88, 0) "," BLOCK(8, 8)) ENTITY(
                "It",
                AT(24, -24,
                   0) ", 'Sprite': {'size': [%u, %u]}, 'Physics': {}, 'NavAgent': {'speed': 96}"),
            width, width + seam_random_below(&random, 15 - width));
        screen_load(arena, "%s", text);
        judge(arena, &given);
    }
    screen_close(arena);
}

// ---- Heights ----

/// A deck at a height of 3 over the walker, whose stairs rise away from it on the far side.
#define DECK WALL("Deck", 0, 2.9, 0, 8, 0.2, 8)
#define STEP(number, x, y, height) WALL("Step" #number, x, y, 0, 0.5, height, 2)
#define STAIRS                                                                                     \
    STEP(1, 7.75, 0.1875, 0.375)                                                                   \
    STEP(2, 7.25, 0.375, 0.75)                                                                     \
    STEP(3, 6.75, 0.5625, 1.125)                                                                   \
    STEP(4, 6.25, 0.75, 1.5)                                                                       \
    STEP(5, 5.75, 0.9375, 1.875)                                                                   \
    STEP(6, 5.25, 1.125, 2.25) STEP(7, 4.75, 1.3125, 2.625) STEP(8, 4.25, 1.5, 3)
#define RAMP(angle, x, length)                                                                     \
    ENTITY("Ramp", "'Transform': {'position': [" #x ", 1.4, 0], 'rotation': [0, 0, -" #angle       \
                   "]}" BOX(length, 0.2, 2) STATIC)

static void it_goes_up_stairs_and_ramps_to_the_floor_over_its_head_and_down_again(void **state)
{
    test_arena *arena = *state;
    const char *const scenes[] = {
        GROUND DECK STAIRS PLAYER(0, 4, 0) WALKER("It", 0, 1, 0.2, "'speed': 6"),
        GROUND DECK RAMP(0.5236, 6.55, 6) PLAYER(0, 4, 0) WALKER("It", 0, 1, 0.2, "'speed': 6")};
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        arena_load(arena, scenes[i]);
        assert_in_range(run_until(arena, "navigation.arrived", 400), 120, 260);
        assert_vec3_near(arena_position(arena, "It"), 1, 4, 0, 0.7);
        EDIT(arena, "Player", seam_transform)->position = seam_vec3_make(-1, 1, 0);
        // Jumping down would take a third of that.
        assert_in_range(run_until(arena, "navigation.arrived", 400), 120, 260);
        assert_near(arena_position(arena, "It").y, 1, 0.05);
    }
}

static void it_climbs_stairs_of_any_pitch_whichever_way_they_face(void **state)
{
    test_arena *arena = *state;
    seam_random random = {23};
    for (uint32_t round = 0; round < 8; round++) {
        const double yaw = seam_random_between(&random, 0, 6.28F);
        const double width = seam_random_between(&random, 1.2F, 3);
        const double run = seam_random_between(&random, 3, 7);
        const uint32_t count = 7 + seam_random_below(&random, 12);
        FILE *stream = test_text_open();
        (void)fprintf(stream,
                      GROUND PLAYER(0, 4, 0)
                          WALKER("It", 0, 1, 0.2,
                                 "'speed': 8") "'Deck': {'components': {'Transform': {'position': "
                                               "[0, 2.9, 0], 'rotation': [0, %g, 0]}" BOX(8, 0.2, 8)
                                                   STATIC "}},",
                      yaw);
        for (uint32_t i = 0; i < count; i++) {
            const double height = 3.0 * (count - i) / count;
            (void)fprintf(stream,
                          "'Step%u': {'parent': 'Deck', 'components': {'Transform': {'position': "
                          "[%g, %g, 0], 'scale': [%g, %g, %g]}, 'MeshPrimitive': {}" STATIC "}},",
                          i, 4 + run * (i + 0.5) / count, height / 2 - 2.9, run / count, height,
                          width);
        }
        char *text = test_text_close(stream);
        arena_load(arena, text);
        free(text);
        assert_in_range(run_until(arena, "navigation.arrived", 300), 80, 240);
    }
}

static void it_hops_off_a_table_and_cannot_get_back(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               WALL("Ground", 0, -0.5, 0, 12, 1, 12) WALL("Table", 0, 0.45, 0, 4, 0.9, 4)
                   WALKER("It", 0, 1.9, 0, "'patrol': [[4, -0.9, 0], [0, 0, 0]], 'loop': 'once'"));
    assert_in_range(run_until(arena, "navigation.arrived", 200), 75, 100);
    assert_int_not_equal(run_until(arena, "navigation.blocked", 200), UINT32_MAX);
    assert_near(arena_position(arena, "It").y, 1, 0.03);
}

static void it_waits_below_a_slope_that_is_too_steep(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, WALL("Ground", 0, -0.5, 0, 16, 1, 12) DECK RAMP(1.05, 4.8, 3.5)
                          PLAYER(0, 4, 0) WALKER("It", 7, 1, 0, "'speed': 6"));
    assert_int_equal(run_until(arena, "navigation.arrived", 200), UINT32_MAX);
    assert_vec3_near(arena_position(arena, "It"), 0, 1, 0, NEARLY);
    assert_false(EDIT(arena, "It", seam_nav_agent)->is_walking);
}

static void it_takes_the_bridge_and_without_one_stays_at_the_edge(void **state)
{
    test_arena *arena = *state;
#define ISLANDS                                                                                    \
    WALL("West", -5, -0.5, 0, 6, 1, 12)                                                            \
    WALL("East", 5, -0.5, 0, 6, 1, 12) PLAYER(5, 1, -4) WALKER("It", -5, 1, -4, "'speed': 8")
    arena_load(arena, ISLANDS WALL("Bridge", 0, -0.5, 4, 4, 1, 1));
    assert_in_range(run_until(arena, "navigation.arrived", 300), 130, 190);
    arena_load(arena, ISLANDS);
    assert_int_equal(run_until(arena, "navigation.arrived", 150), UINT32_MAX);
    assert_vec3_near(arena_position(arena, "It"), -2.4F, 1, -4, NEARLY);
}

// ---- Change ----

#define ROOM                                                                                       \
    WALL("Ground", 0, -0.5, 0, 12, 1, 16)                                                          \
    WALL("Left", -2, 1, 0, 8, 2, 0.2)                                                              \
    ENTITY("Door", AT(4, 1, 0) BOX(4, 2, 0.2) BODY("'motionType': 'kinematic'"))                   \
    PLAYER(-4, 1, -4)

static void a_door_that_opens_lets_it_through(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ROOM WALKER("It", -4, 1, 4, "'speed': 8"));
    assert_int_equal(run_until(arena, "navigation.arrived", 100), UINT32_MAX);
    EDIT(arena, "Door", seam_transform)->position.y = 4;
    assert_in_range(run_until(arena, "navigation.arrived", 400), 90, 260);
}

static void a_loaded_game_goes_on_as_one_that_had_a_full_grid(void **state)
{
    const char *const names[] = {"A", "B", "C"};
    seam_vec3 ends[2][3];
    for (uint32_t saves = 0; saves < 2; saves++) {
        test_arena *arena = test_malloc(sizeof *arena);
        arena_open(arena, NULL);
        arena_load(arena, ROOM WALKER("A", -4, 1, 4, "") WALKER("B", 0, 1, 6, "'speed': 4")
                              ENTITY("C", AT(3, 1, 7) CAPSULE BODY("") ", 'TwinStickEnemy': {}"));
        arena_run(arena, 40);
        EDIT(arena, "Door", seam_transform)->position.y = 4;
        arena_run(arena, 30);
        if (saves) {
            const char *path = test_scratch_path("saved.json");
            assert_true(seam_loader_save(seam_game_loader(arena->game), path,
                                         &(seam_save_desc){.game = true}));
            arena_close(arena);
            arena_open(arena, NULL);
            assert_non_null(seam_loader_restore(seam_game_loader(arena->game), path));
        }
        arena_run(arena, 240);
        for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
            ends[saves][i] = arena_position(arena, names[i]);
        }
        arena_close(arena);
        test_free(arena);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        assert_true(ends[0][i].z < 1);
        assert_vec3_near(ends[1][i], ends[0][i].x, ends[0][i].y, ends[0][i].z, 1e-3);
    }
}

static void all_of_a_crowd_get_their_turn_and_a_steady_step_allocates_nothing(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               PLAYER(0, 1, -6) ENTITY("Wall", "'Obstacle': {'halfWidth': 12, 'halfDepth': 0.5}"));
    seam_nav_agent agent = seam_nav_agent_defaults();
    agent.speed = 0;
    seam_entity crowd[100];
    for (uint32_t i = 0; i < SEAM_COUNT(crowd); i++) {
        const uint32_t row = i / 10;
        const seam_transform pose = {
            {1.5F * (float)(i % 10) - 7, 1, 2 + 1.5F * (float)row}, {0, 0, 0, 1}, {1, 1, 1}};
        crowd[i] = seam_entity_spawn(
            arena->world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type, &pose},
                                                              {&seam_nav_agent_type, &agent})});
    }
    arena_run(arena, 1);
    assert_int_equal(SEAM_GET(arena->world, crowd[99], seam_nav_agent)->route.status,
                     SEAM_ROUTE_UNPLANNED);
    arena_run(arena, 60);
    for (uint32_t i = 0; i < SEAM_COUNT(crowd); i++) {
        assert_int_equal(SEAM_GET(arena->world, crowd[i], seam_nav_agent)->route.status,
                         SEAM_ROUTE_FOUND);
    }
    seam_mock_log_destroy(arena->calls);
    arena->calls = NULL;
    const size_t allocations = arena->probe.allocations;
    arena_run(arena, 70);
    assert_int_equal(arena->probe.allocations, allocations);
}

// ---- Patrols ----

static void a_patrol_visits_its_points_in_order_and_pauses(void **state)
{
    test_arena *arena = *state;
    const char *const loops[] = {"loop", "pingpong", "once"};
    const char *const orders[] = {"012012", "012101", "012"};
    arena_keep_payloads(arena);
    for (uint32_t i = 0; i < SEAM_COUNT(loops); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 PLAYER(0, 0, 0) ENTITY(
                     "It", AT(5, 0, 5) ", 'NavAgent': {'patrol': [[0, 0, 0], [2, 0, 0], [2, 0, "
                                       "2]], 'loop': '%s', 'patrolSpeed': 6, 'pauseSeconds': 0.5}"),
                 loops[i]);
        arena_load(arena, text);
        char order[8] = "";
        for (uint32_t visit = 0, steps;
             visit < 6 && (steps = run_until(arena, "navigation.arrived", 70)) != UINT32_MAX;
             visit++) {
            order[visit] =
                (char)('0' +
                       ((const seam_arrival_payload *)arena_payload(arena, "navigation.arrived"))
                           ->point);
            assert_true(visit != 1 || (steps >= 48 && steps <= 50));
        }
        assert_string_equal(order, orders[i]);
    }
    assert_vec3_near(arena_position(arena, "It"), 7, 0, 7, 0.13);
}

static void a_guard_chases_what_comes_near_and_then_goes_back(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND TAGGED("Player", "player", AT(20, 1, 0) CAPSULE ", 'Health': {'maxHp': 1000}")
                   ENTITY("It", AT(0, 1, 0) CAPSULE BODY(
                                    "") ", 'TwinStickEnemy': {}, 'NavAgent': {'patrol': [[0, 0, "
                                        "0]], 'range': 5, 'memorySeconds': 0.5}"));
    arena_run(arena, 30);
    assert_vec3_near(arena_position(arena, "It"), 0, 1, 0, 0.03);
    EDIT(arena, "Player", seam_transform)->position.x = 4;
    assert_int_equal(run_until(arena, "navigation.chase.began", 9), 0);
    assert_in_range(run_until(arena, "health.damage", 99), 56, 60);
    EDIT(arena, "Player", seam_transform)->position.x = 20;
    assert_in_range(run_until(arena, "navigation.chase.ended", 99), 29, 30);
    assert_in_range(run_until(arena, "navigation.arrived", 200), 80, 95);
    assert_vec3_near(arena_position(arena, "It"), 0, 1, 0, 0.13);
}

static void two_that_meet_head_on_get_past(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND WALKER("A", -3, 1, 0, "'patrol': [[6, 0, 0]]")
                          WALKER("B", 3, 1, 0, "'patrol': [[-6, 0, 0]]"));
    arena_run(arena, 200);
    assert_vec3_near(arena_position(arena, "A"), 3, 1, 0, 0.13);
    assert_vec3_near(arena_position(arena, "B"), -3, 1, 0, 0.13);
}

static void seen_from_the_side_it_turns_at_a_wall_and_at_a_ledge(void **state)
{
    test_arena *arena = levels_open("#       |#####  #|");
    screen_load(arena, GRAVITY(-900) LEVEL ENTITY(
                           "It", AT(40, -12,
                                    0) "," BLOCK(8, 8) ", 'Physics': {}, 'NavAgent': {'speed': 60, "
                                                       "'patrol': [[-999, 0, 0], [999, 0, 0]]}"));
    for (uint32_t round = 0; round < 2; round++) {
        assert_int_not_equal(run_until(arena, "navigation.blocked", 120), UINT32_MAX);
        assert_vec3_near(arena_position(arena, "It"), 20, -12, 0, 0.2);
        assert_int_not_equal(run_until(arena, "navigation.blocked", 120), UINT32_MAX);
        assert_vec3_near(arena_position(arena, "It"), 79.5F, -12, 0, 0.6);
    }
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_enemy_goes_round_an_obstacle_by_nearly_the_shortest_way),
        ARENA_TEST(one_that_spins_goes_on_spinning_while_it_chases),
        ARENA_TEST(it_gets_through_a_maze_just_when_there_is_a_way),
        cmocka_unit_test(a_sprite_gets_through_tiles_just_when_there_is_a_way),
        ARENA_TEST(it_goes_up_stairs_and_ramps_to_the_floor_over_its_head_and_down_again),
        ARENA_TEST(it_climbs_stairs_of_any_pitch_whichever_way_they_face),
        ARENA_TEST(it_hops_off_a_table_and_cannot_get_back),
        ARENA_TEST(it_waits_below_a_slope_that_is_too_steep),
        ARENA_TEST(it_takes_the_bridge_and_without_one_stays_at_the_edge),
        ARENA_TEST(a_door_that_opens_lets_it_through),
        cmocka_unit_test(a_loaded_game_goes_on_as_one_that_had_a_full_grid),
        ARENA_TEST(all_of_a_crowd_get_their_turn_and_a_steady_step_allocates_nothing),
        ARENA_TEST(a_patrol_visits_its_points_in_order_and_pauses),
        ARENA_TEST(a_guard_chases_what_comes_near_and_then_goes_back),
        ARENA_TEST(two_that_meet_head_on_get_past),
        cmocka_unit_test(seen_from_the_side_it_turns_at_a_wall_and_at_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
