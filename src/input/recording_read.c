// Reading a recording from text, a word at a time.
#include "base/internal.h"
#include "input/internal.h"
#include "input/recording.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const char *origin;
    const seam_allocator *allocator;
    seam_error *error;
    seam_recording *recording;
    char *line; ///< Its words are cut apart in place.
    char *rest;
    uint32_t line_number;
    uint32_t column; ///< Of the word in hand.
    const char *word;
    const char *usage;
    seam_vec2 pointer;
    bool has_pointer;
} reader;

static const char BLANKS[] = " \t\r";

SEAM_PRINTF(2) static bool fail(const reader *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(in->error, SEAM_ERROR_FORMAT, format, arguments);
    va_end(arguments);
    return seam_error_locate(in->error, in->origin, in->line_number, in->column);
}

static bool run_out_of_memory(const reader *in)
{
    return seam_error_set(in->error, SEAM_ERROR_MEMORY, "out of memory for a recording");
}

static bool has_word(const reader *in)
{
    const char first = in->rest[strspn(in->rest, BLANKS)];
    return first != '\0' && first != '#';
}

/// Takes the next word in hand, or fails when the line has no more.
static bool take_word(reader *in)
{
    const bool exists = has_word(in);
    in->rest += strspn(in->rest, BLANKS);
    in->column = 1;
    for (const char *byte = in->line; byte < in->rest; byte++) {
        in->column += !seam_utf8_is_continuation(*byte);
    }
    if (!exists) {
        return fail(in, "the line ends early; expected \"%s\"", in->usage);
    }
    in->word = in->rest;
    in->rest += strcspn(in->rest, BLANKS);
    if (*in->rest != '\0') {
        *in->rest++ = '\0';
    }
    return true;
}

static bool word_is(const reader *in, const char *expected)
{
    return seam_equal_ignoring_case(expected, in->word, strlen(in->word));
}

static bool word_as_whole(const reader *in, uint64_t largest, uint64_t *number)
{
    *number = 0;
    for (const char *digit = in->word; *digit != '\0'; digit++) {
        if (*digit < '0' || *digit > '9') {
            return fail(in, "\"%s\" is not a whole number; expected \"%s\"", in->word, in->usage);
        }
        const uint64_t value = (uint64_t)(*digit - '0');
        if (value > largest || *number > (largest - value) / 10) {
            return fail(in, "%s is too large; the most is %llu", in->word,
                        (unsigned long long)largest);
        }
        *number = *number * 10 + value;
    }
    return true;
}

static bool read_index(reader *in, uint32_t count, uint32_t *index)
{
    uint64_t number = 0;
    const bool succeeded = take_word(in) && word_as_whole(in, count - 1, &number);
    *index = (uint32_t)number;
    return succeeded;
}

static bool read_float(reader *in, float *number)
{
    if (!take_word(in)) {
        return false;
    }
    double value = 0;
    const char *end = seam_number_scan(in->word, &value);
    if (end == NULL || *end != '\0' || fabs(value) > FLT_MAX) {
        return fail(in, "\"%s\" is not a number such as -1.5", in->word);
    }
    *number = seam_number_narrow(in->word, value);
    return true;
}

static bool read_key(reader *in, seam_key *key)
{
    if (!take_word(in)) {
        return false;
    }
    *key = seam_key_find(in->word);
    return key->id != 0 ||
           fail(in, "unknown key \"%s\"%s", in->word, seam_key_suggest(in->word).text);
}

static bool read_button(reader *in, seam_button *button)
{
    if (!take_word(in)) {
        return false;
    }
    for (*button = 0; *button < SEAM_BUTTONS; ++*button) {
        if (word_is(in, seam_button_words[*button])) {
            return true;
        }
    }
    return fail(in, "unknown button \"%s\"; expected \"%s\"", in->word, in->usage);
}

static bool read_move(reader *in, seam_input_event *event)
{
    if (!read_float(in, &event->position.x) || !read_float(in, &event->position.y)) {
        return false;
    }
    if (in->has_pointer) {
        event->motion.x = seam_clamp(event->position.x - in->pointer.x, -FLT_MAX, FLT_MAX);
        event->motion.y = seam_clamp(event->position.y - in->pointer.y, -FLT_MAX, FLT_MAX);
    }
    in->pointer = event->position;
    in->has_pointer = true;
    return !has_word(in) || (read_float(in, &event->motion.x) && read_float(in, &event->motion.y));
}

