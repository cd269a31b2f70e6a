// Keeping a recording, and writing it as text.
#include "input/recording.h"

#include "base/internal.h"

#include <inttypes.h>
#include <stdio.h>

const seam_line_form seam_line_forms[SEAM_INPUT_KINDS] = {
    [SEAM_INPUT_KEY_DOWN] = {"down", "down KEY"},
    [SEAM_INPUT_KEY_UP] = {"up", "up KEY"},
    [SEAM_INPUT_BUTTON_DOWN] = {"press", "press left|middle|right"},
    [SEAM_INPUT_BUTTON_UP] = {"release", "release left|middle|right"},
    [SEAM_INPUT_POINTER_MOVE] = {"move", "move X Y [DX DY]"},
    [SEAM_INPUT_WHEEL] = {"wheel", "wheel NOTCHES"},
    [SEAM_INPUT_FOCUS_LOST] = {"blur", "blur"},
    [SEAM_INPUT_TEXT] = {"type", "type CHARACTER|U+XXXX"},
    [SEAM_INPUT_POINTER_LOCKED] = {"lock", "lock"},
    [SEAM_INPUT_POINTER_UNLOCKED] = {"unlock", "unlock"},
    [SEAM_INPUT_PAD_CONNECTED] = {"pad-connect", "pad-connect PAD"},
    [SEAM_INPUT_PAD_DISCONNECTED] = {"pad-disconnect", "pad-disconnect PAD"},
    [SEAM_INPUT_PAD_DOWN] = {"pad-down", "pad-down PAD BUTTON"},
    [SEAM_INPUT_PAD_UP] = {"pad-up", "pad-up PAD BUTTON"},
    [SEAM_INPUT_PAD_AXIS] = {"pad-axis", "pad-axis PAD AXIS VALUE"},
    [SEAM_INPUT_ACTION] = {"action", "action NAME VALUE"},
    [SEAM_INPUT_TOUCH_DOWN] = {"touch-down", "touch-down FINGER X Y"},
    [SEAM_INPUT_TOUCH_MOVE] = {"touch-move", "touch-move FINGER X Y"},
    [SEAM_INPUT_TOUCH_UP] = {"touch-up", "touch-up FINGER X Y"},
    [SEAM_INPUT_TOUCH_CANCEL] = {"touch-cancel", "touch-cancel FINGER"},
    [SEAM_INPUT_WINDOW] = {"window", "window WIDTH HEIGHT"},
};

const char *const seam_button_words[SEAM_BUTTONS] = {"left", "middle", "right"};

bool seam_recording_append(seam_recording *recording, seam_timed_event timed,
                           const seam_allocator *allocator)
{
    if (!seam_reserve(allocator, &recording->events, &recording->capacity,
                      (size_t)recording->count + 1, sizeof *recording->events)) {
        return false;
    }
    timed.number = recording->count++;
    recording->events[timed.number] = timed;
    return true;
}

bool seam_recording_copy(seam_recording *recording, const char *text, const char **copy)
{
    const seam_allocator texts = seam_arena_allocator(&recording->texts);
    *copy = seam_string_copy(&texts, text);
    return *copy != NULL;
}

void seam_recording_release(seam_recording *recording, const seam_allocator *allocator)
{
    seam_free(allocator, recording->events);
    seam_arena_release(&recording->texts);
    *recording = (seam_recording){0};
}

static void write_word(seam_text_buffer *text, const char *word)
{
    seam_text_append(text, " ");
    seam_text_append(text, word);
}

static void write_float(seam_text_buffer *text, float number)
{
    write_word(text, seam_format_float(number).text);
}

static void write_whole(seam_text_buffer *text, const char *format, uint64_t number)
{
    char digits[32];
    (void)snprintf(digits, sizeof digits, format, number);
    seam_text_append(text, digits);
}

