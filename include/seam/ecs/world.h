// The world: its clock, timers, component types, singletons and services.
#ifndef SEAM_ECS_WORLD_H
#define SEAM_ECS_WORLD_H

#include <seam/events.h>
#include <seam/jobs.h>
#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_world seam_world;

typedef struct seam_world_desc {
    seam_context context;
    seam_jobs *jobs;              ///< Borrowed, for parallel systems. May be NULL.
    uint64_t seed;                ///< Of the world's random numbers. 0 means 1.
    uint32_t steps_per_second;    ///< 0 means 60.
    uint32_t max_steps_per_frame; ///< A longer backlog is dropped. 0 means 8.
} seam_world_desc;

SEAM_API seam_world *seam_world_create(const seam_world_desc *desc, seam_error *error);

/// Destroys every entity, with its hooks, then shuts the systems down in reverse order. Not to be
/// called from inside the world's own callbacks.
SEAM_API void seam_world_destroy(seam_world *world);

/// Destroys every entity, pool and timer. Systems, singletons, services and the clock stay.
SEAM_API void seam_world_clear(seam_world *world);

/// All three are valid while the world lives.
SEAM_API const seam_error *seam_world_error(const seam_world *world);
SEAM_API const seam_context *seam_world_context(const seam_world *world);
SEAM_API seam_bus *seam_world_bus(seam_world *world);

/// The context's allocator, for systems and hooks, which have no caller to tell of a failure: this
/// one logs each. Either can free what the other gave. Valid while the world lives.
SEAM_API const seam_allocator *seam_world_allocator(const seam_world *world);

/// The generator that all simulation should draw from, and the seed that it started with.
SEAM_API seam_random *seam_world_random(seam_world *world);
SEAM_API uint64_t seam_world_seed(const seam_world *world);

/// Between these, changes follow the rule for loops, so hooks see only the finished whole. An
/// entity both made and destroyed in between is never announced. Batches nest.
SEAM_API void seam_world_begin_batch(seam_world *world);
SEAM_API void seam_world_end_batch(seam_world *world);

/// True in the hooks that loading a saved game sets off. The save holds what such a hook did the
/// first time, so one that spawns or sets a starting value should hold back. Timers without a
/// callback are not started meanwhile, for the same reason.
SEAM_API bool seam_world_is_restoring(const seam_world *world);

// ---- Time ----

typedef struct seam_clock {
    uint64_t step;       ///< Fixed steps completed; during a step, its number.
    uint64_t frame;      ///< Frames completed.
    double game_seconds; ///< Scaled, and still while paused.
    double lost_seconds; ///< Real time dropped because the backlog was too long.
    float step_seconds;
    float alpha; ///< How far real time is into the next step, in [0, 1).
    float time_scale;
    bool paused;
} seam_clock;

/// Valid, and kept current, while the world lives.
SEAM_API const seam_clock *seam_world_clock(const seam_world *world);

/// Runs one frame: the fixed steps that are due, then the frame phases. `seconds` is real time; a
/// negative or non-finite value counts as 0. Fails inside a batch or callback of the world, and
/// ends any loop that is still open.
SEAM_API bool seam_world_update(seam_world *world, double seconds);

/// Runs exactly one fixed step and no frame phase. Fails as seam_world_update does.
SEAM_API bool seam_world_step(seam_world *world);

/// While paused, steps go on for unpausable systems only.
SEAM_API void seam_world_set_paused(seam_world *world, bool paused);

/// Keeps the world paused, whatever seam_world_set_paused says, until each hold has had its
/// release. A menu uses it, so that closing it ends no other pause. A saved game holds no hold.
SEAM_API void seam_world_hold_pause(seam_world *world, bool holds);

/// Multiplies the time that pausable systems and timers see. Negative or non-finite counts as 0.
SEAM_API void seam_world_set_time_scale(seam_world *world, float scale);

/// Zero is null. A timer that has ended is harmless.
typedef struct seam_timer {
    uint64_t id;
} seam_timer;

typedef struct seam_timer_desc {
    double seconds;     ///< Of game time until it fires.
    bool repeats;       ///< Fires again every `seconds`, at least 0.001, without drifting.
    seam_entity entity; ///< If not null, the timer ends with this entity.
    seam_event event;   ///< If not null, it is emitted about `entity`, with the default payload.
    /// Called if not NULL. A saved game can hold a timer's event, but not its callback.
    void (*callback)(void *user, seam_world *world, seam_entity entity);
    void *user;
    /// It belongs to the program, and not to the game's state: a save leaves it out, and it goes on
    /// through a load. One that has an entity ends with that all the same.
    bool outlasts_loads;
} seam_timer_desc;

