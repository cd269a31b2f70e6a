// A game with its own copy of stb, by which it reads the picture that Seam's copy wrote.
#include <seam/adapters/soft.h>
#include <seam/platform.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stb/stb_truetype.h>

#include <stdio.h>

enum {
    SIDE = 64
};

static bool add_red_cube(seam_game *game, void *user)
{
    (void)user;
    seam_mesh_primitive cube = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_BOX);
    cube.color = (seam_rgb){1, 0, 0};
    cube.has_color = true;
    const seam_entity_desc desc = {SEAM_COMPONENTS({&seam_mesh_primitive_type, &cube})};
    return seam_entity_spawn(seam_game_world(game), &desc).id != 0;
}

static bool middle_is_red(const char *path)
{
    int width = 0;
    int height = 0;
    stbi_uc *pixels = stbi_load(path, &width, &height, NULL, STBI_rgb);
    const int middle = (SIDE / 2 * SIDE + SIDE / 2) * STBI_rgb;
    const bool is_red = pixels != NULL && pixels[middle] > pixels[middle + 2] + 60;
    stbi_image_free(pixels);
    return is_red;
}

int main(void)
{
    seam_game_desc desc = seam_platform_mock_game();
    desc.renderer = seam_soft_adapter();
    desc.setup = add_red_cube;
    desc.width = desc.height = SIDE;
    seam_game *game = seam_game_create(&desc, NULL);
    const bool saved =
        game != NULL && seam_game_frame(game, 1.0 / 60) && seam_game_save_png(game, "cube.png");
    seam_game_destroy(game);
    puts(saved && middle_is_red("cube.png") ? "The cube is red." : "There is no red cube.");
    return 0;
}
