// TwinStickShooter: one hand walks, and the other fires.
#include "arcade/shared.h"

#include <math.h>

#define COMPONENT seam_twin_stick_shooter

static const seam_field fields[] = {
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the entity walks, in units a second."},
    {SEAM_AMOUNT(turn_speed, "turnSpeed"),
     .help = "How fast the entity turns, in radians a second."},
    {SEAM_AMOUNT(fire_rate, "fireRate"), .help = "The shots in a second, up to one in each step."},
    {SEAM_ROW(bullet_speed, "bulletSpeed", FLOAT),
     .help = "How fast a bullet flies, in units a second."},
    {SEAM_ROW(bullet_lifetime, "bulletLifetime", FLOAT),
     .help = "The seconds that a bullet flies."},
    {SEAM_AMOUNT(bullet_radius, "bulletRadius"), .help = "The radius within which a bullet hits."},
    {SEAM_ROW(bullet_color, "bulletColor", RGB),
     .help = "The colour of the bullets and of the muzzle flash."},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"),
     .help = "How far from the origin the entity may go along X; 0 is no limit."},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"),
     .help = "How far from the origin the entity may go along Z; 0 is no limit."},
    {SEAM_ROW(muzzle_flash, "muzzleFlash", BOOL), .help = "Whether each shot flashes."},
    {SEAM_AMOUNT(muzzle_flash_size, "muzzleFlashSize"),
     .help = "The diameter of the muzzle flash."},
    {SEAM_AMOUNT(muzzle_flash_lifetime, "muzzleFlashLifetime"),
     .help = "The seconds that the muzzle flash lasts."},
    {SEAM_STATE(reload_seconds, "reloadSeconds", FLOAT),
     .help = "The seconds until the next shot can be fired."},
};

static const seam_twin_stick_shooter defaults = {
    .speed = 7,
    .turn_speed = 10,
    .fire_rate = 12,
    .bullet_speed = 36,
    .bullet_lifetime = 1.4F,
    .bullet_radius = 0.4F,
    .bullet_color = {1, 0.95F, 0.35F},
    .arena_half_width = 18.5F,
    .arena_half_depth = 18.5F,
    .muzzle_flash = true,
    .muzzle_flash_size = 0.8F,
    .muzzle_flash_lifetime = 0.06F,
};

const seam_type seam_twin_stick_shooter_type = {
    SEAM_TYPE(seam_twin_stick_shooter, "TwinStickShooter", fields),
    .defaults = &defaults,
    .help = "The actions of moving walk, and those of aiming fire, as seen from the camera. By "
            "default those are WASD or the left stick, and the arrows or the right stick.",
};

static const char *const aiming[] = {"aimLeft", "aimRight", "aimDown", "aimUp"};

/// The arrows are bound to both, and here they only aim.
static const seam_action_filter unless_aiming = {.except = aiming,
                                                 .except_count = SEAM_COUNT(aiming)};

/// A direction in the world, no longer than 1.
static seam_vec3 heading_of(seam_world *world, seam_vec2 push)
{
    const seam_vec3 heading = seam_world_heading(world, push.x, push.y);
    return seam_vec3_scale(heading, 1 / fmaxf(seam_vec3_length(heading), 1));
}

static seam_pool flash_pool(seam_world *world, const seam_twin_stick_shooter *shooter)
{
    const seam_mesh_primitive ball = seam_arcade_glowing_ball(1, shooter->bullet_color);
    const seam_pool_desc desc = {
        "muzzleFlash",
        8,
        {SEAM_COMPONENTS({&seam_transform_type}, {&seam_mesh_primitive_type, &ball},
                         {&seam_flash_type})}};
    const seam_pool pool = seam_pool_find(world, desc.name);
    return pool.id != 0 ? pool : seam_pool_create(world, &desc);
}

