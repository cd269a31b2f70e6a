// How loud a voice is in each ear.
#include "audio/port.h"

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

static seam_vec2 pan(const audio_listener *listener, const seam_voice_desc *voice, float volume)
{
    const seam_vec3 offset = seam_vec3_subtract(voice->position, listener->position);
    const float side =
        seam_vec3_dot(seam_vec3_normalize(offset, seam_vec3_make(0, 0, 0)), listener->right);
    // The squares of the two gains add up to the same wherever it is.
    const float angle = (side + 1) * SEAM_PI / 4;
    const float gain = volume * gain_at(voice, seam_vec3_length(offset));
    return (seam_vec2){gain * seam_cos(angle), gain * seam_sin(angle)};
}

static float gain_of_bus(const seam_audio *audio, seam_audio_bus bus)
{
    const float master = audio->bus_volumes[SEAM_AUDIO_BUS_MASTER];
    return bus == SEAM_AUDIO_BUS_MASTER ? master : master * audio->bus_volumes[bus];
}

seam_vec2 seam_audio_gains_of(const seam_audio *audio, const voice_record *voice)
{
    const float volume = voice->volume.now;
    const seam_vec2 gains = voice->desc.is_spatial ? pan(&audio->listener, &voice->desc, volume)
                                                   : (seam_vec2){volume, volume};
    // The bus comes after the limit, so that it turns every sound down alike.
    const float bus = gain_of_bus(audio, voice->desc.bus);
    return (seam_vec2){bus * seam_clamp(gains.x, 0, 1), bus * seam_clamp(gains.y, 0, 1)};
}
