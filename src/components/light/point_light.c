// PointLight: a bulb.
#include "components/light/lamp.h"

static const seam_field fields[] = {SEAM_LAMP_FIELDS};

static const seam_lamp defaults = {{0, 2, 0}, .intensity = 1, .range = 10, .diffuse = {1, 1, 1}};

const seam_type seam_point_light_type = {
    SEAM_TYPE(seam_lamp, "PointLight", fields),
    .defaults = &defaults,
    .help = "Light from a point, in every direction",
};

seam_lamp seam_point_light_defaults(void)
{
    return defaults;
}

static const seam_lamp_kind kind = {
    &seam_point_light_type,
    {.name = "PointLight.announced", .size = sizeof(seam_lamp), .transient = true},
    {{"pointlight.created", &seam_point_light_type, "It began to shine"},
     {"pointlight.intensity.changed", &seam_point_light_type, "By more than 0.001"},
     {"pointlight.moved", &seam_point_light_type, "The position is in the world"}},
};

static const seam_system_desc point_light_system = {
    SEAM_LAMP_SYSTEM("PointLight", seam_point_light_type, kind)};

const seam_registration seam_point_light_registration = {
    &seam_point_light_type, {&point_light_system}, SEAM_POSE_RANK_LIGHT, kind.emits};
