// GlowLayer: a halo around what shines.
#include "arcade/effect.h"

#define FIELD(member, name, kind) SEAM_FIELD(seam_glow_layer, member, name, kind)

static const seam_field fields[] = {
    {FIELD(glow.intensity, "intensity", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1000,
     .help = "How bright the halo is"},
    {FIELD(glow.resolution, "textureRatio", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "Less makes it wider; it acts from 0.0625 to 0.5"},
    {FIELD(glow.includes_emissive, "includeEmissive", SEAM_KIND_BOOL),
     .help = "Every mesh with an emissive colour glows"},
    {FIELD(enabled, "enabled", SEAM_KIND_BOOL), .help = "Whether it is on"},
    {FIELD(samples, "samples", SEAM_KIND_INT), .help = "No effect"},
};

static const seam_glow_layer defaults = {true, {0.45F, 0.25F, true}};

const seam_type seam_glow_layer_type = {
    SEAM_TYPE(seam_glow_layer, "GlowLayer", fields),
    .defaults = &defaults,
    .help = "A halo around emissive surfaces",
};

static const seam_effect_kind kind = {
    &seam_glow_layer_type,
    {{"glowlayer.applied", &seam_glow_layer_type, "It went on"},
     {"glowlayer.cleared", NULL, "It was turned off or removed"}},
};

static const seam_system_desc glow_layer_system = {
    SEAM_EFFECT_SYSTEM("GlowLayer", seam_glow_layer_type, kind)};

const seam_registration seam_glow_layer_registration = {
    &seam_glow_layer_type, {&glow_layer_system}, .emits = kind.emits};
