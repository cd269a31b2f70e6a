// The game's life and its loop.
#include "game/game.h"
#include "game/saves/saves.h"

#include "base/internal.h"

#include <float.h>

static const seam_service game_service = {"game"};

bool seam_game_fail(seam_game *game, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&game->error, code, format, arguments);
    va_end(arguments);
    return seam_game_report(game);
}

bool seam_game_report(seam_game *game)
{
    seam_log_error(&game->desc.context.logger, &game->error);
    return false;
}

bool seam_game_adopt(seam_game *game, const seam_error *cause)
{
    game->error = *cause;
    return false;
}

bool seam_game_refuse(seam_game *game, const seam_error *cause)
{
    game->error = *cause;
    return seam_game_report(game);
}

// ---- Starting ----

static void begin_step(seam_system *system, float dt)
{
    (void)dt;
    const seam_game *game = seam_system_user(system);
    seam_input_begin_step(game->input);
}

static bool start_input(seam_game *game)
{
    const seam_input_desc desc = {game->desc.context, seam_world_bus(game->world)};
    game->input = seam_input_create(&desc, &game->error);
    if (game->input == NULL) {
        return seam_game_report(game);
    }
    // Only the syncs come earlier, so that what a listener of a key moves is part of the step.
    const seam_system_desc system = {
        .name = "Input",
        .phase = SEAM_PHASE_BEFORE_STEP,
        .priority = INT32_MAX - 1,
        .unpausable = true,
        .user = game,
        .update = begin_step,
    };
    return (seam_system_add(game->world, &system) != NULL &&
            seam_service_provide(game->world, &seam_input_service, game->input)) ||
           seam_game_adopt(game, seam_world_error(game->world));
}

static bool start_physics(seam_game *game)
{
    if (game->desc.physics == NULL) {
        return true;
    }
    game->physics = seam_physics_create(
        &(seam_physics_desc){game->desc.physics, game->desc.context}, &game->error);
    return (game->physics != NULL || seam_game_report(game)) &&
           (seam_service_provide(game->world, &seam_physics_service, game->physics) ||
            seam_game_adopt(game, seam_world_error(game->world)));
}

static bool start_audio(seam_game *game)
{
    const seam_audio_desc desc = {game->desc.host != NULL ? game->desc.audio : NULL,
                                  game->desc.context};
    game->audio = seam_audio_create(&desc, &game->error);
    return (game->audio != NULL || seam_game_report(game)) &&
           (seam_service_provide(game->world, &seam_audio_service, game->audio) ||
            seam_game_adopt(game, seam_world_error(game->world)));
}

static void pass_on_span(void *user, const seam_span *span)
{
    const seam_game *game = user;
    if (game->inspector != NULL) {
        seam_inspector_note_span(game->inspector, span);
    }
    if (game->outer_tracer.span != NULL) {
        game->outer_tracer.span(game->outer_tracer.user, span);
    }
}

static void choose_tracer(seam_game *game)
{
    const bool is_wanted =
        game->outer_tracer.span != NULL || seam_inspector_is_shown(game->inspector);
    game->tracer = (seam_tracer){is_wanted ? pass_on_span : NULL, game};
}

static bool start_world(seam_game *game)
{
    seam_game_desc *desc = &game->desc;
    game->outer_tracer = desc->context.tracer;
    desc->context.tracer = seam_tracer_following(&game->tracer);
    choose_tracer(game);
    game->jobs = seam_jobs_create(&(seam_jobs_desc){desc->context, desc->threads}, &game->error);
    if (game->jobs == NULL) {
        return seam_game_report(game);
    }
    const seam_world_desc world = {desc->context, game->jobs, desc->seed, desc->steps_per_second};
    game->world = seam_world_create(&world, &game->error);
    if (game->world == NULL) {
        return seam_game_report(game);
    }
    seam_world_check_writes(game->world, desc->strict);
    return seam_service_provide(game->world, &game_service, game) ||
           seam_game_adopt(game, seam_world_error(game->world));
}

/// The cause of a failure in code that used both the world and the loader.
static const seam_error *latest_cause(const seam_game *game)
{
    const seam_error *loaders = seam_loader_error(game->loader);
    return loaders->code != SEAM_OK ? loaders : seam_world_error(game->world);
}

