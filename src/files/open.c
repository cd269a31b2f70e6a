// A file that is read in parts, from the disk or from memory.
#include "files/internal.h"

#include <string.h>

struct seam_open_file {
    seam_allocator allocator;
    seam_disk_file disk; ///< Its handle is NULL for a file in memory.
    char *bytes;
    size_t start, end;
};

static seam_open_file *create(seam_open_file value, const seam_allocator *allocator)
{
    seam_open_file *file = seam_allocate(allocator, 1, sizeof *file);
    if (file != NULL) {
        *file = value;
        file->allocator = allocator != NULL ? *allocator : (seam_allocator){0};
    }
    return file;
}

seam_open_file *seam_open_file_adopt(seam_bytes bytes, const seam_allocator *allocator)
{
    seam_open_file *file =
        create((seam_open_file){.bytes = bytes.data, .end = bytes.size}, allocator);
    if (file == NULL) {
        seam_free(allocator, bytes.data);
    }
    return file;
}

static seam_open_file *adopt_disk_file(seam_disk_file disk, const seam_allocator *allocator)
{
    seam_open_file *file = create((seam_open_file){.disk = disk, .end = disk.size}, allocator);
    if (file == NULL) {
        seam_disk_file_close(&disk, allocator);
    }
    return file;
}

static bool open_on_disk(const seam_files *files, const char *location,
                         const seam_allocator *allocator, seam_disk_file *disk, seam_error *error)
{
    if (seam_location_is_url(location) || (files != NULL && files->local.read != NULL)) {
        return true;
    }
    const bool is_open = seam_disk_file_open(disk, location, allocator, error);
    // Of a file that is read whole, seam_files_read tells.
    if ((!is_open || disk->handle != NULL) && files != NULL && files->observer.needs != NULL) {
        files->observer.needs(files->observer.user, location);
    }
    return is_open;
}

seam_open_file *seam_files_open(const seam_files *files, const char *location,
                                const seam_allocator *allocator, seam_error *error)
{
    seam_disk_file disk = {0};
    seam_file whole = {0};
    if (!open_on_disk(files, location, allocator, &disk, error) ||
        (disk.handle == NULL && !seam_files_read(files, location, allocator, &whole, error))) {
        return NULL;
    }
    seam_free(allocator, whole.moved_to);
    seam_open_file *file = disk.handle != NULL ? adopt_disk_file(disk, allocator)
                                               : seam_open_file_adopt(whole.bytes, allocator);
    if (file == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the file");
        seam_error_locate(error, location, 0, 0);
    }
    return file;
}

size_t seam_open_file_size(const seam_open_file *file)
{
    return file->end - file->start;
}

/// As many of `count` bytes as there are from `offset` on.
static size_t available(const seam_open_file *file, size_t offset, size_t count)
{
    const size_t size = seam_open_file_size(file);
    const size_t left = offset < size ? size - offset : 0;
    return count < left ? count : left;
}

void seam_open_file_skip(seam_open_file *file, size_t count)
{
    file->start += available(file, 0, count);
}

size_t seam_open_file_read(seam_open_file *file, size_t offset, void *bytes, size_t count)
{
    count = available(file, offset, count);
    if (count == 0) {
        return 0;
    }
    if (file->disk.handle != NULL) {
        return seam_disk_file_read(&file->disk, file->start + offset, bytes, count);
    }
    memcpy(bytes, file->bytes + file->start + offset, count);
    return count;
}

void seam_open_file_close(seam_open_file *file)
{
    if (file == NULL) {
        return;
    }
    const seam_allocator allocator = file->allocator;
    if (file->disk.handle != NULL) {
        seam_disk_file_close(&file->disk, &allocator);
    }
    seam_free(&allocator, file->bytes);
    seam_free(&allocator, file);
}
