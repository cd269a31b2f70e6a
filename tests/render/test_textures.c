// Textures: bad input, memory, and adapters that lack them.
#include "rig.h"

#include <math.h>

static const uint8_t texels[4 * 4 * 4] = {0};

static seam_material with_albedo(seam_texture texture)
{
    seam_material material = seam_material_defaults();
    material.maps[SEAM_MAP_ALBEDO].texture = texture;
    return material;
}

static void bad_input_is_refused_by_name(void **state)
{
    render_rig *rig = *state;
    seam_renderer *renderer = rig->renderer;
    const seam_texture_desc bad[] = {
        {"a"}, {"a", 0, 4, texels}, {"a", 99999, 1, texels}, {"a", .encoded = "GIF8", 4}};
    for (uint32_t i = 0; i < SEAM_COUNT(bad); i++) {
        assert_int_equal(seam_texture_create(renderer, &bad[i]).id, 0);
    }
    assert_int_equal(seam_texture_create(renderer, NULL).id, 0);
    const seam_texture texture =
        seam_texture_create(renderer, &(seam_texture_desc){"a", 4, 2, texels});
    assert_false(seam_texture_replace(renderer, texture, &bad[3]));
    assert_false(seam_texture_update(renderer, texture, (seam_pixel_rect){3, 0, 2, 1}, texels, 0));
    assert_false(
        seam_texture_update(renderer, texture, (seam_pixel_rect){1, 1, 1, UINT32_MAX}, texels, 0));
    assert_false(seam_texture_update(renderer, texture, (seam_pixel_rect){0}, texels, 15));
    seam_material material = with_albedo(texture);
    material.maps[SEAM_MAP_ALBEDO].rotation = NAN;
    assert_int_equal(seam_mesh_create(renderer, NULL, &material).id, 0);
    assert_int_equal(rig->probe.errors, 10);
    assert_contains(rig->probe.log, "not within 4 x 2 texels");

    uint32_t width = 0;
    uint32_t height = 0;
    assert_true(seam_texture_get_size(renderer, texture, &width, &height));
    assert_true(width == 4 && height == 2);
}

static void a_texture_that_changes_often_updates_without_allocating(void **state)
{
    render_rig *rig = *state;
    const seam_material material = with_albedo(seam_texture_create(
        rig->renderer, &(seam_texture_desc){NULL, 4, 4, texels, .changes_often = true}));
    seam_mesh_set_material(rig->renderer, rig_add(rig, SEAM_PRIMITIVE_BOX, (seam_vec3){0}),
                           &material);
    rig_draw(rig);
    const size_t before = rig->probe.allocations;
    assert_true(seam_texture_update(rig->renderer, material.maps[0].texture, (seam_pixel_rect){0},
                                    texels, 0));
    rig_draw(rig);
    assert_int_equal(rig->probe.allocations, before);
}

/// Makes a textured mesh of each shape in turn, and frees it all.
static bool use_a_texture(seam_renderer *renderer, uint32_t round)
{
    const seam_shape shape = seam_shape_defaults((seam_primitive)(round % 9));
    const seam_mesh mesh = seam_mesh_create(renderer, &shape, NULL);
    const seam_texture texture =
        seam_texture_create(renderer, &(seam_texture_desc){"key", 4, 4, texels});
    seam_material material = with_albedo(texture);
    material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    material.maps[SEAM_MAP_NORMAL].texture = texture;
    const bool used =
        mesh.id != 0 && texture.id != 0 && seam_mesh_set_material(renderer, mesh, &material) &&
        seam_texture_replace(renderer, texture, &(seam_texture_desc){NULL, 2, 8, texels}) &&
        seam_renderer_draw(renderer);
    seam_texture_destroy(renderer, texture);
    seam_mesh_destroy(renderer, mesh);
    assert_int_equal(seam_texture_find(renderer, "key").id, 0);
    return used;
}

static void making_and_freeing_keeps_memory_flat(void **state)
{
    render_rig *rig = *state;
    size_t warmed = 0;
    for (uint32_t round = 0; round < 9 * 13; round++) {
        assert_true(use_a_texture(rig->renderer, round));
        warmed = round == 17 ? rig->probe.live_bytes : warmed;
    }
    assert_int_equal(rig->probe.live_bytes, warmed);
}

static void any_allocation_may_fail(void **state)
{
    for (size_t failing = 1;; failing++) {
        render_rig *rig = *state;
        rig->probe.fail_at = rig->probe.allocations + failing;
        const bool used = use_a_texture(rig->renderer, SEAM_PRIMITIVE_CYLINDER);
        assert_int_equal(used, !test_probe_failed(&rig->probe));
        if (used) {
            return;
        }
        assert_true(use_a_texture(rig->renderer, SEAM_PRIMITIVE_CYLINDER));
        rig_close(state);
        rig_open(state);
    }
}

static void claim_nothing(void *self, seam_render_capabilities *capabilities)
{
}

static void an_adapter_without_textures_is_never_given_one(void **state)
{
    seam_render_adapter bare = *seam_mock_adapter();
    bare.get_capabilities = claim_nothing;
    bare.set_texture = NULL;
    test_probe probe = {0};
    seam_renderer *renderer =
        seam_renderer_create(&(seam_renderer_desc){&bare, test_context(&probe)}, NULL);
    assert_true(use_a_texture(renderer, 0));
    assert_contains(probe.log, "lacks textures");
    assert_contains(probe.log, "lacks metallic-roughness");
    seam_renderer_destroy(renderer);
}

static uint32_t count_textures(render_rig *rig)
{
    rig_draw(rig);
    return seam_mock_inspect(rig->renderer).textures;
}

static void labels_that_look_alike_share_one_texture(void **state)
{
    render_rig *rig = *state;
    seam_label_desc desc = seam_label_defaults("OPEN");
    seam_label labels[20];
    for (uint32_t i = 0; i < SEAM_COUNT(labels); i++) {
        desc.color.r = (float)i / SEAM_COUNT(labels); // With no plate, this only tints.
        labels[i] = seam_label_create(rig->renderer, &desc);
    }
    assert_int_equal(count_textures(rig), 1);

    seam_label_set_text(rig->renderer, labels[0], "SHUT");
    desc.font_size /= 2;
    seam_label_set(rig->renderer, labels[1], &desc);
    assert_int_equal(count_textures(rig), 3);
    assert_true(seam_label_get(rig->renderer, labels[2], &desc));
    assert_string_equal(desc.text, "OPEN");

    for (uint32_t i = 0; i + 1 < SEAM_COUNT(labels); i++) {
        seam_label_destroy(rig->renderer, labels[i]);
    }
    assert_int_equal(count_textures(rig), 1);
    seam_label_destroy(rig->renderer, labels[SEAM_COUNT(labels) - 1]);
    assert_int_equal(count_textures(rig), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(bad_input_is_refused_by_name),
        rig_test(a_texture_that_changes_often_updates_without_allocating),
        rig_test(making_and_freeing_keeps_memory_flat),
        rig_test(labels_that_look_alike_share_one_texture),
        rig_test(any_allocation_may_fail),
        cmocka_unit_test(an_adapter_without_textures_is_never_given_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
