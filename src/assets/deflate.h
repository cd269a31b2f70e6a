// Compression to a zlib stream (RFC 1950 and 1951), in memory that the caller gives.
#ifndef SEAM_ASSETS_DEFLATE_H
#define SEAM_ASSETS_DEFLATE_H

#include <seam/base.h>

/// The most that `size` bytes can become.
size_t seam_deflate_bound(uint32_t size);

/// Writes at most seam_deflate_bound(size) bytes to `output`, and returns how many.
size_t seam_deflate(const uint8_t *input, uint32_t size, uint8_t *output);

#endif
