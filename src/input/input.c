// The input port: events wait in a queue, or in a recording, for their step.
#include "input/port.h"

/// More than a step brings from real devices, so that the queue does not grow in play.
static const uint32_t FIRST_QUEUE_CAPACITY = 256;

bool seam_input_report(seam_input *input)
{
    seam_log_error(&input->context.logger, &input->error);
    return false;
}

seam_input *seam_input_create(const seam_input_desc *desc, seam_error *error)
{
    const seam_input_desc chosen = desc != NULL ? *desc : (seam_input_desc){0};
    const seam_allocator *allocator = &chosen.context.allocator;
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for the input");

    seam_input *input = seam_allocate(allocator, 1, sizeof *input);
    if (input != NULL) {
        input->context = chosen.context;
        input->state.text.allocator = *allocator;
        seam_actions_define_usual(input);
    }
    if (input != NULL && seam_reserve(allocator, &input->queue.events, &input->queue.capacity,
                                      FIRST_QUEUE_CAPACITY, sizeof *input->queue.events)) {
        if (chosen.bus == NULL || seam_input_state_connect(&input->state, chosen.bus)) {
            return input;
        }
        failure = *seam_bus_error(chosen.bus);
    }
    seam_input_destroy(input);
    seam_error_deliver(&failure, error, &chosen.context.logger);
    return NULL;
}

void seam_input_destroy(seam_input *input)
{
    if (input == NULL) {
        return;
    }
    const seam_allocator allocator = input->context.allocator;
    seam_text_release(&input->state.text);
    seam_recording_release(&input->queue, &allocator);
    seam_recording_release(&input->playback, &allocator);
    seam_recording_release(&input->kept, &allocator);
    seam_free(&allocator, input);
}

const seam_error *seam_input_error(const seam_input *input)
{
    return &input->error;
}

// ---- Stepping ----

bool seam_input_push(seam_input *input, const seam_input_event *event)
{
    if (seam_input_is_playing(input) || !seam_input_event_is_valid(event)) {
        return false;
    }
    seam_timed_event timed = {input->step, .event = *event};
    if (event->kind == SEAM_INPUT_ACTION) {
        const action_record *action = seam_actions_find(input, event->action);
        if (action == NULL) {
            return false;
        }
        timed.event.action = action->name;
    }
    if (!seam_recording_append(&input->queue, timed, &input->context.allocator)) {
        seam_error_set(&input->error, SEAM_ERROR_MEMORY, "out of memory for an input event");
        return seam_input_report(input);
    }
    input->is_replaying = false;
    return true;
}

static void keep(seam_input *input, seam_timed_event timed)
{
    if (input->is_recording && input->step > input->kept_start) {
        timed.step = input->step - 1 - input->kept_start;
        input->lost_an_event |=
            !seam_recording_append(&input->kept, timed, &input->context.allocator);
    }
}

/// Whoever changed them, and whenever, a replay has the same bindings from this step on.
static void keep_bindings(seam_input *input)
{
    for (uint32_t i = 0; input->is_recording && i < input->action_count; i++) {
        action_record *action = &input->actions[i];
        const seam_bindings *chosen = seam_action_choice(input, action);
        if (!seam_same_bytes(chosen, &action->kept, sizeof *chosen)) {
            action->kept = *chosen;
            keep(input, (seam_timed_event){
                            .event.action = action->name, .rebinds = true, .bindings = *chosen});
        }
    }
}

static bool is_of_finger(const seam_input_event *event)
{
    return event->kind >= SEAM_INPUT_TOUCH_DOWN && event->kind <= SEAM_INPUT_TOUCH_CANCEL;
}

/// Where the filter's widgets are depends on the window, so a replay must know its size.
static void keep_window(seam_input *input, const seam_input_event *event, bool was_taken)
{
    const seam_vec2 size = seam_input_window(input);
    const bool matters = was_taken || event->kind == SEAM_INPUT_POINTER_MOVE ||
                         event->kind == SEAM_INPUT_BUTTON_DOWN || is_of_finger(event);
    if (matters && !seam_same_bytes(&size, &input->kept_window, sizeof size)) {
        input->kept_window = size;
        keep(input, (seam_timed_event){.event = {SEAM_INPUT_WINDOW, .position = size}});
    }
}

