// Text that is built up piece by piece, and checked for failure once, at the end.
#ifndef SEAM_BASE_TEXT_TEXT_BUFFER_H
#define SEAM_BASE_TEXT_TEXT_BUFFER_H

#include <seam/files.h>

/// Set `allocator` and leave the rest zero. Once anything is appended, `data` ends with a zero.
typedef struct seam_text_buffer {
    seam_allocator allocator;
    char *data;
    uint32_t size;
    uint32_t capacity;
    bool failed; ///< Memory ran out, and all that was appended since is lost.
} seam_text_buffer;

void seam_text_append_bytes(seam_text_buffer *buffer, const void *bytes, size_t size);
void seam_text_append(seam_text_buffer *buffer, const char *text);
void seam_text_repeat(seam_text_buffer *buffer, char character, size_t count);

/// Drops all but the first `size` bytes.
void seam_text_truncate(seam_text_buffer *buffer, uint32_t size);

/// Hands the text over, or after a failure frees it and fills `error`. The buffer is then empty.
bool seam_text_finish(seam_text_buffer *buffer, seam_bytes *text, seam_error *error);

void seam_text_release(seam_text_buffer *buffer);

#endif
