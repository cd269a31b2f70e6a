// Draco and meshopt. Each pyramid is orange, 2 wide and 3 high. The Draco one has the counts from
// before compression in its accessors, as some exporters leave them.
#include "models.h"

#include "assets/internal.h"

#include <string.h>

static const char *const pyramids[] = {FIXTURES "pyramid-draco.gltf",
                                       FIXTURES "pyramid-meshopt.gltf"};

static seam_box3 bounds_of(const test_arena *arena, const char *path, bool plays)
{
    seam_model_file *file = open_model(arena, path);
    assert_string_equal(seam_model_file_error(file)->message, "");
    const seam_model model = seam_model_create(arena->renderer, &(seam_model_desc){file});
    if (plays && seam_model_file_clip(file, 0) != NULL) {
        seam_model_set_clip(arena->renderer, model, seam_model_file_clip(file, 0),
                            &(seam_clip_state){0.7F, 1});
    }
    seam_box3 box = {0};
    assert_true(
        seam_mesh_get_world_bounds(arena->renderer, seam_model_mesh(arena->renderer, model), &box));
    seam_model_file_close(file);
    return box;
}

static void each_has_its_shape_and_its_colour(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(pyramids); i++) {
        const seam_box3 box = bounds_of(*state, pyramids[i], false);
        assert_vec3_near(box.low, -1, 0, -1, 1e-3);
        assert_vec3_near(box.high, 1, 3, 1, 1e-3);
        seam_model_file *file = open_model(*state, pyramids[i]);
        const seam_gltf_primitive *primitive = seam_model_file_content(file)->primitives;
        assert_int_equal(primitive->index_count, 12);
        for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
            assert_near(primitive->colors[vertex].g, 0.2, 1e-6);
        }
        seam_model_file_close(file);
    }
}

static void without_a_decoder_it_says_what_to_do(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(pyramids); i++) {
        seam_error error;
        assert_false(
            seam_asset_file_check(&(seam_asset_file_desc){pyramids[i], SEAM_ASSET_MODEL}, &error));
        assert_contains(error.message, i == 0 ? "no decoder for Draco" : "no decoder for meshopt");
        assert_contains(error.message, "gltf-transform copy");
    }
}

static const char *write_changed(const char *path, const char *old, const char *replacement)
{
    seam_bytes bytes;
    assert_true(seam_file_read(path, NULL, &bytes, NULL));
    const char *at = strstr(bytes.data, old);
    assert_non_null(at);
    char text[4096];
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - bytes.data), bytes.data, replacement,
             at + strlen(old));
    seam_free(NULL, bytes.data);
    return test_write_file("changed.gltf", text);
}

static void each_mistake_is_named(void **state)
{
    const struct {
        uint32_t pyramid;
        const char *old, *replacement, *message;
    } cases[] = {
        {0, "base64,RFJB", "base64,AAAA", "the Draco mesh cannot be decoded"},
        {0, "\"POSITION\":1", "\"POSITION\":7", "POSITION: the Draco mesh has no such attribute"},
        {0, "\"POSITION\":1", "\"POSITION\":0", "has 4 numbers in each element, not 3"},
        {1, "\"byteStride\":12", "\"byteStride\":260", "260 bytes do not suit the mode ATTRIBUTES"},
        {1, "\"EXPONENTIAL\"", "\"QUATERNION\"", "with the filter QUATERNION"},
        {1, "\"count\":12,\"mode\"", "\"count\":13,\"mode\"", "do not suit the mode TRIANGLES"},
        {1, "\"byteLength\":83", "\"byteLength\":70", "the meshopt data cannot be decoded"},
        {1, "\"count\":5,\"mode\"", "\"count\":4000000000,\"mode\"",
         "unpacks to more than the limit"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        seam_model_file *file = open_model(
            *state, write_changed(pyramids[cases[i].pyramid], cases[i].old, cases[i].replacement));
        assert_contains(seam_model_file_error(file)->message, cases[i].message);
        seam_model_file_close(file);
    }
}

static void damage_is_refused_or_gives_indices_in_range(void **state)
{
    test_arena *arena = *state;
    seam_random random = {3};
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 300; round++) {
        seam_bytes bytes;
        assert_true(seam_file_read(pyramids[round % 2], NULL, &bytes, NULL));
        strstr(bytes.data, "base64,")[23 + seam_random_below(&random, 165)] =
            (char)('A' + seam_random_below(&random, 26));
        seam_model_file *file = open_model(arena, test_write_file("damaged.gltf", bytes.data));
        const seam_gltf *content = seam_model_file_content(file);
        for (uint32_t i = 0; content->primitive_count > 0 && i < content->primitives->index_count;
             i++) {
            assert_true(content->primitives->indices[i] < content->primitives->vertex_count);
        }
        refused += seam_model_file_poll(file) == SEAM_LOAD_FAILED;
        seam_model_file_close(file);
        seam_free(NULL, bytes.data);
    }
    assert_in_range(refused, 10, 290);
    arena->probe.log[0] = '\0';
}

static void each_failed_allocation_is_reported(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(pyramids); i++) {
        test_probe probe = {0};
        for (size_t fail_at = 1; fail_at == 1 || test_probe_failed(&probe); fail_at++) {
            probe = (test_probe){.fail_at = fail_at};
            const seam_asset_file_desc desc = {
                pyramids[i], SEAM_ASSET_MODEL, .context = test_context(&probe),
                .mesh_decoders = seam_platform_mock_game().mesh_decoders};
            seam_error error = {0};
            seam_asset_file_check(&desc, &error);
            assert_int_equal(error.code, test_probe_failed(&probe) ? SEAM_ERROR_MEMORY : SEAM_OK);
            assert_int_equal(probe.live_bytes, 0);
        }
    }
}

static void the_samples_move_as_their_plain_models_do(void **state)
{
    const char *const pairs[][2] = {
        {"gltf-exports/Box/draco/Box.gltf", "gltf/Box/glTF-Binary/Box.glb"},
        {"gltf-exports/CesiumMan/draco/CesiumMan.gltf", "gltf/CesiumMan/glTF-Binary/CesiumMan.glb"},
        {"gltf-exports/RiggedSimple/draco/RiggedSimple.gltf",
         "gltf/RiggedSimple/glTF-Binary/RiggedSimple.glb"},
        {"gltf-exports/Fox/meshopt/Fox-gltfpack-c.glb", "gltf/Fox/glTF-Binary/Fox.glb"},
        {"gltf-exports/Fox/meshopt/Fox-gltf-transform.glb", "gltf/Fox/glTF-Binary/Fox.glb"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(pairs); i++) {
        const seam_box3 packed = bounds_of(*state, test_sample_path(pairs[i][0]), true);
        const seam_box3 plain = bounds_of(*state, test_sample_path(pairs[i][1]), true);
        const float slack = seam_vec3_length(seam_vec3_subtract(plain.high, plain.low)) / 500;
        assert_vec3_near(packed.low, plain.low.x, plain.low.y, plain.low.z, slack);
        assert_vec3_near(packed.high, plain.high.x, plain.high.y, plain.high.z, slack);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_has_its_shape_and_its_colour),
        cmocka_unit_test(without_a_decoder_it_says_what_to_do),
        STUDIO_TEST(each_mistake_is_named),
        STUDIO_TEST(damage_is_refused_or_gives_indices_in_range),
        cmocka_unit_test(each_failed_allocation_is_reported),
        STUDIO_TEST(the_samples_move_as_their_plain_models_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
