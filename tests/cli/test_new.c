// seam new, and the text of users in what any command prints.
#include "project.h"

#include <string.h>
#include <unistd.h>

static const char *scene_key(const char *folder, const char *key)
{
    return PROGRAM(
               "/usr/bin/python3", "-Xutf8", "-c",
               "import json, sys; print(json.load(open(sys.argv[1] + '/scene.json'))[sys.argv[2]])",
               folder, key)
        .output;
}

static void each_new_game_has_an_id_of_its_own(void **state)
{
    assert_done(SEAM("new", "one/game"));
    assert_done(SEAM("new", "two/game"));
    const char *first = scene_key("one/game", "gameId");
    assert_int_equal(strspn(first, "0123456789abcdef"), 32);
    assert_string_not_equal(scene_key("two/game", "gameId"), first);
}

static void the_title_is_the_folders_name(void **state)
{
    static const char *const cases[][2] = {
        {"deep/Tide \"2\" \\ \xc3\xa9/", "Tide \"2\" \\ \xc3\xa9\n"},
        {"dotted/.", "dotted\n"},
        {"@GAME_ID@ %s", "@GAME_ID@ %s\n"},
        {"Latin \xe9", "Latin \xef\xbf\xbd\n"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        assert_done(SEAM("new", cases[i][0]));
        assert_string_equal(scene_key(cases[i][0], "gameTitle"), cases[i][1]);
    }
}

static void a_wrong_usage_makes_no_folder(void **state)
{
    assert_int_equal(SEAM("new", "--typescript").status, 2);
    assert_int_equal(SEAM("new", "--typescript", "fresh", "other").status, 2);
    assert_int_equal(SEAM("new", "--javascript", "fresh").status, 2);
    assert_int_not_equal(access("fresh", F_OK), 0);
}

static void no_command_prints_a_terminal_escape(void **state)
{
#define ESCAPE "\x1b]0;title\a\xc2\x9b"
    write_json("scene.json", "{'entities': {'\\u001b]0;title\\u0007\\u009b': {}}}");
    static const char *const commands[][5] = {
        {"new", ESCAPE},
        {"new", ESCAPE},
        {ESCAPE},
        {"check", "--" ESCAPE},
        {"components", ESCAPE},
        {"run", "scene.json", "--size", ESCAPE},
        {"run", "scene.json", "--renderer=mock", "--frames=0", "--dump=-"},
        {"view", ESCAPE, "--renderer=mock"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(commands); i++) {
        const char *const *words = commands[i];
        const program_result result = SEAM(words[0], words[1], words[2], words[3], words[4]);
        assert_contains(result.status == 0 ? result.output : result.errors, "]0;title");
        assert_null(strpbrk(result.output, "\x1b\a\x9b"));
        assert_null(strpbrk(result.errors, "\x1b\a\x9b"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(each_new_game_has_an_id_of_its_own),
        PROJECT_TEST(the_title_is_the_folders_name),
        PROJECT_TEST(a_wrong_usage_makes_no_folder),
        PROJECT_TEST(no_command_prints_a_terminal_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
