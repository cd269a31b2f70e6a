// Textures. The material that reads one decides how it wraps and whether it holds sRGB.
#ifndef SEAM_RENDER_TEXTURE_H
#define SEAM_RENDER_TEXTURE_H

#include <seam/assets/image.h>
#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// Give either `pixels` with their size, or `encoded`.
typedef struct seam_texture_desc {
    /// If a texture has this key already, that one is returned and claimed once more, and the rest
    /// is ignored. NULL shares nothing.
    const char *key;
    uint32_t width, height; ///< From 1 to SEAM_MAX_TEXTURE_SIDE.
    const uint8_t *pixels;  ///< Rows of R, G, B, A bytes, tightly packed, top row first.
    const void *encoded;    ///< The bytes of a PNG or JPEG file.
    size_t encoded_size;
    seam_image_decoder image_decoder; ///< For another format, such as WebP.
    bool changes_often; ///< It gets no mipmaps, so that an update costs only its own area.
} seam_texture_desc;

SEAM_API seam_texture seam_texture_create(seam_renderer *renderer, const seam_texture_desc *desc);

/// Gives up one claim. The texture, and its handle, last until no claim and no material is left.
SEAM_API bool seam_texture_destroy(seam_renderer *renderer, seam_texture texture);

/// The texture with this key, or a null handle. It makes no claim, and never reports.
SEAM_API seam_texture seam_texture_find(const seam_renderer *renderer, const char *key);

/// Gives a texture another image, of any size, in every material. Its key stays.
SEAM_API bool seam_texture_replace(seam_renderer *renderer, seam_texture texture,
                                   const seam_texture_desc *desc);

/// Replaces an area with rows that are `stride` bytes apart. An area with no width is the whole
/// texture, and a stride of 0 is the area's own.
SEAM_API bool seam_texture_update(seam_renderer *renderer, seam_texture texture,
                                  seam_pixel_rect area, const uint8_t *pixels, size_t stride);

SEAM_API bool seam_texture_get_size(seam_renderer *renderer, seam_texture texture, uint32_t *width,
                                    uint32_t *height);

SEAM_END_DECLARATIONS

#endif
