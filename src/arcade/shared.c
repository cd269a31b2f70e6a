#include "arcade/shared.h"

#include <math.h>

const char *seam_arcade_owner(const seam_world *world, seam_entity entity)
{
    const char *name = seam_entity_name(world, entity);
    return name != NULL ? name : "Player";
}

seam_vec3 seam_arcade_confine(seam_vec3 point, float half_width, float half_depth)
{
    point.x = half_width > 0 ? seam_clamp(point.x, -half_width, half_width) : point.x;
    point.z = half_depth > 0 ? seam_clamp(point.z, -half_depth, half_depth) : point.z;
    return point;
}

bool seam_arcade_falls(seam_world *world, seam_entity entity)
{
    const seam_physics_world *settings =
        SEAM_GET(world, seam_world_oldest(world, &seam_physics_world_type), seam_physics_world);
    const seam_character *character = SEAM_GET_ENABLED(world, entity, seam_character);
    return seam_entity_dynamic_body(world, entity) != NULL &&
           (settings == NULL || settings->gravity.y != 0) &&
           (character == NULL || character->gravity_scale != 0);
}

seam_vec3 seam_arcade_velocity(const seam_world *world, seam_entity entity, seam_vec3 along_ground,
                               bool falls)
{
    if (!seam_entity_is_flat(world, entity)) {
        return along_ground;
    }
    const float x = along_ground.x;
    const float widened = fminf(sqrtf(2) * fabsf(x), seam_vec3_length(along_ground));
    return seam_vec3_make(falls ? copysignf(widened, x) : x, 0 - along_ground.z, 0);
}

void seam_arcade_walk(seam_world *world, seam_entity entity, seam_character *character,
                      seam_vec3 along_ground)
{
    if (seam_entity_is_flat(world, entity)) {
        const seam_vec3 velocity =
            seam_arcade_velocity(world, entity, along_ground, seam_arcade_falls(world, entity));
        character->walk = (seam_vec2){velocity.x, velocity.y};
    } else {
        character->walk = (seam_vec2){along_ground.x, along_ground.z};
    }
}

seam_mesh_primitive seam_arcade_glowing_ball(float diameter, seam_rgb color)
{
    seam_mesh_primitive ball = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_SPHERE);
    ball.shape.diameter = diameter;
    ball.shape.segments = 8;
    ball.has_material = true;
    ball.material.diffuse_color = ball.material.specular_color = (seam_rgb){0, 0, 0};
    ball.material.emissive_color = color;
    return ball;
}

seam_vec3 seam_arcade_roll(seam_world *world, seam_entity entity, seam_vec3 along_ground,
                           float rising)
{
    const bool falls = seam_arcade_falls(world, entity);
    seam_vec3 velocity = seam_arcade_velocity(world, entity, along_ground, falls);
    velocity.y = falls || !seam_entity_is_flat(world, entity) ? rising : velocity.y;
    return velocity;
}

void seam_check_one_mover(seam_check *check, const seam_type *own)
{
    static const seam_type *const movers[] = {
        &seam_keyboard_mover_type, &seam_twin_stick_shooter_type, &seam_first_person_camera_type,
        &seam_twin_stick_enemy_type, &seam_bullet_type};
    for (uint32_t i = 0; i < SEAM_COUNT(movers); i++) {
        if (movers[i] != own) {
            seam_check_forbid(check, movers[i]);
        }
    }
}
