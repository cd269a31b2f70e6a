// The files that a run writes, against those that it reads.
#include "project.h"

#include <string.h>
#include <unistd.h>

#define QUICKLY "--renderer=soft", "--headless", "--size=16x16", "--threads=1", "--frames=1"
#define RUN(...) SEAM("run", "game/scene.json", QUICKLY, __VA_ARGS__)

static const char *const options[] = {"--record", "--dump", "--schema", "--screenshot", "--trace"};
static const char is_input[] = "is not written: this file is one of the run's inputs";

static void write_level(void)
{
    write_json("game/scene.json",
               "{'entities': {'A': {'components': {'Mesh': {'src': 'sail.gltf'}}}},"
               " 'prefabs': {'Unused': {'components': {'Sound': {'src': 'coin.wav'}}}}}");
    write_json("input.txt", "0 down KeyW\n");
}

static void no_output_replaces_an_input_by_any_name(void **state)
{
    write_level();
    shell("ln -s game/scene.json soft; ln game/scene.json hard; ln -s game folder;"
          "mkdir plugins; echo code > plugins/Later.so");
    static const char *const inputs[] = {
        "game/scene.json",
        "private/../game/./scene.json",
        "soft",
        "hard",
        "folder/scene.json",
        "input.txt",
        "game/sail.gltf",
        "game/sail.bin",
        "game/sail.png",
        "game/coin.wav",
        "plugins/Later.so",
    };
    char before[64];
    snprintf(before, sizeof before, "%s", digest());
    // Each input meets two of the options, and each option several inputs.
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(inputs); i++) {
        const char *option = options[i % SEAM_COUNT(options)];
        const char *bystander = strcmp(option, "--trace") != 0 ? "--trace" : "--dump";
        assert_refused(RUN("--input=input.txt", "--plugins=plugins", bystander, "bystander", option,
                           inputs[i / 2]),
                       is_input);
        assert_string_equal(digest(), before);
    }
    assert_refused(SEAM("view", "game/sail.gltf", QUICKLY, "--dump", "game/sail.gltf"), is_input);
    assert_refused(SEAM("view", "game/sail.gltf", QUICKLY, "--screenshot", "game/sail.png"),
                   is_input);
    assert_refused(PROGRAM("sh", "-c",
                           "\"$0\" run hard --renderer=mock --frames=0 --dump - >> soft",
                           built_path("seam")),
                   is_input);
    assert_string_equal(digest(), before);
}

static void a_program_does_not_replace_itself(void **state)
{
    write_level();
    assert_done(PROGRAM("cp", built_path("seam"), "player"));
    assert_refused(PROGRAM("./player", "run", "game/scene.json", QUICKLY, "--dump", "player"),
                   is_input);
    assert_done(PROGRAM("cmp", built_path("seam"), "player"));
}

static void no_output_replaces_another(void **state)
{
    write_level();
    shell("echo old > old; ln old hard; ln -s new dangling");
    static const char *const pairs[][2] = {
        {"new", "new"}, {"new", "game/../new"}, {"dangling", "new"}, {"old", "hard"},
        {"-", "-"},     {"-", "/dev/stdout"},
    };
    char before[64];
    snprintf(before, sizeof before, "%s", digest());
    for (uint32_t i = 0; i < SEAM_COUNT(pairs); i++) {
        const program_result result = RUN(options[i % SEAM_COUNT(options)], pairs[i][0],
                                          options[(i + 1) % SEAM_COUNT(options)], pairs[i][1]);
        assert_refused(result, "it goes to the same place as --");
        assert_string_equal(result.output, "");
        assert_string_equal(digest(), before);
    }
}

/// With no --frames, a run that is not refused would never end.
static void an_output_that_cannot_be_written_is_refused_before_playing(void **state)
{
    write_level();
    for (uint32_t i = 0; i < SEAM_COUNT(options); i++) {
        assert_refused(SEAM("run", "game/scene.json", "--headless", options[i], "absent/file"),
                       "cannot write the file: No such file or directory");
    }
    assert_refused(SEAM("run", "game/scene.json", "--headless", "--dump", "game"),
                   "Is a directory");
}

static void devices_standard_output_and_earlier_results_can_be_written(void **state)
{
    static const char *const starts[] = {"version 1\n", "{\n", "{\n", "\x89PNG", "[{\"ph\""};
    write_level();
    assert_done(RUN("--record=/dev/null", "--dump=/dev/null", "--screenshot=/dev/null",
                    "--trace=/dev/null", "--schema=-"));
    for (uint32_t i = 0; i < SEAM_COUNT(options); i++) {
        write_json("earlier", "an earlier result");
        assert_done(RUN(options[i], "earlier"));
        assert_memory_equal(read_text("earlier"), starts[i], strlen(starts[i]));
        assert_memory_equal(RUN(options[i], "-").output, starts[i], strlen(starts[i]));
    }
    assert_contains(read_text("earlier"), "}\n]\n");
    assert_string_equal(shell("ls"), "earlier\ngame\ninput.txt\nprivate\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(no_output_replaces_an_input_by_any_name),
        PROJECT_TEST(a_program_does_not_replace_itself),
        PROJECT_TEST(no_output_replaces_another),
        PROJECT_TEST(an_output_that_cannot_be_written_is_refused_before_playing),
        PROJECT_TEST(devices_standard_output_and_earlier_results_can_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
