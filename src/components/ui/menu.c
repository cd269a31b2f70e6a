// Menu: which one is shown, and the pause that goes with it.
#include "components/internal.h"
#include "components/ui/widgets.h"
#include "ecs/internal.h"
#include "input/internal.h"

#include <string.h>

#define COMPONENT seam_ui_menu

static const seam_field fields[] = {
    {SEAM_ROW(title, "title", STRING), .help = "The words at its top."},
    {SEAM_ROW(open, "open", BOOL),
     .help = "Whether it is open. Unless given, it is, if it has neither action nor openOn."},
    {SEAM_ROW(action, "action", STRING),
     .help = "The action, such as pause, that opens and closes it."},
    {SEAM_ROW(open_on, "openOn", STRING), .names_event = true, .help = "The event that opens it."},
    {SEAM_ROW(closable, "closable", BOOL),
     .help = "Whether Escape, a pad's east button and its action close it."},
    {SEAM_ROW(pause, "pause", BOOL), .help = "Whether the world is paused while it is open."},
    {SEAM_ROW(once, "once", BOOL),
     .help =
         "Whether it starts closed after a restart and in later levels, as a title screen does."},
    {SEAM_WHOLE(order, "order", INT32_MAX), .is_state = true,
     .help = "Of the open menus, the one with the highest is shown."},
};

static const seam_ui_menu defaults = {.open = true, .closable = true, .pause = true};

static void complete(void *value, seam_field_set given)
{
    seam_ui_menu *menu = value;
    if (!seam_type_was_given(&seam_ui_menu_type, given, "open")) {
        menu->open = seam_same_text(menu->action, NULL) && seam_same_text(menu->open_on, NULL);
    }
}

const seam_type seam_ui_menu_type = {
    SEAM_TYPE(seam_ui_menu, "Menu", fields),
    .defaults = &defaults,
    .help = "A column of its descendants' widgets that has the window and all input while it is "
            "open. A Panel on its entity gives it another layout or look.",
    .complete = complete,
};

// ---- Which are open ----

typedef struct menu_census {
    seam_entity top;
    int32_t highest;
    seam_entity unsettled; ///< The oldest whose `open` has changed.
    bool pauses;
} menu_census;

static menu_census take_census(const seam_screen *screen)
{
    menu_census census = {.highest = -1};
    seam_loop *loop = seam_query_loop(screen->menus);
    while (seam_loop_next_entity(loop)) {
        const seam_ui_menu *menu = SEAM_READ(loop, 0, seam_ui_menu);
        const seam_entity entity = loop->entities[0];
        if (menu->open && (census.top.id == 0 || menu->order > census.highest)) {
            census.top = entity;
            census.highest = menu->order;
        }
        if (menu->open != (menu->order != 0) &&
            (census.unsettled.id == 0 || seam_entity_birth(screen->world, entity) <
                                             seam_entity_birth(screen->world, census.unsettled))) {
            census.unsettled = entity;
        }
        census.pauses |= menu->open && menu->pause;
    }
    return census;
}

seam_entity seam_menus_top(const seam_screen *screen)
{
    return take_census(screen).top;
}

static void hold_pause(seam_screen *screen, bool holds)
{
    if (screen->holds_pause != holds) {
        screen->holds_pause = holds;
        seam_world_hold_pause(screen->world, holds);
    }
}

void seam_menus_settle(seam_screen *screen)
{
    // Listeners that undo each other get no further than this in one go.
    const uint32_t most_changes = 64;
    menu_census census = take_census(screen);
    for (uint32_t i = 0; census.unsettled.id != 0 && i < most_changes; i++) {
        seam_ui_menu *menu = SEAM_EDIT(screen->world, census.unsettled, seam_ui_menu);
        const int32_t above = census.highest > 0 ? census.highest : 0;
        menu->order = menu->open ? above + (above < INT32_MAX) : 0;
        seam_system_emit(screen->system, menu->open ? "ui.opened" : "ui.closed", census.unsettled);
        census = take_census(screen);
    }
    hold_pause(screen, census.pauses);
}

void seam_menu_set_open(seam_screen *screen, seam_entity menu, bool is_open)
{
    if (SEAM_GET_ENABLED(screen->world, menu, seam_ui_menu) == NULL) {
        seam_entity_warn(screen->world, menu, "it has no Menu to %s", is_open ? "open" : "close");
        return;
    }
    const bool is_covered = seam_menus_top(screen).id != menu.id;
    seam_ui_menu *value = SEAM_EDIT(screen->world, menu, seam_ui_menu);
    value->open = is_open;
    value->order = is_open && is_covered ? 0 : value->order;
    seam_menus_settle(screen);
}

// ---- Actions and events ----

typedef bool (*menu_test)(const seam_screen *screen, const seam_ui_menu *menu, const char *text);

static seam_entity find_menu(const seam_screen *screen, menu_test test, const char *text)
{
    seam_entity found = {0};
    seam_loop *loop = seam_query_loop(screen->menus);
    while (seam_loop_next_entity(loop)) {
        if (found.id == 0 && test(screen, SEAM_READ(loop, 0, seam_ui_menu), text)) {
            found = loop->entities[0];
        }
    }
    return found;
}

