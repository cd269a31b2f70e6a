// Round, as a plaque at the top of the HUD, and at its end one in the middle.
#include "arcade/hud/plaque.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const seam_rgba WHITE = {1, 1, 1, 1};
static const seam_rgba GOLD = {1, 0.85F, 0.35F, 1};
static const seam_rgba RED = {1, 0.4F, 0.4F, 1};

/// A Round changes in every step, and a copy of it would allocate, so it is only selected.
const seam_drawer seam_round_drawer = {
    .detach = seam_plaques_detach,
    .sync = {.name = "Drawing.rounds",
             .renderable = &seam_transform_type,
             .select = {{&seam_round_type}},
             .create = seam_plaques_create,
             .apply = seam_drawing_leave_to_follower,
             .needs_new_node = seam_drawing_keep_node},
    .needs_canvas = true,
};

/// Two centred lines, either of which may be empty.
static void show_lines(seam_canvas *canvas, seam_plaque *plaque, seam_canvas_text lines[2],
                       float padding, seam_vec2 pin)
{
    seam_vec2 sizes[2] = {{0}};
    for (uint32_t i = 0; i < 2; i++) {
        lines[i].anchor.x = 0.5F;
        lines[i].align = SEAM_CANVAS_ALIGN_CENTER;
        if (lines[i].text != NULL && lines[i].text[0] != '\0') {
            sizes[i] = seam_canvas_measure_text(canvas, &lines[i]);
        }
    }
    const float widest = fmaxf(sizes[0].x, sizes[1].x);
    const seam_vec2 size = {widest > 0 ? widest + 3 * padding : 0,
                            sizes[0].y + sizes[1].y + 2 * padding};
    seam_plaque_place(canvas, plaque, size, pin);
    seam_plaque_write(canvas, plaque, 0, &lines[0], (seam_vec2){size.x / 2, padding});
    seam_plaque_write(canvas, plaque, 1, &lines[1], (seam_vec2){size.x / 2, padding + sizes[0].y});
}

static void show_goal(seam_canvas *canvas, seam_plaque *plaque, const seam_round *round)
{
    const int left = (int)seam_clamp(ceilf(round->time_limit - round->seconds), 0, 359999);
    char clock[16] = "";
    if (round->time_limit > 0) {
        (void)snprintf(clock, sizeof clock, "%d:%02d", left / 60, left % 60);
    }
    const bool is_urgent = left <= 10 && !round->survive;
    seam_canvas_text lines[] = {{round->goal_text, 15, {1, 1, 1, 0.85F}},
                                {clock, 26, is_urgent ? RED : WHITE}};
    show_lines(canvas, plaque, lines, 9, (seam_vec2){0.5F, 0});
}

static void show_end(seam_canvas *canvas, seam_plaque *plaque, const seam_round *round)
{
    const bool is_won = round->state == SEAM_ROUND_WON;
    const char *key = round->restart_key != NULL ? round->restart_key : "";
    char hint[32] = "";
    if (key[0] != '\0') {
        (void)snprintf(hint, sizeof hint, "%.12s to play again",
                       strncmp(key, "Key", 3) == 0 ? key + 3 : key);
    }
    seam_canvas_text lines[] = {
        {is_won ? round->win_text : round->lose_text, 54, is_won ? GOLD : RED}, {hint, 18, WHITE}};
    show_lines(canvas, plaque, lines, 26, (seam_vec2){0.5F, 0.42F});
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    const seam_round *round = loop->values[0];
    seam_plaques *plaques = seam_node_pointer(
        seam_registry_get(drawing->registries[SEAM_DRAWN_ROUNDS], loop->entities[0]));
    if (plaques == NULL) {
        return;
    }
    show_goal(drawing->canvas, &plaques->first, round);
    if (round->state != SEAM_ROUND_PLAYING) {
        show_end(drawing->canvas, &plaques->second, round);
    } else if (plaques->second.plate.id != 0) {
        seam_canvas_set_visible(drawing->canvas, plaques->second.plate, false);
    }
}

const seam_system_desc seam_round_follower = {
    .name = "Drawing.writeRounds",
    .query.terms = {{&seam_round_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -1,
    .unpausable = true,
    .each_entity = follow,
};
