#include "audio/gains.h"

#include <math.h>

static float gain_at(const seam_voice_desc *voice, float distance)
{
    const float least = fmaxf(voice->min_distance, 1e-6F);
    const float rolloff = fmaxf(voice->rolloff, 0);
    const float beyond = fmaxf(distance - least, 0);
    switch (voice->distance_model) {
    case SEAM_DISTANCE_LINEAR:
        return 1 - fminf(rolloff, 1) * seam_clamp(beyond / (voice->max_distance - least), 0, 1);
    case SEAM_DISTANCE_EXPONENTIAL:
        return powf(1 + beyond / least, -rolloff);
    default:
        return least / (least + rolloff * beyond);
    }
}

seam_vec2 seam_ears_hear(const seam_ears *ears, const seam_voice_desc *voice)
{
    seam_vec2 gains = {voice->volume, voice->volume};
    if (voice->is_spatial) {
        const seam_vec3 offset = seam_vec3_subtract(voice->position, ears->position);
        const float side =
            seam_vec3_dot(seam_vec3_normalize(offset, seam_vec3_make(0, 0, 0)), ears->right);
        // The two ears' squares add up to the same wherever it is.
        const float angle = (side + 1) * SEAM_PI / 4;
        const float gain = voice->volume * gain_at(voice, seam_vec3_length(offset));
        gains = (seam_vec2){gain * seam_cos(angle), gain * seam_sin(angle)};
    }
    return (seam_vec2){seam_clamp(gains.x, 0, 1), seam_clamp(gains.y, 0, 1)};
}
