// What a benchmark suite is given, and how it reports.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

typedef struct bench_options {
    bool json;
    bool quick;       ///< Tiny sizes and one round: shows that a suite works, measures nothing.
    const char *only; ///< Runs only the cases whose name contains this; NULL runs all.
} bench_options;

typedef struct bench_baseline {
    const char *name;
    double value;
} bench_baseline;

/// One case: Seam's figure and those measured beside it. Lower is better.
typedef struct bench_result {
    const char *name;
    const char *unit;
    double seam;
    bench_baseline baselines[6]; ///< Those with no name are unused.
} bench_result;

bool bench_wants(const bench_options *options, const char *case_name);
void bench_report(const bench_options *options, const bench_result *result);

/// Reporting adds a case to the chart.
void bench_chart_add(const bench_result *result);
bool bench_chart_write(const char *path);

/// Says on standard error how to get the EnTT baseline, if this build lacks it.
void bench_note_missing_entt(void);

/// This thread's processor time. On a busy machine the wall clock also counts other programs'
/// turns.
double bench_thread_milliseconds(void);

/// Sorts `samples` and returns the middle one.
double bench_median(double *samples, uint32_t count);

// The suites. Each returns false, having said why, when it could not run or a result was wrong.
bool bench_ecs(const bench_options *options);
bool bench_events(const bench_options *options);
bool bench_render(const bench_options *options);
bool bench_gl_overhead(const bench_options *options);
bool bench_frame(const bench_options *options);
bool bench_physics(const bench_options *options);
bool bench_growth(const bench_options *options);
bool bench_games(const bench_options *options);
bool bench_start(const bench_options *options);
bool bench_sprites(const bench_options *options);
bool bench_audio(const bench_options *options);
bool bench_tile_map(const bench_options *options);
bool bench_sync(const bench_options *options);
bool bench_scene_loading(const bench_options *options);

SEAM_END_DECLARATIONS

#endif
