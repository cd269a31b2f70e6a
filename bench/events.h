// The work that `seam-bench events` gives to each contender.
#ifndef BENCH_EVENTS_H
#define BENCH_EVENTS_H

#include "bench.h"

SEAM_BEGIN_DECLARATIONS

typedef struct events_hit {
    uint32_t damage;
    float x, z;
} events_hit;

enum {
    /// Queued events are sent in bursts of this many, as one frame of a busy game would.
    EVENTS_BURST = 10000
};

/// Each sends `count` hits, the i-th with damage i % 8, to a listener that adds the damage to
/// `*total`. It returns the seconds that sending took.
typedef double (*events_sender)(uint32_t count, uint64_t *total);

double events_entt_emit(uint32_t count, uint64_t *total);
double events_entt_queued(uint32_t count, uint64_t *total);
/// Two kinds of hit take turns.
double events_entt_mixed(uint32_t count, uint64_t *total);

bool events_measure_growth(const bench_options *options);

SEAM_END_DECLARATIONS

#endif
