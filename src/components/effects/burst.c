// Burst: sparks when something happens.
#include "components/effects/flat_sparks.h"
#include "components/shared.h"

#define COMPONENT seam_burst

static const seam_field fields[] = {
    {SEAM_ROW(on, "on", STRING), .names_event = true,
     .help = "The name of the event that sets the sparks off."},
    {SEAM_WHOLE(count, "count", 10000), .help = "How many sparks there are."},
    {SEAM_ROW(color, "color", RGB),
     .help = "The colour of the sparks, which then fade to nothing."},
    {SEAM_AMOUNT(speed, "speed"), .help = "The speed of the fastest spark, in units a second."},
    {SEAM_AMOUNT(size, "size"), .help = "The size that a spark starts with."},
    {SEAM_AMOUNT(life, "life"), .help = "The seconds that the longest spark lives."},
    {SEAM_ROW(gravity, "gravity", FLOAT), .help = "The downward acceleration of the sparks."},
};

static const seam_burst defaults = {
    .count = 24, .color = {1, 0.8F, 0.3F}, .speed = 6, .size = 0.4F, .life = 0.6F, .gravity = 6};

const seam_type seam_burst_type = {
    SEAM_TYPE(seam_burst, "Burst", fields),
    .defaults = &defaults,
    .help = "Throws sparks from the entity when an event is about it.",
};

static void on_event(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    const seam_burst *burst = seam_entity_get_enabled(world, message->entity, &seam_burst_type);
    // What the hooks of a saved game's entities announce has had its sparks.
    if (burst == NULL || seam_world_renderer(world) == NULL || seam_world_is_restoring(world) ||
        !seam_message_is(system, message, burst->on)) {
        return;
    }
    const seam_rgb color = burst->color;
    seam_particles_desc sparks = seam_particles_defaults();
    sparks.position = seam_entity_world_position(world, message->entity);
    sparks.min_speed = burst->speed / 4;
    sparks.max_speed = burst->speed;
    sparks.min_life = burst->life / 2;
    sparks.max_life = burst->life;
    sparks.start_size = burst->size;
    sparks.end_size = burst->size / 4;
    sparks.start_color = (seam_rgba){color.r, color.g, color.b, 1};
    sparks.end_color = (seam_rgba){color.r, color.g, color.b, 0};
    sparks.gravity.y = -burst->gravity;
    sparks.drag = 2;
    sparks.count = burst->count > 0 ? (uint32_t)burst->count : 0;
    // The world's own generator is left to gameplay.
    sparks.seed = seam_world_clock(world)->step ^ message->entity.id << 32;
    if (seam_entity_is_flat(world, message->entity)) {
        seam_flat_sparks_burst(world, message->entity, &sparks);
    } else {
        seam_renderer_burst(seam_world_renderer(world), &sparks);
    }
}

static void listen_for(seam_system *system, seam_entity entity)
{
    const seam_burst *burst = seam_entity_get(seam_system_world(system), entity, &seam_burst_type);
    if (burst != NULL) {
        seam_system_listen_to(system, entity, burst->on, on_event);
    }
}

/// An event that is not there is passed over: it got its warning when the Burst came.
static void follow_change(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_burst *burst = SEAM_READ(loop, 0, seam_burst);
    if (burst->on != NULL &&
        seam_bus_find(seam_world_bus(seam_system_world(system)), burst->on).id != 0) {
        listen_for(system, loop->entities[0]);
    }
}

static const seam_system_desc burst_system = {
    .name = "Burst",
    .query = {{{&seam_burst_type, SEAM_CHANGED}}, .include_inactive = true},
    .phase = SEAM_PHASE_RENDER,
    .each_entity = follow_change,
    .entity_added = listen_for,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_burst *burst = value;
    seam_check_need_text(check, "on", burst->on);
    seam_check_pixels(check, "speed", burst->speed, defaults.speed);
    seam_check_pixels(check, "size", burst->size, defaults.size);
}

const seam_registration seam_burst_registration = {
    &seam_burst_type,
    {&burst_system, &seam_flat_sparks_system},
    .check = check_value,
    .area = "effects",
    .example =
        SEAM_JSON({"Health": {}, "Burst": {"on": "health.died", "count": 40, "color": "#ff6030"}}),
};
