// seam check, seam components and seam schema; plug-ins.
#include "program.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#define HOVERING source_path("examples/plugin/scene.json")

static const char *scene_with(const char *components)
{
    char text[512];
    snprintf(text, sizeof text, "{\"entities\": {\"E\": {\"components\": {\n%s}}}}", components);
    return test_write_file("scene.json", text);
}

static void check_goes_through_every_file(void **state)
{
    const char *other = test_write_file("other.json", "[");
    const program_result result = SEAM(
        "check", scene_with("\"MeshPrimitive\": {\"hieght\": 2, \"tessellation\": 1e9}"), other);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "scene.json:2:19: warning: entity \"E\": MeshPrimitive: unknown "
                                   "field \"hieght\"; did you mean \"height\"?");
    assert_contains(result.errors,
                    "scene.json:2:48: error: entity \"E\": MeshPrimitive.tessellation");
    assert_contains(result.errors, "other.json:1:2: error: ");
}

static void strict_makes_a_warning_fail(void **state)
{
    const char *scene = scene_with("\"Shadwo\": {}");
    assert_done(SEAM("check", scene));
    assert_int_equal(SEAM("check", "--strict", scene).status, 1);
    assert_int_equal(SEAM("check").status, 2);
}

static void components_lists_fields_defaults_and_events(void **state)
{
    const program_result result = SEAM("components", "KeyboardMover");
    assert_done(result);
    assert_contains(result.output, "faceMotion");
    assert_contains(result.output, "animation.speed.set");
    assert_contains(SEAM("components", "--plugins", built_path("plugins")).output, "Hover");
    assert_contains(SEAM("components", "ArcCamra").errors, "did you mean \"ArcCamera\"");
}

static program_result validate(const char *scene)
{
    // Debian installs the validator for its own Python, which need not be the first on the path.
    const char *uncommented = PROGRAM("/bin/sed", "/^ *\\/\\//d", scene).output;
    return PROGRAM("/usr/bin/python3", "-m", "jsonschema", "-i",
                   test_write_file("plain.json", uncommented), test_scratch_path("schema.json"));
}

static void the_examples_are_clean_and_fit_the_schema(void **state)
{
    test_write_file("schema.json", SEAM("schema", "--plugins", built_path("plugins")).output);
    glob_t scenes;
    assert_int_equal(glob(source_path("examples/*/*.json"), 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        if (strstr(scenes.gl_pathv[i], "/storm/") != NULL) {
            continue; // Its components are its program's.
        }
        assert_done(
            SEAM("check", "--strict", "--plugins", built_path("plugins"), scenes.gl_pathv[i]));
        assert_done(validate(scenes.gl_pathv[i]));
    }
    globfree(&scenes);
    assert_done(PROGRAM(built_path("examples/storm"), "--headless", "--frames", "0", "--schema",
                        test_scratch_path("schema.json")));
    assert_done(validate(source_path("examples/storm/scene.json")));
    assert_int_equal(validate(scene_with("\"MeshPrimitive\": {\"primitive\": \"blob\"}")).status,
                     1);
    assert_int_equal(validate(scene_with("\"Shadow\": {\"casts\": true}")).status, 1);
}

static void every_sample_plays_and_its_dump_round_trips(void **state)
{
    glob_t samples;
    assert_int_equal(glob(test_sample_path("scenes/*.json"), 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        assert_done(SEAM("run", samples.gl_pathv[i], "--renderer", "mock", "--frames", "2",
                         "--dump", test_scratch_path("first.json")));
        assert_done(SEAM("run", test_scratch_path("first.json"), "--renderer", "mock", "--frames",
                         "0", "--dump", test_scratch_path("second.json")));
        assert_string_equal(read_text(test_scratch_path("first.json")),
                            read_text(test_scratch_path("second.json")));
    }
    globfree(&samples);
}

// ---- Plug-ins ----

static void a_plug_in_brings_its_component_and_system(void **state)
{
    const program_result result = SEAM("run", HOVERING, "--plugins", built_path("plugins"),
                                       "--renderer", "mock", "--frames", "30", "--dump", "-");
    assert_done(result);
    assert_string_equal(result.errors, "");
    assert_near(dumped_numbers(result.output, "\"Ball\"", "\"position").y, 2.3, 1e-3);
    assert_contains(SEAM("check", HOVERING).errors, "unknown component \"Hover\"");
}

static void a_wrong_plug_in_is_refused_but_only_if_it_is_used(void **state)
{
    static const char *const cases[][2] = {
        {"\"Future\": {}", "plug-in version 3"},
        {"\"Impostor\": {}", "does not define seam_plugin_entry"},
        {"\"Misnamed\": {}", "no component named \"Misnamed\""},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        const program_result result =
            SEAM("check", scene_with(cases[i][0]), "--plugins", built_path("tests/cli/refused"));
        assert_int_equal(result.status, 1);
        assert_contains(result.errors, cases[i][1]);
    }
    assert_done(SEAM("check", scene_with(""), "--plugins", built_path("tests/cli/refused")));
}

static void a_components_name_cannot_reach_outside_the_plug_in_folder(void **state)
{
    const program_result result = SEAM("check", scene_with("\"../tests/cli/refused/Future\": {}"),
                                       "--plugins", built_path("plugins"));
    assert_done(result);
    assert_contains(result.errors, "unknown component");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_goes_through_every_file),
        cmocka_unit_test(strict_makes_a_warning_fail),
        cmocka_unit_test(components_lists_fields_defaults_and_events),
        cmocka_unit_test(the_examples_are_clean_and_fit_the_schema),
        cmocka_unit_test(every_sample_plays_and_its_dump_round_trips),
        cmocka_unit_test(a_plug_in_brings_its_component_and_system),
        cmocka_unit_test(a_wrong_plug_in_is_refused_but_only_if_it_is_used),
        cmocka_unit_test(a_components_name_cannot_reach_outside_the_plug_in_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
