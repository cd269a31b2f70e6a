// Obstacles, enemies, bullets and the pools that they come from.
#ifndef SEAM_ARCADE_SHOOTER_H
#define SEAM_ARCADE_SHOOTER_H

#include <seam/arcade/navigation.h>
#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "Obstacle".
typedef struct seam_obstacle {
    seam_vec2 center; ///< X and Z. Unset, it is the entity's.
    bool has_center;
    float half_width, half_depth;
    bool blocks_sight, blocks_bullets;
    bool follows_mesh; ///< It is the box around the entity's mesh, if there is one.
} seam_obstacle;

/// "ObstacleField".
typedef struct seam_obstacle_field {
    int32_t count;
    double seed;
    float full_ratio, placement_half, clear_center_radius;
    seam_list avoid; ///< Of seam_vec3: x, z and a radius.
    float spacing, full_height, half_height, thickness, min_length, max_length;
    seam_rgb full_color, half_color;
    bool is_placed;
} seam_obstacle_field;

SEAM_API extern const seam_type seam_obstacle_type;
SEAM_API extern const seam_type seam_obstacle_field_type;

// ---- Pools ----

/// "Pool", whose blueprint is the rest of its own entity, and "EntityPool", which holds one.
typedef struct seam_pool_recipe {
    const char *name;
    int32_t size;
    seam_list tags;         ///< Of const char *.
    const char *components; ///< JSON, as in a scene.
} seam_pool_recipe;

SEAM_API extern const seam_type seam_pool_type;
SEAM_API extern const seam_type seam_entity_pool_type;

typedef enum seam_pool_events {
    SEAM_POOL_EVENTS_NONE,
    SEAM_POOL_EVENTS_POOL,
    SEAM_POOL_EVENTS_ENTITY_POOL,
} seam_pool_events;

/// "PoolSlot", which those two give each of their entities.
typedef struct seam_pool_slot {
    const char *pool;
    seam_pool_events events; ///< Under which prefix it was spawned.
    seam_entity spawner_id;
    const char *recipe; ///< The name of the entity whose Pool or EntityPool built it.
} seam_pool_slot;

SEAM_API extern const seam_type seam_pool_slot_type;

/// Of every pool and entityPool event. What does not apply is 0.
typedef struct seam_spawn_payload {
    const char *pool;
    seam_vec3 position;
    seam_entity spawner_id;
    int32_t size;
    float hp, speed; ///< These four are passed on from .spawn to .acquired, for a game to use.
    seam_rgb color;
    const char *data; ///< Any JSON.
} seam_spawn_payload;

SEAM_API extern const seam_type seam_spawn_payload_type;

/// "EnemySpawner".
typedef struct seam_enemy_spawner {
    float interval;
    int32_t max_alive;
    const char *pool;
    float enemy_hp, enemy_speed;
    seam_rgb enemy_color;

    float seconds;
    int32_t alive;
} seam_enemy_spawner;

SEAM_API extern const seam_type seam_enemy_spawner_type;

// ---- Enemies ----

/// "TwinStickEnemy", and "Enemy", which is only a marker unless it `chases`.
typedef struct seam_chaser {
    const char *target_tag;
    seam_entity spawner_id;
    float speed, wander_speed, wander_interval;
    float contact_range, contact_damage, attack_range_hysteresis;
    float separation_radius;
    double points_on_kill;
    const char *score_owner;
    float arena_half_width, arena_half_depth;
    const char *walk_clip, *attack_clip;
    seam_list death_clips, fall_back_clips, fall_forward_clips; ///< Of const char *.
    float death_fade_seconds;
    float knockback_speed, knockback_damping, knockback_mass;

    bool is_wandering, is_attacking, is_walking, is_fading;
    float wander_yaw, wander_seconds;
    seam_vec2 knockback; ///< The way that the last bullet flew; once dead, its velocity.
    float faded_seconds;
    bool chases;
    seam_route route;
} seam_chaser;

SEAM_API extern const seam_type seam_twin_stick_enemy_type;
SEAM_API extern const seam_type seam_enemy_type;

typedef enum seam_sight {
    SEAM_SIGHT_UNCHECKED,
    SEAM_SIGHT_SEEN,
    SEAM_SIGHT_LOST,
} seam_sight;

/// "LineOfSight".
typedef struct seam_line_of_sight {
    const char *target_tag;
    float fov; ///< In degrees.
    float range;
    int32_t ray_count;
    float block_radius, interval;
    bool shows_rays;

    seam_sight sight;
    float seconds_left;
    seam_vec2 facing, last_position;
    bool has_started;
} seam_line_of_sight;

/// Of lineofsight.acquired and .lost.
typedef struct seam_target_payload {
    seam_entity target_id;
} seam_target_payload;

SEAM_API extern const seam_type seam_line_of_sight_type;
SEAM_API extern const seam_type seam_target_payload_type;

// ---- Shooting ----

/// "TwinStickShooter".
typedef struct seam_twin_stick_shooter {
    float speed, turn_speed, fire_rate;
    float bullet_speed, bullet_lifetime, bullet_radius;
    seam_rgb bullet_color;
    float arena_half_width, arena_half_depth;
    bool muzzle_flash;
    float muzzle_flash_size, muzzle_flash_lifetime;
    float reload_seconds;
} seam_twin_stick_shooter;

/// "Bullet".
typedef struct seam_bullet {
    seam_vec3 direction;
    float speed;
    float lifetime; ///< It counts down.
    float damage, radius;
    float arena_half_width, arena_half_depth;
} seam_bullet;

/// "BulletPool".
typedef struct seam_bullet_pool {
    int32_t pool_size;
    float bullet_diameter;
    seam_rgb color;
    float arena_half_width, arena_half_depth;
} seam_bullet_pool;

/// Of bulletPool.fire.
typedef struct seam_fire_payload {
    seam_vec3 position, direction;
    float speed, lifetime, radius, damage;
    seam_rgb color;
    bool has_color;
} seam_fire_payload;

/// Of bullet.hit.
typedef struct seam_hit_payload {
    float damage;
    float x, z, dir_x, dir_z;
} seam_hit_payload;

SEAM_API extern const seam_type seam_twin_stick_shooter_type;
SEAM_API extern const seam_type seam_bullet_type;
SEAM_API extern const seam_type seam_bullet_pool_type;
SEAM_API extern const seam_type seam_fire_payload_type;
SEAM_API extern const seam_type seam_hit_payload_type;

SEAM_END_DECLARATIONS

#endif
