// The new content goes to a file beside the old one, reaches the disk, and then takes its name.
// Each step returns 0 or the errno that stopped it.
#include <seam/base.h>

#include "base/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_all(int file, const char *data, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        }
    }
    return 0;
}

static int close_after(int file, int failure)
{
    const bool closed = close(file) == 0;
    return failure == 0 && !closed ? errno : failure;
}

static int write_in_place(const char *path, const void *data, size_t size)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    return file < 0 ? errno : close_after(file, write_all(file, data, size));
}

static void folder_of(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        snprintf(folder, PATH_MAX, ".");
    } else {
        snprintf(folder, PATH_MAX, "%.*s", (int)(slash - path + 1), path);
    }
}

static int create_draft(const char *folder, char draft[PATH_MAX])
{
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(draft, PATH_MAX, "%s/.seam-%ld-%u.tmp", folder, (long)getpid(), attempt) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
}

/// Makes the rename itself durable. Some file systems cannot, and the file is whole regardless.
static void sync_folder(const char *folder)
{
    const int directory = open(folder, O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        fsync(directory);
        close(directory);
    }
}

static int replace(const char *path, const struct stat *old, const void *data, size_t size)
{
    char folder[PATH_MAX];
    char draft[PATH_MAX];
    folder_of(path, folder);
    const int file = create_draft(folder, draft);
    if (file < 0) {
        return errno;
    }
    if (old != NULL) {
        fchmod(file, old->st_mode & 0777);
    }
    int failure = write_all(file, data, size);
    if (failure == 0 && fsync(file) != 0) {
        failure = errno;
    }
    failure = close_after(file, failure);
    if (failure == 0 && rename(draft, path) != 0) {
        failure = errno;
    }
    if (failure != 0) {
        unlink(draft);
        return failure;
    }
    sync_folder(folder);
    return 0;
}

/// `path` may be a link to where a missing file is to be. The chain of them ends, or stat would
/// have said.
static int follow_links(const char *path, char end[PATH_MAX])
{
    char target[PATH_MAX] = "";
    if (readlink(path, target, sizeof target - 1) < 0) {
        return snprintf(end, PATH_MAX, "%s", path) < PATH_MAX ? 0 : ENAMETOOLONG;
    }
    char folder[PATH_MAX];
    char from_folder[PATH_MAX];
    folder_of(path, folder);
    if (snprintf(from_folder, PATH_MAX, "%s/%s", folder, target) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    return follow_links(target[0] == '/' ? target : from_folder, end);
}

static int create_behind_links(const char *path, const void *data, size_t size)
{
    char end[PATH_MAX];
    const int failure = follow_links(path, end);
    return failure != 0 ? failure : replace(end, NULL, data, size);
}

static int write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT ? create_behind_links(path, data, size) : errno;
    }
    if (!S_ISREG(old.st_mode)) {
        return write_in_place(path, data, size);
    }
    char behind_links[PATH_MAX];
    return realpath(path, behind_links) == NULL ? errno : replace(behind_links, &old, data, size);
}

bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error)
{
    const int failure = write_file(path, data, size);
    if (failure != 0) {
        seam_error_set(error, SEAM_ERROR_IO, "cannot write the file: %s", strerror(failure));
        return seam_error_locate(error, path, 0, 0);
    }
    return true;
}

// ---- Looking ahead ----

/// `path` is no link. A draft must be made beside it.
static int find_in_folder(const char *path, char real[SEAM_MAX_PATH])
{
    char folder[PATH_MAX];
    char real_folder[PATH_MAX];
    folder_of(path, folder);
    if (realpath(folder, real_folder) == NULL || access(real_folder, W_OK | X_OK) != 0) {
        return errno;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    return snprintf(real, SEAM_MAX_PATH, "%s/%s", real_folder, name) < SEAM_MAX_PATH ? 0
                                                                                     : ENAMETOOLONG;
}

static int find_destination(const char *path, char real[SEAM_MAX_PATH])
{
    struct stat old;
    char end[PATH_MAX];
    if (stat(path, &old) != 0) {
        const int failure = errno == ENOENT ? follow_links(path, end) : errno;
        return failure != 0 ? failure : find_in_folder(end, real);
    }
    if (S_ISDIR(old.st_mode)) {
        return EISDIR;
    }
    if (access(path, W_OK) != 0) {
        return errno;
    }
    if (!S_ISREG(old.st_mode)) {
        return snprintf(real, SEAM_MAX_PATH, "%s", path) < SEAM_MAX_PATH ? 0 : ENAMETOOLONG;
    }
    return realpath(path, end) == NULL ? errno : find_in_folder(end, real);
}

bool seam_file_find_destination(const char *path, char real[SEAM_MAX_PATH])
{
    errno = find_destination(path, real);
    return errno == 0;
}
