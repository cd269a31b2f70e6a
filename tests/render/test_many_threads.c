// Thousands of meshes of mixed kinds, against the plainest model: each is drawn once, where it is.
#include "support/support.h"

#include <seam/adapters/mock.h>
#include <seam/render.h>

enum {
    COUNT = 9000,
    SHADOW_EXTENT = 7000,
};

static seam_mesh meshes[COUNT];
static seam_transform poses[COUNT];
static float greens[COUNT];
static bool casts[COUNT];

/// A mesh is known in the frame by its x.
static void assert_each_is_drawn_once(seam_renderer *renderer)
{
    assert_true(seam_renderer_draw(renderer));
    assert_int_equal(seam_mock_inspect(renderer).violations, 0);
    const seam_frame *frame = seam_mock_inspect(renderer).frame;
    uint8_t times_drawn[COUNT] = {0};
    for (uint32_t i = 0; i < frame->opaque_count + frame->blended_count; i++) {
        const bool is_opaque = i < frame->opaque_count;
        const seam_batch *batch =
            is_opaque ? &frame->opaque[i] : &frame->blended[i - frame->opaque_count];
        for (uint32_t at = batch->first_instance;
             at < batch->first_instance + batch->instance_count; at++) {
            const uint32_t index = (uint32_t)frame->matrices[at].m[12];
            times_drawn[index]++;
            assert_true(frame->matrices[at].m[13] == poses[index].position.y);
            assert_true(frame->matrices[at].m[5] == poses[index].scale.y);
            assert_int_equal(is_opaque, frame->colors[at].a == 1);
            assert_true(frame->colors[at].g == greens[index]);
        }
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(times_drawn[i], poses[i].position.y < 1e6F);
    }
}

/// The sun shines straight down, so a mesh that is too high to be seen still casts.
static void assert_each_casts_once(const seam_frame *frame)
{
    uint8_t times_cast[COUNT] = {0};
    for (uint32_t i = 0; i < frame->shadow.batch_count; i++) {
        const seam_batch *batch = &frame->shadow.batches[i];
        for (uint32_t at = 0; at < batch->instance_count; at++) {
            times_cast[(uint32_t)frame->matrices[batch->first_instance + at].m[12]]++;
        }
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        const bool is_at_edge = i > SHADOW_EXTENT && i < SHADOW_EXTENT + 3;
        assert_true(is_at_edge || times_cast[i] == (casts[i] && i <= SHADOW_EXTENT));
    }
}

static void tint(seam_renderer *renderer, uint32_t index, float green)
{
    seam_material material;
    assert_true(seam_mesh_get_material(renderer, meshes[index], &material));
    greens[index] = green;
    assert_true(
        seam_mesh_set_color(renderer, meshes[index], (seam_rgba){1, green, 1, material.alpha}));
}

static void make_meshes(seam_renderer *renderer, seam_random *random)
{
    uint32_t kind = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t usual_run = i < COUNT / 3 ? 7 : 90;
        kind = seam_random_below(random, usual_run) == 0 ? seam_random_below(random, 6) : kind;
        const seam_shape shape =
            seam_shape_defaults(kind % 2 == 0 ? SEAM_PRIMITIVE_BOX : SEAM_PRIMITIVE_SPHERE);
        seam_material material = seam_material_defaults();
        material.emissive.r = kind < 2 ? 1 : 0;
        material.alpha = kind == 5 ? 0.5F : 1;
        meshes[i] = seam_mesh_create(renderer, &shape, &material);
        poses[i] = seam_transform_defaults();
        poses[i].position.x = (float)i;
        tint(renderer, i, (float)i / COUNT);
        casts[i] = i / 150 % 4 != 0;
        if (casts[i]) {
            seam_shadow_caster_create(renderer, meshes[i], (seam_light){0});
        }
    }
}

static void moving_few_or_many_keeps_every_instance_right(void **state)
{
    seam_jobs *jobs = seam_jobs_create(&(seam_jobs_desc){.threads = 3}, NULL);
    seam_renderer *renderer = seam_renderer_create(
        &(seam_renderer_desc){seam_mock_adapter(), .jobs = jobs, .width = 64, .height = 64}, NULL);
    seam_orbit orbit = seam_orbit_defaults();
    orbit.distance = 3 * COUNT;
    orbit.far_distance = 9 * COUNT;
    const seam_camera camera = seam_camera_create_orbit(renderer, &orbit);
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.direction = (seam_vec3){0, -1, 0};
    sun.shadow_extent = SHADOW_EXTENT;
    seam_light_create(renderer, &sun);
    seam_random random = {1};
    make_meshes(renderer, &random);
    assert_true(seam_mesh_set_poses(renderer, meshes, poses, COUNT));
    for (uint32_t round = 0; round < 30; round++) {
        assert_each_is_drawn_once(renderer);
        assert_each_casts_once(seam_mock_inspect(renderer).frame);
        tint(renderer, seam_random_below(&random, COUNT), seam_random_between(&random, 0, 1));
        orbit.alpha += round % 4 == 1 ? 0.01F : 0;
        assert_true(seam_camera_set_orbit(renderer, camera, &orbit));
        const uint32_t count = round % 3 == 0 ? COUNT / 2 : 2;
        const uint32_t first = seam_random_below(&random, COUNT - count);
        for (uint32_t i = first; i < first + count; i++) {
            poses[i].position.y =
                seam_random_below(&random, round < 15 ? 90 : 9) == 0 ? 1e7F : (float)round;
            poses[i].scale.y = seam_random_below(&random, 9) == 0 ? 2 : 1;
        }
        assert_true(seam_mesh_set_poses(renderer, meshes + first, poses + first, count));
    }
    seam_renderer_destroy(renderer);
    seam_jobs_destroy(jobs);
}

static void a_refused_pose_stops_no_other(void **state)
{
    test_probe probe = {0};
    seam_renderer *renderer = seam_renderer_create(
        &(seam_renderer_desc){seam_mock_adapter(), test_context(&probe), .width = 8, .height = 8},
        NULL);
    const seam_mesh some[] = {
        seam_mesh_create(renderer, NULL, NULL), {0}, seam_mesh_create(renderer, NULL, NULL)};
    const seam_quat none = seam_quat_identity();
    const seam_transform given[] = {
        {{__builtin_nanf("")}, none, {1, 1, 1}}, {{1}, none, {1, 1, 1}}, {{2}, none, {1, 1, 1}}};
    assert_false(seam_mesh_set_poses(renderer, some, given, 3));
    assert_int_equal(probe.errors, 2);
    seam_transform pose;
    assert_true(seam_mesh_get_pose(renderer, some[0], &pose) && pose.position.x == 0);
    assert_true(seam_mesh_get_pose(renderer, some[2], &pose) && pose.position.x == 2);
    seam_renderer_destroy(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_few_or_many_keeps_every_instance_right),
        cmocka_unit_test(a_refused_pose_stops_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
