#include "base/internal.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

static seam_file_identity identify(HANDLE file)
{
    const DWORD type = GetFileType(file);
    BY_HANDLE_FILE_INFORMATION facts;
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        return (seam_file_identity){type == FILE_TYPE_CHAR ? SEAM_FILE_DEVICE : SEAM_FILE_PIPE};
    }
    if (!GetFileInformationByHandle(file, &facts)) {
        return (seam_file_identity){0};
    }
    const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (seam_file_identity){is_folder ? SEAM_FILE_FOLDER : SEAM_FILE_REGULAR,
                                facts.dwVolumeSerialNumber,
                                (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

seam_file_identity seam_file_identity_of(const char *path)
{
    HANDLE file = seam_windows_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return (seam_file_identity){0};
    }
    const seam_file_identity identity = identify(file);
    CloseHandle(file);
    return identity;
}

seam_file_identity seam_file_identity_of_standard_output(void)
{
    return identify(GetStdHandle(STD_OUTPUT_HANDLE));
}

static bool find_new_file(const char *path, char real[SEAM_MAX_PATH])
{
    wchar_t given[SEAM_MAX_PATH];
    wchar_t whole[SEAM_MAX_PATH];
    wchar_t *wide_name = NULL;
    char name[SEAM_MAX_PATH];
    char folder[SEAM_MAX_PATH];
    if (!seam_path_widen(path, given)) {
        return false;
    }
    const DWORD length = GetFullPathNameW(given, SEAM_MAX_PATH, whole, &wide_name);
    errno = length >= SEAM_MAX_PATH ? ENAMETOOLONG : ENOENT;
    if (length == 0 || length >= SEAM_MAX_PATH || wide_name == NULL ||
        !seam_path_narrow(wide_name, name)) {
        return false;
    }
    *wide_name = L'\0';
    if (!seam_path_narrow(whole, real) || !seam_path_resolve(real, folder)) {
        return false;
    }
    errno = ENAMETOOLONG;
    return snprintf(real, SEAM_MAX_PATH, "%s/%s", folder, name) < SEAM_MAX_PATH;
}

bool seam_file_find_destination(const char *path, char real[SEAM_MAX_PATH])
{
    wchar_t wide[SEAM_MAX_PATH];
    switch (seam_file_identity_of(path).type) {
    case SEAM_FILE_MISSING:
        return find_new_file(path, real);
    case SEAM_FILE_FOLDER:
        errno = EISDIR;
        return false;
    case SEAM_FILE_REGULAR:
        return seam_path_widen(path, wide) && _waccess(wide, W_OK) == 0 &&
               seam_path_resolve(path, real);
    default:
        return snprintf(real, SEAM_MAX_PATH, "%s", path) < SEAM_MAX_PATH;
    }
}

FILE *seam_standard_output(void)
{
    (void)fflush(stdout);
    _setmode(_fileno(stdout), _O_BINARY);
    return stdout;
}
