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

bool seam_watched_asset_changed(seam_watched_asset *asset)
{
    bool changed = false;
    for (uint32_t i = 0; i < asset->file_count; i++) {
        changed |= seam_watched_file_changed(&asset->files[i]);
    }
    return changed;
}

bool seam_watched_scene_changed(seam_watch *watch)
{
    if (!seam_watch_is_active(watch)) {
        return false;
    }
    const bool has_new_part = seam_watched_asset_changed(&watch->includes);
    return seam_watched_file_changed(&watch->scene) || has_new_part;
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

bool seam_watch_part(seam_watched_asset *asset, const char *path, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < asset->file_count; i++) {
        if (strcmp(asset->files[i].path, path) == 0) {
            return true;
        }
    }
    char *copy = seam_string_copy(allocator, path);
    if (copy == NULL || !seam_reserve(allocator, &asset->files, &asset->file_capacity,
                                      asset->file_count + 1, sizeof *asset->files)) {
        seam_free(allocator, copy);
        return false;
    }
    asset->files[asset->file_count++] =
        (seam_watched_file){.path = copy, .reported = seam_file_stamp_of(copy)};
    return true;
}

seam_watched_asset *seam_watch_asset(seam_watch *watch, const char *path,
                                     const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < watch->asset_count; i++) {
        if (strcmp(watch->assets[i].files[0].path, path) == 0) {
            watch->assets[i].edition = watch->edition;
            return &watch->assets[i];
        }
    }
    seam_watched_asset asset = {.edition = watch->edition};
    if (!seam_reserve(allocator, &watch->assets, &watch->asset_capacity, watch->asset_count + 1,
                      sizeof asset) ||
        !seam_watch_part(&asset, path, allocator)) {
        return NULL;
    }
    watch->assets[watch->asset_count] = asset;
    return &watch->assets[watch->asset_count++];
}

bool seam_watch_is_active(const seam_watch *watch)
{
    return watch->scene.path != NULL;
}

void seam_watched_asset_release(seam_watched_asset *asset, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < asset->file_count; i++) {
        seam_free(allocator, asset->files[i].path);
    }
    seam_free(allocator, asset->files);
}

void seam_watch_release(seam_watch *watch, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < watch->asset_count; i++) {
        seam_watched_asset_release(&watch->assets[i], allocator);
    }
    seam_watched_asset_release(&watch->includes, allocator);
    seam_free(allocator, watch->assets);
    seam_free(allocator, watch->scene.path);
}