static bool start_loader(seam_game *game)
{
    game->plugins =
        (seam_plugins){game->desc.plugins, game->desc.context.allocator, game->desc.watch};
    if (!seam_plugins_check_folder(&game->plugins, &game->error) ||
        (game->desc.module != NULL &&
         !seam_plugins_watch(&game->plugins, game->desc.module, &game->error))) {
        return seam_game_report(game);
    }
    seam_loader_desc desc = {
        .files = game->desc.files,
        .strict = game->desc.strict,
        .resolve = game->desc.plugins != NULL ? seam_plugins_resolve : NULL,
        .user = &game->plugins,
    };
    if (game->desc.resolve != NULL) {
        desc.resolve = game->desc.resolve;
        desc.user = game->desc.user;
    }
    game->loader = seam_loader_create(game->world, &desc, &game->error);
    if (game->loader == NULL) {
        return seam_game_report(game);
    }
    bool (*install)(seam_world *, seam_loader *) =
        game->desc.no_arcade ? seam_components_install : seam_arcade_install;
    game->assets =
        (seam_asset_source){game->desc.files, game->desc.image_decoder, game->desc.waits_for_assets,
                            game->desc.map_decoders, .mesh_decoders = game->desc.mesh_decoders};
    const seam_fonts_desc fonts = {game->desc.text_adapter, game->desc.files, game->desc.context};
    game->assets.fonts = seam_fonts_create(&fonts, &game->error);
    if (game->assets.fonts == NULL) {
        return seam_game_report(game);
    }
    if (!seam_service_provide(game->world, &seam_assets_service, &game->assets) ||
        !install(game->world, game->loader) || !seam_saves_start(game) ||
        !seam_settings_start(game) || !seam_hud_start(game)) {
        return latest_cause(game)->code != SEAM_OK
                   ? seam_game_adopt(game, latest_cause(game))
                   : seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory");
    }
    return true;
}

/// So that a component works when only code gives it to an entity.
static bool start_components(seam_game *game)
{
    uint32_t count = 0;
    seam_loader_registrations(game->loader, &count);
    for (uint32_t i = 0; i < count; i++) {
        // A copy, since a system may register more as it starts.
        const seam_registration component = seam_loader_registrations(game->loader, &count)[i];
        if (!seam_component_start(game->world, &component)) {
            return seam_game_adopt(game, seam_world_error(game->world));
        }
    }
    return true;
}

static bool run_setup(seam_game *game)
{
    if (game->desc.setup == NULL || game->desc.setup(game, game->desc.user)) {
        return start_components(game);
    }
    if (game->error.code != SEAM_OK) {
        return false;
    }
    return latest_cause(game)->code != SEAM_OK
               ? seam_game_adopt(game, latest_cause(game))
               : seam_game_fail(game, SEAM_ERROR_ARGUMENT, "the game's setup failed");
}

static bool start_playing(seam_game *game)
{
    const seam_game_desc *desc = &game->desc;
    // With no setup to wait for, a wrong scene is found before a window has flashed up.
    const bool reads_early = desc->setup == NULL;
    if (!reads_early && (!seam_display_open(game) || !run_setup(game))) {
        return false;
    }
    const seam_scene *scene = desc->scene != NULL ? seam_scenes_read(game, desc->scene) : NULL;
    if (desc->scene != NULL && scene == NULL && !seam_watch_is_active(&game->watch)) {
        return false;
    }
    if (reads_early && !seam_display_open(game)) {
        return false;
    }
    if (scene == NULL) {
        seam_saves_meet_scene(game, NULL);
        seam_settings_load(game);
        return true;
    }
    return seam_game_instantiate(game, seam_scene_name(scene), NULL) != NULL ||
           seam_watch_is_active(&game->watch);
}

seam_game *seam_game_create(const seam_game_desc *desc, seam_error *error)
{
    seam_game unborn = {.desc = desc != NULL ? *desc : (seam_game_desc){0}, .is_running = true};
    seam_game *game = seam_allocate(&unborn.desc.context.allocator, 1, sizeof *game);
    if (game == NULL) {
        seam_game_fail(&unborn, SEAM_ERROR_MEMORY, "out of memory for a game");
    } else {
        *game = unborn;
        game->settings.table.allocator = game->desc.context.allocator;
        if (start_world(game) && start_input(game) && start_physics(game) && start_audio(game) &&
            start_loader(game) && start_playing(game)) {
            return game;
        }
        unborn.error = game->error;
        seam_game_destroy(game);
    }
    if (error != NULL) {
        *error = unborn.error;
    }
    return NULL;
}

