// The inside of the bus. Listeners and routes live in arrays and link to each other by index, where
// 0 means none, so the arrays can grow during a delivery.
#ifndef SEAM_EVENTS_BUS_H
#define SEAM_EVENTS_BUS_H

#include "events/internal.h"

typedef struct seam_listener_list {
    uint32_t first, last;
} seam_listener_list;

typedef struct seam_listener_node {
    seam_subscription_desc desc; ///< `listener` is NULL once the subscription has ended.
    uint64_t serial;             ///< Rises with each subscription.
    uint32_t next, previous;
    uint32_t route;
    uint32_t generation;
    uint32_t next_unused; ///< On the bus's list of ended nodes, or of free ones.
} seam_listener_node;

/// One event. Channel 0 holds the wildcard listeners.
typedef struct seam_channel {
    /// Set while the whole delivery is one call to this listener: [1] for an event with a payload,
    /// [0] for one without, so that one look-up also checks the payload that an emit was given.
    seam_listener sole_listener[2];
    void *sole_user;
    const seam_type *type;
    uint32_t payload_size;
    bool payload_owns_memory;
    uint32_t listener_count; ///< Routed ones included.
    uint32_t routed_count;
    seam_listener_list listeners;
    char *name;
    void *default_payload;
    const seam_type *shown; ///< `type`, or a copy with fewer fields.
    seam_field_set shown_fields;
    const seam_type *mistaken; ///< The last wrong type that was reported for it.
} seam_channel;

/// What the bus keeps for one event and one entity.
typedef struct seam_route {
    seam_entity entity;
    seam_event event;
    seam_listener_list listeners;
    uint32_t next; ///< Among the entity's routes, or the free ones.
    bool remembers;
    bool is_small; ///< What it remembers is in `small`, which needs no allocation.
    uint64_t small;
    seam_payload_box remembered;
} seam_route;

typedef struct seam_queued_message seam_queued_message;

/// Messages queue in waves: one is delivered while its listeners fill the other. Swapping the two
/// keeps the order, never moves a payload, and needs memory only for the widest wave.
typedef struct seam_wave {
    seam_arena arena;
    seam_queued_message *first, *last;
} seam_wave;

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

struct seam_bus {
    seam_channel *channels;
    uint32_t channel_count, channel_capacity;
    /// Events below this id may take the short ways: all of them, or none while something besides
    /// an event's own listeners wants to see each emit.
    uint32_t unwatched_count;
    uint32_t depth; ///< Deliveries in progress.
    bool unsettled; ///< The outermost emit has more to do once its own delivery ends.
    uint32_t cascade;
    seam_wave waves[2];
    uint32_t filling_wave;

    seam_listener_node *nodes;
    uint32_t node_count, node_capacity;
    uint32_t free_nodes, ended_nodes;
    uint64_t serial;
    seam_index_map nodes_by_desc;

    seam_route *routes;
    uint32_t route_count, route_capacity;
    uint32_t free_routes;
    seam_index_map routes_by_key; ///< Under event 0: the first route of the entity.

    seam_index_map events_by_name;
    uint64_t frame;
    bool tracks_duplicates;
    seam_index_map emitted_this_frame;
    seam_event_log log;
    seam_arena lasting; ///< Narrowed tables and placeholders, which callers may keep.
    const void *placeholder;
    size_t placeholder_size;
    seam_bus_host host;
    seam_context context;
    seam_error error;
};

// bus.c
bool seam_bus_fail(seam_bus *bus, seam_error_code code, const char *format, ...) SEAM_PRINTF(3);
bool seam_bus_check_event(seam_bus *bus, seam_event event);
/// How messages call a payload type, which may be NULL.
const char *seam_payload_name(const seam_type *type);
/// False, with the refusal reported, while several threads may call in.
bool seam_bus_may_change(seam_bus *bus, const char *action);

// listeners.c
bool seam_bus_end_listener(seam_bus *bus, uint32_t index);
/// Unlinks the listeners that ended during a delivery, once no delivery is walking their lists.
void seam_bus_sweep_listeners(seam_bus *bus);

// routes.c
uint32_t seam_bus_find_route(const seam_bus *bus, seam_event event, seam_entity entity);
/// Finds or makes a route. Returns 0 when memory has run out.
uint32_t seam_bus_open_route(seam_bus *bus, seam_event event, seam_entity entity);
void seam_bus_close_route_if_idle(seam_bus *bus, uint32_t index);
void seam_bus_drop_routes(seam_bus *bus, seam_entity entity);
bool seam_bus_entity_is_dead(const seam_bus *bus, seam_entity entity);

// inspect.c
void seam_bus_check_duplicate(seam_bus *bus, const seam_message *message);
void seam_bus_log_message(seam_bus *bus, const seam_message *message);
void seam_bus_release_log(seam_bus *bus);

#endif
