#include "base/internal.h"

#include <sys/stat.h>
#include <unistd.h>

static seam_file_identity identify(const struct stat *status)
{
    seam_file_identity identity = {SEAM_FILE_PIPE, (uint64_t)status->st_dev, status->st_ino};
    if (S_ISREG(status->st_mode)) {
        identity.type = SEAM_FILE_REGULAR;
    } else if (S_ISDIR(status->st_mode)) {
        identity.type = SEAM_FILE_FOLDER;
    } else if (S_ISCHR(status->st_mode) || S_ISBLK(status->st_mode)) {
        identity.type = SEAM_FILE_DEVICE;
    }
    return identity;
}

seam_file_identity seam_file_identity_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? identify(&status) : (seam_file_identity){0};
}

seam_file_identity seam_file_identity_of_standard_output(void)
{
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 ? identify(&status) : (seam_file_identity){0};
}

FILE *seam_standard_output(void)
{
    return stdout;
}
