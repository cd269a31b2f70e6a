#include <seam/base.h>

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 4
};

static bool is_custom(const seam_allocator *allocator)
{
    return allocator != NULL && allocator->reallocate != NULL;
}

void *seam_reallocate(const seam_allocator *allocator, void *memory, size_t count, size_t size)
{
    if (size != 0 && count > PTRDIFF_MAX / size) {
        return NULL;
    }
    // An empty request still gets a block, so that NULL always means failure.
    const size_t bytes = count * size == 0 ? 1 : count * size;
    if (is_custom(allocator)) {
        return allocator->reallocate(allocator->user, memory, bytes);
    }
    return realloc(memory, bytes);
}

void *seam_allocate(const seam_allocator *allocator, size_t count, size_t size)
{
    void *memory = seam_reallocate(allocator, NULL, count, size);
    if (memory != NULL) {
        memset(memory, 0, count * size);
    }
    return memory;
}

void seam_free(const seam_allocator *allocator, const void *memory)
{
    if (memory == NULL) {
        return;
    }
    if (is_custom(allocator)) {
        allocator->reallocate(allocator->user, (void *)memory, 0);
    } else {
        free((void *)memory);
    }
}

bool seam_reserve(const seam_allocator *allocator, void *items_address, uint32_t *capacity,
                  size_t needed, size_t item_size)
{
    if (needed <= *capacity) {
        return true;
    }
    if (needed > UINT32_MAX / 2) {
        return false;
    }
    size_t grown = *capacity == 0 ? FIRST_CAPACITY : (size_t)*capacity * 2;
    if (grown < needed) {
        grown = needed;
    }
    // The array's pointer has some other type than void *, so it is moved as bytes.
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = seam_reallocate(allocator, items, grown, item_size);
    if (items == NULL) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

char *seam_string_copy(const seam_allocator *allocator, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    const size_t size = strlen(text) + 1;
    char *copy = seam_reallocate(allocator, NULL, size, 1);
    if (copy != NULL) {
        memcpy(copy, text, size);
    }
    return copy;
}
