// The hierarchy of entities, as widgets.
#include "components/ui/widgets.h"
#include "ecs/internal.h"

#include <stdlib.h>

/// The widgets of one entity are in this order, inside its Panel if it has one.
const seam_widget_class *const seam_widget_classes[SEAM_WIDGET_CLASSES] = {
    &seam_panel_class,        &seam_picture_class,    &seam_label_class,
    &seam_progress_bar_class, &seam_text_field_class, &seam_slider_class,
    &seam_toggle_class,       &seam_bindings_class,   &seam_button_class,
};

static const float usual_menu_width = 380;

typedef struct seam_screen_root {
    uint64_t birth;
    seam_entity entity;
} seam_screen_root;

/// One pass, and the one thing that the player did in it.
typedef struct tree_walk {
    seam_screen *screen;
    uint32_t depth; ///< Of the panels that are open.
    const seam_widget_class *worked;
    seam_widget_call call;
    seam_ui_response response;
} tree_walk;

static uint64_t id_of(seam_entity entity, uint32_t class_index)
{
    return seam_hash_number(entity.id) + class_index;
}

bool seam_entity_widget_box(const seam_world *world, seam_entity entity, seam_canvas_box *box)
{
    const seam_ui *ui = seam_world_ui(world);
    for (uint32_t i = 0; ui != NULL && i < SEAM_WIDGET_CLASSES; i++) {
        if (seam_ui_find(ui, id_of(entity, i), box)) {
            return true;
        }
    }
    return false;
}

// ---- Walking ----

/// All but its Panel.
static void add_own_widgets(tree_walk *walk, seam_entity entity)
{
    for (uint32_t i = 1; i < SEAM_WIDGET_CLASSES; i++) {
        const seam_widget_class *class = seam_widget_classes[i];
        const seam_widget_basics *basics =
            seam_entity_get_enabled(walk->screen->world, entity, class->type);
        if (basics == NULL || !basics->visible) {
            continue;
        }
        const seam_widget_call call = {walk->screen, entity, basics, id_of(entity, i)};
        const seam_ui_response response = class->describe(&call);
        if (response.was_pressed || response.was_changed) {
            walk->worked = class;
            walk->call = call;
            walk->response = response;
        }
    }
}

static const seam_ui_panel *panel_of(const seam_world *world, seam_entity entity)
{
    return SEAM_GET_ENABLED(world, entity, seam_ui_panel);
}

static bool is_menu(const seam_world *world, seam_entity entity)
{
    return SEAM_GET_ENABLED(world, entity, seam_ui_menu) != NULL;
}

/// Returns whether its children are shown.
static bool enter(tree_walk *walk, seam_entity entity)
{
    const seam_world *world = walk->screen->world;
    const seam_ui_panel *panel = panel_of(world, entity);
    if (!seam_entity_is_active(world, entity) || is_menu(world, entity) ||
        (panel != NULL && !panel->basics.visible)) {
        return false;
    }
    if (panel != NULL) {
        seam_widget widget = seam_panel_widget(walk->screen, panel, walk->depth++ == 0);
        widget.id = id_of(entity, 0);
        seam_ui_begin(walk->screen->ui, &widget);
    }
    add_own_widgets(walk, entity);
    return true;
}

static void leave(tree_walk *walk, seam_entity entity)
{
    if (panel_of(walk->screen->world, entity) != NULL) {
        seam_ui_end(walk->screen->ui);
        walk->depth--;
    }
}

static void add_descendants(tree_walk *walk, seam_entity top)
{
    const seam_world *world = walk->screen->world;
    seam_entity parent = top;
    seam_entity entity = seam_entity_first_child(world, top);
    while (entity.id != 0 || parent.id != top.id) {
        if (entity.id == 0) {
            leave(walk, parent);
            entity = seam_entity_next_sibling(world, parent);
            parent = seam_entity_parent(world, parent);
        } else if (enter(walk, entity)) {
            parent = entity;
            entity = seam_entity_first_child(world, entity);
        } else {
            entity = seam_entity_next_sibling(world, entity);
        }
    }
}

