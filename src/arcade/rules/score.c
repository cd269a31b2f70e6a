// Score: a number for each owner.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#include <math.h>
#include <string.h>

#define COMPONENT seam_score

static const seam_field one_score = {"score", SEAM_KIND_DOUBLE};

static const seam_field fields[] = {
    {SEAM_ROW(scores, "scores", MAP), .element = &one_score, .help = "Owner to score"},
    {SEAM_ROW(default_points, "defaultPoints", DOUBLE), .help = "For an event that names none"},
    {SEAM_ROW(min_score, "minScore", DOUBLE), SEAM_IF_SET(min_score), .help = "Unset is no bound"},
    {SEAM_ROW(max_score, "maxScore", DOUBLE), SEAM_IF_SET(max_score), .help = "Likewise"},
};

static const seam_score defaults = {.default_points = 1};

const seam_type seam_score_type = {
    SEAM_TYPE(seam_score, "Score", fields),
    .defaults = &defaults,
    .help = "Keeps each owner's score; the first one counts",
};

static const seam_field score_fields[] = {
    {SEAM_FIELD(seam_score_payload, owner_entity, "ownerEntity", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_score_payload, score, "score", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_score_payload, delta, "delta", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_score_payload, all_scores, "allScores", SEAM_KIND_MAP), .element = &one_score},
};
const seam_type seam_score_payload_type = {
    SEAM_TYPE(seam_score_payload, "ScorePayload", score_fields)};

static double *find_score(const seam_map *scores, const char *owner)
{
    for (uint32_t i = 0; i < scores->count; i++) {
        if (seam_arcade_same_text(scores->keys[i], owner)) {
            return (double *)scores->values + i;
        }
    }
    return NULL;
}

double seam_world_score(seam_world *world, const char *owner)
{
    const seam_score *table =
        seam_entity_get(world, seam_commons_oldest(world, &seam_score_type), &seam_score_type);
    if (table == NULL || table->scores.count == 0) {
        return 0;
    }
    if (owner != NULL) {
        const double *found = find_score(&table->scores, owner);
        return found != NULL ? *found : 0;
    }
    const double *scores = table->scores.values;
    double highest = scores[0];
    for (uint32_t i = 1; i < table->scores.count; i++) {
        highest = fmax(highest, scores[i]);
    }
    return highest;
}

enum {
    CHANGED,
    RESET,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CHANGED] = {"score.changed", &seam_score_payload_type,
                 "By any cause, also a restart or a load. The delta is after clamping"},
    [RESET] = {"score.reset", &seam_score_payload_type, "The table is empty"},
};

typedef struct score_state {
    seam_event events[EVENT_COUNT];
    seam_score heard; ///< The scores as listeners know them. It owns them.
} score_state;

/// Returns the new owner's score, which is 0; or NULL when memory has run out.
static double *add_owner(seam_score *table, const char *owner, const seam_allocator *allocator)
{
    const seam_map old = table->scores;
    const char **keys = seam_allocate(allocator, old.count + 1, sizeof *keys);
    double *values = seam_allocate(allocator, old.count + 1, sizeof *values);
    if (keys != NULL && values != NULL) {
        const double *old_values = old.values;
        for (uint32_t i = 0; old_values != NULL && i < old.count; i++) {
            keys[i] = old.keys[i];
            values[i] = old_values[i];
        }
        keys[old.count] = owner;
        seam_field_assign(&fields[0], table, &(seam_score){{keys, values, old.count + 1}},
                          allocator);
    }
    seam_free(allocator, keys);
    seam_free(allocator, values);
    return find_score(&table->scores, owner);
}

/// NULL when memory has run out.
static double *take_score(seam_score *table, const char *owner, const seam_world *world)
{
    double *score = find_score(&table->scores, owner);
    return score != NULL ? score : add_owner(table, owner, seam_world_allocator(world));
}

static void announce(seam_system *system, const char *owner, double score, double delta,
                     seam_map scores)
{
    score_state *state = seam_system_state(system);
    double *heard = take_score(&state->heard, owner, seam_system_world(system));
    if (heard != NULL) {
        *heard = score;
    }
    seam_arcade_emit(system, CHANGED, (seam_entity){0},
                     &(seam_score_payload){owner, score, delta, scores});
}

