// Sound, as a voice of the audio port.
#include "arcade/commons.h"
#include "arcade/draw/draw.h"
#include "arcade/library.h"
#include "arcade/sound.h"
#include "base/hash.h"
#include "ecs/allocator.h"

#include <string.h>

typedef struct drawn_sound {
    seam_sound_shelf *shelf;
    seam_shelved_sound *source; ///< NULL while it has no file that can be read.
    seam_voice voice;
    uint32_t starts; ///< That have been played.
} drawn_sound;

// ---- Clips ----

static seam_shelved_sound *find_clip(const seam_drawing *drawing, uint64_t hash)
{
    seam_shelved_sound *shelved = drawing->sounds.first;
    while (shelved != NULL && shelved->source_hash != hash) {
        shelved = shelved->next;
    }
    return shelved;
}

static seam_audio_clip read_clip(const seam_drawing *drawing, const char *location)
{
    seam_file file;
    if (!seam_arcade_read_asset(drawing->world, location, &file)) {
        return (seam_audio_clip){0};
    }
    const seam_audio_clip clip =
        seam_audio_clip_create(seam_world_audio(drawing->world), file.bytes.data, file.bytes.size);
    seam_file_release(&file, seam_world_logging_allocator(drawing->world));
    if (clip.id == 0) {
        seam_arcade_warn_of_file(drawing->world, location, "this sound cannot be played");
    }
    return clip;
}

/// A clip that could not be decoded stays on the shelf as null, so that it is reported once.
static seam_shelved_sound *take_clip(seam_drawing *drawing, const char *location, uint64_t hash)
{
    seam_shelved_sound *shelved = find_clip(drawing, hash);
    if (shelved != NULL) {
        shelved->users++;
        return shelved;
    }
    shelved = seam_drawing_allocate(drawing, sizeof *shelved);
    if (shelved == NULL) {
        return NULL;
    }
    *shelved = (seam_shelved_sound){drawing->sounds.first, hash, read_clip(drawing, location), 1};
    drawing->sounds.first = shelved;
    return shelved;
}

static void let_go(const seam_world *world, drawn_sound *drawn)
{
    seam_voice_destroy(seam_world_audio(world), drawn->voice);
    if (drawn->source != NULL && --drawn->source->users == 0) {
        seam_shelved_sound **link = &drawn->shelf->first;
        while (*link != drawn->source) {
            link = &(*link)->next;
        }
        *link = drawn->source->next;
        seam_audio_clip_destroy(seam_world_audio(world), drawn->source->clip);
        seam_drawing_free(world, drawn->source);
    }
    *drawn = (drawn_sound){drawn->shelf};
}

// ---- The sync ----

static void detach(void *world, seam_node node)
{
    let_go(world, seam_node_pointer(node));
    seam_drawing_free(world, seam_node_pointer(node));
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    seam_drawing *drawing = user;
    drawn_sound *drawn = seam_drawing_allocate(drawing, sizeof *drawn);
    if (drawn != NULL) {
        drawn->shelf = &drawing->sounds;
    }
    return seam_node_from_pointer(drawn);
}

