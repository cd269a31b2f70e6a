// Shapes, images and text that are drawn anew in each frame, over nodes of the canvas that are
// kept.
#ifndef SEAM_UI_BRUSH_H
#define SEAM_UI_BRUSH_H

#include "ui/ui.h"

typedef struct seam_brush {
    seam_ui *ui;
    seam_canvas_box clip;
    float opacity;
} seam_brush;

/// False when there is nothing to draw on. Ending hides what the frame did not draw.
bool seam_brush_begin_frame(seam_ui *ui);
void seam_brush_end_frame(seam_ui *ui);

/// Each draws in front of all before it.
void seam_brush_rectangle(const seam_brush *brush, seam_canvas_box box, seam_canvas_paint paint,
                          float radius);
void seam_brush_image(const seam_brush *brush, seam_canvas_box box, const seam_ui_image *image,
                      seam_rgba tint);
void seam_brush_text(const seam_brush *brush, seam_vec2 position, const seam_canvas_text *text);

/// A brush that also keeps between the sides of a box.
seam_brush seam_brush_between(const seam_brush *brush, seam_canvas_box box);

#endif
