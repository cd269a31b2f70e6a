// Saving a scene while it is being played.
#include "arcade/arena.h"

#include <seam/adapters/soft.h>

#include <stdio.h>
#include <unistd.h>

static char scene_path[4096];

/// The scene has one entity, of this name.
static const char *write_scene(const char *file, const char *name)
{
    char text[256];
    snprintf(text, sizeof text, "{\"entities\": {\"%s\": {}}}", name);
    return test_write_file(file, text);
}

static void open_watching(test_arena *arena)
{
    snprintf(scene_path, sizeof scene_path, "%s", test_scratch_path("watched.json"));
    arena_open(arena, &(seam_game_desc){.scene = scene_path, .watch = true});
}

static void assert_shows(test_arena *arena, const char *name)
{
    arena_run(arena, 10);
    arena_entity(arena, name);
    assert_int_equal(seam_world_entity_count(arena->world), 1);
}

static void saving_by_rename_and_after_a_gap_both_work(void **state)
{
    test_arena arena;
    write_scene("watched.json", "start");
    open_watching(&arena);
    static const char *const names[][2] = {{"renamed", "recreated"}, {"again", "once more"}};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        assert_int_equal(rename(write_scene("draft.json", names[i][0]), scene_path), 0);
        assert_shows(&arena, names[i][0]);

        unlink(scene_path);
        arena_run(&arena, 60);
        assert_shows(&arena, names[i][0]);
        write_scene("watched.json", names[i][1]);
        assert_shows(&arena, names[i][1]);
    }
    assert_int_equal(arena.probe.errors, 0);
    arena_close(&arena);
}

static void each_broken_version_is_reported_once_and_each_fix_applies(void **state)
{
    test_arena arena;
    test_write_file("watched.json", "{");
    open_watching(&arena);
    arena_run(&arena, 10);
    assert_int_equal(arena.probe.errors, 1);

    write_scene("watched.json", "fixed");
    assert_shows(&arena, "fixed");
    assert_int_equal(truncate(scene_path, 12), 0);
    arena_run(&arena, 30);
    assert_shows(&arena, "fixed");
    assert_int_equal(arena.probe.errors, 2);

    write_scene("watched.json", "fixed again");
    assert_shows(&arena, "fixed again");
    arena_close(&arena);
}

static void a_file_that_is_still_being_written_is_left_alone(void **state)
{
    test_arena arena;
    write_scene("watched.json", "old");
    open_watching(&arena);
    test_write_file("watched.json", "");
    arena_run(&arena, 1);
    write_scene("watched.json", "newer");
    assert_shows(&arena, "newer");
    assert_int_equal(arena.probe.errors, 0);
    arena_close(&arena);
}

static void a_saved_asset_is_announced(void **state)
{
    static const seam_field fields[] = {{"src", SEAM_KIND_ASSET}};
    static const seam_type script_type = {SEAM_TYPE(const char *, "Script", fields)};
    test_arena arena;
    arena_open(&arena, &(seam_game_desc){.watch = true});
    seam_loader_register(seam_game_loader(arena.game), &(seam_registration){&script_type});
    test_write_file("lines.txt", "one");
    arena_load(&arena, "'A': {'components': {'Script': {'src': 'lines.txt'}}}");
    arena_run(&arena, 10);
    assert_int_equal(arena_heard(&arena, "asset.changed"), 0);
    test_write_file("lines.txt", "one, two");
    arena_run(&arena, 10);
    assert_int_equal(arena_heard(&arena, "asset.changed"), 1);
    arena_close(&arena);
}

static void write_picture(const char *name, uint32_t width)
{
    const seam_renderer_desc desc = {seam_soft_adapter(), .width = width, .height = 1};
    seam_renderer *painter = seam_renderer_create(&desc, NULL);
    assert_true(seam_renderer_draw(painter));
    assert_true(seam_renderer_save_png(painter, test_scratch_path(name)));
    seam_renderer_destroy(painter);
}

static void assert_pictures_are_wide(test_arena *arena, uint32_t expected)
{
    arena_run(arena, 10);
    seam_material material;
    const seam_mesh mesh = seam_entity_mesh(arena->world, arena_entity(arena, "Crate"));
    assert_true(seam_mesh_get_material(arena->renderer, mesh, &material));
    assert_int_equal(material.shading, SEAM_SHADING_METALLIC_ROUGHNESS);
    uint32_t width = 0;
    uint32_t height = 0;
    seam_texture_get_size(arena->renderer, material.maps[SEAM_MAP_ALBEDO].texture, &width, &height);
    assert_int_equal(width, expected);

    char key[4200];
    snprintf(key, sizeof key, "smooth:%s", test_scratch_path("wood.png"));
    seam_canvas *canvas = seam_world_canvas(arena->world);
    uint32_t size[2];
    assert_true(seam_canvas_texture_get_size(canvas, seam_canvas_texture_find(canvas, key),
                                             &size[0], &size[1]));
    assert_int_equal(size[0], expected);
}

static void a_saved_picture_shows_and_a_broken_one_leaves_the_last(void **state)
{
    test_arena arena;
    arena_open(&arena, &(seam_game_desc){.watch = true});
    write_picture("wood.png", 3);
    arena_load(&arena, "'Crate': {'components': {'MeshPrimitive':"
                       "          {'material': {'albedoTexture': 'wood.png'}}}},"
                       "'Icon': {'components': {'Sprite': {'src': 'wood.png'}}}");
    assert_pictures_are_wide(&arena, 3);
    write_picture("wood.png", 300);
    assert_pictures_are_wide(&arena, 300);
    test_write_file("wood.png", "not a picture");
    assert_pictures_are_wide(&arena, 300);
    assert_contains(arena.probe.log, "wood.png");
    arena_close(&arena);
}

static void a_load_that_fails_leaves_the_watch_where_it_was(void **state)
{
    test_arena arena;
    write_scene("watched.json", "start");
    open_watching(&arena);
    assert_false(seam_game_load(arena.game, test_write_file("broken.json", "{")));
    write_scene("broken.json", "stranger");
    write_scene("watched.json", "edited");
    assert_shows(&arena, "edited");
    arena_close(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_by_rename_and_after_a_gap_both_work),
        cmocka_unit_test(each_broken_version_is_reported_once_and_each_fix_applies),
        cmocka_unit_test(a_file_that_is_still_being_written_is_left_alone),
        cmocka_unit_test(a_saved_asset_is_announced),
        cmocka_unit_test(a_saved_picture_shows_and_a_broken_one_leaves_the_last),
        cmocka_unit_test(a_load_that_fails_leaves_the_watch_where_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
