// The game's own textures.
#include "canvas/canvas.h"

#include "base/internal.h"

static seam_resource resource_of(const seam_canvas_texture_record *image)
{
    return seam_handle_slot(image->cached.id) + 1;
}

static void release(void *user, void *asset)
{
    const seam_canvas *canvas = user;
    const seam_canvas_texture_record *image = asset;
    // An engine that is destroyed frees the textures that are left.
    if (image->width != 0 && canvas->engine != NULL) {
        canvas->adapter->free_texture(canvas->engine, resource_of(image));
    }
    seam_free(&canvas->context.allocator, image->pixels);
}

seam_asset_cache seam_canvas_make_textures(seam_canvas *canvas)
{
    static const seam_asset_class textures = {.size = sizeof(seam_canvas_texture_record),
                                              .release = release,
                                              .handle_kind = SEAM_CANVAS_TEXTURE_HANDLE};
    return (seam_asset_cache){&textures, canvas, &canvas->context.allocator};
}

seam_canvas_texture_record *seam_canvas_find_texture(seam_canvas *canvas,
                                                     seam_canvas_texture texture)
{
    seam_canvas_texture_record *image = seam_asset_cache_get(&canvas->textures, texture.id);
    if (image == NULL) {
        seam_canvas_fail(canvas, SEAM_ERROR_STALE, "the canvas texture is null, or was freed");
    }
    return image;
}

seam_canvas_texture seam_canvas_texture_find(const seam_canvas *canvas, const char *key)
{
    const seam_cached_asset *found = seam_asset_cache_find(&canvas->textures, key);
    return (seam_canvas_texture){found != NULL ? found->id : 0};
}

static bool check_desc(seam_canvas *canvas, const seam_canvas_texture_desc *desc)
{
    if (desc == NULL || desc->pixels == NULL || desc->width == 0 || desc->height == 0) {
        return seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT, "a texture needs a size and pixels");
    }
    return (desc->width <= SEAM_MAX_TEXTURE_SIDE && desc->height <= SEAM_MAX_TEXTURE_SIDE) ||
           seam_canvas_fail(canvas, SEAM_ERROR_LIMIT,
                            "%u x %u passes the limit of %d pixels a side", desc->width,
                            desc->height, SEAM_MAX_TEXTURE_SIDE);
}

static bool upload(seam_canvas *canvas, seam_canvas_texture_record *image,
                   const seam_canvas_texture_desc *desc)
{
    const seam_allocator *allocator = &canvas->context.allocator;
    const size_t size = (size_t)desc->width * desc->height * 4;
    const bool keeps_size = desc->width == image->width && desc->height == image->height;
    uint8_t *pixels = keeps_size ? image->pixels : seam_reallocate(allocator, NULL, size, 1);
    if (pixels == NULL) {
        return seam_canvas_out_of_memory(canvas);
    }
    memcpy(pixels, desc->pixels, size);
    if (!desc->nearest) {
        seam_canvas_bleed_alpha(pixels, desc->width, desc->height, desc->width);
    }
    const seam_texture_data data = {desc->width, desc->height, 1, {pixels}};
    if (!canvas->adapter->set_texture(canvas->engine, resource_of(image), &data,
                                      seam_adapter_error(&canvas->error))) {
        seam_log_error(&canvas->context.logger, &canvas->error);
        seam_free(allocator, keeps_size ? NULL : pixels);
        return false;
    }
    seam_free(allocator, keeps_size ? NULL : image->pixels);
    image->pixels = pixels;
    image->edition = canvas->editions++ % (1U << 30);
    image->width = desc->width;
    image->height = desc->height;
    image->nearest = desc->nearest;
    return true;
}

seam_canvas_texture seam_canvas_texture_create(seam_canvas *canvas,
                                               const seam_canvas_texture_desc *desc)
{
    if (!check_desc(canvas, desc)) {
        return (seam_canvas_texture){0};
    }
    seam_canvas_texture_record *image = seam_asset_cache_take(&canvas->textures, desc->key);
    if (image == NULL) {
        seam_canvas_out_of_memory(canvas);
        return (seam_canvas_texture){0};
    }
    if (image->cached.users == 1 && !upload(canvas, image, desc)) {
        seam_asset_cache_drop(&canvas->textures, &image->cached);
        return (seam_canvas_texture){0};
    }
    image->claims++;
    return (seam_canvas_texture){image->cached.id};
}

bool seam_canvas_texture_replace(seam_canvas *canvas, seam_canvas_texture texture,
                                 const seam_canvas_texture_desc *desc)
{
    seam_canvas_texture_record *image = seam_canvas_find_texture(canvas, texture);
    if (image == NULL || !check_desc(canvas, desc) || !upload(canvas, image, desc)) {
        return false;
    }
    SEAM_FOR_EACH_LIVE (seam_canvas_record, record, &canvas->records) {
        if (seam_content_texture(&record->content).id == texture.id || record->binding != 0) {
            seam_content_changed(canvas, record);
        }
    }
    return true;
}

bool seam_canvas_texture_destroy(seam_canvas *canvas, seam_canvas_texture texture)
{
    seam_canvas_texture_record *image =
        texture.id != 0 ? seam_canvas_find_texture(canvas, texture) : NULL;
    if (image == NULL) {
        return false;
    }
    if (image->claims == 0) {
        return seam_canvas_fail(canvas, SEAM_ERROR_STALE,
                                "the texture has no claim left to give up");
    }
    image->claims--;
    seam_asset_cache_drop(&canvas->textures, &image->cached);
    return true;
}

bool seam_canvas_texture_get_size(seam_canvas *canvas, seam_canvas_texture texture, uint32_t *width,
                                  uint32_t *height)
{
    const seam_canvas_texture_record *image =
        seam_canvas_require(canvas, width) && seam_canvas_require(canvas, height)
            ? seam_canvas_find_texture(canvas, texture)
            : NULL;
    if (image != NULL) {
        *width = image->width;
        *height = image->height;
    }
    return image != NULL;
}
