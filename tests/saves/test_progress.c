// Moving between levels, and saves that hold only progress.
#include "home.h"

#include <seam/adapters/soft.h>

#include <string.h>

#define GOES(event, payload)                                                                       \
    "{'on': '" event "', 'do': [{'emit': 'level.load', 'payload': {" payload "}}]},"
#define SECOND(more)                                                                               \
    "{'include': ['../parts/hero.json'], 'clearColor': '#00f', 'entities': {" more                 \
    "'Hero': {'components': {" AT(                                                                 \
        9, 0,                                                                                      \
        0) ", 'Health': {'invulnSeconds': 2}},"                                                    \
           " 'children': {'Hat': {}}}, 'Goal': {'components': {'Round': {'hero': 'Hero'}}}}}"

static void write_game(void)
{
    home_add_art(".");
    home_write("parts/hero.json",
               "{'entities': {'Hero': {'children': {'Sword': {}}, 'components': {" AT(
                   1, 0, 0) ","
                            "'Lasting': {}, 'Health': {}, 'SaveLoad': {'progressOnly': true},"
                            "'ArcCamera': {'target': 'Goal'}, 'Reactions': {'rules': [" GOES(
                                "round.won", "'level': '../levels/two.json'")
                                GOES("health.healed",
                                     "'level': '../one.json', 'fade': 0, 'fresh': true") "]}}}}}");
    home_write("one.json", "{'gameId': 'g', 'include': ['parts/hero.json'], 'entities': {"
                           "'Goal': {'components': {'Round': {}}}, 'Rock': {}}}");
    home_write("levels/two.json", SECOND(""));
}

static seam_health *health_of_hero(void)
{
    return arena_edit(&home, "Hero", &seam_health_type);
}

static bool has(const char *name)
{
    return seam_entity_find(home.world, name).id != 0;
}

static void request(seam_level_payload payload)
{
    arena_emit(&home, "level.load", NULL, &payload);
    arena_run(&home, 1);
}

static void win_the_first_level(void)
{
    write_game();
    home_play("one.json");
    health_of_hero()->hp = 4;
    arena_emit(&home, "round.win", NULL, NULL);
}

static void assert_in_second_level(float hp)
{
    assert_false(has("Rock") || seam_world_clock(home.world)->paused);
    assert_true(has("Hero/Sword") && has("Hero/Hat"));
    assert_near(health_of_hero()->hp, hp, 0);
    assert_near(health_of_hero()->invuln_seconds, 2, 0);
    assert_vec3_near(arena_position(&home, "Hero"), 9, 0, 0, 0);
    const seam_round *round = arena_edit(&home, "Goal", &seam_round_type);
    const seam_arc_camera *camera = arena_edit(&home, "Hero", &seam_arc_camera_type);
    assert_int_equal(round->hero.id, arena_entity(&home, "Hero").id);
    assert_int_equal(camera->target.id, arena_entity(&home, "Goal").id);
}

/// The hero's rule names the first level by a path, which must hold wherever the hero has been.
static void assert_leads_back(void)
{
    arena_emit(&home, "health.heal", "Hero", &(seam_health_payload){.amount = 1});
    arena_run(&home, 1);
    assert_true(has("Rock") && !has("Hero/Hat"));
    assert_near(health_of_hero()->hp, 10, 0);
}

static void a_lasting_entity_takes_its_place_in_the_next_level(void **state)
{
    win_the_first_level();
    const seam_entity hero = arena_entity(&home, "Hero");
    arena_run(&home, 17);
    assert_true(has("Rock"));
    arena_run(&home, 1);
    assert_int_equal(arena_heard(&home, "level.loaded"), 1);
    assert_int_equal(arena_entity(&home, "Hero").id, hero.id);
    assert_in_second_level(4);

    health_of_hero()->hp = 2;
    request((seam_level_payload){0});
    assert_in_second_level(2);
    assert_leads_back();
}

static void a_restart_brings_it_back_as_it_arrived(void **state)
{
    win_the_first_level();
    arena_run(&home, 40);
    for (int round = 0; round < 3; round++) {
        health_of_hero()->hp = 1;
        if (round == 2) {
            ((seam_save_load *)arena_edit(&home, "Hero", &seam_save_load_type))->progress_only =
                false;
            home_save("whole");
            home_play("one.json");
            home_load("whole");
            assert_in_second_level(1);
        }
        arena_emit(&home, "round.restart", NULL, NULL);
        arena_run(&home, 1);
        assert_in_second_level(4);
    }
    assert_leads_back();
}

static void progress_goes_on_in_a_level_that_was_mended_and_moved(void **state)
{
    win_the_first_level();
    arena_run(&home, 40);
    home_save("a");
    assert_contains(home_read(home_slot_file("a")), "\"version\": 3");
    assert_null(strstr(home_read(home_slot_file("a")), "Round"));

    home_write("levels/two.json", SECOND("'Bridge': {},"));
    home_move("levels", "moved/levels");
    home_move("parts", "moved/parts");
    home_move("one.json", "moved/one.json");
    home_play("moved/one.json");
    arena_emit(&home, "saveload.find", NULL, &(seam_slot_payload){"a"});
    arena_emit(&home, "saveload.find", NULL, &(seam_slot_payload){"b"});
    assert_true(arena_heard(&home, "saveload.found") == 1 &&
                arena_heard(&home, "saveload.missing") == 1);
    request((seam_level_payload){.slot = "a"});
    assert_true(has("Bridge"));
    assert_in_second_level(4);
    assert_leads_back();

    char slot[4096];
    snprintf(slot, sizeof slot, "%s", home_slot_file("a"));
    home_play(slot);
    assert_in_second_level(4);
}

