// ToneMapping: the curve from light to the colours of the frame.
#include "components/atmosphere/effect.h"
#include "components/shared.h"

#define COMPONENT seam_tone_mapping

static const char *const curves[] = {"off", "none", "standard", "aces", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(curve, "mode", ENUM), .choices = curves,
     .help = "The curve. With none, exposure and contrast still apply; with off, nothing does."},
    {SEAM_ROW(exposure, "exposure", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Multiplies the light before the curve."},
    {SEAM_ROW(contrast, "contrast", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "Above 1, pushes colours away from grey."},
};

static const seam_tone_mapping defaults = {SEAM_TONE_ACES, 1.05F, 1.05F};

const seam_type seam_tone_mapping_type = {
    SEAM_TYPE(seam_tone_mapping, "ToneMapping", fields),
    .defaults = &defaults,
    .help = "Gives the meshes exposure, contrast and a film-like curve.",
};

static void set_tone_mapping(seam_renderer *renderer, const void *component)
{
    seam_renderer_set_tone_mapping(renderer, component);
}

static const seam_effect effect = {&seam_tone_mapping_type, set_tone_mapping};
static const seam_system_desc show_system = {"ToneMapping.show",
                                             SEAM_EFFECT_SHOWN(seam_tone_mapping_type, effect)};

const seam_registration seam_tone_mapping_registration = {
    &seam_tone_mapping_type,
    {&show_system},
    .is_unique = true,
    .area = "atmosphere",
    .example = SEAM_JSON({"ToneMapping": {"mode": "aces", "exposure": 1.2}}),
};
