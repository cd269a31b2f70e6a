#include "program/options.h"

#include "base/internal.h"

#include <stdio.h>
#include <string.h>

typedef enum option_kind {
    FLAG,       ///< bool
    TEXT,       ///< const char *
    COUNT,      ///< uint32_t, from 1 to `maximum`
    BIG_NUMBER, ///< uint64_t, from 0 to `maximum`
    SIZE,       ///< The game's width and height.
} option_kind;

typedef struct option {
    const char *name;
    const char *argument;
    option_kind kind;
    size_t offset;
    const char *help;
    uint64_t maximum;
} option;

#define AT(member) offsetof(seam_options, member)

static const option all_options[] = {
    {"--renderer", "NAME", TEXT, AT(renderer), "The engine that draws"},
    {"--scene", "FILE", TEXT, AT(scene), "Play this scene in place of the game's own"},
    {"--check", "", FLAG, AT(check), "Report every problem of the scene, and exit"},
    {"--headless", "", FLAG, AT(headless), "Open no window"},
    {"--size", "WxH", SIZE, 0, "Of the window or screenshot; 1280x720 unless the game says"},
    {"--fullscreen", "", FLAG, AT(game.fullscreen), "Cover the display; F11 switches"},
    {"--no-vsync", "", FLAG, AT(game.no_vsync), "Do not wait for the display"},
    {"--samples", "N", COUNT, AT(game.samples), "Antialiasing; 1 is off", 64},
    {"--frames", "N", BIG_NUMBER, AT(frames),
     "Draw N frames of 1/60 s as fast as possible, then exit; 0 only loads", INT64_MAX},
    {"--input", "FILE", TEXT, AT(input), "Play recorded input"},
    {"--record", "FILE", TEXT, AT(record), "Record input"},
    {"--screenshot", "FILE", TEXT, AT(screenshot), "Save the last frame as a PNG"},
    {"--dump", "FILE", TEXT, AT(dump), "Save the live world as a scene"},
    {"--schema", "FILE", TEXT, AT(schema), "Save the JSON Schema of this game's scenes"},
    {"--threads", "N", COUNT, AT(game.threads), "Threads that work", SEAM_MAX_THREADS},
    {"--seed", "N", BIG_NUMBER, AT(game.seed), "Of all randomness; 1 by default", UINT64_MAX},
    {"--stats", "", FLAG, AT(stats), "Show frame figures, and print a summary at exit"},
    {"--trace", "FILE", TEXT, AT(trace), "Save the time of each system and stage, for Perfetto"},
    {"--inspect", "", FLAG, AT(inspect), "Open the inspector; F1 switches"},
    {"--edit", "", FLAG, AT(edit), "Open the scene in the editor"},
    {"--watch", "", FLAG, AT(game.watch), "Apply each saved change while playing"},
    {"--detect-races", "", FLAG, AT(game.detect_races), "Warn when two systems touch one thing"},
    {"--strict", "", FLAG, AT(game.strict), "Fail after any warning or error"},
    {"--assets", "DIR", TEXT, AT(game.files.assets_root), "What a leading / means in a scene"},
    {"--plugins", "DIR", TEXT, AT(game.plugins), "Where component plug-ins are"},
    {"--saves", "DIR", TEXT, AT(game.saves), "Where saved games and settings are kept"},
    {"--allow-net", "", FLAG, AT(game.files.allow_network), "Let a local scene name URLs"},
    {"--help", "", FLAG, AT(help), "Print this"},
    {"--version", "", FLAG, AT(version), "Print Seam's version"},
};

// ---- Values ----

/// Reads digits and moves `text` past them. False when there are none, or they pass `maximum`.
static bool read_number(const char **text, uint64_t maximum, uint64_t *number)
{
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        const uint64_t digit = (uint64_t)(**text - '0');
        if (*number > (maximum - digit) / 10) {
            return false;
        }
        *number = *number * 10 + digit;
    }
    return *text != start;
}

static bool set_size(seam_game_desc *game, const char *value, seam_error *error)
{
    const char *text = value;
    uint64_t width = 0;
    uint64_t height = 0;
    bool is_size = read_number(&text, SEAM_MAX_TARGET_SIDE, &width);
    is_size = is_size && (*text == 'x' || *text == 'X');
    text += is_size ? 1 : 0;
    is_size = is_size && read_number(&text, SEAM_MAX_TARGET_SIDE, &height) && *text == '\0';
    if (!is_size || width == 0 || height == 0) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "--size takes two numbers from 1 to %d, as in 1280x720, not \"%s\"",
                              SEAM_MAX_TARGET_SIDE, value);
    }
    game->width = (uint32_t)width;
    game->height = (uint32_t)height;
    return true;
}

static bool set_number(void *member, const option *which, const char *value, seam_error *error)
{
    const uint64_t minimum = which->kind == COUNT ? 1 : 0;
    const char *text = value;
    uint64_t number = 0;
    if (!read_number(&text, which->maximum, &number) || *text != '\0' || number < minimum) {
        return seam_error_set(
            error, SEAM_ERROR_ARGUMENT, "%s takes a whole number from %llu to %llu, not \"%s\"",
            which->name, (unsigned long long)minimum, (unsigned long long)which->maximum, value);
    }
    if (which->kind == COUNT) {
        *(uint32_t *)member = (uint32_t)number;
    } else {
        *(uint64_t *)member = number;
    }
    return true;
}

