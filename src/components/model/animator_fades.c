// Cross-fades. The weights of the clip that is shown and of those that fade out add up to 1.
#include "components/model/animator.h"

#include <math.h>

#define COMPONENT seam_shown_clip

static const seam_field fields[] = {
    {SEAM_ROW(clip, "clip", INT),
     .help = "The clip's index in the file; -1 is the entity's Animation, or the pose at rest."},
    {SEAM_ROW(time, "time", FLOAT), .help = "The seconds into the clip."},
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the clip plays."},
    {SEAM_ROW(loops, "loops", BOOL), .help = "Whether the clip loops."},
    {SEAM_ROW(weight, "weight", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The clip's share of the pose."},
    {SEAM_ROW(last_weight, "lastWeight", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The clip's share of the pose a step earlier."},
};
const seam_type seam_shown_clip_type = {SEAM_TYPE(seam_shown_clip, "ShownClip", fields)};

/// An earlier fade of the same clip, or else the lightest, which as a rule is free.
static seam_shown_clip *find_place(seam_skeleton_animator *animator)
{
    seam_shown_clip *lightest = animator->fading;
    for (uint32_t i = 0; i < SEAM_MAX_FADING_CLIPS; i++) {
        seam_shown_clip *place = &animator->fading[i];
        if (place->weight > 0 && place->clip == animator->shown.clip) {
            return place;
        }
        lightest = place->weight < lightest->weight ? place : lightest;
    }
    return lightest;
}

static void start_fading(seam_skeleton_animator *animator)
{
    seam_shown_clip *place = find_place(animator);
    const float weight = place->weight + animator->shown.weight;
    *place = animator->shown;
    place->weight = fminf(weight, 1);
}

static float fading_weight(const seam_skeleton_animator *animator)
{
    float total = 0;
    for (uint32_t i = 0; i < SEAM_MAX_FADING_CLIPS; i++) {
        total += animator->fading[i].weight;
    }
    return fminf(total, 1);
}

static void fade(seam_skeleton_animator *animator, float dt)
{
    const float total = fading_weight(animator);
    const float left = total - animator->fade_rate * dt;
    // Rounding must not leave a trace of a clip for one more step.
    const float kept = left > 1e-4F ? left / total : 0;
    for (uint32_t i = 0; i < SEAM_MAX_FADING_CLIPS; i++) {
        seam_shown_clip *clip = &animator->fading[i];
        if (clip->weight == 0) {
            *clip = (seam_shown_clip){0};
        }
        clip->time += clip->speed * dt;
        clip->last_weight = clip->weight;
        clip->weight *= kept;
    }
}

void seam_animator_show(seam_skeleton_animator *animator, seam_shown_clip clip, bool is_new,
                        float seconds, float dt)
{
    if (is_new && animator->shown.weight > 0) {
        start_fading(animator);
    }
    if (is_new) {
        animator->fade_rate = 1 / fmaxf(seconds, 1e-6F);
    }
    clip.last_weight = 1 - fading_weight(animator);
    fade(animator, dt);
    clip.weight = 1 - fading_weight(animator);
    animator->shown = clip;
}
