#include "cli/program.h"

#include <stdio.h>

static void the_sounds_are_what_their_program_writes(void **state)
{
    static const char *const names[] = {"coin",  "gem",  "jump", "shot",
                                        "blast", "hurt", "win",  "lose"};
    assert_done(PROGRAM(built_path("examples/compose"), test_scratch_path("")));
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        char path[64];
        const int folder = (int)sizeof "examples/sounds/" - 1;
        (void)snprintf(path, sizeof path, "examples/sounds/%s.wav", names[i]);
        assert_done(PROGRAM("/usr/bin/cmp", source_path(path), test_scratch_path(path + folder)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sounds_are_what_their_program_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
