#include "render_scene.h"

#include <stdlib.h>

enum {
    SIDE = 1024,
    TILE = 64,
};

/// Bevelled tiles with some grain, as each kind of map shows them.
static void paint_texel(seam_map_kind kind, uint32_t x, uint32_t y, uint8_t grain, uint8_t *texel)
{
    const int across = (x % TILE < 6) - (x % TILE >= TILE - 6);
    const int down = (y % TILE < 6) - (y % TILE >= TILE - 6);
    const bool is_edge = across != 0 || down != 0;
    const bool is_odd = (x / TILE + y / TILE) % 2 != 0;
    const uint8_t texels[SEAM_MAP_KINDS][3] = {
        [SEAM_MAP_ALBEDO] = {200 + grain, is_odd ? 200 : 120, is_edge ? 60 : 170},
        [SEAM_MAP_NORMAL] = {(uint8_t)(128 - 70 * across), (uint8_t)(128 + 70 * down), 230},
        [SEAM_MAP_ROUGHNESS] = {0, 110 + grain, is_odd ? 255 : 0},
        [SEAM_MAP_OCCLUSION] = {is_edge ? 120 : 255},
        [SEAM_MAP_EMISSIVE] = {0, 0, is_edge && is_odd ? 120 : 0},
    };
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = texels[kind][channel];
    }
    texel[3] = 255;
}

static seam_texture make_map(seam_renderer *renderer, seam_map_kind kind)
{
    uint8_t *pixels = malloc((size_t)SIDE * SIDE * 4);
    seam_random random = {1};
    for (uint32_t i = 0; pixels != NULL && i < SIDE * SIDE; i++) {
        paint_texel(kind, i % SIDE, i / SIDE, (uint8_t)seam_random_below(&random, 32),
                    &pixels[4 * (size_t)i]);
    }
    const seam_texture texture =
        seam_texture_create(renderer, &(seam_texture_desc){NULL, SIDE, SIDE, pixels});
    free(pixels);
    return texture;
}

bool bench_scene_textured(const bench_scene *world)
{
    seam_material material = seam_material_defaults();
    material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    material.metallic = 1;
    material.emissive = (seam_rgb){1, 1, 1};
    for (seam_map_kind kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        material.maps[kind] = (seam_material_map){make_map(world->renderer, kind), {1, 1}};
    }
    seam_material floor = material;
    for (seam_map_kind kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        floor.maps[kind] = (seam_material_map){material.maps[kind].texture, {6, 6}};
    }
    seam_shape ring = seam_shape_defaults(SEAM_PRIMITIVE_TORUS);
    ring.thickness = 0.55F;
    ring.tessellation = 48;
    return bench_scene_surround(world->renderer, 4 * BENCH_FIELD_SIDE, &floor) &&
           bench_scene_add_shapes(world, &ring, &material);
}
