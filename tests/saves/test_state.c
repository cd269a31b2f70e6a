// What a player can notice, and no component's fields hold.
#include "home.h"

#include "components/model/model_cache.h"

#include <string.h>

static void play(const char *entities)
{
    char text[4096];
    snprintf(text, sizeof text, "{'entities': {%s}}", entities);
    home_add_art(".");
    home_write("scene.json", text);
    home_play("scene.json");
}

static void save_and_load_anew(void)
{
    home_save("a");
    home_play("scene.json");
    home_load("a");
    arena_forget(&home);
}

// ---- Contacts ----

#define YARD(can_sleep)                                                                            \
    ENTITY("Floor", "'MeshPrimitive': {'primitive': 'ground', 'width': 20, 'depth': 20}")          \
    ENTITY("Zone", "'MeshPrimitive': {'width': 4, 'height': 4, 'depth': 4},"                       \
                   "'Physics': {'shapeType': 'box', 'motionType': 'static', 'isTrigger': true}")   \
    ENTITY(                                                                                        \
        "Player",                                                                                  \
        AT(0, 1, 0) ", 'MeshPrimitive': {'primitive': 'capsule', 'height': 2},"                    \
                    "'Physics': {'shapeType': 'capsule', 'lockRotation': true, 'restitution': 0,"  \
                    " 'canSleep': " can_sleep "}")

static void assert_heard(uint32_t begun, uint32_t contacts_ended, uint32_t triggers_exited)
{
    assert_int_equal(arena_heard(&home, "physics.contact.began"), begun);
    assert_int_equal(arena_heard(&home, "physics.trigger.entered"), begun);
    assert_int_equal(arena_heard(&home, "physics.contact.ended"), contacts_ended);
    assert_int_equal(arena_heard(&home, "physics.trigger.exited"), triggers_exited);
}

static void a_contact_begins_once_and_ends_once(void **state)
{
    for (uint32_t sleeps = 0; sleeps < 2; sleeps++) {
        play(sleeps ? YARD("true") : YARD("false"));
        arena_run(&home, 120);
        assert_heard(2, 0, 0);
        const seam_rigid_body *body = arena_edit(&home, "Player", &seam_rigid_body_type);
        assert_int_equal(body->is_asleep, sleeps);
        // The second time, no step has run since the load.
        save_and_load_anew();
        save_and_load_anew();
        arena_run(&home, 10);
        home_load("a");
        arena_run(&home, 10);
        assert_heard(0, 0, 0);
        ((seam_transform *)arena_edit(&home, "Player", &seam_transform_type))->position.y = 50;
        arena_run(&home, 2);
        assert_heard(0, 2, 2);
    }
}

static void an_end_that_was_due_comes_after_the_load(void **state)
{
    play(YARD("false"));
    arena_run(&home, 30);
    seam_entity_destroy(home.world, arena_entity(&home, "Zone"));
    save_and_load_anew();
    arena_run(&home, 2);
    assert_heard(0, 0, 1);
}

/// Every step, the contact events of a world that was saved and loaded are those of one that was
/// not.
static void a_bouncing_ball_is_heard_alike_wherever_it_is_saved(void **state)
{
    static const char *const events[] = {"physics.contact.began", "physics.contact.ended",
                                         "physics.trigger.entered", "physics.trigger.exited"};
    uint32_t counts[2][150] = {0};
    uint32_t total = 0;
    seam_random random = {11};
    for (uint32_t saves = 0; saves < 2; saves++) {
        play(YARD("false")
                 ENTITY("Ball", AT(1.4, 6, 0) ", 'MeshPrimitive': {'primitive': 'sphere'},"
                                              "'Physics': {'restitution': 1}"));
        for (uint32_t step = 0; step < SEAM_COUNT(counts[0]); step++) {
            if (saves && seam_random_below(&random, 2) == 0) {
                home_save("a");
                home_load("a");
            }
            arena_forget(&home);
            arena_run(&home, 1);
            for (uint32_t i = 0; i < SEAM_COUNT(events); i++) {
                counts[saves][step] += arena_heard(&home, events[i]) << 8 * i;
                total += arena_heard(&home, events[i]);
            }
        }
    }
    assert_true(total >= 32);
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
}

static void the_contacts_of_a_slot_of_1_1_go_on(void **state)
{
    home_copy(SOURCE_FOLDER "/tests/compatibility/1.1/scene.json", "1.1/scene.json");
    home_add_art(".");
    home_move("art", "1.0");
    home_play("1.1/scene.json");
    home_copy(SOURCE_FOLDER "/tests/compatibility/1.1/slot.json", home_slot_file("a"));
    home_load("a");
    arena_run(&home, 5);
    assert_heard(0, 0, 0);
    ((seam_transform *)arena_edit(&home, "Player", &seam_transform_type))->position.y = 50;
    arena_run(&home, 2);
    assert_heard(0, 2, 2);
}

static bool is_not_the_zone(void *user, const seam_world *world, seam_entity entity)
{
    return strcmp(seam_entity_name(world, entity), "Zone") != 0;
}

