// Fog: what is far away fades into one colour.
#include "components/atmosphere/effect.h"
#include "components/shared.h"

#define FIELD(member, kind) SEAM_FIELD(seam_fog_effect, fog.member, #member, kind)

static const char *const modes[] = {"none", "linear", "exp", "exp2", NULL};

static const seam_field fields[] = {
    {FIELD(mode, SEAM_KIND_ENUM), .choices = modes, .help = "How the fog thickens with distance."},
    {FIELD(color, SEAM_KIND_RGB),
     .help = "The colour of the fog. Give the scene's clearColor or the sky's horizon the same."},
    {FIELD(density, SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1000,
     .help = "How thick the fog is in the modes exp and exp2."},
    {FIELD(start, SEAM_KIND_FLOAT), .help = "The distance at which linear fog begins."},
    {FIELD(end, SEAM_KIND_FLOAT), .help = "The distance at which linear fog hides everything."},
    {SEAM_FIELD(seam_fog_effect, enabled, "enabled", SEAM_KIND_BOOL),
     .help = "Whether the fog is on."},
};

static const seam_fog_effect defaults = {true, {SEAM_FOG_EXP2, {0, 0, 0}, 0.05F, 10, 100}};

const seam_type seam_fog_type = {
    SEAM_TYPE(seam_fog_effect, "Fog", fields),
    .defaults = &defaults,
    .help = "Fades what is far away into one colour.",
};

static void set_fog(seam_renderer *renderer, const void *component)
{
    const seam_fog_effect *given = component;
    seam_renderer_set_fog(renderer, given != NULL && given->enabled ? &given->fog : NULL);
}

static const seam_effect effect = {&seam_fog_type, set_fog, "fog.applied", "fog.cleared"};
static const seam_system_desc fog_system = {"Fog", SEAM_EFFECT_ANNOUNCED(seam_fog_type, effect)};
static const seam_system_desc show_system = {"Fog.show", SEAM_EFFECT_SHOWN(seam_fog_type, effect)};

const seam_registration seam_fog_registration = {
    &seam_fog_type,
    {&fog_system, &show_system},
    SEAM_EMITS({"fog.applied", &seam_fog_type, "The fog went on."},
               {"fog.cleared", NULL, "The fog was turned off or removed."}),
    .is_unique = true,
    .area = "atmosphere",
    .example = SEAM_JSON({"Fog": {"mode": "linear", "color": "#c0d8f0", "start": 20, "end": 80}}),
};
