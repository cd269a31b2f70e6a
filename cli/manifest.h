// The files that a scene needs, each by its whole path.
#ifndef CLI_MANIFEST_H
#define CLI_MANIFEST_H

#include <seam/seam.h>

/// Starts as zero.
typedef struct manifest {
    char **paths; ///< The scene comes first.
    size_t count;
    bool has_failed;
} manifest;

/// Lists the scene, its assets, and the files that its models name. One that cannot be read is left
/// out with a warning, as it would be in play. Returns false after logging an error.
bool manifest_collect(manifest *files, const seam_scene *scene);

void manifest_release(manifest *files);

#endif
