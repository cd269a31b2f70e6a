// Round: a goal, an end and a restart.
#include "arcade/hud/panel.h"

#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COMPONENT seam_round

static const char *const states[] = {"playing", "won", "lost", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(goal_text, "goalText", STRING), .help = "The words at the top of the window."},
    {SEAM_ROW(win_text, "winText", STRING),
     .help = "The words in the middle of the window after a win."},
    {SEAM_ROW(lose_text, "loseText", STRING),
     .help = "The words in the middle of the window after a loss."},
    {SEAM_ROW(win_score, "winScore", DOUBLE),
     .help = "Above 0, the round is won when any score reaches this."},
    {SEAM_AMOUNT(time_limit, "timeLimit"),
     .help = "The seconds until the round is lost; 0 is no limit."},
    {SEAM_ROW(survive, "survive", BOOL),
     .help = "Whether reaching timeLimit wins the round rather than loses it."},
    {SEAM_ROW(hero, "hero", ENTITY), .help = "The entity whose death loses the round."},
    {SEAM_ROW(boss, "boss", ENTITY), .help = "The entity whose death wins the round."},
    {SEAM_ROW(restart_key, "restartKey", STRING),
     .help = "The key that restarts the round at any time. KeyR stands for the keys of the action "
             "restart, whose buttons work with any key. Empty turns all that off."},
    {SEAM_STATE(state, "state", ENUM), .choices = states,
     .help = "Whether the round is being played, won or lost."},
    {SEAM_STATE(seconds, "seconds", FLOAT), .help = "The seconds that have been played."},
};

static const seam_round defaults = {
    .win_text = "You win!", .lose_text = "Game over", .restart_key = "KeyR"};

const seam_type seam_round_type = {
    SEAM_TYPE(seam_round, "Round", fields),
    .defaults = &defaults,
    .help = "Shows a goal and a clock, pauses the world when the game is won or lost, and restarts "
            "the scene.",
};

static void end_round(seam_system *system, seam_round_state result)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = seam_query_oldest(seam_system_query(system));
    seam_round *round = entity.id != 0 ? seam_entity_edit(world, entity, &seam_round_type) : NULL;
    if (round != NULL && round->state == SEAM_ROUND_PLAYING) {
        round->state = result;
        if (result == SEAM_ROUND_LOST) {
            seam_entity_add_tag(world, entity, SEAM_NO_AUTOSAVE_TAG);
        }
        seam_world_set_paused(world, true);
        seam_system_emit(system, result == SEAM_ROUND_WON ? "round.won" : "round.lost", entity);
    }
}

static void on_win(void *system, const seam_message *message)
{
    (void)message;
    end_round(system, SEAM_ROUND_WON);
}

static void on_lose(void *system, const seam_message *message)
{
    (void)message;
    end_round(system, SEAM_ROUND_LOST);
}

static void on_restart(void *system, const seam_message *message)
{
    (void)message;
    *(bool *)seam_system_state(system) = true;
}

static const seam_round *current_round(const seam_system *system)
{
    return seam_entity_get(seam_system_world(system), seam_query_oldest(seam_system_query(system)),
                           &seam_round_type);
}

static void on_death(void *system, const seam_message *message)
{
    const seam_round *round = current_round(system);
    const uint64_t dead = message->entity.id;
    if (round != NULL && dead != 0 && (dead == round->hero.id || dead == round->boss.id)) {
        end_round(system, dead == round->boss.id ? SEAM_ROUND_WON : SEAM_ROUND_LOST);
    }
}

static void judge(seam_system *system, seam_round *round, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_clock *clock = seam_world_clock(world);
    dt = clock->paused ? 0 : dt * clock->time_scale;
    round->seconds = seam_seconds_add(round->seconds, dt);
    if (round->win_score > 0 && seam_world_score(world, NULL) >= round->win_score) {
        end_round(system, SEAM_ROUND_WON);
    } else if (round->time_limit > 0 &&
               seam_seconds_reached(round->seconds, round->time_limit, dt)) {
        end_round(system, round->survive ? SEAM_ROUND_WON : SEAM_ROUND_LOST);
    }
}

static bool has_own_key(const seam_round *round)
{
    return !seam_same_text(round->restart_key, defaults.restart_key);
}

static bool asks_for_restart(const seam_input *input, const seam_round *round)
{
    if (!has_own_key(round)) {
        return seam_input_action(input, "restart").pressed;
    }
    const seam_action_filter pad = {.no_keys = true};
    return !seam_same_text(round->restart_key, NULL) &&
           (seam_input_was_pressed(input, round->restart_key) ||
            seam_input_filter_action(input, "restart", &pad).pressed);
}

static void update(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    bool *wants_restart = seam_system_state(system);
    seam_round *round = seam_world_edit_oldest(world, &seam_round_type);
    if (round != NULL && round->state == SEAM_ROUND_PLAYING) {
        judge(system, round, dt);
    }
    const bool restarts =
        *wants_restart || (round != NULL && asks_for_restart(seam_world_input(world), round));
    *wants_restart = false;
    if (restarts && seam_world_loader(world) != NULL &&
        seam_loader_restart(seam_world_loader(world)) != NULL) {
        seam_world_set_paused(world, false);
    }
}

