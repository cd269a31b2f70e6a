#include "soft/renderer.h"

enum {
    /// In a small scene the need can easily double, when something comes close to the camera.
    SPARE_BYTES = 64 * 1024
};

bool seam_soft_reserve_ahead(const seam_allocator *allocator, void *items_address,
                             uint32_t *capacity, size_t needed, size_t item_size)
{
    if (*capacity != 0 && needed <= *capacity) {
        return true;
    }
    const size_t generous = needed * 2 + SPARE_BYTES / item_size;
    return seam_reserve(allocator, items_address, capacity, generous, item_size);
}

bool seam_soft_out_of_memory(seam_error *error, const char *what)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for %s", what);
}
