// The suite must catch adapters that are wrong. Each one here is the soft adapter with one fault.
#include "support/support.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>
#include <seam/contract.h>

#include <string.h>

static void assert_caught(const seam_render_adapter *adapter, const char *name)
{
    test_probe probe = {0};
    const seam_contract_desc desc = {test_context(&probe), .prefix = name};
    assert_false(seam_contract_check_renderer(adapter, &desc, NULL));
    assert_contains(probe.log, name);
    assert_int_equal(probe.live_bytes, 0);
}

// ---- Faults in how a frame is read ----

/// A frame whose arrays may be changed.
typedef struct loose_frame {
    seam_frame frame;
    seam_frame_light lights[SEAM_MAX_LIGHTS];
    seam_batch batches[16]; ///< The opaque ones, then room for the blended.
} loose_frame;

static void mirror(loose_frame *loose)
{
    loose->frame.camera.projection.m[0] *= -1;
    for (uint32_t i = 0; i < loose->frame.opaque_count; i++) {
        loose->batches[i].flags ^= SEAM_BATCH_MIRRORED;
    }
}

static void drop_shadows(loose_frame *loose)
{
    loose->frame.shadow.batch_count = 0;
}

/// Blended batches do not write depth, so whatever is drawn last stays.
static void drop_depth(loose_frame *loose)
{
    loose->frame.blended = loose->frame.opaque;
    loose->frame.blended_count = loose->frame.opaque_count;
    loose->frame.opaque_count = 0;
}

static void drop_blending(loose_frame *loose)
{
    memcpy(&loose->batches[loose->frame.opaque_count], loose->frame.blended,
           loose->frame.blended_count * sizeof(seam_batch));
    loose->frame.opaque_count += loose->frame.blended_count;
    loose->frame.blended_count = 0;
}

static void drop_bias(loose_frame *loose)
{
    loose->frame.shadow.depth_bias = 0;
    loose->frame.shadow.normal_offset = 0;
}

static void overdo_bias(loose_frame *loose)
{
    loose->frame.shadow.normal_offset *= 8;
}

static void blacken_shadows(loose_frame *loose)
{
    loose->frame.shadow.kept_light = 0;
}

static void narrow_the_filter(loose_frame *loose)
{
    loose->frame.shadow.map_size *= 4;
}

static void keep_four_lights(loose_frame *loose)
{
    loose->frame.light_count = loose->frame.light_count < 4 ? loose->frame.light_count : 4;
}

static void drop_highlights(loose_frame *loose)
{
    loose->lights[0].specular = (seam_rgb){0};
}

static void drop_ground_color(loose_frame *loose)
{
    loose->lights[0].ground = (seam_rgb){0};
}

static void drop_clear_color(loose_frame *loose)
{
    loose->frame.clear_color = (seam_rgba){0, 0, 0, 1};
}

static void drop_flags(loose_frame *loose)
{
    loose->batches[0].flags = 0;
}

static void drop_instances(loose_frame *loose)
{
    loose->batches[0].instance_count = 1;
}

static void drop_range(loose_frame *loose)
{
    loose->lights[0].range = 1e9F;
}

static void drop_cone(loose_frame *loose)
{
    loose->lights[0].cone_cosine = -1;
}

static void drop_atmosphere(loose_frame *loose)
{
    loose->frame.sky.used = false;
    loose->frame.fog.mode = SEAM_FOG_NONE;
    loose->frame.tone_mapping.curve = SEAM_TONE_OFF;
    loose->frame.glow.intensity = 0;
}

static void drop_viewport(loose_frame *loose)
{
    loose->frame.viewport = (seam_pixel_rect){0};
}

static void drop_samples(loose_frame *loose)
{
    loose->frame.samples = 1;
}

static void (*frame_fault)(loose_frame *loose);

static bool draw_with_fault(void *self, const seam_frame *frame, seam_error *error)
{
    loose_frame loose = {.frame = *frame};
    assert_true(frame->opaque_count + frame->blended_count <= SEAM_COUNT(loose.batches));
    for (uint32_t i = 0; i < frame->light_count; i++) {
        loose.lights[i] = frame->lights[i];
    }
    for (uint32_t i = 0; i < frame->opaque_count; i++) {
        loose.batches[i] = frame->opaque[i];
    }
    loose.frame.lights = loose.lights;
    loose.frame.opaque = loose.batches;
    frame_fault(&loose);
    return seam_soft_adapter()->draw(self, &loose.frame, error);
}

static void drop_environment(loose_frame *loose)
{
    loose->frame.environment = (seam_frame_environment){0};
}

static void stop_time(loose_frame *loose)
{
    loose->frame.time = 0;
}

static void drop_uniforms(loose_frame *loose)
{
    static const seam_uniform_row zeros[16];
    assert_true(loose->frame.uniform_row_count <= SEAM_COUNT(zeros));
    loose->frame.uniform_rows = zeros;
}

