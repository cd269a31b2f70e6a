#include "arena.h"

#define PLAYER TAGGED("Hero", "player", AT(0, 0, 0) ", 'MeshPrimitive': {}")
#define SCORE ENTITY("Tally", "'Score': {}")

static void hurt(test_arena *arena, float damage)
{
    arena_emit(arena, "health.damage", "Hero", &(seam_health_payload){damage});
}

static float hp(const test_arena *arena)
{
    return ((seam_health *)arena_edit(arena, "Hero", &seam_health_type))->hp;
}

static void move_hero(const test_arena *arena, float x, float z)
{
    seam_transform *pose = arena_edit(arena, "Hero", &seam_transform_type);
    pose->position = seam_vec3_make(x, 0, z);
}

static void immunity_is_counted_in_game_time(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", "'Health': {'hp': 5, 'invulnSeconds': 0.5}"));
    hurt(arena, -1);
    hurt(arena, 2);
    seam_world_set_paused(arena->world, true);
    arena_run(arena, 60);
    hurt(arena, 2);
    assert_near(hp(arena), 3, 0);
    seam_world_set_paused(arena->world, false);
    arena_run(arena, 31);
    hurt(arena, 9);
    assert_near(hp(arena), 0, 0);
    assert_contains(arena->heard, "health.damaged health.died ");
    arena_emit(arena, "health.heal", "Hero", &(seam_health_payload){.amount = 50});
    assert_near(hp(arena), 5, 0);
}

static void a_death_with_a_respawn_position_refills_and_moves(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Hero", AT(5, 0, 5) ", 'Health': {'hp': 1, 'respawnPosition': [1, 2, 3]}"));
    hurt(arena, 1);
    hurt(arena, 1);
    assert_contains(arena->heard, "health.damaged health.died health.respawned ");
    assert_int_equal(arena_heard(arena, "health.died"), 1);
    assert_vec3_near(arena_position(arena, "Hero"), 1, 2, 3, 0);
}

static void a_health_bar_shows_after_a_hit(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", "'MeshPrimitive': {}, 'Health': {}, 'HealthBar': {}")
                          ENTITY("Camera", "'ArcCamera': {}"));
    arena_run(arena, 1);
    const uint32_t before = seam_renderer_stats(arena->renderer).instances;
    hurt(arena, 5);
    arena_run(arena, 1);
    assert_int_equal(before, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 3);
}

static void markers_without_a_mesh_are_inert_and_silent(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        PLAYER ENTITY("World", "'Bullet': {}, 'Enemy': {}, 'LineOfSight': {}, 'HealthBar': {}"));
    arena_run(arena, 1);
    arena_forget(arena);
    arena_run(arena, 200);
    assert_string_equal(arena->heard, "");
    arena_entity(arena, "World");
}

static void scores_are_clamped_and_reset(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Tally",
                             "'Score': {'scores': {'A': 8}, 'defaultPoints': 5, 'maxScore': 10}"));
    arena_keep_payloads(arena);
    arena_emit(arena, "goal.scored", NULL, &(seam_points_payload){"B"});
    arena_emit(arena, "score.add", NULL, &(seam_points_payload){"A", 7, true});
    const seam_score_payload *change = arena_payload(arena, "score.changed");
    assert_near(change->delta, 2, 0);
    assert_int_equal(change->all_scores.count, 2);
    assert_near(seam_world_score(arena->world, "B"), 5, 0);
    arena_emit(arena, "score.resetRequest", NULL, NULL);
    assert_near(seam_world_score(arena->world, NULL), 0, 0);
    assert_int_equal(arena_heard(arena, "score.reset"), 1);
}

static void a_scoreboard_has_the_starting_scores(void **state)
{
    test_arena *arena = *state;
    arena_keep_payloads(arena);
    arena_load(arena,
               ENTITY("Board", "'Scoreboard': {'players': [{'entityId': 'A', 'name': 'P1'}]}")
                   ENTITY("Tally", "'Score': {'scores': {'A': 8}}"));
    arena_run(arena, 1);
    const seam_scoreboard *board = arena_payload(arena, "scoreboard.updated");
    const seam_scoreboard_row *row = board->players.items;
    assert_string_equal(row->name, "P1");
    assert_string_equal(row->score_text, "8");
}

