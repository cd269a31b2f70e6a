// seam view: a model in a plain studio, with its clips playing.
#include "commands.h"
#include "framing.h"

#include <string.h>

typedef struct viewer {
    const char *location;
    seam_model_file *file;
    seam_model model;
    uint32_t clip;    ///< Counted from 1; 0 is all at once.
    uint32_t camera;  ///< Of the file, counted from 1; 0 is the studio's.
    seam_camera lens; ///< What shows a camera of the file.
    bool is_outdated; ///< One of its files was saved.
} viewer;

// ---- Clips ----

static void play_clips(viewer *view, seam_world *world)
{
    seam_renderer *renderer = seam_world_renderer(world);
    seam_model_stop(renderer, view->model, NULL);
    for (uint32_t i = 0; seam_model_file_clip(view->file, i) != NULL; i++) {
        if (view->clip == 0 || view->clip == i + 1) {
            seam_model_play(renderer, view->model, seam_model_file_clip(view->file, i));
        }
    }
}

static void switch_clip(viewer *view, seam_world *world)
{
    view->clip = seam_model_file_clip(view->file, view->clip) != NULL ? view->clip + 1 : 0;
    play_clips(view, world);
}

/// The clips of a skeleton are alternatives; those of a plain model mostly move separate parts.
static void start_clips(viewer *view, seam_world *world)
{
    view->clip = seam_model_file_bone(view->file, 0) != NULL ? 1 : 0;
    play_clips(view, world);
}

// ---- The file's cameras ----

static void switch_camera(viewer *view, seam_renderer *renderer)
{
    view->camera = seam_model_file_camera(view->file, view->camera) != NULL ? view->camera + 1 : 0;
    if (view->camera != 0 && view->lens.id == 0) {
        view->lens = seam_camera_create_free(renderer, NULL);
        seam_camera_activate(renderer, view->lens);
    }
}

/// The studio's camera shows again when the file's is gone.
static void follow_camera(viewer *view, seam_renderer *renderer)
{
    const char *name =
        view->camera != 0 ? seam_model_file_camera(view->file, view->camera - 1) : NULL;
    if (name == NULL || !seam_model_aim_camera(renderer, view->model, view->lens, name)) {
        seam_camera_destroy(renderer, view->lens);
        view->lens = (seam_camera){0};
        view->camera = 0;
    }
}

static void describe_hints(void *user, seam_ui *ui)
{
    const viewer *view = user;
    seam_control_hint hints[2];
    uint32_t count = 0;
    if (view->file != NULL && seam_model_file_clip(view->file, 1) != NULL) {
        const char *clip =
            view->clip != 0 ? seam_model_file_clip(view->file, view->clip - 1) : NULL;
        seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.anchor = SEAM_ANCHOR_BOTTOM_RIGHT,
                                       .text = clip != NULL ? clip : "All clips"});
        hints[count++] = (seam_control_hint){"Space", "next clip"};
    }
    if (view->file != NULL && seam_model_file_camera(view->file, 0) != NULL) {
        hints[count++] = (seam_control_hint){"C", "next camera"};
    }
    seam_ui_add_hints(ui, hints, count);
}

// ---- The studio ----

static bool build_studio(const viewer *view, seam_world *world)
{
    seam_arc_camera camera = seam_arc_camera_defaults();
    frame_model(seam_world_renderer(world), view->model, view->file, &camera);
    camera.min_distance = 0.2F;
    camera.max_beta = SEAM_PI - 0.1F;
    camera.wheel_precision = 200;

    // A model that has lights of its own is seen by those.
    const float dimming = seam_model_file_light_count(view->file) != 0 ? 0.3F : 1;
    seam_directional_light sun = seam_directional_light_defaults();
    sun.direction = seam_vec3_make(0.3F, -0.7F, -0.8F);
    sun.intensity = 0.25F * dimming;
    const seam_environment_light around = {.environment.intensity = dimming};
    const seam_entity_desc studio = {SEAM_COMPONENTS({&seam_arc_camera_type, &camera},
                                                     {&seam_directional_light_type, &sun},
                                                     {&seam_environment_light_type, &around}),
                                     .name = "Studio"};
    return seam_entity_spawn(world, &studio).id != 0;
}

