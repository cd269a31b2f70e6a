// What the components, the editor and the game take from scene, besides <seam/scene.h>.
#ifndef SEAM_SCENE_INTERNAL_H
#define SEAM_SCENE_INTERNAL_H

#include "json/internal.h"

#include <seam/scene.h>

// ---- The loader ----

/// 1 + the index of the registration with exactly this name, or 0.
uint32_t seam_registry_find(const seam_loader *loader, const char *name);

/// Registers and starts components in place of those of the same names, and gives the entities
/// their values again by the names of the fields. The world goes on as a saved game would. Not in a
/// loop.
bool seam_loader_swap(seam_loader *loader, const seam_registration *components, uint32_t count);

/// Whether a file is what its field says.
typedef bool (*seam_asset_check)(const seam_world *world, const seam_files *files,
                                 const char *location, seam_asset_kind kind, seam_error *error);
void seam_loader_check_assets_with(seam_loader *loader, seam_asset_check check);

/// Changes whenever the components or the live scenes do.
uint32_t seam_loader_edition(const seam_loader *loader);

/// Whether an event is one of Seam's own, or one that a component emits or hears.
bool seam_loader_declares_event(const seam_loader *loader, const char *name);

/// Whether a component of which only one counts emits it, so that it tells of the whole game.
bool seam_loader_event_concerns_all(const seam_loader *loader, const char *name);

/// It is told of each included file, before that is read.
void seam_loader_observe_includes(seam_loader *loader, seam_file_observer observer);

// ---- Prefabs, of the scene that seam_loader_spawn uses ----

/// As a JSON object, or NULL.
const char *seam_loader_prefabs(const seam_loader *loader);

typedef struct seam_live_scene seam_live_scene;

/// Reads a prefab with `components` on top of it. Those may be NULL, and so may the result, which
/// the caller destroys.
seam_live_scene *seam_loader_read_prefab(seam_loader *loader, const char *prefab,
                                         const char *components);
void seam_live_destroy(seam_loader *loader, seam_live_scene *live);

/// The components and tags of its own entity. Their entity fields mean nothing yet.
seam_entity_desc seam_prefab_root(const seam_live_scene *prefab);

/// As seam_loader_spawn_with.
seam_entity seam_prefab_spawn(seam_loader *loader, seam_live_scene *prefab,
                              const seam_spawn_desc *desc);

/// Asks of the scene that is being checked.
bool seam_check_scene_has_prefab(const seam_check *check, const char *name);

bool seam_check_has_parent(const seam_check *check);

/// What an entity field holds that names the entity being checked; null in a pool's blueprint.
seam_entity seam_check_own_entity(const seam_check *check);

/// The name of an entity of that scene if it is known to lack a component, or else NULL. `entity`
/// is the value of an entity field, or null for the one that is being checked.
const char *seam_check_find_lacker(const seam_check *check, seam_entity entity,
                                   const seam_type *type);

// ---- Fields and numbers ----

/// As seam_field_path_resolve and seam_field_path_resolve_in. `loader` may be NULL.
bool seam_resolve_field(const seam_world *world, const seam_loader *loader, const char *text,
                        seam_field_path *path, seam_error *error);
bool seam_resolve_members(const seam_type *type, const char *text, seam_field_path *path,
                          seam_error *error);

/// What a path names, as a field with the offset 0.
seam_field seam_shape_of_path(const seam_field_path *path);

typedef struct seam_value_request {
    const seam_field *shape; ///< Its offset is 0.
    const char *json;
    const void *start;               ///< What the JSON is read over; NULL is all zero.
    const seam_allocator *allocator; ///< An arena's, since nothing is freed.
    /// The entity that a name means. With NULL, the value's entities mean nothing.
    seam_entity (*find)(void *user, const char *name);
    void *user;
} seam_value_request;

/// Reads the text of a field with `value_of`, as part of the newest live scene. On failure it logs
/// nothing, fills `error` and returns NULL.
void *seam_loader_read_value(seam_loader *loader, const seam_value_request *request,
                             seam_error *error);

