// One frame of the layers.
#include "layers/layers.h"

#include "base/internal.h"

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
        seam_layers_record_frame(layers, start, now(layers) - compose_start);
    }
    return drawn && composed;
}
