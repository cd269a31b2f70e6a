// The event bus: systems announce what happened instead of calling each other.
//
// Order. An event goes to the listeners of its name, then to those of its name and entity, then to
// wildcard listeners; each group in the order of subscription. An event emitted by a listener is
// copied and waits its turn, first in, first out, and all are delivered before the outermost emit
// returns. A listener removed during a delivery is not called again; one added during a delivery
// starts with the next.
//
// Every function but seam_bus_destroy is safe inside a listener. Once the bus has seen its busiest
// frame, emitting allocates nothing.
#ifndef SEAM_EVENTS_H
#define SEAM_EVENTS_H

#include <seam/types.h>

SEAM_BEGIN_DECLARATIONS

/// Past this many events caused by one emit, further ones are refused and the event is named.
#define SEAM_MAX_CASCADE 16000000

/// How deep seam_bus_emit_now may nest.
#define SEAM_MAX_EMIT_DEPTH 128

typedef struct seam_bus seam_bus;

/// An event's name, resolved. It is good for the bus that gave it. Zero is null.
typedef struct seam_event {
    uint32_t id;
} seam_event;

/// Zero is null. A subscription that has ended is harmless.
typedef struct seam_subscription {
    uint64_t id;
} seam_subscription;

/// What a listener receives. It and its payload last only for the call.
typedef struct seam_message {
    seam_event event;
    seam_entity entity;  ///< Whom it is about; may be null.
    const void *payload; ///< A value of the event's type; NULL when it has none.
    seam_bus *bus;       ///< The one that delivers it.
} seam_message;

typedef void (*seam_listener)(void *user, const seam_message *message);

/// Makes a bus that stands alone; a world has its own. `context` may be NULL.
SEAM_API seam_bus *seam_bus_create(const seam_context *context, seam_error *error);
SEAM_API void seam_bus_destroy(seam_bus *bus);

/// The last failure; valid while the bus lives.
SEAM_API const seam_error *seam_bus_error(const seam_bus *bus);

// ---- Naming events ----

/// Makes an event of your own, or gives the one that has this name. `payload` is borrowed, or NULL
/// for none. Fails when the name already has another payload type.
SEAM_API seam_event seam_bus_define(seam_bus *bus, const char *name, const seam_type *payload);

/// Gives an event that was defined elsewhere. Fails for a name that is not defined, and suggests
/// the one that was meant.
SEAM_API seam_event seam_bus_require(seam_bus *bus, const char *name);

/// The event with this name, or quietly null.
SEAM_API seam_event seam_bus_find(const seam_bus *bus, const char *name);

/// Events have the ids 1 to this count.
SEAM_API uint32_t seam_bus_event_count(const seam_bus *bus);

/// Both are valid while the bus lives, and NULL for a null event.
SEAM_API const char *seam_bus_event_name(const seam_bus *bus, seam_event event);
SEAM_API const seam_type *seam_bus_event_type(const seam_bus *bus, seam_event event);

/// Says which fields of its payload an event uses, when several events share one struct. `names`
/// are separated by spaces, and replace any that were given before. Fails, changing nothing, for a
/// name that is no field of the event's type. Payloads are still whole structs, and copied whole.
SEAM_API bool seam_bus_set_event_fields(seam_bus *bus, seam_event event, const char *names);

/// The table by which to show or read an event's payload: its type, with only the fields that it
/// uses, in the type's order. NULL when it has no payload. Valid while the bus lives.
SEAM_API const seam_type *seam_bus_event_fields(const seam_bus *bus, seam_event event);

// ---- Listening ----

typedef struct seam_subscription_desc {
    seam_event event;       ///< Required, unless `wildcard` is set.
    seam_listener listener; ///< Required.
    void *user;
    /// Hears only events about this entity, at no cost to others, and ends when the entity does.
    seam_entity entity;
    bool once;         ///< Ends just before its first call.
    bool wildcard;     ///< Hears every event; `event` and `entity` stay null.
    const void *owner; ///< Any address, for seam_bus_off_owner.
} seam_subscription_desc;

/// Subscribing again with an equal descriptor returns the subscription that exists.
SEAM_API seam_subscription seam_bus_subscribe(seam_bus *bus, const seam_subscription_desc *desc);

/// Short forms of seam_bus_subscribe.
SEAM_API seam_subscription seam_bus_on(seam_bus *bus, seam_event event, seam_listener listener,
                                       void *user);
SEAM_API seam_subscription seam_bus_once(seam_bus *bus, seam_event event, seam_listener listener,
                                         void *user);
SEAM_API seam_subscription seam_bus_on_entity(seam_bus *bus, seam_event event, seam_entity entity,
                                              seam_listener listener, void *user);
SEAM_API seam_subscription seam_bus_on_any(seam_bus *bus, seam_listener listener, void *user);

/// Whether it is live. One ends by itself with its entity, or after a once-only call.
SEAM_API bool seam_bus_is_subscribed(const seam_bus *bus, seam_subscription subscription);

/// Ends a subscription. Returns whether it was live.
SEAM_API bool seam_bus_off(seam_bus *bus, seam_subscription subscription);

/// Ends an event's subscriptions, routed and once-only ones too: those of one listener function, or
/// all when it is NULL. A null event means the wildcard. Returns how many ended.
SEAM_API uint32_t seam_bus_off_event(seam_bus *bus, seam_event event, seam_listener listener);

