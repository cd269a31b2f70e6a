// The messages that listeners emit, until their turn comes.
//
// They queue in waves: one is delivered while its listeners fill the other. Swapping the two keeps
// the order, moves no payload that is being read, and needs memory only for the widest wave.
#ifndef SEAM_EVENTS_QUEUE_H
#define SEAM_EVENTS_QUEUE_H

#include "events/internal.h"

typedef union seam_queued_payload {
    /// A small payload that points to nothing is in the message.
    alignas(max_align_t) uint32_t words[4];
    const void *pointer; ///< Any other is in the wave's arena. NULL for none.
} seam_queued_payload;

typedef struct seam_queued_message {
    seam_event event; ///< Null asks for the entity to be forgotten.
    seam_entity entity;
    seam_queued_payload payload;
} seam_queued_message;

typedef struct seam_wave {
    seam_queued_message *messages;
    uint32_t capacity;
    seam_arena arena;
} seam_wave;

typedef struct seam_queue {
    // Of the wave that is filling.
    seam_queued_message *first, *end;
    /// Where its room ends or its allowance does, so that one comparison checks both.
    seam_queued_message *limit;
    uint32_t allowance; ///< How many it may hold before the cascade has passed its limit.
    seam_wave *filling;
    const void *end_at_rest; ///< Equal to `end` only while nothing has happened since a restart.

    seam_wave waves[2];
} seam_queue;

/// The queue must not move afterwards.
void seam_queue_open(seam_queue *queue, seam_allocator allocator);
void seam_queue_release(seam_queue *queue, const seam_allocator *allocator);

void seam_queue_allow(seam_queue *queue, uint32_t allowance);

/// Makes room for one more message, whatever the allowance.
bool seam_queue_reserve(seam_queue *queue, const seam_allocator *allocator);

/// Gives up the wave that was filling, whose messages last until the next turn.
const seam_queued_message *seam_queue_turn(seam_queue *queue);

/// Readies an empty queue for the next cascade.
void seam_queue_restart(seam_queue *queue);

/// How many words a payload takes in its message, or 0 when it goes elsewhere.
uint32_t seam_queue_inline_words(const seam_type *type);

/// Every emit asks this, so it is one comparison.
static inline bool seam_queue_is_at_rest(const seam_queue *queue)
{
    return queue->end == queue->end_at_rest;
}

/// Ends its rest, though no message is added.
static inline void seam_queue_disturb(seam_queue *queue)
{
    queue->end_at_rest = queue;
}

static inline uint32_t seam_queue_count(const seam_queue *queue)
{
    return (uint32_t)(queue->end - queue->first);
}

/// Adds a message for which there is room. The caller fills in its payload.
static inline seam_queued_payload *seam_queue_push(seam_queue *queue, seam_event event,
                                                   seam_entity entity)
{
    seam_queued_message *message = queue->end++;
    // A long wave is past the nearest cache, and stores that miss it would hold up all the others.
    __builtin_prefetch(message + 16, 1);
    message->event = event;
    message->entity = entity;
    return &message->payload;
}

/// A word at a time, since a wider read of fields that were only just written stalls the processor.
static inline void seam_queue_copy_words(seam_queued_payload *copy, const char *payload,
                                         uint32_t count)
{
    memcpy(&copy->words[0], payload, 4);
    if (count > 1) {
        memcpy(&copy->words[1], payload + 4, 4);
    }
    if (count > 2) {
        memcpy(&copy->words[2], payload + 8, 4);
    }
    if (count > 3) {
        memcpy(&copy->words[3], payload + 12, 4);
    }
}

#endif
