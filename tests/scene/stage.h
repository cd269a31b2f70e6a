// A world with a loader and the test components. Scenes in these tests are written with ' for ".
#ifndef TESTS_SCENE_STAGE_H
#define TESTS_SCENE_STAGE_H

#include "components.h"
#include "support/support.h"

typedef struct test_stage {
    test_probe probe;
    seam_world *world;
    seam_loader *loader;
} test_stage;

/// A scene of one entity, "E", with these components.
#define ONE_ENTITY(components) "{'entities': {'E': {'components': {" components "}}}}"

/// `desc` may be NULL. Closing checks that no memory is left.
void stage_open(test_stage *stage, const seam_loader_desc *desc);
void stage_close(test_stage *stage);

/// For cmocka: `*state` is an open stage.
int stage_set_up(void **state);
int stage_tear_down(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_set_up, stage_tear_down)

void stage_clear_log(test_stage *stage);

/// Swaps ' for ". Valid for the next 3 calls.
const char *quoted(const char *text);

/// These read the text as "scene.json".
const seam_scene *stage_load(test_stage *stage, const char *text);
const seam_instance *stage_reload(test_stage *stage, const char *text);
bool stage_check(test_stage *stage, const char *text);

/// Loads and instantiates, which must succeed, replacing what was there or adding to it.
const seam_instance *stage_play(test_stage *stage, const char *text);
const seam_instance *stage_add(test_stage *stage, const char *text);

/// The entity or component must exist.
seam_entity stage_entity(const test_stage *stage, const char *name);
void *stage_get(const test_stage *stage, const char *name, const seam_type *type);

/// The world as it would be saved to `origin`; the caller frees it with free().
char *stage_save(test_stage *stage, const char *origin);

/// Checks that the world's dump loads in another world, whose dump is the same.
void stage_check_round_trip(test_stage *original);

/// The names of an entity's children, each followed by a space. Valid until the next call.
const char *stage_children(const test_stage *stage, const char *parent);

#endif
