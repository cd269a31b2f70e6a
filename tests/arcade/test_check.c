// What checking a scene finds without playing it.
#include "arena.h"

/// Returns whether it passed. What was said stays in the log until the next one.
static bool check(test_arena *arena, const char *scene)
{
    char text[4096];
    (void)snprintf(text, sizeof text, "%s", scene);
    arena->probe.log[0] = '\0';
    arena->probe.warnings = arena->probe.errors = 0;
    return seam_loader_check(seam_game_loader(arena->game),
                             test_write_file("scene.json", arena_quote(text)));
}

#define SCENE(entities) "{'entities': {" entities "}}"

static void assert_warns(test_arena *arena, const char *scene, const char *warning)
{
    assert_true(check(arena, scene));
    assert_contains(arena->probe.log, warning);
    assert_int_equal(arena->probe.warnings, 1);
    arena->probe.log[0] = '\0';
}

static void assets_that_are_missing_or_wrong_are_named_once(void **state)
{
    arena_write_model();
    assert_warns(*state,
                 SCENE("\n" ENTITY("A", "'Mesh': {'src': 'nope.glb'}")
                           ENTITY("B", "'Mesh': {'src': 'nope.glb'}")),
                 "scene.json:2:31: entity \"A\": Mesh.src: ");
    assert_warns(*state, SCENE(ENTITY("A", "'Sound': {'src': 'model.gltf'}")), "Sound.src");
    assert_warns(
        *state,
        SCENE(ENTITY("A", "'MeshPrimitive': {'material': {'normalTexture': 'model.gltf'}}")),
        "model.gltf");
    assert_warns(
        *state,
        "{'prefabs': {'P': {'components': {'Sprite': {'src': 'gone.png'}}}}, 'entities': {}}",
        "prefab \"P\": Sprite.src");
    assert_warns(*state,
                 SCENE(ENTITY("A", "'EntityPool': {'components': {'Mesh': {'src': 'gone.glb'}}}")),
                 "gone.glb");
}

static void a_clip_that_the_model_lacks_is_named_with_the_real_ones(void **state)
{
#define FOX(more) SCENE(TAGGED("Fox", "player", "'Mesh': {'src': 'model.gltf'}," more))
    arena_write_model();
    assert_warns(*state, FOX("'Animation': {'idleClip': 'idle'}"),
                 "Animation.idleClip: the model has no clip \"idle\", but has \"Idle\", \"Walk\"; "
                 "did you mean \"Idle\"?");
    assert_warns(*state, FOX("'SkeletonAnimator': {'defaultLoopClip': 'Run'}"), "no clip \"Run\"");
    assert_warns(*state,
                 FOX("'SkeletonAnimator': {}, 'TwinStickEnemy': {'deathClips': ['Walk', 'Die']}"),
                 "deathClips: the model has no clip \"Die\"");
}

static void names_of_events_keys_pools_and_components_are_looked_up(void **state)
{
    assert_warns(*state, SCENE(ENTITY("A", "'Burst': {'on': 'collectible.colected'}")),
                 "Burst.on: there is no event \"collectible.colected\"; did you mean "
                 "\"collectible.collected\"?");
    assert_warns(*state, SCENE(ENTITY("A", "'Round': {'restartKey': 'r'}")),
                 "did you mean \"KeyR\"?");
    assert_warns(*state, SCENE(ENTITY("A", "'PlayerInput': {'keyBindings': {'jump': ['space']}}")),
                 "did you mean \"Space\"?");
    assert_warns(*state, SCENE(ENTITY("A", "'EnemySpawner': {'pool': 'bats'}")),
                 "there is no pool \"bats\"");
    assert_warns(*state, SCENE("'A': {'components': {'Spin': {}}, 'disabled': ['spin']}"),
                 "it has no component \"spin\"");
}

