// Sound: a WAV or Ogg file. This only decides when it plays, so that a game does not depend on
// whether anything can be heard.
#include "components/audio/sound.h"
#include "base/internal.h"
#include "components/checks.h"
#include "components/library.h"
#include "ecs/internal.h"

#include <string.h>

#define COMPONENT seam_sound

static const char *const distance_models[] = {"inverse", "linear", "exponential", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(src, "src", ASSET), .asset = SEAM_ASSET_SOUND, .help = "The file"},
    {SEAM_AMOUNT(voice.volume, "volume"), .help = "1 is as recorded"},
    {SEAM_ROW(voice.loops, "loop", BOOL), .help = "It repeats"},
    {SEAM_ROW(autoplay, "autoplay", BOOL), .help = "It plays at once, unless it has a playOn"},
    {SEAM_ROW(playing, "playing", BOOL), SEAM_IF_SET(playing),
     .help = "While set, it overrides autoplay"},
    {SEAM_ROW(play_on, "playOn", STRING), .names_event = true,
     .help = "An event that plays it, whomever that is about"},
    {SEAM_ROW(voice.is_spatial, "spatial", BOOL),
     .help = "It comes from the entity, as the camera hears it"},
    {SEAM_AMOUNT(voice.min_distance, "minDistance"), .help = "As in Web Audio"},
    {SEAM_AMOUNT(voice.max_distance, "maxDistance"), .help = "Likewise"},
    {SEAM_AMOUNT(voice.rolloff, "rolloff"), .help = "Likewise"},
    {SEAM_ROW(voice.distance_model, "distanceModel", ENUM), .choices = distance_models,
     .help = "Likewise"},
};

static const seam_sound defaults = {
    .voice = {.volume = 1, .min_distance = 1, .max_distance = 100, .rolloff = 1}, .autoplay = true};

const seam_type seam_sound_type = {
    SEAM_TYPE(seam_sound, "Sound", fields),
    .defaults = &defaults,
    .help = "Plays a WAV or Ogg file",
};

const seam_type seam_sound_cue_type = {
    .name = "Sound.cue", .size = sizeof(seam_sound_cue), .transient = true};

static const seam_field sound_fields[] = {
    {SEAM_FIELD(seam_sound_payload, src, "src", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_sound_payload, volume, "volume", SEAM_KIND_FLOAT)},
};
const seam_type seam_sound_payload_type = {
    SEAM_TYPE(seam_sound_payload, "SoundPayload", sound_fields)};

enum {
    READY,
    FAILED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [READY] = {"sound.ready", &seam_sound_payload_type, "Its file is there"},
    [FAILED] = {"sound.error", &seam_sound_payload_type, "Its file is missing, or is no sound"},
};

typedef struct sound_state {
    seam_event events[EVENT_COUNT];
    seam_asset_cache files;
} sound_state;

// ---- Files ----

static const seam_service files_service = {"sound files"};

seam_asset_cache *seam_sound_files(const seam_world *world)
{
    return seam_service_get(world, &files_service);
}

/// One that cannot be had is kept too, so that it is reported once.
static bool load_file(void *world, void *asset)
{
    seam_sound_file *sound = asset;
    const char *location = sound->cached.location;
    seam_file file;
    if (!seam_arcade_read_asset(world, location, &file)) {
        return true;
    }
    seam_audio *audio = seam_world_audio(world);
    sound->is_readable = seam_audio_recognizes(file.bytes.data, file.bytes.size);
    if (!sound->is_readable) {
        seam_arcade_warn_of_file(world, location, "this is neither WAV nor Ogg");
    } else if (audio != NULL) {
        sound->clip = seam_audio_clip_create(audio, file.bytes.data, file.bytes.size);
        if (sound->clip.id == 0) {
            seam_arcade_warn_of_file(world, location, "this sound cannot be played");
        }
    }
    seam_file_release(&file, &seam_world_context(world)->allocator);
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
    const seam_sound_file *sound = asset;
    release_clip(world, sound->clip);
    release_clip(world, sound->older_clip);
}

/// A version that is broken does not replace a good one.
static void refresh_file(seam_world *world, const char *location)
{
    seam_sound_file *sound = seam_asset_cache_find(seam_sound_files(world), location);
    if (sound == NULL) {
        return;
    }
    seam_sound_file newer = {sound->cached};
    load_file(world, &newer);
    if (newer.clip.id != 0 || sound->clip.id == 0) {
        newer.older_clip = sound->clip;
        release_clip(world, sound->older_clip);
        *sound = newer;
    }
}

/// The file is left in the cache, where the sync finds it in this frame.
static bool is_readable(const seam_world *world, const char *location)
{
    seam_sound_file *sound = seam_asset_cache_take(seam_sound_files(world), location);
    if (sound != NULL) {
        sound->cached.users--;
    }
    return sound != NULL && sound->is_readable;
}

// ---- Events ----

int64_t seam_sound_now(const seam_world *world)
{
    return (int64_t)seam_world_get_moment(world).step;
}

