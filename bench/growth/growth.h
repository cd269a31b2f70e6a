// What ten times as many things cost. A case plays N things in a fresh game, and then 10 N.
#ifndef BENCH_GROWTH_GROWTH_H
#define BENCH_GROWTH_GROWTH_H

#include "../bench.h"
#include "../tally.h"

#include <seam/seam.h>

typedef enum growth_cost {
    GROWTH_FIRST,  ///< Making the things, and the first frame.
    GROWTH_STEP,   ///< A later step.
    GROWTH_FRAME,  ///< A later frame, with its step.
    GROWTH_END,    ///< Removing the things, and the frame after that.
    GROWTH_MEMORY, ///< The most that was held at once, beyond an empty game's.
    GROWTH_COST_COUNT,
} growth_cost;

/// Times are in milliseconds of the processor, and memory is in megabytes.
typedef struct growth_costs {
    double of[GROWTH_COST_COUNT];
} growth_costs;

/// A headless game on the mock renderer, and what has been measured in it.
typedef struct growth_run {
    uint32_t count;
    uint32_t steady_frames;
    seam_game *game;
    seam_world *world;
    bench_tally tally;
    size_t empty_bytes;
    double started;
    growth_costs costs;
    bool has_failed; ///< A call failed, or an error was logged.
} growth_run;

typedef struct growth_case {
    const char *name;
    uint32_t count; ///< N.
    void (*play)(growth_run *run, const void *subject);
    const void *subject;
} growth_case;

// ---- run.c ----

/// Plays a case once. Returns false, having said why, when that failed.
bool growth_play(const bench_options *options, const growth_case *chosen, uint32_t count,
                 growth_costs *costs);

/// A case calls these around making its things, and around removing them.
void growth_begin_making(growth_run *run);
void growth_end_making(growth_run *run);
void growth_begin_removing(growth_run *run);
void growth_end_removing(growth_run *run);

void growth_require(growth_run *run, bool has_succeeded);

/// Which thing goes in this turn. They go from both ends, so that a search from either end shows.
uint32_t growth_removal_order(const growth_run *run, uint32_t turn);

/// The place of a thing on a square grid, three units from its neighbours.
seam_vec3 growth_place(const growth_run *run, uint32_t index);

// ---- assets.c ----

/// Gives a tiny model, image or sound for any path that ends as one does.
seam_file_source growth_assets(void);

// ---- suite.c ----

/// Measures and reports a case, if it is wanted.
bool growth_measure(const bench_options *options, const growth_case *chosen);

/// Reports the memory of one case beside that of another.
bool growth_compare_memory(const bench_options *options, const growth_case *chosen,
                           const growth_case *baseline);

// ---- The cases ----

bool growth_of_scenes(const bench_options *options);
bool growth_of_components(const bench_options *options);
bool growth_of_calls(const bench_options *options);

#endif
