// The new content goes to a file beside the old one, reaches the disk, and then takes its name.
// Each step sets errno when it fails.
#include <seam/files.h>

#include "base/windows/wide.h"

#include <errno.h>
#include <string.h>

static bool write_all(HANDLE file, const char *data, size_t size)
{
    const DWORD largest_piece = 1 << 30;
    for (DWORD written = 0; size > 0; data += written, size -= written) {
        const DWORD piece = size < largest_piece ? (DWORD)size : largest_piece;
        if (!WriteFile(file, data, piece, &written, NULL)) {
            return seam_windows_failed();
        }
    }
    return FlushFileBuffers(file) || seam_windows_failed();
}

static bool write_draft(const wchar_t *draft, const void *data, size_t size)
{
    HANDLE file =
        CreateFileW(draft, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return seam_windows_failed();
    }
    const bool written = write_all(file, data, size);
    CloseHandle(file);
    return written;
}

static bool replace(const char *path, const void *data, size_t size)
{
    // No two threads of the machine have one id at a time.
    char name[SEAM_MAX_PATH + 32];
    (void)snprintf(name, sizeof name, "%s.seam-%lu.tmp", path, GetCurrentThreadId());
    wchar_t draft[SEAM_MAX_PATH];
    wchar_t target[SEAM_MAX_PATH];
    if (!seam_path_widen(name, draft) || !seam_path_widen(path, target)) {
        return false;
    }
    const DWORD durably = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    const bool replaced = write_draft(draft, data, size) &&
                          (MoveFileExW(draft, target, durably) || seam_windows_failed());
    if (!replaced) {
        DeleteFileW(draft);
    }
    return replaced;
}

bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error)
{
    char behind_links[SEAM_MAX_PATH];
    if (replace(seam_path_resolve(path, behind_links) ? behind_links : path, data, size)) {
        return true;
    }
    seam_error_set(error, SEAM_ERROR_IO, "cannot write the file: %s", strerror(errno));
    return seam_error_locate(error, path, 0, 0);
}
