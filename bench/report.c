#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool bench_wants(const bench_options *options, const char *case_name)
{
    return options->only == NULL || strstr(case_name, options->only) != NULL;
}

static void print_json(const bench_result *result)
{
    printf("{\"case\": \"%s\", \"unit\": \"%s\", \"seam\": %.3f, \"baselines\": {", result->name,
           result->unit, result->seam);
    const char *separator = "";
    for (uint32_t i = 0; i < SEAM_COUNT(result->baselines); i++) {
        const bench_baseline *baseline = &result->baselines[i];
        if (baseline->name != NULL) {
            printf("%s\"%s\": %.3f", separator, baseline->name, baseline->value);
            separator = ", ";
        }
    }
    puts("}}");
}

static void print_row(const bench_result *result)
{
    printf("%-24s %9.2f %-5s", result->name, result->seam, result->unit);
    for (uint32_t i = 0; i < SEAM_COUNT(result->baselines); i++) {
        const bench_baseline *baseline = &result->baselines[i];
        if (baseline->name != NULL) {
            printf("  %5.2f x %s (%.2f)", result->seam / baseline->value, baseline->name,
                   baseline->value);
        }
    }
    putchar('\n');
}

void bench_report(const bench_options *options, const bench_result *result)
{
    if (options->json) {
        print_json(result);
    } else {
        print_row(result);
    }
    bench_chart_add(result);
    fflush(stdout);
}

void bench_note_missing_entt(void)
{
#ifndef SEAM_HAS_ENTT
    fputs("seam-bench: note: built without EnTT; `make bench` gets it\n", stderr);
#endif
}

double bench_thread_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_samples(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double bench_median(double *samples, uint32_t count)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[count / 2];
}
