#include "reading.h"

#include "commands.h"

#include <stdio.h>
#include <string.h>

static const char options_help[] =
    "  --strict       Make warnings errors\n"
    "  --assets DIR   The project's folder, which a leading / means in a scene\n"
    "  --plugins DIR  Where component plug-ins are\n"
    "  --allow-net    Let a local scene name URLs\n";

/// Whether the argument at `*index` is `name VALUE` or `name=VALUE`. Moves on past the value.
static bool read_value(const char *name, int argc, char **argv, int *index, const char **value)
{
    const size_t length = strlen(name);
    const char *argument = argv[*index];
    if (strncmp(argument, name, length) == 0 && argument[length] == '=') {
        *value = argument + length + 1;
        return true;
    }
    if (strcmp(argument, name) == 0 && *index + 1 < argc) {
        *value = argv[++*index];
        return true;
    }
    return false;
}

/// Applies the options to `desc`, and moves the operands to the front, after the command's name.
/// Returns false after wrong usage.
static bool read_arguments(int argc, char **argv, seam_game_desc *desc, request *asked)
{
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (options_ended || argument[0] != '-') {
            asked->operands[asked->count++] = argv[i];
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (strcmp(argument, "--strict") == 0) {
            desc->strict = asked->strict = true;
        } else if (strcmp(argument, "--allow-net") == 0) {
            desc->files.allow_network = true;
        } else if (!read_value("--assets", argc, argv, &i, &desc->files.assets_root) &&
                   !read_value("--plugins", argc, argv, &i, &desc->plugins) &&
                   !read_value("-o", argc, argv, &i, &asked->output)) {
            usage_error(argv[0], "%s is not an option, or lacks its value", argument);
            return false;
        }
    }
    return true;
}

int run_reading(const reading *command, int argc, char **argv)
{
    if (asks_for_help(argc, argv)) {
        printf("usage: %s %s[OPTION...]\n\n%s", argv[0], command->operands, options_help);
        return STATUS_DONE;
    }
    seam_game_desc desc = seam_platform_mock_game();
    desc.threads = 1;
    request asked = {argv + 1};
    if (!read_arguments(argc, argv, &desc, &asked)) {
        return STATUS_USAGE;
    }
    const bool has_output = asked.output != NULL && asked.output[0] != '\0';
    if (asked.count < command->least || asked.count > command->most ||
        has_output != command->needs_output) {
        return usage_error(argv[0], "the usage is: %s %s[OPTION...]", argv[0], command->operands);
    }
    seam_game *game = seam_game_create(&desc, NULL);
    const bool succeeded = game != NULL && command->act(game, &asked);
    seam_game_destroy(game);
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}
