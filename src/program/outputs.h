// The files that a run writes, kept from replacing one that it reads, or one another.
#ifndef SEAM_PROGRAM_OUTPUTS_H
#define SEAM_PROGRAM_OUTPUTS_H

#include "program/options.h"

#include <stdatomic.h>

typedef enum seam_output_kind {
    SEAM_OUTPUT_RECORD,
    SEAM_OUTPUT_DUMP,
    SEAM_OUTPUT_SCHEMA,
    SEAM_OUTPUT_SCREENSHOT,
    SEAM_OUTPUT_TRACE,
    SEAM_OUTPUT_COUNT
} seam_output_kind;

typedef struct seam_output {
    const char *option;
    const char *path; ///< NULL when it was not asked for.
    /// The file is an input, or another output. Whichever thread reads a file may set this.
    atomic_bool is_refused;
    bool is_reported, is_written;
} seam_output;

typedef struct seam_outputs {
    seam_output each[SEAM_OUTPUT_COUNT];
    seam_logger logger;
    seam_file_observer outer; ///< The descriptor's, for which the outputs' own stands in.
} seam_outputs;

/// Whether a path is "-".
bool seam_output_is_standard(const char *path);

/// Checks the outputs against each other, against the disk and against the inputs that the options
/// name. It also has `options->game` tell of every further input, so `outputs` must outlive that
/// game. Returns false after logging why.
bool seam_outputs_plan(seam_outputs *outputs, seam_options *options);

/// Logs, once, each output that has turned out to be an input. Returns whether there is none.
bool seam_outputs_check(seam_outputs *outputs);

/// The path to write now; NULL if there is none, or if it is refused.
const char *seam_outputs_claim(seam_outputs *outputs, seam_output_kind kind);

/// In results.c: writes the recording, the dump, the schema and the screenshot, as a run ends.
/// One result that cannot be written does not cost the others. Returns false after logging why.
bool seam_results_write(seam_game *game, seam_outputs *outputs);

#endif
