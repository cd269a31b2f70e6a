// Sorted sets of paths.
#ifndef CLI_NAMES_H
#define CLI_NAMES_H

#include <seam/base.h>

typedef struct named_file {
    char *name;
    char *source; ///< Where its bytes come from; may be NULL.
} named_file;

/// The zero value is empty.
typedef struct name_set {
    named_file *items; ///< In byte order of their names.
    uint32_t count, capacity;
} name_set;

/// Copies both texts, unless the name is there. Returns false after logging that memory ran out.
bool names_add(name_set *set, const char *name, const char *source);
bool names_have(const name_set *set, const char *name);
void names_release(name_set *set);

#endif
