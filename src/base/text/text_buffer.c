#include "base/internal.h"

#include <string.h>

/// Returns where `size` more bytes go, or NULL.
static char *extend(seam_text_buffer *buffer, size_t size)
{
    const size_t needed = buffer->size + size + 1;
    if (buffer->failed ||
        (needed > buffer->capacity &&
         !seam_reserve(&buffer->allocator, &buffer->data, &buffer->capacity, needed, 1))) {
        buffer->failed = true;
        return NULL;
    }
    char *room = buffer->data + buffer->size;
    room[size] = '\0';
    buffer->size += (uint32_t)size;
    return room;
}

void seam_text_append_bytes(seam_text_buffer *buffer, const void *bytes, size_t size)
{
    char *room = extend(buffer, size);
    if (room != NULL) {
        memcpy(room, bytes, size);
    }
}

void seam_text_append(seam_text_buffer *buffer, const char *text)
{
    seam_text_append_bytes(buffer, text, strlen(text));
}

void seam_text_repeat(seam_text_buffer *buffer, char character, size_t count)
{
    char *room = extend(buffer, count);
    if (room != NULL) {
        memset(room, character, count);
    }
}

void seam_text_truncate(seam_text_buffer *buffer, uint32_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

bool seam_text_finish(seam_text_buffer *buffer, seam_bytes *text, seam_error *error)
{
    *text = (seam_bytes){0};
    if (extend(buffer, 0) == NULL) {
        seam_text_release(buffer);
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for text");
    }
    *text = (seam_bytes){buffer->data, buffer->size};
    buffer->data = NULL;
    seam_text_release(buffer);
    return true;
}

void seam_text_release(seam_text_buffer *buffer)
{
    seam_free(&buffer->allocator, buffer->data);
    *buffer = (seam_text_buffer){.allocator = buffer->allocator};
}
