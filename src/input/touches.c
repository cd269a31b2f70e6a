// The fingers on a touch screen.
#include "input/state.h"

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
