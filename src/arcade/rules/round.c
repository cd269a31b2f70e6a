// Round: a goal, an end and a restart.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>
#include <stdio.h>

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
    {SEAM_ROW(hero_tag, "heroTag", STRING),
     .help = "The death of any entity with this tag loses it too, such as one that a map makes."},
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
    if (round == NULL || dead == 0) {
        return;
    }
    if (dead == round->hero.id || dead == round->boss.id ||
        (round->hero_tag != NULL &&
         seam_entity_has_tag(seam_system_world(system), message->entity, round->hero_tag))) {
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

// ---- A panel at the top of the window, and at the end one in the middle ----

static const seam_rgba GOLD = {1, 0.85F, 0.35F, 1};
static const seam_rgba RED = {1, 0.4F, 0.4F, 1};

static void add_line(seam_ui *ui, const char *text, float size, seam_rgba color)
{
    if (!seam_same_text(text, NULL)) {
        seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .text = text, .text_size = size,
                                       .text_color = color, .align = SEAM_ALIGN_CENTER});
    }
}

static void add_goal(seam_ui *ui, const seam_round *round)
{
    const int left = (int)seam_clamp(ceilf(round->time_limit - round->seconds), 0, 359999);
    char clock[16] = "";
    if (round->time_limit > 0) {
        (void)snprintf(clock, sizeof clock, "%d:%02d", left / 60, left % 60);
    } else if (seam_same_text(round->goal_text, NULL)) {
        return;
    }
    const bool is_urgent = left <= 10 && !round->survive;
    seam_ui_begin(
        ui, &(seam_widget){.place.anchor = SEAM_ANCHOR_TOP, .has_plate = true, .padding = 11});
    add_line(ui, round->goal_text, 15, (seam_rgba){0});
    add_line(ui, clock, 26, is_urgent ? RED : (seam_rgba){0});
    seam_ui_end(ui);
}

/// It never has the focus, since a player who is still jumping would press it.
static bool add_restart_button(seam_ui *ui, const seam_round *round, const seam_input *input)
{
    const seam_ui_device device = seam_ui_get_device(ui);
    const char *control = has_own_key(round) && device == SEAM_DEVICE_KEYBOARD
                              ? round->restart_key
                              : seam_input_control_for(input, "restart", device == SEAM_DEVICE_PAD);
    char words[sizeof(seam_words) + 16] = "Play again";
    if (control != NULL && device != SEAM_DEVICE_TOUCH) {
        (void)snprintf(words, sizeof words, "%s to play again", seam_name_in_words(control).text);
    }
    return seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_BUTTON, .text = words, .no_focus = true})
        .was_pressed;
}

static void describe(void *system, seam_ui *ui)
{
    const seam_round *round = current_round(system);
    if (round != NULL) {
        add_goal(ui, round);
    }
    if (round == NULL || round->state == SEAM_ROUND_PLAYING) {
        return;
    }
    const bool is_won = round->state == SEAM_ROUND_WON;
    seam_ui_begin(ui, &(seam_widget){
                          .has_plate = true, .padding = 26, .gap = 14, .align = SEAM_ALIGN_CENTER});
    add_line(ui, is_won ? round->win_text : round->lose_text, 54, is_won ? GOLD : RED);
    if (!seam_same_text(round->restart_key, NULL) &&
        add_restart_button(ui, round, seam_world_input(seam_system_world(system)))) {
        on_restart(system, NULL);
    }
    seam_ui_end(ui);
}

static bool initialize(seam_system *system)
{
    return seam_system_add_ui(system, describe);
}

static void shut_down(seam_system *system)
{
    seam_system_remove_ui(system, describe);
}

static const seam_system_desc round_system = {
    .name = "Round",
    .query.terms = {{&seam_round_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    // A restart comes after the game's own systems have had their turn.
    .priority = -900,
    .unpausable = true,
    .initialize = initialize,
    .update = update,
    .shutdown = shut_down,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
    .state_size = sizeof(bool), // Whether a restart was asked for.
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_round *round = value;
    seam_check_key(check, "restartKey", round->restart_key);
    if (round->survive && round->time_limit == 0) {
        seam_check_warn(check, "survive", "it has no effect without \"timeLimit\"");
    }
    if (!seam_same_text(round->hero_tag, NULL)) {
        seam_check_need_tag(check, round->hero_tag);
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
    .actions = "restart",
    .area = "rules",
    .example = SEAM_JSON({"Score": {}, "Round": {"goalText": "Collect 10 coins", "winScore": 10,
                          "timeLimit": 60}}),
};
