// Decides which passes draw each mesh, and at what level of detail, for four meshes at a time.
#include "math/internal.h"
#include "render/frame/draw_list.h"
#include "render/frame/volumes.h"
#include "render/objects/mesh/nodes.h"
#include "render/objects/resources/resources.h"

#include <math.h>
#include <string.h>

enum {
    FETCH_AHEAD = 256
};

/// Four spheres against the two volumes.
typedef struct sightings {
    seam_int_lanes in_view, in_shadow_map;
    seam_lanes depth; ///< Of each centre, along the view.
} sightings;

static inline seam_lanes along(const seam_lane_matrix *points, seam_vec3 axis)
{
    return points->x * axis.x + points->y * axis.y + points->z * axis.z;
}

/// `spheres` holds the centres in x, y and z, and the radii in w.
static inline sightings look_for(const seam_volumes *volumes, const seam_lane_matrix *spheres)
{
    const seam_view_volume *view = &volumes->view;
    const seam_lane_matrix offsets = {spheres->x - view->axes.eye.x, spheres->y - view->axes.eye.y,
                                      spheres->z - view->axes.eye.z};
    const seam_lanes depth = along(&offsets, view->axes.forward);
    const seam_lanes past_side = seam_lanes_abs(along(&offsets, view->axes.right)) * view->side.x +
                                 depth * view->side.y - view->side.z;
    const seam_lanes past_top = seam_lanes_abs(along(&offsets, view->axes.up)) * view->top.x +
                                depth * view->top.y - view->top.z;
    const seam_lanes past_ends =
        seam_lanes_max(view->near_distance - depth, depth - view->far_distance);

    const seam_shadow_volume *shadow = &volumes->shadow;
    const seam_lanes from_middle =
        seam_lanes_max(seam_lanes_abs(along(spheres, shadow->right) - shadow->centre.x),
                       seam_lanes_abs(along(spheres, shadow->up) - shadow->centre.y));
    return (sightings){
        .in_view = seam_lanes_max(seam_lanes_max(past_side, past_top), past_ends) <= spheres->w,
        .in_shadow_map = from_middle - shadow->extent <= spheres->w,
        .depth = depth,
    };
}

/// See SEAM_DETAIL_BANDS. A sample of no size, as at the eye, gives the last band.
static inline seam_int_lanes detail_bands(seam_lanes curvature, seam_lanes sample_size)
{
    const seam_int_lanes first_bits = (seam_int_lanes){0} + SEAM_FIRST_BAND_BITS;
    const seam_lanes least = (seam_lanes)(first_bits << SEAM_BAND_SHIFT);
    const seam_lanes most = (seam_lanes)((first_bits + SEAM_DETAIL_BANDS - 1) << SEAM_BAND_SHIFT);
    const seam_lanes samples = curvature / seam_lanes_max(sample_size, seam_lanes_repeat(1e-20F));
    const seam_lanes within = seam_lanes_max(seam_lanes_min(samples, most), least);
    return ((seam_int_lanes)within >> SEAM_BAND_SHIFT) - first_bits;
}

/// The levels of detail of four meshes in the two passes.
typedef struct level_lanes {
    seam_int_lanes view, shadow;
} level_lanes;

static inline level_lanes choose_levels(const seam_volumes *volumes,
                                        const seam_shared_geometry *geometries,
                                        seam_int_lanes geometry_slots, seam_lanes curvature,
                                        seam_lanes nearest)
{
    const seam_int_lanes view =
        detail_bands(curvature, nearest * volumes->view.pixel_growth + volumes->view.pixel_size);
    const seam_int_lanes shadow =
        detail_bands(curvature, seam_lanes_repeat(volumes->shadow.texel_size));
    const uint8_t *a = geometries[geometry_slots[0]].level_for_band;
    const uint8_t *b = geometries[geometry_slots[1]].level_for_band;
    const uint8_t *c = geometries[geometry_slots[2]].level_for_band;
    const uint8_t *d = geometries[geometry_slots[3]].level_for_band;
    return (level_lanes){
        {a[view[0]], b[view[1]], c[view[2]], d[view[3]]},
        {a[shadow[0]], b[shadow[1]], c[shadow[2]], d[shadow[3]]},
    };
}

/// The bits of a float, arranged to fall as the float rises.
static uint64_t blended_order(float depth)
{
    return (uint32_t)~seam_float_order(depth);
}

