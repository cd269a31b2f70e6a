// seam view: a model in a plain studio, with its clips playing.
#include "commands.h"

#include <math.h>
#include <string.h>

enum {
    POSES_PER_CLIP = 8
};

typedef struct viewer {
    const char *location;
    seam_model_file *file;
    seam_model model;
    uint32_t clip; ///< Counted from 1; 0 is all at once.
    seam_entity caption;
    bool is_outdated; ///< One of its files was saved.
} viewer;

// ---- Clips ----

static void play_clips(viewer *view, seam_world *world)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const char *chosen = view->clip != 0 ? seam_model_file_clip(view->file, view->clip - 1) : NULL;
    seam_model_stop(renderer, view->model, NULL);
    for (uint32_t i = 0; seam_model_file_clip(view->file, i) != NULL; i++) {
        if (view->clip == 0 || view->clip == i + 1) {
            seam_model_play(renderer, view->model, seam_model_file_clip(view->file, i));
        }
    }
    if (view->caption.id != 0) {
        seam_entity_set_text(world, view->caption, chosen != NULL ? chosen : "All clips");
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
    seam_canvas *canvas = seam_world_canvas(world);
    if (seam_model_file_clip(view->file, 1) != NULL && canvas != NULL && view->caption.id == 0) {
        seam_text text = seam_text_defaults("");
        text.placement = (seam_flat_placement){SEAM_FLAT_HUD, {1, 1}, {1, 1}, true};
        const seam_transform corner = {{-16, 16, 0}, .scale = {1, 1, 1}};
        view->caption = seam_entity_spawn(
            world, &(seam_entity_desc){
                       SEAM_COMPONENTS({&seam_text_type, &text}, {&seam_transform_type, &corner})});
        seam_canvas_add_hints(canvas, seam_canvas_root(canvas, "hud"),
                              &(seam_control_hint){"Space", "next clip"}, 1);
    }
    play_clips(view, world);
}

// ---- The studio ----

static void include_model(seam_renderer *renderer, seam_model model, seam_box3 *all)
{
    seam_box3 box = *all;
    seam_mesh_get_world_bounds(renderer, seam_model_mesh(renderer, model), &box);
    all->low = seam_vec3_make(fminf(all->low.x, box.low.x), fminf(all->low.y, box.low.y),
                              fminf(all->low.z, box.low.z));
    all->high = seam_vec3_make(fmaxf(all->high.x, box.high.x), fmaxf(all->high.y, box.high.y),
                               fmaxf(all->high.z, box.high.z));
}

/// Around the model in every pose that its clips give it.
static seam_box3 measure(const viewer *view, seam_renderer *renderer)
{
    seam_box3 all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    if (seam_model_file_clip(view->file, 0) == NULL) {
        include_model(renderer, view->model, &all);
    }
    for (uint32_t i = 0; seam_model_file_clip(view->file, i) != NULL; i++) {
        const char *clip = seam_model_file_clip(view->file, i);
        seam_model_play_once(renderer, view->model, clip);
        for (uint32_t pose = 0; pose <= POSES_PER_CLIP; pose++) {
            include_model(renderer, view->model, &all);
            seam_renderer_advance(renderer,
                                  seam_model_file_clip_seconds(view->file, clip) / POSES_PER_CLIP);
        }
        seam_model_stop(renderer, view->model, clip);
    }
    return all;
}

/// Whatever its units, the model is brought to the size of a ball of radius 1 at the origin.
static void centre(const viewer *view, seam_renderer *renderer, const seam_box3 *box)
{
    const float radius = seam_vec3_length(seam_vec3_subtract(box->high, box->low)) / 2;
    if (radius > 0 && isfinite(radius)) {
        const seam_transform pose = {
            seam_vec3_scale(seam_vec3_lerp(box->low, box->high, 0.5F), -1 / radius),
            .scale = {1 / radius, 1 / radius, 1 / radius}};
        seam_mesh_set_pose(renderer, seam_model_mesh(renderer, view->model), &pose);
    }
}

static bool build_studio(seam_world *world, const seam_box3 *box)
{
    const seam_vec3 sides = seam_vec3_subtract(box->high, box->low);
    const bool is_flat = sides.z < 0.3F * fminf(sides.x, sides.y);
    seam_arc_camera camera = seam_arc_camera_defaults();
    camera.alpha = is_flat ? SEAM_PI / 2 : 1;
    camera.beta = is_flat ? SEAM_PI / 2 : 1.2F;
    camera.distance = is_flat ? 2.3F : 2.7F;
    camera.min_distance = 0.2F;
    camera.max_beta = SEAM_PI - 0.1F;
    camera.wheel_precision = 200;

    seam_directional_light sun = seam_directional_light_defaults();
    sun.direction = seam_vec3_make(0.3F, -0.7F, -0.8F);
    sun.intensity = 0.65F;
    seam_hemispheric_light sky = seam_hemispheric_light_defaults();
    sky.intensity = 0.55F;
    sky.ground_color = (seam_rgb){0.45F, 0.43F, 0.42F};
    const seam_entity_desc studio = {SEAM_COMPONENTS({&seam_arc_camera_type, &camera},
                                                     {&seam_directional_light_type, &sun},
                                                     {&seam_hemispheric_light_type, &sky}),
                                     .name = "Studio"};
    return seam_entity_spawn(world, &studio).id != 0;
}

// ---- The model ----

/// Logs why a file cannot be shown, and then gives NULL.
static seam_model_file *read_model(seam_world *world, const char *location)
{
    const seam_asset_source *source = seam_service_get(world, &seam_assets_service);
    const seam_model_file_desc desc = {location, source->files, source->image_decoder,
                                       *seam_world_context(world)};
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    if (file != NULL && seam_model_file_wait(file) == SEAM_LOAD_FAILED) {
        seam_game_refuse(seam_world_game(world), seam_model_file_error(file));
        seam_model_file_close(file);
        return NULL;
    }
    return file;
}

/// A version that is broken leaves the last one on show.
static bool show_model(viewer *view, seam_world *world, seam_box3 *box)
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
    *box = measure(view, renderer);
    centre(view, renderer, box);
    start_clips(view, world);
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
        show_model(view, world, &(seam_box3){0});
    }
    if (seam_input_key(seam_world_input(world), seam_key_find("Space")).pressed) {
        switch_clip(view, world);
    }
}

static bool setup(seam_game *game, void *user)
{
    viewer *view = user;
    seam_world *world = seam_game_world(game);
    seam_box3 box;
    if (!seam_game_watch_asset(game, view->location, SEAM_ASSET_MODEL) ||
        !show_model(view, world, &box) || !build_studio(world, &box)) {
        return false;
    }
    seam_renderer_set_clear_color(seam_world_renderer(world), (seam_rgba){0.17F, 0.18F, 0.21F, 1});
    const seam_event saved =
        seam_bus_define(seam_world_bus(world), "asset.changed", &seam_asset_payload_type);
    seam_system *system =
        seam_system_add(world, &(seam_system_desc){"Viewer", .user = view, .update = update});
    return system != NULL && seam_system_on(system, saved, on_saved).id != 0;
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
