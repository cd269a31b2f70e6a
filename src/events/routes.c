// What the bus keeps for each event and entity: routed listeners, and the last payload.
#include "events/bus.h"

enum {
    BY_KEY,
    BY_ENTITY,
    TABLE_COUNT,
};

// ---- Finding ----

static uint32_t *key_bucket(const seam_bus *bus, seam_event event, seam_entity entity)
{
    return seam_bucket(&bus->route_buckets, BY_KEY, seam_key_of(entity.id, event.id, 0, 0));
}

static uint32_t *entity_bucket(const seam_bus *bus, seam_entity entity)
{
    return seam_bucket(&bus->route_buckets, BY_ENTITY, entity.id);
}

bool seam_bus_entity_is_dead(const seam_bus *bus, seam_entity entity)
{
    return entity.id != 0 && bus->host.is_alive != NULL &&
           !bus->host.is_alive(bus->host.user, entity);
}

uint32_t seam_bus_find_route(const seam_bus *bus, seam_event event, seam_entity entity)
{
    uint32_t index = bus->open_routes != 0 ? *key_bucket(bus, event, entity) : 0;
    while (index != 0 &&
           (bus->routes[index].entity.id != entity.id || bus->routes[index].event.id != event.id)) {
        index = bus->routes[index].by_key.next;
    }
    return index;
}

/// The entity's first route from `index` on in its bucket, or 0.
static uint32_t next_of_entity(const seam_bus *bus, uint32_t index, seam_entity entity)
{
    while (index != 0 && bus->routes[index].entity.id != entity.id) {
        index = bus->routes[index].by_entity.next;
    }
    return index;
}

static uint32_t first_of_entity(const seam_bus *bus, seam_entity entity)
{
    return bus->open_routes != 0 ? next_of_entity(bus, *entity_bucket(bus, entity), entity) : 0;
}

bool seam_bus_knows_entity(const seam_bus *bus, seam_entity entity)
{
    return first_of_entity(bus, entity) != 0;
}

const uint32_t *seam_bus_route_count(const seam_bus *bus)
{
    return &bus->open_route_count;
}

// ---- Opening ----

static void add_to_buckets(seam_bus *bus, uint32_t index)
{
    const seam_route *route = &bus->routes[index];
    seam_list_append(key_bucket(bus, route->event, route->entity), SEAM_LINKS(bus->routes, by_key),
                     index);
    seam_list_append(entity_bucket(bus, route->entity), SEAM_LINKS(bus->routes, by_entity), index);
}

static bool reserve_buckets(seam_bus *bus)
{
    if (bus->route_buckets.count >= bus->route_capacity) {
        return true;
    }
    if (!seam_buckets_renew(&bus->route_buckets, TABLE_COUNT, bus->route_capacity,
                            &bus->context.allocator)) {
        return false;
    }
    for (uint32_t i = bus->open_routes; i != 0; i = bus->routes[i].of_bus.next) {
        add_to_buckets(bus, i);
    }
    return true;
}

/// Makes sure that the free list is not empty.
static bool reserve_route(seam_bus *bus)
{
    if (bus->free_routes != 0) {
        return true;
    }
    if (!seam_reserve(&bus->context.allocator, &bus->routes, &bus->route_capacity,
                      bus->route_count + 1, sizeof *bus->routes) ||
        !reserve_buckets(bus)) {
        return false;
    }
    bus->routes[bus->route_count] = (seam_route){0};
    bus->free_routes = bus->route_count++;
    return true;
}

uint32_t seam_bus_open_route(seam_bus *bus, seam_event event, seam_entity entity)
{
    const uint32_t known = seam_bus_find_route(bus, event, entity);
    if (known != 0 || !reserve_route(bus)) {
        return known;
    }
    const uint32_t index = bus->free_routes;
    seam_route *route = &bus->routes[index];
    bus->free_routes = route->of_bus.next;
    route->entity = entity;
    route->event = event;
    add_to_buckets(bus, index);
    seam_list_append(&bus->open_routes, SEAM_LINKS(bus->routes, of_bus), index);
    bus->open_route_count++;
    return index;
}

// ---- Closing ----

void seam_bus_close_route_if_idle(seam_bus *bus, uint32_t index)
{
    if (index == 0 || bus->routes[index].remembers || bus->routes[index].listeners != 0) {
        return;
    }
    seam_route *route = &bus->routes[index];
    seam_list_remove(key_bucket(bus, route->event, route->entity), SEAM_LINKS(bus->routes, by_key),
                     index);
    seam_list_remove(entity_bucket(bus, route->entity), SEAM_LINKS(bus->routes, by_entity), index);
    seam_list_remove(&bus->open_routes, SEAM_LINKS(bus->routes, of_bus), index);
    bus->open_route_count--;
    // The payload's buffer stays with the free route, so the next entity needs no new one.
    route->of_bus.next = bus->free_routes;
    bus->free_routes = index;
}

static void drop_route(seam_bus *bus, uint32_t index)
{
    // Held open until its last listener has gone, so that it is closed exactly once.
    bus->routes[index].remembers = true;
    for (uint32_t node = bus->routes[index].listeners; node != 0;
         node = bus->nodes[node].links[SEAM_BY_AUDIENCE].next) {
        seam_bus_end_listener(bus, node);
    }
    bus->routes[index].remembers = false;
    seam_bus_close_route_if_idle(bus, index);
}

void seam_bus_drop_routes(seam_bus *bus, seam_entity entity)
{
    for (uint32_t index = first_of_entity(bus, entity); index != 0;
         index = next_of_entity(bus, bus->routes[index].by_entity.next, entity)) {
        drop_route(bus, index);
    }
}

void seam_bus_drop_all_routes(seam_bus *bus)
{
    while (bus->open_routes != 0) {
        drop_route(bus, bus->open_routes);
    }
}
