// Animation: idle, walk and run, blended by speed.
#include "base/internal.h"
#include "components/model/animator.h"
#include "components/shared.h"

#include <math.h>
#include <string.h>

static const char *const gaits[] = {"idle", "walk", "run", NULL};

#define BLEND(member, name) SEAM_FIELD(seam_gait_blend, member, name, SEAM_KIND_FLOAT)

static const seam_field blend_fields[] = {
    {SEAM_FIELD(seam_gait_blend, state, "state", SEAM_KIND_ENUM), .choices = gaits,
     .help = "The gait that has the greatest weight."},
    {BLEND(weights[SEAM_GAIT_IDLE], "idleWeight"),
     .help = "The weight of the idle clip. The three weights add up to 1."},
    {BLEND(weights[SEAM_GAIT_WALK], "walkWeight"), .help = "The weight of the walk clip."},
    {BLEND(weights[SEAM_GAIT_RUN], "runWeight"), .help = "The weight of the run clip."},
    {BLEND(speed_ratio, "speedRatio"), .help = "How fast the walk and run clips play."},
};
static const seam_gait_blend at_rest = {SEAM_GAIT_IDLE, {1}, 1};
const seam_type seam_gait_blend_type = {SEAM_TYPE(seam_gait_blend, "GaitBlend", blend_fields),
                                        .defaults = &at_rest};

#define COMPONENT seam_animation
#define NUMBER(member, name) SEAM_ROW(member, name, FLOAT), .minimum = 0, .maximum = SEAM_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(clips[SEAM_GAIT_IDLE], "idleClip", STRING),
     .help = "The clip for standing; unset, it is the shortest name that has idle in it."},
    {SEAM_ROW(clips[SEAM_GAIT_WALK], "walkClip", STRING),
     .help =
         "The clip for walking; unset, it is the shortest name that has walk in it, or else run."},
    {SEAM_ROW(clips[SEAM_GAIT_RUN], "runClip", STRING),
     .help =
         "The clip for running; unset, it is the shortest name that has run in it, or else walk."},
    {SEAM_ROW(auto_play, "autoPlay", BOOL), .help = "While this is false, no clip plays."},
    {NUMBER(speeds[SEAM_GAIT_IDLE], "speedThreshold"),
     .help = "The speed up to which the model idles."},
    {NUMBER(speeds[SEAM_GAIT_WALK], "walkSpeed"),
     .help = "The speed at which the model only walks."},
    {NUMBER(speeds[SEAM_GAIT_RUN], "runSpeed"), .help = "The speed at which the model only runs."},
    {NUMBER(speed_smooth_rate, "speedSmoothRate"),
     .help = "The most that the smoothed speed changes in a second."},
    {NUMBER(blend_speed, "blendSpeed"),
     .help = "The most that a clip's weight changes in a second."},
    {NUMBER(min_speed_ratio, "minSpeedRatio"),
     .help = "The slowest that the walk and run clips play."},
    {NUMBER(max_speed_ratio, "maxSpeedRatio"),
     .help = "The fastest that the walk and run clips play."},
    {SEAM_STATE(is_ready, "ready", BOOL), .help = "Whether the model is there."},
    {NUMBER(target_speed, "targetSpeed"), .is_state = true,
     .help = "The speed that animation.speed.set last gave."},
    {NUMBER(speed, "speed"), .is_state = true, .help = "The entity's speed, smoothed."},
    {SEAM_STATE(blend, "blend", STRUCT), .type = &seam_gait_blend_type,
     .help = "How the three clips are mixed."},
    {SEAM_STATE(times, "times", VEC3), .help = "The seconds into the idle, walk and run clips."},
};

static const seam_animation defaults = {
    .auto_play = true,
    .speeds = {0.5F, 3, 6},
    .speed_smooth_rate = 4,
    .blend_speed = 8,
    .min_speed_ratio = 0.5F,
    .max_speed_ratio = 3,
    .blend = {SEAM_GAIT_IDLE, {1}, 1},
};

const seam_type seam_animation_type = {
    SEAM_TYPE(seam_animation, "Animation", fields),
    .defaults = &defaults,
    .help = "Blends a Mesh's idle, walk and run clips by the entity's speed.",
};

