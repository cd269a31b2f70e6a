// Sound: a WAV or Ogg file. Its system only decides when it plays, so that a game does not depend
// on whether anything can be heard.
#include "assets/internal.h"
#include "base/internal.h"
#include "components/shared.h"
#include "ecs/internal.h"

#include <math.h>
#include <string.h>

#define COMPONENT seam_sound

static const char *const distance_models[] = {"inverse", "linear", "exponential", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(src, "src", ASSET), .asset = SEAM_ASSET_SOUND, .help = "The WAV or Ogg file."},
    {SEAM_AMOUNT(voice.volume, "volume"), .help = "The loudness; 1 is as recorded."},
    {SEAM_ROW(voice.loops, "loop", BOOL), .help = "Whether the sound repeats."},
    {SEAM_ROW(autoplay, "autoplay", BOOL),
     .help = "Whether the sound plays at once. One that has a playOn waits for that."},
    {SEAM_ROW(playing, "playing", BOOL), SEAM_IF_SET(playing),
     .help = "While this is set, it says whether the sound plays, in place of autoplay."},
    {SEAM_ROW(play_on, "playOn", STRING), .names_event = true,
     .help = "The name of an event that plays the sound, whichever entity the event is about."},
    {SEAM_ROW(voice.is_spatial, "spatial", BOOL),
     .help = "Whether the sound comes from the entity, as the camera hears it."},
    {SEAM_AMOUNT(voice.min_distance, "minDistance"),
     .help = "The distance within which a spatial sound is at its full volume."},
    {SEAM_AMOUNT(voice.max_distance, "maxDistance"),
     .help = "The distance beyond which a spatial sound with the linear model gets no quieter."},
    {SEAM_AMOUNT(voice.rolloff, "rolloff"),
     .help = "How quickly a spatial sound fades with distance."},
    {SEAM_ROW(voice.distance_model, "distanceModel", ENUM), .choices = distance_models,
     .help = "The curve by which a spatial sound fades, as Web Audio defines it."},
};

static const seam_sound defaults = {
    .voice = {.volume = 1, .min_distance = 1, .max_distance = 100, .rolloff = 1}, .autoplay = true};

const seam_type seam_sound_type = {
    SEAM_TYPE(seam_sound, "Sound", fields),
    .defaults = &defaults,
    .help = "Plays a WAV or Ogg file.",
};

typedef struct sound_file {
    seam_cached_asset cached;
    bool is_readable;
    seam_audio_clip clip; ///< Null without an audio port, and when it cannot be decoded.
    /// That of the version before, on which voices play until the sync has moved them.
    seam_audio_clip older_clip;
} sound_file;

/// What a Sound has been asked to do, for the sync.
typedef struct sound_cue {
    uint64_t source_hash; ///< Of the `src` that was last looked at.
    uint64_t event_hash;  ///< Of the `play_on` that was last looked at.
    int64_t start_step;   ///< When it was at its start, by sound_now.
    double start_seconds; ///< How far in it was last to play from: 0 but after a load.
    uint32_t edition;     ///< Rises when its file is read again, so that the sync looks.
    uint32_t starts;      ///< Counts each time that it was to play.
    bool is_readable;
    bool is_on;
    bool was_wanted; ///< By `playing` and `autoplay`, when they were last looked at.
    bool unused[5];  ///< It fills what would be padding.
} sound_cue;

static const seam_type sound_cue_type = {
    .name = "Sound.cue", .size = sizeof(sound_cue), .transient = true};

static const seam_field sound_fields[] = {
    {SEAM_FIELD(seam_sound_payload, src, "src", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_sound_payload, volume, "volume", SEAM_KIND_FLOAT)},
};
const seam_type seam_sound_payload_type = {
    SEAM_TYPE(seam_sound_payload, "SoundPayload", sound_fields)};

// ---- Files ----

static const seam_service files_service = {"sound files"};

static seam_asset_cache *sound_files(const seam_world *world)
{
    return seam_service_get(world, &files_service);
}

