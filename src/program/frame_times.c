#include "program/frame_times.h"

#include <math.h>

static const double shortest_seconds = 1e-6;
static const double growth = 1.01;

void seam_frame_times_add(seam_frame_times *times, double seconds)
{
    const double bucket = ceil(log10(fmax(seconds / shortest_seconds, 1)) / log10(growth));
    times->counts[(uint32_t)fmin(bucket, SEAM_FRAME_BUCKETS - 1)]++;
    times->frames++;
    times->worst_seconds = fmax(times->worst_seconds, seconds);
}

double seam_frame_times_percentile(const seam_frame_times *times, double share)
{
    uint64_t passed = 0;
    for (uint32_t bucket = 0; bucket < SEAM_FRAME_BUCKETS; bucket++) {
        passed += times->counts[bucket];
        if ((double)passed >= share * (double)times->frames) {
            return fmin(shortest_seconds * powf((float)growth, (float)bucket),
                        times->worst_seconds);
        }
    }
    return times->worst_seconds;
}
