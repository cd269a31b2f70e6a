// Finding a file that a saved game names, after the game that made it has moved.
#ifndef SEAM_SCENE_READ_RELOCATE_H
#define SEAM_SCENE_READ_RELOCATE_H

#include "scene/loader.h"

/// A URL or a `data:` URI is taken to be there.
bool seam_location_exists(const seam_loader *loader, const char *location);

/// As seam_location_join, from the `folder` of the scene's base. Where a saved game's file is not
/// there, it gives the file of the running game whose path ends most like it.
char *seam_scene_join(const seam_loader *loader, const seam_scene *scene, const char *folder,
                      const char *reference, seam_error *error);

/// The same, without the folder at hand.
char *seam_scene_resolve(const seam_loader *loader, const seam_scene *scene, const char *reference,
                         seam_error *error);

#endif
