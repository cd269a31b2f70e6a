// Collectible: touch, score, vanish.
#include "arcade/shared.h"

#define COMPONENT seam_collectible

static const seam_field fields[] = {
    {SEAM_AMOUNT(radius, "radius"), .help = "How near the player's shape must come."},
    {SEAM_ROW(points, "points", DOUBLE),
     .help = "The points that go to the score with the player's name."},
};

static const seam_collectible defaults = {.radius = 0.5F, .points = 1};

const seam_type seam_collectible_type = {
    SEAM_TYPE(seam_collectible, "Collectible", fields),
    .defaults = &defaults,
    .help = "Scores for the `player` that touches it, and vanishes.",
};

static const seam_field collected_fields[] = {
    {SEAM_FIELD(seam_collected_payload, collector, "collector", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_collected_payload, points, "points", SEAM_KIND_DOUBLE)},
};
const seam_type seam_collected_payload_type = {
    SEAM_TYPE(seam_collected_payload, "CollectedPayload", collected_fields)};

static bool is_level_with(const seam_world *world, const seam_footprint *player, float height,
                          float reach)
{
    return seam_heights_gap(seam_entity_heights(world, player->entity, player->center.y),
                            (seam_heights){height, height}) <= reach;
}

static void look_for_player(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    const seam_collectible *prize = SEAM_READ(loop, 0, seam_collectible);
    const seam_vec3 position = seam_entity_ground_position(world, entity);
    seam_space_search search =
        seam_space_near(seam_world_space(world), position, prize->radius, SEAM_SPACE_PLAYER);
    const seam_footprint *found = seam_space_next(&search);
    while (found != NULL && !is_level_with(world, found, position.y, prize->radius)) {
        found = seam_space_next(&search);
    }
    if (found != NULL) {
        const seam_entity player = found->entity;
        SEAM_SYSTEM_EMIT(
            system, "score.add", (seam_entity){0}, seam_points_payload,
            &(seam_points_payload){seam_arcade_owner(world, player), prize->points, true});
        SEAM_SYSTEM_EMIT(system, "collectible.collected", entity, seam_collected_payload,
                         &(seam_collected_payload){player, prize->points});
        seam_entity_destroy(world, entity);
    }
}

static const seam_system_desc collectible_system = {
    .name = "Collectible",
    .query.terms = {{&seam_collectible_type}},
    .entity_added = seam_ensure_transform,
    .each_entity = look_for_player,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_tag(check, "player");
}

const seam_registration seam_collectible_registration = {
    &seam_collectible_type,
    {&collectible_system},
    SEAM_EMITS({"collectible.collected", &seam_collected_payload_type,
                "A player took the entity, which is about to be destroyed."},
               {"score.add", &seam_points_payload_type, "Scores the points for the player."}),
    .check = check_value,
    .area = "rules",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "torus"}, "Spin": {},
                          "Collectible": {"points": 10}}),
};
