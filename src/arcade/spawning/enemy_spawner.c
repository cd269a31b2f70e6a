// EnemySpawner: asks a pool for enemies.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_enemy_spawner

static const seam_field fields[] = {
    {SEAM_AMOUNT(interval, "interval"), .help = "The seconds between two spawns."},
    {SEAM_WHOLE(max_alive, "maxAlive", SEAM_MAX_ENTITIES),
     .help = "The spawner waits while this many of its own enemies live."},
    {SEAM_ROW(pool, "pool", STRING), .help = "The name of the pool to spawn from."},
    {SEAM_ROW(enemy_hp, "enemyHp", FLOAT), .help = "Is passed on as hp in entityPool.spawn. The "
                                                   "pool's components decide the real hit points."},
    {SEAM_ROW(enemy_speed, "enemySpeed", FLOAT),
     .help =
         "Is passed on as speed in entityPool.spawn. The pool's components decide the real speed."},
    {SEAM_ROW(enemy_color, "enemyColor", RGB),
     .help = "Is passed on as color in entityPool.spawn. The pool's components decide the real "
             "colour."},
    {SEAM_STATE(seconds, "seconds", FLOAT), .help = "The seconds since the last spawn."},
    {SEAM_STATE(alive, "alive", INT), .help = "How many of the spawner's enemies live."},
};

static const seam_enemy_spawner defaults = {
    .interval = 1.2F,
    .max_alive = 6,
    .pool = "enemy",
    .enemy_hp = 2,
    .enemy_speed = 2.5F,
    .enemy_color = {0.85F, 0.25F, 0.35F},
};

const seam_type seam_enemy_spawner_type = {
    SEAM_TYPE(seam_enemy_spawner, "EnemySpawner", fields),
    .defaults = &defaults,
    .help = "Spawns from an EntityPool at intervals, half a unit above the entity.",
};

static void count(seam_system *system, const seam_message *message, int32_t change)
{
    const seam_message about = {.entity = SEAM_PAYLOAD(message, seam_spawn_payload)->spawner_id};
    seam_enemy_spawner *spawner = seam_message_edit(system, &about, &seam_enemy_spawner_type);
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

static void spawn_when_due(seam_system *system, const seam_loop *loop, float dt)
{
    seam_enemy_spawner *spawner = SEAM_WRITE(loop, 0, seam_enemy_spawner);
    spawner->seconds = seam_clamp(seam_seconds_add(spawner->seconds, dt), 0, spawner->interval);
    if (spawner->seconds < spawner->interval || spawner->alive >= spawner->max_alive) {
        return;
    }
    spawner->seconds = 0;
    const seam_vec3 place =
        seam_entity_world_position(seam_system_world(system), loop->entities[0]);
    const seam_spawn_payload request = {
        spawner->pool,           {place.x, place.y + 0.5F, place.z}, loop->entities[0],
        .hp = spawner->enemy_hp, .speed = spawner->enemy_speed,      .color = spawner->enemy_color};
    SEAM_SYSTEM_EMIT(system, "entityPool.spawn", (seam_entity){0}, seam_spawn_payload, &request);
}

static const seam_system_desc enemy_spawner_system = {
    .name = "EnemySpawner",
    .query.terms = {{&seam_enemy_spawner_type, SEAM_WRITE}},
    .each_entity = spawn_when_due,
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

const seam_registration seam_enemy_spawner_registration = {
    &seam_enemy_spawner_type,
    {&enemy_spawner_system},
    SEAM_EMITS({"entityPool.spawn", &seam_spawn_payload_type, "Asks the pool for an enemy."}),
    SEAM_HEARS({"entityPool.spawned", &seam_spawn_payload_type, "Counts one more living enemy.",
                on_spawned},
               {"entityPool.released", &seam_spawn_payload_type, "Counts one living enemy fewer.",
                on_released}),
    .check = check_value,
    .area = "spawning",
    .example = SEAM_JSON({"Transform": {"position": [10, 0, 0]},
                          "EnemySpawner": {"pool": "enemy", "interval": 2}}),
};
