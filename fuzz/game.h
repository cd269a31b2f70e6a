// Plays a scene on the mock renderer, with a fuzzer's input as its files.
#ifndef FUZZ_GAME_H
#define FUZZ_GAME_H

#include "fuzz.h"

#include "assets/internal.h"
#include "components/tile_map/solids.h"

#include <seam/adapters/mock.h>
#include <seam/seam.h>

enum {
    IMAGE_SIDE = 16
};

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

/// A form feed starts another file. A name that ends in a digit is the part with that number, from
/// 0, and any other is an image.
static inline bool read_part(void *user, const char *location, const seam_allocator *allocator,
                             seam_file *file, seam_error *error)
{
    static const uint8_t pixels[IMAGE_SIDE * IMAGE_SIDE * 4] = {255};
    const input *whole = user;
    const int last = location[0] != '\0' ? location[strlen(location) - 1] : 0;
    if (last < '0' || last > '9') {
        return seam_png_encode(pixels, IMAGE_SIDE, IMAGE_SIDE, allocator, &file->bytes, error);
    }
    seam_text_buffer part = {*allocator};
    int number = '0';
    seam_text_append(&part, "");
    for (size_t i = 0; i < whole->size; i++) {
        if (whole->data[i] == '\f') {
            number++;
        } else if (number == last) {
            seam_text_append_bytes(&part, &whole->data[i], 1);
        }
    }
    return seam_text_finish(&part, &file->bytes, error);
}

static inline void discard(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    require(diagnostic->message[0] != '\0', "a diagnostic says something");
}

static inline void ignore_location(void *user, const char *location)
{
    (void)user;
    require(location != NULL, "a listed file has a location");
}

static inline void trace_solids(seam_world *world)
{
    for (uint32_t one_way = 0; one_way < 2; one_way++) {
        seam_edges edges = {0};
        seam_map_trace_solids(world, seam_entity_find(world, "A"), one_way == 1, &edges);
        seam_free(NULL, edges.items);
    }
}

/// The scene names the first part as "0". It is listed and checked, and then played unless that
/// part is refused.
static inline void play_input(input whole, seam_asset_kind kind, seam_map_decoders decoders,
                              const char *scene)
{
    const seam_asset_file_desc file = {
        "0", kind, {{read_part, &whole}}, .context.logger = {discard}, .map_decoders = decoders};
    seam_asset_file_list(&file, ignore_location, NULL);
    seam_error error;
    if (!seam_asset_file_check(&file, &error)) {
        require(error.message[0] != '\0' && error.file[0] != '\0',
                "a refusal has a reason and a file");
        return;
    }
    const seam_game_desc desc = {seam_mock_adapter(),
                                 .width = 64,
                                 .height = 64,
                                 .threads = 1,
                                 .files = file.files,
                                 .context = file.context,
                                 .map_decoders = decoders};
    seam_game *game = seam_game_create(&desc, NULL);
    seam_loader *loader = seam_game_loader(game);
    require(seam_loader_check_text(loader, "scene", scene, strlen(scene)) &&
                seam_loader_load_text(loader, "scene", scene, strlen(scene)) != NULL &&
                seam_loader_instantiate(loader, "scene", NULL) != NULL,
            "the scene starts");
    for (uint32_t frame = 0; frame < 2; frame++) {
        require(seam_game_frame(game, 0.05), "the game can be drawn");
    }
    require(seam_mock_inspect(seam_world_renderer(seam_game_world(game))).violations == 0,
            "the adapter is given what it was promised");
    trace_solids(seam_game_world(game));
    seam_bytes saved;
    require(seam_loader_save_text(loader, "save", &(seam_save_desc){.game = true}, &saved) &&
                seam_loader_load_text(loader, "save", saved.data, saved.size) != NULL,
            "the game can be saved and read again");
    seam_free(NULL, saved.data);
    seam_game_destroy(game);
}

#endif
