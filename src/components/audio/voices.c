// Keeps a voice of the audio port in step with each Sound, and the listener with the camera.
#include "components/audio/sound.h"

#include <math.h>

typedef struct drawn_sound {
    sound_file *file;     ///< NULL while it has none that can be read.
    seam_audio_clip clip; ///< That the voice was made for.
    seam_voice voice;
    uint32_t starts, fades; ///< Those of the cue that have been passed on.
} drawn_sound;

static void let_go(const seam_world *world, drawn_sound *drawn)
{
    seam_voice_destroy(seam_world_audio(world), drawn->voice);
    if (drawn->file != NULL) {
        drawn->file->cached.users--;
    }
    *drawn = (drawn_sound){0};
}

static void follow_file(const seam_world *world, drawn_sound *drawn, const char *location,
                        bool loops)
{
    seam_audio *audio = seam_world_audio(world);
    if (drawn->file == NULL || !seam_same_text(drawn->file->cached.location, location)) {
        let_go(world, drawn);
        drawn->file =
            location != NULL ? seam_asset_cache_take(seam_sound_files(world), location) : NULL;
    }
    if (drawn->file != NULL && drawn->file->clip.id != drawn->clip.id) {
        // What was sounding from an earlier version is due to start again. So is a loop, which
        // has ended if the file that it streamed from was written to.
        drawn->starts -=
            drawn->voice.id != 0 && (loops || seam_voice_is_playing(audio, drawn->voice));
        seam_voice_destroy(audio, drawn->voice);
        drawn->clip = drawn->file->clip;
        drawn->voice = seam_voice_create(audio, drawn->clip, NULL);
        drawn->fades = 0;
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

static bool find_camera(const seam_world *world, seam_camera_axes *axes)
{
    const seam_camera camera = seam_world_component_camera(world);
    return camera.id != 0 && seam_camera_get_axes(seam_world_renderer(world), camera, axes);
}

static bool find_flat_camera(seam_world *world, seam_camera_axes *axes)
{
    const seam_entity camera = seam_world_oldest(world, &seam_camera_2d_type);
    if (camera.id == 0) {
        return false;
    }
    const seam_transform whole = seam_entity_world_pose(world, camera);
    const seam_transform pose = seam_transform_flatten(&whole);
    *axes = (seam_camera_axes){.eye = pose.position,
                               .right = seam_quat_rotate(pose.rotation, seam_vec3_make(1, 0, 0)),
                               .up = seam_quat_rotate(pose.rotation, seam_vec3_make(0, 1, 0)),
                               .forward = {0, 0, -1}};
    return true;
}

/// A sound in the plane lies from the listener as it does from the Camera2D. Within its least
/// distance it is moved ahead, so that it pans smoothly as it crosses the middle of the view.
static seam_vec3 position_of(seam_world *world, seam_entity entity, float min_distance)
{
    const seam_vec3 position = seam_entity_world_position(world, entity);
    seam_camera_axes flat;
    if (!find_flat_camera(world, &flat)) {
        return position;
    }
    seam_camera_axes ears = flat;
    if (find_camera(world, &ears) && !seam_entity_is_flat(world, entity)) {
        return position;
    }
    const seam_vec3 offset = seam_vec3_subtract(position, flat.eye);
    const float right = seam_vec3_dot(offset, flat.right);
    const float up = seam_vec3_dot(offset, flat.up);
    const float ahead = sqrtf(fmaxf(min_distance * min_distance - right * right - up * up, 0));
    return seam_vec3_add(
        seam_vec3_add(ears.eye, seam_vec3_scale(ears.forward, ahead)),
        seam_vec3_add(seam_vec3_scale(ears.right, right), seam_vec3_scale(ears.up, up)));
}

static void tune(seam_world *world, seam_entity entity, seam_voice_desc desc, seam_voice voice)
{
    desc.position = position_of(world, entity, desc.min_distance);
    seam_voice_set(seam_world_audio(world), voice, &desc);
}

static void follow_fade(seam_world *world, const seam_sync_view *view, drawn_sound *drawn)
{
    const seam_sound_cue *cue = view->selected[0];
    if (cue->fades != drawn->fades) {
        seam_voice_desc desc = ((const seam_sound *)view->renderable)->voice;
        desc.volume = cue->volume.now;
        tune(world, view->entity, desc, drawn->voice);
        seam_voice_fade(seam_world_audio(world), drawn->voice, cue->volume.goal,
                        cue->volume.seconds);
        drawn->fades = cue->fades;
    }
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_audio *audio = seam_world_audio(world);
    drawn_sound *drawn = seam_node_pointer(node);
    const seam_sound *sound = view->renderable;
    const seam_sound_cue *cue = view->selected[0];
    follow_file(world, drawn, cue->file_state == SOUND_FILE_READABLE ? sound->src : NULL,
                sound->voice.loops);
    if (drawn->voice.id == 0) {
        return;
    }
    follow_fade(world, view, drawn);
    tune(world, view->entity, sound->voice, drawn->voice);
    const bool is_active = seam_entity_is_active(world, view->entity);
    if (is_active && cue->starts != drawn->starts && !seam_playhead_has_ended(&cue->head)) {
        seam_voice_resume(audio, drawn->voice, &cue->start, seam_world_clock(world)->paused);
    }
    if (!is_active || cue->head.is_stopping) {
        seam_voice_stop(audio, drawn->voice);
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

const seam_sync_desc seam_sound_sync = {
    .name = "Sound.sync",
    .renderable = &seam_sound_type,
    .select = {{&seam_sound_cue_type, .redraws = true}},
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
    seam_asset_cache *files = seam_sound_files(world);
    if (files == NULL) {
        return;
    }
    seam_asset_cache_sweep(files);
    seam_camera_axes axes;
    if (files->count > 0 && seam_world_audio(world) != NULL &&
        (find_camera(world, &axes) || find_flat_camera(world, &axes))) {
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
        tune(world, loop->entities[0], sound->voice, drawn->voice);
    }
}

const seam_system_desc seam_sound_listener_system = {
    .name = "Sound.listener",
    .query.terms = {{&seam_sound_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW - 1,
    .unpausable = true,
    .update = place_listener,
    .each_entity = place_sound,
};
