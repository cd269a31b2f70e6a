#include "render/frame/draw_list.h"

#include "layers/internal.h"
#include "math/internal.h"
#include "render/effects/instances.h"
#include "render/frame/volumes.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/shaders.h"
#include "render/renderer.h"

#include <string.h>

enum {
    /// Sorted items lie scattered in memory, so each is fetched this many turns before its own.
    FETCH_AHEAD = 12,
    /// With more than one in this many meshes touched, building anew beats patching.
    PATCH_SHARE = 16,
};

void seam_draw_list_release(seam_draw_list *list, const seam_allocator *allocator)
{
    seam_free(allocator, list->queues.opaque.items);
    seam_free(allocator, list->queues.blended.items);
    seam_free(allocator, list->spare_items);
    seam_free(allocator, list->matrices);
    seam_free(allocator, list->colors);
    seam_free(allocator, list->slots);
    seam_free(allocator, list->opaque.items);
    seam_free(allocator, list->blended.items);
    seam_free(allocator, list->shadow.items);
}

static bool reserve(seam_draw_list *list, const seam_handle_pool *pool,
                    const seam_handle_pool *sets, const seam_allocator *allocator)
{
    uint64_t instance_count = pool->live_count;
    SEAM_FOR_EACH_LIVE (const seam_instance_set, set, sets) {
        instance_count += set->capacity;
    }
    const seam_parallel_array instances[] = {
        SEAM_PARALLEL(list->matrices), SEAM_PARALLEL(list->colors), SEAM_PARALLEL(list->slots)};
    const seam_parallel_array arrays[] = {
        SEAM_PARALLEL(list->queues.opaque.items), SEAM_PARALLEL(list->queues.blended.items),
        SEAM_PARALLEL(list->spare_items),         SEAM_PARALLEL(list->opaque.items),
        SEAM_PARALLEL(list->blended.items),       SEAM_PARALLEL(list->shadow.items),
    };
    return instance_count <= UINT32_MAX &&
           seam_reserve_parallel(instances, SEAM_COUNT(instances), &list->instance_capacity,
                                 (uint32_t)instance_count, allocator) &&
           seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &list->capacity, pool->slot_count,
                                 allocator);
}

// ---- Instance sets ----

static bool reads_alpha(const seam_renderer *renderer, uint32_t mesh)
{
    const seam_node_traits *traits = &renderer->nodes.traits[mesh];
    return (traits->flags & SEAM_NODE_BLENDED) ||
           seam_resources_material(renderer->resources, traits->material)->key.alpha_cutoff > 0;
}

static void write_instance_set(seam_renderer *renderer, const seam_instance_set *set)
{
    seam_draw_list *list = renderer->draw_list;
    const seam_nodes *nodes = &renderer->nodes;
    const uint32_t flags = nodes->traits[set->mesh].flags;
    seam_mat4 matrix = seam_mat4_identity();
    if (flags & SEAM_NODE_HAS_SIZE) {
        seam_nodes_drawn_matrix(nodes, set->mesh, flags, &matrix);
    }
    const seam_lane_matrix placing = seam_lane_matrix_load(&matrix);
    const seam_lanes tint = seam_lanes_load(&nodes->colors[set->mesh]);
    const seam_lanes least = {0, 0, 0, reads_alpha(renderer, set->mesh) ? 0 : 1};
    for (uint32_t i = 0; i < set->count; i++) {
        const seam_lanes color = seam_lanes_max(tint * seam_lanes_load(&set->colors[i]), least);
        memcpy(&list->colors[set->first_instance + i], &color, sizeof color);
        seam_lane_matrix_store(
            seam_lane_matrix_multiply(placing, seam_lane_matrix_load(&set->matrices[i])),
            &list->matrices[set->first_instance + i]);
    }
}

static void write_instance_sets(seam_renderer *renderer)
{
    seam_draw_list *list = renderer->draw_list;
    list->set_instance_count = 0;
    SEAM_FOR_EACH_LIVE (seam_instance_set, set, &renderer->instance_sets) {
        if (!set->is_written || set->first_instance != list->set_instance_count ||
            seam_nodes_is_touched(&renderer->nodes, set->mesh)) {
            set->first_instance = list->set_instance_count;
            set->is_written = true;
            write_instance_set(renderer, set);
        }
        list->set_instance_count += set->count;
    }
}

// ---- Batching ----

static void add_batch(seam_batch_list *batches, seam_batch batch, seam_render_stats *stats)
{
    if (batches->count > 0) {
        seam_batch *last = &batches->items[batches->count - 1];
        if (last->geometry == batch.geometry && last->material == batch.material &&
            last->flags == batch.flags &&
            last->first_instance + last->instance_count == batch.first_instance) {
            last->instance_count += batch.instance_count;
            return;
        }
    }
    batches->items[batches->count++] = batch;
    stats->batches++;
}

static bool shines(const seam_renderer *renderer, const seam_material_key *key)
{
    return key->emissive.r > 0 || key->emissive.g > 0 || key->emissive.b > 0 ||
           seam_shaders_write(renderer, key->shader, SEAM_SHADER_EMISSION, 3);
}

