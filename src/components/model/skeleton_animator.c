// SkeletonAnimator: one looping clip, and clips that interrupt it. It keeps time with no model too.
#include "assets/internal.h"
#include "components/model/animator.h"
#include "components/shared.h"

#include <math.h>
#include <stdio.h>

#define FADING(index, name) SEAM_STATE(fading[index], name, STRUCT), .type = &seam_shown_clip_type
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
    {SEAM_AMOUNT(fade_seconds, "fadeSeconds"),
     .help = "The seconds over which one clip fades into the next."},
    {SEAM_ROW(states, "states", LIST), .element = &seam_animator_state_element,
     .help = "Clips that fields and events choose. An earlier state comes before a later one, and "
             "all come before the loop and the entity's Animation."},
    {SEAM_ROW(cues, "cues", LIST), .element = &seam_animator_cue_element,
     .help = "Events that are emitted at times in clips."},
    {SEAM_STATE(clip, "clip", STRING),
     .help = "The clip that is playing; unset while the entity's Animation is."},
    {SEAM_STATE(state, "state", INT),
     .help = "The state that its conditions chose, counted from 1; or 0."},
    {SEAM_STATE(once_state, "onceState", INT),
     .help = "The state that an event started, counted from 1; or 0."},
    {SEAM_STATE(restarts, "restarts", BOOL),
     .help = "Whether a clip has been started since the last step."},
    {SEAM_STATE(shown, "shown", STRUCT), .type = &seam_shown_clip_type,
     .help = "The clip that is fading in, or has."},
    {FADING(0, "firstFading"), .help = "A clip that is fading out."},
    {FADING(1, "secondFading"), .help = "A second clip that is fading out."},
    {FADING(2, "thirdFading"), .help = "A third clip that is fading out."},
    {SEAM_STATE(fade_rate, "fadeRate", FLOAT),
     .help = "The weight that the clips which are fading out lose in a second."},
    {SEAM_STATE(cued_clip, "cuedClip", INT),
     .help = "The index of the clip that cues last went by."},
    {SEAM_STATE(cued_time, "cuedTime", FLOAT),
     .help = "The time in that clip up to which cues have been emitted."},
};

static const seam_skeleton_animator defaults = {
    .default_once_seconds = 1, .fade_seconds = 0.15F, .cued_clip = -1};

const seam_type seam_skeleton_animator_type = {
    SEAM_TYPE(seam_skeleton_animator, "SkeletonAnimator", fields),
    .defaults = &defaults,
    .help = "Plays the clips of a Mesh as fields and events choose them, with cross-fades, and "
            "emits events at their times.",
};

seam_skeleton_animator seam_skeleton_animator_defaults(void)
{
    return defaults;
}

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_clip_payload, clip, "clip", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_clip_payload, hold, "hold", SEAM_KIND_BOOL)},
    {SEAM_FIELD(seam_clip_payload, duration_seconds, "durationSeconds", SEAM_KIND_FLOAT)},
};
const seam_type seam_clip_payload_type = {
    SEAM_TYPE(seam_clip_payload, "ClipPayload", payload_fields)};

static seam_animator_turn begin_turn(seam_system *system, seam_entity entity, void *animator)
{
    return (seam_animator_turn){system, entity, animator,
                                seam_entity_model_file(seam_system_world(system), entity)};
}

/// Negative when there is no such clip.
static float seconds_of(const seam_animator_turn *turn, const char *clip)
{
    return turn->file != NULL ? seam_model_file_clip_seconds(turn->file, clip) : -1;
}

// ---- Events ----

static void end_once(seam_skeleton_animator *animator)
{
    animator->once_seconds = 0;
    animator->once_state = 0;
    animator->time = 0;
    animator->restarts = true;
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
    if (is_held || (is_new && animator->once_seconds <= 0 && animator->state == 0)) {
        end_once(animator);
    }
    seam_system_set_text(system, &animator->loop_clip, request->clip);
}

/// `state` is the number of the one that asks, or 0.
static void start_once(const seam_animator_turn *turn, const seam_clip_payload *request,
                       float speed, int32_t state)
{
    seam_skeleton_animator *animator = turn->animator;
    const float own = seconds_of(turn, request->clip);
    const float usual = (own > 0 ? own : animator->default_once_seconds) / speed;
    animator->once_seconds = request->duration_seconds > 0 ? request->duration_seconds : usual;
    animator->once_state = state;
    animator->holds = request->hold;
    animator->time = 0;
    animator->restarts = true;
    seam_system_set_text(turn->system, &animator->once_clip, request->clip);
}

