// seam check, seam components and seam schema: the commands that read, but do not play.
#include "commands.h"

#include <stdio.h>
#include <string.h>

typedef struct reading {
    const char *operands; ///< As the usage line shows them.
    int least, most;      ///< How many there may be.
    bool (*act)(seam_game *game, char **operands, int count);
} reading;

static const char options_help[] = "  --strict       Make warnings errors\n"
                                   "  --assets DIR   What a leading / means in a scene\n"
                                   "  --plugins DIR  Where component plug-ins are\n"
                                   "  --allow-net    Let a local scene name URLs\n";

/// Applies the options to `desc`, and moves the operands to the front, after the command's name.
/// Returns how many there are, or -1 after wrong usage.
static int read_arguments(int argc, char **argv, seam_game_desc *desc)
{
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (options_ended || argument[0] != '-') {
            argv[++count] = argv[i];
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (strcmp(argument, "--strict") == 0) {
            desc->strict = true;
        } else if (strcmp(argument, "--allow-net") == 0) {
            desc->files.allow_network = true;
        } else if (strcmp(argument, "--assets") == 0 && i + 1 < argc) {
            desc->files.assets_root = argv[++i];
        } else if (strcmp(argument, "--plugins") == 0 && i + 1 < argc) {
            desc->plugins = argv[++i];
        } else {
            usage_error(argv[0], "%s is not an option, or lacks its value", argument);
            return -1;
        }
    }
    return count;
}

static int run_reading(const reading *command, int argc, char **argv)
{
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        printf("usage: %s %s[OPTION...]\n\n%s", argv[0], command->operands, options_help);
        return STATUS_DONE;
    }
    seam_game_desc desc = engines_for_reading();
    desc.threads = 1;
    const int count = read_arguments(argc, argv, &desc);
    if (count < 0) {
        return STATUS_USAGE;
    }
    if (count < command->least || count > command->most) {
        return usage_error(argv[0], "the usage is: %s %s[OPTION...]", argv[0], command->operands);
    }
    seam_game *game = seam_game_create(&desc, NULL);
    const bool succeeded = game != NULL && command->act(game, argv + 1, count);
    seam_game_destroy(game);
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}

static void print_and_free(seam_bytes text)
{
    (void)fwrite(text.data, 1, text.size, stdout);
    seam_free(NULL, text.data);
}

// ---- The three commands ----

static bool check_scenes(seam_game *game, char **scenes, int count)
{
    bool all_are_good = true;
    for (int i = 0; i < count; i++) {
        all_are_good = seam_loader_check(seam_game_loader(game), scenes[i]) && all_are_good;
    }
    return all_are_good;
}

static bool print_component(seam_loader *loader, const char *name)
{
    seam_bytes text;
    if (!seam_loader_describe(loader, name, &text)) {
        return false;
    }
    print_and_free(text);
    return true;
}

static bool print_components(seam_game *game, char **names, int name_count)
{
    seam_loader *loader = seam_game_loader(game);
    if (name_count == 1) {
        return print_component(loader, names[0]);
    }
    bool printed = seam_game_load_plugins(game);
    uint32_t count = 0;
    const seam_registration *components = seam_loader_registrations(loader, &count);
    for (uint32_t i = 0; printed && i < count; i++) {
        (void)fputs(i > 0 ? "\n" : "", stdout);
        printed = print_component(loader, components[i].type->name);
    }
    return printed;
}

static bool print_schema(seam_game *game, char **operands, int count)
{
    (void)operands;
    (void)count;
    seam_bytes text;
    if (!seam_game_load_plugins(game) || !seam_loader_schema(seam_game_loader(game), &text)) {
        return false;
    }
    print_and_free(text);
    return true;
}

int command_check(int argc, char **argv)
{
    return run_reading(&(reading){"SCENE... ", 1, INT32_MAX, check_scenes}, argc, argv);
}

int command_components(int argc, char **argv)
{
    return run_reading(&(reading){"[NAME] ", 0, 1, print_components}, argc, argv);
}

int command_schema(int argc, char **argv)
{
    return run_reading(&(reading){"", 0, 0, print_schema}, argc, argv);
}
