// Images, and the maps through which materials read them.
#include "assets/gltf/reader.h"

// ---- Images ----

enum {
    CHECK_SIDE = 8
};

static const uint64_t MOST_PIXELS = (uint64_t)2 * SEAM_MAX_IMAGE_SIDE * SEAM_MAX_IMAGE_SIDE;

static bool decode(gltf_reader *reader, seam_json json, seam_image *image, seam_error *cause)
{
    const seam_json uri = seam_gltf_optional(reader, json, "uri", SEAM_JSON_STRING);
    byte_span bytes = {0};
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

/// An image that cannot be had is only a warning: a colour map shows a check, and others go.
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

bool seam_gltf_spend_pixels(gltf_reader *reader, seam_json place, uint64_t count)
{
    reader->pixels_decoded += count;
    return reader->pixels_decoded <= MOST_PIXELS ||
           seam_gltf_fail(
               reader, place, SEAM_ERROR_LIMIT,
               "the model's images pass the limit, which is twice 16,384 x 16,384 pixels");
}

uint32_t seam_gltf_adopt_image(gltf_reader *reader, seam_image image, bool srgb)
{
    seam_gltf *model = reader->model;
    if (!reader->failed &&
        !seam_image_make_mipmaps(&image, srgb, &reader->options->allocator, NULL)) {
        seam_gltf_out_of_memory(reader);
    }
    model->textures[model->texture_count] = (seam_gltf_texture){image, srgb};
    return model->texture_count++;
}

static uint32_t add_texture(gltf_reader *reader, seam_json json, bool srgb)
{
    seam_image image = {0};
    if (!decode_or_replace(reader, json, srgb, &image)) {
        return SEAM_GLTF_NONE;
    }
    seam_gltf_spend_pixels(reader, json, (uint64_t)image.width * image.height);
    return seam_gltf_adopt_image(reader, image, srgb);
}

/// The model's texture for one of the file's images, or SEAM_GLTF_NONE.
static uint32_t read_image(gltf_reader *reader, uint32_t image, bool srgb)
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
    SEAM_FOR_EACH_JSON (extension, extensions) {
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
            read_image(reader, i, false);
        }
    }
}

// ---- Maps ----

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static seam_gltf_wrap read_wrap(gltf_reader *reader, seam_json sampler, const char *key)
{
    const uint32_t wrap = seam_gltf_whole(reader, sampler, key, REPEAT);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT) {
        seam_gltf_fail(reader, sampler, SEAM_ERROR_FORMAT, "glTF 2.0 has no %s %u", key, wrap);
    }
    if (wrap == CLAMP_TO_EDGE) {
        return SEAM_GLTF_CLAMP;
    }
    return wrap == MIRRORED_REPEAT ? SEAM_GLTF_MIRROR : SEAM_GLTF_REPEAT;
}

static void read_sampler(gltf_reader *reader, seam_json sampler, seam_gltf_map *map)
{
    map->wrap_u = read_wrap(reader, sampler, "wrapS");
    map->wrap_v = read_wrap(reader, sampler, "wrapT");
    const uint32_t shrinking = seam_gltf_whole(reader, sampler, "minFilter", 0);
    if (seam_gltf_whole(reader, sampler, "magFilter", 0) == NEAREST) {
        map->filter = SEAM_GLTF_NEAREST;
    } else if (shrinking == NEAREST || shrinking == LINEAR) {
        map->filter = SEAM_GLTF_BILINEAR;
    }
}

bool seam_gltf_reads_webp(const gltf_reader *reader)
{
    const seam_image_decoder *decoder = reader->options->decoder;
    return decoder != NULL && decoder->measure != NULL;
}

static void read_texture(gltf_reader *reader, seam_json texture, bool srgb, seam_gltf_map *map)
{
    const uint32_t sampler =
        seam_gltf_optional_index(reader, texture, "sampler", &reader->samplers);
    if (sampler != SEAM_GLTF_NONE) {
        read_sampler(reader, reader->samplers.items[sampler], map);
    }
    const seam_json webp = seam_gltf_extension(reader, texture, "EXT_texture_webp");
    const uint32_t webp_image = seam_gltf_optional_index(reader, webp, "source", &reader->images);
    uint32_t image = seam_gltf_optional_index(reader, texture, "source", &reader->images);
    if (webp_image != SEAM_GLTF_NONE && (seam_gltf_reads_webp(reader) || image == SEAM_GLTF_NONE)) {
        image = webp_image;
    }
    if (image == SEAM_GLTF_NONE) {
        seam_gltf_warn(reader, texture, SEAM_ERROR_FORMAT, "it has no image in a known format");
    } else if (!reader->failed) {
        map->texture = read_image(reader, image, srgb);
    }
}

seam_json seam_gltf_read_map(gltf_reader *reader, seam_json owner, const char *key, bool srgb,
                             seam_gltf_map *map)
{
    *map = (seam_gltf_map){.texture = SEAM_GLTF_NONE, .scale = {1, 1}};
    const seam_json json = seam_gltf_optional(reader, owner, key, SEAM_JSON_OBJECT);
    if (!seam_json_exists(json)) {
        return json;
    }
    const seam_json transform = seam_gltf_extension(reader, json, "KHR_texture_transform");
    seam_gltf_numbers(reader, transform, "offset", &map->offset, 2);
    seam_gltf_numbers(reader, transform, "scale", &map->scale, 2);
    map->rotation = seam_gltf_number(reader, transform, "rotation", 0);
    map->uv_set = seam_gltf_whole(reader, json, "texCoord", 0);
    map->uv_set = seam_gltf_whole(reader, transform, "texCoord", map->uv_set);
    if (map->uv_set >= SEAM_GLTF_UV_SETS) {
        seam_gltf_warn(reader, json, SEAM_ERROR_LIMIT,
                       "only two sets of texture coordinates are supported, so the first is used "
                       "for TEXCOORD_%u",
                       map->uv_set);
        map->uv_set = 0;
    }
    const uint32_t texture = seam_gltf_required_index(reader, json, "index", &reader->textures);
    if (texture != SEAM_GLTF_NONE) {
        read_texture(reader, reader->textures.items[texture], srgb, map);
    }
    return json;
}
