// A component as a plug-in. Scenes that say "Hover" load it:
//
//     build/seam run examples/plugin/scene.json --plugins build/plugins
#include <seam/seam.h>

typedef struct hover {
    float height, period, seconds;
} hover;

static const seam_field hover_fields[] = {
    {SEAM_FIELD(hover, height, "height", SEAM_KIND_FLOAT), .help = "How far it rises and sinks"},
    {SEAM_FIELD(hover, period, "period", SEAM_KIND_FLOAT), .minimum = 0.01, .maximum = 3600,
     .help = "Seconds from one top to the next"},
    {SEAM_FIELD(hover, seconds, "seconds", SEAM_KIND_FLOAT), .help = "How long it has hovered"},
};

static const hover hover_defaults = {.height = 0.5F, .period = 2};

static const seam_type hover_type = {
    SEAM_TYPE(hover, "Hover", hover_fields),
    .defaults = &hover_defaults,
    .help = "Floats the entity up and down",
};

static float lift(const hover *motion)
{
    return motion->height * seam_sin(2 * SEAM_PI * motion->seconds / motion->period);
}

static void float_along(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    seam_transform *pose = SEAM_WRITE(loop, 0, seam_transform);
    hover *motion = SEAM_WRITE(loop, 1, hover);
    const float before = lift(motion);
    motion->seconds += dt;
    pose->position.y += lift(motion) - before;
}

static const seam_system_desc hover_system = {
    .name = "Hover",
    .query.terms = {{&seam_transform_type, SEAM_WRITE}, {&hover_type, SEAM_WRITE}},
    .each_entity = float_along,
};

static const seam_registration components[] = {{.type = &hover_type, .systems = {&hover_system}}};

const seam_plugin seam_plugin_entry = {SEAM_PLUGIN_VERSION, components, SEAM_COUNT(components)};
