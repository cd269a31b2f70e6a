// Which file a path leads to, by whatever names and links. Paths are UTF-8.
#ifndef SEAM_BASE_FILE_IDENTITY_H
#define SEAM_BASE_FILE_IDENTITY_H

#include "base/system.h"

typedef enum seam_file_type {
    SEAM_FILE_MISSING,
    SEAM_FILE_REGULAR,
    SEAM_FILE_FOLDER,
    SEAM_FILE_PIPE,
    SEAM_FILE_DEVICE,
} seam_file_type;

typedef struct seam_file_identity {
    seam_file_type type;
    uint64_t volume, number;
} seam_file_identity;

/// Neither opens a file for reading, so a pipe does not make them wait.
seam_file_identity seam_file_identity_of(const char *path);
seam_file_identity seam_file_identity_of_standard_output(void);

static inline bool seam_file_is_same(seam_file_identity a, seam_file_identity b)
{
    return a.type != SEAM_FILE_MISSING && a.type == b.type && a.volume == b.volume &&
           a.number == b.number;
}

/// Finds where seam_file_write would write, as seam_path_resolve does, though the file need not be
/// there yet. It changes nothing. Returns false and sets errno if the write is bound to fail.
bool seam_file_find_destination(const char *path, char real[SEAM_MAX_PATH]);

/// Standard output, set to take bytes as they are.
FILE *seam_standard_output(void);

#endif
