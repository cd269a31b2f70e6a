// The plays of a voice, each on a channel of the adapter. They are listed from the newest.
#include "audio/port.h"

static play_record *play_at(const seam_audio *audio, uint32_t slot)
{
    return slot != SEAM_NO_SLOT ? seam_handles_at(&audio->plays, slot) : NULL;
}

/// The first active play from `slot` on.
static play_record *active_from(const seam_audio *audio, uint32_t slot)
{
    play_record *play = play_at(audio, slot);
    while (play != NULL && !play->is_active) {
        play = play_at(audio, play->older);
    }
    return play;
}

static play_record *first_active(const seam_audio *audio, const voice_record *voice)
{
    return voice->active_count > 0 ? active_from(audio, voice->newest_play) : NULL;
}

static play_record *next_active(const seam_audio *audio, const play_record *play)
{
    return active_from(audio, play->older);
}

static uint32_t polyphony_of(const seam_voice_desc *desc)
{
    return desc->loops ? 1 : (uint32_t)seam_clamp((float)desc->polyphony, 1, SEAM_MAX_POLYPHONY);
}

bool seam_plays_reserve(seam_audio *audio, const char *function, voice_record *voice,
                        const seam_voice_desc *desc)
{
    while (voice->play_count < polyphony_of(desc)) {
        play_record *play = seam_audio_add(audio, function, &audio->plays);
        if (play == NULL) {
            return false;
        }
        play->older = voice->newest_play;
        voice->newest_play = seam_handle_slot(play->id);
        voice->play_count++;
    }
    return true;
}

static void end(const seam_audio *audio, voice_record *voice, play_record *play)
{
    if (audio->engine != NULL) {
        audio->desc.adapter->stop(audio->engine, seam_handle_slot(play->id));
    }
    play->is_active = false;
    voice->active_count--;
}

static void keep_newest(const seam_audio *audio, voice_record *voice, uint32_t count)
{
    uint32_t seen = 0;
    for (play_record *play = first_active(audio, voice); play != NULL;
         play = next_active(audio, play)) {
        if (++seen > count) {
            end(audio, voice, play);
        }
    }
}

void seam_plays_release(seam_audio *audio, voice_record *voice)
{
    keep_newest(audio, voice, 0);
    while (voice->newest_play != SEAM_NO_SLOT) {
        const uint32_t slot = voice->newest_play;
        voice->newest_play = play_at(audio, slot)->older;
        seam_handles_remove(&audio->plays, slot);
    }
}

void seam_plays_prune(seam_audio *audio, voice_record *voice)
{
    for (play_record *play = first_active(audio, voice); play != NULL;
         play = next_active(audio, play)) {
        if (seam_playhead_has_ended(&play->head) ||
            (audio->engine != NULL &&
             !audio->desc.adapter->is_playing(audio->engine, seam_handle_slot(play->id)))) {
            end(audio, voice, play);
        }
    }
}

// ---- How they sound ----

static seam_audio_mix mix_of(const seam_playhead *head, const seam_voice_desc *desc,
                             seam_vec2 gains, bool is_paused)
{
    return (seam_audio_mix){{gains.x * head->level, gains.y * head->level},
                            seam_playhead_pitch(head, desc),
                            seam_playhead_is_held(head, desc, is_paused)};
}

static bool is_same_mix(const seam_audio_mix *a, const seam_audio_mix *b)
{
    return a->gains.x == b->gains.x && a->gains.y == b->gains.y && a->pitch == b->pitch &&
           a->is_paused == b->is_paused;
}

void seam_plays_mix(seam_audio *audio, const voice_record *voice)
{
    if (audio->engine == NULL || voice->active_count == 0) {
        return;
    }
    const seam_vec2 gains = seam_audio_gains_of(audio, voice);
    for (play_record *play = first_active(audio, voice); play != NULL;
         play = next_active(audio, play)) {
        const seam_audio_mix mix = mix_of(&play->head, &voice->desc, gains, play->is_paused);
        if (!is_same_mix(&mix, &play->mix)) {
            play->mix = mix;
            audio->desc.adapter->set_mix(audio->engine, seam_handle_slot(play->id), &mix);
        }
    }
}

void seam_plays_advance(seam_audio *audio, voice_record *voice, float seconds, bool is_paused)
{
    for (play_record *play = first_active(audio, voice); play != NULL;
         play = next_active(audio, play)) {
        play->is_paused = is_paused;
        seam_playhead_advance(&play->head, &voice->desc, seconds, is_paused);
    }
    seam_plays_prune(audio, voice);
    seam_plays_mix(audio, voice);
}

// ---- Starting and stopping ----

/// Makes an idle play the newest. The voice must have one.
static play_record *take_idle(const seam_audio *audio, voice_record *voice)
{
    uint32_t *link = &voice->newest_play;
    play_record *play = seam_handles_at(&audio->plays, *link);
    while (play->is_active) {
        link = &play->older;
        play = seam_handles_at(&audio->plays, *link);
    }
    *link = play->older;
    play->older = voice->newest_play;
    voice->newest_play = seam_handle_slot(play->id);
    return play;
}

bool seam_plays_start(seam_audio *audio, const char *function, voice_record *voice,
                      const seam_playhead *head, bool is_paused)
{
    seam_plays_prune(audio, voice);
    keep_newest(audio, voice, polyphony_of(&voice->desc) - 1);
    play_record *play = take_idle(audio, voice);
    play->head = *head;
    play->is_paused = is_paused;
    play->mix = mix_of(head, &voice->desc, seam_audio_gains_of(audio, voice), is_paused);
    seam_error cause;
    if (audio->engine != NULL &&
        !audio->desc.adapter->play(audio->engine, seam_handle_slot(play->id), voice->clip,
                                   voice->desc.loops, head->seconds, &play->mix,
                                   seam_adapter_error(&cause))) {
        return seam_audio_fail(audio, function, cause.code, cause.message);
    }
    play->is_active = true;
    voice->active_count++;
    return true;
}

void seam_plays_stop(seam_audio *audio, voice_record *voice)
{
    for (play_record *play = first_active(audio, voice); play != NULL;
         play = next_active(audio, play)) {
        seam_playhead_stop(&play->head, &voice->desc, play->is_paused);
    }
    seam_plays_prune(audio, voice);
}
