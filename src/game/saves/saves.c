// Who a game is, and looking after its folder of saves. Nothing is written until that is used.
#include "game/saves/saves.h"
#include "base/internal.h"
#include "files/internal.h"
#include "game/game.h"
#include "scene/internal.h"

#include <string.h>

static const seam_allocator *allocator_of(const seam_game *game)
{
    return &game->desc.context.allocator;
}

/// Keeps text that was allocated, or that failed to be, and frees it.
static bool keep_path(const seam_game *game, char path[SEAM_MAX_PATH], char *text)
{
    if (text != NULL) {
        (void)snprintf(path, SEAM_MAX_PATH, "%s", text);
    }
    seam_free(allocator_of(game), text);
    return text != NULL;
}

// ---- Who it is ----

static bool is_given(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static const char *either(const char *first, const char *second)
{
    return is_given(first) ? first : second;
}

static uint64_t hash_of(const char *text)
{
    return is_given(text) ? seam_hash_text(text, strlen(text)) : 0;
}

static const char *old_name_of(const seam_game *game, const seam_scene_info *info)
{
    const char *const names[] = {game->desc.title, info->game_title, info->name};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        if (seam_slot_name_fits(names[i])) {
            return names[i];
        }
    }
    return "game";
}

/// A page's files start at its own root, which is the path of its site.
static bool locate(seam_game *game, const seam_scene *scene)
{
    seam_game_saves *saves = game->saves;
    char program[SEAM_MAX_PATH];
    if (!seam_path_of_program(program)) {
        program[0] = '\0';
    }
    const char *origin = SEAM_IS_PAGE ? "/" : program;
    if (!keep_path(game, saves->anchor,
                   seam_location_absolute(&game->desc.files,
                                          scene != NULL ? seam_scene_origin(scene) : origin,
                                          allocator_of(game), &game->error))) {
        return false;
    }
    const bool is_in_site = SEAM_IS_PAGE && saves->anchor[0] == '/';
    return snprintf(saves->identity.location, SEAM_MAX_PATH, "%s%s", is_in_site ? program : "",
                    saves->anchor + is_in_site) < SEAM_MAX_PATH ||
           seam_error_set(&game->error, SEAM_ERROR_LIMIT, "the game's path is too long for saves");
}

static seam_fingerprint take_fingerprint(const seam_game *game, const seam_scene *scene)
{
    seam_fingerprint names = {0};
    if (scene != NULL) {
        names = seam_traits_of_scene(scene).entities;
    }
    uint32_t count = 0;
    const seam_registration *components = seam_loader_registrations(game->loader, &count);
    for (uint32_t i = game->saves->ready_component_count; i < count; i++) {
        seam_fingerprint_add(&names, components[i].type->name);
    }
    return names;
}

static bool identify(seam_game *game, const seam_scene *scene)
{
    static const seam_scene_info none = {0};
    seam_game_saves *saves = game->saves;
    const seam_scene_info *info = scene != NULL ? seam_scene_get_info(scene) : &none;
    const char *id = either(game->desc.game_id, info->game_id);
    const char *title = either(game->desc.title, either(info->game_title, info->name));
    // A program that names itself and chooses its scenes later may use its saves before any.
    const seam_scene *first = game->desc.scene == NULL && is_given(game->desc.title) ? NULL : scene;
    if (!locate(game, first)) {
        return false;
    }
    const char *slash = strrchr(saves->anchor, '/');
    saves->first_scene = scene != NULL ? seam_traits_of_scene(scene) : (seam_scene_traits){0};
    saves->identity.id = hash_of(id);
    saves->identity.title = hash_of(title);
    saves->identity.names = take_fingerprint(game, first);
    saves->slug = seam_slug_of(either(id, either(title, slash != NULL ? slash : "")));
    (void)snprintf(saves->old_names[0], sizeof saves->old_names[0], "%s", old_name_of(game, info));
    return true;
}