static void an_entity_that_is_left_out_is_not_named(void **state)
{
    play(YARD("false"));
    arena_run(&home, 30);
    assert_true(seam_loader_save(seam_game_loader(home.game), home_path("part.json"),
                                 &(seam_save_desc){is_not_the_zone, .game = true}));
    assert_null(strstr(home_read("part.json"), "Zone"));
}

// ---- The rest ----

static void the_next_autosave_comes_when_it_would_have(void **state)
{
    play(ENTITY("Saves", "'SaveLoad': {'autoSaveEnabled': true, 'autoSaveInterval': 1}"));
    arena_run(&home, 39);
    arena_emit(&home, "saveload.save", NULL, &(seam_slot_payload){"a"});
    arena_run(&home, 11);
    arena_emit(&home, "saveload.load", NULL, &(seam_slot_payload){"a"});
    arena_run(&home, 1 + 19);
    assert_int_equal(arena_heard(&home, "saveload.autosave"), 0);
    arena_run(&home, 1);
    assert_int_equal(arena_heard(&home, "saveload.autosave"), 1);
}

static void a_lost_round_does_not_replace_the_autosave(void **state)
{
    play(ENTITY("Game",
                "'Round': {}, 'SaveLoad': {'autoSaveEnabled': true, 'autoSaveInterval': 1}"));
    arena_run(&home, 70);
    arena_emit(&home, "round.lose", NULL, NULL);
    arena_run(&home, 200);
    assert_int_equal(arena_heard(&home, "saveload.autosave"), 1);
    assert_contains(home_read(home_slot_file("autosave")), "\"state\": \"playing\"");
    home_load("autosave");
    arena_run(&home, 70);
    assert_int_equal(arena_heard(&home, "saveload.autosave"), 2);
}

static float step_aside(seam_vec3 position)
{
    ((seam_transform *)arena_edit(&home, "Fox", &seam_transform_type))->position = position;
    arena_run(&home, 1);
    return ((seam_mesh_source *)arena_edit(&home, "Fox", &seam_mesh_source_type))->facing;
}

static void a_model_faces_as_it_did(void **state)
{
    play(ENTITY("Fox", "'Mesh': {'src': 'art/model.gltf', 'follow': true}"));
    arena_run(&home, 1);
    step_aside(seam_vec3_make(1, 0, 0));
    save_and_load_anew();
    assert_near(step_aside(seam_vec3_make(1, 0, 0)), SEAM_PI / 2, 1e-5);
    arena_emit(&home, "mesh.faceLock", "Fox", &(seam_lock_payload){true});
    save_and_load_anew();
    step_aside(seam_vec3_make(1, 0, 1));
    assert_near(step_aside(seam_vec3_make(1, 0, 2)), SEAM_PI / 2, 1e-5);
}

static void models_are_there_for_the_first_step(void **state)
{
    play(ENTITY("Fox", "'Mesh': {'src': 'art/model.gltf'}"));
    home_save("a");
    seam_world_clear(home.world);
    arena_run(&home, 1);
    ((seam_asset_source *)seam_service_get(home.world, &seam_assets_service))->waits = false;
    home_load("a");
    assert_non_null(seam_entity_model_file(home.world, arena_entity(&home, "Fox")));
}

static void a_load_throws_no_sparks(void **state)
{
    play(ENTITY("Egg", "'MeshPrimitive': {}, 'Burst': {'on': 'meshprimitive.created'}"));
    home_save("a");
    arena_forget(&home);
    home_load("a");
    assert_int_equal(arena_calls(&home, "seam_renderer_burst"), 0);
    seam_loader_restart(seam_game_loader(home.game));
    assert_int_equal(arena_calls(&home, "seam_renderer_burst"), 1);
}

static void a_walker_stops_when_its_key_is_no_longer_held(void **state)
{
    play(ENTITY("Hero", "'MeshPrimitive': {}, 'KeyboardMover': {}, 'Movement': {}"));
    arena_input(&home, "0 down KeyW");
    arena_run(&home, 20);
    assert_true(seam_vec3_length(arena_position(&home, "Hero")) > 0.5F);
    save_and_load_anew();
    arena_run(&home, 90);
    const seam_vec3 rest = arena_position(&home, "Hero");
    arena_run(&home, 10);
    assert_vec3_near(arena_position(&home, "Hero"), rest.x, rest.y, rest.z, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_contact_begins_once_and_ends_once),
        HOME_TEST(an_end_that_was_due_comes_after_the_load),
        HOME_TEST(a_bouncing_ball_is_heard_alike_wherever_it_is_saved),
        HOME_TEST(the_contacts_of_a_slot_of_1_1_go_on),
        HOME_TEST(an_entity_that_is_left_out_is_not_named),
        HOME_TEST(the_next_autosave_comes_when_it_would_have),
        HOME_TEST(a_lost_round_does_not_replace_the_autosave),
        HOME_TEST(a_model_faces_as_it_did),
        HOME_TEST(models_are_there_for_the_first_step),
        HOME_TEST(a_load_throws_no_sparks),
        HOME_TEST(a_walker_stops_when_its_key_is_no_longer_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