static bool has_ended(const seam_world *world, seam_entity entity)
{
    const seam_round *round = seam_entity_get(world, entity, &seam_round_type);
    return round != NULL && round->state != SEAM_ROUND_PLAYING && !seam_world_is_restoring(world);
}

// The pause comes and goes with the Round that has ended. A saved game has its own clock.

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_ensure_transform(system, entity);
    if (has_ended(seam_system_world(system), entity)) {
        seam_world_set_paused(seam_system_world(system), true);
    }
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    if (has_ended(seam_system_world(system), entity)) {
        seam_world_set_paused(seam_system_world(system), false);
    }
}

static const seam_system_desc round_system = {
    .name = "Round",
    .query.terms = {{&seam_round_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    // A restart comes after the game's own systems have had their turn.
    .priority = -900,
    .unpausable = true,
    .update = update,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
    .state_size = sizeof(bool), // Whether a restart was asked for.
};

// ---- The sync: a panel at the top of the HUD, and at the end one in the middle ----

static const seam_rgba WHITE = {1, 1, 1, 1};
static const seam_rgba GOLD = {1, 0.85F, 0.35F, 1};
static const seam_rgba RED = {1, 0.4F, 0.4F, 1};

/// Two centred lines, either of which may be empty.
static void show_lines(seam_canvas *canvas, seam_hud_panel *panel, seam_canvas_text lines[2],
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
    seam_hud_panel_place(canvas, panel, size, pin);
    seam_hud_panel_write(canvas, panel, 0, &lines[0], (seam_vec2){size.x / 2, padding});
    seam_hud_panel_write(canvas, panel, 1, &lines[1],
                         (seam_vec2){size.x / 2, padding + sizes[0].y});
}

static void show_goal(seam_canvas *canvas, seam_hud_panel *panel, const seam_round *round)
{
    const int left = (int)seam_clamp(ceilf(round->time_limit - round->seconds), 0, 359999);
    char clock[16] = "";
    if (round->time_limit > 0) {
        (void)snprintf(clock, sizeof clock, "%d:%02d", left / 60, left % 60);
    }
    const bool is_urgent = left <= 10 && !round->survive;
    seam_canvas_text lines[] = {{round->goal_text, 15, {1, 1, 1, 0.85F}},
                                {clock, 26, is_urgent ? RED : WHITE}};
    show_lines(canvas, panel, lines, 9, (seam_vec2){0.5F, 0});
}

static void show_end(seam_canvas *canvas, seam_hud_panel *panel, const seam_round *round,
                     const seam_input *input)
{
    const bool is_won = round->state == SEAM_ROUND_WON;
    const char *key =
        has_own_key(round) ? round->restart_key : seam_input_binding(input, "restart", 0);
    char hint[40] = "";
    if (!seam_same_text(key, NULL)) {
        (void)snprintf(hint, sizeof hint, "%.20s to play again",
                       strncmp(key, "Key", 3) == 0 ? key + 3 : key);
    }
    seam_canvas_text lines[] = {
        {is_won ? round->win_text : round->lose_text, 54, is_won ? GOLD : RED}, {hint, 18, WHITE}};
    show_lines(canvas, panel, lines, 26, (seam_vec2){0.5F, 0.42F});
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const seam_round *round = view->renderable;
    seam_hud_panels *panels = seam_node_pointer(node);
    show_goal(canvas, &panels->first, round);
    if (round->state != SEAM_ROUND_PLAYING) {
        show_end(canvas, &panels->second, round, seam_world_input(world));
    } else if (panels->second.plate.id != 0) {
        seam_canvas_set_visible(canvas, panels->second.plate, false);
    }
}

static const seam_sync_desc sync = {
    .name = "Round.sync",
    .renderable = &seam_round_type,
    .create = seam_hud_panels_create,
    .apply = apply,
    .detach = seam_hud_panels_detach,
    .every_frame = true,
    .priority = -1, // After the game's own systems have had their turn.
    .service = &seam_canvas_service,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_round *round = value;
    seam_check_key(check, "restartKey", round->restart_key);
    if (round->survive && round->time_limit == 0) {
        seam_check_warn(check, "survive", "it has no effect without \"timeLimit\"");
    }
    if (round->win_score > 0) {
        seam_check_need_in_scene(check, &seam_score_type);
    }
}

const seam_registration seam_round_registration = {
    &seam_round_type,
    {&round_system},
    SEAM_EMITS({"round.won", NULL, "The round was won, and the world is paused."},
               {"round.lost", NULL, "The round was lost, and the world is paused."}),
    SEAM_HEARS({"round.win", NULL, "Wins the round.", on_win},
               {"round.lose", NULL, "Loses the round.", on_lose},
               {"round.restart", NULL, "Starts the scene afresh as the step ends.", on_restart},
               {"health.died", &seam_health_payload_type,
                "Ends the round, if the entity is its hero or its boss.", on_death}),
    .check = check_value,
    .is_unique = true,
    .sync = &sync,
    .area = "rules",
    .example = SEAM_JSON({"Score": {}, "Round": {"goalText": "Collect 10 coins", "winScore": 10,
                          "timeLimit": 60}}),
};
