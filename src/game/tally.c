// What a run has logged.
#include "game/internal.h"

#include "base/internal.h"

#include <string.h>

static uint64_t hash_of(const char *file)
{
    return seam_hash_text(file, strlen(file)) | 1;
}

static bool note_broken(seam_tally *tally, const char *file)
{
    const uint64_t hash = hash_of(file);
    for (uint32_t i = 0; i < SEAM_MAX_BROKEN_FILES; i++) {
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&tally->broken_files[i], &found, hash) ||
            found == hash) {
            return true;
        }
    }
    return false;
}

static void count(void *user, const seam_diagnostic *diagnostic)
{
    seam_tally *tally = user;
    if (diagnostic->severity != SEAM_SEVERITY_NOTE) {
        tally->has_complaint = true;
    }
    // A stale handle is reported, but is harmless: what it named was gone already.
    const bool is_loss =
        diagnostic->severity == SEAM_SEVERITY_ERROR && diagnostic->code != SEAM_ERROR_STALE;
    if (is_loss && (diagnostic->file == NULL || !note_broken(tally, diagnostic->file))) {
        tally->has_lasting_loss = true;
    }
    seam_log_diagnostic(&tally->outer, diagnostic);
}

seam_logger seam_tally_logger(seam_tally *tally)
{
    return (seam_logger){count, tally};
}

bool seam_tally_has_loss(const seam_tally *tally)
{
    bool has_loss = tally->has_lasting_loss;
    for (uint32_t i = 0; i < SEAM_MAX_BROKEN_FILES; i++) {
        has_loss |= tally->broken_files[i] != 0;
    }
    return has_loss;
}

void seam_tally_forgive(const seam_logger *logger, const char *file)
{
    if (logger->write != count) {
        return;
    }
    seam_tally *tally = logger->user;
    const uint64_t hash = hash_of(file);
    for (uint32_t i = 0; i < SEAM_MAX_BROKEN_FILES; i++) {
        atomic_compare_exchange_strong(&tally->broken_files[i], &(uint64_t){hash}, 0);
    }
}
