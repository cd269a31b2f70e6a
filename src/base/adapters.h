// For the ports, which call an adapter's table.
#ifndef SEAM_BASE_ADAPTERS_H
#define SEAM_BASE_ADAPTERS_H

#include <seam/base.h>

/// Readies an error for an adapter to fill, so that it reads well even if the adapter forgets to.
seam_error *seam_adapter_error(seam_error *error);

typedef struct seam_table_member {
    const char *name;
    bool is_sound;
} seam_table_member;

// clang-format off
#define SEAM_REQUIRED(table, member) {#member, (table)->member != NULL}
// clang-format on

/// Fails with the name of the first member that is not sound.
bool seam_adapter_check(const seam_table_member *members, uint32_t count, seam_error *error);

#endif
