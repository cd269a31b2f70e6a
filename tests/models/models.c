#include "models.h"

#include <seam/adapters/soft.h>

enum {
    SIDE = 64
};

int studio_set_up(void **state)
{
    *state = test_malloc(sizeof(test_arena));
    arena_open(*state, &(seam_game_desc){seam_soft_adapter(), .width = SIDE, .height = SIDE,
                                         .mesh_decoders = seam_platform_mock_game().mesh_decoders});
    return 0;
}

int studio_tear_down(void **state)
{
    test_arena *arena = *state;
    seam_mock_log_destroy(arena->calls);
    seam_game_destroy(arena->game);
    assert_int_equal(arena->probe.live_bytes, 0);
    assert_string_equal(arena->probe.log, "");
    test_free(arena);
    return 0;
}

const char *write_gltf(const char *generator, const char *members)
{
    char text[8192];
    snprintf(text, sizeof text, "{'asset': {'version': '2.0', 'generator': '%s'}, %s}", generator,
             members);
    return test_write_file("model.gltf", arena_quote(text));
}

void copy_fixture(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, FIXTURES "%s", name);
    seam_bytes bytes;
    assert_true(seam_file_read(path, NULL, &bytes, NULL));
    test_write_file(name, bytes.data);
    seam_free(NULL, bytes.data);
}

seam_model_file *open_model(const test_arena *arena, const char *path)
{
    const seam_model_file_desc desc = seam_world_model_file_desc(arena->world, path);
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    assert_non_null(file);
    seam_model_file_wait(file);
    return file;
}

seam_vec3 shown_at(test_arena *arena, float across)
{
    static uint8_t pixels[SIDE][SIDE][4];
    arena_run(arena, 1);
    assert_true(seam_renderer_read_pixels(arena->renderer, pixels[0][0], sizeof pixels));
    const uint8_t *pixel = pixels[SIDE / 2][(uint32_t)(across * SIDE)];
    return seam_vec3_make(pixel[0], pixel[1], pixel[2]);
}
