// Fields that are named in text.
#include "arcade/arena.h"

#include <seam/components/authoring.h>

#include <math.h>
#include <string.h>

typedef struct inner {
    double depth;
    seam_rgba tint;
} inner;

typedef struct gauge {
    float level;
    int32_t count;
    bool is_on;
    int32_t mood;
    const char *label, *icon, *shows, *emits, *hears;
    seam_entity owner;
    inner inside;
    bool has_inside;
} gauge;

static const seam_field inner_fields[] = {
    {SEAM_FIELD(inner, depth, "depth", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(inner, tint, "tint", SEAM_KIND_RGBA)},
};
static const seam_type inner_type = {SEAM_TYPE(inner, "Inner", inner_fields)};

#define COMPONENT gauge
static const seam_field gauge_fields[] = {
    {SEAM_ROW(level, "level", FLOAT), .minimum = -1, .maximum = 5, .aliases = "height"},
    {SEAM_WHOLE(count, "count", 10)},
    {SEAM_ROW(is_on, "on", BOOL)},
    {SEAM_ROW(mood, "mood", ENUM), .choices = (const char *const[]){"calm", "wild", NULL}},
    {SEAM_ROW(label, "label", STRING)},
    {SEAM_ROW(icon, "icon", ASSET)},
    {SEAM_ROW(shows, "shows", STRING)},
    {SEAM_ROW(emits, "emits", STRING), .defines_event = true},
    {SEAM_ROW(hears, "hears", STRING), .names_event = true},
    {SEAM_ROW(owner, "owner", ENTITY)},
    {SEAM_ROW(inside, "inside", STRUCT), .type = &inner_type, SEAM_IF_SET(inside)},
};
static const seam_type gauge_type = {SEAM_TYPE(gauge, "Gauge", gauge_fields)};

static void check_gauge(seam_check *check, const void *value)
{
    const gauge *own = value;
    seam_field_path path;
    if (seam_check_field_path(check, "shows", own->shows, SEAM_FIELD_AS_NUMBER, &path)) {
        seam_check_field_holder(check, "shows", own->owner, &path);
    }
}

static seam_entity start(test_arena *arena)
{
    assert_true(seam_loader_register(seam_game_loader(arena->game),
                                     &(seam_registration){&gauge_type, .check = check_gauge}));
    arena_load(arena, ENTITY("E", AT(1, 2, 3) ", 'Gauge': {'level': 0.1}"));
    return arena_entity(arena, "E");
}

static seam_field_path path_of(const test_arena *arena, const char *text)
{
    seam_field_path path;
    assert_true(seam_field_path_resolve(arena->world, text, &path, NULL));
    return path;
}

/// NULL when it cannot be read. Valid until the next call.
static const char *text_of(const test_arena *arena, const char *field)
{
    static seam_field_text room;
    const seam_field_path path = path_of(arena, field);
    return seam_entity_read_text(arena->world, arena_entity(arena, "E"), &path, &room);
}

static bool write_number(const test_arena *arena, const char *field, double number)
{
    const seam_field_path path = path_of(arena, field);
    return seam_entity_write_number(arena->world, arena_entity(arena, "E"), &path, number);
}

static bool write_text(const test_arena *arena, const char *field, const char *text)
{
    const seam_field_path path = path_of(arena, field);
    return seam_entity_write_text(arena->world, arena_entity(arena, "E"), &path, text);
}

static void numbers_are_clamped_and_rounded(void **state)
{
    test_arena *arena = *state;
    start(arena);
    const size_t allocations = arena->probe.allocations;
    assert_string_equal(text_of(arena, "gauge.HEIGHT"), "0.1");
    const struct {
        const char *field;
        double number;
        const char *text;
    } cases[] = {
        {"Gauge.level", 9, "5"},         {"Gauge.level", -INFINITY, "-1"},
        {"Gauge.count", 2.5, "3"},       {"Gauge.count", 1e30, "10"},
        {"Gauge.on", 0.5, "true"},       {"Gauge.on", 0.4, "false"},
        {"Gauge.mood", 7, "wild"},       {"Gauge.inside.depth", 1e100, "1e+100"},
        {"Gauge.inside.tint.a", 1, "1"}, {"Transform.position.y", 7, "7"},
    };
    assert_null(text_of(arena, "Gauge.inside.depth"));
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        assert_true(write_number(arena, cases[i].field, cases[i].number));
        assert_false(write_number(arena, cases[i].field, NAN));
        assert_string_equal(text_of(arena, cases[i].field), cases[i].text);
    }
    assert_string_equal(text_of(arena, "Transform.position"), "1, 7, 3");
    assert_string_equal(text_of(arena, "Gauge.inside.tint"), "0, 0, 0, 1");
    assert_false(write_number(arena, "Transform.position", 1));
    assert_false(write_number(arena, "Gauge.label", 1));
    assert_int_equal(arena->probe.allocations, allocations);
}

