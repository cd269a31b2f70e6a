// A game as a program: from its arguments to its exit status.
#include "game/internal.h"
#include "input/internal.h"
#include "program/frame_times.h"
#include "program/options.h"
#include "program/outputs.h"
#include "program/trace_file.h"

#include <stdio.h>

enum {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_USAGE,
};

enum {
    COUNTED_FRAMES_PER_SECOND = 60
};

typedef struct seam_program {
    seam_options options;
    seam_game *game;
    seam_bytes recording; ///< The text of --input.
    seam_input *trial;    ///< Has read it, and holds its settings.
    bool forces_fullscreen;
    seam_frame_times times;
    seam_trace_file trace;
    uint64_t frames;
    double last_start;
    bool has_failed;
    seam_outputs outputs;
    seam_tally tally;
} seam_program;

static const seam_context *context_of(const seam_program *program)
{
    return &program->options.game.context;
}

// ---- Before playing ----

/// The recording names the world's seed and the settings, so it is read once before there is a
/// world.
static bool read_recording(seam_program *program)
{
    seam_options *options = &program->options;
    seam_error error;
    if (!seam_file_read(options->input, &context_of(program)->allocator, &program->recording,
                        &error)) {
        seam_log_error(&context_of(program)->logger, &error);
        return false;
    }
    program->trial = seam_input_create(&(seam_input_desc){*context_of(program)}, NULL);
    uint64_t seed = 0;
    if (program->trial == NULL ||
        !seam_input_play(program->trial, options->input, program->recording.data,
                         program->recording.size, &seed)) {
        return false;
    }
    if (options->game.seed == 0) {
        options->game.seed = seed;
    }
    if (options->game.settings == NULL) {
        const char *settings = seam_input_played_settings(program->trial);
        options->game.settings = settings != NULL ? settings : "{}";
    }
    return true;
}

static bool open_trace(seam_program *program)
{
    const char *path = seam_outputs_claim(&program->outputs, SEAM_OUTPUT_TRACE);
    seam_error error;
    if (path != NULL && !seam_trace_file_open(&program->trace, path, &error)) {
        seam_log_error(&context_of(program)->logger, &error);
        return false;
    }
    return true;
}

static bool prepare(seam_program *program)
{
    const seam_options *options = &program->options;
    seam_game *game = program->game;
    if (options->screenshot != NULL && !seam_device_capabilities(seam_game_device(game))->pixels) {
        return seam_game_fail(game, SEAM_ERROR_UNAVAILABLE,
                              "the %s renderer makes no pixels for --screenshot",
                              options->game.renderer->name);
    }
    if (options->input != NULL &&
        !seam_input_play(seam_world_input(seam_game_world(game)), options->input,
                         program->recording.data, program->recording.size, NULL)) {
        return false;
    }
    if (options->record != NULL) {
        seam_input_start_recording(seam_world_input(seam_game_world(game)),
                                   seam_world_seed(seam_game_world(game)));
        seam_input_record_settings(seam_world_input(seam_game_world(game)),
                                   seam_game_settings_for_replay(game));
    }
    if (program->forces_fullscreen) {
        seam_game_set_fullscreen(game, true);
    }
    if ((options->stats && !seam_game_show_stats(game, true)) ||
        (options->inspect && !seam_game_show_inspector(game, true)) ||
        (options->edit && !seam_game_start_editor(game))) {
        return false;
    }
    // When each frame is exactly one step, what is drawn need not lag a step behind the world.
    const uint32_t rate = options->game.steps_per_second;
    const bool is_lockstep =
        options->frames != SEAM_NO_FRAME_LIMIT && (rate == 0 || rate == COUNTED_FRAMES_PER_SECOND);
    return !is_lockstep || seam_world_allow_interpolation(seam_game_world(game), false);
}

// ---- Playing ----

/// Returns false, having played nothing, once the game is over.
static bool play_frame(seam_program *program)
{
    const seam_options *options = &program->options;
    seam_game *game = program->game;
    if (program->frames == options->frames || !seam_game_is_running(game) || program->has_failed) {
        return false;
    }
    const bool is_counted = options->frames != SEAM_NO_FRAME_LIMIT;
    const double now = seam_seconds();
    const double elapsed = program->frames++ > 0 ? now - program->last_start : 0;
    program->last_start = now;
    program->has_failed =
        !seam_game_frame(game, is_counted ? 1.0 / COUNTED_FRAMES_PER_SECOND : elapsed) ||
        !seam_outputs_check(&program->outputs);
    if (options->stats) {
        seam_renderer_finish(seam_world_renderer(seam_game_world(game)));
        seam_frame_times_add(&program->times, seam_seconds() - now);
    }
    if (!is_counted) {
        seam_display_wait(game, now);
    }
    return true;
}

// ---- After playing ----

