// Subscribing and unsubscribing.
#include "events/bus.h"

static seam_subscription handle_of(const seam_bus *bus, uint32_t index)
{
    return (seam_subscription){(uint64_t)bus->nodes[index].generation << 32 | index};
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
    const uint32_t twin = seam_bus_find_alike(bus, desc, SEAM_BY_DESC);
    const uint32_t index = twin != 0 ? twin : seam_bus_add_listener(bus, desc);
    if (index == 0) {
        seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory for a subscription");
        return (seam_subscription){0};
    }
    return handle_of(bus, index);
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

bool seam_bus_is_subscribed(const seam_bus *bus, seam_subscription subscription)
{
    const uint32_t index = (uint32_t)subscription.id;
    return index != 0 && index < bus->node_count && handle_of(bus, index).id == subscription.id &&
           bus->nodes[index].desc.listener != NULL;
}

bool seam_bus_off(seam_bus *bus, seam_subscription subscription)
{
    return seam_bus_is_subscribed(bus, subscription) &&
           seam_bus_end_listener(bus, (uint32_t)subscription.id);
}

uint32_t seam_bus_off_event(seam_bus *bus, seam_event event, seam_listener listener)
{
    return seam_bus_end_alike(bus, &(seam_subscription_desc){event, listener},
                              listener != NULL ? SEAM_BY_LISTENER : SEAM_BY_EVENT);
}

uint32_t seam_bus_off_owner(seam_bus *bus, const void *owner)
{
    return seam_bus_end_alike(bus, &(seam_subscription_desc){.owner = owner}, SEAM_BY_OWNER);
}

void seam_bus_clear(seam_bus *bus)
{
    if (seam_bus_may_change(bus, "clear the bus")) {
        seam_bus_end_alike(bus, &(seam_subscription_desc){0}, SEAM_BY_BUS);
        seam_bus_drop_all_routes(bus);
    }
}

uint32_t seam_bus_listener_count(const seam_bus *bus, seam_event event)
{
    return event.id < bus->channel_count ? bus->channels[event.id].listener_count : 0;
}