// ---- Choosing clips ----

static const char *shortest_clip_with(const seam_model_file *file, const char *word)
{
    const char *best = NULL;
    const char *clip = NULL;
    for (uint32_t i = 0; (clip = seam_model_file_clip(file, i)) != NULL; i++) {
        best =
            seam_contains_ignoring_case(clip, word) && (best == NULL || strlen(clip) < strlen(best))
                ? clip
                : best;
    }
    return best;
}

/// NULL when the model has nothing like it.
static const char *guess_clip(const seam_model_file *file, seam_gait gait)
{
    // Version 1 of the scene format means these by a clip that is left out.
    static const char *const first_choices[] = {"IDLE_RIFLE", "WALK_RIFLE", "RUN_RIFLE"};
    if (seam_model_file_clip_seconds(file, first_choices[gait]) >= 0) {
        return first_choices[gait];
    }
    const char *clip = shortest_clip_with(file, gaits[gait]);
    const seam_gait other = gait == SEAM_GAIT_WALK ? SEAM_GAIT_RUN : SEAM_GAIT_WALK;
    return clip != NULL || gait == SEAM_GAIT_IDLE ? clip : shortest_clip_with(file, gaits[other]);
}

// ---- Blending ----

static const float RATIO_CHANGE_PER_SECOND = 2;

/// How far a speed has come from that of the gait before to that of this one.
static float progress_to(const seam_animation *animation, seam_gait gait)
{
    const float from = animation->speeds[gait - 1];
    return seam_clamp((animation->speed - from) / fmaxf(animation->speeds[gait] - from, 1e-6F), 0,
                      1);
}

static void ease_blend(seam_animation *animation, float dt)
{
    seam_gait_blend *blend = &animation->blend;
    const float moving = progress_to(animation, SEAM_GAIT_WALK);
    const float running = moving * progress_to(animation, SEAM_GAIT_RUN);
    const float goals[SEAM_GAITS] = {1 - moving, moving - running, running};
    float total = 0;
    for (seam_gait gait = 0; gait < SEAM_GAITS; gait++) {
        blend->weights[gait] =
            seam_approach(blend->weights[gait], goals[gait], animation->blend_speed * dt);
        total += blend->weights[gait];
    }
    blend->state = SEAM_GAIT_IDLE;
    for (seam_gait gait = 0; gait < SEAM_GAITS; gait++) {
        blend->weights[gait] = seam_clamp(blend->weights[gait] / total, 0, 1);
        blend->state = blend->weights[gait] > blend->weights[blend->state] ? gait : blend->state;
    }
    const bool runs = blend->weights[SEAM_GAIT_RUN] > blend->weights[SEAM_GAIT_WALK];
    const float ratio =
        seam_clamp(animation->speed / animation->speeds[runs ? SEAM_GAIT_RUN : SEAM_GAIT_WALK],
                   animation->min_speed_ratio, animation->max_speed_ratio);
    blend->speed_ratio = seam_approach(blend->speed_ratio, ratio, RATIO_CHANGE_PER_SECOND * dt);
}

static void advance_clips(seam_animation *animation, const seam_model_file *file, float dt)
{
    for (seam_gait gait = 0; gait < SEAM_GAITS; gait++) {
        const float seconds = seam_model_file_clip_seconds(file, animation->clips[gait]);
        const float pace = gait == SEAM_GAIT_IDLE ? 1 : animation->blend.speed_ratio;
        animation->times[gait] =
            seconds > 0 ? fmodf(animation->times[gait] + pace * dt, seconds) : 0;
    }
}

// ---- The system ----

static const seam_field speed_fields[] = {
    {SEAM_FIELD(seam_speed_payload, speed, "speed", SEAM_KIND_FLOAT)},
};
const seam_type seam_speed_payload_type = {
    SEAM_TYPE(seam_speed_payload, "SpeedPayload", speed_fields)};

