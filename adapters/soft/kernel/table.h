// The whole kernel, for the instruction set of the file that includes this.
#ifndef SOFT_KERNEL_TABLE_H
#define SOFT_KERNEL_TABLE_H

#include "soft/kernel/bounds.h"
#include "soft/kernel/draw.h"
#include "soft/kernel/quads.h"
#include "soft/kernel/vertex_stage.h"

static inline soft_kernel make_kernel(const char *name)
{
    return (soft_kernel){
        name,           bound_pieces, draw_shadow_tile, draw_color_tile, blur_glow_across,
        blur_glow_down, add_glow,     lay_over,         draw_quads,      move_vertices};
}

#endif
