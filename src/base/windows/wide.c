#include "base/windows/wide.h"

#include <errno.h>

bool seam_path_widen(const char *path, wchar_t wide[SEAM_MAX_PATH])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, SEAM_MAX_PATH) != 0 ||
           seam_windows_failed();
}

bool seam_path_narrow(const wchar_t *wide, char path[SEAM_MAX_PATH])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SEAM_MAX_PATH, NULL, NULL) != 0 ||
           seam_windows_failed();
}

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

bool seam_windows_failed(void)
{
    errno = errno_for(GetLastError());
    return false;
}

HANDLE seam_windows_open_to_ask(const char *path)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) ? CreateFileW(wide, 0, sharing, NULL, OPEN_EXISTING,
                                                     FILE_FLAG_BACKUP_SEMANTICS, NULL)
                                       : INVALID_HANDLE_VALUE;
}
