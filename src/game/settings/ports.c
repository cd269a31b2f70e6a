// The settings that belong to a port: the volumes, fullscreen and the bindings.
#include "game/game.h"
#include "input/internal.h"

static const char *const bus_names[SEAM_SETTINGS_BUSES] = {
    [SEAM_AUDIO_BUS_EFFECTS] = "effects",
    [SEAM_AUDIO_BUS_MUSIC] = "music",
    [SEAM_AUDIO_BUS_MASTER] = "master",
};

// ---- To the ports ----

static bool apply_volume(seam_game *game, seam_audio_bus bus, seam_json value, seam_error *error)
{
    if (seam_json_kind_of(value) != SEAM_JSON_NUMBER || seam_json_number(value) < 0 ||
        seam_json_number(value) > 1) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "expected a number from 0 to 1");
    }
    if (seam_world_audio(game->world) != NULL) {
        game->settings.volumes[bus] = (float)seam_json_number(value);
        seam_audio_set_bus_volume(seam_world_audio(game->world), bus, game->settings.volumes[bus]);
    }
    return true;
}

static bool apply_fullscreen(seam_game *game, seam_json value, seam_error *error)
{
    if (seam_json_kind_of(value) != SEAM_JSON_BOOL) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "expected true or false");
    }
    if (SEAM_IS_PAGE) {
        game->settings.awaits_gesture = seam_json_bool(value);
    } else if (seam_json_bool(value) != game->display.state.fullscreen) {
        seam_game_set_fullscreen(game, seam_json_bool(value));
    }
    return true;
}

static bool apply_bindings(const seam_game *game, const char *action, seam_json value,
                           seam_error *error)
{
    seam_bindings bindings = {.is_set = true};
    bool is_list = seam_json_kind_of(value) == SEAM_JSON_ARRAY;
    SEAM_FOR_EACH_JSON (control, value) {
        is_list = is_list && seam_json_kind_of(control) == SEAM_JSON_STRING;
        if (is_list && !seam_bindings_add(&bindings, seam_json_string(control), error)) {
            return false;
        }
    }
    return is_list ? seam_input_restore_choice(game->input, action, bindings, error)
                   : seam_error_set(error, SEAM_ERROR_FORMAT, "expected a [ ] list of controls");
}

bool seam_settings_apply(seam_game *game, seam_settings_section section, const char *name,
                         seam_json value, seam_error *error)
{
    for (seam_audio_bus bus = 0; section == SEAM_SETTINGS_VOLUMES && bus < SEAM_SETTINGS_BUSES;
         bus++) {
        if (strcmp(name, bus_names[bus]) == 0) {
            return apply_volume(game, bus, value, error);
        }
    }
    if (section == SEAM_SETTINGS_DISPLAY && strcmp(name, "fullscreen") == 0) {
        return apply_fullscreen(game, value, error);
    }
    return section != SEAM_SETTINGS_BINDINGS || apply_bindings(game, name, value, error);
}

void seam_settings_hear_gesture(seam_game *game)
{
    if (game->settings.awaits_gesture) {
        game->settings.awaits_gesture = false;
        seam_game_set_fullscreen(game, true);
    }
}

// ---- From the ports ----

static float volume_of(const seam_game *game, seam_audio_bus bus)
{
    seam_audio *audio = seam_world_audio(game->world);
    return audio != NULL ? seam_audio_get_bus_volume(audio, bus) : game->settings.volumes[bus];
}

void seam_settings_start_following(seam_game *game)
{
    seam_game_settings *settings = &game->settings;
    for (seam_audio_bus bus = 0; bus < SEAM_SETTINGS_BUSES; bus++) {
        const seam_json kept = seam_setting_value(
            seam_settings_find(&settings->table, SEAM_SETTINGS_VOLUMES, bus_names[bus]));
        apply_volume(game, bus, kept, NULL);
        settings->volumes[bus] = volume_of(game, bus);
    }
    settings->fullscreen = game->display.state.fullscreen;
    settings->is_following = true;
}

static bool put_volume(seam_settings_table *table, seam_audio_bus bus, float volume,
                       seam_error *error)
{
    seam_json_writer writer = {.text.allocator = table->allocator};
    seam_json_put_float(&writer, volume);
    return seam_settings_put_written(table, SEAM_SETTINGS_VOLUMES, bus_names[bus], &writer, error);
}

static bool put_fullscreen(seam_settings_table *table, bool fullscreen, seam_error *error)
{
    seam_json_writer writer = {.text.allocator = table->allocator};
    seam_json_put_bool(&writer, fullscreen);
    return seam_settings_put_written(table, SEAM_SETTINGS_DISPLAY, "fullscreen", &writer, error);
}

static bool put_bindings(seam_settings_table *table, const char *action, seam_bindings bindings,
                         seam_error *error)
{
    if (!bindings.is_set) {
        return seam_settings_put(table, SEAM_SETTINGS_BINDINGS, action, (seam_json){0}, false,
                                 error);
    }
    seam_json_writer writer = {.text.allocator = table->allocator};
    seam_json_begin_array(&writer);
    for (uint32_t i = 0; i < bindings.count; i++) {
        seam_json_put_string(&writer, seam_control_name(bindings.controls[i]));
    }
    seam_json_end(&writer);
    return seam_settings_put_written(table, SEAM_SETTINGS_BINDINGS, action, &writer, error);
}

bool seam_settings_follow(seam_game *game, seam_error *error)
{
    seam_game_settings *settings = &game->settings;
    bool is_whole = true;
    seam_bindings bindings;
    for (const char *action; (action = seam_input_take_choice(game->input, &bindings)) != NULL;) {
        is_whole &= put_bindings(&settings->table, action, bindings, error);
    }
    for (seam_audio_bus bus = 0; settings->is_following && bus < SEAM_SETTINGS_BUSES; bus++) {
        if (settings->volumes[bus] != volume_of(game, bus)) {
            settings->volumes[bus] = volume_of(game, bus);
            is_whole &= put_volume(&settings->table, bus, settings->volumes[bus], error);
        }
    }
    if (settings->is_following && settings->fullscreen != game->display.state.fullscreen) {
        settings->fullscreen = game->display.state.fullscreen;
        is_whole &= put_fullscreen(&settings->table, settings->fullscreen, error);
    }
    return is_whole;
}
