// NeonSign: glowing text, and the light that it sheds.
#include "base/internal.h"
#include "components/shared.h"

#include <string.h>

static const char *const light_kinds[] = {"point", "spot", NULL};

#define COMPONENT seam_neon_sign
#define SIZE(member, name) SEAM_ROW(member, name, FLOAT), .minimum = 0, .maximum = SEAM_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(text, "text", STRING), .help = "What the sign says."},
    {SEAM_ROW(color, "color", RGB), .help = "The colour of the letters and of their light."},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is, or an offset if the entity also has a Transform."},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "How the entity is turned, or an offset if it also has a Transform. Unturned, the "
             "sign faces +Z."},
    {SIZE(size, "size"), .help = "The text fits a board that is this high and twice as wide."},
    {SIZE(font_size, "fontSize"), .help = "The size of the letters, where the board is 256 high."},
    {SIZE(glow, "glow"), .help = "The intensity of the sign's light; 0 is no light."},
    {SIZE(range, "range"), .help = "The distance at which the sign's light has faded to nothing."},
    {SEAM_ROW(glow_offset, "glowOffset", FLOAT),
     .help = "How far in front of the sign its light is."},
    {SEAM_ROW(light_kind, "lightKind", ENUM), .choices = light_kinds,
     .help = "The kind of light. A spot light shines forwards and a little down."},
    {SIZE(spot_angle, "spotAngle"), .help = "The angle of a spot light's whole cone, in radians."},
    {SIZE(spot_exponent, "spotExponent"),
     .help = "How fast a spot light dims away from the middle of its beam."},
    SEAM_FONT_FIELD(seam_neon_sign),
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
};

const seam_type seam_neon_sign_type = {
    SEAM_TYPE(seam_neon_sign, "NeonSign", fields),
    .defaults = &defaults,
    .help = "Glowing text that lights what is in front of it.",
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

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_has(world, entity, &seam_neon_sign_type)) {
        seam_neon_sign *sign = seam_entity_edit(world, entity, &seam_neon_sign_type);
        const announced_sign summary = summary_of(sign);
        seam_entity_take_pose(world, entity, &sign->position, &sign->rotation);
        seam_entity_set(world, entity, &announced_type, &summary);
        SEAM_SYSTEM_EMIT(system, "neonsign.created", entity, seam_neon_sign, sign);
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_neon_sign *sign = SEAM_READ(loop, 0, seam_neon_sign);
    announced_sign *heard = SEAM_WRITE_AS(loop, 1, announced_sign, &announced_type);
    const announced_sign now = summary_of(sign);
    if (heard != NULL && heard->text_hash != now.text_hash) {
        heard->text_hash = now.text_hash;
        SEAM_SYSTEM_EMIT(system, "neonsign.text.changed", loop->entities[0], seam_neon_sign, sign);
    }
    if (heard != NULL && seam_color_differs(heard->color, now.color)) {
        heard->color = now.color;
        SEAM_SYSTEM_EMIT(system, "neonsign.color.changed", loop->entities[0], seam_neon_sign, sign);
    }
}

static const seam_system_desc neon_sign_system = {
    .name = "NeonSign",
    .query.terms = {{&seam_neon_sign_type}, {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .each_entity = announce_changes,
    .entity_added = entity_added,
};

// ---- The sync: a label and a light ----

/// The height of a sign's board in the units of `font_size`, and that of a line in ems.
static const float BOARD_PIXELS = 256;
static const float LINE_EMS = 1.16F;

typedef struct drawn_sign {
    seam_label label;
    seam_light light;
} drawn_sign;

static void detach(void *world, seam_node node)
{
    drawn_sign *drawn = seam_node_pointer(node);
    seam_label_destroy(seam_world_renderer(world), drawn->label);
    seam_light_destroy(seam_world_renderer(world), drawn->light);
    seam_free(seam_world_allocator(world), drawn);
}

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    seam_renderer *renderer = seam_world_renderer(world);
    drawn_sign *drawn = seam_allocate(seam_world_allocator(world), 1, sizeof *drawn);
    if (drawn == NULL) {
        return (seam_node){0};
    }
    *drawn = (drawn_sign){seam_label_create(renderer, NULL), seam_light_create(renderer, NULL)};
    if (drawn->label.id == 0 || drawn->light.id == 0) {
        detach(world, seam_node_from_pointer(drawn));
        return (seam_node){0};
    }
    seam_mesh_set_glows(renderer, seam_label_mesh(renderer, drawn->label), true);
    return seam_node_from_pointer(drawn);
}

/// A lit tube is paler than the light that it sheds.
static seam_rgba tube_color(seam_rgb light)
{
    const float white = 0.35F;
    return (seam_rgba){white + (1 - white) * light.r, white + (1 - white) * light.g,
                       white + (1 - white) * light.b, 1};
}

static seam_light_desc light_of(const seam_neon_sign *sign, const seam_transform *pose)
{
    const seam_vec3 front = seam_quat_rotate(pose->rotation, seam_vec3_make(0, 0, 1));
    seam_light_desc light = seam_light_defaults(
        sign->light_kind == SEAM_NEON_SPOT ? SEAM_LIGHT_SPOT : SEAM_LIGHT_POINT);
    light.position = seam_vec3_add(pose->position, seam_vec3_scale(front, sign->glow_offset));
    light.direction = seam_vec3_make(front.x, -0.4F, front.z);
    light.diffuse = sign->color;
    light.intensity = sign->glow;
    light.range = sign->range;
    light.angle = sign->spot_angle;
    light.exponent = sign->spot_exponent;
    return light;
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const drawn_sign *drawn = seam_node_pointer(node);
    const seam_neon_sign *sign = view->renderable;
    const seam_transform entity = *(const seam_transform *)view->transform;
    const seam_transform offset = {sign->position, sign->rotation, {1, 1, 1}};
    const seam_transform pose = seam_transform_combine(&entity, &offset);
    const seam_label_desc label = {
        sign->text,
        tube_color(sign->color),
        .height = sign->size * sign->font_size * LINE_EMS / BOARD_PIXELS,
        .max_width = 2 * sign->size,
        .font_size = sign->font_size,
        .font = seam_world_font(world, sign->font),
    };
    const seam_light_desc light = light_of(sign, &pose);
    seam_label_set(renderer, drawn->label, &label);
    seam_mesh_set_pose(renderer, seam_label_mesh(renderer, drawn->label), &pose);
    seam_light_set(renderer, drawn->light, &light);
}

static const seam_sync_desc sync = {
    .name = "NeonSign.sync",
    .renderable = &seam_neon_sign_type,
    .transform = &seam_transform_type,
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .interpolates = true,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_neon_sign *sign = value;
    seam_check_need_text(check, "text", sign->text);
}

const seam_registration seam_neon_sign_registration = {
    &seam_neon_sign_type,
    {&neon_sign_system},
    SEAM_POSE_RANK_LIGHT,
    SEAM_EMITS({"neonsign.created", &seam_neon_sign_type, "The sign is lit."},
               {"neonsign.text.changed", &seam_neon_sign_type, "The sign says something else.",
                .fields = "text"},
               {"neonsign.color.changed", &seam_neon_sign_type,
                "The colour changed by more than 0.001.", .fields = "color"}),
    .check = check_value,
    .sync = &sync,
    .area = "lights",
    .example = SEAM_JSON({"NeonSign": {"text": "OPEN", "color": "#30e0ff", "position": [0, 3, 0]}}),
};
