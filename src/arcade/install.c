// The list of the arcade's components.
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
    X(nav_agent) \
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

bool seam_arcade_install(seam_world *world, seam_loader *loader)
{
    return seam_components_install(world, loader) &&
           seam_world_install(world, loader, components, SEAM_COUNT(components));
}
