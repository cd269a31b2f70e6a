// Camera2D: what the canvas's world layer is seen through.
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_camera_2d, view_height, "viewHeight", SEAM_KIND_FLOAT), .minimum = 0,
     .maximum = SEAM_HUGE,
     .help = "The world units from the bottom of the window to the top; 0 makes a unit that of the "
             "window."},
    {SEAM_FIELD(seam_camera_2d, zoom, "zoom", SEAM_KIND_FLOAT), .minimum = 0.000001,
     .maximum = 1000000, .help = "Magnifies the view."},
};

static const seam_camera_2d defaults = {.zoom = 1};

const seam_type seam_camera_2d_type = {
    SEAM_TYPE(seam_camera_2d, "Camera2D", fields),
    .defaults = &defaults,
    .help = "Centres the 2D world on the entity. Give the entity a parent to follow that.",
};

static const seam_system_desc camera_2d_system = {
    .name = "Camera2D",
    .query = {.terms = {{&seam_camera_2d_type}}, .include_inactive = true},
    .entity_added = seam_ensure_transform,
};

// ---- The sync, whose nodes stand for nothing but their entities ----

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

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    (void)node;
    seam_canvas *canvas = seam_world_canvas(world);
    if (view->entity.id != seam_world_oldest(world, &seam_camera_2d_type).id) {
        return;
    }
    const seam_camera_2d *lens = view->renderable;
    const seam_canvas_pose pose = seam_flatten_pose(view->transform);
    const float height = seam_canvas_size(canvas).height;
    const float fit = lens->view_height > 0 ? height / lens->view_height : 1;
    const seam_canvas_camera camera = {pose.position, fit * lens->zoom, pose.rotation};
    seam_canvas_set_camera(canvas, NULL, &camera);
}

static const seam_sync_desc sync = {
    .name = "Camera2D.sync",
    .renderable = &seam_camera_2d_type,
    .transform = &seam_transform_type,
    .create = create,
    .apply = apply,
    .every_frame = true, // The window's size counts too.
    .interpolates = true,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_canvas_service,
};

// ---- Registration ----

const seam_registration seam_camera_2d_registration = {
&seam_camera_2d_type, {&camera_2d_system}, .is_unique = true,
.sync = &sync,
.area = "2d",
.example = SEAM_JSON({"Camera2D": {"viewHeight": 180}}),
};
