// Pictures as PNG files.
#ifndef SEAM_ASSETS_PNG_H
#define SEAM_ASSETS_PNG_H

#include <seam/base.h>

/// Replaces a file atomically with rows of R, G, B, A bytes, top row first. Its working memory
/// comes from the C library, because stb takes no allocator.
bool seam_png_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    seam_error *error);

#endif