static void on_add(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_score *table = seam_commons_edit_oldest(world, &seam_score_type);
    const seam_points_payload *award = message->payload;
    if (table == NULL || award->owner_entity == NULL) {
        return;
    }
    double *score = take_score(table, award->owner_entity, world);
    if (score == NULL) {
        return;
    }
    const double before = *score;
    *score += award->has_points || award->points != 0 ? award->points : table->default_points;
    *score = table->has_min_score ? fmax(*score, table->min_score) : *score;
    *score = table->has_max_score ? fmin(*score, table->max_score) : *score;
    announce(system, award->owner_entity, *score, *score - before, table->scores);
}

static void on_reset(void *system, const seam_message *message)
{
    (void)message;
    seam_world *world = seam_system_world(system);
    seam_score *table = seam_commons_edit_oldest(world, &seam_score_type);
    if (table != NULL) {
        seam_field_assign(&fields[0], table, &defaults, seam_world_allocator(world));
        score_state *state = seam_system_state(system);
        seam_value_release(&seam_score_type, &state->heard, seam_world_allocator(world));
        seam_arcade_emit(system, RESET, (seam_entity){0}, NULL);
    }
}

static const seam_event_info hears[] = {
    {"score.add", &seam_points_payload_type, "Adds to an owner's score"},
    {"goal.scored", &seam_points_payload_type, "The same"},
    {"score.resetRequest", NULL, "Empties the table"},
    {NULL},
};

static const seam_listener listeners[] = {on_add, on_add, on_reset};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

// ---- Changes that no event made: another scene, a saved game, or a write ----

static void announce_if_changed(seam_system *system, const char *owner, const seam_score *before,
                                const seam_score *now)
{
    const double *old = find_score(&before->scores, owner);
    const double *score = find_score(&now->scores, owner);
    const double delta = (score != NULL ? *score : 0) - (old != NULL ? *old : 0);
    if (delta != 0) {
        seam_arcade_emit(
            system, CHANGED, (seam_entity){0},
            &(seam_score_payload){owner, score != NULL ? *score : 0, delta, now->scores});
    }
}

static void catch_up(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_allocator *allocator = seam_world_allocator(world);
    score_state *state = seam_system_state(system);
    const seam_score *table =
        seam_entity_get(world, seam_query_oldest(seam_system_query(system)), &seam_score_type);
    table = table != NULL ? table : &defaults;
    // Copies, since a listener may change either table.
    seam_score now;
    if (seam_field_equal(&fields[0], table, &state->heard) ||
        !seam_value_copy(&seam_score_type, &now, table, allocator)) {
        return;
    }
    seam_score before = state->heard;
    seam_value_copy(&seam_score_type, &state->heard, table, allocator);
    for (uint32_t i = 0; i < before.scores.count; i++) {
        announce_if_changed(system, before.scores.keys[i], &before, &now);
    }
    for (uint32_t i = 0; i < now.scores.count; i++) {
        if (find_score(&before.scores, now.scores.keys[i]) == NULL) {
            announce_if_changed(system, now.scores.keys[i], &before, &now);
        }
    }
    seam_value_release(&seam_score_type, &before, allocator);
    seam_value_release(&seam_score_type, &now, allocator);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    (void)entity;
    catch_up(system, 0);
}

static void shut_down(seam_system *system)
{
    score_state *state = seam_system_state(system);
    seam_value_release(&seam_score_type, &state->heard,
                       seam_world_allocator(seam_system_world(system)));
}

static const seam_system_desc score_system = {
    .name = "Score",
    .query.terms = {{&seam_score_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .state_size = sizeof(score_state),
    .initialize = initialize,
    .update = catch_up,
    .shutdown = shut_down,
    .entity_added = entity_added,
};

const seam_registration seam_score_registration = {
    &seam_score_type, {&score_system}, .emits = emits, .hears = hears, .check = seam_checks_alone};
