// Jump: a scripted arc, with no physics.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_jump

static const seam_field fields[] = {
    {SEAM_ROW(key, "key", STRING), .help = "The W3C code of the key that jumps."},
    {SEAM_ROW(height, "height", FLOAT), .help = "The height of the top of the arc."},
    {SEAM_AMOUNT(duration, "duration"), .help = "The seconds that a jump lasts."},
    {SEAM_ROW(hang, "hang", FLOAT),
     .help = "The shape of the arc, from 0 for a parabola to 0.9 for nearly a sine."},
    {SEAM_STATE(is_airborne, "isAirborne", BOOL), .help = "Whether a jump is under way."},
    {SEAM_STATE(seconds, "seconds", FLOAT), .help = "The seconds since the jump began."},
    {SEAM_STATE(lift, "lift", FLOAT), .help = "How high the jump has lifted the entity."},
};

static const seam_jump defaults = {.key = "Space", .height = 1.6F, .duration = 0.7F, .hang = 0.35F};

const seam_type seam_jump_type = {
    SEAM_TYPE(seam_jump, "Jump", fields),
    .defaults = &defaults,
    .help = "A key lifts the entity along a set arc, with no physics.",
};

static void start(seam_system *system, seam_entity entity, seam_jump *jump)
{
    if (jump != NULL && !jump->is_airborne &&
        !seam_world_clock(seam_system_world(system))->paused) {
        jump->is_airborne = true;
        jump->seconds = 0;
        SEAM_SYSTEM_EMIT(system, "jump.started", entity, seam_jump, jump);
    }
}

static void on_key(void *system, const seam_message *message)
{
    const seam_key_payload *key = SEAM_PAYLOAD(message, seam_key_payload);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_jump *jump = SEAM_WRITE(loop, 0, seam_jump);
        if (seam_same_text(jump->key, key->code)) {
            start(system, loop->entities[0], jump);
        }
    }
}

static void on_request(void *system, const seam_message *message)
{
    start(system, message->entity, seam_message_edit(system, message, &seam_jump_type));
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
        seam_entity_set_world_position(
            world, entity,
            seam_vec3_add(seam_entity_world_position(world, entity), seam_vec3_make(0, rise, 0)));
    }
}

static void fly(seam_system *system, const seam_loop *loop, float dt)
{
    seam_jump *jump = SEAM_WRITE(loop, 0, seam_jump);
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
        seam_system_emit(system, "jump.landed", loop->entities[0]);
    }
}

static const seam_system_desc jump_system = {
    .name = "Jump",
    .query.terms = {{&seam_jump_type, SEAM_WRITE}},
    .each_entity = fly,
    .entity_added = seam_ensure_transform,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_jump *jump = value;
    seam_check_key(check, "key", jump->key);
}

const seam_registration seam_jump_registration = {
    &seam_jump_type,
    {&jump_system},
    SEAM_EMITS({"jump.started", &seam_jump_type, "The entity left the ground.",
                .fields = "height duration hang"},
               {"jump.landed", NULL, "The entity is back on the ground."}),
    SEAM_HEARS({"keyboard.keydown", &seam_key_payload_type,
                "Starts a jump, if it is the Jump's key.", on_key},
               {"jump.request", NULL, "Starts a jump.", on_request}),
    .check = check_value,
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {}, "KeyboardMover": {}, "Jump": {"height": 2}}),
};
