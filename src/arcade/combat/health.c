// Health: hit points.
#include "components/commons.h"
#include "components/library.h"

#include <math.h>

#define COMPONENT seam_health

static const seam_field fields[] = {
    {SEAM_AMOUNT(hp, "hp"), .aliases = "current",
     .help = "Hit points, which unless given are maxHp. At 0 it is dead, and nothing is removed"},
    {SEAM_AMOUNT(max_hp, "maxHp"), .aliases = "max", .help = "Unless given, hp"},
    {SEAM_AMOUNT(invuln_seconds, "invulnSeconds"), .help = "Of game time"},
    {SEAM_ROW(respawn_position, "respawnPosition", VEC3), SEAM_IF_SET(respawn_position),
     .help = "On death it goes there, refilled and immune for at least a second"},
    {SEAM_AMOUNT(immune_seconds, "immuneSeconds"), .help = "Live state: how many are left"},
};

static const seam_health defaults = {.hp = 10, .max_hp = 10};

static void complete(void *value, seam_field_set given)
{
    seam_health *health = value;
    if (!seam_type_was_given(&seam_health_type, given, "maxHp")) {
        health->max_hp = health->hp;
    } else if (!seam_type_was_given(&seam_health_type, given, "hp")) {
        health->hp = health->max_hp;
    }
}

const seam_type seam_health_type = {
    SEAM_TYPE(seam_health, "Health", fields),
    .defaults = &defaults,
    .help = "Hit points, with a moment of immunity after each hit",
    .complete = complete,
};

enum {
    DAMAGED,
    DIED,
    RESPAWNED,
    HEALED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [DAMAGED] = {"health.damaged", &seam_health_payload_type, "It was hit"},
    [DIED] = {"health.died", &seam_health_payload_type, "After that, at 0"},
    [RESPAWNED] = {"health.respawned", &seam_health_payload_type,
                   "After that, with a respawnPosition"},
    [HEALED] = {"health.healed", &seam_health_payload_type, "The amount is what it gained"},
};

static void respawn(seam_system *system, seam_entity entity, seam_health *health)
{
    seam_world *world = seam_system_world(system);
    health->hp = health->max_hp;
    health->immune_seconds = fmaxf(health->invuln_seconds, 1);
    seam_arcade_move_to(world, entity, health->respawn_position);
    seam_entity_teleport(world, entity);
    seam_arcade_emit(system, RESPAWNED, entity,
                     &(seam_health_payload){.hp = health->hp, .max_hp = health->max_hp});
}

static void on_damage(void *system, const seam_message *message)
{
    seam_health *health = seam_arcade_addressee(system, message, &seam_health_type);
    const seam_health_payload *hit = message->payload;
    if (health == NULL || !(hit->damage > 0) || health->hp <= 0 || health->immune_seconds > 0) {
        return;
    }
    health->hp = fmaxf(health->hp - hit->damage, 0);
    health->immune_seconds = health->invuln_seconds;
    const seam_health_payload result = {hit->damage, 0, hit->source, health->hp, health->max_hp};
    seam_arcade_emit(system, DAMAGED, message->entity, &result);
    if (health->hp <= 0) {
        seam_arcade_emit(system, DIED, message->entity, &result);
    }
    if (health->hp <= 0 && health->has_respawn_position) {
        respawn(system, message->entity, health);
    }
}

static void on_heal(void *system, const seam_message *message)
{
    seam_health *health = seam_arcade_addressee(system, message, &seam_health_type);
    const seam_health_payload *cure = message->payload;
    if (health != NULL && cure->amount > 0 && health->hp < health->max_hp) {
        const float before = health->hp;
        health->hp = fminf(before + cure->amount, health->max_hp);
        seam_arcade_emit(system, HEALED, message->entity,
                         &(seam_health_payload){0, health->hp - before, cure->source, health->hp,
                                                health->max_hp});
    }
}

static const seam_event_info hears[] = {
    {"health.damage", &seam_health_payload_type, "Takes damage away, unless it is dead or immune"},
    {"health.heal", &seam_health_payload_type, "Adds amount, also to the dead"},
    {NULL},
};

static const seam_listener listeners[] = {on_damage, on_heal};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void count_down(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_health *healths = loop->values[0];
    for (uint32_t i = 0; i < loop->count; i++) {
        if (healths[i].immune_seconds > 0) {
            seam_health *health =
                seam_entity_edit(seam_system_world(system), loop->entities[i], &seam_health_type);
            health->immune_seconds = fmaxf(seam_arcade_tick(health->immune_seconds, -dt), 0);
        }
    }
}

static const seam_system_desc health_system = {
    .name = "Health",
    .query.terms = {{&seam_health_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_run = count_down,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_health *health = value;
    if (health->hp > health->max_hp) {
        seam_check_warn(check, "hp", "it is above maxHp");
    }
}

const seam_registration seam_health_registration = {
    &seam_health_type, {&health_system}, .emits = emits, .hears = hears, .check = check_value};