static void apply(seam_input *input, const seam_input_event *event)
{
    if (input->pressed_control == 0) {
        input->pressed_control = seam_control_pressed_by(&input->state, event);
    }
    seam_input_state_apply(&input->state, event);
    seam_actions_follow(input, event);
}

static void pass_on(seam_input *input, const seam_input_event *event)
{
    seam_input_event meant[2];
    const uint32_t count =
        is_of_finger(event) ? seam_touches_as_pointer(&input->state, event, meant) : 0;
    apply(input, event);
    for (uint32_t i = 0; i < count; i++) {
        apply(input, &meant[i]);
    }
}

static bool begins_something(seam_input_kind kind)
{
    return kind == SEAM_INPUT_KEY_DOWN || kind == SEAM_INPUT_BUTTON_DOWN ||
           kind == SEAM_INPUT_POINTER_MOVE || kind == SEAM_INPUT_WHEEL || kind == SEAM_INPUT_TEXT ||
           kind == SEAM_INPUT_PAD_DOWN || kind == SEAM_INPUT_TOUCH_DOWN ||
           kind == SEAM_INPUT_TOUCH_MOVE;
}

static bool is_taken(const seam_input *input, const seam_input_event *event)
{
    const char *control = seam_control_name(seam_control_pressed_by(&input->state, event));
    return input->filter.take != NULL && input->filter.take(input->filter.user, event, control);
}

/// The event comes by value because a listener may push, and so move the queue.
static void deliver(seam_input *input, seam_input_event event)
{
    if (event.kind == SEAM_INPUT_WINDOW) {
        input->played_window = event.position;
        return;
    }
    if (event.kind == SEAM_INPUT_ACTION) {
        const action_record *action = seam_actions_find(input, event.action);
        if (action == NULL) {
            return;
        }
        event.action = action->name; // A recording's own copy may be gone before the game is.
    }
    const bool was_taken = is_taken(input, &event);
    keep_window(input, &event, was_taken);
    keep(input, (seam_timed_event){.event = event});
    // A stick that is taken is at rest for the game.
    event.axis_value = was_taken ? 0 : event.axis_value;
    if (!was_taken || !begins_something(event.kind)) {
        pass_on(input, &event);
    }
}

static void deliver_queue(seam_input *input)
{
    seam_recording *queue = &input->queue;
    const uint32_t due = queue->count;
    for (uint32_t i = 0; i < due; i++) {
        deliver(input, queue->events[i].event);
    }
    queue->count -= due;
    for (uint32_t i = 0; i < queue->count; i++) {
        queue->events[i] = queue->events[due + i];
    }
}

static bool playback_is_due(const seam_input *input)
{
    return seam_input_is_playing(input) &&
           input->playback.events[input->played].step < input->step - input->playback_start;
}

/// They are the first of their step.
static void replay_bindings(seam_input *input)
{
    while (playback_is_due(input) && input->playback.events[input->played].rebinds) {
        const seam_timed_event *timed = &input->playback.events[input->played++];
        action_record *action = seam_actions_take(input, timed->event.action, &input->error);
        if (action != NULL) {
            action->replayed = timed->bindings;
        } else {
            seam_input_report(input);
        }
    }
}

void seam_input_begin_step(seam_input *input)
{
    input->step++;
    input->pressed_control = 0;
    seam_input_state_begin_step(&input->state);
    replay_bindings(input);
    keep_bindings(input);
    seam_actions_begin_step(input);
    deliver_queue(input);
    while (playback_is_due(input)) {
        deliver(input, input->playback.events[input->played++].event);
    }
}

// ---- Reading ----

seam_switch seam_input_key(const seam_input *input, seam_key key)
{
    return input != NULL && key.id < SEAM_KEY_IDS ? input->state.keys[key.id] : (seam_switch){0};
}

bool seam_input_key_is_down(const seam_input *input, seam_key key)
{
    const seam_switch state = seam_input_key(input, key);
    return state.held || state.pressed;
}

static seam_key find_or_warn(const seam_input *input, const char *code)
{
    const seam_key key = seam_key_find(code);
    const bool is_mistake = key.id == 0 && input != NULL && code != NULL && code[0] != '\0';
    if (is_mistake && !atomic_exchange(&((seam_input *)input)->has_warned_of_key, true)) {
        seam_log(&input->context.logger, SEAM_SEVERITY_WARNING, "no key has the code \"%.40s\"%s",
                 code, seam_key_suggest(code).text);
    }
    return key;
}

