// What a run has logged, which decides its exit status.
#ifndef SEAM_GAME_INTERNAL_H
#define SEAM_GAME_INTERNAL_H

#include <seam/base.h>

#include <stdatomic.h>

/// An error about yet another file counts as one that is never mended.
#define SEAM_MAX_BROKEN_FILES 256

/// Set `outer`, and leave the rest zero. Any thread may log to it.
typedef struct seam_tally {
    seam_logger outer; ///< Gets every diagnostic.
    atomic_bool has_complaint;
    atomic_bool has_lasting_loss;
    /// The hashes of the files that errors have blamed; 0 is a free place.
    _Atomic uint64_t broken_files[SEAM_MAX_BROKEN_FILES];
} seam_tally;

seam_logger seam_tally_logger(seam_tally *tally);

/// Whether there was an error that cost something, and that no later save has mended.
bool seam_tally_has_loss(const seam_tally *tally);

/// Forgets the errors about a file so far. It does nothing unless the logger is a tally's.
void seam_tally_forgive(const seam_logger *logger, const char *file);

#endif
