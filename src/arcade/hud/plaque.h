// What the HUD's panels share: a node of the canvas that holds a plate and some lines of text.
#ifndef SEAM_ARCADE_HUD_PLAQUE_H
#define SEAM_ARCADE_HUD_PLAQUE_H

#include "components/draw.h"

#define SEAM_PLAQUE_TEXTS (1 + 2 * SEAM_MAX_SCOREBOARD_ROWS)

typedef struct seam_plaque {
    seam_canvas_node plate;
    seam_canvas_node texts[SEAM_PLAQUE_TEXTS]; ///< Each is made when it is first written.
} seam_plaque;

/// The plaques of one entity; a Scoreboard uses only the first.
typedef struct seam_plaques {
    seam_plaque first, second;
} seam_plaques;

/// The callbacks of a drawer whose nodes are seam_plaques, which a follower keeps up to date.
seam_node seam_plaques_create(void *user, const seam_sync_view *view);
void seam_plaques_detach(void *world, seam_node node);

/// Gives the plate a size, and puts the point `pin` of it at that point of the window, inside a
/// margin. Texts count from its top left corner.
void seam_plaque_place(seam_canvas *canvas, seam_plaque *plaque, seam_vec2 size, seam_vec2 pin);

void seam_plaque_write(seam_canvas *canvas, seam_plaque *plaque, uint32_t index,
                       const seam_canvas_text *text, seam_vec2 position);

/// Hides the texts from this one on.
void seam_plaque_end(seam_canvas *canvas, const seam_plaque *plaque, uint32_t count);

#endif
