// glTF files, good and bad. Those written here have ' for ".
#include "rig.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ASSET "'asset': {'version': '2.0'}"
// The floats 0 0 0, 1 0 0 and 0 1 0, then the shorts 0 0 0 0, 32767 0 0 0 and 0 -32768 0 0.
#define BYTES                                                                                      \
    "'buffers': [{'byteLength': 60, 'uri': "                                                       \
    "'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8"                                    \
    "AAAAAAAAAAAAAAAD/fwAAAAAAAAAAAIAAAAAA'}], 'bufferViews': [{'buffer': 0, 'byteLength': 36},"   \
    "{'buffer': 0, 'byteOffset': 36, 'byteLength': 24, 'byteStride': 8}]"
#define FLOATS "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}"
#define MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]"
#define TRIANGLE ASSET "," BYTES ", 'accessors': [" FLOATS "]," MESH

static seam_model_file *open_path(render_rig *rig, const char *path)
{
    seam_model_file *file = seam_model_file_open(
        &(seam_model_file_desc){path, .context = test_context(&rig->probe)}, NULL);
    assert_non_null(file);
    seam_model_file_wait(file);
    return file;
}

static seam_model_file *open_text(render_rig *rig, const char *quoted)
{
    char text[4096];
    snprintf(text, sizeof text, "%s", quoted);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return open_path(rig, test_write_file("model.gltf", text));
}

static seam_model show(render_rig *rig, seam_model_file *file)
{
    assert_string_equal(seam_model_file_error(file)->message, "");
    const seam_model model = seam_model_create(rig->renderer, &(seam_model_desc){file});
    seam_model_file_close(file);
    assert_int_not_equal(model.id, 0);
    return model;
}

static seam_box3 bounds_of(const render_rig *rig, seam_model model)
{
    seam_box3 box = {0};
    assert_true(
        seam_mesh_get_world_bounds(rig->renderer, seam_model_mesh(rig->renderer, model), &box));
    return box;
}

