// PlayerInput: from keys and a gamepad to actions.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>

#define COMPONENT seam_player_input

static const char *const sources[] = {"keyboard", "gamepad", NULL};
static const seam_field code_list = {"codes", SEAM_KIND_LIST, .element = &seam_text_element};
static const seam_field one_button = {"button", SEAM_KIND_INT, .minimum = 0,
                                      .maximum = SEAM_PAD_BUTTONS - 1};
static const seam_field button_list = {"buttons", SEAM_KIND_LIST, .element = &one_button};

static const seam_field fields[] = {
    {SEAM_ROW(enabled, "enabled", BOOL), .help = "While this is false, no action is held."},
    {SEAM_WHOLE(gamepad_index, "gamepadIndex", SEAM_MAX_PADS - 1),
     .help = "Which gamepad is read."},
    {SEAM_ROW(deadzone, "deadzone", FLOAT), .minimum = 0, .maximum = 1,
     .help = "How far each axis of a stick must move before it counts. 0.15 stands for the dead "
             "zone of each action."},
    {SEAM_ROW(key_bindings, "keyBindings", MAP), .element = &code_list,
     .help = "The W3C key codes of actions, for this entity alone. Of moveForward, moveBackward, "
             "moveLeft, moveRight, jump, attack and interact, those that are left out have the "
             "game's keys."},
    {SEAM_ROW(gamepad_bindings, "gamepadBindings", MAP), .element = &button_list,
     .help = "The W3C gamepad buttons of actions, in the same way."},
    {SEAM_STATE(source, "source", ENUM), .choices = sources,
     .help = "The device that was last used."},
    {SEAM_STATE(move, "move", VEC2), .help = "How far the player pushes right and forward."},
    {SEAM_STATE(heading, "heading", VEC2), .help = "The player's push along the world's X and Z."},
    {SEAM_STATE(held, "held", INT), .help = "A bit for each action that is held."},
};

static const seam_player_input defaults = {.enabled = true, .deadzone = SEAM_DEFAULT_DEADZONE};

const seam_type seam_player_input_type = {
    SEAM_TYPE(seam_player_input, "PlayerInput", fields),
    .defaults = &defaults,
    .help = "Turns keys and a gamepad into actions, and steers the entity's Movement.",
};

static const seam_field enabled_fields[] = {
    {SEAM_FIELD(seam_enabled_payload, enabled, "enabled", SEAM_KIND_BOOL)},
};
const seam_type seam_enabled_payload_type = {
    SEAM_TYPE(seam_enabled_payload, "EnabledPayload", enabled_fields)};

static const seam_field action_fields[] = {
    {SEAM_FIELD(seam_action_payload, action, "action", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_action_payload, source, "source", SEAM_KIND_ENUM), .choices = sources},
};
const seam_type seam_action_payload_type = {
    SEAM_TYPE(seam_action_payload, "ActionPayload", action_fields)};

static void on_enabled(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_player_input *player = SEAM_WRITE(loop, 0, seam_player_input);
        player->enabled = SEAM_PAYLOAD(message, seam_enabled_payload)->enabled;
    }
}

// ---- Actions: the usual ones, and then its own ----

enum {
    ACTION_FORWARD,
    ACTION_BACKWARD,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_JUMP,
    MOST_ACTIONS = 31,
};

static const char *const usual[] = {"moveForward", "moveBackward", "moveLeft", "moveRight",
                                    "jump",        "attack",       "interact"};

static bool is_usual(const char *action)
{
    for (uint32_t i = 0; i < SEAM_COUNT(usual); i++) {
        if (seam_same_text(usual[i], action)) {
            return true;
        }
    }
    return false;
}

static const seam_list *find_own(const seam_map *bindings, const char *action)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (seam_same_text(bindings->keys[i], action)) {
            return (const seam_list *)bindings->values + i;
        }
    }
    return NULL;
}

