// A world's UI: it is given each step's input before the game is, and drawn in each frame.
#include "components/ui/widgets.h"
#include "ecs/internal.h"
#include "input/internal.h"
#include "ui/internal.h"

static const seam_service screen_service = {"ui"};

seam_screen *seam_screen_of(const seam_world *world)
{
    return seam_service_get(world, &screen_service);
}

seam_ui *seam_world_ui(const seam_world *world)
{
    const seam_screen *screen = seam_screen_of(world);
    return screen != NULL ? screen->ui : NULL;
}

bool seam_system_add_ui(seam_system *system, seam_ui_source describe)
{
    seam_ui *ui = seam_world_ui(seam_system_world(system));
    return ui == NULL || seam_ui_add_source(ui, describe, system);
}

void seam_system_remove_ui(const seam_system *system, seam_ui_source describe)
{
    seam_ui *ui = seam_world_ui(seam_system_world(system));
    if (ui != NULL) {
        seam_ui_remove_source(ui, describe, system);
    }
}

// ---- Input ----

/// Outside a menu, a button must not keep the hero from jumping. Enter is always the button's.
static bool is_spoken_for(const seam_screen *screen, const char *control)
{
    return control != NULL && !seam_same_text(control, "Enter") &&
           !seam_world_clock(screen->world)->paused && seam_screen_plays_with(screen, control);
}

/// A menu's own action comes before the widgets, unless its control is typed or works an open menu.
static bool offer(seam_screen *screen, const seam_input_event *event, const char *control)
{
    seam_ui_meet(screen->ui, event);
    const bool is_needed =
        (seam_ui_wants_text(screen->ui) && event->kind == SEAM_INPUT_KEY_DOWN) ||
        (seam_ui_is_modal(screen->ui) && seam_ui_is_navigation(screen->ui, event));
    if (seam_bindings_take_event(screen, event, control) ||
        (!is_needed && seam_menus_take_control(screen, control))) {
        seam_ui_forget_pass(screen->ui);
        return true;
    }
    return seam_ui_take_event(screen->ui, event, is_spoken_for(screen, control));
}

static bool filter(void *user, const seam_input_event *event, const char *control)
{
    seam_screen *screen = user;
    // A recording may have told of another window since the step began.
    seam_ui_set_window(screen->ui, seam_input_window(seam_world_input(screen->world)));
    const bool is_taken = offer(screen, event, control);
    seam_touch_controls_drive(screen);
    return is_taken;
}

// ---- The systems ----

static void prepare(const seam_screen *screen)
{
    seam_ui_set_canvas(screen->ui, seam_world_canvas(screen->world));
    seam_screen_apply_theme(screen);
}

static seam_vec2 window_of(const seam_world *world)
{
    if (seam_world_canvas(world) == NULL) {
        return (seam_vec2){1280, 720};
    }
    const seam_layer_size size = seam_canvas_size(seam_world_canvas(world));
    return (seam_vec2){size.width, size.height};
}

static void begin_step(seam_system *system, float dt)
{
    seam_screen *screen = seam_system_state(system);
    seam_input *input = seam_world_input(screen->world);
    prepare(screen);
    seam_menus_settle(screen);
    if (input != NULL) {
        seam_input_set_filter(input, (seam_input_filter){filter, screen});
        seam_input_set_window(input, window_of(screen->world));
        seam_bindings_advance(screen, dt);
        seam_ui_advance(screen->ui, seam_input_window(input), dt);
    }
}

static void draw(seam_system *system, float dt)
{
    (void)dt;
    const seam_screen *screen = seam_screen_of(seam_system_world(system));
    prepare(screen);
    seam_ui_draw(screen->ui);
}

static seam_query *query_of(seam_world *world, const seam_type *type)
{
    seam_query *query =
        seam_query_create(world, &(seam_query_desc){{{type}}, .skip_disabled = true});
    // A game may well have had a Button or a Menu of its own.
    seam_world_yield_name(world, type);
    return query;
}

static void shut_down(seam_system *system)
{
    seam_screen *screen = seam_system_state(system);
    const seam_allocator *allocator = seam_world_allocator(screen->world);
    if (seam_world_input(screen->world) != NULL) {
        seam_input_set_filter(seam_world_input(screen->world), (seam_input_filter){0});
    }
    for (uint32_t i = 0; i < SEAM_WIDGET_CLASSES; i++) {
        seam_query_destroy(screen->queries[i]);
    }
    seam_query_destroy(screen->menus);
    seam_query_destroy(screen->themes);
    seam_ui_destroy(screen->ui);
    seam_index_map_release(&screen->met_menus, allocator);
    seam_free(allocator, screen->roots);
    seam_free(allocator, screen->text);
    seam_service_provide(screen->world, &screen_service, NULL);
}

static bool initialize(seam_system *system)
{
    seam_screen *screen = seam_system_state(system);
    seam_world *world = seam_system_world(system);
    *screen = (seam_screen){
        world, system, seam_ui_create(&(seam_ui_desc){*seam_world_context(world), "hud"}, NULL),
        .menus = query_of(world, &seam_ui_menu_type),
        .themes = query_of(world, &seam_ui_style_type)};
    bool is_whole = screen->ui != NULL && screen->menus != NULL && screen->themes != NULL;
    for (uint32_t i = 0; is_whole && i < SEAM_WIDGET_CLASSES; i++) {
        screen->queries[i] = query_of(world, seam_widget_classes[i]->type);
        is_whole = screen->queries[i] != NULL;
    }
    if (is_whole && seam_ui_add_source(screen->ui, seam_screen_describe, screen) &&
        seam_ui_add_source(screen->ui, seam_touch_controls_describe, screen) &&
        seam_service_provide(world, &screen_service, screen)) {
        return true;
    }
    shut_down(system);
    return false;
}

bool seam_screen_install(seam_world *world)
{
    static const seam_system_desc step_system = {
        .name = "ui.step",
        // Before the step's input is taken in.
        .phase = SEAM_PHASE_BEFORE_STEP,
        .priority = INT32_MAX,
        .unpausable = true,
        .state_size = sizeof(seam_screen),
        .initialize = initialize,
        .update = begin_step,
        .shutdown = shut_down,
    };
    static const seam_system_desc draw_system = {
        .name = "ui.draw",
        .phase = SEAM_PHASE_RENDER,
        .priority = -1, // After the game's own systems have had their turn.
        .unpausable = true,
        .update = draw,
    };
    return seam_system_add(world, &step_system) != NULL &&
           seam_system_add(world, &draw_system) != NULL;
}
