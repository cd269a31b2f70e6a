// MoneyField: thousands of coins that are not entities.
#include "arcade/rules/coins.h"
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_money_field

static const seam_field one_word = {"bits", SEAM_KIND_INT};

static const seam_field fields[] = {
    {SEAM_WHOLE(count, "count", SEAM_MOST_COINS), .help = "How many"},
    {SEAM_AMOUNT(half_width, "halfWidth"), .help = "How far they lie along X"},
    {SEAM_AMOUNT(half_depth, "halfDepth"), .help = "And along Z"},
    {SEAM_AMOUNT(coin_size, "coinSize"), .help = "Across"},
    {SEAM_ROW(color, "color", RGB), .help = "Of the coins"},
    {SEAM_AMOUNT(reach, "reach"), .help = "How near a player's centre must come"},
    {SEAM_ROW(points, "points", DOUBLE), .help = "For each"},
    {SEAM_ROW(seed, "seed", INT), .help = "0 is the world's"},
    {SEAM_ROW(taken, "taken", LIST), .element = &one_word,
     .help = "Live state: a bit for each coin"},
};

static const seam_money_field defaults = {
    .count = 2000,
    .half_width = 10,
    .half_depth = 10,
    .coin_size = 0.3F,
    .color = {1, 0.8F, 0.2F},
    .reach = 1.2F,
    .points = 1,
};

const seam_type seam_money_field_type = {
    SEAM_TYPE(seam_money_field, "MoneyField", fields),
    .defaults = &defaults,
    .help = "Coins strewn about the entity, drawn as one thin field, that a `player` sweeps up",
};

enum {
    COLLECTED,
    EMPTIED,
    SCORE,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [COLLECTED] = {"moneyField.collected", &seam_collected_payload_type,
                   "Once in a step, for all that a player took"},
    [EMPTIED] = {"moneyField.emptied", NULL, "After that, for the last coin"},
    [SCORE] = {"score.add", &seam_points_payload_type, "For the player"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static bool make_room(seam_money_field *field, uint32_t coin_count, const seam_allocator *allocator)
{
    const uint32_t needed = (coin_count + 31) / 32;
    if (field->taken.count >= needed) {
        return true;
    }
    int32_t *words = seam_allocate(allocator, needed, sizeof *words);
    for (uint32_t i = 0; words != NULL && i < field->taken.count; i++) {
        words[i] = ((const int32_t *)field->taken.items)[i];
    }
    const bool grown =
        words != NULL &&
        seam_field_assign(seam_type_find_field(&seam_money_field_type, "taken"), field,
                          &(seam_money_field){.taken = {words, needed}}, allocator);
    seam_free(allocator, words);
    return grown;
}

static uint32_t cell_at(float offset, float size, uint32_t count)
{
    return (uint32_t)seam_clamp(offset / size, 0, (float)count - 1);
}

/// Takes the coins near a point that counts from the entity, and returns how many they were.
static uint32_t sweep_up(seam_money_field *field, const seam_coin_grid *grid, seam_vec3 point)
{
    const seam_vec2 from = {point.x - grid->corner.x, point.z - grid->corner.y};
    const uint32_t last_row = cell_at(from.y + field->reach, grid->cell.y, grid->rows);
    const uint32_t last_column = cell_at(from.x + field->reach, grid->cell.x, grid->columns);
    uint32_t count = 0;
    for (uint32_t row = cell_at(from.y - field->reach, grid->cell.y, grid->rows); row <= last_row;
         row++) {
        for (uint32_t column = cell_at(from.x - field->reach, grid->cell.x, grid->columns);
             column <= last_column; column++) {
            const uint32_t index = row * grid->columns + column;
            if (index < grid->count && !seam_coin_is_taken(field, index) &&
                seam_vec3_length(seam_vec3_subtract(seam_coin_at(grid, index).position, point)) <=
                    field->reach) {
                ((uint32_t *)field->taken.items)[index / 32] |= 1U << index % 32;
                count++;
            }
        }
    }
    return count;
}

static bool is_empty(const seam_money_field *field, const seam_coin_grid *grid)
{
    uint32_t index = 0;
    while (index < grid->count && seam_coin_is_taken(field, index)) {
        index++;
    }
    return index == grid->count;
}

static void announce(seam_system *system, seam_entity entity, seam_entity player, double points)
{
    const char *owner = seam_arcade_owner(seam_system_world(system), player);
    seam_arcade_emit(system, SCORE, (seam_entity){0}, &(seam_points_payload){owner, points, true});
    seam_arcade_emit(system, COLLECTED, entity, &(seam_collected_payload){player, points});
}

static void look_for_players(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    seam_money_field *field = loop->values[0];
    const seam_coin_grid grid = seam_coin_grid_of(world, field);
    if (!make_room(field, grid.count, seam_world_allocator(world))) {
        return;
    }
    const seam_vec3 center = seam_arcade_position(world, loop->entities[0]);
    const float reach = field->half_width + field->half_depth + field->reach;
    seam_space_search search =
        seam_space_near(seam_world_space(world), center, reach, SEAM_SPACE_PLAYER);
    bool has_given = false;
    for (const seam_footprint *player; (player = seam_space_next(&search)) != NULL;) {
        const uint32_t count = sweep_up(field, &grid, seam_vec3_subtract(player->center, center));
        if (count > 0) {
            announce(system, loop->entities[0], player->entity, field->points * count);
            has_given = true;
        }
    }
    if (has_given && is_empty(field, &grid)) {
        seam_arcade_emit(system, EMPTIED, loop->entities[0], NULL);
    }
}

static const seam_system_desc money_field_system = {
    .name = "MoneyField",
    .query.terms = {{&seam_money_field_type, SEAM_WRITE}},
    .each_entity = look_for_players,
    .entity_added = seam_arcade_ensure_transform,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static seam_demand demand(const void *value)
{
    return (seam_demand){.instances = (uint32_t)((const seam_money_field *)value)->count};
}

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_tag(check, "player");
}

const seam_registration seam_money_field_registration = {&seam_money_field_type,
                                                         {&money_field_system},
                                                         .emits = emits,
                                                         .check = check_value,
                                                         .demand = demand};
