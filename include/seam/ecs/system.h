// Systems: code that the world runs each step or frame, and as entities come and go.
#ifndef SEAM_ECS_SYSTEM_H
#define SEAM_ECS_SYSTEM_H

#include <seam/ecs/query.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_system seam_system;

/// Each fixed step runs BEFORE_STEP, STEP and AFTER_STEP; each frame then runs FRAME and RENDER.
/// Whatever gameplay can read belongs in the first three.
typedef enum seam_phase {
    SEAM_PHASE_BEFORE_STEP = -1,
    SEAM_PHASE_STEP = 0,
    SEAM_PHASE_AFTER_STEP,
    SEAM_PHASE_FRAME,
    SEAM_PHASE_RENDER,
} seam_phase;

typedef void (*seam_system_entity_hook)(seam_system *system, seam_entity entity);
typedef void (*seam_system_loop_body)(seam_system *system, const seam_loop *loop, float dt);

/// Every callback is optional.
typedef struct seam_system_desc {
    const char *name; ///< Required, and unique in the world.
    seam_query_desc query;
    seam_phase phase;
    int32_t priority; ///< Within a phase, higher runs first; ties run in the order added.
    bool unpausable;  ///< Runs while the world is paused, and ignores the time scale.
    /// Runs `each_run` or `each_entity` on the world's threads, with the same result on any number
    /// of them. There the body may write to what it is handed and read anything that no other turn
    /// writes. Its spawning, destroying, adding, setting, removing, tagging, activating and
    /// emitting are recorded and carried out afterwards in storage order, so a spawn returns no id.
    /// Whatever else would change the world fails.
    bool parallel;
    void *user;
    size_t state_size; ///< Zeroed bytes that the world keeps for seam_system_state.

    /// Runs when the system is added, before any other callback. Returning false withdraws it.
    bool (*initialize)(seam_system *system);
    /// Each turn runs `update`, then a loop over the query with one of the two bodies.
    void (*update)(seam_system *system, float dt);
    seam_system_loop_body each_run;
    seam_system_loop_body each_entity;
    /// Runs last, after every `entity_removed`. Its subscriptions end when it returns.
    void (*shutdown)(seam_system *system);

    /// An entity began, or is about to cease, to match. They come strictly in pairs, whether the
    /// entity, the system or the world ends first, and also while the system is paused or disabled.
    /// In `entity_removed` the entity's components can still be read.
    seam_system_entity_hook entity_added;
    seam_system_entity_hook entity_removed;
    /// With `entity_parked`, an entity that turns inactive is kept instead of removed, so that its
    /// resources can be hidden rather than freed. A pooled entity resumes under a new id.
    seam_system_entity_hook entity_parked;
    seam_system_entity_hook entity_resumed;
} seam_system_desc;

/// Initialises the system and gives it the entities that already match, oldest first. One added
/// during a phase first runs when its phase next begins. The world owns it. NULL on failure.
SEAM_API seam_system *seam_system_add(seam_world *world, const seam_system_desc *desc);

/// Takes its entities away and shuts it down. Safe at any time, also from its own callbacks, but
/// the pointer is not to be used after those return.
SEAM_API void seam_system_remove(seam_system *system);

/// The system with this name, or NULL.
SEAM_API seam_system *seam_system_find(const seam_world *world, const char *name);

/// What these return is valid while the system lives.
SEAM_API seam_world *seam_system_world(const seam_system *system);
SEAM_API const char *seam_system_name(const seam_system *system);
SEAM_API seam_query *seam_system_query(const seam_system *system);
SEAM_API void *seam_system_user(const seam_system *system);
SEAM_API void *seam_system_state(const seam_system *system);

/// A disabled system gets no turns, but still gets its hooks and events.
SEAM_API void seam_system_set_enabled(seam_system *system, bool enabled);
SEAM_API bool seam_system_is_enabled(const seam_system *system);

/// Takes effect when its phase next begins.
SEAM_API void seam_system_set_priority(seam_system *system, int32_t priority);

/// Subscribes on the world's bus until the system shuts down. The listener's `user` is the system.
/// For the other forms, give seam_bus_subscribe the system as `owner`.
SEAM_API seam_subscription seam_system_on(seam_system *system, seam_event event,
                                          seam_listener listener);

/// Emits, with its default payload, an event that is already defined, as those of a registration
/// are. The name is found by its hash. One that is not defined fails, with the name that was meant.
SEAM_API bool seam_system_emit(const seam_system *system, const char *name, seam_entity entity);

/// The same with a payload, which is checked as by SEAM_EMIT and SEAM_EMIT_AS.
#define SEAM_SYSTEM_EMIT(system, name, entity, T, ...)                                             \
    SEAM_SYSTEM_EMIT_AS(system, name, entity, T, &T##_type, __VA_ARGS__)
#define SEAM_SYSTEM_EMIT_AS(system, name, entity, T, type, ...)                                    \
    seam_system_emit_as(system, name, entity, type, sizeof(T), SEAM_POINTER_TO(T, __VA_ARGS__))
SEAM_API bool seam_system_emit_as(const seam_system *system, const char *name, seam_entity entity,
                                  const seam_type *type, size_t size, const void *payload);

SEAM_END_DECLARATIONS

#endif
