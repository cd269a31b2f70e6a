// Which entities changed their structure last, so that what is known of the others can be kept.
#ifndef SEAM_ECS_ENTITIES_CHANGE_LOG_H
#define SEAM_ECS_ENTITIES_CHANGE_LOG_H

#include <seam/base.h>

/// It misses the changes of plain components in a quiet world.
typedef struct seam_change_log {
    uint32_t slots[64];
    uint64_t count; ///< Of all that were ever added.
} seam_change_log;

static inline void seam_change_log_add(seam_change_log *log, uint32_t slot)
{
    log->slots[log->count++ % SEAM_COUNT(log->slots)] = slot;
}

/// Whether it still holds every change since its count was `since`.
static inline bool seam_change_log_reaches(const seam_change_log *log, uint64_t since)
{
    return log->count - since <= SEAM_COUNT(log->slots);
}

static inline uint32_t seam_change_log_at(const seam_change_log *log, uint64_t number)
{
    return log->slots[number % SEAM_COUNT(log->slots)];
}

#endif
