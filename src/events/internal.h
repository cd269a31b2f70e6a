// What a world, and the rest of the library, needs of a bus besides <seam/events.h>.
#ifndef SEAM_EVENTS_INTERNAL_H
#define SEAM_EVENTS_INTERNAL_H

#include <seam/events.h>

#include "base/internal.h"

typedef bool (*seam_emit_function)(seam_bus *bus, seam_event event, seam_entity entity,
                                   const void *payload);

/// How a world takes part in its bus. Each function may be NULL.
typedef struct seam_bus_host {
    void *user;
    bool (*is_alive)(void *user, seam_entity entity);
    /// Some event may have gained its first listener, or lost its last.
    void (*audience_changed)(void *user);

    // Set while the race detector is on.
    void (*emitted)(void *user, const seam_message *message);
    void (*call_listener)(void *user, const seam_subscription_desc *listener,
                          const seam_message *message);

    // Set while several threads may call in: emits and failures are handed over, and other changes
    // are refused.
    bool (*divert)(void *user, seam_emit_function emitter, const seam_message *message);
    void (*refuse)(void *user, const char *action);
    void (*report)(void *user, const char *message);
} seam_bus_host;

/// Call seam_bus_refresh after changing it.
seam_bus_host *seam_bus_edit_host(seam_bus *bus);
/// To be called after any change to the host, the log, the checks or the listeners.
void seam_bus_refresh(seam_bus *bus);
void seam_bus_set_logger(seam_bus *bus, seam_logger logger);

/// The queued events that are being delivered: those that the listeners of the last wave emitted.
typedef struct seam_cascade_wave {
    uint32_t number; ///< 0 for the event that began the cascade.
    uint32_t size;
} seam_cascade_wave;

seam_cascade_wave seam_bus_wave(const seam_bus *bus);

bool seam_bus_is_delivering(const seam_bus *bus);
/// Whether emitting the event could have any effect.
bool seam_bus_is_heard(const seam_bus *bus, seam_event event);
/// Delivers at once and outside the limits, for a world, which bounds its own announcements.
void seam_bus_announce(seam_bus *bus, const seam_message *message);

/// Whether an entity has routed listeners or remembered payloads. None has while the count is 0.
bool seam_bus_knows_entity(const seam_bus *bus, seam_entity entity);
const uint32_t *seam_bus_route_count(const seam_bus *bus);

/// Frees an event's name for another. Its id, and whoever listens to that, stay as they are.
void seam_bus_retire(seam_bus *bus, seam_event event);

/// Suggests the event that was meant by a name that is unknown.
seam_hint seam_bus_suggest(const seam_bus *bus, const char *written);

/// A kept copy of one value, with all that it points to, in a buffer that is reused. The zero value
/// is empty, and the copy starts at `bytes`.
typedef struct seam_payload_box {
    char *bytes;
    uint32_t capacity;
} seam_payload_box;

/// Replaces the copy. When memory runs out it returns false, and the box holds no payload.
bool seam_payload_box_store(seam_payload_box *box, const seam_type *type, const void *payload,
                            const seam_allocator *allocator);

#endif
