// NeonSign, as a label and a light.
#include "components/draw.h"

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
    seam_drawing_free(world, drawn);
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    drawn_sign *drawn = seam_drawing_allocate(drawing, sizeof *drawn);
    if (drawn == NULL) {
        return (seam_node){0};
    }
    *drawn = (drawn_sign){seam_label_create(drawing->renderer, NULL),
                          seam_light_create(drawing->renderer, NULL)};
    if (drawn->label.id == 0 || drawn->light.id == 0) {
        detach(drawing->world, seam_node_from_pointer(drawn));
        return (seam_node){0};
    }
    seam_mesh_set_glows(drawing->renderer, seam_label_mesh(drawing->renderer, drawn->label), true);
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

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const drawn_sign *drawn = seam_node_pointer(node);
    const seam_neon_sign *sign = view->renderable;
    const seam_transform entity = seam_drawing_world_pose(drawing, view, &seam_neon_sign_type);
    const seam_transform offset = {sign->position, sign->rotation, {1, 1, 1}};
    const seam_transform pose = seam_transform_combine(&entity, &offset);
    const seam_label_desc label = {
        sign->text,
        tube_color(sign->color),
        .height = sign->size * sign->font_size * LINE_EMS / BOARD_PIXELS,
        .max_width = 2 * sign->size,
        .font_size = sign->font_size,
    };
    const seam_light_desc light = light_of(sign, &pose);
    seam_label_set(drawing->renderer, drawn->label, &label);
    seam_mesh_set_pose(drawing->renderer, seam_label_mesh(drawing->renderer, drawn->label), &pose);
    seam_light_set(drawing->renderer, drawn->light, &light);
}

const seam_drawer seam_sign_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.signs",
             .renderable = &seam_neon_sign_type,
             .transform = &seam_transform_type,
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .interpolates = true},
    .follows_hierarchy = true,
};
