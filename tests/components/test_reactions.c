#include "halfway.h"

#include <seam/components/authoring.h>

#include <string.h>
#include <sys/stat.h>

#define RULES(rules) "'Reactions': {'rules': [" rules "]}"
#define ON(event, actions) "{'on': '" event "', 'do': [" actions "]},"
#define STARTED "reactions.started"
#define COUNT "{'add': 'Transform.position.x'},"
#define COUNTER(name, rules) ENTITY(name, AT(0, 0, 0) "," RULES(rules))

static float count_of(const test_arena *arena, const char *name)
{
    return arena_position(arena, name).x;
}

static float hp_of(const test_arena *arena, const char *name)
{
    return ((const seam_health *)arena_edit(arena, name, &seam_health_type))->hp;
}

static void define_event(const test_arena *arena, const char *name)
{
    seam_bus_define(seam_world_bus(arena->world), name, NULL);
}

#define BODY "'MeshPrimitive': {}, 'Physics': {}, 'Health': {'hp': 10}"
#define HAZARD                                                                                     \
    "'MeshPrimitive': {'width': 9}, 'Physics': {'motionType': 'static', 'isTrigger': "             \
    "true}," RULES(                                                                                \
        "{'on': 'physics.trigger.entered', 'otherTag': 'player', 'do': [{'emit': 'health.damage'," \
        " 'about': 'other', 'payload': {'damage': 3, 'source': 'self'}}]}")

static void a_trigger_hurts_only_the_player_who_enters_it(void **state)
{
    test_arena *arena = *state;
    const char *scene =
        TAGGED("Hero", "player", AT(2, 2, 0) "," BODY) ENTITY("Crate", AT(-2, 2, 0) "," BODY)
            ENTITY("Lava", HAZARD) ENTITY("Far lava", AT(0, 0, 50) "," HAZARD);
    assert_true(check_entities(arena, scene));
    arena_load(arena, scene);
    arena_keep_payloads(arena);
    arena_run(arena, 60);
    assert_true(hp_of(arena, "Hero") == 7 && hp_of(arena, "Crate") == 10);
    const seam_health_payload *hit = arena_payload(arena, "health.damaged");
    assert_int_equal(hit->source.id, arena_entity(arena, "Lava").id);
}

static void a_rule_hears_whom_it_is_about(void **state)
{
    test_arena *arena = *state;
    define_event(arena, "ping");
    arena_load(arena,
               COUNTER("Own", ON("ping", COUNT)) TAGGED("Bell", "bell", "")
                   COUNTER("Any", "{'on': 'ping', 'about': 'any', 'do': [" COUNT "]}")
                       COUNTER("Tag", "{'on': 'ping', 'tag': 'bell', 'do': [" COUNT "]}")
                           COUNTER("One", "{'on': 'ping', 'target': 'Any', 'do': [" COUNT "]}")
                               COUNTER("Once", "{'on': 'ping', 'once': true, 'do': [" COUNT "]}")
                                   COUNTER("Lever", ON(STARTED, "{'emit': 'ping'}")));
    arena_run(arena, 1);
    const char *const subjects[] = {"Own", "Bell", "Bell", "Any", "Any", "Any", "Once"};
    for (uint32_t i = 0; i < SEAM_COUNT(subjects); i++) {
        arena_emit(arena, "ping", subjects[i], NULL);
    }
    const char *const names[] = {"Own", "Any", "Tag", "One", "Once"};
    const float counts[] = {2, 8, 2, 3, 1};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        assert_near(count_of(arena, names[i]), counts[i], 0);
    }
}

