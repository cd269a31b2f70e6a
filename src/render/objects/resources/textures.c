#include "render/objects/resources/textures.h"

#include "base/internal.h"
#include "layers/internal.h"
#include "render/call.h"
#include "render/renderer.h"

#include <string.h>

enum {
    BYTES_PER_TEXEL = 4
};

// ---- The adapter's copies ----

static bool upload(seam_renderer *renderer, const seam_texture_record *texture, bool srgb,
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
    seam_texture_record *texture = seam_handles_find(&renderer->textures->pool, id);
    seam_texture_copy *copy = &texture->copies[srgb];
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

static bool upload_again(const seam_api_call *call, const seam_texture_record *texture)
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

static void remove_texture(seam_renderer *renderer, seam_texture_record *texture)
{
    for (uint32_t i = 0; i < SEAM_COUNT(texture->copies); i++) {
        if (texture->copies[i].exists) {
            const seam_resource resource = texture->copies[i].resource;
            seam_device_remove(renderer->device, SEAM_RESOURCE_TEXTURE, resource);
        }
    }
    if (texture->key != NULL) {
        seam_index_map_remove(&renderer->textures->slots_by_key, seam_text_key(texture->key));
    }
    seam_free(&renderer->context.allocator, texture->key);
    seam_image_release(&texture->image, &renderer->context.allocator);
    seam_handles_remove(&renderer->textures->pool, seam_handle_slot(texture->id));
}

static uint64_t add_record(const seam_api_call *call, seam_texture_record record)
{
    seam_texture_record *texture =
        seam_handles_add(&call->renderer->textures->pool, &call->renderer->context.allocator);
    if (texture == NULL) {
        seam_call_out_of_memory(call);
        return 0;
    }
    record.id = texture->id;
    *texture = record;
    return record.id;
}

uint64_t seam_textures_adopt(const seam_api_call *call, seam_image *image)
{
    const uint64_t id = add_record(call, (seam_texture_record){.users = 1, .image = *image});
    if (id == 0) {
        seam_image_release(image, &call->renderer->context.allocator);
    }
    return id;
}

void seam_textures_use(seam_renderer *renderer, uint64_t id)
{
    seam_texture_record *texture = seam_handles_find(&renderer->textures->pool, id);
    if (texture != NULL) {
        texture->users++;
    }
}

void seam_textures_stop_using(seam_renderer *renderer, uint64_t id)
{
    seam_texture_record *texture = seam_handles_find(&renderer->textures->pool, id);
    if (texture != NULL && --texture->users == 0 && texture->claims == 0) {
        remove_texture(renderer, texture);
    }
}

void seam_textures_release(seam_renderer *renderer)
{
    seam_textures *textures = renderer->textures;
    for (uint32_t slot = 0; slot < textures->pool.slot_count; slot++) {
        seam_texture_record *texture = seam_handles_live(&textures->pool, slot);
        if (texture != NULL) {
            remove_texture(renderer, texture);
        }
    }
    seam_handles_release(&textures->pool, &renderer->context.allocator);
    seam_index_map_release(&textures->slots_by_key, &renderer->context.allocator);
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

static bool give_key(seam_renderer *renderer, seam_texture_record *texture, const char *key)
{
    const seam_allocator *allocator = &renderer->context.allocator;
    texture->key = seam_string_copy(allocator, key);
    if (texture->key == NULL) {
        return false;
    }
    return seam_index_map_put(&renderer->textures->slots_by_key, seam_text_key(texture->key),
                              seam_handle_slot(texture->id) + 1, allocator);
}

static seam_texture_record *add_texture(const seam_api_call *call, const seam_texture_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    seam_texture_record *texture =
        seam_handles_add(&renderer->textures->pool, &renderer->context.allocator);
    if (texture == NULL) {
        seam_call_out_of_memory(call);
        return NULL;
    }
    texture->changes_often = desc->changes_often;
    const bool made = read_image(call, desc, &texture->image) &&
                      (desc->key == NULL || give_key(renderer, texture, desc->key) ||
                       seam_call_out_of_memory(call));
    if (!made) {
        remove_texture(renderer, texture);
        return NULL;
    }
    return texture;
}

static seam_texture_record *find_by_key(const seam_textures *textures, const char *key)
{
    const uint32_t link =
        key != NULL ? seam_index_map_get(&textures->slots_by_key, seam_text_key(key)) : 0;
    return link != 0 ? seam_handles_at(&textures->pool, link - 1) : NULL;
}

seam_texture seam_texture_create(seam_renderer *renderer, const seam_texture_desc *desc)
{
    seam_api_call call = SEAM_CALL(renderer, 0);
    seam_texture_record *texture = NULL;
    if (desc == NULL) {
        seam_call_require(&call, desc);
    } else {
        texture = find_by_key(renderer->textures, desc->key);
        texture = texture != NULL ? texture : add_texture(&call, desc);
    }
    if (texture != NULL) {
        texture->claims++;
        call.object = texture->id;
    }
    seam_call_end(&call, texture != NULL);
    return (seam_texture){call.object};
}

bool seam_texture_destroy(seam_renderer *renderer, seam_texture texture)
{
    const seam_api_call call = SEAM_CALL(renderer, texture.id);
    seam_texture_record *record = seam_call_begin_destroy(&call, &renderer->textures->pool);
    const bool is_claimed =
        record != NULL &&
        (record->claims != 0 ||
         seam_call_fail(&call, SEAM_ERROR_STALE, "the texture has no claim left to give up"));
    if (is_claimed && --record->claims == 0 && record->users == 0) {
        remove_texture(renderer, record);
    }
    return seam_call_end(&call, is_claimed);
}

seam_texture seam_texture_find(const seam_renderer *renderer, const char *key)
{
    const seam_texture_record *texture = find_by_key(renderer->textures, key);
    return (seam_texture){texture != NULL ? texture->id : 0};
}

bool seam_texture_get_size(seam_renderer *renderer, seam_texture texture, uint32_t *width,
                           uint32_t *height)
{
    const seam_api_call call = SEAM_CALL(renderer, texture.id);
    const seam_texture_record *record =
        seam_call_begin_read(&call, &renderer->textures->pool, width);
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
    seam_texture_record *record = seam_call_begin_read(&call, &renderer->textures->pool, desc);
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

static bool update_area(const seam_api_call *call, seam_texture_record *texture,
                        seam_pixel_rect area, const uint8_t *pixels, size_t stride)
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
    seam_texture_record *record = seam_call_begin_read(&call, &renderer->textures->pool, pixels);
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
