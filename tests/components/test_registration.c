// What a registration carries, for the ready components and for a game's own.
#include "arcade/arena.h"

#include <seam/components/authoring.h>

#include <stdlib.h>
#include <string.h>

// ---- A component of a game's own, with all that one can have ----

typedef struct lamp {
    float power;
} lamp;

static const seam_field lamp_fields[] = {{SEAM_FIELD(lamp, power, "power", SEAM_KIND_FLOAT)}};
static const seam_type lamp_type = {SEAM_TYPE(lamp, "Lamp", lamp_fields)};

static struct {
    uint32_t live, made, applied;
    seam_vec3 position;
    double switches;
} seen;

static void on_switch(void *system, const seam_message *message)
{
    lamp *switched = seam_message_edit(system, message, &lamp_type);
    switched->power = 1;
    seen.switches++;
    seam_system_emit(system, "lamp.lit", message->entity);
}

static seam_node create(void *world, const seam_sync_view *view)
{
    assert_true(seam_entity_is_alive(world, view->entity));
    seen.live++;
    return (seam_node){++seen.made};
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seen.applied++;
    seen.position = ((const seam_transform *)view->transform)->position;
}

static void detach(void *world, seam_node node)
{
    seen.live--;
}

static bool capture(seam_world *world, void *value, const seam_allocator *scratch)
{
    ((seam_number_payload *)value)->value = seen.switches;
    return true;
}

static bool restore(seam_world *world, const void *value)
{
    seen.switches = value != NULL ? ((const seam_number_payload *)value)->value : -1;
    return true;
}

static const seam_system_desc lamp_system = {"Lamp", .query.terms = {{&lamp_type}}};
static const seam_sync_desc lamp_sync = {
    "Lamp.sync",        .renderable = &lamp_type, .transform = &seam_transform_type,
    .create = create,   .apply = apply,           .detach = detach,
    .keeps_node = true, .follows_hierarchy = true};
static const seam_saved_state lamp_state = {&seam_number_payload_type, capture, restore};

static const seam_registration lamp_registration = {
    &lamp_type,
    {&lamp_system},
    SEAM_EMITS({"lamp.lit", NULL, "It is on."}),
    SEAM_HEARS({"lamp.switch", NULL, "Turns it on.", on_switch}),
    .sync = &lamp_sync,
    .saved_state = &lamp_state,
    .is_unique = true,
};

static seam_loader *register_lamp(const test_arena *arena, const seam_registration *registration)
{
    memset(&seen, 0, sizeof seen);
    assert_true(seam_loader_register(seam_game_loader(arena->game), registration));
    return seam_game_loader(arena->game);
}

static const seam_instance *replace_with(seam_loader *loader, const char *text)
{
    const seam_scene *scene = seam_loader_load_text(loader, NULL, text, strlen(text));
    assert_non_null(scene);
    return seam_loader_instantiate(loader, seam_scene_name(scene), &(seam_instantiate_desc){true});
}

static void a_scene_starts_its_events_system_and_sync(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = register_lamp(arena, &lamp_registration);
    assert_int_not_equal(seam_bus_find(seam_world_bus(arena->world), "lamp.lit").id, 0);
    arena_load(arena, ENTITY("Bulb", AT(1, 2, 3) ", 'Lamp': {}"));
    arena_run(arena, 1);
    arena_emit(arena, "lamp.switch", "Bulb", NULL);
    arena_run(arena, 3);
    assert_int_equal(arena_heard(arena, "lamp.lit"), 1);
    assert_int_equal(seen.made, 1);
    assert_int_equal(seen.applied, 2);
    assert_int_equal(seam_entity_node(arena->world, arena_entity(arena, "Bulb"), &lamp_type).id, 1);

    // A level that has the component keeps them, with one listener.
    assert_non_null(replace_with(
        loader, "{\"entities\": {\"Bulb\": {\"components\": {\"Transform\": {}, \"Lamp\": {}}}}}"));
    arena_emit(arena, "lamp.switch", "Bulb", NULL);
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "lamp.lit"), 2);
    assert_int_equal(seen.live, 1);

    assert_non_null(replace_with(loader, "{\"entities\": {}}"));
    seam_bus *bus = seam_world_bus(arena->world);
    assert_int_equal(seam_bus_listener_count(bus, seam_bus_find(bus, "lamp.switch")), 0);
    assert_null(seam_sync_of(arena->world, &lamp_type));
    assert_int_equal(seen.live, 0);
}

