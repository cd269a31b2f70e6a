// Names that must exist, typed payloads, and the fields that an event shows.
#include "support/support.h"

#include <seam/events.h>

typedef struct news {
    int32_t score;
    const char *pool;
    float size;
} news;

typedef struct wide {
    double numbers[600];
} wide;

static const seam_field news_fields[] = {
    {SEAM_FIELD(news, score, "score", SEAM_KIND_INT)},
    {SEAM_FIELD(news, pool, "pool", SEAM_KIND_STRING)},
    {SEAM_FIELD(news, size, "size", SEAM_KIND_FLOAT)},
};
static const seam_type news_type = {SEAM_TYPE(news, "News", news_fields)};
static const seam_type wide_type = {"Wide", sizeof(wide)};
static const seam_entity nobody = {0};

static test_probe probe;
static seam_bus *bus;
static seam_event killed, ping;
static int32_t total;

static int open_bus(void **state)
{
    probe = (test_probe){0};
    total = 0;
    const seam_context context = test_context(&probe);
    bus = seam_bus_create(&context, NULL);
    killed = seam_bus_define(bus, "enemy.killed", &news_type);
    ping = seam_bus_define(bus, "ping", NULL);
    return 0;
}

static int close_bus(void **state)
{
    seam_bus_destroy(bus);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define BUS_TEST(test) cmocka_unit_test_setup_teardown(test, open_bus, close_bus)

static void add_score(void *user, const seam_message *message)
{
    assert_ptr_equal(message->bus, bus);
    assert_string_equal(SEAM_PAYLOAD(message, news)->pool, "bats");
    total += SEAM_PAYLOAD(message, news)->score;
}

static void emit_two(void *user, const seam_message *message)
{
    char pool[] = "bats";
    SEAM_EMIT(message->bus, killed, nobody, news, &(news){10, pool});
    SEAM_EMIT(message->bus, killed, nobody, news, &(news){20, pool});
    pool[0] = 'c';
}

static void a_misspelt_name_fails_with_the_one_that_was_meant(void **state)
{
    assert_int_equal(seam_bus_require(bus, "enemy.killed").id, killed.id);
    assert_int_equal(seam_bus_require(bus, "enemy.kiled").id, 0);
    assert_string_equal(seam_bus_error(bus)->message,
                        "there is no event \"enemy.kiled\"; did you mean \"enemy.killed\"?");
    assert_int_equal(seam_bus_require(bus, NULL).id, 0);
    assert_int_equal(probe.errors, 2);
    assert_int_equal(seam_bus_event_count(bus), 2);
}

static void the_right_type_is_delivered_by_every_way(void **state)
{
    seam_bus_on(bus, killed, add_score, NULL);
    seam_bus_on(bus, ping, emit_two, NULL);
    assert_true(SEAM_EMIT(bus, killed, nobody, news, &(news){1, "bats"}));
    assert_true(SEAM_EMIT_NOW(bus, killed, nobody, news, &(news){2, "bats"}));
    assert_true(SEAM_EMIT_CHANGED(bus, killed, nobody, news, &(news){4, "bats"}));
    assert_false(SEAM_EMIT_CHANGED(bus, killed, nobody, news, &(news){4, "bats"}));
    assert_true(seam_bus_emit(bus, ping, nobody, NULL));
    assert_int_equal(total, 37);
    assert_int_equal(probe.errors, 0);
}

static void a_wrong_type_is_not_emitted_and_is_named_once(void **state)
{
    static const wide value;
    seam_bus_on(bus, killed, add_score, NULL);
    assert_false(SEAM_EMIT(bus, killed, nobody, wide, &value));
    assert_false(SEAM_EMIT_NOW(bus, killed, nobody, wide, &value));
    assert_false(SEAM_EMIT_CHANGED(bus, killed, nobody, wide, &value));
    assert_int_equal(probe.errors, 1);
    assert_contains(probe.log, "the event \"enemy.killed\" carries News, not Wide");
    assert_false(SEAM_EMIT_AS(bus, killed, nobody, char, &news_type, &(char){1}));
    assert_contains(probe.log, "bytes, not 1");
    assert_false(SEAM_EMIT(bus, ping, nobody, wide, &value));
    assert_contains(probe.log, "the event \"ping\" carries nothing, not Wide");
    assert_false(SEAM_EMIT(bus, (seam_event){99}, nobody, wide, &value));
    assert_false(SEAM_EMIT(bus, (seam_event){0}, nobody, wide, &value));
    assert_int_equal(probe.errors, 5);
}

static void read_as_wide(void *user, const seam_message *message)
{
    total += SEAM_PAYLOAD(message, wide)->numbers[0] == 0 &&
             SEAM_PAYLOAD(message, wide)->numbers[599] == 0;
}

static void a_listener_that_asks_for_a_wrong_type_reads_zeros(void **state)
{
    seam_bus_on_any(bus, read_as_wide, NULL);
    SEAM_EMIT(bus, killed, nobody, news, &(news){1, "bats"});
    seam_bus_emit(bus, ping, nobody, NULL);
    assert_int_equal(total, 2);
    assert_int_equal(probe.errors, 2);
    assert_contains(probe.log, "the event \"enemy.killed\" carries News, not Wide");
}

static void an_event_shows_its_own_fields_and_carries_them_all(void **state)
{
    const seam_event other = seam_bus_define(bus, "enemy.spawned", &news_type);
    assert_null(seam_bus_event_fields(bus, ping));
    assert_null(seam_bus_event_fields(bus, (seam_event){0}));
    assert_null(seam_bus_event_fields(bus, (seam_event){99}));
    assert_true(seam_bus_set_event_fields(bus, killed, " size  score "));

    const seam_type *shown = seam_bus_event_fields(bus, killed);
    assert_int_equal(shown->size, sizeof(news));
    assert_int_equal(shown->field_count, 2);
    assert_string_equal(shown->fields[0].name, "score");
    assert_int_equal(shown->fields[1].offset, offsetof(news, size));
    assert_ptr_equal(seam_bus_event_type(bus, killed), &news_type);
    assert_ptr_equal(seam_bus_event_fields(bus, other), &news_type);

    seam_bus_on(bus, killed, add_score, NULL);
    seam_bus_on(bus, ping, emit_two, NULL);
    seam_bus_emit(bus, ping, nobody, NULL);
    assert_int_equal(total, 30);

    assert_true(seam_bus_set_event_fields(bus, killed, "score size"));
    assert_ptr_equal(seam_bus_event_fields(bus, killed), shown);
    assert_true(seam_bus_set_event_fields(bus, killed, ""));
    assert_int_equal(seam_bus_event_fields(bus, killed)->field_count, 0);
    assert_int_equal(shown->field_count, 2);
}

static void narrowing_that_fails_changes_nothing(void **state)
{
    assert_false(seam_bus_set_event_fields(bus, killed, "score siz"));
    assert_contains(probe.log, "the event \"enemy.killed\" carries News, which has no field "
                               "\"siz\"; did you mean \"size\"?");
    assert_false(seam_bus_set_event_fields(bus, ping, "score"));
    assert_false(seam_bus_set_event_fields(bus, (seam_event){0}, ""));
    probe.fail_at = probe.allocations + 1;
    assert_false(seam_bus_set_event_fields(bus, killed, "score"));
    assert_int_equal(seam_bus_error(bus)->code, SEAM_ERROR_MEMORY);
    assert_ptr_equal(seam_bus_event_fields(bus, killed), &news_type);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUS_TEST(a_misspelt_name_fails_with_the_one_that_was_meant),
        BUS_TEST(the_right_type_is_delivered_by_every_way),
        BUS_TEST(a_wrong_type_is_not_emitted_and_is_named_once),
        BUS_TEST(a_listener_that_asks_for_a_wrong_type_reads_zeros),
        BUS_TEST(an_event_shows_its_own_fields_and_carries_them_all),
        BUS_TEST(narrowing_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
