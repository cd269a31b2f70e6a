// Turning a JSON document into a scene.
//
// A problem is reported where it is found, and reading goes on with the default in its place, so
// that a check finds them all. Loops end early once `stopped` is set.
#ifndef SEAM_SCENE_READ_READER_H
#define SEAM_SCENE_READ_READER_H

#include "scene/fields.h"
#include "scene/loader.h"

/// An entity's definitions in several files or parents, and then its prefabs.
#define SEAM_MAX_LAYERS (SEAM_MAX_OVERRIDES + SEAM_MAX_PREFAB_DEPTH)

#define SEAM_LONGEST_SHOWN_NAME 80

/// What an entity says about one thing, then what each layer under it does. The first wins.
typedef struct seam_json_layers {
    uint32_t count;
    seam_json values[SEAM_MAX_LAYERS];
} seam_json_layers;

/// One file of the scene. Each lies over those that it includes, and a later over an earlier.
typedef struct seam_source {
    seam_json_document document; ///< First, so that a value leads to its file.
    const char *origin;
    const char *location;                        ///< In the form that an include resolves to.
    const char *base;                            ///< What an included file's paths resolve from.
    char *folder;                                ///< Of the base, once a path has needed it.
    const seam_json_node *keys[SEAM_MAX_FIELDS]; ///< By the rows of seam_scene_keys_type.
    seam_json entities, prefabs;                 ///< Each is an object, or is not there.
    struct seam_source *older, *includer, *higher;
    bool is_listed; ///< All that it includes has been read, so it has its place in the order.
} seam_source;

static inline seam_source *seam_source_of(seam_json value)
{
    return (seam_source *)value.document;
}

/// What a definition comes to with its prefabs written out.
typedef struct seam_expansion {
    uint64_t size; ///< As text with no spaces.
    uint64_t children;
} seam_expansion;

typedef struct seam_prefab {
    seam_json definition, children;
    uint32_t base; ///< 1 + the index of the prefab that it builds on, or 0.
    bool is_being_measured;
    seam_expansion expansion; ///< Zero until it is measured.
} seam_prefab;

/// An entity before it is read.
typedef struct seam_plan {
    const char *name;
    uint32_t first_layer; ///< Its definitions among the reader's `layers`, the highest first.
    uint32_t parent;      ///< The target that has it among its `children`, or 0.
    uint32_t prefab;      ///< As a prefab's `base`.
    uint8_t layer_count, depth;
    bool has_children;
} seam_plan;

/// The entity or prefab that a message speaks of.
typedef struct seam_owner {
    seam_json definition; ///< Its highest.
    const char *name;
    uint32_t target; ///< 0 for what is no record.
    bool is_child, is_prefab;
} seam_owner;

/// A place to blame: a value, or its key.
typedef struct seam_blame {
    seam_json value;
    uint32_t offset;
} seam_blame;

/// A key that the loader does not know, waiting to be kept.
typedef struct seam_stray {
    seam_json member;
    uint32_t layer;
} seam_stray;

/// A registered component, and what the entity being read says about it.
typedef struct seam_mention {
    const seam_type *type;
    const seam_field *position, *rotation; ///< The fields with a role, or NULL.
    int32_t pose_rank;
    seam_demand (*demand)(const void *value);
    bool is_called_for;      ///< Whether it is among the scene's registrations yet.
    uint32_t next;           ///< 1 + the index of the entity's next mention, or 0.
    uint32_t last_layer;     ///< Of the newest of `layers`.
    seam_json_layers layers; ///< Empty between entities.
    void *value;             ///< Once it is read.
    seam_field_set given;    ///< The fields that the file gave, once it is read.
} seam_mention;

/// A component that builds a pool.
typedef struct seam_pool_mention {
    const char *name;
    seam_owner owner;
    seam_blame place; ///< Of the component.
    uint32_t copies;
} seam_pool_mention;

/// What the components read so far will make.
typedef struct seam_totals {
    uint64_t entities, instances, vertices;
    seam_index_map geometries;
    seam_pool_mention *pools;
    uint32_t pool_count, pool_capacity;
} seam_totals;

