#include "assets/gltf/reader.h"

enum {
    CHECK_SIDE = 8
};

static const uint64_t MOST_PIXELS = (uint64_t)2 * SEAM_MAX_IMAGE_SIDE * SEAM_MAX_IMAGE_SIDE;

static bool decode(gltf_reader *reader, seam_json json, seam_image *image, seam_error *cause)
{
    const seam_json uri = seam_gltf_optional(reader, json, "uri", SEAM_JSON_STRING);
    gltf_span bytes = {0};
    if (!seam_json_exists(uri)) {
        bytes = seam_gltf_view(reader, json, "bufferView").bytes;
    } else if (!seam_gltf_fetch(reader, seam_json_string(uri), &bytes, cause)) {
        return false;
    }
    if (seam_gltf_spend(reader, bytes.size) &&
        seam_image_decode(bytes.data, bytes.size, reader->options->decoder,
                          &reader->options->allocator, image, cause)) {
        return true;
    }
    if (!reader->failed && seam_json_exists(uri)) {
        const seam_error unnamed = *cause;
        seam_error_set(cause, unnamed.code, "%.100s: %s", seam_json_string(uri), unnamed.message);
    }
    return false;
}

/// Magenta and black, which nobody mistakes for what was meant.
static bool make_check(const seam_allocator *allocator, seam_image *image)
{
    uint8_t pixels[CHECK_SIDE * CHECK_SIDE][4] = {{0}};
    for (uint32_t i = 0; i < CHECK_SIDE * CHECK_SIDE; i++) {
        pixels[i][0] = pixels[i][2] = (i / CHECK_SIDE + i) % 2 == 0 ? 255 : 0;
        pixels[i][3] = 255;
    }
    return seam_image_from_pixels(pixels[0], CHECK_SIDE, CHECK_SIDE, allocator, image, NULL);
}

/// A picture that cannot be had is only a warning: a colour map shows a check, and others go.
static bool decode_or_replace(gltf_reader *reader, seam_json json, bool srgb, seam_image *image)
{
    seam_error cause = {0};
    if (decode(reader, json, image, &cause)) {
        return true;
    }
    if (cause.code == SEAM_ERROR_MEMORY || cause.code == SEAM_ERROR_LIMIT ||
        reader->options->needs_all_files) {
        return seam_gltf_fail(reader, json, cause.code, "%s", cause.message);
    }
    seam_gltf_warn(reader, json, cause.code, "%s", cause.message);
    return srgb &&
           (make_check(&reader->options->allocator, image) || seam_gltf_out_of_memory(reader));
}

static uint32_t add_texture(gltf_reader *reader, seam_json json, bool srgb)
{
    seam_gltf *model = reader->model;
    seam_image image = {0};
    if (!decode_or_replace(reader, json, srgb, &image)) {
        return SEAM_GLTF_NONE;
    }
    reader->pixels_decoded += (uint64_t)image.width * image.height;
    if (reader->pixels_decoded > MOST_PIXELS) {
        seam_gltf_fail(reader, json, SEAM_ERROR_LIMIT,
                       "the model's images pass the limit, which is twice 16,384 x 16,384 pixels");
    } else if (!seam_image_make_mipmaps(&image, srgb, &reader->options->allocator, NULL)) {
        seam_gltf_out_of_memory(reader);
    }
    model->textures[model->texture_count] = (seam_gltf_texture){image, srgb};
    return model->texture_count++;
}

uint32_t seam_gltf_read_image(gltf_reader *reader, uint32_t image, bool srgb)
{
    gltf_image_use *use = &reader->image_uses[image * 2 + srgb];
    if (!use->is_read) {
        *use = (gltf_image_use){true, add_texture(reader, reader->images.items[image], srgb)};
    }
    return use->texture;
}

/// A texture's extension offers its image in another format, such as KTX2, for those who read it.
static void pass_over_alternatives(gltf_reader *reader, seam_json texture)
{
    const seam_json extensions =
        seam_gltf_optional(reader, texture, "extensions", SEAM_JSON_OBJECT);
    for (seam_json extension = seam_json_first(extensions); seam_json_exists(extension);
         extension = seam_json_next(extension)) {
        const uint32_t image =
            seam_json_kind_of(extension) == SEAM_JSON_OBJECT
                ? seam_gltf_optional_index(reader, extension, "source", &reader->images)
                : SEAM_GLTF_NONE;
        if (image != SEAM_GLTF_NONE) {
            reader->image_uses[image * 2].is_read = true;
        }
    }
}

void seam_gltf_read_unused_images(gltf_reader *reader)
{
    for (uint32_t i = 0; !reader->failed && i < reader->textures.count; i++) {
        pass_over_alternatives(reader, reader->textures.items[i]);
    }
    for (uint32_t i = 0; !reader->failed && i < reader->images.count; i++) {
        if (!reader->image_uses[i * 2 + 1].is_read) {
            seam_gltf_read_image(reader, i, false);
        }
    }
}