static void each_angle_of_a_rotation_reads_back(void **state)
{
    test_arena *arena = *state;
    const seam_entity entity = start(arena);
    const char *const fields[] = {"Transform.rotation.x", "Transform.rotation.y",
                                  "Transform.rotation.z"};
    for (uint32_t i = 0; i < SEAM_COUNT(fields); i++) {
        const seam_field_path path = path_of(arena, fields[i]);
        assert_true(write_text(arena, "Transform.rotation", "0, 0, 0, 2"));
        for (int tenths = -30; tenths <= 30; tenths++) {
            double angle = 0;
            assert_true(seam_entity_write_number(arena->world, entity, &path, tenths / 10.0));
            assert_true(seam_entity_read_number(arena->world, entity, &path, &angle));
            assert_near(angle, tenths / 10.0, 1e-4);
        }
    }
}

static void text_is_taken_only_where_it_fits(void **state)
{
    test_arena *arena = *state;
    const seam_entity entity = start(arena);
    const char *const good[][2] = {{"Gauge.label", "Zoë"}, {"Gauge.mood", "wild"},
                                   {"Gauge.on", "true"},   {"Gauge.level", "2.5"},
                                   {"Gauge.owner", "E"},   {"Transform.scale", "1, 2, 3"}};
    const char *const bad[][2] = {{"Gauge.icon", "a.png"},   {"Gauge.mood", "1"},
                                  {"Gauge.on", "yes"},       {"Gauge.level", "2,5"},
                                  {"Gauge.owner", "Nobody"}, {"Transform.scale", "1, 2"}};
    for (uint32_t i = 0; i < SEAM_COUNT(good); i++) {
        assert_true(write_text(arena, good[i][0], good[i][1]));
        assert_false(write_text(arena, bad[i][0], bad[i][1]));
        assert_string_equal(text_of(arena, good[i][0]), good[i][1]);
    }
    seam_entity_set_enabled(arena->world, entity, &gauge_type, false);
    assert_null(text_of(arena, "Gauge.label"));
    assert_false(write_text(arena, "Gauge.label", "Ann"));
    assert_null(text_of(arena, "Health.hp"));
    double number = 0;
    assert_false(seam_entity_read_number(arena->world, entity, &(seam_field_path){0}, &number));
}

static void only_a_new_value_reaches_the_renderer(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("E", "'MeshPrimitive': {}"));
    arena_run(arena, 2);
    assert_true(write_number(arena, "Transform.position.x", 4));
    arena_run(arena, 2);
    assert_near(arena_frame(arena)->matrices[0].m[12], 4, 0);
}

static void mistakes_are_named(void **state)
{
    test_arena *arena = *state;
    start(arena);
    const char *const cases[][2] = {
        {"Helth.hp", "there is no component \"Helth\"; did you mean \"Health\"?"},
        {"Health", "name a field, as in \"Health.hp\""},
        {"Health.life", "Health has no field \"life\"; it has hp, maxHp"},
        {"Gauge.inside.deep.x", "Inner has no field \"deep\""},
        {"Transform.postion", "did you mean \"position\"?"},
        {"Transform.rotation.w", "its parts are the letters xyz"},
        {"Transform.position.x.y", "has no part \"x.y\""},
        {"Gauge.level.x", "\"level\" has no parts"},
        {"", "there is no component \"\""},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        seam_field_path path;
        seam_error error;
        assert_false(seam_field_path_resolve(arena->world, cases[i][0], &path, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void checking_follows_paths_and_events(void **state)
{
    test_arena *arena = *state;
    start(arena);
    char text[] =
        "{'entities': {'A': {'components': {'Gauge': {'shows': 'Gauge.levl'}}},\n"
        "'B': {'components': {'Gauge': {'shows': 'Transform.scale', 'emits': 'b.rang'}}},\n"
        "'C': {'components': {'Gauge': {'shows': 'Health.hp', 'owner': 'A'}}},\n"
        "'D': {'components': {'Gauge': {'shows': 'Health.hp', 'hears': 'b.rang'}}},\n"
        "'F': {'components': {'Gauge': {'hears': 'b.rung', 'emits': 'health.damge'}}},\n"
        "'G': {'components': {'Gauge': {'shows': 'Gauge.on', 'owner': 'A'}}}}}";
    arena_quote(text);
    seam_loader_check_text(seam_game_loader(arena->game), "a.json", text, strlen(text));
    assert_int_equal(arena->probe.warnings, 6);
    assert_contains(arena->probe.log, "Gauge.shows: Gauge has no field \"levl\"; did you mean");
    assert_contains(arena->probe.log, "\"Transform.scale\" is not one number");
    assert_contains(arena->probe.log, "entity \"A\" has no Health");
    assert_contains(arena->probe.log, "its entity has no Health");
    assert_contains(arena->probe.log, "no event \"b.rung\"; did you mean \"b.rang\"");
    assert_contains(arena->probe.log, "listens for the event \"health.damge\"; did you mean");

    seam_bus *bus = seam_world_bus(arena->world);
    assert_int_equal(seam_bus_find(bus, "b.rang").id, 0);
    arena->probe.warnings = 0;
    arena->probe.log[0] = '\0';
    arena_load(arena, ENTITY("B", "'Gauge': {'emits': 'b.rang'}"));
    assert_int_not_equal(seam_bus_find(bus, "b.rang").id, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(numbers_are_clamped_and_rounded),
        ARENA_TEST(each_angle_of_a_rotation_reads_back),
        ARENA_TEST(text_is_taken_only_where_it_fits),
        ARENA_TEST(only_a_new_value_reaches_the_renderer),
        ARENA_TEST(mistakes_are_named),
        ARENA_TEST(checking_follows_paths_and_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
