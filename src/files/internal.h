// The two halves of seam_files_resolve, for a file that names many others, and its reverse.
// Each returns text that the caller frees, or NULL with `error` filled.
#ifndef SEAM_FILES_INTERNAL_H
#define SEAM_FILES_INTERNAL_H

#include <seam/files.h>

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
