// Making one map of a material from several others, texel by texel.
#include "assets/gltf/reader.h"
#include "assets/image/color_coding.h"

typedef struct baked_source {
    seam_image image; ///< The level that is read. It has no pixels for a map that is not there.
    const color_coding *coding;
} baked_source;

typedef struct oven {
    color_coding codings[2]; ///< For numbers, and for colours.
    baked_source sources[GLTF_BAKED_SOURCES];
} oven;

static const seam_gltf_texture *texture_of(const gltf_reader *reader, const seam_gltf_map *map)
{
    return map != NULL && map->texture != SEAM_GLTF_NONE ? &reader->model->textures[map->texture]
                                                         : NULL;
}

/// The result lies on the surface as the first source that has a texture does.
static const seam_gltf_map *find_leader(const gltf_reader *reader, const gltf_baking *baking)
{
    for (uint32_t i = 0; i < GLTF_BAKED_SOURCES; i++) {
        if (texture_of(reader, baking->sources[i]) != NULL) {
            return baking->sources[i];
        }
    }
    return NULL;
}

static bool lie_alike(const seam_gltf_map *a, const seam_gltf_map *b)
{
    return a->uv_set == b->uv_set && a->rotation == b->rotation && a->offset.x == b->offset.x &&
           a->offset.y == b->offset.y && a->scale.x == b->scale.x && a->scale.y == b->scale.y;
}

/// The largest of its levels that has no longer side.
static seam_image level_within(const seam_image *image, uint32_t side)
{
    seam_image level = seam_image_level(image, 0);
    for (uint32_t i = 1; level.width > side || level.height > side; i++) {
        level = seam_image_level(image, i);
    }
    return level;
}

/// Returns an image with the size of the result. A map that lies otherwise counts by its mean.
static seam_image fill_oven(const gltf_reader *reader, const gltf_baking *baking,
                            const seam_gltf_map *leader, oven *work)
{
    seam_color_coding_prepare(&work->codings[false], false);
    seam_color_coding_prepare(&work->codings[true], true);
    seam_image size = {1, 1, 1};
    for (uint32_t i = 0; i < GLTF_BAKED_SOURCES; i++) {
        const seam_gltf_texture *texture = texture_of(reader, baking->sources[i]);
        if (texture == NULL) {
            continue;
        }
        const seam_image level = level_within(
            &texture->image, lie_alike(baking->sources[i], leader) ? baking->largest_side : 1);
        work->sources[i] = (baked_source){level, &work->codings[texture->srgb]};
        size.width = level.width > size.width ? level.width : size.width;
        size.height = level.height > size.height ? level.height : size.height;
    }
    return size;
}

static seam_rgba read_texel(const baked_source *source, const seam_image *result, uint32_t x,
                            uint32_t y)
{
    const seam_image *image = &source->image;
    if (image->pixels == NULL) {
        return (seam_rgba){1, 1, 1, 1};
    }
    const size_t row = y * image->height / result->height;
    const uint8_t *texel =
        image->pixels + 4 * (row * image->width + x * image->width / result->width);
    const float *decoded = source->coding->decoded;
    return (seam_rgba){decoded[texel[0]], decoded[texel[1]], decoded[texel[2]],
                       (float)texel[3] / 255};
}

static uint8_t encode(const color_coding *coding, float value)
{
    return coding->encoded[(uint32_t)(value * ENCODING_STEPS + 0.5F)];
}

static void paint(const oven *work, const gltf_baking *baking, const seam_image *result)
{
    const color_coding *coding = &work->codings[baking->srgb];
    uint8_t *pixel = result->pixels;
    for (uint32_t y = 0; y < result->height; y++) {
        for (uint32_t x = 0; x < result->width; x++, pixel += 4) {
            seam_rgba texels[GLTF_BAKED_SOURCES];
            for (uint32_t i = 0; i < GLTF_BAKED_SOURCES; i++) {
                texels[i] = read_texel(&work->sources[i], result, x, y);
            }
            const seam_rgba color = seam_rgba_clamp(baking->combine(baking->user, texels));
            pixel[0] = encode(coding, color.r);
            pixel[1] = encode(coding, color.g);
            pixel[2] = encode(coding, color.b);
            pixel[3] = encode(&work->codings[false], color.a);
        }
    }
}

seam_rgba seam_gltf_bake(gltf_reader *reader, const gltf_baking *baking, seam_gltf_map *map)
{
    const seam_rgba white = {1, 1, 1, 1};
    const seam_gltf_map *leader = !reader->failed ? find_leader(reader, baking) : NULL;
    if (leader == NULL) {
        const seam_rgba texels[GLTF_BAKED_SOURCES] = {white, white, white};
        *map = (seam_gltf_map){.texture = SEAM_GLTF_NONE};
        return seam_rgba_clamp(baking->combine(baking->user, texels));
    }
    oven work = {0};
    seam_image result = fill_oven(reader, baking, leader, &work);
    const size_t count = (size_t)result.width * result.height;
    if (!seam_gltf_spend_pixels(reader, (seam_json){0}, count)) {
        return white;
    }
    result.pixels = seam_reallocate(&reader->options->allocator, NULL, count, 4);
    if (result.pixels == NULL) {
        seam_gltf_out_of_memory(reader);
        return white;
    }
    paint(&work, baking, &result);
    *map = *leader;
    map->texture = seam_gltf_adopt_image(reader, result, baking->srgb);
    return white;
}
