#include "folders.h"

#include <seam/files.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

bool fail_on(const char *path, const char *cause)
{
    seam_log_diagnostic(NULL, &(seam_diagnostic){SEAM_SEVERITY_ERROR, path, .message = cause});
    return false;
}

bool join_path(char path[PATH_MAX], const char *folder, const char *name)
{
    const bool has_slash = folder[0] != '\0' && folder[strlen(folder) - 1] == '/';
    return snprintf(path, PATH_MAX, "%s%s%s", folder, has_slash ? "" : "/", name) < PATH_MAX ||
           fail_on(folder, strerror(ENAMETOOLONG));
}

bool as_folder(char folder[PATH_MAX], const char *path)
{
    return join_path(folder, path, "");
}

const char *path_below(const char *folder, const char *path)
{
    return strncmp(folder, path, strlen(folder)) == 0 ? path + strlen(folder) : NULL;
}

bool has_file(const char *folder, const char *name)
{
    char path[PATH_MAX];
    struct stat status;
    return join_path(path, folder, name) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_content(const char *name)
{
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0;
}

bool check_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return errno == ENOENT || fail_on(folder, strerror(errno));
    }
    bool has_any = false;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        has_any |= is_content(entry->d_name);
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

static bool list_below(const char *folder, size_t top_length, name_set *files)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return fail_on(folder, strerror(errno));
    }
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(listing)) != NULL;) {
        char path[PATH_MAX];
        struct stat status;
        if (is_content(entry->d_name)) {
            listed = join_path(path, folder, entry->d_name) &&
                     (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)
                          ? list_below(path, top_length, files)
                          : names_add(files, path + top_length, path));
        }
    }
    closedir(listing);
    return listed;
}

bool list_tree(const char *folder, name_set *files)
{
    char top[PATH_MAX];
    return as_folder(top, folder) && list_below(top, strlen(top), files);
}

static void drop_last_name(char *path)
{
    char *slash = strrchr(path, '/');
    *(slash != NULL ? slash : path) = '\0';
}

void find_own_folder(char path[PATH_MAX])
{
    char program[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(program, &(uint32_t){sizeof program});
#endif
    if (realpath(program, path) == NULL) {
        path[0] = '\0';
    }
    drop_last_name(path);
    const char *name = strrchr(path, '/');
    if (name != NULL && strcmp(name, "/bin") == 0) {
        drop_last_name(path);
    }
}

bool find_web_file(char path[PATH_MAX], const char *name)
{
    static const char *const places[] = {"web", "share/seam/web"};
    char own[PATH_MAX];
    char folder[PATH_MAX];
    find_own_folder(own);
    for (uint32_t i = 0; i < SEAM_COUNT(places); i++) {
        if (join_path(folder, own, places[i]) && has_file(folder, "runtime/index.html")) {
            return join_path(path, folder, name);
        }
    }
    return fail_on(own, "this Seam was built without its web runtime; `make web` builds it");
}
