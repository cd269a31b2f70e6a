// A panel of frame figures.
#include <seam/canvas/widgets.h>

#include "base/internal.h"

#include <stdio.h>

enum {
    FRAMES_BETWEEN_UPDATES = 12,
    BAR_WIDTH = 4,
    GRAPH_WIDTH = SEAM_STATS_HISTORY * BAR_WIDTH,
    GRAPH_TOP = 34,
    GRAPH_HEIGHT = 44,
    PADDING = 10,
};

/// The top of the graph is two frames at 60 Hz.
static const float budget_milliseconds = 1000.0F / 60;

struct seam_stats_overlay {
    seam_canvas *canvas;
    seam_canvas_node panel, plate, headline, names, figures;
    seam_canvas_node bars[SEAM_STATS_HISTORY];
    seam_text_buffer name_lines, figure_lines;
};

static seam_canvas_node placed(seam_canvas *canvas, seam_canvas_node node, float x, float y)
{
    return node.id != 0 && seam_canvas_set_position(canvas, node, (seam_vec2){x, y})
               ? node
               : (seam_canvas_node){0};
}

static seam_canvas_node add_text(const seam_stats_overlay *overlay, float size, bool on_right,
                                 float y)
{
    seam_canvas_text text = seam_canvas_text_defaults("");
    text.size = size;
    text.line_height = 1.4F;
    text.align = on_right ? SEAM_CANVAS_ALIGN_RIGHT : SEAM_CANVAS_ALIGN_LEFT;
    text.anchor.x = on_right ? 1 : 0;
    return placed(overlay->canvas, seam_canvas_add_text(overlay->canvas, overlay->panel, &text),
                  (float)(PADDING + (on_right ? GRAPH_WIDTH : 0)), y);
}

static bool build(seam_stats_overlay *overlay, seam_canvas_node parent)
{
    seam_canvas *canvas = overlay->canvas;
    overlay->panel = placed(canvas, seam_canvas_add_container(canvas, parent),
                            -(GRAPH_WIDTH + 3 * PADDING), PADDING);
    if (overlay->panel.id == 0 || !seam_canvas_set_pin(canvas, overlay->panel, (seam_vec2){1, 0})) {
        return false;
    }
    overlay->plate = seam_canvas_add_container(canvas, overlay->panel);
    const float bottom = GRAPH_TOP + GRAPH_HEIGHT;
    for (uint32_t i = 0; i < SEAM_STATS_HISTORY; i++) {
        overlay->bars[i] = placed(canvas, seam_canvas_add_container(canvas, overlay->panel),
                                  (float)(PADDING + i * BAR_WIDTH), bottom);
        if (overlay->bars[i].id == 0) {
            return false;
        }
    }
    const float level = GRAPH_TOP + (float)GRAPH_HEIGHT / 2 - 0.5F;
    const seam_canvas_line budget = {
        {PADDING, level}, {PADDING + GRAPH_WIDTH, level}, {1, 1, 1, 0.4F}};
    overlay->headline = add_text(overlay, 14, false, 7);
    overlay->names = add_text(overlay, 11, false, bottom + 6);
    overlay->figures = add_text(overlay, 11, true, bottom + 6);
    return seam_canvas_add_line(canvas, overlay->panel, &budget).id != 0 &&
           overlay->plate.id != 0 && overlay->headline.id != 0 && overlay->names.id != 0 &&
           overlay->figures.id != 0;
}

seam_stats_overlay *seam_stats_overlay_create(seam_canvas *canvas, seam_canvas_node parent,
                                              const seam_context *context, seam_error *error)
{
    const seam_context given = context != NULL ? *context : (seam_context){0};
    seam_stats_overlay *overlay = seam_allocate(&given.allocator, 1, sizeof *overlay);
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for the stats overlay");
    if (overlay != NULL) {
        overlay->canvas = canvas;
        overlay->name_lines.allocator = overlay->figure_lines.allocator = given.allocator;
        if (build(overlay, parent)) {
            return overlay;
        }
        failure = *seam_canvas_error(canvas);
    }
    seam_stats_overlay_destroy(overlay);
    seam_error_deliver(&failure, error, &given.logger);
    return NULL;
}

