// Image files to pixels, and pixels to mipmaps. Everything here may run on any thread.
#ifndef SEAM_ASSETS_IMAGE_H
#define SEAM_ASSETS_IMAGE_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_IMAGE_SIDE 16384

/// Rows of R, G, B, A bytes, tightly packed, top row first. Alpha is not multiplied in.
typedef struct seam_image {
    uint32_t width, height;
    /// 1, or the whole chain down to 1 x 1, each side max(1, half of the last rounded down).
    uint32_t level_count;
    uint8_t *pixels; ///< The levels end to end, largest first.
} seam_image;

/// Reads one more format than PNG and JPEG. Its functions may be called from several threads at
/// once. The zero value reads nothing.
typedef struct seam_image_decoder {
    /// Returns false when the bytes are not in this format.
    bool (*measure)(void *user, const uint8_t *data, size_t size, uint32_t *width,
                    uint32_t *height);
    /// Fills the pixels of an image of the size that `measure` gave, or else `error`.
    bool (*decode)(void *user, const uint8_t *data, size_t size, const seam_image *image,
                   seam_error *error);
    void *user;
} seam_image_decoder;

/// Decodes one level, which the caller releases. `extra` may be NULL, and is asked first. A side
/// over SEAM_MAX_IMAGE_SIDE is refused before anything is allocated. On failure returns false,
/// zeroes `image` and fills `error` (NULL is ignored), leaving the caller to name the file.
SEAM_API bool seam_image_decode(const void *data, size_t size, const seam_image_decoder *extra,
                                const seam_allocator *allocator, seam_image *image,
                                seam_error *error);

/// Copies pixels into an image of one level, which the caller releases. It fails as above.
SEAM_API bool seam_image_from_pixels(const uint8_t *pixels, uint32_t width, uint32_t height,
                                     const seam_allocator *allocator, seam_image *image,
                                     seam_error *error);

/// Makes every smaller level from the first. With `srgb` the pixels are colours: they are averaged
/// in linear light and weighted by alpha. Without, they are four plain numbers. `pixels` must have
/// come from `allocator`, and may move. On failure returns false and leaves the image as it was.
SEAM_API bool seam_image_make_mipmaps(seam_image *image, bool srgb, const seam_allocator *allocator,
                                      seam_error *error);

/// One level as an image that borrows its pixels; the zero image when there is no such level.
SEAM_API seam_image seam_image_level(const seam_image *image, uint32_t level);

/// Frees the pixels and zeroes the image.
SEAM_API void seam_image_release(seam_image *image, const seam_allocator *allocator);

SEAM_END_DECLARATIONS

#endif
