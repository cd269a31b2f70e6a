// SkeletonAnimator: one looping clip, and clips that interrupt it. It keeps time with no model too.
#include "components/shared.h"

#include <math.h>
#include <stdio.h>

#define COMPONENT seam_skeleton_animator

static const seam_field fields[] = {
    {SEAM_ROW(default_loop_clip, "defaultLoopClip", STRING),
     .help = "The clip that loops until skeletonAnimator.setLoop chooses another."},
    {SEAM_ROW(default_once_seconds, "defaultOnceSeconds", FLOAT), .minimum = 0.001,
     .maximum = SEAM_HUGE, .help = "How long a clip that the model lacks is taken to last."},
    {SEAM_STATE(loop_clip, "loopClip", STRING),
     .help = "The clip that skeletonAnimator.setLoop chose."},
    {SEAM_STATE(once_clip, "onceClip", STRING), .help = "The clip that interrupts the loop."},
    {SEAM_STATE(once_seconds, "onceSeconds", FLOAT),
     .help = "How long the interrupting clip lasts; 0 when there is none."},
    {SEAM_STATE(holds, "holds", BOOL),
     .help = "Whether the last pose of the interrupting clip stays."},
    {SEAM_STATE(time, "time", FLOAT), .help = "The seconds into the clip that is playing."},
};

static const seam_skeleton_animator defaults = {.default_once_seconds = 1};

const seam_type seam_skeleton_animator_type = {
    SEAM_TYPE(seam_skeleton_animator, "SkeletonAnimator", fields),
    .defaults = &defaults,
    .help = "Loops one clip of a Mesh, and interrupts it with others that play once.",
};

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_clip_payload, clip, "clip", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_clip_payload, hold, "hold", SEAM_KIND_BOOL)},
    {SEAM_FIELD(seam_clip_payload, duration_seconds, "durationSeconds", SEAM_KIND_FLOAT)},
};
const seam_type seam_clip_payload_type = {
    SEAM_TYPE(seam_clip_payload, "ClipPayload", payload_fields)};

/// Negative when there is no such clip.
static float seconds_of(const seam_system *system, seam_entity entity, const char *clip)
{
    const seam_model_file *file = seam_entity_model_file(seam_system_world(system), entity);
    return file != NULL ? seam_model_file_clip_seconds(file, clip) : -1;
}

static void on_set_loop(void *system, const seam_message *message)
{
    seam_skeleton_animator *animator =
        seam_message_edit(system, message, &seam_skeleton_animator_type);
    const seam_clip_payload *request = SEAM_PAYLOAD(message, seam_clip_payload);
    if (animator == NULL) {
        return;
    }
    const bool is_held = animator->once_seconds > 0 && animator->time >= animator->once_seconds;
    const bool is_new = !seam_same_text(animator->loop_clip, request->clip);
    if (is_held || (is_new && animator->once_seconds <= 0)) {
        animator->once_seconds = 0;
        animator->time = 0;
    }
    seam_system_set_text(system, &animator->loop_clip, request->clip);
}

static void on_play_once(void *system, const seam_message *message)
{
    seam_skeleton_animator *animator =
        seam_message_edit(system, message, &seam_skeleton_animator_type);
    const seam_clip_payload *request = SEAM_PAYLOAD(message, seam_clip_payload);
    if (animator == NULL) {
        return;
    }
    const float own = seconds_of(system, message->entity, request->clip);
    const float usual = own > 0 ? own : animator->default_once_seconds;
    animator->once_seconds = request->duration_seconds > 0 ? request->duration_seconds : usual;
    animator->holds = request->hold;
    animator->time = 0;
    seam_system_set_text(system, &animator->once_clip, request->clip);
}

static void advance(seam_system *system, const seam_loop *loop, float dt)
{
    seam_skeleton_animator *animator = SEAM_WRITE(loop, 0, seam_skeleton_animator);
    if (animator->once_seconds <= 0) {
        const char *clip =
            animator->loop_clip != NULL ? animator->loop_clip : animator->default_loop_clip;
        const float seconds = seconds_of(system, loop->entities[0], clip);
        animator->time = seconds > 0 ? fmodf(animator->time + dt, seconds) : 0;
        return;
    }
    const bool was_playing = animator->time < animator->once_seconds;
    animator->time = fminf(animator->time + dt, animator->once_seconds);
    if (!was_playing || animator->time < animator->once_seconds) {
        return;
    }
    if (!animator->holds) {
        animator->once_seconds = 0;
        animator->time = 0;
    }
    // A listener may start another clip, which would free the name under the later listeners.
    char clip[256];
    (void)snprintf(clip, sizeof clip, "%s", animator->once_clip != NULL ? animator->once_clip : "");
    SEAM_SYSTEM_EMIT(system, "skeletonAnimator.completed", loop->entities[0], seam_clip_payload,
                     &(seam_clip_payload){clip, animator->holds});
}

static const seam_system_desc skeleton_animator_system = {
    .name = "SkeletonAnimator",
    .query.terms = {{&seam_skeleton_animator_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = advance,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_skeleton_animator *animator = value;
    if (seam_check_need(check, &seam_mesh_model_type)) {
        seam_check_clip(check, "defaultLoopClip", animator->default_loop_clip);
    }
}

const seam_registration seam_skeleton_animator_registration = {
    &seam_skeleton_animator_type,
    {&skeleton_animator_system, &seam_clip_system},
    SEAM_EMITS({"skeletonAnimator.completed", &seam_clip_payload_type, "A clip has played once.",
                .fields = "clip hold"}),
    SEAM_HEARS({"skeletonAnimator.setLoop", &seam_clip_payload_type,
                "Chooses the clip that loops, and ends a held pose.", on_set_loop, "clip"},
               {"skeletonAnimator.playOnce", &seam_clip_payload_type,
                "Interrupts the loop with a clip.", on_play_once}),
    .check = check_value,
    .area = "meshes",
    .example =
        SEAM_JSON({"Mesh": {"src": "knight.glb"}, "SkeletonAnimator": {"defaultLoopClip": "Idle"}}),
};
