#include "calls.h"

#include <stdio.h>
#include <stdlib.h>

static void turn_to(growth_call *call, uint32_t index)
{
    call->index = index;
    snprintf(call->name, sizeof call->name, "n%u", index);
}

static void remove_things(const growth_calls *calls, growth_call *call, const growth_thing *things)
{
    growth_run *run = call->run;
    if (calls->remove_all != NULL) {
        growth_require(run, calls->remove_all(call));
    } else if (calls->remove == NULL) {
        seam_game_destroy(run->game);
        run->game = NULL;
    }
    for (uint32_t i = 0; calls->remove != NULL && !run->has_failed && i < run->count; i++) {
        turn_to(call, growth_removal_order(run, i));
        call->thing = things[call->index];
        growth_require(run, calls->remove(call));
    }
}

static void play_calls(growth_run *run, const void *subject)
{
    const growth_calls *calls = subject;
    growth_call call = {run, run->world};
    growth_thing *things = calloc(run->count, sizeof *things);
    if (things == NULL) {
        run->has_failed = true;
        return;
    }
    if (calls->prepare != NULL) {
        call.shared = calls->prepare(&call);
        growth_require(run, call.shared.id != 0);
    }
    growth_begin_making(run);
    for (uint32_t i = 0; !run->has_failed && i < run->count; i++) {
        turn_to(&call, i);
        things[i] = calls->make(&call);
        growth_require(run, things[i].id != 0);
    }
    growth_end_making(run);
    growth_begin_removing(run);
    remove_things(calls, &call, things);
    growth_end_removing(run);
    if (calls->finish != NULL) {
        calls->finish(&call);
    }
    free(things);
}

static bool measure_all(const bench_options *options, const growth_calls *table)
{
    bool passed = true;
    for (const growth_calls *each = table; each->name != NULL; each++) {
        passed =
            growth_measure(options, &(growth_case){each->name, each->count, play_calls, each}) &&
            passed;
    }
    return passed;
}

bool growth_of_calls(const bench_options *options)
{
    const bool passed = measure_all(options, growth_world_calls);
    return measure_all(options, growth_port_calls) && passed;
}
