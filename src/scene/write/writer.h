// Values to JSON by their field tables, in a form that reads back the same.
#ifndef SEAM_SCENE_WRITE_WRITER_H
#define SEAM_SCENE_WRITE_WRITER_H

#include "scene/fields.h"
#include "scene/loader.h"
#include "json/internal.h"

/// Set `loader` and `json.text.allocator`. Running out of memory anywhere fails `json`.
typedef struct seam_writer {
    seam_json_writer json;
    seam_loader *loader;
    const char *folder; ///< What asset paths are made relative to; NULL leaves them as they are.
    /// What the file calls an entity, valid until the next call; or NULL.
    const char *(*name_of)(void *user, seam_entity entity);
    void *user;

    const seam_live_scene *source; ///< The scene that the authored values below are part of.
    const char *owner;             ///< The entity being written, for warnings.
    const seam_step *step;
    const seam_field *shape; ///< What the JSON field being written holds, or NULL.
    bool is_portable;        ///< `folder` is the game's root.
} seam_writer;

/// One struct, or one item of it, three times over.
typedef struct seam_views {
    const void *live;
    const void *defaults; ///< What reading starts from; NULL is all zero.
    const void *authored; ///< As its file had it, for what the value cannot hold; or NULL.
} seam_views;

/// Writes a struct's fields into the object that is open, then the unknown ones that its file had.
void seam_write_fields(seam_writer *writer, const seam_type *type, seam_views value);

/// Writes one field of a struct, with its key, unless leaving it out says the same.
void seam_write_field(seam_writer *writer, const seam_field *field, seam_views value);

/// Whether a field has a default that is worth showing, and writing it with no key.
bool seam_has_default(const seam_field *field, const void *defaults);
void seam_write_default(seam_writer *writer, const seam_field *field, const void *defaults);

/// Parses JSON that the loader wrote itself. On failure the writer has failed.
void seam_writer_parse(seam_writer *writer, const char *text, seam_json_document *document);

/// Writes the members of such an object, which may be NULL, into the object that is open.
void seam_write_members(seam_writer *writer, const char *text);

/// Writes a location as the reference by which the file names it.
void seam_write_asset(seam_writer *writer, const char *location);

/// Hands over the text, or fails the loader.
bool seam_writer_finish(seam_writer *writer, seam_bytes *text);

#endif
