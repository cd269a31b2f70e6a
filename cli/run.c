// seam run and seam edit
#include "commands.h"

#include <signal.h>
#include <string.h>

static volatile sig_atomic_t was_interrupted;

/// The first signal ends the game in good order, so that its dump and recording are written. A
/// second one kills it.
static void interrupt(int number)
{
    was_interrupted = 1;
    (void)signal(number, SIG_DFL);
}

static bool should_quit(void *user)
{
    (void)user;
    return was_interrupted != 0;
}

int play_until_interrupted(seam_game_desc *desc, int argc, char **argv)
{
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGTERM, interrupt);
    desc->should_quit = should_quit;
    return seam_game_main(desc, argc, argv);
}

int command_run(int argc, char **argv)
{
    seam_game_desc desc = seam_platform_game();
    return play_until_interrupted(&desc, argc, argv);
}

int command_edit(int argc, char **argv)
{
    static char option[] = "--edit";
    char **words = seam_allocate(NULL, (size_t)argc + 2, sizeof *words);
    if (words == NULL) {
        seam_log(NULL, SEAM_SEVERITY_ERROR, "out of memory");
        return STATUS_FAILED;
    }
    memcpy(words + 1, argv, (size_t)argc * sizeof *words);
    words[0] = argv[0];
    words[1] = option;
    const int status = command_run(argc + 1, words);
    seam_free(NULL, words);
    return status;
}
