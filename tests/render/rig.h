// A renderer on the mock adapter, with a probe.
#ifndef TESTS_RENDER_RIG_H
#define TESTS_RENDER_RIG_H

#include "support/support.h"

#include <seam/adapters/mock.h>

typedef struct render_rig {
    test_probe probe;
    seam_renderer *renderer;
} render_rig;

/// A test whose `*state` is a fresh rig. It fails if it leaks or makes the mock see a broken rule.
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)
int rig_open(void **state);
int rig_close(void **state);

/// A mesh with the default shape of its primitive and the default material.
seam_mesh rig_add(render_rig *rig, seam_primitive primitive, seam_vec3 position);

/// Makes a mesh cast and receive shadows.
void rig_shadow(render_rig *rig, seam_mesh mesh);

/// Draws, and returns the frame that the adapter got.
const seam_frame *rig_draw(render_rig *rig);

/// A point through a view and a projection, divided by w.
seam_vec3 rig_project(const seam_mat4 *view, const seam_mat4 *projection, seam_vec3 point);

#endif
