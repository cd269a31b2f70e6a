// MoneyField: thousands of coins that are not entities.
#include "arcade/shared.h"

#include <math.h>

#define COMPONENT seam_money_field

#define MOST_COINS 1000000

static const seam_field one_word = {"bits", SEAM_KIND_INT};

static const seam_field fields[] = {
    {SEAM_WHOLE(count, "count", MOST_COINS), .help = "How many coins there are."},
    {SEAM_AMOUNT(half_width, "halfWidth"),
     .help = "How far from the entity the coins lie along X."},
    {SEAM_AMOUNT(half_depth, "halfDepth"),
     .help = "How far from the entity the coins lie along Z."},
    {SEAM_AMOUNT(coin_size, "coinSize"), .help = "The diameter of a coin."},
    {SEAM_ROW(color, "color", RGB), .help = "The colour of the coins."},
    {SEAM_AMOUNT(reach, "reach"), .help = "How near a coin a player's centre must come."},
    {SEAM_ROW(points, "points", DOUBLE), .help = "The points for each coin."},
    {SEAM_ROW(seed, "seed", INT), .help = "The seed of the layout; 0 takes the world's."},
    {SEAM_STATE(taken, "taken", LIST), .element = &one_word,
     .help = "A bit for each coin that has been taken."},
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
    .help = "Coins that are strewn about the entity for a `player` to sweep up. They are one "
            "instanced mesh, not entities.",
};

// ---- Where the coins lie: one in each cell of a grid, at a place that the seed decides ----

typedef struct coin_grid {
    uint32_t count, columns, rows;
    seam_vec2 corner, cell; ///< Along X and Z, from the entity.
    uint64_t seed;
} coin_grid;

static coin_grid coin_grid_of(const seam_world *world, const seam_money_field *field)
{
    const float count = seam_clamp((float)field->count, 0, MOST_COINS);
    const seam_vec2 half = {fmaxf(field->half_width, 0.001F), fmaxf(field->half_depth, 0.001F)};
    const float columns = seam_clamp(ceilf(sqrtf(count * half.x / half.y)), 1, fmaxf(count, 1));
    const float rows = fmaxf(ceilf(count / columns), 1);
    return (coin_grid){(uint32_t)count,
                       (uint32_t)columns,
                       (uint32_t)rows,
                       {-half.x, -half.y},
                       {2 * half.x / columns, 2 * half.y / rows},
                       field->seed != 0 ? (uint64_t)field->seed : seam_world_seed(world)};
}

/// A coin's place from the entity, and how it is turned.
static seam_thin_instance coin_at(const coin_grid *grid, uint32_t index)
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

static bool coin_is_taken(const seam_money_field *field, uint32_t index)
{
    return index / 32 < field->taken.count &&
           ((const uint32_t *)field->taken.items)[index / 32] >> index % 32 & 1;
}

// ---- Collecting ----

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
static uint32_t sweep_up(seam_money_field *field, const coin_grid *grid, seam_vec3 point)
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
            if (index < grid->count && !coin_is_taken(field, index) &&
                seam_vec3_length(seam_vec3_subtract(coin_at(grid, index).position, point)) <=
                    field->reach) {
                ((uint32_t *)field->taken.items)[index / 32] |= 1U << index % 32;
                count++;
            }
        }
    }
    return count;
}

static bool is_empty(const seam_money_field *field, const coin_grid *grid)
{
    uint32_t index = 0;
    while (index < grid->count && coin_is_taken(field, index)) {
        index++;
    }
    return index == grid->count;
}

static void announce(seam_system *system, seam_entity entity, seam_entity player, double points)
{
    const char *owner = seam_arcade_owner(seam_system_world(system), player);
    SEAM_SYSTEM_EMIT(system, "score.add", (seam_entity){0}, seam_points_payload,
                     &(seam_points_payload){owner, points, true});
    SEAM_SYSTEM_EMIT(system, "moneyField.collected", entity, seam_collected_payload,
                     &(seam_collected_payload){player, points});
}

static void look_for_players(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    seam_money_field *field = SEAM_WRITE(loop, 0, seam_money_field);
    const coin_grid grid = coin_grid_of(world, field);
    if (!make_room(field, grid.count, seam_world_allocator(world))) {
        return;
    }
    const seam_vec3 center = seam_entity_world_position(world, loop->entities[0]);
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
        seam_system_emit(system, "moneyField.emptied", loop->entities[0]);
    }
}