static void conditions_ask_fields_tags_and_the_payload(void **state)
{
    test_arena *arena = *state;
    const struct {
        const char *condition;
        bool holds;
    } cases[] = {
        {"'field': 'Health.hp', 'is': 0.1", true},
        {"'field': 'Health.hp', 'above': 0.1", false},
        {"'field': 'Health.hp', 'above': 0, 'below': 1", true},
        {"'field': 'Health.respawnPosition.x', 'below': 1", false},
        {"'field': 'Transform.position', 'is': {'y': 2}", true},
        {"'field': 'Text.text', 'is': 'Hi', 'target': 'Sign'", true},
        {"'field': 'Text.text', 'is': 'Ho', 'target': 'Sign', 'not': true", true},
        {"'field': 'event.amount', 'is': 4", true},
        {"'field': 'event.source', 'is': 'Sign'", true},
        {"'field': 'event.source', 'is': 'self'", false},
        {"'tag': 'wood', 'about': 'other'", true},
        {"'tag': 'wood'", false},
        {"'active': false, 'about': 'parent'", true},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 TAGGED("Sign", "wood", "'Text': {'text': 'Hi'}")
                     ENTITY("E", AT(0, 2, 0) ", 'Health': {'hp': 0.1}," RULES(
                                     "{'on': 'health.heal', 'if': [{%s}], 'do': [" COUNT "]}")),
                 cases[i].condition);
        assert_true(check_entities(arena, text));
        arena_load(arena, text);
        arena_emit(arena, "health.heal", "E",
                   &(seam_health_payload){.amount = 4, .source = arena_entity(arena, "Sign")});
        if (count_of(arena, "E") != (float)cases[i].holds) {
            fail_msg("%s", cases[i].condition);
        }
    }
}

static void two_rules_switch_a_menu_while_the_world_is_paused(void **state)
{
    test_arena *arena = *state;
#define SWITCH(from, to)                                                                           \
    "{'on': 'input.actionPressed', 'if': [{'field': 'event.action', 'is': 'jump'}, "               \
    "{'target': 'Menu', 'active': " from "}], 'do': [{'target': 'Menu', 'active': " to "}, "       \
    "{'wait': 0.5}," COUNT "]},"
    arena_load(arena, "'Menu': {'active': false, 'children': {'Row': {}}}," COUNTER(
                          "Keys", SWITCH("false", "true") SWITCH("true", "false")));
    seam_world_set_paused(arena->world, true);
    for (int press = 1; press <= 3; press++) {
        arena_input(arena, "0 down Space\n1 up Space");
        arena_run(arena, 40);
        assert_int_equal(seam_entity_is_active(arena->world, arena_entity(arena, "Menu/Row")),
                         press % 2);
    }
    seam_world_set_paused(arena->world, false);
    seam_world_set_time_scale(arena->world, 0.5F);
    arena_run(arena, 59);
    assert_near(count_of(arena, "Keys"), 0, 0);
    arena_run(arena, 1);
    assert_near(count_of(arena, "Keys"), 3, 0);
}

static void actions_change_any_field(void **state)
{
    test_arena *arena = *state;
    mkdir(test_scratch_path("parts"), 0700);
    char part[] = "{'entities': {" ENTITY(
        "E",
        AT(1, 2, 3) ", 'Text': {}, 'Health': {}, 'Sound': {}, 'ArcCamera': {}," RULES(ON(
            STARTED, "{'set': 'Text.text', 'to': 'Hi'}, {'set': 'Text.color', 'to': '#0f0'},"
                     "{'set': 'Transform.position', 'to': {'y': 7}},"
                     "{'add': 'Transform.position', 'by': [1, 1, 1]},"
                     "{'add': 'Health.hp', 'by': -99}, {'set': 'ArcCamera.target', 'to': 'self'},"
                     "{'addTag': 'a'}, {'addTag': 'b'}, {'removeTag': 'a'},"
                     "{'wait': 0.1}, {'set': 'Sound.src', 'to': 'new.wav'}"))) "}}";
    test_write_file("parts/part.json", arena_quote(part));
    assert_true(seam_game_load(arena->game,
                               test_write_file("a.json", "{\"include\": [\"parts/part.json\"]}")));
    arena_run(arena, 1);
    const seam_entity entity = arena_entity(arena, "E");
    const char *const expected[][2] = {{"Text.text", "Hi"},
                                       {"Text.color", "0, 1, 0, 1"},
                                       {"Transform.position", "2, 8, 4"},
                                       {"Health.hp", "0"},
                                       {"ArcCamera.target", "E"}};
    seam_field_path path;
    seam_field_text room;
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        assert_true(seam_field_path_resolve(arena->world, expected[i][0], &path, NULL));
        assert_string_equal(seam_entity_read_text(arena->world, entity, &path, &room),
                            expected[i][1]);
    }
    assert_int_equal(arena_count(arena, "a") * 2 + arena_count(arena, "b"), 1);

    // The path in the rule leads to one file from its own, from the scene and from a save.
    mkdir(test_scratch_path("saves"), 0700);
    const char *save = test_scratch_path("saves/a.json");
    assert_true(
        seam_loader_save(seam_game_loader(arena->game), save, &(seam_save_desc){.game = true}));
    assert_true(seam_game_load(arena->game, save));
    arena_run(arena, 10);
    assert_true(seam_field_path_resolve(arena->world, "Sound.src", &path, NULL));
    assert_string_equal(seam_entity_read_text(arena->world, arena_entity(arena, "E"), &path, &room),
                        test_scratch_path("parts/new.wav"));
    assert_contains(arena->probe.log, "parts/new.wav:0:0: cannot open");
    clear_log(arena);
}

