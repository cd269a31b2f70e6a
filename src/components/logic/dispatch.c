// Bringing each event to the rules that answer it, and their waits.
#include "components/logic/reactions.h"
#include "ecs/internal.h"
#include "events/internal.h"
#include "scene/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    /// Besides one for each entity, so that only rules that multiply come near it.
    MOST_WAITS = 100000,
    /// A cycle that doubles passes this width long before it is SEAM_MAX_RULE_CHAIN deep.
    DEEPEST_WIDE_CHAIN = 8,
    WIDEST_DEEP_CHAIN = 100000,
    REMEMBERED_ANSWERS = DEEPEST_WIDE_CHAIN,
};

/// Entities that have, or once had, a rule on one event.
typedef struct audience {
    seam_entity *entities;
    uint32_t count, capacity;
    uint32_t count_when_swept;
    bool is_known, concerns_all; ///< Of its event, once that has come about an entity.
} audience;

typedef struct answer {
    seam_event event;
    seam_entity entity;
} answer;

typedef struct run_list {
    seam_rule_run *items;
    uint32_t count, capacity;
} run_list;

typedef struct rule_state {
    seam_text_cache cache;
    seam_query *edited;
    /// For each event id, two: all with a rule on it, and those that hear it about others.
    audience *audiences;
    uint32_t audience_count, audience_capacity;
    seam_index_map members;  ///< By entity and audience.
    seam_index_map starting; ///< The entities that are among `waiting` to start.
    uint32_t event_count;    ///< Of the bus, when a rule last named one that it lacked; or 0.
    run_list running;        ///< A stack, since a hook may set off an event that does not queue.
    run_list waiting;
    const seam_rule_run *resuming;
    uint32_t depth;
    answer answers[REMEMBERED_ANSWERS];
    uint32_t answer_count;
    uint32_t chain;     ///< How many waves of this cascade rules have answered in.
    uint32_t last_wave; ///< The number of the last of those.
    bool has_told_of_cycle;
} rule_state;

static const seam_allocator *allocator_of(const rule_state *state)
{
    return seam_world_allocator(state->cache.world);
}

static bool push_run(rule_state *state, run_list *list, seam_rule_run run)
{
    const bool has_room = seam_reserve(allocator_of(state), &list->items, &list->capacity,
                                       list->count + 1, sizeof run);
    if (has_room) {
        list->items[list->count++] = run;
    }
    return has_room;
}

// ---- Audiences ----

static uint32_t audience_of(seam_event event, bool hears_others)
{
    return 2 * event.id + hears_others;
}

/// Drops the dead.
static void sweep(rule_state *state, uint32_t index)
{
    audience *group = &state->audiences[index];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        if (seam_entity_is_alive(state->cache.world, group->entities[i])) {
            group->entities[kept++] = group->entities[i];
        } else {
            seam_index_map_remove(&state->members, (seam_index_key){group->entities[i].id, index});
        }
    }
    group->count = group->count_when_swept = kept;
}

static void join(rule_state *state, uint32_t index, seam_entity entity)
{
    const seam_allocator *allocator = allocator_of(state);
    const seam_index_key key = {entity.id, index};
    if (seam_index_map_get(&state->members, key) != 0 ||
        !seam_reserve(allocator, &state->audiences, &state->audience_capacity, index + 1,
                      sizeof *state->audiences)) {
        return;
    }
    for (; state->audience_count <= index; state->audience_count++) {
        state->audiences[state->audience_count] = (audience){0};
    }
    audience *group = &state->audiences[index];
    if (group->count > 2 * group->count_when_swept) {
        sweep(state, index);
    }
    if (seam_reserve(allocator, &group->entities, &group->capacity, group->count + 1,
                     sizeof entity) &&
        seam_index_map_put(&state->members, key, 1, allocator)) {
        group->entities[group->count++] = entity;
    }
}

static void on_event(void *system, const seam_message *message);

/// A scene has done this for its own rules, but code may make them too.
static void define_emitted(seam_bus *bus, const seam_rule *rule)
{
    for (uint32_t i = 0; i < rule->actions.count; i++) {
        const char *name = ((const seam_rule_action *)rule->actions.items)[i].emit;
        if (!seam_same_text(name, NULL) && seam_bus_find(bus, name).id == 0) {
            seam_bus_define(bus, name, NULL);
        }
    }
}

