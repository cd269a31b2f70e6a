// What reaches the adapter: sharing, level of detail, the shadow's volume and the fallback view.
#include "rig.h"

#include <math.h>

static const seam_vec3 ORIGIN = {0, 0, 0};

static void sizes_and_colours_do_not_split_a_batch(void **state)
{
    render_rig *rig = *state;
    const uint32_t counts[] = {0, 1, 10000};
    rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    uint32_t total = 1;
    for (uint32_t round = 0; round < SEAM_COUNT(counts); round++) {
        for (uint32_t i = 0; i < counts[round]; i++, total++) {
            seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
            seam_material material = seam_material_defaults();
            shape.width = 1 + 0.01F * i;
            material.diffuse.g = 0.0001F * i;
            seam_mesh_create(rig->renderer, &shape, &material);
        }
        const seam_frame *frame = rig_draw(rig);
        assert_int_equal(frame->opaque_count, 1);
        assert_int_equal(frame->opaque[0].instance_count, total);
    }
    assert_int_equal(seam_mock_inspect(rig->renderer).geometries, 1);
    assert_int_equal(seam_mock_inspect(rig->renderer).materials, 1);
}

static void interleaved_looks_make_one_batch_each(void **state)
{
    render_rig *rig = *state;
    const uint32_t looks = 300;
    for (uint32_t i = 0; i < 4 * looks; i++) {
        const seam_shape shape =
            seam_shape_defaults(i / looks % 2 ? SEAM_PRIMITIVE_BOX : SEAM_PRIMITIVE_GROUND);
        seam_material material = seam_material_defaults();
        material.specular_power = (float)(1 + i % looks);
        seam_mesh_create(rig->renderer, &shape, &material);
    }
    const seam_frame *frame = rig_draw(rig);
    assert_int_equal(frame->opaque_count, 2 * looks);
    assert_int_equal(frame->instance_count, 4 * looks);
}

static void a_thousand_small_round_meshes_are_cheap(void **state)
{
    render_rig *rig = *state;
    seam_orbit orbit = seam_orbit_defaults();
    orbit.distance = 2;
    const seam_camera camera = seam_camera_create_orbit(rig->renderer, &orbit);
    for (uint32_t i = 0; i < 1000; i++) {
        rig_add(rig, i % 2 ? SEAM_PRIMITIVE_SPHERE : SEAM_PRIMITIVE_CAPSULE, ORIGIN);
    }
    rig_draw(rig);
    const uint64_t in_full = seam_renderer_stats(rig->renderer).triangles;
    assert_int_equal(in_full, 500 * (2 * 64 * 31) + 500 * (2 * 24 * 11));

    orbit.distance = 100;
    seam_camera_set_orbit(rig->renderer, camera, &orbit);
    rig_draw(rig);
    assert_true(seam_renderer_stats(rig->renderer).triangles < in_full / 15);
}

/// How far a sphere's faces sink under its surface, as a share of its radius.
static float deepest_dent(const seam_geometry_data *sphere)
{
    float deepest = 0;
    for (uint32_t i = 0; i < sphere->index_count; i += 3) {
        const seam_vec3 a = sphere->positions[sphere->indices[i]];
        const seam_vec3 b = sphere->positions[sphere->indices[i + 1]];
        const seam_vec3 c = sphere->positions[sphere->indices[i + 2]];
        const seam_vec3 normal = seam_vec3_normalize(
            seam_vec3_cross(seam_vec3_subtract(b, a), seam_vec3_subtract(c, a)), ORIGIN);
        deepest = fmaxf(deepest, 1 - seam_vec3_dot(normal, a) / seam_vec3_length(a));
    }
    return deepest;
}

static void less_detail_strays_by_under_half_a_pixel(void **state)
{
    render_rig *rig = *state;
    rig_add(rig, SEAM_PRIMITIVE_SPHERE, ORIGIN);
    const seam_camera camera = seam_camera_create_orbit(rig->renderer, NULL);
    seam_orbit orbit = seam_orbit_defaults();
    for (uint32_t step = 0; step < 100; step++) {
        orbit.distance = 3 * powf(1.06F, (float)step);
        seam_camera_set_orbit(rig->renderer, camera, &orbit);
        const seam_frame *frame = rig_draw(rig);
        const float radius_in_pixels = 0.5F * 360 / (orbit.distance * tanf(orbit.fov / 2));
        const float dent = deepest_dent(seam_mock_geometry(rig->renderer, frame->opaque->geometry));
        assert_true(dent * radius_in_pixels < 0.5F);
    }
}

