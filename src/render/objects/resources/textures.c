#include "render/objects/resources/textures.h"

#include "assets/internal.h"
#include "layers/internal.h"
#include "render/renderer.h"

#include <string.h>

enum {
    BYTES_PER_TEXEL = 4
};

typedef struct texture_copy {
    bool exists;
    seam_resource resource;
} texture_copy;

typedef struct texture_record {
    seam_cached_asset cached; ///< Its users are the claims, and the maps of materials.
    uint32_t claims;          ///< By the game.
    /// Kept because a material may later read it the other way, which takes another copy.
    seam_image image;
    bool changes_often;
    bool mipmaps_are_srgb;  ///< If the image has its own.
    bool is_out_of_date;    ///< The adapter refused the last image, so it cannot be given areas.
    texture_copy copies[2]; ///< As plain numbers, and as sRGB.
} texture_record;

// ---- The adapter's copies ----

static bool upload(seam_renderer *renderer, const texture_record *texture, bool srgb,
                   seam_error *error)
{
    const seam_allocator *allocator = &renderer->context.allocator;
    const seam_image *image = &texture->image;
    seam_image chain = {0};
    const bool has_mipmaps = image->level_count > 1 && texture->mipmaps_are_srgb == srgb;
    if (!texture->changes_often && !has_mipmaps) {
        if (!seam_image_from_pixels(image->pixels, image->width, image->height, allocator, &chain,
                                    error) ||
            !seam_image_make_mipmaps(&chain, srgb, allocator, error)) {
            seam_image_release(&chain, allocator);
            return false;
        }
        image = &chain;
    }
    seam_texture_data data = {image->width, image->height, image->level_count, .srgb = srgb};
    for (uint32_t level = 0; level < image->level_count; level++) {
        data.levels[level] = seam_image_level(image, level).pixels;
    }
    const bool uploaded = renderer->adapter->set_texture(
        renderer->engine, texture->copies[srgb].resource, &data, seam_adapter_error(error));
    seam_image_release(&chain, allocator);
    return uploaded;
}

bool seam_textures_find_copy(const seam_api_call *call, uint64_t id, bool srgb,
                             seam_resource *resource)
{
    seam_renderer *renderer = call->renderer;
    texture_record *texture = seam_asset_cache_get(&renderer->textures, id);
    texture_copy *copy = &texture->copies[srgb];
    if (!copy->exists) {
        if (!seam_device_take_id(renderer->device, SEAM_RESOURCE_TEXTURE, &copy->resource)) {
            return seam_call_out_of_memory(call);
        }
        seam_error cause;
        if (!upload(renderer, texture, srgb, &cause)) {
            seam_device_return_id(renderer->device, SEAM_RESOURCE_TEXTURE, copy->resource);
            return seam_call_pass_on(call, &cause);
        }
        copy->exists = true;
    }
    *resource = copy->resource;
    return true;
}

static bool upload_again(const seam_api_call *call, const texture_record *texture)
{
    for (uint32_t srgb = 0; srgb < SEAM_COUNT(texture->copies); srgb++) {
        seam_error cause;
        if (texture->copies[srgb].exists && !upload(call->renderer, texture, srgb == 1, &cause)) {
            return seam_call_pass_on(call, &cause);
        }
    }
    return true;
}

// ---- Life ----

static void release(void *user, void *asset)
{
    seam_renderer *renderer = user;
    texture_record *texture = asset;
    for (uint32_t i = 0; i < SEAM_COUNT(texture->copies); i++) {
        if (texture->copies[i].exists) {
            const seam_resource resource = texture->copies[i].resource;
            seam_device_remove(renderer->device, SEAM_RESOURCE_TEXTURE, resource);
        }
    }
    seam_image_release(&texture->image, &renderer->context.allocator);
}

