// Saving a scene while it is being played.
#include "arcade/arena.h"

#include <seam/adapters/soft.h>

#include <stdio.h>
#include <string.h>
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

static void an_included_file_is_watched_even_before_it_is_there(void **state)
{
    test_arena arena;
    test_write_file("watched.json", "{\"include\": [\"middle.json\"]}");
    test_write_file("middle.json", "{\"include\": [\"part.json\"]}");
    open_watching(&arena);
    write_scene("part.json", "first");
    assert_shows(&arena, "first");
    write_scene("part.json", "the second");
    assert_shows(&arena, "the second");
    write_scene("middle.json", "third");
    assert_shows(&arena, "third");
    assert_int_equal(arena.probe.errors, 1);
    assert_int_equal(arena_heard(&arena, "asset.changed"), 0);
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

static void write_sail(const char *image)
{
    char text[1024];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        " 'materials': [{'emissiveTexture': {'index': 0}}], 'textures': [{'source': 0}],"
        " 'images': [{'uri': '%s'}], 'buffers': [{'uri': 'sail%%20corners.bin', 'byteLength': 36}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}]}",
        image);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    test_write_file("sail.gltf", text);
}

static void write_corners(float height)
{
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, height, 0};
    assert_true(
        seam_file_write(test_scratch_path("sail corners.bin"), corners, sizeof corners, NULL));
}

static void assert_sail(test_arena *arena, float height, uint32_t image_width)
{
    arena_run(arena, 10);
    const seam_model model = seam_entity_model(arena->world, arena_entity(arena, "Sail"));
    const seam_mesh part = seam_model_part(arena->renderer, model, 0);
    seam_box3 box;
    assert_true(seam_mesh_get_world_bounds(arena->renderer, part, &box));
    assert_near(box.high.y, height, 1e-5);
    seam_material material;
    uint32_t size[2] = {0};
    assert_true(seam_mesh_get_material(arena->renderer, part, &material));
    seam_texture_get_size(arena->renderer, material.maps[SEAM_MAP_EMISSIVE].texture, &size[0],
                          &size[1]);
    assert_int_equal(size[0], image_width);
}

static void a_model_follows_each_file_that_it_names(void **state)
{
    test_arena arena;
    arena_open(&arena, &(seam_game_desc){.watch = true, .waits_for_assets = true});
    write_sail("cloth.png");
    write_picture("cloth.png", 3);
    write_corners(1);
    arena_load(&arena, ENTITY("Sail", "'Mesh': {'src': 'sail.gltf'}"));
    assert_sail(&arena, 1, 3);
    write_picture("cloth.png", 30);
    assert_sail(&arena, 1, 30);
    write_corners(2);
    assert_sail(&arena, 2, 30);

    // An exporter saves all three at once, and may name another image.
    arena_forget(&arena);
    write_sail("silk.png");
    write_picture("silk.png", 5);
    write_corners(3);
    assert_sail(&arena, 3, 5);
    assert_int_equal(arena_heard(&arena, "asset.changed"), 1);
    write_picture("silk.png", 50);
    assert_sail(&arena, 3, 50);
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
        cmocka_unit_test(an_included_file_is_watched_even_before_it_is_there),
        cmocka_unit_test(a_file_that_is_still_being_written_is_left_alone),
        cmocka_unit_test(a_saved_asset_is_announced),
        cmocka_unit_test(a_saved_picture_shows_and_a_broken_one_leaves_the_last),
        cmocka_unit_test(a_model_follows_each_file_that_it_names),
        cmocka_unit_test(a_load_that_fails_leaves_the_watch_where_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
