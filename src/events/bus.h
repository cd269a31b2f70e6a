// The inside of the bus.
#ifndef SEAM_EVENTS_BUS_H
#define SEAM_EVENTS_BUS_H

#include "events/internal.h"
#include "events/lists.h"
#include "events/queue.h"

/// What the subscriptions on one list have in common.
typedef enum seam_grouping {
    SEAM_BY_DESC,
    SEAM_BY_OWNER,
    SEAM_BY_LISTENER, ///< And the event.
    /// The lists above are the buckets of hash tables, which may hold several groups each.
    SEAM_HASHED_GROUPINGS,
    /// The event and the entity. A delivery walks this list, which is in the order of subscription.
    SEAM_BY_AUDIENCE = SEAM_HASHED_GROUPINGS,
    SEAM_BY_EVENT,
    SEAM_BY_BUS,
    SEAM_GROUPINGS,
} seam_grouping;

typedef struct seam_listener_node {
    seam_subscription_desc desc; ///< `listener` is NULL once the subscription has ended.
    uint64_t serial;             ///< Rises with each subscription.
    seam_link links[SEAM_GROUPINGS];
    uint32_t route;
    uint32_t generation;
    uint32_t next_unused; ///< Among the bus's ended nodes, or its free ones.
} seam_listener_node;

/// One event. Channel 0 holds the wildcard listeners.
typedef struct seam_channel {
    /// Set while the whole delivery is one call to this listener: [1] for an event with a payload,
    /// [0] for one without, so that one look-up also checks the payload that an emit was given.
    seam_listener sole_listener[2];
    void *sole_user;
    uint32_t inline_words; ///< See seam_queue_inline_words.
    const seam_type *type;
    uint32_t payload_size;
    bool payload_owns_memory;
    uint32_t listener_count; ///< Routed ones included.
    uint32_t routed_count;
    uint32_t listeners;     ///< The list of those that are not routed.
    uint32_t subscriptions; ///< The list of all.
    char *name;
    void *default_payload;
    const seam_type *shown; ///< `type`, or a copy with fewer fields.
    seam_field_set shown_fields;
    const seam_type *mistaken; ///< The last wrong type that was reported for it.
    char padding[24]; ///< To 128 bytes, so that each emit finds its channel with one shift.
} seam_channel;

/// What the bus keeps for one event and one entity.
typedef struct seam_route {
    seam_entity entity;
    seam_event event;
    uint32_t listeners;
    seam_link by_key, by_entity; ///< In a bucket of each table.
    seam_link of_bus;            ///< Among the open routes, or the free ones.
    bool remembers;
    bool is_small; ///< What it remembers is in `small`, which needs no allocation.
    uint64_t small;
    seam_payload_box remembered;
} seam_route;

typedef struct seam_log_entry {
    seam_logged_event event;
    seam_payload_box payload;
} seam_log_entry;

/// A ring: the event with sequence number n is kept at n % capacity.
typedef struct seam_event_log {
    seam_log_entry *entries;
    uint32_t capacity;
    uint32_t readers;
    uint64_t oldest, newest;
} seam_event_log;

/// A set of events and their entities. The keys are listed, so that emptying it costs what it
/// holds.
typedef struct seam_emit_record {
    seam_index_map set;
    seam_index_key *keys;
    uint32_t key_capacity;
} seam_emit_record;

struct seam_bus {
    seam_channel *channels;
    uint32_t channel_count, channel_capacity;
    /// Events below this id may take the short ways: all of them, or none while something besides
    /// an event's own listeners wants to see each emit.
    uint32_t unwatched_count;
    uint32_t depth;   ///< Deliveries in progress.
    bool has_refused; ///< The cascade has passed a limit, and that was reported.
    seam_cascade_wave wave;
    seam_queue queue;

    seam_listener_node *nodes;
    uint32_t node_count, node_capacity;
    uint32_t free_nodes, ended_nodes;
    uint64_t serial;
    uint32_t subscriptions;    ///< The list of all.
    seam_buckets node_buckets; ///< A table for each hashed grouping.

    seam_route *routes;
    uint32_t route_count, route_capacity;
    uint32_t open_routes, free_routes;
    uint32_t open_route_count;
    seam_buckets route_buckets;

    seam_index_map events_by_name;
    uint64_t frame;
    bool tracks_duplicates;
    seam_emit_record emitted_this_frame;
    seam_event_log log;
    seam_arena lasting; ///< Narrowed tables and placeholders, which callers may keep.
    const void *placeholder;
    size_t placeholder_size;
    seam_bus_host host;
    seam_context context;
    seam_error error;
};

/// The listener that a delivery comes down to, or NULL when there is more to it, or less.
static inline seam_listener seam_bus_sole_listener(const seam_bus *bus, seam_event event,
                                                   const void *payload)
{
    return SEAM_LIKELY(event.id < bus->unwatched_count)
               ? bus->channels[event.id].sole_listener[payload != NULL]
               : NULL;
}

// bus.c
bool seam_bus_fail(seam_bus *bus, seam_error_code code, const char *format, ...) SEAM_PRINTF(3);
bool seam_bus_check_event(seam_bus *bus, seam_event event);
/// How messages call a payload type, which may be NULL.
const char *seam_payload_name(const seam_type *type);
/// False, with the refusal reported, while several threads may call in.
bool seam_bus_may_change(seam_bus *bus, const char *action);

// deliver.c
/// Delivers all that is queued, and tidies up after the outermost emit. Not needed while the
/// queue is at rest.
void seam_bus_settle(seam_bus *bus);

// subscriptions.c
/// Returns the new node, or 0 when memory has run out.
uint32_t seam_bus_add_listener(seam_bus *bus, const seam_subscription_desc *desc);
bool seam_bus_end_listener(seam_bus *bus, uint32_t index);
/// The first subscription that is in one group with `desc`, or 0.
uint32_t seam_bus_find_alike(seam_bus *bus, const seam_subscription_desc *desc,
                             seam_grouping grouping);
/// Ends that whole group, and returns how many ended.
uint32_t seam_bus_end_alike(seam_bus *bus, const seam_subscription_desc *desc,
                            seam_grouping grouping);
/// Frees the nodes that ended during a delivery, once none is in progress.
void seam_bus_sweep_listeners(seam_bus *bus);

// routes.c
uint32_t seam_bus_find_route(const seam_bus *bus, seam_event event, seam_entity entity);
/// Finds or makes a route. Returns 0 when memory has run out.
uint32_t seam_bus_open_route(seam_bus *bus, seam_event event, seam_entity entity);
void seam_bus_close_route_if_idle(seam_bus *bus, uint32_t index);
void seam_bus_drop_routes(seam_bus *bus, seam_entity entity);
void seam_bus_drop_all_routes(seam_bus *bus);
bool seam_bus_entity_is_dead(const seam_bus *bus, seam_entity entity);

// inspect.c
void seam_bus_check_duplicate(seam_bus *bus, const seam_message *message);
void seam_bus_log_message(seam_bus *bus, const seam_message *message);
void seam_bus_release_log(seam_bus *bus);

#endif
