// What a program takes from the game, besides <seam/game.h>.
#ifndef SEAM_GAME_INTERNAL_H
#define SEAM_GAME_INTERNAL_H

#include <seam/game.h>

#include <stdatomic.h>

#define SEAM_PLUGIN_EXTENSION ".so"

/// Logs a failure and keeps it. Returns false.
bool seam_game_fail(seam_game *game, seam_error_code code, const char *format, ...) SEAM_PRINTF(3);

seam_device *seam_game_device(const seam_game *game);
void *seam_game_window(const seam_game *game); ///< NULL when it is headless.
uint32_t seam_game_thread_count(const seam_game *game);

/// The `settings` that a replay of this run needs, or NULL for none. It lasts until a scene starts.
const char *seam_game_settings_for_replay(const seam_game *game);

/// Opens the editor on the descriptor's scene, which must be a file on disk.
bool seam_game_start_editor(seam_game *game);

/// Waits until the frame that began at `start`, on the clock of seam_seconds, should end.
void seam_display_wait(const seam_game *game, double start);

// ---- What a run has logged, which decides its exit status ----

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
