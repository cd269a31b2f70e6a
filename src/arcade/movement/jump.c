// Jump: a scripted arc, with no physics.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_jump

static const seam_field fields[] = {
    {SEAM_ROW(key, "key", STRING), .help = "A W3C key code"},
    {SEAM_ROW(height, "height", FLOAT), .help = "Of the top of the arc"},
    {SEAM_AMOUNT(duration, "duration"), .help = "Seconds in the air"},
    {SEAM_ROW(hang, "hang", FLOAT), .help = "From 0 to 0.9: more is a sine, and less a parabola"},
    {SEAM_ROW(is_airborne, "isAirborne", BOOL), .help = "Live state"},
    {SEAM_ROW(seconds, "seconds", FLOAT), .help = "Live state"},
    {SEAM_ROW(lift, "lift", FLOAT), .help = "Live state"},
};

static const seam_jump defaults = {.key = "Space", .height = 1.6F, .duration = 0.7F, .hang = 0.35F};

const seam_type seam_jump_type = {
    SEAM_TYPE(seam_jump, "Jump", fields),
    .defaults = &defaults,
    .help = "A key lifts the entity along a set arc",
};

enum {
    STARTED,
    LANDED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [STARTED] = {"jump.started", &seam_jump_type, "It left the ground"},
    [LANDED] = {"jump.landed", NULL, "It is back"},
};

static void start(seam_system *system, seam_entity entity, seam_jump *jump)
{
    if (jump != NULL && !jump->is_airborne &&
        !seam_world_clock(seam_system_world(system))->paused) {
        jump->is_airborne = true;
        jump->seconds = 0;
        seam_arcade_emit(system, STARTED, entity, jump);
    }
}

static void on_key(void *system, const seam_message *message)
{
    const seam_key_payload *key = message->payload;
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_jump *jump = loop->values[0];
        if (seam_arcade_same_text(jump->key, key->code)) {
            start(system, loop->entities[0], jump);
        }
    }
}

static void on_request(void *system, const seam_message *message)
{
    start(system, message->entity, seam_arcade_addressee(system, message, &seam_jump_type));
}

static const seam_event_info hears[] = {
    {"keyboard.keydown", &seam_key_payload_type, "Its key starts a jump"},
    {"jump.request", NULL, "So does this"},
    {NULL},
};

static const seam_listener listeners[] = {on_key, on_request};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

/// A model is lifted alone, which leaves the primitive below it on the ground.
static void lift_by(seam_world *world, seam_entity entity, float rise)
{
    if (seam_entity_is_enabled(world, entity, &seam_mesh_model_type)) {
        seam_mesh_model *mesh = seam_entity_edit(world, entity, &seam_mesh_model_type);
        if (mesh->follow && mesh->has_follow_y) {
            mesh->follow_y += rise;
        } else {
            mesh->position.y += rise;
        }
    } else {
        seam_arcade_move_to(
            world, entity,
            seam_vec3_add(seam_arcade_position(world, entity), seam_vec3_make(0, rise, 0)));
    }
}

static void fly(seam_system *system, const seam_loop *loop, float dt)
{
    seam_jump *jump = loop->values[0];
    if (!jump->is_airborne) {
        return;
    }
    jump->seconds += dt;
    jump->is_airborne = jump->seconds < jump->duration;
    const float progress = jump->is_airborne ? jump->seconds / jump->duration : 0;
    const float hang = seam_clamp(jump->hang, 0, 0.9F);
    const float lift = jump->height * ((1 - hang) * 4 * progress * (1 - progress) +
                                       hang * seam_sin(SEAM_PI * progress));
    lift_by(seam_system_world(system), loop->entities[0], lift - jump->lift);
    jump->lift = lift;
    if (!jump->is_airborne) {
        seam_arcade_emit(system, LANDED, loop->entities[0], NULL);
    }
}

static const seam_system_desc jump_system = {
    .name = "Jump",
    .query.terms = {{&seam_jump_type, SEAM_WRITE}},
    .each_entity = fly,
    .entity_added = seam_arcade_ensure_transform,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_jump *jump = value;
    seam_checks_key(check, "key", jump->key);
}

const seam_registration seam_jump_registration = {
    &seam_jump_type, {&jump_system}, .emits = emits, .hears = hears, .check = check_value};
