// Writing one edited value into the scene file that its entity came from. Comments and layout stay.
#ifndef SEAM_SCENE_WRITE_WRITE_BACK_H
#define SEAM_SCENE_WRITE_WRITE_BACK_H

#include <seam/scene.h>

#define SEAM_MAX_FIELD_DEPTH 4

/// A field of a component, or of a struct inside it.
typedef struct seam_field_path {
    const seam_type *type;
    const seam_field *fields[SEAM_MAX_FIELD_DEPTH]; ///< Outermost first; the unused ones are NULL.
} seam_field_path;

/// Whether a live scene has an entity of this name, which may be NULL. A saved game stands for its
/// level, here and below.
bool seam_loader_has_authored(const seam_loader *loader, const char *entity);

/// Reads the file as it is now, and replaces it whole or not at all. A value that came from a
/// prefab is overridden on the entity alone.
bool seam_loader_write_back(seam_loader *loader, const char *entity, const seam_field_path *path,
                            const char *json);

#endif