// ---- Its folder ----

static bool find_folder(seam_game *game, seam_error *error)
{
    seam_game_saves *saves = game->saves;
    if (game->desc.saves != NULL || saves->home[0] == '\0') {
        return true;
    }
    saves->service.folder = saves->folder;
    return seam_identity_find_folder(&saves->identity, saves->home, saves->slug,
                                     &game->desc.context, saves->folder, error);
}

static bool take_root(seam_game *game, const seam_identity *marker, const char *anchor,
                      seam_error *error)
{
    if (marker->root[0] == '\0' || seam_loader_root(game->loader) != NULL) {
        return true;
    }
    char *root =
        seam_files_resolve(&game->desc.files, anchor, marker->root, allocator_of(game), error);
    const bool has_moved =
        root != NULL && game->saves->plays_a_slot && !SEAM_IS_PAGE && !seam_path_exists(root);
    if (has_moved) {
        seam_log_diagnostic(
            &game->desc.context.logger,
            &(seam_diagnostic){SEAM_SEVERITY_NOTE, root,
                               .message = "the game has moved, so its files are looked for in the "
                                          "current folder; --assets names another"});
    }
    const bool taken = root != NULL ? seam_loader_offer_root(game->loader, has_moved ? "./" : root)
                                    : error->code != SEAM_ERROR_MEMORY;
    seam_free(allocator_of(game), root);
    return taken || seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

/// Takes from the folder's marker what this run cannot know by itself.
static bool recall(seam_game *game, seam_error *error)
{
    seam_game_saves *saves = game->saves;
    seam_identity marker;
    if (!seam_marker_read(saves->service.folder, &game->desc.context, &marker, error)) {
        return error->code != SEAM_ERROR_MEMORY;
    }
    memcpy(saves->old_names[1], marker.old_name, sizeof marker.old_name);
    if (saves->identity.id == 0 && game->desc.saves == NULL) {
        saves->identity.id = marker.id;
    }
    const bool is_ours = seam_same_file_name(marker.location, saves->identity.location);
    return take_root(game, &marker, is_ours || SEAM_IS_PAGE ? saves->anchor : marker.location,
                     error);
}

static bool note_root(seam_game *game, seam_error *error)
{
    seam_game_saves *saves = game->saves;
    const seam_files *files = &game->desc.files;
    const char *root = seam_loader_root(game->loader);
    if (root == NULL) {
        return true;
    }
    char *folder = seam_location_folder(files, saves->anchor, allocator_of(game), error);
    const bool noted =
        folder != NULL &&
        keep_path(game, saves->identity.root,
                  seam_location_reference(files, folder, root, allocator_of(game), error));
    seam_free(allocator_of(game), folder);
    return noted;
}

bool seam_saves_mark(seam_game *game, seam_error *error)
{
    seam_game_saves *saves = game->saves;
    if (!saves->is_marked) {
        memcpy(saves->identity.old_name, either(saves->old_names[1], saves->old_names[0]),
               sizeof saves->identity.old_name);
        saves->is_marked =
            note_root(game, error) &&
            seam_marker_write(saves->service.folder, allocator_of(game), &saves->identity, error);
    }
    return saves->is_marked;
}

// ---- As slots use it ----

/// False when there is none, and when the game's code has put in another.
static bool has_folder(const seam_game *game)
{
    const seam_game_saves *saves = game->saves;
    const char *chosen = game->desc.saves != NULL ? game->desc.saves : saves->folder;
    return seam_service_get(game->world, &seam_saves_service) == &saves->service &&
           saves->service.folder == chosen;
}

static bool open_folder(void *user, bool writes, seam_error *error)
{
    seam_game *game = user;
    seam_game_saves *saves = game->saves;
    if (!has_folder(game) || (saves->plays_a_slot && game->desc.saves == NULL)) {
        return true;
    }
    // Another copy of the game may have claimed the folder since this one started.
    if (!saves->is_marked && (!find_folder(game, error) || !recall(game, error))) {
        return false;
    }
    const bool is_own = game->desc.saves == NULL;
    if (is_own && !saves->has_old_saves) {
        saves->has_old_saves = true;
        seam_old_saves_copy(game);
    }
    if (writes) {
        return seam_saves_mark(game, error);
    }
    // After a move the folder is claimed at once, but reading must work on a full disk too.
    if (is_own && seam_path_exists(saves->folder)) {
        seam_saves_mark(game, error);
    }
    return true;
}

static bool forget_slot(void *user, const char *key, const char *name, seam_error *error)
{
    seam_game *game = user;
    return !has_folder(game) || game->desc.saves != NULL ||
           seam_old_saves_delete(game, key, name, error);
}

// ---- As the game starts ----

bool seam_saves_start(seam_game *game)
{
    seam_game_saves *saves = game->saves = seam_allocate(allocator_of(game), 1, sizeof *saves);
    if (saves == NULL) {
        return false;
    }
    char data[SEAM_MAX_PATH];
    if (seam_folder_of_user_data(data) &&
        snprintf(saves->home, SEAM_MAX_PATH, "%s/seam", data) >= SEAM_MAX_PATH) {
        saves->home[0] = '\0';
    }
    saves->service = (seam_saves){game->loader, game->desc.saves};
    saves->owner = (seam_saves_owner){open_folder, forget_slot, game};
    seam_loader_registrations(game->loader, &saves->ready_component_count);
    return seam_service_provide(game->world, &seam_saves_service, &saves->service) &&
           seam_service_provide(game->world, &seam_saves_owner_service, &saves->owner);
}

static bool is_saved_game(const seam_game *game, const char *path)
{
    seam_json_document document;
    seam_error ignored;
    const bool is_saved =
        seam_json_read_file(&document, path, seam_world_allocator(game->world), &ignored) &&
        seam_json_exists(seam_json_get(seam_json_root(&document), "savedGame"));
    seam_json_release(&document);
    return is_saved;
}

bool seam_saves_expect_scene(seam_game *game, const char *location)
{
    seam_game_saves *saves = game->saves;
    char folder[SEAM_MAX_PATH];
    seam_identity marker;
    if (saves->has_scene || seam_location_is_url(location)) {
        return true;
    }
    seam_error error;
    if (!keep_path(
            game, folder,
            seam_files_resolve(&game->desc.files, location, "../", allocator_of(game), &error))) {
        return seam_game_refuse(game, &error);
    }
    if (!seam_marker_read(folder, &game->desc.context, &marker, &error)) {
        return error.code != SEAM_ERROR_MEMORY || seam_game_refuse(game, &error);
    }
    if (!is_saved_game(game, location)) {
        return true;
    }
    saves->has_scene = saves->plays_a_slot = true;
    saves->identity = marker;
    memcpy(saves->anchor, marker.location, sizeof saves->anchor);
    memcpy(saves->old_names[0], marker.old_name, sizeof marker.old_name);
    if (game->desc.saves == NULL) {
        saves->service.folder = memcpy(saves->folder, folder, sizeof folder);
    }
    return take_root(game, &marker, marker.location, &error) || seam_game_refuse(game, &error);
}

void seam_saves_meet_scene(seam_game *game, const seam_scene *scene)
{
    seam_game_saves *saves = game->saves;
    // One more level is known, and a save from that may now be told for the game's.
    saves->has_old_saves = false;
    if (saves->has_scene) {
        return;
    }
    saves->is_marked = false;
    saves->old_names[1][0] = '\0';
    const bool is_replaced = saves->service.folder != NULL && !has_folder(game);
    saves->has_scene = scene != NULL;
    if (!identify(game, scene) || (!is_replaced && !find_folder(game, &game->error))) {
        saves->service.folder = game->desc.saves;
        saves->has_scene = false;
        seam_game_report(game);
    }
}
