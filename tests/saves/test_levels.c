// A save's assets and its level are those of the game that loads it.
#include "home.h"

#include "editor/panels.h"
#include "game/game.h"

#include <string.h>
#include <unistd.h>

#define CAVE(speed, sign)                                                                          \
    "{'name': 'Cave', 'clearColor': '#ff0000',"                                                    \
    " 'prefabs': {'Sign': {'components': {'Sprite': {'src': '../art/badge.png', 'frame': " sign    \
    "}}}}, 'entities': {" ENTITY("Rock", "'Mesh': {'src': '../art/model.gltf'}")                   \
        ENTITY("Fan", "'Spin': {'speed': " speed "}, 'Round': {}")                                 \
            ENTITY("Pool", "'EntityPool': {'pool': 'signs', 'size': 1, 'components':"              \
                           " {'Sprite': {'src': '../art/badge.png'}}}") "}}"

static void make_game(void)
{
    home_add_art("v1");
    home_write("v1/menu.json", "{'gameId': 'caves', 'entities': {'Menu': {}}}");
    home_write("v1/levels/cave.json", CAVE("1", "0"));
    home_play("v1/menu.json");
    assert_true(seam_game_load(home.game, home_path("v1/levels/cave.json")));
}

static float fan_speed(void)
{
    return ((seam_spin *)arena_edit(&home, "Fan", &seam_spin_type))->speed;
}

static void restart(void)
{
    arena_emit(&home, "round.restart", NULL, NULL);
    arena_run(&home, 1);
}

static const seam_sprite *sprite_of(seam_entity entity)
{
    const seam_sprite *sprite = seam_entity_get(home.world, entity, &seam_sprite_type);
    assert_non_null(sprite);
    return sprite;
}

static void assert_is_all_from(const char *folder)
{
    char root[4096];
    snprintf(root, sizeof root, "%s/", home_path(folder));
    arena_run(&home, 1);
    seam_loader *loader = seam_game_loader(home.game);
    assert_contains(((seam_mesh_model *)arena_edit(&home, "Rock", &seam_mesh_model_type))->src,
                    root);
    assert_contains(sprite_of(seam_loader_spawn(loader, "Sign", NULL))->source, root);
    const seam_pool pool = seam_pool_find(home.world, "signs");
    assert_contains(sprite_of(seam_pool_acquire(home.world, pool, NULL))->source, root);
    assert_contains(seam_scene_origin(seam_loader_restart(loader)->scene), root);
    arena_entity(&home, "Fan");
}

static void a_slot_holds_no_path_of_the_machine_and_survives_a_move(void **state)
{
    make_game();
    home_save("no pool yet");
    arena_run(&home, 2);
    home_save("a");
    const char *text = home_read(home_slot_file("a"));
    assert_contains(text, "\"version\": 2");
    assert_contains(text, "\"src\": \"art/model.gltf\"");
    assert_null(strstr(text, "../"));
    assert_null(strstr(text, "v1/"));

    home_move("v1", "deeper/v2");
    // Files that are still at the old place do not count.
    home_add_art("v1");
    home_play("deeper/v2/menu.json");
    home_load("a");
    assert_is_all_from("deeper/v2");
    home_load("no pool yet");
    assert_is_all_from("deeper/v2");
}

static void an_exported_slot_plays_on_another_machine(void **state)
{
    make_game();
    home_save("a");
    seam_bytes text;
    assert_true(seam_slot_export(home.world, "a", &text));
    char *copy = seam_string_copy(NULL, text.data);
    seam_free(&seam_world_context(home.world)->allocator, text.data);
    home_move("v1", "theirs");
    home_move("data", "elsewhere");
    home_play("theirs/menu.json");
    assert_true(seam_slot_import(home.world, "b", copy, strlen(copy)));
    seam_free(NULL, copy);
    home_load("b");
    assert_is_all_from("theirs");
}

static void the_assets_root_is_the_root(void **state)
{
    make_game();
    static char root[4096];
    snprintf(root, sizeof root, "%s", home_path("v1/art"));
    home_play_with("v1/levels/cave.json", (seam_game_desc){.files.assets_root = root});
    home_save("a");
    assert_contains(home_read(home_slot_file("a")), "\"src\": \"model.gltf\"");
    home_load("a");
    assert_is_all_from("v1");
}

static void a_file_of_the_games_choosing_survives_a_move(void **state)
{
    make_game();
    assert_true(seam_loader_save(seam_game_loader(home.game), home_path("mine.json"),
                                 &(seam_save_desc){.game = true}));
    assert_contains(home_read("mine.json"), "\"version\": 1");
    home_play("mine.json");
    assert_is_all_from("v1");
    home_move("v1", "v2");
    home_play("v2/menu.json");
    assert_non_null(seam_loader_restore(seam_game_loader(home.game), home_path("mine.json")));
    assert_is_all_from("v2");
}

