// Files that a release wrote open whole in this one. A release's folder never changes; one that
// changes a format adds a folder, and its name here.
#include "support/support.h"

#include "json/internal.h"

#include <seam/adapters/mock.h>
#include <seam/seam.h>

#include <string.h>

#define RELEASE_1_0 SOURCE_FOLDER "/tests/compatibility/1.0/"
#define RELEASE_1_1 SOURCE_FOLDER "/tests/compatibility/1.1/"

static test_probe probe;

static seam_game *open_game(const char *scene)
{
    memset(&probe, 0, sizeof probe);
    const seam_game_desc desc = {seam_mock_adapter(), .scene = scene, .waits_for_assets = true,
                                 .strict = true, .context = test_context(&probe)};
    seam_game *game = seam_game_create(&desc, NULL);
    assert_string_equal(probe.log, "");
    return game;
}

static void play(seam_game *game, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        assert_true(seam_game_frame(game, 1.0 / 60));
    }
}

static bool is_same_leaf(seam_json old, seam_json now)
{
    switch (seam_json_kind_of(old)) {
    case SEAM_JSON_BOOL:
        return seam_json_bool(old) == seam_json_bool(now);
    case SEAM_JSON_NUMBER:
        return seam_json_number(old) == seam_json_number(now);
    case SEAM_JSON_STRING:
        return strcmp(seam_json_string(old), seam_json_string(now)) == 0;
    default:
        return true;
    }
}

/// A later release may write more members, but none less.
static void assert_kept(seam_json old, seam_json now)
{
    // These games have no physics engine to hold contacts; tests/saves loads them into one.
    if (!seam_json_exists(old) ||
        (old.node->key != 0 && strcmp(seam_json_key(old), "contacts") == 0)) {
        return;
    }
    if (!seam_json_exists(now) || seam_json_kind_of(old) != seam_json_kind_of(now) ||
        !is_same_leaf(old, now)) {
        fail_msg("this was lost: %.200s", seam_json_source(old));
        return;
    }
    const bool is_object = seam_json_kind_of(old) == SEAM_JSON_OBJECT;
    seam_json item = seam_json_first(now);
    for (seam_json member = seam_json_first(old); seam_json_exists(member);
         member = seam_json_next(member)) {
        assert_kept(member, is_object ? seam_json_get(now, seam_json_key(member)) : item);
        item = is_object || !seam_json_exists(item) ? item : seam_json_next(item);
    }
}

static void assert_saves_all_of(seam_game *game, const char *path, const seam_save_desc *desc)
{
    seam_bytes texts[2];
    seam_json_document documents[2];
    const seam_allocator *allocator = &seam_world_context(seam_game_world(game))->allocator;
    assert_true(seam_file_read(path, allocator, &texts[0], NULL));
    assert_true(seam_loader_save_text(seam_game_loader(game), path, desc, &texts[1]));
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(
            seam_json_parse(&documents[i], texts[i].data, texts[i].size, path, allocator, NULL));
    }
    assert_kept(seam_json_root(&documents[0]), seam_json_root(&documents[1]));
    for (uint32_t i = 0; i < 2; i++) {
        seam_json_release(&documents[i]);
        seam_free(allocator, texts[i].data);
    }
}

static const void *component_of(seam_game *game, const char *name, const seam_type *type)
{
    const seam_world *world = seam_game_world(game);
    const void *component = seam_entity_get(world, seam_entity_find(world, name), type);
    assert_non_null(component);
    return component;
}

static void a_scene_keeps_every_value(void **state)
{
    seam_game *game = open_game(RELEASE_1_0 "scene.json");
    assert_saves_all_of(game, RELEASE_1_0 "scene.json", NULL);
    seam_game_destroy(game);
}

static void a_saved_game_keeps_every_value_and_goes_on(void **state)
{
    seam_game *game = open_game(RELEASE_1_0 "save.json");
    const seam_save_desc desc = {
        .game = true, .timestamp = 1798221600000, .metadata = "{\"level\": 1}"};
    assert_saves_all_of(game, RELEASE_1_0 "save.json", &desc);

    // It holds a timer that wins the round after half a second.
    const seam_round *round = component_of(game, "Rules", &seam_round_type);
    play(game, 25);
    assert_int_equal(round->state, SEAM_ROUND_PLAYING);
    play(game, 10);
    assert_int_equal(round->state, SEAM_ROUND_WON);
    seam_game_destroy(game);
}

static void a_slot_keeps_every_value(void **state)
{
    seam_game *game = open_game(RELEASE_1_1 "scene.json");
    assert_non_null(seam_loader_restore(seam_game_loader(game), RELEASE_1_1 "slot.json"));
    const seam_save_desc desc = {.game = true,
                                 .timestamp = 1798544153196,
                                 .metadata = "{\"autoSave\": true}",
                                 .portable = true};
    assert_saves_all_of(game, RELEASE_1_1 "slot.json", &desc);
    assert_string_equal(probe.log, "");
    seam_game_destroy(game);
}

static void progress_keeps_every_value(void **state)
{
    seam_game *game = open_game(RELEASE_1_1 "levels.json");
    assert_non_null(seam_loader_restore(seam_game_loader(game), RELEASE_1_1 "progress.json"));
    const seam_save_desc desc = {.game = true, .timestamp = 1798712000000, .progress_only = true};
    assert_saves_all_of(game, RELEASE_1_1 "progress.json", &desc);
    component_of(game, "Lift/Lamp", &seam_tween_type);
    play(game, 10);
    assert_string_equal(probe.log, "");
    seam_game_destroy(game);
}

static void a_recording_keeps_every_event_and_steers_as_it_did(void **state)
{
    seam_game *game = open_game(RELEASE_1_0 "written.json");
    seam_input *input = seam_world_input(seam_game_world(game));
    seam_bytes old;
    uint64_t seed = 0;
    assert_true(seam_file_read(RELEASE_1_0 "input.txt", NULL, &old, NULL));
    assert_true(seam_input_play(input, "input.txt", old.data, old.size, &seed));
    seam_input_start_recording(input, seed);
    play(game, 60);

    seam_bytes now;
    assert_true(seam_input_write_recording(input, &now));
    assert_contains(now.data, "seed 5\n0 down KeyD\n2 window 1280 720\n2 move");
    assert_contains(now.data, strstr(old.data, "2 move"));
    const seam_transform *pose = component_of(game, "Walker", &seam_transform_type);
    assert_vec3_near(pose->position, 3.0000F, 0.0000F, 0.4500F, 1e-3);
    seam_free(NULL, old.data);
    seam_free(&seam_world_context(seam_game_world(game))->allocator, now.data);
    seam_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_keeps_every_value),
        cmocka_unit_test(a_saved_game_keeps_every_value_and_goes_on),
        cmocka_unit_test(a_slot_keeps_every_value),
        cmocka_unit_test(progress_keeps_every_value),
        cmocka_unit_test(a_recording_keeps_every_event_and_steers_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
