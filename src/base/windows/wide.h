// Windows takes paths in UTF-16, and tells of failure in its own numbers.
#ifndef SEAM_BASE_WINDOWS_WIDE_H
#define SEAM_BASE_WINDOWS_WIDE_H

#include "base/internal.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// Each sets errno when it fails.
bool seam_path_widen(const char *path, wchar_t wide[SEAM_MAX_PATH]);
bool seam_path_narrow(const wchar_t *wide, char path[SEAM_MAX_PATH]);

/// Sets errno from GetLastError, and returns false.
bool seam_windows_failed(void);

/// Opens a file or folder only to ask about it, which keeps nobody else from it.
HANDLE seam_windows_open_to_ask(const char *path);

#endif
