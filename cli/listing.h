// site.json, which tells a page what to fetch, and a later export what this one wrote.
#ifndef CLI_LISTING_H
#define CLI_LISTING_H

#include "names.h"

#include <seam/files.h>

#define LISTING_NAME "site.json"

/// The folder of a site that holds the project. All else is the runtime's.
#define PROJECT_FOLDER "files/"

/// `arguments` end with NULL, and `files` go by their paths in the site. The caller frees the text
/// with a NULL allocator. Returns false after logging why.
bool listing_make(const char *const *arguments, const name_set *files, seam_bytes *text);

/// Whether `seam export` wrote this text.
bool listing_is_exported(const char *text);

/// Release 1.0 did not list the runtime, and left behind what an export before it had written.
bool listing_is_complete(const char *text);

/// Whether the export that wrote the listing wrote this file of the site. Names are only ever
/// looked up in a listing, and never taken from it, so it cannot lead out of the site.
bool listing_has(const char *text, const char *name);

#endif