static void a_slot_can_be_played_as_a_scene(void **state)
{
    static char given[4096];
    snprintf(given, sizeof given, "%s", home_path("given"));
    make_game();
    for (uint32_t turn = 0; turn < 2; turn++) {
        const seam_game_desc desc = {.saves = turn == 0 ? NULL : given};
        home_play_with("v1/menu.json", desc);
        assert_true(seam_game_load(home.game, home_path("v1/levels/cave.json")));
        home_save("a");
        char slot[4096];
        snprintf(slot, sizeof slot, "%s", home_slot_file("a"));
        home_play(slot);
        assert_is_all_from("v1");
        home_save("b");
        home_play_with("v1/menu.json", desc);
        home_load("b");
        assert_is_all_from("v1");
    }
}

static void a_slot_whose_game_has_moved_plays_from_the_games_folder(void **state)
{
    char slot[4096];
    char before[4096];
    make_game();
    home_play("v1/menu.json");
    assert_true(seam_game_load(home.game, home_path("v1/levels/cave.json")));
    home_save("a");
    snprintf(slot, sizeof slot, "%s", home_slot_file("a"));
    home_move("v1", "v2");
    assert_non_null(getcwd(before, sizeof before));
    assert_int_equal(chdir(home_path("v2")), 0);
    home_play(slot);
    arena_run(&home, 2);
    assert_int_equal(chdir(before), 0);
    assert_contains(home.probe.log, "the game has moved");
    assert_int_equal(home.probe.warnings + home.probe.errors, 0);
    assert_non_null(seam_loader_level(seam_game_loader(home.game)));
    home.probe.log[0] = '\0';
}

static void a_fresh_run_takes_on_the_level_of_the_save(void **state)
{
    make_game();
    home_save("a");
    home_write("v1/levels/cave.json", CAVE("2", "5"));
    home_play_with("v1/menu.json", (seam_game_desc){.watch = true});
    arena_emit(&home, "saveload.load", NULL, &(seam_slot_payload){"a"});
    arena_run(&home, 1);
    assert_near(arena_frame(&home)->clear_color.r, 1, 0);
    assert_near(fan_speed(), 1, 0);
    assert_int_equal(sprite_of(seam_loader_spawn(seam_game_loader(home.game), "Sign", NULL))->frame,
                     5);
    restart();
    assert_near(fan_speed(), 2, 0);

    home_load("a");
    home_write("v1/levels/cave.json", CAVE("3", "5"));
    arena_run(&home, 10);
    assert_near(fan_speed(), 3, 0);
    home.probe.log[0] = '\0';
}

static void a_save_whose_level_is_gone_restarts_itself(void **state)
{
    make_game();
    home_save("a");
    assert_int_equal(unlink(home_path("v1/levels/cave.json")), 0);
    home_play("v1/menu.json");
    home_load("a");
    restart();
    assert_near(fan_speed(), 1, 0);
}

static void save_fan_speed_in_inspector(const char *json)
{
    assert_true(seam_game_show_inspector(home.game, true));
    seam_inspector *inspector = home.game->inspector;
    const seam_field_path path = {&seam_spin_type,
                                  {seam_type_find_field(&seam_spin_type, "speed")}};
    inspector->selected = arena_entity(&home, "Fan");
    seam_edits_keep(inspector, &path, json);
    seam_edits_save(inspector);
    assert_string_equal(inspector->status, "Saved");
}

static void the_inspector_saves_into_the_level_which_a_restart_starts(void **state)
{
    make_game();
    home_save("a");
    save_fan_speed_in_inspector("4");
    restart();
    assert_near(fan_speed(), 4, 0);

    for (uint32_t watches = 0; watches < 2; watches++) {
        home_play_with("v1/menu.json", (seam_game_desc){.watch = watches});
        home_load("a");
        arena_run(&home, 1);
        save_fan_speed_in_inspector(watches ? "6" : "5");
        assert_contains(home_read("v1/levels/cave.json"),
                        watches ? "\"speed\": 6" : "\"speed\": 5");
        assert_contains(home_read(home_slot_file("a")), "\"speed\": 1");
        const seam_entity fan = arena_entity(&home, "Fan");
        arena_run(&home, 10);
        assert_true(seam_entity_is_alive(home.world, fan));
        restart();
        assert_near(fan_speed(), 5 + watches, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_slot_holds_no_path_of_the_machine_and_survives_a_move),
        HOME_TEST(an_exported_slot_plays_on_another_machine),
        HOME_TEST(the_assets_root_is_the_root),
        HOME_TEST(a_file_of_the_games_choosing_survives_a_move),
        HOME_TEST(a_slot_can_be_played_as_a_scene),
        HOME_TEST(a_slot_whose_game_has_moved_plays_from_the_games_folder),
        HOME_TEST(a_fresh_run_takes_on_the_level_of_the_save),
        HOME_TEST(a_save_whose_level_is_gone_restarts_itself),
        HOME_TEST(the_inspector_saves_into_the_level_which_a_restart_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
