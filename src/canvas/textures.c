// The game's own textures.
#include "canvas/canvas.h"

#include "base/internal.h"

static seam_resource resource_of(const seam_canvas_picture *picture)
{
    return seam_handle_slot(picture->cached.id) + 1;
}

static void release(void *user, void *asset)
{
    const seam_canvas *canvas = user;
    const seam_canvas_picture *picture = asset;
    // An engine that is destroyed frees the textures that are left.
    if (picture->width != 0 && canvas->engine != NULL) {
        canvas->adapter->free_texture(canvas->engine, resource_of(picture));
    }
}

seam_asset_cache seam_canvas_make_textures(seam_canvas *canvas)
{
    static const seam_asset_class textures = {.size = sizeof(seam_canvas_picture),
                                              .release = release,
                                              .handle_kind = SEAM_CANVAS_TEXTURE_HANDLE};
    return (seam_asset_cache){&textures, canvas, &canvas->context.allocator};
}

seam_canvas_picture *seam_canvas_find_picture(seam_canvas *canvas, seam_canvas_texture texture)
{
    seam_canvas_picture *picture = seam_asset_cache_get(&canvas->pictures, texture.id);
    if (picture == NULL) {
        seam_canvas_fail(canvas, SEAM_ERROR_STALE, "the canvas texture is null, or was freed");
    }
    return picture;
}

seam_canvas_texture seam_canvas_texture_find(const seam_canvas *canvas, const char *key)
{
    const seam_cached_asset *found = seam_asset_cache_find(&canvas->pictures, key);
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

static bool upload(seam_canvas *canvas, seam_canvas_picture *picture,
                   const seam_canvas_texture_desc *desc)
{
    const seam_texture_data data = {desc->width, desc->height, 1, {desc->pixels}};
    if (!canvas->adapter->set_texture(canvas->engine, resource_of(picture), &data,
                                      seam_adapter_error(&canvas->error))) {
        seam_log_error(&canvas->context.logger, &canvas->error);
        return false;
    }
    picture->width = desc->width;
    picture->height = desc->height;
    picture->nearest = desc->nearest;
    return true;
}

seam_canvas_texture seam_canvas_texture_create(seam_canvas *canvas,
                                               const seam_canvas_texture_desc *desc)
{
    if (!check_desc(canvas, desc)) {
        return (seam_canvas_texture){0};
    }
    seam_canvas_picture *picture = seam_asset_cache_take(&canvas->pictures, desc->key);
    if (picture == NULL) {
        seam_canvas_out_of_memory(canvas);
        return (seam_canvas_texture){0};
    }
    if (picture->cached.users == 1 && !upload(canvas, picture, desc)) {
        seam_asset_cache_drop(&canvas->pictures, &picture->cached);
        return (seam_canvas_texture){0};
    }
    picture->claims++;
    return (seam_canvas_texture){picture->cached.id};
}

bool seam_canvas_texture_replace(seam_canvas *canvas, seam_canvas_texture texture,
                                 const seam_canvas_texture_desc *desc)
{
    seam_canvas_picture *picture = seam_canvas_find_picture(canvas, texture);
    if (picture == NULL || !check_desc(canvas, desc) || !upload(canvas, picture, desc)) {
        return false;
    }
    SEAM_FOR_EACH_LIVE (seam_canvas_record, record, &canvas->records) {
        if (record->content.kind == SEAM_CONTENT_SPRITE &&
            record->content.sprite.texture.id == texture.id) {
            seam_content_changed(canvas, record);
        }
    }
    return true;
}

bool seam_canvas_texture_destroy(seam_canvas *canvas, seam_canvas_texture texture)
{
    seam_canvas_picture *picture =
        texture.id != 0 ? seam_canvas_find_picture(canvas, texture) : NULL;
    if (picture == NULL) {
        return false;
    }
    if (picture->claims == 0) {
        return seam_canvas_fail(canvas, SEAM_ERROR_STALE,
                                "the texture has no claim left to give up");
    }
    picture->claims--;
    seam_asset_cache_drop(&canvas->pictures, &picture->cached);
    return true;
}

bool seam_canvas_texture_get_size(seam_canvas *canvas, seam_canvas_texture texture, uint32_t *width,
                                  uint32_t *height)
{
    const seam_canvas_picture *picture =
        seam_canvas_require(canvas, width) && seam_canvas_require(canvas, height)
            ? seam_canvas_find_picture(canvas, texture)
            : NULL;
    if (picture != NULL) {
        *width = picture->width;
        *height = picture->height;
    }
    return picture != NULL;
}
