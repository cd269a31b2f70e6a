// Camera2D: what the canvas's world layer is seen through.
#include "components/checks.h"
#include "components/library.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_camera_2d, view_height, "viewHeight", SEAM_KIND_FLOAT), .minimum = 0,
     .maximum = SEAM_ARCADE_HUGE,
     .help = "World units from bottom to top; 0 makes a unit that of the window"},
    {SEAM_FIELD(seam_camera_2d, zoom, "zoom", SEAM_KIND_FLOAT), .minimum = 0.000001,
     .maximum = 1000000, .help = "Magnifies that"},
};

static const seam_camera_2d defaults = {.zoom = 1};

const seam_type seam_camera_2d_type = {
    SEAM_TYPE(seam_camera_2d, "Camera2D", fields),
    .defaults = &defaults,
    .help = "Centres the 2D world on the entity; give it a parent to follow that",
};

static const seam_system_desc camera_2d_system = {
    .name = "Camera2D",
    .query = {.terms = {{&seam_camera_2d_type}}, .include_inactive = true},
    .entity_added = seam_arcade_ensure_transform,
};

const seam_registration seam_camera_2d_registration = {
    &seam_camera_2d_type, {&camera_2d_system}, .check = seam_checks_alone};
