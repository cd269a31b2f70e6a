// A map in a running game: its objects, changes to its cells, saves, and edits of its files.
#include "maps.h"

#include "ecs/internal.h"

#include <seam/platform.h>

#include <stdlib.h>

static float most_hp(const test_arena *arena, seam_entity entity)
{
    return SEAM_GET(arena->world, entity, seam_health)->max_hp;
}

static void a_map_is_drawn_while_the_world_is_paused(void **state)
{
    test_arena *arena = maps_open(2, 1);
    seam_world_hold_pause(arena->world, true);
    maps_show(arena, TMX(2, 1, "") COLORS("") CSV(2, 1, "", "1,2") "</map>");
    assert_screen(arena, "RG");
    screen_close(arena);
}

// ---- Objects ----

static void objects_become_their_prefabs_with_their_properties(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects(
        "<object id='5' name='Tuned' type='Slime' x='0' y='1' width='1' height='1'><properties>"
        " <property name='color' type='color' value='#ff00ff00'/><property name='Sprite.size' "
        "value='[1, 1]'/>"
        " <property name='Health' type='class'><properties><property name='maxHp' type='float' "
        "value='7.5'/></properties></property>"
        " <property name='note'>two\nlines</property></properties></object>");
    const seam_entity map = maps_load(arena, "objects.tmx", "", MAP_PREFABS);
    arena_run(arena, 3);
    assert_int_equal(arena_count(arena, "foe"), 3);
    assert_int_equal(arena_heard(arena, "tileMap.loaded"), 1);
    assert_screen(arena, "RW GR");
    assert_vec3_near(arena_position(arena, "Plain"), 10.5F, -9.5F, 0, 0.01);
    assert_vec3_near(arena_position(arena, "Boss"), 21, -19, 0, 0.01);
    assert_near(most_hp(arena, arena_entity(arena, "Plain")), 5, 0);
    assert_near(SEAM_GET(arena->world, arena_entity(arena, "Tuned"), seam_health)->hp, 7.5, 0);
    assert_near(most_hp(arena, arena_entity(arena, "Boss")), 50, 0);
    assert_true(SEAM_GET(arena->world, arena_entity(arena, "Boss"), seam_sprite)->flip_x);
    assert_contains(
        SEAM_GET(arena->world, arena_entity(arena, "Tuned"), seam_spawned_object)->properties,
        "\"note\":\"two\\nlines\"");

    const seam_transform trap = seam_entity_world_pose(arena->world, arena_entity(arena, "Trap"));
    assert_vec3_near(trap.position, 3, -7, 2, 0.01);
    assert_vec3_near(trap.scale, 6, 2, 1, 1e-5);
    assert_vec3_near(seam_quat_rotate(trap.rotation, seam_vec3_make(1, 0, 0)), 0, -1, 0, 1e-5);
    seam_entity_destroy(arena->world, map);
    arena_run(arena, 1);
    assert_int_equal(seam_world_entity_count(arena->world), 1);
    assert_screen(arena, ".. ..");
    screen_close(arena);
}

static void a_property_that_cannot_be_set_is_named_and_its_object_still_comes(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects(
        "<object id='5' type='Slime'><properties><property name='Health.hpp' value='1'/>"
        " <property name='src' value='a.png'/><property name='maxHp' value='&quot;}}, "
        "x'/></properties></object>"
        "<object id='6' type='Ghost'/>");
    maps_load(arena, "objects.tmx", "", MAP_PREFABS);
    arena_run(arena, 1);
    assert_int_equal(arena_count(arena, "foe"), 3);
    const char *log = screen_take_log(arena);
    assert_contains(log,
                    "\"Health.hpp\" of object 5 of its map is not set on the prefab \"Slime\"");
    assert_contains(log, "only a scene can name a file");
    assert_contains(log, "Health.maxHp: expected a number");
    assert_contains(screen_check(arena), "the class \"Ghost\" become nothing");
    screen_close(arena);
}

static void another_level_takes_the_place_of_the_objects_and_the_changes(void **state)
{
    test_arena *arena = maps_open(4, 4);
    maps_write_project();
    const seam_entity map = maps_load(arena, "world.ldtk", "", MAP_PREFABS);
    arena_run(arena, 1);
    const seam_entity slime = seam_entity_first_child(arena->world, map);
    assert_near(most_hp(arena, slime), 9, 0);
    assert_vec3_near(seam_entity_world_position(arena->world, slime), 30, -37, 0, 0.01);
    assert_contains(SEAM_GET(arena->world, slime, seam_spawned_object)->properties,
                    "\"patrol\":[[3,-5]]");
    assert_true(seam_tile_map_set_tile(arena->world, map, "Walls", 0, 0, &(seam_tile){0}));
    static const char *const levels[] = {"Two", "One"};
    for (uint32_t i = 0; i < SEAM_COUNT(levels); i++) {
        seam_tile_map other = *SEAM_GET(arena->world, map, seam_tile_map);
        other.level = levels[i];
        SEAM_SET(arena->world, map, seam_tile_map, &other);
        arena_run(arena, 1);
        assert_int_equal(arena_count(arena, "foe"), i);
    }
    assert_screen(arena, "BGCC YWCC CWYR CGBR");
    screen_close(arena);
}

