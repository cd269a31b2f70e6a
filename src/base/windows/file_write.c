// The new content goes to a file beside the old one, reaches the disk, and then takes its name.
// Each step sets errno when it fails.
#include <seam/base.h>

#include "base/internal.h"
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
    return GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file) || seam_windows_failed();
}

static bool write_in_place(const wchar_t *path, DWORD creation, const void *data, size_t size)
{
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return seam_windows_failed();
    }
    const bool written = write_all(file, data, size);
    CloseHandle(file);
    return written;
}

/// A virus scanner or an indexer opens each file that changes, and for that moment it can be
/// neither moved nor replaced. The waits double, and come to about two seconds.
static bool move_patiently(const wchar_t *draft, const wchar_t *target)
{
    const DWORD durably = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    const DWORD longest_wait = 1024;
    for (DWORD wait = 1; !MoveFileExW(draft, target, durably); wait *= 2) {
        const DWORD cause = GetLastError();
        const bool may_pass = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ||
                              cause == ERROR_LOCK_VIOLATION;
        if (!may_pass || wait > longest_wait) {
            return seam_windows_failed();
        }
        Sleep(wait);
    }
    return true;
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
    const bool replaced =
        write_in_place(draft, CREATE_ALWAYS, data, size) && move_patiently(draft, target);
    if (!replaced) {
        DeleteFileW(draft);
    }
    return replaced;
}

static bool write_file(const char *path, const void *data, size_t size)
{
    const seam_file_type type = seam_file_identity_of(path).type;
    if (type == SEAM_FILE_DEVICE || type == SEAM_FILE_PIPE) {
        wchar_t wide[SEAM_MAX_PATH];
        return seam_path_widen(path, wide) && write_in_place(wide, OPEN_EXISTING, data, size);
    }
    char behind_links[SEAM_MAX_PATH];
    return replace(seam_path_resolve(path, behind_links) ? behind_links : path, data, size);
}

bool seam_file_write(const char *path, const void *data, size_t size, seam_error *error)
{
    if (write_file(path, data, size)) {
        return true;
    }
    seam_error_set(error, SEAM_ERROR_IO, "cannot write the file: %s", strerror(errno));
    return seam_error_locate(error, path, 0, 0);
}
