// The ways to emit.
#include "events/bus.h"

// ---- Queueing ----

static bool fail_to_queue(seam_bus *bus, seam_event event)
{
    return seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory to queue the event \"%s\"",
                         bus->channels[event.id].name);
}

SEAM_NOINLINE static bool copy_deeply(seam_arena *arena, const seam_type *type, void *copy,
                                      const void *payload)
{
    const seam_allocator allocator = seam_arena_allocator(arena);
    return seam_value_copy(type, copy, payload, &allocator);
}

SEAM_NOINLINE static bool push_through_arena(seam_bus *bus, seam_event event, seam_entity entity,
                                             const void *payload)
{
    const seam_channel *channel = &bus->channels[event.id];
    seam_arena *arena = &bus->queue.filling->arena;
    void *copy = seam_arena_take(arena, channel->payload_size);
    if (copy == NULL ||
        (channel->payload_owns_memory && !copy_deeply(arena, channel->type, copy, payload))) {
        return fail_to_queue(bus, event);
    }
    seam_queue_push(&bus->queue, event, entity)->pointer = copy;
    if (!channel->payload_owns_memory) {
        memcpy(copy, payload, channel->payload_size);
    }
    return true;
}

/// Queues a message that has been checked, and for which there is room.
static inline bool push(seam_bus *bus, seam_event event, seam_entity entity, const void *payload)
{
    const uint32_t words = bus->channels[event.id].inline_words;
    if (payload == NULL) {
        seam_queue_push(&bus->queue, event, entity)->pointer = NULL;
    } else if (SEAM_LIKELY(words != 0)) {
        seam_queue_copy_words(seam_queue_push(&bus->queue, event, entity), payload, words);
    } else {
        return push_through_arena(bus, event, entity, payload);
    }
    return true;
}

static void stop_cascade(seam_bus *bus)
{
    seam_queue_allow(&bus->queue, seam_queue_count(&bus->queue));
    bus->has_refused = true;
}

/// Whether a listener may emit one more event. Only the first refusal of a cascade is reported.
static bool check_cascade(seam_bus *bus, seam_event event)
{
    if (SEAM_LIKELY(seam_queue_count(&bus->queue) < bus->queue.allowance)) {
        return true;
    }
    if (!bus->has_refused) {
        stop_cascade(bus);
        seam_bus_fail(bus, SEAM_ERROR_LIMIT,
                      "stopped an endless cascade at \"%s\": one emit may cause %d events",
                      bus->channels[event.id].name, SEAM_MAX_CASCADE);
    }
    return false;
}

/// Counts an event that a listener emits and that is not queued.
static bool extend_cascade(seam_bus *bus, seam_event event)
{
    if (!check_cascade(bus, event)) {
        return false;
    }
    seam_queue_allow(&bus->queue, bus->queue.allowance - 1);
    return true;
}

static bool emit_later(seam_bus *bus, seam_event event, seam_entity entity, const void *payload)
{
    if (!check_cascade(bus, event)) {
        return false;
    }
    return seam_queue_reserve(&bus->queue, &bus->context.allocator)
               ? push(bus, event, entity, payload)
               : fail_to_queue(bus, event);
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

/// The whole of most emits that a listener makes.
static inline bool emit_from_listener(seam_bus *bus, seam_event event, seam_entity entity,
                                      const void *payload)
{
    if (SEAM_UNLIKELY(event.id >= bus->unwatched_count || bus->queue.end >= bus->queue.limit)) {
        return emit_in_full(bus, event, entity, payload);
    }
    const seam_channel *channel = &bus->channels[event.id];
    if (SEAM_LIKELY(payload != NULL) && SEAM_LIKELY(channel->inline_words != 0)) {
        return push(bus, event, entity, payload);
    }
    const bool is_complete = event.id != 0 && (payload != NULL) == (channel->type != NULL);
    return is_complete ? push(bus, event, entity, payload)
                       : emit_in_full(bus, event, entity, payload);
}

/// The whole of most other emits.
static inline bool emit_outermost(seam_bus *bus, seam_event event, seam_entity entity,
                                  const void *payload)
{
    const seam_listener listener = seam_bus_sole_listener(bus, event, payload);
    if (SEAM_UNLIKELY(listener == NULL)) {
        return emit_in_full(bus, event, entity, payload);
    }
    void *user = bus->channels[event.id].sole_user;
    bus->depth = 1;
    seam_message message = {event, entity, payload, bus};
    listener(user, &message);
    bus = message.bus; // Keeping it in a register would cost a listener's emits a stack frame too.
    bus->depth = 0;
    if (SEAM_UNLIKELY(!seam_queue_is_at_rest(&bus->queue))) {
        seam_bus_settle(bus);
    }
    return true;
}

SEAM_HOT_ENTRY bool seam_bus_emit(seam_bus *bus, seam_event event, seam_entity entity,
                                  const void *payload)
{
    return SEAM_LIKELY(bus->depth == 0) ? emit_outermost(bus, event, entity, payload)
                                        : emit_from_listener(bus, event, entity, payload);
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
        stop_cascade(bus);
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
    if (bus->depth == 0 || !seam_queue_reserve(&bus->queue, &bus->context.allocator)) {
        seam_bus_drop_routes(bus, entity);
        return;
    }
    push(bus, (seam_event){0}, entity, NULL);
    // It is no event, so it does not count towards the cascade.
    seam_queue_allow(&bus->queue, bus->queue.allowance + 1);
}
