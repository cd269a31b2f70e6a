// Where a project lies among a site's files. No folder above the project is named there, unless the
// scene itself spells it out.
#ifndef CLI_LAYOUT_H
#define CLI_LAYOUT_H

#include "manifest.h"

typedef struct layout {
    char scene[PATH_MAX];
    char root[PATH_MAX]; ///< Empty, or ending in a slash.
} layout;

/// Finds one in which a page finds all that the scene names. `scene` is a whole path,
/// whose folder is free of links. Returns false after logging why there is none.
bool layout_find(layout *found, const manifest *project, const char *scene);

#endif