typedef struct seam_reader {
    seam_loader *loader;
    const seam_allocator *allocator;
    seam_scene *scene;
    seam_source *own; ///< The file that was asked for.
    seam_source *newest_source, *lowest_source, *highest_source;
    uint32_t source_count;
    uint64_t text_size;       ///< Of all those, and of the names of children.
    const char *asset_prefix; ///< See `prefixes_assets`. May be NULL.
    const seam_field *shape;  ///< What the JSON field being read must hold, or NULL.
    bool is_probing;          ///< The value being read is only checked.
    bool is_fragment;
    bool checking;
    bool keeps_poses; ///< A component's pose stays on it, as a save of the exact world needs.
    bool failed;
    bool has_bad_value; ///< It failed for more than a warning, so a value may be half read.
    bool stopped;
    seam_error first_error;

    /// The entity or prefab being read. Problems in the prefabs under it have been reported before.
    seam_owner owner;
    const seam_step *step;
    uint32_t reference_count; ///< Of entity references read so far.
    uint32_t suggestions_made;

    seam_index_map outsider_numbers; ///< By the address of the value.
    seam_index_map asset_numbers;
    seam_index_map relocated;     ///< The same numbers, by what a saved game wrote.
    seam_index_map event_numbers; ///< Of the scene's `events`.
    seam_index_map prefab_numbers;
    seam_prefab *prefabs;
    uint32_t prefab_count, prefab_capacity;
    seam_plan *plans; ///< One for each record.
    uint32_t plan_count, plan_capacity;
    seam_json *layers;
    uint32_t layer_count, layer_capacity;
    seam_index_map child_names; ///< Every key of any `children`.
    seam_text_buffer scratch_name;
    seam_index_map component_numbers; ///< By name as written.
    seam_mention *mentions;           ///< One for each of the loader's registrations.
    uint32_t first_mention;           ///< As `next` in a mention.
    uint32_t mention_count;
    uint32_t mention_capacity;
    seam_stray *strays; ///< A stack: those of the innermost object are on top.
    uint32_t stray_count;
    uint32_t stray_capacity;
    seam_json *nested; ///< Values that hold components, until the entity around them is read.
    uint32_t nested_count;
    uint32_t nested_capacity;
    seam_totals totals;
    seam_check *check; ///< While checking a scene that is not a saved game.
} seam_reader;

/// Takes over the document. Returns a scene with one holder, or NULL with `loader->error` set and
/// logged.
seam_scene *seam_read_scene(seam_loader *loader, seam_json_document *document, const char *origin,
                            const char *base, bool checking);

/// The same for text that is part of `whole`, and names files as that does. It may be NULL. With a
/// `field` the text is no scene, but that field of `value`, which then points into the result.
seam_scene *seam_read_fragment(seam_loader *loader, seam_json_document *document,
                               const seam_scene *whole, const seam_field *field, void *value);

/// Reads what gives a file its place in the scene, and the files that it includes.
void seam_read_source(seam_reader *reader, seam_source *source);

// ---- include.c ----

/// Takes over the document of the scene's own file.
bool seam_sources_begin(seam_reader *reader, seam_json_document *document);
void seam_sources_release(seam_reader *reader);
void seam_read_includes(seam_reader *reader, seam_json list);

/// The location that the file of `value` means by `reference`; the caller frees it.
char *seam_reader_locate(const seam_reader *reader, seam_json value, const char *reference,
                         seam_error *error);

/// As compact text in the scene, whose paths resolve from the scene's own file.
const char *seam_keep_json(seam_reader *reader, const seam_field *field, const seam_field *shape,
                           seam_json value);
const char *seam_keep_prefabs(seam_reader *reader);

// ---- report.c. Those that return a bool return false. ----

seam_blame seam_at_value(seam_json value);
seam_blame seam_at_key(seam_json member);

/// The same place, for a problem that is reported even if it lies in a prefab under the owner.
seam_blame seam_always(seam_blame blame);

