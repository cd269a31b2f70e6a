#include "arcade/rules/coins.h"

#include <math.h>

seam_coin_grid seam_coin_grid_of(const seam_world *world, const seam_money_field *field)
{
    const float count = seam_clamp((float)field->count, 0, SEAM_MOST_COINS);
    const seam_vec2 half = {fmaxf(field->half_width, 0.001F), fmaxf(field->half_depth, 0.001F)};
    const float columns = seam_clamp(ceilf(sqrtf(count * half.x / half.y)), 1, fmaxf(count, 1));
    const float rows = fmaxf(ceilf(count / columns), 1);
    return (seam_coin_grid){(uint32_t)count,
                            (uint32_t)columns,
                            (uint32_t)rows,
                            {-half.x, -half.y},
                            {2 * half.x / columns, 2 * half.y / rows},
                            field->seed != 0 ? (uint64_t)field->seed : seam_world_seed(world)};
}

seam_thin_instance seam_coin_at(const seam_coin_grid *grid, uint32_t index)
{
    seam_random random = {grid->seed << 32 | index};
    const uint32_t row = index / grid->columns;
    const float across = (float)(index % grid->columns) + seam_random_between(&random, 0.1F, 0.9F);
    const float along = (float)row + seam_random_between(&random, 0.1F, 0.9F);
    return (seam_thin_instance){
        {grid->corner.x + across * grid->cell.x, 0, grid->corner.y + along * grid->cell.y},
        seam_random_between(&random, 0, 2 * SEAM_PI),
        1};
}