/// Whether meshes that start at `item` can join the last of the queue.
static inline bool continues(const seam_draw_queue *queue, const seam_draw_item *item)
{
    const seam_draw_item *last = &queue->items[queue->count - 1];
    return last->order == item->order && last->slot + last->count == item->slot &&
           last->flags == item->flags && (item->flags & SEAM_NODE_INSTANCED) == 0;
}

static inline void enqueue_opaque(seam_draw_queue *queue, seam_draw_item item)
{
    if (queue->count != 0 && continues(queue, &item)) {
        queue->items[queue->count - 1].count += item.count;
    } else {
        queue->items[queue->count++] = item;
    }
}

static inline seam_int_lanes like_first(seam_int_lanes lanes)
{
    return lanes == lanes[0];
}

/// What one call works on. The compiler can keep a local copy in registers across the stores.
typedef struct culler {
    seam_volumes volumes;
    const seam_shared_geometry *geometries;
    const seam_node_traits *traits;
    int32_t casts; ///< SEAM_NODE_CASTS, or 0 when there is no shadow.
    seam_draw_queue opaque, blended;
    seam_lanes nearest_casters, furthest_casters;
    /// A group at this slot may lengthen the last opaque item, if it is sighted as the last group
    /// was. Only a group of like meshes with no levels of detail invites that.
    uint32_t run_end;
    seam_int_lanes run_in_view, run_in_shadow_map, run_casting;
} culler;

static inline void include_casters(culler *cull, const seam_lane_matrix *spheres,
                                   seam_int_lanes casting)
{
    const seam_lanes depth = along(spheres, cull->volumes.shadow.forward);
    // Where a mesh does not cast, all bits are set. That is a NaN, which both functions pass over.
    const seam_lanes nearest = (seam_lanes)((seam_int_lanes)(depth - spheres->w) | ~casting);
    const seam_lanes furthest = (seam_lanes)((seam_int_lanes)(depth + spheres->w) | ~casting);
    cull->nearest_casters = seam_lanes_min(nearest, cull->nearest_casters);
    cull->furthest_casters = seam_lanes_max(furthest, cull->furthest_casters);
}

static inline void enqueue_group(culler *cull, uint32_t first, const seam_lane_matrix *spheres,
                                 const sightings *sighted)
{
    const seam_lane_matrix traits = seam_lanes_transpose(&cull->traits[first]);
    const seam_int_lanes flags = (seam_int_lanes)traits.y;
    const seam_int_lanes drawable = (flags & SEAM_NODE_DRAWABLE) == SEAM_NODE_DRAWABLE;
    const seam_int_lanes seen = drawable & sighted->in_view;
    const seam_int_lanes casting = drawable & sighted->in_shadow_map & ((flags & cull->casts) != 0);
    include_casters(cull, spheres, casting);

    level_lanes levels = {{0}, {0}};
    const bool has_levels = seam_lanes_bits(drawable & (traits.x > 0)) != 0;
    if (has_levels) {
        levels =
            choose_levels(&cull->volumes, cull->geometries, (seam_int_lanes)traits.z & drawable,
                          traits.x * spheres->w, sighted->depth - spheres->w);
        const seam_int_lanes may_simplify = (flags & SEAM_NODE_DISPLACED) == 0;
        levels = (level_lanes){levels.view & may_simplify, levels.shadow & may_simplify};
    }
    levels.shadow |= ~casting & SEAM_NOT_DRAWN;
    // A surface coarser than its own caster would lie inside it, in its own shadow.
    const seam_int_lanes too_coarse =
        ((flags & SEAM_NODE_RECEIVES) != 0) & (levels.view > levels.shadow);
    levels.view = (levels.view & ~too_coarse) | (levels.shadow & too_coarse);
    levels.view |= ~seen & SEAM_NOT_DRAWN;

    // The shadow's level comes last in the order, so that a batch of the camera's stays whole.
    const seam_int_lanes manner =
        (flags & (SEAM_NODE_MIRRORED | SEAM_NODE_RECEIVES | SEAM_NODE_INSTANCED)) << 8 |
        levels.view << 4 | levels.shadow;
    const uint32_t blended = seam_lanes_bits(seen & ((flags & SEAM_NODE_BLENDED) != 0));
    const seam_int_lanes alike = like_first(manner) & like_first(flags) &
                                 like_first((seam_int_lanes)traits.z) &
                                 like_first((seam_int_lanes)traits.w) &
                                 ((flags & (SEAM_NODE_BLENDED | SEAM_NODE_INSTANCED)) == 0);
    const bool is_one_run = seam_lanes_bits(alike) == SEAM_ALL_LANES;
    if (is_one_run && !has_levels && seam_lanes_bits(seen | casting) != 0) {
        cull->run_end = first + SEAM_LANES;
        cull->run_in_view = sighted->in_view;
        cull->run_in_shadow_map = sighted->in_shadow_map;
        cull->run_casting = casting;
    }
    for (uint32_t rest = seam_lanes_bits(seen | casting) & (is_one_run ? 1 : SEAM_ALL_LANES);
         rest != 0; rest &= rest - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(rest);
        const seam_node_traits *mesh = &cull->traits[first + lane];
        seam_draw_item item = {
            .order = (uint64_t)mesh->material << 37 | (uint64_t)mesh->geometry << 11 |
                     (uint32_t)manner[lane],
            .slot = first + lane,
            .count = is_one_run ? SEAM_LANES : 1,
            .flags = (uint16_t)mesh->flags,
            .view_level = (uint8_t)levels.view[lane],
            .shadow_level = (uint8_t)levels.shadow[lane],
        };
        if (blended >> lane & 1) {
            item.order = blended_order(sighted->depth[lane]) |
                         (uint64_t)(mesh->flags & SEAM_NODE_ON_TOP) << 32;
            cull->blended.items[cull->blended.count++] = item;
        } else {
            enqueue_opaque(&cull->opaque, item);
        }
    }
}

