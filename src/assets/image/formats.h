// PNG and JPEG: checking a file's outline, and then decoding it.
#ifndef SEAM_ASSETS_IMAGE_FORMATS_H
#define SEAM_ASSETS_IMAGE_FORMATS_H

#include <seam/assets/image.h>

typedef struct seam_image_outline {
    const char *format; ///< "PNG" or "JPEG".
    uint32_t width, height;
    /// No file of this format holds that many pixels in fewer bytes.
    uint64_t least_size;
} seam_image_outline;

/// Walks the chunks or segments of a file without decoding them. It fails for another format, for a
/// file that is cut short, and for damage that the decoder would not survive.
bool seam_image_read_outline(const uint8_t *data, size_t size, seam_image_outline *outline,
                             seam_error *error);

/// Returns the pixels of a file whose outline is sound, or NULL.
uint8_t *seam_image_read_pixels(const uint8_t *data, size_t size, const seam_image_outline *outline,
                                const seam_allocator *allocator, seam_error *error);

#endif