static void switch_to(const seam_system *system, seam_sound_cue *cue, bool on)
{
    if (cue != NULL) {
        cue->starts += on;
        cue->is_on = on;
        cue->start_step = seam_sound_now(seam_system_world(system));
        cue->start_seconds = 0;
    }
}

static void on_play(void *system, const seam_message *message)
{
    switch_to(system, seam_arcade_addressee(system, message, &seam_sound_cue_type), true);
}

static void on_stop(void *system, const seam_message *message)
{
    switch_to(system, seam_arcade_addressee(system, message, &seam_sound_cue_type), false);
}

static void on_volume(void *system, const seam_message *message)
{
    seam_sound *sound = seam_arcade_addressee(system, message, &seam_sound_type);
    if (sound != NULL) {
        sound->voice.volume =
            seam_clamp(((const seam_sound_payload *)message->payload)->volume, 0, SEAM_ARCADE_HUGE);
    }
}

static void on_named_event(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = loop->values[0];
        if (seam_arcade_is_event(system, message, sound->play_on)) {
            switch_to(system, loop->values[1], true);
        }
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    const char *path = ((const seam_asset_payload *)message->payload)->path;
    if (path == NULL) {
        return;
    }
    refresh_file(seam_system_world(system), path);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = loop->values[0];
        seam_sound_cue *cue = loop->values[1];
        if (cue != NULL && seam_arcade_same_text(sound->src, path)) {
            cue->edition++;
            cue->source_hash = cue->is_readable ? cue->source_hash : 0; // To be looked at anew.
        }
    }
}

static const seam_event_info hears[] = {
    {"sound.play", NULL, "Plays it from its start"},
    {"sound.stop", NULL, "Stops it"},
    {"sound.volume.set", &seam_sound_payload_type, "Sets its volume"},
    {"asset.changed", &seam_asset_payload_type, "Reads the file again"},
    {NULL},
};

static const seam_listener listeners[] = {on_play, on_stop, on_volume, on_asset_changed};

// ---- The system ----

static bool initialize(seam_system *system)
{
    static const seam_asset_class files = {sizeof(seam_sound_file), load_file, release_file};
    seam_world *world = seam_system_world(system);
    sound_state *state = seam_system_state(system);
    state->files = (seam_asset_cache){&files, world, seam_world_allocator(world)};
    return seam_arcade_start(system, emits, hears, listeners) &&
           seam_service_provide(world, &files_service, &state->files);
}

static void shut_down(seam_system *system)
{
    seam_asset_cache_release(&((sound_state *)seam_system_state(system))->files);
    seam_service_provide(seam_system_world(system), &files_service, NULL);
}

static uint64_t hash_of(const char *text)
{
    return seam_arcade_same_text(text, NULL) ? 0 : seam_hash_text(text, strlen(text));
}

static void catch_up(seam_system *system, seam_entity entity, const seam_sound *sound,
                     seam_sound_cue *cue)
{
    if (cue->event_hash != hash_of(sound->play_on)) {
        cue->event_hash = hash_of(sound->play_on);
        seam_arcade_listen_to(system, entity, sound->play_on, on_named_event);
    }
    const uint64_t hash = hash_of(sound->src);
    if (cue->source_hash != hash) {
        cue->source_hash = hash;
        switch_to(system, cue, cue->is_on);
        cue->is_readable = hash != 0 && is_readable(seam_system_world(system), sound->src);
        if (hash != 0) {
            seam_arcade_emit(system, cue->is_readable ? READY : FAILED, entity,
                             &(seam_sound_payload){sound->src});
        }
    }
    const bool is_wanted = sound->has_playing
                               ? sound->playing
                               : sound->autoplay && seam_arcade_same_text(sound->play_on, NULL);
    if (cue->was_wanted != is_wanted) {
        cue->was_wanted = is_wanted;
        switch_to(system, cue, is_wanted);
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_sound *sound = seam_entity_get(world, entity, &seam_sound_type);
    seam_sound_cue *cue = sound != NULL && seam_entity_is_alive(world, entity)
                              ? seam_entity_add(world, entity, &seam_sound_cue_type)
                              : NULL;
    if (cue != NULL) {
        cue->is_on = cue->was_wanted = false;
        catch_up(system, entity, sound, cue);
    }
}

static void update(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    if (loop->values[1] != NULL) {
        catch_up(system, loop->entities[0], loop->values[0], loop->values[1]);
    }
}

static const seam_system_desc sound_system = {
    .name = "Sound",
    .query.terms = {{&seam_sound_type}, {&seam_sound_cue_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = update,
    .entity_added = entity_added,
    .state_size = sizeof(sound_state),
    .initialize = initialize,
    .shutdown = shut_down,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_sound *sound = value;
    seam_checks_need_text(check, "src", sound->src);
}

const seam_registration seam_sound_registration = {
    &seam_sound_type, {&sound_system}, .emits = emits, .hears = hears, .check = check_value};
