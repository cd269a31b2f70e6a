// The game's canvas, and what the game itself puts on it: control hints and the stats overlay.
#include "game/game.h"

#include <stdio.h>
#include <string.h>

static void describe(void *game, seam_ui *ui)
{
    const seam_hints *hints = &((const seam_game *)game)->hints;
    seam_ui_add_hints(ui, hints->items, hints->count);
}

static void quit(void *game, const seam_message *message)
{
    (void)message;
    seam_game_quit(game);
}

bool seam_hud_start(seam_game *game)
{
    seam_bus *bus = seam_world_bus(game->world);
    return seam_ui_add_source(seam_world_ui(game->world), describe, game) &&
           seam_bus_on(bus, seam_bus_define(bus, "game.quit", NULL), quit, game).id != 0;
}

bool seam_hud_open(seam_game *game)
{
    static const seam_layer_desc layers[] = {
        {"world", SEAM_ORDER_WORLD, SEAM_LAYER_WORLD},
        {"hud", SEAM_ORDER_HUD},
        {"background", SEAM_ORDER_BACKGROUND},
        {"tools", SEAM_ORDER_TOOLS},
    };
    seam_display *display = &game->display;
    const seam_render_capabilities *can = seam_device_capabilities(display->device);
    if (game->desc.canvas == NULL && (!can->textures || !can->blending || !can->layers)) {
        seam_log(&game->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "the %s renderer lacks textures, blending or layers, so nothing in 2D is drawn",
                 game->desc.renderer->name);
        return true;
    }
    const seam_canvas_desc desc = {display->device,
                                   game->desc.canvas,
                                   .context = game->desc.context,
                                   .layers = layers,
                                   .layer_count = SEAM_COUNT(layers),
                                   .fonts = game->assets.fonts};
    display->canvas = seam_canvas_create(&desc, &game->error);
    if (display->canvas == NULL) {
        return seam_game_report(game);
    }
    if (!seam_layers_register(display->layers, seam_canvas_as_service(display->canvas))) {
        return seam_game_adopt(game, seam_layers_error(display->layers));
    }
    return seam_service_provide(game->world, &seam_canvas_service, display->canvas) ||
           seam_game_adopt(game, seam_world_error(game->world));
}

/// Finds each `word (keys)` in a title, cutting it up in place.
static uint32_t find_hints(char *title, seam_control_hint hints[SEAM_MOST_HINTS])
{
    uint32_t count = 0;
    char *rest = title;
    for (char *open = strchr(rest, '('); open != NULL && count < SEAM_MOST_HINTS;
         open = strchr(rest, '(')) {
        char *close = strchr(open, ')');
        if (close == NULL) {
            break;
        }
        char *end = open;
        while (end > rest && end[-1] == ' ') {
            end--;
        }
        char *word = end;
        while (word > rest && strchr(" ,;:", word[-1]) == NULL) {
            word--;
        }
        *end = *close = '\0';
        if (word < end && close > open + 1) {
            hints[count++] = (seam_control_hint){open + 1, word};
        }
        rest = close + 1;
    }
    return count;
}

/// Copies text to `*room`, as far as it fits before `end`, and moves that past it.
static char *keep_words(char **room, const char *end, const char *text)
{
    char *kept = *room;
    (void)snprintf(kept, (size_t)(end - kept), "%s", text != NULL ? text : "");
    *room += strlen(kept);
    *room += *room + 1 < end;
    return kept;
}

void seam_hud_show_hints(seam_game *game, const seam_scene_info *info)
{
    seam_hints *hints = &game->hints;
    const seam_control_hint *given = info->controls.items;
    char *room = hints->words;
    const char *end = room + sizeof hints->words;
    char *title = keep_words(&room, end, info->has_controls ? NULL : info->scene_title);
    hints->count = find_hints(title, hints->items);
    for (; hints->count < info->controls.count && hints->count < SEAM_MOST_HINTS; hints->count++) {
        hints->items[hints->count].key = keep_words(&room, end, given[hints->count].key);
        hints->items[hints->count].label = keep_words(&room, end, given[hints->count].label);
    }
}

bool seam_game_show_stats(seam_game *game, bool shown)
{
    seam_display *display = &game->display;
    seam_layers_enable_stats(display->layers, shown);
    seam_stats_overlay_destroy(display->overlay);
    display->overlay = NULL;
    if (!shown || display->canvas == NULL) {
        return true;
    }
    display->overlay =
        seam_stats_overlay_create(display->canvas, seam_canvas_root(display->canvas, "tools"),
                                  &game->desc.context, &game->error);
    return display->overlay != NULL || seam_game_report(game);
}

bool seam_game_show_inspector(seam_game *game, bool shown)
{
    if (game->inspector == NULL && shown) {
        if (game->display.canvas == NULL) {
            return seam_game_fail(game, SEAM_ERROR_UNAVAILABLE,
                                  "the %s renderer cannot draw the inspector",
                                  game->desc.renderer->name);
        }
        game->inspector = seam_inspector_create(game->world, game->loader);
        if (game->inspector == NULL) {
            return seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory for the inspector");
        }
    }
    if (game->inspector != NULL) {
        seam_inspector_show(game->inspector, shown);
    }
    return true;
}
