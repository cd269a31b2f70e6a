// Collectible: touch, score, vanish.
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_collectible

static const seam_field fields[] = {
    {SEAM_AMOUNT(radius, "radius"), .help = "How near the player's shape must come"},
    {SEAM_ROW(points, "points", DOUBLE), .help = "They go to the owner with that player's name"},
};

static const seam_collectible defaults = {.radius = 0.5F, .points = 1};

const seam_type seam_collectible_type = {
    SEAM_TYPE(seam_collectible, "Collectible", fields),
    .defaults = &defaults,
    .help = "Scores for the `player` that touches it, and vanishes",
};

enum {
    COLLECTED,
    SCORE,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [COLLECTED] = {"collectible.collected", &seam_collected_payload_type,
                   "Just before it is destroyed"},
    [SCORE] = {"score.add", &seam_points_payload_type, "For the player"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static bool is_level_with(const seam_world *world, const seam_footprint *player, float height,
                          float reach)
{
    return seam_arcade_height_gap(seam_arcade_heights(world, player->entity, player->center.y),
                                  (seam_heights){height, height}) <= reach;
}

static void look_for_player(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    const seam_collectible *prize = loop->values[0];
    const seam_vec3 position = seam_arcade_position(world, entity);
    seam_space_search search =
        seam_space_near(seam_world_space(world), position, prize->radius, SEAM_SPACE_PLAYER);
    const seam_footprint *found = seam_space_next(&search);
    while (found != NULL && !is_level_with(world, found, position.y, prize->radius)) {
        found = seam_space_next(&search);
    }
    if (found != NULL) {
        const seam_entity player = found->entity;
        seam_arcade_emit(
            system, SCORE, (seam_entity){0},
            &(seam_points_payload){seam_arcade_owner(world, player), prize->points, true});
        seam_arcade_emit(system, COLLECTED, entity,
                         &(seam_collected_payload){player, prize->points});
        seam_entity_destroy(world, entity);
    }
}

static const seam_system_desc collectible_system = {
    .name = "Collectible",
    .query.terms = {{&seam_collectible_type}},
    .entity_added = seam_arcade_ensure_transform,
    .each_entity = look_for_player,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_tag(check, "player");
}

const seam_registration seam_collectible_registration = {
    &seam_collectible_type, {&collectible_system}, .emits = emits, .check = check_value};
