// Systems, component hooks and a listener that check that they are called strictly in pairs.
#ifndef TESTS_ECS_AUDIT_H
#define TESTS_ECS_AUDIT_H

#include "rig.h"

enum {
    AUDIT_QUERY_COUNT = 5
};

/// The queries of the systems. None has Mana, which so stays on the world's short paths.
extern const seam_query_desc audit_queries[AUDIT_QUERY_COUNT];

/// Registers Label with hooks. Every callback from now on ends by calling `meddle`.
bool audit_begin(void (*meddle)(void));

/// Adds the system for one of the queries, or removes it if it is there.
void audit_toggle_system(uint32_t index);
void audit_listen(void);

/// Outside any loop or hook: each system has been given exactly what matches its query.
void audit_check_at_rest(void);

/// After the world is destroyed: everything that was given has been taken back.
void audit_check_end(void);

#endif
