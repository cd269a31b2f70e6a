#include <seam/files.h>

#include <string.h>

static bool read_memory(void *user, const char *location, const seam_allocator *allocator,
                        seam_file *file, seam_error *error)
{
    const seam_memory_file *entry = user;
    while (entry->location != NULL && strcmp(entry->location, location) != 0) {
        entry++;
    }
    if (entry->location == NULL) {
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "there is no such file in memory");
    }
    if (entry->size > SEAM_MAX_FILE_SIZE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the file is past the limit of %zu MiB",
                              SEAM_MAX_FILE_SIZE >> 20);
    }
    char *data = seam_allocate(allocator, entry->size + 1, 1);
    if (data == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the file");
    }
    if (entry->size != 0) {
        memcpy(data, entry->data, entry->size);
    }
    file->bytes = (seam_bytes){data, entry->size};
    return true;
}

seam_file_source seam_memory_source(const seam_memory_file *files)
{
    return (seam_file_source){read_memory, (void *)files};
}

static bool read_from(const seam_files *files, const char *location,
                      const seam_allocator *allocator, seam_file *file, seam_error *error)
{
    if (!seam_location_is_url(location)) {
        if (files->observer.needs != NULL) {
            files->observer.needs(files->observer.user, location);
        }
        return files->local.read != NULL
                   ? files->local.read(files->local.user, location, allocator, file, error)
                   : seam_file_read(location, allocator, &file->bytes, error);
    }
    if (files->remote.read == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "this program cannot fetch URLs");
    }
    if (!files->remote.read(files->remote.user, location, allocator, file, error)) {
        return false;
    }
    // Paths resolve from where the file ended up, so that must still be on the network.
    if (file->moved_to != NULL && !seam_location_is_url(file->moved_to)) {
        seam_file_release(file, allocator);
        return seam_error_set(error, SEAM_ERROR_IO, "a redirect led away from http and https");
    }
    return true;
}

bool seam_files_read(const seam_files *files, const char *location, const seam_allocator *allocator,
                     seam_file *file, seam_error *error)
{
    static const seam_files disk_alone = {0};
    seam_error ignored;
    error = error != NULL ? error : &ignored;
    *file = (seam_file){0};
    return read_from(files != NULL ? files : &disk_alone, location, allocator, file, error) ||
           seam_error_locate(error, location, 0, 0);
}

void seam_file_release(seam_file *file, const seam_allocator *allocator)
{
    seam_free(allocator, file->bytes.data);
    seam_free(allocator, file->moved_to);
    *file = (seam_file){0};
}
