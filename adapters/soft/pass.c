// Turns a frame's batches into the draws of a pass.
#include "soft/renderer.h"

static uint32_t tiles_across(uint32_t pixels, int32_t overlap)
{
    const uint32_t step = (uint32_t)(TILE_SIZE - overlap);
    return (pixels + (uint32_t)overlap + step - 1) / step;
}

soft_grid seam_soft_grid_make(uint32_t width, uint32_t height, int32_t overlap)
{
    return (soft_grid){
        .width = (int32_t)width,
        .height = (int32_t)height,
        .overlap = overlap,
        .columns = tiles_across(width, overlap),
        .rows = tiles_across(height, overlap),
    };
}

void seam_soft_pass_begin(soft_pass *pass, soft_grid grid, const seam_mat4 *view,
                          const seam_mat4 *projection, const seam_mat4 *matrices)
{
    seam_mat4 viewport = seam_mat4_identity();
    viewport.m[0] = (float)(grid.width * SUBPIXELS) * 0.5F;
    viewport.m[5] = (float)(grid.height * SUBPIXELS) * -0.5F;
    viewport.m[10] = 0.5F;
    viewport.m[14] = 0.5F;
    const seam_mat4 view_to_screen = seam_mat4_multiply(&viewport, projection);

    pass->grid = grid;
    pass->to_screen = seam_mat4_multiply(&view_to_screen, view);
    pass->matrices = matrices;
    pass->draw_count = 0;
    pass->piece_count = 0;
}

static soft_draw look_up_batch(const soft_renderer *renderer, const seam_batch *batch)
{
    const seam_material_data *material = &renderer->materials[batch->material];
    const soft_finish finish = {
        .specular = material->specular,
        .specular_power = material->specular_power,
        .emissive = material->emissive,
        .receives_shadow = (batch->flags & SEAM_BATCH_RECEIVES_SHADOW) != 0 ? 1.0F : 0.0F,
    };
    return (soft_draw){
        .finish = finish,
        .geometry = renderer->geometries[batch->geometry],
        .first_instance = batch->first_instance,
        .mirrored = (batch->flags & SEAM_BATCH_MIRRORED) != 0,
        .two_sided = material->two_sided,
    };
}

bool seam_soft_pass_add(soft_pass *pass, const soft_renderer *renderer, const seam_batch *batches,
                        uint32_t batch_count, seam_error *error)
{
    if (!seam_soft_reserve_ahead(&renderer->allocator, &pass->draws, &pass->draw_capacity,
                                 (size_t)pass->draw_count + batch_count, sizeof(soft_draw))) {
        return seam_soft_out_of_memory(error, "a frame's batches");
    }
    for (uint32_t i = 0; i < batch_count; i++) {
        soft_draw draw = look_up_batch(renderer, &batches[i]);
        const uint64_t pieces = (uint64_t)batches[i].instance_count * draw.geometry.cluster_count;
        if (pass->piece_count + pieces > MOST_PIECES) {
            return seam_error_set(error, SEAM_ERROR_LIMIT,
                                  "a frame is past the limit of %d groups of up to %d triangles",
                                  MOST_PIECES, CLUSTER_TRIANGLES);
        }
        draw.first_piece = pass->piece_count;
        pass->piece_count += (uint32_t)pieces;
        draw.end_piece = pass->piece_count;
        pass->draws[pass->draw_count++] = draw;
    }
    return true;
}

void seam_soft_pass_free(soft_pass *pass, const seam_allocator *allocator)
{
    seam_free(allocator, pass->draws);
    seam_free(allocator, pass->pieces);
    seam_free(allocator, pass->bins.entries);
    seam_free(allocator, pass->bins.starts);
    seam_free(allocator, pass->bins.cursors);
}
