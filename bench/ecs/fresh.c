// `seam-bench ecs`: Seam beside EnTT and bare arrays, in nanoseconds for each entity.
//
// Contenders take turns, round by round, each time with a fresh world and an empty heap, so that
// creating pays for its memory. Other work on the machine can only add time, so a contender's
// figure is its fastest pass. A case fails unless all contenders end with the same positions.
#include "ecs.h"

#include <seam/math.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    ROUNDS = 7,
    ITERATE_PASSES = 16,
    GET_PASSES = 2,
};

static const ecs_contender *const contenders[] = {
    &ecs_seam,
#ifdef SEAM_HAS_ENTT
    &ecs_entt,
#endif
    &ecs_floor,
};

typedef void (*ecs_action)(void *self);

/// What a case does with one contender. With no `timed`, the contender sits the case out.
typedef struct ecs_plan {
    ecs_action setup[2];
    ecs_action timed;
    uint32_t passes;
    bool times_get;
} ecs_plan;

typedef enum ecs_case {
    CREATE,
    ITERATE,
    GET,
    ADD_REMOVE,
    DESTROY,
    CREATE_THEN_SET,
    ITERATE_ENTITIES,
    ITERATE_256_SETS,
    ITERATE_SCATTERED,
    CASE_COUNT,
} ecs_case;

static const char *const case_names[CASE_COUNT] = {
    "create",           "iterate",          "get",
    "add_remove",       "destroy",          "create_then_set",
    "iterate_entities", "iterate_256_sets", "iterate_scattered",
};

static ecs_plan plan_for(ecs_case which, const ecs_contender *with)
{
    const ecs_plan plans[CASE_COUNT] = {
        [CREATE] = {{NULL}, with->create, 1},
        [ITERATE] = {{with->create, with->iterate}, with->iterate, ITERATE_PASSES},
        [GET] = {{with->create}, with->create, GET_PASSES, .times_get = true},
        [ADD_REMOVE] = {{with->create}, with->add_remove, 1},
        [DESTROY] = {{with->create}, with->destroy, 1},
        [CREATE_THEN_SET] = {{NULL}, with->create_then_set, 1},
        [ITERATE_ENTITIES] = {{with->create, with->iterate},
                              with->iterate_entities,
                              ITERATE_PASSES},
        [ITERATE_256_SETS] = {{with->create_varied, with->iterate}, with->iterate, ITERATE_PASSES},
        [ITERATE_SCATTERED] = {{with->create, with->thin_out},
                               with->thin_out != NULL ? with->iterate : NULL,
                               ITERATE_PASSES},
    };
    return plans[which];
}

/// Without this, a contender would get for free the pages that the one before it had faulted in.
static void empty_the_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// Returns nanoseconds for each entity, or -1 without memory. `outcome` sums up the world after.
static double measure(const ecs_contender *with, const ecs_plan *plan, const ecs_work *work,
                      double *outcome)
{
    empty_the_heap();
    void *self = with->open(work);
    if (self == NULL) {
        return -1;
    }
    for (uint32_t i = 0; i < SEAM_COUNT(plan->setup) && plan->setup[i] != NULL; i++) {
        plan->setup[i](self);
    }
    double fastest = INFINITY;
    *outcome = 0;
    for (uint32_t pass = 0; pass < plan->passes; pass++) {
        const double start = seam_seconds();
        if (plan->times_get) {
            *outcome += with->get(self);
        } else {
            plan->timed(self);
        }
        fastest = fmin(fastest, seam_seconds() - start);
    }
    const uint32_t alive = with->count_alive(self);
    *outcome += alive == work->count ? with->get(self) : alive;
    with->close(self);
    return fastest * 1e9 / work->count;
}

static bool run_case(const bench_options *options, ecs_case which, const ecs_work *work)
{
    const uint32_t rounds = options->quick ? 1 : ROUNDS;
    bench_baseline figures[SEAM_COUNT(contenders)] = {0};
    double outcomes[SEAM_COUNT(contenders)] = {0};
    for (uint32_t turn = 0; turn < rounds * SEAM_COUNT(contenders); turn++) {
        const uint32_t who = turn % SEAM_COUNT(contenders);
        const ecs_plan plan = plan_for(which, contenders[who]);
        if (plan.timed == NULL) {
            continue;
        }
        const double sample = measure(contenders[who], &plan, work, &outcomes[who]);
        if (sample < 0 || outcomes[who] != outcomes[0]) {
            fprintf(stderr, "%s: %s ended with %.1f, and seam with %.1f\n", case_names[which],
                    contenders[who]->name, outcomes[who], outcomes[0]);
            return false;
        }
        if (figures[who].name == NULL || sample < figures[who].value) {
            figures[who] = (bench_baseline){contenders[who]->name, sample};
        }
    }
    bench_result result = {case_names[which], "ns", figures[0].value};
    for (uint32_t who = 1; who < SEAM_COUNT(contenders); who++) {
        result.baselines[who - 1] = figures[who];
    }
    bench_report(options, &result);
    return true;
}

static bool run_cases(const bench_options *options, const ecs_work *work)
{
    bool passed = true;
    for (ecs_case which = 0; which < CASE_COUNT; which++) {
        if (bench_wants(options, case_names[which])) {
            passed = run_case(options, which, work) && passed;
        }
    }
    return passed;
}

bool bench_ecs(const bench_options *options)
{
    const uint32_t count = options->quick ? 5000 : 1000000;
    uint32_t *order = calloc(count, sizeof *order);
    uint8_t *bytes = calloc(count, sizeof *bytes);
    bool passed = order != NULL && bytes != NULL;
    seam_random random = {1};
    for (uint32_t i = 0; passed && i < count; i++) {
        const uint32_t other = seam_random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
        bytes[i] = (uint8_t)seam_random_next(&random);
    }
    bench_note_missing_entt();
    passed = passed && run_cases(options, &(ecs_work){count, order, bytes});
    free(order);
    free(bytes);
    return ecs_run_played(options) && ecs_run_memory(options) && passed;
}
