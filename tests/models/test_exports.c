// What exporters write besides plain glTF: materials, lights, numbers that are none, other formats.
#include "models.h"

#include "assets/internal.h"

#include <math.h>

#define NODE "'nodes': [{'mesh': 0}], "
#define MATERIAL(members) SQUARE ", 'materials': [{" members "}]"
#define MATT MATERIAL("'pbrMetallicRoughness': {'metallicFactor': 0}")
#define TWO_TEXTURES                                                                               \
    ", 'textures': [{'source': 0, 'sampler': 0}, {'source': 1, 'sampler': 0}], 'samplers': "       \
    "[{'magFilter': 9728}], 'images': [{'uri': 'a.png'}, {'uri': 'b.png'}]"
#define FROM_THE_FRONT "'ArcCamera': {'alpha': 1.5708, 'beta': 1.5708, 'distance': 2}"

static void write_two_texels(const char *name, const uint8_t pixels[8])
{
    seam_bytes png;
    assert_true(seam_png_encode(pixels, 2, 1, NULL, &png, NULL));
    assert_true(seam_file_write(test_scratch_path(name), png.data, png.size, NULL));
    seam_free(NULL, png.data);
}

static seam_gltf_material read_material(const test_arena *arena, const char *members)
{
    seam_model_file *file = open_model(arena, write_gltf("", members));
    assert_string_equal(seam_model_file_error(file)->message, "");
    const seam_gltf_material material = seam_model_file_content(file)->materials[0];
    seam_model_file_close(file);
    return material;
}

static void what_only_changes_the_look_is_neither_refused_nor_named(void **state)
{
#define LOOKS                                                                                      \
    "['KHR_materials_clearcoat', 'KHR_materials_iridescence', 'KHR_materials_specular', "          \
    "'KHR_materials_variants', 'KHR_lights_punctual', 'KHR_animation_pointer', 'KHR_xmp_json_ld']"
    const seam_gltf_material coated = read_material(
        *state,
        "'extensionsRequired': " LOOKS ", 'extensionsUsed': " LOOKS
        ", 'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions': "
        "{'KHR_materials_clearcoat': {'clearcoatFactor': 1, 'clearcoatRoughnessFactor': 0.25}}}]");
    assert_near(coated.roughness, 0.25, 1e-6);
    const seam_gltf_material dull =
        read_material(*state, "'extensionsUsed': ['KHR_texture_basisu'], 'materials': "
                              "[{'pbrMetallicRoughness': {'metallicFactor': 0, "
                              "'roughnessFactor': 0.1}, 'extensions': {'KHR_materials_specular': "
                              "{'specularFactor': 0}}}]");
    assert_near(dull.roughness, 1, 1e-6);
}

static void specular_and_glossiness_come_back_as_the_metal_that_they_were_made_from(void **state)
{
    seam_random random = {11};
    for (uint32_t round = 0; round < 100; round++) {
        const float metal = round < 2 ? (float)round : seam_random_between(&random, 0, 1);
        float base[3];
        float specular[3];
        for (uint32_t i = 0; i < 3; i++) {
            base[i] = seam_random_between(&random, 0.2F, 0.95F);
            specular[i] = 0.04F + (base[i] - 0.04F) * metal;
        }
        const float share =
            0.96F * (1 - metal) / (1 - fmaxf(specular[0], fmaxf(specular[1], specular[2])));
        char text[512];
        snprintf(text, sizeof text,
                 "'materials': [{'extensions': {'KHR_materials_pbrSpecularGlossiness': "
                 "{'glossinessFactor': "
                 "0.75, 'diffuseFactor': [%f, %f, %f, 0.5], 'specularFactor': [%f, %f, %f]}}}]",
                 base[0] * share, base[1] * share, base[2] * share, specular[0], specular[1],
                 specular[2]);
        const seam_gltf_material found = read_material(*state, text);
        assert_near(found.metallic, metal, 1e-3);
        assert_near(found.roughness, 0.25, 1e-6);
        const seam_rgba color = found.base_color;
        assert_vec3_near(seam_vec3_make(color.r, color.g, color.b), base[0], base[1], base[2],
                         1e-3);
        assert_near(color.a, 0.5, 0);
    }
}

