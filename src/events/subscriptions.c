// The table of subscriptions. Each is on one list for every way in which it can be looked for, so
// a search costs what it finds.
#include "events/bus.h"

// ---- Lists ----

static uint64_t key_of(const seam_subscription_desc *desc, seam_grouping grouping)
{
    if (grouping == SEAM_BY_OWNER) {
        return (uintptr_t)desc->owner;
    }
    const uintptr_t listener = (uintptr_t)desc->listener;
    if (grouping == SEAM_BY_LISTENER) {
        return seam_key_of(desc->event.id, listener, 0, 0);
    }
    return listener + seam_key_of((uintptr_t)desc->user, (uintptr_t)desc->owner, desc->entity.id,
                                  desc->event.id);
}

static inline uint32_t *list_of(seam_bus *bus, const seam_listener_node *node,
                                seam_grouping grouping)
{
    seam_channel *channel = &bus->channels[node->desc.event.id];
    switch (grouping) {
    case SEAM_BY_AUDIENCE:
        return node->route != 0 ? &bus->routes[node->route].listeners : &channel->listeners;
    case SEAM_BY_EVENT:
        return &channel->subscriptions;
    case SEAM_BY_BUS:
        return &bus->subscriptions;
    default:
        return seam_bucket(&bus->node_buckets, grouping, key_of(&node->desc, grouping));
    }
}

/// Most subscriptions have no owner, and would crowd out those that share their bucket.
static bool is_listed(const seam_listener_node *node, seam_grouping grouping)
{
    return grouping != SEAM_BY_OWNER || node->desc.owner != NULL;
}

/// Puts a node on the lists of the groupings below `end`.
static void link_node(seam_bus *bus, uint32_t index, seam_grouping end)
{
    const seam_listener_node *node = &bus->nodes[index];
    for (seam_grouping by = 0; by < end; by++) {
        if (is_listed(node, by)) {
            seam_list_append(list_of(bus, node, by), SEAM_LINKS(bus->nodes, links[by]), index);
        }
    }
}

static void unlink_node(seam_bus *bus, uint32_t index)
{
    const seam_listener_node *node = &bus->nodes[index];
    for (seam_grouping by = 0; by < SEAM_GROUPINGS; by++) {
        if (is_listed(node, by)) {
            seam_list_remove(list_of(bus, node, by), SEAM_LINKS(bus->nodes, links[by]), index);
        }
    }
}

// ---- Searching ----

/// Tells apart the groups that share a bucket.
static bool are_alike(const seam_subscription_desc *a, const seam_subscription_desc *b,
                      seam_grouping grouping)
{
    const bool is_same_listener = a->event.id == b->event.id && a->listener == b->listener;
    switch (grouping) {
    case SEAM_BY_OWNER:
        return a->owner == b->owner;
    case SEAM_BY_LISTENER:
        return is_same_listener;
    case SEAM_BY_DESC:
        return is_same_listener && a->user == b->user && a->owner == b->owner &&
               a->entity.id == b->entity.id && a->once == b->once;
    default:
        return true;
    }
}

static uint32_t next_alike(const seam_bus *bus, uint32_t index, const seam_subscription_desc *desc,
                           seam_grouping grouping)
{
    while (index != 0 && !are_alike(&bus->nodes[index].desc, desc, grouping)) {
        index = bus->nodes[index].links[grouping].next;
    }
    return index;
}

uint32_t seam_bus_find_alike(seam_bus *bus, const seam_subscription_desc *desc,
                             seam_grouping grouping)
{
    if (bus->subscriptions == 0 || desc->event.id >= bus->channel_count) {
        return 0;
    }
    return next_alike(bus, *list_of(bus, &(seam_listener_node){*desc}, grouping), desc, grouping);
}

uint32_t seam_bus_end_alike(seam_bus *bus, const seam_subscription_desc *desc,
                            seam_grouping grouping)
{
    uint32_t ended = 0;
    for (uint32_t i = seam_bus_find_alike(bus, desc, grouping); i != 0;
         i = next_alike(bus, bus->nodes[i].links[grouping].next, desc, grouping)) {
        ended += seam_bus_end_listener(bus, i);
    }
    return ended;
}

