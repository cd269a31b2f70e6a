// The window, the engine and the layers that it draws.
#include "game/game.h"

#include <time.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
};

static const double headless_frame_seconds = 1.0 / 60;

// ---- Opening and closing ----

static bool open_window(seam_game *game)
{
    const seam_game_desc *desc = &game->desc;
    if (desc->host == NULL || desc->renderer->surface_kind == SEAM_SURFACE_NONE) {
        return true;
    }
    if (desc->host->version != SEAM_HOST_VERSION) {
        return seam_game_fail(game, SEAM_ERROR_VERSION, "the host has version %u, not %d",
                              desc->host->version, SEAM_HOST_VERSION);
    }
    const seam_window_desc window = {
        .context = desc->context,
        .title = desc->title != NULL ? desc->title : "Seam",
        .width = desc->width,
        .height = desc->height,
        .surface_kind = desc->renderer->surface_kind,
        .fullscreen = desc->fullscreen,
        .no_vsync = desc->no_vsync,
    };
    game->display.window = desc->host->open(&window, &game->error);
    return game->display.window != NULL || seam_game_report(game);
}

static bool start_engine(seam_game *game)
{
    seam_display *display = &game->display;
    const seam_game_desc *desc = &game->desc;
    const seam_device_desc device = {
        .adapter = desc->renderer,
        .context = desc->context,
        .jobs = game->jobs,
        .surface = display->window != NULL ? desc->host->get_surface(display->window) : NULL,
    };
    display->device = seam_device_create(&device, &game->error);
    if (display->device == NULL) {
        return seam_game_report(game);
    }
    display->compositor = seam_compositor_create(display->device, &desc->context, &game->error);
    if (display->compositor == NULL) {
        return seam_game_report(game);
    }
    display->layers = seam_layers_create(&(seam_layers_desc){desc->context}, &game->error);
    return display->layers != NULL || seam_game_report(game);
}

static uint32_t choose_samples(const seam_game *game)
{
    const bool is_cheap =
        game->display.window != NULL && seam_device_capabilities(game->display.device)->hardware;
    return game->desc.samples == 0 && is_cheap ? 4 : game->desc.samples;
}

static bool start_renderer(seam_game *game)
{
    seam_display *display = &game->display;
    const seam_renderer_desc desc = {
        .context = game->desc.context,
        .width = 1, // The layers give it its size.
        .height = 1,
        .device = display->device,
        .fonts = game->assets.fonts,
    };
    display->renderer = seam_renderer_create(&desc, &game->error);
    if (display->renderer == NULL) {
        return seam_game_report(game);
    }
    seam_renderer_set_samples(display->renderer, choose_samples(game));
    if (!seam_layers_register(display->layers, seam_renderer_as_service(display->renderer))) {
        return seam_game_adopt(game, seam_layers_error(display->layers));
    }
    return seam_service_provide(game->world, &seam_renderer_service, display->renderer) ||
           seam_game_adopt(game, seam_world_error(game->world));
}

static void note_touch(void *world, const seam_render_call *call)
{
    if (call->succeeded && call->object != 0) {
        seam_world_note_touch(world, call->function, call->object);
    }
}

static bool detect_races(seam_game *game)
{
    seam_renderer *renderer = game->display.renderer;
    if (!seam_world_detect_races(game->world, true)) {
        return seam_game_adopt(game, seam_world_error(game->world));
    }
    return seam_renderer_add_observer(renderer, note_touch, game->world) ||
           seam_game_adopt(game, seam_renderer_error(renderer));
}

static bool mount_layers(seam_game *game)
{
    const seam_display *display = &game->display;
    const seam_layer_host *host = seam_compositor_host(display->compositor);
    if (display->window != NULL && game->desc.host->get_layer_host != NULL) {
        host = game->desc.host->get_layer_host(display->window, host);
    }
    return (seam_layers_resize(display->layers, game->desc.width, game->desc.height, 1) &&
            seam_layers_mount(display->layers, host)) ||
           seam_game_adopt(game, seam_layers_error(display->layers));
}

bool seam_display_open(seam_game *game)
{
    seam_game_desc *desc = &game->desc;
    if (desc->renderer == NULL) {
        return seam_game_fail(game, SEAM_ERROR_ARGUMENT,
                              "a game needs a renderer: one of the adapters in <seam/adapters/>");
    }
    if (desc->width == 0 && desc->height == 0) {
        desc->width = DEFAULT_WIDTH;
        desc->height = DEFAULT_HEIGHT;
    }
    return open_window(game) && start_engine(game) && start_renderer(game) && seam_hud_open(game) &&
           mount_layers(game) && (!desc->detect_races || detect_races(game)) &&
           seam_display_poll(game);
}

void seam_display_close(seam_game *game)
{
    const seam_display *display = &game->display;
    seam_layers_destroy(display->layers);
    seam_stats_overlay_destroy(display->overlay);
    seam_canvas_destroy(display->canvas);
    seam_renderer_destroy(display->renderer);
    seam_compositor_destroy(display->compositor);
    seam_device_destroy(display->device);
    if (display->window != NULL) {
        game->desc.host->close(display->window);
    }
}

// ---- Each frame ----

bool seam_display_draw(seam_game *game)
{
    const seam_display *display = &game->display;
    if (display->overlay != NULL) {
        seam_stats_overlay_update(display->overlay, seam_layers_stats(display->layers));
    }
    if (!seam_layers_draw(display->layers)) {
        return seam_game_adopt(game, seam_layers_error(display->layers));
    }
    const double start = seam_trace_begin(&game->desc.context.tracer);
    const bool shown = seam_compositor_present(display->compositor);
    seam_trace_end(&game->desc.context.tracer, "render", "Present", start);
    return shown || seam_game_adopt(game, seam_compositor_error(display->compositor));
}

void seam_display_wait(const seam_game *game, double start)
{
    if (game->display.window != NULL) {
        game->desc.host->wait_for_frame(game->display.window);
        return;
    }
    const double left = start + headless_frame_seconds - seam_seconds();
    if (left > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
    }
}

// ---- What a game may ask of it ----

void seam_game_set_fullscreen(seam_game *game, bool fullscreen)
{
    if (game->display.window != NULL) {
        game->desc.host->set_fullscreen(game->display.window, fullscreen);
    }
}

void seam_game_set_vsync(seam_game *game, bool vsync)
{
    if (game->display.window != NULL) {
        game->desc.host->set_vsync(game->display.window, vsync);
    }
}

void seam_game_set_text_input(seam_game *game, bool enabled)
{
    if (game->display.window != NULL) {
        game->desc.host->set_text_input(game->display.window, enabled);
    }
}

bool seam_game_read_pixels(seam_game *game, uint8_t *pixels, size_t size)
{
    return seam_compositor_read_pixels(game->display.compositor, pixels, size) ||
           seam_game_adopt(game, seam_compositor_error(game->display.compositor));
}

bool seam_game_save_png(seam_game *game, const char *path)
{
    return seam_compositor_save_png(game->display.compositor, path) ||
           seam_game_adopt(game, seam_compositor_error(game->display.compositor));
}
