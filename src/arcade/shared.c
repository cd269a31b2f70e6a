#include "arcade/shared.h"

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
