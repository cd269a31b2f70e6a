#include "arena.h"

#define HERO(more)                                                                                 \
    TAGGED("Hero", "player",                                                                       \
           AT(0, 0, 0) ", 'MeshPrimitive': {}, 'Health': {'invulnSeconds': 1}" more)
#define FOE(name, place, more)                                                                     \
    TAGGED(name, "enemy",                                                                          \
           place ", 'MeshPrimitive': {'primitive': 'sphere'}, 'Health': {'hp': 2}" more)
#define GUN ENTITY("Guns", "'BulletPool': {'poolSize': 8}, 'Score': {}")
#define WATCHES ", 'LineOfSight': {'interval': 0.1}"

static void fire_along_x(test_arena *arena, float speed)
{
    const seam_fire_payload shot = {{0, 0, 0}, {1, 0, 0}, speed, 1, 0.3F, 1};
    arena_emit(arena, "bulletPool.fire", NULL, &shot);
}

static void an_enemy_with_fields_chases_and_hurts_and_one_without_stays(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO("") FOE("Foe", AT(6, 0, 0), ", 'Enemy': {'speed': 3}")
                          FOE("Marker", AT(0, 0, 6), ", 'Enemy': {}"));
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Foe"), 3, 0, 0, 1e-3);
    arena_run(arena, 60);
    assert_near(arena_position(arena, "Foe").x, 1.1, 0.06);
    assert_int_equal(arena_heard(arena, "health.damaged"), 1);
    assert_vec3_near(arena_position(arena, "Marker"), 0, 0, 6, 0);
}

static void enemies_keep_apart_and_out_of_obstacles(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO("") FOE("A", AT(9, 0, 0), ", 'TwinStickEnemy': {}")
                          FOE("B", AT(9, 0, 0), ", 'TwinStickEnemy': {}")
                              ENTITY("Wall", "'Obstacle': {'center': [4, 0], 'halfDepth': 20}"));
    arena_run(arena, 240);
    assert_true(arena_position(arena, "A").x > 5.4F && arena_position(arena, "B").x > 5.4F);
    const seam_vec3 gap =
        seam_vec3_subtract(arena_position(arena, "A"), arena_position(arena, "B"));
    assert_true(seam_vec3_length(gap) > 0.8F);
}

static void a_crowd_in_one_spot_spreads_out_without_flying_off(void **state)
{
    test_arena *arena = *state;
    seam_entity crowd[400];
    for (uint32_t i = 0; i < SEAM_COUNT(crowd); i++) {
        crowd[i] = seam_entity_spawn(
            arena->world,
            &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type}, {&seam_mesh_primitive_type},
                                                {&seam_twin_stick_enemy_type})});
    }
    arena_run(arena, 180);
    for (uint32_t i = 0; i < SEAM_COUNT(crowd); i++) {
        const seam_vec3 place = seam_entity_world_position(arena->world, crowd[i]);
        assert_true(seam_vec3_length(place) < 25);
        for (uint32_t j = 0; j < i; j++) {
            const seam_vec3 other = seam_entity_world_position(arena->world, crowd[j]);
            assert_true(seam_vec3_length(seam_vec3_subtract(place, other)) > 0.5F);
        }
    }
}

static void a_kill_scores_for_the_target_and_removes_an_unpooled_enemy(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO("") GUN FOE("Foe", AT(8, 0, 0), ", 'TwinStickEnemy': {'speed': 0}"));
    fire_along_x(arena, 30);
    fire_along_x(arena, 20);
    arena_run(arena, 40);
    assert_contains(arena->heard, "bullet.hit health.damage health.damaged ");
    assert_int_equal(arena_heard(arena, "enemy.killed"), 1);
    assert_near(seam_world_score(arena->world, "Hero"), 100, 0);
    assert_int_equal(arena_count(arena, "enemy") + arena_count(arena, "bullet"), 0);
}

static void a_fast_bullet_hits_only_the_first_thing_in_its_way(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GUN FOE("Far", AT(9, 0, 0), "") FOE("Near", AT(5, 0, 0), ""));
    fire_along_x(arena, 3000);
    arena_run(arena, 2);
    assert_near(((seam_health *)arena_edit(arena, "Near", &seam_health_type))->hp, 1, 0);
    assert_int_equal(arena_heard(arena, "bullet.hit"), 1);
}

