// Aids for finding mistakes: duplicate tracking and the log of recent events.
#include "events/bus.h"

#include <inttypes.h>

void seam_bus_next_frame(seam_bus *bus)
{
    bus->frame++;
    seam_emit_record *emitted = &bus->emitted_this_frame;
    for (uint32_t left = emitted->set.count; left > 0; left--) {
        seam_index_map_remove(&emitted->set, emitted->keys[left - 1]);
    }
}

void seam_bus_track_duplicates(seam_bus *bus, bool enabled)
{
    if (seam_bus_may_change(bus, "track duplicates")) {
        bus->tracks_duplicates = enabled;
        seam_bus_refresh(bus);
    }
}

/// Without memory a duplicate goes unreported, which loses no event.
static void record_emit(seam_emit_record *record, seam_index_key key,
                        const seam_allocator *allocator)
{
    const uint32_t count = record->set.count;
    if (seam_reserve(allocator, &record->keys, &record->key_capacity, count + 1, sizeof key) &&
        seam_index_map_put(&record->set, key, 1, allocator)) {
        record->keys[count] = key;
    }
}

void seam_bus_check_duplicate(seam_bus *bus, const seam_message *message)
{
    const seam_index_key key = {message->entity.id, message->event.id};
    if (seam_index_map_get(&bus->emitted_this_frame.set, key) == 0) {
        record_emit(&bus->emitted_this_frame, key, &bus->context.allocator);
        return;
    }
    seam_log(&bus->context.logger, SEAM_SEVERITY_WARNING,
             "\"%s\" was emitted again for entity %#" PRIx64 " in frame %" PRIu64,
             bus->channels[message->event.id].name, message->entity.id, bus->frame);
}

static seam_log_entry *entry_of(const seam_event_log *log, uint64_t sequence)
{
    return &log->entries[sequence % log->capacity];
}

void seam_bus_release_log(seam_bus *bus)
{
    seam_event_log *log = &bus->log;
    for (uint32_t i = 0; i < log->capacity; i++) {
        seam_free(&bus->context.allocator, log->entries[i].payload.bytes);
    }
    seam_free(&bus->context.allocator, log->entries);
    *log = (seam_event_log){.newest = log->newest};
}

static bool grow_log(seam_bus *bus, uint32_t capacity)
{
    seam_event_log *log = &bus->log;
    seam_event_log grown = *log;
    grown.capacity = capacity;
    grown.entries = seam_allocate(&bus->context.allocator, capacity, sizeof *grown.entries);
    if (grown.entries == NULL) {
        return seam_bus_fail(bus, SEAM_ERROR_MEMORY, "out of memory to log %u events", capacity);
    }
    if (log->readers == 0) {
        grown.oldest = log->newest + 1;
    }
    for (uint64_t sequence = grown.oldest; sequence <= grown.newest; sequence++) {
        *entry_of(&grown, sequence) = *entry_of(log, sequence);
        *entry_of(log, sequence) = (seam_log_entry){0};
    }
    seam_bus_release_log(bus);
    *log = grown;
    return true;
}

bool seam_bus_open_log(seam_bus *bus, uint32_t capacity)
{
    if (!seam_bus_may_change(bus, "open the event log")) {
        return false;
    }
    if (capacity == 0) {
        return seam_bus_fail(bus, SEAM_ERROR_ARGUMENT, "the event log needs a capacity above 0");
    }
    if (capacity > bus->log.capacity && !grow_log(bus, capacity)) {
        return false;
    }
    bus->log.readers++;
    seam_bus_refresh(bus);
    return true;
}

void seam_bus_close_log(seam_bus *bus)
{
    if (seam_bus_may_change(bus, "close the event log") && bus->log.readers != 0 &&
        --bus->log.readers == 0) {
        seam_bus_release_log(bus);
        seam_bus_refresh(bus);
    }
}

void seam_bus_log_message(seam_bus *bus, const seam_message *message)
{
    seam_event_log *log = &bus->log;
    if (++log->newest - log->oldest == log->capacity) {
        log->oldest++;
    }
    seam_log_entry *entry = entry_of(log, log->newest);
    entry->event = (seam_logged_event){*message, log->newest, bus->frame, seam_seconds()};

    const seam_channel *channel = &bus->channels[message->event.id];
    if (channel->type != NULL) {
        const bool stored = seam_payload_box_store(&entry->payload, channel->type, message->payload,
                                                   &bus->context.allocator);
        entry->event.message.payload = stored ? entry->payload.bytes : NULL;
    }
}

const seam_logged_event *seam_bus_read_log(const seam_bus *bus, uint64_t after)
{
    const seam_event_log *log = &bus->log;
    if (log->readers == 0 || after >= log->newest || log->oldest > log->newest) {
        return NULL;
    }
    return &entry_of(log, after < log->oldest ? log->oldest : after + 1)->event;
}
