// An allocator that counts bytes.
#ifndef BENCH_TALLY_H
#define BENCH_TALLY_H

#include <seam/base.h>

#include <stdatomic.h>

/// Start it at zero. It is atomic because a model is read on a thread of its own.
typedef struct bench_tally {
    atomic_size_t bytes, peak;
} bench_tally;

seam_allocator bench_tally_allocator(bench_tally *tally);

#endif
