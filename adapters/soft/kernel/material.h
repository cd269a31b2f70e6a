// Finds the colour and material of the face that each pixel shows. A pixel a lane.
#ifndef SOFT_KERNEL_MATERIAL_H
#define SOFT_KERNEL_MATERIAL_H

#include "soft/kernel/fragment.h"

INLINE void load_material(const soft_tile *tile, const fragment *item, surface_material *material)
{
    const soft_pass *pass = tile->pass;
    const void *colors[LANES];
    const void *finishes[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const soft_piece *piece = &pass->pieces[face_piece(item->faces[lane])];
        colors[lane] = &tile->scene->frame->colors[piece->instance];
        finishes[lane] = &pass->draws[piece->draw].finish;
    }
    const floats4 specular = gather4(finishes, offsetof(soft_finish, specular));
    const floats4 emissive = gather4(finishes, offsetof(soft_finish, emissive));
    material->color = gather4(colors, 0);
    material->specular = first3(specular);
    material->specular_power = specular.w;
    material->shiny = (specular.x != 0) | (specular.y != 0) | (specular.z != 0);
    material->emissive = first3(emissive);
    material->receives_shadow = emissive.w != 0;
}

SILHOUETTE void find_materials(const soft_tile *tile, fragment_queue *queue)
{
    ints loaded_pieces = splat_int(NO_FACE);
    uint32_t loaded = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const ints pieces = item->faces >> FACE_PIECE_SHIFT;
        if (!all(pieces == loaded_pieces)) {
            load_material(tile, item, &queue->materials[loaded++]);
            loaded_pieces = pieces;
        }
        item->material = &queue->materials[loaded - 1];
    }
}

#endif
