// Clips: the files that voices play.
#include "assets/internal.h"
#include "audio/port.h"
#include "files/internal.h"

#include <string.h>

bool seam_audio_recognizes(const void *bytes, size_t size)
{
    return seam_sound_is_recognized(bytes, size);
}

static bool load(const seam_audio *audio, clip_record *clip, seam_open_file *file,
                 seam_error *error)
{
    bool keeps_file = false;
    if (audio->engine != NULL &&
        !audio->desc.adapter->load_clip(audio->engine, seam_handle_slot(clip->id), file,
                                        &keeps_file, seam_adapter_error(error))) {
        return false;
    }
    clip->file = keeps_file ? file : NULL;
    clip->is_claimed = true;
    return true;
}

seam_audio_clip seam_audio_clip_adopt(seam_audio *audio, seam_open_file *file, seam_error *error)
{
    seam_audio_open_device(audio);
    clip_record *clip = seam_handles_add(&audio->clips, &audio->desc.context.allocator);
    if (clip == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    } else if (!load(audio, clip, file, error)) {
        seam_handles_remove(&audio->clips, seam_handle_slot(clip->id));
        clip = NULL;
    }
    if (clip == NULL || clip->file == NULL) {
        seam_open_file_close(file);
    }
    return (seam_audio_clip){clip != NULL ? clip->id : 0};
}

/// The file may be NULL, with `error` filled. The headers are checked here, so that every adapter,
/// and silence, refuses the same files.
static seam_audio_clip check_and_adopt(seam_audio *audio, seam_open_file *file, seam_error *error)
{
    if (file != NULL && seam_sound_prepare(file, &audio->desc.context.allocator, error)) {
        return seam_audio_clip_adopt(audio, file, error);
    }
    seam_open_file_close(file);
    return (seam_audio_clip){0};
}

static seam_open_file *open_copy(const void *bytes, size_t size, const seam_allocator *allocator)
{
    char *copy = seam_reallocate(allocator, NULL, size, 1);
    return copy != NULL
               ? seam_open_file_adopt((seam_bytes){memcpy(copy, bytes, size), size}, allocator)
               : NULL;
}

seam_audio_clip seam_audio_clip_create(seam_audio *audio, const void *bytes, size_t size)
{
    seam_error cause = {SEAM_ERROR_MEMORY, .message = "out of memory"};
    seam_open_file *file = seam_sound_check(bytes, size, &cause)
                               ? open_copy(bytes, size, &audio->desc.context.allocator)
                               : NULL;
    const seam_audio_clip clip = check_and_adopt(audio, file, &cause);
    if (clip.id == 0) {
        seam_audio_fail(audio, __func__, cause.code, cause.message);
    }
    return clip;
}

seam_audio_clip seam_audio_clip_open(seam_audio *audio, const char *path)
{
    if (path == NULL) {
        seam_audio_fail(audio, __func__, SEAM_ERROR_ARGUMENT, "a required pointer is NULL");
        return (seam_audio_clip){0};
    }
    seam_error cause;
    const seam_audio_clip clip = check_and_adopt(
        audio, seam_files_open(NULL, path, &audio->desc.context.allocator, &cause), &cause);
    if (clip.id == 0) {
        seam_error_set(&audio->error, cause.code, "%s: %s", __func__, cause.message);
        seam_error_locate(&audio->error, path, 0, 0);
        seam_log_error(&audio->desc.context.logger, &audio->error);
    }
    return clip;
}

void seam_audio_free_clip_if_unused(seam_audio *audio, const clip_record *clip)
{
    if (clip->is_claimed || clip->voices > 0) {
        return;
    }
    if (audio->engine != NULL) {
        audio->desc.adapter->free_clip(audio->engine, seam_handle_slot(clip->id));
    }
    seam_open_file_close(clip->file);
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
