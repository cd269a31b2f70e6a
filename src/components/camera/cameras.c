// ArcCamera and FirstPersonCamera, as cameras of the renderer.
#include "components/commons.h"
#include "components/draw.h"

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

static void apply_eye(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_first_person_camera *eye = view->renderable;
    seam_transform pose = seam_drawing_world_pose(drawing, view, &seam_first_person_camera_type);
    pose.rotation =
        seam_quat_multiply(pose.rotation, seam_quat_from_axis(seam_vec3_make(1, 0, 0), eye->pitch));
    seam_camera_set_lens(drawing->renderer, (seam_camera){node.id},
                         &(seam_lens){eye->fov, eye->near_distance, eye->far_distance});
    seam_camera_set_pose(drawing->renderer, (seam_camera){node.id}, &pose);
}

const seam_drawer seam_eye_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.eyes",
             .renderable = &seam_first_person_camera_type,
             .transform = &seam_transform_type,
             .create = create,
             .apply = apply_eye,
             .needs_new_node = seam_drawing_keep_node,
             .interpolates = true},
    .follows_hierarchy = true,
};

static seam_node oldest_node(const seam_drawing *drawing, seam_drawn_kind kind,
                             const seam_type *type)
{
    return seam_registry_get(drawing->registries[kind], seam_commons_oldest(drawing->world, type));
}

void seam_drawing_show_camera(seam_drawing *drawing)
{
    const seam_node eye = oldest_node(drawing, SEAM_DRAWN_EYES, &seam_first_person_camera_type);
    const seam_node node =
        eye.id != 0 ? eye : oldest_node(drawing, SEAM_DRAWN_CAMERAS, &seam_arc_camera_type);
    if (node.id != 0 && node.id != drawing->shown_camera.id) {
        seam_camera_activate(drawing->renderer, (seam_camera){node.id});
    }
    drawing->shown_camera.id = node.id;
    seam_commons_note_camera(drawing->world, drawing->shown_camera);
}
