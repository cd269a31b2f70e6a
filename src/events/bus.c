// The life of a bus, and the names of its events.
#include "events/bus.h"

bool seam_bus_fail(seam_bus *bus, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error error;
    seam_error_format(&error, code, format, arguments);
    va_end(arguments);
    if (bus->host.report != NULL) {
        bus->host.report(bus->host.user, error.message);
    } else {
        bus->error = error;
        seam_log_error(&bus->context.logger, &bus->error);
    }
    return false;
}

static bool is_defined(const seam_bus *bus, seam_event event)
{
    return event.id != 0 && event.id < bus->channel_count;
}

bool seam_bus_check_event(seam_bus *bus, seam_event event)
{
    if (event.id == 0) {
        return seam_bus_fail(
            bus, SEAM_ERROR_STALE,
            "the event is null, as seam_bus_find gives for a name that is not defined");
    }
    return is_defined(bus, event) ||
           seam_bus_fail(bus, SEAM_ERROR_STALE, "event %u is not defined on this bus", event.id);
}

bool seam_bus_may_change(seam_bus *bus, const char *action)
{
    if (bus->host.refuse != NULL) {
        bus->host.refuse(bus->host.user, action);
        return false;
    }
    return true;
}

void seam_bus_refresh(seam_bus *bus)
{
    const bool watched = bus->channels[0].listener_count != 0 || bus->log.readers != 0 ||
                         bus->tracks_duplicates || bus->host.emitted != NULL ||
                         bus->host.divert != NULL;
    bus->unwatched_count = watched ? 0 : bus->channel_count;
    if (bus->host.audience_changed != NULL) {
        bus->host.audience_changed(bus->host.user);
    }
}

seam_bus_host *seam_bus_edit_host(seam_bus *bus)
{
    return &bus->host;
}

void seam_bus_set_logger(seam_bus *bus, seam_logger logger)
{
    bus->context.logger = logger;
}

bool seam_bus_is_delivering(const seam_bus *bus)
{
    return bus->depth != 0;
}

bool seam_bus_is_heard(const seam_bus *bus, seam_event event)
{
    return bus->channels[event.id].listener_count != 0 || bus->channels[0].listener_count != 0 ||
           bus->log.readers != 0;
}

seam_bus *seam_bus_create(const seam_context *context, seam_error *error)
{
    const seam_context own = context != NULL ? *context : (seam_context){0};
    seam_bus *bus = seam_allocate(&own.allocator, 1, sizeof *bus);
    seam_channel *wildcard = seam_allocate(&own.allocator, 1, sizeof *wildcard);
    if (bus == NULL || wildcard == NULL) {
        seam_free(&own.allocator, bus);
        seam_free(&own.allocator, wildcard);
        seam_error failure;
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for an event bus");
        seam_error_deliver(&failure, error, &own.logger);
        return NULL;
    }
    bus->context = own;
    bus->channels = wildcard;
    bus->channel_count = bus->channel_capacity = 1;
    bus->node_count = bus->route_count = 1;
    bus->lasting = (seam_arena){own.allocator};
    seam_queue_open(&bus->queue, own.allocator);
    return bus;
}

static void release_channel(const seam_channel *channel, const seam_allocator *allocator)
{
    seam_free(allocator, channel->name);
    seam_free(allocator, channel->default_payload);
}

void seam_bus_destroy(seam_bus *bus)
{
    if (bus == NULL) {
        return;
    }
    const seam_allocator allocator = bus->context.allocator;
    for (uint32_t i = 1; i < bus->channel_count; i++) {
        release_channel(&bus->channels[i], &allocator);
    }
    for (uint32_t i = 1; i < bus->route_count; i++) {
        seam_free(&allocator, bus->routes[i].remembered.bytes);
    }
    seam_bus_release_log(bus);
    seam_queue_release(&bus->queue, &allocator);
    seam_arena_release(&bus->lasting);
    seam_index_map_release(&bus->events_by_name, &allocator);
    seam_index_map_release(&bus->emitted_this_frame.set, &allocator);
    seam_free(&allocator, bus->emitted_this_frame.keys);
    seam_free(&allocator, bus->channels);
    seam_free(&allocator, bus->nodes);
    seam_free(&allocator, bus->node_buckets.lists);
    seam_free(&allocator, bus->route_buckets.lists);
    seam_free(&allocator, bus->routes);
    seam_free(&allocator, bus);
}

const seam_error *seam_bus_error(const seam_bus *bus)
{
    return &bus->error;
}

