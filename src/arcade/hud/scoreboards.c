// Scoreboard, as a plaque in a corner of the HUD.
#include "arcade/hud/plaque.h"
#include "arcade/hud/scoreboard.h"

#include <math.h>

const seam_drawer seam_scoreboard_drawer = {
    .detach = seam_plaques_detach,
    .sync = {.name = "Drawing.scoreboards",
             .renderable = &seam_scoreboard_type,
             .create = seam_plaques_create,
             .apply = seam_drawing_leave_to_follower,
             .needs_new_node = seam_drawing_keep_node},
    .needs_canvas = true,
};

static seam_canvas_text name_of(const seam_scoreboard_row *row, float size)
{
    return (seam_canvas_text){row->name, size, {row->color.r, row->color.g, row->color.b, 1}};
}

static seam_canvas_text score_of(const seam_scoreboard_row *row, float size)
{
    return (seam_canvas_text){row->score_text, size, {1, 1, 1, 1}, {1, 0}};
}

/// It has room for four digits from the start, so that it does not twitch as scores grow.
static float width_of(seam_canvas *canvas, const seam_scoreboard_sheet *sheet, float size)
{
    float width = 0;
    for (uint32_t i = 0; i < sheet->count; i++) {
        const seam_canvas_text name = name_of(&sheet->rows[i], size);
        const seam_canvas_text score = score_of(&sheet->rows[i], size);
        width = fmaxf(width, seam_canvas_measure_text(canvas, &name).x + size +
                                 fmaxf(seam_canvas_measure_text(canvas, &score).x, 2.6F * size));
    }
    return width;
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    const seam_scoreboard *board = loop->values[0];
    seam_plaques *plaques = seam_node_pointer(
        seam_registry_get(drawing->registries[SEAM_DRAWN_SCOREBOARDS], loop->entities[0]));
    if (plaques == NULL) {
        return;
    }
    seam_canvas *canvas = drawing->canvas;
    seam_scoreboard_sheet sheet;
    seam_scoreboard_fill(drawing->world, board, &sheet);
    const float size = seam_clamp(board->font_size, 1, 256);
    const float padding = 0.65F * size;
    const float row_height = 1.3F * size;
    const seam_canvas_text title = {board->title, 0.65F * size, {1, 1, 1, 0.6F}};
    const float top = padding + (board->title != NULL && board->title[0] != '\0' ? size : 0);
    const float width =
        fmaxf(width_of(canvas, &sheet, size), seam_canvas_measure_text(canvas, &title).x) +
        2 * padding;
    const seam_vec2 pin = {(float)(board->position & 1), (float)(board->position >> 1 & 1)};
    seam_plaque_place(canvas, &plaques->first,
                      (seam_vec2){width, top + row_height * (float)sheet.count + 0.7F * padding},
                      pin);
    seam_plaque_write(canvas, &plaques->first, 0, &title, (seam_vec2){padding, padding});
    for (uint32_t i = 0; i < sheet.count; i++) {
        const seam_canvas_text name = name_of(&sheet.rows[i], size);
        const seam_canvas_text score = score_of(&sheet.rows[i], size);
        const float y = top + row_height * (float)i;
        seam_plaque_write(canvas, &plaques->first, 1 + 2 * i, &name, (seam_vec2){padding, y});
        seam_plaque_write(canvas, &plaques->first, 2 + 2 * i, &score,
                          (seam_vec2){width - padding, y});
    }
    seam_plaque_end(canvas, &plaques->first, 1 + 2 * sheet.count);
}

const seam_system_desc seam_scoreboard_follower = {
    .name = "Drawing.writeScores",
    .query.terms = {{&seam_scoreboard_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -1,
    .unpausable = true,
    .each_entity = follow,
};
