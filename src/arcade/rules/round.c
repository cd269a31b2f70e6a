// Round: a goal, an end and a restart.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_round

static const char *const states[] = {"playing", "won", "lost", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(goal_text, "goalText", STRING), .help = "At the top of the window"},
    {SEAM_ROW(win_text, "winText", STRING), .help = "In its middle, after a win"},
    {SEAM_ROW(lose_text, "loseText", STRING), .help = "And after a loss"},
    {SEAM_ROW(win_score, "winScore", DOUBLE), .help = "Above 0, any owner's reaching it wins"},
    {SEAM_AMOUNT(time_limit, "timeLimit"), .help = "Seconds until it is lost; 0 is never"},
    {SEAM_ROW(survive, "survive", BOOL), .help = "Reaching the limit wins instead"},
    {SEAM_ROW(hero, "hero", ENTITY), .help = "Its health.died loses"},
    {SEAM_ROW(boss, "boss", ENTITY), .help = "Its health.died wins"},
    {SEAM_ROW(restart_key, "restartKey", STRING),
     .help = "Restarts at any time, as does a pad's Start. Empty turns both off"},
    {SEAM_ROW(state, "state", ENUM), .choices = states, .help = "Live state"},
    {SEAM_ROW(seconds, "seconds", FLOAT), .help = "Live state: played so far"},
};

static const seam_round defaults = {
    .win_text = "You win!", .lose_text = "Game over", .restart_key = "KeyR"};

const seam_type seam_round_type = {
    SEAM_TYPE(seam_round, "Round", fields),
    .defaults = &defaults,
    .help = "Shows a goal and a clock, pauses the world when the game is won or lost, and restarts "
            "the scene",
};

enum {
    WON,
    LOST,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [WON] = {"round.won", NULL, "The world is now paused"},
    [LOST] = {"round.lost", NULL, "Likewise"},
};

typedef struct round_state {
    seam_event events[EVENT_COUNT];
    bool wants_restart;
} round_state;

static void end_round(seam_system *system, seam_round_state result)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = seam_query_oldest(seam_system_query(system));
    seam_round *round = entity.id != 0 ? seam_entity_edit(world, entity, &seam_round_type) : NULL;
    if (round != NULL && round->state == SEAM_ROUND_PLAYING) {
        round->state = result;
        seam_world_set_paused(world, true);
        seam_arcade_emit(system, result == SEAM_ROUND_WON ? WON : LOST, entity, NULL);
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
    ((round_state *)seam_system_state(system))->wants_restart = true;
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

static const seam_event_info hears[] = {
    {"round.win", NULL, "Wins it"},
    {"round.lose", NULL, "Loses it"},
    {"round.restart", NULL, "Starts the scene afresh as the step ends"},
    {"health.died", &seam_health_payload_type, "Of its hero or its boss"},
    {NULL},
};

static const seam_listener listeners[] = {on_win, on_lose, on_restart, on_death};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void judge(seam_system *system, seam_round *round, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_clock *clock = seam_world_clock(world);
    dt = clock->paused ? 0 : dt * clock->time_scale;
    round->seconds = seam_arcade_tick(round->seconds, dt);
    if (round->win_score > 0 && seam_world_score(world, NULL) >= round->win_score) {
        end_round(system, SEAM_ROUND_WON);
    } else if (round->time_limit > 0 && seam_arcade_is_due(round->seconds, round->time_limit, dt)) {
        end_round(system, round->survive ? SEAM_ROUND_WON : SEAM_ROUND_LOST);
    }
}

static bool asks_for_restart(const seam_input *input, const seam_round *round)
{
    return !seam_arcade_same_text(round->restart_key, NULL) &&
           (seam_input_was_pressed(input, round->restart_key) ||
            seam_input_pad(input, 0)->buttons[SEAM_PAD_START].pressed);
}

static void update(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    round_state *state = seam_system_state(system);
    seam_round *round = seam_commons_edit_oldest(world, &seam_round_type);
    if (round != NULL && round->state == SEAM_ROUND_PLAYING) {
        judge(system, round, dt);
    }
    const bool restarts =
        state->wants_restart || (round != NULL && asks_for_restart(seam_world_input(world), round));
    state->wants_restart = false;
    if (restarts && seam_commons_loader(world) != NULL &&
        seam_loader_restart(seam_commons_loader(world)) != NULL) {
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
    seam_arcade_ensure_transform(system, entity);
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
    .state_size = sizeof(round_state),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_round *round = value;
    seam_check_alone(check);
    seam_checks_key(check, "restartKey", round->restart_key);
    if (round->win_score > 0) {
        seam_check_need_in_scene(check, &seam_score_type);
    }
}

const seam_registration seam_round_registration = {
    &seam_round_type, {&round_system}, .emits = emits, .hears = hears, .check = check_value};
