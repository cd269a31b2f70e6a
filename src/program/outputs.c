#include "program/outputs.h"

#include "base/internal.h"
#include "game/internal.h"

#include <errno.h>
#include <string.h>

bool seam_output_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

/// It is looked up anew each time, since a file that is saved by renaming becomes another.
static seam_file_identity identify(const seam_output *output)
{
    if (output->path == NULL) {
        return (seam_file_identity){0};
    }
    return seam_output_is_standard(output->path) ? seam_file_identity_of_standard_output()
                                                 : seam_file_identity_of(output->path);
}

static bool refuse(const seam_outputs *outputs, seam_output *output, const char *cause,
                   const char *detail)
{
    seam_error error;
    seam_error_set(&error, SEAM_ERROR_ARGUMENT, "%s is not written: %s%s", output->option, cause,
                   detail);
    seam_error_locate(&error, output->path, 0, 0);
    seam_log_error(&outputs->logger, &error);
    output->is_refused = true;
    output->is_reported = true;
    return false;
}

// ---- Against inputs ----

static void note_input(seam_outputs *outputs, const char *path)
{
    const seam_file_identity input =
        path != NULL ? seam_file_identity_of(path) : (seam_file_identity){0};
    for (uint32_t i = 0; input.type == SEAM_FILE_REGULAR && i < SEAM_OUTPUT_COUNT; i++) {
        if (seam_file_is_same(input, identify(&outputs->each[i]))) {
            outputs->each[i].is_refused = true;
        }
    }
}

static void observe(void *user, const char *path)
{
    seam_outputs *outputs = user;
    note_input(outputs, path);
    if (outputs->outer.needs != NULL) {
        outputs->outer.needs(outputs->outer.user, path);
    }
}

typedef struct plugin_search {
    seam_outputs *outputs;
    const char *folder;
} plugin_search;

/// Each counts, since any level may call for it.
static void note_plugin(void *user, const char *name)
{
    const plugin_search *search = user;
    const char *dot = strrchr(name, '.');
    char path[SEAM_MAX_PATH];
    if (dot != NULL && strcmp(dot, SEAM_PLUGIN_EXTENSION) == 0 &&
        snprintf(path, sizeof path, "%s/%s", search->folder, name) < SEAM_MAX_PATH) {
        note_input(search->outputs, path);
    }
}

static void note_named_inputs(seam_outputs *outputs, const seam_options *options)
{
    const seam_game_desc *game = &options->game;
    char program[SEAM_MAX_PATH];
    note_input(outputs, seam_path_of_program(program) ? program : NULL);
    note_input(outputs, options->input);
    note_input(outputs, game->scene);
    note_input(outputs, game->operand != NULL ? *game->operand : NULL);
    if (game->plugins != NULL) {
        seam_folder_list(game->plugins, note_plugin, &(plugin_search){outputs, game->plugins});
    }
}

bool seam_outputs_check(seam_outputs *outputs)
{
    bool all_stand = true;
    for (uint32_t i = 0; i < SEAM_OUTPUT_COUNT; i++) {
        seam_output *output = &outputs->each[i];
        if (output->is_refused && !output->is_reported) {
            refuse(outputs, output, "this file is one of the run's inputs; name another", "");
        }
        all_stand &= !output->is_reported;
    }
    return all_stand;
}

// ---- Against each other ----

static bool collide(const seam_output *a, const seam_output *b)
{
    const uint32_t standard_count =
        (uint32_t)seam_output_is_standard(a->path) + (uint32_t)seam_output_is_standard(b->path);
    const seam_file_identity file = identify(a);
    if (standard_count == 2) {
        return true;
    }
    if (standard_count == 1 || file.type != SEAM_FILE_MISSING) {
        return file.type != SEAM_FILE_DEVICE && seam_file_is_same(file, identify(b));
    }
    char first[SEAM_MAX_PATH];
    char second[SEAM_MAX_PATH];
    return seam_file_find_destination(a->path, first) &&
           seam_file_find_destination(b->path, second) && strcmp(first, second) == 0;
}

static bool check_pair(const seam_outputs *outputs, seam_output *output, const seam_output *other)
{
    return other->path == NULL || !collide(output, other) ||
           refuse(outputs, output, "it goes to the same place as ", other->option);
}

static bool check_destination(seam_outputs *outputs, uint32_t index)
{
    seam_output *output = &outputs->each[index];
    char real[SEAM_MAX_PATH];
    if (!seam_output_is_standard(output->path) && !seam_file_find_destination(output->path, real)) {
        return refuse(outputs, output, "cannot write the file: ", strerror(errno));
    }
    for (uint32_t i = 0; i < index; i++) {
        if (!check_pair(outputs, output, &outputs->each[i])) {
            return false;
        }
    }
    return true;
}

bool seam_outputs_plan(seam_outputs *outputs, seam_options *options)
{
    *outputs = (seam_outputs){
        {
            [SEAM_OUTPUT_RECORD] = {"--record", options->record},
            [SEAM_OUTPUT_DUMP] = {"--dump", options->dump},
            [SEAM_OUTPUT_SCHEMA] = {"--schema", options->schema},
            [SEAM_OUTPUT_SCREENSHOT] = {"--screenshot", options->screenshot},
            [SEAM_OUTPUT_TRACE] = {"--trace", options->trace},
        },
        options->game.context.logger,
        options->game.files.observer,
    };
    for (uint32_t i = 0; i < SEAM_OUTPUT_COUNT; i++) {
        if (outputs->each[i].path != NULL && check_destination(outputs, i)) {
            options->game.files.observer = (seam_file_observer){observe, outputs};
        }
    }
    note_named_inputs(outputs, options);
    return seam_outputs_check(outputs);
}

const char *seam_outputs_claim(seam_outputs *outputs, seam_output_kind kind)
{
    seam_output *output = &outputs->each[kind];
    seam_outputs_check(outputs);
    // Where letter case does not count, two new files show to be one only once that is there.
    for (uint32_t i = 0; i < SEAM_OUTPUT_COUNT && output->path != NULL && !output->is_refused;
         i++) {
        if (i != kind && outputs->each[i].is_written) {
            check_pair(outputs, output, &outputs->each[i]);
        }
    }
    output->is_written = !output->is_refused;
    return output->is_written ? output->path : NULL;
}