static void leave_alone(loose_frame *loose)
{
}

static void misread_frames_are_caught(void **state)
{
    const struct {
        void (*fault)(loose_frame *loose);
        const char *caught_by;
    } faults[] = {
        {mirror, "view.handedness"},
        {drop_shadows, "shadow.place"},
        {drop_depth, "view.depth_order"},
        {drop_depth, "view.depth_per_pixel"},
        {drop_blending, "alpha.order"},
        {drop_bias, "shadow.no_acne"},
        {overdo_bias, "shadow.place"},
        {blacken_shadows, "shadow.strength"},
        {narrow_the_filter, "shadow.soft_edge"},
        {keep_four_lights, "light.many"},
        {drop_highlights, "shading.highlight"},
        {drop_ground_color, "light.hemispheric"},
        {drop_clear_color, "view.clear_color"},
        {drop_flags, "shading.mirrored"},
        {drop_instances, "mesh.instances"},
        {drop_range, "local_light.point"},
        {drop_cone, "local_light.spot"},
        {keep_four_lights, "local_light.many"},
        {drop_atmosphere, "atmosphere.sky"},
        {drop_atmosphere, "atmosphere.sun"},
        {drop_atmosphere, "atmosphere.fog"},
        {drop_atmosphere, "atmosphere.tone_mapping"},
        {drop_atmosphere, "atmosphere.glow"},
        {drop_viewport, "camera.viewports"},
        {drop_samples, "placement.smooth_edges"},
        {drop_blending, "placement.on_top"},
        {drop_blending, "particles.burst"},
        {drop_blending, "label.text"},
        {drop_instances, "field.instances"},
        {drop_shadows, "model.shadows"},
        {mirror, "model.rest"},
        {drop_environment, "environment.reflections"},
        {stop_time, "shader.vertices"},
        {drop_uniforms, "shader.uniforms"},
        {drop_shadows, "shader.shadows"},
    };
    seam_render_adapter adapter = *seam_soft_adapter();
    adapter.draw = draw_with_fault;
    for (uint32_t i = 0; i < SEAM_COUNT(faults); i++) {
        frame_fault = leave_alone;
        const seam_contract_desc unbroken = {.prefix = faults[i].caught_by};
        assert_true(seam_contract_check_renderer(&adapter, &unbroken, NULL));
        frame_fault = faults[i].fault;
        assert_caught(&adapter, faults[i].caught_by);
    }
}

// ---- Ignoring updates ----

/// Calls so far of the one function that is broken.
static uint32_t calls;

static bool draw_once(void *self, const seam_frame *frame, seam_error *error)
{
    return calls++ > 0 || seam_soft_adapter()->draw(self, frame, error);
}

static bool set_geometry_once(void *self, seam_resource id, const seam_geometry_data *data,
                              seam_error *error)
{
    return calls++ > 0 || seam_soft_adapter()->set_geometry(self, id, data, error);
}

static bool set_material_once(void *self, seam_resource id, const seam_material_data *data,
                              seam_error *error)
{
    return calls++ > 0 || seam_soft_adapter()->set_material(self, id, data, error);
}

static bool set_texture_once(void *self, seam_resource id, const seam_texture_data *data,
                             seam_error *error)
{
    return calls++ > 0 || seam_soft_adapter()->set_texture(self, id, data, error);
}

static bool update_nothing(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error)
{
    return true;
}

static bool set_material_without_maps(void *self, seam_resource id, const seam_material_data *data,
                                      seam_error *error)
{
    seam_material_data bare = *data;
    memset(bare.maps, 0, sizeof bare.maps);
    return seam_soft_adapter()->set_material(self, id, &bare, error);
}

static bool move_nothing(void *self, seam_resource id, const seam_vertex_data *data,
                         seam_error *error)
{
    return true;
}

static bool set_bare_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                              seam_error *error)
{
    seam_geometry_data bare = *data;
    bare.colors = NULL;
    bare.uvs[1] = NULL;
    bare.index_count = data->topology == SEAM_TOPOLOGY_TRIANGLES ? data->index_count : 0;
    return seam_soft_adapter()->set_geometry(self, id, &bare, error);
}

static bool set_target_once(void *self, seam_resource id, uint32_t width, uint32_t height,
                            seam_error *error)
{
    return calls++ > 0 || seam_soft_adapter()->set_target(self, id, width, height, error);
}

static bool present_nothing(void *self, seam_resource target, seam_error *error)
{
    return true;
}

static bool read_nothing(void *self, seam_resource target, uint8_t *pixels, seam_error *error)
{
    return true;
}

#define assert_caught_with(member, broken, name)                                                   \
    do {                                                                                           \
        seam_render_adapter adapter = *seam_soft_adapter();                                        \
        adapter.member = broken;                                                                   \
        calls = 0;                                                                                 \
        assert_caught(&adapter, name);                                                             \
    } while (0)