static void each_mistake_is_named_with_its_place(void **state)
{
    const char *const cases[][2] = {
        {"{}", "this is not glTF"},
        {"{'asset': {'version': '1.0'}}", "only 2.0 is supported"},
        {"{" ASSET ", 'extensionsRequired': ['ACME_shapes']}", "requires ACME_shapes"},
        {"{" ASSET ", 'extensionsRequired': ['KHR_texture_basisu']}",
         "convert them with \"gltf-transform ktxdecompress IN OUT.glb\""},
        {"{" ASSET ", 'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}}]}",
         "there is no lights[0]"},
        {"{" ASSET ", 'nodes': [{'mesh': 3}]}", "nodes[0].mesh: there is no meshes[3]"},
        {"{" ASSET ", 'nodes': [{'children': [1]}, {'children': [0]}]}", "its own ancestor"},
        {"{" ASSET ", 'nodes': [{'children': [2]}, {'children': [2]}, {}]}",
         "has a parent already"},
        {"{" ASSET ", 'nodes': [{'scale': [1, 2]}]}", "expected 3 numbers, not 2"},
        {"{" ASSET "," BYTES "," MESH
         ", 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'}]}",
         "4 elements do not fit"},
        {"{" ASSET "," MESH
         ", 'accessors': [{'componentType': 5126, 'count': 16000001, 'type': 'VEC3'}]}",
         "16 million"},
        {"{" ASSET "," MESH ", 'accessors': [" FLOATS
         "], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
         "'buffers': [{'uri': 'gone.bin', 'byteLength': 36}]}",
         "gone.bin"},
        {"{" ASSET "," MESH ", 'accessors': [" FLOATS
         "], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
         "'buffers': [{'uri': 'data:;base64,AAAA', 'byteLength': 36}]}",
         "truncated: it has 3 of its 36 bytes"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        seam_model_file *file = open_text(*state, cases[i][0]);
        assert_int_equal(seam_model_file_poll(file), SEAM_LOAD_FAILED);
        assert_contains(seam_model_file_error(file)->message, cases[i][1]);
        assert_contains(seam_model_file_error(file)->file, "model.gltf");
        assert_int_equal(seam_model_file_error(file)->line, 1);
        seam_model_file_close(file);
    }
}

static void missing_truncated_and_untextured_can_be_told_apart(void **state)
{
    render_rig *rig = *state;
    seam_model_file *file = open_path(rig, test_scratch_path("absent.glb"));
    assert_int_equal(seam_model_file_error(file)->code, SEAM_ERROR_NOT_FOUND);
    assert_int_equal(seam_model_create(rig->renderer, &(seam_model_desc){file}).id, 0);
    assert_contains(rig->probe.log, "absent.glb");
    seam_model_file_close(file);

    assert_true(
        seam_file_write(test_scratch_path("cut.glb"), "glTF\2\0\0\0\xff\0\0\0JSON", 16, NULL));
    file = open_path(rig, test_scratch_path("cut.glb"));
    assert_contains(seam_model_file_error(file)->message, "truncated: it has 16 of its 255 bytes");
    seam_model_file_close(file);

    file = open_text(rig, "{" TRIANGLE
                          ", 'images': [{'uri': 'lost%20skin.png'}], 'textures': [{'source': 0}],"
                          "'materials': [{'emissiveTexture': {'index': 0}}], 'extensionsUsed': "
                          "['ACME_fur']}");
    assert_int_equal(seam_model_file_poll(file), SEAM_LOAD_READY);
    assert_contains(seam_model_file_warning(file, 0)->message, "ACME_fur");
    assert_contains(seam_model_file_warning(file, 1)->message, "lost skin.png");
    assert_null(seam_model_file_warning(file, 2));
    assert_int_equal(rig->probe.warnings, 2);
    seam_model_file_close(file);
}

static void a_mark_crlf_and_a_decimal_comma_locale_change_nothing(void **state)
{
    test_use_german_locale();
    const seam_model model = show(
        *state, open_text(*state, "\xef\xbb\xbf{\r\n" TRIANGLE
                                  ",\r\n'nodes': [{'mesh': 0, 'translation': [0.5, 0.25, 0]}]}"));
    assert_vec3_near(bounds_of(*state, model).high, 1.5F, 1.25F, 0, 0);
    seam_model_file *file = open_text(*state, "\xef\xbb\xbf{\r\n" ASSET ",\r\n'scene': 4}");
    assert_int_equal(seam_model_file_error(file)->line, 3);
    seam_model_file_close(file);
    setlocale(LC_ALL, "C");
}

static void quantized_positions_and_matrices_are_read(void **state)
{
    const seam_model model = show(
        *state,
        open_text(*state,
                  "{" ASSET "," BYTES "," MESH ", 'extensionsRequired': ['KHR_mesh_quantization'],"
                  "'accessors': [{'bufferView': 1, 'componentType': 5122, 'normalized': true, "
                  "'count': 3, 'type': 'VEC3'}],"
                  "'nodes': [{'mesh': 0, 'matrix': [0,0,2,0, 0,3,0,0, 1,0,0,0, 5,0,0,1]}]}"));
    assert_vec3_near(bounds_of(*state, model).low, 5, -3, 0, 1e-5);
    assert_vec3_near(bounds_of(*state, model).high, 5, 0, 2, 1e-5);
}

static void clones_share_their_geometry_and_batch(void **state)
{
    render_rig *rig = *state;
    seam_model_file *file = open_text(rig, "{" TRIANGLE ", 'nodes': [{'mesh': 0}]}");
    for (uint32_t i = 0; i < 50; i++) {
        assert_int_not_equal(seam_model_create(rig->renderer, &(seam_model_desc){file}).id, 0);
    }
    seam_model_file_close(file);
    assert_int_equal(rig_draw(rig)->opaque_count, 1);
    assert_int_equal(seam_renderer_stats(rig->renderer).instances, 50);
    assert_int_equal(seam_mock_inspect(rig->renderer).uploads, 1);
}

static void any_pose_survives_a_trip_through_its_matrix(void **state)
{
    seam_random random = {5};
    for (uint32_t i = 0; i < 2000; i++) {
        float numbers[9];
        for (uint32_t j = 0; j < 9; j++) {
            numbers[j] = seam_random_between(&random, -4, 4);
        }
        const seam_transform pose = {
            {numbers[0], numbers[1], numbers[2]},
            seam_quat_from_euler(seam_vec3_make(numbers[3], numbers[4], numbers[5])),
            {numbers[6], i % 7 == 0 ? 0 : numbers[7], numbers[8]}};
        const seam_mat4 matrix = seam_mat4_from_transform(&pose);
        const seam_transform found = seam_transform_from_mat4(&matrix);
        const seam_mat4 again = seam_mat4_from_transform(&found);
        for (uint32_t j = 0; j < 16; j++) {
            assert_near(again.m[j], matrix.m[j], 1e-4);
        }
    }
}

// ---- The Khronos samples ----

static seam_model show_sample(render_rig *rig, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "gltf/%s/glTF-Binary/%s.glb", name, name);
    return show(rig, open_path(rig, test_sample_path(path)));
}

