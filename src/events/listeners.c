// Subscribing and unsubscribing.
#include "events/bus.h"

static seam_index_key key_of(const seam_subscription_desc *desc)
{
    uint64_t hash = seam_hash_number((uintptr_t)desc->listener + desc->once);
    hash = seam_hash_number(hash ^ (uintptr_t)desc->user);
    hash = seam_hash_number(hash ^ (uintptr_t)desc->owner);
    return (seam_index_key){hash ^ desc->entity.id, desc->event.id};
}

static bool descs_equal(const seam_subscription_desc *a, const seam_subscription_desc *b)
{
    return a->listener == b->listener && a->user == b->user && a->owner == b->owner &&
           a->event.id == b->event.id && a->entity.id == b->entity.id && a->once == b->once;
}

static seam_subscription handle_of(const seam_bus *bus, uint32_t index)
{
    return (seam_subscription){(uint64_t)bus->nodes[index].generation << 32 | index};
}

static seam_listener_list *list_of(seam_bus *bus, const seam_listener_node *node)
{
    return node->route != 0 ? &bus->routes[node->route].listeners
                            : &bus->channels[node->desc.event.id].listeners;
}

static void refresh_channel(seam_bus *bus, seam_event event)
{
    seam_channel *channel = &bus->channels[event.id];
    channel->sole_listener[channel->type != NULL] = NULL;
    if (event.id != 0 && channel->listener_count == 1 && channel->routed_count == 0) {
        const seam_subscription_desc *sole = &bus->nodes[channel->listeners.first].desc;
        channel->sole_listener[channel->type != NULL] = sole->once ? NULL : sole->listener;
        channel->sole_user = sole->user;
    }
    seam_bus_refresh(bus);
}

static void link_node(seam_bus *bus, uint32_t index)
{
    seam_listener_node *node = &bus->nodes[index];
    seam_listener_list *list = list_of(bus, node);
    node->previous = list->last;
    node->next = 0;
    if (list->last != 0) {
        bus->nodes[list->last].next = index;
    } else {
        list->first = index;
    }
    list->last = index;

    seam_channel *channel = &bus->channels[node->desc.event.id];
    channel->listener_count++;
    channel->routed_count += node->route != 0;
    refresh_channel(bus, node->desc.event);
}

static void free_node(seam_bus *bus, uint32_t index)
{
    seam_listener_node *node = &bus->nodes[index];
    seam_listener_list *list = list_of(bus, node);
    if (node->previous != 0) {
        bus->nodes[node->previous].next = node->next;
    } else {
        list->first = node->next;
    }
    if (node->next != 0) {
        bus->nodes[node->next].previous = node->previous;
    } else {
        list->last = node->previous;
    }
    node->next_unused = bus->free_nodes;
    bus->free_nodes = index;
    seam_bus_close_route_if_idle(bus, node->route);
    refresh_channel(bus, node->desc.event);
}

/// Makes sure that the free list is not empty.
static bool reserve_node(seam_bus *bus)
{
    if (bus->free_nodes != 0) {
        return true;
    }
    if (!seam_reserve(&bus->context.allocator, &bus->nodes, &bus->node_capacity,
                      bus->node_count + 1, sizeof *bus->nodes)) {
        return false;
    }
    bus->nodes[bus->node_count] = (seam_listener_node){0};
    bus->free_nodes = bus->node_count++;
    return true;
}

static seam_subscription add_listener(seam_bus *bus, const seam_subscription_desc *desc)
{
    const bool routed = desc->entity.id != 0;
    const uint32_t route = routed ? seam_bus_open_route(bus, desc->event, desc->entity) : 0;
    if ((routed && route == 0) || !reserve_node(bus) ||
        !seam_index_map_put(&bus->nodes_by_desc, key_of(desc), bus->free_nodes,
                            &bus->context.allocator)) {
        seam_bus_close_route_if_idle(bus, route);
        seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory for a subscription");
        return (seam_subscription){0};
    }
    const uint32_t index = bus->free_nodes;
    seam_listener_node *node = &bus->nodes[index];
    bus->free_nodes = node->next_unused;
    node->desc = *desc;
    node->serial = ++bus->serial;
    node->route = route;
    link_node(bus, index);
    return handle_of(bus, index);
}

static bool check_desc(seam_bus *bus, const seam_subscription_desc *desc)
{
    if (desc == NULL || desc->listener == NULL) {
        return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "a subscription needs a listener");
    }
    if (desc->wildcard) {
        return (desc->event.id == 0 && desc->entity.id == 0) ||
               seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "a wildcard takes no event and no entity");
    }
    if (!seam_bus_check_event(bus, desc->event)) {
        return false;
    }
    return !seam_bus_entity_is_dead(bus, desc->entity) ||
           seam_bus_fail(bus, SEAM_ERROR_STALE, "cannot listen for \"%s\" on a dead entity",
                         seam_bus_event_name(bus, desc->event));
}

