#include "adapters/soft/stage.h"

#include <stdlib.h>

static void each_allocation_can_fail_and_leaves_the_adapter_usable(void **state)
{
    scene *setting = scene_create_random(1, 70, 40, 8);
    pixel *expected = draw_scene(setting, 0, NULL);
    bool failed = true;
    uint32_t failed_frames = 0;
    for (size_t fail_at = 1; failed; fail_at++) {
        test_probe probe = {.fail_at = fail_at};
        const seam_render_adapter_setup setup = {.context = test_context(&probe)};
        stage place;
        const bool opened = stage_open(&place, 0, &setup, setting);
        failed = !opened || !stage_draw(&place, setting);
        assert_int_equal(failed, test_probe_failed(&probe));
        assert_int_equal(place.error.code, failed ? SEAM_ERROR_MEMORY : SEAM_OK);
        if (opened) {
            failed_frames += failed;
            assert_draws(&place, setting, expected);
        }
        stage_close(&place);
        assert_int_equal(probe.live_bytes, 0);
    }
    assert_true(failed_frames > 0);
    free(expected);
    free(setting);
}

static void a_failed_replacement_keeps_the_old_resource(void **state)
{
    scene *setting = scene_create_random(1, 70, 40, 8);
    test_probe probe = {0};
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){test_context(&probe)}, setting));
    // Both are larger than what they replace, which would otherwise lend its memory.
    static const seam_vec3 points[10000];
    probe.fail_at = probe.allocations + 1;
    assert_false(place.adapter->set_geometry(
        place.self, 0, &(seam_geometry_data){points, points, SEAM_COUNT(points)}, &place.error));
    probe.fail_at = probe.allocations + 1;
    assert_false(place.adapter->set_target(place.self, 0, 500, 500, &place.error));

    pixel *expected = draw_scene(setting, 0, NULL);
    assert_draws(&place, setting, expected);
    stage_close(&place);
    free(expected);
    free(setting);
}

static void frames_allocate_nothing_while_things_move(void **state)
{
    scene *setting = scene_create_random(2, 256, 144, 200);
    test_probe probe = {0};
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){test_context(&probe)}, setting));
    scene_look_from(setting, seam_vec3_make(0, 20, 60), 0.1F);
    assert_true(stage_draw(&place, setting));
    const size_t allocations = probe.allocations;

    // From far away into the middle of the crowd.
    for (int step = 12; step > 0; step--) {
        scene_look_from(setting, seam_vec3_make(0, 2, (float)(step * step) / 4), 0.1F);
        for (uint32_t i = 0; i < 200; i++) {
            setting->matrices[i].m[12 + i % 3] += 0.1F;
        }
        assert_true(stage_draw(&place, setting));
    }
    assert_int_equal(probe.allocations, allocations);
    stage_close(&place);
    free(setting);
}

static void a_frame_needs_less_than_two_bytes_a_triangle(void **state)
{
    scene *setting = scene_create_random(2, 256, 144, 1000);
    setting->frame.shadow.batch_count = 0;
    setting->frame.blended_count = 0;
    setting->frame.opaque_count = 40;
    for (uint32_t i = 0; i < setting->frame.opaque_count; i++) {
        setting->opaque[i] = (seam_batch){.geometry = BALL, .instance_count = 1000};
    }
    const size_t triangles = (size_t)40 * 1000 * setting->geometries[BALL].count / 3;
    scene_look_from(setting, seam_vec3_make(0, 20, 90), 1);

    test_probe probe = {0};
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){test_context(&probe)}, setting));
    assert_true(stage_draw(&place, setting));
    assert_in_range(probe.live_bytes, 0, 2 * triangles);
    stage_close(&place);
    free(setting);
}

static void a_frame_past_the_limit_is_refused_by_name(void **state)
{
    scene *setting = scene_create_random(2, 8, 8, 1);
    setting->opaque[0] = (seam_batch){.geometry = BALL, .instance_count = 1U << 31};
    stage place;
    assert_true(stage_open(&place, 0, &(seam_render_adapter_setup){0}, setting));
    assert_false(stage_draw(&place, setting));
    assert_int_equal(place.error.code, SEAM_ERROR_LIMIT);
    assert_contains(place.error.message, "16777216");
    stage_close(&place);
    free(setting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_and_leaves_the_adapter_usable),
        cmocka_unit_test(a_failed_replacement_keeps_the_old_resource),
        cmocka_unit_test(frames_allocate_nothing_while_things_move),
        cmocka_unit_test(a_frame_needs_less_than_two_bytes_a_triangle),
        cmocka_unit_test(a_frame_past_the_limit_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
