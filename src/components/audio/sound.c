// Sound: a file that plays. Its system only decides when, so that a game does not depend on whether
// anything can be heard.
#include "components/audio/sound.h"

#include <string.h>

#define COMPONENT seam_sound

static const char *const distance_models[] = {"inverse", "linear", "exponential", NULL};
static const char *const buses[] = {"effects", "music", "master", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(src, "src", ASSET), .asset = SEAM_ASSET_SOUND,
     .help = "The WAV, Ogg, MP3 or FLAC file."},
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
    {SEAM_ROW(voice.bus, "bus", ENUM), .choices = buses,
     .help = "The bus whose volume applies to the sound, besides the master's."},
    {SEAM_ROW(voice.pitch, "pitch", FLOAT), .minimum = 0, .maximum = SEAM_MAX_PITCH,
     .help = "The speed of the sound; 2 is an octave higher. 0 counts as 1."},
    {SEAM_ROW(voice.pitch_variation, "pitchVariation", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The share by which the pitch of each play may differ at random; 0.1 is a tenth "
             "either way."},
    {SEAM_WHOLE(voice.polyphony, "polyphony", SEAM_MAX_POLYPHONY),
     .help = "How many plays of the sound may overlap; one more ends the oldest. 0 counts as 1."},
    {SEAM_AMOUNT(voice.fade_in, "fadeIn"),
     .help = "The seconds in which each play rises from silence."},
    {SEAM_AMOUNT(voice.fade_out, "fadeOut"),
     .help = "The seconds in which the sound dies away when it is stopped."},
    {SEAM_ROW(voice.unpausable, "unpausable", BOOL),
     .help = "Whether the sound plays on when the world is paused. One that starts in a pause "
             "always does."},
};

static const seam_sound defaults = {.voice = SEAM_VOICE_DEFAULTS, .autoplay = true};

const seam_type seam_sound_type = {
    SEAM_TYPE(seam_sound, "Sound", fields),
    .defaults = &defaults,
    .help = "Plays a WAV, Ogg, MP3 or FLAC file.",
};

static const seam_field sound_fields[] = {
    {SEAM_FIELD(seam_sound_payload, src, "src", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_sound_payload, volume, "volume", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_sound_payload, seconds, "seconds", SEAM_KIND_FLOAT)},
};
const seam_type seam_sound_payload_type = {
    SEAM_TYPE(seam_sound_payload, "SoundPayload", sound_fields)};

static const seam_field bus_fields[] = {
    {SEAM_FIELD(seam_sound_bus_payload, bus, "bus", SEAM_KIND_ENUM), .choices = buses},
    {SEAM_FIELD(seam_sound_bus_payload, volume, "volume", SEAM_KIND_FLOAT)},
};
const seam_type seam_sound_bus_payload_type = {
    SEAM_TYPE(seam_sound_bus_payload, "SoundBusPayload", bus_fields)};

// ---- The cue ----

static const seam_field cue_fields[] = {
    {SEAM_FIELD(seam_sound_cue, edition, "edition", SEAM_KIND_INT)}};

const seam_type seam_sound_cue_type = {SEAM_TYPE(seam_sound_cue, "Sound.cue", cue_fields),
                                       .transient = true};

static void touch(seam_sound_cue *cue)
{
    cue->edition = cue->edition < INT32_MAX ? cue->edition + 1 : 0;
}

void seam_sound_cue_play(seam_sound_cue *cue, seam_playhead head)
{
    cue->start = cue->head = head;
    cue->starts++;
    touch(cue);
}

void seam_sound_cue_fade(seam_sound_cue *cue, float goal, float seconds)
{
    seam_volume_ramp_aim(&cue->volume, goal, seconds);
    cue->fades++;
    touch(cue);
}

/// It depends on the seed, the step and the entity's slot, which a saved game brings back. The
/// world's own generator is left alone, so that adding a sound changes nothing else in a game.
static seam_random random_for(const seam_world *world, seam_entity entity)
{
    seam_random random = {seam_world_seed(world) ^ seam_world_clock(world)->step << 32};
    return (seam_random){seam_random_next(&random) + (uint32_t)entity.id};
}

