// `seam-bench events`: ending 50,000 subscriptions with as many calls, beside ten times the cost of
// 5,000. Each figure is the fastest of many turns.
#include "events.h"

#include <seam/events.h>

#include <math.h>
#include <stdio.h>

enum {
    ROUNDS = 15,
    MOST_GUESTS = 50000,
};

/// Each guest owns one subscription. It has an event or an entity of its own where that ends it.
typedef struct guest {
    seam_event event;
    seam_entity entity;
} guest;

typedef void (*guest_remover)(seam_bus *bus, const guest *leaving);

static void ignore(void *user, const seam_message *message)
{
    (void)user;
    (void)message;
}

static void by_owner(seam_bus *bus, const guest *leaving)
{
    seam_bus_off_owner(bus, leaving);
}

static void by_event(seam_bus *bus, const guest *leaving)
{
    seam_bus_off_event(bus, leaving->event, ignore);
}

static void by_entity(seam_bus *bus, const guest *leaving)
{
    seam_bus_forget_entity(bus, leaving->entity);
}

static bool invite(seam_bus *bus, guest *guests, uint32_t count, guest_remover remover)
{
    for (uint32_t i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "e%u", remover == by_event ? i : 0);
        guests[i] = (guest){seam_bus_define(bus, name, NULL), {remover == by_entity ? i + 1 : 0}};
        const seam_subscription_desc desc = {guests[i].event, ignore, .entity = guests[i].entity,
                                             .owner = &guests[i]};
        if (seam_bus_subscribe(bus, &desc).id == 0) {
            return false;
        }
    }
    return true;
}

/// In microseconds, or NaN unless every subscription ended.
static double time_removal(guest_remover remover, uint32_t count)
{
    static guest guests[MOST_GUESTS];
    seam_bus *bus = seam_bus_create(NULL, NULL);
    bool is_right = bus != NULL && invite(bus, guests, count, remover);
    const double start = bench_thread_milliseconds();
    for (uint32_t i = 0; is_right && i < count; i++) {
        remover(bus, &guests[i]);
    }
    const double milliseconds = bench_thread_milliseconds() - start;
    for (uint32_t i = 0; is_right && i < count; i++) {
        is_right = seam_bus_listener_count(bus, guests[i].event) == 0;
    }
    seam_bus_destroy(bus);
    return is_right ? milliseconds * 1e3 : NAN;
}

static bool run_case(const bench_options *options, const char *name, guest_remover remover)
{
    const uint32_t count = options->quick ? 100 : MOST_GUESTS;
    bench_result result = {name, "us", INFINITY, {{"linear", INFINITY}}};
    for (uint32_t round = 0; round < (options->quick ? 1 : ROUNDS); round++) {
        const double few = time_removal(remover, count / 10);
        const double many = time_removal(remover, count);
        if (isnan(few + many)) {
            fprintf(stderr, "%s: a subscription was not made, or did not end\n", name);
            return false;
        }
        result.seam = fmin(result.seam, many);
        result.baselines[0].value = fmin(result.baselines[0].value, 10 * few);
    }
    bench_report(options, &result);
    return true;
}

bool events_measure_growth(const bench_options *options)
{
    static const struct {
        const char *name;
        guest_remover remover;
    } cases[] = {{"off_owner", by_owner}, {"off_event", by_event}, {"forget_entity", by_entity}};
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        if (bench_wants(options, cases[i].name)) {
            passed = run_case(options, cases[i].name, cases[i].remover) && passed;
        }
    }
    return passed;
}
