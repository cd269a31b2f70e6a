// Events at a clip's times, such as footsteps and the moment at which a blow lands.
#include "assets/internal.h"
#include "components/model/animator.h"

#define COMPONENT seam_animator_cue

static const seam_field fields[] = {
    {SEAM_ROW(clip, "clip", STRING),
     .help = "The clip, which may also be one of the entity's Animation."},
    {SEAM_AMOUNT(at, "at"), .help = "The time in the clip, in its own seconds."},
    {SEAM_ROW(emit, "emit", STRING), .defines_event = true,
     .help = "The event that is emitted about the entity each time the clip passes that time."},
};
static const seam_type cue_type = {SEAM_TYPE(seam_animator_cue, "Cue", fields)};
const seam_field seam_animator_cue_element = {"cue", SEAM_KIND_STRUCT, .type = &cue_type};

/// Of clips that are blended, only the one that is coming in has cues, or else the strongest gait.
static seam_shown_clip find_leader(const seam_animator_turn *turn)
{
    const seam_animation *animation =
        SEAM_GET_ENABLED(seam_system_world(turn->system), turn->entity, seam_animation);
    if (turn->animator->shown.clip >= 0 || animation == NULL || !animation->auto_play) {
        return turn->animator->shown;
    }
    const seam_gait gait = animation->blend.state;
    const uint32_t clip = seam_model_file_find_clip(turn->file, animation->clips[gait]);
    return (seam_shown_clip){clip != SEAM_GLTF_NONE ? (int32_t)clip : -1, animation->times[gait],
                             .loops = true};
}

static bool was_passed(float at, float from, const seam_shown_clip *now)
{
    const bool has_wrapped = now->loops && now->time < from;
    return has_wrapped ? at > from || at <= now->time : at > from && at <= now->time;
}

static void emit(const seam_animator_turn *turn, const char *name)
{
    seam_bus *bus = seam_world_bus(seam_system_world(turn->system));
    // An event that nothing has defined has no listener.
    const seam_event event =
        !seam_same_text(name, NULL) ? seam_bus_find(bus, name) : (seam_event){0};
    if (event.id != 0) {
        seam_bus_emit(bus, event, turn->entity, NULL);
    }
}

void seam_animator_emit_cues(const seam_animator_turn *turn, bool has_started)
{
    seam_skeleton_animator *animator = turn->animator;
    const seam_shown_clip leader = find_leader(turn);
    // A gait that takes over was playing already.
    const float earlier = leader.clip == animator->cued_clip ? animator->cued_time : leader.time;
    const float from = has_started && animator->shown.clip >= 0 ? -1 : earlier;
    animator->cued_clip = leader.clip;
    animator->cued_time = leader.time;
    const char *name = seam_model_file_clip(turn->file, (uint32_t)leader.clip);
    const float end = seam_model_file_clip_seconds(turn->file, name);
    for (uint32_t i = 0; name != NULL && i < animator->cues.count; i++) {
        const seam_animator_cue *cue = (const seam_animator_cue *)animator->cues.items + i;
        if (was_passed(seam_clamp(cue->at, 0, end), from, &leader) &&
            seam_same_text(cue->clip, name)) {
            emit(turn, cue->emit);
        }
    }
}

void seam_animator_check_cues(seam_check *check, const seam_skeleton_animator *animator)
{
    const seam_model_file *file = seam_check_model(check);
    for (uint32_t i = 0; i < animator->cues.count; i++) {
        const seam_animator_cue *cue = (const seam_animator_cue *)animator->cues.items + i;
        const float seconds = file != NULL ? seam_model_file_clip_seconds(file, cue->clip) : -1;
        if (seam_same_text(cue->clip, NULL) || seam_same_text(cue->emit, NULL)) {
            seam_check_warn(check, "cues", "cue %u does nothing without \"clip\" and \"emit\"",
                            i + 1);
        } else if (seconds >= 0 && cue->at > seconds + 0.001F) {
            seam_check_warn(check, "cues", "cue %u is at %g seconds, and \"%.60s\" lasts only %g",
                            i + 1, (double)cue->at, cue->clip, (double)seconds);
        }
        seam_check_clip(check, "cues", cue->clip);
    }
}