static bool prepare_payload(seam_channel *channel, const seam_allocator *allocator)
{
    const seam_type *type = channel->type;
    if (type == NULL) {
        return true;
    }
    channel->payload_size = type->size;
    channel->payload_owns_memory = seam_type_owns_memory(type);
    channel->inline_words = seam_queue_inline_words(type);
    channel->default_payload = seam_allocate(allocator, 1, type->size);
    if (channel->default_payload != NULL && type->defaults != NULL) {
        memcpy(channel->default_payload, type->defaults, type->size);
    }
    return channel->default_payload != NULL;
}

static seam_event add_channel(seam_bus *bus, const char *name, const seam_type *payload)
{
    const seam_allocator *allocator = &bus->context.allocator;
    const uint32_t id = bus->channel_count;
    seam_channel channel = {
        .type = payload, .shown = payload, .name = seam_string_copy(allocator, name)};
    if (channel.name == NULL || !prepare_payload(&channel, allocator) ||
        !seam_reserve(allocator, &bus->channels, &bus->channel_capacity, id + 1, sizeof channel) ||
        !seam_index_map_put(&bus->events_by_name, seam_text_key(channel.name), id, allocator)) {
        release_channel(&channel, allocator);
        seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory for the event \"%s\"", name);
        return (seam_event){0};
    }
    bus->channels[bus->channel_count++] = channel;
    seam_bus_refresh(bus);
    return (seam_event){id};
}

const char *seam_payload_name(const seam_type *type)
{
    if (type == NULL) {
        return "nothing";
    }
    return type->name != NULL ? type->name : "an unnamed type";
}

static bool check_definition(seam_bus *bus, const char *name, const seam_type *payload)
{
    if (name == NULL || name[0] == '\0') {
        return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "an event needs a name");
    }
    const seam_event known = seam_bus_find(bus, name);
    if (known.id != 0) {
        const seam_type *carried = bus->channels[known.id].type;
        return carried == payload ||
               seam_bus_fail(bus, SEAM_ERROR_DUPLICATE, "the event \"%s\" carries %s, not %s", name,
                             seam_payload_name(carried), seam_payload_name(payload));
    }
    if (payload != NULL && payload->size == 0) {
        return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT,
                             "the payload of \"%s\" has size 0; give NULL for none", name);
    }
    seam_error mistake;
    return payload == NULL || seam_type_check(payload, &mistake) ||
           seam_bus_fail(bus, mistake.code, "%s", mistake.message);
}

seam_event seam_bus_define(seam_bus *bus, const char *name, const seam_type *payload)
{
    if (!seam_bus_may_change(bus, "define an event") || !check_definition(bus, name, payload)) {
        return (seam_event){0};
    }
    const seam_event known = seam_bus_find(bus, name);
    return known.id != 0 ? known : add_channel(bus, name, payload);
}

seam_event seam_bus_find(const seam_bus *bus, const char *name)
{
    if (name == NULL) {
        return (seam_event){0};
    }
    return (seam_event){seam_index_map_get(&bus->events_by_name, seam_text_key(name))};
}

void seam_bus_retire(seam_bus *bus, seam_event event)
{
    seam_index_map_remove(&bus->events_by_name, seam_text_key(bus->channels[event.id].name));
}

seam_hint seam_bus_suggest(const seam_bus *bus, const char *written)
{
    seam_suggestion suggestion = {.written = written};
    for (uint32_t id = 1; id < bus->channel_count; id++) {
        seam_suggestion_consider(&suggestion, bus->channels[id].name);
    }
    return seam_suggestion_hint(&suggestion);
}

seam_event seam_bus_require(seam_bus *bus, const char *name)
{
    name = name != NULL ? name : "";
    const seam_event event = seam_bus_find(bus, name);
    if (event.id == 0) {
        seam_bus_fail(bus, SEAM_ERROR_NOT_FOUND, "there is no event \"%.80s\"%s", name,
                      seam_bus_suggest(bus, name).text);
    }
    return event;
}

uint32_t seam_bus_event_count(const seam_bus *bus)
{
    return bus->channel_count - 1;
}

const char *seam_bus_event_name(const seam_bus *bus, seam_event event)
{
    return is_defined(bus, event) ? bus->channels[event.id].name : NULL;
}

const seam_type *seam_bus_event_type(const seam_bus *bus, seam_event event)
{
    return is_defined(bus, event) ? bus->channels[event.id].type : NULL;
}
