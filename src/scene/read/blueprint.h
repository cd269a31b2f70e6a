// Components that were kept as JSON, as values.
#ifndef SEAM_SCENE_READ_BLUEPRINT_H
#define SEAM_SCENE_READ_BLUEPRINT_H

#include <seam/scene.h>

/// Gets values that last for the call.
typedef bool (*seam_blueprint_user)(void *user, const seam_entity_desc *blueprint);

/// Reads the text of a field that `holds_components`, as part of the newest live scene. Warnings
/// are left out, since loading gave them. Returns false after an error, and else what `use` does.
bool seam_loader_read_blueprint(seam_loader *loader, const char *components,
                                seam_blueprint_user use, void *user);

#endif
