// Writing PNG files, with stb_image_write.
//
// Its compressor writes past its buffers when one of them fails to grow. So they grow within
// memory that is set aside first, and that is large enough for any image of the size.
#include "assets/internal.h"

enum {
    /// The compressor has a list of earlier places for each hash of three bytes.
    LIST_COUNT = 16384,
    /// No list passes this many bytes, and all the sizes that it doubles through add up to less
    /// than twice as many. A larger buffer is the compressed stream.
    LONGEST_LIST = 256,
};

/// stb hands its allocator no argument, so the call in progress is found through the thread.
typedef struct encoding {
    const seam_allocator *allocator;
    uint8_t *reserve; ///< The stream, and then the lists.
    size_t size, used;
} encoding;

static _Thread_local encoding *current_encoding;

static void *grow_in_reserve(const void *memory, size_t old_size, size_t size)
{
    uint8_t *grown = current_encoding->reserve;
    if (size <= LONGEST_LIST) {
        grown += current_encoding->used;
        current_encoding->used += (size + 7) / 8 * 8;
    }
    return memory != NULL && memory != grown ? memcpy(grown, memory, old_size) : grown;
}

static void free_unless_reserved(void *memory)
{
    if ((uintptr_t)memory - (uintptr_t)current_encoding->reserve >= current_encoding->size) {
        seam_free(current_encoding->allocator, memory);
    }
}

#define STBIW_MALLOC(size) seam_reallocate(current_encoding->allocator, NULL, size, 1)
#define STBIW_REALLOC_SIZED(memory, old_size, size) grow_in_reserve(memory, old_size, size)
#define STBIW_FREE(memory) free_unless_reserved(memory)

// Static, so that a game can link an stb_image_write of its own.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

_Static_assert(stbiw__ZHASH == LIST_COUNT, "stb_image_write's compressor has changed");

bool seam_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height,
                     const seam_allocator *allocator, seam_bytes *png, seam_error *error)
{
    // Each row gains a byte that names its filter, and a byte takes at most nine bits. The stream
    // starts as small as a list, and so counts as one more.
    const size_t byte_count = ((size_t)width * 4 + 1) * height;
    const size_t stream_size = (byte_count / 64 + 1) * 72 + LONGEST_LIST;
    const size_t list_count = (byte_count < LIST_COUNT ? byte_count : LIST_COUNT) + 1;
    const size_t size = stream_size + list_count * 2 * LONGEST_LIST;
    encoding call = {allocator, seam_reallocate(allocator, NULL, size, 1), size, stream_size};
    *png = (seam_bytes){0};
    if (call.reserve != NULL) {
        int png_size = 0;
        current_encoding = &call;
        png->data = (char *)stbi_write_png_to_mem(pixels, 0, (int)width, (int)height, 4, &png_size);
        png->size = (size_t)png_size;
        current_encoding = NULL;
        seam_free(allocator, call.reserve);
    }
    return png->data != NULL ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an image of %u x %u", width,
                          height);
}
