// Saves from version 1.0, whose folders were named by title alone and so were shared by games.
#include "components/internal.h"
#include "game/game.h"
#include "game/saves/saves.h"
#include "scene/internal.h"

#include <string.h>

/// The folder of every game that had no title, or too long a one.
static const char untitled[] = "game";

/// The title that `seam new` gave every project.
static const char starter_title[] = "My game";

/// One storage key in one of that version's folders.
typedef struct old_shelf {
    seam_game *game;
    const char *folder_name;
    char root[SEAM_MAX_PATH];
    seam_slot_folder folder;
} old_shelf;

static bool open_shelf(old_shelf *old, seam_game *game, uint32_t index)
{
    const seam_game_saves *saves = game->saves;
    const char *name = saves->old_names[index];
    const seam_slot_spelling spelling = seam_slot_spell(name, 0, "");
    *old = (old_shelf){game, name, .folder = {old->root, NULL, &game->desc.context.allocator}};
    return name[0] != '\0' && saves->home[0] != '\0' &&
           (index == 0 || strcmp(name, saves->old_names[0]) != 0) &&
           snprintf(old->root, SEAM_MAX_PATH, "%s/%s", saves->home, spelling.text) < SEAM_MAX_PATH;
}

// ---- Whose a save is ----

typedef struct age_check {
    const char *folder;
    uint64_t saved;
    bool has_older_file;
} age_check;

static void check_age(void *user, const char *name)
{
    age_check *check = user;
    char path[SEAM_MAX_PATH];
    if (name[0] != '.' &&
        snprintf(path, sizeof path, "%s%s", check->folder, name) < SEAM_MAX_PATH) {
        check->has_older_file |= seam_file_stamp_of(path).modified < check->saved;
    }
}

/// Projects from `seam new` look alike, but one did not make a save that is older than all of it.
static bool is_new_project(const old_shelf *old, const char *path)
{
    age_check check = {seam_loader_root(old->game->loader), seam_file_stamp_of(path).modified};
    return old->game->saves->identity.id != 0 && strcmp(old->folder_name, starter_title) == 0 &&
           check.folder != NULL && !SEAM_IS_PAGE &&
           seam_folder_list(check.folder, check_age, &check) && !check.has_older_file;
}

static bool has_entities_of(const seam_scene_traits *save, const seam_scene_traits *scene)
{
    return seam_fingerprint_compare(&save->entities, &scene->entities).overlap > 0.5F;
}

static bool was_made_in_own_scene(const old_shelf *old, const seam_scene_traits *save)
{
    const seam_game *game = old->game;
    const seam_scene *level = seam_loader_level(game->loader);
    const seam_scene_traits *first = &game->saves->first_scene;
    const seam_scene_traits current = level != NULL ? seam_traits_of_scene(level) : *first;
    if (has_entities_of(save, first) || has_entities_of(save, &current)) {
        return true;
    }
    // Beside an untitled game, a scene with no name is as likely another game as another level.
    if (save->name == 0 && strcmp(old->folder_name, untitled) == 0) {
        return false;
    }
    char *found = seam_level_search(game->loader, save, 0);
    seam_free(&game->desc.context.allocator, found);
    // A level of another name may lie anywhere.
    return found != NULL || (save->name != first->name && strcmp(old->folder_name, untitled) != 0);
}

/// True unless it can be told that it is not: code may have made any world, a damaged file may be
/// anybody's, and a page's saves were kept apart for each site.
static bool is_own(const old_shelf *old, const char *path)
{
    if (is_new_project(old, path)) {
        return false;
    }
    seam_json_document document;
    seam_error error;
    if (SEAM_IS_PAGE || old->game->desc.setup != NULL ||
        strcmp(old->folder.key, SEAM_BOOKMARK_KEY) == 0) {
        return true;
    }
    if (!seam_json_read_file(&document, path, seam_world_allocator(old->game->world), &error)) {
        return error.code != SEAM_ERROR_MEMORY;
    }
    const seam_scene_traits save = seam_traits_of_json(seam_json_root(&document));
    seam_json_release(&document);
    return was_made_in_own_scene(old, &save);
}

// ---- Copying ----

static bool copy_file(const old_shelf *old, const char *from, char *to, seam_error *error)
{
    seam_bytes text = {0};
    const bool copied = seam_file_read(from, old->folder.allocator, &text, error) &&
                        seam_saves_mark(old->game, error) && seam_slot_write(to, &text, error);
    seam_free(old->folder.allocator, text.data);
    return copied;
}

static bool copy_slot(void *user, const char *name, const char *from)
{
    const old_shelf *old = user;
    const seam_slot_folder folder = {old->game->saves->folder, old->folder.key,
                                     old->folder.allocator};
    seam_bytes to = {0};
    seam_error error;
    const bool done =
        seam_slot_path(&folder, name, &to, &error) &&
        (seam_path_exists(to.data) || !is_own(old, from) || copy_file(old, from, to.data, &error));
    if (!done) {
        seam_log(&old->game->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "the slot \"%s\" in %s cannot be taken over yet: %s", name, old->root,
                 error.message);
        old->game->saves->has_old_saves = false;
    }
    seam_free(folder.allocator, to.data);
    return true;
}

static void copy_key(void *user, const char *entry)
{
    old_shelf *old = user;
    char key[SEAM_MAX_SLOT_NAME + 1];
    seam_error not_a_folder;
    if (seam_slot_read_name(entry, "", key)) {
        old->folder.key = key;
        seam_slot_visit_names(&old->folder, copy_slot, old, &not_a_folder);
        old->folder.key = NULL;
    }
}

void seam_old_saves_copy(seam_game *game)
{
    old_shelf old;
    for (uint32_t i = 0; i < SEAM_COUNT(game->saves->old_names); i++) {
        if (open_shelf(&old, game, i)) {
            seam_folder_list(old.root, copy_key, &old);
        }
    }
}

// ---- Deleting ----

static bool have_same_bytes(const char *first, const char *second, const seam_allocator *allocator)
{
    seam_bytes a = {0};
    seam_bytes b = {0};
    seam_error ignored;
    const bool are_same = seam_file_read(first, allocator, &a, &ignored) &&
                          seam_file_read(second, allocator, &b, &ignored) && a.size == b.size &&
                          memcmp(a.data, b.data, a.size) == 0;
    seam_free(allocator, a.data);
    seam_free(allocator, b.data);
    return are_same;
}

/// One that was copied in another level may not look like the game's in this one.
static bool delete_slot(const old_shelf *old, const char *name, seam_error *error)
{
    const seam_slot_folder folder = {old->game->saves->folder, old->folder.key,
                                     old->folder.allocator};
    seam_bytes path = {0};
    seam_bytes copy = {0};
    const bool done =
        seam_slot_path(&old->folder, name, &path, error) &&
        seam_slot_path(&folder, name, &copy, error) &&
        (!seam_path_exists(path.data) ||
         (!have_same_bytes(path.data, copy.data, folder.allocator) && !is_own(old, path.data)) ||
         seam_slot_remove(path.data, error));
    seam_free(folder.allocator, path.data);
    seam_free(folder.allocator, copy.data);
    return done;
}

bool seam_old_saves_delete(seam_game *game, const char *key, const char *name, seam_error *error)
{
    old_shelf old;
    for (uint32_t i = 0; i < SEAM_COUNT(game->saves->old_names); i++) {
        const bool is_open = open_shelf(&old, game, i);
        old.folder.key = key;
        if (is_open && !delete_slot(&old, name, error)) {
            return false;
        }
    }
    return true;
}