// ---- Roots ----

static bool is_root(const seam_world *world, seam_entity entity)
{
    for (seam_entity above = entity; above.id != 0; above = seam_entity_parent(world, above)) {
        if (is_menu(world, above) || !seam_entity_is_active(world, above) ||
            (above.id != entity.id && panel_of(world, above) != NULL)) {
            return false;
        }
    }
    return true;
}

static int compare_births(const void *first, const void *second)
{
    const seam_screen_root *a = first;
    const seam_screen_root *b = second;
    return (a->birth > b->birth) - (a->birth < b->birth);
}

/// Oldest first. One with several widgets is listed for each.
static uint32_t list_roots(seam_screen *screen)
{
    uint32_t count = 0;
    bool is_sorted = true;
    for (uint32_t i = 0; i < SEAM_WIDGET_CLASSES; i++) {
        seam_loop *loop = seam_query_loop(screen->queries[i]);
        while (seam_loop_next_entity(loop)) {
            const seam_entity entity = loop->entities[0];
            if (is_root(screen->world, entity) &&
                seam_reserve(seam_world_allocator(screen->world), &screen->roots,
                             &screen->root_capacity, (size_t)count + 1, sizeof *screen->roots)) {
                const uint64_t birth = seam_entity_birth(screen->world, entity);
                is_sorted &= count == 0 || screen->roots[count - 1].birth <= birth;
                screen->roots[count++] = (seam_screen_root){birth, entity};
            }
        }
    }
    if (!is_sorted) {
        qsort(screen->roots, count, sizeof *screen->roots, compare_births);
    }
    return count;
}

static void add_roots(tree_walk *walk)
{
    const uint32_t count = list_roots(walk->screen);
    const seam_screen_root *roots = walk->screen->roots;
    for (uint32_t i = 0; i < count; i++) {
        const seam_entity entity = roots[i].entity;
        if ((i == 0 || entity.id != roots[i - 1].entity.id) && enter(walk, entity) &&
            walk->depth != 0) {
            add_descendants(walk, entity);
            leave(walk, entity);
        }
    }
}

/// Returns whether the player dismissed it.
static bool add_menu(tree_walk *walk, seam_entity entity)
{
    const seam_screen *screen = walk->screen;
    const seam_ui_menu *menu = SEAM_GET(screen->world, entity, seam_ui_menu);
    const seam_ui_panel *panel = panel_of(screen->world, entity);
    seam_widget widget =
        seam_panel_widget(screen, panel != NULL ? panel : seam_ui_panel_type.defaults, true);
    widget.id = id_of(entity, 0);
    widget.is_modal = true;
    widget.place.width = widget.place.width > 0 ? widget.place.width : usual_menu_width;
    const bool is_dismissed = seam_ui_begin(screen->ui, &widget).was_dismissed;
    if (!seam_same_text(menu->title, NULL)) {
        const float size = 1.8F * seam_ui_get_theme(screen->ui)->font_size;
        seam_ui_add(screen->ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.height = 1.7F * size,
                                               .text = menu->title, .text_size = size,
                                               .align = SEAM_ALIGN_CENTER});
    }
    walk->depth = 1;
    add_own_widgets(walk, entity);
    add_descendants(walk, entity);
    seam_ui_end(screen->ui);
    return is_dismissed && menu->closable;
}

void seam_screen_describe(void *screen, seam_ui *ui)
{
    (void)ui;
    tree_walk walk = {screen};
    const seam_entity menu = seam_menus_top(screen);
    if (menu.id == 0) {
        add_roots(&walk);
    } else if (add_menu(&walk, menu)) {
        seam_menu_set_open(screen, menu, false);
    }
    if (walk.worked != NULL && walk.worked->react != NULL) {
        walk.worked->react(&walk.call, &walk.response);
    }
}
