// Which actions there are, and what is bound to each.
#include "input/port.h"

static const struct {
    const char *name;
    const char *controls[3];
} usual[] = {
    {"moveForward", {"KeyW", "ArrowUp", "LeftStickUp"}},
    {"moveBackward", {"KeyS", "ArrowDown", "LeftStickDown"}},
    {"moveLeft", {"KeyA", "ArrowLeft", "LeftStickLeft"}},
    {"moveRight", {"KeyD", "ArrowRight", "LeftStickRight"}},
    {"strafeLeft", {"KeyQ", "PadLeftShoulder"}},
    {"strafeRight", {"KeyE", "PadRightShoulder"}},
    {"aimUp", {"ArrowUp", "RightStickUp"}},
    {"aimDown", {"ArrowDown", "RightStickDown"}},
    {"aimLeft", {"ArrowLeft", "RightStickLeft"}},
    {"aimRight", {"ArrowRight", "RightStickRight"}},
    {"jump", {"Space", "PadSouth"}},
    {"attack", {"KeyE", "Enter", "PadWest"}},
    {"interact", {"KeyF", "PadNorth"}},
    {"restart", {"KeyR", "PadStart"}},
    {"pause", {"Escape", "PadStart"}},
};

// ---- The table ----

bool seam_action_name_check(const char *name, seam_error *error)
{
    const size_t length = name != NULL ? strlen(name) : 0;
    bool is_word = length > 0 && length <= SEAM_MAX_ACTION_NAME;
    for (size_t i = 0; is_word && i < length; i++) {
        is_word = (unsigned char)name[i] > ' ' && name[i] != '#' && name[i] != 0x7f;
    }
    return is_word ||
           seam_error_set(error, SEAM_ERROR_ARGUMENT,
                          "the name of an action has 1 to %d bytes, with no space or #, unlike "
                          "\"%.60s\"",
                          SEAM_MAX_ACTION_NAME, name != NULL ? name : "");
}

static bool exists(const action_record *action)
{
    return action->defined.is_set || action->of_scene.is_set;
}

/// The count of actions, if no record has the name.
static uint32_t index_of(const seam_input *input, const char *name)
{
    uint32_t index = name != NULL ? 0 : input->action_count;
    while (index < input->action_count && !seam_same_name(input->actions[index].name, name)) {
        index++;
    }
    return index;
}

const action_record *seam_actions_find(const seam_input *input, const char *name)
{
    if (input == NULL) {
        return NULL;
    }
    const uint32_t index = index_of(input, name);
    return index < input->action_count && exists(&input->actions[index]) ? &input->actions[index]
                                                                         : NULL;
}

action_record *seam_actions_take(seam_input *input, const char *name, seam_error *error)
{
    if (!seam_action_name_check(name, error)) {
        return NULL;
    }
    const uint32_t index = index_of(input, name);
    if (index == SEAM_MAX_ACTIONS) {
        seam_error_set(error, SEAM_ERROR_LIMIT, "a game has at most %d actions", SEAM_MAX_ACTIONS);
        return NULL;
    }
    action_record *action = &input->actions[index];
    if (index == input->action_count) {
        input->action_count++;
        memcpy(action->name, name, strlen(name) + 1);
        action->deadzone = input->deadzone;
    }
    return action;
}

bool seam_actions_refuse(const seam_input *input, const char *name, seam_error *error)
{
    seam_suggestion suggestion = {.written = name != NULL ? name : ""};
    for (uint32_t i = 0; i < input->action_count; i++) {
        if (exists(&input->actions[i])) {
            seam_suggestion_consider(&suggestion, input->actions[i].name);
        }
    }
    return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "there is no action \"%.60s\"%s",
                          suggestion.written, seam_suggestion_hint(&suggestion).text);
}

void seam_actions_define_usual(seam_input *input)
{
    input->deadzone = SEAM_DEFAULT_DEADZONE;
    for (uint32_t i = 0; i < SEAM_COUNT(usual); i++) {
        seam_input_define_action(input, usual[i].name, usual[i].controls,
                                 usual[i].controls[2] != NULL ? 3 : 2);
        input->actions[i].is_wanted = false;
    }
}

const seam_bindings *seam_action_choice(const seam_input *input, const action_record *action)
{
    return input->is_replaying ? &action->replayed : &action->of_player;
}

const seam_bindings *seam_action_bindings(const seam_input *input, const action_record *action)
{
    const seam_bindings *chosen = seam_action_choice(input, action);
    if (chosen->is_set && exists(action)) {
        return chosen;
    }
    return action->of_scene.is_set ? &action->of_scene : &action->defined;
}

// ---- For a game ----

const char *seam_input_action_name(const seam_input *input, uint32_t index)
{
    for (uint32_t i = 0; input != NULL && i < input->action_count; i++) {
        if (exists(&input->actions[i]) && index-- == 0) {
            return input->actions[i].name;
        }
    }
    return NULL;
}

