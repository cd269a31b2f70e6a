// ToneMapping: the curve from light to the picture.
#include "arcade/library.h"

#define FIELD(member, name, kind) SEAM_FIELD(seam_tone_mapping, member, name, kind)

static const char *const curves[] = {"off", "none", "standard", "aces", NULL};

static const seam_field fields[] = {
    {FIELD(curve, "mode", SEAM_KIND_ENUM), .choices = curves,
     .help = "The curve; none keeps exposure and contrast, and off does not"},
    {FIELD(exposure, "exposure", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Multiplies the light"},
    {FIELD(contrast, "contrast", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Above 1 pushes colours away from grey"},
};

static const seam_tone_mapping defaults = {SEAM_TONE_ACES, 1.05F, 1.05F};

const seam_type seam_tone_mapping_type = {
    SEAM_TYPE(seam_tone_mapping, "ToneMapping", fields),
    .defaults = &defaults,
    .help = "Exposure, contrast and a film-like curve for the meshes",
};

const seam_registration seam_tone_mapping_registration = {&seam_tone_mapping_type};
