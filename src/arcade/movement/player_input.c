// PlayerInput: from keys and a gamepad to actions.
#include "arcade/movement/bindings.h"
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#include <math.h>

#define COMPONENT seam_player_input

static const char *const sources[] = {"keyboard", "gamepad", NULL};
static const seam_field code_list = {"codes", SEAM_KIND_LIST, .element = &seam_text_element};
static const seam_field one_button = {"button", SEAM_KIND_INT, .minimum = 0,
                                      .maximum = SEAM_PAD_BUTTONS - 1};
static const seam_field button_list = {"buttons", SEAM_KIND_LIST, .element = &one_button};

static const seam_field fields[] = {
    {SEAM_ROW(enabled, "enabled", BOOL), .help = "While false, nothing is held"},
    {SEAM_WHOLE(gamepad_index, "gamepadIndex", SEAM_MAX_PADS - 1), .help = "Which pad"},
    {SEAM_ROW(deadzone, "deadzone", FLOAT), .minimum = 0, .maximum = 1,
     .help = "Of each axis of the left stick"},
    {SEAM_ROW(key_bindings, "keyBindings", MAP), .element = &code_list,
     .help = "Action to W3C codes. At first moveForward, moveBackward, moveLeft and moveRight are "
             "WASD and the arrows, jump Space, attack KeyE and Enter, and interact KeyF"},
    {SEAM_ROW(gamepad_bindings, "gamepadBindings", MAP), .element = &button_list,
     .help = "Action to W3C buttons. At first jump is 0, attack 2 and interact 3"},
    {SEAM_ROW(source, "source", ENUM), .choices = sources,
     .help = "Live state: what was last used"},
    {SEAM_ROW(move, "move", VEC2), .help = "Live state: right and forward"},
    {SEAM_ROW(heading, "heading", VEC2), .help = "Live state: that along X and Z"},
    {SEAM_ROW(held, "held", INT), .help = "Live state: a bit for each action"},
};

static const seam_player_input defaults = {.enabled = true, .deadzone = 0.15F};

const seam_type seam_player_input_type = {
    SEAM_TYPE(seam_player_input, "PlayerInput", fields),
    .defaults = &defaults,
    .help = "Turns keys and a gamepad into actions, and steers the entity's Movement",
};

static const seam_field action_fields[] = {
    {SEAM_FIELD(seam_action_payload, action, "action", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_action_payload, source, "source", SEAM_KIND_ENUM), .choices = sources},
};
const seam_type seam_action_payload_type = {
    SEAM_TYPE(seam_action_payload, "ActionPayload", action_fields)};

enum {
    PRESSED,
    RELEASED,
    MOVE_CHANGED,
    SOURCE_CHANGED,
    STEER,
    JUMP,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [PRESSED] = {"playerInput.actionPressed", &seam_action_payload_type,
                 "Also for a tap between two steps"},
    [RELEASED] = {"playerInput.actionReleased", &seam_action_payload_type,
                  "Nothing holds it any more"},
    [MOVE_CHANGED] = {"playerInput.moveChanged", &seam_move_payload_type,
                      "x is right, and z forward"},
    [SOURCE_CHANGED] = {"playerInput.sourceChanged", &seam_action_payload_type,
                        "The other device was used"},
    [STEER] = {"input.movement.vector", &seam_move_payload_type,
               "That move along the world's axes, with forward up the screen"},
    [JUMP] = {"input.jump.requested", NULL, "For the action jump"},
};

static void on_enabled(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_player_input *player = loop->values[0];
        player->enabled = ((const seam_enabled_payload *)message->payload)->enabled;
    }
}

static const seam_event_info hears[] = {
    {"playerInput.setEnabled", &seam_enabled_payload_type, "For every player"},
    {NULL},
};

static const seam_listener listeners[] = {on_enabled};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

/// One player in one step.
typedef struct reading {
    seam_system *system;
    seam_entity entity;
    seam_player_input *player;
    const seam_input *input; ///< NULL while the player is disabled.
    const seam_pad *pad;
} reading;

static void use_source(const reading *now, seam_input_source source)
{
    if (now->player->source != source) {
        now->player->source = source;
        seam_arcade_emit(now->system, SOURCE_CHANGED, now->entity,
                         &(seam_action_payload){NULL, source});
    }
}

