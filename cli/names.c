#include "names.h"

#include <string.h>

/// Of the first name that does not come before this one.
static uint32_t find_place(const name_set *set, const char *name)
{
    uint32_t low = 0;
    for (uint32_t high = set->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcmp(set->items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool names_have(const name_set *set, const char *name)
{
    const uint32_t place = find_place(set, name);
    return place < set->count && strcmp(set->items[place].name, name) == 0;
}

bool names_add(name_set *set, const char *name, const char *source)
{
    if (names_have(set, name)) {
        return true;
    }
    const named_file file = {seam_string_copy(NULL, name), seam_string_copy(NULL, source)};
    if (file.name == NULL || (source != NULL && file.source == NULL) ||
        !seam_reserve(NULL, &set->items, &set->capacity, set->count + 1, sizeof file)) {
        seam_free(NULL, file.name);
        seam_free(NULL, file.source);
        seam_log(NULL, SEAM_SEVERITY_ERROR, "out of memory to list %s", name);
        return false;
    }
    const uint32_t place = find_place(set, name);
    memmove(&set->items[place + 1], &set->items[place], (set->count++ - place) * sizeof file);
    set->items[place] = file;
    return true;
}

void names_release(name_set *set)
{
    for (uint32_t i = 0; i < set->count; i++) {
        seam_free(NULL, set->items[i].name);
        seam_free(NULL, set->items[i].source);
    }
    seam_free(NULL, set->items);
    *set = (name_set){0};
}
