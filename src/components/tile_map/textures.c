// A map's images, on the canvas.
#include "components/shared.h"
#include "components/tile_map/maps.h"

static void clear_color(const seam_image *image, const uint8_t color[3])
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (memcmp(image->pixels + 4 * i, color, 3) == 0) {
            image->pixels[4 * i + 3] = 0;
        }
    }
}

/// Maps that name one image share its texture, as the levels of a project do.
static seam_map_texture claim_texture(const seam_world *world, const seam_named_image *named,
                                      bool pixelated)
{
    seam_canvas *canvas = seam_world_canvas(world);
    char key[SEAM_MAX_PATH + 32];
    (void)snprintf(key, sizeof key, "map:%d%d%02x%02x%02x:%s", pixelated, named->has_clear_color,
                   named->clear_color[0], named->clear_color[1], named->clear_color[2],
                   named->location);
    const seam_placeholder checkers = seam_placeholder_make();
    seam_canvas_texture_desc desc = {key, SEAM_PLACEHOLDER_SIDE, SEAM_PLACEHOLDER_SIDE,
                                     checkers.pixels, pixelated};
    seam_image image = {0};
    const bool is_shared = seam_canvas_texture_find(canvas, key).id != 0;
    seam_map_texture claimed = {
        .is_placeholder =
            !is_shared && seam_world_read_image(world, named->location, &image) != SEAM_OK};
    if (claimed.is_placeholder) {
        desc.key = NULL;
    } else if (!is_shared) {
        desc = (seam_canvas_texture_desc){key, image.width, image.height, image.pixels, pixelated};
        if (named->has_clear_color) {
            clear_color(&image, named->clear_color);
        }
    }
    claimed.texture = seam_canvas_texture_create(canvas, &desc);
    if (claimed.texture.id != 0) {
        seam_canvas_texture_get_size(canvas, claimed.texture, &claimed.width, &claimed.height);
    }
    seam_image_release(&image, seam_world_allocator(world));
    return claimed;
}

static void release_look(const seam_maps *maps, const seam_map_file *file, seam_map_look *look)
{
    seam_canvas *canvas = seam_world_canvas(maps->world);
    for (uint32_t i = 0; canvas != NULL && look->textures != NULL && i < file->notes.image_count;
         i++) {
        seam_canvas_texture_destroy(canvas, look->textures[i].texture);
    }
    seam_free(maps->allocator, look->textures);
    seam_free(maps->allocator, look->reaches);
    *look = (seam_map_look){0};
}

const seam_map_look *seam_map_look_of(seam_maps *maps, seam_cached_map *map, bool pixelated)
{
    const seam_map_file *file = &map->file;
    seam_map_look *look = &map->looks[pixelated];
    if (look->textures != NULL) {
        return look;
    }
    look->textures =
        seam_allocate(maps->allocator, file->notes.image_count + 1, sizeof *look->textures);
    look->reaches = seam_allocate(maps->allocator, file->layer_count + 1, sizeof *look->reaches);
    bool is_whole = look->textures != NULL && look->reaches != NULL;
    for (uint32_t i = 0; is_whole && i < file->notes.image_count; i++) {
        look->textures[i] = claim_texture(maps->world, &file->notes.images[i], pixelated);
        is_whole = look->textures[i].texture.id != 0;
    }
    if (!is_whole) {
        release_look(maps, file, look);
        return NULL;
    }
    seam_map_measure_reaches(file, look);
    return look;
}

void seam_map_release_looks(seam_maps *maps, seam_cached_map *map)
{
    for (uint32_t i = 0; i < SEAM_COUNT(map->looks); i++) {
        release_look(maps, &map->file, &map->looks[i]);
    }
}
