// How long frames took, in constant memory however long a game runs.
#ifndef SEAM_PROGRAM_FRAME_TIMES_H
#define SEAM_PROGRAM_FRAME_TIMES_H

#include <seam/base.h>

/// Each bucket is 1% longer than the one before, from a microsecond to over ten minutes.
#define SEAM_FRAME_BUCKETS 2048

/// Starts as zero.
typedef struct seam_frame_times {
    uint64_t counts[SEAM_FRAME_BUCKETS];
    uint64_t frames;
    double worst_seconds;
} seam_frame_times;

void seam_frame_times_add(seam_frame_times *times, double seconds);

/// The seconds that this share of frames stayed within, to 1%.
double seam_frame_times_percentile(const seam_frame_times *times, double share);

#endif
