// NeonSign: glowing text, and the light that it sheds.
#include "components/checks.h"
#include "components/library.h"

#include "base/internal.h"

#include <string.h>

static const char *const light_kinds[] = {"point", "spot", NULL};

#define COMPONENT seam_neon_sign
#define SIZE(member, name) SEAM_ROW(member, name, FLOAT), .minimum = 0, .maximum = SEAM_ARCADE_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(text, "text", STRING), .help = "What it says"},
    {SEAM_ROW(color, "color", RGB), .help = "Of the letters and their light"},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is; an offset if it also has a Transform"},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "Not turned, it faces +Z"},
    {SIZE(size, "size"), .help = "It fits a board this high and twice as wide"},
    {SIZE(font_size, "fontSize"), .help = "Of the letters, where the board is 256 high"},
    {SIZE(glow, "glow"), .help = "The intensity of its light; 0 is none"},
    {SIZE(range, "range"), .help = "Where that has faded to nothing"},
    {SEAM_ROW(glow_offset, "glowOffset", FLOAT), .help = "How far in front the light is"},
    {SEAM_ROW(light_kind, "lightKind", ENUM), .choices = light_kinds,
     .help = "A spot shines forwards and a little down"},
    {SIZE(spot_angle, "spotAngle"), .help = "Of a spot's whole cone"},
    {SIZE(spot_exponent, "spotExponent"), .help = "How fast a spot dims off its middle"},
    {SEAM_ROW(extruded, "extruded", BOOL), .has_no_effect = true,
     .help = "No effect: the letters are flat"},
    {SEAM_ROW(depth, "depth", FLOAT), .has_no_effect = true, .help = "No effect"},
    {SEAM_ROW(font_url, "fontUrl", STRING), .has_no_effect = true, .help = "No effect"},
};

static const seam_neon_sign defaults = {
    .color = {1, 0.15F, 0.55F},
    .position = {0, 2.5F, 0},
    .rotation = {0, 0, 0, 1},
    .size = 0.45F,
    .font_size = 96,
    .glow = 6,
    .range = 7,
    .glow_offset = 0.35F,
    .spot_angle = 0.95F * SEAM_PI,
    .spot_exponent = 2,
    .depth = 0.08F,
};

const seam_type seam_neon_sign_type = {
    SEAM_TYPE(seam_neon_sign, "NeonSign", fields),
    .defaults = &defaults,
    .help = "Glowing text that lights what is before it",
};

enum {
    CREATED,
    TEXT_CHANGED,
    COLOR_CHANGED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"neonsign.created", &seam_neon_sign_type, "It is lit"},
    [TEXT_CHANGED] = {"neonsign.text.changed", &seam_neon_sign_type, "It says something else"},
    [COLOR_CHANGED] = {"neonsign.color.changed", &seam_neon_sign_type, "By more than 0.001"},
};

/// The sign as its listeners last heard of it.
typedef struct announced_sign {
    uint64_t text_hash;
    seam_rgb color;
} announced_sign;

static const seam_type announced_type = {
    .name = "NeonSign.announced", .size = sizeof(announced_sign), .transient = true};

static announced_sign summary_of(const seam_neon_sign *sign)
{
    const char *text = sign->text != NULL ? sign->text : "";
    return (announced_sign){seam_hash_text(text, strlen(text)), sign->color};
}

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_has(world, entity, &seam_neon_sign_type)) {
        seam_neon_sign *sign = seam_entity_edit(world, entity, &seam_neon_sign_type);
        const announced_sign summary = summary_of(sign);
        seam_arcade_take_pose(world, entity, &sign->position, &sign->rotation);
        seam_entity_set(world, entity, &announced_type, &summary);
        seam_arcade_emit(system, CREATED, entity, sign);
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_neon_sign *sign = loop->values[0];
    announced_sign *heard = loop->values[1];
    const announced_sign now = summary_of(sign);
    if (heard != NULL && heard->text_hash != now.text_hash) {
        heard->text_hash = now.text_hash;
        seam_arcade_emit(system, TEXT_CHANGED, loop->entities[0], sign);
    }
    if (heard != NULL && seam_arcade_color_differs(heard->color, now.color)) {
        heard->color = now.color;
        seam_arcade_emit(system, COLOR_CHANGED, loop->entities[0], sign);
    }
}

static const seam_system_desc neon_sign_system = {
    .name = "NeonSign",
    .query.terms = {{&seam_neon_sign_type}, {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_neon_sign *sign = value;
    seam_checks_need_text(check, "text", sign->text);
}

const seam_registration seam_neon_sign_registration = {
    &seam_neon_sign_type, {&neon_sign_system}, SEAM_POSE_RANK_LIGHT, emits, .check = check_value};