/// Whether four numbers are close enough to a rotation to be kept bit for bit.
bool seam_quat_is_usable(seam_quat rotation);

/// How a vector, colour or rotation is held and written.
typedef struct seam_vector_form {
    uint32_t count;        ///< The floats that it holds; 0 for every other kind.
    uint32_t fewest, most; ///< The numbers that a file may list.
    bool is_colour;
    const char *letters; ///< The keys of its parts, when it is written as an object.
    const char *words;   ///< For messages.
} seam_vector_form;

const seam_vector_form *seam_vector_form_of(seam_kind kind);

/// The numbers that a file may give, in the field's own precision.
typedef struct seam_range {
    double lowest, highest;
} seam_range;

seam_range seam_field_range(const seam_field *field);

/// A number in the field's own precision.
seam_number_text seam_field_format_number(const seam_field *field, double number);

typedef struct seam_hex_text {
    char text[17];
} seam_hex_text;

seam_hex_text seam_hex_format(uint64_t number);

/// False unless the text is 1 to 16 hexadecimal digits.
bool seam_hex_parse(const char *text, uint64_t *number);

// ---- Fingerprints ----
// A set of names in bounded space, to tell whether two scenes are versions of one.

#define SEAM_FINGERPRINT_SIZE 128

/// The smallest hashes of the names, in order (a bottom-k sketch). The zero value is empty.
typedef struct seam_fingerprint {
    uint32_t hashes[SEAM_FINGERPRINT_SIZE];
    uint32_t count;
} seam_fingerprint;

void seam_fingerprint_add_hash(seam_fingerprint *print, uint32_t hash);
void seam_fingerprint_add(seam_fingerprint *print, const char *name);

/// Each is from 0 to 1, and is 1 when there is nothing to count.
typedef struct seam_likeness {
    float similarity; ///< The share of all their names that both have.
    float overlap;    ///< The share of the smaller set that the other has.
} seam_likeness;

seam_likeness seam_fingerprint_compare(const seam_fingerprint *a, const seam_fingerprint *b);

/// What a saved game has in common with the scene that it was made in.
typedef struct seam_scene_traits {
    uint64_t name, game_title, scene_title; ///< Hashes; 0 for none.
    seam_fingerprint entities;              ///< Of those that have names.
} seam_scene_traits;

seam_scene_traits seam_traits_of_scene(const seam_scene *scene);
seam_scene_traits seam_traits_of_json(seam_json root);

// ---- The level ----
// The level, which is the scene that a restart starts, and the root of the game that it is part of.

/// The folder that a slot's paths resolve from, ending with a slash: the assets' root, or else that
/// of the first scene. NULL until there is either.
const char *seam_loader_root(const seam_loader *loader);

/// Unless there is a root, makes it the folder that holds `origin`. Fails for want of memory.
bool seam_loader_offer_root(seam_loader *loader, const char *origin);

/// NULL when there is none, as after a saved game whose level cannot be found.
const seam_scene *seam_loader_level(const seam_loader *loader);

/// Holds a scene as the level. NULL is none.
void seam_loader_set_level(seam_loader *loader, seam_scene *scene);

/// The scene that was instantiated first since the last replacement, if it is a saved game.
const seam_scene *seam_loader_live_save(const seam_loader *loader);

/// The timestamp of the saved game that was loaded last.
double seam_loader_saved_at(const seam_loader *loader);

/// Asks for a scene's files, and returns whether any is still on its way. NULL awaits nothing.
bool seam_loader_awaits(seam_loader *loader, const char *location);

/// Whether it is a pool's slot or original. Those go with their level, whatever they hang from.
bool seam_entity_serves_pool(const seam_world *world, seam_entity entity);

/// Counts the times that the level changed, other than by the game, which must then follow.
uint32_t seam_loader_level_changes(const seam_loader *loader);

/// Makes the level the scene that a saved game was made in.
void seam_loader_follow_save(seam_loader *loader, const seam_scene *save);

/// Reads the level's file again, if it has one, and leaves the world alone.
bool seam_loader_refresh_level(seam_loader *loader);

