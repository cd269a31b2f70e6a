// BulletPool: bullets that cost no allocation.
#include "arcade/shared.h"

#define COMPONENT seam_bullet_pool

static const seam_field fields[] = {
    {SEAM_WHOLE(pool_size, "poolSize", SEAM_MAX_ENTITIES),
     .help = "How many bullets there are. When all are in flight, the oldest is fired anew."},
    {SEAM_AMOUNT(bullet_diameter, "bulletDiameter"),
     .help = "The diameter with which a bullet is drawn."},
    {SEAM_ROW(color, "color", RGB), .help = "The colour of a bullet whose shot names none."},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"),
     .help = "How far from the origin a bullet may fly along X; 0 is no limit."},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"),
     .help = "How far from the origin a bullet may fly along Z; 0 is no limit."},
};

static const seam_bullet_pool defaults = {
    .pool_size = 50, .bullet_diameter = 0.3F, .color = {1, 1, 0}};

const seam_type seam_bullet_pool_type = {
    SEAM_TYPE(seam_bullet_pool, "BulletPool", fields),
    .defaults = &defaults,
    .help = "Builds the pool `bullet`, of glowing balls tagged `bullet`, and fires them.",
};

static const seam_fire_payload usual_shot = {
    .direction = {1, 0, 0}, .speed = 18, .lifetime = 1.2F, .radius = 0.3F, .damage = 1};
static const seam_field fire_fields[] = {
    {SEAM_FIELD(seam_fire_payload, position.x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, position.y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, position.z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, direction.x, "dx", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, direction.y, "dy", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, direction.z, "dz", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, speed, "speed", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, lifetime, "lifetime", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, radius, "radius", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, damage, "damage", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_fire_payload, color, "color", SEAM_KIND_RGB),
     .presence = SEAM_PRESENCE(seam_fire_payload, has_color)},
};
const seam_type seam_fire_payload_type = {SEAM_TYPE(seam_fire_payload, "FirePayload", fire_fields),
                                          .defaults = &usual_shot};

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
        SEAM_SYSTEM_EMIT(system, "bulletPool.ready", (seam_entity){0}, seam_spawn_payload,
                         &(seam_spawn_payload){"bullet", .size = recipe->pool_size});
    }
    return pool;
}

static void on_fire(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    const seam_fire_payload *shot = SEAM_PAYLOAD(message, seam_fire_payload);
    const seam_pool pool = find_or_build(system);
    const seam_message slot = {.entity = pool.id != 0 ? seam_pool_acquire(world, pool, NULL)
                                                      : (seam_entity){0}};
    seam_bullet *bullet = seam_message_edit(system, &slot, &seam_bullet_type);
    seam_mesh_primitive *ball = seam_message_edit(system, &slot, &seam_mesh_primitive_type);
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
    seam_entity_set_world_position(world, slot.entity, shot->position);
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
    .priority = SEAM_PRIORITY_BUILD,
    .update = build,
};

static seam_demand demand(const void *value)
{
    return (seam_demand){.entities = (uint32_t)((const seam_bullet_pool *)value)->pool_size};
}

const seam_registration seam_bullet_pool_registration = {
    &seam_bullet_pool_type,
    {&bullet_pool_system},
    SEAM_EMITS({"bulletPool.ready", &seam_spawn_payload_type, "The bullets are built.",
                .fields = "pool size"}),
    SEAM_HEARS({"bulletPool.fire", &seam_fire_payload_type,
                "Fires a bullet from x, y and z along dx, dy and dz.", on_fire}),
    .is_unique = true,
    .demand = demand,
    .area = "combat",
    .example = SEAM_JSON({"BulletPool": {"poolSize": 100, "color": "#60ffff"}}),
};
