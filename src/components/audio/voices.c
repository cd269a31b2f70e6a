// Sound, as a voice of the audio port.
#include "components/audio/sound.h"
#include "components/commons.h"
#include "components/draw.h"
#include "components/library.h"

typedef struct drawn_sound {
    seam_sound_file *file; ///< NULL while it has none that can be read.
    seam_audio_clip clip;  ///< That the voice was made for.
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
    if (drawn->file == NULL || !seam_arcade_same_text(drawn->file->cached.location, location)) {
        let_go(world, drawn);
        drawn->file =
            location != NULL ? seam_asset_cache_take(seam_sound_files(world), location) : NULL;
    }
    if (drawn->file != NULL && drawn->file->clip.id != drawn->clip.id) {
        // What was sounding from an earlier version is due to start again.
        drawn->starts -= drawn->voice.id != 0 && seam_voice_is_playing(audio, drawn->voice);
        seam_voice_destroy(audio, drawn->voice);
        drawn->clip = drawn->file->clip;
        drawn->voice = seam_voice_create(audio, drawn->clip, NULL);
    }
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
    return seam_node_from_pointer(seam_drawing_allocate(user, sizeof(drawn_sound)));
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
    follow_file(drawing->world, drawn, cue->is_readable ? sound->src : NULL);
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

// ---- Where sounds and ears are ----

/// The syncs have taken their files by now, so the others can go.
static void place_ears(seam_system *system, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    seam_asset_cache *files = seam_sound_files(drawing->world);
    if (files == NULL) {
        return;
    }
    seam_asset_cache_sweep(files);
    seam_camera_axes axes;
    if (files->count > 0 && seam_world_audio(drawing->world) != NULL &&
        drawing->shown_camera.id != 0 &&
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