#define GUN(what)                                                                                  \
    "'Gun': {'components': {'Transform': {'position': [5, 0, 0], 'rotation': [0, 1.5707964, "      \
    "0]}," RULES(ON(STARTED, "{'emit': 'tick'}") ON(                                               \
        "tick", "{'spawn': '" what "', 'at': [0, 0, 2]}, {'wait': 0.5}, {'emit': 'tick'}")) "}},"
#define SHOT                                                                                       \
    AT(0, 1, 0)                                                                                    \
    "," RULES(ON(STARTED, "{'wait': 0.25}, {'emit': 'pop', 'about': 'self'}, "                     \
                          "{'destroy': true}") ON("pop", "{'emit': 'popped'}"))

static void a_prefab_is_spawned_and_its_last_events_are_heard(void **state)
{
    test_arena *arena = *state;
    char text[] = "{'prefabs': {" TAGGED("Shot", "shot", SHOT) "}, 'entities': {" GUN("Shot") "}}";
    assert_true(seam_game_load(arena->game, test_write_file("a.json", arena_quote(text))));
    arena_run(arena, 5);
    const seam_entity shot = seam_world_oldest_tagged(arena->world, "shot");
    assert_vec3_near(seam_entity_world_position(arena->world, shot), 7, 1, 0, 1e-5);
    assert_goes_on_alike(arena, 85);
    assert_int_equal(arena_heard(arena, "tick"), 3);
    assert_int_equal(arena_heard(arena, "popped"), 3);
    assert_int_equal(seam_world_entity_count(arena->world), 1);
}

static void steady_play_with_a_pool_allocates_nothing(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GUN("Shot") TAGGED("Shot", "shot", "'Pool': {'size': 2}," SHOT));
    arena_run(arena, 300);
    const size_t allocations = arena->probe.allocations;
    arena_forget(arena);
    arena_run(arena, 300);
    assert_int_equal(arena_heard(arena, "popped"), 10);
    assert_int_equal(arena->probe.allocations, allocations);
    for (int i = 0; i < 4; i++) {
        assert_goes_on_alike(arena, 8);
    }
}

static void a_target_that_is_gone_never_means_the_entity_itself(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Wall", "")
                          COUNTER("Switch", ON(STARTED, "{'emit': 'go'}")
                                                ON("go", "{'destroy': true, 'target': 'Wall'},"
                                                         "{'wait': 0.1}, {'emit': 'go'}")));
    arena_run(arena, 3);
    assert_int_equal(seam_world_entity_count(arena->world), 1);
    assert_goes_on_alike(arena, 20);
}

static void rules_from_code_and_edits_are_heard(void **state)
{
    test_arena *arena = *state;
    const seam_rule_action count = {.add = "Transform.position.x"};
    seam_rule rule = {"late", .actions = {&count, 1}};
    const seam_reactions reactions = {{&rule, 1}};
    const seam_entity entity = seam_entity_spawn(
        arena->world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(seam_reactions, &reactions),
                                                          {&seam_transform_type}),
                                          .name = "E"});
    arena_run(arena, 2);
    assert_string_equal(arena->probe.log, ":0:0: E: there is no event \"late\"\n");
    clear_log(arena);
    for (int round = 1; round <= 2; round++) {
        define_event(arena, rule.on);
        arena_run(arena, 1);
        arena_emit(arena, rule.on, NULL, NULL);
        assert_near(count_of(arena, "E"), round, 0);
        rule.on = "later";
        SEAM_SET(arena->world, entity, seam_reactions, &reactions);
    }
    arena_emit(arena, "late", NULL, NULL);
    assert_near(count_of(arena, "E"), 2, 0);
}

