// Spans as a file in the Trace Event Format, which Perfetto and chrome://tracing show.
#ifndef SEAM_PROGRAM_TRACE_FILE_H
#define SEAM_PROGRAM_TRACE_FILE_H

#include "base/internal.h"

/// It is written as it goes, so a long game does not fill the memory.
typedef struct seam_trace_file {
    FILE *stream; ///< NULL while it is not open.
    const char *path;
    double origin;
    /// Stands in for a file that is there already, which may yet turn out to be an input; or empty.
    char draft[SEAM_MAX_PATH + 32];
} seam_trace_file;

/// "-" is standard output.
bool seam_trace_file_open(seam_trace_file *file, const char *path, seam_error *error);

/// It may be had before the file is open, and drops the spans until then.
seam_tracer seam_trace_file_tracer(seam_trace_file *file);

/// Without `replaces`, a file that was there stays as it was. Fails if any write did. One that is
/// not open succeeds.
bool seam_trace_file_close(seam_trace_file *file, bool replaces, seam_error *error);

#endif
