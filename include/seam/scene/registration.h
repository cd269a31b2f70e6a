// All that makes a component: its table, its systems, its sync and its events.
//
//     const seam_registration shield_registration = {
//         .type = &shield_type,
//         .systems = {&shield_system},
//         SEAM_EMITS({.name = "shield.broke", .help = "It has no strength left."}),
//         SEAM_HEARS({.name = "shield.recharge", .listener = on_recharge}),
//     };
#ifndef SEAM_SCENE_REGISTRATION_H
#define SEAM_SCENE_REGISTRATION_H

#include <seam/scene/check.h>
#include <seam/sync.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_COMPONENT_SYSTEMS 8

/// An event that a component emits or hears. Registering or starting the component defines it.
typedef struct seam_event_info {
    const char *name;
    const seam_type *payload; ///< NULL for none.
    const char *help;         ///< One line.
    /// Optional, among those that it hears. Its `user` is the component's first system.
    seam_listener listener;
    /// The fields of the payload that this event uses, separated by spaces. NULL is all of them.
    const char *fields;
} seam_event_info;

/// In C, each fills a list of a registration that is defined outside any function.
#define SEAM_EMITS(...)                                                                            \
    .emits = (const seam_event_info[])                                                             \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            .name = NULL                                                                           \
        }                                                                                          \
    }
#define SEAM_HEARS(...)                                                                            \
    .hears = (const seam_event_info[])                                                             \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            .name = NULL                                                                           \
        }                                                                                          \
    }

/// JSON as a string, with no quotes to escape.
#define SEAM_JSON(...) #__VA_ARGS__

/// State that a system holds outside its components' fields, and that a saved game must bring back.
/// It is written under savedGame.systems, so a plain scene never has it.
typedef struct seam_saved_state {
    const seam_type *type; ///< Its name is the key in the file.
    /// Fills a value that starts as zero. What that points to may come from `scratch`, which is
    /// emptied after the save. Fails for want of memory.
    bool (*capture)(seam_world *world, void *value, const seam_allocator *scratch);
    /// Runs after the hooks of the loaded entities. `value` is NULL when the file has none, and an
    /// entity in it is null if the file left that one out. Fails for want of memory.
    bool (*restore)(seam_world *world, const void *value);
} seam_saved_state;

/// All that it points to is borrowed.
typedef struct seam_registration {
    const seam_type *type; ///< Required. Files call the component by this table's name.
    /// Up to the first NULL. Components may share a system or a sync by pointing to one descriptor.
    const seam_system_desc *systems[SEAM_MAX_COMPONENT_SYSTEMS];
    /// Among an entity's components that have fields with a seam_role, the one of highest rank
    /// fills a Transform that the file leaves out. The first name in byte order breaks a tie.
    int32_t pose_rank;
    /// Each is NULL, or an array that ends with a NULL name.
    const seam_event_info *emits;
    const seam_event_info *hears;

    // The rest is optional.

    const seam_sync_desc *sync; ///< How it is shown. Its `user`, if NULL, is the world.
    const seam_saved_state *saved_state;
    bool skip_disabled; ///< Sets that flag on its sync and on the queries of its systems.
    /// For seam_loader_check: says what is amiss with a value where it stands.
    void (*check)(seam_check *check, const void *value);
    bool is_unique; ///< Only one in a scene counts, so seam_loader_check names a second.
    /// What a value will make once it plays.
    seam_demand (*demand)(const void *value);
    const char *area;    ///< The page of the reference that it belongs on.
    const char *example; ///< The `components` of an entity that shows it at work, as JSON.
    /// The actions that it reads, separated by spaces. While an entity has the component, they get
    /// controls on a touch screen and rows in a Bindings.
    const char *actions;
} seam_registration;

/// Defines the component's events, and adds the systems and the sync that the world lacks. The
/// cause of a failure is in seam_world_error.
SEAM_API bool seam_component_start(seam_world *world, const seam_registration *registration);

SEAM_END_DECLARATIONS

#endif
