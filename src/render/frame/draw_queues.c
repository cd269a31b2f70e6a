// Fills and sorts the queues of a draw list. Threads cull slices of the meshes side by side.
#include "render/frame/draw_list.h"
#include "render/objects/mesh/nodes.h"
#include "render/objects/resources/resources.h"

#include <math.h>
#include <string.h>

static void sort_queue(seam_draw_queue *queue, seam_draw_item **spare)
{
    seam_draw_item *sorted = seam_radix_sort(queue->items, *spare, queue->count, sizeof *sorted);
    if (sorted != queue->items) {
        *spare = queue->items;
        queue->items = sorted;
    }
}

typedef struct culling {
    const seam_draw_list *list;
    const seam_nodes *nodes;
    const seam_render_resources *resources;
    uint32_t slice_size;
    seam_draw_queues found[SEAM_MOST_SLICES];
} culling;

/// A slice has no more items than slots, so it writes them from the place of its first slot on.
static void cull_slice(void *user, uint32_t slice, uint32_t worker)
{
    (void)worker;
    culling *work = user;
    const uint32_t slot_count = work->nodes->pool.slot_count;
    const uint32_t first = slice * work->slice_size;
    const uint32_t end =
        slot_count - first > work->slice_size ? first + work->slice_size : slot_count;
    const seam_draw_queues *all = &work->list->queues;
    work->found[slice] = (seam_draw_queues){
        {all->opaque.items + first}, {all->blended.items + first}, {INFINITY, -INFINITY}};
    seam_cull(&work->list->volumes, work->nodes, work->resources, first, end, &work->found[slice]);
}

static void append_queue(seam_draw_queue *queue, const seam_draw_queue *more)
{
    memmove(queue->items + queue->count, more->items, more->count * sizeof *more->items);
    queue->count += more->count;
}

void seam_draw_list_fill_queues(seam_draw_list *list, const seam_nodes *nodes,
                                const seam_render_resources *resources, seam_jobs *jobs)
{
    culling work = {list, nodes, resources, seam_slice_size(nodes->pool.slot_count)};
    const uint32_t slice_count = (nodes->pool.slot_count + work.slice_size - 1) / work.slice_size;
    seam_jobs_run(jobs, slice_count, cull_slice, &work);

    seam_draw_queues *all = &list->queues;
    *all = (seam_draw_queues){{all->opaque.items}, {all->blended.items}, {INFINITY, -INFINITY}};
    for (const seam_draw_queues *found = work.found; found < work.found + slice_count; found++) {
        append_queue(&all->opaque, &found->opaque);
        append_queue(&all->blended, &found->blended);
        all->casters.nearest = fminf(all->casters.nearest, found->casters.nearest);
        all->casters.furthest = fmaxf(all->casters.furthest, found->casters.furthest);
    }
    sort_queue(&all->opaque, &list->spare_items);
    sort_queue(&all->blended, &list->spare_items);
}