static void tune(const seam_world *world, seam_entity entity, const seam_sound *sound,
                 seam_voice voice)
{
    seam_voice_desc desc = sound->voice;
    desc.position = seam_arcade_position(world, entity);
    seam_voice_set(seam_world_audio(world), voice, &desc);
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    seam_drawing *drawing = user;
    seam_audio *audio = seam_world_audio(drawing->world);
    drawn_sound *drawn = seam_node_pointer(node);
    const seam_sound *sound = view->renderable;
    const seam_sound_cue *cue = view->selected[0];
    if (drawn->source == NULL || drawn->source->source_hash != cue->source_hash) {
        let_go(drawing->world, drawn);
        drawn->source = cue->is_readable ? take_clip(drawing, sound->src, cue->source_hash) : NULL;
        if (drawn->source != NULL && drawn->source->clip.id != 0) {
            drawn->voice = seam_voice_create(audio, drawn->source->clip, NULL);
        }
    }
    if (drawn->voice.id == 0) {
        return;
    }
    tune(drawing->world, view->entity, sound, drawn->voice);
    if (!cue->is_on || !seam_entity_is_active(drawing->world, view->entity)) {
        seam_voice_stop(audio, drawn->voice);
    } else if (cue->starts != drawn->starts) {
        seam_voice_play_from(audio, drawn->voice, cue->start_seconds);
    }
    drawn->starts = cue->starts;
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    const drawn_sound *drawn = seam_node_pointer(node);
    if (hidden && drawn->voice.id != 0) {
        seam_voice_stop(seam_world_audio(((const seam_drawing *)user)->world), drawn->voice);
    }
}

static bool has_audio(void *user)
{
    return seam_world_audio(((const seam_drawing *)user)->world) != NULL;
}

const seam_drawer seam_sound_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.sounds",
             .renderable = &seam_sound_type,
             .select = {{&seam_sound_cue_type, .redraws = true}},
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .set_hidden = set_hidden,
             .when = has_audio},
};

seam_voice seam_entity_voice(const seam_world *world, seam_entity entity)
{
    const drawn_sound *drawn =
        seam_node_pointer(seam_drawing_node(world, SEAM_DRAWN_SOUNDS, entity));
    return drawn != NULL ? drawn->voice : (seam_voice){0};
}

void seam_drawing_refresh_sound(const seam_drawing *drawing, const char *location)
{
    seam_shelved_sound *shelved = find_clip(drawing, seam_hash_text(location, strlen(location)));
    const seam_audio_clip clip =
        shelved != NULL ? read_clip(drawing, location) : (seam_audio_clip){0};
    if (clip.id == 0) {
        return;
    }
    seam_audio *audio = seam_world_audio(drawing->world);
    seam_audio_clip_destroy(audio, shelved->clip);
    shelved->clip = clip;
    const seam_registry *registry = drawing->registries[SEAM_DRAWN_SOUNDS];
    for (seam_entity entity = seam_registry_next(registry, (seam_entity){0}); entity.id != 0;
         entity = seam_registry_next(registry, entity)) {
        drawn_sound *drawn = seam_node_pointer(seam_registry_get(registry, entity));
        if (drawn->source == shelved) {
            // What was sounding is due to start again.
            drawn->starts -= drawn->voice.id != 0 && seam_voice_is_playing(audio, drawn->voice);
            seam_voice_destroy(audio, drawn->voice);
            drawn->voice = seam_voice_create(audio, clip, NULL);
            seam_sync_redraw(drawing->syncs[SEAM_DRAWN_SOUNDS], entity);
        }
    }
}

// ---- Where sounds and ears are ----

static void place_ears(seam_system *system, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    seam_camera_axes axes;
    if (drawing->sounds.first != NULL && drawing->shown_camera.id != 0 &&
        seam_camera_get_axes(drawing->renderer, drawing->shown_camera, &axes)) {
        seam_audio_set_listener(seam_world_audio(drawing->world), axes.eye, axes.right);
    }
}

static void place_sound(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    const seam_sound *sound = loop->values[0];
    const drawn_sound *drawn = seam_node_pointer(
        seam_registry_get(drawing->registries[SEAM_DRAWN_SOUNDS], loop->entities[0]));
    if (sound->voice.is_spatial && drawn != NULL && drawn->voice.id != 0) {
        tune(drawing->world, loop->entities[0], sound, drawn->voice);
    }
}

const seam_system_desc seam_ear_follower = {
    .name = "Drawing.placeSounds",
    .query.terms = {{&seam_sound_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -2, // After the camera is chosen.
    .unpausable = true,
    .update = place_ears,
    .each_entity = place_sound,
};
