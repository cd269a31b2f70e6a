#include "bench.h"

#include <stdio.h>
#include <string.h>

typedef struct suite {
    const char *name;
    bool (*run)(const bench_options *options);
} suite;

static const suite suites[] = {
    {"ecs", bench_ecs},
    {"events", bench_events},
    {"scene", bench_scene_loading},
    {"sync", bench_sync},
    {"frame", bench_frame},
    {"render", bench_render},
#ifdef SEAM_HAS_SDL
    {"sprites", bench_sprites},
#endif
    {"tilemap", bench_tile_map},
#ifdef SEAM_HAS_GL
    {"gl", bench_gl_overhead},
#endif
#ifdef SEAM_HAS_BULLET
    {"physics", bench_physics},
    {"growth", bench_growth},
#endif
#ifdef BENCH_HAS_GAMES
    {"games", bench_games},
    {"start", bench_start},
#endif
#ifdef BENCH_HAS_AUDIO
    {"audio", bench_audio},
#endif
    {NULL, NULL},
};

static int print_usage(FILE *stream, int status)
{
    fputs("usage: seam-bench SUITE [--json] [--quick] [--case TEXT] [--chart FILE]\n\n"
          "  --json       one JSON object a case\n"
          "  --quick      tiny sizes: checks that the suite works, measures nothing\n"
          "  --case TEXT  only the cases whose name contains TEXT\n"
          "  --chart FILE the ratios as an SVG picture\n\n"
          "suites: all",
          stream);
    for (const suite *each = suites; each->name != NULL; each++) {
        fprintf(stream, ", %s", each->name);
    }
    fputc('\n', stream);
    return status;
}

static int run_suites(const char *name, const bench_options *options)
{
    bool found = false;
    bool passed = true;
    for (const suite *each = suites; each->name != NULL; each++) {
        if (strcmp(name, "all") == 0 || strcmp(name, each->name) == 0) {
            found = true;
            passed = each->run(options) && passed;
        }
    }
    if (!found) {
        return print_usage(stderr, 2);
    }
    return passed ? 0 : 1;
}

int main(int argc, char **argv)
{
    bench_options options = {0};
    const char *name = NULL;
    const char *chart = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            return print_usage(stdout, 0);
        }
        if (strcmp(argv[i], "--json") == 0) {
            options.json = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            options.quick = true;
        } else if (strcmp(argv[i], "--case") == 0 && i + 1 < argc) {
            options.only = argv[++i];
        } else if (strcmp(argv[i], "--chart") == 0 && i + 1 < argc) {
            chart = argv[++i];
        } else if (name == NULL && argv[i][0] != '-') {
            name = argv[i];
        } else {
            return print_usage(stderr, 2);
        }
    }
    const int status = name != NULL ? run_suites(name, &options) : print_usage(stderr, 2);
    return status == 0 && chart != NULL && !bench_chart_write(chart) ? 1 : status;
}
