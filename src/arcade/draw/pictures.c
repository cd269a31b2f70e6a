#include "arcade/draw/pictures.h"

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

static bool read_image(const seam_world *world, const char *location, seam_image *image)
{
    const seam_context *context = seam_world_context(world);
    const seam_asset_source *given = seam_service_get(world, &seam_assets_service);
    const seam_asset_source source = given != NULL ? *given : (seam_asset_source){0};
    seam_file file;
    seam_error error;
    bool decoded = false;
    if (seam_files_read(&source.files, location, &context->allocator, &file, &error)) {
        decoded = seam_image_decode(file.bytes.data, file.bytes.size, &source.image_decoder,
                                    &context->allocator, image, &error);
        seam_file_release(&file, &context->allocator);
    }
    if (!decoded) {
        const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, location, .message = error.message};
        seam_log_diagnostic(&context->logger, &warning);
    }
    return decoded;
}

static seam_canvas_texture make_stand_in(seam_canvas *canvas, const char *key)
{
    enum {
        SIDE = 32,
        SQUARE = 8
    };
    uint8_t pixels[SIDE * SIDE][4];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint8_t level = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 == 0 ? 255 : 40;
        pixels[i][0] = pixels[i][2] = level;
        pixels[i][1] = 0;
        pixels[i][3] = 255;
    }
    return seam_canvas_texture_create(
        canvas, &(seam_canvas_texture_desc){key, SIDE, SIDE, pixels[0], true});
}

seam_canvas_texture seam_pictures_get(const seam_world *world, const char *location, bool pixelated)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const picture_key key = key_of(location, pixelated);
    seam_canvas_texture texture = seam_canvas_texture_find(canvas, key.text);
    if (texture.id != 0) {
        seam_canvas_texture_release(canvas, texture);
        return texture;
    }
    seam_image image;
    if (!read_image(world, location, &image)) {
        return make_stand_in(canvas, key.text);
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
        if (texture.id != 0 && read_image(world, location, &image)) {
            const seam_canvas_texture_desc desc = {NULL, image.width, image.height, image.pixels,
                                                   pixelated == 1};
            seam_canvas_texture_replace(canvas, texture, &desc);
            seam_image_release(&image, &seam_world_context(world)->allocator);
        }
        seam_canvas_texture_release(canvas, texture);
    }
}
