#include "ui/brush.h"

#include <math.h>

/// In front of the sprites and text that a scene has on the layer.
static const float front = 1e6F;

static const seam_rgba white = {1, 1, 1, 1};

bool seam_brush_begin_frame(seam_ui *ui)
{
    if (ui->root.id == 0 && ui->count > SEAM_UI_ZONES) {
        ui->root =
            seam_canvas_add_container(ui->canvas, seam_canvas_root(ui->canvas, ui->desc.layer));
    }
    const seam_canvas_pose pose = {.scale = {ui->scale, ui->scale}};
    ui->painted_used = 0;
    return ui->root.id != 0 && seam_canvas_set_z(ui->canvas, ui->root, front) &&
           seam_canvas_set_pose(ui->canvas, ui->root, &pose);
}

void seam_brush_end_frame(seam_ui *ui)
{
    for (uint32_t i = ui->painted_used; i < ui->painted_count; i++) {
        seam_canvas_set_visible(ui->canvas, ui->painted[i], false);
    }
}

static bool add_node(seam_ui *ui)
{
    if (!seam_reserve(&ui->desc.context.allocator, &ui->painted, &ui->painted_capacity,
                      (size_t)ui->painted_count + 1, sizeof *ui->painted)) {
        seam_log(&ui->desc.context.logger, SEAM_SEVERITY_ERROR, "out of memory to draw a widget");
        return false;
    }
    ui->painted[ui->painted_count] = seam_canvas_add_container(ui->canvas, ui->root);
    ui->painted_count += ui->painted[ui->painted_count].id != 0;
    return ui->painted_used < ui->painted_count;
}

static seam_rgba sane(seam_rgba color)
{
    return (seam_rgba){seam_clamp(color.r, 0, 1), seam_clamp(color.g, 0, 1),
                       seam_clamp(color.b, 0, 1), seam_clamp(color.a, 0, 1)};
}

/// Null when memory has run out.
static seam_canvas_node next_node(const seam_brush *brush, seam_vec2 position, seam_rgba tint)
{
    seam_ui *ui = brush->ui;
    if (ui->painted_used == ui->painted_count && !add_node(ui)) {
        return (seam_canvas_node){0};
    }
    const seam_canvas_node node = ui->painted[ui->painted_used++];
    const seam_canvas_box clip = {brush->clip.x - position.x, brush->clip.y - position.y,
                                  brush->clip.width, brush->clip.height};
    tint.a *= brush->opacity;
    seam_canvas_set_visible(ui->canvas, node, true);
    seam_canvas_set_position(ui->canvas, node, position);
    seam_canvas_set_tint(ui->canvas, node, sane(tint));
    seam_canvas_set_clip(ui->canvas, node, &clip);
    return node;
}

/// Edges that fall between pixels would be blurred.
static seam_canvas_box snap(const seam_ui *ui, seam_canvas_box box)
{
    const float pixels = ui->scale * seam_canvas_size(ui->canvas).pixel_ratio;
    const float left = roundf(box.x * pixels) / pixels;
    const float top = roundf(box.y * pixels) / pixels;
    return (seam_canvas_box){left, top, roundf((box.x + box.width) * pixels) / pixels - left,
                             roundf((box.y + box.height) * pixels) / pixels - top};
}

void seam_brush_rectangle(const seam_brush *brush, seam_canvas_box box, seam_canvas_paint paint,
                          float radius)
{
    box = snap(brush->ui, box);
    const seam_canvas_rectangle shape = {{fmaxf(box.width, 0), fmaxf(box.height, 0)},
                                         {sane(paint.fill), sane(paint.stroke), paint.stroke_width},
                                         radius};
    const seam_canvas_node node = next_node(brush, (seam_vec2){box.x, box.y}, white);
    if (node.id != 0) {
        seam_canvas_set_rectangle(brush->ui->canvas, node, &shape);
    }
}

void seam_brush_text(const seam_brush *brush, seam_vec2 position, const seam_canvas_text *text)
{
    seam_canvas_text shown = *text;
    shown.color = sane(text->color);
    const seam_canvas_node node =
        text->text[0] != '\0' ? next_node(brush, position, white) : (seam_canvas_node){0};
    if (node.id != 0) {
        seam_canvas_set_text(brush->ui->canvas, node, &shown);
    }
}

// ---- Images ----

/// The edges of the three parts of one side of a nine-slice.
typedef struct slices {
    uint32_t texels[4];
    float units[4];
} slices;

static slices cut(uint32_t side, float length, const seam_ui_image *image)
{
    const uint32_t most = (side - 1) / 2;
    const uint32_t slice = (uint32_t)seam_clamp(image->slice, 0, (float)most);
    const float edge = fminf((float)slice * (image->zoom > 0 ? image->zoom : 1), length / 2);
    const float inner = slice > 0 ? edge : 0;
    return (slices){{0, slice, side - slice, side}, {0, inner, length - inner, length}};
}

void seam_brush_image(const seam_brush *brush, seam_canvas_box box, const seam_ui_image *image,
                      seam_rgba tint)
{
    seam_canvas *canvas = brush->ui->canvas;
    uint32_t width = 0;
    uint32_t height = 0;
    if (!seam_canvas_texture_get_size(canvas, image->texture, &width, &height)) {
        return;
    }
    box = snap(brush->ui, box);
    const slices across = cut(width, box.width, image);
    const slices down = cut(height, box.height, image);
    seam_canvas_tile tiles[9];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(tiles); i++) {
        const uint32_t x = i % 3;
        const uint32_t y = i / 3;
        const seam_vec2 size = {across.units[x + 1] - across.units[x],
                                down.units[y + 1] - down.units[y]};
        tiles[count] = (seam_canvas_tile){
            {across.texels[x], down.texels[y], across.texels[x + 1] - across.texels[x],
             down.texels[y + 1] - down.texels[y]},
            {{size.x, 0}, {0, size.y}, {across.units[x], down.units[y]}},
            1};
        count += size.x > 0 && size.y > 0;
    }
    const seam_canvas_node node = next_node(brush, (seam_vec2){box.x, box.y}, tint);
    if (node.id != 0) {
        seam_canvas_set_tiles(canvas, node, &(seam_canvas_tiles){image->texture, tiles, count});
    }
}

seam_brush seam_brush_between(const seam_brush *brush, seam_canvas_box box)
{
    seam_brush narrower = *brush;
    const float right = fminf(brush->clip.x + brush->clip.width, box.x + box.width);
    narrower.clip.x = fmaxf(brush->clip.x, box.x);
    narrower.clip.width = fmaxf(right - narrower.clip.x, 0);
    return narrower;
}
