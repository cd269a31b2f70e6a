// Voices: a clip, and how it is to sound.
#include "audio/port.h"

#include <math.h>

static voice_record *find(seam_audio *audio, const char *function, seam_voice voice)
{
    return seam_audio_find(audio, function, &audio->voices, voice.id);
}

static bool check_desc(seam_audio *audio, const char *function, const seam_voice_desc *desc)
{
    const float timing[] = {desc->pitch, desc->pitch_variation, desc->fade_in, desc->fade_out};
    return seam_audio_check_numbers(audio, function, desc,
                                    offsetof(seam_voice_desc, distance_model)) &&
           seam_audio_check_numbers(audio, function, timing, sizeof timing) &&
           seam_audio_check_bus(audio, function, desc->bus);
}

static bool check_output(seam_audio *audio, const char *function, const void *output)
{
    return output != NULL ||
           seam_audio_fail(audio, function, SEAM_ERROR_ARGUMENT, "a required pointer is NULL");
}

seam_voice_desc seam_voice_defaults(void)
{
    return (seam_voice_desc)SEAM_VOICE_DEFAULTS;
}

static void remove_voice(seam_audio *audio, voice_record *voice)
{
    clip_record *clip = seam_handles_at(&audio->clips, voice->clip);
    seam_plays_release(audio, voice);
    clip->voices--;
    seam_audio_free_clip_if_unused(audio, clip);
    seam_handles_remove(&audio->voices, seam_handle_slot(voice->id));
}

seam_voice seam_voice_create(seam_audio *audio, seam_audio_clip clip, const seam_voice_desc *desc)
{
    const seam_voice_desc chosen = desc != NULL ? *desc : seam_voice_defaults();
    clip_record *source = seam_audio_find(audio, __func__, &audio->clips, clip.id);
    voice_record *voice = source != NULL && check_desc(audio, __func__, &chosen)
                              ? seam_audio_add(audio, __func__, &audio->voices)
                              : NULL;
    if (voice == NULL) {
        return (seam_voice){0};
    }
    source->voices++;
    *voice = (voice_record){voice->id, seam_handle_slot(clip.id), SEAM_NO_SLOT, .desc = chosen};
    seam_volume_ramp_aim(&voice->volume, chosen.volume, 0);
    if (!seam_plays_reserve(audio, __func__, voice, &chosen)) {
        remove_voice(audio, voice);
        return (seam_voice){0};
    }
    return (seam_voice){voice->id};
}

bool seam_voice_destroy(seam_audio *audio, seam_voice voice)
{
    voice_record *record = voice.id != 0 ? find(audio, __func__, voice) : NULL;
    if (record != NULL) {
        remove_voice(audio, record);
    }
    return record != NULL;
}

bool seam_voice_set(seam_audio *audio, seam_voice voice, const seam_voice_desc *desc)
{
    const seam_voice_desc chosen = desc != NULL ? *desc : seam_voice_defaults();
    voice_record *record = find(audio, __func__, voice);
    if (record == NULL || !check_desc(audio, __func__, &chosen) ||
        !seam_plays_reserve(audio, __func__, record, &chosen)) {
        return false;
    }
    record->desc = chosen;
    seam_volume_ramp_follow(&record->volume, chosen.volume);
    seam_plays_mix(audio, record);
    return true;
}

bool seam_voice_get(seam_audio *audio, seam_voice voice, seam_voice_desc *desc)
{
    const voice_record *record = find(audio, __func__, voice);
    if (record == NULL || !check_output(audio, __func__, desc)) {
        return false;
    }
    *desc = record->desc;
    return true;
}

bool seam_voice_fade(seam_audio *audio, seam_voice voice, float volume, float seconds)
{
    const float numbers[] = {volume, seconds};
    voice_record *record = find(audio, __func__, voice);
    if (record == NULL || !seam_audio_check_numbers(audio, __func__, numbers, sizeof numbers)) {
        return false;
    }
    record->desc.volume = volume;
    seam_volume_ramp_aim(&record->volume, volume, seconds);
    seam_plays_mix(audio, record);
    return true;
}

static bool play(seam_audio *audio, const char *function, seam_voice voice, double seconds)
{
    voice_record *record = find(audio, function, voice);
    if (record == NULL) {
        return false;
    }
    seam_playhead head = seam_playhead_make(&record->desc, &audio->random);
    head.seconds = seconds;
    return seam_plays_start(audio, function, record, &head, false);
}

bool seam_voice_play(seam_audio *audio, seam_voice voice)
{
    return play(audio, __func__, voice, 0);
}

bool seam_voice_play_from(seam_audio *audio, seam_voice voice, double seconds)
{
    if (!isfinite(seconds)) {
        return seam_audio_fail(audio, __func__, SEAM_ERROR_ARGUMENT, "a number is not finite");
    }
    return play(audio, __func__, voice, fmax(seconds, 0));
}

bool seam_voice_resume(seam_audio *audio, seam_voice voice, const seam_playhead *head,
                       bool is_paused)
{
    voice_record *record = find(audio, __func__, voice);
    return record != NULL && seam_plays_start(audio, __func__, record, head, is_paused);
}

bool seam_voice_stop(seam_audio *audio, seam_voice voice)
{
    voice_record *record = find(audio, __func__, voice);
    if (record != NULL) {
        seam_plays_stop(audio, record);
    }
    return record != NULL;
}

bool seam_voice_is_playing(seam_audio *audio, seam_voice voice)
{
    voice_record *record = find(audio, __func__, voice);
    if (record != NULL) {
        seam_plays_prune(audio, record);
    }
    return record != NULL && record->active_count > 0;
}

bool seam_voice_get_gains(seam_audio *audio, seam_voice voice, seam_vec2 *gains)
{
    const voice_record *record = find(audio, __func__, voice);
    if (record == NULL || !check_output(audio, __func__, gains)) {
        return false;
    }
    *gains = seam_audio_gains_of(audio, record);
    return true;
}
