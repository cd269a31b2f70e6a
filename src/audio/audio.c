// Clips and voices, on a device that may be missing.
#include "base/internal.h"
#include "math/internal.h"

#include <seam/audio.h>

#include <math.h>

// ---- Gains ----

typedef struct audio_listener {
    seam_vec3 position;
    seam_vec3 right; ///< Of length 1.
} audio_listener;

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

/// How loud a voice is on the left and on the right.
static seam_vec2 gains_of(const audio_listener *listener, const seam_voice_desc *voice)
{
    seam_vec2 gains = {voice->volume, voice->volume};
    if (voice->is_spatial) {
        const seam_vec3 offset = seam_vec3_subtract(voice->position, listener->position);
        const float side =
            seam_vec3_dot(seam_vec3_normalize(offset, seam_vec3_make(0, 0, 0)), listener->right);
        // The squares of the two gains add up to the same wherever it is.
        const float angle = (side + 1) * SEAM_PI / 4;
        const float gain = voice->volume * gain_at(voice, seam_vec3_length(offset));
        gains = (seam_vec2){gain * seam_cos(angle), gain * seam_sin(angle)};
    }
    return (seam_vec2){seam_clamp(gains.x, 0, 1), seam_clamp(gains.y, 0, 1)};
}

// ---- Records ----

enum {
    CLIP_KIND = 1,
    VOICE_KIND
};

typedef struct clip_record {
    uint64_t id;
    uint32_t voices;
    bool is_claimed;
} clip_record;

typedef struct voice_record {
    uint64_t id;
    uint32_t clip;
    seam_voice_desc desc;
    seam_vec2 gains;
    bool was_started; ///< And not stopped since.
} voice_record;

struct seam_audio {
    seam_audio_desc desc;
    bool has_tried_device;
    void *engine; ///< NULL in silence.
    seam_error error;
    audio_listener listener;
    seam_handle_pool clips, voices;
};

static bool fail(seam_audio *audio, const char *function, seam_error_code code, const char *cause)
{
    seam_error_set(&audio->error, code, "%s: %s", function, cause);
    seam_log_error(&audio->desc.context.logger, &audio->error);
    return false;
}

static bool check_numbers(seam_audio *audio, const char *function, const void *floats, size_t size)
{
    return seam_floats_are_finite(floats, size) ||
           fail(audio, function, SEAM_ERROR_ARGUMENT, "a number is not finite");
}

static void *find(seam_audio *audio, const char *function, const seam_handle_pool *pool,
                  uint64_t id)
{
    void *item = seam_handles_find(pool, id);
    if (item == NULL) {
        fail(audio, function, SEAM_ERROR_STALE,
             id == 0 ? "the handle is null" : "the handle is stale");
    }
    return item;
}