static void a_tile_keeps_its_collision_shapes(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects("");
    const seam_entity map = maps_load(arena, "objects.tmx", "", "");
    seam_tile_info info;
    assert_true(seam_tile_map_get_tile_info(arena->world, map, 12, &info));
    assert_string_equal(info.properties, "{\"maxHp\":5,\"solid\":true}");
    assert_int_equal(info.shape_count, 2);
    assert_true(info.shapes[0].shape == SEAM_MAP_SHAPE_RECTANGLE &&
                info.shapes[0].position.y == -0.75F);
    assert_true(info.shapes[1].point_count == 3 && info.shapes[1].points[2].y == 1);
    assert_true(seam_tile_map_get_tile_info(arena->world, map, 11, &info) && info.shape_count == 0);
    assert_false(seam_tile_map_get_tile_info(arena->world, map, 15, &info));
    screen_close(arena);
}

// ---- Cells ----

static void write_plain_map(uint32_t side, const char *orientation)
{
    FILE *stream = test_text_open();
    (void)fprintf(
        stream,
        "<map orientation='%s' width='%u' height='%u' tilewidth='%d' tileheight='%d'>" COLORS(
            "") "<layer name='L' width='%u' height='%u'><data encoding='csv'>",
        orientation, side, side, orientation[0] == 'i' ? 4 : 1, orientation[0] == 'i' ? 2 : 1, side,
        side);
    for (uint32_t i = 0; i < side * side; i++) {
        (void)fputs("1,", stream);
    }
    (void)fputs("</data></layer></map>", stream);
    char *text = test_text_close(stream);
    screen_write("plain.tmx", text);
    free(text);
}

enum {
    SIDE = 24,
    VIEW = 8
};

/// Against a plain array. In the isometric map a tile is one pixel, at the bottom left of its
/// cell's box.
static void play_against_a_model(bool is_isometric)
{
    test_arena *arena = maps_open(VIEW, VIEW);
    write_plain_map(SIDE, is_isometric ? "isometric" : "orthogonal");
    maps_load(arena, "plain.tmx", "", "");
    int32_t model[SIDE * SIDE];
    for (uint32_t i = 0; i < SEAM_COUNT(model); i++) {
        model[i] = 1;
    }
    seam_random random = {11};
    int32_t left = 20;
    int32_t top = 10;
    for (uint32_t round = 0; round < 120; round++) {
        for (uint32_t i = 0; i < round % 3 * 8; i++) {
            const int32_t cell = (int32_t)seam_random_below(&random, SIDE * SIDE);
            model[cell] = (int32_t)seam_random_below(&random, 5);
            arena_emit(arena, "tileMap.set", NULL,
                       &(seam_tile_payload){"L", cell % SIDE, cell / SIDE, {model[cell]}});
        }
        if (round % 30 == 29) {
            screen_reload(arena);
        }
        left += (int32_t)seam_random_below(&random, 5) - 2;
        top += (int32_t)seam_random_below(&random, 5) - 2;
        maps_scroll(arena, (float)left, (float)top);
        char expected[] = "........ ........ ........ ........ ........ ........ ........ ........";
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
            const int32_t x =
                (is_isometric ? 2 * (SIDE + cell % SIDE - cell / SIDE - 1) : cell % SIDE) - left;
            const int32_t y = (is_isometric ? cell % SIDE + cell / SIDE + 1 : cell / SIDE) - top;
            if (x >= 0 && x < VIEW && y >= 0 && y < VIEW) {
                expected[y * (VIEW + 1) + x] = ".RGBW"[model[cell]];
            }
        }
        assert_screen(arena, expected);
        arena_forget(arena);
    }
    screen_close(arena);
}

static void the_screen_follows_changes_scrolling_and_saves(void **state)
{
    play_against_a_model(false);
    play_against_a_model(true);
}

