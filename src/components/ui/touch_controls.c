// The sticks and buttons that a touch screen gets, for the actions that a game uses.
#include "components/ui/widgets.h"
#include "input/internal.h"
#include "ui/internal.h"

#include <string.h>

static const float button_side = 76;
static const float stick_deadzone = 0.2F;

/// Left, right, down and up.
static const struct {
    const char *actions[4];
    seam_ui_anchor anchor;
} sticks[] = {
    {{"moveLeft", "moveRight", "moveBackward", "moveForward"}, SEAM_ANCHOR_BOTTOM_LEFT},
    {{"aimLeft", "aimRight", "aimDown", "aimUp"}, SEAM_ANCHOR_BOTTOM_RIGHT},
};

static uint64_t id_of(const char *action)
{
    return seam_hash_text(action, strlen(action));
}

/// The stick that an action is a way of, or -1.
static int stick_of(const char *action, uint32_t *way)
{
    for (int stick = 0; stick < (int)SEAM_COUNT(sticks); stick++) {
        for (*way = 0; *way < 4; ++*way) {
            if (strcmp(sticks[stick].actions[*way], action) == 0) {
                return stick;
            }
        }
    }
    return -1;
}

static bool is_offered(const seam_screen *screen, const char *action)
{
    const seam_input_map *map = SEAM_GET(
        screen->world, seam_world_oldest(screen->world, &seam_input_map_type), seam_input_map);
    if (map == NULL || !map->has_touch) {
        // A stray thumb must not throw the round away.
        return strcmp(action, "restart") != 0 && seam_screen_uses_action(screen, action);
    }
    for (uint32_t i = 0; i < map->touch.count; i++) {
        if (seam_same_text(((const char *const *)map->touch.items)[i], action)) {
            return true;
        }
    }
    return false;
}

// ---- Showing them ----

static void add_button(seam_ui *ui, const char *action, float side)
{
    const seam_ui_theme *theme = seam_ui_get_theme(ui);
    const seam_words name = seam_name_in_words(action);
    const bool is_pause = strcmp(action, "pause") == 0;
    const seam_rgba plate = {theme->control.r, theme->control.g, theme->control.b,
                             0.7F * theme->control.a};
    seam_ui_add(
        ui, &(seam_widget){SEAM_WIDGET_BUTTON,
                           id_of(action),
                           {.width = is_pause || side == button_side ? side : 0, .height = side},
                           .text = is_pause ? "II" : name.text,
                           .text_size = is_pause ? 20 : 15,
                           .color = plate,
                           .corner_radius = side,
                           .no_focus = true});
}

/// Those of menus are small, and out of the thumbs' way.
static void add_buttons(const seam_screen *screen, bool of_menus)
{
    const seam_input *input = seam_world_input(screen->world);
    const seam_ui_theme *theme = seam_ui_get_theme(screen->ui);
    const seam_widget row = {.place = {of_menus ? SEAM_ANCHOR_TOP_RIGHT : SEAM_ANCHOR_BOTTOM_RIGHT,
                                       .width = of_menus ? 0 : 2 * button_side + theme->gap},
                             .is_row = true,
                             .wraps = true,
                             .gap = theme->gap,
                             .justify = SEAM_ALIGN_END};
    bool has_begun = false;
    const char *action = NULL;
    for (uint32_t i = 0, way = 0; (action = seam_input_action_name(input, i)) != NULL; i++) {
        if (stick_of(action, &way) >= 0 || seam_menus_have_action(screen, action) != of_menus ||
            !is_offered(screen, action)) {
            continue;
        }
        if (!has_begun) {
            seam_ui_begin(screen->ui, &row);
            has_begun = true;
        }
        add_button(screen->ui, action, of_menus ? 48 : button_side);
    }
    if (has_begun) {
        seam_ui_end(screen->ui);
    }
}

void seam_touch_controls_describe(void *screen, seam_ui *ui)
{
    if (seam_ui_get_device(ui) != SEAM_DEVICE_TOUCH || seam_ui_is_modal(ui)) {
        return;
    }
    add_buttons(screen, true);
    add_buttons(screen, false);
    for (uint32_t stick = 0; stick < SEAM_COUNT(sticks); stick++) {
        const char *const *actions = sticks[stick].actions;
        if (is_offered(screen, actions[0]) || is_offered(screen, actions[1]) ||
            is_offered(screen, actions[2]) || is_offered(screen, actions[3])) {
            seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_STICK, id_of(actions[0]),
                                           .place.anchor = sticks[stick].anchor});
        }
    }
}

// ---- Working them ----

static float value_of(const seam_ui *ui, const char *action)
{
    uint32_t way = 0;
    const int stick = stick_of(action, &way);
    if (stick < 0) {
        return seam_ui_hold(ui, id_of(action), NULL);
    }
    seam_vec2 push;
    seam_ui_hold(ui, id_of(sticks[stick].actions[0]), &push);
    const float ways[] = {-push.x, push.x, -push.y, push.y};
    return ways[way] > stick_deadzone ? ways[way] : 0;
}

void seam_touch_controls_drive(seam_screen *screen)
{
    seam_input *input = seam_world_input(screen->world);
    const bool is_touched = seam_ui_get_device(screen->ui) == SEAM_DEVICE_TOUCH;
    if (!is_touched && !screen->was_touched) {
        return;
    }
    screen->was_touched = is_touched;
    const char *action = NULL;
    for (uint32_t i = 0; (action = seam_input_action_name(input, i)) != NULL; i++) {
        const float value = is_touched ? value_of(screen->ui, action) : 0;
        if (value != screen->driven[i]) {
            screen->driven[i] = value;
            seam_input_drive(input, action, value);
            // It may have opened a menu.
            seam_ui_forget_pass(screen->ui);
        }
    }
}
