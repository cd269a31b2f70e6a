// Spans as a file in the Trace Event Format, which Perfetto and chrome://tracing show.
#ifndef SEAM_GAME_TRACE_FILE_H
#define SEAM_GAME_TRACE_FILE_H

#include <seam/base.h>

#include <stdio.h>

/// It is written as it goes, so a long game does not fill the memory.
typedef struct seam_trace_file {
    FILE *stream; ///< NULL while it is not open.
    const char *path;
    double origin;
} seam_trace_file;

bool seam_trace_file_open(seam_trace_file *file, const char *path, seam_error *error);
seam_tracer seam_trace_file_tracer(seam_trace_file *file);

/// Fails if any write did. One that is not open succeeds.
bool seam_trace_file_close(seam_trace_file *file, seam_error *error);

#endif
