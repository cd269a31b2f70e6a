// The command line of a game.
#ifndef SEAM_PROGRAM_OPTIONS_H
#define SEAM_PROGRAM_OPTIONS_H

#include <seam/game.h>

#define SEAM_NO_FRAME_LIMIT UINT64_MAX

typedef struct seam_options {
    seam_game_desc game; ///< The program's own, with the options applied.
    const char *renderer, *scene;
    bool headless, check;
    uint64_t frames;
    const char *input, *record, *screenshot, *dump, *schema, *trace;
    bool stats, inspect, edit;
    bool help, version;
} seam_options;

/// `options->game` arrives filled. Returns false and fills `error` for wrong usage.
bool seam_options_parse(seam_options *options, int argc, char **argv, seam_error *error);

/// Prints to standard output.
void seam_options_print_help(const seam_game_desc *desc, const char *program);

#endif
