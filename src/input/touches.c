// The fingers on a touch screen.
#include "input/state.h"

#include <math.h>

void seam_touches_begin_step(seam_finger *touches)
{
    for (uint32_t i = 0; i < SEAM_MAX_FINGERS; i++) {
        touches[i].contact = (seam_switch){.held = touches[i].contact.held};
        touches[i].motion = (seam_vec2){0};
        touches[i].cancelled = false;
    }
}

void seam_touches_cancel(seam_finger *touches)
{
    for (uint32_t i = 0; i < SEAM_MAX_FINGERS; i++) {
        touches[i].cancelled |= seam_switch_flip(&touches[i].contact, false);
    }
}

void seam_touches_apply(seam_finger *touches, const seam_input_event *event)
{
    seam_finger *touch = &touches[event->finger];
    if (event->kind == SEAM_INPUT_TOUCH_DOWN && seam_switch_flip(&touch->contact, true)) {
        touch->start = touch->position = event->position;
        touch->motion = (seam_vec2){0};
    }
    // One that was cancelled with the focus may still be on the glass.
    if (!touch->contact.held) {
        return;
    }
    if (event->kind == SEAM_INPUT_TOUCH_CANCEL) {
        touch->cancelled = true;
    } else {
        seam_motion_add(&touch->motion.x, event->position.x - touch->position.x);
        seam_motion_add(&touch->motion.y, event->position.y - touch->position.y);
        touch->position = event->position;
    }
    if (event->kind == SEAM_INPUT_TOUCH_UP || event->kind == SEAM_INPUT_TOUCH_CANCEL) {
        seam_switch_flip(&touch->contact, false);
    }
}

// ---- As the pointer ----

/// How many other fingers are down, and where the last of them is.
static uint32_t count_others(const seam_finger *touches, uint32_t finger, seam_vec2 *position)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < SEAM_MAX_FINGERS; i++) {
        if (i != finger && touches[i].contact.held) {
            *position = touches[i].position;
            count++;
        }
    }
    return count;
}

static float distance(seam_vec2 a, seam_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// Spreading to twice the distance is about eight notches. A logarithm would round differently from
/// one system to the next.
static float notches_of_pinch(seam_vec2 other, seam_vec2 from, seam_vec2 to)
{
    const float before = distance(other, from);
    const float after = distance(other, to);
    const float notches = 23 * (after - before) / (after + before);
    return isfinite(notches) ? notches : 0;
}

uint32_t seam_touches_as_pointer(seam_input_state *state, const seam_input_event *event,
                                 seam_input_event meant[2])
{
    const seam_finger *touch = &state->touches[event->finger];
    seam_vec2 other = {0};
    const uint32_t others = count_others(state->touches, event->finger, &other);
    meant[0] = (seam_input_event){SEAM_INPUT_POINTER_MOVE, .position = event->position};
    if (event->kind == SEAM_INPUT_TOUCH_DOWN) {
        state->pointing_finger = others == 0 ? event->finger : state->pointing_finger;
        meant[1] = (seam_input_event){SEAM_INPUT_BUTTON_DOWN, .button = SEAM_BUTTON_LEFT};
        return others == 0 ? 2 : 0;
    }
    const bool points = touch->contact.held && state->pointing_finger == event->finger;
    if (event->kind != SEAM_INPUT_TOUCH_MOVE) {
        meant[0] = (seam_input_event){SEAM_INPUT_BUTTON_UP, .button = SEAM_BUTTON_LEFT};
        return points;
    }
    if (touch->contact.held && others == 1) {
        meant[0].kind = SEAM_INPUT_WHEEL;
        meant[0].wheel = notches_of_pinch(other, touch->position, event->position);
        return 1;
    }
    seam_motion_add(&meant[0].motion.x, event->position.x - touch->position.x);
    seam_motion_add(&meant[0].motion.y, event->position.y - touch->position.y);
    return points && others == 0;
}
