// Which cameras make the picture, and where in it.
#include "render/renderer.h"

static bool is_above(const seam_camera_record *camera, const seam_camera_record *other)
{
    return camera->activation != other->activation ? camera->activation > other->activation
                                                   : camera->birth < other->birth;
}

const seam_camera_record *seam_cameras_main(const seam_renderer *renderer)
{
    const seam_handle_pool *pool = &renderer->cameras.pool;
    const seam_camera_record *chosen = NULL;
    for (uint32_t slot = 0; slot < pool->slot_count; slot++) {
        const seam_camera_record *camera = seam_handles_live(pool, slot);
        if (camera != NULL && !camera->is_disabled && !camera->has_viewport &&
            (chosen == NULL || is_above(camera, chosen))) {
            chosen = camera;
        }
    }
    return chosen;
}

seam_camera seam_camera_main(const seam_renderer *renderer)
{
    const seam_camera_record *camera = seam_cameras_main(renderer);
    return (seam_camera){camera != NULL ? camera->id : 0};
}

const seam_camera_record *seam_cameras_next_inset(const seam_renderer *renderer,
                                                  const seam_camera_record *below)
{
    const seam_handle_pool *pool = &renderer->cameras.pool;
    const seam_camera_record *next = NULL;
    for (uint32_t slot = 0; slot < pool->slot_count; slot++) {
        const seam_camera_record *camera = seam_handles_live(pool, slot);
        if (camera != NULL && !camera->is_disabled && camera->has_viewport &&
            (below == NULL || is_above(camera, below)) &&
            (next == NULL || is_above(next, camera))) {
            next = camera;
        }
    }
    return next;
}

/// Both edges of a viewport are rounded alike, so that neighbours meet exactly.
static uint32_t edge_at(float share, uint32_t side)
{
    return (uint32_t)(seam_clamp(share, 0, 1) * (float)side + 0.5F);
}

seam_view seam_camera_record_view(const seam_renderer *renderer, const seam_camera_record *camera)
{
    const seam_viewport port =
        camera->has_viewport ? camera->viewport : (seam_viewport){0, 0, 1, 1};
    const uint32_t left = edge_at(port.x, renderer->width);
    const uint32_t top = edge_at(port.y, renderer->height);
    const uint32_t right = edge_at(port.x + port.width, renderer->width);
    const uint32_t bottom = edge_at(port.y + port.height, renderer->height);
    seam_view view = camera->view;
    view.area = right > left && bottom > top
                    ? (seam_pixel_rect){left, top, right - left, bottom - top}
                    : (seam_pixel_rect){0};
    return view;
}

seam_view seam_cameras_choose(seam_renderer *renderer)
{
    const seam_camera_record *chosen = seam_cameras_main(renderer);
    const seam_camera_record *inset =
        chosen == NULL ? seam_cameras_next_inset(renderer, NULL) : NULL;
    for (; inset != NULL; inset = seam_cameras_next_inset(renderer, inset)) {
        chosen = inset;
    }
    if (chosen == NULL) {
        seam_camera_record fallback = {0};
        seam_camera_record_set_orbit(&fallback, seam_cameras_frame_meshes(renderer));
        return seam_camera_record_view(renderer, &fallback);
    }
    seam_cameras_reframe(&renderer->cameras);
    return seam_camera_record_view(renderer, chosen);
}

static bool covers(const seam_view *view, seam_vec2 pixel)
{
    const seam_vec2 within = {pixel.x - (float)view->area.x, pixel.y - (float)view->area.y};
    return within.x >= 0 && within.x < (float)view->area.width && within.y >= 0 &&
           within.y < (float)view->area.height;
}

bool seam_cameras_view_at(seam_renderer *renderer, seam_vec2 pixel, seam_view *found)
{
    *found = seam_cameras_choose(renderer);
    for (const seam_camera_record *inset = seam_cameras_next_inset(renderer, NULL); inset != NULL;
         inset = seam_cameras_next_inset(renderer, inset)) {
        const seam_view view = seam_camera_record_view(renderer, inset);
        if (covers(&view, pixel)) {
            *found = view;
        }
    }
    return covers(found, pixel);
}