/// NULL past the last.
static const char *action_name(const seam_player_input *player, uint32_t index)
{
    if (index < SEAM_COUNT(usual)) {
        return usual[index];
    }
    uint32_t next = SEAM_COUNT(usual);
    const seam_map *maps[] = {&player->key_bindings, &player->gamepad_bindings};
    for (uint32_t map = 0; map < SEAM_COUNT(maps) && index < MOST_ACTIONS; map++) {
        for (uint32_t i = 0; i < maps[map]->count; i++) {
            const char *name = maps[map]->keys[i];
            const bool is_new = !is_usual(name) && (map == 0 || find_own(maps[0], name) == NULL);
            if (is_new && next++ == index) {
                return name;
            }
        }
    }
    return NULL;
}

static seam_switch either(seam_switch a, seam_switch b)
{
    return (seam_switch){a.held || b.held, a.pressed || b.pressed, a.released || b.released};
}

// ---- Each step ----

/// One player in one step.
typedef struct reading {
    seam_system *system;
    seam_entity entity;
    seam_player_input *player;
    const seam_input *input; ///< NULL while the player is disabled.
} reading;

/// The game's action, with this player's pad.
static seam_action_state read_shared(const reading *now, const char *action,
                                     seam_action_filter filter)
{
    filter.pad = (uint32_t)now->player->gamepad_index;
    filter.has_deadzone = now->player->deadzone != defaults.deadzone;
    filter.deadzone = now->player->deadzone;
    return seam_input_filter_action(now->input, action, &filter);
}

static seam_switch switch_of(seam_action_state action)
{
    return (seam_switch){action.held, action.pressed, action.released};
}

/// All of an action's keys as one switch.
static seam_switch action_keys(const reading *now, const char *action)
{
    const seam_list *own = find_own(&now->player->key_bindings, action);
    if (own == NULL) {
        return switch_of(
            read_shared(now, action, (seam_action_filter){.no_buttons = true, .no_sticks = true}));
    }
    seam_switch all = {0};
    for (uint32_t i = 0; i < own->count; i++) {
        const char *code = ((const char *const *)own->items)[i];
        all = either(all, seam_input_key(now->input, seam_key_find(code)));
    }
    return all;
}

static seam_switch action_buttons(const reading *now, const char *action)
{
    const seam_list *own = find_own(&now->player->gamepad_bindings, action);
    if (own == NULL) {
        return switch_of(
            read_shared(now, action, (seam_action_filter){.no_keys = true, .no_sticks = true}));
    }
    const seam_pad *pad = seam_input_pad(now->input, (uint32_t)now->player->gamepad_index);
    seam_switch all = {0};
    for (uint32_t i = 0; i < own->count; i++) {
        const int32_t button = ((const int32_t *)own->items)[i];
        all = button >= 0 && button < SEAM_PAD_BUTTONS ? either(all, pad->buttons[button]) : all;
    }
    return all;
}

static seam_action_state action_sticks(const reading *now, const char *action)
{
    return read_shared(now, action, (seam_action_filter){.no_keys = true, .no_buttons = true});
}

static void use_source(const reading *now, seam_input_source source)
{
    if (now->player->source != source) {
        now->player->source = source;
        SEAM_SYSTEM_EMIT(now->system, "playerInput.sourceChanged", now->entity, seam_action_payload,
                         &(seam_action_payload){NULL, source});
    }
}

/// Returns whether it counts as down in this step.
static bool read_action(const reading *now, uint32_t index, const char *action)
{
    const seam_switch keys = action_keys(now, action);
    seam_switch buttons = action_buttons(now, action);
    // A stick that moves the player is told of by moveChanged alone.
    if (index >= ACTION_JUMP) {
        buttons = either(buttons, switch_of(action_sticks(now, action)));
    }
    const int32_t bit = 1 << index;
    const bool was_held = now->player->held & bit;
    const bool is_held = keys.held || buttons.held;
    const bool starts = !was_held && (is_held || keys.pressed || buttons.pressed);
    now->player->held = is_held ? now->player->held | bit : now->player->held & ~bit;
    if (starts) {
        use_source(now, keys.held || keys.pressed ? SEAM_SOURCE_KEYBOARD : SEAM_SOURCE_GAMEPAD);
        SEAM_SYSTEM_EMIT(now->system, "playerInput.actionPressed", now->entity, seam_action_payload,
                         &(seam_action_payload){action, now->player->source});
    }
    if (starts && index == ACTION_JUMP) {
        seam_system_emit(now->system, "input.jump.requested", now->entity);
    }
    if ((was_held || starts) && !is_held) {
        if (index == ACTION_JUMP) {
            seam_system_emit(now->system, "input.jump.released", now->entity);
        }
        SEAM_SYSTEM_EMIT(now->system, "playerInput.actionReleased", now->entity,
                         seam_action_payload, &(seam_action_payload){action, now->player->source});
    }
    return is_held || starts;
}

