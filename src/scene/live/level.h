// The level, which is the scene that a restart starts, and the root of the game that it is part of.
#ifndef SEAM_SCENE_LIVE_LEVEL_H
#define SEAM_SCENE_LIVE_LEVEL_H

#include "scene/live/fingerprint.h"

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

/// Counts the times that the level changed under a saved game, which a game must then follow.
uint32_t seam_loader_level_changes(const seam_loader *loader);

/// Makes the level the scene that a saved game was made in.
void seam_loader_follow_save(seam_loader *loader, const seam_scene *save);

/// Reads the level's file again, if it has one, and leaves the world alone.
bool seam_loader_refresh_level(seam_loader *loader);

// ---- level_search.c, for saved games that do not name their level ----

/// Above 0 if a save with these traits may have been made in the scene; the more the likelier.
float seam_level_score(const seam_scene_traits *save, const seam_scene_traits *scene);

/// The path of the scene file under the root that scores highest, and above `least`; or NULL. The
/// caller frees it.
char *seam_level_search(const seam_loader *loader, const seam_scene_traits *save, float least);

#endif
