// EnemySpawner: asks a pool for enemies.
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_enemy_spawner

static const seam_field fields[] = {
    {SEAM_AMOUNT(interval, "interval"), .help = "Seconds between two"},
    {SEAM_WHOLE(max_alive, "maxAlive", SEAM_MAX_ENTITIES),
     .help = "It waits while this many of its own live"},
    {SEAM_ROW(pool, "pool", STRING), .help = "The name of the pool"},
    {SEAM_ROW(enemy_hp, "enemyHp", FLOAT),
     .help = "Passed on in entityPool.spawn; the blueprint decides"},
    {SEAM_ROW(enemy_speed, "enemySpeed", FLOAT), .help = "Likewise"},
    {SEAM_ROW(enemy_color, "enemyColor", RGB), .help = "Likewise"},
    {SEAM_ROW(enemy_diameter, "enemyDiameter", FLOAT), .has_no_effect = true, .help = "No effect"},
    {SEAM_ROW(seconds, "seconds", FLOAT), .help = "Live state: since the last"},
    {SEAM_ROW(alive, "alive", INT), .help = "Live state"},
};

static const seam_enemy_spawner defaults = {
    .interval = 1.2F,
    .max_alive = 6,
    .pool = "enemy",
    .enemy_hp = 2,
    .enemy_speed = 2.5F,
    .enemy_color = {0.85F, 0.25F, 0.35F},
    .enemy_diameter = 1.2F,
};

const seam_type seam_enemy_spawner_type = {
    SEAM_TYPE(seam_enemy_spawner, "EnemySpawner", fields),
    .defaults = &defaults,
    .help = "Spawns from an EntityPool, half a unit above the entity",
};

enum {
    SPAWN,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [SPAWN] = {"entityPool.spawn", &seam_spawn_payload_type, "When it is time"},
};

static void count(seam_system *system, const seam_message *message, int32_t change)
{
    const seam_message about = {.entity =
                                    ((const seam_spawn_payload *)message->payload)->spawner_id};
    seam_enemy_spawner *spawner = seam_arcade_addressee(system, &about, &seam_enemy_spawner_type);
    if (spawner != NULL) {
        spawner->alive =
            (int32_t)seam_clamp((float)spawner->alive + (float)change, 0, SEAM_MAX_ENTITIES);
    }
}

static void on_spawned(void *system, const seam_message *message)
{
    count(system, message, 1);
}

static void on_released(void *system, const seam_message *message)
{
    count(system, message, -1);
}

static const seam_event_info hears[] = {
    {"entityPool.spawned", &seam_spawn_payload_type, "Counts one more"},
    {"entityPool.released", &seam_spawn_payload_type, "And one fewer"},
    {NULL},
};

static const seam_listener listeners[] = {on_spawned, on_released};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void spawn_when_due(seam_system *system, const seam_loop *loop, float dt)
{
    seam_enemy_spawner *spawner = loop->values[0];
    spawner->seconds = seam_clamp(seam_arcade_tick(spawner->seconds, dt), 0, spawner->interval);
    if (spawner->seconds < spawner->interval || spawner->alive >= spawner->max_alive) {
        return;
    }
    spawner->seconds = 0;
    const seam_vec3 place = seam_arcade_position(seam_system_world(system), loop->entities[0]);
    const seam_spawn_payload request = {
        spawner->pool,           {place.x, place.y + 0.5F, place.z}, loop->entities[0],
        .hp = spawner->enemy_hp, .speed = spawner->enemy_speed,      .color = spawner->enemy_color};
    seam_arcade_emit(system, SPAWN, (seam_entity){0}, &request);
}

static const seam_system_desc enemy_spawner_system = {
    .name = "EnemySpawner",
    .query.terms = {{&seam_enemy_spawner_type, SEAM_WRITE}},
    .each_entity = spawn_when_due,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_enemy_spawner *spawner = value;
    static const char *const passed_on[] = {"enemyHp", "enemySpeed", "enemyColor"};
    if (!seam_check_scene_has_pool(check, spawner->pool)) {
        seam_check_warn(check, "pool", "there is no pool \"%.80s\" to spawn from",
                        spawner->pool != NULL ? spawner->pool : "");
    }
    for (uint32_t i = 0; i < SEAM_COUNT(passed_on); i++) {
        if (!seam_field_equal(seam_type_find_field(&seam_enemy_spawner_type, passed_on[i]), spawner,
                              &defaults)) {
            seam_check_warn(check, passed_on[i],
                            "it is only passed on in entityPool.spawn; the pool's components "
                            "decide what an enemy is like");
        }
    }
}

const seam_registration seam_enemy_spawner_registration = {&seam_enemy_spawner_type,
                                                           {&enemy_spawner_system},
                                                           .emits = emits,
                                                           .hears = hears,
                                                           .check = check_value};