static void switch_to(const seam_system *system, seam_entity entity, seam_sound_cue *cue, bool on)
{
    const seam_world *world = seam_system_world(system);
    const seam_sound *sound = cue != NULL ? seam_entity_get(world, entity, &seam_sound_type) : NULL;
    if (sound != NULL && on) {
        seam_random random = random_for(world, entity);
        seam_sound_cue_play(cue, seam_playhead_make(&sound->voice, &random));
    } else if (sound != NULL) {
        seam_playhead_stop(&cue->head, &sound->voice, seam_world_clock(world)->paused);
        touch(cue);
    }
}

/// Says what there is to say of the file that `src` names. One that is on its way is no error.
static void look_at_file(seam_system *system, seam_entity entity, const char *src,
                         seam_sound_cue *cue)
{
    cue->file_state = seam_sound_file_state(seam_system_world(system), src);
    if (cue->file_state != SOUND_FILE_PENDING) {
        SEAM_SYSTEM_EMIT(system,
                         cue->file_state == SOUND_FILE_READABLE ? "sound.ready" : "sound.error",
                         entity, seam_sound_payload, &(seam_sound_payload){src});
    }
}

/// A play that had no file begins where it was to begin, which after a load is not the start.
static void play_late(seam_sound_cue *cue)
{
    if (cue->head.is_stopping) {
        cue->head.level = 0; // There is nothing of this file to fade out.
    } else {
        cue->start.is_exempt = cue->head.is_exempt;
        seam_sound_cue_play(cue, cue->start);
    }
}

// ---- Events ----

static void on_play(void *system, const seam_message *message)
{
    switch_to(system, message->entity, seam_message_edit(system, message, &seam_sound_cue_type),
              true);
}

static void on_stop(void *system, const seam_message *message)
{
    switch_to(system, message->entity, seam_message_edit(system, message, &seam_sound_cue_type),
              false);
}

static void on_volume(void *system, const seam_message *message)
{
    const seam_sound_payload *wanted = SEAM_PAYLOAD(message, seam_sound_payload);
    seam_sound *sound = seam_message_edit(system, message, &seam_sound_type);
    if (sound == NULL) {
        return;
    }
    const float volume = seam_clamp(wanted->volume, 0, SEAM_HUGE);
    seam_sound_cue *cue = seam_message_edit(system, message, &seam_sound_cue_type);
    if (cue != NULL) {
        seam_volume_ramp_follow(&cue->volume, sound->voice.volume);
        seam_sound_cue_fade(cue, volume, seam_clamp(wanted->seconds, 0, SEAM_HUGE));
    }
    sound->voice.volume = volume;
}

static void on_bus(void *system, const seam_message *message)
{
    const seam_sound_bus_payload *wanted = SEAM_PAYLOAD(message, seam_sound_bus_payload);
    seam_audio *audio = seam_world_audio(seam_system_world(system));
    if (audio != NULL) {
        seam_audio_set_bus_volume(audio, wanted->bus, wanted->volume);
    }
}

static void on_named_event(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
        if (seam_message_is(system, message, sound->play_on)) {
            switch_to(system, loop->entities[0], SEAM_WRITE(loop, 1, seam_sound_cue), true);
        }
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    const char *path = SEAM_PAYLOAD(message, seam_asset_payload)->path;
    if (path == NULL) {
        return;
    }
    seam_sound_file_refresh(seam_system_world(system), path);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
        seam_sound_cue *cue = SEAM_WRITE(loop, 1, seam_sound_cue);
        if (cue == NULL || !seam_same_text(sound->src, path)) {
            continue;
        }
        touch(cue);
        if (cue->file_state != SOUND_FILE_READABLE) {
            look_at_file(system, loop->entities[0], sound->src, cue);
            play_late(cue);
        }
    }
}

// ---- The system ----

