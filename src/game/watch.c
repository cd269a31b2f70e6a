#include "game/watch.h"

#include <string.h>

/// An editor empties a file and then fills it. Reading in between would report a false mistake.
enum {
    POLLS_TO_SETTLE = 3
};

static bool is_same(const seam_file_stamp *a, const seam_file_stamp *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

bool seam_watched_file_changed(seam_watched_file *file)
{
    const seam_file_stamp now = seam_file_stamp_of(file->path);
    file->polls_unchanged = is_same(&now, &file->seen) ? file->polls_unchanged + 1 : 0;
    file->seen = now;
    const bool is_missing = is_same(&now, &(seam_file_stamp){0});
    if (is_missing || is_same(&now, &file->reported) || file->polls_unchanged < POLLS_TO_SETTLE) {
        return false;
    }
    file->reported = now;
    return true;
}

bool seam_watch_scene(seam_watch *watch, const char *path, seam_file_stamp version,
                      const seam_allocator *allocator)
{
    char *copy = seam_string_copy(allocator, path);
    if (copy == NULL) {
        return false;
    }
    seam_free(allocator, watch->scene.path);
    watch->scene = (seam_watched_file){.path = copy, .reported = version};
    return true;
}

bool seam_watch_asset(seam_watch *watch, const char *path, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < watch->asset_count; i++) {
        if (strcmp(watch->assets[i].path, path) == 0) {
            return true;
        }
    }
    char *copy = seam_string_copy(allocator, path);
    if (copy == NULL || !seam_reserve(allocator, &watch->assets, &watch->asset_capacity,
                                      watch->asset_count + 1, sizeof *watch->assets)) {
        seam_free(allocator, copy);
        return false;
    }
    watch->assets[watch->asset_count++] =
        (seam_watched_file){.path = copy, .reported = seam_file_stamp_of(copy)};
    return true;
}

bool seam_watch_is_active(const seam_watch *watch)
{
    return watch->scene.path != NULL;
}

void seam_watch_release(seam_watch *watch, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < watch->asset_count; i++) {
        seam_free(allocator, watch->assets[i].path);
    }
    seam_free(allocator, watch->assets);
    seam_free(allocator, watch->scene.path);
}
