// Nameplate: words over a place in the 3D scene.
#include "components/checks.h"
#include "components/library.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_nameplate, text, "text", SEAM_KIND_STRING), .help = "What it says"},
    {SEAM_FIELD(seam_nameplate, size, "size", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 10000,
     .help = "The height of an em in the window's units, however far away it is"},
    {SEAM_FIELD(seam_nameplate, color, "color", SEAM_KIND_RGBA), .help = "Of the letters"},
};

static const seam_nameplate defaults = {.size = 16, .color = {1, 1, 1, 1}};

const seam_type seam_nameplate_type = {
    SEAM_TYPE(seam_nameplate, "Nameplate", fields),
    .defaults = &defaults,
    .help = "Words on the HUD that stay over the entity's place in the 3D scene",
};

static void check_value(seam_check *check, const void *value)
{
    const seam_nameplate *plate = value;
    seam_checks_need_text(check, "text", plate->text);
}

const seam_registration seam_nameplate_registration = {&seam_nameplate_type, .check = check_value};