static void rules_that_multiply_across_their_waits_are_stopped(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("E", RULES(ON(STARTED, "{'emit': 'a'}")
                                            ON("a", "{'wait': 0}, {'emit': 'a'}, {'emit': 'a'}"))));
    seam_bus_off_event(seam_world_bus(arena->world), (seam_event){0}, NULL);
    arena_run(arena, 40);
    assert_int_equal(arena->probe.errors, 1);
    assert_contains(arena->probe.log, "E: its rules multiply");
    clear_log(arena);
}

static void a_level_that_is_missing_is_named(void **state)
{
    test_arena *arena = *state;
    check_entities(
        arena, ENTITY("E", RULES(ON(STARTED,
                                    "{'emit': 'level.load', 'payload': {'level': 'nope.json'}}"))));
    assert_contains(arena->probe.log, "Reactions.rules[0].do[0].payload");
    assert_contains(arena->probe.log, "nope.json");
    clear_log(arena);
}

static void a_cycle_is_refused_by_name(void **state)
{
    test_arena *arena = *state;
    assert_false(check_entities(arena, COUNTER("A", ON("a", "{'emit': 'b', 'target': 'B'}"))
                                           COUNTER("B", ON("b", "{'emit': 'c'}"))
                                               COUNTER("C", "\n" ON("c", "{'emit': 'a'}"))));
    assert_contains(arena->probe.log, "a.json:2:21: entity \"C\": Reactions.rules[0].do[0].emit: "
                                      "rules set each other off without end: c > a > b > c");
    clear_log(arena);
    assert_true(check_entities(arena, COUNTER("A", ON("a", "{'emit': 'a', 'target': 'B'}"))
                                          COUNTER("B", ON("a", "{'wait': 0}, {'emit': 'a'}"))));
#define THORNS(more)                                                                               \
    ENTITY("E", "'Health': {'hp': 1e6}," RULES(                                                    \
                    ON(STARTED, "{'emit': 'ouch'}") ON("health.damaged", "{'emit': 'ouch'}")       \
                        ON("ouch", "{'emit': 'health.damage', 'payload': {'damage': 1}}," more)))
    const char *const scenes[] = {THORNS(""), THORNS("{'emit': 'ouch'}")};
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        arena_load(arena, scenes[i]);
        seam_bus_off_event(seam_world_bus(arena->world), (seam_event){0}, NULL);
        arena_run(arena, 2);
        assert_int_equal(arena->probe.errors, 1);
        assert_contains(arena->probe.log, "E: rules set each other off without end");
        assert_contains(arena->probe.log, i == 0 ? "ouch > health.damaged" : "ouch");
        clear_log(arena);
    }
}

static void count_down(void *left, const seam_message *message)
{
    const char *next = --*(int *)left > 0 ? "tick" : "boom";
    seam_bus_emit(message->bus, seam_bus_find(message->bus, next), (seam_entity){0}, NULL);
}

static void a_long_cascade_of_code_is_no_cycle_of_rules(void **state)
{
    test_arena *arena = *state;
    seam_bus *bus = seam_world_bus(arena->world);
    int left = 2 * SEAM_MAX_RULE_CHAIN;
    seam_bus_on(bus, seam_bus_define(bus, "tick", NULL), count_down, &left);
    define_event(arena, "boom");
    arena_load(arena, COUNTER("E", ON("boom", COUNT)));
    arena_emit(arena, "tick", NULL, NULL);
    assert_near(count_of(arena, "E"), 1, 0);
}