// These two are for saved games that do not name their level.

/// Above 0 if a save with these traits may have been made in the scene; the more the likelier.
float seam_level_score(const seam_scene_traits *save, const seam_scene_traits *scene);

/// The path of the scene file under the root that scores highest, and above `least`; or NULL. The
/// caller frees it.
char *seam_level_search(const seam_loader *loader, const seam_scene_traits *save, float least);

// ---- Editing ----
// Changing the text of the files that entities came from. Comments and layout stay. A saved game
// stands for its level. What can fail sets and logs the loader's error.

/// Whether a live scene has an entity of this name, which may be NULL; and with a type, whether it
/// gives it that component.
bool seam_loader_has_authored(const seam_loader *loader, const char *entity, const seam_type *type);

/// The file that an entity's edits go into, or NULL unless that is an included one.
const char *seam_loader_included_file_of(const seam_loader *loader, const char *entity);

/// As seam_drafts_set_field, on the file as it is now, which is replaced whole or not at all.
bool seam_loader_write_back(seam_loader *loader, const char *entity, const seam_field_path *path,
                            const char *json);

/// One field of a struct, on one line, as the entity's file would have it. The caller frees it.
bool seam_loader_spell_field(seam_loader *loader, const char *entity, const seam_field *field,
                             const void *value, seam_bytes *json);

/// Scene files with changes that are not saved, and the history of those changes.
typedef struct seam_drafts seam_drafts;

seam_drafts *seam_drafts_create(seam_loader *loader);
/// Before the loader. NULL is ignored.
void seam_drafts_destroy(seam_drafts *drafts);

/// From now on the loader reads a file that has changes as they have made it. While it `collects`,
/// each file that it reads counts as a part of the scene that is being edited.
void seam_drafts_serve(seam_drafts *drafts, bool collects);

/// Makes the changes since the last step one that can be undone, or takes them back.
bool seam_drafts_end_step(seam_drafts *drafts);
bool seam_drafts_cancel_step(seam_drafts *drafts);

/// Undoes a step, or forward redoes one.
bool seam_drafts_can_travel(const seam_drafts *drafts, bool is_forward);
bool seam_drafts_travel(seam_drafts *drafts, bool is_forward);

bool seam_drafts_are_dirty(const seam_drafts *drafts);

/// If another program has changed any file that it would write, it writes none, and fails with
/// SEAM_ERROR_STALE.
bool seam_drafts_save(seam_drafts *drafts);

/// Writes each file that has changes under a new name beside it, says so, and gives the changes up.
bool seam_drafts_set_aside(seam_drafts *drafts);

// Each of these goes by the live scene, so reload that before the next one that names what it has
// added, moved or renamed. After a failure some of the change may have been made.

/// A value that came from a prefab or an included file is overridden on the entity alone.
bool seam_drafts_set_field(seam_drafts *drafts, const char *entity, const seam_field_path *path,
                           const char *json);
bool seam_drafts_add_component(seam_drafts *drafts, const char *entity, const seam_type *type);
/// One that a prefab gives stays.
bool seam_drafts_remove_component(seam_drafts *drafts, const char *entity, const seam_type *type);

typedef struct seam_entity_label {
    char text[512];
} seam_entity_label;

/// `*name` gets what the entity is called afterwards. A new one is the last of the level's own
/// file, under the first free name like `wanted`.
bool seam_drafts_add(seam_drafts *drafts, const char *wanted, const char *json,
                     seam_entity_label *name);
bool seam_drafts_duplicate(seam_drafts *drafts, const char *entity, seam_entity_label *name);
/// References to it follow.
bool seam_drafts_rename(seam_drafts *drafts, const char *entity, const char *own_name,
                        seam_entity_label *name);
/// `parent` may be NULL. Its pose stays as it is written.
bool seam_drafts_reparent(seam_drafts *drafts, const char *entity, const char *parent,
                          seam_entity_label *name);
/// With its descendants.
bool seam_drafts_delete(seam_drafts *drafts, const char *entity);

#endif
