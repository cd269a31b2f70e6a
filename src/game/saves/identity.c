// Which of the user's folders of saves is a game's.
#include "game/saves/identity.h"

#include "base/internal.h"
#include "files/internal.h"

#include <inttypes.h>
#include <string.h>

seam_slug seam_slug_of(const char *name)
{
    seam_slug slug = {0};
    uint32_t length = 0;
    bool has_gap = false;
    for (; *name != '\0' && length + 2 < sizeof slug.text; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        const bool is_kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (is_kept && has_gap) {
            slug.text[length++] = '-';
        }
        if (is_kept) {
            slug.text[length++] = letter;
        }
        has_gap = !is_kept && length > 0;
    }
    return length == 0 || seam_slot_name_is_device(slug.text) ? (seam_slug){"game"} : slug;
}

static const char *file_name(const char *location)
{
    const char *slash = strrchr(location, '/');
    return slash != NULL ? slash + 1 : location;
}

bool seam_same_file_name(const char *a, const char *b)
{
    return strcmp(file_name(a), file_name(b)) == 0;
}

// ---- How good a claim a game has to a folder ----

/// There is no asking whether another site is still there.
static bool may_be_gone(const char *location)
{
    return SEAM_IS_PAGE || seam_location_is_url(location) || !seam_path_exists(location);
}

/// Whether the game that is where the marker says is still the one that wrote it.
static bool is_edit_of(const seam_identity *game, const seam_identity *marker, float similarity)
{
    if (game->title != marker->title) {
        return similarity > 0.5F && game->names.count > 0;
    }
    return game->title != 0 || similarity > 0;
}

/// 0 for none. An id counts for most, then a place, and then a likeness.
static float claim(const seam_identity *game, const seam_identity *marker)
{
    if (game->id != 0 && marker->id != 0) {
        return game->id == marker->id ? 5 : 0;
    }
    const float similarity = seam_fingerprint_compare(&game->names, &marker->names).similarity;
    const bool is_alike = game->title == marker->title && similarity > 0.5F;
    if (strcmp(game->location, marker->location) == 0) {
        const bool stayed = marker->id != 0 ? is_alike : is_edit_of(game, marker, similarity);
        return stayed ? 3 + similarity : 0;
    }
    if (game->id != marker->id || !is_alike ||
        !seam_same_file_name(game->location, marker->location) || !may_be_gone(marker->location)) {
        return 0;
    }
    // Of twins that moved together, each still has its own folder's name.
    const uint32_t shared = seam_location_shared_tail(game->location, marker->location);
    return similarity + (float)shared / (float)(shared + 1);
}

// ---- Looking through the folders ----

typedef struct search {
    const seam_identity *game;
    const char *home;
    const seam_context *context;
    char *folder;
    float best_claim;
    bool lacks_memory;
} search;

static void consider(void *user, const char *name)
{
    search *work = user;
    char path[SEAM_MAX_PATH];
    seam_identity marker;
    seam_error error;
    if (name[0] == '.' || strchr(name, '.') == NULL ||
        snprintf(path, sizeof path, "%s/%s", work->home, name) >= SEAM_MAX_PATH) {
        return;
    }
    if (!seam_marker_read(path, work->context, &marker, &error)) {
        work->lacks_memory |= error.code == SEAM_ERROR_MEMORY;
        return;
    }
    const float strength = claim(work->game, &marker);
    // A tie must not hang on the order of the listing.
    if (strength > work->best_claim ||
        (strength > 0 && strength == work->best_claim && strcmp(path, work->folder) < 0)) {
        work->best_claim = strength;
        memcpy(work->folder, path, strlen(path) + 1);
    }
}

static bool name_folder(const search *work, seam_slug slug, uint64_t hash, seam_error *error)
{
    return snprintf(work->folder, SEAM_MAX_PATH, "%s/%s.%016" PRIx64, work->home, slug.text, hash) <
               SEAM_MAX_PATH ||
           seam_error_set(error, SEAM_ERROR_LIMIT,
                          "the folder for saved games has too long a path");
}

/// A game that was here before may have taken the first name along. A folder whose marker is lost
/// or damaged goes to the game that it is named after.
static bool name_after_location(search *work, seam_slug slug, seam_error *error)
{
    const char *location = work->game->location;
    seam_identity marker;
    for (uint64_t hash = seam_hash_text(location, strlen(location));; hash++) {
        if (!name_folder(work, slug, hash, error)) {
            return false;
        }
        if (!seam_marker_read(work->folder, work->context, &marker, error)) {
            return error->code != SEAM_ERROR_MEMORY;
        }
    }
}

bool seam_identity_find_folder(const seam_identity *game, const char *home, seam_slug slug,
                               const seam_context *context, char folder[SEAM_MAX_PATH],
                               seam_error *error)
{
    search work = {game, home, context, folder};
    if (game->id != 0 && !name_folder(&work, slug, game->id, error)) {
        return false;
    }
    if (game->id != 0 && seam_path_exists(folder)) {
        return true;
    }
    seam_folder_list(home, consider, &work);
    if (work.lacks_memory) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to find the saved games");
    }
    return work.best_claim > 0 || game->id != 0 || name_after_location(&work, slug, error);
}
