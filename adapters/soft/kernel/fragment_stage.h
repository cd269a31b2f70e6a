// Runs a shader's fragment stage on the queue, between the maps and the lights. A pixel a lane.
#ifndef SOFT_KERNEL_FRAGMENT_STAGE_H
#define SOFT_KERNEL_FRAGMENT_STAGE_H

#include "soft/kernel/machine.h"

_Static_assert((int)QUEUED_FRAGMENTS == (int)REGISTER_VECTORS, "a register holds a whole queue");

INLINE bool is_in_material(uint32_t slot)
{
    return slot >= SEAM_SHADER_ALBEDO && slot < SEAM_SHADER_METALLIC;
}

/// Where a slot lies in a fragment, or in its material.
static inline size_t offset_of_slot(uint32_t slot)
{
    static const struct {
        uint16_t first_slot, offset;
    } members[] = {
        {SEAM_SHADER_WORLD, offsetof(fragment, position)},
        {SEAM_SHADER_VIEW, offsetof(fragment, to_eye)},
        {SEAM_SHADER_METALLIC, offsetof(fragment, metallic)},
        {SEAM_SHADER_EMISSION, offsetof(surface_material, emissive)},
        {SEAM_SHADER_ALBEDO, offsetof(surface_material, color)},
        {SEAM_SHADER_VARYINGS, offsetof(fragment, varyings)},
        {SEAM_SHADER_COLOR, offsetof(fragment, vertex_color)},
        {SEAM_SHADER_UVS, offsetof(fragment, uvs)},
        {SEAM_SHADER_NORMAL, offsetof(fragment, normal)},
    };
    size_t found = 0;
    while (members[found].first_slot > slot) {
        found++;
    }
    return members[found].offset + (slot - members[found].first_slot) * sizeof(floats);
}

static inline size_t offset_of_step(uint32_t slot, bool is_down)
{
    if (slot >= SEAM_SHADER_WORLD) {
        return offsetof(fragment, position_steps) + is_down * sizeof(floats4) +
               (slot - SEAM_SHADER_WORLD) * sizeof(floats);
    }
    if (slot >= SEAM_SHADER_VARYINGS) {
        return offsetof(fragment, varying_steps) + is_down * sizeof(floats4[VARYING_VECTORS]) +
               (slot - SEAM_SHADER_VARYINGS) * sizeof(floats);
    }
    return (is_down ? offsetof(fragment, uvs_step_y) : offsetof(fragment, uvs_step_x)) +
           (slot - SEAM_SHADER_UVS) * sizeof(floats);
}

/// For each block, one float of each lane's instance, in an array whose items have `stride` floats.
static inline void gather_by_instance(const soft_tile *tile, const fragment_queue *queue,
                                      const float *first, size_t stride, floats *out)
{
    ints loaded_pieces = splat_int(NO_FACE);
    floats loaded = splat(0);
    for (uint32_t i = 0; i < queue->count; i++) {
        const ints pieces = queue->items[i].faces >> FACE_PIECE_SHIFT;
        if (!all(pieces == loaded_pieces)) {
            UNROLLED
            for (int lane = 0; lane < LANES; lane++) {
                loaded[lane] = first[tile->pass->pieces[pieces[lane]].instance * stride];
            }
            loaded_pieces = pieces;
        }
        out[i] = loaded;
    }
}

/// Whether the surface has what a step reads. All else is 0, or white.
INLINE bool is_given(const soft_style *style, uint32_t slot)
{
    if (slot >= SEAM_SHADER_COLOR && slot < SEAM_SHADER_VARYINGS) {
        return style->colored;
    }
    return slot < SEAM_SHADER_VARYINGS + 4U * style->varying_vectors || slot >= SEAM_SHADER_ALBEDO;
}

static inline void fill_fragment_input(const soft_tile *tile, const fragment_queue *queue,
                                       const soft_step *step, floats *out)
{
    const uint32_t slot = step->index;
    if (slot >= SEAM_SHADER_ORIGIN) {
        gather_by_instance(
            tile, queue, &tile->scene->frame->matrices->m[12 + slot - SEAM_SHADER_ORIGIN], 16, out);
        return;
    }
    if (!is_given(&queue->draw->style, slot)) {
        for (uint32_t i = 0; i < queue->count; i++) {
            out[i] = splat(slot < SEAM_SHADER_VARYINGS ? 1 : 0);
        }
        return;
    }
    const size_t offset = step->code == SEAM_OP_INPUT
                              ? offset_of_slot(slot)
                              : offset_of_step(slot, step->code == SEAM_OP_STEP_Y);
    for (uint32_t i = 0; i < queue->count; i++) {
        const fragment *item = &queue->items[i];
        const void *record = is_in_material(slot) ? (const void *)item->material : item;
        out[i] = load((const char *)record + offset);
    }
}

static inline void keep_fragment_result(const machine_run *run, fragment_queue *queue,
                                        uint32_t slot)
{
    const size_t offset = offset_of_slot(slot);
    for (uint32_t i = 0; i < queue->count; i++) {
        void *record = is_in_material(slot) ? (void *)&queue->painted[i] : &queue->items[i];
        store((char *)record + offset, result_of(run, slot, i));
    }
}

static inline void drop_pixels(const machine_run *run, fragment_queue *queue)
{
    const bool discards = seam_shader_has_slots(run->program->writes, SEAM_SHADER_DISCARD, 1);
    const float cutoff = run->material->alpha_cutoff;
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        if (discards) {
            item->covered &= ~(result_of(run, SEAM_SHADER_DISCARD, i) > 0);
        }
        if (cutoff > 0) {
            item->covered &= item->material->color.w >= cutoff;
        }
    }
}

/// Each block must have a material of its own. With `drops`, it takes pixels out of `covered`.
SILHOUETTE void run_fragment_stage(const soft_tile *tile, fragment_queue *queue,
                                   const soft_program *program, bool drops)
{
    const soft_scene *scene = tile->scene;
    machine_run run;
    run.scene = scene;
    run.material = queue->draw->style.material;
    run.program = program;
    run.machine = &scene->machines[tile->worker];
    run.count = queue->count;
    gather_by_instance(tile, queue, &scene->frame->shader_instances->row, 4, run.rows);
    for (const soft_step *step = first_input(program); step < end_of_inputs(program); step++) {
        fill_fragment_input(tile, queue, step, register_at(&run, step->target));
    }
    run_program(&run);
    const uint64_t kept = program->writes & ~((uint64_t)1 << SEAM_SHADER_DISCARD);
    for (uint64_t left = kept; left != 0; left &= left - 1) {
        keep_fragment_result(&run, queue, (uint32_t)__builtin_ctzll(left));
    }
    if (drops) {
        drop_pixels(&run, queue);
    }
}

#endif
