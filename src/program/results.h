// What a run writes at its end: the recording, the dump, the schema and the screenshot.
#ifndef SEAM_PROGRAM_RESULTS_H
#define SEAM_PROGRAM_RESULTS_H

#include "program/outputs.h"

/// One result that cannot be written does not cost the others. Returns false after logging why.
bool seam_results_write(seam_game *game, seam_outputs *outputs);

#endif
