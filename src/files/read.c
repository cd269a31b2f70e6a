// The disk.
#include "base/internal.h"
#include "files/internal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool refuse_size(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_LIMIT, "the file is past the limit of %zu MiB",
                          SEAM_MAX_FILE_SIZE >> 20);
}

/// A regular file's size is known; a pipe's is not, so reading always goes on to the end.
static size_t expected_size(FILE *file)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) {
        return BUFSIZ;
    }
    const bool too_large = (uint64_t)status.st_size > SEAM_MAX_FILE_SIZE;
    return too_large ? SEAM_MAX_FILE_SIZE + 1 : (size_t)status.st_size;
}

static bool read_to_end(FILE *file, const seam_allocator *allocator, seam_bytes *bytes,
                        seam_error *error)
{
    size_t expected = expected_size(file);
    while (expected <= SEAM_MAX_FILE_SIZE && bytes->size <= SEAM_MAX_FILE_SIZE) {
        // The extra byte shows whether the file goes on, and otherwise holds the closing zero.
        char *data = seam_reallocate(allocator, bytes->data, expected + 1, 1);
        if (data == NULL) {
            return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the file");
        }
        bytes->data = data;
        bytes->size += fread(data + bytes->size, 1, expected + 1 - bytes->size, file);
        if (ferror(file)) {
            return seam_error_set(error, SEAM_ERROR_IO, "cannot read the file: %s",
                                  strerror(errno));
        }
        if (bytes->size <= expected) {
            data[bytes->size] = '\0';
            return true;
        }
        expected = bytes->size < SEAM_MAX_FILE_SIZE / 2 ? bytes->size * 2 : SEAM_MAX_FILE_SIZE;
    }
    return refuse_size(error);
}

static bool refuse_to_open(const char *path, seam_error *error)
{
    const seam_error_code code = errno == ENOENT ? SEAM_ERROR_NOT_FOUND : SEAM_ERROR_IO;
    seam_error_set(error, code, "cannot open the file: %s", strerror(errno));
    return seam_error_locate(error, path, 0, 0);
}

bool seam_file_read(const char *path, const seam_allocator *allocator, seam_bytes *bytes,
                    seam_error *error)
{
    *bytes = (seam_bytes){0};
    FILE *file = seam_file_open(path);
    if (file == NULL) {
        return refuse_to_open(path, error);
    }
    const bool complete = read_to_end(file, allocator, bytes, error);
    fclose(file);
    if (!complete) {
        seam_free(allocator, bytes->data);
        *bytes = (seam_bytes){0};
        return seam_error_locate(error, path, 0, 0);
    }
    return true;
}

// ---- In parts ----

bool seam_disk_file_open(seam_disk_file *file, const char *path, const seam_allocator *allocator,
                         seam_error *error)
{
    (void)allocator;
    *file = (seam_disk_file){0};
    // A pipe is not opened here, since its writer would take the closing for the end.
    if (seam_file_identity_of(path).type != SEAM_FILE_REGULAR) {
        return true;
    }
    FILE *stream = seam_file_open(path);
    if (stream == NULL) {
        return refuse_to_open(path, error);
    }
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || (uint64_t)status.st_size > SEAM_MAX_FILE_SIZE) {
        fclose(stream);
        return true;
    }
    setvbuf(stream, NULL, _IONBF, 0);
    *file = (seam_disk_file){stream, (size_t)status.st_size, status.st_mtime};
    return true;
}

size_t seam_disk_file_read(const seam_disk_file *file, size_t offset, void *bytes, size_t count)
{
    FILE *stream = file->handle;
    const size_t got =
        fseek(stream, (long)offset, SEEK_SET) == 0 ? fread(bytes, 1, count, stream) : 0;
    // This comes second, so that no bytes of a newer version slip through between the two.
    struct stat status;
    const bool is_unchanged = fstat(fileno(stream), &status) == 0 &&
                              (uint64_t)status.st_size == file->size &&
                              status.st_mtime == file->written;
    return is_unchanged ? got : 0;
}

void seam_disk_file_close(const seam_disk_file *file, const seam_allocator *allocator)
{
    (void)allocator;
    fclose(file->handle);
}
