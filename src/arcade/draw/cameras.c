// ArcCamera, as an orbit camera of the renderer.
#include "arcade/draw/draw.h"

static void detach(void *world, seam_node node)
{
    seam_camera_destroy(seam_world_renderer(world), (seam_camera){node.id});
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){seam_camera_create_orbit(drawing->renderer, NULL).id};
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_arc_camera *camera = view->transform;
    seam_orbit orbit = seam_orbit_defaults();
    orbit.target = camera->look_at;
    orbit.alpha = camera->alpha;
    orbit.beta = camera->beta;
    orbit.distance = camera->distance;
    orbit.fov = camera->fov;
    // Close up, the usual near plane would cut into what is looked at.
    orbit.near_distance = seam_clamp(camera->distance / 5, 0.001F, orbit.near_distance);
    seam_camera_set_orbit(drawing->renderer, (seam_camera){node.id}, &orbit);
}

static float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static void blend(void *user, void *result, const void *from, const void *to, float alpha)
{
    (void)user;
    const seam_arc_camera *before = from;
    const seam_arc_camera *now = to;
    seam_arc_camera *between = result;
    *between = *now;
    between->look_at = seam_vec3_lerp(before->look_at, now->look_at, alpha);
    between->alpha = mix(before->alpha, now->alpha, alpha);
    between->beta = mix(before->beta, now->beta, alpha);
    between->distance = mix(before->distance, now->distance, alpha);
    between->fov = mix(before->fov, now->fov, alpha);
}

const seam_drawer seam_camera_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.cameras",
             .renderable = &seam_arc_camera_type,
             .transform = &seam_arc_camera_type,
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .interpolates = true,
             .blend = blend},
};

void seam_drawing_show_camera(seam_drawing *drawing, seam_entity entity)
{
    const seam_node node = seam_registry_get(drawing->registries[SEAM_DRAWN_CAMERAS], entity);
    if (node.id != 0 && node.id != drawing->shown_camera.id) {
        drawing->shown_camera.id = node.id;
        seam_camera_activate(drawing->renderer, drawing->shown_camera);
    }
}
