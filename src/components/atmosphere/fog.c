// Fog: what is far away fades into one colour.
#include "components/atmosphere/effect.h"
#include "components/checks.h"

#define FIELD(member, kind) SEAM_FIELD(seam_fog_effect, fog.member, #member, kind)

static const char *const modes[] = {"none", "linear", "exp", "exp2", NULL};

static const seam_field fields[] = {
    {FIELD(mode, SEAM_KIND_ENUM), .choices = modes, .help = "How it thickens with distance"},
    {FIELD(color, SEAM_KIND_RGB), .help = "Give clearColor or the sky's horizon the same"},
    {FIELD(density, SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1000, .help = "For exp and exp2"},
    {FIELD(start, SEAM_KIND_FLOAT), .help = "Where linear fog begins"},
    {FIELD(end, SEAM_KIND_FLOAT), .help = "Where linear fog hides everything"},
    {SEAM_FIELD(seam_fog_effect, enabled, "enabled", SEAM_KIND_BOOL), .help = "Whether it is on"},
};

static const seam_fog_effect defaults = {true, {SEAM_FOG_EXP2, {0, 0, 0}, 0.05F, 10, 100}};

const seam_type seam_fog_type = {
    SEAM_TYPE(seam_fog_effect, "Fog", fields),
    .defaults = &defaults,
    .help = "Fades what is far away",
};

static const seam_event_info emits[] = {
    {"fog.applied", &seam_fog_type, "It went on"},
    {"fog.cleared", NULL, "It was turned off or removed"},
    {NULL},
};

static const seam_effect_kind kind = {&seam_fog_type, emits};

static const seam_system_desc fog_system = {SEAM_EFFECT_SYSTEM("Fog", seam_fog_type, kind),
                                            .initialize = seam_effect_initialize};

const seam_registration seam_fog_registration = {
    &seam_fog_type, {&fog_system}, .emits = emits, .check = seam_checks_alone};
