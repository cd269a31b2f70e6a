// What the bus keeps for each event and entity: routed listeners, and the last payload.
#include "events/bus.h"

static seam_index_key first_route_key(seam_entity entity)
{
    return (seam_index_key){entity.id, 0};
}

bool seam_bus_entity_is_dead(const seam_bus *bus, seam_entity entity)
{
    return entity.id != 0 && bus->host.is_alive != NULL &&
           !bus->host.is_alive(bus->host.user, entity);
}

uint32_t seam_bus_find_route(const seam_bus *bus, seam_event event, seam_entity entity)
{
    return seam_index_map_get(&bus->routes_by_key, (seam_index_key){entity.id, event.id});
}

bool seam_bus_knows_entity(const seam_bus *bus, seam_entity entity)
{
    return bus->routes_by_key.count != 0 && seam_bus_find_route(bus, (seam_event){0}, entity) != 0;
}

const uint32_t *seam_bus_route_count(const seam_bus *bus)
{
    return &bus->routes_by_key.count;
}

/// Makes sure that the free list is not empty.
static bool reserve_route(seam_bus *bus)
{
    if (bus->free_routes != 0) {
        return true;
    }
    if (!seam_reserve(&bus->context.allocator, &bus->routes, &bus->route_capacity,
                      bus->route_count + 1, sizeof *bus->routes)) {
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
    const seam_allocator *allocator = &bus->context.allocator;
    const seam_index_key key = {entity.id, event.id};
    const uint32_t index = bus->free_routes;
    const uint32_t sibling = seam_index_map_get(&bus->routes_by_key, first_route_key(entity));
    if (!seam_index_map_put(&bus->routes_by_key, key, index, allocator) ||
        !seam_index_map_put(&bus->routes_by_key, first_route_key(entity), index, allocator)) {
        seam_index_map_remove(&bus->routes_by_key, key);
        return 0;
    }
    seam_route *route = &bus->routes[index];
    bus->free_routes = route->next;
    route->entity = entity;
    route->event = event;
    route->next = sibling;
    return index;
}

static void unlink_route(seam_bus *bus, uint32_t index)
{
    const seam_route *route = &bus->routes[index];
    const seam_index_key key = first_route_key(route->entity);
    uint32_t earlier = seam_index_map_get(&bus->routes_by_key, key);
    if (earlier != index) {
        while (bus->routes[earlier].next != index) {
            earlier = bus->routes[earlier].next;
        }
        bus->routes[earlier].next = route->next;
    } else if (route->next != 0) {
        seam_index_map_put(&bus->routes_by_key, key, route->next, &bus->context.allocator);
    } else {
        seam_index_map_remove(&bus->routes_by_key, key);
    }
}

void seam_bus_close_route_if_idle(seam_bus *bus, uint32_t index)
{
    if (index == 0 || bus->routes[index].remembers || bus->routes[index].listeners.first != 0) {
        return;
    }
    unlink_route(bus, index);
    // The payload's buffer stays with the free route, so the next entity needs no new one.
    seam_route *route = &bus->routes[index];
    seam_index_map_remove(&bus->routes_by_key, (seam_index_key){route->entity.id, route->event.id});
    route->next = bus->free_routes;
    bus->free_routes = index;
}

static void drop_route(seam_bus *bus, uint32_t index)
{
    // Held open until its last listener has gone, so that it is closed exactly once.
    bus->routes[index].remembers = true;
    for (uint32_t node = bus->routes[index].listeners.first; node != 0;) {
        const uint32_t next = bus->nodes[node].next;
        seam_bus_end_listener(bus, node);
        node = next;
    }
    bus->routes[index].remembers = false;
    seam_bus_close_route_if_idle(bus, index);
}

void seam_bus_drop_routes(seam_bus *bus, seam_entity entity)
{
    uint32_t index = seam_index_map_get(&bus->routes_by_key, first_route_key(entity));
    while (index != 0) {
        const uint32_t next = bus->routes[index].next;
        drop_route(bus, index);
        index = next;
    }
}
