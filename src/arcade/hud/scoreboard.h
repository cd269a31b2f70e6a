// What a Scoreboard shows, for its event and for drawing it.
#ifndef SEAM_ARCADE_HUD_SCOREBOARD_H
#define SEAM_ARCADE_HUD_SCOREBOARD_H

#include <seam/arcade.h>

/// Its rows point into itself, the board and the Score.
typedef struct seam_scoreboard_sheet {
    seam_scoreboard_row rows[SEAM_MAX_SCOREBOARD_ROWS];
    uint32_t count;
    char score_texts[SEAM_MAX_SCOREBOARD_ROWS][32];
    char color_texts[SEAM_MAX_SCOREBOARD_ROWS][24];
} seam_scoreboard_sheet;

void seam_scoreboard_fill(seam_world *world, const seam_scoreboard *board,
                          seam_scoreboard_sheet *sheet);

#endif
