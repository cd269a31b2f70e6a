// The inspector's state, and its panels.
#ifndef SEAM_EDITOR_PANELS_H
#define SEAM_EDITOR_PANELS_H

#include "editor/internal.h"
#include "editor/rows.h"
#include "scene/internal.h"

#define SEAM_INSPECTOR_TIMINGS 128
#define SEAM_INSPECTOR_EVENTS 128
#define SEAM_INSPECTOR_FOLDS 64

/// A value as the user last set it, which the game may have changed since.
typedef struct seam_edit {
    char *entity;
    seam_field_path path;
    char json[160];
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

void seam_tree_draw(seam_inspector *inspector);
/// What the inspector calls an entity.
typedef struct seam_short_text {
    char text[96];
} seam_short_text;
seam_short_text seam_tree_label(const seam_world *world, seam_entity entity);

/// Returns the help of what is under the pointer, or NULL.
const char *seam_components_draw(seam_inspector *inspector);

/// Draws the control for a field that is not a struct. When the user changes it, writes the new
/// value to `item` and its JSON to `edit`, and returns true.
bool seam_control_draw(seam_inspector *inspector, const seam_field *field, void *item,
                       const void *default_item, seam_edit *edit);

// An edit of an entity that no scene file has is not kept.
void seam_edits_keep(seam_inspector *inspector, const seam_edit *edit);
bool seam_edits_have(const seam_inspector *inspector, const seam_field_path *path);
/// Those that cannot be written stay.
void seam_edits_save(seam_inspector *inspector);
void seam_edits_release(seam_inspector *inspector);

void seam_timings_end_frame(seam_timings *timings);
void seam_timings_draw(seam_inspector *inspector);

void seam_event_log_listen(seam_inspector *inspector, bool listens);
void seam_event_log_draw(seam_inspector *inspector);

/// The entity that is drawn at a point of the window, or null.
seam_entity seam_selection_pick(seam_inspector *inspector, seam_vec2 point);
void seam_selection_outline(const seam_inspector *inspector);

#endif
