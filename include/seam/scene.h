// Scenes: JSON files to entities and back. docs/scenes.md describes the format.
//
//     seam_loader *loader = seam_loader_create(world, NULL, NULL);
//     seam_loader_register(loader, &(seam_registration){&spin_type, {&spin_system}});
//     const seam_scene *scene = seam_loader_load(loader, "level1.json");
//     if (scene != NULL) {
//         seam_loader_instantiate(loader, seam_scene_name(scene), NULL);
//     }
//
// Loading reads and validates a scene with the components known at that moment, and touches no
// entity. Instantiating makes all of its entities or none.
//
// Every function but seam_loader_destroy is safe inside a loop or listener, with one exception:
// instantiating and reloading are refused inside a hook or listener that one of those two set off.
#ifndef SEAM_SCENE_H
#define SEAM_SCENE_H

#include <seam/ecs.h>
#include <seam/files.h>
#include <seam/scene/registration.h>

SEAM_BEGIN_DECLARATIONS

/// The newest `version` of the format. Saving writes 3 for a game that holds only progress, 2 for
/// another that is `portable`, and otherwise 1.
#define SEAM_SCENE_VERSION 3

/// How long a chain of prefabs, each built on the next, may be.
#define SEAM_MAX_PREFAB_DEPTH 16

/// How many files one scene may include in all; how many definitions one entity may have, each over
/// the last; and how deep `children` may lie inside each other.
#define SEAM_MAX_INCLUDES 256
#define SEAM_MAX_OVERRIDES 16
#define SEAM_MAX_CHILD_DEPTH 64

typedef struct seam_loader seam_loader;
typedef struct seam_scene seam_scene;

typedef struct seam_loader_desc {
    seam_files files; ///< Where scenes are read from, and what their asset paths may name.
    bool strict;      ///< Makes every warning an error.
    /// Asked once a load about each component name that is not registered. It may register that
    /// name, or leave it unknown, and returns true either way. To fail the load it fills `error`
    /// and returns false. The name is the file's text, so it may hold any character.
    bool (*resolve)(void *user, seam_loader *loader, const char *name, seam_error *error);
    void *user;
} seam_loader_desc;

/// Makes a loader that knows only Transform. It uses the world's allocator, logger and bus.
SEAM_API seam_loader *seam_loader_create(seam_world *world, const seam_loader_desc *desc,
                                         seam_error *error);

/// Frees its scenes; entities and systems stay. It may come before or after the world's end.
SEAM_API void seam_loader_destroy(seam_loader *loader);

/// Both are valid while the loader lives.
SEAM_API const seam_error *seam_loader_error(const seam_loader *loader);
SEAM_API const seam_files *seam_loader_files(const seam_loader *loader);

// ---- Components ----

/// Teaches the loader a component, which is started when a scene first has it. A game starts those
/// of its `setup` with no scene's asking. Registering a name again replaces it. Fails when the
/// table is wrong.
SEAM_API bool seam_loader_register(seam_loader *loader, const seam_registration *registration);

/// Registers all of them, or none.
SEAM_API bool seam_loader_register_all(seam_loader *loader, const seam_registration *registrations,
                                       uint32_t count);

/// Starts components at once, in this order and with `skip_disabled` set, and registers them unless
/// `loader` is NULL. The cause of a failure is in seam_world_error or seam_loader_error.
SEAM_API bool seam_world_install(seam_world *world, seam_loader *loader,
                                 const seam_registration *const *registrations, uint32_t count);

/// Every registration, oldest first. Valid until the next one.
SEAM_API const seam_registration *seam_loader_registrations(const seam_loader *loader,
                                                            uint32_t *count);

/// Plain text about a component: its example, fields, live state, systems and events. It asks the
/// resolver as loading would, and fails for an unknown name. The caller frees `text->data` with the
/// world's allocator.
SEAM_API bool seam_loader_describe(seam_loader *loader, const char *name, seam_bytes *text);

/// The JSON Schema (draft 7) of a scene with the registered components; freed in the same way.
SEAM_API bool seam_loader_schema(seam_loader *loader, seam_bytes *text);

// ---- Loading ----

/// Reads a path or URL and keeps the scene by name, in place of any earlier one of that name. It is
/// valid until it is replaced or unloaded. Warnings are logged; the first error ends the load.
SEAM_API const seam_scene *seam_loader_load(seam_loader *loader, const char *location);

/// The same for text in memory, which is not kept. `origin` is the path or URL that messages name
/// and that asset paths resolve from; NULL stands for a file in the current folder.
SEAM_API const seam_scene *seam_loader_load_text(seam_loader *loader, const char *origin,
                                                 const char *text, size_t size);

