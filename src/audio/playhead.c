// Pitch, fades and pause over time. It is plain arithmetic, so a saved game is the same everywhere.
#include "audio/internal.h"

seam_playhead seam_playhead_make(const seam_voice_desc *voice, seam_random *random)
{
    return (seam_playhead){
        .variation = voice->pitch_variation > 0 ? seam_random_between(random, -1, 1) : 0,
        .level = voice->fade_in > 0 ? 0 : 1,
        .is_exempt = true,
    };
}

float seam_playhead_pitch(const seam_playhead *head, const seam_voice_desc *voice)
{
    const float pitch = voice->pitch != 0 ? voice->pitch : 1;
    const float factor = 1 + head->variation * seam_clamp(voice->pitch_variation, 0, 1);
    return seam_clamp(pitch * factor, SEAM_MIN_PITCH, SEAM_MAX_PITCH);
}

bool seam_playhead_is_held(const seam_playhead *head, const seam_voice_desc *voice, bool is_paused)
{
    return is_paused && !head->is_exempt && !voice->unpausable;
}

/// The share of a fade that passes in `seconds`.
static float share_of(float fade, float seconds)
{
    return fade > seconds ? seconds / fade : 1;
}

void seam_playhead_advance(seam_playhead *head, const seam_voice_desc *voice, float seconds,
                           bool is_paused)
{
    head->is_exempt = head->is_exempt && is_paused;
    if (seam_playhead_is_held(head, voice, is_paused)) {
        return;
    }
    const float change =
        head->is_stopping ? -share_of(voice->fade_out, seconds) : share_of(voice->fade_in, seconds);
    head->level = seam_clamp(head->level + change, 0, 1);
    head->seconds += (double)seconds * seam_playhead_pitch(head, voice);
}

void seam_playhead_stop(seam_playhead *head, const seam_voice_desc *voice, bool is_paused)
{
    const bool fades = voice->fade_out > 0 && !seam_playhead_is_held(head, voice, is_paused);
    head->is_stopping = true;
    head->level = fades ? head->level : 0;
}

bool seam_playhead_has_ended(const seam_playhead *head)
{
    return head->is_stopping && head->level == 0;
}

void seam_volume_ramp_aim(seam_volume_ramp *ramp, float goal, float seconds)
{
    *ramp = seconds > 0 ? (seam_volume_ramp){ramp->now, goal, seconds}
                        : (seam_volume_ramp){goal, goal, 0};
}

void seam_volume_ramp_follow(seam_volume_ramp *ramp, float goal)
{
    if (ramp->goal != goal) {
        seam_volume_ramp_aim(ramp, goal, 0);
    }
}

void seam_volume_ramp_advance(seam_volume_ramp *ramp, float seconds)
{
    const float share = share_of(ramp->seconds, seconds);
    ramp->now = ramp->now * (1 - share) + ramp->goal * share;
    seam_volume_ramp_aim(ramp, ramp->goal, ramp->seconds - seconds);
}
