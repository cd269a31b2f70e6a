// Where the coins of a MoneyField lie: one in each cell of a grid, at a place that the seed
// decides.
#ifndef SEAM_ARCADE_RULES_COINS_H
#define SEAM_ARCADE_RULES_COINS_H

#include <seam/arcade.h>

#define SEAM_MOST_COINS 1000000

typedef struct seam_coin_grid {
    uint32_t count, columns, rows;
    seam_vec2 corner, cell; ///< Along X and Z, from the entity.
    uint64_t seed;
} seam_coin_grid;

seam_coin_grid seam_coin_grid_of(const seam_world *world, const seam_money_field *field);

/// A coin's place from the entity, and how it is turned.
seam_thin_instance seam_coin_at(const seam_coin_grid *grid, uint32_t index);

static inline bool seam_coin_is_taken(const seam_money_field *field, uint32_t index)
{
    return index / 32 < field->taken.count &&
           ((const uint32_t *)field->taken.items)[index / 32] >> index % 32 & 1;
}

#endif