const char *seam_input_binding(const seam_input *input, const char *action, uint32_t index)
{
    const action_record *record = seam_actions_find(input, action);
    const seam_bindings *bindings = record != NULL ? seam_action_bindings(input, record) : NULL;
    return bindings != NULL && index < bindings->count
               ? seam_control_name(bindings->controls[index])
               : NULL;
}

static bool read_controls(seam_bindings *bindings, const char *const *controls, uint32_t count,
                          seam_error *error)
{
    *bindings = (seam_bindings){.is_set = true};
    for (uint32_t i = 0; i < count; i++) {
        if (!seam_bindings_add(bindings, controls != NULL ? controls[i] : NULL, error)) {
            return false;
        }
    }
    return true;
}

bool seam_input_define_action(seam_input *input, const char *action, const char *const *controls,
                              uint32_t count)
{
    seam_bindings bindings;
    action_record *record = read_controls(&bindings, controls, count, &input->error)
                                ? seam_actions_take(input, action, &input->error)
                                : NULL;
    if (record == NULL) {
        return seam_input_report(input);
    }
    record->defined = bindings;
    record->is_wanted = true;
    return true;
}

/// Once a recording has run out, a choice can only be the player's, though it still has the
/// controls.
static void set_choice(const seam_input *input, action_record *action, seam_bindings bindings)
{
    action->replayed = bindings;
    if (!seam_input_is_playing(input)) {
        action->of_player = bindings;
    }
}

static bool choose(seam_input *input, const char *action, seam_bindings bindings)
{
    if (seam_actions_find(input, action) == NULL) {
        seam_actions_refuse(input, action, &input->error);
        return seam_input_report(input);
    }
    set_choice(input, &input->actions[index_of(input, action)], bindings);
    return true;
}

bool seam_input_rebind(seam_input *input, const char *action, const char *const *controls,
                       uint32_t count)
{
    seam_bindings bindings;
    return read_controls(&bindings, controls, count, &input->error)
               ? choose(input, action, bindings)
               : seam_input_report(input);
}

bool seam_input_reset_bindings(seam_input *input, const char *action)
{
    for (uint32_t i = 0; action == NULL && i < input->action_count; i++) {
        set_choice(input, &input->actions[i], (seam_bindings){0});
    }
    return action == NULL || choose(input, action, (seam_bindings){0});
}

// ---- For a scene ----

bool seam_input_is_defined(const seam_input *input, const char *action)
{
    const action_record *record = seam_actions_find(input, action);
    return record != NULL && record->defined.is_set;
}

void seam_input_clear_scene_actions(seam_input *input, float deadzone)
{
    input->deadzone = deadzone;
    for (uint32_t i = 0; i < input->action_count; i++) {
        input->actions[i].of_scene = (seam_bindings){0};
        input->actions[i].deadzone = deadzone;
    }
}

bool seam_input_set_scene_action(seam_input *input, const char *action, seam_bindings bindings,
                                 seam_error *error)
{
    action_record *record = seam_actions_take(input, action, error);
    if (record != NULL) {
        record->of_scene = bindings;
    }
    return record != NULL;
}

bool seam_input_set_deadzone(seam_input *input, const char *action, float deadzone,
                             seam_error *error)
{
    if (seam_actions_find(input, action) == NULL) {
        return seam_actions_refuse(input, action, error);
    }
    input->actions[index_of(input, action)].deadzone = deadzone;
    return true;
}

// ---- For the UI ----

const char *seam_input_own_name(const seam_input *input, const char *action)
{
    const action_record *record = seam_actions_find(input, action);
    return record != NULL ? record->name : NULL;
}

bool seam_input_is_driven(const seam_input *input, const char *action)
{
    const action_record *record = seam_actions_find(input, action);
    return record != NULL && record->driven.held;
}

bool seam_input_is_wanted(const seam_input *input, const char *action)
{
    const action_record *record = seam_actions_find(input, action);
    return record != NULL && (record->is_wanted || record->of_scene.is_set);
}

bool seam_input_is_bound(const seam_input *input, const char *action, const char *control)
{
    const action_record *record = control != NULL ? seam_actions_find(input, action) : NULL;
    const seam_bindings *bindings = record != NULL ? seam_action_bindings(input, record) : NULL;
    for (uint32_t i = 0; bindings != NULL && i < bindings->count; i++) {
        if (seam_same_name(seam_control_name(bindings->controls[i]), control)) {
            return true;
        }
    }
    return false;
}

// ---- For the settings ----

bool seam_input_restore_choice(seam_input *input, const char *action, seam_bindings bindings,
                               seam_error *error)
{
    action_record *record = seam_actions_take(input, action, error);
    if (record != NULL) {
        record->of_player = record->stored = bindings;
    }
    return record != NULL;
}

const char *seam_input_take_choice(seam_input *input, seam_bindings *bindings)
{
    for (uint32_t i = 0; i < input->action_count; i++) {
        action_record *action = &input->actions[i];
        if (!seam_same_bytes(&action->stored, &action->of_player, sizeof *bindings)) {
            *bindings = action->stored = action->of_player;
            return action->name;
        }
    }
    return NULL;
}