static void what_would_do_nothing_is_named(void **state)
{
    assert_warns(*state, SCENE(ENTITY("A", "'MeshPrimitive': {}, 'HealthBar': {}")),
                 "its entity has no Health");
    assert_warns(*state, SCENE(ENTITY("A", "'Collectible': {}")), "the tag \"player\"");
    assert_warns(*state, SCENE(ENTITY("A", "'Round': {'winScore': 3}")), "the scene has no Score");
    assert_warns(*state, SCENE(ENTITY("A", "'Fog': {}") ENTITY("B", "'Fog': {}")),
                 "entity \"B\": Fog: only one counts, and entity \"A\" has one too");
    assert_warns(*state, SCENE(ENTITY("A", "'MeshPrimitive': {'size': 3}")),
                 "\"size\" has no effect");
    assert_warns(*state,
                 SCENE(ENTITY("A", "'MeshPrimitive': {'material': {'ambientColor': '#f00'}}")),
                 "\"ambientColor\" has no effect");
    assert_warns(*state,
                 SCENE("'A': {'components': {'MeshPrimitive': {}, 'Shadow': {}}, 'disabled': "
                       "['MeshPrimitive']}"),
                 "no MeshPrimitive or Mesh");
    assert_warns(*state,
                 "{'prefabs': {'P': {'components': {'Shadow': {}}}}, 'entities': {'A': {'prefab': "
                 "'P'}, 'B': {'prefab': 'P'}}}",
                 "entity \"A\": Shadow");
}

static void needs_are_met_by_prefabs_pools_and_the_world(void **state)
{
    test_arena *arena = *state;
    assert_true(check(arena, "{'prefabs': {'Hero': {'tags': ['player'], 'components': {'Shadow': "
                             "{}}}}, 'entities': {" ENTITY("Coin", "'Collectible': {}") "}}"));
    assert_string_equal(arena->probe.log, "");
    assert_true(check(
        arena,
        SCENE(ENTITY("Coin", "'Collectible': {}")
                  ENTITY("Heroes", "'EntityPool': {'tags': ['player'], 'components': {}}")
                      ENTITY("Gate", "'EnemySpawner': {'pool': 'entity'}") ENTITY(
                          "A", "'Fog': {}") "'B': {'components': {'Fog': {}}, 'active': false}")));
    assert_string_equal(arena->probe.log, "");
    seam_entity_spawn(arena->world, &(seam_entity_desc){SEAM_TAGS("player")});
    assert_true(check(arena, SCENE(ENTITY("Coin", "'Collectible': {}"))));
    assert_string_equal(arena->probe.log, "");
}

static void two_pools_of_one_name_fail(void **state)
{
    test_arena *arena = *state;
    assert_false(
        check(arena, SCENE(ENTITY("A", "'EntityPool': {'pool': 'B'}") ENTITY("B", "'Pool': {}"))));
    assert_contains(arena->probe.log, "entity \"B\": entity \"A\" has a pool named \"B\" too");
    arena->probe.log[0] = '\0';
}

static void assert_refused(test_arena *arena, const char *scene, const char *total)
{
    assert_false(check(arena, scene));
    assert_contains(arena->probe.log, total);
    arena->probe.cap = arena->probe.live_bytes + (1 << 20);
    assert_false(seam_game_load(arena->game, test_scratch_path("scene.json")));
    assert_int_equal(seam_game_error(arena->game)->code, SEAM_ERROR_LIMIT);
    arena->probe.cap = 0;
    arena->probe.log[0] = '\0';
}