static void a_bullet_ends_at_an_obstacle_or_with_its_lifetime(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GUN ENTITY("Low", "'Obstacle': {'center': [2, 0], 'blocksBullets': false}")
                          ENTITY("Wall", "'Obstacle': {'center': [7, 0]}"));
    fire_along_x(arena, 12);
    fire_along_x(arena, 1);
    arena_run(arena, 25);
    assert_int_equal(arena_count(arena, "bullet"), 2);
    arena_run(arena, 10);
    assert_int_equal(arena_count(arena, "bullet"), 1);
    arena_run(arena, 30);
    assert_int_equal(arena_count(arena, "bullet"), 0);
}

static void the_shooter_walks_within_its_arena_and_fires_at_its_rate(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO(", 'TwinStickShooter': {'arenaHalfWidth': 3}")
                          GUN ENTITY("Camera", "'ArcCamera': {}"));
    arena_keep_payloads(arena);
    arena_input(arena, "0 down KeyD\n0 down ArrowUp");
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Hero"), 3, 0, 0, 1e-4);
    assert_int_equal(arena_heard(arena, "bulletPool.fire"), 12);
    const seam_fire_payload *shot = arena_payload(arena, "bulletPool.fire");
    assert_vec3_near(shot->direction, 0, 0, -1, 1e-5);
    assert_vec3_near(shot->position, 3, 0, -1, 1e-4);
}

static void sight_is_announced_when_it_changes(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO("") FOE("Foe", AT(8, 0, 0), WATCHES)
                          ENTITY("Wall", AT(4, 0, 9) ", 'Obstacle': {}"));
    arena_run(arena, 30);
    assert_int_equal(arena_heard(arena, "lineofsight.acquired"), 1);
    ((seam_transform *)arena_edit(arena, "Wall", &seam_transform_type))->position.z = 0;
    arena_run(arena, 30);
    assert_int_equal(arena_heard(arena, "lineofsight.lost"), 1);
    ((seam_obstacle *)arena_edit(arena, "Wall", &seam_obstacle_type))->blocks_sight = false;
    arena_run(arena, 30);
    assert_int_equal(arena_heard(arena, "lineofsight.acquired"), 2);
}

static void an_enemy_that_cannot_see_wanders(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO("") FOE("Foe", AT(50, 0, 0), WATCHES ", 'TwinStickEnemy': {}"));
    arena_run(arena, 30);
    assert_true(
        ((seam_chaser *)arena_edit(arena, "Foe", &seam_twin_stick_enemy_type))->is_wandering);
}

static void an_obstacle_field_is_placed_once_and_keeps_the_centre_clear(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Field", "'ObstacleField': {'count': 6, 'seed': 7}"));
    arena_run(arena, 5);
    assert_int_equal(arena_count(arena, "obstacle"), 6);
    const seam_space *space = seam_world_space(arena->world);
    seam_space_search search = seam_space_near(space, (seam_vec3){0}, 3.9F, SEAM_SPACE_OBSTACLE);
    assert_null(seam_space_next(&search));
    search = seam_space_near(space, (seam_vec3){0}, 30, SEAM_SPACE_OBSTACLE);
    assert_non_null(seam_space_next(&search));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_enemy_with_fields_chases_and_hurts_and_one_without_stays),
        ARENA_TEST(enemies_keep_apart_and_out_of_obstacles),
        ARENA_TEST(a_crowd_in_one_spot_spreads_out_without_flying_off),
        ARENA_TEST(a_kill_scores_for_the_target_and_removes_an_unpooled_enemy),
        ARENA_TEST(a_fast_bullet_hits_only_the_first_thing_in_its_way),
        ARENA_TEST(a_bullet_ends_at_an_obstacle_or_with_its_lifetime),
        ARENA_TEST(the_shooter_walks_within_its_arena_and_fires_at_its_rate),
        ARENA_TEST(sight_is_announced_when_it_changes),
        ARENA_TEST(an_enemy_that_cannot_see_wanders),
        ARENA_TEST(an_obstacle_field_is_placed_once_and_keeps_the_centre_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