/// Ends every subscription with this owner. Returns how many ended.
SEAM_API uint32_t seam_bus_off_owner(seam_bus *bus, const void *owner);

/// Ends an entity's routed subscriptions and remembered payloads, after the events already queued.
/// A world does this for its own bus.
SEAM_API void seam_bus_forget_entity(seam_bus *bus, seam_entity entity);

/// Ends every subscription and forgets every remembered payload. Events stay defined.
SEAM_API void seam_bus_clear(seam_bus *bus);

/// Live subscriptions to an event, routed ones included; to the wildcard for a null event.
SEAM_API uint32_t seam_bus_listener_count(const seam_bus *bus, seam_event event);

// ---- Emitting ----

/// Announces an event. A NULL payload stands for the type's defaults. Fails for an unknown event, a
/// cascade past its limit, or no memory to queue it.
SEAM_API bool seam_bus_emit(seam_bus *bus, seam_event event, seam_entity entity,
                            const void *payload);

/// Emits only if the payload differs, by seam_value_equal, from the last one given to this function
/// for the same event and entity. Returns whether it emitted.
SEAM_API bool seam_bus_emit_changed(seam_bus *bus, seam_event event, seam_entity entity,
                                    const void *payload);

/// Delivers before it returns, even inside a listener, and so ahead of what is queued. It is not
/// checked for duplicates or races.
SEAM_API bool seam_bus_emit_now(seam_bus *bus, seam_event event, seam_entity entity,
                                const void *payload);

// ---- Typed payloads ----

/// The three ways to emit, for a struct `T` whose table is `T_type`. They compile only when the
/// last argument points to a `T`, and fail, naming both types, when the event carries another.
#define SEAM_EMIT(bus, event, entity, T, ...)                                                      \
    SEAM_EMIT_AS(bus, event, entity, T, &T##_type, __VA_ARGS__)
#define SEAM_EMIT_CHANGED(bus, event, entity, T, ...)                                              \
    SEAM_EMIT_CHANGED_AS(bus, event, entity, T, &T##_type, __VA_ARGS__)
#define SEAM_EMIT_NOW(bus, event, entity, T, ...)                                                  \
    SEAM_EMIT_NOW_AS(bus, event, entity, T, &T##_type, __VA_ARGS__)

/// A message's payload as a `const T *`. When the event carries another type, or none, that is
/// logged as an error and the result is a zeroed placeholder, or NULL without memory for one.
#define SEAM_PAYLOAD(message, T) SEAM_PAYLOAD_AS(message, T, &T##_type)

/// The same for a table with another name: SEAM_PAYLOAD_AS(message, float,
/// &seam_rate_payload_type).
#define SEAM_EMIT_AS(bus, event, entity, T, type, ...)                                             \
    seam_bus_emit_as(bus, event, entity, type, sizeof(T), SEAM_POINTER_TO(T, __VA_ARGS__))
#define SEAM_EMIT_CHANGED_AS(bus, event, entity, T, type, ...)                                     \
    seam_bus_emit_changed_as(bus, event, entity, type, sizeof(T), SEAM_POINTER_TO(T, __VA_ARGS__))
#define SEAM_EMIT_NOW_AS(bus, event, entity, T, type, ...)                                         \
    seam_bus_emit_now_as(bus, event, entity, type, sizeof(T), SEAM_POINTER_TO(T, __VA_ARGS__))
#define SEAM_PAYLOAD_AS(message, T, type)                                                          \
    SEAM_CAST(T const, seam_message_payload(message, type, sizeof(T)))

/// The functions behind those macros. `size` is that of the caller's struct. A mistake that is
/// repeated for one event is logged once.
SEAM_API bool seam_bus_emit_as(seam_bus *bus, seam_event event, seam_entity entity,
                               const seam_type *type, size_t size, const void *payload);
SEAM_API bool seam_bus_emit_changed_as(seam_bus *bus, seam_event event, seam_entity entity,
                                       const seam_type *type, size_t size, const void *payload);
SEAM_API bool seam_bus_emit_now_as(seam_bus *bus, seam_event event, seam_entity entity,
                                   const seam_type *type, size_t size, const void *payload);
/// A message that no bus made, and so has no `bus`, gives its payload unchecked.
SEAM_API const void *seam_message_payload(const seam_message *message, const seam_type *type,
                                          size_t size);

// ---- Looking for mistakes ----

/// Starts the next frame. A world does this for its own bus.
SEAM_API void seam_bus_next_frame(seam_bus *bus);

/// While on, a warning is logged when one event is emitted twice for one entity in a frame.
SEAM_API void seam_bus_track_duplicates(seam_bus *bus, bool enabled);

typedef struct seam_logged_event {
    seam_message message;
    uint64_t sequence; ///< Counts from 1, in the order of delivery.
    uint64_t frame;
    double seconds; ///< On the clock of seam_seconds().
} seam_logged_event;

/// Keeps the last `capacity` events until each open has had its close. With several readers the
/// largest capacity holds.
SEAM_API bool seam_bus_open_log(seam_bus *bus, uint32_t capacity);
SEAM_API void seam_bus_close_log(seam_bus *bus);

/// The oldest kept event with a sequence above `after`, or NULL. Valid until the next emit.
SEAM_API const seam_logged_event *seam_bus_read_log(const seam_bus *bus, uint64_t after);

SEAM_END_DECLARATIONS

#endif
