// Picture files as textures of the canvas. Each is read once, and kept while the canvas lives.
#ifndef SEAM_COMPONENTS_MESH_TEXTURES_H
#define SEAM_COMPONENTS_MESH_TEXTURES_H

#include <seam/arcade.h>

#define SEAM_STAND_IN_SIDE 32

/// Magenta checkers, which nobody takes for the real thing.
typedef struct seam_stand_in {
    uint8_t pixels[SEAM_STAND_IN_SIDE * SEAM_STAND_IN_SIDE * 4];
} seam_stand_in;

seam_stand_in seam_pictures_stand_in(void);

/// The caller releases the image. A failure gives a warning.
bool seam_pictures_read(const seam_world *world, const char *location, seam_image *image);

/// A file that cannot be read gives a warning and a checkered stand-in. Null only without memory.
seam_canvas_texture seam_pictures_get(const seam_world *world, const char *location,
                                      bool pixelated);

/// Reads a file again, if it was read before. One that is now broken keeps its last picture.
void seam_pictures_refresh(const seam_world *world, const char *location);

#endif