static void ignored_calls_are_caught(void **state)
{
    assert_caught_with(draw, draw_once, "mesh.pose");
    assert_caught_with(draw, draw_once, "mesh.material");
    assert_caught_with(draw, draw_once, "mesh.shape");
    assert_caught_with(draw, draw_once, "shadow.moves");
    assert_caught_with(set_geometry, set_geometry_once, "table.replace");
    assert_caught_with(set_material, set_material_once, "table.replace");
    assert_caught_with(set_texture, set_texture_once, "texture.update");
    assert_caught_with(update_texture, update_nothing, "texture.update");
    assert_caught_with(set_material, set_material_without_maps, "texture.upright");
    assert_caught_with(set_material, set_material_without_maps, "pbr.mirror");
    assert_caught_with(set_material, set_material_without_maps, "pbr.roughness");
    assert_caught_with(set_material, set_material_without_maps, "pbr.normals");
    assert_caught_with(set_geometry, set_geometry_once, "geometry.replace");
    assert_caught_with(set_geometry, set_bare_geometry, "geometry.colors");
    assert_caught_with(set_geometry, set_bare_geometry, "geometry.second_uvs");
    assert_caught_with(set_geometry, set_bare_geometry, "geometry.points");
    assert_caught_with(set_geometry, set_bare_geometry, "line.sets");
    assert_caught_with(move_vertices, move_nothing, "geometry.move");
    assert_caught_with(move_vertices, move_nothing, "model.skin");
    assert_caught_with(move_vertices, move_nothing, "model.morph");
    assert_caught_with(set_target, set_target_once, "view.resize");
    assert_caught_with(present, present_nothing, "view.present");
    assert_caught_with(read_pixels, read_nothing, "view.clear_color");
}

static void *forgotten;

static void *create_and_leak(const seam_render_adapter_setup *setup, seam_error *error)
{
    forgotten = seam_allocate(&setup->context.allocator, 1, 1);
    return seam_soft_adapter()->create(setup, error);
}

static void a_leak_is_caught(void **state)
{
    seam_render_adapter adapter = *seam_soft_adapter();
    adapter.create = create_and_leak;
    test_probe probe = {0};
    const seam_contract_desc desc = {test_context(&probe), .prefix = "view.pixel_grid"};
    assert_false(seam_contract_check_renderer(&adapter, &desc, NULL));
    assert_contains(probe.log, "never freed");
    seam_free(&desc.context.allocator, forgotten);
}

// ---- The runner ----

static void count_result(void *user, const seam_contract_result *result)
{
    uint32_t *counts = user;
    counts[result->outcome]++;
    if (result->outcome == SEAM_CONTRACT_SKIPPED && strcmp(result->name, "view.present") != 0) {
        assert_string_equal(result->detail, "pixels");
    }
}

static void only_a_stated_lack_skips_a_case(void **state)
{
    seam_contract_summary soft;
    assert_true(seam_contract_check_renderer(seam_soft_adapter(), NULL, &soft));
    assert_int_equal(soft.skipped, 0);

    uint32_t counts[3] = {0};
    seam_contract_summary mock;
    const seam_contract_desc desc = {.report = count_result, .user = counts};
    assert_true(seam_contract_check_renderer(seam_mock_adapter(), &desc, &mock));
    assert_int_equal(mock.passed + mock.skipped, soft.passed);
    assert_int_equal(counts[SEAM_CONTRACT_PASSED], mock.passed);
    assert_int_equal(counts[SEAM_CONTRACT_SKIPPED], mock.skipped);
}

static void a_run_that_tests_nothing_does_not_pass(void **state)
{
    assert_caught(NULL, "state.pose");
    const seam_contract_desc misspelt = {.prefix = "shaddow"};
    assert_false(seam_contract_check_renderer(seam_soft_adapter(), &misspelt, NULL));
}

static void running_out_of_memory_fails_a_case_and_nothing_worse(void **state)
{
    const char *const names[] = {"shadow.moves", "table.replace",     "view.present",
                                 "model.looks",  "label.plate",       "line.debug",
                                 "field.size",   "particles.emitter", "geometry.replace"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        bool failed = true;
        for (size_t failing = 1; failed; failing++) {
            test_probe probe = {.fail_at = failing};
            const seam_contract_desc desc = {test_context(&probe), .prefix = names[i]};
            failed = !seam_contract_check_renderer(seam_soft_adapter(), &desc, NULL);
            assert_int_equal(failed, test_probe_failed(&probe));
            assert_int_equal(probe.live_bytes, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misread_frames_are_caught),
        cmocka_unit_test(ignored_calls_are_caught),
        cmocka_unit_test(a_leak_is_caught),
        cmocka_unit_test(only_a_stated_lack_skips_a_case),
        cmocka_unit_test(a_run_that_tests_nothing_does_not_pass),
        cmocka_unit_test(running_out_of_memory_fails_a_case_and_nothing_worse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
