// Clips: the files that voices play.
#include "assets/internal.h"
#include "audio/port.h"

#include <string.h>

bool seam_audio_recognizes(const void *bytes, size_t size)
{
    return seam_sound_is_recognized(bytes, size);
}

/// A failure is reported as one of the public function.
static const char CREATE[] = "seam_audio_clip_create";

static bool load(seam_audio *audio, clip_record *clip, seam_bytes bytes)
{
    seam_error cause;
    bool keeps_bytes = false;
    const size_t tags = seam_sound_tags_size(bytes.data, bytes.size);
    if (audio->engine != NULL && !audio->desc.adapter->load_clip(
                                     audio->engine, seam_handle_slot(clip->id), bytes.data + tags,
                                     bytes.size - tags, &keeps_bytes, seam_adapter_error(&cause))) {
        seam_handles_remove(&audio->clips, seam_handle_slot(clip->id));
        return seam_audio_fail(audio, CREATE, cause.code, cause.message);
    }
    clip->bytes = keeps_bytes ? bytes.data : NULL;
    return true;
}

seam_audio_clip seam_audio_clip_adopt(seam_audio *audio, seam_bytes bytes,
                                      const seam_allocator *allocator)
{
    seam_audio_open_device(audio);
    clip_record *clip = seam_audio_add(audio, CREATE, &audio->clips);
    if (clip == NULL || !load(audio, clip, bytes)) {
        seam_free(allocator, bytes.data);
        return (seam_audio_clip){0};
    }
    if (clip->bytes == NULL) {
        seam_free(allocator, bytes.data);
    }
    clip->is_claimed = true;
    clip->bytes_allocator = *allocator;
    return (seam_audio_clip){clip->id};
}

seam_audio_clip seam_audio_clip_create(seam_audio *audio, const void *bytes, size_t size)
{
    // The headers are checked here, so that every adapter, and silence, refuses the same files.
    seam_error cause;
    if (!seam_sound_check(bytes, size, &cause)) {
        seam_audio_fail(audio, __func__, cause.code, cause.message);
        return (seam_audio_clip){0};
    }
    const seam_allocator *allocator = &audio->desc.context.allocator;
    char *copy = seam_reallocate(allocator, NULL, size, 1);
    if (copy == NULL) {
        seam_audio_fail(audio, __func__, SEAM_ERROR_MEMORY, "out of memory");
        return (seam_audio_clip){0};
    }
    memcpy(copy, bytes, size);
    return seam_audio_clip_adopt(audio, (seam_bytes){copy, size}, allocator);
}

void seam_audio_free_clip_if_unused(seam_audio *audio, const clip_record *clip)
{
    if (clip->is_claimed || clip->voices > 0) {
        return;
    }
    if (audio->engine != NULL) {
        audio->desc.adapter->free_clip(audio->engine, seam_handle_slot(clip->id));
    }
    seam_free(&clip->bytes_allocator, clip->bytes);
    seam_handles_remove(&audio->clips, seam_handle_slot(clip->id));
}

bool seam_audio_clip_destroy(seam_audio *audio, seam_audio_clip clip)
{
    clip_record *record =
        clip.id != 0 ? seam_audio_find(audio, __func__, &audio->clips, clip.id) : NULL;
    if (record != NULL) {
        record->is_claimed = false;
        seam_audio_free_clip_if_unused(audio, record);
    }
    return record != NULL;
}
