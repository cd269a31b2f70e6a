// Putting a scene into the world: the steps that instantiating and reloading share.
// Those that return a bool have set and logged `loader->error` when it is false.
#ifndef SEAM_SCENE_LIVE_LIVE_H
#define SEAM_SCENE_LIVE_LIVE_H

#include "scene/loader.h"

/// Makes a live scene whose targets are all null, and room for it in the loader's list.
seam_live_scene *seam_live_create(seam_loader *loader, seam_scene *scene);

/// Refuses to start while the loader is changing the world; otherwise marks that it is.
bool seam_live_enter(seam_loader *loader);

/// Points an outsider's target at `entity`, and reports it when that is null.
bool seam_live_set_outsider(seam_loader *loader, seam_live_scene *live, uint32_t index,
                            seam_entity entity);

/// Fails when a living entity has the name that a record needs.
bool seam_live_check_name(seam_loader *loader, const seam_live_scene *live, uint32_t index);

/// Makes the entity of one record, in its saved slot if the world is restoring. Its references are
/// still targets, and it has no parent yet.
bool seam_live_spawn(seam_loader *loader, seam_live_scene *live, uint32_t index);

/// The same under another name, which may be NULL, and with a parent.
bool seam_live_spawn_as(seam_loader *loader, seam_live_scene *live, uint32_t index,
                        const char *name, seam_entity parent);

/// Swaps the targets in a spawned record's components for entities.
bool seam_live_bind_record(seam_loader *loader, const seam_live_scene *live, uint32_t index);

/// The same for one value, which must be a copy of the scene's.
void seam_live_bind(const seam_live_scene *live, const seam_type *type, void *value);

/// The entity of a record's `parent`, or null.
seam_entity seam_live_parent(const seam_live_scene *live, uint32_t index);

/// Whether announcing entities would reach anyone.
bool seam_live_is_watched(const seam_loader *loader);
void seam_live_announce(seam_loader *loader, const seam_live_scene *live, uint32_t index);

/// Marks an entity that the current batch is going to destroy. Hooks run in the order that entities
/// were first changed, so this puts its farewell before any welcome. Unmarking cannot fail.
bool seam_live_mark_leaving(seam_world *world, seam_entity entity);
bool seam_live_unmark_leaving(seam_world *world, seam_entity entity);
bool seam_live_is_leaving(const seam_world *world, seam_entity entity);

// ---- systems.c ----

/// Lists the systems that the scene calls for.
bool seam_systems_list(seam_loader *loader, seam_live_scene *live);

/// Adds those that the world lacks, to the end of `loader->systems`, and defines the scene's
/// events.
bool seam_systems_add(seam_loader *loader, const seam_live_scene *live);

/// Each deals with `loader->systems` from `first` on.
void seam_systems_withdraw(seam_loader *loader, uint32_t first);
void seam_systems_announce(seam_loader *loader, uint32_t first);

/// Removes the systems that the loader added, and that neither the scene nor what is carried into
/// it calls for.
struct seam_carry;
void seam_systems_remove_others(seam_loader *loader, const seam_live_scene *live,
                                const struct seam_carry *carry);

// ---- restore.c ----

typedef struct seam_pool_plan {
    seam_pool old, made; ///< The world's pool of that name, and the file's. Either may be null.
    seam_pool_desc desc;
} seam_pool_plan;

/// Makes a plan for each of the scene's pools. The caller frees `*plans`, also after a failure.
bool seam_pools_prepare(seam_loader *loader, const seam_scene *scene, bool replace,
                        seam_pool_plan **plans);
bool seam_pools_adopt(seam_loader *loader, const seam_live_scene *live, seam_pool_plan *plans);

/// For a saved game: before its entities, with them, and after their hooks.
bool seam_restore_begin(seam_loader *loader, const seam_scene *scene);
bool seam_restore_singletons(seam_loader *loader, const seam_live_scene *live);
bool seam_restore_finish(seam_loader *loader, const seam_live_scene *live);

// ---- instantiate.c ----

const seam_instance *seam_loader_restore_input(seam_loader *loader, const seam_scene_input *input);

/// seam_loader_instantiate, for a loader that has been entered.
seam_live_scene *seam_instantiate_scene(seam_loader *loader, seam_scene *scene,
                                        const seam_instantiate_desc *desc);

/// The same, but a save that holds only progress counts as a scene of its own entities.
seam_live_scene *seam_instantiate_entities(seam_loader *loader, seam_scene *scene,
                                           const seam_instantiate_desc *desc);

/// Enters the loader for that, and takes over the caller's hold on the scene.
const seam_instance *seam_instantiate_held(seam_loader *loader, seam_scene *scene,
                                           const seam_instantiate_desc *desc);

#endif