/// Returns whether it has a rule for its start. `warns` is for an event that is not there yet.
static bool enrol(seam_system *system, seam_entity entity, bool warns)
{
    rule_state *state = seam_system_state(system);
    seam_bus *bus = seam_world_bus(state->cache.world);
    const seam_list rules = SEAM_GET(state->cache.world, entity, seam_reactions)->rules;
    bool starts = false;
    for (uint32_t i = 0; i < rules.count; i++) {
        const seam_rule *rule = (const seam_rule *)rules.items + i;
        define_emitted(bus, rule);
        const seam_event event = rule->on != NULL ? seam_bus_find(bus, rule->on) : (seam_event){0};
        starts |= seam_same_text(rule->on, SEAM_RULES_STARTED);
        if (event.id != 0) {
            seam_system_on(system, event, on_event);
            join(state, audience_of(event, false), entity);
        } else if (rule->on != NULL && state->event_count == 0) {
            state->event_count = seam_bus_event_count(bus);
        }
        if (event.id != 0 && seam_rule_hears_others(rule)) {
            join(state, audience_of(event, true), entity);
        } else if (event.id == 0 && rule->on != NULL && warns) {
            seam_warn_once(&state->cache, entity, "there is no event \"%.80s\"%s", rule->on,
                           seam_bus_suggest(bus, rule->on).text);
        }
    }
    return starts;
}

static void enrol_all(seam_system *system, seam_query *query, bool warns)
{
    seam_loop *loop = seam_query_loop(query);
    while (seam_loop_next_entity(loop)) {
        enrol(system, loop->entities[0], warns);
    }
}

// ---- Answering ----

static void choose_rules(rule_state *state, seam_cast cast, const seam_message *message)
{
    seam_world *world = state->cache.world;
    const seam_reactions *reactions = SEAM_GET_ENABLED(world, cast.self, seam_reactions);
    if (reactions == NULL || !seam_entity_is_active(world, cast.self)) {
        return;
    }
    const char *name = seam_bus_event_name(message->bus, message->event);
    for (uint32_t i = 0; i < reactions->rules.count; i++) {
        const seam_rule *rule = (const seam_rule *)reactions->rules.items + i;
        if (seam_same_text(rule->on, name) &&
            seam_rule_applies(&state->cache, rule, &cast, message) &&
            push_run(state, &state->running, (seam_rule_run){cast, (int32_t)i}) && rule->once) {
            ((seam_rule *)SEAM_EDIT(world, cast.self, seam_reactions)->rules.items)[i].is_spent =
                true;
        }
    }
}

static bool concerns_all(const rule_state *state, const seam_message *message)
{
    const uint32_t index = audience_of(message->event, false);
    const seam_loader *loader = seam_world_loader(state->cache.world);
    if (message->entity.id == 0 || index >= state->audience_count || loader == NULL) {
        return message->entity.id == 0;
    }
    audience *all = &state->audiences[index];
    if (!all->is_known) {
        all->is_known = true;
        all->concerns_all = seam_loader_event_concerns_all(
            loader, seam_bus_event_name(message->bus, message->event));
    }
    return all->concerns_all;
}

/// The entity that the event is about comes first, and then the others from the oldest on.
static void choose_all_rules(rule_state *state, const seam_message *message)
{
    const seam_field *other =
        seam_find_other_field(seam_bus_event_fields(message->bus, message->event));
    seam_cast cast = {message->entity, message->entity,
                      .concerns_all = concerns_all(state, message)};
    if (other != NULL) {
        cast.other = *(const seam_entity *)((const char *)message->payload + other->offset);
    }
    choose_rules(state, cast, message);
    const uint32_t index = audience_of(message->event, !cast.concerns_all);
    if (index >= state->audience_count) {
        return;
    }
    sweep(state, index);
    const audience *group = &state->audiences[index];
    seam_world_sort_by_age(state->cache.world, group->entities, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        cast.self = group->entities[i];
        if (cast.self.id != message->entity.id) {
            choose_rules(state, cast, message);
        }
    }
}

static const answer *recent_answer(const rule_state *state, uint32_t age)
{
    return &state->answers[(state->answer_count - 1 - age) % REMEMBERED_ANSWERS];
}

static void tell_of_cycle(rule_state *state, const seam_bus *bus)
{
    const answer *last = recent_answer(state, 0);
    uint32_t length = 1;
    while (length + 1 < REMEMBERED_ANSWERS &&
           recent_answer(state, length)->event.id != last->event.id) {
        length++;
    }
    char way[280] = "";
    for (uint32_t age = length + 1; age-- > 0;) {
        const size_t used = strlen(way);
        (void)snprintf(way + used, sizeof way - used, "%.60s%s",
                       seam_bus_event_name(bus, recent_answer(state, age)->event),
                       age > 0 ? " > " : "");
    }
    seam_entity_fail(state->cache.world, last->entity,
                     "rules set each other off without end, and were stopped: %s; put a \"wait\" "
                     "among them",
                     way);
}

