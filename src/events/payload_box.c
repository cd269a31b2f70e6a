#include "events/payload_box.h"

#include <stdalign.h>

typedef struct box_filler {
    const seam_payload_box *box;
    size_t used; ///< Passes the capacity when the payload does not fit.
} box_filler;

static void *take_from_box(void *user, void *memory, size_t size)
{
    (void)memory;
    if (size == 0) {
        return NULL;
    }
    box_filler *filler = user;
    const size_t start = (filler->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    filler->used = start + size;
    return filler->used <= filler->box->capacity ? filler->box->bytes + start : NULL;
}

bool seam_payload_box_store(seam_payload_box *box, const seam_type *type, const void *payload,
                            const seam_allocator *allocator)
{
    size_t needed = type->size;
    while (seam_reserve(allocator, &box->bytes, &box->capacity, needed, 1)) {
        box_filler filler = {box, type->size};
        if (seam_value_copy(type, box->bytes, payload, &(seam_allocator){take_from_box, &filler})) {
            return true;
        }
        needed = filler.used;
    }
    return false;
}
