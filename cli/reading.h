// The arguments of the commands that read scenes, but do not play them.
#ifndef CLI_READING_H
#define CLI_READING_H

#include <seam/seam.h>

typedef struct request {
    char **operands;
    int count;
    const char *output; ///< What -o named.
    bool strict;
} request;

typedef struct reading {
    const char *operands; ///< As the usage line shows them.
    int least, most;      ///< How many there may be.
    bool (*act)(seam_game *game, const request *asked);
    bool needs_output;
} reading;

/// Has the command act on a game with the mock renderer, and returns the exit status.
int run_reading(const reading *command, int argc, char **argv);

#endif
