// The folder of a site: putting an export in the place of an earlier one, beside what the user
// keeps there.
#ifndef CLI_SITE_H
#define CLI_SITE_H

#include "names.h"

/// `files` go by their paths in the site, and `arguments`, for the player, end with NULL. It lists
/// what it removes and writes on standard output. All that can be foreseen is refused before
/// either. Returns false after logging why.
bool site_write(const char *folder, const name_set *files, const char *const *arguments);

#endif
