// The inspector and the editor, as a game drives them. docs/ has a page on each.
#ifndef SEAM_EDITOR_INTERNAL_H
#define SEAM_EDITOR_INTERNAL_H

#include <seam/components.h>

typedef struct seam_inspector seam_inspector;

/// It starts hidden. The world has a canvas with a "tools" layer. NULL when memory has run out.
seam_inspector *seam_inspector_create(seam_world *world, seam_loader *loader);

/// Before the world and its canvas. NULL is ignored.
void seam_inspector_destroy(seam_inspector *inspector);

/// Edits that were not saved are remembered while it is hidden.
void seam_inspector_show(seam_inspector *inspector, bool shown);

/// These four take NULL as a hidden one.
bool seam_inspector_is_shown(const seam_inspector *inspector);
/// Returns whether the event was the inspector's, and so is not the game's.
bool seam_inspector_take_event(seam_inspector *inspector, const seam_input_event *event);
/// Between the world's update and drawing.
void seam_inspector_update(seam_inspector *inspector, float seconds);
bool seam_inspector_wants_text(const seam_inspector *inspector);

void seam_inspector_note_span(seam_inspector *inspector, const seam_span *span);

// ---- The editor, which is the inspector with more panels ----

typedef struct seam_editor seam_editor;

/// What it asks of its game. The cause of a failure is the loader's error.
typedef struct seam_editor_host {
    bool (*load)(void *user);   ///< Replaces the world with the scene that is edited.
    bool (*reload)(void *user); ///< Applies what has changed in that.
    void (*quit)(void *user);
    void *user;
} seam_editor_host;

/// It loads the scene anew. NULL after a failure, which is logged.
seam_editor *seam_editor_create(seam_inspector *inspector, const seam_editor_host *host);

/// Before its inspector. Edits that are neither saved nor given up go into copies of their files.
void seam_editor_destroy(seam_editor *editor);

/// It passes the event on to its inspector. Returns whether the event is not the game's.
bool seam_editor_take_event(seam_editor *editor, const seam_input_event *event);

// The rest take NULL, as destroying does, for a game that is not being edited.

/// Around the world's update.
void seam_editor_begin_frame(seam_editor *editor, float seconds);
void seam_editor_end_frame(seam_editor *editor);
bool seam_editor_is_playing(const seam_editor *editor);
/// With unsaved work it asks the user instead.
bool seam_editor_may_quit(seam_editor *editor);

#endif
