// What the disk is asked besides reading and writing whole files. Each that fails sets errno.
#ifndef SEAM_BASE_FOLDERS_H
#define SEAM_BASE_FOLDERS_H

#include <seam/base.h>

bool seam_path_exists(const char *path);
bool seam_file_remove(const char *path);
bool seam_folder_make(const char *path);

/// Calls `visit` with the name of each entry. Returns false when the folder cannot be read.
bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

#endif