static void *add(seam_audio *audio, const char *function, seam_handle_pool *pool)
{
    void *item = seam_handles_add(pool, &audio->desc.context.allocator);
    if (item == NULL) {
        fail(audio, function, SEAM_ERROR_MEMORY, "out of memory");
    }
    return item;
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
        SEAM_REQUIRED(adapter, set_gains), SEAM_REQUIRED(adapter, is_playing),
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
    *audio = (seam_audio){chosen, .listener.right = {1, 0, 0},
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
    seam_handles_release(&audio->clips, &allocator);
    seam_handles_release(&audio->voices, &allocator);
    seam_free(&allocator, audio);
}

const seam_error *seam_audio_error(const seam_audio *audio)
{
    return &audio->error;
}

static void open_device(seam_audio *audio)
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

// ---- Clips ----

bool seam_audio_recognizes(const void *bytes, size_t size)
{
    const char *start = bytes;
    return start != NULL && size >= 12 &&
           (memcmp(start, "OggS", 4) == 0 ||
            (memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WAVE", 4) == 0));
}

seam_audio_clip seam_audio_clip_create(seam_audio *audio, const void *bytes, size_t size)
{
    if (!seam_audio_recognizes(bytes, size)) {
        fail(audio, __func__, SEAM_ERROR_FORMAT, "this is neither WAV nor Ogg");
        return (seam_audio_clip){0};
    }
    open_device(audio);
    clip_record *clip = add(audio, __func__, &audio->clips);
    if (clip == NULL) {
        return (seam_audio_clip){0};
    }
    seam_error cause;
    const uint32_t slot = seam_handle_slot(clip->id);
    if (audio->engine != NULL && !audio->desc.adapter->load_clip(audio->engine, slot, bytes, size,
                                                                 seam_adapter_error(&cause))) {
        seam_handles_remove(&audio->clips, slot);
        fail(audio, __func__, cause.code, cause.message);
        return (seam_audio_clip){0};
    }
    clip->is_claimed = true;
    return (seam_audio_clip){clip->id};
}

static void free_if_unused(seam_audio *audio, const clip_record *clip)
{
    if (clip->is_claimed || clip->voices > 0) {
        return;
    }
    if (audio->engine != NULL) {
        audio->desc.adapter->free_clip(audio->engine, seam_handle_slot(clip->id));
    }
    seam_handles_remove(&audio->clips, seam_handle_slot(clip->id));
}

bool seam_audio_clip_destroy(seam_audio *audio, seam_audio_clip clip)
{
    clip_record *record = clip.id != 0 ? find(audio, __func__, &audio->clips, clip.id) : NULL;
    if (record != NULL) {
        record->is_claimed = false;
        free_if_unused(audio, record);
    }
    return record != NULL;
}

// ---- Voices ----

seam_voice_desc seam_voice_defaults(void)
{
    return (seam_voice_desc){.volume = 1, .min_distance = 1, .max_distance = 100, .rolloff = 1};
}

static void update_gains(const seam_audio *audio, voice_record *voice)
{
    const seam_vec2 gains = gains_of(&audio->listener, &voice->desc);
    if (audio->engine != NULL && voice->was_started &&
        (gains.x != voice->gains.x || gains.y != voice->gains.y)) {
        audio->desc.adapter->set_gains(audio->engine, seam_handle_slot(voice->id), gains);
    }
    voice->gains = gains;
}

bool seam_audio_set_listener(seam_audio *audio, seam_vec3 position, seam_vec3 right)
{
    const audio_listener given = {position, right};
    if (!check_numbers(audio, __func__, &given, sizeof given)) {
        return false;
    }
    audio->listener = (audio_listener){position, seam_vec3_normalize(right, audio->listener.right)};
    SEAM_FOR_EACH_LIVE (voice_record, voice, &audio->voices) {
        update_gains(audio, voice);
    }
    return true;
}

seam_voice seam_voice_create(seam_audio *audio, seam_audio_clip clip, const seam_voice_desc *desc)
{
    const seam_voice_desc chosen = desc != NULL ? *desc : seam_voice_defaults();
    clip_record *source = find(audio, __func__, &audio->clips, clip.id);
    voice_record *voice = source != NULL && check_numbers(audio, __func__, &chosen,
                                                          offsetof(seam_voice_desc, distance_model))
                              ? add(audio, __func__, &audio->voices)
                              : NULL;
    if (voice == NULL) {
        return (seam_voice){0};
    }
    source->voices++;
    *voice = (voice_record){voice->id, seam_handle_slot(clip.id), chosen};
    update_gains(audio, voice);
    return (seam_voice){voice->id};
}

static void silence(const seam_audio *audio, voice_record *voice)
{
    if (audio->engine != NULL && voice->was_started) {
        audio->desc.adapter->stop(audio->engine, seam_handle_slot(voice->id));
    }
    voice->was_started = false;
}

bool seam_voice_destroy(seam_audio *audio, seam_voice voice)
{
    voice_record *record = voice.id != 0 ? find(audio, __func__, &audio->voices, voice.id) : NULL;
    if (record != NULL) {
        clip_record *clip = seam_handles_at(&audio->clips, record->clip);
        silence(audio, record);
        clip->voices--;
        free_if_unused(audio, clip);
        seam_handles_remove(&audio->voices, seam_handle_slot(voice.id));
    }
    return record != NULL;
}

bool seam_voice_set(seam_audio *audio, seam_voice voice, const seam_voice_desc *desc)
{
    const seam_voice_desc chosen = desc != NULL ? *desc : seam_voice_defaults();
    voice_record *record = find(audio, __func__, &audio->voices, voice.id);
    if (record == NULL ||
        !check_numbers(audio, __func__, &chosen, offsetof(seam_voice_desc, distance_model))) {
        return false;
    }
    record->desc = chosen;
    update_gains(audio, record);
    return true;
}

static bool start(seam_audio *audio, const char *function, seam_voice voice, double seconds)
{
    voice_record *record = find(audio, function, &audio->voices, voice.id);
    if (record == NULL) {
        return false;
    }
    const seam_audio_adapter *adapter = audio->desc.adapter;
    const uint32_t slot = seam_handle_slot(voice.id);
    const bool loops = record->desc.loops;
    seam_error cause;
    bool started = true;
    if (audio->engine != NULL && seconds > 0 && adapter->play_from != NULL) {
        started = adapter->play_from(audio->engine, slot, record->clip, loops, record->gains,
                                     seconds, seam_adapter_error(&cause));
    } else if (audio->engine != NULL && seconds > 0 && !loops) {
        silence(audio, record);
        return true;
    } else if (audio->engine != NULL) {
        started = adapter->play(audio->engine, slot, record->clip, loops, record->gains,
                                seam_adapter_error(&cause));
    }
    record->was_started |= started;
    return started || fail(audio, function, cause.code, cause.message);
}

bool seam_voice_play(seam_audio *audio, seam_voice voice)
{
    return start(audio, __func__, voice, 0);
}

bool seam_voice_play_from(seam_audio *audio, seam_voice voice, double seconds)
{
    if (!isfinite(seconds)) {
        return fail(audio, __func__, SEAM_ERROR_ARGUMENT, "a number is not finite");
    }
    return start(audio, __func__, voice, seconds);
}

bool seam_voice_stop(seam_audio *audio, seam_voice voice)
{
    voice_record *record = find(audio, __func__, &audio->voices, voice.id);
    if (record != NULL) {
        silence(audio, record);
    }
    return record != NULL;
}

bool seam_voice_is_playing(seam_audio *audio, seam_voice voice)
{
    const voice_record *record = find(audio, __func__, &audio->voices, voice.id);
    return record != NULL && record->was_started &&
           (audio->engine == NULL ||
            audio->desc.adapter->is_playing(audio->engine, seam_handle_slot(voice.id)));
}

bool seam_voice_get_gains(seam_audio *audio, seam_voice voice, seam_vec2 *gains)
{
    const voice_record *record = find(audio, __func__, &audio->voices, voice.id);
    if (record == NULL) {
        return false;
    }
    if (gains == NULL) {
        return fail(audio, __func__, SEAM_ERROR_ARGUMENT, "a required pointer is NULL");
    }
    *gains = record->gains;
    return true;
}
