// ObstacleField: scatters walls, once.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>

#define COMPONENT seam_obstacle_field

static const seam_field one_circle = {"circle", SEAM_KIND_VEC3};

enum {
    MOST_OBSTACLES = 10000
};

static const seam_field fields[] = {
    {SEAM_WHOLE(count, "count", MOST_OBSTACLES), .help = "How many walls it tries to place."},
    {SEAM_ROW(seed, "seed", DOUBLE), .minimum = 0, .maximum = UINT32_MAX,
     .help = "The seed of the layout; 0 takes the world's."},
    {SEAM_ROW(full_ratio, "fullRatio", FLOAT),
     .help = "The share of the walls that are tall, and so block sight and bullets."},
    {SEAM_AMOUNT(placement_half, "placementHalf"),
     .help = "How far from the origin the walls' centres lie, along X and Z."},
    {SEAM_AMOUNT(clear_center_radius, "clearCenterRadius"),
     .help = "The radius about the origin that no wall enters."},
    {SEAM_ROW(avoid, "avoid", LIST), .element = &one_circle,
     .help = "Circles that no wall enters, each as x, z and a radius."},
    {SEAM_AMOUNT(spacing, "spacing"), .help = "The least gap between two walls."},
    {SEAM_AMOUNT(full_height, "fullHeight"), .help = "The height of the tall walls."},
    {SEAM_AMOUNT(half_height, "halfHeight"), .help = "The height of the low walls."},
    {SEAM_AMOUNT(thickness, "thickness"), .help = "The thickness of each wall."},
    {SEAM_AMOUNT(min_length, "minLength"), .help = "The length of the shortest wall."},
    {SEAM_AMOUNT(max_length, "maxLength"), .help = "The length of the longest wall."},
    {SEAM_ROW(full_color, "fullColor", RGB), .help = "The colour of the tall walls."},
    {SEAM_ROW(half_color, "halfColor", RGB), .help = "The colour of the low walls."},
    {SEAM_STATE(is_placed, "isPlaced", BOOL), .help = "Whether the walls have been placed."},
};

static const seam_obstacle_field defaults = {
    .count = 8,
    .full_ratio = 0.5F,
    .placement_half = 16,
    .clear_center_radius = 4,
    .spacing = 2.5F,
    .full_height = 3,
    .half_height = 1,
    .thickness = 1,
    .min_length = 3,
    .max_length = 7,
    .full_color = {0.32F, 0.2F, 0.42F},
    .half_color = {0.5F, 0.38F, 0.22F},
};

const seam_type seam_obstacle_field_type = {
    SEAM_TYPE(seam_obstacle_field, "ObstacleField", fields),
    .defaults = &defaults,
    .help = "Scatters walls tagged `obstacle` about the origin, once.",
};

enum {
    TRIES = 30
};

/// Mulberry32, from 0 up to 1. A scene's seed stands for a layout, so this must not change.
static float draw(uint32_t *state)
{
    *state += 0x6d2b79f5U;
    uint32_t bits = (*state ^ *state >> 15) * (*state | 1);
    bits ^= bits + (bits ^ bits >> 7) * (bits | 61);
    return (float)((bits ^ bits >> 14) / 4294967296.0);
}

static seam_footprint draw_wall(const seam_obstacle_field *field, uint32_t *random)
{
    const bool is_full = draw(random) < field->full_ratio;
    const bool runs_along_x = draw(random) < 0.5F;
    const float length = field->min_length + draw(random) * (field->max_length - field->min_length);
    const float x = (2 * draw(random) - 1) * field->placement_half;
    const float z = (2 * draw(random) - 1) * field->placement_half;
    const seam_vec2 half = {length / 2, field->thickness / 2};
    return (seam_footprint){
        .kinds = SEAM_SPACE_OBSTACLE | (is_full ? SEAM_SPACE_BLOCKS_SIGHT : 0),
        .center = {x, (is_full ? field->full_height : field->half_height) / 2, z},
        .half = runs_along_x ? half : (seam_vec2){half.y, half.x}};
}

