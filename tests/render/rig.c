#include "rig.h"

#include <stdlib.h>

int rig_open(void **state)
{
    render_rig *rig = calloc(1, sizeof *rig);
    if (rig == NULL) {
        return -1;
    }
    const seam_renderer_desc desc = {seam_mock_adapter(), test_context(&rig->probe)};
    rig->renderer = seam_renderer_create(&desc, NULL);
    *state = rig;
    return rig->renderer != NULL ? 0 : -1;
}

int rig_close(void **state)
{
    render_rig *rig = *state;
    const uint32_t violations = seam_mock_inspect(rig->renderer).violations;
    seam_renderer_destroy(rig->renderer);
    const size_t leaked = rig->probe.live_bytes;
    free(rig);
    assert_int_equal(violations, 0);
    assert_int_equal(leaked, 0);
    return 0;
}

seam_mesh rig_add(render_rig *rig, seam_primitive primitive, seam_vec3 position)
{
    const seam_shape shape = seam_shape_defaults(primitive);
    const seam_mesh mesh = seam_mesh_create(rig->renderer, &shape, NULL);
    assert_true(seam_mesh_set_position(rig->renderer, mesh, position));
    return mesh;
}

void rig_shadow(render_rig *rig, seam_mesh mesh)
{
    assert_true(seam_shadow_caster_create(rig->renderer, mesh, (seam_light){0}).id != 0);
    assert_true(seam_mesh_set_receives_shadows(rig->renderer, mesh, true));
}

const seam_frame *rig_draw(render_rig *rig)
{
    if (!seam_renderer_draw(rig->renderer)) {
        fail_msg("%s", seam_renderer_error(rig->renderer)->message);
    }
    return seam_mock_inspect(rig->renderer).frame;
}

seam_vec3 rig_project(const seam_mat4 *view, const seam_mat4 *projection, seam_vec3 point)
{
    const seam_vec4 clip = seam_mat4_apply(
        projection, seam_mat4_apply(view, (seam_vec4){point.x, point.y, point.z, 1}));
    return (seam_vec3){clip.x / clip.w, clip.y / clip.w, clip.z / clip.w};
}
