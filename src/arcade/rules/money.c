// MoneyField, as a thin field whose coins turn.
#include "arcade/rules/coins.h"
#include "components/commons.h"
#include "components/draw.h"

#include <math.h>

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
    seam_drawing_free(world, drawn->coins);
    seam_drawing_free(world, drawn);
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    drawn_money *drawn = seam_drawing_allocate(drawing, sizeof *drawn);
    seam_shape disc = seam_shape_defaults(SEAM_PRIMITIVE_CYLINDER);
    disc.height = 0.16F;
    disc.tessellation = 8;
    const seam_mesh coin =
        drawn != NULL ? seam_mesh_create(drawing->renderer, &disc, NULL) : (seam_mesh){0};
    if (coin.id == 0) {
        seam_drawing_free(drawing->world, drawn);
        return (seam_node){0};
    }
    seam_mesh_set_euler(drawing->renderer, coin, seam_vec3_make(1, 0, 0));
    drawn->field = seam_thin_field_create(drawing->renderer, &(seam_thin_field_desc){.mesh = coin});
    seam_mesh_destroy(drawing->renderer, coin);
    return seam_node_from_pointer(drawn);
}

/// A copy of the MoneyField would be made anew for each coin taken, so it is only selected.
const seam_drawer seam_money_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.money",
             .renderable = &seam_transform_type,
             .select = {{&seam_money_field_type}},
             .create = create,
             .apply = seam_drawing_leave_to_follower,
             .needs_new_node = seam_drawing_keep_node},
};

static void dress(const seam_drawing *drawing, seam_mesh mesh, seam_entity entity, seam_rgb color)
{
    const float shine = 0.3F;
    seam_material gold = seam_material_defaults();
    gold.diffuse = color;
    gold.emissive = (seam_rgb){shine * color.r, shine * color.g, shine * color.b};
    gold.specular_power = 16;
    seam_mesh_set_material(drawing->renderer, mesh, &gold);
    seam_mesh_set_position(drawing->renderer, mesh, seam_arcade_position(drawing->world, entity));
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    const seam_money_field *money = loop->values[0];
    const seam_coin_grid grid = seam_coin_grid_of(drawing->world, money);
    drawn_money *drawn = seam_node_pointer(
        seam_registry_get(drawing->registries[SEAM_DRAWN_MONEY], loop->entities[0]));
    if (drawn == NULL || drawn->field.id == 0 ||
        !seam_reserve(seam_world_allocator(drawing->world), &drawn->coins, &drawn->capacity,
                      grid.count, sizeof *drawn->coins)) {
        return;
    }
    const float turn =
        (float)fmod(TURN_SPEED * seam_world_clock(drawing->world)->game_seconds, 2 * SEAM_PI);
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid.count; i++) {
        if (!seam_coin_is_taken(money, i)) {
            const seam_thin_instance coin = seam_coin_at(&grid, i);
            drawn->coins[count++] =
                (seam_thin_instance){coin.position, coin.yaw + turn, money->coin_size};
        }
    }
    seam_thin_field_set_instances(drawing->renderer, drawn->field, drawn->coins, count);
    dress(drawing, seam_thin_field_mesh(drawing->renderer, drawn->field), loop->entities[0],
          money->color);
}

const seam_system_desc seam_money_follower = {
    .name = "Drawing.turnCoins",
    .query.terms = {{&seam_money_field_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -1,
    .unpausable = true,
    .each_entity = follow,
};