// ---- Adding and ending ----

static void refresh_channel(seam_bus *bus, seam_event event)
{
    seam_channel *channel = &bus->channels[event.id];
    channel->sole_listener[channel->type != NULL] = NULL;
    if (event.id != 0 && channel->listener_count == 1 && channel->routed_count == 0) {
        const seam_subscription_desc *sole = &bus->nodes[channel->listeners].desc;
        channel->sole_listener[channel->type != NULL] = sole->once ? NULL : sole->listener;
        channel->sole_user = sole->user;
    }
    // Beyond the channel, all that matters is whether it is heard.
    if (channel->listener_count <= 1) {
        seam_bus_refresh(bus);
    }
}

/// Keeps a bucket for each node, so that groups seldom share one.
static bool reserve_buckets(seam_bus *bus)
{
    if (bus->node_buckets.count >= bus->node_capacity) {
        return true;
    }
    if (!seam_buckets_renew(&bus->node_buckets, SEAM_HASHED_GROUPINGS, bus->node_capacity,
                            &bus->context.allocator)) {
        return false;
    }
    for (uint32_t i = bus->subscriptions; i != 0; i = bus->nodes[i].links[SEAM_BY_BUS].next) {
        link_node(bus, i, SEAM_HASHED_GROUPINGS);
    }
    return true;
}

/// Makes sure that the free list is not empty.
static bool reserve_node(seam_bus *bus)
{
    if (bus->free_nodes != 0) {
        return true;
    }
    if (!seam_reserve(&bus->context.allocator, &bus->nodes, &bus->node_capacity,
                      bus->node_count + 1, sizeof *bus->nodes) ||
        !reserve_buckets(bus)) {
        return false;
    }
    bus->nodes[bus->node_count] = (seam_listener_node){0};
    bus->free_nodes = bus->node_count++;
    return true;
}

uint32_t seam_bus_add_listener(seam_bus *bus, const seam_subscription_desc *desc)
{
    const bool routed = desc->entity.id != 0;
    const uint32_t route = routed ? seam_bus_open_route(bus, desc->event, desc->entity) : 0;
    if ((routed && route == 0) || !reserve_node(bus)) {
        seam_bus_close_route_if_idle(bus, route);
        return 0;
    }
    const uint32_t index = bus->free_nodes;
    seam_listener_node *node = &bus->nodes[index];
    bus->free_nodes = node->next_unused;
    node->desc = *desc;
    node->serial = ++bus->serial;
    node->route = route;
    link_node(bus, index, SEAM_GROUPINGS);

    seam_channel *channel = &bus->channels[desc->event.id];
    channel->listener_count++;
    channel->routed_count += routed;
    refresh_channel(bus, desc->event);
    return index;
}

static void retire_node(seam_bus *bus, uint32_t index)
{
    uint32_t *unused = &bus->free_nodes;
    if (bus->depth != 0) {
        // A delivery may stand on the node, or be about to step on it, so settling frees it.
        unused = &bus->ended_nodes;
        seam_queue_disturb(&bus->queue);
    }
    bus->nodes[index].next_unused = *unused;
    *unused = index;
}

bool seam_bus_end_listener(seam_bus *bus, uint32_t index)
{
    seam_listener_node *node = &bus->nodes[index];
    if (node->desc.listener == NULL || !seam_bus_may_change(bus, "unsubscribe")) {
        return false;
    }
    unlink_node(bus, index);
    node->desc.listener = NULL;
    node->generation++;
    retire_node(bus, index);

    seam_channel *channel = &bus->channels[node->desc.event.id];
    channel->listener_count--;
    channel->routed_count -= node->route != 0;
    seam_bus_close_route_if_idle(bus, node->route);
    refresh_channel(bus, node->desc.event);
    return true;
}

void seam_bus_sweep_listeners(seam_bus *bus)
{
    while (bus->ended_nodes != 0) {
        const uint32_t index = bus->ended_nodes;
        bus->ended_nodes = bus->nodes[index].next_unused;
        bus->nodes[index].next_unused = bus->free_nodes;
        bus->free_nodes = index;
    }
}
