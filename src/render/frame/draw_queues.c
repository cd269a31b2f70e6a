// Fills and sorts the queues of a draw list. Threads cull slices of the meshes side by side.
#include "render/frame/draw_list.h"
#include "render/objects/mesh/nodes.h"
#include "render/objects/resources/resources.h"

#include <math.h>
#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

static void sort_by_digit(const seam_draw_item *items, uint32_t count, uint32_t shift,
                          seam_draw_item *sorted)
{
    uint32_t places[DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[(items[i].order >> shift) % DIGIT_VALUES]++;
    }
    uint32_t next = 0;
    for (uint32_t digit = 0; digit < DIGIT_VALUES; digit++) {
        const uint32_t size = places[digit];
        places[digit] = next;
        next += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[places[(items[i].order >> shift) % DIGIT_VALUES]++] = items[i];
    }
}

/// A stable radix sort over only the bits that vary: one to three passes for most scenes.
static void sort_queue(seam_draw_queue *queue, seam_draw_item **spare)
{
    uint64_t unsorted_bits = 0;
    for (uint32_t i = 1; i < queue->count; i++) {
        unsorted_bits |= queue->items[i].order ^ queue->items[0].order;
    }
    while (unsorted_bits != 0) {
        const uint32_t shift = (uint32_t)__builtin_ctzll(unsorted_bits);
        seam_draw_item *sorted = *spare;
        sort_by_digit(queue->items, queue->count, shift, sorted);
        *spare = queue->items;
        queue->items = sorted;
        unsorted_bits &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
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
