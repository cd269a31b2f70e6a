// Reading and writing whole files.
#ifndef SEAM_FILES_H
#define SEAM_FILES_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

/// The largest file that Seam reads: 256 MiB.
#define SEAM_MAX_FILE_SIZE ((size_t)256 << 20)

/// Owned bytes, followed by a zero that `size` does not count. Free `data` with seam_free.
typedef struct seam_bytes {
    char *data;
    size_t size;
} seam_bytes;

/// Reads a file from disk. On failure returns false and fills `error`, naming the file.
SEAM_API bool seam_file_read(const char *path, const seam_allocator *allocator, seam_bytes *bytes,
                             seam_error *error);

/// Replaces a file atomically and durably: after a crash or a full disk it is the old file or the
/// new one, whole. Links are followed and permissions kept; a pipe or device is written in place.
/// On failure returns false and fills `error`, naming the file.
SEAM_API bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error);

SEAM_END_DECLARATIONS

#endif