static float read_axis(const reading *now, const float *down, uint32_t less, uint32_t more)
{
    const float stick =
        action_sticks(now, usual[more]).value - action_sticks(now, usual[less]).value;
    if (stick == 0) {
        return down[more] - down[less];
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
        SEAM_SYSTEM_EMIT(now->system, "playerInput.moveChanged", now->entity, seam_move_payload,
                         &(seam_move_payload){move.x, move.y});
    }
    const seam_vec3 heading =
        seam_entity_heading(world, now->entity, seam_world_heading(world, move.x, move.y));
    if (heading.x != player->heading.x || heading.z != player->heading.y) {
        player->heading = (seam_vec2){heading.x, heading.z};
        SEAM_SYSTEM_EMIT(now->system, "input.movement.vector", now->entity, seam_move_payload,
                         &(seam_move_payload){heading.x, heading.z});
    }
}

static void read_player(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_player_input *player = SEAM_WRITE(loop, 0, seam_player_input);
    const seam_input *input = player->enabled ? seam_world_input(seam_system_world(system)) : NULL;
    const reading now = {system, loop->entities[0], player, input};
    float down[MOST_ACTIONS] = {0};
    for (uint32_t i = 0; action_name(player, i) != NULL; i++) {
        down[i] = read_action(&now, i, action_name(player, i));
    }
    const float right = read_axis(&now, down, ACTION_LEFT, ACTION_RIGHT);
    const float forward = read_axis(&now, down, ACTION_BACKWARD, ACTION_FORWARD);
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
    SEAM_SYSTEM_EMIT(system, "input.movement.vector", entity, seam_move_payload,
                     &(seam_move_payload){0});
}

static const seam_system_desc player_input_system = {
    .name = "PlayerInput",
    .query.terms = {{&seam_player_input_type, SEAM_WRITE}},
    .unpausable = true,
    .each_entity = read_player,
    .entity_removed = let_go,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_player_input *player = value;
    const seam_list *bindings = player->key_bindings.values;
    for (uint32_t i = 0; i < player->key_bindings.count; i++) {
        for (uint32_t j = 0; j < bindings[i].count; j++) {
            seam_check_key(check, "keyBindings", ((const char *const *)bindings[i].items)[j]);
        }
    }
    if (player->key_bindings.count == 0 && player->gamepad_bindings.count == 0 &&
        seam_check_get(check, &seam_movement_type) == NULL) {
        seam_check_warn(check, NULL, "it moves nothing, since its entity has no Movement");
    }
}

const seam_registration seam_player_input_registration = {
    &seam_player_input_type,
    {&player_input_system},
    SEAM_EMITS({"playerInput.actionPressed", &seam_action_payload_type,
                "An action began. A tap between two steps counts too."},
               {"playerInput.actionReleased", &seam_action_payload_type,
                "Nothing holds an action any more."},
               {"playerInput.moveChanged", &seam_move_payload_type,
                "The push changed; x is right, and z is forward."},
               {"playerInput.sourceChanged", &seam_action_payload_type,
                "The player used the other device.", .fields = "source"},
               {"input.movement.vector", &seam_move_payload_type,
                "The push along the world's axes, with forward up the screen."},
               {"input.jump.requested", NULL, "The action jump began."},
               {"input.jump.released", NULL, "The action jump ended."}),
    SEAM_HEARS({"playerInput.setEnabled", &seam_enabled_payload_type,
                "Sets enabled on every PlayerInput.", on_enabled}),
    .check = check_value,
    .actions = "moveForward moveBackward moveLeft moveRight jump",
    .area = "movement",
    .example =
        SEAM_JSON({"PlayerInput": {"keyBindings": {"jump": ["Space", "KeyJ"]}}, "Movement": {}}),
};
