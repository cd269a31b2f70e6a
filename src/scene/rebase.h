// Copying JSON that is kept as text, such as prefabs, for a file in another folder. That needs
// other asset paths in it, and all else as it was.
#ifndef SEAM_SCENE_REBASE_H
#define SEAM_SCENE_REBASE_H

#include "scene/loader.h"

typedef struct seam_rebase {
    seam_json_writer *json;
    const seam_loader *loader;
    /// Writes what stands for a path, which is text and not empty.
    void (*put_path)(void *user, seam_json path);
    void *user;
} seam_rebase;

/// Writes the value of a field. `shape` is as seam_find_shape gives it, or NULL.
void seam_put_rebased(const seam_rebase *rebase, const seam_field *field, const seam_field *shape,
                      seam_json value);

/// Writes an entity or a prefab.
void seam_put_rebased_entity(const seam_rebase *rebase, seam_json definition);

#endif
