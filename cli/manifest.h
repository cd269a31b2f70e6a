// The files of a project that a scene needs, and that may be published.
#ifndef CLI_MANIFEST_H
#define CLI_MANIFEST_H

#include "names.h"

#include <seam/seam.h>

#include <limits.h>

typedef struct manifest {
    char root[PATH_MAX];     ///< The project's folder, free of links and ending in a slash.
    const char *assets_root; ///< That folder if --assets named it, and else NULL.
    bool strict;             ///< A file that is missing is an error.
    name_set files;          ///< By their paths below the root; each source is free of links.
    name_set named;          ///< Those of them that a scene names itself.
    name_set levels;         ///< Those of them that are whole scenes.
} manifest;

/// Lists the scene's assets, and the files that its models name. One that is missing is left out
/// with a warning, as it would be in play. Returns false after logging each that is refused.
bool manifest_collect(manifest *project, const seam_scene *scene);

void manifest_release(manifest *project);

#endif