seam_subscription seam_bus_subscribe(seam_bus *bus, const seam_subscription_desc *desc)
{
    if (!seam_bus_may_change(bus, "subscribe") || !check_desc(bus, desc)) {
        return (seam_subscription){0};
    }
    const uint32_t twin = seam_index_map_get(&bus->nodes_by_desc, key_of(desc));
    if (twin != 0 && descs_equal(&bus->nodes[twin].desc, desc)) {
        return handle_of(bus, twin);
    }
    return add_listener(bus, desc);
}

seam_subscription seam_bus_on(seam_bus *bus, seam_event event, seam_listener listener, void *user)
{
    return seam_bus_subscribe(bus, &(seam_subscription_desc){event, listener, user});
}

seam_subscription seam_bus_once(seam_bus *bus, seam_event event, seam_listener listener, void *user)
{
    return seam_bus_subscribe(bus, &(seam_subscription_desc){event, listener, user, .once = true});
}

seam_subscription seam_bus_on_entity(seam_bus *bus, seam_event event, seam_entity entity,
                                     seam_listener listener, void *user)
{
    // Taken as a descriptor's null entity, this would quietly hear every entity.
    if (entity.id == 0 && seam_bus_may_change(bus, "subscribe")) {
        seam_bus_fail(bus, SEAM_ERROR_STALE, "cannot listen on the null entity");
        return (seam_subscription){0};
    }
    return seam_bus_subscribe(bus, &(seam_subscription_desc){event, listener, user, entity});
}

seam_subscription seam_bus_on_any(seam_bus *bus, seam_listener listener, void *user)
{
    const seam_subscription_desc desc = {.listener = listener, .user = user, .wildcard = true};
    return seam_bus_subscribe(bus, &desc);
}

bool seam_bus_end_listener(seam_bus *bus, uint32_t index)
{
    seam_listener_node *node = &bus->nodes[index];
    if (node->desc.listener == NULL || !seam_bus_may_change(bus, "unsubscribe")) {
        return false;
    }
    seam_index_map_remove(&bus->nodes_by_desc, key_of(&node->desc));
    node->desc.listener = NULL;
    node->generation++;
    seam_channel *channel = &bus->channels[node->desc.event.id];
    channel->listener_count--;
    channel->routed_count -= node->route != 0;
    channel->sole_listener[channel->type != NULL] = NULL;

    if (bus->depth == 0) {
        free_node(bus, index);
    } else {
        node->next_unused = bus->ended_nodes;
        bus->ended_nodes = index;
        bus->unsettled = true;
    }
    return true;
}

void seam_bus_sweep_listeners(seam_bus *bus)
{
    while (bus->ended_nodes != 0) {
        const uint32_t index = bus->ended_nodes;
        bus->ended_nodes = bus->nodes[index].next_unused;
        free_node(bus, index);
    }
}

bool seam_bus_off(seam_bus *bus, seam_subscription subscription)
{
    const uint32_t index = (uint32_t)subscription.id;
    return index != 0 && index < bus->node_count && handle_of(bus, index).id == subscription.id &&
           seam_bus_end_listener(bus, index);
}

uint32_t seam_bus_off_event(seam_bus *bus, seam_event event, seam_listener listener)
{
    uint32_t ended = 0;
    for (uint32_t i = 1; i < bus->node_count; i++) {
        const seam_subscription_desc *desc = &bus->nodes[i].desc;
        if (desc->event.id == event.id && (listener == NULL || desc->listener == listener)) {
            ended += seam_bus_end_listener(bus, i);
        }
    }
    return ended;
}

uint32_t seam_bus_off_owner(seam_bus *bus, const void *owner)
{
    uint32_t ended = 0;
    for (uint32_t i = 1; owner != NULL && i < bus->node_count; i++) {
        if (bus->nodes[i].desc.owner == owner) {
            ended += seam_bus_end_listener(bus, i);
        }
    }
    return ended;
}

void seam_bus_clear(seam_bus *bus)
{
    if (!seam_bus_may_change(bus, "clear the bus")) {
        return;
    }
    for (uint32_t i = 1; i < bus->node_count; i++) {
        seam_bus_end_listener(bus, i);
    }
    for (uint32_t i = 1; i < bus->route_count; i++) {
        if (bus->routes[i].remembers) {
            bus->routes[i].remembers = false;
            seam_bus_close_route_if_idle(bus, i);
        }
    }
}

uint32_t seam_bus_listener_count(const seam_bus *bus, seam_event event)
{
    return event.id < bus->channel_count ? bus->channels[event.id].listener_count : 0;
}
