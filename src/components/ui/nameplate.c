// Nameplate: words over a place in the 3D scene.
#include "components/shared.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_nameplate, text, "text", SEAM_KIND_STRING),
     .help = "What the nameplate says."},
    {SEAM_FIELD(seam_nameplate, size, "size", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 10000,
     .help = "The height of an em in the window's units, however far away the entity is."},
    {SEAM_FIELD(seam_nameplate, color, "color", SEAM_KIND_RGBA),
     .help = "The colour of the letters."},
    SEAM_FONT_FIELD(seam_nameplate),
    SEAM_LETTER_FIELDS(seam_nameplate, max_width, outline_color, outline_width, pixelated),
};

static const seam_nameplate defaults = {
    .size = 16, .color = {1, 1, 1, 1}, .outline_color = {0, 0, 0, 1}};

const seam_type seam_nameplate_type = {
    SEAM_TYPE(seam_nameplate, "Nameplate", fields),
    .defaults = &defaults,
    .help = "Words on the HUD that stay over the entity's place in the 3D scene.",
};

// ---- The sync: text on the HUD, moved to where the scene is drawn ----

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    seam_canvas *canvas = seam_world_canvas(world);
    return (seam_node){seam_canvas_add_container(canvas, seam_canvas_root(canvas, "hud")).id};
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const seam_nameplate *plate = view->renderable;
    const seam_canvas_text text = {plate->text,
                                   plate->size,
                                   plate->color,
                                   {0.5F, 1},
                                   SEAM_CANVAS_ALIGN_CENTER,
                                   .shadow = {0, 0, 0, 0.7F * plate->color.a},
                                   .font = seam_world_font(world, plate->font),
                                   .max_width = plate->max_width,
                                   .outline = plate->outline_color,
                                   .outline_width = plate->outline_width,
                                   .pixelated = plate->pixelated};
    seam_canvas_set_text(canvas, (seam_canvas_node){node.id}, &text);
    seam_canvas_set_z(canvas, (seam_canvas_node){node.id}, -1);
}

static const seam_sync_desc sync = {
    .name = "Nameplate.sync",
    .renderable = &seam_nameplate_type,
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .detach = seam_canvas_node_detach,
    .service = &seam_canvas_service,
};

/// Goes by the nearest mesh at or above the entity, since that is drawn between steps.
static seam_vec3 drawn_position(const seam_world *world, seam_entity entity)
{
    seam_transform below = seam_transform_defaults();
    for (; entity.id != 0; entity = seam_entity_parent(world, entity)) {
        const seam_mesh mesh = {seam_entity_node(world, entity, &seam_mesh_primitive_type).id};
        seam_mat4 matrix;
        if (mesh.id != 0 && seam_mesh_get_world_matrix(seam_world_renderer(world), mesh, &matrix)) {
            const seam_vec3 local = below.position;
            const seam_vec4 placed =
                seam_mat4_apply(&matrix, (seam_vec4){local.x, local.y, local.z, 1});
            return seam_vec3_make(placed.x, placed.y, placed.z);
        }
        const seam_transform *pose = seam_entity_get(world, entity, &seam_transform_type);
        below = pose != NULL ? seam_transform_combine(pose, &below) : below;
    }
    return below.position;
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_canvas *canvas = seam_world_canvas(world);
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_entity entity = loop->entities[0];
    const seam_canvas_node node = {seam_entity_node(world, entity, &seam_nameplate_type).id};
    if (node.id == 0 || renderer == NULL) {
        return;
    }
    seam_vec2 pixel;
    const bool shows = seam_camera_world_to_screen(renderer, (seam_camera){0},
                                                   drawn_position(world, entity), &pixel);
    seam_canvas_set_visible(canvas, node, shows);
    if (shows) {
        const float ratio = seam_canvas_size(canvas).pixel_ratio;
        seam_canvas_set_position(canvas, node, (seam_vec2){pixel.x / ratio, pixel.y / ratio});
    }
}

static const seam_system_desc follow_system = {
    .name = "Nameplate",
    .query.terms = {{&seam_nameplate_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = SEAM_PRIORITY_VIEW - 1,
    .unpausable = true,
    .each_entity = follow,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_nameplate *plate = value;
    seam_check_need_text(check, "text", plate->text);
    seam_check_outline(check, plate->outline_color, plate->outline_width);
}

const seam_registration seam_nameplate_registration = {
    &seam_nameplate_type,
    {&follow_system},
    .check = check_value,
    .sync = &sync,
    .area = "2d",
    .example = SEAM_JSON({"Transform": {"position": [0, 2, 0]}, "Nameplate": {"text": "Shop"}}),
};
