#include "components/mesh/textures.h"

#include "components/library.h"

#include <stdio.h>

typedef struct picture_key {
    char text[4200];
} picture_key;

static picture_key key_of(const char *location, bool pixelated)
{
    picture_key key;
    (void)snprintf(key.text, sizeof key.text, "%s:%s", pixelated ? "pixelated" : "smooth",
                   location);
    return key;
}

bool seam_pictures_read(const seam_world *world, const char *location, seam_image *image)
{
    const seam_allocator *allocator = &seam_world_context(world)->allocator;
    const seam_image_decoder decoder = seam_arcade_assets(world).image_decoder;
    seam_file file;
    if (!seam_arcade_read_asset(world, location, &file)) {
        return false;
    }
    seam_error error;
    const bool decoded =
        seam_image_decode(file.bytes.data, file.bytes.size, &decoder, allocator, image, &error);
    seam_file_release(&file, allocator);
    if (!decoded) {
        seam_arcade_warn_of_file(world, location, error.message);
    }
    return decoded;
}

seam_stand_in seam_pictures_stand_in(void)
{
    const uint32_t square = SEAM_STAND_IN_SIDE / 4;
    seam_stand_in checkers;
    for (uint32_t i = 0; i < SEAM_STAND_IN_SIDE * SEAM_STAND_IN_SIDE; i++) {
        const uint32_t column = i % SEAM_STAND_IN_SIDE / square;
        const uint32_t row = i / SEAM_STAND_IN_SIDE / square;
        uint8_t *pixel = &checkers.pixels[4 * (size_t)i];
        pixel[0] = pixel[2] = (column + row) % 2 == 0 ? 255 : 40;
        pixel[1] = 0;
        pixel[3] = 255;
    }
    return checkers;
}

seam_canvas_texture seam_pictures_get(const seam_world *world, const char *location, bool pixelated)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const picture_key key = key_of(location, pixelated);
    seam_canvas_texture texture = seam_canvas_texture_find(canvas, key.text);
    if (texture.id != 0) {
        return texture;
    }
    seam_image image;
    if (!seam_pictures_read(world, location, &image)) {
        const seam_stand_in checkers = seam_pictures_stand_in();
        return seam_canvas_texture_create(
            canvas, &(seam_canvas_texture_desc){key.text, SEAM_STAND_IN_SIDE, SEAM_STAND_IN_SIDE,
                                                checkers.pixels, true});
    }
    texture = seam_canvas_texture_create(
        canvas,
        &(seam_canvas_texture_desc){key.text, image.width, image.height, image.pixels, pixelated});
    seam_image_release(&image, &seam_world_context(world)->allocator);
    return texture;
}

void seam_pictures_refresh(const seam_world *world, const char *location)
{
    seam_canvas *canvas = seam_world_canvas(world);
    for (uint32_t pixelated = 0; canvas != NULL && pixelated < 2; pixelated++) {
        const seam_canvas_texture texture =
            seam_canvas_texture_find(canvas, key_of(location, pixelated == 1).text);
        seam_image image;
        if (texture.id != 0 && seam_pictures_read(world, location, &image)) {
            const seam_canvas_texture_desc desc = {NULL, image.width, image.height, image.pixels,
                                                   pixelated == 1};
            seam_canvas_texture_replace(canvas, texture, &desc);
            seam_image_release(&image, &seam_world_context(world)->allocator);
        }
    }
}
