// What differs between operating systems, besides seam_file_write. Paths are UTF-8, and a function
// that fails on one sets errno.
#ifndef SEAM_BASE_SYSTEM_H
#define SEAM_BASE_SYSTEM_H

#include <seam/base.h>

#include <stdio.h>

#define SEAM_MAX_PATH 4096

/// What tells one version of a file from another. All zero while there is no file.
typedef struct seam_file_stamp {
    uint64_t identity, size, modified, changed;
} seam_file_stamp;

/// Each is for bytes: to read them, and to write them in place of what was there.
FILE *seam_file_open(const char *path);
FILE *seam_file_create(const char *path);
bool seam_file_remove(const char *path);
seam_file_stamp seam_file_stamp_of(const char *path);

bool seam_path_exists(const char *path);

/// Makes a path that exists absolute and free of links, with `/` between its names.
bool seam_path_resolve(const char *path, char real[SEAM_MAX_PATH]);

bool seam_folder_make(const char *path);

/// Calls `visit` with the name of each entry. Returns false when the folder cannot be read.
bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

/// Where the user's programs keep their data. Returns false when that is not known.
bool seam_folder_of_user_data(char path[SEAM_MAX_PATH]);
/// The file of this program, or in a page the path of its site. Returns false when it is not known.
bool seam_path_of_program(char path[SEAM_MAX_PATH]);

/// The file of this program, or in a page the path of its site. Returns false when it is not known.
bool seam_path_of_program(char path[SEAM_MAX_PATH]);

/// How many this process may use.
uint32_t seam_processor_count(void);

#endif