static bool set_option(seam_options *options, const option *which, const char *value,
                       seam_error *error)
{
    void *member = (char *)options + which->offset;
    if (which->kind == FLAG) {
        *(bool *)member = true;
        return value == NULL ||
               seam_error_set(error, SEAM_ERROR_ARGUMENT, "%s takes no value", which->name);
    }
    if (value == NULL || value[0] == '\0') {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "%s needs a value: %s %s", which->name,
                              which->name, which->argument);
    }
    if (which->kind == TEXT) {
        *(const char **)member = value;
        return true;
    }
    return which->kind == SIZE ? set_size(&options->game, value, error)
                               : set_number(member, which, value, error);
}

// ---- Arguments ----

static const option *find_option(const char *argument, seam_error *error)
{
    const char *name = strcmp(argument, "-h") == 0 ? "--help" : argument;
    const size_t length = strcspn(name, "=");
    seam_suggestion suggestion = {.written = name};
    for (uint32_t i = 0; i < SEAM_COUNT(all_options); i++) {
        const option *candidate = &all_options[i];
        if (strncmp(candidate->name, name, length) == 0 && candidate->name[length] == '\0') {
            return candidate;
        }
        seam_suggestion_consider(&suggestion, candidate->name);
    }
    seam_error_set(error, SEAM_ERROR_ARGUMENT, "there is no option %s%s", argument,
                   seam_suggestion_hint(&suggestion).text);
    return NULL;
}

/// Reads the option at `*index`, and moves on to its value if that is the next argument.
static bool read_option(seam_options *options, int argc, char **argv, int *index, seam_error *error)
{
    const option *which = find_option(argv[*index], error);
    if (which == NULL) {
        return false;
    }
    const char *equals = strchr(argv[*index], '=');
    const char *value = equals != NULL ? equals + 1 : NULL;
    const bool has_next = *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0;
    if (value == NULL && which->kind != FLAG && has_next) {
        value = argv[++*index];
    }
    return set_option(options, which, value, error);
}

static bool takes_scene(const seam_game_desc *desc)
{
    return desc->setup == NULL && desc->scene == NULL;
}

static bool takes_operand(const seam_game_desc *desc)
{
    return desc->operand_name != NULL && desc->operand != NULL && *desc->operand == NULL;
}

static const seam_render_adapter *renderer_at(const seam_game_desc *desc, uint32_t index)
{
    return index == 0 ? desc->renderer : desc->other_renderers[index - 1];
}

typedef struct renderer_names {
    char text[256];
} renderer_names;

static renderer_names list_renderers(const seam_game_desc *desc)
{
    renderer_names names = {""};
    for (uint32_t i = 0; i <= SEAM_MAX_OTHER_RENDERERS; i++) {
        const seam_render_adapter *adapter = renderer_at(desc, i);
        const size_t length = strlen(names.text);
        if (adapter != NULL && (i == 0 || adapter != desc->renderer)) {
            (void)snprintf(names.text + length, sizeof names.text - length, "%s%s",
                           length > 0 ? ", " : "", adapter->name);
        }
    }
    return names;
}

static bool choose_renderer(seam_options *options, seam_error *error)
{
    for (uint32_t i = 0; i <= SEAM_MAX_OTHER_RENDERERS; i++) {
        const seam_render_adapter *adapter = renderer_at(&options->game, i);
        if (adapter != NULL && strcmp(adapter->name, options->renderer) == 0) {
            options->game.renderer = adapter;
            return true;
        }
    }
    return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                          "there is no renderer \"%s\" in this program; it has %s",
                          options->renderer, list_renderers(&options->game).text);
}

bool seam_options_parse(seam_options *options, int argc, char **argv, seam_error *error)
{
    options->frames = SEAM_NO_FRAME_LIMIT;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        if (!options_ended && strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!options_ended && argv[i][0] == '-') {
            if (!read_option(options, argc, argv, &i, error)) {
                return false;
            }
        } else if (takes_scene(&options->game)) {
            options->game.scene = argv[i];
        } else if (takes_operand(&options->game)) {
            *options->game.operand = argv[i];
        } else {
            return seam_error_set(error, SEAM_ERROR_ARGUMENT, "\"%s\" is one argument too many",
                                  argv[i]);
        }
    }
    if (options->help || options->version) {
        return true;
    }
    if (options->scene != NULL) {
        options->game.scene = options->scene;
    }
    if (takes_scene(&options->game) || (options->check && options->game.scene == NULL)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "name a scene to play");
    }
    if (takes_operand(&options->game)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "name a %s", options->game.operand_name);
    }
    if (options->headless || options->check) {
        options->game.host = NULL;
    }
    return options->renderer == NULL || choose_renderer(options, error);
}

void seam_options_print_help(const seam_game_desc *desc, const char *program)
{
    const char *operand = takes_scene(desc) ? "SCENE" : desc->operand_name;
    printf("usage: %s %s%s[OPTION...]\n\n", seam_text_printable(program).text,
           operand != NULL ? operand : "", operand != NULL ? " " : "");
    for (uint32_t i = 0; i < SEAM_COUNT(all_options); i++) {
        const option *which = &all_options[i];
        const int padding = 18 - (int)strlen(which->name);
        printf("  %s %-*s%s\n", which->name, padding, which->argument, which->help);
    }
    printf("\nAs a FILE to write, - is standard output.\nRenderers, the default first: %s\n",
           list_renderers(desc).text);
}