static void nodes_that_do_not_nest_follow_their_parents(void **state)
{
    test_arena *arena = *state;
    register_lamp(arena, &lamp_registration);
    arena_load(
        arena,
        ENTITY("Pole", AT(1, 0, 0) ", 'Lamp': {}") "'Bulb': {'parent': 'Pole', 'components': {" AT(
            0, 2, 0) ", 'Lamp': {}}}");
    arena_run(arena, 1);
    assert_vec3_near(seen.position, 1, 2, 0, 0);
    seam_entity_set_world_position(arena->world, arena_entity(arena, "Pole"),
                                   seam_vec3_make(5, 0, 0));
    arena_run(arena, 1);
    assert_vec3_near(seen.position, 5, 2, 0, 0);
}

static void a_sync_can_wait_for_a_service_and_run_in_every_frame(void **state)
{
    static const seam_service power = {"power"};
    static seam_sync_desc sync;
    sync = lamp_sync;
    sync.every_frame = true;
    sync.service = &power;
    test_arena *arena = *state;
    register_lamp(arena, &(seam_registration){&lamp_type, .sync = &sync});
    arena_load(arena, ENTITY("Bulb", AT(0, 0, 0) ", 'Lamp': {}"));
    arena_run(arena, 2);
    assert_int_equal(seen.made, 0);
    assert_true(seam_service_provide(arena->world, &power, &seen));
    arena_run(arena, 2);
    ((lamp *)arena_edit(arena, "Bulb", &lamp_type))->power = 2;
    arena_run(arena, 3);
    assert_int_equal(seen.made, 1);
    assert_int_equal(seen.applied, 5);
}

static void its_state_is_in_a_saved_game(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = register_lamp(arena, &lamp_registration);
    arena_load(arena, ENTITY("Bulb", "'Lamp': {}"));
    seen.switches = 7;
    const char *path = test_scratch_path("lamp.json");
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    seen.switches = 0;
    assert_non_null(seam_loader_restore(loader, path));
    assert_near(seen.switches, 7, 0);
}

static void mistakes_in_a_registration_are_named(void **state)
{
    test_arena *arena = *state;
    const seam_registration orphan = {&lamp_type, .hears = lamp_registration.hears};
    assert_false(seam_component_start(arena->world, &orphan));
    assert_contains(arena->probe.log, "\"Lamp\" has listeners, and needs a system");

    const seam_event_info clash[] = {{"health.damage", &lamp_type}, {NULL}};
    assert_false(
        seam_component_start(arena->world, &(seam_registration){&lamp_type, .emits = clash}));
    assert_contains(arena->probe.log, "\"Lamp\": the event \"health.damage\" carries");

    assert_false(seam_component_start(
        arena->world, &(seam_registration){&lamp_type, .emits = lamp_registration.hears}));
    assert_contains(arena->probe.log, "has a listener in `emits`");

    const seam_system_desc taken = {"Movement"};
    assert_false(seam_loader_register(seam_game_loader(arena->game),
                                      &(seam_registration){&lamp_type, {&taken}}));
    assert_contains(arena->probe.log,
                    "\"Lamp\" and \"Movement\" have different systems named \"Movement\"");

    const seam_saved_state half = {&lamp_type, capture};
    assert_false(seam_loader_register(seam_game_loader(arena->game),
                                      &(seam_registration){&lamp_type, .saved_state = &half}));
    assert_contains(arena->probe.log, "saved state of component \"Lamp\"");
    arena->probe.log[0] = '\0';
}

