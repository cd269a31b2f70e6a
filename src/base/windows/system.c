#include "base/internal.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

FILE *seam_file_open(const char *path)
{
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

FILE *seam_file_create(const char *path)
{
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) ? _wfopen(wide, L"wb") : NULL;
}

bool seam_file_remove(const char *path)
{
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) && (DeleteFileW(wide) || seam_windows_failed());
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

seam_file_stamp seam_file_stamp_of(const char *path)
{
    HANDLE file = seam_windows_open_to_ask(path);
    BY_HANDLE_FILE_INFORMATION facts = {0};
    if (file != INVALID_HANDLE_VALUE) {
        GetFileInformationByHandle(file, &facts);
        CloseHandle(file);
    }
    return (seam_file_stamp){
        join_halves(facts.nFileIndexHigh, facts.nFileIndexLow),
        join_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
        join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
}

bool seam_path_exists(const char *path)
{
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) &&
           (GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES || seam_windows_failed());
}

/// Turns `\\?\C:\name` into `C:/name`, and `\\?\UNC\server\name` into `//server/name`.
static void make_plain(char *path)
{
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const bool is_shared = strncmp(path, "//?/UNC/", strlen("//?/UNC/")) == 0;
    const char *rest = path + strlen(is_shared ? "//?/UNC" : "//?/");
    memmove(path + is_shared, rest, strlen(rest) + 1);
}

bool seam_path_resolve(const char *path, char real[SEAM_MAX_PATH])
{
    HANDLE file = seam_windows_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return seam_windows_failed();
    }
    wchar_t wide[SEAM_MAX_PATH];
    const DWORD length = GetFinalPathNameByHandleW(file, wide, SEAM_MAX_PATH, VOLUME_NAME_DOS);
    CloseHandle(file);
    if (length == 0 || length >= SEAM_MAX_PATH || !seam_path_narrow(wide, real)) {
        errno = ENAMETOOLONG;
        return false;
    }
    make_plain(real);
    return true;
}

bool seam_folder_make(const char *path)
{
    wchar_t wide[SEAM_MAX_PATH];
    return seam_path_widen(path, wide) && (CreateDirectoryW(wide, NULL) || seam_windows_failed());
}

bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    char text[SEAM_MAX_PATH + sizeof "/*"];
    wchar_t pattern[SEAM_MAX_PATH];
    (void)snprintf(text, sizeof text, "%s/*", path);
    WIN32_FIND_DATAW entry;
    HANDLE listing =
        seam_path_widen(text, pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (listing == INVALID_HANDLE_VALUE) {
        return seam_windows_failed();
    }
    do {
        if (seam_path_narrow(entry.cFileName, text)) {
            visit(user, text);
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool seam_folder_of_user_data(char path[SEAM_MAX_PATH])
{
    const wchar_t *folder = _wgetenv(L"APPDATA");
    return folder != NULL && seam_path_narrow(folder, path);
}

bool seam_path_of_program(char path[SEAM_MAX_PATH])
{
    wchar_t wide[SEAM_MAX_PATH];
    char given[SEAM_MAX_PATH];
    const DWORD length = GetModuleFileNameW(NULL, wide, SEAM_MAX_PATH);
    return length != 0 && length < SEAM_MAX_PATH && seam_path_narrow(wide, given) &&
           seam_path_resolve(given, path);
}

uint32_t seam_processor_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed != 0 ? (uint32_t)__builtin_popcountll(allowed) : 1;
}