static void on_play_once(void *system, const seam_message *message)
{
    const seam_animator_turn turn = begin_turn(
        system, message->entity, seam_message_edit(system, message, &seam_skeleton_animator_type));
    if (turn.animator != NULL) {
        start_once(&turn, SEAM_PAYLOAD(message, seam_clip_payload), 1, 0);
    }
}

/// A clip that skeletonAnimator.playOnce started gives way only to one that holds, such as a death.
static bool may_start(const seam_skeleton_animator *animator, int32_t number)
{
    if (animator->once_seconds <= 0) {
        return animator->state == 0 || number < animator->state;
    }
    return animator->once_state != 0 ? number <= animator->once_state
                                     : seam_animator_state_at(animator, number)->hold;
}

static void start_state(seam_system *system, seam_entity entity, void *animator,
                        const seam_message *message)
{
    const seam_animator_turn turn = begin_turn(system, entity, animator);
    const int32_t number = seam_animator_choose_state(&turn, message);
    if (number != 0 && may_start(animator, number)) {
        const seam_animator_state *state = seam_animator_state_at(animator, number);
        start_once(&turn, &(seam_clip_payload){state->clip, state->hold},
                   fmaxf(state->speed, 0.001F), number);
    }
}

static void on_state_event(void *system, const seam_message *message)
{
    if (message->entity.id != 0) {
        seam_message_visit_animated(system, message, &seam_skeleton_animator_type, start_state);
        return;
    }
    seam_world *world = seam_system_world(system);
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&seam_skeleton_animator_type, SEAM_WRITE}},
                                                  .skip_disabled = true});
    while (seam_loop_next_entity(loop)) {
        start_state(system, loop->entities[0], SEAM_WRITE(loop, 0, seam_skeleton_animator),
                    message);
    }
}

/// It is asked in each step, since states can be edited and events defined at any time.
static void listen_for_states(seam_system *system, const seam_skeleton_animator *animator)
{
    seam_world *world = seam_system_world(system);
    seam_index_map *heard = &((seam_animators *)seam_system_state(system))->heard;
    const seam_animator_state *state = NULL;
    for (int32_t number = 1; (state = seam_animator_state_at(animator, number)) != NULL; number++) {
        const seam_event event =
            state->on != NULL ? seam_bus_find(seam_world_bus(world), state->on) : (seam_event){0};
        const seam_index_key key = {event.id};
        if (event.id != 0 && seam_index_map_get(heard, key) == 0 &&
            seam_system_on(system, event, on_state_event).id != 0) {
            seam_index_map_put(heard, key, 1, seam_world_allocator(world));
        }
    }
}

// ---- Steps ----

static void follow_conditions(const seam_animator_turn *turn)
{
    seam_skeleton_animator *animator = turn->animator;
    const int32_t chosen = seam_animator_choose_state(turn, NULL);
    const bool interrupts = animator->once_seconds > 0 && chosen != 0 &&
                            chosen != animator->state && may_start(animator, chosen);
    if (interrupts || (animator->once_seconds <= 0 && chosen != animator->state)) {
        end_once(animator);
    }
    animator->state = chosen;
}

static const char *loop_clip_of(const seam_skeleton_animator *animator)
{
    const seam_animator_state *state = seam_animator_state_at(animator, animator->state);
    if (state != NULL) {
        return state->clip;
    }
    return animator->loop_clip != NULL ? animator->loop_clip : animator->default_loop_clip;
}

static seam_shown_clip advance_loop(const seam_animator_turn *turn, float dt)
{
    seam_skeleton_animator *animator = turn->animator;
    const seam_animator_state *state = seam_animator_state_at(animator, animator->state);
    const float seconds = seconds_of(turn, loop_clip_of(animator));
    const float speed = state != NULL ? state->speed : 1;
    const float later = animator->time + dt * speed;
    const bool loops = state == NULL || !state->hold;
    animator->time = seconds <= 0 ? 0 : loops ? fmodf(later, seconds) : fminf(later, seconds);
    return (seam_shown_clip){.time = animator->time, loops || later < seconds ? speed : 0, loops};
}

