// What the HUD's panels share: a node of the canvas that holds a plate and some lines of text.
#ifndef SEAM_ARCADE_HUD_PANEL_H
#define SEAM_ARCADE_HUD_PANEL_H

#include <seam/arcade.h>

#define SEAM_HUD_PANEL_TEXTS (1 + 2 * SEAM_MAX_SCOREBOARD_ROWS)

typedef struct seam_hud_panel {
    seam_canvas_node plate;
    seam_canvas_node texts[SEAM_HUD_PANEL_TEXTS]; ///< Each is made when it is first written.
} seam_hud_panel;

/// The panels of one entity; a Scoreboard uses only the first.
typedef struct seam_hud_panels {
    seam_hud_panel first, second;
} seam_hud_panels;

/// The callbacks of a sync whose nodes are seam_hud_panels.
seam_node seam_hud_panels_create(void *world, const seam_sync_view *view);
void seam_hud_panels_detach(void *world, seam_node node);

/// Gives the plate a size, and puts the point `pin` of it at that point of the window, inside a
/// margin. Texts count from its top left corner.
void seam_hud_panel_place(seam_canvas *canvas, seam_hud_panel *panel, seam_vec2 size,
                          seam_vec2 pin);

void seam_hud_panel_write(seam_canvas *canvas, seam_hud_panel *panel, uint32_t index,
                          const seam_canvas_text *text, seam_vec2 position);

/// Hides the texts from this one on.
void seam_hud_panel_end(seam_canvas *canvas, const seam_hud_panel *panel, uint32_t count);

#endif
