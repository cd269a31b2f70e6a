#include "scene/internal.h"
#include "support/support.h"

#include <seam/arcade.h>

#include <string.h>

static test_probe probe;

static void with_double_quotes(const char *text, char *result)
{
    do {
        *result++ = *text == '\'' ? '"' : *text;
    } while (*text++ != '\0');
}

/// Loads `before`, writes one value of the entity "A" back, and expects `after`.
static void check(const char *before, seam_field_path path, const char *json, const char *after)
{
    char text[1024];
    probe = (test_probe){0};
    with_double_quotes(before, text);
    const char *file = test_write_file("scene.json", text);
    seam_world *world = seam_world_create(&(seam_world_desc){test_context(&probe)}, NULL);
    seam_loader *loader = seam_loader_create(world, NULL, NULL);
    assert_true(seam_arcade_install(world, loader));
    assert_non_null(seam_loader_reload(loader, file));

    assert_true(seam_loader_write_back(loader, "A", &path, json));
    seam_bytes written;
    assert_true(seam_file_read(file, NULL, &written, NULL));
    with_double_quotes(after, text);
    assert_string_equal(written.data, text);
    assert_true(seam_loader_check(loader, file));
    assert_int_equal(probe.errors + probe.warnings, 0);
    seam_free(NULL, written.data);
    seam_world_destroy(world);
    seam_loader_destroy(loader);
    assert_int_equal(probe.live_bytes, 0);
}

static seam_field_path field(const seam_type *type, const char *name)
{
    return (seam_field_path){type, {seam_type_find_field(type, name)}};
}

#define SPEED field(&seam_spin_type, "speed")
#define A(components) "{'entities': {'A': {'components': {" components "}}}}"

static void only_the_value_changes(void **state)
{
    check("\xef\xbb\xbf// é\r\n" A("'Spin': { 'speed':1.50/* fast */, }"), SPEED, "3",
          "\xef\xbb\xbf// é\r\n" A("'Spin': { 'speed':3/* fast */, }"));
    check(A("'Spin': {'axis': [0, /* ] */ 1, // ']\n 0], 'speed': 2}"),
          field(&seam_spin_type, "axis"), "[1, 0, 0]",
          A("'Spin': {'axis': [1, 0, 0], 'speed': 2}"));
}

static void the_spelling_that_the_file_uses_is_found(void **state)
{
    check(A("'spin': {'SPEED': '2.5'}"), SPEED, "3", A("'spin': {'SPEED': 3}"));
    check(A("'ArcCamera': {'radius': 9}"), field(&seam_arc_camera_type, "distance"), "12",
          A("'ArcCamera': {'radius': 12}"));
}

static void a_new_field_is_laid_out_like_its_neighbours(void **state)
{
    check(A("'Spin': {}"), SPEED, "3", A("'Spin': {'speed': 3}"));
    check(A("'Spin': null"), SPEED, "3", A("'Spin': {'speed': 3}"));
    check(A("'Spin': { 'axis': [1, 0, 0] }"), SPEED, "3",
          A("'Spin': { 'speed': 3, 'axis': [1, 0, 0] }"));
    check(A("'Spin': { // turns\r\n\t// sideways\r\n\t'axis': [1, 0, 0]\r\n}"), SPEED, "3",
          A("'Spin': { // turns\r\n\t'speed': 3,\r\n\t// sideways\r\n\t'axis': [1, 0, 0]\r\n}"));
}

static void a_prefab_is_overridden_and_left_alone(void **state)
{
    seam_field_path alpha = field(&seam_mesh_primitive_type, "material");
    alpha.fields[1] = seam_type_find_field(alpha.fields[0]->type, "alpha");
#define PREFABS "{'prefabs': {'P': {'components': {'MeshPrimitive': {'material': {'alpha': 1}}}}}, "
    check(PREFABS "'entities': {'A': {'prefab': 'P'}}}", alpha, "0.5",
          PREFABS "'entities': {'A': {'components': {'MeshPrimitive': {'material': {'alpha': "
                  "0.5}}}, 'prefab': 'P'}}}");
}

static void a_pose_goes_where_the_file_has_it(void **state)
{
    const seam_field_path position = field(&seam_transform_type, "position");
    check(A("'PointLight': {}, 'MeshPrimitive': {'position': [1, 1, 1]}"), position, "[2, 0, 0]",
          A("'PointLight': {}, 'MeshPrimitive': {'position': [2, 0, 0]}"));
    check(A("'Transform': {}, 'MeshPrimitive': {'position': [1, 1, 1]}"), position, "[2, 0, 0]",
          A("'Transform': {'position': [2, 0, 0]}, 'MeshPrimitive': {'position': [1, 1, 1]}"));
    check(A("'MeshPrimitive': {'position': [1, 1, 1]}"), field(&seam_transform_type, "scale"),
          "[2, 2, 2]",
          A("'Transform': {'scale': [2, 2, 2], 'position': [1, 1, 1]}, "
            "'MeshPrimitive': {'position': [0, 0, 0]}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_value_changes),
        cmocka_unit_test(the_spelling_that_the_file_uses_is_found),
        cmocka_unit_test(a_new_field_is_laid_out_like_its_neighbours),
        cmocka_unit_test(a_prefab_is_overridden_and_left_alone),
        cmocka_unit_test(a_pose_goes_where_the_file_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