static void checking_names_each_mistake_at_its_place(void **state)
{
    test_arena *arena = *state;
    const char *const cases[][2] = {
        {"{'on': 'helth.died', 'do': [{'wait': 1}]}", "rules[0].on: there is no event"},
        {"{'on': 'round.won'}", "a rule does nothing without"},
        {"{'on': 'round.won', 'otherTag': 'a', 'do': [{'wait': 1}]}", "names no other entity"},
        {ON("round.won", "{'wait': 1},\n {'about': 'self'}"),
         "a.json:2:2: entity \"E\": Reactions"},
        {ON("round.won", "{'emit': 'round.restar'}"), "did you mean \"round.restart\""},
        {ON("round.won", "{'emit': 'round.win', 'payload': {}}"), "has no payload"},
        {ON("round.won", "{'emit': 'health.heal', 'payload': {'damage': 1}}"), "unknown field"},
        {ON("round.won", "{'emit': 'health.heal', 'payload': {'amount': []}}"),
         "expected a number"},
        {ON("round.won", "{'set': 'Transform.scal', 'to': 1}"), "did you mean \"scale\""},
        {ON("round.won", "{'set': 'Health.hp', 'to': 1}"), "its entity has no Health"},
        {ON("round.won", "{'set': 'Transform.scale'}"), "no effect without \"to\""},
        {ON("round.won", "{'add': 'Transform.scale'}"), "expected 3 numbers"},
        {ON("round.won", "{'spawn': 'Ghost'}"), "no pool or prefab is named"},
        {ON("round.won", "{'destroy': true}, {'wait': 1}, {'wait': 1}"), "nothing happens after"},
        {"{'on': 'health.died', 'if': [{'field': 'event.hpp', 'is': 1}], 'do': [{'wait': 1}]}",
         "rules[0].if[0].field: HealthPayload has no field \"hpp\""},
        {"{'on': 'round.won', 'if': [{'field': 'Transform.scale.x'}], 'do': [{'wait': 1}]}",
         "a condition needs"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, COUNTER("E", "%s"), cases[i][0]);
        check_entities(arena, text);
        assert_contains(arena->probe.log, cases[i][1]);
        assert_int_equal(arena->probe.warnings + arena->probe.errors, 1);
        clear_log(arena);
    }
}

static void each_allocation_may_fail(void **state)
{
    test_arena *arena = *state;
    const char *scene = ENTITY("Shot", "'Pool': {'size': 1}," SHOT) GUN("Shot") ENTITY(
        "E", "'Health': {}, 'Tween': {'field': 'Health.maxHp', 'to': 20}," RULES(ON(
                 "tick", "{'emit': 'health.damage', 'payload': {'damage': 1, 'source': 'Gun'}}")));
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        arena_close(arena);
        arena_open(arena, NULL);
        arena_load(arena, scene);
        arena->probe.fail_at = arena->probe.allocations + nth;
        for (int step = 0; step < 40; step++) {
            seam_world_step(arena->world);
        }
        failed = test_probe_failed(&arena->probe);
        arena->probe.fail_at = 0;
        assert_true(arena->probe.errors > 0 || hp_of(arena, "E") == 8);
        clear_log(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_trigger_hurts_only_the_player_who_enters_it),
        ARENA_TEST(a_rule_hears_whom_it_is_about),
        ARENA_TEST(conditions_ask_fields_tags_and_the_payload),
        ARENA_TEST(two_rules_switch_a_menu_while_the_world_is_paused),
        ARENA_TEST(actions_change_any_field),
        ARENA_TEST(a_prefab_is_spawned_and_its_last_events_are_heard),
        ARENA_TEST(steady_play_with_a_pool_allocates_nothing),
        ARENA_TEST(a_target_that_is_gone_never_means_the_entity_itself),
        ARENA_TEST(rules_from_code_and_edits_are_heard),
        ARENA_TEST(rules_that_multiply_across_their_waits_are_stopped),
        ARENA_TEST(a_level_that_is_missing_is_named),
        ARENA_TEST(a_cycle_is_refused_by_name),
        ARENA_TEST(a_long_cascade_of_code_is_no_cycle_of_rules),
        ARENA_TEST(checking_names_each_mistake_at_its_place),
        ARENA_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
