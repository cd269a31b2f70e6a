// The order of work in a frame. All that can fail comes first, on the caller's thread.
#include "soft/renderer.h"

#include <math.h>
#include <string.h>

/// In cells.
static const float GLOW_DEVIATION = 4;

static bool prepare_camera(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    const seam_frame *frame = scene->frame;
    soft_pass *pass = &renderer->camera;
    const soft_grid grid = seam_soft_grid_make(scene->viewport.width, scene->viewport.height, 0);
    seam_soft_pass_begin(pass, grid, &frame->camera.view, &frame->camera.projection,
                         frame->matrices);
    pass->sample_count = frame->samples > 1 ? MOST_SAMPLES : 1;
    const soft_batches opaque = {frame, frame->opaque, frame->opaque_count, false};
    const soft_batches blended = {frame, frame->blended, frame->blended_count, true};
    if (!seam_soft_pass_add(pass, renderer, opaque, error)) {
        return false;
    }
    scene->camera = pass;
    scene->first_blended_piece = pass->piece_count;
    return seam_soft_pass_add(pass, renderer, blended, error) &&
           seam_soft_pass_move(pass, renderer, scene, error) &&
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
    const soft_batches casters = {scene->frame, shadow->batches, shadow->batch_count, false};
    return seam_soft_pass_add(pass, renderer, casters, error) &&
           seam_soft_pass_move(pass, renderer, scene, error) &&
           seam_soft_pass_sort(pass, renderer, error);
}

static void find_glow_weights(float weights[GLOW_RADIUS + 1])
{
    float total = 0;
    for (int distance = 0; distance <= GLOW_RADIUS; distance++) {
        const float deviations = (float)distance / GLOW_DEVIATION;
        weights[distance] = expf(-0.5F * deviations * deviations);
        total += distance == 0 ? weights[distance] : 2 * weights[distance];
    }
    for (int distance = 0; distance <= GLOW_RADIUS; distance++) {
        weights[distance] /= total;
    }
}

/// The memory is taken even while nothing glows, so that the first spark does not allocate.
static bool prepare_glow(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    const seam_frame_glow *glow = &scene->frame->glow;
    if (!(glow->intensity > 0)) {
        return true;
    }
    soft_glow_map map = {
        .columns = (scene->viewport.width + glow->block - 1) / glow->block,
        .rows = (scene->viewport.height + glow->block - 1) / glow->block,
    };
    map.stride = 4 * (round_up(map.columns, MOST_LANES) + 2 * GLOW_RADIUS);
    const size_t margin = GLOW_RADIUS * map.stride;
    const size_t area = map.rows * map.stride;
    if (!seam_soft_block_fit(&renderer->glow, ((uint64_t)area + margin) * 2 * sizeof(float),
                             &renderer->allocator)) {
        return seam_soft_out_of_memory(error, "a frame's glow");
    }
    if (scene->camera->has_glow) {
        float *memory = renderer->glow.start;
        map.cells = memory + 4 * GLOW_RADIUS;
        map.blurred = memory + area + margin;
        memset(memory, 0, (area + margin) * sizeof *memory);
        memset(map.blurred + area, 0, margin * sizeof *memory);
        find_glow_weights(map.weights);
        scene->glow = map;
    }
    return true;
}

static bool prepare_scratch(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    const size_t size = seam_jobs_thread_count(renderer->jobs) * sizeof(soft_scratch);
    if (!seam_soft_block_fit(&renderer->scratch, size, &renderer->allocator)) {
        return seam_soft_out_of_memory(error, "drawing tiles");
    }
    scene->scratch = renderer->scratch.start;
    return true;
}

/// The registers follow the machines in one block.
static bool prepare_machines(soft_renderer *renderer, soft_scene *scene, seam_error *error)
{
    if (scene->frame->shader_instances == NULL) {
        return true;
    }
    const size_t count = seam_jobs_thread_count(renderer->jobs);
    const size_t each = (size_t)renderer->most_registers * REGISTER_SIZE;
    const size_t size = count * (sizeof(soft_machine) + each);
    if (size > renderer->machines.size) {
        if (!seam_soft_block_fit(&renderer->machines, size, &renderer->allocator)) {
            return seam_soft_out_of_memory(error, "running shaders");
        }
        // Vectors past the end of a short run are computed too, from whatever they hold.
        memset(renderer->machines.start, 0, size);
    }
    scene->machines = renderer->machines.start;
    for (size_t i = 0; i < count; i++) {
        scene->machines[i] = (soft_machine){(char *)&scene->machines[count] + i * each};
    }
    return true;
}

