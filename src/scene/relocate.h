// Finding a file that a saved game names, after the game that made it has moved.
#ifndef SEAM_SCENE_RELOCATE_H
#define SEAM_SCENE_RELOCATE_H

#include "scene/loader.h"

/// A URL or a `data:` URI is taken to be there.
bool seam_location_exists(const seam_loader *loader, const char *location);

/// Takes over `location`. Returns it if it is there, and else the file of the running game that
/// ends most like it, or failing that the same again. NULL when memory has run out.
char *seam_relocate(const seam_loader *loader, char *location);

/// As seam_location_join, from the `folder` of the scene's base, and relocated for a saved game.
char *seam_scene_join(const seam_loader *loader, const seam_scene *scene, const char *folder,
                      const char *reference, seam_error *error);

#endif
