// Atlases, clips, cameras and maps when memory runs out, and when numbers are extreme.
#include "maps.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void write_game(void)
{
    maps_write_objects("");
    maps_write_project();
    screen_write("atlas.json",
                 "{'frames': [{'frame': {'w': 1, 'h': 1}}, {'frame': {'x': 1, 'w': 1, 'h': 1}}],"
                 " 'meta': {'image': 'colors.png', 'frameTags': [{'name': 'a', 'to': 1}]}}");
    screen_write(
        "game.json",
        "{'prefabs': {" MAP_PREFABS "}, 'entities': {" ENTITY(
            "Map", "'TileMap': {'src': 'objects.tmx', 'solid': ['Ground'], 'oneWay': ['Slime']}")
            ENTITY("Level", "'TileMap': {'src': 'world.ldtk'}")
                ENTITY("Hero", "'Sprite': {'atlas': 'atlas.json'}, 'SpriteAnimation': "
                               "{'clips': {'a': {'fps': 60, 'events': [{'name': 'x'}]}}}")
                    ENTITY("Grid", "'Sprite': {'src': 'colors.png', 'frameSize': [1, 1]}, "
                                   "'Character': {}, 'Health': {}, 'HealthBar': {}")
                        ENTITY("Eye", "'Camera2D': {'target': 'Hero', 'boundsMap': 'Map', "
                                      "'wholePixels': true}") "}}");
}

static void play(const test_arena *arena)
{
    for (uint32_t i = 0; i < 2; i++) {
        seam_game_frame(arena->game, 1.0 / 60);
    }
}

static void any_allocation_may_fail(void **state)
{
    screen_write_image("colors.png", "RGBW");
    write_game();
    bool has_failed = true;
    size_t allocation = 1;
    for (; has_failed; allocation += test_rounds(11, 1)) {
        test_arena *arena = screen_open(4, 4);
        seam_loader *loader = seam_game_loader(arena->game);
        assert_non_null(seam_loader_load(loader, test_scratch_path("game.json")));
        assert_non_null(seam_loader_instantiate(loader, test_scratch_path("game.json"), NULL));
        arena->probe.fail_at = arena->probe.allocations + allocation;
        play(arena);
        seam_tile_map_set_tile(arena->world, arena_entity(arena, "Map"), "Ground", 0, 0,
                               &(seam_tile){13});
        seam_bus *bus = seam_world_bus(arena->world);
        seam_bus_emit(bus, seam_bus_find(bus, "asset.changed"), (seam_entity){0},
                      &(seam_asset_payload){test_scratch_path("colors.png")});
        play(arena);
        has_failed = test_probe_failed(&arena->probe);
        if (has_failed != (arena->probe.errors + arena->probe.warnings > 0)) {
            fail_msg("allocation %zu, and the log is: %s", allocation, arena->probe.log);
        }
        arena->probe.fail_at = 0;
        screen_reload(arena);
        assert_true(seam_game_frame(arena->game, 1.0 / 60));
        arena_close(arena);
    }
    assert_true(allocation > 200);
}

/// Writes into each number of a field.
static void spoil(const seam_field *field, char *value, float number, int32_t whole)
{
    const bool is_whole = field->kind == SEAM_KIND_INT;
    const bool is_real = field->kind >= SEAM_KIND_FLOAT && field->kind <= SEAM_KIND_RGBA &&
                         field->kind != SEAM_KIND_ENUM;
    for (uint32_t at = 0; (is_whole || is_real) && at < seam_field_size(field);
         at += sizeof number) {
        memcpy(value + field->offset + at, is_whole ? (void *)&whole : &number, sizeof number);
    }
    for (uint32_t i = 0; field->kind == SEAM_KIND_STRUCT && i < field->type->field_count; i++) {
        spoil(&field->type->fields[i], value + field->offset, number, whole);
    }
}

static void no_number_stops_the_game(void **state)
{
    static const struct {
        const char *name;
        const seam_type *type;
    } parts[] = {{"Grid", &seam_sprite_type},           {"Hero", &seam_sprite_type},
                 {"Hero", &seam_sprite_animation_type}, {"Eye", &seam_camera_2d_type},
                 {"Eye", &seam_transform_type},         {"Level", &seam_transform_type},
                 {"Map", &seam_transform_type},         {"Grid", &seam_transform_type},
                 {"Grid", &seam_health_bar_type}};
    static const float numbers[] = {NAN, INFINITY, -FLT_MAX, 0, FLT_TRUE_MIN, 1e12F};
    static const int32_t wholes[] = {INT32_MIN, INT32_MAX, -1, 0, 1, 1 << 30};
    test_arena *arena = maps_open(4, 4);
    write_game();
    for (uint32_t i = 0; i < SEAM_COUNT(parts) * SEAM_COUNT(numbers); i++) {
        const seam_type *type = parts[i / SEAM_COUNT(numbers)].type;
        assert_true(seam_game_load(arena->game, test_scratch_path("game.json")));
        for (uint32_t field = 0; field < type->field_count; field++) {
            char *value = arena_edit(arena, parts[i / SEAM_COUNT(numbers)].name, type);
            char before[256];
            assert_in_range(type->size, 1, sizeof before);
            memcpy(before, value + type->fields[field].offset,
                   seam_field_size(&type->fields[field]));
            spoil(&type->fields[field], value, numbers[i % SEAM_COUNT(numbers)],
                  wholes[i % SEAM_COUNT(numbers)]);
            const bool is_spoiled = memcmp(before, value + type->fields[field].offset,
                                           seam_field_size(&type->fields[field])) != 0;
            arena_run(arena, is_spoiled);
            memcpy(value + type->fields[field].offset, before,
                   seam_field_size(&type->fields[field]));
        }
        arena_forget(arena);
    }
    arena_close(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(no_number_stops_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
