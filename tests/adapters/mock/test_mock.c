#include "support/support.h"

#include <seam/adapters/mock.h>
#include <seam/contract.h>

#include <math.h>

static seam_renderer *open_renderer(test_probe *probe)
{
    const seam_renderer_desc desc = {seam_mock_adapter(), test_context(probe)};
    seam_renderer *renderer = seam_renderer_create(&desc, NULL);
    assert_non_null(renderer);
    return renderer;
}

static void it_passes_the_contract(void **state)
{
    assert_true(seam_contract_check_renderer(seam_mock_adapter(), NULL, NULL));
}

static void it_shows_what_it_holds(void **state)
{
    test_probe probe = {0};
    seam_renderer *renderer = open_renderer(&probe);
    assert_null(seam_mock_inspect(renderer).frame);
    const seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    const seam_mesh mesh = seam_mesh_create(renderer, &shape, NULL);
    seam_mesh_set_position(renderer, mesh, (seam_vec3){4, 5, 6});
    seam_renderer_draw(renderer);

    const seam_frame *frame = seam_mock_inspect(renderer).frame;
    uint32_t width = 0;
    uint32_t height = 0;
    assert_true(seam_mock_target_size(renderer, frame->target, &width, &height));
    assert_true(width == 1280 && height == 720);
    assert_near(frame->matrices[0].m[13], 5, 0);
    assert_int_equal(seam_mock_geometry(renderer, frame->opaque->geometry)->index_count, 6);
    assert_true(seam_mock_material(renderer, frame->opaque->material)->two_sided);

    seam_mesh_destroy(renderer, mesh);
    seam_renderer_resize(renderer, 0, 0);
    assert_null(seam_mock_geometry(renderer, frame->opaque->geometry));
    assert_int_equal(seam_mock_inspect(renderer).targets, 0);
    seam_renderer_destroy(renderer);
}

static void frames_do_not_allocate(void **state)
{
    test_probe probe = {0};
    seam_renderer *renderer = open_renderer(&probe);
    const seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_CAPSULE);
    const seam_mesh mesh = seam_mesh_create(renderer, &shape, NULL);
    seam_renderer_draw(renderer);
    const size_t allocations = probe.allocations;
    for (uint32_t frame = 1; frame < 20000; frame++) {
        seam_mesh_set_position(renderer, mesh, (seam_vec3){0.01F * frame, 0, 0});
        seam_renderer_draw(renderer);
    }
    assert_int_equal(seam_mock_inspect(renderer).frames, 20000);
    assert_int_equal(probe.allocations, allocations);
    seam_renderer_destroy(renderer);
}

static void assert_refused(seam_renderer *renderer, const seam_frame *frame, const char *rule)
{
    const seam_render_adapter *mock = seam_mock_adapter();
    seam_error error = {0};
    assert_false(mock->draw(seam_renderer_engine(renderer, mock), frame, &error));
    assert_contains(error.message, rule);
}

static void it_refuses_frames_that_break_a_rule(void **state)
{
    test_probe probe = {0};
    seam_renderer *renderer = open_renderer(&probe);
    const seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    seam_shadow_caster_create(renderer, seam_mesh_create(renderer, &shape, NULL), (seam_light){0});
    seam_renderer_draw(renderer);
    const seam_frame good = *seam_mock_inspect(renderer).frame;

    const struct {
        seam_batch batch;
        const char *rule;
    } batches[] = {
        {{.geometry = 9}, "geometry"},
        {{.material = 9}, "material"},
        {{.first_instance = UINT32_MAX, .instance_count = 2}, "past"},
        {{.instance_count = 1, .flags = SEAM_BATCH_MIRRORED}, "MIRRORED"},
        {{.flags = 1 << 20}, "flag"},
        {{.flags = SEAM_BATCH_ON_TOP}, "not blended"},
        {{.flags = SEAM_BATCH_UV_WINDOWS}, "uv windows"},
    };
    seam_frame frame = good;
    for (uint32_t i = 0; i < SEAM_COUNT(batches); i++) {
        frame.opaque = &batches[i].batch;
        assert_refused(renderer, &frame, batches[i].rule);
    }
    frame = good;
    frame.colors = &(seam_rgba){1, 1, 1, 0.5F};
    assert_refused(renderer, &frame, "alpha");
    frame.colors = &(seam_rgba){NAN, 1, 1, 1};
    assert_refused(renderer, &frame, "not finite");
    frame = good;
    frame.shadow.light = 0;
    assert_refused(renderer, &frame, "directional");
    frame.target = 3;
    assert_refused(renderer, &frame, "target");

    seam_mock_adapter()->free_geometry(seam_renderer_engine(renderer, seam_mock_adapter()), 9);
    assert_contains(probe.log, "does not exist");
    assert_int_equal(seam_mock_inspect(renderer).violations, SEAM_COUNT(batches) + 5);
    assert_int_equal(seam_mock_inspect(renderer).frames, 1);
    seam_renderer_destroy(renderer);
}

