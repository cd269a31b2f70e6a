// The folders that commands write into. Each function that fails logs why.
#ifndef CLI_FOLDERS_H
#define CLI_FOLDERS_H

#include "names.h"

#include <limits.h>

/// Logs an error, and returns false.
bool fail_on(const char *path, const char *cause);

bool join_path(char path[PATH_MAX], const char *folder, const char *name);

/// Copies a path, so that it ends in one slash.
bool as_folder(char folder[PATH_MAX], const char *path);

/// The rest of a path that starts with a folder and its slash; or NULL.
const char *path_below(const char *folder, const char *path);

bool has_file(const char *folder, const char *name);

/// Passes a folder that is missing, or holds at most .git.
bool check_empty(const char *folder);

/// Both make the folders that the path needs.
bool write_file(const char *folder, const char *name, const void *data, size_t size);
bool copy_file(const char *source, const char *folder, const char *name);

/// Adds all that is below a folder, but for folders and what is called .git. It follows no link.
/// Each source is the folder and then the name.
bool list_tree(const char *folder, name_set *files);

/// The build folder or the prefix that this program runs from; empty if that is unknown.
void find_own_folder(char path[PATH_MAX]);

/// A file or folder that `make web` has made, in that build folder or prefix.
bool find_web_file(char path[PATH_MAX], const char *name);

#endif
