// Calling the listeners of a message, and of those that are queued behind it.
#include "events/bus.h"

static inline void call_listeners(seam_bus *bus, uint32_t first, uint64_t newest_serial,
                                  const seam_message *message)
{
    // Lists are in the order of subscription, so the first newcomer ends the walk.
    for (uint32_t i = first; i != 0 && bus->nodes[i].serial <= newest_serial;
         i = bus->nodes[i].links[SEAM_BY_AUDIENCE].next) {
        const seam_subscription_desc desc = bus->nodes[i].desc;
        if (desc.listener == NULL) {
            continue;
        }
        if (desc.once) {
            seam_bus_end_listener(bus, i);
        }
        if (SEAM_UNLIKELY(bus->host.call_listener != NULL)) {
            bus->host.call_listener(bus->host.user, &desc, message);
        } else {
            desc.listener(desc.user, message);
        }
    }
}

static void deliver(seam_bus *bus, const seam_message *message)
{
    const uint64_t newest_serial = bus->serial;
    if (SEAM_UNLIKELY(bus->log.readers != 0)) {
        seam_bus_log_message(bus, message);
    }
    call_listeners(bus, bus->channels[message->event.id].listeners, newest_serial, message);
    if (bus->channels[message->event.id].routed_count != 0) {
        const uint32_t route = seam_bus_find_route(bus, message->event, message->entity);
        if (route != 0) {
            call_listeners(bus, bus->routes[route].listeners, newest_serial, message);
        }
    }
    call_listeners(bus, bus->channels[0].listeners, newest_serial, message);
}

static void deliver_wave(seam_bus *bus, const seam_queued_message *wave, uint32_t count)
{
    seam_message message = {.bus = bus};
    bus->depth = 1;
    for (const seam_queued_message *queued = wave; queued != wave + count; queued++) {
        const seam_event event = queued->event;
        const seam_channel *channel = &bus->channels[event.id];
        const void *payload = SEAM_LIKELY(channel->inline_words != 0) ? queued->payload.words
                                                                      : queued->payload.pointer;
        message.event = event;
        message.entity = queued->entity;
        message.payload = payload;
        const seam_listener listener = seam_bus_sole_listener(bus, event, payload);
        if (SEAM_LIKELY(listener != NULL)) {
            listener(channel->sole_user, &message);
        } else if (event.id != 0) {
            deliver(bus, &message);
        } else {
            seam_bus_drop_routes(bus, message.entity);
        }
    }
    bus->depth = 0;
}

void seam_bus_settle(seam_bus *bus)
{
    for (;;) {
        seam_bus_sweep_listeners(bus);
        const uint32_t count = seam_queue_count(&bus->queue);
        if (count == 0) {
            break;
        }
        bus->wave = (seam_cascade_wave){bus->wave.number + 1, count};
        deliver_wave(bus, seam_queue_turn(&bus->queue), count);
    }
    seam_queue_restart(&bus->queue);
    bus->has_refused = false;
    bus->wave = (seam_cascade_wave){0};
}

seam_cascade_wave seam_bus_wave(const seam_bus *bus)
{
    return bus->wave;
}

void seam_bus_announce(seam_bus *bus, const seam_message *message)
{
    bus->depth++;
    deliver(bus, message);
    if (--bus->depth == 0 && !seam_queue_is_at_rest(&bus->queue)) {
        seam_bus_settle(bus);
    }
}
