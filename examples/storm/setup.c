// Registers the game's components, and shows what they cost in a corner of the window.
#include "storm.h"

#include <stdio.h>

static bool make_counter(seam_system *system)
{
    seam_canvas *canvas = seam_world_canvas(seam_system_world(system));
    seam_canvas_node *counter = seam_system_state(system);
    // Its first words are as long as any, so that it never needs more memory.
    const seam_canvas_text style = {
        .text = "99999 bullets, 999999 events a step",
        .size = 15,
        .color = {0.75F, 0.75F, 0.9F, 1},
        .anchor = {1, 1},
    };
    *counter = seam_canvas_add_text(canvas, seam_canvas_root(canvas, "hud"), &style);
    return seam_canvas_set_pin(canvas, *counter, (seam_vec2){1, 1}) &&
           seam_canvas_set_position(canvas, *counter, (seam_vec2){-16, -18});
}

static void show_counter(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const storm_tally tally = storm_last_tally(world);
    char text[64];
    (void)snprintf(text, sizeof text, "%u bullets, %u events a step", tally.shots,
                   tally.deliveries);
    seam_canvas_set_string(seam_world_canvas(world), *(seam_canvas_node *)seam_system_state(system),
                           text);
}

static const seam_system_desc counter_system = {
    .name = "Counter",
    .phase = SEAM_PHASE_FRAME,
    .state_size = sizeof(seam_canvas_node),
    .initialize = make_counter,
    .update = show_counter,
};

bool storm_setup(seam_game *game, void *user)
{
    (void)user;
    return seam_loader_register(seam_game_loader(game), &storm_fountain_registration) &&
           seam_loader_register(seam_game_loader(game), &storm_shot_registration) &&
           seam_system_add(seam_game_world(game), &counter_system) != NULL;
}
