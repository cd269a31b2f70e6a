// Scene files as they are being edited, and changes to their text by keys.
// Those that return a bool have set and logged the loader's error when it is false.
#ifndef SEAM_SCENE_EDIT_DRAFTS_H
#define SEAM_SCENE_EDIT_DRAFTS_H

#include "scene/loader.h"

typedef struct seam_draft {
    char *path;
    seam_bytes on_disk; ///< As it was last read or written.
    bool has_mark;      ///< It started with a byte order mark of UTF-8.
    bool is_part;       ///< Of the scene that is being edited.
    seam_bytes saved;   ///< That, as text.
    seam_bytes settled; ///< As the last step of the history left it.
    seam_bytes text;
} seam_draft;

/// What one step did to one file.
typedef struct seam_splice {
    seam_draft *draft;
    uint32_t step;
    size_t offset;
    char *texts[2]; ///< Before and after.
} seam_splice;

struct seam_drafts {
    seam_loader *loader;
    const seam_allocator *allocator;
    seam_draft **files;
    uint32_t file_count, file_capacity;
    bool collects;
    seam_splice *history;
    uint32_t done_count, history_count, history_capacity;
};

// ---- drafts.c ----

/// Reads the file if it has no draft yet. NULL after a failure.
seam_draft *seam_drafts_open(seam_drafts *drafts, const char *path);

/// Makes a buffer the draft's text, or after a failure of the buffer frees it.
bool seam_draft_take_text(seam_drafts *drafts, seam_draft *draft, seam_text_buffer *text);

// ---- patches.c ----

/// A key on the way from the top of a file down to a value.
typedef struct seam_path_key {
    const char *name, *aliases;
    bool is_name; ///< Of an entity, so its letter case counts.
} seam_path_key;

typedef struct seam_key_path {
    seam_path_key keys[2 * SEAM_MAX_CHILD_DEPTH + 4 + SEAM_MAX_FIELD_DEPTH];
    uint32_t count;
} seam_key_path;

seam_key_path seam_key_path_on(seam_key_path path, const char *name);

/// A draft that is parsed, and as much of a path as it has. Close it after a success.
typedef struct seam_draft_place {
    seam_json_document document;
    seam_json holder, value; ///< The last that was reached, and what holds it.
    uint32_t depth;
    bool is_there;
} seam_draft_place;

bool seam_draft_find(const seam_drafts *drafts, const seam_draft *draft, const seam_key_path *path,
                     seam_draft_place *place);
void seam_draft_close(seam_draft_place *place);

/// Gives a path a value, with whatever objects it lacks on the way. `is_last` makes a new member
/// the last of its object, and not the first.
bool seam_draft_set(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                    const char *json, bool is_last);

/// These two do nothing where the path is missing, and otherwise add one to `*count`.
bool seam_draft_remove(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                       uint32_t *count);
bool seam_draft_rename(seam_drafts *drafts, seam_draft *draft, const seam_key_path *path,
                       const char *key, uint32_t *count);

/// The text of a value, or NULL where it is missing. The caller frees it.
bool seam_draft_copy(const seam_drafts *drafts, const seam_draft *draft, const seam_key_path *path,
                     char **json);

// ---- references.c ----

/// Makes each reference below a path, in all of the scene's files, say `to` in place of `from`.
bool seam_drafts_redirect(seam_drafts *drafts, const seam_key_path *scope, const char *from,
                          const char *to);

// ---- values.c ----

/// Where an entity of a live scene is written.
typedef struct seam_definition {
    seam_drafts *drafts;
    const seam_scene *scene;
    const seam_scene_record *record;
    seam_draft *draft; ///< The highest file that has it, or the entity that it is a child of.
    seam_key_path way;
} seam_definition;

bool seam_definition_find(seam_drafts *drafts, const char *entity, seam_definition *definition);

/// Sets one of its keys to a string.
bool seam_definition_set_text(const seam_definition *definition, const char *key, const char *text);

#endif
