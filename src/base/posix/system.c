#include "base/internal.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

FILE *seam_file_open(const char *path)
{
    return fopen(path, "rb");
}

FILE *seam_file_create(const char *path)
{
    return fopen(path, "wb");
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

seam_file_stamp seam_file_stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (seam_file_stamp){0};
    }
#ifdef __APPLE__
    const struct timespec times[] = {status.st_mtimespec, status.st_ctimespec};
#else
    const struct timespec times[] = {status.st_mtim, status.st_ctim};
#endif
    return (seam_file_stamp){status.st_ino, (uint64_t)status.st_size, nanoseconds(times[0]),
                             nanoseconds(times[1])};
}

bool seam_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool seam_file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool seam_path_resolve(const char *path, char real[SEAM_MAX_PATH])
{
    return realpath(path, real) != NULL;
}

bool seam_folder_make(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        visit(user, entry->d_name);
    }
    closedir(folder);
    return true;
}

/// As the XDG base directory specification has it.
bool seam_folder_of_user_data(char path[SEAM_MAX_PATH])
{
    const char *data = getenv("XDG_DATA_HOME");
    if (data != NULL && data[0] == '/') {
        return snprintf(path, SEAM_MAX_PATH, "%s", data) < SEAM_MAX_PATH;
    }
    const char *home = getenv("HOME");
    return home != NULL && snprintf(path, SEAM_MAX_PATH, "%s/.local/share", home) < SEAM_MAX_PATH;
}

bool seam_path_of_program(char path[SEAM_MAX_PATH])
{
#ifdef __APPLE__
    char given[SEAM_MAX_PATH];
    return _NSGetExecutablePath(given, &(uint32_t){sizeof given}) == 0 &&
           seam_path_resolve(given, path);
#else
    return seam_path_resolve("/proc/self/exe", path);
#endif
}

uint32_t seam_processor_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}