static void the_log_records_each_change_under_its_name(void **state)
{
    test_probe probe = {0};
    seam_renderer *renderer = open_renderer(&probe);
    seam_mock_log *log = seam_mock_log_create(renderer, NULL, NULL);
    const seam_transform pose = seam_transform_defaults();
    const seam_orbit orbit = seam_orbit_defaults();
    const seam_mesh mesh = seam_mesh_create(renderer, NULL, NULL);
    const seam_light light = seam_light_create(renderer, NULL);
    const seam_camera camera = seam_camera_create_orbit(renderer, NULL);
    const seam_shadow_caster caster = seam_shadow_caster_create(renderer, mesh, light);
    assert_true(seam_mock_log_last(log, NULL)->other == mesh.id);
    assert_true(seam_mock_log_last(log, NULL)->third == light.id);

#define assert_logged(name, id, count, ...)                                                        \
    assert_true(name(__VA_ARGS__));                                                                \
    assert_string_equal(seam_mock_log_last(log, NULL)->function, #name);                           \
    assert_int_equal(seam_mock_log_last(log, NULL)->object, id);                                   \
    assert_int_equal(seam_mock_log_last(log, NULL)->number_count, count)

    assert_logged(seam_mesh_set_shape, mesh.id, 13, renderer, mesh, NULL);
    assert_logged(seam_mesh_set_material, mesh.id, 19, renderer, mesh, NULL);
    assert_logged(seam_mesh_set_pose, mesh.id, 10, renderer, mesh, &pose);
    assert_logged(seam_mesh_set_position, mesh.id, 3, renderer, mesh, pose.position);
    assert_logged(seam_mesh_set_offset, mesh.id, 10, renderer, mesh, &pose);
    assert_logged(seam_mesh_set_parent, mesh.id, 0, renderer, mesh, (seam_mesh){0});
    assert_logged(seam_mesh_set_visible, mesh.id, 1, renderer, mesh, true);
    assert_logged(seam_mesh_set_receives_shadows, mesh.id, 1, renderer, mesh, true);
    assert_logged(seam_mesh_set_glows, mesh.id, 1, renderer, mesh, true);
    assert_logged(seam_renderer_set_fog, 0, 7, renderer, NULL);
    assert_logged(seam_renderer_set_tone_mapping, 0, 3, renderer, NULL);
    assert_logged(seam_renderer_set_glow, 0, 3, renderer, NULL);
    assert_logged(seam_light_set, light.id, 25, renderer, light, NULL);
    assert_logged(seam_camera_set_orbit, camera.id, 9, renderer, camera, &orbit);
    assert_logged(seam_camera_activate, camera.id, 0, renderer, camera);
    assert_logged(seam_renderer_resize, 0, 2, renderer, 3, 4);
    assert_logged(seam_renderer_set_clear_color, 0, 4, renderer, (seam_rgba){0});
    assert_logged(seam_renderer_draw, 0, 0, renderer);
    assert_logged(seam_renderer_present, 0, 0, renderer);
    assert_logged(seam_shadow_caster_destroy, caster.id, 0, renderer, caster);
    assert_logged(seam_camera_destroy, camera.id, 0, renderer, camera);
    assert_logged(seam_light_destroy, light.id, 0, renderer, light);
    assert_logged(seam_mesh_destroy, mesh.id, 0, renderer, mesh);
    assert_int_equal(seam_mock_log_count(log, NULL), 27);
    seam_mock_log_destroy(log);
    seam_renderer_destroy(renderer);
}

static void the_log_can_be_searched_printed_and_cleared(void **state)
{
    test_probe probe = {0};
    const seam_context context = test_context(&probe);
    seam_renderer *renderer = open_renderer(&probe);
    const seam_mesh first = seam_mesh_create(renderer, NULL, NULL);
    const seam_mesh second = seam_mesh_create(renderer, NULL, NULL);
    seam_mock_log *log = seam_mock_log_create(renderer, &context, NULL);
    seam_mesh_set_position(renderer, first, (seam_vec3){0.1F, 2, 3});
    seam_mesh_set_position(renderer, second, (seam_vec3){4, 5, 6});
    seam_mesh_set_parent(renderer, first, first);

    const seam_mock_filter moves = {"seam_mesh_set_position"};
    seam_mock_filter place = {.numbers = (double[]){0.1, 2}, .number_count = 2};
    assert_int_equal(seam_mock_log_count(log, &moves), 2);
    assert_int_equal(seam_mock_log_count(log, &(seam_mock_filter){.object = first.id}), 2);
    assert_int_equal(seam_mock_log_count(log, &(seam_mock_filter){.other = first.id}), 1);
    assert_ptr_equal(seam_mock_log_last(log, &moves), seam_mock_log_at(log, 1));
    assert_ptr_equal(seam_mock_log_last(log, &place), seam_mock_log_at(log, 0));
    place.tolerance = 4;
    assert_int_equal(seam_mock_log_count(log, &place), 2);

    seam_mock_log_print(log, NULL);
    assert_contains(probe.log, " 0.1 2 3\n");
    assert_contains(probe.log, "(failed)");
    seam_mock_log_clear(log);
    assert_null(seam_mock_log_at(log, 0));
    assert_false(seam_mock_call_matches(seam_mock_log_last(log, NULL), NULL));

    probe.fail_at = probe.allocations + 1;
    for (uint32_t i = 0; i < 10; i++) {
        seam_mesh_set_visible(renderer, first, true);
    }
    assert_false(seam_mock_log_is_complete(log));
    seam_mock_log_destroy(log);
    assert_true(seam_mesh_destroy(renderer, first));
    seam_renderer_destroy(renderer);
    assert_int_equal(probe.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_the_contract),
        cmocka_unit_test(it_shows_what_it_holds),
        cmocka_unit_test(frames_do_not_allocate),
        cmocka_unit_test(it_refuses_frames_that_break_a_rule),
        cmocka_unit_test(the_log_records_each_change_under_its_name),
        cmocka_unit_test(the_log_can_be_searched_printed_and_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
