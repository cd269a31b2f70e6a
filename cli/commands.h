// The commands of the seam program. Each gets its own name as argv[0], and returns the exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <seam/platform.h>
#include <seam/seam.h>

enum {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_USAGE,
};

int command_new(int argc, char **argv);
int command_run(int argc, char **argv);
int command_edit(int argc, char **argv);
int command_view(int argc, char **argv);
int command_export(int argc, char **argv);
int command_check(int argc, char **argv);
int command_components(int argc, char **argv);
int command_schema(int argc, char **argv);

/// As seam_game_main, and a signal ends the game in good order.
int play_until_interrupted(seam_game_desc *desc, int argc, char **argv);

bool asks_for_help(int argc, char **argv);

/// Reports wrong usage, and returns STATUS_USAGE.
int usage_error(const char *command, const char *format, ...) SEAM_PRINTF(2);

#endif