void seam_reader_warn(seam_reader *reader, seam_blame blame, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_reader_fail(seam_reader *reader, seam_blame blame, seam_error_code code,
                      const char *format, ...) SEAM_PRINTF(4);
bool seam_reader_expected(seam_reader *reader, seam_json value, const char *wanted);
bool seam_reader_out_of_memory(seam_reader *reader);

/// Notes the error in `loader->error`, which has been logged.
void seam_reader_note_error(seam_reader *reader);

/// Whether a problem there is still to be reported; for skipping the work of putting it in words.
bool seam_reader_would_report(const seam_reader *reader, seam_json value);

/// Whether to search a list of names that is as long as the file. Only the first few mistakes get a
/// suggestion from one, which keeps a file full of them linear.
bool seam_reader_may_suggest(seam_reader *reader);

/// Writes the entity, component and field being read, as seam_describe_trail does.
size_t seam_reader_describe_trail(const seam_reader *reader, char *text, size_t size);

/// Room in the scene, not zeroed. NULL, having reported it, when memory has run out.
void *seam_reader_take(seam_reader *reader, size_t count, size_t size);
const char *seam_reader_copy_text(seam_reader *reader, const char *text);

// ---- keys.c ----

/// Sets `found[i]` to the member of `object` that gives field i, or to NULL. The members that give
/// none are reported, and pushed as strays.
void seam_match_fields(seam_reader *reader, const seam_type *type, seam_json object, uint32_t layer,
                       const seam_json_node **found);
void seam_push_stray(seam_reader *reader, seam_json member, uint32_t layer);

/// Pops the strays from `first` on, and returns them as one JSON object; NULL when there are none.
const char *seam_pop_strays(seam_reader *reader, uint32_t first);

/// Pops them to be the leftover of a struct.
void seam_keep_strays(seam_reader *reader, uint32_t first, const seam_type *type,
                      const void *value);

/// Moves what was written into the scene.
const char *seam_keep_written(seam_reader *reader, seam_json_writer *writer);

// ---- value.c, number.c. An item is the address of what a field holds. ----

/// Reads objects over `value`, which holds the defaults, and completes it.
seam_field_set seam_read_struct(seam_reader *reader, const seam_type *type, void *value,
                                const seam_json_layers *layers);

/// Reads one field of `value` from one layer or more. Returns whether it was given.
bool seam_read_field(seam_reader *reader, const seam_field *field, void *value,
                     const seam_json_layers *layers);

/// Reads a number, true, false or "#ff8800" as a list of floats.
bool seam_read_short_vector(seam_reader *reader, const seam_field *field, seam_json value,
                            seam_list *list);

/// Reads a number, vector, colour or rotation.
bool seam_read_numeric(seam_reader *reader, const seam_field *field, void *item, seam_json value);

// ---- prefab.c ----

/// Lists the prefabs, and refuses a scene that would grow too large by using them.
bool seam_index_prefabs(seam_reader *reader);
bool seam_refuse_expansion(seam_reader *reader, seam_blame blame);

/// The prefab that the first definition with that key names, as a prefab's `base`.
uint32_t seam_prefab_of(const seam_reader *reader, const seam_json *definitions, uint32_t count);

/// An object, or a value that is not there.
seam_json seam_children_of(seam_json definition);

/// Adds the prefab that `name` gives, and those under it.
void seam_add_prefab_layers(seam_reader *reader, seam_json name, seam_json_layers *layers);

// ---- plan.c ----

/// Makes a plan and a named record for each entity, so that a reference may look forwards.
void seam_plan_entities(seam_reader *reader);

static inline seam_json seam_plan_definition(const seam_reader *reader, uint32_t index)
{
    return reader->layers[reader->plans[index].first_layer];
}

/// "parent/child", in the scene.
const char *seam_join_names(seam_reader *reader, const char *parent, const char *child);
void seam_note_child_name(seam_reader *reader, const char *name);

/// The target that the owner means by a short name: a child of it or of an entity that it lies in,
/// or such an entity by the name of its prefab. 0 when there is none.
uint32_t seam_find_in_family(seam_reader *reader, const char *name);

/// Whether some instance of a prefab could find a name in that way.
bool seam_may_be_in_family(seam_reader *reader, const char *name);

// ---- entity.c, components.c, pose.c, hierarchy.c ----

/// Each reads a record by its plan; or a definition that never becomes an entity.
void seam_read_entity(seam_reader *reader, uint32_t index);
void seam_read_bare_entity(seam_reader *reader, seam_json definition, seam_scene_record *record);

/// Only checks it and its children.
void seam_read_prefab(seam_reader *reader, seam_json definition);

/// Fills the record's components from `components` objects. Returns the unknown ones as JSON.
const char *seam_read_components(seam_reader *reader, const seam_json_layers *layers,
                                 bool is_prefab, seam_scene_record *record);

/// Fills `pose` from the entity's mentions, and turns their poses into offsets.
/// With a NULL `pose` the file has a Transform, and they are offsets already.
void seam_settle_pose(const seam_reader *reader, seam_transform *pose);

/// In progress.c; before any path is read.
void seam_read_paths_as_saved(seam_reader *reader);

/// In progress.c; after the entities, which they refer to.
void seam_read_pools(seam_reader *reader, seam_json list);
void seam_read_saved_game(seam_reader *reader, seam_json game);

/// Refuses cycles and deep trees, and orders the children.
void seam_read_hierarchy(seam_reader *reader);

// ---- totals.c ----

/// Counts what a component of the entity being read will make, and refuses a total past its limit.
void seam_totals_add(seam_reader *reader, const seam_mention *mention);

/// Counts the descendants that pools copy, once the hierarchy is known.
void seam_totals_finish(seam_reader *reader);

// ---- check.c ----

/// What has components.
typedef enum seam_subject_kind {
    SEAM_SUBJECT_ENTITY,
    SEAM_SUBJECT_PREFAB,
    SEAM_SUBJECT_BLUEPRINT, ///< A field that `holds_components`, of the subject before it.
} seam_subject_kind;

/// NULL, having reported it, when memory has run out.
seam_check *seam_check_create(seam_reader *reader);
void seam_check_destroy(seam_check *check);

/// Each component is noted as it is read, and then the subject that has them.
void seam_check_note_component(seam_check *check, const seam_mention *mention);
void seam_check_note_subject(seam_check *check, seam_subject_kind kind,
                             const seam_entity_keys *keys);

/// Checks all that was noted.
void seam_check_run(seam_check *check);

#endif