static void a_save_during_the_fade_goes_on_to_the_next_level(void **state)
{
    win_the_first_level();
    ((seam_save_load *)arena_edit(&home, "Hero", &seam_save_load_type))->progress_only = false;
    arena_run(&home, 8);
    home_save("a");
    home_play("one.json");
    home_load("a");
    arena_run(&home, 9);
    assert_true(has("Rock"));
    arena_run(&home, 1);
    assert_in_second_level(4);
}

static void forget_log(const char *part)
{
    assert_contains(home.probe.log, part);
    home.probe.log[0] = '\0';
}

static void a_level_that_is_broken_changes_nothing(void **state)
{
    win_the_first_level();
    arena_run(&home, 40);
    home_save("a");
    home_write("levels/two.json", "{");
    home_play("one.json");
    health_of_hero()->hp = 7;
    request((seam_level_payload){.slot = "a"});
    forget_log("the level \"levels/two.json\" of this saved game cannot be loaded");
    arena_emit(&home, "round.win", NULL, NULL);
    arena_run(&home, 40);
    forget_log("two.json:1:2");
    assert_int_equal(arena_heard(&home, "level.error"), 2);
    assert_true(has("Rock") && seam_world_clock(home.world)->paused);
    assert_near(health_of_hero()->hp, 7, 0);
}

static void a_pool_under_a_lasting_entity_is_built_anew(void **state)
{
    home_write("a.json",
               "{'entities': {'Ship': {'components': {'Lasting': {}}, 'children': {"
               "'Shot': {'components': {'Pool': {'size': 2}}, 'children': {'Trail': {}}}}}}}");
    home_play("a.json");
    arena_run(&home, 2);
    const uint32_t count = seam_world_entity_count(home.world);
    request((seam_level_payload){0});
    arena_run(&home, 2);
    assert_int_equal(seam_world_entity_count(home.world), count);
    assert_true(has("Ship/Shot-1/Trail"));
}

static int blue_in_the_corner(seam_game *game, uint32_t frames)
{
    uint8_t pixels[16 * 16 * 4];
    for (uint32_t i = 0; i < frames; i++) {
        assert_true(seam_game_frame(game, 1.0 / 60));
    }
    assert_true(seam_game_read_pixels(game, pixels, sizeof pixels));
    return pixels[2];
}

static void the_fade_covers_the_frame_and_leaves_it(void **state)
{
    home_write("a.json", "{'clearColor': '#000', 'entities': {}}");
    home_write("b.json", "{'clearColor': '#00f', 'entities': {}}");
    seam_game *game =
        seam_game_create(&(seam_game_desc){seam_soft_adapter(), .scene = home_path("a.json"),
                                           .width = 16, .height = 16},
                         NULL);
    seam_bus *bus = seam_world_bus(seam_game_world(game));
    SEAM_EMIT(bus, seam_bus_require(bus, "level.load"), (seam_entity){0}, seam_level_payload,
              &(seam_level_payload){home_path("b.json"), .fade = 0.1F});
    assert_int_equal(blue_in_the_corner(game, 6), 0);
    assert_in_range(blue_in_the_corner(game, 3), 100, 200);
    assert_int_equal(blue_in_the_corner(game, 3), 255);
    SEAM_EMIT(bus, seam_bus_require(bus, "level.load"), (seam_entity){0}, seam_level_payload,
              &(seam_level_payload){home_path("b.json")});
    assert_int_equal(blue_in_the_corner(game, 1), 255);
    seam_game_destroy(game);
}

static void each_allocation_may_fail(void **state)
{
    win_the_first_level();
    arena_run(&home, 40);
    home_save("a");
    seam_loader *loader = seam_game_loader(home.game);
    const seam_instantiate_desc desc = {.keep = seam_entity_lasts};
    for (int loads = 0; loads < 2; loads++) {
        bool failed = true;
        for (size_t nth = 1; failed; nth++) {
            assert_true(seam_game_load(home.game, home_path("one.json")));
            home.probe.errors = 0;
            home.probe.fail_at = home.probe.allocations + nth;
            const bool done = loads ? seam_slot_load(home.world, "a")
                                    : seam_loader_change_level(loader, home_path("levels/two.json"),
                                                               &desc) != NULL;
            failed = test_probe_failed(&home.probe);
            home.probe.fail_at = 0;
            assert_true(done ? has("Hero/Hat") && !has("Rock") : home.probe.errors > 0);
            assert_true(done || loads || (has("Rock") && has("Hero/Sword") && !has("Hero/Hat")));
            home.probe.log[0] = '\0';
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_lasting_entity_takes_its_place_in_the_next_level),
        HOME_TEST(a_restart_brings_it_back_as_it_arrived),
        HOME_TEST(progress_goes_on_in_a_level_that_was_mended_and_moved),
        HOME_TEST(a_save_during_the_fade_goes_on_to_the_next_level),
        HOME_TEST(a_level_that_is_broken_changes_nothing),
        HOME_TEST(a_pool_under_a_lasting_entity_is_built_anew),
        HOME_TEST(the_fade_covers_the_frame_and_leaves_it),
        HOME_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
