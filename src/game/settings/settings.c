// When a game's settings are read and written.
#include "components/internal.h"
#include "game/game.h"

/// A slider that is being dragged changes a volume in every frame.
static const double SECONDS_BETWEEN_WRITES = 0.25;

static void warn(const seam_game *game, const char *outcome, const seam_error *cause)
{
    char message[sizeof cause->message + 128];
    (void)snprintf(message, sizeof message, "%s: %s", outcome, cause->message);
    seam_log_diagnostic(&game->desc.context.logger,
                        &(seam_diagnostic){SEAM_SEVERITY_WARNING,
                                           cause->file[0] != '\0' ? cause->file : NULL, cause->line,
                                           cause->column, .message = message});
}

/// A game with no window is a test or a tool, which should neither depend on a player nor change
/// one.
static bool has_file(const seam_game *game)
{
    return game->desc.settings == NULL &&
           (game->display.window != NULL || game->desc.saves != NULL);
}

static bool make_path(const char *folder, char path[SEAM_MAX_PATH], seam_error *error)
{
    return (folder != NULL &&
            snprintf(path, SEAM_MAX_PATH, "%s/settings.json", folder) < SEAM_MAX_PATH) ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "no folder for them is known");
}

// ---- Reading ----

static void take_in(seam_game *game, seam_json_document *document, const char *path,
                    seam_settings_section section)
{
    seam_settings_table *table = &game->settings.table;
    SEAM_FOR_EACH_JSON (
        value, seam_json_get(seam_json_root(document), seam_settings_section_names[section])) {
        const char *name = seam_json_key(value);
        const seam_setting *known = seam_settings_find(table, section, name);
        seam_error error;
        if ((known == NULL || !known->is_unsaved) &&
            (!seam_settings_put(table, section, name, value, true, &error) ||
             !seam_settings_apply(game, section, name, value, &error))) {
            const seam_text_place place = seam_json_locate(document, seam_json_offset(value));
            seam_error_locate(&error, path, place.line, place.column);
            warn(game, "this setting is not used", &error);
        }
    }
}

/// The game's own values may change how it plays, so a recording needs them.
static bool note_values(seam_game_settings *settings, seam_json root, seam_error *error)
{
    const char *key = seam_settings_section_names[SEAM_SETTINGS_VALUES];
    if (seam_json_count(seam_json_get(root, key)) == 0) {
        return true;
    }
    seam_json_writer writer = {.text.allocator = settings->table.allocator, .compact = true};
    seam_json_begin_object(&writer);
    seam_json_put_key(&writer, key);
    seam_json_put_value(&writer, seam_json_get(root, key));
    seam_json_end(&writer);
    seam_bytes text;
    if (!seam_json_finish(&writer, &text, error)) {
        return false;
    }
    seam_free(&settings->table.allocator, settings->values_as_read);
    settings->values_as_read = text.data;
    return true;
}

static bool read_from(seam_game *game, const char *path, seam_error *error)
{
    const char *given = game->desc.settings;
    const seam_allocator *allocator = &game->desc.context.allocator;
    seam_json_document document = {0};
    const bool is_read =
        (given != NULL ? seam_json_parse(&document, given, strlen(given), path, allocator, error)
                       : seam_json_read_file(&document, path, allocator, error)) &&
        seam_settings_check(&document, path, error) && seam_settings_follow(game, error) &&
        note_values(&game->settings, seam_json_root(&document), error);
    for (seam_settings_section section = 0; is_read && section < SEAM_SETTINGS_SECTIONS;
         section++) {
        take_in(game, &document, path, section);
    }
    seam_json_release(&document);
    return is_read;
}

void seam_settings_load(seam_game *game)
{
    seam_game_settings *settings = &game->settings;
    const seam_saves *saves = seam_service_get(game->world, &seam_saves_service);
    char path[SEAM_MAX_PATH] = "(settings)";
    settings->has_looked = true;
    // A page would ask for a file that is not there.
    const bool is_there = game->desc.settings != NULL ||
                          (has_file(game) && saves != NULL &&
                           make_path(saves->folder, path, NULL) && seam_path_exists(path));
    if (!is_there || settings->source_hash == seam_hash_text(path, strlen(path))) {
        return;
    }
    settings->source_hash = seam_hash_text(path, strlen(path));
    seam_error error;
    if (!read_from(game, path, &error)) {
        warn(game, "the settings are not used", &error);
    }
}

const char *seam_game_settings_for_replay(const seam_game *game)
{
    return game->settings.values_as_read;
}

// ---- Writing ----

static bool write_changes(seam_game *game, seam_error *error)
{
    seam_game_settings *settings = &game->settings;
    const char *folder = NULL;
    char path[SEAM_MAX_PATH];
    if (!settings->table.has_unsaved || !has_file(game)) {
        return true;
    }
    settings->seconds_to_wait = SECONDS_BETWEEN_WRITES;
    if (!seam_saves_open(game->world, true, &folder, error) || !make_path(folder, path, error) ||
        !seam_settings_write(&settings->table, path, &game->desc.context.logger, error)) {
        return false;
    }
    settings->source_hash = seam_hash_text(path, strlen(path));
    return true;
}

bool seam_settings_save(seam_game *game)
{
    seam_game_settings *settings = &game->settings;
    seam_error error;
    // Until it has looked for its settings, a game does not know its folder.
    const bool is_saved = seam_settings_follow(game, &error) &&
                          (!settings->has_looked || write_changes(game, &error));
    if (!is_saved && !settings->has_failed_to_save) {
        warn(game, "the settings cannot be kept", &error);
    }
    settings->has_failed_to_save = !is_saved;
    return is_saved;
}

// ---- In the game's life ----

void seam_settings_begin_frame(seam_game *game)
{
    if (!game->settings.is_following) {
        seam_settings_start_following(game);
    }
}

void seam_settings_end_frame(seam_game *game, double seconds)
{
    const double seconds_between_attempts = 10;
    seam_game_settings *settings = &game->settings;
    settings->seconds_to_wait -= seconds > 0 ? seconds : 0;
    if (settings->seconds_to_wait <= 0 && !seam_settings_save(game)) {
        settings->seconds_to_wait = seconds_between_attempts;
    }
}

void seam_settings_close(seam_game *game)
{
    seam_game_settings *settings = &game->settings;
    // A game that never played, such as one that only checks a scene, leaves no trace.
    if (settings->is_following) {
        seam_settings_save(game);
    }
    seam_free(&settings->table.allocator, settings->values_as_read);
    seam_settings_table_release(&settings->table);
}
