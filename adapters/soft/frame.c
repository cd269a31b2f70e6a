// The order of work in a frame. All that can fail comes first, on the caller's thread.
#include "soft/renderer.h"

typedef struct tile_work {
    const soft_scene *scene;
    void (*draw_tile)(const soft_scene *scene, uint32_t index);
} tile_work;

static void draw_one_tile(void *user, uint32_t index, uint32_t worker)
{
    (void)worker;
    const tile_work *work = user;
    work->draw_tile(work->scene, index);
}

static void draw_tiles(const soft_renderer *renderer, const soft_grid *grid, tile_work work)
{
    seam_jobs_run(renderer->jobs, grid->columns * grid->rows, draw_one_tile, &work);
}

static bool prepare_camera(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    const seam_frame *frame = scene->frame;
    soft_pass *pass = &renderer->camera;
    const soft_grid grid = seam_soft_grid_make(scene->target.width, scene->target.height, 0);
    seam_soft_pass_begin(pass, grid, &frame->camera.view, &frame->camera.projection,
                         frame->matrices);
    if (!seam_soft_pass_add(pass, renderer, frame->opaque, frame->opaque_count, error)) {
        return false;
    }
    scene->camera = pass;
    scene->first_blended_piece = pass->piece_count;
    return seam_soft_pass_add(pass, renderer, frame->blended, frame->blended_count, error) &&
           seam_soft_pass_sort(pass, renderer, error);
}

static bool reserve_shadow_map(soft_renderer *renderer, const soft_grid *grid, seam_error *error)
{
    soft_shadow_map *map = &renderer->shadow_map;
    const size_t tile_count = (size_t)grid->columns * grid->rows;
    return (seam_reserve(&renderer->allocator, &map->depths, &map->depth_capacity,
                         tile_count * TILE_AREA + MOST_LANES, sizeof(float)) &&
            seam_reserve(&renderer->allocator, &map->nearest, &map->nearest_capacity, tile_count,
                         sizeof(float))) ||
           seam_soft_out_of_memory(error, "a shadow map");
}

static bool prepare_light(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    const seam_frame_shadow *shadow = &scene->frame->shadow;
    if (shadow->batch_count == 0) {
        return true;
    }
    soft_pass *pass = &renderer->light;
    const soft_grid grid = seam_soft_grid_make(shadow->map_size, shadow->map_size, SHADOW_OVERLAP);
    if (!reserve_shadow_map(renderer, &grid, error)) {
        return false;
    }
    scene->light = pass;
    scene->shadow_map = renderer->shadow_map;
    seam_soft_pass_begin(pass, grid, &shadow->view, &shadow->projection, scene->frame->matrices);
    return seam_soft_pass_add(pass, renderer, shadow->batches, shadow->batch_count, error) &&
           seam_soft_pass_sort(pass, renderer, error);
}

bool seam_soft_draw_frame(soft_renderer *renderer, const seam_frame *frame, seam_error *error)
{
    soft_scene scene = {.frame = frame, .target = renderer->targets[frame->target]};
    if (!prepare_camera(renderer, &scene, error) || !prepare_light(renderer, &scene, error)) {
        return false;
    }
    const soft_kernel *kernel = &renderer->kernel;
    if (scene.light != NULL) {
        draw_tiles(renderer, &scene.light->grid, (tile_work){&scene, kernel->draw_shadow_tile});
    }
    draw_tiles(renderer, &scene.camera->grid, (tile_work){&scene, kernel->draw_picture_tile});
    return true;
}
