// Bullet: flies on XZ until it hits something.
#include "arcade/shared.h"

#define COMPONENT seam_bullet

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", VEC3),
     .help = "The way that the bullet flies along X and Z. Its Y does not count."},
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the bullet flies, in units a second."},
    {SEAM_ROW(lifetime, "lifetime", FLOAT),
     .help = "The seconds that the bullet has left. It counts down."},
    {SEAM_ROW(damage, "damage", FLOAT), .help = "The hit points that a hit takes."},
    {SEAM_AMOUNT(radius, "radius"), .help = "The radius within which the bullet hits."},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"),
     .help = "How far from the origin the bullet may fly along X; 0 is no limit."},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"),
     .help = "How far from the origin the bullet may fly along Z; 0 is no limit."},
};

static const seam_bullet defaults = {
    .direction = {1, 0, 0}, .speed = 18, .lifetime = 1.2F, .damage = 1, .radius = 0.3F};

const seam_type seam_bullet_type = {
    SEAM_TYPE(seam_bullet, "Bullet", fields),
    .defaults = &defaults,
    .help = "Flies straight, and hurts the first `enemy` that it touches or passes within a unit "
            "of in height.",
};

static const seam_field hit_fields[] = {
    {SEAM_FIELD(seam_hit_payload, damage, "damage", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, dir_x, "dirX", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, dir_z, "dirZ", SEAM_KIND_FLOAT)},
};
const seam_type seam_hit_payload_type = {SEAM_TYPE(seam_hit_payload, "HitPayload", hit_fields)};

/// A gun cannot aim up or down, so a shot that is this far over or under an enemy still hits.
static const float AIM_ASSIST = 1;

typedef struct shot {
    const seam_world *world;
    seam_heights heights;
} shot;

static bool is_in_the_way(void *user, const seam_footprint *found)
{
    const shot *flying = user;
    const seam_world *world = flying->world;
    return seam_entity_is_active(world, found->entity) &&
           !seam_entity_has_tag(world, found->entity, "dying") &&
           (!(found->kinds & SEAM_SPACE_ENEMY) ||
            seam_heights_gap(seam_entity_heights(world, found->entity, found->center.y),
                             flying->heights) <= AIM_ASSIST);
}

static void fly(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_bullet *bullet = SEAM_WRITE(loop, 0, seam_bullet);
    const seam_vec3 way = seam_vec3_normalize(
        seam_vec3_make(bullet->direction.x, 0, bullet->direction.z), defaults.direction);
    const seam_vec3 from = seam_entity_world_position(world, entity);
    const seam_vec3 to = seam_vec3_add(from, seam_vec3_scale(way, bullet->speed * dt));
    const seam_footprint *found =
        seam_space_sweep(seam_world_space(world), from, to, bullet->radius,
                         SEAM_SPACE_ENEMY | SEAM_SPACE_BLOCKS_BULLETS, is_in_the_way,
                         &(shot){world, {from.y - bullet->radius, from.y + bullet->radius}});
    const seam_entity victim =
        found != NULL && (found->kinds & SEAM_SPACE_ENEMY) ? found->entity : (seam_entity){0};
    const seam_vec3 within =
        seam_arcade_confine(to, bullet->arena_half_width, bullet->arena_half_depth);
    bullet->lifetime = seam_seconds_add(bullet->lifetime, -dt);
    seam_entity_set_world_position(world, entity, to);
    if (victim.id != 0) {
        SEAM_SYSTEM_EMIT(system, "bullet.hit", victim, seam_hit_payload,
                         &(seam_hit_payload){bullet->damage, to.x, to.z, way.x, way.z});
        SEAM_SYSTEM_EMIT(system, "health.damage", victim, seam_health_payload,
                         &(seam_health_payload){bullet->damage, .source = entity});
    }
    if (found != NULL || bullet->lifetime <= 0 || within.x != to.x || within.z != to.z) {
        seam_entity_destroy(world, entity);
    }
}

static const seam_system_desc bullet_system = {
    .name = "Bullet",
    .query = {{{&seam_bullet_type, SEAM_WRITE}},
              .any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}},
    .each_entity = fly,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_mesh(check);
    seam_check_one_mover(check, &seam_bullet_type);
}

const seam_registration seam_bullet_registration = {
    &seam_bullet_type,
    {&bullet_system},
    SEAM_EMITS(
        {"bullet.hit", &seam_hit_payload_type, "A bullet hit the entity that this is about."},
        {"health.damage", &seam_health_payload_type,
         "Hurts the entity that was hit. This follows bullet.hit."}),
    .check = check_value,
    .area = "combat",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "sphere", "diameter": 0.3},
                          "Bullet": {"direction": [0, 0, -1]}}),
};