// ---- The model ----

/// Logs why a file cannot be shown, and then gives NULL.
static seam_model_file *read_model(seam_world *world, const char *location)
{
    const seam_model_file_desc desc = seam_world_model_file_desc(world, location);
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    if (file != NULL && seam_model_file_wait(file) == SEAM_LOAD_FAILED) {
        seam_game_refuse(seam_world_game(world), seam_model_file_error(file));
        seam_model_file_close(file);
        return NULL;
    }
    return file;
}

/// A version that is broken leaves the last one on show.
static bool show_model(viewer *view, seam_world *world)
{
    seam_renderer *renderer = seam_world_renderer(world);
    seam_model_file *file = read_model(world, view->location);
    const seam_model model =
        file != NULL ? seam_model_create(renderer, &(seam_model_desc){file}) : (seam_model){0};
    if (model.id == 0) {
        seam_model_file_close(file);
        return false;
    }
    if (view->model.id != 0) {
        seam_model_destroy(renderer, view->model);
    }
    seam_model_file_close(view->file);
    view->file = file;
    view->model = model;
    start_clips(view, world);
    centre_model(renderer, model, file);
    return true;
}

static void on_saved(void *system, const seam_message *message)
{
    viewer *view = seam_system_user(system);
    const seam_asset_payload *saved = message->payload;
    view->is_outdated |= strcmp(saved->path, view->location) == 0;
}

static void update(seam_system *system, float dt)
{
    (void)dt;
    viewer *view = seam_system_user(system);
    seam_world *world = seam_system_world(system);
    if (view->is_outdated) {
        view->is_outdated = false;
        show_model(view, world);
    }
    if (seam_input_key(seam_world_input(world), seam_key_find("Space")).pressed) {
        switch_clip(view, world);
    }
    if (seam_input_key(seam_world_input(world), seam_key_find("KeyC")).pressed) {
        switch_camera(view, seam_world_renderer(world));
    }
}

static void before_drawing(seam_system *system, float dt)
{
    (void)dt;
    follow_camera(seam_system_user(system), seam_world_renderer(seam_system_world(system)));
}

static bool setup(seam_game *game, void *user)
{
    viewer *view = user;
    seam_world *world = seam_game_world(game);
    if (!seam_game_watch_asset(game, view->location, SEAM_ASSET_MODEL) ||
        !show_model(view, world) || !build_studio(view, world) ||
        !seam_ui_add_source(seam_world_ui(world), describe_hints, view)) {
        return false;
    }
    play_clips(view, world);
    seam_renderer_set_clear_color(seam_world_renderer(world), (seam_rgba){0.17F, 0.18F, 0.21F, 1});
    const seam_event saved =
        seam_bus_define(seam_world_bus(world), "asset.changed", &seam_asset_payload_type);
    seam_system *system =
        seam_system_add(world, &(seam_system_desc){"Viewer", .user = view, .update = update});
    const seam_system_desc cameras = {"Viewer.cameras", .phase = SEAM_PHASE_RENDER, .user = view,
                                      .update = before_drawing};
    return system != NULL && seam_system_add(world, &cameras) != NULL &&
           seam_system_on(system, saved, on_saved).id != 0;
}

int command_view(int argc, char **argv)
{
    viewer view = {0};
    seam_game_desc desc = seam_platform_game();
    desc.setup = setup;
    desc.user = &view;
    desc.operand_name = "MODEL";
    desc.operand = &view.location;
    const int status = play_until_interrupted(&desc, argc, argv);
    seam_model_file_close(view.file);
    return status;
}
