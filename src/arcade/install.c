// The list of the arcade's components, and the tags that they look for in the spatial hash.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

/// Systems of one phase and priority run in this order.
// clang-format off
#define COMPONENTS(X) \
    X(player_input) \
    X(keyboard_mover) \
    X(twin_stick_shooter) \
    X(movement) \
    X(jump) \
    X(spin) \
    X(pool) \
    X(entity_pool) \
    X(pool_slot) \
    X(bullet_pool) \
    X(enemy_spawner) \
    X(obstacle) \
    X(obstacle_field) \
    X(line_of_sight) \
    X(enemy) \
    X(twin_stick_enemy) \
    X(bullet) \
    X(health) \
    X(health_bar) \
    X(collectible) \
    X(money_field) \
    X(score) \
    X(scoreboard) \
    X(round)
// clang-format on

#define DECLARE(name) extern const seam_registration seam_##name##_registration;
#define ADDRESS(name) &seam_##name##_registration,

COMPONENTS(DECLARE)
static const seam_registration *const components[] = {COMPONENTS(ADDRESS)};

typedef struct tagged_kind {
    const char *system_name, *tag;
    uint32_t kind;
} tagged_kind;

static void add_tagged(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const tagged_kind *tagged = seam_system_user(system);
    seam_space *space = seam_world_space(world);
    for (uint32_t i = 0; i < loop->count; i++) {
        const seam_entity entity = loop->entities[i];
        seam_space_add(space, &(seam_footprint){entity, tagged->kind,
                                                seam_entity_world_position(world, entity),
                                                seam_entity_radius(world, entity)});
    }
}

static bool add_tagged_systems(seam_world *world)
{
    static const tagged_kind kinds[] = {{"Space.players", "player", SEAM_SPACE_PLAYER},
                                        {"Space.enemies", "enemy", SEAM_SPACE_ENEMY},
                                        {"Space.ai", "ai", SEAM_SPACE_AI}};
    bool installed = true;
    for (uint32_t i = 0; installed && i < SEAM_COUNT(kinds); i++) {
        const seam_system_desc filler = {
            kinds[i].system_name,
            {{{&seam_transform_type}}, .tags = {kinds[i].tag}, .excluded_tags = {"dying"}},
            SEAM_PHASE_BEFORE_STEP,
            SEAM_PRIORITY_FILL_SPACE,
            .user = (void *)&kinds[i],
            .each_run = add_tagged};
        installed = seam_system_add(world, &filler) != NULL;
    }
    return installed;
}

bool seam_arcade_install(seam_world *world, seam_loader *loader)
{
    return seam_components_install(world, loader) && add_tagged_systems(world) &&
           seam_world_install(world, loader, components, SEAM_COUNT(components));
}
