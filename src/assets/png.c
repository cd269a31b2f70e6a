#include "assets/png.h"

#include <seam/files.h>

// Static, so that a game can link an stb_image_write of its own.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

bool seam_png_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    seam_error *error)
{
    int size = 0;
    unsigned char *png = stbi_write_png_to_mem(pixels, 0, (int)width, (int)height, 4, &size);
    if (png == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a picture of %u x %u", width,
                       height);
        return seam_error_locate(error, path, 0, 0);
    }
    const bool written = seam_file_write(path, png, (size_t)size, error);
    STBIW_FREE(png);
    return written;
}