/// Timers fire at the start of the step that reaches their time: earliest first, then oldest first.
SEAM_API seam_timer seam_timer_start(seam_world *world, const seam_timer_desc *desc);

/// Returns whether it was running.
SEAM_API bool seam_timer_cancel(seam_world *world, seam_timer timer);

/// Game seconds until it next fires, or -1 when it has ended.
SEAM_API double seam_timer_remaining(const seam_world *world, seam_timer timer);

// ---- Component types ----

/// `entity` is null for a singleton.
typedef void (*seam_component_hook)(void *user, seam_world *world, seam_entity entity, void *value);

typedef struct seam_component_desc {
    const seam_type *type; ///< Required, borrowed.
    void *user;
    /// Strings, lists and maps in the field table are copied and freed without help. These two are
    /// for whatever else a value owns. `construct` gets each new value as a bytewise copy of its
    /// source, perhaps at a temporary address, and makes it an owner or returns false. `destruct`
    /// runs exactly once for each such value. Neither may use the world.
    bool (*construct)(void *user, void *value);
    void (*destruct)(void *user, void *value);
    /// Run when an entity has gained the component, and before it loses it by any route.
    seam_component_hook attached;
    seam_component_hook detached;
} seam_component_desc;

/// Gives a component type its hooks. A type that needs none registers itself on first use. Fails
/// when its table is wrong, when another table has its name, or when values already exist.
SEAM_API bool seam_component_register(seam_world *world, const seam_component_desc *desc);

/// The registered type with this name, or NULL.
SEAM_API const seam_type *seam_component_find(const seam_world *world, const char *name);

/// "Transform", a seam_transform: the only truth about where an entity is, local to its parent.
SEAM_API extern const seam_type seam_transform_type;

// ---- Singletons: at most one value of a type, owned by the world ----

/// Copies `value` (NULL for the defaults) in, and returns the world's copy or NULL on failure.
SEAM_API void *seam_singleton_set(seam_world *world, const seam_type *type, const void *value);

/// NULL when there is none. Valid until it is removed.
SEAM_API void *seam_singleton_get(const seam_world *world, const seam_type *type);
SEAM_API bool seam_singleton_remove(seam_world *world, const seam_type *type);

// ---- Services: things from outside that systems reach through the world ----

/// A kind of service, told apart by its address.
typedef struct seam_service {
    const char *name;
} seam_service;

/// Lends `instance` to the world, replacing any earlier one; NULL takes it back.
SEAM_API bool seam_service_provide(seam_world *world, const seam_service *service, void *instance);

/// NULL until provided.
SEAM_API void *seam_service_get(const seam_world *world, const seam_service *service);

/// Defines `name##_provide` and `name##_get`, which let only a `type *` through to a service.
#define SEAM_SERVICE_ACCESSORS(name, type, service)                                                \
    typedef type name##_instance;                                                                  \
    static inline bool name##_provide(seam_world *owner, name##_instance *instance)                \
    {                                                                                              \
        return seam_service_provide(owner, &(service), instance);                                  \
    }                                                                                              \
    static inline name##_instance *name##_get(const seam_world *owner)                             \
    {                                                                                              \
        return (name##_instance *)seam_service_get(owner, &(service));                             \
    }

// ---- Looking for mistakes ----

/// While on, an error names each system that changes a component through a term without SEAM_WRITE,
/// which nothing that waits for changes would see. Each loop then copies what it reads. It covers
/// the loops that start from now on, and is also on while the race detector is.
SEAM_API bool seam_world_check_writes(seam_world *world, bool enabled);

/// While on, a warning names any two systems that, in one frame, emit the same event about the same
/// entity, change the same field of the same entity, or touch the same object. A listener's work
/// counts as its system's. Each kind of clash between two systems is reported once. It changes no
/// result, and costs nothing while off.
SEAM_API bool seam_world_detect_races(seam_world *world, bool enabled);

/// Tells the detector that the running system did `operation` (static text) to an object outside
/// the world, such as a renderer's node.
SEAM_API void seam_world_note_touch(seam_world *world, const char *operation, uint64_t object);

// ---- Payloads of the world's own events; docs/ecs.md lists them ----

/// Of entity.component.*, entity.tag.*, world.system.*: the component, tag or system.
typedef struct seam_name_payload {
    const char *name;
} seam_name_payload;

/// Of world.update.* (real seconds) and world.timeScale.
typedef struct seam_number_payload {
    double value;
} seam_number_payload;

SEAM_API extern const seam_type seam_name_payload_type;
SEAM_API extern const seam_type seam_number_payload_type;

SEAM_END_DECLARATIONS

#endif
