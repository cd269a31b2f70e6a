// The disk as a page has it: the files that it fetched, and its storage. Only the storage has
// folders, each of which is there while a file is in it.
#include "assets/internal.h"
#include "base/internal.h"
#include "files/internal.h"

#include <errno.h>
#include <string.h>

/// -1 when there is no such file.
SEAM_IMPORT(files, size) int32_t seam_page_file_size(const char *path);
/// Asks for a file that is not there. Returns whether it is on its way.
SEAM_IMPORT(files, ask) bool seam_page_file_ask(const char *path, char *cause, size_t size);
SEAM_IMPORT(files, read)
void seam_page_file_read(const char *path, void *bytes, size_t offset, size_t count);
SEAM_IMPORT(files, write)
bool seam_page_file_write(const char *path, const void *bytes, size_t size, seam_error *error);
SEAM_IMPORT(files, remove) bool seam_page_file_remove(const char *path);
SEAM_IMPORT(files, isFolder) bool seam_page_is_folder(const char *path);
/// Replaces `name` with the one that follows it in the folder. Returns false past the last.
SEAM_IMPORT(files, nextName) bool seam_page_next_name(const char *folder, char *name, size_t size);
SEAM_IMPORT(files, sitePath) bool seam_page_site_path(char *path, size_t size);

bool seam_file_read(const char *path, const seam_allocator *allocator, seam_bytes *bytes,
                    seam_error *error)
{
    const int32_t size = seam_page_file_size(path);
    *bytes = (seam_bytes){0};
    if (size < 0) {
        char cause[sizeof error->message];
        const bool is_pending = seam_page_file_ask(path, cause, sizeof cause);
        seam_error_set(error, is_pending ? SEAM_ERROR_PENDING : SEAM_ERROR_NOT_FOUND,
                       "cannot open the file: %s", cause);
        return seam_error_locate(error, path, 0, 0);
    }
    bytes->data = seam_allocate(allocator, (size_t)size + 1, 1);
    if (bytes->data == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the file");
        return seam_error_locate(error, path, 0, 0);
    }
    bytes->size = (size_t)size;
    seam_page_file_read(path, bytes->data, 0, (size_t)size);
    return true;
}

/// The page keeps the bytes, so the handle is only the path.
bool seam_disk_file_open(seam_disk_file *file, const char *path, const seam_allocator *allocator,
                         seam_error *error)
{
    const int32_t size = seam_page_file_size(path);
    *file = size >= 0 ? (seam_disk_file){seam_string_copy(allocator, path), (size_t)size}
                      : (seam_disk_file){0};
    if (size >= 0 && file->handle == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the file");
        return seam_error_locate(error, path, 0, 0);
    }
    return true;
}

size_t seam_disk_file_read(const seam_disk_file *file, size_t offset, void *bytes, size_t count)
{
    if ((size_t)seam_page_file_size(file->handle) != file->size) {
        return 0;
    }
    seam_page_file_read(file->handle, bytes, offset, count);
    return count;
}

void seam_disk_file_close(const seam_disk_file *file, const seam_allocator *allocator)
{
    seam_free(allocator, file->handle);
}

bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error)
{
    seam_error cause = {0};
    if (seam_page_file_write(path, data, size, &cause)) {
        return true;
    }
    seam_error_set(error, SEAM_ERROR_IO, "cannot write the file: %s", cause.message);
    return seam_error_locate(error, path, 0, 0);
}

FILE *seam_file_open(const char *path)
{
    return seam_file_create(path);
}

/// A page has no streams.
FILE *seam_file_create(const char *path)
{
    (void)path;
    errno = ENOTSUP;
    return NULL;
}

bool seam_path_exists(const char *path)
{
    errno = ENOENT;
    return seam_page_file_size(path) >= 0 || seam_page_is_folder(path);
}

bool seam_file_remove(const char *path)
{
    errno = ENOENT;
    return seam_page_file_remove(path);
}

/// Nothing changes a site's files while it plays.
seam_file_stamp seam_file_stamp_of(const char *path)
{
    (void)path;
    return (seam_file_stamp){0};
}

/// Only the working folder, which is the root, needs resolving: a page has no links.
bool seam_path_resolve(const char *path, char real[SEAM_MAX_PATH])
{
    memcpy(real, "/", sizeof "/");
    return strcmp(path, ".") == 0;
}

/// SAVES_FOLDER of web/src/files.ts.
bool seam_folder_of_user_data(char path[SEAM_MAX_PATH])
{
    memcpy(path, "/.storage", sizeof "/.storage");
    return true;
}

bool seam_path_of_program(char path[SEAM_MAX_PATH])
{
    return seam_page_site_path(path, SEAM_MAX_PATH);
}

bool seam_folder_make(const char *path)
{
    (void)path;
    return true;
}

bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    if (!seam_page_is_folder(path)) {
        errno = ENOENT;
        return false;
    }
    char name[SEAM_MAX_PATH] = "";
    while (seam_page_next_name(path, name, sizeof name)) {
        visit(user, name);
    }
    return true;
}

/// It is read once, and kept as a built-in one would be.
const uint8_t *seam_font_default_bytes(size_t *size)
{
    static seam_bytes font;
    if (font.data == NULL) {
        seam_file_read("font.ttf", NULL, &font, NULL);
    }
    *size = font.size;
    return (const uint8_t *)font.data;
}
