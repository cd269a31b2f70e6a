#include "base/folders.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

bool seam_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool seam_file_remove(const char *path)
{
    return unlink(path) == 0;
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
