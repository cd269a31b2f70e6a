// Obstacle: a box on XZ that others go round.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_obstacle

static const seam_field fields[] = {
    {SEAM_ROW(center, "center", VEC2), SEAM_IF_SET(center),
     .help = "The X and Z of the obstacle in the world, or for a sprite X and Y; unset, they are "
             "the entity's."},
    {SEAM_AMOUNT(half_width, "halfWidth"),
     .help = "Half the size along X, which the entity's parents scale and turn."},
    {SEAM_AMOUNT(half_depth, "halfDepth"),
     .help = "Half the size along Z, which the entity's parents scale and turn."},
    {SEAM_ROW(blocks_sight, "blocksSight", BOOL),
     .help = "Whether the obstacle blocks a LineOfSight."},
    {SEAM_ROW(blocks_bullets, "blocksBullets", BOOL),
     .help = "Whether the obstacle stops a Bullet."},
    {SEAM_ROW(follows_mesh, "followsMesh", BOOL),
     .help = "Whether the obstacle is the box around the entity's mesh or sprite. Unless given, it "
             "is when "
             "no size or centre is given."},
};

static const seam_obstacle defaults = {
    .half_width = 1, .half_depth = 1, .blocks_sight = true, .blocks_bullets = true};

static void complete(void *value, seam_field_set given)
{
    static const char *const placing[] = {"followsMesh", "center", "halfWidth", "halfDepth"};
    bool is_placed = false;
    for (uint32_t i = 0; i < SEAM_COUNT(placing); i++) {
        is_placed |= seam_type_was_given(&seam_obstacle_type, given, placing[i]);
    }
    ((seam_obstacle *)value)->follows_mesh |= !is_placed;
}

const seam_type seam_obstacle_type = {
    SEAM_TYPE(seam_obstacle, "Obstacle", fields),
    .defaults = &defaults,
    .help = "Stops a FirstPersonCamera, a TwinStickShooter, a NavAgent and enemies, and can block "
            "sight and "
            "bullets.",
    .complete = complete,
};

/// Fits a footprint round a box that a pose of the world has placed, turning it as the pose turns.
static void fit(seam_footprint *bounds, seam_box3 box, const seam_transform *pose)
{
    const float yaw = seam_quat_yaw(pose->rotation);
    const seam_quat unturned = seam_quat_multiply(seam_quat_from_yaw(-yaw), pose->rotation);
    box = seam_box3_place(box, &(seam_transform){.rotation = unturned, .scale = pose->scale});
    bounds->x_axis = yaw != 0 ? (seam_vec2){seam_cos(yaw), -seam_sin(yaw)} : (seam_vec2){0};
    bounds->half = (seam_vec2){(box.high.x - box.low.x) / 2, (box.high.z - box.low.z) / 2};
    const seam_vec3 middle = seam_vec3_lerp(box.low, box.high, 0.5F);
    bounds->center = seam_vec3_add(
        bounds->center, seam_footprint_to_world(bounds, seam_vec3_make(middle.x, 0, middle.z)));
}

static void add_bounds(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    const seam_entity parent = seam_entity_parent(world, entity);
    const seam_obstacle *obstacle = SEAM_READ(loop, 0, seam_obstacle);
    const seam_vec3 half = {obstacle->half_width, 0, obstacle->half_depth};
    seam_footprint bounds = {
        entity,
        SEAM_SPACE_OBSTACLE | (obstacle->blocks_sight ? SEAM_SPACE_BLOCKS_SIGHT : 0) |
            (obstacle->blocks_bullets ? SEAM_SPACE_BLOCKS_BULLETS : 0),
        obstacle->has_center ? seam_vec3_make(obstacle->center.x, 0, obstacle->center.y)
                             : seam_entity_ground_position(world, entity),
        .half = {half.x, half.z},
    };
    if (seam_entity_is_flat(world, entity)) {
        bounds.center.z = obstacle->has_center ? -obstacle->center.y : bounds.center.z;
        bounds =
            obstacle->follows_mesh ? seam_entity_footprint(world, entity, bounds.kinds) : bounds;
    } else if (obstacle->follows_mesh && seam_entity_has_mesh(world, entity)) {
        const seam_transform pose = seam_entity_world_pose(world, entity);
        fit(&bounds, seam_entity_bounds(world, entity), &pose);
    } else if (parent.id != 0 && !obstacle->has_center) {
        const seam_transform above = seam_entity_world_pose(world, parent);
        fit(&bounds, (seam_box3){seam_vec3_scale(half, -1), half}, &above);
    }
    seam_space_add(seam_world_space(world), &bounds);
}

static const seam_system_desc obstacle_system = {
    .name = "Obstacle",
    .query.terms = {{&seam_obstacle_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_bounds,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    static const seam_type *const stopped[] = {
        &seam_first_person_camera_type, &seam_twin_stick_shooter_type,
        &seam_twin_stick_enemy_type,    &seam_enemy_type,
        &seam_nav_agent_type,           &seam_bullet_type,
        &seam_bullet_pool_type,         &seam_line_of_sight_type};
    for (uint32_t i = 0; i < SEAM_COUNT(stopped); i++) {
        if (seam_check_scene_has(check, stopped[i])) {
            return;
        }
    }
    seam_check_warn(check, NULL,
                    "it stops nothing in this scene; a KeyboardMover or a Movement is stopped by "
                    "Physics, on itself and on the wall");
}

const seam_registration seam_obstacle_registration = {
    &seam_obstacle_type,
    {&obstacle_system},
    .check = check_value,
    .area = "movement",
    .example =
        SEAM_JSON({"MeshPrimitive": {"width": 4, "height": 2}, "Obstacle": {"blocksSight": false}}),
};
