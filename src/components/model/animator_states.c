// The states of a SkeletonAnimator: clips that fields and events choose.
#include "components/model/animator.h"
#include "components/shared.h"

#include <stdio.h>

#define COMPONENT seam_animator_state

static const seam_field fields[] = {
    {SEAM_ROW(clip, "clip", STRING), .help = "The clip that plays."},
    {SEAM_ROW(on, "on", STRING), .names_event = true,
     .help = "An event about the entity, its parent or nothing, which plays the clip once. Without "
             "one, the clip loops for as long as the conditions hold."},
    {SEAM_ROW(conditions, "if", LIST), .element = &seam_condition_element,
     .help = "Conditions as a rule of Reactions has them, which must all hold."},
    {SEAM_ROW(hold, "hold", BOOL),
     .help = "Whether the clip plays once and then keeps its last pose."},
    {SEAM_ROW(speed, "speed", FLOAT), .minimum = 0.001, .maximum = 1000,
     .help = "How fast the clip plays."},
    {SEAM_AMOUNT(fade_seconds, "fadeSeconds"), SEAM_IF_SET(fade_seconds),
     .help = "The seconds over which the clip fades in; unset, they are the animator's."},
};
static const seam_animator_state defaults = {.speed = 1};
static const seam_type state_type = {SEAM_TYPE(seam_animator_state, "State", fields),
                                     .defaults = &defaults};
const seam_field seam_animator_state_element = {"state", SEAM_KIND_STRUCT, .type = &state_type};

const seam_animator_state *seam_animator_state_at(const seam_skeleton_animator *animator,
                                                  int32_t number)
{
    return number > 0 && (uint32_t)number <= animator->states.count
               ? (const seam_animator_state *)animator->states.items + number - 1
               : NULL;
}

static seam_cast cast_of(const seam_animator_turn *turn, const seam_message *message)
{
    if (message == NULL) {
        return (seam_cast){turn->entity};
    }
    const seam_field *other =
        seam_find_other_field(seam_bus_event_fields(message->bus, message->event));
    return (seam_cast){turn->entity, message->entity,
                       other != NULL
                           ? *(const seam_entity *)((const char *)message->payload + other->offset)
                           : (seam_entity){0}};
}

int32_t seam_animator_choose_state(const seam_animator_turn *turn, const seam_message *message)
{
    seam_animators *shared = seam_system_state(turn->system);
    const seam_cast cast = cast_of(turn, message);
    const seam_animator_state *state = NULL;
    for (int32_t number = 1; (state = seam_animator_state_at(turn->animator, number)) != NULL;
         number++) {
        const bool is_called = message != NULL ? seam_message_is(turn->system, message, state->on)
                                               : seam_same_text(state->on, NULL);
        if (is_called && seam_conditions_hold(&shared->cache, state->conditions, &cast, message)) {
            return number;
        }
    }
    return 0;
}

void seam_animator_check_states(seam_check *check, const seam_skeleton_animator *animator)
{
    const seam_animator_state *state = NULL;
    for (int32_t number = 1; (state = seam_animator_state_at(animator, number)) != NULL; number++) {
        char place[32];
        (void)snprintf(place, sizeof place, "states[%d]", number - 1);
        if (seam_same_text(state->clip, NULL)) {
            seam_check_warn(check, place, "it shows nothing without \"clip\"");
        }
        seam_check_clip(check, place, state->clip);
        seam_check_conditions(check, place, state->on, state->conditions);
    }
}