static bool read_character(reader *in, uint32_t *character)
{
    if (!take_word(in)) {
        return false;
    }
    const char *end = in->word + seam_utf8_read(in->word, character);
    if (strncmp(in->word, "U+", 2) == 0) {
        *character = 0;
        for (end = in->word + 2; seam_hex_digit(*end) >= 0 && *character <= 0x10ffff; end++) {
            *character = *character * 16 + (uint32_t)seam_hex_digit(*end);
        }
    }
    if (*end != '\0' || !seam_is_typeable(*character)) {
        return fail(in, "\"%s\" is not one character; expected \"%s\"", in->word, in->usage);
    }
    return true;
}

static bool read_pad_arguments(reader *in, seam_input_event *event)
{
    uint32_t control = 0;
    bool succeeded = read_index(in, SEAM_MAX_PADS, &event->pad);
    if (event->kind == SEAM_INPUT_PAD_DOWN || event->kind == SEAM_INPUT_PAD_UP) {
        succeeded = succeeded && read_index(in, SEAM_PAD_BUTTONS, &control);
        event->pad_button = (seam_pad_button)control;
    } else if (event->kind == SEAM_INPUT_PAD_AXIS) {
        succeeded = succeeded && read_index(in, SEAM_PAD_AXES, &control) &&
                    read_float(in, &event->axis_value);
        event->pad_axis = (seam_pad_axis)control;
    }
    return succeeded;
}

static bool read_touch_arguments(reader *in, seam_input_event *event)
{
    return read_index(in, SEAM_MAX_FINGERS, &event->finger) &&
           (event->kind == SEAM_INPUT_TOUCH_CANCEL ||
            (read_float(in, &event->position.x) && read_float(in, &event->position.y)));
}

static bool read_action(reader *in, const char **action)
{
    seam_error cause;
    if (!take_word(in)) {
        return false;
    }
    if (!seam_action_name_check(in->word, &cause)) {
        return fail(in, "%s", cause.message);
    }
    return seam_recording_copy(in->recording, in->word, action) || run_out_of_memory(in);
}

static bool read_bindings(reader *in, seam_timed_event *timed)
{
    seam_error cause;
    timed->rebinds = true;
    timed->bindings.is_set = word_is(in, "bind");
    in->usage = timed->bindings.is_set ? "bind ACTION [CONTROL...]" : "bind-default ACTION";
    if (!read_action(in, &timed->event.action)) {
        return false;
    }
    while (timed->bindings.is_set && has_word(in) && take_word(in)) {
        if (!seam_bindings_add(&timed->bindings, in->word, &cause)) {
            return fail(in, "%s", cause.message);
        }
    }
    return true;
}

static bool read_arguments(reader *in, seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
    case SEAM_INPUT_KEY_UP:
        return read_key(in, &event->key);
    case SEAM_INPUT_BUTTON_DOWN:
    case SEAM_INPUT_BUTTON_UP:
        return read_button(in, &event->button);
    case SEAM_INPUT_POINTER_MOVE:
        return read_move(in, event);
    case SEAM_INPUT_WINDOW:
        return read_float(in, &event->position.x) && read_float(in, &event->position.y);
    case SEAM_INPUT_WHEEL:
        return read_float(in, &event->wheel);
    case SEAM_INPUT_TEXT:
        return read_character(in, &event->character);
    case SEAM_INPUT_TOUCH_DOWN:
    case SEAM_INPUT_TOUCH_MOVE:
    case SEAM_INPUT_TOUCH_UP:
    case SEAM_INPUT_TOUCH_CANCEL:
        return read_touch_arguments(in, event);
    case SEAM_INPUT_ACTION:
        return read_action(in, &event->action) && read_float(in, &event->axis_value);
    case SEAM_INPUT_FOCUS_LOST:
    case SEAM_INPUT_POINTER_LOCKED:
    case SEAM_INPUT_POINTER_UNLOCKED:
        return true;
    default:
        return read_pad_arguments(in, event);
    }
}

