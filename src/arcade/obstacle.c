// Obstacle: a box on XZ that others go round.
#include "arcade/commons.h"
#include "arcade/library.h"

#define COMPONENT seam_obstacle

static const seam_field fields[] = {
    {SEAM_ROW(center, "center", VEC2), SEAM_IF_SET(center),
     .help = "X and Z; unset is the entity's"},
    {SEAM_AMOUNT(half_width, "halfWidth"), .help = "Along X; it does not follow the mesh"},
    {SEAM_AMOUNT(half_depth, "halfDepth"), .help = "Along Z"},
    {SEAM_ROW(blocks_sight, "blocksSight", BOOL), .help = "For LineOfSight"},
    {SEAM_ROW(blocks_bullets, "blocksBullets", BOOL), .help = "For Bullet"},
};

static const seam_obstacle defaults = {
    .half_width = 1, .half_depth = 1, .blocks_sight = true, .blocks_bullets = true};

const seam_type seam_obstacle_type = {
    SEAM_TYPE(seam_obstacle, "Obstacle", fields),
    .defaults = &defaults,
    .help =
        "Stops a FirstPersonCamera, a TwinStickShooter and enemies, and perhaps sight and bullets",
};

static void add_footprint(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_obstacle *obstacle = loop->values[0];
    const seam_footprint footprint = {
        loop->entities[0],
        SEAM_SPACE_OBSTACLE | (obstacle->blocks_sight ? SEAM_SPACE_BLOCKS_SIGHT : 0) |
            (obstacle->blocks_bullets ? SEAM_SPACE_BLOCKS_BULLETS : 0),
        obstacle->has_center ? seam_vec3_make(obstacle->center.x, 0, obstacle->center.y)
                             : seam_arcade_position(world, loop->entities[0]),
        .half = {obstacle->half_width, obstacle->half_depth},
    };
    if (obstacle->has_center || loop->values[1] != NULL) {
        seam_space_add(seam_world_space(world), &footprint);
    }
}

static const seam_system_desc obstacle_system = {
    .name = "Obstacle",
    .query.terms = {{&seam_obstacle_type}, {&seam_transform_type, SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_footprint,
};

const seam_registration seam_obstacle_registration = {&seam_obstacle_type, {&obstacle_system}};
