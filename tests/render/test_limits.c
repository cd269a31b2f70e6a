// Bad and extreme input. The mock fails any frame that holds a NaN or a matrix with no inverse.
#include "rig.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const seam_vec3 ORIGIN = {0, 0, 0};

static void assert_error(const render_rig *rig, seam_error_code code, const char *part)
{
    assert_int_equal(seam_renderer_error(rig->renderer)->code, code);
    assert_contains(seam_renderer_error(rig->renderer)->message, part);
}

static void a_bad_adapter_is_refused_by_name(void **state)
{
    seam_error error;
    assert_null(seam_renderer_create(NULL, &error));
    assert_contains(error.message, "needs an adapter");

    seam_render_adapter adapter = *seam_mock_adapter();
    const seam_renderer_desc desc = {.adapter = &adapter};
    adapter.finish = NULL;
    assert_null(seam_renderer_create(&desc, &error));
    assert_contains(error.message, "`finish`");
    adapter.version++;
    assert_null(seam_renderer_create(&desc, &error));
    assert_int_equal(error.code, SEAM_ERROR_VERSION);
}

static void no_member_of_a_pose_may_be_infinite_or_nan(void **state)
{
    render_rig *rig = *state;
    const seam_mesh mesh = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    const seam_transform good = seam_transform_defaults();
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < SEAM_COUNT(bad) * sizeof good / sizeof(float); i++) {
        seam_transform pose = good;
        memcpy((char *)&pose + i / SEAM_COUNT(bad) * sizeof(float), &bad[i % SEAM_COUNT(bad)],
               sizeof(float));
        assert_false(seam_mesh_set_pose(rig->renderer, mesh, &pose));
        assert_error(rig, SEAM_ERROR_ARGUMENT, "seam_mesh_set_pose: number");
        assert_true(seam_mesh_get_pose(rig->renderer, mesh, &pose));
        assert_memory_equal(&pose, &good, sizeof pose);
    }
    assert_false(seam_mesh_set_pose(rig->renderer, mesh, NULL));
    assert_false(seam_mesh_get_pose(rig->renderer, mesh, NULL));
    assert_error(rig, SEAM_ERROR_ARGUMENT, "NULL");
}

static void rotations_are_brought_to_length_one(void **state)
{
    render_rig *rig = *state;
    const seam_mesh mesh = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    seam_transform pose = {.rotation = {0, 3, 0, 4}, .scale = {1, 1, 1}};
    seam_mesh_set_pose(rig->renderer, mesh, &pose);
    seam_mesh_get_pose(rig->renderer, mesh, &pose);
    assert_near(pose.rotation.y, 0.6, 1e-6);

    pose.rotation = (seam_quat){0};
    seam_mesh_set_pose(rig->renderer, mesh, &pose);
    assert_near(rig_draw(rig)->matrices[0].m[0], 1, 0);
}

static void a_refused_shape_leaves_the_mesh_as_it_was(void **state)
{
    render_rig *rig = *state;
    const seam_mesh mesh = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_SPHERE);
    shape.segments = INT32_MAX;
    assert_false(seam_mesh_set_shape(rig->renderer, mesh, &shape));
    assert_error(rig, SEAM_ERROR_LIMIT, "16 million vertices");
    assert_int_equal(seam_mesh_create(rig->renderer, &shape, NULL).id, 0);

    shape = seam_shape_defaults((seam_primitive)9);
    assert_false(seam_mesh_set_shape(rig->renderer, mesh, &shape));
    assert_error(rig, SEAM_ERROR_ARGUMENT, "9 is not a primitive");

    rig_draw(rig);
    assert_int_equal(seam_renderer_stats(rig->renderer).meshes, 1);
    assert_int_equal(seam_renderer_stats(rig->renderer).triangles, 12);
}

static void a_shadow_map_must_have_a_size(void **state)
{
    render_rig *rig = *state;
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.shadow_map_size = SEAM_MAX_SHADOW_MAP_SIDE + 1;
    assert_int_equal(seam_light_create(rig->renderer, &sun).id, 0);
    assert_error(rig, SEAM_ERROR_LIMIT, "8192");
    sun.shadow_map_size = 0;
    assert_int_equal(seam_light_create(rig->renderer, &sun).id, 0);
    sun.shadows = false;
    assert_int_not_equal(seam_light_create(rig->renderer, &sun).id, 0);
}

/// Fills a run of floats with ordinary and extreme numbers.
static void scramble(seam_random *random, void *floats, size_t size)
{
    static const float values[] = {0,     0,     1,     1,     1,      1,     -1,      0.3F,   7,
                                   -2.5F, 1e-4F, 1e-9F, 1e11F, 1e-20F, 1e25F, FLT_MAX, -1e-44F};
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        memcpy((char *)floats + offset, &values[seam_random_below(random, SEAM_COUNT(values))],
               sizeof(float));
    }
}

