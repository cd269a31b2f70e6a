// The audio port, on a device that may be missing: its life, its time, its listener and its buses.
#include "audio/port.h"
#include "math/internal.h"

#include <math.h>

enum {
    CLIP_KIND = 1,
    VOICE_KIND,
    PLAY_KIND,
};

// ---- Failures ----

bool seam_audio_fail(seam_audio *audio, const char *function, seam_error_code code,
                     const char *cause)
{
    seam_error_set(&audio->error, code, "%s: %s", function, cause);
    seam_log_error(&audio->desc.context.logger, &audio->error);
    return false;
}

bool seam_audio_check_numbers(seam_audio *audio, const char *function, const void *floats,
                              size_t size)
{
    return seam_floats_are_finite(floats, size) ||
           seam_audio_fail(audio, function, SEAM_ERROR_ARGUMENT, "a number is not finite");
}

void *seam_audio_find(seam_audio *audio, const char *function, const seam_handle_pool *pool,
                      uint64_t id)
{
    void *item = seam_handles_find(pool, id);
    if (item == NULL) {
        seam_audio_fail(audio, function, SEAM_ERROR_STALE,
                        id == 0 ? "the handle is null" : "the handle is stale");
    }
    return item;
}

void *seam_audio_add(seam_audio *audio, const char *function, seam_handle_pool *pool)
{
    void *item = seam_handles_add(pool, &audio->desc.context.allocator);
    if (item == NULL) {
        seam_audio_fail(audio, function, SEAM_ERROR_MEMORY, "out of memory");
    }
    return item;
}

bool seam_audio_check_bus(seam_audio *audio, const char *function, seam_audio_bus bus)
{
    return (uint32_t)bus < BUS_COUNT ||
           seam_audio_fail(audio, function, SEAM_ERROR_ARGUMENT, "there is no such bus");
}

// ---- Life ----

static bool check_adapter(const seam_audio_adapter *adapter, seam_error *error)
{
    if (adapter->version != SEAM_AUDIO_ADAPTER_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION, "the audio adapter has version %u, not %d",
                              adapter->version, SEAM_AUDIO_ADAPTER_VERSION);
    }
    const seam_table_member members[] = {
        SEAM_REQUIRED(adapter, create),    SEAM_REQUIRED(adapter, destroy),
        SEAM_REQUIRED(adapter, load_clip), SEAM_REQUIRED(adapter, free_clip),
        SEAM_REQUIRED(adapter, play),      SEAM_REQUIRED(adapter, stop),
        SEAM_REQUIRED(adapter, set_mix),   SEAM_REQUIRED(adapter, is_playing),
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

seam_audio *seam_audio_create(const seam_audio_desc *desc, seam_error *error)
{
    const seam_audio_desc chosen = desc != NULL ? *desc : (seam_audio_desc){0};
    seam_error failure = {SEAM_ERROR_MEMORY, .message = "out of memory for audio"};
    seam_audio *audio = chosen.adapter == NULL || check_adapter(chosen.adapter, &failure)
                            ? seam_allocate(&chosen.context.allocator, 1, sizeof *audio)
                            : NULL;
    if (audio == NULL) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
        return NULL;
    }
    *audio = (seam_audio){chosen,
                          .listener.right = {1, 0, 0},
                          .bus_volumes = {1, 1, 1},
                          .plays = seam_handles_make(PLAY_KIND, sizeof(play_record)),
                          .clips = seam_handles_make(CLIP_KIND, sizeof(clip_record)),
                          .voices = seam_handles_make(VOICE_KIND, sizeof(voice_record))};
    return audio;
}

void seam_audio_destroy(seam_audio *audio)
{
    if (audio == NULL) {
        return;
    }
    const seam_allocator allocator = audio->desc.context.allocator;
    if (audio->engine != NULL) {
        audio->desc.adapter->destroy(audio->engine);
    }
    SEAM_FOR_EACH_LIVE (clip_record, clip, &audio->clips) {
        seam_open_file_close(clip->file);
    }
    seam_handles_release(&audio->clips, &allocator);
    seam_handles_release(&audio->plays, &allocator);
    seam_handles_release(&audio->voices, &allocator);
    seam_free(&allocator, audio);
}

const seam_error *seam_audio_error(const seam_audio *audio)
{
    return &audio->error;
}

void seam_audio_open_device(seam_audio *audio)
{
    if (audio->has_tried_device || audio->desc.adapter == NULL) {
        return;
    }
    seam_error cause;
    audio->has_tried_device = true;
    audio->engine = audio->desc.adapter->create(&audio->desc.context, audio->desc.tap,
                                                seam_adapter_error(&cause));
    if (audio->engine == NULL) {
        seam_log(&audio->desc.context.logger, SEAM_SEVERITY_NOTE, "there will be no sound: %s",
                 cause.message);
    }
}

// ---- What reaches every voice ----

static void mix_all(seam_audio *audio)
{
    SEAM_FOR_EACH_LIVE (voice_record, voice, &audio->voices) {
        seam_plays_mix(audio, voice);
    }
}

bool seam_audio_update(seam_audio *audio, float seconds, bool is_paused)
{
    if (!seam_audio_check_numbers(audio, __func__, &seconds, sizeof seconds)) {
        return false;
    }
    seconds = fmaxf(seconds, 0);
    SEAM_FOR_EACH_LIVE (voice_record, voice, &audio->voices) {
        seam_volume_ramp_advance(&voice->volume, seconds);
        seam_plays_advance(audio, voice, seconds, is_paused);
    }
    return true;
}

bool seam_audio_set_listener(seam_audio *audio, seam_vec3 position, seam_vec3 right)
{
    const audio_listener given = {position, right};
    if (!seam_audio_check_numbers(audio, __func__, &given, sizeof given)) {
        return false;
    }
    audio->listener = (audio_listener){position, seam_vec3_normalize(right, audio->listener.right)};
    mix_all(audio);
    return true;
}

bool seam_audio_set_bus_volume(seam_audio *audio, seam_audio_bus bus, float volume)
{
    if (!seam_audio_check_bus(audio, __func__, bus) ||
        !seam_audio_check_numbers(audio, __func__, &volume, sizeof volume)) {
        return false;
    }
    audio->bus_volumes[bus] = seam_clamp(volume, 0, 1);
    mix_all(audio);
    return true;
}

float seam_audio_get_bus_volume(seam_audio *audio, seam_audio_bus bus)
{
    return seam_audio_check_bus(audio, __func__, bus) ? audio->bus_volumes[bus] : 0;
}