bool seam_input_is_down(const seam_input *input, const char *code)
{
    return seam_input_key_is_down(input, find_or_warn(input, code));
}

bool seam_input_was_pressed(const seam_input *input, const char *code)
{
    return seam_input_key(input, find_or_warn(input, code)).pressed;
}

const seam_pointer *seam_input_pointer(const seam_input *input)
{
    static const seam_pointer untouched = {0};
    return input != NULL ? &input->state.pointer : &untouched;
}

const seam_pad *seam_input_pad(const seam_input *input, uint32_t index)
{
    static const seam_pad absent = {0};
    return input != NULL && index < SEAM_MAX_PADS ? &input->state.pads[index] : &absent;
}

const seam_finger *seam_input_finger(const seam_input *input, uint32_t finger)
{
    static const seam_finger absent = {0};
    return input != NULL && finger < SEAM_MAX_FINGERS ? &input->state.touches[finger] : &absent;
}

const char *seam_input_text(const seam_input *input)
{
    return input != NULL && input->state.text.size != 0 ? input->state.text.data : "";
}

void seam_input_request_lock(seam_input *input, bool locked)
{
    input->wants_lock = locked;
}

bool seam_input_wants_lock(const seam_input *input)
{
    return input->wants_lock;
}

// ---- For the UI ----

void seam_input_set_filter(seam_input *input, seam_input_filter filter)
{
    input->filter = filter;
}

void seam_input_set_window(seam_input *input, seam_vec2 size)
{
    input->window = size;
}

seam_vec2 seam_input_window(const seam_input *input)
{
    return input->is_replaying && input->played_window.x > 0 ? input->played_window : input->window;
}

void seam_input_drive(seam_input *input, const char *action, float value)
{
    const action_record *record = seam_actions_find(input, action);
    if (record != NULL) {
        apply(input,
              &(seam_input_event){SEAM_INPUT_ACTION, .axis_value = value, .action = record->name});
    }
}

// ---- Recordings ----

bool seam_input_play(seam_input *input, const char *origin, const char *text, size_t size,
                     uint64_t *seed)
{
    seam_recording recording = {0};
    if (!seam_recording_read(&recording, origin, text, size, &input->context.allocator,
                             &input->error)) {
        return seam_input_report(input);
    }
    seam_recording_release(&input->playback, &input->context.allocator);
    input->playback = recording;
    input->playback_start = input->step;
    input->played = 0;
    input->is_replaying = true;
    input->played_window = (seam_vec2){0};
    for (uint32_t i = 0; i < input->action_count; i++) {
        input->actions[i].replayed = (seam_bindings){0};
    }
    if (seed != NULL) {
        *seed = recording.seed;
    }
    return true;
}

bool seam_input_is_playing(const seam_input *input)
{
    return input->played < input->playback.count;
}

void seam_input_start_recording(seam_input *input, uint64_t seed)
{
    input->kept.count = 0;
    input->kept.seed = seed;
    input->kept.settings = NULL;
    input->kept_start = input->step;
    input->kept_window = (seam_vec2){0};
    input->is_recording = true;
    input->lost_an_event = false;
    for (uint32_t i = 0; i < input->action_count; i++) {
        input->actions[i].kept = (seam_bindings){0};
    }
}

const char *seam_input_played_settings(const seam_input *input)
{
    return input->playback.settings;
}

void seam_input_record_settings(seam_input *input, const char *settings)
{
    input->kept.texts.allocator = input->context.allocator;
    input->lost_an_event |=
        settings != NULL && !seam_recording_copy(&input->kept, settings, &input->kept.settings);
}

bool seam_input_write_recording(seam_input *input, seam_bytes *text)
{
    if (!input->is_recording) {
        seam_error_set(&input->error, SEAM_ERROR_ARGUMENT, "input is not being recorded");
        return seam_input_report(input);
    }
    if (input->lost_an_event) {
        seam_error_set(&input->error, SEAM_ERROR_MEMORY, "memory ran out while recording input");
        return seam_input_report(input);
    }
    return seam_recording_write(&input->kept, &input->context.allocator, text, &input->error) ||
           seam_input_report(input);
}
