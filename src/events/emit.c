// Emitting, queueing and delivering.
#include "events/bus.h"

struct seam_queued_message {
    union {
        seam_message message; ///< With a null event, it asks for the entity to be forgotten.
        /// Until its delivery, the link takes the place of `message.bus`, to keep the queue small.
        struct {
            char before_bus[offsetof(seam_message, bus)];
            seam_queued_message *next;
        };
    };
    alignas(max_align_t) char payload[];
};

// ---- Delivering ----

static inline void call_listeners(seam_bus *bus, uint32_t first, uint64_t newest_serial,
                                  const seam_message *message)
{
    // Lists are in the order of subscription, so the first newcomer ends the walk.
    for (uint32_t i = first; i != 0 && bus->nodes[i].serial <= newest_serial;
         i = bus->nodes[i].next) {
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
    bus->depth++;
    call_listeners(bus, bus->channels[message->event.id].listeners.first, newest_serial, message);
    if (bus->channels[message->event.id].routed_count != 0) {
        const uint32_t route = seam_bus_find_route(bus, message->event, message->entity);
        if (route != 0) {
            call_listeners(bus, bus->routes[route].listeners.first, newest_serial, message);
        }
    }
    call_listeners(bus, bus->channels[0].listeners.first, newest_serial, message);
    bus->depth--;
}

/// The listener that a delivery comes down to, or NULL when there is more to it, or less.
static inline seam_listener sole_listener(const seam_bus *bus, seam_event event,
                                          const void *payload)
{
    return SEAM_LIKELY(event.id < bus->unwatched_count)
               ? bus->channels[event.id].sole_listener[payload != NULL]
               : NULL;
}

/// The whole of most deliveries. Only for the outermost one.
static inline void call_alone(seam_bus *bus, seam_listener listener, const seam_message *message)
{
    void *user = bus->channels[message->event.id].sole_user;
    bus->depth = 1;
    listener(user, message);
    bus->depth = 0;
}

static void deliver_wave(seam_bus *bus, seam_wave *wave)
{
    for (seam_queued_message *queued = wave->first; queued != NULL;) {
        seam_message *message = &queued->message;
        queued = queued->next;
        message->bus = bus;
        const seam_listener listener = sole_listener(bus, message->event, message->payload);
        if (SEAM_LIKELY(listener != NULL)) {
            call_alone(bus, listener, message);
        } else if (message->event.id != 0) {
            deliver(bus, message);
        } else {
            seam_bus_drop_routes(bus, message->entity);
        }
        if (SEAM_UNLIKELY(bus->ended_nodes != 0)) {
            seam_bus_sweep_listeners(bus);
        }
    }
    wave->first = NULL;
    seam_arena_reset(&wave->arena);
}

SEAM_NOINLINE static void settle(seam_bus *bus)
{
    seam_bus_sweep_listeners(bus);
    while (bus->waves[bus->filling_wave].first != NULL) {
        seam_wave *full = &bus->waves[bus->filling_wave];
        bus->filling_wave = 1 - bus->filling_wave;
        deliver_wave(bus, full);
    }
    // Always starting with the same wave lets the same frame reuse the same memory.
    bus->filling_wave = 0;
    bus->cascade = 0;
    bus->unsettled = false;
}

void seam_bus_announce(seam_bus *bus, const seam_message *message)
{
    deliver(bus, message);
    if (bus->depth == 0 && bus->unsettled) {
        settle(bus);
    }
}

// ---- Queueing ----

SEAM_NOINLINE static bool copy_deeply(seam_wave *wave, const seam_type *type, void *copy,
                                      const void *payload)
{
    const seam_allocator allocator = seam_arena_allocator(&wave->arena);
    return seam_value_copy(type, copy, payload, &allocator);
}

static inline bool enqueue(seam_bus *bus, seam_event event, seam_entity entity, const void *payload)
{
    const seam_channel *channel = &bus->channels[event.id];
    seam_wave *wave = &bus->waves[bus->filling_wave];
    seam_queued_message *queued =
        seam_arena_take(&wave->arena, sizeof *queued + channel->payload_size);
    if (queued == NULL) {
        return false;
    }
    queued->message = (seam_message){event, entity, payload != NULL ? queued->payload : NULL};
    queued->next = NULL;
    if (SEAM_UNLIKELY(channel->payload_owns_memory)) {
        if (!copy_deeply(wave, channel->type, queued->payload, payload)) {
            return false;
        }
    } else if (payload != NULL) {
        seam_copy_bytes(queued->payload, payload, channel->payload_size);
    }
    if (wave->first != NULL) {
        wave->last->next = queued;
    } else {
        wave->first = queued;
    }
    wave->last = queued;
    bus->unsettled = true;
    return true;
}

/// Counts an emit made by a listener. Only the first refusal of a cascade is reported.
static bool extend_cascade(seam_bus *bus, seam_event event)
{
    bus->unsettled = true;
    if (SEAM_LIKELY(bus->cascade < SEAM_MAX_CASCADE)) {
        bus->cascade++;
        return true;
    }
    if (bus->cascade == SEAM_MAX_CASCADE) {
        bus->cascade++;
        seam_bus_fail(bus, SEAM_ERROR_LIMIT,
                      "stopped an endless cascade at \"%s\": one emit may cause %d events",
                      bus->channels[event.id].name, SEAM_MAX_CASCADE);
    }
    return false;
}

SEAM_NOINLINE static bool emit_later(seam_bus *bus, seam_event event, seam_entity entity,
                                     const void *payload)
{
    return extend_cascade(bus, event) &&
           (enqueue(bus, event, entity, payload) ||
            seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory to queue the event \"%s\"",
                          bus->channels[event.id].name));
}

