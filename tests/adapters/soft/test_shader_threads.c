// The example shaders, whose vertices and pixels are shared out among threads.
#include "support/support.h"

#include <seam/adapters/soft.h>
#include <seam/seam.h>

enum {
    WIDTH = 200,
    HEIGHT = 130,
    BYTES = WIDTH * HEIGHT * 4,
};

static void draw(const char *scene, uint32_t threads, uint8_t *pixels)
{
    const seam_game_desc desc = {seam_soft_adapter(), .width = WIDTH, .height = HEIGHT,
                                 .threads = threads};
    seam_game *game = seam_game_create(&desc, NULL);
    assert_true(seam_game_load(game, scene) && seam_game_frame(game, 0.05));
    assert_true(
        seam_renderer_read_pixels(seam_world_renderer(seam_game_world(game)), pixels, BYTES));
    seam_game_destroy(game);
}

static void pixels_do_not_depend_on_the_number_of_threads(void **state)
{
    static const char *const scenes[] = {SOURCE_FOLDER "/examples/shaders/water.json",
                                         SOURCE_FOLDER "/examples/shaders/dissolve.json"};
    static uint8_t alone[BYTES], together[BYTES];
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        draw(scenes[i], 1, alone);
        draw(scenes[i], 3, together);
        assert_memory_equal(alone, together, BYTES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_do_not_depend_on_the_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
