// Camera2D, as the camera of the canvas's world layers. Its node is only a place in the sync.
#include "components/draw.h"

static void detach(void *world, seam_node node)
{
    (void)node;
    seam_canvas_set_camera(seam_world_canvas(world), NULL, &(seam_canvas_camera){0});
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)user;
    return (seam_node){view->entity.id};
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    (void)node;
    const seam_drawing *drawing = user;
    if (view->entity.id != drawing->flat_camera.id) {
        return;
    }
    const seam_camera_2d *lens = view->renderable;
    const seam_canvas_pose pose = seam_drawing_flatten(view->transform);
    const float height = seam_canvas_size(drawing->canvas).height;
    const float fit = lens->view_height > 0 ? height / lens->view_height : 1;
    const seam_canvas_camera camera = {pose.position, fit * lens->zoom, pose.rotation};
    seam_canvas_set_camera(drawing->canvas, NULL, &camera);
}

const seam_drawer seam_flat_camera_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.flatCameras",
             .renderable = &seam_camera_2d_type,
             .transform = &seam_transform_type,
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .interpolates = true},
    .follows_hierarchy = true,
    .needs_canvas = true,
};

/// It is applied in every frame, since the window's size counts too.
static void choose_camera(seam_system *system, float dt)
{
    (void)dt;
    seam_drawing *drawing = seam_system_user(system);
    drawing->flat_camera = seam_query_oldest(seam_system_query(system));
    seam_sync_redraw(drawing->syncs[SEAM_DRAWN_FLAT_CAMERAS], drawing->flat_camera);
}

const seam_system_desc seam_flat_camera_chooser = {
    .name = "Drawing.chooseFlatCamera",
    .query.terms = {{&seam_camera_2d_type}},
    .phase = SEAM_PHASE_RENDER,
    .priority = 1,
    .unpausable = true,
    .update = choose_camera,
};
