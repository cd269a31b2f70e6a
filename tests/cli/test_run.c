// seam run, with no window.
#include "program.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COURTYARD source_path("examples/courtyard/scene.json")

static void shoot(const char *scene, const char *renderer, const char *picture)
{
    assert_done(SEAM("run", scene, "--renderer", renderer, "--headless", "--size", "480x270",
                     "--frames", "1", "--screenshot", test_scratch_path(picture)));
}

static void check_renderers_agree(const char *scene)
{
    shoot(scene, "soft", "soft.png");
    shoot(scene, "gl", "gl.png");
    assert_pictures_agree(test_scratch_path("soft.png"), test_scratch_path("gl.png"), 2);

    // Each of these scenes has something in the middle that differs from its corner.
    seam_image picture = read_picture(test_scratch_path("soft.png"));
    assert_true(abs(brightness_at(&picture, 240, 120) - brightness_at(&picture, 1, 1)) > 30);
    seam_image_release(&picture, NULL);
}

static void soft_and_gl_draw_the_example_alike(void **state)
{
    char scene[4096];
    snprintf(scene, sizeof scene, "%s", COURTYARD);
    check_renderers_agree(scene);
}

static void soft_and_gl_draw_the_samples_alike(void **state)
{
    static const char *const names[] = {"template-game", "doc-hello", "doc-nameless",
                                        "scaffold-level1-e530a4a"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        char scene[4096];
        snprintf(scene, sizeof scene, "%s/%s.json", test_sample_path("scenes"), names[i]);
        check_renderers_agree(scene);
    }
}

static void the_templates_capsule_has_its_shadow(void **state)
{
    static const char *const renderers[] = {"soft", "gl"};
    for (uint32_t i = 0; i < SEAM_COUNT(renderers); i++) {
        shoot(test_sample_path("scenes/template-game.json"), renderers[i], "shadow.png");
        seam_image picture = read_picture(test_scratch_path("shadow.png"));
        assert_true(brightness_at(&picture, 275, 141) < 0.7 * brightness_at(&picture, 205, 141));
        seam_image_release(&picture, NULL);
    }
}

static void the_same_input_gives_the_same_dump_under_every_renderer(void **state)
{
    static const char *const renderers[] = {"mock", "soft", "gl"};
    char *first = NULL;
    for (uint32_t i = 0; i < SEAM_COUNT(renderers); i++) {
        const char *input = test_write_file("input.txt", "0 move 0 0\n2 down KeyW\n3 press left\n"
                                                         "4 move 70 9\n9 wheel 2\n12 down KeyA\n");
        const program_result result =
            SEAM("run", COURTYARD, "--renderer", renderers[i], "--headless", "--size", "64x36",
                 "--frames", "30", "--input", input, "--dump", "-");
        assert_done(result);
        assert_string_equal(result.errors, "");
        assert_true(dumped_numbers(result.output, "\"Camera\"", "\"alpha").x > 1.5F);
        first = first != NULL ? first : strdup(result.output);
        assert_string_equal(result.output, first);
    }
    free(first);
}

static void holding_w_for_sixty_steps_walks_six_units(void **state)
{
    const program_result result =
        SEAM("run", test_sample_path("scenes/template-game.json"), "--renderer=mock", "--frames=60",
             "--input", test_write_file("input.txt", "0 down KeyW\n"), "--dump", "-");
    assert_done(result);
    seam_vec3 position = dumped_numbers(result.output, "\"Hero\"", "\"position");
    assert_true(position.y == 1);
    position.y = 0;
    assert_near(seam_vec3_length(position), 6, 1e-4);
}

static void six_hundred_steps_need_no_display_and_always_look_the_same(void **state)
{
    static const char *const runs[][2] = {{"1", "one.png"}, {"3", "three.png"}};
    for (uint32_t i = 0; i < SEAM_COUNT(runs); i++) {
        assert_done(PROGRAM("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", built_path("seam"),
                            "run", COURTYARD, "--renderer", "soft", "--headless", "--size", "64x36",
                            "--frames", "600", "--threads", runs[i][0], "--input",
                            source_path("examples/courtyard/walk.txt"), "--screenshot",
                            test_scratch_path(runs[i][1])));
    }
    assert_done(PROGRAM("cmp", test_scratch_path("one.png"), test_scratch_path("three.png")));
}

static void a_recording_keeps_the_input_and_the_seed(void **state)
{
    assert_done(SEAM("run", COURTYARD, "--renderer", "mock", "--frames", "9", "--input",
                     test_write_file("input.txt", "seed 42\n3 down KeyW\n"), "--record",
                     test_scratch_path("recorded.txt")));
    assert_string_equal(read_text(test_scratch_path("recorded.txt")),
                        "version 1\nseed 42\n3 down KeyW\n");
}

static void stats_are_printed_at_the_end(void **state)
{
    const program_result result =
        SEAM("run", COURTYARD, "--renderer", "mock", "--frames", "7", "--stats");
    assert_done(result);
    assert_contains(result.errors, "7 frames: median ");
}

static void bad_input_is_placed_and_exits_with_one(void **state)
{
    const char *broken = test_write_file("broken.json", "{\n  \"entities\": {\n    \"A\" {}\n}}");
    program_result result = SEAM("run", broken);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "broken.json:3:9: error: ");

    result = SEAM("run", "nowhere.json", "--headless");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "nowhere.json");
    assert_contains(result.errors, "No such file");

    result = SEAM("run", COURTYARD, "--headless", "--input",
                  test_write_file("input.txt", "0 down KeyW\n1 dwon KeyA\n"));
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "input.txt:2:3: error: ");

    result = SEAM("run", COURTYARD, "--renderer", "mock", "--screenshot", "never.png");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "makes no pixels");

    result = SEAM("run", COURTYARD, "--renderer", "mock", "--frames", "0", "--dump", "/dev/full");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "No space left");
}

