// Payloads that belong to no one component.
#include "components/library.h"

static const seam_field vec3_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "z", SEAM_KIND_FLOAT)},
};
const seam_type seam_vec3_payload_type = {SEAM_TYPE(seam_vec3, "VectorPayload", vec3_fields)};

static const seam_field rgb_fields[] = {
    {SEAM_FIELD(seam_rgb, r, "r", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_rgb, g, "g", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_rgb, b, "b", SEAM_KIND_FLOAT)},
};
const seam_type seam_rgb_payload_type = {SEAM_TYPE(seam_rgb, "ColorPayload", rgb_fields)};

static const seam_field visible_fields[] = {
    {SEAM_FIELD(seam_visible_payload, visible, "visible", SEAM_KIND_BOOL)},
};
const seam_type seam_visible_payload_type = {
    SEAM_TYPE(seam_visible_payload, "VisiblePayload", visible_fields)};

static const seam_field speed_fields[] = {
    {SEAM_FIELD(seam_speed_payload, speed, "speed", SEAM_KIND_FLOAT)},
};
const seam_type seam_speed_payload_type = {
    SEAM_TYPE(seam_speed_payload, "SpeedPayload", speed_fields)};

static const seam_field asset_fields[] = {
    {SEAM_FIELD(seam_asset_payload, path, "path", SEAM_KIND_ASSET)},
};
const seam_type seam_asset_payload_type = {
    SEAM_TYPE(seam_asset_payload, "AssetPayload", asset_fields)};

const seam_field seam_text_element = {"name", SEAM_KIND_STRING};

static const seam_field move_fields[] = {
    {SEAM_FIELD(seam_move_payload, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_move_payload, z, "z", SEAM_KIND_FLOAT)},
};
const seam_type seam_move_payload_type = {SEAM_TYPE(seam_move_payload, "MovePayload", move_fields)};

static const seam_field enabled_fields[] = {
    {SEAM_FIELD(seam_enabled_payload, enabled, "enabled", SEAM_KIND_BOOL)},
};
const seam_type seam_enabled_payload_type = {
    SEAM_TYPE(seam_enabled_payload, "EnabledPayload", enabled_fields)};

static const seam_field velocity_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "vx", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "vy", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "vz", SEAM_KIND_FLOAT)},
};
const seam_type seam_velocity_payload_type = {
    SEAM_TYPE(seam_vec3, "VelocityPayload", velocity_fields)};

static const seam_field health_fields[] = {
    {SEAM_FIELD(seam_health_payload, damage, "damage", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, amount, "amount", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, source, "source", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_health_payload, hp, "hp", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, max_hp, "maxHp", SEAM_KIND_FLOAT)},
};
const seam_type seam_health_payload_type = {
    SEAM_TYPE(seam_health_payload, "HealthPayload", health_fields)};

static const seam_field points_fields[] = {
    {SEAM_FIELD(seam_points_payload, owner_entity, "ownerEntity", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_points_payload, points, "points", SEAM_KIND_DOUBLE),
     .presence = SEAM_PRESENCE(seam_points_payload, has_points)},
};
const seam_type seam_points_payload_type = {
    SEAM_TYPE(seam_points_payload, "PointsPayload", points_fields)};

static const seam_field collected_fields[] = {
    {SEAM_FIELD(seam_collected_payload, collector, "collector", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_collected_payload, points, "points", SEAM_KIND_DOUBLE)},
};
const seam_type seam_collected_payload_type = {
    SEAM_TYPE(seam_collected_payload, "CollectedPayload", collected_fields)};

static const seam_field spawn_fields[] = {
    {SEAM_FIELD(seam_spawn_payload, pool, "pool", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_spawn_payload, position.x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, position.y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, position.z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, spawner_id, "spawnerId", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_spawn_payload, size, "size", SEAM_KIND_INT)},
    {SEAM_FIELD(seam_spawn_payload, hp, "hp", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, speed, "speed", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, color, "color", SEAM_KIND_RGB)},
    {SEAM_FIELD(seam_spawn_payload, data, "data", SEAM_KIND_JSON)},
};
const seam_type seam_spawn_payload_type = {
    SEAM_TYPE(seam_spawn_payload, "SpawnPayload", spawn_fields)};

static const seam_field target_fields[] = {
    {SEAM_FIELD(seam_target_payload, target_id, "targetId", SEAM_KIND_ENTITY)},
};
const seam_type seam_target_payload_type = {
    SEAM_TYPE(seam_target_payload, "TargetPayload", target_fields)};

static const seam_field hit_fields[] = {
    {SEAM_FIELD(seam_hit_payload, damage, "damage", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, dir_x, "dirX", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_hit_payload, dir_z, "dirZ", SEAM_KIND_FLOAT)},
};
const seam_type seam_hit_payload_type = {SEAM_TYPE(seam_hit_payload, "HitPayload", hit_fields)};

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
