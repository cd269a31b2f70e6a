// The settings that are a game's own.
#include "game/game.h"
#include "game/saves/saves.h"

#include <seam/components/authoring.h>

#include <math.h>

/// In `setup`, only a game that names itself or its folder can find its settings.
static bool look_early(seam_game *game)
{
    const seam_game_desc *desc = &game->desc;
    if (!game->settings.has_looked && desc->saves == NULL && desc->game_id != NULL) {
        seam_saves_meet_scene(game, NULL);
    }
    if (!game->settings.has_looked && (desc->saves != NULL || desc->game_id != NULL)) {
        seam_settings_load(game);
    }
    return game->settings.has_looked;
}

static const seam_setting *find(seam_game *game, const char *name)
{
    if (!look_early(game) && !game->settings.has_warned_early) {
        game->settings.has_warned_early = true;
        seam_log(&game->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "the settings are not known until the first scene starts; to read them in setup, "
                 "give the game's descriptor a game_id");
    }
    return name != NULL ? seam_settings_find(&game->settings.table, SEAM_SETTINGS_VALUES, name)
                        : NULL;
}

double seam_settings_get_number(seam_game *game, const char *name, double fallback)
{
    const seam_json value = seam_setting_value(find(game, name));
    if (seam_json_kind_of(value) == SEAM_JSON_BOOL) {
        return seam_json_bool(value);
    }
    return seam_json_kind_of(value) == SEAM_JSON_NUMBER && isfinite(seam_json_number(value))
               ? seam_json_number(value)
               : fallback;
}

const char *seam_settings_get_text(seam_game *game, const char *name, const char *fallback)
{
    const seam_json value = seam_setting_value(find(game, name));
    return seam_json_kind_of(value) == SEAM_JSON_STRING ? seam_json_string(value) : fallback;
}

const char *seam_settings_get_json(seam_game *game, const char *name)
{
    const seam_setting *setting = find(game, name);
    return setting != NULL ? setting->json : NULL;
}

// ---- Setting ----

static bool can_set(seam_game *game, const char *name)
{
    look_early(game);
    return !seam_same_text(name, NULL) ||
           seam_game_fail(game, SEAM_ERROR_ARGUMENT, "a setting needs a name");
}

static bool refuse(seam_game *game, const char *name, const seam_error *cause)
{
    return seam_game_fail(game, cause->code, "the setting \"%.60s\": %s", name, cause->message);
}

static bool put_written(seam_game *game, const char *name, seam_json_writer *writer)
{
    seam_error cause;
    return seam_settings_put_written(&game->settings.table, SEAM_SETTINGS_VALUES, name, writer,
                                     &cause) ||
           refuse(game, name, &cause);
}

bool seam_settings_set_number(seam_game *game, const char *name, double number)
{
    if (!can_set(game, name)) {
        return false;
    }
    if (!isfinite(number)) {
        return refuse(game, name,
                      &(seam_error){SEAM_ERROR_ARGUMENT, .message = "it is not finite"});
    }
    // A game may well set the same value in every frame, and that should not allocate.
    const seam_json old =
        seam_setting_value(seam_settings_find(&game->settings.table, SEAM_SETTINGS_VALUES, name));
    if (seam_json_kind_of(old) == SEAM_JSON_NUMBER && seam_json_number(old) == number) {
        return true;
    }
    seam_json_writer writer = {.text.allocator = game->desc.context.allocator};
    seam_json_put_double(&writer, number);
    return put_written(game, name, &writer);
}

bool seam_settings_set_text(seam_game *game, const char *name, const char *text)
{
    if (text == NULL) {
        return seam_settings_set_json(game, name, NULL);
    }
    if (!can_set(game, name)) {
        return false;
    }
    seam_json_writer writer = {.text.allocator = game->desc.context.allocator};
    seam_json_put_string(&writer, text);
    return put_written(game, name, &writer);
}

bool seam_settings_set_json(seam_game *game, const char *name, const char *json)
{
    if (!can_set(game, name)) {
        return false;
    }
    seam_settings_table *table = &game->settings.table;
    seam_json_document document = {0};
    seam_error cause;
    const bool is_set = (json == NULL || seam_json_parse(&document, json, strlen(json), NULL,
                                                         &table->allocator, &cause)) &&
                        seam_settings_put(table, SEAM_SETTINGS_VALUES, name,
                                          seam_json_root(&document), false, &cause);
    seam_json_release(&document);
    return is_set || refuse(game, name, &cause);
}
