#include "folders.h"

#include <seam/files.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_on(const char *path, const char *cause)
{
    seam_log_diagnostic(NULL, &(seam_diagnostic){SEAM_SEVERITY_ERROR, path, .message = cause});
    return false;
}

bool join_path(char path[PATH_MAX], const char *folder, const char *name)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           fail_on(folder, strerror(ENAMETOOLONG));
}

bool has_file(const char *folder, const char *name)
{
    char path[PATH_MAX];
    struct stat status;
    return join_path(path, folder, name) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool check_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return errno == ENOENT || fail_on(folder, strerror(errno));
    }
    bool has_any = false;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const char *name = entry->d_name;
        has_any |= strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0;
    }
    closedir(listing);
    return !has_any || fail_on(folder, "this folder is not empty, so nothing was written");
}

static bool make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            return fail_on(path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool write_file(const char *folder, const char *name, const void *data, size_t size)
{
    char path[PATH_MAX];
    seam_error error;
    if (!join_path(path, folder, name) || !make_parents(path)) {
        return false;
    }
    if (!seam_file_write(path, data, size, &error)) {
        seam_log_error(NULL, &error);
        return false;
    }
    return true;
}

bool copy_file(const char *source, const char *folder, const char *name)
{
    seam_bytes bytes;
    seam_error error;
    if (!seam_file_read(source, NULL, &bytes, &error)) {
        seam_log_error(NULL, &error);
        return false;
    }
    const bool written = write_file(folder, name, bytes.data, bytes.size);
    seam_free(NULL, bytes.data);
    return written;
}

bool copy_files(const char *source, const char *folder)
{
    DIR *listing = opendir(source);
    if (listing == NULL) {
        return fail_on(source, strerror(errno));
    }
    bool copied = true;
    for (const struct dirent *entry; copied && (entry = readdir(listing)) != NULL;) {
        char path[PATH_MAX];
        if (has_file(source, entry->d_name)) {
            copied =
                join_path(path, source, entry->d_name) && copy_file(path, folder, entry->d_name);
        }
    }
    closedir(listing);
    return copied;
}

static void drop_last_name(char *path)
{
    char *slash = strrchr(path, '/');
    *(slash != NULL ? slash : path) = '\0';
}

void find_own_folder(char path[PATH_MAX])
{
    const ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    drop_last_name(path);
    const char *name = strrchr(path, '/');
    if (name != NULL && strcmp(name, "/bin") == 0) {
        drop_last_name(path);
    }
}
