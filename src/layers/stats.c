// Only layers are measured. Every other figure is their sum, so none can disagree.
#include "layers/layers.h"

#include <string.h>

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

void seam_layers_record_frame(seam_layers *layers, double start, double compose_time)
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
