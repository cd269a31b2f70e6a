// Pictures as PNG files.
#ifndef SEAM_ASSETS_PNG_H
#define SEAM_ASSETS_PNG_H

#include <seam/files.h>

/// Takes rows of R, G, B, A bytes, top row first. stb takes no allocator, so the memory comes from
/// the C library, and the caller frees `png->data` with a NULL one. No zero follows it.
bool seam_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, seam_bytes *png,
                     seam_error *error);

/// Replaces a file atomically with the same.
bool seam_png_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    seam_error *error);

#endif