// ---- Emitting ----

/// Checks a message, and gives it the default payload if it came without one.
static bool complete_message(seam_bus *bus, seam_message *message)
{
    if (!seam_bus_check_event(bus, message->event)) {
        return false;
    }
    const seam_channel *channel = &bus->channels[message->event.id];
    if (message->payload == NULL) {
        message->payload = channel->default_payload;
        return true;
    }
    return channel->type != NULL ||
           seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "the event \"%s\" was defined with no payload",
                         channel->name);
}

SEAM_NOINLINE static bool emit_in_full(seam_bus *bus, seam_event event, seam_entity entity,
                                       const void *payload)
{
    seam_message message = {event, entity, payload, bus};
    if (bus->host.divert != NULL) {
        return bus->host.divert(bus->host.user, seam_bus_emit, &message);
    }
    if (!complete_message(bus, &message)) {
        return false;
    }
    if (bus->tracks_duplicates) {
        seam_bus_check_duplicate(bus, &message);
    }
    if (bus->host.emitted != NULL) {
        bus->host.emitted(bus->host.user, &message);
    }
    if (bus->depth != 0) {
        return emit_later(bus, event, entity, message.payload);
    }
    seam_bus_announce(bus, &message);
    return true;
}

SEAM_HOT_ENTRY bool seam_bus_emit(seam_bus *bus, seam_event event, seam_entity entity,
                                  const void *payload)
{
    const seam_listener listener = sole_listener(bus, event, payload);
    if (SEAM_UNLIKELY(listener == NULL)) {
        return emit_in_full(bus, event, entity, payload);
    }
    if (SEAM_UNLIKELY(bus->depth != 0)) {
        return emit_later(bus, event, entity, payload);
    }
    call_alone(bus, listener, &(seam_message){event, entity, payload, bus});
    if (SEAM_UNLIKELY(bus->unsettled)) {
        settle(bus);
    }
    return true;
}

bool seam_bus_emit_now(seam_bus *bus, seam_event event, seam_entity entity, const void *payload)
{
    seam_message message = {event, entity, payload, bus};
    if (bus->host.divert != NULL) {
        return bus->host.divert(bus->host.user, seam_bus_emit_now, &message);
    }
    if (!complete_message(bus, &message) || (bus->depth != 0 && !extend_cascade(bus, event))) {
        return false;
    }
    if (bus->depth >= SEAM_MAX_EMIT_DEPTH) {
        // The whole cascade ends here: the listeners above would each try again.
        bus->cascade = SEAM_MAX_CASCADE + 1;
        return seam_bus_fail(bus, SEAM_ERROR_LIMIT,
                             "stopped an endless cascade at \"%s\": emits may nest %d deep",
                             bus->channels[event.id].name, SEAM_MAX_EMIT_DEPTH);
    }
    seam_bus_announce(bus, &message);
    return true;
}

static bool store(seam_bus *bus, seam_route *route, const seam_type *type, const void *payload)
{
    route->is_small = type->size <= sizeof route->small && !seam_type_owns_memory(type);
    if (route->is_small) {
        memcpy(&route->small, payload, type->size);
        return true;
    }
    return seam_payload_box_store(&route->remembered, type, payload, &bus->context.allocator);
}

/// Returns whether the payload is news. Without memory to remember it, it will be news again.
static bool remember(seam_bus *bus, const seam_message *message)
{
    const uint32_t index = seam_bus_open_route(bus, message->event, message->entity);
    if (index == 0) {
        return true;
    }
    seam_route *route = &bus->routes[index];
    const seam_type *type = bus->channels[message->event.id].type;
    const void *last = route->is_small ? (const void *)&route->small : route->remembered.bytes;
    if (route->remembers && (type == NULL || seam_value_equal(type, last, message->payload))) {
        return false;
    }
    route->remembers = type == NULL || store(bus, route, type, message->payload);
    seam_bus_close_route_if_idle(bus, index);
    return true;
}

/// What nobody was told is still news.
static void forget(seam_bus *bus, const seam_message *message)
{
    const uint32_t index = seam_bus_find_route(bus, message->event, message->entity);
    if (index != 0) {
        bus->routes[index].remembers = false;
        seam_bus_close_route_if_idle(bus, index);
    }
}

bool seam_bus_emit_changed(seam_bus *bus, seam_event event, seam_entity entity, const void *payload)
{
    seam_message message = {event, entity, payload, bus};
    if (bus->host.divert != NULL) {
        return bus->host.divert(bus->host.user, seam_bus_emit_changed, &message);
    }
    if (!complete_message(bus, &message)) {
        return false;
    }
    if (!seam_bus_entity_is_dead(bus, entity) && !remember(bus, &message)) {
        return false;
    }
    const bool emitted = seam_bus_emit(bus, event, entity, message.payload);
    if (!emitted) {
        forget(bus, &message);
    }
    return emitted;
}

void seam_bus_forget_entity(seam_bus *bus, seam_entity entity)
{
    if (!seam_bus_may_change(bus, "forget an entity") || !seam_bus_knows_entity(bus, entity)) {
        return;
    }
    if (bus->depth == 0 || !enqueue(bus, (seam_event){0}, entity, NULL)) {
        seam_bus_drop_routes(bus, entity);
    }
}