static seam_box3 after_half_a_second(render_rig *rig, const char *name, const char *clip,
                                     uint32_t rate)
{
    const seam_model model = show_sample(rig, name);
    assert_true(seam_model_play(rig->renderer, model, clip));
    for (uint32_t i = 0; i < rate / 2; i++) {
        seam_renderer_advance(rig->renderer, 1 / (float)rate);
    }
    const seam_box3 box = bounds_of(rig, model);
    seam_model_destroy(rig->renderer, model);
    return box;
}

static void the_pose_does_not_depend_on_the_frame_rate(void **state)
{
    const seam_box3 usual = after_half_a_second(*state, "Fox", "Run", 60);
    for (uint32_t rate = 24; rate <= 144; rate += 120) {
        const seam_box3 box = after_half_a_second(*state, "Fox", "Run", rate);
        assert_vec3_near(box.low, usual.low.x, usual.low.y, usual.low.z, 0.01);
        assert_vec3_near(box.high, usual.high.x, usual.high.y, usual.high.z, 0.01);
    }
    assert_true(fabsf(after_half_a_second(*state, "Fox", "Walk", 60).high.z - usual.high.z) > 1);
}

/// How far a clip has lifted the one part that it moves, at a time.
static float lift_at(render_rig *rig, const char *clip, float time)
{
    const seam_model model = show_sample(rig, "InterpolationTest");
    float heights[2] = {0};
    for (uint32_t pass = 0; pass < 2; pass++) {
        assert_true(seam_model_set_clip(rig->renderer, model, clip,
                                        &(seam_clip_state){time * (float)pass, 1}));
        for (uint32_t i = 0; seam_model_part(rig->renderer, model, i).id != 0; i++) {
            seam_vec3 position;
            seam_mesh_get_world_position(rig->renderer, seam_model_part(rig->renderer, model, i),
                                         &position);
            heights[pass] += position.y;
        }
    }
    return heights[1] - heights[0];
}

static void step_linear_and_cubic_stay_distinct(void **state)
{
    // Each rises to 10 at its second key: from 6.621 and 6.640 at 5/12 s, where these two have it.
    const float quarter = 5.0F / 12 / 4;
    assert_near(lift_at(*state, "Step Translation", quarter), 0, 1e-4);
    assert_near(lift_at(*state, "Linear Translation", quarter), 3.379 / 4, 1e-3);
    // With level ends, a cubic is 3t^2 - 2t^3.
    assert_near(lift_at(*state, "CubicSpline Translation", quarter), 3.360 * 5 / 32, 1e-3);
}

/// Across the fox, through the middle of its left forearm as that is now.
static seam_ray through_the_leg(const render_rig *rig, seam_model fox)
{
    seam_vec3 elbow;
    seam_vec3 wrist;
    seam_mesh_get_world_position(
        rig->renderer, seam_model_find_node(rig->renderer, fox, "b_LeftForeArm_010"), &elbow);
    seam_mesh_get_world_position(
        rig->renderer, seam_model_find_node(rig->renderer, fox, "b_LeftHand_011"), &wrist);
    const seam_vec3 middle = seam_vec3_lerp(elbow, wrist, 0.5F);
    return (seam_ray){{100, middle.y, middle.z}, {-1, 0, 0}};
}

static void a_ray_finds_the_foxs_leg_where_it_is_drawn(void **state)
{
    render_rig *rig = *state;
    const seam_model fox = show_sample(rig, "Fox");
    const seam_ray at_rest = through_the_leg(rig, fox);
    seam_hit hit;
    assert_true(seam_renderer_cast_ray(rig->renderer, at_rest, NULL, &hit));
    seam_model_set_clip(rig->renderer, fox, "Run", &(seam_clip_state){0.1F, 1});
    assert_false(seam_renderer_cast_ray(rig->renderer, at_rest, NULL, &hit));
    assert_true(seam_renderer_cast_ray(rig->renderer, through_the_leg(rig, fox), NULL, &hit));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_mistake_is_named_with_its_place),
        rig_test(missing_truncated_and_untextured_can_be_told_apart),
        rig_test(a_mark_crlf_and_a_decimal_comma_locale_change_nothing),
        rig_test(quantized_positions_and_matrices_are_read),
        rig_test(clones_share_their_geometry_and_batch),
        rig_test(any_pose_survives_a_trip_through_its_matrix),
        rig_test(the_pose_does_not_depend_on_the_frame_rate),
        rig_test(step_linear_and_cubic_stay_distinct),
        rig_test(a_ray_finds_the_foxs_leg_where_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