static uint64_t hash_of(const char *text)
{
    return seam_same_text(text, NULL) ? 0 : seam_hash_text(text, strlen(text));
}

static void catch_up(seam_system *system, seam_entity entity, const seam_sound *sound,
                     seam_sound_cue *cue)
{
    if (cue->event_hash != hash_of(sound->play_on)) {
        cue->event_hash = hash_of(sound->play_on);
        seam_system_listen_to(system, entity, sound->play_on, on_named_event);
    }
    const uint64_t hash = hash_of(sound->src);
    if (cue->source_hash != hash) {
        cue->source_hash = hash;
        if (cue->head.is_stopping) {
            cue->head.level = 0; // There is nothing of this file to fade out.
        }
        switch_to(system, entity, cue, !cue->head.is_stopping);
        cue->file_state = SOUND_FILE_UNUSABLE;
        if (hash != 0) {
            look_at_file(system, entity, sound->src, cue);
        }
    }
    const bool is_wanted = sound->has_playing
                               ? sound->playing
                               : sound->autoplay && seam_same_text(sound->play_on, NULL);
    if (cue->was_wanted != is_wanted) {
        cue->was_wanted = is_wanted;
        switch_to(system, entity, cue, is_wanted);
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
        cue->was_wanted = false;
        cue->head = (seam_playhead){.is_stopping = true};
        seam_volume_ramp_aim(&cue->volume, sound->voice.volume, 0);
        touch(cue);
        catch_up(system, entity, sound, cue);
    }
}

static void update(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_sound *sound = SEAM_READ(loop, 0, seam_sound);
    seam_sound_cue *cue = SEAM_WRITE(loop, 1, seam_sound_cue);
    if (cue != NULL) {
        catch_up(system, loop->entities[0], sound, cue);
        seam_volume_ramp_follow(&cue->volume, sound->voice.volume);
        seam_volume_ramp_advance(&cue->volume, dt);
        seam_playhead_advance(&cue->head, &sound->voice, dt,
                              seam_world_clock(seam_system_world(system))->paused);
    }
}

static const seam_system_desc sound_system = {
    .name = "Sound",
    .query.terms = {{&seam_sound_type}, {&seam_sound_cue_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = update,
    .entity_added = entity_added,
    .state_size = sizeof(seam_asset_cache),
    .initialize = seam_sound_files_open,
    .shutdown = seam_sound_files_close,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_sound *sound = value;
    seam_check_need_text(check, "src", sound->src);
    if (sound->voice.is_spatial) {
        seam_check_pixels(check, "minDistance", sound->voice.min_distance,
                          defaults.voice.min_distance);
    }
    if (sound->voice.loops && sound->voice.polyphony > 1) {
        seam_check_warn(check, "polyphony", "a sound that loops does not overlap itself");
    }
}

const seam_registration seam_sound_registration = {
    &seam_sound_type,
    {&sound_system, &seam_sound_listener_system},
    SEAM_EMITS(
        {"sound.ready", &seam_sound_payload_type, "The sound's file is there.", .fields = "src"},
        {"sound.error", &seam_sound_payload_type, "The file is missing, or is no sound.",
         .fields = "src"}),
    SEAM_HEARS({"sound.play", NULL, "Plays the sound from its start.", on_play},
               {"sound.stop", NULL, "Stops the sound, after its fadeOut.", on_stop},
               {"sound.volume.set", &seam_sound_payload_type,
                "Sets the volume, or fades to it over some seconds.", on_volume, "volume seconds"},
               {"sound.bus.set", &seam_sound_bus_payload_type,
                "Sets the volume of a bus, from 0 to 1, whichever entity the event is about.",
                on_bus},
               {"asset.changed", &seam_asset_payload_type, "Reads the sound's file again.",
                on_asset_changed}),
    .check = check_value,
    .sync = &seam_sound_sync,
    .saved_state = &seam_sound_saved_state,
    .area = "effects",
    .example =
        SEAM_JSON({"Sound": {"src": "coin.wav", "playOn": "collectible.collected", "volume": 0.6}}),
};