static seam_shown_clip advance_once(const seam_animator_turn *turn, float dt)
{
    seam_skeleton_animator *animator = turn->animator;
    const float seconds = fmaxf(seconds_of(turn, animator->once_clip), 0);
    const bool was_playing = animator->time < animator->once_seconds;
    animator->time = fminf(animator->time + dt, animator->once_seconds);
    return (seam_shown_clip){.time = animator->time / animator->once_seconds * seconds,
                             was_playing ? seconds / animator->once_seconds : 0};
}

static void announce_completion(const seam_animator_turn *turn)
{
    // A listener may start another clip, which would free the name under the later listeners.
    const char *name = turn->animator->once_clip;
    char clip[256];
    (void)snprintf(clip, sizeof clip, "%s", name != NULL ? name : "");
    SEAM_SYSTEM_EMIT(turn->system, "skeletonAnimator.completed", turn->entity, seam_clip_payload,
                     &(seam_clip_payload){clip, turn->animator->holds});
}

/// Returns whether the clip is new.
static bool show(const seam_animator_turn *turn, const char *name, seam_shown_clip now, float dt)
{
    seam_skeleton_animator *animator = turn->animator;
    const uint32_t index = seam_model_file_find_clip(turn->file, name);
    now.clip = index != SEAM_GLTF_NONE ? (int32_t)index : -1;
    const bool is_new = now.clip != animator->shown.clip || animator->shown.weight == 0 ||
                        (animator->restarts && now.clip >= 0);
    const seam_animator_state *state = seam_animator_state_at(
        animator, animator->once_seconds > 0 ? animator->once_state : animator->state);
    seam_animator_show(animator, now, is_new,
                       state != NULL && state->has_fade_seconds ? state->fade_seconds
                                                                : animator->fade_seconds,
                       dt);
    seam_system_set_text(turn->system, &animator->clip, now.clip >= 0 ? name : NULL);
    return is_new;
}

static void advance(seam_system *system, const seam_loop *loop, float dt)
{
    seam_skeleton_animator *animator = SEAM_WRITE(loop, 0, seam_skeleton_animator);
    const seam_animator_turn turn = begin_turn(system, loop->entities[0], animator);
    listen_for_states(system, animator);
    follow_conditions(&turn);
    const bool is_once = animator->once_seconds > 0;
    const bool was_playing = is_once && animator->time < animator->once_seconds;
    const seam_shown_clip now = is_once ? advance_once(&turn, dt) : advance_loop(&turn, dt);
    const bool is_new =
        turn.file != NULL && dt > 0 &&
        show(&turn, is_once ? animator->once_clip : loop_clip_of(animator), now, dt);
    const bool completes = was_playing && animator->time >= animator->once_seconds;
    animator->restarts = false;
    if (completes && !animator->holds) {
        end_once(animator);
    }
    if (turn.file != NULL) {
        seam_animator_emit_cues(&turn, is_new);
    }
    if (completes) {
        announce_completion(&turn);
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    const seam_skeleton_animator *animator =
        SEAM_GET(seam_system_world(system), entity, seam_skeleton_animator);
    if (animator != NULL) {
        listen_for_states(system, animator);
    }
}

static bool initialize(seam_system *system)
{
    seam_animators *shared = seam_system_state(system);
    shared->cache.world = seam_system_world(system);
    seam_text_cache_tidy(&shared->cache);
    return true;
}

static void tidy(seam_system *system, float dt)
{
    (void)dt;
    seam_text_cache_tidy(&((seam_animators *)seam_system_state(system))->cache);
}

static void shut_down(seam_system *system)
{
    seam_animators *shared = seam_system_state(system);
    seam_index_map_release(&shared->heard, seam_world_allocator(seam_system_world(system)));
    seam_text_cache_release(&shared->cache);
}

static const seam_system_desc skeleton_animator_system = {
    .name = "SkeletonAnimator",
    .query.terms = {{&seam_skeleton_animator_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = sizeof(seam_animators),
    .initialize = initialize,
    .update = tidy,
    .each_entity = advance,
    .entity_added = entity_added,
    .shutdown = shut_down,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_skeleton_animator *animator = value;
    if (seam_check_need(check, &seam_mesh_model_type)) {
        seam_check_clip(check, "defaultLoopClip", animator->default_loop_clip);
        seam_animator_check_states(check, animator);
        seam_animator_check_cues(check, animator);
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
