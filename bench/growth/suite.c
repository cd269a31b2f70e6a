// The rounds of a case, and its report. A row holds five ratios, so it is not in the chart.
#include "growth.h"

#include <math.h>
#include <stdio.h>

enum {
    GROWTH = 10,
    MOST_ROUNDS = 7,
};

/// Of processor time. A case that has used this up gets no further round.
static const double MILLISECONDS_A_CASE = 700;

static const char *const cost_names[GROWTH_COST_COUNT] = {"first", "step", "frame", "end",
                                                          "memory"};

static void print_json(const char *name, uint32_t count, const growth_costs sizes[2])
{
    printf("{\"case\": \"%s\", \"count\": %u", name, count);
    for (uint32_t i = 0; i < GROWTH_COST_COUNT; i++) {
        printf(", \"%s\": [%.4f, %.4f]", cost_names[i], sizes[0].of[i], sizes[1].of[i]);
    }
    puts("}");
}

static void print_heading(void)
{
    printf("%-24s %5s", "10 N over N (at 10 N)", "N");
    for (uint32_t i = 0; i < GROWTH_COST_COUNT; i++) {
        printf(" %7s %10s", cost_names[i], i == GROWTH_MEMORY ? "(MB)" : "(ms)");
    }
    putchar('\n');
}

static void print_row(const char *name, uint32_t count, const growth_costs sizes[2])
{
    printf("%-24s %5u", name, count);
    for (uint32_t i = 0; i < GROWTH_COST_COUNT; i++) {
        printf(" %7.1f (%8.2f)", sizes[1].of[i] / sizes[0].of[i], sizes[1].of[i]);
    }
    putchar('\n');
}

static uint32_t count_of(const bench_options *options, const growth_case *chosen)
{
    return options->quick ? 1 : chosen->count;
}

/// Keeps the least of each cost, and returns about how long the round took.
static double keep_least(growth_costs *least, const growth_costs *costs, bool is_first)
{
    for (uint32_t i = 0; i < GROWTH_COST_COUNT; i++) {
        least->of[i] = is_first ? costs->of[i] : fmin(least->of[i], costs->of[i]);
    }
    const double *of = costs->of;
    return of[GROWTH_FIRST] + 5 * (of[GROWTH_STEP] + of[GROWTH_FRAME]) + of[GROWTH_END];
}

bool growth_measure(const bench_options *options, const growth_case *chosen)
{
    if (!bench_wants(options, chosen->name)) {
        return true;
    }
    const uint32_t count = count_of(options, chosen);
    const uint32_t rounds = options->quick ? 1 : MOST_ROUNDS;
    growth_costs least[2] = {0};
    double spent = 0;
    for (uint32_t round = 0; round < rounds && spent < MILLISECONDS_A_CASE; round++) {
        for (uint32_t size = 0; size < 2; size++) {
            growth_costs costs;
            if (!growth_play(options, chosen, size == 0 ? count : GROWTH * count, &costs)) {
                return false;
            }
            spent += keep_least(&least[size], &costs, round == 0);
        }
    }
    (options->json ? print_json : print_row)(chosen->name, count, least);
    fflush(stdout);
    return true;
}

bool growth_compare_memory(const bench_options *options, const growth_case *chosen,
                           const growth_case *baseline)
{
    if (!bench_wants(options, chosen->name)) {
        return true;
    }
    const uint32_t count = count_of(options, chosen);
    growth_costs own;
    growth_costs other;
    if (!growth_play(options, chosen, count, &own) ||
        !growth_play(options, baseline, count, &other)) {
        return false;
    }
    bench_report(options, &(bench_result){chosen->name,
                                          "MB",
                                          own.of[GROWTH_MEMORY],
                                          {{baseline->name, other.of[GROWTH_MEMORY]}}});
    return true;
}

bool bench_growth(const bench_options *options)
{
    if (!options->json) {
        print_heading();
    }
    bool passed = growth_of_scenes(options);
    passed = growth_of_components(options) && passed;
    return growth_of_calls(options) && passed;
}