static void a_new_event_that_is_nearly_a_ready_one_is_warned_of(void **state)
{
    static const seam_event_info own[] = {
        {"health.drained", &seam_health_payload_type}, {"door.open"}, {"door.opens"}, {NULL}};
    static const seam_event_info slip[] = {{"health.damge", &seam_health_payload_type}, {NULL}};
    test_arena *arena = *state;
    register_lamp(arena, &(seam_registration){&lamp_type, .emits = own});
    assert_string_equal(arena->probe.log, "");
    register_lamp(arena, &(seam_registration){&lamp_type, .hears = slip});
    assert_contains(arena->probe.log, "\"health.damge\"; did you mean \"health.damage\"?");
    arena->probe.log[0] = '\0';
}

// ---- The ready components ----

static void a_game_can_leave_the_arcade_out(void **state)
{
    static const seam_type own_health = {SEAM_TYPE(lamp, "Health", lamp_fields)};
    static const seam_event_info emits[] = {{"health.died", &lamp_type}, {NULL}};
    test_arena *arena = calloc(1, sizeof *arena);
    arena_open(arena, &(seam_game_desc){.no_arcade = true});
    register_lamp(arena, &(seam_registration){&own_health, .emits = emits});
    arena_load(arena, TAGGED("Box", "player", "'MeshPrimitive': {}, 'Health': {'power': 2}"));
    arena_run(arena, 1);
    assert_int_not_equal(seam_entity_mesh(arena->world, arena_entity(arena, "Box")).id, 0);
    assert_null(seam_system_find(arena->world, "Spin"));
    seam_space_search search = seam_space_near(seam_world_space(arena->world),
                                               seam_vec3_make(0, 0, 0), 1, SEAM_SPACE_PLAYER);
    assert_non_null(seam_space_next(&search));
    assert_string_equal(arena->probe.log, "");
    arena_close(arena);
    free(arena);
}

static void assert_sentence(const char *owner, const char *help)
{
    if (help == NULL || help[0] < 'A' || help[0] > 'Z' || help[strlen(help) - 1] != '.') {
        fail_msg("the help of %s is no sentence", owner);
    }
}

static void each_has_help_and_an_example_that_loads(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = seam_game_loader(arena->game);
    uint32_t count = 0;
    const seam_registration *all = seam_loader_registrations(loader, &count);
    assert_true(count > 50);
    for (uint32_t i = 0; i < count; i++) {
        const seam_type *type = all[i].type;
        assert_sentence(type->name, type->help);
        for (uint32_t j = 0; j < type->field_count; j++) {
            assert_sentence(type->fields[j].name, type->fields[j].help);
        }
        const seam_event_info *lists[] = {all[i].emits, all[i].hears};
        for (uint32_t j = 0; j < SEAM_COUNT(lists); j++) {
            for (const seam_event_info *event = lists[j]; event != NULL && event->name != NULL;
                 event++) {
                assert_sentence(event->name, event->help);
            }
        }
        assert_non_null(all[i].area);
        assert_contains(all[i].example, type == &seam_pool_slot_type ? "Pool" : type->name);
        char text[1024];
        snprintf(text, sizeof text,
                 "{\"entities\": {\"Player\": {}, \"It\": {\"components\": %s}}}", all[i].example);
        assert_non_null(seam_loader_load_text(loader, NULL, text, strlen(text)));
        assert_string_equal(arena->probe.log, "");
    }
}

static void an_event_shows_only_its_own_fields(void **state)
{
    test_arena *arena = *state;
    seam_bytes text;
    assert_true(seam_loader_describe(seam_game_loader(arena->game), "Enemy", &text));
    assert_contains(text.data, "Emits enemy.killed {spawnerId: entity name}");
    assert_contains(text.data, "Emits health.damage {damage: number, source: entity name}");
    assert_contains(text.data, "  Live state:\n    isWandering");
    seam_free(seam_world_allocator(arena->world), text.data);
    seam_bus *bus = seam_world_bus(arena->world);
    assert_ptr_equal(seam_bus_event_type(bus, seam_bus_find(bus, "enemy.killed")),
                     &seam_spawn_payload_type);
}

