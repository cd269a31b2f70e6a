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
    pass->sample_count = 1;
    pass->has_lines = false;
    pass->has_glow = false;
    pass->has_moved = false;
    pass->draw_count = 0;
    pass->piece_count = 0;
}

/// A clip counts from the corner of the target, and the pass from that of the viewport.
static soft_area find_clip(const soft_grid *grid, const seam_frame *frame, const seam_batch *batch)
{
    if ((batch->flags & SEAM_BATCH_CLIPPED) == 0) {
        return (soft_area){0, 0, (int16_t)(grid->width - 1), (int16_t)(grid->height - 1)};
    }
    const seam_pixel_rect view =
        frame->viewport.width != 0 ? frame->viewport : (seam_pixel_rect){0};
    const int32_t left = (int32_t)(batch->clip.x - view.x);
    const int32_t top = (int32_t)(batch->clip.y - view.y);
    return (soft_area){(int16_t)left, (int16_t)top, (int16_t)(left + batch->clip.width - 1),
                       (int16_t)(top + batch->clip.height - 1)};
}

static soft_draw look_up_batch(const soft_pass *pass, const soft_renderer *renderer,
                               const soft_batches *batches, uint32_t index)
{
    const uint32_t for_blending = SEAM_BATCH_ADDITIVE | SEAM_BATCH_ON_TOP | SEAM_BATCH_CLIPPED;
    seam_batch batch = batches->items[index];
    batch.flags &= batches->blended ? UINT32_MAX : ~for_blending;
    const seam_material_data *material = &renderer->materials[batch.material];
    const soft_geometry *geometry = &renderer->geometries[batch.geometry].geometry;
    const soft_finish finish = {
        .specular = material->specular,
        .specular_power = material->specular_power,
        .emissive = material->emissive,
        .receives_shadow = (batch.flags & SEAM_BATCH_RECEIVES_SHADOW) != 0 ? 1.0F : 0.0F,
    };
    const soft_style style =
        seam_soft_choose_style(batches->frame, material, renderer->shaders, geometry, batch.flags,
                               PLAIN_STYLE + 1 + pass->draw_count);
    return (soft_draw){
        .finish = finish,
        .geometry = *geometry,
        .style = style,
        .clip = find_clip(&pass->grid, batches->frame, &batch),
        .first_instance = batch.first_instance,
        .mirrored = (batch.flags & SEAM_BATCH_MIRRORED) != 0,
        .two_sided = material->two_sided,
        .geometry_id = batch.geometry,
    };
}

static void find_alike_runs(soft_pass *pass, uint32_t first)
{
    while (first < pass->draw_count) {
        const uint32_t number = pass->draws[first].style.number;
        uint32_t end = first + 1;
        while (end < pass->draw_count && pass->draws[end].style.number == number) {
            end++;
        }
        for (uint32_t i = first; i < end; i++) {
            pass->draws[i].first_alike = pass->draws[first].first_piece;
            pass->draws[i].end_alike = pass->draws[end - 1].end_piece;
        }
        first = end;
    }
}

bool seam_soft_pass_add(soft_pass *pass, const soft_renderer *renderer, soft_batches batches,
                        seam_error *error)
{
    const uint32_t first_draw = pass->draw_count;
    if (!seam_soft_reserve_ahead(&renderer->allocator, &pass->draws, &pass->draw_capacity,
                                 (size_t)first_draw + batches.count, sizeof(soft_draw))) {
        return seam_soft_out_of_memory(error, "a frame's batches");
    }
    for (uint32_t i = 0; i < batches.count; i++) {
        soft_draw draw = look_up_batch(pass, renderer, &batches, i);
        const uint64_t pieces =
            (uint64_t)batches.items[i].instance_count * draw.geometry.cluster_count;
        if (pass->piece_count + pieces > MOST_PIECES) {
            return seam_error_set(error, SEAM_ERROR_LIMIT,
                                  "a frame is past the limit of %d groups of up to %d triangles",
                                  MOST_PIECES, CLUSTER_TRIANGLES);
        }
        draw.first_piece = pass->piece_count;
        pass->piece_count += (uint32_t)pieces;
        draw.end_piece = pass->piece_count;
        pass->has_lines |= draw.geometry.topology != SEAM_TOPOLOGY_TRIANGLES;
        pass->has_glow |= draw.style.glows;
        pass->has_moved |= draw.style.moved;
        pass->draws[pass->draw_count++] = draw;
    }
    find_alike_runs(pass, first_draw);
    return true;
}

void seam_soft_pass_free(soft_pass *pass, const seam_allocator *allocator)
{
    seam_soft_block_free(&pass->moved, allocator);
    seam_free(allocator, pass->draws);
    seam_free(allocator, pass->pieces);
    seam_free(allocator, pass->bins.entries);
    seam_free(allocator, pass->bins.starts);
    seam_free(allocator, pass->bins.cursors);
}