static bool glows(const seam_renderer *renderer, const seam_material_key *key)
{
    const seam_draw_list *list = renderer->draw_list;
    return list->has_glow && (key->glows || (list->emissive_glows && shines(renderer, key)));
}

static bool is_additive(const seam_renderer *renderer, const seam_material_key *key)
{
    return key->blending == SEAM_BLEND_ADD ||
           (key->shader != 0 && seam_shaders_get(renderer, key->shader)->program.is_additive);
}

/// Adds the instances of `batch`, all like `item`, to the passes that draw them.
static void add_run(seam_renderer *renderer, seam_batch_list *view_batches,
                    const seam_draw_item *item, seam_batch batch)
{
    seam_draw_list *list = renderer->draw_list;
    const seam_node_traits *traits = &renderer->nodes.traits[item->slot];
    const seam_shared_material *material =
        seam_resources_material(renderer->resources, traits->material);
    const seam_shared_geometry *geometry =
        seam_resources_geometry(renderer->resources, traits->geometry);
    const uint32_t count = batch.instance_count;
    batch.material = material->resource;
    batch.flags ^= (item->flags & SEAM_NODE_MIRRORED) ? SEAM_BATCH_MIRRORED : 0;
    if (item->shadow_level != SEAM_NOT_DRAWN) {
        batch.geometry = geometry->levels[item->shadow_level].geometry;
        add_batch(&list->shadow, batch, &list->stats);
        list->stats.shadow_casters += count;
        list->stats.triangles +=
            (uint64_t)count * geometry->levels[item->shadow_level].triangle_count;
    }
    if (item->view_level != SEAM_NOT_DRAWN) {
        batch.geometry = geometry->levels[item->view_level].geometry;
        batch.flags |= (item->flags & SEAM_NODE_RECEIVES) ? SEAM_BATCH_RECEIVES_SHADOW : 0;
        batch.flags |= glows(renderer, &material->key) ? SEAM_BATCH_GLOWS : 0;
        if (item->flags & SEAM_NODE_BLENDED) {
            batch.flags |= is_additive(renderer, &material->key) ? SEAM_BATCH_ADDITIVE : 0;
            batch.flags |= (item->flags & SEAM_NODE_ON_TOP) ? SEAM_BATCH_ON_TOP : 0;
        }
        add_batch(view_batches, batch, &list->stats);
        list->stats.instances += count;
        list->stats.triangles +=
            (uint64_t)count * geometry->levels[item->view_level].triangle_count;
    }
}

static seam_batch batch_of_set(const seam_instance_set *set)
{
    return (seam_batch){.first_instance = set->first_instance,
                        .instance_count = set->count,
                        .flags = set->is_mirrored ? SEAM_BATCH_MIRRORED : 0};
}

static void batch_queue(seam_renderer *renderer, const seam_draw_queue *queue,
                        seam_batch_list *batches)
{
    seam_draw_list *list = renderer->draw_list;
    const bool is_opaque = batches == &list->opaque;
    for (uint32_t done = 0; done < queue->count;) {
        const seam_draw_item *first = &queue->items[done];
        const bool is_instanced = first->flags & SEAM_NODE_INSTANCED;
        seam_batch run = {.first_instance = list->instance_count};
        // Blended meshes of equal order are equally far, but need not be alike.
        do {
            queue->items[done].first_instance = list->instance_count;
            list->instance_count += queue->items[done++].count;
        } while (is_opaque && !is_instanced && done < queue->count &&
                 queue->items[done].order == first->order);
        run.instance_count = list->instance_count - run.first_instance;
        add_run(renderer, batches, first,
                is_instanced ? batch_of_set(seam_instance_set_of(&renderer->instance_sets,
                                                                 &renderer->nodes, first->slot))
                             : run);
    }
}

// ---- Writing instances ----

/// Where the mesh has kept its instance, only what has changed is written.
static inline void write_instance(const seam_draw_list *list, const seam_nodes *nodes,
                                  uint32_t slot, uint32_t flags, uint32_t instance)
{
    const bool is_new = instance >= list->kept_count || list->slots[instance] != slot;
    if (is_new || nodes->touched[slot]) {
        seam_nodes_drawn_matrix(nodes, slot, flags, &list->matrices[instance]);
    }
    if (is_new || nodes->recolored[slot]) {
        list->colors[instance] = nodes->colors[slot];
        list->slots[instance] = slot;
        nodes->instances[slot] = instance;
    }
}