static void print_summary(const seam_program *program)
{
    const seam_frame_times *times = &program->times;
    const seam_game *game = program->game;
    const seam_layer_size size = seam_layers_size(seam_game_layers(game));
    const seam_render_stats drawn = seam_renderer_stats(seam_world_renderer(seam_game_world(game)));
    (void)fprintf(
        stderr, "%s (%s), %u x %u, %u threads\n", program->options.game.renderer->name,
        seam_text_printable(seam_device_capabilities(seam_game_device(game))->device).text,
        size.pixel_width, size.pixel_height, seam_game_thread_count(game));
    (void)fprintf(stderr, "%llu frames: median %.2f ms, 99th percentile %.2f ms, worst %.2f ms\n",
                  (unsigned long long)times->frames, 1000 * seam_frame_times_percentile(times, 0.5),
                  1000 * seam_frame_times_percentile(times, 0.99), 1000 * times->worst_seconds);
    (void)fprintf(stderr, "last frame: %u entities, %u instances, %u draw calls, %llu triangles\n",
                  seam_world_entity_count(seam_game_world(game)), drawn.instances,
                  seam_layers_stats(seam_game_layers(game))->total.draw_calls,
                  (unsigned long long)drawn.triangles);
}

static bool take_turn(void *user)
{
    seam_program *program = user;
    if (play_frame(program)) {
        return true;
    }
    program->has_failed |= !seam_results_write(program->game, &program->outputs);
    if (program->options.stats) {
        print_summary(program);
    }
    return false;
}

static void stop(void *user)
{
    seam_program *program = user;
    seam_error error;
    seam_game_destroy(program->game);
    seam_input_destroy(program->trial);
    seam_free(&context_of(program)->allocator, program->recording.data);
    // With the game gone, no file is still being read.
    const bool replaces = seam_outputs_claim(&program->outputs, SEAM_OUTPUT_TRACE) != NULL;
    if (!seam_trace_file_close(&program->trace, replaces, &error)) {
        seam_log_error(&context_of(program)->logger, &error);
        program->has_failed = true;
    }
}

static bool start(seam_program *program)
{
    seam_options *options = &program->options;
    if (!seam_outputs_plan(&program->outputs, options) ||
        (options->input != NULL && !read_recording(program))) {
        return false;
    }
    if (options->trace != NULL) {
        options->game.context.tracer = seam_trace_file_tracer(&program->trace);
    }
    const bool is_counted = options->frames != SEAM_NO_FRAME_LIMIT;
    // Counted frames are drawn as fast as they can be.
    options->game.no_vsync |= is_counted;
    options->game.waits_for_assets |=
        is_counted || options->input != NULL || options->record != NULL;
    // The editor turns the sound down, which is no setting of the player's.
    options->game.settings = options->edit ? "{}" : options->game.settings;
    options->game.watch |= options->edit;
    program->game = seam_game_create(&program->options.game, NULL);
    return program->game != NULL && seam_outputs_check(&program->outputs) && prepare(program) &&
           open_trace(program);
}

static void play(seam_program *program)
{
    seam_game *game = program->game;
    if (seam_game_window(game) != NULL && program->options.game.host->run != NULL) {
        program->options.game.host->run(seam_game_window(game),
                                        &(seam_host_loop){game, program, take_turn, stop});
    }
    while (take_turn(program)) {
    }
}

static bool check_scene(seam_game_desc desc)
{
    const char *scene = desc.scene;
    desc.scene = NULL;
    seam_game *game = seam_game_create(&desc, NULL);
    const bool is_good = game != NULL && seam_loader_check(seam_game_loader(game), scene);
    seam_game_destroy(game);
    return is_good;
}

int seam_game_main(const seam_game_desc *desc, int argc, char **argv)
{
    const seam_game_desc given = desc != NULL ? *desc : (seam_game_desc){0};
    const char *name = argc > 0 ? argv[0] : "game";
    seam_program program = {.options.game = given};
    seam_error error;
    if (!seam_options_parse(&program.options, argc, argv, &error)) {
        seam_log_error(&given.context.logger, &error);
        seam_log(&given.context.logger, SEAM_SEVERITY_NOTE, "`%s --help` lists the options", name);
        return STATUS_USAGE;
    }
    if (program.options.help) {
        seam_options_print_help(&given, name);
        return STATUS_DONE;
    }
    if (program.options.version) {
        printf("seam %s\n", seam_version());
        return STATUS_DONE;
    }
    if (program.options.check) {
        return check_scene(program.options.game) ? STATUS_DONE : STATUS_FAILED;
    }
    // The option wins over the player's settings, and the game's own default does not.
    program.forces_fullscreen =
        !SEAM_IS_PAGE && program.options.game.fullscreen && !given.fullscreen;
    program.tally.outer = given.context.logger;
    program.options.game.context.logger = seam_tally_logger(&program.tally);
    program.has_failed = !start(&program);
    if (!program.has_failed) {
        play(&program);
    }
    stop(&program);
    // What the editor refuses, it has also taken back.
    program.has_failed |=
        !program.options.edit && (seam_tally_has_loss(&program.tally) ||
                                  (program.options.game.strict && program.tally.has_complaint));
    return program.has_failed ? STATUS_FAILED : STATUS_DONE;
}
