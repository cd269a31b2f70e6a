// seam check, seam components and seam schema: the commands that read, but do not play.
#include "commands.h"
#include "reading.h"

#include <stdio.h>

static void print_and_free(seam_bytes text)
{
    (void)fwrite(text.data, 1, text.size, stdout);
    seam_free(NULL, text.data);
}

// ---- The three commands ----

static bool check_scenes(seam_game *game, const request *asked)
{
    bool all_are_good = true;
    for (int i = 0; i < asked->count; i++) {
        all_are_good =
            seam_loader_check(seam_game_loader(game), asked->operands[i]) && all_are_good;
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

static bool print_components(seam_game *game, const request *asked)
{
    seam_loader *loader = seam_game_loader(game);
    if (asked->count == 1) {
        return print_component(loader, asked->operands[0]);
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

static bool print_schema(seam_game *game, const request *asked)
{
    (void)asked;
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