void seam_message_visit_animated(seam_system *system, const seam_message *message,
                                 const seam_type *type,
                                 void (*visit)(seam_system *system, seam_entity entity,
                                               void *component, const seam_message *message))
{
    seam_world *world = seam_system_world(system);
    const seam_entity subject = message->entity;
    for (seam_entity entity = subject; entity.id != 0;
         entity = entity.id == subject.id ? seam_entity_first_child(world, entity)
                                          : seam_entity_next_sibling(world, entity)) {
        if (seam_entity_is_enabled(world, entity, type)) {
            visit(system, entity, seam_entity_edit(world, entity, type), message);
        }
    }
}

static void take_speed(seam_system *system, seam_entity entity, void *animation,
                       const seam_message *message)
{
    (void)system;
    (void)entity;
    const float speed = SEAM_PAYLOAD(message, seam_speed_payload)->speed;
    ((seam_animation *)animation)->target_speed = seam_clamp(fabsf(speed), 0, SEAM_HUGE);
}

static void on_speed(void *system, const seam_message *message)
{
    seam_message_visit_animated(system, message, &seam_animation_type, take_speed);
}

static void choose_clips(const seam_system *system, seam_entity entity, seam_animation *animation,
                         const seam_model_file *file)
{
    for (seam_gait gait = 0; gait < SEAM_GAITS; gait++) {
        const char *clip = animation->clips[gait];
        if (clip == NULL) {
            seam_system_set_text(system, &animation->clips[gait], guess_clip(file, gait));
        } else if (clip[0] != '\0' && seam_model_file_clip_seconds(file, clip) < 0) {
            seam_entity_warn(seam_system_world(system), entity, "its model has no %s clip \"%s\"",
                             gaits[gait], clip);
        }
    }
}

static void animate(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_animation *animation = SEAM_WRITE(loop, 0, seam_animation);
    const seam_model_file *file = seam_entity_model_file(world, entity);
    if (file != NULL && !animation->is_ready) {
        choose_clips(system, entity, animation, file);
        seam_system_emit(system, "animation.ready", entity);
    }
    animation->is_ready = file != NULL;
    if (file == NULL || !animation->auto_play) {
        return;
    }
    const seam_gait before = animation->blend.state;
    animation->speed =
        seam_approach(animation->speed, animation->target_speed, animation->speed_smooth_rate * dt);
    ease_blend(animation, dt);
    advance_clips(animation, file, dt);
    if (animation->blend.state != before) {
        SEAM_SYSTEM_EMIT(system, "animation.state.changed", entity, seam_gait_blend,
                         &animation->blend);
    }
    SEAM_SYSTEM_EMIT(system, "animation.blend.updated", entity, seam_gait_blend, &animation->blend);
}

static const seam_system_desc animation_system = {
    .name = "Animation",
    .query.terms = {{&seam_animation_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = animate,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_animation *animation = value;
    if (!seam_check_need(check, &seam_mesh_model_type)) {
        return;
    }
    const seam_model_file *file = seam_check_model(check);
    bool plays_any = file == NULL;
    for (seam_gait gait = 0; gait < SEAM_GAITS; gait++) {
        seam_check_clip(check, fields[gait].name, animation->clips[gait]);
        plays_any = plays_any || animation->clips[gait] != NULL || guess_clip(file, gait) != NULL;
    }
    if (!plays_any) {
        seam_check_warn(check, NULL,
                        "it does nothing, since no clip is given and the model has none with idle, "
                        "walk or run in its name");
    }
}

const seam_registration seam_animation_registration = {
    &seam_animation_type,
    {&animation_system, &seam_clip_system},
    SEAM_EMITS(
        {"animation.ready", NULL, "The entity's model is there."},
        {"animation.state.changed", &seam_gait_blend_type, "Another gait has the greatest weight."},
        {"animation.blend.updated", &seam_gait_blend_type, "The blend of this step."}),
    SEAM_HEARS({"animation.speed.set", &seam_speed_payload_type,
                "Says how fast the entity, or its parent, goes.", on_speed}),
    .check = check_value,
    .area = "meshes",
    .example = SEAM_JSON({"Mesh": {"src": "knight.glb"}, "Animation": {"walkClip": "Walking_A"},
                          "KeyboardMover": {}}),
};
