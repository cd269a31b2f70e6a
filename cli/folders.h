// The folders that commands write into. Each function that fails logs why.
#ifndef CLI_FOLDERS_H
#define CLI_FOLDERS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/// Logs an error, and returns false.
bool fail_on(const char *path, const char *cause);

bool join_path(char path[PATH_MAX], const char *folder, const char *name);
bool has_file(const char *folder, const char *name);

/// Passes a folder that is missing, or holds at most .git.
bool check_empty(const char *folder);

/// Both make the folders that the path needs.
bool write_file(const char *folder, const char *name, const void *data, size_t size);
bool copy_file(const char *source, const char *folder, const char *name);

/// Copies the files of a folder, but not its folders.
bool copy_files(const char *source, const char *folder);

/// The build folder or the prefix that this program runs from; empty if that is unknown.
void find_own_folder(char path[PATH_MAX]);

#endif