static void points_and_cells_lead_to_each_other_under_any_pose(void **state)
{
    test_arena *arena = maps_open(2, 2);
    write_plain_map(4, "isometric");
    const seam_entity map = maps_load(arena, "plain.tmx", "", "");
    seam_vec3 point;
    assert_true(seam_tile_map_cell_center(arena->world, map, "L", 1, 0, &point));
    assert_vec3_near(point, 10, -2, 0, 0);
    *SEAM_EDIT(arena->world, map, seam_transform) =
        (seam_transform){{5, 6, 0}, seam_quat_from_axis(seam_vec3_make(0, 0, 1), 1), {0.5F, 3, 1}};
    for (int32_t i = -8; i < 20; i++) {
        int32_t x = 0;
        int32_t y = 0;
        assert_true(seam_tile_map_cell_center(arena->world, map, "L", i, i % 3, &point));
        assert_true(seam_tile_map_find_cell(arena->world, map, "L", point, &x, &y));
        assert_true(x == i && y == i % 3);
    }
    screen_close(arena);
}

static void a_change_is_one_entity_s_and_a_wrong_one_is_named(void **state)
{
    test_arena *arena = maps_open(2, 2);
    write_plain_map(2, "orthogonal");
    const seam_entity map = maps_load(arena, "plain.tmx", "", "");
    const seam_entity twin = seam_entity_spawn(
        arena->world, &(seam_entity_desc){SEAM_COMPONENTS(
                          SEAM_VALUE(seam_tile_map, SEAM_GET(arena->world, map, seam_tile_map)))});
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(
            seam_tile_map_set_tile(arena->world, map, "L", 1, 0, &(seam_tile){2, .flip_y = true}));
    }
    assert_int_equal(arena_heard(arena, "tileMap.changed"), 1);
    seam_tile tile;
    assert_true(seam_tile_map_get_tile(arena->world, twin, "L", 1, 0, &tile) && tile.id == 1);
    assert_true(seam_tile_map_get_tile(arena->world, map, "L", INT32_MIN, 0, &tile) &&
                tile.id == 0);
    seam_entity_destroy(arena->world, twin);
    seam_entity_set_enabled(arena->world, map, &seam_tile_map_type, false);
    arena_run(arena, 2);
    assert_screen(arena, ".. ..");
    seam_entity_set_enabled(arena->world, map, &seam_tile_map_type, true);
    assert_screen(arena, "RG RR");

    assert_false(seam_tile_map_set_tile(arena->world, map, "L", 2, 0, &tile));
    assert_false(seam_tile_map_set_tile(arena->world, map, "L", 0, 0, &(seam_tile){9}));
    assert_false(seam_tile_map_set_tile(arena->world, map, "l", 0, 0, &tile));
    const char *log = screen_take_log(arena);
    assert_contains(log, "(2, 0) is outside");
    assert_contains(log, "no tile 9");
    assert_contains(log, "no layer of tiles \"l\"");
    assert_non_null(seam_loader_restart(seam_game_loader(arena->game)));
    assert_screen(arena, "RR RR");
    screen_close(arena);
}

static void scrolling_allocates_nothing(void **state)
{
    test_arena *arena = maps_open(32, 32);
    write_plain_map(200, "orthogonal");
    maps_load(arena, "plain.tmx", "", "");
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 40; frame++) {
        allocations = frame == 10 ? arena->probe.allocations : allocations;
        maps_scroll(arena, 5 + (float)frame * 3.3F, 5 + (float)frame * 1.7F);
        arena_run(arena, 1);
    }
    assert_int_equal(arena->probe.allocations, allocations);
    screen_close(arena);
}

static void the_adapter_is_given_little_more_than_the_view(void **state)
{
    test_arena arena;
    seam_game_desc desc = seam_platform_mock_game();
    desc.width = desc.height = 64;
    arena_open(&arena, &desc);
    write_plain_map(1000, "orthogonal");
    maps_load(&arena, "plain.tmx", "", "");
    maps_scroll(&arena, 500, 500);
    arena_run(&arena, 1);
    assert_in_range(arena_frame(&arena)->instance_count, 64 * 64, 64 * 64 * 6 / 5);
    screen_close(&arena);
}

static void a_sprite_is_in_front_of_a_map_and_a_camera_stays_on_it(void **state)
{
    test_arena *arena = screen_open(2, 2);
    write_plain_map(4, "orthogonal");
    screen_load(arena, ENTITY("Hero", AT(13.5, -3.5, 0) ", 'Sprite': {}")
                           ENTITY("Map", AT(10, 0, 0) ", 'TileMap': {'src': 'plain.tmx'}")
                               ENTITY("Eye", "'Camera2D': {'target': 'Hero', 'boundsMap': 'Map'}"));
    arena_run(arena, 1);
    assert_screen(arena, "RR RW");
    screen_close(arena);
}