static bool reaches_circle(const seam_footprint *wall, seam_vec3 circle)
{
    return seam_vec3_length(seam_footprint_offset(wall, seam_vec3_make(circle.x, 0, circle.y))) <
           circle.z;
}

static bool has_room(const seam_obstacle_field *field, const seam_space *placed,
                     const seam_footprint *wall)
{
    bool is_clear = !reaches_circle(wall, seam_vec3_make(0, 0, field->clear_center_radius));
    for (uint32_t i = 0; i < field->avoid.count; i++) {
        is_clear &= !reaches_circle(wall, ((const seam_vec3 *)field->avoid.items)[i]);
    }
    const seam_vec2 reach = {wall->half.x + field->spacing, wall->half.y + field->spacing};
    seam_space_search search =
        seam_space_near(placed, wall->center, reach.x + reach.y, SEAM_SPACE_OBSTACLE);
    for (const seam_footprint *other; is_clear && (other = seam_space_next(&search)) != NULL;) {
        const seam_vec3 gap = seam_footprint_offset(other, wall->center);
        is_clear = fabsf(gap.x) >= reach.x || fabsf(gap.z) >= reach.y;
    }
    return is_clear;
}

static void spawn_wall(seam_world *world, const seam_obstacle_field *field,
                       const seam_footprint *wall)
{
    const bool is_full = wall->kinds & SEAM_SPACE_BLOCKS_SIGHT;
    const seam_obstacle obstacle = {.half_width = wall->half.x,
                                    .half_depth = wall->half.y,
                                    .blocks_sight = is_full,
                                    .blocks_bullets = is_full};
    const seam_transform pose = {wall->center, {0, 0, 0, 1}, {1, 1, 1}};
    seam_mesh_primitive box = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_BOX);
    box.shape.width = 2 * wall->half.x;
    box.shape.height = 2 * wall->center.y;
    box.shape.depth = 2 * wall->half.y;
    box.has_material = true;
    box.material.diffuse_color = is_full ? field->full_color : field->half_color;
    box.material.specular_color = (seam_rgb){0, 0, 0};
    seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type, &pose},
                                                                 {&seam_mesh_primitive_type, &box},
                                                                 {&seam_obstacle_type, &obstacle},
                                                                 {&seam_shadow_type}),
                                                 SEAM_TAGS("obstacle")});
}

static void scatter(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_obstacle_field *field = SEAM_WRITE(loop, 0, seam_obstacle_field);
    if (field->is_placed) {
        return;
    }
    field->is_placed = true;
    uint32_t random = field->seed >= 1 ? (uint32_t)fmin(field->seed, UINT32_MAX)
                                       : (uint32_t)seam_world_seed(world);
    seam_space *placed = seam_space_create(seam_world_allocator(world));
    for (int32_t i = 0; placed != NULL && i < field->count && i < MOST_OBSTACLES; i++) {
        for (uint32_t tries = 0; tries < TRIES; tries++) {
            const seam_footprint wall = draw_wall(field, &random);
            if (has_room(field, placed, &wall) && seam_space_add(placed, &wall)) {
                spawn_wall(world, field, &wall);
                break;
            }
        }
    }
    seam_space_destroy(placed);
}

static const seam_system_desc obstacle_field_system = {
    .name = "ObstacleField",
    .query.terms = {{&seam_obstacle_field_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_BUILD,
    .each_entity = scatter,
};

static seam_demand demand(const void *value)
{
    return (seam_demand){.entities = (uint32_t)((const seam_obstacle_field *)value)->count};
}

const seam_registration seam_obstacle_field_registration = {
    &seam_obstacle_field_type,
    {&obstacle_field_system},
    .demand = demand,
    .area = "movement",
    .example = SEAM_JSON({"ObstacleField": {"count": 12, "seed": 7}}),
};
