// The images and atlases that sprites name. Each is read once, and kept while the world lives.
#ifndef SEAM_COMPONENTS_SPRITE_SPRITE_FILES_H
#define SEAM_COMPONENTS_SPRITE_SPRITE_FILES_H

#include "assets/internal.h"

#include <seam/components/authoring.h>

/// Keeps the atlases, and the sizes of images.
extern const seam_system_desc seam_sheet_system;

/// A file that cannot be read gives a warning and a placeholder, and so does NULL, silently. Null
/// only without memory.
seam_canvas_texture seam_sprite_texture(const seam_world *world, const char *location,
                                        bool pixelated);

/// The whole of an image, or of the placeholder that stands for it.
seam_atlas_rect seam_sprite_image_area(const seam_world *world, const char *location);

/// NULL when the sprite has no atlas, or after a warning. Valid until the next asset.changed.
const seam_sheet *seam_sprite_sheet(const seam_world *world, const seam_sprite *sprite);

/// The same for the Sprite of the entity that is being checked.
const seam_sheet *seam_check_sheet(seam_check *check);

/// Warns of a field with what reading its file left out.
void seam_check_notes(seam_check *check, const char *field, const seam_asset_notes *notes);

/// Reads a file again, if it was read before. One that is now broken keeps its last content.
void seam_sprite_files_refresh(const seam_world *world, const char *location);

#endif