static soft_viewport find_viewport(const soft_target *target, seam_pixel_rect area)
{
    if (area.width == 0) {
        area = (seam_pixel_rect){0, 0, target->width, target->height};
    }
    return (soft_viewport){&target->pixels[area.y * target->stride + area.x], area.width,
                           area.height, target->stride};
}

/// A view matrix only turns and moves, so its rows are the camera's axes.
static soft_rays find_rays(const seam_frame_camera *camera, const soft_viewport *viewport)
{
    const float *view = camera->view.m;
    const float *projection = camera->projection.m;
    const seam_vec3 forward = {-view[2], -view[6], -view[10]};
    const bool is_orthographic = projection[11] == 0;
    if (is_orthographic) {
        return (soft_rays){forward};
    }
    const float width = (float)viewport->width;
    const float height = (float)viewport->height;
    const seam_vec3 step_x =
        seam_vec3_scale(seam_vec3_make(view[0], view[4], view[8]), 2 / (projection[0] * width));
    const seam_vec3 step_y =
        seam_vec3_scale(seam_vec3_make(view[1], view[5], view[9]), -2 / (projection[5] * height));
    const seam_vec3 to_first = seam_vec3_add(seam_vec3_scale(step_x, (1 - width) / 2),
                                             seam_vec3_scale(step_y, (1 - height) / 2));
    return (soft_rays){seam_vec3_add(forward, to_first), step_x, step_y};
}

static uint32_t count_tiles(const soft_pass *pass)
{
    return pass->grid.columns * pass->grid.rows;
}

static void run_stages(const soft_renderer *renderer, soft_scene *scene, double start)
{
    const soft_kernel *kernel = &renderer->kernel;
    const seam_tracer *tracer = &renderer->tracer;
    start = seam_trace_end(tracer, "engine", "Sort into tiles", start);
    if (scene->light != NULL) {
        seam_jobs_run(renderer->jobs, count_tiles(scene->light), kernel->draw_shadow_tile, scene);
        start = seam_trace_end(tracer, "engine", "Shadow map", start);
    }
    seam_jobs_run(renderer->jobs, count_tiles(scene->camera), kernel->draw_color_tile, scene);
    start = seam_trace_end(tracer, "engine", "Colour", start);
    if (scene->glow.cells != NULL) {
        seam_jobs_run(renderer->jobs, scene->glow.rows, kernel->blur_glow_across, scene);
        seam_jobs_run(renderer->jobs, scene->glow.rows, kernel->blur_glow_down, scene);
        seam_jobs_run(renderer->jobs, scene->glow.rows + 1, kernel->add_glow, scene);
        seam_trace_end(tracer, "engine", "Glow", start);
    }
}

bool seam_soft_draw_frame(soft_renderer *renderer, const seam_frame *frame, seam_error *error)
{
    soft_target *target = &renderer->targets[frame->target];
    soft_scene scene = {
        .frame = frame,
        .textures = renderer->textures,
        .viewport = find_viewport(target, frame->viewport),
    };
    if (scene.viewport.height == 0) {
        return true;
    }
    const double start = seam_trace_begin(&renderer->tracer);
    if (!prepare_machines(renderer, &scene, error) || !prepare_camera(renderer, &scene, error) ||
        !prepare_light(renderer, &scene, error) || !prepare_glow(renderer, &scene, error) ||
        !prepare_scratch(renderer, &scene, error)) {
        return false;
    }
    if (scene.viewport.width == target->width && scene.viewport.height == target->height &&
        scene.glow.cells == NULL) {
        scene.viewport.fills = target->fills;
    } else {
        seam_soft_target_forget_fills(target);
    }
    scene.rays = find_rays(&frame->camera, &scene.viewport);
    run_stages(renderer, &scene, start);
    return true;
}