/// Logs every problem of a scene that stands alone, keeping and emitting nothing. Returns whether
/// there was no error. After a mistake in the JSON itself the rest cannot be read. Unless it is a
/// saved game, it also warns of what would go wrong in playing it: see <seam/scene/check.h>.
SEAM_API bool seam_loader_check(seam_loader *loader, const char *location);
SEAM_API bool seam_loader_check_text(seam_loader *loader, const char *origin, const char *text,
                                     size_t size);

/// The scene kept under this name, or NULL.
SEAM_API const seam_scene *seam_loader_find(const seam_loader *loader, const char *name);

/// Forgets a scene; its entities stay. Returns whether it was there.
SEAM_API bool seam_loader_unload(seam_loader *loader, const char *name);

/// A scene's top-level keys. Text that the file leaves out is NULL.
typedef struct seam_scene_info {
    const char *name;
    const char *game_title;
    const char *scene_title;
    const char *world_entity;
    seam_rgba clear_color;
    bool has_clear_color;
    seam_list controls; ///< Of seam_control_hint.
    bool has_controls;
    bool is_saved_game;
    double timestamp; ///< Of a saved game.
    const char *game_id;
    seam_list fonts; ///< Of paths: the default font, and then its fallbacks.
    bool has_fonts;
} seam_scene_info;

/// What these return is valid while the scene is.
/// The name that it is kept under: its `name`, or else its origin.
SEAM_API const char *seam_scene_name(const seam_scene *scene);
SEAM_API const char *seam_scene_origin(const seam_scene *scene);
SEAM_API const seam_scene_info *seam_scene_get_info(const seam_scene *scene);
SEAM_API uint32_t seam_scene_entity_count(const seam_scene *scene);

/// The paths and URLs that its includes and its asset fields resolved to, each once.
SEAM_API const char *const *seam_scene_assets(const seam_scene *scene, uint32_t *count);

/// What the fields that name one of those say that it is: the bit `1U << kind` for each
/// seam_asset_kind. 0 past the last.
SEAM_API uint32_t seam_scene_asset_kinds(const seam_scene *scene, uint32_t index);

// ---- Instantiating ----

typedef struct seam_instantiate_desc {
    /// Destroys every entity and pool that was there, and removes the systems that the loader added
    /// and this scene does not call for. The host's systems stay. Without it the scene joins what
    /// is live and may refer to it by name, and a name that is taken is an error.
    bool replace;
    bool skip_systems;
    bool skip_entities;
    const char *world_entity; ///< Stands in for the scene's `worldEntity`.
    /// With `replace`, it is asked about each entity that has no parent. One for which it returns
    /// true stays, with its descendants, as docs/levels.md describes. It must not change the world.
    bool (*keep)(void *user, const seam_world *world, seam_entity entity);
    void *user;
} seam_instantiate_desc;

/// What came of a scene. It and all it points to are valid until the next instantiation or reload.
typedef struct seam_instance {
    const seam_scene *scene;
    const seam_entity *entities; ///< In the file's order; null with `skip_entities`.
    uint32_t entity_count;
    /// Each system that the scene calls for, in order of first mention, whoever added it.
    const seam_system_desc *const *systems;
    uint32_t system_count;
    seam_entity world_entity; ///< Null when none is named.
} seam_instance;

/// Adds the systems that the world lacks, then the entities, whose hooks run once all are whole.
/// On failure returns NULL; the world is as it was, and no entity has been announced.
///
/// A saved game always replaces, and brings back its clock, random state, timers and singletons. It
/// is refused inside a loop or hook. It empties the world before it fills it, so running out of
/// memory, unlike any mistake in the file, leaves the world empty. For one that holds only
/// progress, the result is that of its level.
SEAM_API const seam_instance *seam_loader_instantiate(seam_loader *loader, const char *name,
                                                      const seam_instantiate_desc *desc);

/// Replaces what is live with the scene that the world began with, or was last replaced by, as
/// last reloaded. A saved game stands for the scene that it was made in, and for itself only when
/// that cannot be found. Entities that were kept for that scene come back as they arrived in it.
SEAM_API const seam_instance *seam_loader_restart(seam_loader *loader);

/// Loads a path or URL, or for NULL takes the level again, and instantiates it with `replace`. The
/// scene is not kept under its name. A game takes on its background and title in that frame.
SEAM_API const seam_instance *seam_loader_change_level(seam_loader *loader, const char *location,
                                                       const seam_instantiate_desc *desc);

/// Loads a path or URL and puts it in place of what is live, without keeping it under its name. So
/// a saved game does not take the place of the level that it was made in.
SEAM_API const seam_instance *seam_loader_restore(seam_loader *loader, const char *location);