static const seam_system_desc money_field_system = {
    .name = "MoneyField",
    .query.terms = {{&seam_money_field_type, SEAM_WRITE}},
    .each_entity = look_for_players,
    .entity_added = seam_ensure_transform,
};

// ---- The sync: an instanced mesh whose coins turn ----

static const double TURN_SPEED = 3;

typedef struct drawn_money {
    seam_thin_field field;
    seam_thin_instance *coins;
    uint32_t capacity;
} drawn_money;

static void detach(void *world, seam_node node)
{
    const drawn_money *drawn = seam_node_pointer(node);
    seam_thin_field_destroy(seam_world_renderer(world), drawn->field);
    seam_free(seam_world_allocator(world), drawn->coins);
    seam_free(seam_world_allocator(world), drawn);
}

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    seam_renderer *renderer = seam_world_renderer(world);
    drawn_money *drawn = seam_allocate(seam_world_allocator(world), 1, sizeof *drawn);
    seam_shape disc = seam_shape_defaults(SEAM_PRIMITIVE_CYLINDER);
    disc.height = 0.16F;
    disc.tessellation = 8;
    const seam_mesh coin = drawn != NULL ? seam_mesh_create(renderer, &disc, NULL) : (seam_mesh){0};
    if (coin.id == 0) {
        seam_free(seam_world_allocator(world), drawn);
        return (seam_node){0};
    }
    seam_mesh_set_euler(renderer, coin, seam_vec3_make(1, 0, 0));
    drawn->field = seam_thin_field_create(renderer, &(seam_thin_field_desc){.mesh = coin});
    seam_mesh_destroy(renderer, coin);
    return seam_node_from_pointer(drawn);
}

static void dress(const seam_world *world, seam_mesh mesh, seam_entity entity, seam_rgb color)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const float shine = 0.3F;
    seam_material gold = seam_material_defaults();
    gold.diffuse = color;
    gold.emissive = (seam_rgb){shine * color.r, shine * color.g, shine * color.b};
    gold.specular_power = 16;
    seam_mesh_set_material(renderer, mesh, &gold);
    seam_mesh_set_position(renderer, mesh, seam_entity_world_position(world, entity));
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_money_field *money = view->renderable;
    const coin_grid grid = coin_grid_of(world, money);
    drawn_money *drawn = seam_node_pointer(node);
    if (drawn->field.id == 0 || !seam_reserve(seam_world_allocator(world), &drawn->coins,
                                              &drawn->capacity, grid.count, sizeof *drawn->coins)) {
        return;
    }
    const float turn = (float)fmod(TURN_SPEED * seam_world_clock(world)->game_seconds, 2 * SEAM_PI);
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid.count; i++) {
        if (!coin_is_taken(money, i)) {
            const seam_thin_instance coin = coin_at(&grid, i);
            drawn->coins[count++] =
                (seam_thin_instance){coin.position, coin.yaw + turn, money->coin_size};
        }
    }
    seam_thin_field_set_instances(renderer, drawn->field, drawn->coins, count);
    dress(world, seam_thin_field_mesh(renderer, drawn->field), view->entity, money->color);
}

static const seam_sync_desc sync = {
    .name = "MoneyField.sync",
    .renderable = &seam_money_field_type,
    .create = create,
    .apply = apply,
    .detach = detach,
    .every_frame = true,
    .priority = -1, // After the game's own systems have had their turn.
    .service = &seam_renderer_service,
};

// ---- Registration ----

static seam_demand demand(const void *value)
{
    return (seam_demand){.instances = (uint32_t)((const seam_money_field *)value)->count};
}

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_tag(check, "player");
}

const seam_registration seam_money_field_registration = {
    &seam_money_field_type,
    {&money_field_system},
    SEAM_EMITS({"moneyField.collected", &seam_collected_payload_type,
                "A player took coins. This comes once in a step, for all that the player took."},
               {"moneyField.emptied", NULL, "The last coin was taken."},
               {"score.add", &seam_points_payload_type, "Scores the points for the player."}),
    .check = check_value,
    .demand = demand,
    .sync = &sync,
    .area = "rules",
    .example = SEAM_JSON({"MoneyField": {"count": 500, "halfWidth": 8, "halfDepth": 8}}),
};
