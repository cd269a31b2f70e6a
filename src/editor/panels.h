// The inspector's state, and its panels.
#ifndef SEAM_EDITOR_PANELS_H
#define SEAM_EDITOR_PANELS_H

#include "editor/internal.h"
#include "editor/rows.h"
#include "scene/internal.h"
#include "ui/internal.h"

#include <seam/components/authoring.h>

#define SEAM_INSPECTOR_TIMINGS 128
#define SEAM_INSPECTOR_EVENTS 128
#define SEAM_INSPECTOR_FOLDS 64

/// A value as the user last set it, which the game may have changed since.
typedef struct seam_edit {
    char *entity;
    seam_field_path path;
    char *json;
} seam_edit;

typedef struct seam_edits {
    seam_edit *items;
    uint32_t count, capacity;
} seam_edits;

typedef struct seam_tree {
    seam_rows_view list;
    seam_entity *entities;
    uint32_t count, capacity;
} seam_tree;

typedef struct seam_timing {
    char name[48];
    double seconds;      ///< Since the figures were last shown.
    double milliseconds; ///< A frame, as shown.
} seam_timing;

typedef struct seam_timings {
    seam_rows_view list;
    seam_timing items[SEAM_INSPECTOR_TIMINGS];
    uint32_t count, frames;
} seam_timings;

/// One line for each kind of event, since some come thousands of times in a frame.
typedef struct seam_event_line {
    seam_event event;
    seam_entity entity; ///< Of the last.
    uint64_t frame;
    uint32_t times;
} seam_event_line;

typedef struct seam_event_panel {
    seam_rows_view list;
    seam_subscription subscription;
    seam_event_line lines[SEAM_INSPECTOR_EVENTS]; ///< Newest first.
    uint32_t count;
} seam_event_panel;

struct seam_inspector {
    seam_world *world;
    seam_loader *loader;
    seam_allocator allocator;
    seam_canvas *canvas;
    seam_ui *ui;
    seam_editor *editor; ///< NULL unless it is part of one.
    seam_vec2 window;
    bool is_shown, shows_events;
    bool wants_step;
    seam_vec2 press;
    bool is_pressed_in_scene, wants_pick;
    seam_entity selected;
    const char *status;

    seam_tree tree;
    seam_rows_view fields;
    const seam_type *refolded[SEAM_INSPECTOR_FOLDS]; ///< Components that were opened or closed.
    uint32_t refolded_count;
    seam_edits edits;
    seam_timings timings;
    seam_event_panel log;
};

/// Never in a page, which is so spared the editor's code.
static inline bool seam_is_editing(const seam_inspector *inspector)
{
    return !SEAM_IS_PAGE && inspector->editor != NULL;
}

/// Returns whether the event was its panels'.
bool seam_inspector_offer_event(seam_inspector *inspector, const seam_input_event *event);

void seam_tree_draw(seam_inspector *inspector);
/// What the inspector calls an entity.
typedef struct seam_short_text {
    char text[96];
} seam_short_text;
seam_short_text seam_tree_label(const seam_world *world, seam_entity entity);

/// Returns the help of what is under the pointer, or NULL.
const char *seam_components_draw(seam_inspector *inspector);

typedef struct seam_short_json {
    char text[160];
} seam_short_json;

/// Draws the control for a number, a vector, a bool or a choice. When the user changes it, writes
/// the new value to `item` and to `json`, and returns true.
bool seam_control_draw(seam_inspector *inspector, const seam_field *field, void *item,
                       const void *default_item, seam_short_json *json);

/// Says what any other field but a struct holds. Returns whether that was pressed, as it can be in
/// the editor.
bool seam_summary_draw(seam_inspector *inspector, const seam_field *field, const void *item);

// An edit of an entity that no scene file has is not kept.
void seam_edits_keep(seam_inspector *inspector, const seam_field_path *path, const char *json);
bool seam_edits_have(const seam_inspector *inspector, const seam_field_path *path);
/// Those that cannot be written stay.
void seam_edits_save(seam_inspector *inspector);
void seam_edits_forget(seam_inspector *inspector);
void seam_edits_release(seam_inspector *inspector);

void seam_timings_end_frame(seam_timings *timings);
void seam_timings_draw(seam_inspector *inspector);

void seam_event_log_listen(seam_inspector *inspector, bool listens);
void seam_event_log_draw(seam_inspector *inspector);

/// The entity that is drawn at a point of the window, or null.
seam_entity seam_selection_pick(seam_inspector *inspector, seam_vec2 point);
void seam_selection_outline(const seam_inspector *inspector);

// ---- What the editor adds to the panels ----

/// Returns whether it has taken the place of both panels.
bool seam_editor_add_overlay(seam_editor *editor);
void seam_editor_add_toolbar(seam_editor *editor);
void seam_editor_add_palette(seam_editor *editor);
/// The selected entity's name, commands and components. Returns as seam_components_draw does.
const char *seam_editor_add_entity(seam_editor *editor);
void seam_editor_add_remover(seam_editor *editor, const seam_type *type);

/// Selects an entity, or makes it the parent that the user was asked for.
void seam_editor_choose(seam_editor *editor, seam_entity entity);

/// The one line that is being typed, which has the id that it was begun with.
void seam_editor_begin_typing(seam_editor *editor, uint64_t id, const char *text);
bool seam_editor_is_typing(const seam_editor *editor, uint64_t id);
/// Adds its field, and returns whether Enter was pressed there.
bool seam_editor_add_typing(seam_editor *editor);
/// Begins with a field of the struct `value`; and makes what was typed an edit.
void seam_editor_begin_field(seam_editor *editor, uint64_t id, const seam_field *field,
                             const void *value);
void seam_editor_end_field(seam_editor *editor, const seam_field_path *path,
                           const seam_field *field);

#endif
