// Rays against meshes, and cameras under extreme numbers.
#include "rig.h"

#include <float.h>
#include <math.h>

static const seam_ray along_z = {{0, 0, 10}, {0, 0, -4}};

static bool is_not(void *user, seam_mesh mesh)
{
    return mesh.id != ((const seam_mesh *)user)->id;
}

static void the_nearest_accepted_and_visible_mesh_is_hit(void **state)
{
    render_rig *rig = *state;
    const seam_mesh far = rig_add(rig, SEAM_PRIMITIVE_BOX, (seam_vec3){0});
    seam_mesh near = rig_add(rig, SEAM_PRIMITIVE_BOX, (seam_vec3){0, 0, 5});
    seam_hit hit;
    assert_true(seam_renderer_cast_ray(rig->renderer, along_z, NULL, &hit));
    assert_int_equal(hit.mesh.id, near.id);
    assert_near(hit.distance, 4.5, 1e-6);
    assert_vec3_near(hit.normal, 0, 0, 1, 1e-6);

    assert_true(
        seam_renderer_cast_ray(rig->renderer, along_z, &(seam_pick_filter){is_not, &near}, &hit));
    assert_vec3_near(hit.point, 0, 0, 0.5F, 1e-6);
    seam_mesh_set_visible(rig->renderer, near, false);
    assert_false(seam_renderer_cast_ray(rig->renderer, along_z,
                                        &(seam_pick_filter){.max_distance = 9}, &hit));
    assert_int_equal(hit.mesh.id, far.id);
    assert_int_equal(rig->probe.errors, 0);
    assert_false(seam_renderer_cast_ray(rig->renderer, (seam_ray){0}, NULL, &hit));
    assert_contains(rig->probe.log, "no direction");
}

static void holes_and_backs_are_missed_unless_there_are_two_sides(void **state)
{
    render_rig *rig = *state;
    const seam_ray from_below = {{0, -5, 0}, {0, 1, 0}};
    rig_add(rig, SEAM_PRIMITIVE_TORUS, (seam_vec3){0});
    rig_add(rig, SEAM_PRIMITIVE_GROUND, (seam_vec3){0});
    seam_hit hit;
    assert_false(seam_renderer_cast_ray(rig->renderer, from_below, NULL, &hit));
    rig_add(rig, SEAM_PRIMITIVE_DISC, (seam_vec3){0, 1, 0});
    assert_true(seam_renderer_cast_ray(rig->renderer, from_below, NULL, &hit));
    assert_vec3_near(hit.normal, 0, -1, 0, 1e-6);

    const size_t before = rig->probe.allocations;
    assert_true(seam_renderer_cast_ray(rig->renderer, from_below, NULL, &hit));
    assert_int_equal(rig->probe.allocations, before);
}

static void rays_meet_an_ellipsoid_where_its_equation_says(void **state)
{
    render_rig *rig = *state;
    const seam_mesh ball = rig_add(rig, SEAM_PRIMITIVE_SPHERE, (seam_vec3){0});
    seam_mesh_set_pose(rig->renderer, ball, &(seam_transform){{0}, {0, 0, 0, 1}, {8, -2, 4}});
    seam_random random = {4};
    for (int i = 0; i < 300; i++) {
        const float x = seam_random_between(&random, -1, 1);
        const float y = seam_random_between(&random, -1, 1);
        const float inside = 1 - x * x - y * y;
        seam_hit hit;
        const bool is_hit = seam_renderer_cast_ray(
            rig->renderer, (seam_ray){{4 * x, y, 10}, along_z.direction}, NULL, &hit);
        assert_true(is_hit == (inside > 0) || fabsf(inside) < 0.01F);
        if (inside > 0.2F) {
            const seam_vec3 gradient = {x / 4, y, sqrtf(inside) / 2};
            assert_near(hit.point.z, 2 * sqrtf(inside), 0.02);
            assert_true(seam_vec3_dot(hit.normal, seam_vec3_normalize(gradient, gradient)) > 0.98F);
        }
    }
}

static void any_finite_camera_makes_a_sound_frame_and_ray(void **state)
{
    static const float values[] = {0, 0, 1, -1, 0.3F, 7, 1e-30F, 1e25F, FLT_MAX, -FLT_MAX};
    render_rig *rig = *state;
    rig_shadow(rig, rig_add(rig, SEAM_PRIMITIVE_SPHERE, (seam_vec3){0}));
    const seam_camera camera = seam_camera_create_free(rig->renderer, NULL);
    seam_random random = {9};
    for (int round = 0; round < 4000; round++) {
        float n[11];
        for (uint32_t i = 0; i < SEAM_COUNT(n); i++) {
            n[i] = values[seam_random_below(&random, SEAM_COUNT(values))];
        }
        const seam_vec3 eye = {n[0], n[1], n[2]};
        seam_camera_set_lens(rig->renderer, camera, &(seam_lens){n[7], n[8], n[9], n[10]});
        if (round % 2 == 0) {
            seam_camera_look_at(rig->renderer, camera, eye, (seam_vec3){n[3], n[4], n[5]});
        } else {
            seam_camera_set_pose(rig->renderer, camera,
                                 &(seam_transform){eye, {n[3], n[4], n[5], n[6]}});
        }
        rig_draw(rig);
        seam_ray ray;
        assert_true(
            seam_camera_screen_to_ray(rig->renderer, camera, (seam_vec2){n[6], n[0]}, &ray));
        assert_near(seam_vec3_length(ray.direction), 1, 1e-4);
        seam_hit hit = {0};
        seam_renderer_pick(rig->renderer, (seam_vec2){n[6], n[0]}, NULL, &hit);
        assert_true(isfinite(hit.distance));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_nearest_accepted_and_visible_mesh_is_hit),
        rig_test(holes_and_backs_are_missed_unless_there_are_two_sides),
        rig_test(rays_meet_an_ellipsoid_where_its_equation_says),
        rig_test(any_finite_camera_makes_a_sound_frame_and_ray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
