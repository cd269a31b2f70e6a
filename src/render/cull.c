// Decides for each mesh which passes draw it, and at what level of detail.
#include "render/draw_list.h"

#include <string.h>

/// How far a coarser level may stray from the true surface, in pixels or in texels of the shadow.
static const float TOLERANCE = 0.5F;

static bool is_in_view(const seam_view_volume *view, const seam_node_bounds *bounds, float *depth)
{
    const seam_vec3 offset = seam_vec3_subtract(bounds->centre, view->axes.eye);
    const float across = fabsf(seam_vec3_dot(offset, view->axes.right));
    const float above = fabsf(seam_vec3_dot(offset, view->axes.up));
    *depth = seam_vec3_dot(offset, view->axes.forward);
    return across * view->side.x + *depth * view->side.y <= bounds->radius &&
           above * view->top.x + *depth * view->top.y <= bounds->radius &&
           *depth + bounds->radius >= view->near_distance &&
           *depth - bounds->radius <= view->far_distance;
}

static bool is_in_shadow_map(const seam_shadow_volume *shadow, const seam_node_bounds *bounds)
{
    const float reach = shadow->extent + bounds->radius;
    return fabsf(seam_vec3_dot(bounds->centre, shadow->right) - shadow->centre.x) <= reach &&
           fabsf(seam_vec3_dot(bounds->centre, shadow->up) - shadow->centre.y) <= reach;
}

static void include_caster(seam_depth_range *range, const seam_shadow_volume *shadow,
                           const seam_node_bounds *bounds)
{
    const float depth = seam_vec3_dot(bounds->centre, shadow->forward);
    const float nearest = depth - bounds->radius;
    const float furthest = depth + bounds->radius;
    range->nearest = nearest < range->nearest ? nearest : range->nearest;
    range->furthest = furthest > range->furthest ? furthest : range->furthest;
}

/// The coarsest level that looks right where a pixel or texel is `sample_size` across.
static uint8_t level_for(const seam_shared_form *form, const seam_node_bounds *bounds,
                         float sample_size)
{
    const float curvature = bounds->curvature * bounds->radius;
    uint32_t level = form->level_count - 1;
    while (level > 0 && form->levels[level].error * curvature > TOLERANCE * sample_size) {
        level--;
    }
    return (uint8_t)level;
}

static void choose_levels(seam_draw_item *item, const seam_volumes *volumes,
                          const seam_shared_form *form, const seam_node_bounds *bounds, float depth)
{
    if (item->shadow_level != SEAM_NOT_DRAWN) {
        item->shadow_level = level_for(form, bounds, volumes->shadow.texel_size);
    }
    if (item->view_level != SEAM_NOT_DRAWN) {
        item->view_level =
            level_for(form, bounds, volumes->view.pixel_size * (depth - bounds->radius));
        // A surface coarser than its own caster would lie inside it, in its own shadow.
        if ((bounds->flags & SEAM_NODE_RECEIVES) && item->view_level > item->shadow_level) {
            item->view_level = item->shadow_level;
        }
    }
}

/// The shadow's level comes last, so that a batch of the camera's stays in one piece.
static uint64_t opaque_order(const seam_draw_item *item, const seam_node_bounds *bounds)
{
    const uint64_t mirrored = (bounds->flags & SEAM_NODE_MIRRORED) != 0;
    const uint64_t receives = (bounds->flags & SEAM_NODE_RECEIVES) != 0;
    return (uint64_t)bounds->material << 37 | (uint64_t)bounds->form << 10 | mirrored << 9 |
           receives << 8 | (uint64_t)item->view_level << 4 | item->shadow_level;
}

/// The bits of a float, arranged to fall as the float rises.
static uint64_t blended_order(float depth)
{
    const uint32_t sign = 1U << 31;
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return (bits & sign) ? bits : ~(bits | sign);
}

static void enqueue(seam_draw_queue *queue, seam_draw_item item)
{
    queue->items[queue->count++] = item;
    queue->varying_bits |= item.order ^ queue->items[0].order;
}

void seam_draw_list_cull(seam_draw_list *list, seam_nodes *nodes,
                         const seam_render_resources *resources)
{
    // Copies, which the compiler can keep in registers across the stores below.
    const seam_volumes volumes = list->volumes;
    seam_draw_queue opaque = {.items = list->opaque_queue.items};
    seam_draw_queue blended = {.items = list->blended_queue.items};
    seam_depth_range casters = {INFINITY, -INFINITY};
    const uint32_t casts = volumes.shadow.extent > 0 ? SEAM_NODE_CASTS : 0;

    for (uint32_t slot = 0; slot < nodes->pool.slot_count; slot++) {
        if (!seam_nodes_prepare(nodes, slot)) {
            continue;
        }
        const seam_node_bounds *bounds = &nodes->bounds[slot];
        float depth = 0;
        const bool seen = is_in_view(&volumes.view, bounds, &depth);
        const bool casting = (bounds->flags & casts) && is_in_shadow_map(&volumes.shadow, bounds);
        if (!seen && !casting) {
            continue;
        }
        seam_draw_item item = {
            .slot = slot,
            .flags = (uint16_t)bounds->flags,
            .view_level = seen ? 0 : SEAM_NOT_DRAWN,
            .shadow_level = casting ? 0 : SEAM_NOT_DRAWN,
        };
        if (casting) {
            include_caster(&casters, &volumes.shadow, bounds);
        }
        if (bounds->curvature > 0) {
            choose_levels(&item, &volumes, seam_resources_form(resources, bounds->form), bounds,
                          depth);
        }
        if (seen && (bounds->flags & SEAM_NODE_BLENDED)) {
            item.order = blended_order(depth);
            enqueue(&blended, item);
        } else {
            item.order = opaque_order(&item, bounds);
            enqueue(&opaque, item);
        }
    }
    list->opaque_queue = opaque;
    list->blended_queue = blended;
    list->caster_depths = casters;
}
