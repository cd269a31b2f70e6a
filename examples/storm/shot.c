// Shot: flies, and says so. All that follows from where it is, listeners routed to it work out.
//
//     shot.moved   in every step          -> keep_inside, watch_pilot
//     shot.neared  when its zone changes  -> react
#include "storm.h"

static const float arena_radius = 46;
static const float graze_distance = 1.1F;
static const float strike_distance = 0.35F;

static const seam_field fields[] = {
    {SEAM_FIELD(storm_shot, velocity, "velocity", SEAM_KIND_VEC3), .help = "Units a second"},
    {SEAM_FIELD(storm_shot, curl, "curl", SEAM_KIND_FLOAT), .help = "Radians a second"},
    {SEAM_FIELD(storm_shot, was_grazed, "wasGrazed", SEAM_KIND_BOOL), .help = "It scores once"},
};

const seam_type storm_shot_type = {SEAM_TYPE(storm_shot, "Shot", fields),
                                   .help = "Hurts the pilot"};

typedef enum zone {
    CLEAR,
    GRAZING,
    STRIKING,
} zone;

static const seam_type zone_type = {.name = "Zone", .size = sizeof(zone)};

typedef struct shots {
    seam_world *world;
    seam_bus *bus;
    seam_event moved, neared, struck;
    seam_entity pilot;
    seam_vec3 pilot_position;
    storm_tally tally;
} shots;

static bool is_within(seam_vec3 offset, float distance)
{
    return seam_vec3_dot(offset, offset) < distance * distance;
}

// ---- Listeners ----

static seam_vec3 position_in(const seam_message *moved)
{
    return *SEAM_PAYLOAD_AS(moved, seam_vec3, &seam_vec3_payload_type);
}

static void keep_inside(void *user, const seam_message *message)
{
    shots *all = user;
    all->tally.deliveries++;
    if (!is_within(position_in(message), arena_radius)) {
        seam_pool_release(all->world, message->entity);
    }
}

static void watch_pilot(void *user, const seam_message *message)
{
    shots *all = user;
    const seam_vec3 offset = seam_vec3_subtract(position_in(message), all->pilot_position);
    const zone now = (zone)(is_within(offset, graze_distance) + is_within(offset, strike_distance));
    all->tally.deliveries++;
    SEAM_EMIT_CHANGED(all->bus, all->neared, message->entity, zone, &now);
}

static void graze(const shots *all, seam_entity entity)
{
    storm_shot *shot = SEAM_EDIT(all->world, entity, storm_shot);
    if (!shot->was_grazed) {
        shot->was_grazed = true;
        const seam_points_payload points = {.owner_entity =
                                                seam_entity_name(all->world, all->pilot)};
        SEAM_EMIT(all->bus, seam_bus_require(all->bus, "score.add"), all->pilot,
                  seam_points_payload, &points);
    }
}

static void react(void *user, const seam_message *message)
{
    shots *all = user;
    const zone now = *SEAM_PAYLOAD(message, zone);
    all->tally.deliveries++;
    if (!seam_entity_is_alive(all->world, message->entity)) {
        return;
    }
    seam_transform *pose = SEAM_EDIT(all->world, message->entity, seam_transform);
    const float size = now == CLEAR ? 1 : 1.5F;
    pose->scale = seam_vec3_make(size, size, size);
    if (now == GRAZING) {
        graze(all, message->entity);
    } else if (now == STRIKING) {
        seam_bus_emit(all->bus, all->struck, message->entity, NULL);
        SEAM_EMIT(all->bus, seam_bus_require(all->bus, "health.damage"), all->pilot,
                  seam_health_payload, &(seam_health_payload){.damage = 1});
        seam_pool_release(all->world, message->entity);
    }
}

/// Routed subscriptions end with their entity, so there is nothing to undo.
static void subscribe(seam_system *system, seam_entity entity)
{
    shots *all = seam_system_state(system);
    seam_bus_on_entity(all->bus, all->moved, entity, watch_pilot, all);
    seam_bus_on_entity(all->bus, all->moved, entity, keep_inside, all);
    seam_bus_on_entity(all->bus, all->neared, entity, react, all);
}

// ---- The system ----

static bool initialize(seam_system *system)
{
    shots *all = seam_system_state(system);
    all->world = seam_system_world(system);
    all->bus = seam_world_bus(all->world);
    all->moved = seam_bus_define(all->bus, "shot.moved", &seam_vec3_payload_type);
    all->neared = seam_bus_define(all->bus, "shot.neared", &zone_type);
    all->struck = seam_bus_define(all->bus, "shot.struck", NULL);
    return all->moved.id != 0 && all->neared.id != 0 && all->struck.id != 0;
}

static void begin_step(seam_system *system, float dt)
{
    (void)dt;
    shots *all = seam_system_state(system);
    all->pilot = seam_entity_find(all->world, "Pilot");
    all->pilot_position = seam_entity_world_pose(all->world, all->pilot).position;
    all->tally = (storm_tally){0};
}

static void fly(seam_system *system, const seam_loop *loop, float dt)
{
    shots *all = seam_system_state(system);
    storm_shot *shot = SEAM_WRITE(loop, 0, storm_shot);
    seam_transform *pose = SEAM_WRITE(loop, 1, seam_transform);
    const seam_vec3 sideways = {shot->velocity.z, 0, -shot->velocity.x};
    shot->velocity = seam_vec3_add(shot->velocity, seam_vec3_scale(sideways, shot->curl * dt));
    pose->position = seam_vec3_add(pose->position, seam_vec3_scale(shot->velocity, dt));
    all->tally.shots++;
    const seam_vec3 position = pose->position;
    SEAM_EMIT_AS(all->bus, all->moved, loop->entities[0], seam_vec3, &seam_vec3_payload_type,
                 &position);
}

static const seam_system_desc shot_system = {
    .name = "Shot",
    .query.terms = {{&storm_shot_type, SEAM_WRITE}, {&seam_transform_type, SEAM_WRITE}},
    .state_size = sizeof(shots),
    .initialize = initialize,
    .update = begin_step,
    .each_entity = fly,
    .entity_added = subscribe,
};

const seam_registration storm_shot_registration = {.type = &storm_shot_type,
                                                   .systems = {&shot_system}};

storm_tally storm_last_tally(const seam_world *world)
{
    const seam_system *system = seam_system_find(world, shot_system.name);
    return system != NULL ? ((const shots *)seam_system_state(system))->tally : (storm_tally){0};
}
