// SkeletonAnimator: one looping clip, and clips that interrupt it. It keeps time with no model too.
#include "components/checks.h"
#include "components/library.h"

#include <math.h>
#include <stdio.h>

#define COMPONENT seam_skeleton_animator

static const seam_field fields[] = {
    {SEAM_ROW(default_loop_clip, "defaultLoopClip", STRING), .help = "Loops until another is set"},
    {SEAM_ROW(default_once_seconds, "defaultOnceSeconds", FLOAT), .minimum = 0.001,
     .maximum = SEAM_ARCADE_HUGE, .help = "How long a clip that the model lacks takes"},
    {SEAM_ROW(loop_clip, "loopClip", STRING), .help = "Live state: the loop that was set"},
    {SEAM_ROW(once_clip, "onceClip", STRING), .help = "Live state: what interrupts it"},
    {SEAM_ROW(once_seconds, "onceSeconds", FLOAT),
     .help = "Live state: for how long; 0 is not at all"},
    {SEAM_ROW(holds, "holds", BOOL), .help = "Live state: its last pose stays"},
    {SEAM_ROW(time, "time", FLOAT), .help = "Live state: seconds into what plays"},
};

static const seam_skeleton_animator defaults = {.default_once_seconds = 1};

const seam_type seam_skeleton_animator_type = {
    SEAM_TYPE(seam_skeleton_animator, "SkeletonAnimator", fields),
    .defaults = &defaults,
    .help = "Loops a clip of a Mesh, and plays others once",
};

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_clip_payload, clip, "clip", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_clip_payload, hold, "hold", SEAM_KIND_BOOL)},
    {SEAM_FIELD(seam_clip_payload, duration_seconds, "durationSeconds", SEAM_KIND_FLOAT)},
};
const seam_type seam_clip_payload_type = {
    SEAM_TYPE(seam_clip_payload, "ClipPayload", payload_fields)};

enum {
    COMPLETED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [COMPLETED] = {"skeletonAnimator.completed", &seam_clip_payload_type, "A clip has played once"},
};

/// Negative when there is no such clip.
static float seconds_of(const seam_system *system, seam_entity entity, const char *clip)
{
    const seam_model_file *file = seam_entity_model_file(seam_system_world(system), entity);
    return file != NULL ? seam_model_file_clip_seconds(file, clip) : -1;
}

static void on_set_loop(void *system, const seam_message *message)
{
    seam_skeleton_animator *animator =
        seam_arcade_addressee(system, message, &seam_skeleton_animator_type);
    const seam_clip_payload *request = message->payload;
    if (animator == NULL) {
        return;
    }
    const bool is_held = animator->once_seconds > 0 && animator->time >= animator->once_seconds;
    const bool is_new = !seam_arcade_same_text(animator->loop_clip, request->clip);
    if (is_held || (is_new && animator->once_seconds <= 0)) {
        animator->once_seconds = 0;
        animator->time = 0;
    }
    seam_arcade_set_text(system, &animator->loop_clip, request->clip);
}

static void on_play_once(void *system, const seam_message *message)
{
    seam_skeleton_animator *animator =
        seam_arcade_addressee(system, message, &seam_skeleton_animator_type);
    const seam_clip_payload *request = message->payload;
    if (animator == NULL) {
        return;
    }
    const float own = seconds_of(system, message->entity, request->clip);
    const float usual = own > 0 ? own : animator->default_once_seconds;
    animator->once_seconds = request->duration_seconds > 0 ? request->duration_seconds : usual;
    animator->holds = request->hold;
    animator->time = 0;
    seam_arcade_set_text(system, &animator->once_clip, request->clip);
}

static const seam_event_info hears[] = {
    {"skeletonAnimator.setLoop", &seam_clip_payload_type, "Chooses the loop, and ends a hold"},
    {"skeletonAnimator.playOnce", &seam_clip_payload_type, "Interrupts the loop"},
    {NULL},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, (seam_listener[]){on_set_loop, on_play_once});
}

static void advance(seam_system *system, const seam_loop *loop, float dt)
{
    seam_skeleton_animator *animator = loop->values[0];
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
    seam_arcade_emit(system, COMPLETED, loop->entities[0],
                     &(seam_clip_payload){clip, animator->holds});
}

static const seam_system_desc skeleton_animator_system = {
    .name = "SkeletonAnimator",
    .query.terms = {{&seam_skeleton_animator_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = advance,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_skeleton_animator *animator = value;
    if (seam_check_need(check, &seam_mesh_model_type)) {
        seam_checks_clip(check, "defaultLoopClip", animator->default_loop_clip);
    }
}

const seam_registration seam_skeleton_animator_registration = {&seam_skeleton_animator_type,
                                                               {&skeleton_animator_system},
                                                               .emits = emits,
                                                               .hears = hears,
                                                               .check = check_value};
