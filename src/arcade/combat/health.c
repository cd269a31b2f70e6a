// Health: hit points.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>

#define COMPONENT seam_health

static const seam_field fields[] = {
    {SEAM_AMOUNT(hp, "hp"), .aliases = "current",
     .help =
         "The hit points; unless given, maxHp. At 0 the entity is dead, but it is not removed."},
    {SEAM_AMOUNT(max_hp, "maxHp"), .aliases = "max",
     .help = "The most hit points that the entity can have; unless given, hp."},
    {SEAM_AMOUNT(invuln_seconds, "invulnSeconds"),
     .help = "The seconds of game time for which a hit makes the entity immune."},
    {SEAM_ROW(respawn_position, "respawnPosition", VEC3), SEAM_IF_SET(respawn_position),
     .help = "If set, the entity goes there on death, with full hit points and immune for at least "
             "a second."},
    {SEAM_AMOUNT(immune_seconds, "immuneSeconds"), .is_state = true,
     .help = "The seconds of immunity that are left."},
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
    .help = "Hit points, with a moment of immunity after each hit.",
    .complete = complete,
};

static const seam_field health_fields[] = {
    {SEAM_FIELD(seam_health_payload, damage, "damage", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, amount, "amount", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, source, "source", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_health_payload, hp, "hp", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_health_payload, max_hp, "maxHp", SEAM_KIND_FLOAT)},
};
const seam_type seam_health_payload_type = {
    SEAM_TYPE(seam_health_payload, "HealthPayload", health_fields)};

static void respawn(seam_system *system, seam_entity entity, seam_health *health)
{
    seam_world *world = seam_system_world(system);
    health->hp = health->max_hp;
    health->immune_seconds = fmaxf(health->invuln_seconds, 1);
    seam_entity_set_world_position(world, entity, health->respawn_position);
    seam_entity_teleport(world, entity);
    SEAM_SYSTEM_EMIT(system, "health.respawned", entity, seam_health_payload,
                     &(seam_health_payload){.hp = health->hp, .max_hp = health->max_hp});
}

static void on_damage(void *system, const seam_message *message)
{
    seam_health *health = seam_message_edit(system, message, &seam_health_type);
    const seam_health_payload *hit = SEAM_PAYLOAD(message, seam_health_payload);
    if (health == NULL || !(hit->damage > 0) || health->hp <= 0 || health->immune_seconds > 0) {
        return;
    }
    health->hp = fmaxf(health->hp - hit->damage, 0);
    health->immune_seconds = health->invuln_seconds;
    const seam_health_payload result = {hit->damage, 0, hit->source, health->hp, health->max_hp};
    SEAM_SYSTEM_EMIT(system, "health.damaged", message->entity, seam_health_payload, &result);
    if (health->hp <= 0) {
        SEAM_SYSTEM_EMIT(system, "health.died", message->entity, seam_health_payload, &result);
    }
    if (health->hp <= 0 && health->has_respawn_position) {
        respawn(system, message->entity, health);
    }
}

static void on_heal(void *system, const seam_message *message)
{
    seam_health *health = seam_message_edit(system, message, &seam_health_type);
    const seam_health_payload *cure = SEAM_PAYLOAD(message, seam_health_payload);
    if (health != NULL && cure->amount > 0 && health->hp < health->max_hp) {
        const float before = health->hp;
        health->hp = fminf(before + cure->amount, health->max_hp);
        SEAM_SYSTEM_EMIT(system, "health.healed", message->entity, seam_health_payload,
                         &(seam_health_payload){0, health->hp - before, cure->source, health->hp,
                                                health->max_hp});
    }
}

static void count_down(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_health *healths = SEAM_READ(loop, 0, seam_health);
    SEAM_FOR_EACH (i, loop) {
        if (healths[i].immune_seconds > 0) {
            seam_health *health =
                seam_entity_edit(seam_system_world(system), loop->entities[i], &seam_health_type);
            health->immune_seconds = fmaxf(seam_seconds_add(health->immune_seconds, -dt), 0);
        }
    }
}

static const seam_system_desc health_system = {
    .name = "Health",
    .query.terms = {{&seam_health_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .each_run = count_down,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_health *health = value;
    if (health->hp > health->max_hp) {
        seam_check_warn(check, "hp", "it is above maxHp");
    }
}

const seam_registration seam_health_registration = {
    &seam_health_type,
    {&health_system},
    SEAM_EMITS({"health.damaged", &seam_health_payload_type, "The entity was hit.",
                .fields = "damage source hp maxHp"},
               {"health.died", &seam_health_payload_type,
                "The hit points reached 0. This follows health.damaged.",
                .fields = "damage source hp maxHp"},
               {"health.respawned", &seam_health_payload_type,
                "The entity is at its respawnPosition. This follows health.died.",
                .fields = "hp maxHp"},
               {"health.healed", &seam_health_payload_type, "The entity gained amount hit points.",
                .fields = "amount source hp maxHp"}),
    SEAM_HEARS({"health.damage", &seam_health_payload_type,
                "Takes hit points away, unless the entity is dead or immune.", on_damage,
                "damage source"},
               {"health.heal", &seam_health_payload_type, "Adds hit points, also to the dead.",
                on_heal, "amount source"}),
    .check = check_value,
    .area = "combat",
    .example = SEAM_JSON({"Health": {"maxHp": 3, "invulnSeconds": 1}}),
};