static bool read_kind(reader *in, seam_input_kind *kind)
{
    seam_suggestion suggestion = {.written = in->word};
    for (*kind = 0; *kind < SEAM_INPUT_KINDS; ++*kind) {
        if (word_is(in, seam_line_forms[*kind].word)) {
            in->usage = seam_line_forms[*kind].usage;
            return true;
        }
        seam_suggestion_consider(&suggestion, seam_line_forms[*kind].word);
    }
    return fail(in, "unknown event \"%s\"%s", in->word, seam_suggestion_hint(&suggestion).text);
}

static bool read_event(reader *in)
{
    seam_timed_event timed = {0};
    if (!word_as_whole(in, UINT64_MAX, &timed.step) || !take_word(in)) {
        return false;
    }
    const bool is_read = word_is(in, "bind") || word_is(in, "bind-default")
                             ? read_bindings(in, &timed)
                             : read_kind(in, &timed.event.kind) && read_arguments(in, &timed.event);
    return is_read &&
           (seam_recording_append(in->recording, timed, in->allocator) || run_out_of_memory(in));
}

static bool read_version(reader *in)
{
    uint64_t version = 0;
    in->usage = "version NUMBER";
    if (!take_word(in) || !word_as_whole(in, UINT64_MAX, &version)) {
        return false;
    }
    if (version > SEAM_RECORDING_VERSION) {
        fail(in, "this recording is of version %s, and Seam %s reads up to %d", in->word,
             seam_version(), SEAM_RECORDING_VERSION);
        in->error->code = SEAM_ERROR_VERSION;
        return false;
    }
    return true;
}

static bool read_statement(reader *in)
{
    if (word_is(in, "version")) {
        return read_version(in);
    }
    if (word_is(in, "seed")) {
        in->usage = "seed NUMBER";
        return take_word(in) && word_as_whole(in, UINT64_MAX, &in->recording->seed);
    }
    if (word_is(in, "settings")) {
        const char *json = in->rest;
        in->rest += strlen(json);
        return seam_recording_copy(in->recording, json, &in->recording->settings) ||
               run_out_of_memory(in);
    }
    return read_event(in);
}

static bool read_line(reader *in)
{
    in->usage = "STEP EVENT, such as 0 down KeyW";
    if (!has_word(in)) {
        return true;
    }
    if (!take_word(in) || !read_statement(in)) {
        return false;
    }
    if (has_word(in) && take_word(in)) {
        return fail(in, "\"%s\" is one word too many; expected \"%s\"", in->word, in->usage);
    }
    return true;
}

static bool read_lines(reader *in, char *text, const char *end)
{
    while (text < end) {
        in->line = in->rest = text;
        in->line_number++;
        text += strcspn(text, "\r\n");
        if (*text == '\0' && text < end) {
            in->column = 0;
            return fail(in, "a zero byte; this is not a text file");
        }
        const size_t break_length = strncmp(text, "\r\n", 2) == 0 ? 2 : 1;
        *text = '\0';
        text += break_length;
        if (!read_line(in)) {
            return false;
        }
    }
    return true;
}

static int compare_events(const void *first, const void *second)
{
    const seam_timed_event *a = first;
    const seam_timed_event *b = second;
    if (a->step != b->step) {
        return a->step < b->step ? -1 : 1;
    }
    if (a->rebinds != b->rebinds) {
        return a->rebinds ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

bool seam_recording_read(seam_recording *recording, const char *origin, const char *text,
                         size_t size, const seam_allocator *allocator, seam_error *error)
{
    seam_text_buffer buffer = {.allocator = *allocator};
    seam_bytes decoded = {0};
    reader in = {.origin = origin,
                 .allocator = allocator,
                 .error = error,
                 .recording = recording,
                 .word = ""};
    recording->texts.allocator = *allocator;
    if (!seam_decode_text(text, size, &buffer, error) ||
        !seam_text_finish(&buffer, &decoded, error)) {
        seam_text_release(&buffer);
        return seam_error_locate(error, origin, 0, 0);
    }
    const bool succeeded = read_lines(&in, decoded.data, decoded.data + decoded.size);
    seam_free(allocator, decoded.data);
    if (!succeeded) {
        seam_recording_release(recording, allocator);
    } else if (recording->count > 1) {
        // People write each key's down and up together, whatever comes between.
        qsort(recording->events, recording->count, sizeof *recording->events, compare_events);
    }
    return succeeded;
}
