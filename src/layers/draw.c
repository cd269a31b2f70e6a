// One frame of the layers, and what it cost.
#include "base/internal.h"
#include "layers/layers.h"

#include <string.h>

// ---- Statistics ----
// Only layers are measured. Every other figure is their sum, so none can disagree.

#define SERVICE_PREFIX "renderer:"

static void add_cost(seam_draw_cost *sum, const seam_draw_cost *part)
{
    sum->milliseconds += part->milliseconds;
    sum->entities += part->entities;
    sum->draw_calls += part->draw_calls;
    sum->dom_nodes += part->dom_nodes;
}

static seam_service_stats sum_service(const seam_service_entry *service)
{
    const char *name = service->table.name;
    const size_t prefix = strlen(SERVICE_PREFIX);
    seam_service_stats stats = {
        .name = name,
        .type = strncmp(name, SERVICE_PREFIX, prefix) == 0 ? name + prefix : name,
        .layers = service->stats,
        .layer_count = service->table.layer_count,
    };
    for (uint32_t i = 0; i < stats.layer_count; i++) {
        add_cost(&stats.cost, &stats.layers[i].cost);
    }
    return stats;
}

void seam_layers_sum_stats(seam_layers *layers)
{
    seam_frame_stats *stats = &layers->stats;
    stats->services = layers->service_stats;
    stats->service_count = layers->service_count;
    stats->total = (seam_draw_cost){0};
    for (uint32_t i = 0; i < layers->service_count; i++) {
        layers->service_stats[i] = sum_service(&layers->services[i]);
        add_cost(&stats->total, &layers->service_stats[i].cost);
    }
}

/// Adds a frame whose layers are measured to the history. Times are in seconds.
static void record_frame(seam_layers *layers, double start, double compose_time)
{
    seam_layers_sum_stats(layers);
    seam_frame_stats *stats = &layers->stats;
    const double frame_time = stats->frames > 0 ? start - layers->last_frame_start : 0;
    layers->last_frame_start = start;
    stats->compose_milliseconds = (float)(compose_time * 1000);
    stats->history[stats->head] = (seam_frame_sample){
        .frame_milliseconds = (float)(frame_time * 1000),
        .draw_milliseconds = stats->total.milliseconds + stats->compose_milliseconds,
        .draw_calls = stats->total.draw_calls,
    };
    stats->head = (stats->head + 1) % SEAM_STATS_HISTORY;
    stats->frames++;
}

void seam_layers_enable_stats(seam_layers *layers, bool enabled)
{
    if (layers->measuring == enabled) {
        return;
    }
    layers->measuring = enabled;
    layers->stats = (seam_frame_stats){0};
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        const seam_layer_origin origin = layers->origins[i];
        seam_layer_stats *stats = &layers->services[origin.service].stats[origin.layer];
        stats->visible = false;
        stats->cost = (seam_draw_cost){0};
    }
    seam_layers_sum_stats(layers);
}

const seam_frame_stats *seam_layers_stats(const seam_layers *layers)
{
    return &layers->stats;
}

// ---- Drawing ----

static double now(const seam_layers *layers)
{
    return layers->measuring ? layers->desc.clock(layers->desc.clock_user) : 0;
}

static void record_layer(seam_layer_stats *stats, const seam_layer_report *report, double seconds)
{
    stats->visible = !report->empty;
    stats->cost = (seam_draw_cost){(float)(seconds * 1000), report->entities, report->draw_calls,
                                   report->dom_nodes};
}

static bool draw_layer(seam_layers *layers, uint32_t place)
{
    seam_layer *layer = &layers->stack[place];
    const seam_layer_origin origin = layers->origins[place];
    const seam_service_entry *service = &layers->services[origin.service];

    seam_layer_report report = {.wants_stats = layers->measuring};
    seam_error cause;
    const double start = now(layers);
    const double traced_start = seam_trace_begin(&layers->desc.context.tracer);
    const bool drawn =
        service->table.draw(service->table.self, origin.layer, &report, seam_adapter_error(&cause));
    seam_trace_end(&layers->desc.context.tracer, "frame", layer->label, traced_start);
    if (!drawn) {
        report = (seam_layer_report){.empty = true};
    }
    if (layers->measuring) {
        record_layer(&service->stats[origin.layer], &report, now(layers) - start);
    }
    if (report.empty != layer->report.empty || (!report.empty && !report.unchanged)) {
        layers->restacked = true;
    }
    layer->report = report;
    return drawn || seam_layers_blame(layers, layer->label, "be drawn", &cause);
}

static bool compose(seam_layers *layers)
{
    const double start = seam_trace_begin(&layers->desc.context.tracer);
    seam_error cause;
    if (!layers->host.compose(layers->host.self, layers->stack, layers->layer_count,
                              layers->restacked, seam_adapter_error(&cause))) {
        return seam_layers_blame(layers, "the layer host", "compose", &cause);
    }
    layers->restacked = false;
    seam_trace_end(&layers->desc.context.tracer, "render", "Composite", start);
    return true;
}

bool seam_layers_draw(seam_layers *layers)
{
    if (!layers->mounted) {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "the layers are not mounted; call seam_layers_mount first");
    }
    if (!seam_layers_apply_size(layers)) {
        return false;
    }
    if (layers->size.pixel_width == 0 || layers->size.pixel_height == 0) {
        return true;
    }
    const double start = now(layers);
    bool drawn = true;
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        drawn = draw_layer(layers, i) && drawn;
    }
    const double compose_start = now(layers);
    const bool composed = compose(layers);
    if (layers->measuring) {
        record_frame(layers, start, now(layers) - compose_start);
    }
    return drawn && composed;
}