static void a_system_cannot_emit_a_wrong_name_or_payload(void **state)
{
    test_arena *arena = *state;
    const seam_system *system = seam_system_find(arena->world, "Health");
    const uint32_t count = seam_bus_event_count(seam_world_bus(arena->world));
    assert_false(seam_system_emit(system, "helth.died", (seam_entity){0}));
    assert_contains(arena->probe.log, "did you mean \"health.died\"");
    assert_int_equal(seam_bus_event_count(seam_world_bus(arena->world)), count);
    assert_false(SEAM_SYSTEM_EMIT(system, "health.died", (seam_entity){0}, lamp, &(lamp){1}));
    assert_int_equal(arena_heard(arena, "health.died"), 0);
    arena->probe.log[0] = '\0';
}

// ---- Keys that have no effect ----

static char *dump(const test_arena *arena)
{
    seam_bytes text;
    assert_true(seam_loader_save_text(seam_game_loader(arena->game), NULL, NULL, &text));
    char *copy = seam_string_copy(NULL, text.data);
    seam_free(seam_world_allocator(arena->world), text.data);
    return copy;
}

static void ignored_keys_load_in_silence_and_are_kept(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Sign", "'NeonSign': {'text': 'A', 'DEPTH': 0.5, 'fontUrl': 'a.ttf'}")
                   ENTITY("Box", "'MeshPrimitive': {'material': {'ambientColor': [1, 0, 0]}}"));
    char *text = dump(arena);
    assert_contains(text, "\"depth\": 0.5");
    assert_null(strstr(text, "DEPTH"));
    assert_contains(text, "\"fontUrl\": \"a.ttf\"");
    assert_contains(text, "\"extruded\": false");
    assert_contains(text, "\"ambientColor\": [1, 0, 0]");
    assert_contains(text, "\"size\": 10");
    seam_free(NULL, text);
    assert_null(seam_type_find_field(&seam_neon_sign_type, "depth"));
}

static void a_games_own_type_of_the_same_name_has_none(void **state)
{
    static const seam_type material = {SEAM_TYPE(lamp, "Material", lamp_fields)};
    static const seam_field inner[] = {{"material", SEAM_KIND_STRUCT, .type = &material}};
    static const seam_type outer = {SEAM_TYPE(lamp, "Paint", inner)};
    test_arena *arena = *state;
    register_lamp(arena, &(seam_registration){&outer});
    arena_load(arena, ENTITY("Wall", "'Paint': {'material': {'power': 3}}"));
    char *text = dump(arena);
    assert_contains(text, "\"power\": 3");
    assert_null(strstr(text, "ambientColor"));
    seam_free(NULL, text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_scene_starts_its_events_system_and_sync),
        ARENA_TEST(nodes_that_do_not_nest_follow_their_parents),
        ARENA_TEST(a_sync_can_wait_for_a_service_and_run_in_every_frame),
        ARENA_TEST(its_state_is_in_a_saved_game),
        ARENA_TEST(mistakes_in_a_registration_are_named),
        ARENA_TEST(a_new_event_that_is_nearly_a_ready_one_is_warned_of),
        cmocka_unit_test(a_game_can_leave_the_arcade_out),
        ARENA_TEST(each_has_help_and_an_example_that_loads),
        ARENA_TEST(an_event_shows_only_its_own_fields),
        ARENA_TEST(a_system_cannot_emit_a_wrong_name_or_payload),
        ARENA_TEST(ignored_keys_load_in_silence_and_are_kept),
        ARENA_TEST(a_games_own_type_of_the_same_name_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