seam_asset_cache seam_textures_make(seam_renderer *renderer)
{
    static const seam_asset_class textures = {
        .size = sizeof(texture_record), .release = release, .handle_kind = SEAM_HANDLE_TEXTURE};
    return (seam_asset_cache){&textures, renderer, &renderer->context.allocator};
}

bool seam_textures_check(const seam_api_call *call, uint64_t id)
{
    return seam_asset_cache_get(&call->renderer->textures, id) != NULL ||
           seam_call_fail_handle(call, SEAM_HANDLE_TEXTURE, id);
}

/// The call's texture if it is alive and `argument` is there, or NULL, which is reported.
static texture_record *begin(const seam_api_call *call, const void *argument)
{
    return seam_call_require(call, argument) && seam_textures_check(call, call->object)
               ? seam_asset_cache_get(&call->renderer->textures, call->object)
               : NULL;
}

uint64_t seam_textures_adopt(const seam_api_call *call, seam_image *image, bool mipmaps_are_srgb)
{
    texture_record *texture = seam_asset_cache_take(&call->renderer->textures, NULL);
    if (texture == NULL) {
        seam_image_release(image, &call->renderer->context.allocator);
        return seam_call_out_of_memory(call);
    }
    texture->image = *image;
    texture->mipmaps_are_srgb = mipmaps_are_srgb;
    return texture->cached.id;
}

void seam_textures_use(seam_renderer *renderer, uint64_t id)
{
    seam_cached_asset *texture = seam_asset_cache_get(&renderer->textures, id);
    if (texture != NULL) {
        texture->users++;
    }
}

void seam_textures_stop_using(seam_renderer *renderer, uint64_t id)
{
    seam_cached_asset *texture = seam_asset_cache_get(&renderer->textures, id);
    if (texture != NULL) {
        seam_asset_cache_drop(&renderer->textures, texture);
    }
}

static bool read_image(const seam_api_call *call, const seam_texture_desc *desc, seam_image *image)
{
    if ((desc->pixels == NULL) == (desc->encoded == NULL)) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "give either `pixels` or `encoded`");
    }
    const seam_allocator *allocator = &call->renderer->context.allocator;
    seam_error cause;
    const bool read = desc->pixels != NULL
                          ? seam_image_from_pixels(desc->pixels, desc->width, desc->height,
                                                   allocator, image, &cause)
                          : seam_image_decode(desc->encoded, desc->encoded_size,
                                              &desc->image_decoder, allocator, image, &cause);
    return read || seam_call_pass_on(call, &cause);
}

static bool claim(seam_api_call *call, const seam_texture_desc *desc)
{
    texture_record *texture = seam_asset_cache_take(&call->renderer->textures, desc->key);
    if (texture == NULL) {
        return seam_call_out_of_memory(call);
    }
    if (texture->cached.users == 1) {
        texture->changes_often = desc->changes_often;
        if (!read_image(call, desc, &texture->image)) {
            seam_asset_cache_drop(&call->renderer->textures, &texture->cached);
            return false;
        }
    }
    texture->claims++;
    call->object = texture->cached.id;
    return true;
}

seam_texture seam_texture_create(seam_renderer *renderer, const seam_texture_desc *desc)
{
    seam_api_call call = SEAM_CALL(renderer, 0);
    const bool claimed = desc != NULL ? claim(&call, desc) : seam_call_require(&call, desc);
    return (seam_texture){seam_call_end_create(&call, claimed)};
}

bool seam_texture_destroy(seam_renderer *renderer, seam_texture texture)
{
    const seam_api_call call = SEAM_CALL(renderer, texture.id);
    texture_record *record = texture.id != 0 ? begin(&call, &texture) : NULL;
    const bool is_claimed =
        record != NULL &&
        (record->claims != 0 ||
         seam_call_fail(&call, SEAM_ERROR_STALE, "the texture has no claim left to give up"));
    if (is_claimed) {
        record->claims--;
        seam_asset_cache_drop(&renderer->textures, &record->cached);
    }
    return seam_call_end(&call, is_claimed);
}

