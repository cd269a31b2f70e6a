#include <seam/files.h>

#include "base/internal.h"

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

bool seam_file_read(const char *path, const seam_allocator *allocator, seam_bytes *bytes,
                    seam_error *error)
{
    *bytes = (seam_bytes){0};
    FILE *file = seam_file_open(path);
    if (file == NULL) {
        const seam_error_code code = errno == ENOENT ? SEAM_ERROR_NOT_FOUND : SEAM_ERROR_IO;
        seam_error_set(error, code, "cannot open the file: %s", strerror(errno));
        return seam_error_locate(error, path, 0, 0);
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