static void scramble_mesh(render_rig *rig, seam_random *random, seam_mesh mesh)
{
    seam_shape shape = seam_shape_defaults((seam_primitive)seam_random_below(random, 9));
    scramble(random, &shape.width, offsetof(seam_shape, segments) - offsetof(seam_shape, width));
    shape.segments = (int32_t)seam_random_below(random, 9) - 3;
    shape.tessellation = shape.subdivisions = shape.segments;
    shape.pivot_at_bottom = seam_random_below(random, 2);
    assert_true(seam_mesh_set_shape(rig->renderer, mesh, &shape));

    seam_transform pose;
    seam_material material = seam_material_defaults();
    scramble(random, &pose, sizeof pose);
    scramble(random, &material, offsetof(seam_material, shading));
    scramble(random, &material.metallic, 5 * sizeof(float));
    pose.position = seam_random_below(random, 4) == 0 ? pose.position : ORIGIN;
    assert_true(seam_mesh_set_pose(rig->renderer, mesh, &pose));
    assert_true(seam_mesh_set_material(rig->renderer, mesh, &material));
}

static void any_finite_numbers_make_a_sound_frame(void **state)
{
    render_rig *rig = *state;
    seam_random random = {5};
    seam_mesh meshes[6];
    for (uint32_t i = 0; i < SEAM_COUNT(meshes); i++) {
        meshes[i] = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
        rig_shadow(rig, meshes[i]);
    }
    seam_mesh_set_parent(rig->renderer, meshes[1], meshes[0]);
    seam_mesh_set_parent(rig->renderer, meshes[2], meshes[1]);
    const seam_light light = seam_light_create(rig->renderer, NULL);
    uint32_t drawn = 0;
    for (uint32_t step = 0; step < 20000; step++) {
        scramble_mesh(rig, &random, meshes[step % SEAM_COUNT(meshes)]);
        seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
        scramble(&random, &sun.direction,
                 offsetof(seam_light_desc, enabled) - offsetof(seam_light_desc, direction));
        scramble(&random, &sun.shadow_extent, 2 * sizeof(float));
        seam_light_set(rig->renderer, light, &sun);

        seam_orbit orbit;
        scramble(&random, &orbit, sizeof orbit);
        const seam_camera camera =
            step % 4 == 0 ? seam_camera_create_orbit(rig->renderer, &orbit) : (seam_camera){0};
        drawn += rig_draw(rig)->instance_count;
        seam_camera_destroy(rig->renderer, camera);
    }
    assert_true(drawn > 10000);
}

static void chains_may_be_deep(void **state)
{
    render_rig *rig = *state;
    const uint32_t depth = 50000;
    const seam_vec3 step = {1, 0, 0};
    const seam_mesh top = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    seam_mesh bottom = top;
    for (uint32_t i = 0; i < depth; i++) {
        const seam_mesh link = rig_add(rig, SEAM_PRIMITIVE_BOX, step);
        assert_true(seam_mesh_set_parent(rig->renderer, link, bottom));
        bottom = link;
    }
    assert_int_equal(rig_draw(rig)->instance_count, depth + 1);
    assert_false(seam_mesh_set_parent(rig->renderer, top, bottom));
    assert_error(rig, SEAM_ERROR_ARGUMENT, "loop");

    seam_vec3 position;
    seam_mesh_set_position(rig->renderer, top, (seam_vec3){0, 2, 0});
    seam_mesh_get_world_position(rig->renderer, bottom, &position);
    assert_vec3_near(position, depth, 2, 0, 0);
}

static void families_may_be_large(void **state)
{
    render_rig *rig = *state;
    const uint32_t count = 100000;
    seam_camera_create_orbit(rig->renderer, NULL);
    const seam_mesh parent = seam_mesh_create(rig->renderer, NULL, NULL);
    seam_mesh_set_position(rig->renderer, parent, (seam_vec3){500, 0, 0});
    for (uint32_t i = 0; i < count; i++) {
        seam_mesh_set_parent(rig->renderer, rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN), parent);
    }
    assert_int_equal(rig_draw(rig)->instance_count, 0);
    seam_mesh_destroy(rig->renderer, parent);
    assert_int_equal(rig_draw(rig)->instance_count, count);
}

static void a_handle_stays_stale_however_often_its_slot_is_reused(void **state)
{
    render_rig *rig = *state;
    const seam_mesh first = seam_mesh_create(rig->renderer, NULL, NULL);
    seam_mesh latest = first;
    for (uint32_t i = 0; i < 70000; i++) {
        assert_true(seam_mesh_destroy(rig->renderer, latest));
        latest = seam_mesh_create(rig->renderer, NULL, NULL);
        assert_false(seam_mesh_exists(rig->renderer, first));
    }
    const seam_light light = seam_light_create(rig->renderer, NULL);
    assert_false(seam_mesh_exists(rig->renderer, (seam_mesh){light.id}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_adapter_is_refused_by_name),
        rig_test(no_member_of_a_pose_may_be_infinite_or_nan),
        rig_test(rotations_are_brought_to_length_one),
        rig_test(a_refused_shape_leaves_the_mesh_as_it_was),
        rig_test(a_shadow_map_must_have_a_size),
        rig_test(any_finite_numbers_make_a_sound_frame),
        rig_test(chains_may_be_deep),
        rig_test(families_may_be_large),
        rig_test(a_handle_stays_stale_however_often_its_slot_is_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
