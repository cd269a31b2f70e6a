// Jump: an action or a key makes a Character jump, or lifts any other entity along an arc.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>

#define COMPONENT seam_jump

static const seam_field fields[] = {
    {SEAM_ROW(key, "key", STRING),
     .help = "The W3C code of the key that jumps. Space stands for the action jump, whatever is "
             "bound to that."},
    {SEAM_ROW(height, "height", FLOAT), .help = "The height of the top of the arc."},
    {SEAM_AMOUNT(duration, "duration"), .help = "The seconds that a jump lasts."},
    {SEAM_ROW(hang, "hang", FLOAT), .help = "The shape of the arc, from 0 for a parabola to 0.9 "
                                            "for nearly a sine. That of a body is a parabola."},
    {SEAM_STATE(is_airborne, "isAirborne", BOOL), .help = "Whether a jump is under way."},
    {SEAM_STATE(seconds, "seconds", FLOAT), .help = "The seconds since the jump began."},
    {SEAM_STATE(lift, "lift", FLOAT), .help = "How high the jump has lifted the entity."},
};

static const seam_jump defaults = {.key = "Space", .height = 1.6F, .duration = 0.7F, .hang = 0.35F};

const seam_type seam_jump_type = {
    SEAM_TYPE(seam_jump, "Jump", fields),
    .defaults = &defaults,
    .help = "The action jump lifts the entity along a set arc. One with a dynamic body jumps as a "
            "Character, as high and as long.",
};

static void announce(seam_system *system, seam_entity entity, seam_jump *jump)
{
    jump->is_airborne = true;
    jump->seconds = 0;
    SEAM_SYSTEM_EMIT(system, "jump.started", entity, seam_jump, jump);
}

static void start(seam_system *system, seam_entity entity, seam_jump *jump)
{
    const float shortest = 0.01F;
    seam_world *world = seam_system_world(system);
    if (jump == NULL || seam_world_clock(world)->paused) {
        return;
    }
    seam_character *character = seam_entity_character(world, entity);
    if (character != NULL) {
        const float rising_seconds = fmaxf(jump->duration, shortest) / 2;
        seam_character_jump(character, 2 * jump->height / rising_seconds);
        character->jump_gravity = character->jump_speed / rising_seconds;
    } else if (!jump->is_airborne) {
        announce(system, entity, jump);
    }
}

static void on_jumped(void *system, const seam_message *message)
{
    seam_jump *jump = seam_message_edit(system, message, &seam_jump_type);
    if (jump != NULL) {
        announce(system, message->entity, jump);
    }
}

/// Starts or cuts short the jump of each entity that has this key.
static void follow_key(seam_system *system, const char *code, bool is_down)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        if (!seam_same_text(SEAM_READ(loop, 0, seam_jump)->key, code)) {
            continue;
        }
        seam_character *character =
            is_down ? NULL : seam_entity_character(seam_system_world(system), loop->entities[0]);
        if (is_down) {
            start(system, loop->entities[0], SEAM_WRITE(loop, 0, seam_jump));
        } else if (character != NULL) {
            seam_character_end_jump(character);
        }
    }
}

/// The default key stands for the action, and so is nothing by itself once that has lost it.
static bool counts(const seam_system *system, const char *code)
{
    const seam_input *input = seam_world_input(seam_system_world(system));
    if (input == NULL || !seam_same_text(code, defaults.key)) {
        return true;
    }
    for (uint32_t i = 0; i < SEAM_MAX_BINDINGS; i++) {
        if (seam_same_text(seam_input_binding(input, "jump", i), code)) {
            return true;
        }
    }
    return false;
}

static void hear_key(seam_system *system, const seam_message *message, bool is_down)
{
    const char *code = SEAM_PAYLOAD(message, seam_key_payload)->code;
    if (counts(system, code)) {
        follow_key(system, code, is_down);
    }
}

static void hear_action(seam_system *system, const seam_message *message, bool is_down)
{
    if (seam_same_text(SEAM_PAYLOAD(message, seam_action_name_payload)->action, "jump")) {
        follow_key(system, defaults.key, is_down);
    }
}

static void on_key(void *system, const seam_message *message)
{
    hear_key(system, message, true);
}

static void on_key_up(void *system, const seam_message *message)
{
    hear_key(system, message, false);
}

static void on_action(void *system, const seam_message *message)
{
    hear_action(system, message, true);
}

static void on_action_end(void *system, const seam_message *message)
{
    hear_action(system, message, false);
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

static void follow_arc(seam_world *world, seam_entity entity, seam_jump *jump)
{
    jump->is_airborne = jump->seconds < jump->duration;
    const float progress = jump->is_airborne ? jump->seconds / jump->duration : 0;
    const float hang = seam_clamp(jump->hang, 0, 0.9F);
    const float lift = jump->height * ((1 - hang) * 4 * progress * (1 - progress) +
                                       hang * seam_sin(SEAM_PI * progress));
    lift_by(world, entity, lift - jump->lift);
    jump->lift = lift;
}

static void fly(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    seam_jump *jump = SEAM_WRITE(loop, 0, seam_jump);
    const seam_character *character = seam_entity_character(world, loop->entities[0]);
    if (!jump->is_airborne) {
        return;
    }
    jump->seconds += dt;
    // A model that an arc has lifted comes down by it too, also if the entity has a body by then.
    if (character == NULL || (jump->lift != 0 && seam_entity_is_enabled(world, loop->entities[0],
                                                                        &seam_mesh_model_type))) {
        follow_arc(world, loop->entities[0], jump);
    } else {
        jump->is_airborne = !character->is_grounded;
        jump->lift = 0;
    }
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
    seam_check_pixels(check, "height", jump->height, defaults.height);
}

const seam_registration seam_jump_registration = {
    &seam_jump_type,
    {&jump_system},
    SEAM_EMITS({"jump.started", &seam_jump_type, "The entity left the ground.",
                .fields = "height duration hang"},
               {"jump.landed", NULL, "The entity is back on the ground."}),
    SEAM_HEARS({"input.actionPressed", &seam_action_name_payload_type,
                "Starts a jump, if it is the action jump.", on_action},
               {"input.actionReleased", &seam_action_name_payload_type,
                "Cuts the jump of a Character short, if it is the action jump.", on_action_end},
               {"keyboard.keydown", &seam_key_payload_type,
                "Starts a jump, if it is the Jump's key.", on_key},
               {"keyboard.keyup", &seam_key_payload_type,
                "Cuts the jump of a Character short, if it is the Jump's key.", on_key_up},
               {"jump.request", NULL, "Starts a jump.", on_request},
               {"character.jumped", NULL, "Is passed on as jump.started.", on_jumped}),
    .check = check_value,
    .actions = "jump",
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {}, "KeyboardMover": {}, "Jump": {"height": 2}}),
};