/// Returns whether it counts as down in this step.
static bool read_action(const reading *now, uint32_t index, const char *action)
{
    const seam_switch keys = seam_action_keys(now->player, action, now->input);
    const seam_switch buttons = seam_action_buttons(now->player, action, now->pad);
    const int32_t bit = 1 << index;
    const bool was_held = now->player->held & bit;
    const bool is_held = keys.held || buttons.held;
    const bool starts = !was_held && (is_held || keys.pressed || buttons.pressed);
    now->player->held = is_held ? now->player->held | bit : now->player->held & ~bit;
    if (starts) {
        use_source(now, keys.held || keys.pressed ? SEAM_SOURCE_KEYBOARD : SEAM_SOURCE_GAMEPAD);
        seam_arcade_emit(now->system, PRESSED, now->entity,
                         &(seam_action_payload){action, now->player->source});
    }
    if (starts && index == SEAM_ACTION_JUMP) {
        seam_arcade_emit(now->system, JUMP, now->entity, NULL);
    }
    if ((was_held || starts) && !is_held) {
        seam_arcade_emit(now->system, RELEASED, now->entity,
                         &(seam_action_payload){action, now->player->source});
    }
    return is_held || starts;
}

static float stick_or(const reading *now, float stick, float keys)
{
    if (fabsf(stick) <= now->player->deadzone) {
        return keys;
    }
    use_source(now, SEAM_SOURCE_GAMEPAD);
    return stick;
}

static void announce_move(const reading *now, seam_vec2 move)
{
    seam_player_input *player = now->player;
    seam_world *world = seam_system_world(now->system);
    if (move.x != player->move.x || move.y != player->move.y) {
        player->move = move;
        seam_arcade_emit(now->system, MOVE_CHANGED, now->entity,
                         &(seam_move_payload){move.x, move.y});
    }
    const seam_vec3 heading = seam_world_heading(world, move.x, move.y);
    if (heading.x != player->heading.x || heading.z != player->heading.y) {
        player->heading = (seam_vec2){heading.x, heading.z};
        seam_arcade_emit(now->system, STEER, now->entity,
                         &(seam_move_payload){heading.x, heading.z});
    }
}

static void read_player(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_player_input *player = loop->values[0];
    const seam_input *input = player->enabled ? seam_world_input(seam_system_world(system)) : NULL;
    const reading now = {system, loop->entities[0], player, input,
                         seam_input_pad(input, (uint32_t)player->gamepad_index)};
    float down[SEAM_MOST_ACTIONS] = {0};
    for (uint32_t i = 0; seam_action_name(player, i) != NULL; i++) {
        down[i] = read_action(&now, i, seam_action_name(player, i));
    }
    const float right = stick_or(&now, now.pad->axes[SEAM_PAD_LEFT_X],
                                 down[SEAM_ACTION_RIGHT] - down[SEAM_ACTION_LEFT]);
    const float forward = stick_or(&now, -now.pad->axes[SEAM_PAD_LEFT_Y],
                                   down[SEAM_ACTION_FORWARD] - down[SEAM_ACTION_BACKWARD]);
    const float length = fmaxf(sqrtf(right * right + forward * forward), 1);
    announce_move(&now, (seam_vec2){right / length, forward / length});
}

/// Otherwise what it steered would walk on for ever.
static void let_go(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_player_input *player = seam_entity_get(world, entity, &seam_player_input_type);
    if (player == NULL || !seam_entity_is_alive(world, entity) ||
        (player->heading.x == 0 && player->heading.y == 0)) {
        return;
    }
    // A component that is being removed can be read, and not edited.
    ((seam_player_input *)player)->heading = (seam_vec2){0};
    seam_arcade_emit(system, STEER, entity, &(seam_move_payload){0});
}

static const seam_system_desc player_input_system = {
    .name = "PlayerInput",
    .query.terms = {{&seam_player_input_type, SEAM_WRITE}},
    .unpausable = true,
    .each_entity = read_player,
    .entity_removed = let_go,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_player_input *player = value;
    const seam_list *bindings = player->key_bindings.values;
    for (uint32_t i = 0; i < player->key_bindings.count; i++) {
        for (uint32_t j = 0; j < bindings[i].count; j++) {
            seam_checks_key(check, "keyBindings", ((const char *const *)bindings[i].items)[j]);
        }
    }
    if (player->key_bindings.count == 0 && player->gamepad_bindings.count == 0 &&
        seam_check_get(check, &seam_movement_type) == NULL) {
        seam_check_warn(check, NULL, "it moves nothing, since its entity has no Movement");
    }
}

const seam_registration seam_player_input_registration = {&seam_player_input_type,
                                                          {&player_input_system},
                                                          .emits = emits,
                                                          .hears = hears,
                                                          .check = check_value};