seam_texture seam_texture_find(const seam_renderer *renderer, const char *key)
{
    const seam_cached_asset *texture = seam_asset_cache_find(&renderer->textures, key);
    return (seam_texture){texture != NULL ? texture->id : 0};
}

bool seam_texture_get_size(seam_renderer *renderer, seam_texture texture, uint32_t *width,
                           uint32_t *height)
{
    const seam_api_call call = SEAM_CALL(renderer, texture.id);
    const texture_record *record = begin(&call, width);
    if (record == NULL || !seam_call_require(&call, height)) {
        return false;
    }
    *width = record->image.width;
    *height = record->image.height;
    return true;
}

// ---- Changing ----

bool seam_texture_replace(seam_renderer *renderer, seam_texture texture,
                          const seam_texture_desc *desc)
{
    const seam_api_call call = SEAM_CALL(renderer, texture.id);
    texture_record *record = begin(&call, desc);
    seam_image image = {0};
    if (record == NULL || !read_image(&call, desc, &image)) {
        return seam_call_end(&call, false);
    }
    seam_image_release(&record->image, &renderer->context.allocator);
    record->image = image;
    record->changes_often = desc->changes_often;
    record->is_out_of_date = !upload_again(&call, record);
    return seam_call_end(&call, !record->is_out_of_date);
}

static bool check_area(const seam_api_call *call, const seam_image *image, seam_pixel_rect area,
                       size_t stride)
{
    if (area.x > image->width || area.width > image->width - area.x || area.y > image->height ||
        area.height > image->height - area.y) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "the area is not within %u x %u texels",
                              image->width, image->height);
    }
    return stride >= (size_t)area.width * BYTES_PER_TEXEL ||
           seam_call_fail(call, SEAM_ERROR_ARGUMENT, "a stride of %zu is shorter than a row",
                          stride);
}

static bool update_area(const seam_api_call *call, texture_record *texture, seam_pixel_rect area,
                        const uint8_t *pixels, size_t stride)
{
    const size_t own_stride = (size_t)texture->image.width * BYTES_PER_TEXEL;
    uint8_t *corner =
        texture->image.pixels + area.y * own_stride + (size_t)area.x * BYTES_PER_TEXEL;
    for (uint32_t row = 0; row < area.height; row++) {
        memcpy(corner + row * own_stride, pixels + row * stride,
               (size_t)area.width * BYTES_PER_TEXEL);
    }
    texture->image.level_count = 1; // Mipmaps that it came with are now out of date.
    if (!texture->changes_often || texture->is_out_of_date) {
        texture->is_out_of_date = !upload_again(call, texture);
        return !texture->is_out_of_date;
    }
    const seam_renderer *renderer = call->renderer;
    for (uint32_t i = 0; i < SEAM_COUNT(texture->copies) && area.height != 0; i++) {
        seam_error cause;
        if (texture->copies[i].exists &&
            !renderer->adapter->update_texture(renderer->engine, texture->copies[i].resource, area,
                                               corner, own_stride, seam_adapter_error(&cause))) {
            return seam_call_pass_on(call, &cause);
        }
    }
    return true;
}

bool seam_texture_update(seam_renderer *renderer, seam_texture texture, seam_pixel_rect area,
                         const uint8_t *pixels, size_t stride)
{
    const float numbers[] = {(float)area.x, (float)area.y, (float)area.width, (float)area.height};
    const seam_api_call call = SEAM_CALL_WITH(renderer, texture.id, &numbers);
    texture_record *record = begin(&call, pixels);
    if (record == NULL) {
        return seam_call_end(&call, false);
    }
    if (area.width == 0) {
        area = (seam_pixel_rect){0, 0, record->image.width, record->image.height};
    }
    stride = stride != 0 ? stride : (size_t)area.width * BYTES_PER_TEXEL;
    return seam_call_end(&call, check_area(&call, &record->image, area, stride) &&
                                    update_area(&call, record, area, pixels, stride));
}