static inline seam_int_lanes traits_at(const culler *cull, uint32_t slot)
{
    return (seam_int_lanes)seam_lanes_load(&cull->traits[slot]);
}

/// A crowd is mostly long runs, and comparing a group with the last costs less than judging it.
static inline bool lengthen_run(culler *cull, uint32_t first, const seam_lane_matrix *spheres,
                                const sightings *sighted)
{
    if (first != cull->run_end) {
        return false;
    }
    seam_int_lanes same = (sighted->in_view == cull->run_in_view) &
                          (sighted->in_shadow_map == cull->run_in_shadow_map);
    for (uint32_t slot = first; slot < first + SEAM_LANES; slot++) {
        same &= traits_at(cull, slot) == traits_at(cull, slot - SEAM_LANES);
    }
    if (seam_lanes_bits(same) != SEAM_ALL_LANES) {
        return false;
    }
    include_casters(cull, spheres, cull->run_casting);
    cull->opaque.items[cull->opaque.count - 1].count += SEAM_LANES;
    cull->run_end += SEAM_LANES;
    return true;
}

void seam_cull(const seam_volumes *volumes, const seam_nodes *nodes,
               const seam_render_resources *resources, uint32_t first, uint32_t end,
               seam_draw_queues *queues)
{
    culler cull = {
        .volumes = *volumes,
        .geometries = resources->geometries.pool.items,
        .traits = nodes->traits,
        .casts = volumes->shadow.extent > 0 ? SEAM_NODE_CASTS : 0,
        .opaque = queues->opaque,
        .blended = queues->blended,
        .nearest_casters = seam_lanes_repeat(queues->casters.nearest),
        .furthest_casters = seam_lanes_repeat(queues->casters.furthest),
        .run_end = SEAM_NO_SLOT,
    };
    const uint32_t shadow_lanes = cull.casts != 0 ? SEAM_ALL_LANES : 0;
    for (uint32_t slot = first; slot < end; slot += SEAM_LANES) {
        // Traits are read only now and then in a large world, which no processor would foresee.
        __builtin_prefetch(&nodes->traits[slot + FETCH_AHEAD < end ? slot + FETCH_AHEAD : slot]);
        seam_prefetch_ahead(&nodes->spheres[slot]);
        const seam_lane_matrix spheres = seam_lanes_transpose(&nodes->spheres[slot]);
        const sightings sighted = look_for(&cull.volumes, &spheres);
        const uint32_t in_sight = seam_lanes_bits(sighted.in_view) |
                                  (seam_lanes_bits(sighted.in_shadow_map) & shadow_lanes);
        if (in_sight != 0 && !lengthen_run(&cull, slot, &spheres, &sighted)) {
            enqueue_group(&cull, slot, &spheres, &sighted);
        }
    }
    queues->opaque = cull.opaque;
    queues->blended = cull.blended;
    for (uint32_t lane = 0; lane < SEAM_LANES; lane++) {
        queues->casters.nearest = fminf(queues->casters.nearest, cull.nearest_casters[lane]);
        queues->casters.furthest = fmaxf(queues->casters.furthest, cull.furthest_casters[lane]);
    }
}
