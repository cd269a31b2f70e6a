// The seam program: finds the command, and sees that its output arrived.
#include "commands.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    const char *operands;
    const char *help;
    int (*run)(int argc, char **argv);
} command;

static const command commands[] = {
    {"new", "DIR", "Start a small game, in C or with --typescript", command_new},
    {"run", "SCENE", "Play a scene file or URL", command_run},
    {"edit", "SCENE", "Build a level in the editor", command_edit},
    {"view", "MODEL", "Show a glTF model, lit and framed", command_view},
    {"export", "SCENE -o DIR", "Write a static web site that plays a scene", command_export},
    {"check", "SCENE...", "Report every problem in scenes", command_check},
    {"components", "[NAME]", "List components with their fields and events", command_components},
    {"schema", "", "Print the JSON Schema of a scene", command_schema},
};

int usage_error(const char *command_name, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    seam_log(NULL, SEAM_SEVERITY_ERROR, "%s", message);
    seam_log(NULL, SEAM_SEVERITY_NOTE, "`%s --help` says more", command_name);
    return STATUS_USAGE;
}

bool asks_for_help(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static void print_help(FILE *stream)
{
    (void)fputs("usage: seam COMMAND [ARGUMENT...]\n\n", stream);
    for (uint32_t i = 0; i < SEAM_COUNT(commands); i++) {
        const int padding = 20 - (int)strlen(commands[i].name);
        (void)fprintf(stream, "  %s %-*s%s\n", commands[i].name, padding, commands[i].operands,
                      commands[i].help);
    }
    (void)fputs("\n`seam COMMAND --help` lists a command's options; `seam --version` gives the "
                "version.\nExit status: 0 done, 1 bad input or a failed run, 2 wrong usage.\n",
                stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
        return STATUS_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("seam %s\n", seam_version());
        return STATUS_DONE;
    }
    for (uint32_t i = 0; i < SEAM_COUNT(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            char full_name[32];
            (void)snprintf(full_name, sizeof full_name, "seam %s", commands[i].name);
            argv[1] = full_name;
            const int status = commands[i].run(argc - 1, argv + 1);
            argv[1] = NULL;
            return status;
        }
    }
    return usage_error("seam", "there is no command \"%s\"", word);
}

int main(int argc, char **argv)
{
    const int status = dispatch(argc, argv);
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        seam_log(NULL, SEAM_SEVERITY_ERROR, "cannot write standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
