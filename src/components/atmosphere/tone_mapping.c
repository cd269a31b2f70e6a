// ToneMapping: the curve from light to the picture.
#include "components/checks.h"
#include "components/library.h"

#define COMPONENT seam_tone_mapping

static const char *const curves[] = {"off", "none", "standard", "aces", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(curve, "mode", ENUM), .choices = curves,
     .help = "The curve; none keeps exposure and contrast, and off does not"},
    {SEAM_ROW(exposure, "exposure", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Multiplies the light"},
    {SEAM_ROW(contrast, "contrast", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Above 1 pushes colours away from grey"},
};

static const seam_tone_mapping defaults = {SEAM_TONE_ACES, 1.05F, 1.05F};

const seam_type seam_tone_mapping_type = {
    SEAM_TYPE(seam_tone_mapping, "ToneMapping", fields),
    .defaults = &defaults,
    .help = "Exposure, contrast and a film-like curve for the meshes",
};

const seam_registration seam_tone_mapping_registration = {&seam_tone_mapping_type,
                                                          .check = seam_checks_alone};
