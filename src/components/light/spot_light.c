// SpotLight: a cone of light.
#include "components/light/lamp.h"

static const seam_field fields[] = {
    SEAM_LAMP_FIELDS,
    {SEAM_LAMP_FIELD(direction, SEAM_KIND_VEC3),
     .help = "Of the beam, which turns with the entity; zero is straight down"},
    {SEAM_LAMP_FIELD(angle, SEAM_KIND_FLOAT), .minimum = 0, .maximum = 6.2832,
     .help = "Of the whole cone, in radians"},
    {SEAM_LAMP_FIELD(exponent, SEAM_KIND_FLOAT), .minimum = 0, .maximum = 10000,
     .help = "How fast it dims away from the middle of the beam"},
};

static const seam_lamp defaults = {
    .position = {0, 3, 0},
    .intensity = 1,
    .range = 10,
    .diffuse = {1, 1, 1},
    .direction = {0, -1, 0},
    .angle = SEAM_PI / 3,
    .exponent = 2,
};

const seam_type seam_spot_light_type = {
    SEAM_TYPE(seam_lamp, "SpotLight", fields),
    .defaults = &defaults,
    .help = "A cone of light",
};

seam_lamp seam_spot_light_defaults(void)
{
    return defaults;
}

static const seam_lamp_kind kind = {
    &seam_spot_light_type,
    {.name = "SpotLight.announced", .size = sizeof(seam_lamp), .transient = true},
    {{"spotlight.created", &seam_spot_light_type, "It began to shine"},
     {"spotlight.intensity.changed", &seam_spot_light_type, "By more than 0.001"},
     {"spotlight.moved", &seam_spot_light_type, "The position is in the world"}},
};

static const seam_system_desc spot_light_system = {
    SEAM_LAMP_SYSTEM("SpotLight", seam_spot_light_type, kind)};

const seam_registration seam_spot_light_registration = {
    &seam_spot_light_type, {&spot_light_system}, SEAM_POSE_RANK_LIGHT, kind.emits};
