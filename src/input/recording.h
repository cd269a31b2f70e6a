// Input events with their steps, and their form as text.
#ifndef SEAM_INPUT_RECORDING_H
#define SEAM_INPUT_RECORDING_H

#include "input/internal.h"

typedef struct seam_timed_event {
    uint64_t step;
    uint32_t number; ///< Its place when it was appended, which orders the events of one step.
    seam_input_event event;
    /// In place of an event, `event.action` gets these as the player's choice.
    bool rebinds;
    seam_bindings bindings;
} seam_timed_event;

/// The zero value is empty.
typedef struct seam_recording {
    seam_timed_event *events; ///< In the order of their steps.
    uint32_t count, capacity;
    uint64_t seed;        ///< 0 for none.
    const char *settings; ///< May be NULL.
    seam_arena texts;     ///< That, and the names of actions that were read.
} seam_recording;

/// What follows the step on a line: a word, then arguments.
typedef struct seam_line_form {
    const char *word;
    const char *usage;
} seam_line_form;

#define SEAM_INPUT_KINDS (SEAM_INPUT_WINDOW + 1)

extern const seam_line_form seam_line_forms[SEAM_INPUT_KINDS];
extern const char *const seam_button_words[SEAM_BUTTONS];

static inline bool seam_is_typeable(uint32_t character)
{
    return character != 0 && character <= 0x10ffff && !seam_is_surrogate(character);
}

bool seam_recording_append(seam_recording *recording, seam_timed_event timed,
                           const seam_allocator *allocator);
/// Copies text into the recording. Fails for want of memory.
bool seam_recording_copy(seam_recording *recording, const char *text, const char **copy);
void seam_recording_release(seam_recording *recording, const seam_allocator *allocator);

/// Fills an empty recording. On failure leaves it empty, and locates the error in `origin`.
bool seam_recording_read(seam_recording *recording, const char *origin, const char *text,
                         size_t size, const seam_allocator *allocator, seam_error *error);

bool seam_recording_write(const seam_recording *recording, const seam_allocator *allocator,
                          seam_bytes *text, seam_error *error);

#endif
