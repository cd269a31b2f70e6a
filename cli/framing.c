#include "framing.h"

#include <math.h>

enum {
    POSES = 8,
    /// Finding a part takes longer the more there are, and so many outline the whole box anyway.
    MOST_PARTS = 512,
};

/// How much of the window the model takes along its tighter side.
static const float FILL = 0.92F;

typedef struct subject {
    seam_renderer *renderer;
    seam_model model;
    const seam_model_file *file;
} subject;

typedef void (*corner_visitor)(void *user, seam_vec3 corner);

/// Sets each clip that is playing to a share of its length. Returns whether there is one.
static bool pose_at(const subject *shown, float share)
{
    bool moves = false;
    const char *clip = NULL;
    for (uint32_t i = 0; (clip = seam_model_file_clip(shown->file, i)) != NULL; i++) {
        seam_clip_state state;
        if (seam_model_get_clip(shown->renderer, shown->model, clip, &state) && state.weight > 0) {
            state.time = share * seam_model_file_clip_seconds(shown->file, clip);
            moves = seam_model_set_clip(shown->renderer, shown->model, clip, &state);
        }
    }
    return moves;
}

static void visit_box(seam_renderer *renderer, seam_mesh mesh, corner_visitor visit, void *user)
{
    seam_box3 box;
    if (!seam_mesh_get_world_bounds(renderer, mesh, &box)) {
        return;
    }
    for (uint32_t i = 0; i < 8; i++) {
        visit(user, seam_vec3_make(i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                                   i & 4 ? box.high.z : box.low.z));
    }
}

/// Visits the corners of boxes around the model's parts, and leaves its clips at their start.
static void visit_corners(const subject *shown, corner_visitor visit, void *user)
{
    seam_renderer *renderer = shown->renderer;
    const bool is_one_box = seam_model_part(renderer, shown->model, MOST_PARTS).id != 0;
    for (uint32_t pose = pose_at(shown, 0) ? POSES : 1; pose > 0; pose--) {
        pose_at(shown, (float)(pose - 1) / POSES);
        seam_mesh mesh = is_one_box ? seam_model_mesh(renderer, shown->model)
                                    : seam_model_part(renderer, shown->model, 0);
        for (uint32_t next = 1; mesh.id != 0; next++) {
            visit_box(renderer, mesh, visit, user);
            mesh = is_one_box ? (seam_mesh){0} : seam_model_part(renderer, shown->model, next);
        }
    }
}

static void include(void *user, seam_vec3 point)
{
    seam_box3 *box = user;
    box->low = seam_vec3_make(fminf(box->low.x, point.x), fminf(box->low.y, point.y),
                              fminf(box->low.z, point.z));
    box->high = seam_vec3_make(fmaxf(box->high.x, point.x), fmaxf(box->high.y, point.y),
                               fmaxf(box->high.z, point.z));
}

static seam_box3 measure(const subject *shown)
{
    seam_box3 box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    visit_corners(shown, include, &box);
    return box;
}

void centre_model(seam_renderer *renderer, seam_model model, const seam_model_file *file)
{
    const seam_box3 box = measure(&(subject){renderer, model, file});
    const float radius = seam_vec3_length(seam_vec3_subtract(box.high, box.low)) / 2;
    if (radius > 0 && isfinite(radius)) {
        const seam_transform pose = {
            seam_vec3_scale(seam_vec3_lerp(box.low, box.high, 0.5F), -1 / radius),
            .scale = {1 / radius, 1 / radius, 1 / radius}};
        seam_mesh_set_pose(renderer, seam_model_mesh(renderer, model), &pose);
    }
}

typedef struct frustum {
    seam_vec3 right, up, back;
    seam_vec2 slope; ///< Of its sides, and of its top and bottom.
    float distance;  ///< From the origin, at which all corners so far are inside it.
} frustum;

static void back_away(void *user, seam_vec3 corner)
{
    frustum *view = user;
    const float across = fmaxf(fabsf(seam_vec3_dot(corner, view->right)) / view->slope.x,
                               fabsf(seam_vec3_dot(corner, view->up)) / view->slope.y);
    const float nearness = seam_vec3_dot(corner, view->back);
    // An ArcCamera sees nothing in the nearest fifth of its distance.
    view->distance = fmaxf(view->distance, fmaxf(nearness + across, nearness / 0.75F));
}

static frustum frustum_of(seam_renderer *renderer, const seam_arc_camera *camera)
{
    uint32_t width = 0;
    uint32_t height = 0;
    seam_renderer_get_size(renderer, &width, &height);
    const float aspect = width != 0 && height != 0 ? (float)width / (float)height : 1;
    const float slope = FILL * tanf(camera->fov / 2);
    const seam_vec3 right = {sinf(camera->alpha), 0, -cosf(camera->alpha)};
    const seam_vec3 back = {cosf(camera->alpha) * sinf(camera->beta), cosf(camera->beta),
                            sinf(camera->alpha) * sinf(camera->beta)};
    return (frustum){right, seam_vec3_cross(back, right), back, {slope * aspect, slope}};
}

void frame_model(seam_renderer *renderer, seam_model model, const seam_model_file *file,
                 seam_arc_camera *camera)
{
    const subject shown = {renderer, model, file};
    const seam_box3 box = measure(&shown);
    const seam_vec3 sides = seam_vec3_subtract(box.high, box.low);
    const bool is_flat = sides.z < 0.3F * fminf(sides.x, sides.y);
    camera->alpha = is_flat ? SEAM_PI / 2 : 1;
    camera->beta = is_flat ? SEAM_PI / 2 : 1.15F;
    camera->fov = 0.55F;

    frustum view = frustum_of(renderer, camera);
    visit_corners(&shown, back_away, &view);
    camera->distance = view.distance > 0 ? view.distance : 3;
}
