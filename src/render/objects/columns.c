#include "render/objects/handles.h"

bool seam_render_columns_reserve(const seam_render_column *columns, uint32_t column_count,
                                 uint32_t *capacity, uint32_t needed,
                                 const seam_allocator *allocator)
{
    uint32_t grown = *capacity;
    for (uint32_t i = 0; i < column_count; i++) {
        grown = *capacity;
        if (!seam_reserve(allocator, columns[i].address, &grown, needed, columns[i].item_size)) {
            return false;
        }
    }
    *capacity = grown;
    return true;
}
