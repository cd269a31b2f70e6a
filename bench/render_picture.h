// Checks that a renderer drew what it was timed for.
#ifndef BENCH_RENDER_PICTURE_H
#define BENCH_RENDER_PICTURE_H

#include <seam/base.h>

typedef struct bench_picture {
    uint8_t *pixels;
    uint32_t width, height;
} bench_picture;

/// Of the size that the benchmarks draw at. The caller frees its pixels, which may be NULL.
bench_picture bench_picture_allocate(bool quick);

/// In bytes.
size_t bench_picture_size(const bench_picture *image);

/// Many shapes make many edges; a sky, or a floor with nothing on it, has almost none.
bool bench_picture_is_blank(const bench_picture *image);

/// Whether two pictures of one size look the same. If not, it says how far `name` is off.
bool bench_picture_matches(const char *name, const bench_picture *image,
                           const bench_picture *reference);

#endif