static void their_maps_are_converted_texel_by_texel(void **state)
{
    // Red plastic, which reflects 0.04, and then polished gold.
    write_two_texels("a.png", (const uint8_t[]){200, 0, 0, 255, 0, 0, 0, 255});
    write_two_texels("b.png", (const uint8_t[]){56, 56, 56, 55, 255, 226, 155, 255});
    seam_model_file *file = open_model(
        *state,
        write_gltf(
            "",
            MATERIAL("'extensions': {'KHR_materials_pbrSpecularGlossiness': {"
                     "'diffuseTexture': {'index': 0}, 'specularGlossinessTexture': {'index': 1}}}")
                TWO_TEXTURES));
    const seam_gltf *content = seam_model_file_content(file);
    const seam_gltf_map *maps = content->materials[0].maps;
    assert_memory_equal(content->textures[maps[SEAM_GLTF_ALBEDO].texture].image.pixels,
                        ((const uint8_t[]){200, 0, 0, 255, 255, 226, 155, 255}), 8);
    assert_memory_equal(content->textures[maps[SEAM_GLTF_ROUGHNESS].texture].image.pixels,
                        ((const uint8_t[]){255, 200, 0, 255, 255, 0, 255, 255}), 8);
    assert_null(content->textures[0].image.pixels);
    seam_model_file_close(file);
}

static void glass_is_seen_through_where_its_map_says(void **state)
{
    test_arena *arena = *state;
    // The alpha of an opaque material's map means nothing.
    write_two_texels("a.png", (const uint8_t[]){255, 255, 255, 0, 255, 255, 255, 0});
    write_two_texels("b.png", (const uint8_t[]){255, 0, 0, 255, 0, 0, 0, 255});
    write_gltf("",
               NODE MATERIAL("'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0, "
                             "'baseColorTexture': {'index': 0}}, "
                             "'extensions': {'KHR_materials_transmission': {'transmissionFactor': "
                             "1, 'transmissionTexture': {'index': 1}}}") TWO_TEXTURES);
    arena_load(arena, ENTITY("It", "'Mesh': {'src': 'model.gltf'}") ENTITY("Eye", FROM_THE_FRONT));
    seam_renderer_set_clear_color(arena->renderer, (seam_rgba){0, 0, 0, 1});
    const seam_vec3 on_black[] = {shown_at(arena, 0.25F), shown_at(arena, 0.75F)};
    seam_renderer_set_clear_color(arena->renderer, (seam_rgba){0, 1, 0, 1});
    assert_near(shown_at(arena, 0.25F).y - on_black[0].y, 0.8 * 255, 2);
    assert_near(shown_at(arena, 0.75F).y - on_black[1].y, 0, 0);
}

// ---- Lights ----

#define LIT(node, light)                                                                           \
    "'nodes': [{'mesh': 0}, {'name': 'Lamp', " node                                                \
    "'extensions': {'KHR_lights_punctual': {'light': 0}}}], " MATT                                 \
    ", 'extensions': {'KHR_lights_punctual': {'lights': [{" light "}]}}"

static void a_sun_lights_alike_in_blenders_units_and_in_none(void **state)
{
    test_arena *arena = *state;
    const char *const generators[] = {"", "Khronos glTF Blender I/O v4.2.57",
                                      "Khronos glTF Blender I/O v4.2.57"};
    const char *const files[] = {LIT("", "'type': 'directional', 'intensity': 1.5708"),
                                 LIT("", "'type': 'directional', 'intensity': 1.5708"),
                                 LIT("", "'type': 'directional', 'intensity': 1072.85")};
    arena_load(arena, ENTITY("Eye", FROM_THE_FRONT));
    for (uint32_t i = 0; i < SEAM_COUNT(files); i++) {
        seam_model_file *file = open_model(arena, write_gltf(generators[i], files[i]));
        const seam_model model = seam_model_create(arena->renderer, &(seam_model_desc){file});
        // Half of white in linear light is 188 on the screen. The highlight takes and gives a
        // little.
        assert_vec3_near(shown_at(arena, 0.5F), 186, 186, 186, 4);
        seam_model_destroy(arena->renderer, model);
        seam_model_file_close(file);
    }
}

static void a_lamp_follows_its_model_and_adds_to_the_usual_light(void **state)
{
    test_arena *arena = *state;
    write_gltf("",
               LIT("'translation': [0, 0, 1], ", "'type': 'spot', 'color': [1, 0, 0], 'intensity': "
                                                 "12.566, 'spot': {'outerConeAngle': 0.5}"));
    arena_load(arena, ENTITY("It", "'Mesh': {'src': 'model.gltf', 'scale': 0.5, 'position': [1, 0, "
                                   "0], 'rotation': [0, 1.5707963, 0]}"));
    arena_run(arena, 1);
    const seam_frame *frame = arena_frame(arena);
    assert_int_equal(frame->light_count, 3);
    assert_vec3_near(frame->lights[2].position, 1.5F, 0, 0, 1e-5);
    assert_vec3_near(frame->lights[2].to_light, 1, 0, 0, 1e-5);
    assert_near(frame->lights[2].range, 2, 1e-3);
    assert_near(frame->lights[2].cone_cosine, cos(0.5), 1e-5);
    assert_near(frame->lights[2].diffuse.r + frame->lights[2].diffuse.g, 1, 1e-5);

    arena_emit(arena, "mesh.visible.set", "It", &(seam_visible_payload){false});
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->light_count, 2);
    seam_mesh_model *mesh = arena_edit(arena, "It", &seam_mesh_model_type);
    mesh->visible = mesh->no_lights = true;
    arena_run(arena, 1);
    assert_int_equal(arena_frame(arena)->light_count, 2);
}

