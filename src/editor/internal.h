// The inspector, as a game drives it. docs/inspector.md describes it.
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

/// These three take NULL as a hidden one.
bool seam_inspector_is_shown(const seam_inspector *inspector);
/// Returns whether the event was the inspector's, and so is not the game's.
bool seam_inspector_take_event(seam_inspector *inspector, const seam_input_event *event);
/// Between the world's update and drawing.
void seam_inspector_update(seam_inspector *inspector);

void seam_inspector_note_span(seam_inspector *inspector, const seam_span *span);

#endif
