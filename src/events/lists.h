// Lists that run through the items of an array. Items link by index, where 0 means none, so the
// array can grow while a list is walked. A list is the index of its first item.
#ifndef SEAM_EVENTS_LISTS_H
#define SEAM_EVENTS_LISTS_H

#include "base/internal.h"

typedef struct seam_link {
    uint32_t next;
    uint32_t previous; ///< For the first item, the last.
} seam_link;

/// One link of each item of an array.
typedef struct seam_links {
    char *first;
    size_t stride;
} seam_links;

#define SEAM_LINKS(items, member) ((seam_links){(char *)&(items)->member, sizeof *(items)})

static inline seam_link *seam_link_at(seam_links links, uint32_t index)
{
    return (seam_link *)(links.first + index * links.stride);
}

static inline void seam_list_append(uint32_t *list, seam_links links, uint32_t index)
{
    if (*list == 0) {
        *seam_link_at(links, index) = (seam_link){0, index};
        *list = index;
        return;
    }
    seam_link *first = seam_link_at(links, *list);
    *seam_link_at(links, index) = (seam_link){0, first->previous};
    seam_link_at(links, first->previous)->next = index;
    first->previous = index;
}

/// The item keeps its `next`, so a walk that stands on it can go on.
static inline void seam_list_remove(uint32_t *list, seam_links links, uint32_t index)
{
    const seam_link link = *seam_link_at(links, index);
    seam_link_at(links, link.next != 0 ? link.next : *list)->previous = link.previous;
    if (index == *list) {
        *list = link.next;
    } else {
        seam_link_at(links, link.previous)->next = link.next;
    }
}

// ---- Buckets ----
// Hash tables whose buckets are such lists. Adding an item cannot fail, and a key may have any
// number of items.

/// Several tables over the same items. The zero value has no buckets.
typedef struct seam_buckets {
    uint32_t *lists;
    uint32_t count; ///< In each table. A prime.
} seam_buckets;

/// Replaces the buckets with at least `count` empty ones in each table. A failure changes nothing.
bool seam_buckets_renew(seam_buckets *buckets, uint32_t table_count, uint32_t count,
                        const seam_allocator *allocator);

/// Keys are not scrambled. Most rise in even steps, as entities and the items of an array do, and
/// the remainder by a prime gives such keys a bucket each, in an order that suits the cache.
static inline uint32_t *seam_bucket(const seam_buckets *buckets, uint32_t table, uint64_t key)
{
    return &buckets->lists[(size_t)table * buckets->count + key % buckets->count];
}

/// A key of several parts, which rises in even steps if they do. The weights are primes that lie
/// far apart, and are small enough that a step does not overflow.
static inline uint64_t seam_key_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return a + b * 1000081 + c * 20000003 + d * 300000007;
}

#endif
