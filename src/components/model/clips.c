// Animation and SkeletonAnimator, as the clips of a model. Their time is the simulation's.
#include "components/model/model_cache.h"
#include "components/shared.h"

typedef struct mixer {
    seam_clip_mix mix;
    const seam_model_file *file;
    float lag;         ///< In steps.
    float lag_seconds; ///< Of the game's time.
} mixer;

/// A model has one time for each clip, so a clip that fades into itself keeps its newest.
static void add_clip(mixer *work, seam_weighted_clip added)
{
    const seam_gltf *content = seam_model_file_content(work->file);
    if (added.clip >= content->clip_count || !(added.weight > 0)) {
        return;
    }
    added.time = seam_gltf_clip_time(&content->clips[added.clip], added.time, added.loops);
    // In the order of the file, which is the one that the renderer blends in.
    seam_weighted_clip *clips = work->mix.clips;
    uint32_t at = 0;
    while (at < work->mix.count && clips[at].clip < added.clip) {
        at++;
    }
    if (at < work->mix.count && clips[at].clip == added.clip) {
        clips[at].weight += added.weight;
        return;
    }
    for (uint32_t i = work->mix.count++; i > at; i--) {
        clips[i] = clips[i - 1];
    }
    clips[at] = added;
}

static void add_gaits(mixer *work, const seam_animation *animation, float weight)
{
    for (seam_gait gait = 0; animation != NULL && animation->auto_play && gait < SEAM_GAITS;
         gait++) {
        const float pace = gait == SEAM_GAIT_IDLE ? 1 : animation->blend.speed_ratio;
        add_clip(work,
                 (seam_weighted_clip){seam_model_file_find_clip(work->file, animation->clips[gait]),
                                      animation->times[gait] - work->lag_seconds * pace,
                                      weight * animation->blend.weights[gait], true});
    }
}

/// Returns the weight that it leaves to the gaits.
static float add_shown(mixer *work, const seam_shown_clip *shown)
{
    const float weight = shown->weight + (shown->last_weight - shown->weight) * work->lag;
    if (shown->clip < 0) {
        return weight;
    }
    add_clip(work, (seam_weighted_clip){(uint32_t)shown->clip,
                                        shown->time - work->lag_seconds * shown->speed, weight,
                                        shown->loops});
    return 0;
}

seam_clip_mix seam_entity_mix_clips(const seam_world *world, seam_entity entity,
                                    const seam_model_file *file, float lag)
{
    const seam_clock *clock = seam_world_clock(world);
    const seam_skeleton_animator *animator =
        SEAM_GET_ENABLED(world, entity, seam_skeleton_animator);
    mixer work = {.file = file, lag, lag * clock->step_seconds * clock->time_scale};
    float left_to_gaits = 1;
    if (animator != NULL) {
        left_to_gaits = add_shown(&work, &animator->shown);
        for (uint32_t i = 0; i < SEAM_MAX_FADING_CLIPS; i++) {
            left_to_gaits += add_shown(&work, &animator->fading[i]);
        }
    }
    add_gaits(&work, SEAM_GET_ENABLED(world, entity, seam_animation), left_to_gaits);
    return work.mix;
}

/// A model is drawn as far behind the step as the Transforms of those that ride its bones are.
static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_clock *clock = seam_world_clock(world);
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_model model = seam_entity_model(world, loop->entities[0]);
    const seam_model_file *file = seam_entity_model_file(world, loop->entities[0]);
    if (model.id == 0 || file == NULL) {
        return;
    }
    const float lag =
        !clock->paused && seam_world_allows_interpolation(world) ? 1 - clock->alpha : 0;
    const seam_clip_mix mix = seam_entity_mix_clips(world, loop->entities[0], file, lag);
    seam_model_stop(renderer, model, NULL);
    for (const seam_weighted_clip *next = mix.clips; next < mix.clips + mix.count; next++) {
        seam_model_set_clip(renderer, model, seam_model_file_clip(file, next->clip),
                            &(seam_clip_state){next->time, next->weight, 0, next->loops});
    }
}

const seam_system_desc seam_clip_system = {
    .name = "Mesh.clips",
    .query = {.terms = {{&seam_mesh_model_type}},
              .any_of = {&seam_skeleton_animator_type, &seam_animation_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -1,
    .unpausable = true,
    .each_entity = follow,
};