static void a_receiver_is_never_coarser_than_its_caster(void **state)
{
    render_rig *rig = *state;
    seam_orbit orbit = seam_orbit_defaults();
    orbit.distance = 2000;
    seam_camera_create_orbit(rig->renderer, &orbit);
    const seam_mesh ball = rig_add(rig, SEAM_PRIMITIVE_SPHERE, ORIGIN);
    rig_shadow(rig, ball);
    const seam_frame *frame = rig_draw(rig);
    assert_int_equal(frame->opaque->geometry, frame->shadow.batches->geometry);
    assert_int_equal(frame->instance_count, 1);

    seam_mesh_set_receives_shadows(rig->renderer, ball, false);
    frame = rig_draw(rig);
    assert_true(seam_mock_geometry(rig->renderer, frame->opaque->geometry)->index_count <
                seam_mock_geometry(rig->renderer, frame->shadow.batches->geometry)->index_count);
}

static void the_shadow_follows_the_target_by_whole_texels(void **state)
{
    render_rig *rig = *state;
    const seam_camera camera = seam_camera_create_orbit(rig->renderer, NULL);
    const seam_mesh box = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    rig_shadow(rig, box);
    seam_orbit orbit = seam_orbit_defaults();
    for (uint32_t step = 0; step < 50; step++) {
        orbit.target = (seam_vec3){1.37F * step, 0.11F * step, -0.73F * step};
        seam_camera_set_orbit(rig->renderer, camera, &orbit);
        seam_mesh_set_position(rig->renderer, box, orbit.target);
        const seam_frame_shadow *shadow = &rig_draw(rig)->shadow;
        const float half = (float)shadow->map_size / 2;

        const seam_vec3 target = rig_project(&shadow->view, &shadow->projection, orbit.target);
        assert_true(fmaxf(fabsf(target.x), fabsf(target.y)) * half < 0.51F);
        const seam_vec3 fixed = rig_project(&shadow->view, &shadow->projection, ORIGIN);
        assert_near(fixed.x * half, roundf(fixed.x * half), 0.002);
        assert_near(fixed.y * half, roundf(fixed.y * half), 0.002);
    }
}

static void the_oldest_light_with_a_caster_casts(void **state)
{
    render_rig *rig = *state;
    const seam_light first = seam_light_create(rig->renderer, NULL);
    const seam_light second = seam_light_create(rig->renderer, NULL);
    const seam_mesh box = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    const seam_mesh other = rig_add(rig, SEAM_PRIMITIVE_BOX, ORIGIN);
    assert_int_equal(rig_draw(rig)->shadow.batch_count, 0);

    seam_shadow_caster_create(rig->renderer, box, second);
    seam_shadow_caster_create(rig->renderer, other, second);
    assert_int_equal(rig_draw(rig)->shadow.light, 1);
    assert_int_equal(seam_renderer_stats(rig->renderer).shadow_casters, 2);

    seam_shadow_caster_create(rig->renderer, box, first);
    assert_int_equal(rig_draw(rig)->shadow.light, 0);
    assert_int_equal(seam_renderer_stats(rig->renderer).shadow_casters, 1);

    seam_light_destroy(rig->renderer, first);
    rig_draw(rig);
    assert_int_equal(seam_renderer_stats(rig->renderer).shadow_casters, 2);
    seam_light_destroy(rig->renderer, second);
    assert_int_equal(rig_draw(rig)->shadow.batch_count, 0);
}

static seam_vec3 on_screen(render_rig *rig, seam_vec3 point)
{
    const seam_frame *frame = rig_draw(rig);
    return rig_project(&frame->camera.view, &frame->camera.projection, point);
}

static void the_fallback_view_holds_every_mesh_at_any_aspect(void **state)
{
    render_rig *rig = *state;
    const seam_vec3 places[] = {{-300, 5, 0}, {40, 90, -20}, {0, 0, 250}};
    for (uint32_t i = 0; i < SEAM_COUNT(places); i++) {
        rig_add(rig, SEAM_PRIMITIVE_BOX, places[i]);
    }
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(places); i++) {
        seam_renderer_resize(rig->renderer, i % 2 ? 100 : 900, 400);
        const seam_vec3 shown = on_screen(rig, places[i / 2]);
        assert_true(fabsf(shown.x) < 1 && fabsf(shown.y) < 1 && fabsf(shown.z) < 1);
    }
}