/// One that cannot be had is kept too, so that it is reported once.
static bool load_file(void *world, void *asset)
{
    sound_file *sound = asset;
    const char *location = sound->cached.location;
    seam_file file;
    if (!seam_world_read_asset(world, location, &file)) {
        return true;
    }
    seam_audio *audio = seam_world_audio(world);
    sound->is_readable = seam_audio_recognizes(file.bytes.data, file.bytes.size);
    if (!sound->is_readable) {
        seam_world_warn_of_file(world, location, "this is neither WAV nor Ogg");
    } else if (audio != NULL) {
        sound->clip = seam_audio_clip_create(audio, file.bytes.data, file.bytes.size);
        if (sound->clip.id == 0) {
            seam_world_warn_of_file(world, location, "this sound cannot be played");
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
    const sound_file *sound = asset;
    release_clip(world, sound->clip);
    release_clip(world, sound->older_clip);
}

/// A version that is broken does not replace a good one.
static void refresh_file(seam_world *world, const char *location)
{
    sound_file *sound = seam_asset_cache_find(sound_files(world), location);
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

/// The file is left in the cache, where the sync finds it in this frame.
static bool is_readable(const seam_world *world, const char *location)
{
    sound_file *sound = seam_asset_cache_take(sound_files(world), location);
    if (sound != NULL) {
        sound->cached.users--;
    }
    return sound != NULL && sound->is_readable;
}

// ---- Events ----

/// The steps that have begun. Like sounds, they go on in a pause and ignore the time scale.
static int64_t sound_now(const seam_world *world)
{
    return (int64_t)seam_world_get_moment(world).step;
}

static void switch_to(const seam_system *system, sound_cue *cue, bool on)
{
    if (cue != NULL) {
        cue->starts += on;
        cue->is_on = on;
        cue->start_step = sound_now(seam_system_world(system));
        cue->start_seconds = 0;
    }
}

static void on_play(void *system, const seam_message *message)
{
    switch_to(system, seam_message_edit(system, message, &sound_cue_type), true);
}

static void on_stop(void *system, const seam_message *message)
{
    switch_to(system, seam_message_edit(system, message, &sound_cue_type), false);
}

static void on_volume(void *system, const seam_message *message)
{
    seam_sound *sound = seam_message_edit(system, message, &seam_sound_type);
    if (sound != NULL) {
        sound->voice.volume =
            seam_clamp(SEAM_PAYLOAD(message, seam_sound_payload)->volume, 0, SEAM_HUGE);
    }
}

static void on_named_event(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
        if (seam_message_is(system, message, sound->play_on)) {
            switch_to(system, SEAM_WRITE(loop, 1, sound_cue), true);
        }
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    const char *path = SEAM_PAYLOAD(message, seam_asset_payload)->path;
    if (path == NULL) {
        return;
    }
    refresh_file(seam_system_world(system), path);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
        sound_cue *cue = SEAM_WRITE(loop, 1, sound_cue);
        if (cue != NULL && seam_same_text(sound->src, path)) {
            cue->edition++;
            cue->source_hash = cue->is_readable ? cue->source_hash : 0; // To be looked at anew.
        }
    }
}

// ---- The system ----

static bool initialize(seam_system *system)
{
    static const seam_asset_class files = {sizeof(sound_file), load_file, release_file};
    seam_world *world = seam_system_world(system);
    seam_asset_cache *cache = seam_system_state(system);
    *cache = (seam_asset_cache){&files, world, seam_world_allocator(world)};
    return seam_service_provide(world, &files_service, cache);
}

static void shut_down(seam_system *system)
{
    seam_asset_cache_release(seam_system_state(system));
    seam_service_provide(seam_system_world(system), &files_service, NULL);
}

static uint64_t hash_of(const char *text)
{
    return seam_same_text(text, NULL) ? 0 : seam_hash_text(text, strlen(text));
}

static void catch_up(seam_system *system, seam_entity entity, const seam_sound *sound,
                     sound_cue *cue)
{
    if (cue->event_hash != hash_of(sound->play_on)) {
        cue->event_hash = hash_of(sound->play_on);
        seam_system_listen_to(system, entity, sound->play_on, on_named_event);
    }
    const uint64_t hash = hash_of(sound->src);
    if (cue->source_hash != hash) {
        cue->source_hash = hash;
        switch_to(system, cue, cue->is_on);
        cue->is_readable = hash != 0 && is_readable(seam_system_world(system), sound->src);
        if (hash != 0) {
            SEAM_SYSTEM_EMIT(system, cue->is_readable ? "sound.ready" : "sound.error", entity,
                             seam_sound_payload, &(seam_sound_payload){sound->src});
        }
    }
    const bool is_wanted = sound->has_playing
                               ? sound->playing
                               : sound->autoplay && seam_same_text(sound->play_on, NULL);
    if (cue->was_wanted != is_wanted) {
        cue->was_wanted = is_wanted;
        switch_to(system, cue, is_wanted);
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_sound *sound = seam_entity_get(world, entity, &seam_sound_type);
    sound_cue *cue = sound != NULL && seam_entity_is_alive(world, entity)
                         ? seam_entity_add(world, entity, &sound_cue_type)
                         : NULL;
    if (cue != NULL) {
        cue->is_on = cue->was_wanted = false;
        catch_up(system, entity, sound, cue);
    }
}

static void update(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    sound_cue *cue = SEAM_WRITE(loop, 1, sound_cue);
    if (cue != NULL) {
        catch_up(system, loop->entities[0], SEAM_READ(loop, 0, seam_sound), cue);
    }
}

static const seam_system_desc sound_system = {
    .name = "Sound",
    .query.terms = {{&seam_sound_type}, {&sound_cue_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = update,
    .entity_added = entity_added,
    .state_size = sizeof(seam_asset_cache),
    .initialize = initialize,
    .shutdown = shut_down,
};

// ---- The sync: voices of the audio port ----

typedef struct drawn_sound {
    sound_file *file;     ///< NULL while it has none that can be read.
    seam_audio_clip clip; ///< That the voice was made for.
    seam_voice voice;
    uint32_t starts; ///< That have been played.
} drawn_sound;

static void let_go(const seam_world *world, drawn_sound *drawn)
{
    seam_voice_destroy(seam_world_audio(world), drawn->voice);
    if (drawn->file != NULL) {
        drawn->file->cached.users--;
    }
    *drawn = (drawn_sound){0};
}

static void follow_file(const seam_world *world, drawn_sound *drawn, const char *location)
{
    seam_audio *audio = seam_world_audio(world);
    if (drawn->file == NULL || !seam_same_text(drawn->file->cached.location, location)) {
        let_go(world, drawn);
        drawn->file = location != NULL ? seam_asset_cache_take(sound_files(world), location) : NULL;
    }
    if (drawn->file != NULL && drawn->file->clip.id != drawn->clip.id) {
        // What was sounding from an earlier version is due to start again.
        drawn->starts -= drawn->voice.id != 0 && seam_voice_is_playing(audio, drawn->voice);
        seam_voice_destroy(audio, drawn->voice);
        drawn->clip = drawn->file->clip;
        drawn->voice = seam_voice_create(audio, drawn->clip, NULL);
    }
}

static void detach(void *world, seam_node node)
{
    let_go(world, seam_node_pointer(node));
    seam_free(seam_world_allocator(world), seam_node_pointer(node));
}

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    return seam_node_from_pointer(
        seam_allocate(seam_world_allocator(world), 1, sizeof(drawn_sound)));
}

static void tune(const seam_world *world, seam_entity entity, const seam_sound *sound,
                 seam_voice voice)
{
    seam_voice_desc desc = sound->voice;
    desc.position = seam_entity_world_position(world, entity);
    seam_voice_set(seam_world_audio(world), voice, &desc);
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_audio *audio = seam_world_audio(world);
    drawn_sound *drawn = seam_node_pointer(node);
    const seam_sound *sound = view->renderable;
    const sound_cue *cue = view->selected[0];
    follow_file(world, drawn, cue->is_readable ? sound->src : NULL);
    if (drawn->voice.id == 0) {
        return;
    }
    tune(world, view->entity, sound, drawn->voice);
    if (!cue->is_on || !seam_entity_is_active(world, view->entity)) {
        seam_voice_stop(audio, drawn->voice);
    } else if (cue->starts != drawn->starts) {
        seam_voice_play_from(audio, drawn->voice, cue->start_seconds);
    }
    drawn->starts = cue->starts;
}

static void set_hidden(void *world, seam_node node, bool hidden)
{
    const drawn_sound *drawn = seam_node_pointer(node);
    if (hidden && drawn->voice.id != 0) {
        seam_voice_stop(seam_world_audio(world), drawn->voice);
    }
}

static const seam_sync_desc sync = {
    .name = "Sound.sync",
    .renderable = &seam_sound_type,
    .select = {{&sound_cue_type, .redraws = true}},
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .set_hidden = set_hidden,
    .service = &seam_audio_service,
    .detach = detach,
};

seam_voice seam_entity_voice(const seam_world *world, seam_entity entity)
{
    const drawn_sound *drawn = seam_node_pointer(seam_entity_node(world, entity, &seam_sound_type));
    return drawn != NULL ? drawn->voice : (seam_voice){0};
}

// ---- Where sounds and the listener are ----

/// The syncs have taken their files by now, so the others can go.
static void place_listener(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_asset_cache *files = sound_files(world);
    if (files == NULL) {
        return;
    }
    seam_asset_cache_sweep(files);
    seam_camera_axes axes;
    const seam_camera camera = seam_world_component_camera(world);
    if (files->count > 0 && seam_world_audio(world) != NULL && camera.id != 0 &&
        seam_camera_get_axes(seam_world_renderer(world), camera, &axes)) {
        seam_audio_set_listener(seam_world_audio(world), axes.eye, axes.right);
    }
}

static void place_sound(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
    const drawn_sound *drawn =
        seam_node_pointer(seam_entity_node(world, loop->entities[0], &seam_sound_type));
    if (sound->voice.is_spatial && drawn != NULL && drawn->voice.id != 0) {
        tune(world, loop->entities[0], sound, drawn->voice);
    }
}

static const seam_system_desc listener_system = {
    .name = "Sound.listener",
    .query.terms = {{&seam_sound_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW - 1,
    .unpausable = true,
    .update = place_listener,
    .each_entity = place_sound,
};

// ---- In a saved game ----
// Time is counted in steps, so the file is the same with and without an audio device.

typedef struct kept_sound {
    seam_entity entity;
    bool is_on, was_wanted;
    double seconds; ///< Since it started, which for one that has finished is past its end.
} kept_sound;

#undef COMPONENT
#define COMPONENT kept_sound

static const seam_field kept_fields[] = {
    {SEAM_ROW(entity, "entity", ENTITY)},
    {SEAM_ROW(is_on, "on", BOOL)},
    {SEAM_ROW(was_wanted, "wanted", BOOL)},
    {SEAM_ROW(seconds, "seconds", DOUBLE), .minimum = 0, .maximum = SEAM_HUGE},
};

SEAM_LIST_STATE(sounds, "Sound", "sounds", kept_sound, kept_fields);

static bool describe(seam_world *world, seam_entity entity, void *item)
{
    const sound_cue *cue = seam_entity_get(world, entity, &sound_cue_type);
    const int64_t steps = cue->is_on ? sound_now(world) - cue->start_step : 0;
    *(kept_sound *)item = (kept_sound){entity, cue->is_on, cue->was_wanted,
                                       (double)steps * seam_world_clock(world)->step_seconds};
    // One that is not active starts afresh when it is again.
    return seam_entity_is_active(world, entity);
}

static bool capture(seam_world *world, void *state, const seam_allocator *scratch)
{
    return seam_keep_each(world, &sound_cue_type, sizeof(kept_sound), describe, state, scratch);
}

static void resume(const seam_world *world, sound_cue *cue, double seconds)
{
    cue->starts++;
    cue->start_seconds = seconds;
    cue->start_step =
        sound_now(world) - (int64_t)(seconds / seam_world_clock(world)->step_seconds + 0.5);
}

/// Without a record, what plays by itself is taken to have begun with the game.
static void resume_from_clock(seam_world *world)
{
    const double seconds = (double)sound_now(world) * seam_world_clock(world)->step_seconds;
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&sound_cue_type, SEAM_WRITE}}});
    while (seam_loop_next_entity(loop)) {
        resume(world, SEAM_WRITE(loop, 0, sound_cue), fmin(seconds, SEAM_HUGE));
    }
}

static bool restore(seam_world *world, const void *state)
{
    const seam_list *list = state;
    if (list == NULL) {
        resume_from_clock(world);
        return true;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const kept_sound *kept = (const kept_sound *)list->items + i;
        if (seam_entity_has(world, kept->entity, &sound_cue_type)) {
            sound_cue *cue = seam_entity_edit(world, kept->entity, &sound_cue_type);
            cue->is_on = kept->is_on;
            cue->was_wanted = kept->was_wanted;
            resume(world, cue, kept->seconds);
        }
    }
    return true;
}

static const seam_saved_state saved_state = {&sounds_type, capture, restore};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_sound *sound = value;
    seam_check_need_text(check, "src", sound->src);
}

const seam_registration seam_sound_registration = {
    &seam_sound_type,
    {&sound_system, &listener_system},
    SEAM_EMITS(
        {"sound.ready", &seam_sound_payload_type, "The sound's file is there.", .fields = "src"},
        {"sound.error", &seam_sound_payload_type, "The file is missing, or is no sound.",
         .fields = "src"}),
    SEAM_HEARS(
        {"sound.play", NULL, "Plays the sound from its start.", on_play},
        {"sound.stop", NULL, "Stops the sound.", on_stop},
        {"sound.volume.set", &seam_sound_payload_type, "Sets the volume.", on_volume, "volume"},
        {"asset.changed", &seam_asset_payload_type, "Reads the sound's file again.",
         on_asset_changed}),
    .check = check_value,
    .sync = &sync,
    .saved_state = &saved_state,
    .area = "effects",
    .example =
        SEAM_JSON({"Sound": {"src": "coin.wav", "playOn": "collectible.collected", "volume": 0.6}}),
};