// ---- Saves and edits ----

static void a_saved_game_does_not_make_the_objects_again(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects("");
    maps_load(arena, "objects.tmx", "", MAP_PREFABS);
    arena_run(arena, 1);
    seam_entity_destroy(arena->world, arena_entity(arena, "Plain"));
    screen_reload(arena);
    arena_run(arena, 2);
    assert_int_equal(arena_count(arena, "foe"), 1);
    assert_screen(arena, "RW RR");
    screen_close(arena);
}

static void an_edit_of_the_map_touches_only_what_it_changed(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects("<object id='5' name='Moved' type='Slime' x='50'/><object id='6' "
                       "name='Gone' type='Slime' x='9'/>");
    const seam_entity map = maps_load(arena, "objects.tmx", "", MAP_PREFABS);
    arena_run(arena, 1);
    const seam_entity boss = arena_entity(arena, "Boss");
    seam_entity_destroy(arena->world, arena_entity(arena, "Plain"));
    assert_true(seam_tile_map_set_tile(arena->world, map, "Ground", 0, 1, &(seam_tile){13}));
    maps_write_objects("<object id='5' name='Moved' type='Slime' x='60'/>");
    arena_run(arena, 6);
    assert_int_equal(arena_count(arena, "foe"), 2);
    assert_true(seam_entity_is_alive(arena->world, boss));
    assert_near(arena_position(arena, "Moved").x, 60, 0);
    assert_screen(arena, "RW BR");
    screen_write_image("colors.png", "YGMC RRRR");
    arena_run(arena, 6);
    assert_screen(arena, "YC MY");
    screen_write("parts/set.tsx", "<tileset");
    arena_run(arena, 6);
    assert_contains(screen_take_log(arena), "set.tsx:1:1: the XML is damaged");
    assert_screen(arena, "YC MY");
    screen_close(arena);
}

static void files_that_arrive_late_start_to_work_and_no_change_is_lost(void **state)
{
    test_arena *arena = maps_open(2, 2);
    maps_write_objects("");
    assert_int_equal(remove(test_scratch_path("parts/set.tsx")), 0);
    assert_int_equal(remove(test_scratch_path("colors.png")), 0);
    maps_load(arena, "objects.tmx", "", MAP_PREFABS);
    arena_run(arena, 2);
    assert_contains(screen_take_log(arena), "set.tsx");
    maps_write_objects("");
    arena_run(arena, 6);
    assert_int_equal(arena_count(arena, "foe"), 2);
    assert_contains(screen_take_log(arena), "colors.png");
    screen_write_image("colors.png", "RGBW");
    arena_emit(arena, "asset.changed", NULL,
               &(seam_asset_payload){test_scratch_path("colors.png")});
    assert_screen(arena, "RW RR");

    assert_true(seam_tile_map_set_tile(arena->world, arena_entity(arena, "Map"), "Ground", 0, 0,
                                       &(seam_tile){13}));
    screen_reload(arena);
    seam_world_clear(arena->world);
    assert_int_equal(remove(test_scratch_path("objects.tmx")), 0);
    arena_run(arena, 1);
    assert_non_null(
        seam_loader_restore(seam_game_loader(arena->game), test_scratch_path("save.json")));
    screen_reload(arena);
    assert_contains(screen_take_log(arena), "objects.tmx");
    maps_write_objects("");
    arena_run(arena, 6);
    assert_screen(arena, "BW RR");
    assert_int_equal(arena_count(arena, "foe"), 2);
    screen_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_drawn_while_the_world_is_paused),
        cmocka_unit_test(objects_become_their_prefabs_with_their_properties),
        cmocka_unit_test(a_property_that_cannot_be_set_is_named_and_its_object_still_comes),
        cmocka_unit_test(another_level_takes_the_place_of_the_objects_and_the_changes),
        cmocka_unit_test(a_tile_keeps_its_collision_shapes),
        cmocka_unit_test(the_screen_follows_changes_scrolling_and_saves),
        cmocka_unit_test(points_and_cells_lead_to_each_other_under_any_pose),
        cmocka_unit_test(a_change_is_one_entity_s_and_a_wrong_one_is_named),
        cmocka_unit_test(scrolling_allocates_nothing),
        cmocka_unit_test(the_adapter_is_given_little_more_than_the_view),
        cmocka_unit_test(a_sprite_is_in_front_of_a_map_and_a_camera_stays_on_it),
        cmocka_unit_test(a_saved_game_does_not_make_the_objects_again),
        cmocka_unit_test(an_edit_of_the_map_touches_only_what_it_changed),
        cmocka_unit_test(files_that_arrive_late_start_to_work_and_no_change_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
