// What other folders use of src/files.
#ifndef SEAM_FILES_INTERNAL_H
#define SEAM_FILES_INTERNAL_H

#include <seam/files.h>

// ---- Open files ----

/// A file over bytes in memory, which are its to free whether or not it succeeds. NULL when there
/// is no memory.
seam_open_file *seam_open_file_adopt(seam_bytes bytes, const seam_allocator *allocator);

/// Leaves its first bytes out from now on.
void seam_open_file_skip(seam_open_file *file, size_t count);

/// A file that is left on the disk, or in a page among the page's files.
typedef struct seam_disk_file {
    void *handle;
    size_t size;
    int64_t written; ///< When, as far as the system says.
} seam_disk_file;

/// All but a regular file within the size limit gets a NULL handle, and is left to seam_file_read.
bool seam_disk_file_open(seam_disk_file *file, const char *path, const seam_allocator *allocator,
                         seam_error *error);
/// The part lies within the file's size.
size_t seam_disk_file_read(const seam_disk_file *file, size_t offset, void *bytes, size_t count);
void seam_disk_file_close(const seam_disk_file *file, const seam_allocator *allocator);

// ---- Locations ----
// The two halves of seam_files_resolve, for a file that names many others, and its reverse.
// Each returns text that the caller frees, or NULL with `error` filled.

/// The folder that holds `origin`, ending with a slash. On disk it is absolute and free of links,
/// so that ".." means what it does to the system.
char *seam_location_folder(const seam_files *files, const char *origin,
                           const seam_allocator *allocator, seam_error *error);

/// `origin` itself, in that folder.
char *seam_location_absolute(const seam_files *files, const char *origin,
                             const seam_allocator *allocator, seam_error *error);

/// As seam_files_resolve, from a file in `folder`.
char *seam_location_join(const seam_files *files, const char *folder, const char *reference,
                         const seam_allocator *allocator, seam_error *error);

/// The reference by which a file in `folder` names `location`.
char *seam_location_reference(const seam_files *files, const char *folder, const char *location,
                              const seam_allocator *allocator, seam_error *error);

/// How many whole names two locations share at their ends.
uint32_t seam_location_shared_tail(const char *a, const char *b);

/// Whether it starts as "https:" or "data:" does.
bool seam_location_has_scheme(const char *location);

#endif
