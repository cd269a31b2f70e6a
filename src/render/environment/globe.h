// Linear light from every direction, as an equirectangular grid.
#ifndef SEAM_RENDER_ENVIRONMENT_GLOBE_H
#define SEAM_RENDER_ENVIRONMENT_GLOBE_H

#include "assets/internal.h"

#include <seam/render_adapter.h>

/// It is half as high as it is wide.
typedef struct seam_globe {
    uint32_t width;
    seam_vec3 *texels;
} seam_globe;

/// Anything that can give the light from a unit direction.
typedef struct seam_radiance {
    seam_vec3 (*from)(const void *source, seam_vec3 direction);
    const void *source;
} seam_radiance;

/// A panorama, with the light of each value of a byte.
typedef struct seam_panorama_reader {
    const seam_panorama *panorama;
    float table[256];
} seam_panorama_reader;

/// The result lasts as long as the reader and the panorama.
seam_radiance seam_panorama_radiance(seam_panorama_reader *reader, const seam_panorama *panorama);
seam_radiance seam_globe_radiance(const seam_globe *globe);

/// These fill a globe that has its width and its memory. One that is made of a panorama keeps all
/// of its light, however small the sun.
void seam_globe_sample(const seam_globe *globe, seam_radiance radiance);
void seam_globe_average(const seam_globe *globe, const seam_panorama_reader *reader);

/// In place.
void seam_globe_halve(seam_globe *globe);

/// Of the middle of a texel.
seam_vec3 seam_globe_direction(uint32_t width, uint32_t x, uint32_t y);

// ---- tiles.c ----
// The tiles of seam_frame_environment, as RGBA bytes.

void seam_tile_fill(uint8_t *tile, uint32_t side, seam_radiance radiance);

/// Fills all the tiles of an environment's light, and uses the globe up, which must be at least 64
/// wide. Returns false when memory has run out.
bool seam_tiles_blur(uint8_t *tiles, uint32_t side, seam_globe globe,
                     const seam_allocator *allocator);

// ---- generated.c ----

seam_radiance seam_studio_radiance(void);

/// Without its sun, whose highlight the directional light gives. The result lasts as `sky` does.
seam_radiance seam_gradient_radiance(const seam_frame_surroundings *sky);

#endif