static bool has_action(const seam_screen *screen, const seam_ui_menu *menu, const char *action)
{
    (void)screen;
    return seam_same_text(menu->action, action);
}

static bool has_control(const seam_screen *screen, const seam_ui_menu *menu, const char *control)
{
    return seam_input_is_bound(seam_world_input(screen->world), menu->action, control);
}

static bool awaits_event(const seam_screen *screen, const seam_ui_menu *menu, const char *event)
{
    (void)screen;
    return !menu->open && seam_same_text(menu->open_on, event);
}

bool seam_menus_have_action(const seam_screen *screen, const char *action)
{
    return find_menu(screen, has_action, action).id != 0;
}

bool seam_menus_take_control(seam_screen *screen, const char *control)
{
    const seam_entity top = control != NULL ? seam_menus_top(screen) : (seam_entity){0};
    if (top.id != 0) {
        const seam_ui_menu *menu = SEAM_GET(screen->world, top, seam_ui_menu);
        const bool closes = menu->closable && has_control(screen, menu, control);
        if (closes) {
            seam_menu_set_open(screen, top, false);
        }
        return closes;
    }
    const seam_entity menu =
        control != NULL ? find_menu(screen, has_control, control) : (seam_entity){0};
    // Once a round has ended, a button that both pauses and restarts should restart.
    if (menu.id == 0 ||
        (seam_world_clock(screen->world)->paused && seam_screen_plays_with(screen, control))) {
        return false;
    }
    seam_menu_set_open(screen, menu, true);
    return true;
}

static seam_screen *screen_of(const seam_system *system)
{
    return seam_screen_of(seam_system_world(system));
}

/// For an action that no control pressed, such as one on a touch screen.
static void on_action(void *system, const seam_message *message)
{
    seam_screen *screen = screen_of(system);
    const char *action = SEAM_PAYLOAD(message, seam_action_name_payload)->action;
    const seam_entity menu = find_menu(screen, has_action, action);
    if (menu.id != 0 && seam_input_is_driven(seam_world_input(screen->world), action)) {
        seam_menu_set_open(screen, menu, true);
    }
}

static void on_own_event(void *system, const seam_message *message)
{
    seam_screen *screen = screen_of(system);
    const char *event = seam_bus_event_name(message->bus, message->event);
    const seam_entity menu = find_menu(screen, awaits_event, event);
    if (menu.id != 0) {
        seam_menu_set_open(screen, menu, true);
    }
}

static void on_open(void *system, const seam_message *message)
{
    seam_menu_set_open(screen_of(system), message->entity, true);
}

static void on_close(void *system, const seam_message *message)
{
    seam_screen *screen = screen_of(system);
    const bool names_menu = seam_entity_has(screen->world, message->entity, &seam_ui_menu_type);
    const seam_entity menu = names_menu ? message->entity : seam_menus_top(screen);
    if (menu.id != 0) {
        seam_menu_set_open(screen, menu, false);
    }
}

// ---- The system ----

void seam_world_forget_menus(const seam_world *world)
{
    seam_index_map_clear(&seam_screen_of(world)->met_menus);
}

static bool was_met_before(seam_screen *screen, seam_entity entity)
{
    const char *name = seam_entity_name(screen->world, entity);
    const seam_index_key key = {name != NULL ? seam_hash_text(name, strlen(name)) : 0};
    const bool was_met = seam_index_map_get(&screen->met_menus, key) != 0;
    seam_index_map_put(&screen->met_menus, key, 1, seam_world_allocator(screen->world));
    return was_met;
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_screen *screen = screen_of(system);
    if (!seam_entity_has(screen->world, entity, &seam_ui_menu_type)) {
        return;
    }
    seam_ui_menu *menu = SEAM_EDIT(screen->world, entity, seam_ui_menu);
    if (menu->once && was_met_before(screen, entity) && !seam_world_is_restoring(screen->world)) {
        menu->open = false;
    }
    const bool pauses = menu->open && menu->pause;
    seam_system_listen_to(system, entity, menu->open_on, on_own_event);
    // The rest waits for the next step, when all of the scene is there to hear of it.
    hold_pause(screen, screen->holds_pause || pauses);
}

static const seam_system_desc menu_system = {
    .name = "ui.menus",
    .query.terms = {{&seam_ui_menu_type}},
    .entity_added = entity_added,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_ui_menu *menu = value;
    if (!seam_same_text(menu->action, NULL)) {
        seam_check_action(check, "action", menu->action);
    }
}

const seam_registration seam_ui_menu_registration = {
    &seam_ui_menu_type,
    {&menu_system},
    SEAM_EMITS({"ui.opened", NULL, "The entity's Menu has opened."},
               {"ui.closed", NULL, "The entity's Menu has closed."}),
    SEAM_HEARS({"ui.open", NULL, "Opens the entity's Menu, in front of any other.", on_open},
               {"ui.close", NULL,
                "Closes the entity's Menu, or if it has none the one that is shown.", on_close},
               {"input.actionPressed", &seam_action_name_payload_type,
                "Opens the Menu that has this action.", on_action}),
    .check = check_value,
    .area = "ui",
    .example = SEAM_JSON({"Menu": {"title": "Paused", "action": "pause"},
                          "Button": {"text": "Resume", "close": true}}),
};
