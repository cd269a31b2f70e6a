// What a window reports goes to the window itself, the inspector or the game.
#include "game/game.h"

static bool is_key(const seam_input_event *event, seam_key key)
{
    return event->key.id == key.id;
}

/// The window's own keys never reach the game, so they are not part of a recording.
static bool handle_window_key(seam_game *game, const seam_input_event *event)
{
    seam_display *display = &game->display;
    const bool is_down = event->kind == SEAM_INPUT_KEY_DOWN;
    if (event->kind == SEAM_INPUT_FOCUS_LOST) {
        display->alt_is_down = false;
    } else if (is_key(event, SEAM_KEY(AltLeft)) || is_key(event, SEAM_KEY(AltRight))) {
        display->alt_is_down = is_down;
    }
    if (is_key(event, SEAM_KEY(F11)) ||
        (is_down && display->alt_is_down && is_key(event, SEAM_KEY(Enter)))) {
        if (is_down) {
            seam_game_set_fullscreen(game, !display->state.fullscreen);
        }
        return true;
    }
    if (is_key(event, SEAM_KEY(F1)) && !game->desc.no_inspector_key && game->editor == NULL) {
        seam_game_show_inspector(game, seam_inspector_is_shown(game->inspector) != is_down);
        return true;
    }
    return false;
}

static bool is_for_tools(const seam_game *game, const seam_input_event *event)
{
    return seam_editor_of(game) != NULL ? seam_editor_take_event(game->editor, event)
                                        : seam_inspector_take_event(game->inspector, event);
}

static bool tools_need_pointer(const seam_game *game)
{
    return seam_editor_of(game) != NULL ? !seam_editor_is_playing(game->editor)
                                        : seam_inspector_is_shown(game->inspector);
}

static void take_event(void *user, const seam_input_event *event)
{
    seam_game *game = user;
    const bool is_key_press =
        event->kind == SEAM_INPUT_KEY_DOWN && !is_key(event, SEAM_KEY(Escape));
    if (is_key_press || event->kind == SEAM_INPUT_BUTTON_UP || event->kind == SEAM_INPUT_TOUCH_UP) {
        seam_settings_hear_gesture(game);
    }
    if (!handle_window_key(game, event) && !is_for_tools(game, event)) {
        seam_input_push(game->input, event);
    }
}

static void follow_pointer_lock(seam_game *game, bool was_locked)
{
    seam_display *display = &game->display;
    const bool wants_lock = seam_input_wants_lock(game->input) && !tools_need_pointer(game) &&
                            !seam_ui_is_modal(seam_world_ui(game->world));
    if (wants_lock != display->wanted_lock) {
        display->wanted_lock = !display->wanted_lock;
        game->desc.host->set_pointer_lock(display->window, display->wanted_lock);
    }
    if (display->state.pointer_locked != was_locked) {
        const seam_input_event change = {.kind = was_locked ? SEAM_INPUT_POINTER_UNLOCKED
                                                            : SEAM_INPUT_POINTER_LOCKED};
        seam_input_push(game->input, &change);
    }
}

/// Only a change is passed on, so that a game which asks for text itself keeps it.
static void follow_text_input(seam_game *game)
{
    const bool wants_text = seam_ui_wants_text(seam_world_ui(game->world)) ||
                            seam_inspector_wants_text(game->inspector);
    if (wants_text != game->display.wanted_text) {
        game->display.wanted_text = wants_text;
        seam_game_set_text_input(game, wants_text);
    }
}

bool seam_display_poll(seam_game *game)
{
    seam_display *display = &game->display;
    if (display->window == NULL) {
        return true;
    }
    const seam_window_state before = display->state;
    const seam_window_state now = game->desc.host->poll(display->window, take_event, game);
    display->state = now;
    if (now.close_requested) {
        seam_game_quit(game);
    }
    follow_pointer_lock(game, before.pointer_locked);
    follow_text_input(game);
    if (now.pixel_width == before.pixel_width && now.pixel_height == before.pixel_height &&
        now.width == before.width) {
        return true;
    }
    const float ratio = now.width != 0 ? (float)now.pixel_width / (float)now.width : 1;
    return seam_layers_resize(display->layers, now.pixel_width, now.pixel_height, ratio) ||
           seam_game_adopt(game, seam_layers_error(display->layers));
}
