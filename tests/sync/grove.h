// A world of ten steps a second, synced to nodes that check how they are used and keep a journal.
#ifndef TESTS_SYNC_GROVE_H
#define TESTS_SYNC_GROVE_H

#include "support/support.h"

#include <seam/sync.h>

typedef struct tree_node {
    seam_entity entity;
    struct tree_node *parent;
    uint32_t child_count;
    char name[16];
    int32_t look;
    seam_transform pose;
    bool is_hidden;
} tree_node;

typedef struct test_grove {
    test_probe probe;
    seam_world *world;
    seam_registry *registry;
    seam_sync *sync;
    uint32_t node_count;
    char journal[1024];
} test_grove;

extern test_grove grove;

/// Each is one int32_t.
extern const seam_type look_type, paint_type;

static const seam_entity nobody = {0};

/// Closing checks that every node was freed, and that no memory is left.
int open_grove(void **state);
int close_grove(void **state);
#define GROVE_TEST(test) cmocka_unit_test_setup_teardown(test, open_grove, close_grove)

/// A seam_node_maker.
seam_node make_node(void *user, seam_entity entity);

/// A sync of Look and Transform, which `start_sync` creates with the world's hierarchy.
seam_sync_desc grove_sync_desc(void);
void start_sync(const seam_sync_desc *desc);

void hide_node(void *user, seam_node node, bool hidden);

/// An entity with a Look and a Transform at `x`.
seam_entity plant(const char *name, seam_entity parent, float x);
void set_number(seam_entity entity, const seam_type *type, int32_t number);
void move_to(seam_entity entity, float x);
void set_parent(seam_entity child, seam_entity parent);

/// NULL when the entity has none.
tree_node *node_of(seam_entity entity);

/// The calls since the last time: `+a` made, `a>b` attached (`a>` at the root), `=a` applied and
/// `-a` detached.
const char *take_journal(void);

/// Runs a frame that has no step, and takes the journal.
const char *calls_of_frame(void);

#endif