/// How many items of a sorted queue begin before an instance.
static uint32_t count_before(const seam_draw_queue *queue, uint32_t instance)
{
    uint32_t low = 0;
    for (uint32_t high = queue->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (queue->items[middle].first_instance < instance) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Writes the items that begin at an instance from `first` up to `end`.
static void write_items(const seam_renderer *renderer, const seam_draw_queue *queue, uint32_t first,
                        uint32_t end)
{
    // Copies, whose pointers stay in registers across the stores.
    const seam_draw_list list = *renderer->draw_list;
    const seam_nodes nodes = renderer->nodes;
    const uint32_t end_item = count_before(queue, end);
    for (uint32_t index = count_before(queue, first); index < end_item; index++) {
        const seam_draw_item item = queue->items[index];
        if (index + FETCH_AHEAD < end_item) {
            seam_nodes_prefetch(&nodes, queue->items[index + FETCH_AHEAD].slot);
        }
        for (uint32_t i = 0; i < item.count; i++) {
            if (i != 0) {
                seam_prefetch_ahead(seam_nodes_at(&nodes, item.slot + i));
            }
            seam_prefetch_ahead(&list.matrices[item.first_instance + i]);
            write_instance(&list, &nodes, item.slot + i, item.flags, item.first_instance + i);
        }
    }
}

static void write_slice(void *user, uint32_t slice, uint32_t worker)
{
    (void)worker;
    const seam_renderer *renderer = user;
    const seam_draw_list *list = renderer->draw_list;
    const uint32_t size = seam_slice_size(list->instance_count - list->set_instance_count);
    const uint32_t first = list->set_instance_count + slice * size;
    write_items(renderer, &list->queues.opaque, first, first + size);
    write_items(renderer, &list->queues.blended, first, first + size);
}

static void rebuild(seam_renderer *renderer)
{
    seam_draw_list *list = renderer->draw_list;
    seam_jobs *jobs = seam_device_jobs(renderer->device);
    seam_draw_list_fill_queues(list, &renderer->nodes, renderer->resources, jobs);
    list->instance_count = list->set_instance_count;
    list->opaque.count = 0;
    list->blended.count = 0;
    list->shadow.count = 0;
    list->stats = (seam_render_stats){0};
    batch_queue(renderer, &list->queues.opaque, &list->opaque);
    batch_queue(renderer, &list->queues.blended, &list->blended);
    const uint32_t count = list->instance_count - list->set_instance_count;
    const uint32_t size = seam_slice_size(count);
    seam_jobs_run(jobs, (count + size - 1) / size, write_slice, renderer);
}

// ---- Patching ----

static const seam_draw_item *find_item(const seam_draw_queue *queue, uint32_t slot)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        if (slot - queue->items[i].slot < queue->items[i].count) {
            return &queue->items[i];
        }
    }
    return NULL;
}

/// Rewrites one mesh's instance where it is. Returns false when it now belongs somewhere else.
static bool patch_mesh(seam_draw_list *list, const seam_nodes *nodes,
                       const seam_render_resources *resources, uint32_t slot)
{
    // A blended mesh that moves may change places with any other.
    if (nodes->traits[slot].flags & SEAM_NODE_BLENDED) {
        return false;
    }
    seam_draw_item opaque[SEAM_LANES];
    seam_draw_item blended[SEAM_LANES];
    seam_draw_queues found = {{opaque}, {blended}, list->queues.casters};
    const uint32_t first = slot - slot % SEAM_LANES;
    seam_cull(&list->volumes, nodes, resources, first, first + SEAM_LANES, &found);
    list->queues.casters = found.casters;

    const seam_draw_item *now = find_item(&found.opaque, slot);
    const uint32_t instance = nodes->instances[slot];
    const uint32_t place = count_before(&list->queues.opaque, instance + 1);
    const seam_draw_item *before = place != 0 ? &list->queues.opaque.items[place - 1] : NULL;
    if (before == NULL || slot - before->slot >= before->count) {
        return now == NULL;
    }
    if (now == NULL || now->order != before->order) {
        return false;
    }
    write_instance(list, nodes, slot, now->flags, instance);
    return true;
}

/// While the view rests and few meshes move, the others cost nothing.
static bool patch(seam_draw_list *list, const seam_nodes *nodes,
                  const seam_render_resources *resources)
{
    if (seam_nodes_count_touched(nodes) > nodes->pool.slot_count / PATCH_SHARE) {
        return false;
    }
    uint32_t slot = seam_nodes_next_touched(nodes, 0);
    while (slot != SEAM_NO_SLOT && patch_mesh(list, nodes, resources, slot)) {
        slot = seam_nodes_next_touched(nodes, slot + 1);
    }
    return slot == SEAM_NO_SLOT;
}

bool seam_draw_list_update(seam_renderer *renderer, const seam_volumes *volumes)
{
    seam_draw_list *list = renderer->draw_list;
    seam_nodes *nodes = &renderer->nodes;
    if (!reserve(list, &nodes->pool, &renderer->instance_sets, &renderer->context.allocator)) {
        return false;
    }
    write_instance_sets(renderer);
    list->kept_count = renderer->draw_list_is_reusable ? list->instance_count : 0;
    if (!renderer->draw_list_is_reusable ||
        !seam_same_bytes(&list->volumes, volumes, sizeof *volumes) ||
        !patch(list, nodes, renderer->resources)) {
        list->volumes = *volumes;
        rebuild(renderer);
        renderer->draw_list_is_reusable = true;
    }
    seam_nodes_forget_touches(nodes);
    return true;
}