void seam_stats_overlay_destroy(seam_stats_overlay *overlay)
{
    if (overlay == NULL) {
        return;
    }
    const seam_allocator allocator = overlay->name_lines.allocator;
    if (seam_canvas_exists(overlay->canvas, overlay->panel)) {
        seam_canvas_remove(overlay->canvas, overlay->panel);
    }
    seam_text_release(&overlay->name_lines);
    seam_text_release(&overlay->figure_lines);
    seam_free(&allocator, overlay);
}

// ---- Updating ----

static bool update_graph(const seam_stats_overlay *overlay, const seam_frame_stats *stats)
{
    static const seam_rgba on_time = {0.36F, 0.85F, 0.52F, 1};
    static const seam_rgba late = {1, 0.45F, 0.35F, 1};
    float total = 0;
    uint32_t count = 0;
    bool updated = true;
    for (uint32_t i = 0; i < SEAM_STATS_HISTORY; i++) {
        const float spent =
            stats->history[(stats->head + i) % SEAM_STATS_HISTORY].frame_milliseconds;
        const float share = seam_clamp(spent / (2 * budget_milliseconds), 0, 1);
        const seam_canvas_rectangle bar = {{BAR_WIDTH - 1, share * GRAPH_HEIGHT},
                                           {spent < 1.2F * budget_milliseconds ? on_time : late},
                                           .anchor = {0, 1}};
        updated = updated && seam_canvas_set_rectangle(overlay->canvas, overlay->bars[i], &bar);
        total += spent;
        count += spent > 0;
    }
    const float mean = count != 0 ? total / (float)count : 0;
    char headline[64];
    (void)snprintf(headline, sizeof headline, "%.0f fps    %.1f ms", mean > 0 ? 1000 / mean : 0,
                   mean);
    return updated && seam_canvas_set_string(overlay->canvas, overlay->headline, headline);
}

static void add_row(seam_stats_overlay *overlay, const char *indent, const char *name,
                    seam_draw_cost cost)
{
    const char *separator = overlay->name_lines.size != 0 ? "\n" : "";
    char figures[96];
    (void)snprintf(figures, sizeof figures, "%s%u drawn, %u calls, %.2f ms", separator,
                   cost.entities, cost.draw_calls, cost.milliseconds);
    seam_text_append(&overlay->name_lines, separator);
    seam_text_append(&overlay->name_lines, indent);
    seam_text_append(&overlay->name_lines, name);
    seam_text_append(&overlay->figure_lines, figures);
}

static bool update_table(seam_stats_overlay *overlay, const seam_frame_stats *stats)
{
    seam_text_truncate(&overlay->name_lines, 0);
    seam_text_truncate(&overlay->figure_lines, 0);
    for (uint32_t i = 0; i < stats->service_count; i++) {
        const seam_service_stats *service = &stats->services[i];
        add_row(overlay, "", service->type, service->cost);
        for (uint32_t j = 0; service->layer_count > 1 && j < service->layer_count; j++) {
            if (service->layers[j].visible) {
                add_row(overlay, "  ", service->layers[j].name, service->layers[j].cost);
            }
        }
    }
    add_row(overlay, "", "total", stats->total);
    seam_canvas *canvas = overlay->canvas;
    seam_canvas_box table;
    if (!seam_canvas_set_string(canvas, overlay->names, overlay->name_lines.data) ||
        !seam_canvas_set_string(canvas, overlay->figures, overlay->figure_lines.data) ||
        !seam_canvas_get_bounds(canvas, overlay->names, &table)) {
        return false;
    }
    const seam_canvas_rectangle plate = {
        {GRAPH_WIDTH + 2 * PADDING, GRAPH_TOP + GRAPH_HEIGHT + table.height + PADDING + 4},
        {{0.05F, 0.06F, 0.09F, 0.8F}},
        8};
    return seam_canvas_set_rectangle(canvas, overlay->plate, &plate);
}

bool seam_stats_overlay_update(seam_stats_overlay *overlay, const seam_frame_stats *stats)
{
    return stats->frames % FRAMES_BETWEEN_UPDATES != 0 ||
           (update_graph(overlay, stats) && update_table(overlay, stats));
}
