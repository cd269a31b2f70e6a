// `seam-bench events`: the bus beside EnTT's dispatcher and a bare call, in nanoseconds an event.
//
// Contenders take many short turns. Other work on the machine can only add time, so a contender's
// figure is its fastest turn. A case fails unless every event arrived.
#include "events.h"

#include <seam/events.h>

#include <stdio.h>

enum {
    ROUNDS = 31
};

static const seam_type hit_type = {"Hit", sizeof(events_hit)};
static const seam_entity nobody = {0};

static void add_damage(void *total, const seam_message *message)
{
    const events_hit *hit = message->payload;
    *(uint64_t *)total += hit->damage;
}

// ---- The floor ----

static void add_damage_directly(uint64_t *total, const events_hit *hit)
{
    *total += hit->damage;
}

static double call_through_pointer(uint32_t count, uint64_t *total)
{
    void (*volatile listener)(uint64_t *, const events_hit *) = add_damage_directly;
    const double start = seam_seconds();
    for (uint32_t i = 0; i < count; i++) {
        listener(total, &(events_hit){i % 8, 1, 2});
    }
    return seam_seconds() - start;
}

// ---- Seam ----

typedef struct rig {
    seam_bus *bus;
    seam_event hit, other_hit;
} rig;

static rig open_rig(void)
{
    seam_bus *bus = seam_bus_create(NULL, NULL);
    return (rig){bus, bus != NULL ? seam_bus_define(bus, "hit", &hit_type) : (seam_event){0}};
}

static double close_rig(rig finished, double start)
{
    const double seconds = seam_seconds() - start;
    seam_bus_destroy(finished.bus);
    return seconds;
}

static double emit(uint32_t count, uint64_t *total)
{
    const rig test = open_rig();
    if (test.bus == NULL) {
        return 0;
    }
    seam_bus_on(test.bus, test.hit, add_damage, total);
    const double start = seam_seconds();
    for (uint32_t i = 0; i < count; i++) {
        seam_bus_emit(test.bus, test.hit, nobody, &(events_hit){i % 8, 1, 2});
    }
    return close_rig(test, start);
}

static void emit_burst(void *user, const seam_message *message)
{
    (void)message;
    const rig test = *(const rig *)user;
    for (uint32_t i = 0; i < EVENTS_BURST; i++) {
        seam_bus_emit(test.bus, test.hit, nobody, &(events_hit){i % 8, 1, 2});
    }
}

static void emit_mixed_burst(void *user, const seam_message *message)
{
    (void)message;
    const rig test = *(const rig *)user;
    for (uint32_t i = 0; i < EVENTS_BURST; i += 2) {
        seam_bus_emit(test.bus, test.hit, nobody, &(events_hit){i % 8, 1, 2});
        seam_bus_emit(test.bus, test.other_hit, nobody, &(events_hit){(i + 1) % 8, 1, 2});
    }
}

static double emit_bursts(uint32_t count, uint64_t *total, seam_listener emitter)
{
    rig test = open_rig();
    if (test.bus == NULL) {
        return 0;
    }
    const seam_event burst = seam_bus_define(test.bus, "burst", NULL);
    test.other_hit = seam_bus_define(test.bus, "other hit", &hit_type);
    seam_bus_on(test.bus, burst, emitter, &test);
    seam_bus_on(test.bus, test.other_hit, add_damage, total);
    seam_bus_on(test.bus, test.hit, add_damage, total);
    const double start = seam_seconds();
    for (uint32_t sent = 0; sent < count; sent += EVENTS_BURST) {
        seam_bus_emit(test.bus, burst, nobody, NULL);
    }
    return close_rig(test, start);
}

static double emit_queued(uint32_t count, uint64_t *total)
{
    return emit_bursts(count, total, emit_burst);
}

static double emit_mixed(uint32_t count, uint64_t *total)
{
    return emit_bursts(count, total, emit_mixed_burst);
}

/// Every watched entity has a listener of its own, and each is hit in turn.
static double emit_routed(uint32_t count, uint64_t *total, uint32_t watched)
{
    const rig test = open_rig();
    if (test.bus == NULL) {
        return 0;
    }
    for (uint32_t i = 1; i <= watched; i++) {
        seam_bus_on_entity(test.bus, test.hit, (seam_entity){i}, add_damage, total);
    }
    const double start = seam_seconds();
    seam_entity target = {1};
    for (uint32_t i = 0; i < count; i++) {
        seam_bus_emit(test.bus, test.hit, target, &(events_hit){i % 8, 1, 2});
        target.id = target.id == watched ? 1 : target.id + 1;
    }
    return close_rig(test, start);
}

static double emit_routed_few(uint32_t count, uint64_t *total)
{
    return emit_routed(count, total, 10);
}

static double emit_routed_many(uint32_t count, uint64_t *total)
{
    return emit_routed(count, total, 100000);
}

// ---- Measuring ----

#ifdef SEAM_HAS_ENTT
#define IF_ENTT(sender) sender
#else
#define IF_ENTT(sender) NULL
#endif

static const char *const contender_names[] = {"seam", "entt", "floor"};

typedef struct events_case {
    const char *name;
    events_sender senders[SEAM_COUNT(contender_names)];
} events_case;

static const events_case cases[] = {
    {"emit", {emit, IF_ENTT(events_entt_emit), call_through_pointer}},
    {"emit_queued", {emit_queued, IF_ENTT(events_entt_queued), call_through_pointer}},
    {"emit_queued_mixed", {emit_mixed, IF_ENTT(events_entt_mixed), call_through_pointer}},
    {"emit_routed_10", {emit_routed_few, NULL, call_through_pointer}},
    {"emit_routed_100000", {emit_routed_many, NULL, call_through_pointer}},
};

static bool run_case(const bench_options *options, const events_case *which)
{
    const uint32_t count = (options->quick ? 2 : 50) * EVENTS_BURST;
    const uint32_t rounds = options->quick ? 1 : ROUNDS;
    const uint64_t expected = (uint64_t)count / 8 * (0 + 1 + 2 + 3 + 4 + 5 + 6 + 7);
    bench_baseline figures[SEAM_COUNT(contender_names)] = {0};
    for (uint32_t turn = 0; turn < rounds * SEAM_COUNT(contender_names); turn++) {
        const uint32_t who = turn % SEAM_COUNT(contender_names);
        if (which->senders[who] == NULL) {
            continue;
        }
        uint64_t total = 0;
        const double sample = which->senders[who](count, &total) * 1e9 / count;
        if (total != expected) {
            fprintf(stderr, "%s: %s lost events\n", which->name, contender_names[who]);
            return false;
        }
        if (figures[who].name == NULL || sample < figures[who].value) {
            figures[who] = (bench_baseline){contender_names[who], sample};
        }
    }
    const bench_result result = {which->name, "ns", figures[0].value, {figures[1], figures[2]}};
    bench_report(options, &result);
    return true;
}

bool bench_events(const bench_options *options)
{
    bench_note_missing_entt();
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        if (bench_wants(options, cases[i].name)) {
            passed = run_case(options, &cases[i]) && passed;
        }
    }
    return events_measure_growth(options) && passed;
}