void seam_game_destroy(seam_game *game)
{
    if (game == NULL) {
        return;
    }
    const seam_allocator allocator = game->desc.context.allocator;
    seam_settings_close(game);
    seam_editor_destroy(seam_editor_of(game));
    seam_inspector_destroy(game->inspector);
    game->inspector = NULL;
    // The world's last hooks still use the ports, and code that lives in plug-ins.
    seam_world_destroy(game->world);
    seam_loader_destroy(game->loader);
    seam_input_destroy(game->input);
    seam_physics_destroy(game->physics);
    seam_audio_destroy(game->audio);
    seam_display_close(game);
    seam_fonts_destroy(game->assets.fonts);
    seam_jobs_destroy(game->jobs);
    seam_plugins_release(&game->plugins);
    seam_watch_release(&game->watch, &allocator);
    seam_free(&allocator, game->next_scene);
    seam_free(&allocator, game->saves);
    seam_free(&allocator, game);
}

// ---- Its parts ----

const seam_error *seam_game_error(const seam_game *game)
{
    return &game->error;
}

seam_world *seam_game_world(const seam_game *game)
{
    return game->world;
}

seam_loader *seam_game_loader(const seam_game *game)
{
    return game->loader;
}

seam_device *seam_game_device(const seam_game *game)
{
    return game->display.device;
}

void *seam_game_window(const seam_game *game)
{
    return game->display.window;
}

uint32_t seam_game_thread_count(const seam_game *game)
{
    return seam_jobs_thread_count(game->jobs);
}

seam_layers *seam_game_layers(const seam_game *game)
{
    return game->display.layers;
}

seam_game *seam_world_game(const seam_world *world)
{
    return seam_service_get(world, &game_service);
}

bool seam_game_load_plugins(seam_game *game)
{
    return seam_plugins_load_all(&game->plugins, game->loader, &game->error) ||
           seam_game_report(game);
}

// ---- The loop ----

/// The world's audio, which a game's setup may have replaced.
static void update_audio(const seam_game *game, float seconds)
{
    seam_audio *audio = seam_world_audio(game->world);
    if (audio != NULL) {
        seam_audio_update(audio, seconds, seam_world_clock(game->world)->paused);
    }
}

bool seam_game_frame(seam_game *game, double seconds)
{
    if (game->is_updating) {
        return seam_game_fail(game, SEAM_ERROR_ARGUMENT, "a frame cannot start inside another");
    }
    if (game->desc.should_quit != NULL && game->desc.should_quit(game->desc.user)) {
        game->is_running = false;
    }
    choose_tracer(game);
    const double start = seam_trace_begin(&game->desc.context.tracer);
    seam_settings_begin_frame(game);
    if (!seam_display_poll(game)) {
        return false;
    }
    seam_scenes_catch_up(game);
    const float real_seconds = seconds > 0 && seconds < FLT_MAX ? (float)seconds : 0;
    seam_editor_begin_frame(seam_editor_of(game), real_seconds);
    game->is_updating = true;
    const bool updated = seam_world_update(game->world, seconds);
    seam_editor_end_frame(seam_editor_of(game));
    seam_inspector_update(game->inspector, real_seconds);
    game->is_updating = false;
    if (!updated) {
        return seam_game_adopt(game, seam_world_error(game->world));
    }
    update_audio(game, real_seconds);
    seam_scenes_follow_save(game);
    seam_settings_end_frame(game, seconds);
    const bool drawn = seam_display_draw(game);
    seam_trace_end(&game->desc.context.tracer, "frame", "Frame", start);
    return drawn;
}

bool seam_game_run(seam_game *game)
{
    double last_start = seam_seconds();
    while (game->is_running) {
        const double start = seam_seconds();
        if (!seam_game_frame(game, start - last_start)) {
            return false;
        }
        seam_display_wait(game, start);
        last_start = start;
    }
    return true;
}

bool seam_game_is_running(const seam_game *game)
{
    return game->is_running;
}

void seam_game_quit(seam_game *game)
{
    game->is_running &= !seam_editor_may_quit(seam_editor_of(game));
}