static bool is_endless(rule_state *state, const seam_message *message)
{
    const seam_cascade_wave wave = seam_bus_wave(message->bus);
    if (wave.number < state->last_wave) {
        state->chain = state->last_wave = 0;
    }
    const bool is_so = state->chain >= SEAM_MAX_RULE_CHAIN ||
                       (state->chain >= DEEPEST_WIDE_CHAIN && wave.size > WIDEST_DEEP_CHAIN);
    // What is left of the cascade is narrower, and would begin it again.
    state->chain = is_so ? SEAM_MAX_RULE_CHAIN : state->chain;
    if (is_so && !state->has_told_of_cycle) {
        state->has_told_of_cycle = true;
        tell_of_cycle(state, message->bus);
    }
    return is_so;
}

static void carry_out(seam_system *system, seam_rule_run run)
{
    rule_state *state = seam_system_state(system);
    seam_world *world = state->cache.world;
    if (!seam_rule_carry_out(system, &state->cache, &run)) {
        return;
    }
    if (state->waiting.count < MOST_WAITS + seam_world_entity_count(world)) {
        push_run(state, &state->waiting, run);
    } else {
        seam_entity_fail(world, run.cast.self,
                         "its rules multiply: over %d wait at once, so its Reactions are disabled",
                         MOST_WAITS);
        seam_entity_set_enabled(world, run.cast.self, &seam_reactions_type, false);
    }
}

static void enter(rule_state *state)
{
    if (state->depth++ == 0) {
        seam_text_cache_tidy(&state->cache);
    }
}

/// All rules are judged before any acts, so that two can switch one thing back and forth.
static void on_event(void *system, const seam_message *message)
{
    rule_state *state = seam_system_state(system);
    if (is_endless(state, message)) {
        return;
    }
    enter(state);
    const uint32_t first = state->running.count;
    choose_all_rules(state, message);
    const uint32_t end = state->running.count;
    if (end > first) {
        const uint32_t wave = seam_bus_wave(message->bus).number;
        state->chain += wave > state->last_wave;
        state->last_wave = wave;
        state->answers[state->answer_count++ % REMEMBERED_ANSWERS] =
            (answer){message->event, state->running.items[first].cast.self};
    }
    for (uint32_t i = first; i < end; i++) {
        carry_out(system, state->running.items[i]);
    }
    state->running.count = first;
    state->depth--;
}

// ---- Waiting ----

/// A rule goes on inside a listener, so that its events queue after a wait as they do before one.
static void on_resumed(void *system, const seam_message *message)
{
    (void)message;
    rule_state *state = seam_system_state(system);
    const seam_rule_run *run = state->resuming;
    state->resuming = NULL;
    if (run != NULL) {
        enter(state);
        carry_out(system, *run);
        state->depth--;
    }
}

static void go_on(seam_system *system, seam_rule_run run)
{
    rule_state *state = seam_system_state(system);
    if (run.rule >= 0) {
        state->resuming = &run;
        seam_system_emit(system, SEAM_RULES_RESUMED, run.cast.self);
        state->resuming = NULL;
        return;
    }
    seam_index_map_remove(&state->starting, (seam_index_key){run.cast.self.id});
    if (seam_entity_is_active(state->cache.world, run.cast.self)) {
        seam_system_emit(system, SEAM_RULES_STARTED, run.cast.self);
    }
}

/// What begins to wait meanwhile is left for the next step.
static void end_waits(seam_system *system, float dt)
{
    rule_state *state = seam_system_state(system);
    const seam_clock *clock = seam_world_clock(state->cache.world);
    const double now = clock->game_seconds + (clock->paused ? 0 : dt * clock->time_scale / 4);
    run_list *waiting = &state->waiting;
    const uint32_t first = state->running.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiting->count; i++) {
        const seam_rule_run run = waiting->items[i];
        const bool is_alive = seam_entity_is_alive(state->cache.world, run.cast.self);
        if ((is_alive || run.rule < 0) &&
            (run.due > now || !push_run(state, &state->running, run))) {
            waiting->items[kept++] = run;
        }
    }
    waiting->count = kept;
    for (uint32_t i = first, end = state->running.count; i < end; i++) {
        go_on(system, state->running.items[i]);
    }
    state->running.count = first;
}

