// A kept copy of one payload, with all that it points to, in a buffer that is reused.
#ifndef SEAM_EVENTS_PAYLOAD_BOX_H
#define SEAM_EVENTS_PAYLOAD_BOX_H

#include <seam/types.h>

/// The zero value is empty. The copy starts at `bytes`.
typedef struct seam_payload_box {
    char *bytes;
    uint32_t capacity;
} seam_payload_box;

/// Replaces the copy. When memory runs out it returns false, and the box holds no payload.
bool seam_payload_box_store(seam_payload_box *box, const seam_type *type, const void *payload,
                            const seam_allocator *allocator);

#endif
