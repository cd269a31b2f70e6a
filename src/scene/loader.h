// The loader's state, shared by the files of this folder.
#ifndef SEAM_SCENE_LOADER_H
#define SEAM_SCENE_LOADER_H

#include "base/internal.h"
#include "scene/internal.h"
#include "scene/scene.h"

typedef enum seam_loader_event {
    SEAM_SCENE_LOADING,
    SEAM_SCENE_LOADED,
    SEAM_SCENE_FAILED,
    SEAM_SCENE_SYSTEM_CREATED,
    SEAM_SCENE_COMPONENT_LOADED,
    SEAM_SCENE_ENTITY_CREATED,
    SEAM_LOADER_EVENT_COUNT,
} seam_loader_event;

/// A scene that was instantiated. It is the base of a reload, and holds what saving must give back.
struct seam_live_scene {
    seam_instance instance;
    seam_scene *scene;
    seam_entity *targets; ///< The live entity for each of the scene's targets, from 1.
    const seam_system_desc **systems;
    bool skips_systems;
};

/// A system that the loader added, and the component that called for it.
typedef struct seam_added_system {
    const char *name;
    const char *component;
} seam_added_system;

struct seam_loader {
    seam_world *world;
    seam_context context;
    seam_loader_desc desc;
    seam_error error;
    seam_event events[SEAM_LOADER_EVENT_COUNT];
    bool is_changing_world;
    seam_asset_check check_asset; ///< NULL until whoever knows the formats sets it.
    seam_file_observer include_observer;
    seam_file_source scene_source; ///< If set, scene files are read through it.
    seam_scene *level;             ///< Held: what seam_loader_restart starts.
    uint32_t level_changes;
    /// A saved game of the entities that were kept for the level, as they arrived in it; or NULL.
    char *arrival;
    double saved_at;
    uint32_t edition;
    uint32_t ready_event_count; ///< The events up to this id came with seam_world_install.
    char *root;                 ///< See seam_loader_root.

    seam_registration *registrations; ///< An index stays good, because none is ever removed.
    uint32_t registration_count;
    uint32_t registration_capacity;
    seam_scene **scenes;
    seam_index_map scenes_by_name; ///< 1 + the index.
    uint32_t scene_count;
    uint32_t scene_capacity;
    seam_live_scene **live; ///< Oldest first.
    uint32_t live_count;
    uint32_t live_capacity;
    seam_added_system *systems;
    uint32_t system_count;
    uint32_t system_capacity;
};

// ---- Failures. Each keeps the error for seam_loader_error, and returns false. ----

/// Logs the error that is already in `loader->error`.
bool seam_loader_report(seam_loader *loader);
bool seam_loader_fail(seam_loader *loader, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_loader_out_of_memory(seam_loader *loader);

/// Takes over the world's last error, which the world has logged.
bool seam_loader_world_failed(seam_loader *loader);

void seam_loader_emit(seam_loader *loader, seam_loader_event event, seam_entity entity,
                      const void *payload);

// ---- registry.c ----

/// Fails, having changed nothing, where registering would for a wrong table or system.
bool seam_registration_check(seam_loader *loader, const seam_registration *registration);

/// As seam_registry_find, but in any letter case.
uint32_t seam_registry_match(const seam_loader *loader, const char *name);

/// Sets `*number` to 1 + the index of the registration that a file means by `name`, or to 0. Fails
/// when the resolver does.
bool seam_registry_resolve(seam_loader *loader, const char *name, uint32_t *number,
                           seam_error *error);
seam_hint seam_registry_hint(const seam_loader *loader, const char *name);

// ---- live/start.c ----

bool seam_define_events(seam_world *world, const seam_registration *component);

// ---- load.c ----

/// Where a scene comes from: the text, or when `is_text` is false the location alone.
typedef struct seam_scene_input {
    const char *location;
    const char *text;
    size_t size;
    bool is_text;
} seam_scene_input;

/// As seam_files_read, for a scene or a file that it includes.
bool seam_loader_read_file(const seam_loader *loader, const char *location, seam_file *file,
                           seam_error *error);

/// Announces a load and reads the scene, for the caller to release. NULL after a failure.
seam_scene *seam_loader_begin_load(seam_loader *loader, const seam_scene_input *input);

/// Reads a scene for the caller to release, with no event and no warning. NULL after a failure.
seam_scene *seam_loader_read_quietly(seam_loader *loader, const char *location);
seam_scene *seam_loader_read_input_quietly(seam_loader *loader, const seam_scene_input *input);

/// A logger that passes only errors on to `outer`, for text whose warnings were given before.
seam_logger seam_errors_only(seam_logger *outer);

/// Keeps the scene under its name, as one more holder, and announces it.
bool seam_loader_cache(seam_loader *loader, seam_scene *scene);

void seam_loader_announce_loaded(seam_loader *loader, const seam_scene *scene);

/// Announces `loader->error`.
void seam_loader_announce_failure(seam_loader *loader, const char *origin, const char *name);

/// 1 + the index of the scene kept under this name, or 0.
uint32_t seam_loader_find_scene(const seam_loader *loader, const char *name);

/// Reports an outsider that is nowhere to be found. Returns false when that is an error.
bool seam_loader_report_outsider(seam_loader *loader, const seam_outsider *outsider);

#endif
