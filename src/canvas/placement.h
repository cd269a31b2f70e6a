// The way from a node's units to pixels. It is inline, since a frame takes it for every node.
#ifndef SEAM_CANVAS_PLACEMENT_H
#define SEAM_CANVAS_PLACEMENT_H

#include "canvas/canvas.h"

#include <math.h>

static inline seam_vec2 seam_canvas_turn(const seam_canvas_matrix *matrix, seam_vec2 direction)
{
    return (seam_vec2){matrix->x_axis.x * direction.x + matrix->y_axis.x * direction.y,
                       matrix->x_axis.y * direction.x + matrix->y_axis.y * direction.y};
}

static inline seam_vec2 seam_canvas_apply(const seam_canvas_matrix *matrix, seam_vec2 point)
{
    const seam_vec2 turned = seam_canvas_turn(matrix, point);
    return (seam_vec2){turned.x + matrix->origin.x, turned.y + matrix->origin.y};
}

static inline seam_canvas_matrix seam_canvas_compose(const seam_canvas_matrix *outer,
                                                     const seam_canvas_matrix *inner)
{
    return (seam_canvas_matrix){seam_canvas_turn(outer, inner->x_axis),
                                seam_canvas_turn(outer, inner->y_axis),
                                seam_canvas_apply(outer, inner->origin)};
}

/// The upright box around a box that a matrix has placed.
static inline seam_canvas_box seam_canvas_cover(const seam_canvas_matrix *matrix,
                                                seam_canvas_box box)
{
    const seam_vec2 middle =
        seam_canvas_apply(matrix, (seam_vec2){box.x + box.width / 2, box.y + box.height / 2});
    const float width = fabsf(matrix->x_axis.x * box.width) + fabsf(matrix->y_axis.x * box.height);
    const float height = fabsf(matrix->x_axis.y * box.width) + fabsf(matrix->y_axis.y * box.height);
    return (seam_canvas_box){middle.x - width / 2, middle.y - height / 2, width, height};
}

static inline seam_rgba seam_canvas_tint(seam_rgba color, seam_rgba tint)
{
    return (seam_rgba){color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

static inline seam_pixel_rect seam_canvas_narrow(seam_pixel_rect clip, seam_canvas_box box)
{
    const float right_limit = (float)(clip.x + clip.width);
    const float bottom_limit = (float)(clip.y + clip.height);
    const float left = seam_clamp(roundf(box.x), (float)clip.x, right_limit);
    const float top = seam_clamp(roundf(box.y), (float)clip.y, bottom_limit);
    const float right = seam_clamp(roundf(box.x + box.width), left, right_limit);
    const float bottom = seam_clamp(roundf(box.y + box.height), top, bottom_limit);
    return (seam_pixel_rect){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                             (uint32_t)(bottom - top)};
}

/// What a layer's root inherits.
static inline seam_canvas_placement seam_canvas_whole_layer(const seam_canvas *canvas)
{
    return (seam_canvas_placement){
        .to_pixels = {{1, 0}, {0, 1}},
        .tint = {1, 1, 1, 1},
        .clip = {0, 0, canvas->size.pixel_width, canvas->size.pixel_height},
    };
}

/// Adds a node's own pose, tint and clip to what it inherits. False when nothing of it can show.
static inline bool seam_canvas_inherit(const seam_canvas_record *record,
                                       const seam_canvas_placement *above,
                                       seam_canvas_placement *own)
{
    own->to_pixels = seam_canvas_compose(&above->to_pixels, &record->local);
    own->tint = seam_canvas_tint(record->tint, above->tint);
    own->clip = record->clips ? seam_canvas_narrow(above->clip,
                                                   seam_canvas_cover(&own->to_pixels, record->clip))
                              : above->clip;
    return !record->is_hidden && own->clip.width != 0 && own->clip.height != 0;
}

#endif