static void limits_count_over_the_whole_scene(void **state)
{
#define SPHERE(name, segments)                                                                     \
    ENTITY(name, "'MeshPrimitive': {'primitive': 'sphere', 'segments': " #segments "}")
#define COINS(name) "'" name "': {'prefab': 'P'},"
#define FOUR(row) COINS(row "a") COINS(row "b") COINS(row "c") COINS(row "d")
    assert_refused(
        *state,
        SCENE(ENTITY("A", "'Pool': {'size': 9000000}") ENTITY("B", "'Pool': {'size': 9000000}")),
        "18000002 entities");
    assert_refused(*state,
                   SCENE(ENTITY("A", "'EntityPool': {'size': 9000000}")
                             ENTITY("B", "'BulletPool': {'poolSize': 9000000}")),
                   "18000002 entities");
    assert_refused(
        *state,
        SCENE(
            ENTITY("A", "'Pool': {'size': 6000000}") "'B': {'parent': 'A'}, 'C': {'parent': 'B'}"),
        "18000003 entities");
    assert_refused(*state, SCENE(SPHERE("A", 2000) SPHERE("B", 1999) SPHERE("C", 1998)),
                   "vertices");
    assert_refused(
        *state,
        "{'prefabs': {'P': {'components': {'MoneyField': {'count': 1000000}}}}, 'entities': {" FOUR(
            "1") FOUR("2") FOUR("3") FOUR("4") COINS("5") "}}",
        "17000000 instances");
    assert_true(check(*state, SCENE(SPHERE("A", 2000) SPHERE("B", 2000) SPHERE("C", 2000))));
}

static void check_shield(seam_check *check, const void *value)
{
    seam_check_need(check, &seam_health_type);
}

static void a_component_of_the_game_is_checked_alike(void **state)
{
    static const seam_field fields[] = {{"on", SEAM_KIND_STRING, .names_event = true}};
    static const seam_type shield = {"Shield", sizeof(const char *), fields, 1};
    static const seam_event_info emits[] = {{"shield.broke"}, {NULL}};
    assert_true(
        seam_loader_register(seam_game_loader(((test_arena *)*state)->game),
                             &(seam_registration){&shield, .emits = emits, .check = check_shield}));
    assert_warns(*state, SCENE(ENTITY("A", "'Shield': {'on': 'shield.broke'}")),
                 "Shield: it does nothing, since its entity has no Health");
    assert_warns(*state, SCENE(ENTITY("A", "'Shield': {'on': 'shield.brok'}, 'Health': {}")),
                 "did you mean \"shield.broke\"?");
}

static void checking_survives_each_failed_allocation(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    for (size_t which = 1;; which++) {
        arena->probe.fail_at = arena->probe.allocations + which;
        const bool passed =
            check(arena, FOX("'Animation': {'idleClip': 'idle'}, 'Pool': {}, 'MeshPrimitive': "
                             "{'primitive': 'sphere', 'visible': false}"));
        if (!test_probe_failed(&arena->probe)) {
            assert_true(passed);
            break;
        }
    }
    arena->probe.fail_at = 0;
    arena->probe.log[0] = '\0';
}

static void values_in_the_wrong_unit_or_with_no_partner_are_named(void **state)
{
    assert_warns(*state, SCENE(ENTITY("A", "'ArcCamera': {'beta': 45}")),
                 "ArcCamera.beta: it is in radians");
    assert_warns(*state, SCENE(ENTITY("A", "'Text': {'text': '', 'pin': [0.5, 0]}")),
                 "Text.pin: it has no effect on the world layer");
    assert_warns(*state, SCENE(ENTITY("A", "'Sprite': {'layer': 'hud', 'pin': [600, 20]}")),
                 "not pixels");
    assert_warns(*state, SCENE(ENTITY("A", "'Round': {'survive': true}")), "without \"timeLimit\"");
    assert_warns(*state, SCENE(ENTITY("A", "'SaveLoad': {'autoSaveInterval': 5}")),
                 "without \"autoSaveEnabled\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(values_in_the_wrong_unit_or_with_no_partner_are_named),
        ARENA_TEST(assets_that_are_missing_or_wrong_are_named_once),
        ARENA_TEST(a_clip_that_the_model_lacks_is_named_with_the_real_ones),
        ARENA_TEST(names_of_events_keys_pools_and_components_are_looked_up),
        ARENA_TEST(what_would_do_nothing_is_named),
        ARENA_TEST(needs_are_met_by_prefabs_pools_and_the_world),
        ARENA_TEST(two_pools_of_one_name_fail),
        ARENA_TEST(limits_count_over_the_whole_scene),
        ARENA_TEST(a_component_of_the_game_is_checked_alike),
        ARENA_TEST(checking_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
