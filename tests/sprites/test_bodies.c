// Bodies, triggers and solid tiles in the plane of sprites.
#include "levels.h"

#include <math.h>

static seam_rigid_body *body_of(const test_arena *arena, const char *name)
{
    return arena_edit(arena, name, &seam_rigid_body_type);
}

/// The height of what a ray down from above the level meets, or 1.
static float height_at(const test_arena *arena, float x)
{
    const seam_physics_ray ray = {
        {x, 50, 0}, {0, -1, 0}, 500, .kinds = SEAM_BODIES_SOLID | SEAM_BODIES_ONE_WAY};
    seam_entity_hit hit;
    return seam_world_cast_ray(arena->world, &ray, (seam_entity){0}, &hit) && hit.entity.id != 0
               ? hit.point.y
               : 1;
}

static void bodies_meet_whatever_their_z_and_stay_in_the_plane(void **state)
{
    test_arena *arena = levels_open("      |      |      |######|");
    screen_load(
        arena,
        GRAVITY(-900) LEVEL ENTITY(
            "Low", AT(40, -20, 70) "," BLOCK(
                       16, 16) ", 'Physics': {'velocity': [0, 0, 9], 'angularVelocity': [3, 3, 0]}")
            ENTITY("High", AT(42, 20, -5) "," BLOCK(10, 10) ", 'Physics': {'restitution': 0}"));
    arena_run(arena, 200);
    assert_vec3_near(arena_position(arena, "Low"), 40, -40, 70, 1);
    assert_near(arena_position(arena, "Low").y, -40, 0.05);
    assert_near(arena_position(arena, "High").y, -27, 0.1);
    assert_true(arena_position(arena, "Low").z == 70 && arena_position(arena, "High").z == -5);
    const seam_quat turn =
        seam_entity_world_pose(arena->world, arena_entity(arena, "Low")).rotation;
    assert_true(turn.x == 0 && turn.y == 0 && body_of(arena, "Low")->is_asleep);
    screen_close(arena);
}

static void a_ball_rolls_down_a_slope_and_over_every_seam(void **state)
{
    test_arena *arena = levels_open("\\            #|#\\           #|##___________#|");
    screen_load(
        arena,
        GRAVITY(-900) LEVEL ENTITY(
            "Ball",
            AT(8, 0,
               0) ", 'Sprite': {'size': [8, 8], 'cornerRadius': 4}, 'Physics': {'restitution': 0}")
            ENTITY("Sled",
                   AT(60, -36, 0) "," BLOCK(8, 8) ", 'Physics': {'friction': 0, 'lockRotation': "
                                                  "true, 'velocity': [300, 0, 0]}"));
    arena_run(arena, 20);
    // Friction of 0.25 slows it by 225 a second, and nothing else does.
    assert_near(body_of(arena, "Sled")->velocity.x, 300 - 225.0F / 3, 5);
    assert_near(arena_position(arena, "Sled").y, -36, 0.05);
    assert_true(body_of(arena, "Ball")->angular_velocity.z < -5 &&
                body_of(arena, "Ball")->velocity.x > 30);
    screen_close(arena);
}

static void a_collider_is_what_the_sprite_shows(void **state)
{
    static const struct {
        const char *components;
        float top_left, top_right;
    } cases[] = {
        {"'Sprite': {'src': 'tall.png'}", 1, 1},
        {"'Sprite': {'src': 'tall.png', 'anchor': [0, 1]}", 1, -96},
        {"'Sprite': {'src': 'tall.png', 'anchor': [0, 1], 'flipX': true}", -96, 1},
        {"'Sprite': {'src': 'tall.png', 'anchor': [1, 1], 'frameSize': [2, 3]}", -97, 1},
        {"'Sprite': {'atlas': 'tall.json'}", -85, -85},
        {"'Sprite': {'size': [10, 10], 'cornerRadius': 5}", -95.23F, -95.23F},
    };
    screen_write_image("tall.png", "RR RR RR RR");
    screen_write("tall.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 4}, 'trimmed': "
                              "true, 'spriteSourceSize': {'x': 1, 'y': 1, 'w': 2, 'h': 4}, "
                              "'sourceSize': {'w': 20, 'h': 30}}], 'meta': {'image': 'tall.png'}}");
    test_arena *arena = screen_open(8, 8);
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        screen_load(arena,
                    ENTITY("Wall", AT(0, -100, 9) ", %s, 'Physics': {'motionType': 'static'}"),
                    cases[i].components);
        arena_run(arena, 1);
        assert_near(height_at(arena, -1.5F), cases[i].top_left, 0.01);
        assert_near(height_at(arena, 1.5F), cases[i].top_right, 0.01);
    }
    screen_load(
        arena,
        ENTITY(
            "Wall",
            AT(0, -100, 0) ", 'Sprite': {'src': 'tall.png'}, 'Physics': {'motionType': 'static'}"));
    arena_run(arena, 3);
    assert_near(height_at(arena, 0), -98, 0.01);
    screen_write_image("tall.png", "RR RR RR RR RR RR");
    arena_emit(arena, "asset.changed", NULL, &(seam_asset_payload){test_scratch_path("tall.png")});
    arena_run(arena, 1);
    assert_near(height_at(arena, 0), -97, 0.01);
    screen_close(arena);
}

