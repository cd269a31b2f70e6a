// Nameplate, as text on the HUD that is moved to where the scene is drawn.
#include "components/draw.h"

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){
        seam_canvas_add_container(drawing->canvas, seam_canvas_root(drawing->canvas, "hud")).id};
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_nameplate *plate = view->renderable;
    const seam_canvas_text text = {plate->text,
                                   plate->size,
                                   plate->color,
                                   {0.5F, 1},
                                   SEAM_CANVAS_ALIGN_CENTER,
                                   .shadow = {0, 0, 0, 0.7F * plate->color.a}};
    seam_canvas_set_text(drawing->canvas, (seam_canvas_node){node.id}, &text);
    seam_canvas_set_z(drawing->canvas, (seam_canvas_node){node.id}, -1);
}

const seam_drawer seam_nameplate_drawer = {
    .describe_registry = seam_canvas_registry_desc,
    .sync = {.name = "Drawing.nameplates",
             .renderable = &seam_nameplate_type,
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node},
    .needs_canvas = true,
};

/// Goes by the nearest mesh at or above the entity, since that is drawn between steps.
static seam_vec3 drawn_position(const seam_drawing *drawing, seam_entity entity)
{
    seam_transform below = seam_transform_defaults();
    for (; entity.id != 0; entity = seam_entity_parent(drawing->world, entity)) {
        const seam_mesh mesh = {
            seam_registry_get(drawing->registries[SEAM_DRAWN_MESHES], entity).id};
        seam_mat4 matrix;
        if (mesh.id != 0 && seam_mesh_get_world_matrix(drawing->renderer, mesh, &matrix)) {
            const seam_vec3 local = below.position;
            const seam_vec4 placed =
                seam_mat4_apply(&matrix, (seam_vec4){local.x, local.y, local.z, 1});
            return seam_vec3_make(placed.x, placed.y, placed.z);
        }
        const seam_transform *pose = seam_entity_get(drawing->world, entity, &seam_transform_type);
        below = pose != NULL ? seam_transform_combine(pose, &below) : below;
    }
    return below.position;
}

static void follow(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_drawing *drawing = seam_system_user(system);
    const seam_entity entity = loop->entities[0];
    const seam_canvas_node node = {
        seam_registry_get(drawing->registries[SEAM_DRAWN_NAMEPLATES], entity).id};
    if (node.id == 0 || drawing->renderer == NULL) {
        return;
    }
    seam_vec2 pixel;
    const bool shows = seam_camera_world_to_screen(drawing->renderer, (seam_camera){0},
                                                   drawn_position(drawing, entity), &pixel);
    seam_canvas_set_visible(drawing->canvas, node, shows);
    if (shows) {
        const float ratio = seam_canvas_size(drawing->canvas).pixel_ratio;
        seam_canvas_set_position(drawing->canvas, node,
                                 (seam_vec2){pixel.x / ratio, pixel.y / ratio});
    }
}

const seam_system_desc seam_nameplate_follower = {
    .name = "Drawing.moveNameplates",
    .query.terms = {{&seam_nameplate_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = -2, // After the camera is chosen.
    .unpausable = true,
    .each_entity = follow,
};
