// Score: a number for each owner.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>
#include <string.h>

#define COMPONENT seam_score

static const seam_field one_score = {"score", SEAM_KIND_DOUBLE};

static const seam_field fields[] = {
    {SEAM_ROW(scores, "scores", MAP), .names_entity = true, .element = &one_score,
     .help = "The score of each owner."},
    {SEAM_ROW(default_points, "defaultPoints", DOUBLE),
     .help = "The points of an event that names none."},
    {SEAM_ROW(min_score, "minScore", DOUBLE), SEAM_IF_SET(min_score),
     .help = "The lowest that a score can go; unset, there is no limit."},
    {SEAM_ROW(max_score, "maxScore", DOUBLE), SEAM_IF_SET(max_score),
     .help = "The highest that a score can go; unset, there is no limit."},
};

static const seam_score defaults = {.default_points = 1};

const seam_type seam_score_type = {
    SEAM_TYPE(seam_score, "Score", fields),
    .defaults = &defaults,
    .help = "Keeps a score for each owner.",
};

static const seam_field points_fields[] = {
    {SEAM_FIELD(seam_points_payload, owner_entity, "ownerEntity", SEAM_KIND_STRING),
     .names_entity = true},
    {SEAM_FIELD(seam_points_payload, points, "points", SEAM_KIND_DOUBLE),
     .presence = SEAM_PRESENCE(seam_points_payload, has_points)},
};
const seam_type seam_points_payload_type = {
    SEAM_TYPE(seam_points_payload, "PointsPayload", points_fields)};

static const seam_field score_fields[] = {
    {SEAM_FIELD(seam_score_payload, owner_entity, "ownerEntity", SEAM_KIND_STRING),
     .names_entity = true},
    {SEAM_FIELD(seam_score_payload, score, "score", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_score_payload, delta, "delta", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_score_payload, all_scores, "allScores", SEAM_KIND_MAP), .element = &one_score},
};
const seam_type seam_score_payload_type = {
    SEAM_TYPE(seam_score_payload, "ScorePayload", score_fields)};

static double *find_score(const seam_map *scores, const char *owner)
{
    for (uint32_t i = 0; i < scores->count; i++) {
        if (seam_same_text(scores->keys[i], owner)) {
            return (double *)scores->values + i;
        }
    }
    return NULL;
}

double seam_world_score(seam_world *world, const char *owner)
{
    const seam_score *table =
        seam_entity_get(world, seam_world_oldest(world, &seam_score_type), &seam_score_type);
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
    seam_score *known = seam_system_state(system);
    double *heard = take_score(known, owner, seam_system_world(system));
    if (heard != NULL) {
        *heard = score;
    }
    SEAM_SYSTEM_EMIT(system, "score.changed", (seam_entity){0}, seam_score_payload,
                     &(seam_score_payload){owner, score, delta, scores});
}

static void on_add(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_score *table = seam_world_edit_oldest(world, &seam_score_type);
    const seam_points_payload *award = SEAM_PAYLOAD(message, seam_points_payload);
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
    seam_score *table = seam_world_edit_oldest(world, &seam_score_type);
    if (table != NULL) {
        seam_field_assign(&fields[0], table, &defaults, seam_world_allocator(world));
        seam_score *known = seam_system_state(system);
        seam_value_release(&seam_score_type, known, seam_world_allocator(world));
        seam_system_emit(system, "score.reset", (seam_entity){0});
    }
}

// ---- Changes that no event made: another scene, a saved game, or a write ----

static void announce_if_changed(seam_system *system, const char *owner, const seam_score *before,
                                const seam_score *now)
{
    const double *old = find_score(&before->scores, owner);
    const double *score = find_score(&now->scores, owner);
    const double delta = (score != NULL ? *score : 0) - (old != NULL ? *old : 0);
    if (delta != 0) {
        SEAM_SYSTEM_EMIT(
            system, "score.changed", (seam_entity){0}, seam_score_payload,
            &(seam_score_payload){owner, score != NULL ? *score : 0, delta, now->scores});
    }
}

static void catch_up(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_allocator *allocator = seam_world_allocator(world);
    seam_score *known = seam_system_state(system);
    const seam_score *table =
        seam_entity_get(world, seam_query_oldest(seam_system_query(system)), &seam_score_type);
    table = table != NULL ? table : &defaults;
    // Copies, since a listener may change either table.
    seam_score now;
    if (seam_field_equal(&fields[0], table, known) ||
        !seam_value_copy(&seam_score_type, &now, table, allocator)) {
        return;
    }
    seam_score before = *known;
    seam_value_copy(&seam_score_type, known, table, allocator);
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
    seam_score *known = seam_system_state(system);
    seam_value_release(&seam_score_type, known, seam_world_allocator(seam_system_world(system)));
}

static const seam_system_desc score_system = {
    .name = "Score",
    .query.terms = {{&seam_score_type}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .state_size = sizeof(seam_score), // The scores as listeners know them.
    .update = catch_up,
    .shutdown = shut_down,
    .entity_added = entity_added,
};

const seam_registration seam_score_registration = {
    &seam_score_type,
    {&score_system},
    SEAM_EMITS(
        {"score.changed", &seam_score_payload_type,
         "A score changed, by any cause, also a restart or a load. The delta is after any limit."},
        {"score.reset", &seam_score_payload_type, "All scores were cleared."}),
    SEAM_HEARS({"score.add", &seam_points_payload_type, "Adds points to an owner's score.", on_add},
               {"goal.scored", &seam_points_payload_type,
                "Adds points to an owner's score, as score.add does.", on_add},
               {"score.resetRequest", NULL, "Clears all scores.", on_reset}),
    .is_unique = true,
    .area = "rules",
    .example = SEAM_JSON({"Score": {"scores": {"Player": 0}, "minScore": 0}}),
};
