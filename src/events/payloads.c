// Payloads: checking their types, choosing the fields that they show, and keeping copies.
#include "events/bus.h"

// ---- Types ----

static inline bool carries(const seam_bus *bus, seam_event event, const seam_type *type,
                           size_t size)
{
    return event.id < bus->channel_count && bus->channels[event.id].type == type &&
           bus->channels[event.id].payload_size == size;
}

SEAM_NOINLINE static bool refuse_type(seam_bus *bus, seam_event event, const seam_type *type,
                                      size_t size)
{
    if (!seam_bus_check_event(bus, event) ||
        (type != NULL && bus->channels[event.id].mistaken == type)) {
        return false;
    }
    seam_channel *channel = &bus->channels[event.id];
    if (bus->host.report == NULL) {
        channel->mistaken = type;
    }
    if (channel->type != type) {
        return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "the event \"%s\" carries %s, not %s",
                             channel->name, seam_payload_name(channel->type),
                             seam_payload_name(type));
    }
    return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT,
                         "the event \"%s\" carries %s, which has %u bytes, not %zu", channel->name,
                         seam_payload_name(type), channel->payload_size, size);
}

bool seam_bus_emit_as(seam_bus *bus, seam_event event, seam_entity entity, const seam_type *type,
                      size_t size, const void *payload)
{
    return carries(bus, event, type, size) ? seam_bus_emit(bus, event, entity, payload)
                                           : refuse_type(bus, event, type, size);
}

bool seam_bus_emit_changed_as(seam_bus *bus, seam_event event, seam_entity entity,
                              const seam_type *type, size_t size, const void *payload)
{
    return carries(bus, event, type, size) ? seam_bus_emit_changed(bus, event, entity, payload)
                                           : refuse_type(bus, event, type, size);
}

bool seam_bus_emit_now_as(seam_bus *bus, seam_event event, seam_entity entity,
                          const seam_type *type, size_t size, const void *payload)
{
    return carries(bus, event, type, size) ? seam_bus_emit_now(bus, event, entity, payload)
                                           : refuse_type(bus, event, type, size);
}

SEAM_NOINLINE static const void *placeholder_for(const seam_message *message, const seam_type *type,
                                                 size_t size)
{
    seam_bus *bus = message->bus;
    refuse_type(bus, message->event, type, size);
    if (size > bus->placeholder_size) {
        void *larger = seam_arena_take(&bus->lasting, size);
        if (larger == NULL) {
            return NULL;
        }
        bus->placeholder = memset(larger, 0, size);
        bus->placeholder_size = size;
    }
    return bus->placeholder;
}

const void *seam_message_payload(const seam_message *message, const seam_type *type, size_t size)
{
    return message->bus == NULL || carries(message->bus, message->event, type, size)
               ? message->payload
               : placeholder_for(message, type, size);
}

// ---- Fields ----

static bool choose_fields(seam_bus *bus, const seam_channel *channel, const char *names,
                          seam_field_set *chosen)
{
    const seam_type *type = channel->type;
    for (names += strspn(names, " "); *names != '\0'; names += strspn(names, " ")) {
        const size_t length = strcspn(names, " ");
        char name[128];
        (void)snprintf(name, sizeof name, "%.*s", (int)length, names);
        const seam_field *field = type != NULL ? seam_type_find_field(type, name) : NULL;
        if (field == NULL) {
            seam_suggestion suggestion = {.written = name};
            for (uint32_t i = 0; type != NULL && i < type->field_count; i++) {
                seam_suggestion_consider(&suggestion, type->fields[i].name);
            }
            return seam_bus_fail(bus, SEAM_ERROR_NOT_FOUND,
                                 "the event \"%s\" carries %s, which has no field \"%s\"%s",
                                 channel->name, seam_payload_name(type), name,
                                 seam_suggestion_hint(&suggestion).text);
        }
        *chosen |= (seam_field_set)1 << (field - type->fields);
        names += length;
    }
    return true;
}

static bool narrow(seam_bus *bus, seam_channel *channel, seam_field_set chosen)
{
    const seam_type *whole = channel->type;
    seam_type *shown = seam_arena_take(&bus->lasting, sizeof *shown);
    seam_field *fields =
        seam_arena_take(&bus->lasting, (size_t)__builtin_popcountll(chosen) * sizeof *fields);
    if (shown == NULL || fields == NULL) {
        return seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory for the fields of \"%s\"",
                             channel->name);
    }
    *shown = *whole;
    shown->fields = fields;
    shown->field_count = 0;
    shown->complete = NULL; // It counts fields by their places in the whole table.
    for (seam_field_set left = chosen; left != 0; left &= left - 1) {
        fields[shown->field_count++] = whole->fields[__builtin_ctzll(left)];
    }
    channel->shown = shown;
    channel->shown_fields = chosen;
    return true;
}

bool seam_bus_set_event_fields(seam_bus *bus, seam_event event, const char *names)
{
    if (!seam_bus_may_change(bus, "set an event's fields") || !seam_bus_check_event(bus, event)) {
        return false;
    }
    seam_channel *channel = &bus->channels[event.id];
    seam_field_set chosen = 0;
    if (!choose_fields(bus, channel, names != NULL ? names : "", &chosen)) {
        return false;
    }
    // Systems come and go with scenes and say the same each time, which must not use up memory.
    const bool is_known = channel->shown != channel->type && channel->shown_fields == chosen;
    return channel->type == NULL || is_known || narrow(bus, channel, chosen);
}

const seam_type *seam_bus_event_fields(const seam_bus *bus, seam_event event)
{
    return event.id < bus->channel_count ? bus->channels[event.id].shown : NULL;
}

// ---- Kept copies ----

typedef struct box_filler {
    const seam_payload_box *box;
    size_t used; ///< Passes the capacity when the payload does not fit.
} box_filler;

static void *take_from_box(void *user, void *memory, size_t size)
{
    (void)memory;
    if (size == 0) {
        return NULL;
    }
    box_filler *filler = user;
    const size_t start = (filler->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    filler->used = start + size;
    return filler->used <= filler->box->capacity ? filler->box->bytes + start : NULL;
}

bool seam_payload_box_store(seam_payload_box *box, const seam_type *type, const void *payload,
                            const seam_allocator *allocator)
{
    size_t needed = type->size;
    while (seam_reserve(allocator, &box->bytes, &box->capacity, needed, 1)) {
        box_filler filler = {box, type->size};
        if (seam_value_copy(type, box->bytes, payload, &(seam_allocator){take_from_box, &filler})) {
            return true;
        }
        needed = filler.used;
    }
    return false;
}
