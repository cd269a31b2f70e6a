// What a run writes at its end.
#include "program/outputs.h"

#include "assets/internal.h"
#include "base/internal.h"
#include "game/internal.h"

#include <errno.h>
#include <string.h>

static const seam_allocator *allocator_of(const seam_game *game)
{
    return &seam_world_context(seam_game_world(game))->allocator;
}

/// Frees the bytes.
static bool write_file(seam_game *game, const char *path, seam_bytes bytes,
                       const seam_allocator *allocator)
{
    seam_error error;
    bool written = true;
    if (!seam_output_is_standard(path)) {
        written = seam_file_write(path, bytes.data, bytes.size, &error);
    } else if (fwrite(bytes.data, 1, bytes.size, seam_standard_output()) != bytes.size ||
               fflush(stdout) != 0) {
        written = seam_error_set(&error, SEAM_ERROR_IO, "cannot write standard output: %s",
                                 strerror(errno));
    }
    seam_free(allocator, bytes.data);
    return written || seam_game_refuse(game, &error);
}

static bool write_recording(seam_game *game, const char *path)
{
    seam_bytes text;
    return seam_input_write_recording(seam_world_input(seam_game_world(game)), &text) &&
           write_file(game, path, text, allocator_of(game));
}

static bool write_dump(seam_game *game, const char *path)
{
    seam_bytes text;
    const char *origin = seam_output_is_standard(path) ? NULL : path;
    return seam_loader_save_text(seam_game_loader(game), origin, NULL, &text) &&
           write_file(game, path, text, allocator_of(game));
}

static bool write_schema(seam_game *game, const char *path)
{
    seam_bytes text;
    return seam_loader_schema(seam_game_loader(game), &text) &&
           write_file(game, path, text, allocator_of(game));
}

static bool encode_frame(seam_game *game, seam_bytes *png)
{
    const seam_allocator *allocator = allocator_of(game);
    seam_layer_size size = seam_layers_size(seam_game_layers(game));
    // A minimised window has a frame of one pixel.
    if (size.pixel_width == 0 || size.pixel_height == 0) {
        size.pixel_width = size.pixel_height = 1;
    }
    const size_t byte_count = (size_t)size.pixel_width * size.pixel_height * 4;
    uint8_t *pixels = seam_reallocate(allocator, NULL, byte_count, 1);
    if (pixels == NULL) {
        return seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory for a screenshot");
    }
    seam_error error;
    const bool encoded =
        seam_game_read_pixels(game, pixels, byte_count) &&
        (seam_png_encode(pixels, size.pixel_width, size.pixel_height, allocator, png, &error) ||
         seam_game_refuse(game, &error));
    seam_free(allocator, pixels);
    return encoded;
}

static bool write_screenshot(seam_game *game, seam_outputs *outputs)
{
    // With no frame so far, the screenshot is of the world as it was loaded. Drawing that reads
    // files.
    if (outputs->each[SEAM_OUTPUT_SCREENSHOT].path != NULL &&
        seam_world_clock(seam_game_world(game))->frame == 0 && !seam_game_frame(game, 0)) {
        return false;
    }
    const char *path = seam_outputs_claim(outputs, SEAM_OUTPUT_SCREENSHOT);
    seam_bytes png = {0};
    return path == NULL ||
           (encode_frame(game, &png) && write_file(game, path, png, allocator_of(game)));
}

bool seam_results_write(seam_game *game, seam_outputs *outputs)
{
    static bool (*const writers[])(seam_game *, const char *) = {
        [SEAM_OUTPUT_RECORD] = write_recording,
        [SEAM_OUTPUT_DUMP] = write_dump,
        [SEAM_OUTPUT_SCHEMA] = write_schema,
    };
    bool written = true;
    for (uint32_t kind = 0; kind < SEAM_COUNT(writers); kind++) {
        const char *path = seam_outputs_claim(outputs, kind);
        written &= path == NULL || writers[kind](game, path);
    }
    return write_screenshot(game, outputs) && written;
}