// ---- The system ----

static void update(seam_system *system, float dt)
{
    rule_state *state = seam_system_state(system);
    seam_text_cache_tidy(&state->cache);
    state->has_told_of_cycle = false;
    state->chain = state->last_wave = 0;
    if (state->event_count != 0 &&
        state->event_count != seam_bus_event_count(seam_world_bus(state->cache.world))) {
        state->event_count = 0;
        enrol_all(system, seam_system_query(system), false);
    }
    enrol_all(system, state->edited, true);
    end_waits(system, dt);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    rule_state *state = seam_system_state(system);
    const seam_index_key key = {entity.id};
    if (enrol(system, entity, false) && !seam_world_is_restoring(state->cache.world) &&
        seam_index_map_get(&state->starting, key) == 0 &&
        push_run(state, &state->waiting, (seam_rule_run){{entity}, -1})) {
        seam_index_map_put(&state->starting, key, 1, allocator_of(state));
    }
}

static bool initialize(seam_system *system)
{
    rule_state *state = seam_system_state(system);
    seam_world *world = seam_system_world(system);
    state->cache.world = world;
    state->edited = seam_query_create(
        world, &(seam_query_desc){{{&seam_reactions_type, SEAM_CHANGED}}, .skip_disabled = true});
    seam_world_yield_name(world, &seam_reactions_type);
    const seam_event resumed = seam_bus_require(seam_world_bus(world), SEAM_RULES_RESUMED);
    return state->edited != NULL && seam_system_on(system, resumed, on_resumed).id != 0;
}

static void shut_down(seam_system *system)
{
    rule_state *state = seam_system_state(system);
    const seam_allocator *allocator = allocator_of(state);
    for (uint32_t i = 0; i < state->audience_count; i++) {
        seam_free(allocator, state->audiences[i].entities);
    }
    seam_free(allocator, state->audiences);
    seam_free(allocator, state->running.items);
    seam_free(allocator, state->waiting.items);
    seam_index_map_release(&state->members, allocator);
    seam_index_map_release(&state->starting, allocator);
    seam_query_destroy(state->edited);
    seam_text_cache_release(&state->cache);
}

const seam_system_desc seam_reactions_system = {
    .name = "Reactions.answer",
    .query.terms = {{&seam_reactions_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .unpausable = true,
    .state_size = sizeof(rule_state),
    .initialize = initialize,
    .update = update,
    .shutdown = shut_down,
    .entity_added = entity_added,
};

// ---- In a saved game ----

#define COMPONENT seam_rule_run

static const seam_field run_fields[] = {
    {SEAM_ROW(cast.self, "self", ENTITY)},   {SEAM_ROW(cast.subject, "subject", ENTITY)},
    {SEAM_ROW(cast.other, "other", ENTITY)}, {SEAM_ROW(rule, "rule", INT)},
    {SEAM_ROW(action, "action", INT)},       {SEAM_ROW(due, "due", DOUBLE)},
};

SEAM_LIST_STATE(waits, "Reactions", "waits", seam_rule_run, run_fields);

/// NULL when the game has removed the system.
static rule_state *state_in(const seam_world *world)
{
    const seam_system *system = seam_system_find(world, seam_reactions_system.name);
    return system != NULL ? seam_system_state(system) : NULL;
}

static bool capture(seam_world *world, void *value, const seam_allocator *scratch)
{
    const rule_state *state = state_in(world);
    const uint32_t count = state != NULL ? state->waiting.count : 0;
    seam_rule_run *runs = seam_allocate(scratch, count + 1, sizeof *runs);
    seam_list *list = value;
    *list = (seam_list){runs};
    for (uint32_t i = 0; runs != NULL && i < count; i++) {
        runs[list->count] = state->waiting.items[i];
        list->count += seam_entity_is_alive(world, runs[list->count].cast.self);
    }
    return runs != NULL;
}

static bool restore(seam_world *world, const void *value)
{
    rule_state *state = state_in(world);
    const seam_list list = value != NULL ? *(const seam_list *)value : (seam_list){0};
    bool is_whole = true;
    for (uint32_t i = 0; state != NULL && is_whole && i < list.count; i++) {
        is_whole = push_run(state, &state->waiting, ((const seam_rule_run *)list.items)[i]);
    }
    return is_whole;
}

const seam_saved_state seam_reactions_state = {&waits_type, capture, restore};