static void flash(seam_world *world, seam_pool pool, const seam_twin_stick_shooter *shooter,
                  seam_vec3 muzzle)
{
    const float size = shooter->muzzle_flash_size;
    const seam_mesh_primitive ball = seam_arcade_glowing_ball(1, shooter->bullet_color);
    const seam_entity entity = seam_pool_acquire(world, pool, NULL);
    if (entity.id != 0) {
        seam_entity_set(world, entity, &seam_transform_type,
                        &(seam_transform){muzzle, {0, 0, 0, 1}, {size, size, size}});
        seam_entity_set(world, entity, &seam_mesh_primitive_type, &ball);
        seam_entity_set(world, entity, &seam_flash_type,
                        &(seam_flash){shooter->muzzle_flash_lifetime});
    }
}

static void shoot(seam_system *system, seam_twin_stick_shooter *shooter, seam_vec3 position,
                  seam_vec3 aim, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_pool flashes = shooter->muzzle_flash ? flash_pool(world, shooter) : (seam_pool){0};
    const bool fires = seam_vec3_length(aim) > 0 && shooter->fire_rate > 0;
    // While it fires, what is left of a step counts towards the next shot.
    shooter->reload_seconds =
        fmaxf(shooter->reload_seconds - dt, fires && shooter->reload_seconds > 0 ? -dt : 0);
    if (!fires || shooter->reload_seconds > 0) {
        return;
    }
    shooter->reload_seconds += 1 / shooter->fire_rate;
    const seam_fire_payload shot = {
        seam_vec3_add(position, aim), aim, shooter->bullet_speed, shooter->bullet_lifetime,
        shooter->bullet_radius,       1,   shooter->bullet_color, true};
    SEAM_SYSTEM_EMIT(system, "bulletPool.fire", (seam_entity){0}, seam_fire_payload, &shot);
    if (flashes.id != 0) {
        flash(world, flashes, shooter, shot.position);
    }
}

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_twin_stick_shooter *shooter = SEAM_WRITE(loop, 0, seam_twin_stick_shooter);
    const seam_input *input = seam_world_input(world);
    const seam_vec3 velocity = seam_vec3_scale(
        heading_of(world, seam_input_movement(input, &unless_aiming)), shooter->speed);
    const seam_vec3 aim = seam_vec3_normalize(
        heading_of(world, seam_input_filter_axes(input, aiming, NULL)), seam_vec3_make(0, 0, 0));
    const seam_vec3 moved =
        seam_space_slide(seam_world_space(world), seam_entity_world_position(world, entity),
                         seam_vec3_scale(velocity, dt), seam_entity_radius(world, entity));
    const seam_vec3 position =
        seam_arcade_confine(moved, shooter->arena_half_width, shooter->arena_half_depth);
    seam_entity_set_world_position(world, entity, position);
    seam_entity_turn_towards(world, entity, seam_vec3_length(aim) > 0 ? aim : velocity,
                             shooter->turn_speed * dt);
    shoot(system, shooter, position, aim, dt);
    SEAM_SYSTEM_EMIT(system, "animation.speed.set", entity, seam_speed_payload,
                     &(seam_speed_payload){seam_vec3_length(velocity)});
}

static const seam_system_desc twin_stick_shooter_system = {
    .name = "TwinStickShooter",
    .query.terms = {{&seam_twin_stick_shooter_type, SEAM_WRITE}},
    .entity_added = seam_ensure_transform,
    .each_entity = step,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_twin_stick_shooter *shooter = value;
    seam_check_one_mover(check, &seam_twin_stick_shooter_type);
    if (seam_check_is_flat(check)) {
        seam_check_warn(check, NULL, "it walks and shoots in 3D, and not in the plane of a Sprite");
    }
    if (shooter->fire_rate > 0) {
        seam_check_need_in_scene(check, &seam_bullet_pool_type);
    }
}

const seam_registration seam_twin_stick_shooter_registration = {
    &seam_twin_stick_shooter_type,
    {&twin_stick_shooter_system},
    SEAM_EMITS(
        {"bulletPool.fire", &seam_fire_payload_type,
         "Fires a bullet from one unit ahead of the entity."},
        {"animation.speed.set", &seam_speed_payload_type, "The entity's speed in this step."}),
    .check = check_value,
    .actions = "moveForward moveBackward moveLeft moveRight aimUp aimDown aimLeft aimRight",
    .area = "combat",
    .example =
        SEAM_JSON({"MeshPrimitive": {}, "TwinStickShooter": {"fireRate": 6}, "BulletPool": {}}),
};