/// Makes an entity and its children from a prefab of the first live scene, or of a saved game's
/// level; or nothing. `extra` may be NULL; its components replace the prefab's, and its tags add to
/// them. With a name, it names the children too. Each call reads the prefabs anew, so take what
/// comes in numbers from a pool.
SEAM_API seam_entity seam_loader_spawn(seam_loader *loader, const char *prefab,
                                       const seam_entity_desc *extra);

typedef struct seam_spawn_desc {
    seam_entity_desc entity; ///< As `extra` above.
    /// A component that the prefab has too is not replaced, but gives only the fields listed here.
    /// Of each path, `type`, `fields` and `part` count. A rotation is taken whole.
    bool merges;
    const seam_field_path *fields;
    uint32_t field_count;
} seam_spawn_desc;

SEAM_API seam_entity seam_loader_spawn_with(seam_loader *loader, const char *prefab,
                                            const seam_spawn_desc *desc);

/// Reads the text of a field that `holds_components`, as part of the newest live scene, and gives
/// `use` values that last for the call. Warnings are left out, since loading gave them. Returns
/// false after an error, and otherwise what `use` returns.
SEAM_API bool seam_loader_read_blueprint(seam_loader *loader, const char *components,
                                         bool (*use)(void *user, const seam_entity_desc *blueprint),
                                         void *user);

/// The entity that the file calls `name`, or null.
SEAM_API seam_entity seam_instance_entity(const seam_instance *instance, const char *name);

/// Loads a new version of the scene that was last instantiated from this location, and applies to
/// the world only what differs between the two versions. Other fields keep their live values,
/// entities keep their ids, and what the game spawned stays unless its parent was deleted. An
/// entity that the game destroyed returns only if the edit touched it. When there is no earlier
/// version, the scene is added; when a saved game has taken its place, it starts afresh.
///
/// A version that does not load changes nothing. When memory runs out, part of the edit may have
/// been applied, and reloading again completes it.
SEAM_API const seam_instance *seam_loader_reload(seam_loader *loader, const char *location);
SEAM_API const seam_instance *seam_loader_reload_text(seam_loader *loader, const char *origin,
                                                      const char *text, size_t size);

// ---- Saving ----

typedef struct seam_save_desc {
    /// Returning false leaves an entity out, with its descendants. It must not change the world.
    bool (*filter)(void *user, const seam_world *world, seam_entity entity);
    void *user;
    /// Makes a saved game, which goes on after loading exactly as the world would have. It also
    /// holds the clock, the random state, timers that have events, registered singletons, the path
    /// of its level, sounds and contacts. Save between steps, or as the last thing in one.
    bool game;
    double timestamp;     ///< For a saved game: milliseconds since 1970.
    const char *metadata; ///< For a saved game: any JSON, or NULL.
    /// For a saved game: its paths resolve from the root of the game that loads it, wherever the
    /// file is kept. That root is `assets_root`, or else the folder of the first scene.
    bool portable;
    /// For a saved game: it holds only the path of its level, the singletons and the entities that
    /// pass the filter. Loading it starts that level afresh, and puts them in. It is `portable`.
    bool progress_only;
} seam_save_desc;

/// Writes the live world as a scene file, as seam_file_write does. The top-level keys are those of
/// the first scene instantiated since the last replacement. A value that a file may not hold is
/// written as the nearest one it may, with a warning.
SEAM_API bool seam_loader_save(seam_loader *loader, const char *path, const seam_save_desc *desc);

/// The same, to memory. Asset paths are written to resolve from `origin`, which is as for loading.
/// The caller frees `text->data` with the world's allocator.
SEAM_API bool seam_loader_save_text(seam_loader *loader, const char *origin,
                                    const seam_save_desc *desc, seam_bytes *text);

// ---- Events, on the world's bus ----

/// Of sceneloader.loading, .loaded and .error. What is not known, or does not apply, is NULL or 0.
typedef struct seam_scene_payload {
    const char *url; ///< The path, URL or origin.
    const char *name;
    const char *error;
    int32_t entity_count;
} seam_scene_payload;

/// Of sceneloader.system.created, then for each entity .component.loaded and .entity.created.
typedef struct seam_scene_part_payload {
    const char *entity_name;
    const char *component_type;
    const char *system_name;
    int32_t component_count; ///< Unknown components count too.
} seam_scene_part_payload;

SEAM_API extern const seam_type seam_scene_payload_type;
SEAM_API extern const seam_type seam_scene_part_payload_type;

SEAM_END_DECLARATIONS

#endif