static void write_pad_arguments(seam_text_buffer *text, const seam_input_event *event)
{
    write_whole(text, " %" PRIu64, event->pad);
    if (event->kind == SEAM_INPUT_PAD_DOWN || event->kind == SEAM_INPUT_PAD_UP) {
        write_whole(text, " %" PRIu64, event->pad_button);
    } else if (event->kind == SEAM_INPUT_PAD_AXIS) {
        write_whole(text, " %" PRIu64, event->pad_axis);
        write_float(text, event->axis_value);
    }
}

static void write_touch_arguments(seam_text_buffer *text, const seam_input_event *event)
{
    write_whole(text, " %" PRIu64, event->finger);
    if (event->kind != SEAM_INPUT_TOUCH_CANCEL) {
        write_float(text, event->position.x);
        write_float(text, event->position.y);
    }
}

static void write_arguments(seam_text_buffer *text, const seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
    case SEAM_INPUT_KEY_UP:
        write_word(text, seam_key_code(event->key));
        break;
    case SEAM_INPUT_BUTTON_DOWN:
    case SEAM_INPUT_BUTTON_UP:
        write_word(text, seam_button_words[event->button]);
        break;
    case SEAM_INPUT_POINTER_MOVE:
        write_float(text, event->position.x);
        write_float(text, event->position.y);
        write_float(text, event->motion.x);
        write_float(text, event->motion.y);
        break;
    case SEAM_INPUT_WINDOW:
        write_float(text, event->position.x);
        write_float(text, event->position.y);
        break;
    case SEAM_INPUT_WHEEL:
        write_float(text, event->wheel);
        break;
    case SEAM_INPUT_TEXT:
        write_whole(text, " U+%04" PRIX64, event->character);
        break;
    case SEAM_INPUT_TOUCH_DOWN:
    case SEAM_INPUT_TOUCH_MOVE:
    case SEAM_INPUT_TOUCH_UP:
    case SEAM_INPUT_TOUCH_CANCEL:
        write_touch_arguments(text, event);
        break;
    case SEAM_INPUT_ACTION:
        write_word(text, event->action);
        write_float(text, event->axis_value);
        break;
    case SEAM_INPUT_FOCUS_LOST:
    case SEAM_INPUT_POINTER_LOCKED:
    case SEAM_INPUT_POINTER_UNLOCKED:
        break;
    default:
        write_pad_arguments(text, event);
    }
}

static void write_timed(seam_text_buffer *text, const seam_timed_event *timed)
{
    write_whole(text, "%" PRIu64, timed->step);
    if (timed->rebinds) {
        write_word(text, timed->bindings.is_set ? "bind" : "bind-default");
        write_word(text, timed->event.action);
        for (uint32_t i = 0; i < timed->bindings.count; i++) {
            write_word(text, seam_control_name(timed->bindings.controls[i]));
        }
    } else {
        write_word(text, seam_line_forms[timed->event.kind].word);
        write_arguments(text, &timed->event);
    }
    seam_text_append(text, "\n");
}

/// The oldest that can hold it, so that an older Seam plays what it can.
static uint64_t version_of(const seam_recording *recording)
{
    for (uint32_t i = 0; i < recording->count; i++) {
        if (recording->events[i].rebinds || recording->events[i].event.kind > SEAM_INPUT_PAD_AXIS) {
            return SEAM_RECORDING_VERSION;
        }
    }
    return recording->settings != NULL ? SEAM_RECORDING_VERSION : 1;
}

bool seam_recording_write(const seam_recording *recording, const seam_allocator *allocator,
                          seam_bytes *text, seam_error *error)
{
    seam_text_buffer buffer = {.allocator = *allocator};
    write_whole(&buffer, "version %" PRIu64 "\n", version_of(recording));
    if (recording->seed != 0) {
        write_whole(&buffer, "seed %" PRIu64 "\n", recording->seed);
    }
    if (recording->settings != NULL) {
        seam_text_append(&buffer, "settings");
        write_word(&buffer, recording->settings);
        seam_text_append(&buffer, "\n");
    }
    for (uint32_t i = 0; i < recording->count; i++) {
        write_timed(&buffer, &recording->events[i]);
    }
    return seam_text_finish(&buffer, text, error);
}
