// The bus alone: its order, its limits and its tools.
#include "support/support.h"

#include <seam/events.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct report {
    int32_t number;
    const char *text;
} report;

static const seam_field report_fields[] = {
    {SEAM_FIELD(report, number, "number", SEAM_KIND_INT)},
    {SEAM_FIELD(report, text, "text", SEAM_KIND_STRING)},
};
static const report report_defaults = {.number = -1};
static const seam_type report_type = {SEAM_TYPE(report, "Report", report_fields), &report_defaults};

static const seam_entity nobody = {0}, hero = {1}, villain = {2};

static test_probe probe;
static seam_bus *bus;
static seam_event ping, news;
static char journal[256];

static int open_bus(void **state)
{
    probe = (test_probe){0};
    journal[0] = '\0';
    const seam_context context = test_context(&probe);
    bus = seam_bus_create(&context, NULL);
    ping = seam_bus_define(bus, "ping", NULL);
    news = seam_bus_define(bus, "news", &report_type);
    return 0;
}

static int close_bus(void **state)
{
    seam_bus_destroy(bus);
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

#define BUS_TEST(test) cmocka_unit_test_setup_teardown(test, open_bus, close_bus)

/// Adds its `user`, which is text, to the journal.
static void say(void *user, const seam_message *message)
{
    const size_t used = strlen(journal);
    snprintf(journal + used, sizeof journal - used, "%s", (const char *)user);
}

static const char *hear(seam_event event, seam_entity entity)
{
    journal[0] = '\0';
    assert_true(seam_bus_emit(bus, event, entity, NULL));
    return journal;
}

static void a_name_resolves_to_one_event_of_one_type(void **state)
{
    assert_int_equal(seam_bus_define(bus, "news", &report_type).id, news.id);
    assert_int_equal(seam_bus_define(bus, "news", NULL).id, 0);
    assert_contains(probe.log, "\"news\"");
    assert_int_equal(seam_bus_find(bus, "News").id, 0);
    assert_false(seam_bus_emit(bus, (seam_event){99}, nobody, NULL));
    assert_false(seam_bus_emit(bus, ping, nobody, &report_defaults));
}

static void named_listeners_come_before_routed_ones_and_wildcards(void **state)
{
    seam_bus_on_any(bus, say, "*");
    seam_bus_on_entity(bus, ping, hero, say, "h");
    seam_bus_on(bus, ping, say, "1");
    seam_bus_once(bus, ping, say, "o");
    seam_bus_on(bus, ping, say, "2");
    assert_string_equal(hear(ping, hero), "1o2h*");
    assert_string_equal(hear(ping, villain), "12*");
    assert_string_equal(hear(news, hero), "*");
}

static void subscribing_twice_counts_once_and_a_stale_token_does_nothing(void **state)
{
    char *word = "a";
    const seam_subscription old = seam_bus_on(bus, ping, say, word);
    assert_int_equal(seam_bus_on(bus, ping, say, word).id, old.id);
    assert_true(seam_bus_is_subscribed(bus, old));
    assert_true(seam_bus_off(bus, old));
    seam_bus_on(bus, ping, say, word);
    assert_false(seam_bus_is_subscribed(bus, old));
    assert_false(seam_bus_off(bus, old));
    assert_string_equal(hear(ping, nobody), "a");
}

static void a_subscription_tells_that_it_has_ended_by_itself(void **state)
{
    const seam_subscription once = seam_bus_once(bus, ping, say, "a");
    const seam_subscription routed = seam_bus_on_entity(bus, ping, hero, say, "b");
    assert_true(seam_bus_is_subscribed(bus, once));
    hear(ping, hero);
    assert_false(seam_bus_is_subscribed(bus, once));
    assert_true(seam_bus_is_subscribed(bus, routed));
    seam_bus_forget_entity(bus, hero);
    assert_false(seam_bus_is_subscribed(bus, routed));
    assert_false(seam_bus_is_subscribed(bus, (seam_subscription){0}));
}

static void off_and_the_counts_cover_every_kind_of_listener(void **state)
{
    seam_bus_on(bus, ping, say, "a");
    seam_bus_once(bus, ping, say, "b");
    seam_bus_on_entity(bus, ping, hero, say, "c");
    assert_int_equal(seam_bus_listener_count(bus, ping), 3);
    assert_int_equal(seam_bus_off_event(bus, ping, NULL), 3);
    assert_string_equal(hear(ping, hero), "");
}

static void a_bus_with_no_listeners_has_none_to_end(void **state)
{
    assert_int_equal(seam_bus_off_owner(bus, &probe), 0);
    assert_int_equal(seam_bus_off_event(bus, ping, say), 0);
    seam_bus_clear(bus);
    seam_bus_on(bus, ping, say, "a");
    assert_int_equal(seam_bus_off_event(bus, (seam_event){99}, NULL), 0);
    assert_int_equal(seam_bus_off_owner(bus, NULL), 0);
    assert_string_equal(hear(ping, nobody), "a");
}

static void a_subscription_without_memory_leaves_the_others_as_they_were(void **state)
{
    static char owners[300];
    for (uint32_t i = 0; i < SEAM_COUNT(owners); i++) {
        const seam_subscription_desc desc = {ping, say, "x", {i + 1}, .owner = &owners[i]};
        for (size_t spared = 0;; spared++) {
            probe.fail_at = probe.allocations + 1 + spared % 2;
            if (seam_bus_subscribe(bus, &desc).id != 0) {
                break;
            }
            assert_int_equal(seam_bus_listener_count(bus, ping), i);
        }
    }
    assert_true(probe.errors > 10);
    for (uint32_t i = 0; i < SEAM_COUNT(owners); i++) {
        assert_string_equal(hear(ping, (seam_entity){i + 1}), "x");
        assert_int_equal(seam_bus_off_owner(bus, &owners[i]), 1);
        assert_string_equal(hear(ping, (seam_entity){i + 1}), "");
    }
}

static seam_subscription listener_a, listener_c;

static void rearrange(void *user, const seam_message *message)
{
    say("A", message);
    seam_bus_off(bus, listener_a);
    seam_bus_off(bus, listener_c);
    seam_bus_on(bus, ping, say, "D");
}

static void listeners_come_and_go_during_a_delivery(void **state)
{
    listener_a = seam_bus_on(bus, ping, rearrange, NULL);
    seam_bus_on(bus, ping, say, "B");
    listener_c = seam_bus_on(bus, ping, say, "C");
    assert_string_equal(hear(ping, nobody), "AB");
    const size_t allocations = probe.allocations;
    assert_string_equal(hear(ping, nobody), "BD");
    assert_int_equal(probe.allocations, allocations);
}

static void come_back(void *user, const seam_message *message)
{
    say("r", message);
    seam_bus_once(bus, ping, come_back, NULL);
}

static void a_listener_that_resubscribes_waits_for_the_next_emit(void **state)
{
    seam_bus_once(bus, ping, come_back, NULL);
    assert_string_equal(hear(ping, nobody), "r");
    const size_t allocations = probe.allocations;
    for (uint32_t i = 0; i < 100; i++) {
        assert_string_equal(hear(ping, nobody), "r");
    }
    assert_int_equal(probe.allocations, allocations);
}

enum {
    FLOOD = 100000
};

static void flood(void *user, const seam_message *message)
{
    for (int32_t i = 0; i < FLOOD; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", i);
        assert_true(seam_bus_emit(bus, news, nobody, &(report){i, text}));
    }
}

static void check_turn(void *user, const seam_message *message)
{
    int32_t *expected = user;
    const report *got = message->payload;
    char text[16];
    snprintf(text, sizeof text, "%d", *expected);
    assert_string_equal(journal, "23");
    assert_int_equal(got->number, (*expected)++);
    assert_string_equal(got->text, text);
}

static void a_flood_from_one_listener_arrives_whole_and_in_order(void **state)
{
    int32_t expected = 0;
    seam_bus_on(bus, ping, flood, NULL);
    seam_bus_on(bus, ping, say, "2");
    seam_bus_on(bus, ping, say, "3");
    seam_bus_on(bus, news, check_turn, &expected);
    hear(ping, nobody);
    assert_int_equal(expected, FLOOD);

    expected = 0;
    const size_t allocations = probe.allocations;
    hear(ping, nobody);
    assert_int_equal(expected, FLOOD);
    assert_int_equal(probe.allocations, allocations);
}

enum {
    LARGEST_PARCEL = 40,
    PARCELS = 3000,
};

/// The event at each index carries that many bytes.
static seam_event parcel_events[LARGEST_PARCEL + 1];

static void send_parcels(void *user, const seam_message *message)
{
    uint32_t *sent = user;
    for (uint32_t i = 0; i < PARCELS; i++) {
        const uint32_t size = i * 7 % (LARGEST_PARCEL + 1);
        // Of just that size, so that the sanitizer sees a read past its end.
        uint8_t *parcel = size != 0 ? malloc(size) : NULL;
        for (uint32_t at = 0; parcel != NULL && at < size; at++) {
            parcel[at] = (uint8_t)(*sent + at);
        }
        *sent += seam_bus_emit(bus, parcel_events[size], (seam_entity){*sent}, parcel);
        free(parcel);
    }
}

static void check_parcel(void *user, const seam_message *message)
{
    uint32_t *received = user;
    const seam_type *type = seam_bus_event_type(bus, message->event);
    const uint8_t *parcel = message->payload;
    assert_int_equal(message->entity.id, *received);
    assert_int_equal(parcel != NULL, type != NULL);
    assert_int_equal((uintptr_t)parcel % _Alignof(max_align_t), 0);
    for (uint32_t at = 0; parcel != NULL && type != NULL && at < type->size; at++) {
        assert_int_equal(parcel[at], (uint8_t)(*received + at));
    }
    ++*received;
}

static void queued_payloads_of_every_size_arrive_whole_or_are_refused(void **state)
{
    static seam_type types[LARGEST_PARCEL + 1];
    uint32_t sent = 0;
    uint32_t received = 0;
    for (uint32_t size = 0; size <= LARGEST_PARCEL; size++) {
        types[size] = (seam_type){"Parcel", size};
        parcel_events[size] =
            seam_bus_define(bus, (char[]){(char)('0' + size), 0}, size != 0 ? &types[size] : NULL);
        seam_bus_on(bus, parcel_events[size], check_parcel, &received);
    }
    seam_bus_on(bus, ping, send_parcels, &sent);
    for (uint32_t round = 1; round <= 20; round++) {
        probe.fail_at = probe.allocations + 2;
        hear(ping, nobody);
        assert_int_equal(received, sent);
        assert_int_equal(sent + probe.errors, round * PARCELS);
    }
    assert_int_not_equal(probe.errors, 0);
}

static void emit_wrongly(void *user, const seam_message *message)
{
    assert_true(seam_bus_emit(bus, news, nobody, NULL));
    assert_false(seam_bus_emit(bus, (seam_event){0}, hero, NULL));
    assert_false(seam_bus_emit(bus, (seam_event){99}, nobody, NULL));
    assert_false(seam_bus_emit(bus, ping, nobody, &report_defaults));
    assert_true(seam_bus_emit(bus, news, nobody, NULL));
}

static void add_number(void *total, const seam_message *message)
{
    *(int32_t *)total += ((const report *)message->payload)->number;
}

static void a_listeners_emit_is_checked_and_given_its_defaults(void **state)
{
    int32_t total = 0;
    seam_bus_on(bus, ping, emit_wrongly, NULL);
    seam_bus_on(bus, news, add_number, &total);
    hear(ping, nobody);
    assert_int_equal(total, 2 * report_defaults.number);
    assert_int_equal(probe.errors, 3);
}

static void emit_both_ways(void *user, const seam_message *message)
{
    seam_bus_emit(bus, news, villain, NULL);
    seam_bus_emit_now(bus, news, hero, NULL);
    say("!", message);
}

static void an_immediate_emit_goes_ahead_of_the_queue(void **state)
{
    seam_bus_on(bus, ping, emit_both_ways, NULL);
    seam_bus_on_entity(bus, news, hero, say, "now");
    seam_bus_on_entity(bus, news, villain, say, "later");
    assert_string_equal(hear(ping, nobody), "now!later");
}

static void echo(void *user, const seam_message *message)
{
    ++*(uint32_t *)user;
    seam_bus_emit(bus, ping, nobody, NULL);
}

static void echo_now(void *user, const seam_message *message)
{
    seam_bus_emit_now(bus, news, nobody, NULL);
    seam_bus_emit_now(bus, news, nobody, NULL);
}

static void an_endless_cascade_stops_with_its_name(void **state)
{
    uint32_t calls = 0;
    const seam_subscription endless = seam_bus_on(bus, ping, echo, &calls);
    hear(ping, nobody);
    assert_int_equal(calls, SEAM_MAX_CASCADE + 1);
    assert_int_equal(probe.errors, 1);
    assert_contains(probe.log, "endless cascade at \"ping\"");

    seam_bus_on(bus, news, echo_now, NULL);
    hear(news, nobody);
    assert_int_equal(probe.errors, 2);
    assert_contains(probe.log, "endless cascade at \"news\"");

    seam_bus_off(bus, endless);
    seam_bus_on(bus, ping, say, "fine");
    assert_string_equal(hear(ping, nobody), "fine");
}

static void count_call(void *calls, const seam_message *message)
{
    ++*(uint32_t *)calls;
}

static void echo_every_way(void *user, const seam_message *message)
{
    for (uint32_t i = 0; i < 1000; i++) {
        seam_bus_forget_entity(bus, hero);
        seam_bus_emit_now(bus, news, nobody, NULL);
    }
    seam_bus_emit(bus, seam_bus_find(bus, "echo"), nobody, NULL);
}

static void echo_twice(void *calls, const seam_message *message)
{
    count_call(calls, message);
    for (uint32_t i = 0; i < (*(uint32_t *)calls < 2000 ? 2 : 1); i++) {
        seam_bus_emit(bus, message->event, nobody, NULL);
    }
}

static void immediate_and_queued_events_share_the_limit_and_forgetting_is_free(void **state)
{
    uint32_t calls = 0;
    seam_bus_on_entity(bus, ping, hero, say, "never");
    seam_bus_on(bus, ping, echo_every_way, NULL);
    seam_bus_on(bus, news, count_call, &calls);
    seam_bus_on(bus, seam_bus_define(bus, "echo", NULL), echo_twice, &calls);
    hear(ping, nobody);
    assert_int_equal(calls, SEAM_MAX_CASCADE);
    assert_int_equal(probe.errors, 1);
}

static void emit_changed_compares_values_for_each_entity(void **state)
{
    char text[] = "same";
    assert_true(seam_bus_emit_changed(bus, news, hero, &(report){1, "same"}));
    assert_true(seam_bus_emit_changed(bus, news, villain, &(report){2, "same"}));
    assert_true(seam_bus_emit(bus, news, hero, &(report){9}));
    assert_false(seam_bus_emit_changed(bus, news, hero, &(report){1, text}));
    text[0] = 'f';
    assert_true(seam_bus_emit_changed(bus, news, hero, &(report){1, text}));
    seam_bus_forget_entity(bus, hero);
    assert_true(seam_bus_emit_changed(bus, news, hero, &(report){1, text}));
}

static void duplicates_are_reported_and_still_delivered(void **state)
{
    seam_bus_on(bus, ping, say, "x");
    seam_bus_track_duplicates(bus, true);
    hear(ping, hero);
    hear(ping, villain);
    seam_bus_next_frame(bus);
    hear(ping, hero);
    assert_int_equal(probe.warnings, 0);
    assert_string_equal(hear(ping, hero), "x");
    assert_int_equal(probe.warnings, 1);
    assert_contains(probe.log, "\"ping\"");
}

static void each_frame_forgets_all_of_its_emits(void **state)
{
    seam_bus_track_duplicates(bus, true);
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 3; frame++) {
        allocations = probe.allocations;
        for (uint64_t id = 1; id <= 1000; id++) {
            hear(ping, (seam_entity){id});
        }
        seam_bus_next_frame(bus);
    }
    assert_int_equal(probe.warnings, 0);
    assert_int_equal(probe.allocations, allocations);
}

