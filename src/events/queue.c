#include "events/queue.h"

void seam_queue_allow(seam_queue *queue, uint32_t allowance)
{
    const uint32_t capacity = queue->filling->capacity;
    const uint32_t most = allowance < capacity ? allowance : capacity;
    queue->allowance = allowance;
    queue->limit = most != 0 ? queue->first + most : queue->first;
    seam_queue_disturb(queue);
}

static void fill_wave(seam_queue *queue, seam_wave *wave, uint32_t allowance)
{
    seam_arena_reset(&wave->arena);
    queue->filling = wave;
    queue->first = queue->end = wave->messages;
    seam_queue_allow(queue, allowance);
}

const seam_queued_message *seam_queue_turn(seam_queue *queue)
{
    const seam_queued_message *full = queue->first;
    fill_wave(queue, &queue->waves[queue->filling == &queue->waves[0]],
              queue->allowance - seam_queue_count(queue));
    return full;
}

void seam_queue_restart(seam_queue *queue)
{
    // Always starting with the same wave lets the same frame reuse the same memory.
    fill_wave(queue, &queue->waves[0], SEAM_MAX_CASCADE);
    queue->end_at_rest = queue->end;
}

void seam_queue_open(seam_queue *queue, seam_allocator allocator)
{
    *queue = (seam_queue){.waves = {{.arena = {allocator}}, {.arena = {allocator}}}};
    seam_queue_restart(queue);
}

void seam_queue_release(seam_queue *queue, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < SEAM_COUNT(queue->waves); i++) {
        seam_free(allocator, queue->waves[i].messages);
        seam_arena_release(&queue->waves[i].arena);
    }
}

bool seam_queue_reserve(seam_queue *queue, const seam_allocator *allocator)
{
    if (queue->end < queue->limit) {
        return true;
    }
    seam_wave *wave = queue->filling;
    const uint32_t count = seam_queue_count(queue);
    if (!seam_reserve(allocator, &wave->messages, &wave->capacity, count + 1,
                      sizeof *wave->messages)) {
        return false;
    }
    queue->first = wave->messages;
    queue->end = wave->messages + count;
    seam_queue_allow(queue, queue->allowance);
    return true;
}

uint32_t seam_queue_inline_words(const seam_type *type)
{
    const bool fits = type->size % 4 == 0 && type->size <= sizeof(seam_queued_payload);
    return fits && !seam_type_owns_memory(type) ? type->size / 4 : 0;
}