static void a_lone_mesh_is_seen_to_move_without_a_camera(void **state)
{
    render_rig *rig = *state;
    const seam_mesh mesh = rig_add(rig, SEAM_PRIMITIVE_CAPSULE, ORIGIN);
    assert_near(on_screen(rig, ORIGIN).x, 0, 1e-5);
    const seam_vec3 aside = {5, 0, 0};
    seam_mesh_set_position(rig->renderer, mesh, aside);
    const float x = on_screen(rig, aside).x;
    assert_true(x > 0.3F && x < 1);
}

static void assert_projected_as_drawn(render_rig *rig, seam_vec3 point)
{
    seam_vec2 before;
    seam_vec2 after;
    assert_true(seam_camera_world_to_screen(rig->renderer, (seam_camera){0}, point, &before));
    const seam_frame *frame = rig_draw(rig);
    const seam_vec3 drawn = rig_project(&frame->camera.view, &frame->camera.projection, point);
    assert_true(fabsf(drawn.x) < 1 && fabsf(drawn.y) < 1);
    assert_true(seam_camera_world_to_screen(rig->renderer, (seam_camera){0}, point, &after));
    assert_memory_equal(&before, &after, sizeof before);
}

static void the_fallback_view_takes_in_what_changed_since_it_was_last_asked(void **state)
{
    render_rig *rig = *state;
    const seam_mesh mesh = rig_add(rig, SEAM_PRIMITIVE_BOX, (seam_vec3){0});
    assert_projected_as_drawn(rig, (seam_vec3){0});

    seam_transform pose = seam_transform_defaults();
    pose.position.x = 30;
    seam_mesh_set_pose(rig->renderer, mesh, &pose);
    assert_projected_as_drawn(rig, pose.position);

    pose.position.y = 300;
    seam_mesh_set_poses(rig->renderer, &mesh, &pose, 1);
    assert_projected_as_drawn(rig, pose.position);

    const seam_vec3 far_off = {0, -3000, 0};
    const seam_mesh other = rig_add(rig, SEAM_PRIMITIVE_BOX, far_off);
    seam_mesh_set_visible(rig->renderer, other, false);
    assert_projected_as_drawn(rig, pose.position);
    seam_mesh_set_visible(rig->renderer, other, true);
    assert_projected_as_drawn(rig, far_off);
}

static void lights_that_are_off_leave_the_scene_dark(void **state)
{
    render_rig *rig = *state;
    assert_int_equal(rig_draw(rig)->light_count, 2);
    seam_light_desc off = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    off.enabled = false;
    seam_light_create(rig->renderer, &off);
    assert_int_equal(rig_draw(rig)->light_count, 0);
}

static void a_light_with_no_direction_is_overhead(void **state)
{
    render_rig *rig = *state;
    const seam_light_kind kinds[] = {SEAM_LIGHT_DIRECTIONAL, SEAM_LIGHT_HEMISPHERIC};
    for (uint32_t i = 0; i < SEAM_COUNT(kinds); i++) {
        seam_light_desc light = seam_light_defaults(kinds[i]);
        light.direction = ORIGIN;
        seam_light_create(rig->renderer, &light);
        assert_vec3_near(rig_draw(rig)->lights[i].to_light, 0, 1, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(sizes_and_colours_do_not_split_a_batch),
        rig_test(interleaved_looks_make_one_batch_each),
        rig_test(a_thousand_small_round_meshes_are_cheap),
        rig_test(less_detail_strays_by_under_half_a_pixel),
        rig_test(a_receiver_is_never_coarser_than_its_caster),
        rig_test(the_shadow_follows_the_target_by_whole_texels),
        rig_test(the_oldest_light_with_a_caster_casts),
        rig_test(the_fallback_view_holds_every_mesh_at_any_aspect),
        rig_test(a_lone_mesh_is_seen_to_move_without_a_camera),
        rig_test(the_fallback_view_takes_in_what_changed_since_it_was_last_asked),
        rig_test(lights_that_are_off_leave_the_scene_dark),
        rig_test(a_light_with_no_direction_is_overhead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
