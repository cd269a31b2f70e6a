// A place that is kept from one run of a game to the next, in its folder of saves.
#ifndef SEAM_COMPONENTS_SAVE_BOOKMARK_H
#define SEAM_COMPONENTS_SAVE_BOOKMARK_H

#include <seam/arcade.h>

/// The storage key that places are kept under.
#define SEAM_BOOKMARK_KEY "places"

/// Returns false, leaving `place` alone, when none was kept or it cannot be read.
bool seam_bookmark_read(const seam_world *world, const char *key, seam_place_payload *place);

/// Returns false after a warning.
bool seam_bookmark_write(const seam_world *world, const char *key, const seam_place_payload *place);

#endif
