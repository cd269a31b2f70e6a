// The files that Sounds name, each read once.
#include "components/audio/sound.h"

static const seam_service files_service = {"sound files"};

seam_asset_cache *seam_sound_files(const seam_world *world)
{
    return seam_service_get(world, &files_service);
}

/// Fills `cause` if anything is wrong. What only the adapter finds leaves the file readable, so
/// that gameplay hears the same with any adapter or none.
static void open_sound(const seam_world *world, sound_file *sound, seam_error *cause)
{
    const seam_allocator *allocator = &seam_world_context(world)->allocator;
    const seam_asset_source source = seam_world_assets(world);
    seam_open_file *file = seam_files_open(&source.files, sound->cached.location, allocator, cause);
    if (file == NULL || !seam_sound_prepare(file, allocator, cause)) {
        sound->state = cause->code == SEAM_ERROR_PENDING ? SOUND_FILE_PENDING : SOUND_FILE_UNUSABLE;
        seam_open_file_close(file);
        return;
    }
    sound->state = SOUND_FILE_READABLE;
    if (seam_world_audio(world) != NULL) {
        sound->clip = seam_audio_clip_adopt(seam_world_audio(world), file, cause);
    } else {
        seam_open_file_close(file);
    }
}

/// One that cannot be had is kept too, so that it is reported once.
static bool load_file(void *world, void *asset)
{
    sound_file *sound = asset;
    seam_error cause;
    open_sound(world, sound, &cause);
    const bool was_refused = sound->state == SOUND_FILE_READABLE && sound->clip.id == 0 &&
                             seam_world_audio(world) != NULL;
    if (sound->state == SOUND_FILE_UNUSABLE || was_refused) {
        seam_world_warn_of_file(world, sound->cached.location, cause.message);
    }
    return true;
}

static void release_clip(const seam_world *world, seam_audio_clip clip)
{
    if (clip.id != 0) {
        seam_audio_clip_destroy(seam_world_audio(world), clip);
    }
}

static void release_file(void *world, void *asset)
{
    const sound_file *sound = asset;
    release_clip(world, sound->clip);
    release_clip(world, sound->older_clip);
}

void seam_sound_file_refresh(seam_world *world, const char *location)
{
    sound_file *sound = seam_asset_cache_find(seam_sound_files(world), location);
    if (sound == NULL) {
        return;
    }
    sound_file newer = {sound->cached};
    load_file(world, &newer);
    if (newer.clip.id != 0 || sound->clip.id == 0) {
        newer.older_clip = sound->clip;
        release_clip(world, sound->older_clip);
        *sound = newer;
    }
}

sound_file_state seam_sound_file_state(const seam_world *world, const char *location)
{
    sound_file *sound = seam_asset_cache_take(seam_sound_files(world), location);
    if (sound != NULL) {
        sound->cached.users--;
    }
    return sound != NULL ? sound->state : SOUND_FILE_UNUSABLE;
}

bool seam_sound_files_open(seam_system *system)
{
    static const seam_asset_class files = {sizeof(sound_file), load_file, release_file};
    seam_world *world = seam_system_world(system);
    seam_asset_cache *cache = seam_system_state(system);
    *cache = (seam_asset_cache){&files, world, seam_world_allocator(world)};
    return seam_service_provide(world, &files_service, cache);
}

void seam_sound_files_close(seam_system *system)
{
    seam_asset_cache_release(seam_system_state(system));
    seam_service_provide(seam_system_world(system), &files_service, NULL);
}
