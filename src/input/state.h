// What is held, and what happened since the last step.
#ifndef SEAM_INPUT_STATE_H
#define SEAM_INPUT_STATE_H

#include "input/internal.h"

typedef enum seam_input_news {
    SEAM_NEWS_KEY_DOWN,
    SEAM_NEWS_KEY_UP,
    SEAM_NEWS_MOUSE_MOVE,
    SEAM_NEWS_MOUSE_DOWN,
    SEAM_NEWS_MOUSE_UP,
    SEAM_NEWS_LOCK_CHANGED,
    SEAM_NEWS_PAD_CONNECTED,
    SEAM_NEWS_PAD_DISCONNECTED,
    SEAM_NEWS_ACTION_DOWN,
    SEAM_NEWS_ACTION_UP,
    SEAM_NEWS_KINDS,
} seam_input_news;

typedef struct seam_input_state {
    seam_switch keys[SEAM_KEY_IDS];
    seam_pointer pointer;
    seam_pad pads[SEAM_MAX_PADS];
    seam_finger touches[SEAM_MAX_FINGERS];
    uint32_t pointing_finger; ///< The last that landed alone.
    seam_text_buffer text;
    seam_bus *bus; ///< May be NULL.
    seam_event events[SEAM_NEWS_KINDS];
} seam_input_state;

/// Makes a zeroed state announce its changes on a bus. Fails as seam_bus_define does.
bool seam_input_state_connect(seam_input_state *state, seam_bus *bus);

void seam_input_state_announce(const seam_input_state *state, seam_input_news kind,
                               const void *payload);

/// Returns whether that changed it.
bool seam_switch_flip(seam_switch *control, bool down);

/// Sums of motions stay finite, however large each one is.
void seam_motion_add(float *sum, float amount);

/// Forgets what happened, and keeps what is held.
void seam_input_state_begin_step(seam_input_state *state);

bool seam_input_event_is_valid(const seam_input_event *event);

/// `event` must be valid.
void seam_input_state_apply(seam_input_state *state, const seam_input_event *event);

// ---- touches.c ----

void seam_touches_begin_step(seam_finger *touches);
void seam_touches_apply(seam_finger *touches, const seam_input_event *event);
void seam_touches_cancel(seam_finger *touches);

/// What an event, before it is applied, means to a game that knows only the pointer. Returns how
/// many events that is.
uint32_t seam_touches_as_pointer(seam_input_state *state, const seam_input_event *event,
                                 seam_input_event meant[2]);

#endif
