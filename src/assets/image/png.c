#include "assets/internal.h"

#include "assets/deflate.h"

#include <stdlib.h>

static unsigned char *compress(const unsigned char *data, int size, int *compressed_size)
{
    unsigned char *compressed = malloc(seam_deflate_bound((uint32_t)size));
    if (compressed != NULL) {
        *compressed_size = (int)seam_deflate(data, (uint32_t)size, compressed);
    }
    return compressed;
}

// The compressor that stb brings aborts when memory runs out.
#define STBIW_ZLIB_COMPRESS(data, size, compressed_size, quality)                                  \
    compress(data, size, compressed_size)

// Static, so that a game can link an stb_image_write of its own.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

bool seam_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, seam_bytes *png,
                     seam_error *error)
{
    int size = 0;
    png->data = (char *)stbi_write_png_to_mem(pixels, 0, (int)width, (int)height, 4, &size);
    png->size = (size_t)size;
    return png->data != NULL ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a picture of %u x %u", width,
                          height);
}

bool seam_png_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    seam_error *error)
{
    seam_bytes png;
    if (!seam_png_encode(pixels, width, height, &png, error)) {
        return seam_error_locate(error, path, 0, 0);
    }
    const bool written = seam_file_write(path, png.data, png.size, error);
    STBIW_FREE(png.data);
    return written;
}