static void a_node_that_the_file_hides_is_hidden_until_it_is_shown(void **state)
{
    test_arena *arena = *state;
    write_gltf("", "'nodes': [{'mesh': 0}, {'name': 'Spare', 'children': [2], 'extensions': "
                   "{'KHR_node_visibility': {'visible': false}}}, {'mesh': 0}], " MATT);
    arena_load(arena, ENTITY("It", "'Mesh': {'src': 'model.gltf'}"));
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 1);
    const seam_model model = seam_entity_model(arena->world, arena_entity(arena, "It"));
    seam_mesh_set_visible(arena->renderer, seam_model_find_node(arena->renderer, model, "Spare"),
                          true);
    arena_run(arena, 1);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 2);
}

// ---- Numbers that are none, and other formats ----

static void a_vertex_with_no_weight_follows_a_joint_and_one_with_no_place_is_left_out(void **state)
{
    test_arena *arena = *state;
    const float numbers[] = {0,   0,   0, 1, 0, 0, 0, 1, 0, 5, 5, 5, NAN, 0,
                             0,   6,   5, 5, 1, 0, 0, 0, 1, 0, 0, 0, NAN, NAN,
                             NAN, NAN, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0,   0};
    assert_true(seam_file_write(test_scratch_path("nan.bin"), numbers, sizeof numbers, NULL));
    seam_model_file *file = open_model(
        arena,
        write_gltf(
            "",
            "'nodes': [{'mesh': 0, 'skin': 0}, {'translation': [0, 10, 0]}], 'skins': [{'joints': "
            "[1]}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': "
            "2}}]}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'},"
            "{'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 6, 'type': "
            "'VEC4'},"
            "{'componentType': 5121, 'count': 6, 'type': 'VEC4'}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 168}], 'buffers': [{'uri': 'nan.bin', "
            "'byteLength': 168}]"));
    const seam_model model = seam_model_create(arena->renderer, &(seam_model_desc){file});
    seam_box3 box = {0};
    assert_true(
        seam_mesh_get_world_bounds(arena->renderer, seam_model_mesh(arena->renderer, model), &box));
    assert_vec3_near(box.low, 0, 10, 0, 1e-6);
    assert_vec3_near(box.high, 1, 11, 0, 1e-6);
    assert_contains(arena->probe.log, "accessors[0]: element 4 is not a finite number");
    assert_contains(arena->probe.log, "accessors[1]: element 2 is not a finite number");
    arena->probe.log[0] = '\0';
    seam_model_file_close(file);
}

static void another_format_is_named_with_how_to_convert_it(void **state)
{
    const char *const cases[][4] = {
        {"ship.OBJ", "# Blender 4.2\nv 0 0 0\n", "a Wavefront OBJ file", "assimp export"},
        {"ship.fbx", "; FBX 7.4.0 project file", "an FBX file", "assimp export"},
        {"renamed.glb", "Kaydara FBX Binary  ", "an FBX file", "assimp export"},
        {"ship.vox", "VOX \x96", "a MagicaVoxel VOX file", "export it as OBJ"},
        {"ship.blend", "\x28\xb5\x2f\xfd", "a Blender file", "File > Export"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        seam_model_file *file = open_model(*state, test_write_file(cases[i][0], cases[i][1]));
        assert_contains(seam_model_file_error(file)->message, cases[i][2]);
        assert_contains(seam_model_file_error(file)->message, cases[i][3]);
        seam_model_file_close(file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(what_only_changes_the_look_is_neither_refused_nor_named),
        ARENA_TEST(specular_and_glossiness_come_back_as_the_metal_that_they_were_made_from),
        ARENA_TEST(their_maps_are_converted_texel_by_texel),
        STUDIO_TEST(glass_is_seen_through_where_its_map_says),
        STUDIO_TEST(a_sun_lights_alike_in_blenders_units_and_in_none),
        ARENA_TEST(a_lamp_follows_its_model_and_adds_to_the_usual_light),
        ARENA_TEST(a_node_that_the_file_hides_is_hidden_until_it_is_shown),
        ARENA_TEST(a_vertex_with_no_weight_follows_a_joint_and_one_with_no_place_is_left_out),
        ARENA_TEST(another_format_is_named_with_how_to_convert_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
