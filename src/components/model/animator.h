// What the files of SkeletonAnimator ask of each other.
#ifndef SEAM_COMPONENTS_MODEL_ANIMATOR_H
#define SEAM_COMPONENTS_MODEL_ANIMATOR_H

#include "components/logic/logic.h"

/// The state of the animators' system.
typedef struct seam_animators {
    seam_index_map heard; ///< The events that it listens to for states.
    seam_text_cache cache;
} seam_animators;

/// One entity's animator, during a step or an event.
typedef struct seam_animator_turn {
    seam_system *system;
    seam_entity entity;
    seam_skeleton_animator *animator;
    const seam_model_file *file; ///< NULL while the model is not there.
} seam_animator_turn;

// animator_states.c

extern const seam_field seam_animator_state_element;

/// The state with this number, which counts from 1; or NULL.
const seam_animator_state *seam_animator_state_at(const seam_skeleton_animator *animator,
                                                  int32_t number);

/// The number of the first state that an event starts, or for NULL that plays without one; or 0.
int32_t seam_animator_choose_state(const seam_animator_turn *turn, const seam_message *message);

void seam_animator_check_states(seam_check *check, const seam_skeleton_animator *animator);

// animator_fades.c

extern const seam_type seam_shown_clip_type;

/// Makes a clip the one that is shown. When it is new, what was shown fades out over `seconds`.
void seam_animator_show(seam_skeleton_animator *animator, seam_shown_clip clip, bool is_new,
                        float seconds, float dt);

// animator_cues.c

extern const seam_field seam_animator_cue_element;

/// Emits the cues that the leading clip has passed since the last step.
void seam_animator_emit_cues(const seam_animator_turn *turn, bool has_started);

void seam_animator_check_cues(seam_check *check, const seam_skeleton_animator *animator);

// animation.c

/// Calls `visit` for each enabled component of a type on the entity that a message is about, and on
/// its children, since a model is often the child of the body that moves.
void seam_message_visit_animated(seam_system *system, const seam_message *message,
                                 const seam_type *type,
                                 void (*visit)(seam_system *system, seam_entity entity,
                                               void *component, const seam_message *message));

#endif
