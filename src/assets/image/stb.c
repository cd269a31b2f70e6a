#include "assets/image/formats.h"

#include <string.h>

/// stb_image hands its allocator no argument, so the call in progress is found through the thread.
typedef struct decoding {
    const seam_allocator *allocator;
    uint64_t largest_block; ///< More than a sound file needs, so that none inflates without end.
    bool out_of_memory;
} decoding;

static _Thread_local decoding *current;

static void *resize(void *memory, size_t size)
{
    if (size > current->largest_block) {
        return NULL;
    }
    // A new block is zeroed because a damaged JPEG may leave parts of it unwritten.
    void *resized = memory == NULL ? seam_allocate(current->allocator, size, 1)
                                   : seam_reallocate(current->allocator, memory, size, 1);
    current->out_of_memory |= resized == NULL;
    return resized;
}

#define STBI_MALLOC(size) resize(NULL, size)
#define STBI_REALLOC(memory, size) resize(memory, size)
#define STBI_FREE(memory) seam_free(current->allocator, memory)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS SEAM_MAX_IMAGE_SIDE
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR

// Static, so that a game can link an stb_image of its own.
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

uint8_t *seam_image_read_pixels(const uint8_t *data, size_t size, const seam_image_outline *outline,
                                const seam_allocator *allocator, seam_error *error)
{
    // Four channels of 16 bits, in a buffer that grows by doubling, with sides rounded up to
    // blocks.
    const uint64_t most_pixel_bytes = (uint64_t)(outline->width + 32) * (outline->height + 32) * 16;
    decoding call = {allocator, most_pixel_bytes + 2 * (uint64_t)size + 65536, false};
    int width = 0;
    int height = 0;
    current = &call;
    uint8_t *pixels = stbi_load_from_memory(data, (int)size, &width, &height, NULL, 4);
    current = NULL;

    if (pixels != NULL && (uint32_t)width == outline->width &&
        (uint32_t)height == outline->height) {
        return pixels;
    }
    seam_free(allocator, pixels);
    if (call.out_of_memory) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an image of %u x %u pixels",
                       outline->width, outline->height);
        return NULL;
    }
    const char *cause = stbi_failure_reason();
    const bool has_cause = cause != NULL && cause[0] != '\0' && strcmp(cause, "outofmem") != 0;
    seam_error_set(error, SEAM_ERROR_FORMAT, "the %s image is damaged: %s", outline->format,
                   has_cause ? cause : "its data does not fit its size");
    return NULL;
}