static void the_objects_of_a_map_are_zones_and_ramps(void **state)
{
    test_arena *arena = levels_open("      |");
    levels_write(
        "      |      |      |######|",
        "<object id='1' type='Zone' x='0' y='20' width='20' height='4'/>"
        "<object id='2' type='Ramp' x='40' y='40'><polygon points='0,0 20,-10 40,0'/></object>"
        "<object id='3' type='Ramp' x='100' y='40'><polyline points='0,0 20,10 40,0'/></object>");
    screen_load(
        arena,
        GRAVITY(-900) LEVEL ENTITY(
            "Stone",
            AT(10, 0, 0) "," BLOCK(
                4, 4) ", 'Physics': {'restitution': 0}") "}, 'prefabs': {'Zone': {'components': "
                                                         "{'Physics': {'isTrigger': true}}},"
                                                         "'Ramp': {'components': {'Physics': "
                                                         "{'motionType': 'static'}}}");
    arena_run(arena, 60);
    assert_int_equal(arena_heard(arena, "physics.trigger.entered"), 2);
    assert_int_equal(arena_heard(arena, "physics.trigger.exited"), 2);
    assert_near(height_at(arena, 50), -35, 0.01);
    assert_near(height_at(arena, 110), -45, 0.01);
    screen_close(arena);
}

static float height_in_cell(char letter, uint32_t row, float across)
{
    const float bottom = -16 * (float)(row + 1);
    const float heights[] = {16, 16, across, 16 - across, 8};
    return bottom + heights[strcspn("#=/\\_", (char[]){letter, 0})];
}

static void solid_tiles_follow_any_changes_and_a_save(void **state)
{
    static const char letters[] = "#=/\\_   ";
    static const seam_tile tiles[] = {{1}, {2}, {3}, {3, .flip_x = true}, {4}, {0}, {0}, {0}};
    char rows[] = "    |    |    |    |";
    test_arena *arena = levels_open(rows);
    screen_load(arena, LEVEL);
    seam_random random = {7};
    for (uint32_t round = 0; round < 60; round++) {
        const uint32_t cell = seam_random_below(&random, 16);
        const uint32_t choice = seam_random_below(&random, SEAM_COUNT(tiles));
        rows[cell / 4 * 5 + cell % 4] = letters[choice];
        assert_true(seam_tile_map_set_tile(arena->world, arena_entity(arena, "Map"), NULL,
                                           (int32_t)cell % 4, (int32_t)cell / 4, &tiles[choice]));
        if (round % 20 == 19) {
            screen_reload(arena);
        }
        arena_run(arena, 1);
        for (uint32_t column = 0; column < 4; column++) {
            uint32_t row = 0;
            while (row < 4 && rows[row * 5 + column] == ' ') {
                row++;
            }
            assert_near(height_at(arena, 16 * (float)column + 5),
                        row < 4 ? height_in_cell(rows[row * 5 + column], row, 5) : 1, 0.01);
        }
    }
    screen_close(arena);
}

static void tiles_are_solid_by_their_names_or_their_shapes(void **state)
{
    test_arena *arena = levels_open("#_|");
    screen_load(arena, ENTITY("Map", "'TileMap': {'src': 'level.tmx'}, 'Physics': {}"));
    arena_run(arena, 9);
    assert_true(height_at(arena, 8) == 1 && fabsf(height_at(arena, 24) + 8) < 0.01F);
    screen_load(
        arena,
        ENTITY("Map",
               AT(0, -3, 0) ", 'TileMap': {'src': 'level.tmx', 'solid': ['Ground', 'stone']}"));
    arena_run(arena, 1);
    assert_near(height_at(arena, 8), -3, 0.01);
    assert_contains(screen_check(arena), "is called \"stone\"");

    maps_write_project();
    static const char *const names[] = {"wall", "Walls"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        screen_load(arena, ENTITY("Map", "'TileMap': {'src': 'world.ldtk', 'solid': ['%s']}"),
                    names[i]);
        arena_run(arena, 1);
        assert_near(height_at(arena, 1), 0, 0.01);
        assert_near(height_at(arena, 3), i == 0 ? 1 : -2, 0.01);
    }
    screen_close(arena);
}

static void a_hinge_swings_in_the_plane(void **state)
{
    test_arena *arena = screen_open(8, 8);
    screen_load(arena, GRAVITY(-900)
                           ENTITY("Arm", AT(20, 0, 4) "," BLOCK(
                                             40, 4) ", 'Physics': {'angularDamping': 9}, 'Joint': "
                                                    "{'type': 'hinge', 'anchor': [-20, 0, 0]}"));
    arena_run(arena, 240);
    assert_vec3_near(arena_position(arena, "Arm"), 0, -20, 4, 0.5);
    screen_close(arena);
}

static void colliders_are_drawn_on_the_canvas(void **state)
{
    test_arena *arena = screen_open(5, 5);
    screen_load(arena, ENTITY("Eye", "'Camera2D': {'zoom': 0.5}")
                           ENTITY("Rules", "'PhysicsWorld': {'collidersVisible': true}")
                               ENTITY("Wall", "'Sprite': {'size': [8, 8], 'visible': false}, "
                                              "'Physics': {'motionType': 'static'}"));
    arena_run(arena, 2);
    assert_contains(screen_rows(arena), " ?...? ?...? ?...? ");
    arena_emit(arena, "physics.setCollidersVisible", NULL, &(seam_visible_payload){false});
    assert_screen(arena, "..... ..... ..... ..... .....");
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_meet_whatever_their_z_and_stay_in_the_plane),
        cmocka_unit_test(a_ball_rolls_down_a_slope_and_over_every_seam),
        cmocka_unit_test(a_collider_is_what_the_sprite_shows),
        cmocka_unit_test(the_objects_of_a_map_are_zones_and_ramps),
        cmocka_unit_test(solid_tiles_follow_any_changes_and_a_save),
        cmocka_unit_test(tiles_are_solid_by_their_names_or_their_shapes),
        cmocka_unit_test(a_hinge_swings_in_the_plane),
        cmocka_unit_test(colliders_are_drawn_on_the_canvas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
