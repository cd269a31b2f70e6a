#include "base/internal.h"
#include "components/internal.h"
#include "json/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// ---- Paths ----

static void append_entry(seam_text_buffer *path, const char *name, const char *extension)
{
    if (!path->failed) {
        const seam_slot_spelling entry = seam_slot_entry(path->data, name, extension);
        seam_text_append(path, "/");
        seam_text_append(path, entry.text);
    }
}

bool seam_slot_path(const seam_slot_folder *folder, const char *name, seam_bytes *path,
                    seam_error *error)
{
    if (folder->root == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "no folder for saved games is known");
    }
    if (!seam_slot_name_fits(folder->key) || (name != NULL && !seam_slot_name_fits(name))) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "a slot's name and its storage key must have 1 to %d bytes",
                              SEAM_MAX_SLOT_NAME);
    }
    seam_text_buffer text = {*folder->allocator};
    seam_text_append(&text, folder->root);
    append_entry(&text, folder->key, "");
    if (name != NULL) {
        append_entry(&text, name, SEAM_SLOT_EXTENSION);
    }
    return seam_text_finish(&text, path, error);
}

// ---- Files ----

static bool fail_on(const char *path, const char *action, seam_error *error)
{
    seam_error_set(error, errno == ENOENT ? SEAM_ERROR_NOT_FOUND : SEAM_ERROR_IO, "cannot %s: %s",
                   action, strerror(errno));
    return seam_error_locate(error, path, 0, 0);
}

bool seam_slot_remove(const char *path, seam_error *error)
{
    return seam_file_remove(path) || fail_on(path, "delete the slot", error);
}

bool seam_slot_make_folders(char *path, seam_error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool exists = seam_path_exists(path) || seam_folder_make(path) ||
                            fail_on(path, "make the folder for saved games", error);
        *slash = '/';
        if (!exists) {
            return false;
        }
    }
    return true;
}

bool seam_slot_write(char *path, const seam_bytes *text, seam_error *error)
{
    return seam_slot_make_folders(path, error) &&
           seam_file_write(path, text->data, text->size, error);
}

typedef struct name_walk {
    seam_slot_visitor visit;
    void *user;
    const char *folder;
    bool goes_on;
} name_walk;

static void visit_if_slot(void *user, const char *file_name)
{
    name_walk *walk = user;
    char name[SEAM_MAX_SLOT_NAME + 1];
    char path[SEAM_MAX_PATH];
    if (walk->goes_on && seam_slot_read_name(file_name, SEAM_SLOT_EXTENSION, name) &&
        snprintf(path, sizeof path, "%s/%s", walk->folder, file_name) < SEAM_MAX_PATH) {
        walk->goes_on = walk->visit(walk->user, name, path);
    }
}

bool seam_slot_visit_names(const seam_slot_folder *folder, seam_slot_visitor visit, void *user,
                           seam_error *error)
{
    seam_bytes path = {0};
    if (!seam_slot_path(folder, NULL, &path, error) || path.data == NULL) {
        return false;
    }
    name_walk walk = {visit, user, path.data, true};
    const bool listed = seam_folder_list(path.data, visit_if_slot, &walk) || errno == ENOENT ||
                        fail_on(path.data, "list the slots", error);
    seam_free(folder->allocator, path.data);
    return listed && walk.goes_on;
}

// ---- Listing ----

typedef struct listing {
    const seam_slot_folder *folder;
    seam_error *error;
    seam_arena texts;
    seam_slot_info *slots;
    uint32_t count, capacity;
} listing;

static bool copy_metadata(listing *list, seam_json metadata, seam_slot_info *slot)
{
    const seam_allocator arena = seam_arena_allocator(&list->texts);
    seam_json_writer writer = {.text.allocator = *list->folder->allocator, .compact = true};
    seam_json_put_value(&writer, metadata);
    seam_bytes text = {0};
    if (seam_json_finish(&writer, &text, NULL)) {
        slot->metadata = seam_string_copy(&arena, text.data);
    }
    seam_free(list->folder->allocator, text.data);
    return slot->metadata != NULL;
}

/// A damaged file is still listed, so that it can be deleted. Fails only for want of memory.
static bool read_heading(listing *list, const char *path, seam_slot_info *slot)
{
    seam_json_document document;
    if (!seam_json_read_file(&document, path, list->folder->allocator, list->error)) {
        return list->error->code != SEAM_ERROR_MEMORY;
    }
    const seam_json game = seam_json_get(seam_json_root(&document), "savedGame");
    const seam_json timestamp = seam_json_get(game, "timestamp");
    const seam_json metadata = seam_json_get(game, "metadata");
    if (seam_json_kind_of(timestamp) == SEAM_JSON_NUMBER) {
        slot->timestamp = seam_json_number(timestamp);
    }
    const bool copied = !seam_json_exists(metadata) || copy_metadata(list, metadata, slot);
    seam_json_release(&document);
    return copied;
}

static bool add_to_listing(void *user, const char *name, const char *path)
{
    listing *list = user;
    const seam_allocator arena = seam_arena_allocator(&list->texts);
    seam_slot_info slot = {seam_string_copy(&arena, name)};
    const bool added = slot.name != NULL &&
                       seam_reserve(list->folder->allocator, &list->slots, &list->capacity,
                                    list->count + 1, sizeof slot) &&
                       read_heading(list, path, &slot);
    if (added) {
        list->slots[list->count++] = slot;
    }
    return added || seam_error_set(list->error, SEAM_ERROR_MEMORY, "out of memory to list slots");
}

static int compare_newest_first(const void *first, const void *second)
{
    const seam_slot_info *a = first;
    const seam_slot_info *b = second;
    const int order = (a->timestamp < b->timestamp) - (a->timestamp > b->timestamp);
    return order != 0 ? order : strcmp(a->name, b->name);
}

bool seam_slot_visit_newest_first(const seam_slot_folder *folder,
                                  void (*visit)(void *user, const seam_slot_info *slot), void *user,
                                  seam_error *error)
{
    listing list = {folder, error, {*folder->allocator}};
    const bool listed = seam_slot_visit_names(folder, add_to_listing, &list, error);
    if (listed && list.count > 0) {
        qsort(list.slots, list.count, sizeof *list.slots, compare_newest_first);
    }
    for (uint32_t i = 0; listed && i < list.count; i++) {
        visit(user, &list.slots[i]);
    }
    seam_free(folder->allocator, list.slots);
    seam_arena_release(&list.texts);
    return listed;
}

// ---- The folder and its owner ----

const seam_service seam_saves_service = {"saves"};
const seam_service seam_saves_owner_service = {"saves.owner"};

bool seam_saves_open(const seam_world *world, bool writes, const char **folder, seam_error *error)
{
    const seam_saves_owner *owner = seam_service_get(world, &seam_saves_owner_service);
    const bool is_open = owner == NULL || owner->open(owner->user, writes, error);
    const seam_saves *saves = seam_service_get(world, &seam_saves_service);
    *folder = saves != NULL ? saves->folder : NULL;
    return is_open;
}

bool seam_saves_forget(const seam_world *world, const char *key, const char *name,
                       seam_error *error)
{
    const seam_saves_owner *owner = seam_service_get(world, &seam_saves_owner_service);
    return owner == NULL || owner->forget(owner->user, key, name, error);
}
