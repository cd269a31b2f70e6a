// Blurs an environment for each roughness, and stores it as octahedral maps.
//
// Each blur sums a whole globe, which is as coarse as the roughness allows. Unlike random samples,
// that leaves no speckles of a small sun.
#include "render/environment/globe.h"

#include <math.h>

enum {
    WIDEST_SOURCE = 128,
    LARGEST_BLUR = 64,
};

/// For each tile after the first: the width of the globe that is summed, and the side of the
/// result, which is then enlarged.
static const struct {
    uint32_t width, side;
} BLURS[SEAM_ENVIRONMENT_LEVELS - 1] = {
    {WIDEST_SOURCE, LARGEST_BLUR}, {64, 32}, {32, 24}, {32, 24}, {32, 24}};

static seam_vec3 direction_of(uint32_t index, uint32_t side)
{
    const uint32_t row = index / side;
    const float u = 2 * (float)(index % side) / (float)(side - 1) - 1;
    const float v = 2 * (float)row / (float)(side - 1) - 1;
    const float y = 1 - fabsf(u) - fabsf(v);
    const float fold = y < 0 ? -y : 0;
    return seam_vec3_normalize(seam_vec3_make(u - copysignf(fold, u), y, v - copysignf(fold, v)),
                               (seam_vec3){0, 1, 0});
}

static void store(uint8_t *texel, seam_vec3 light)
{
    const float roots[] = {sqrtf(light.x), sqrtf(light.y), sqrtf(light.z)};
    const float most = seam_clamp(fmaxf(roots[0], fmaxf(roots[1], roots[2])), 1, 255);
    const float divisor = floorf(255 / most);
    for (uint32_t i = 0; i < 3; i++) {
        texel[i] = (uint8_t)seam_clamp(roots[i] * divisor + 0.5F, 0, 255);
    }
    texel[3] = (uint8_t)divisor;
}

void seam_tile_fill(uint8_t *tile, uint32_t side, seam_radiance radiance)
{
    for (uint32_t i = 0; i < side * side; i++) {
        store(&tile[(size_t)4 * i], radiance.from(radiance.source, direction_of(i, side)));
    }
}

typedef struct blurring {
    seam_vec3 directions[WIDEST_SOURCE * WIDEST_SOURCE / 2]; ///< Of the globe's texels.
    seam_vec3 result[LARGEST_BLUR * LARGEST_BLUR];
} blurring;

/// The mean under GGX's lobe, for a surface that is seen along its normal. At a roughness of 1 that
/// is the cosine, which makes the last tile the light of a matt surface.
static seam_vec3 blur_at(const seam_globe *globe, const seam_vec3 *directions, seam_vec3 normal,
                         float roughness)
{
    const float a = roughness * roughness;
    // So far out, the lobe has less than a thousandth of its height.
    const float least_cosine = seam_cos(fminf(12 * a, SEAM_PI / 2));
    const float radius = sqrtf(normal.x * normal.x + normal.z * normal.z);
    seam_vec3 sum = {0};
    float weights = 0;
    for (uint32_t first = 0; first < globe->width * globe->width / 2; first += globe->width) {
        const float height = directions[first].y;
        const float area = sqrtf(1 - height * height);
        const bool is_near = height * normal.y + area * radius > least_cosine;
        for (uint32_t i = first; is_near && i < first + globe->width; i++) {
            const float cosine = seam_vec3_dot(directions[i], normal);
            if (cosine > least_cosine) {
                const float spread = (1 + cosine) / 2 * (a * a - 1) + 1;
                const float weight = area * cosine / (spread * spread);
                sum = seam_vec3_add(sum, seam_vec3_scale(globe->texels[i], weight));
                weights += weight;
            }
        }
    }
    return seam_vec3_scale(sum, 1 / weights);
}

static void enlarge(const seam_vec3 *small, uint32_t small_side, uint8_t *tile, uint32_t side)
{
    const float step = (float)(small_side - 1) / (float)(side - 1) * 0.99999F;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        const float x = (float)(i % side) * step;
        const float y = (float)row * step;
        const seam_vec3 *above = &small[(uint32_t)y * small_side + (uint32_t)x];
        const seam_vec3 *below = above + small_side;
        const float across = x - floorf(x);
        store(&tile[(size_t)4 * i],
              seam_vec3_lerp(seam_vec3_lerp(above[0], above[1], across),
                             seam_vec3_lerp(below[0], below[1], across), y - floorf(y)));
    }
}

bool seam_tiles_blur(uint8_t *tiles, uint32_t side, seam_globe globe,
                     const seam_allocator *allocator)
{
    blurring *work = seam_allocate(allocator, 1, sizeof *work);
    if (work == NULL) {
        return false;
    }
    seam_tile_fill(tiles, side, seam_globe_radiance(&globe));
    for (uint32_t level = 1; level < SEAM_ENVIRONMENT_LEVELS; level++) {
        while (globe.width > BLURS[level - 1].width) {
            seam_globe_halve(&globe);
        }
        for (uint32_t y = 0; y < globe.width / 2; y++) {
            for (uint32_t x = 0; x < globe.width; x++) {
                work->directions[y * globe.width + x] = seam_globe_direction(globe.width, x, y);
            }
        }
        const uint32_t small_side = BLURS[level - 1].side < side ? BLURS[level - 1].side : side;
        for (uint32_t i = 0; i < small_side * small_side; i++) {
            work->result[i] = blur_at(&globe, work->directions, direction_of(i, small_side),
                                      (float)level / (SEAM_ENVIRONMENT_LEVELS - 1));
        }
        enlarge(work->result, small_side, tiles + (size_t)4 * level * side * side, side);
    }
    seam_free(allocator, work);
    return true;
}