static void the_log_keeps_the_latest_events_while_anyone_reads(void **state)
{
    seam_bus_open_log(bus, 3);
    seam_bus_open_log(bus, 2);
    for (int32_t i = 1; i <= 5; i++) {
        seam_bus_emit(bus, news, hero, &(report){i, "text"});
    }
    seam_bus_close_log(bus);
    const seam_logged_event *oldest = seam_bus_read_log(bus, 0);
    assert_int_equal(oldest->sequence, 3);
    assert_int_equal(((const report *)oldest->message.payload)->number, 3);
    assert_int_equal(seam_bus_read_log(bus, 4)->sequence, 5);
    assert_null(seam_bus_read_log(bus, 5));
    seam_bus_close_log(bus);
    assert_null(seam_bus_read_log(bus, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUS_TEST(a_name_resolves_to_one_event_of_one_type),
        BUS_TEST(named_listeners_come_before_routed_ones_and_wildcards),
        BUS_TEST(subscribing_twice_counts_once_and_a_stale_token_does_nothing),
        BUS_TEST(a_subscription_tells_that_it_has_ended_by_itself),
        BUS_TEST(off_and_the_counts_cover_every_kind_of_listener),
        BUS_TEST(a_bus_with_no_listeners_has_none_to_end),
        BUS_TEST(a_subscription_without_memory_leaves_the_others_as_they_were),
        BUS_TEST(listeners_come_and_go_during_a_delivery),
        BUS_TEST(a_listener_that_resubscribes_waits_for_the_next_emit),
        BUS_TEST(a_flood_from_one_listener_arrives_whole_and_in_order),
        BUS_TEST(queued_payloads_of_every_size_arrive_whole_or_are_refused),
        BUS_TEST(a_listeners_emit_is_checked_and_given_its_defaults),
        BUS_TEST(an_immediate_emit_goes_ahead_of_the_queue),
        BUS_TEST(an_endless_cascade_stops_with_its_name),
        BUS_TEST(immediate_and_queued_events_share_the_limit_and_forgetting_is_free),
        BUS_TEST(emit_changed_compares_values_for_each_entity),
        BUS_TEST(duplicates_are_reported_and_still_delivered),
        BUS_TEST(each_frame_forgets_all_of_its_emits),
        BUS_TEST(the_log_keeps_the_latest_events_while_anyone_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
