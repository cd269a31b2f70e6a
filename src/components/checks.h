// What the checks of several components ask. See <seam/scene/check.h>.
#ifndef SEAM_COMPONENTS_CHECKS_H
#define SEAM_COMPONENTS_CHECKS_H

#include <seam/arcade.h>

/// Has a loader read the assets of the scenes that it checks.
void seam_checks_install(seam_loader *loader);

/// Whole checks: for a component of which one counts, and for one that needs a mesh.
void seam_checks_alone(seam_check *check, const void *value);
void seam_checks_mesh(seam_check *check, const void *value);

/// Warns unless the entity has a MeshPrimitive or a Mesh, and returns whether it has.
bool seam_checks_need_mesh(seam_check *check);

/// Warns of a field that is unset, without which its component does nothing. Empty text is taken
/// to be meant, as for a label that the game fills in.
void seam_checks_need_text(seam_check *check, const char *field, const char *text);

/// Warns of each other component on the entity that walks it too.
void seam_checks_one_mover(seam_check *check, const seam_type *own);

/// Warns unless the scene has an ArcCamera, and shows it.
void seam_checks_need_arc_camera(seam_check *check);

/// Warns of a name that is no key's code. NULL and empty text are none.
void seam_checks_key(seam_check *check, const char *field, const char *code);

/// The model of the entity's Mesh; NULL when it has none that can be read.
const seam_model_file *seam_checks_model(seam_check *check);

/// Warns of a clip that the entity's model lacks, and lists those that it has. NULL and empty text
/// are no clip.
void seam_checks_clip(seam_check *check, const char *field, const char *clip);

#endif
