// BulletPool: bullets that cost no allocation.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_bullet_pool

static const seam_field fields[] = {
    {SEAM_WHOLE(pool_size, "poolSize", SEAM_MAX_ENTITIES),
     .help = "With all in flight, the oldest is fired anew"},
    {SEAM_AMOUNT(bullet_diameter, "bulletDiameter"), .help = "As drawn"},
    {SEAM_ROW(color, "color", RGB), .help = "For a shot that names none"},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"), .help = "For each Bullet"},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"), .help = "Likewise"},
};

static const seam_bullet_pool defaults = {
    .pool_size = 50, .bullet_diameter = 0.3F, .color = {1, 1, 0}};

const seam_type seam_bullet_pool_type = {
    SEAM_TYPE(seam_bullet_pool, "BulletPool", fields),
    .defaults = &defaults,
    .help = "Builds the pool `bullet`, of glowing balls tagged `bullet`, and fires them",
};

enum {
    READY,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [READY] = {"bulletPool.ready", &seam_spawn_payload_type, "Its slots are built"},
};

/// Null while there is no BulletPool.
static seam_pool find_or_build(seam_system *system)
{
    seam_world *world = seam_system_world(system);
    const seam_bullet_pool *recipe = seam_entity_get(
        world, seam_query_oldest(seam_system_query(system)), &seam_bullet_pool_type);
    seam_pool pool = seam_pool_find(world, "bullet");
    if (recipe == NULL || pool.id != 0) {
        return recipe != NULL ? pool : (seam_pool){0};
    }
    const seam_mesh_primitive ball =
        seam_arcade_glowing_ball(recipe->bullet_diameter, recipe->color);
    const seam_bullet bullet = {{1, 0, 0},
                                .arena_half_width = recipe->arena_half_width,
                                .arena_half_depth = recipe->arena_half_depth};
    const seam_pool_desc desc = {
        "bullet",
        recipe->pool_size > 0 ? (uint32_t)recipe->pool_size : 0,
        {SEAM_COMPONENTS({&seam_transform_type}, {&seam_mesh_primitive_type, &ball},
                         {&seam_bullet_type, &bullet}),
         SEAM_TAGS("bullet")}};
    pool = seam_pool_create(world, &desc);
    if (pool.id != 0) {
        seam_arcade_emit(system, READY, (seam_entity){0},
                         &(seam_spawn_payload){"bullet", .size = recipe->pool_size});
    }
    return pool;
}

static void on_fire(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    const seam_fire_payload *shot = message->payload;
    const seam_pool pool = find_or_build(system);
    const seam_message slot = {.entity = pool.id != 0 ? seam_pool_acquire(world, pool, NULL)
                                                      : (seam_entity){0}};
    seam_bullet *bullet = seam_arcade_addressee(system, &slot, &seam_bullet_type);
    seam_mesh_primitive *ball = seam_arcade_addressee(system, &slot, &seam_mesh_primitive_type);
    if (bullet == NULL || ball == NULL) {
        return;
    }
    *bullet = (seam_bullet){shot->direction,
                            shot->speed,
                            shot->lifetime,
                            shot->damage,
                            shot->radius,
                            bullet->arena_half_width,
                            bullet->arena_half_depth};
    ball->material.emissive_color = shot->has_color ? shot->color : ball->material.emissive_color;
    seam_arcade_move_to(world, slot.entity, shot->position);
}

static const seam_event_info hears[] = {
    {"bulletPool.fire", &seam_fire_payload_type, "Fires one"},
    {NULL},
};

static const seam_listener listeners[] = {on_fire};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void build(seam_system *system, float dt)
{
    (void)dt;
    find_or_build(system);
}

static const seam_system_desc bullet_pool_system = {
    .name = "BulletPool",
    .query.terms = {{&seam_bullet_pool_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_POOLS,
    .update = build,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static seam_demand demand(const void *value)
{
    return (seam_demand){.entities = (uint32_t)((const seam_bullet_pool *)value)->pool_size};
}

const seam_registration seam_bullet_pool_registration = {
    &seam_bullet_pool_type, {&bullet_pool_system},      .emits = emits,
    .hears = hears,         .check = seam_checks_alone, .demand = demand};
