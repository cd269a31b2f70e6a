// Scenes that were written for another engine, unchanged.
#include "cli/program.h"

#include <stdio.h>
#include <string.h>

static program_result play(const char *sample, const char *input, const char *frames)
{
    char name[128];
    (void)snprintf(name, sizeof name, "scenes/%s.json", sample);
    const program_result result =
        SEAM("run", test_sample_path(name), "--headless", "--renderer", "mock", "--input",
             test_write_file("input.txt", input), "--frames", frames, "--dump", "-");
    assert_done(result);
    for (const char *line = result.errors; *line != '\0'; line = strchr(line, '\n') + 1) {
        char text[1024];
        (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(line, "\n"), line);
        if (strstr(text, "cannot open the file") == NULL && strstr(text, "Debugger\"") == NULL &&
            strstr(text, "\"CabinetLink\"") == NULL &&
            strstr(text, "\"PlayerWalkAnimator\"") == NULL) {
            fail_msg("%s", text);
        }
    }
    return result;
}

static void in_the_shooter_enemies_chase_die_and_score(void **state)
{
    const char *dump =
        play("converted-top-down-shooter",
             "0 down ArrowUp\n0 down ArrowLeft\n500 up ArrowLeft\n500 down ArrowRight", "1200")
            .output;
    assert_true(dumped_numbers(dump, "\"scores\"", "\"Player").x >= 200);
    assert_vec3_near(dumped_numbers(dump, "\"Wall_E\": {", "\"position"), 19.5F, 1, 0, 0);
}

static void the_spheres_bounce_and_come_to_rest(void **state)
{
    const char *dump = play("converted-adapter-compare", "", "50").output;
    assert_true(dumped_numbers(dump, "\"Drop0\": {", "\"velocity").y > 0);
    dump = play("converted-adapter-compare", "", "600").output;
    assert_vec3_near(dumped_numbers(dump, "\"Drop3\": {", "\"position"), 3, 0.5F, 0, 0.02);
    assert_vec3_near(dumped_numbers(dump, "\"Drop3\": {", "\"velocity"), 0, 0, 0, 0);
}

static void in_the_arcade_a_walk_ends_at_the_bounds(void **state)
{
    const char *dump = play("converted-arcade-room", "0 down KeyW", "300").output;
    assert_vec3_near(dumped_numbers(dump, "\"Player\": {", "\"position"), 0, 1.7F, -4.5F, 1e-4);
}

static void a_capsule_with_a_body_walks_upright(void **state)
{
    const char *dump = play("doc-realistic-level1", "0 down KeyW\n60 up KeyW", "120").output;
    assert_vec3_near(dumped_numbers(dump, "\"Player\": {", "\"position"), -8, 1, 0, 0.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_shooter_enemies_chase_die_and_score),
        cmocka_unit_test(the_spheres_bounce_and_come_to_rest),
        cmocka_unit_test(in_the_arcade_a_walk_ends_at_the_bounds),
        cmocka_unit_test(a_capsule_with_a_body_walks_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