static void wrong_usage_exits_with_two(void **state)
{
    static const char *const cases[][3] = {
        {"--frames", "-1", "--frames takes a whole number"},
        {"--frames", "99999999999999999999", "--frames takes a whole number"},
        {"--size", "640", "as in 1280x720"},
        {"--size", "0x10", "as in 1280x720"},
        {"--threads", "0", "from 1 to"},
        {"--renderer", "vulkan", "no renderer \"vulkan\""},
        {"--headles", NULL, "did you mean \"--headless\""},
        {"--dump", "--headless", "--dump needs a value"},
        {"second.json", NULL, "one argument too many"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        const program_result result = SEAM("run", COURTYARD, cases[i][0], cases[i][1]);
        assert_int_equal(result.status, 2);
        assert_contains(result.errors, cases[i][2]);
    }
    assert_int_equal(SEAM("run").status, 2);
    assert_int_equal(SEAM("fly").status, 2);
    assert_int_equal(PROGRAM(built_path("seam")).status, 2);
}

static void help_and_version_go_to_standard_output(void **state)
{
    assert_contains(SEAM("--help").output, "run SCENE");
    assert_contains(SEAM("run", "--help").output, "--screenshot FILE");
    assert_contains(SEAM("--version").output, seam_version());
}

static void an_interrupted_game_still_writes_its_dump(void **state)
{
    const char *scene = test_write_file(
        "loud.json", "{\"entities\": {\"A\": {\"components\": {\"Unknown\": {}}}}}");
    const pid_t process = program_start((const char *const[]){
        built_path("seam"), "run", scene, "--renderer", "mock", "--dump", "-", NULL});
    while (strstr(program_errors(), "Unknown") == NULL) {
        usleep(2000);
    }
    kill(process, SIGINT);
    const program_result result = program_finish(process);
    assert_done(result);
    assert_contains(result.output, "\"Unknown\"");
}

static void the_cube_example_spins_in_under_forty_lines(void **state)
{
    static const char *const runs[][2] = {{"0", "start.png"}, {"40", "later.png"}};
    for (uint32_t i = 0; i < SEAM_COUNT(runs); i++) {
        assert_done(PROGRAM(built_path("examples/cube"), "--headless", "--size", "64x36",
                            "--frames", runs[i][0], "--screenshot", test_scratch_path(runs[i][1])));
    }
    assert_int_equal(
        PROGRAM("cmp", test_scratch_path("start.png"), test_scratch_path("later.png")).status, 1);
    const program_result lines = PROGRAM("wc", "-l", source_path("examples/cube/cube.c"));
    assert_in_range(strtol(lines.output, NULL, 10), 1, 39);
}

static void a_trace_has_each_system_and_stage(void **state)
{
    const char *trace = test_scratch_path("trace.json");
    assert_done(SEAM("run", COURTYARD, "--headless", "--renderer", "soft", "--size", "64x36",
                     "--frames", "3", "--trace", trace));
    const char *count =
        "import json, sys; names = [e['name'] for e in json.load(open(sys.argv[1]))];"
        "print([names.count(n) for n in ('Frame', 'KeyboardMover', 'Cull and batch', 'Shadow "
        "map')])";
    assert_string_equal(PROGRAM("/usr/bin/python3", "-c", count, trace).output, "[3, 3, 3, 3]\n");
    const program_result full =
        SEAM("run", COURTYARD, "--renderer", "mock", "--frames", "1", "--trace", "/dev/full");
    assert_int_equal(full.status, 1);
    assert_contains(full.errors, "cannot write the trace /dev/full");
}

static void strict_fails_after_a_warning_in_play_and_check_lists_all(void **state)
{
    char scene[4096];
    snprintf(scene, sizeof scene, "%s",
             test_write_file(
                 "lost.json",
                 "{\"entities\": {\"A\": {\"components\": {\"Mesh\": {\"src\": \"lost.glb\"}}}}}"));
    assert_int_equal(SEAM("run", "--scene", scene, "--renderer=mock", "--frames=1").status, 0);
    assert_int_equal(SEAM("run", scene, "--renderer=mock", "--frames=1", "--strict").status, 1);
    assert_done(SEAM("run", scene, "--check"));

    test_write_file("lost.json", "{\"entities\": {\"A\": {\"active\": 3}, \"B\": {\"tags\": 4}}}");
    const program_result checked = SEAM("run", scene, "--check");
    assert_int_equal(checked.status, 1);
    assert_contains(checked.errors, "active");
    assert_contains(checked.errors, "tags");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soft_and_gl_draw_the_example_alike),
        cmocka_unit_test(soft_and_gl_draw_the_samples_alike),
        cmocka_unit_test(the_templates_capsule_has_its_shadow),
        cmocka_unit_test(the_same_input_gives_the_same_dump_under_every_renderer),
        cmocka_unit_test(holding_w_for_sixty_steps_walks_six_units),
        cmocka_unit_test(six_hundred_steps_need_no_display_and_always_look_the_same),
        cmocka_unit_test(a_recording_keeps_the_input_and_the_seed),
        cmocka_unit_test(stats_are_printed_at_the_end),
        cmocka_unit_test(bad_input_is_placed_and_exits_with_one),
        cmocka_unit_test(wrong_usage_exits_with_two),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(an_interrupted_game_still_writes_its_dump),
        cmocka_unit_test(the_cube_example_spins_in_under_forty_lines),
        cmocka_unit_test(a_trace_has_each_system_and_stage),
        cmocka_unit_test(strict_fails_after_a_warning_in_play_and_check_lists_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
