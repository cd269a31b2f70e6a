// Animation and SkeletonAnimator, as the clips of a model. Their time is the simulation's.
#include "components/shared.h"

typedef struct clip_target {
    seam_renderer *renderer;
    seam_model model;
    const seam_model_file *file;
    float lead; ///< Game seconds since the last step.
} clip_target;

static void show_clip(const clip_target *target, const char *clip, float time, float weight,
                      bool loops)
{
    seam_clip_state state = {0};
    if (seam_model_file_clip_seconds(target->file, clip) >= 0 &&
        seam_model_get_clip(target->renderer, target->model, clip, &state)) {
        // One clip may serve as two gaits.
        state = (seam_clip_state){time, state.weight + weight, 0, loops};
        seam_model_set_clip(target->renderer, target->model, clip, &state);
    }
}

/// Returns whether it has anything to show.
static bool show_animator(const clip_target *target, const seam_skeleton_animator *animator)
{
    const float time = animator->time + target->lead;
    if (animator->once_seconds > 0) {
        const float seconds = seam_model_file_clip_seconds(target->file, animator->once_clip);
        show_clip(target, animator->once_clip,
                  seam_clamp(time / animator->once_seconds, 0, 1) * seconds, 1, false);
        return true;
    }
    const char *clip =
        animator->loop_clip != NULL ? animator->loop_clip : animator->default_loop_clip;
    show_clip(target, clip, time, 1, true);
    return clip != NULL && clip[0] != '\0';
}

static void show_gaits(const clip_target *target, const seam_animation *animation)
{
    for (seam_gait gait = 0; gait < SEAM_GAITS && animation->auto_play; gait++) {
        const float pace = gait == SEAM_GAIT_IDLE ? 1 : animation->blend.speed_ratio;
        show_clip(target, animation->clips[gait], animation->times[gait] + target->lead * pace,
                  animation->blend.weights[gait], true);
    }
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_clock *clock = seam_world_clock(world);
    const clip_target target = {
        seam_world_renderer(world),
        seam_entity_model(world, loop->entities[0]),
        seam_entity_model_file(world, loop->entities[0]),
        clock->paused ? 0 : clock->alpha * clock->step_seconds * clock->time_scale,
    };
    if (target.model.id == 0 || target.file == NULL) {
        return;
    }
    seam_model_stop(target.renderer, target.model, NULL);
    const seam_skeleton_animator *animator = SEAM_READ(loop, 1, seam_skeleton_animator);
    const seam_animation *animation = SEAM_READ(loop, 2, seam_animation);
    const bool is_shown = animator != NULL && show_animator(&target, animator);
    if (!is_shown && animation != NULL) {
        show_gaits(&target, animation);
    }
}

const seam_system_desc seam_clip_system = {
    .name = "Mesh.clips",
    .query = {.terms = {{&seam_mesh_model_type},
                        {&seam_skeleton_animator_type, SEAM_OPTIONAL},
                        {&seam_animation_type, SEAM_OPTIONAL}},
              .any_of = {&seam_skeleton_animator_type, &seam_animation_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -1,
    .unpausable = true,
    .each_entity = follow,
};