static void a_collectible_scores_once_and_vanishes(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, PLAYER SCORE ENTITY("Coin", AT(3, 0, 0) ", 'Collectible': {'points': 4}")
                          ENTITY("High", AT(3, 9, 0) ", 'Collectible': {}"));
    arena_run(arena, 2);
    assert_near(seam_world_score(arena->world, "Hero"), 0, 0);
    move_hero(arena, 2.5F, 0);
    arena_run(arena, 5);
    assert_near(seam_world_score(arena->world, "Hero"), 4, 0);
    assert_int_equal(seam_entity_find(arena->world, "Coin").id, 0);
}

static void a_money_field_is_one_draw_and_is_swept_up_whole(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, PLAYER SCORE ENTITY("Camera", "'ArcCamera': {'distance': 30}")
                          ENTITY("Field",
                                 AT(20, 0, 0) ", 'MoneyField': {'halfWidth': 3, 'halfDepth': 3}"));
    arena_run(arena, 1);
    assert_in_range(seam_renderer_stats(arena->renderer).batches, 1, 2);
    for (int row = -3; row <= 3; row++) {
        for (int column = 17; column <= 23; column++) {
            move_hero(arena, (float)column, (float)row);
            arena_run(arena, 1);
        }
    }
    assert_near(seam_world_score(arena->world, "Hero"), 2000, 0);
    assert_int_equal(arena_heard(arena, "moneyField.emptied"), 1);
}

static void a_round_is_won_by_score_then_restarts(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, PLAYER SCORE ENTITY("Rules", "'Round': {'winScore': 1}")
                          ENTITY("Coin", AT(3, 0, 0) ", 'Collectible': {}"));
    move_hero(arena, 3, 0);
    arena_input(arena, "10 down KeyR");
    arena_run(arena, 5);
    assert_int_equal(arena_heard(arena, "round.won"), 1);
    assert_true(seam_world_clock(arena->world)->paused);
    arena_run(arena, 10);
    assert_false(seam_world_clock(arena->world)->paused);
    assert_near(seam_world_score(arena->world, NULL), 0, 0);
    assert_vec3_near(arena_position(arena, "Coin"), 3, 0, 0, 0);
}

static void a_round_ends_with_its_time_or_its_hero(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Rules", "'Round': {'timeLimit': 0.5, 'survive': true}"));
    arena_run(arena, 29);
    assert_int_equal(arena_heard(arena, "round.won"), 0);
    arena_run(arena, 9);
    assert_int_equal(arena_heard(arena, "round.won"), 1);
    seam_world_set_paused(arena->world, false);
    arena_load(arena, ENTITY("Hero", "'Health': {}") ENTITY("Rules", "'Round': {'hero': 'Hero'}"));
    hurt(arena, 10);
    assert_int_equal(arena_heard(arena, "round.lost"), 1);
}

static void a_large_player_reaches_down_to_its_feet(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, TAGGED("Giant", "player",
                             "'Transform': {'position': [0, 2, 0], 'scale': [4, 4, 4]}, "
                             "'MeshPrimitive': {}, 'Score': {}")
                          ENTITY("Coin", AT(0, 0.2, 0) ", 'Collectible': {'points': 3}"));
    arena_run(arena, 1);
    assert_near(seam_world_score(arena->world, "Giant"), 3, 0);
    arena_emit(arena, "score.add", NULL, &(seam_points_payload){"Giant", .points = 10});
    assert_near(seam_world_score(arena->world, "Giant"), 13, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(immunity_is_counted_in_game_time),
        ARENA_TEST(a_death_with_a_respawn_position_refills_and_moves),
        ARENA_TEST(a_health_bar_shows_after_a_hit),
        ARENA_TEST(markers_without_a_mesh_are_inert_and_silent),
        ARENA_TEST(scores_are_clamped_and_reset),
        ARENA_TEST(a_scoreboard_has_the_starting_scores),
        ARENA_TEST(a_collectible_scores_once_and_vanishes),
        ARENA_TEST(a_money_field_is_one_draw_and_is_swept_up_whole),
        ARENA_TEST(a_round_is_won_by_score_then_restarts),
        ARENA_TEST(a_round_ends_with_its_time_or_its_hero),
        ARENA_TEST(a_large_player_reaches_down_to_its_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
