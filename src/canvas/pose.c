// Where nodes are, and the way between their units and the screen's.
#include "canvas/canvas.h"

#include <math.h>

// ---- Matrices ----

static seam_vec2 apply_to_direction(const seam_canvas_matrix *matrix, seam_vec2 direction)
{
    return (seam_vec2){matrix->x_axis.x * direction.x + matrix->y_axis.x * direction.y,
                       matrix->x_axis.y * direction.x + matrix->y_axis.y * direction.y};
}

seam_vec2 seam_canvas_apply(const seam_canvas_matrix *matrix, seam_vec2 point)
{
    const seam_vec2 turned = apply_to_direction(matrix, point);
    return (seam_vec2){turned.x + matrix->origin.x, turned.y + matrix->origin.y};
}

seam_canvas_matrix seam_canvas_matrix_multiply(const seam_canvas_matrix *outer,
                                               const seam_canvas_matrix *inner)
{
    return (seam_canvas_matrix){apply_to_direction(outer, inner->x_axis),
                                apply_to_direction(outer, inner->y_axis),
                                seam_canvas_apply(outer, inner->origin)};
}

bool seam_canvas_unapply(const seam_canvas_matrix *matrix, seam_vec2 point, seam_vec2 *local)
{
    const float area = matrix->x_axis.x * matrix->y_axis.y - matrix->x_axis.y * matrix->y_axis.x;
    const float x = point.x - matrix->origin.x;
    const float y = point.y - matrix->origin.y;
    const seam_vec2 result = {(x * matrix->y_axis.y - y * matrix->y_axis.x) / area,
                              (y * matrix->x_axis.x - x * matrix->x_axis.y) / area};
    if (!isfinite(result.x) || !isfinite(result.y)) {
        return false;
    }
    *local = result;
    return true;
}

seam_canvas_box seam_canvas_cover(const seam_canvas_matrix *matrix, seam_canvas_box box)
{
    const seam_vec2 middle =
        seam_canvas_apply(matrix, (seam_vec2){box.x + box.width / 2, box.y + box.height / 2});
    const float width = fabsf(matrix->x_axis.x * box.width) + fabsf(matrix->y_axis.x * box.height);
    const float height = fabsf(matrix->x_axis.y * box.width) + fabsf(matrix->y_axis.y * box.height);
    return (seam_canvas_box){middle.x - width / 2, middle.y - height / 2, width, height};
}

static seam_canvas_matrix matrix_of(seam_vec2 position, float rotation, seam_vec2 scale)
{
    const float sine = seam_sin(rotation);
    const float cosine = seam_cos(rotation);
    return (seam_canvas_matrix){
        {cosine * scale.x, sine * scale.x}, {-sine * scale.y, cosine * scale.y}, position};
}

// ---- Poses ----

static seam_canvas_matrix view_of(const seam_canvas *canvas, uint32_t layer)
{
    const seam_layer_size *size = &canvas->size;
    if (canvas->layer_descs[layer].space != SEAM_LAYER_WORLD) {
        return (seam_canvas_matrix){{size->pixel_ratio, 0}, {0, size->pixel_ratio}};
    }
    const seam_canvas_camera *camera = &canvas->layers[layer].camera;
    const float scale = camera->zoom * size->pixel_ratio;
    const seam_vec2 centre = {(float)size->pixel_width / 2, (float)size->pixel_height / 2};
    seam_canvas_matrix view = matrix_of(centre, -camera->rotation, (seam_vec2){scale, scale});
    view.origin = seam_canvas_apply(&view, (seam_vec2){-camera->position.x, -camera->position.y});
    return view;
}

void seam_canvas_place(seam_canvas *canvas, seam_canvas_record *record)
{
    const seam_canvas_pose *pose = &record->pose;
    const seam_vec2 position = {pose->position.x + record->pin.x * canvas->size.width,
                                pose->position.y + record->pin.y * canvas->size.height};
    const seam_canvas_matrix local = record->layer_number != 0
                                         ? view_of(canvas, record->layer_number - 1)
                                         : matrix_of(position, pose->rotation, pose->scale);
    seam_canvas_item *item = &canvas->items[seam_canvas_index_of(record)];
    if ((item->flags & SEAM_ITEM_SORTS_BY_Y) != 0 && item->local.origin.y != local.origin.y) {
        seam_canvas_unsort(canvas, item);
    }
    seam_canvas_assign(canvas, record, &item->local, &local, sizeof local);
}

seam_canvas_pose seam_canvas_pose_defaults(void)
{
    return (seam_canvas_pose){.scale = {1, 1}};
}

/// Sets some of the floats that place a node.
static bool set_part(seam_canvas *canvas, seam_canvas_node node, size_t offset, const void *numbers,
                     size_t size)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || !seam_canvas_check_numbers(canvas, numbers, size)) {
        return false;
    }
    memcpy((char *)record + offset, numbers, size);
    seam_canvas_place(canvas, record);
    return true;
}

bool seam_canvas_set_pose(seam_canvas *canvas, seam_canvas_node node, const seam_canvas_pose *pose)
{
    return set_part(canvas, node, offsetof(seam_canvas_record, pose), pose, sizeof *pose);
}

bool seam_canvas_set_position(seam_canvas *canvas, seam_canvas_node node, seam_vec2 position)
{
    return set_part(canvas, node, offsetof(seam_canvas_record, pose.position), &position,
                    sizeof position);
}

bool seam_canvas_set_pin(seam_canvas *canvas, seam_canvas_node node, seam_vec2 pin)
{
    return set_part(canvas, node, offsetof(seam_canvas_record, pin), &pin, sizeof pin);
}

bool seam_canvas_get_pose(seam_canvas *canvas, seam_canvas_node node, seam_canvas_pose *pose)
{
    const seam_canvas_record *record =
        seam_canvas_require(canvas, pose) ? seam_canvas_find(canvas, node) : NULL;
    if (record != NULL) {
        *pose = record->pose;
    }
    return record != NULL;
}

// ---- Points ----

/// From a node's units to logical ones.
static seam_canvas_matrix to_screen(const seam_canvas *canvas, const seam_canvas_record *record)
{
    uint32_t index = seam_canvas_index_of(record);
    seam_canvas_matrix matrix = canvas->items[index].local;
    while (canvas->items[index].parent != SEAM_NO_NODE) {
        index = canvas->items[index].parent;
        matrix = seam_canvas_matrix_multiply(&canvas->items[index].local, &matrix);
    }
    const bool ends_in_pixels = seam_canvas_record_at(canvas, index)->layer_number != 0;
    const float scale = ends_in_pixels ? 1 / canvas->size.pixel_ratio : 1;
    return seam_canvas_matrix_multiply(&(seam_canvas_matrix){{scale, 0}, {0, scale}}, &matrix);
}

bool seam_canvas_to_screen(seam_canvas *canvas, seam_canvas_node node, seam_vec2 local,
                           seam_vec2 *screen)
{
    const seam_canvas_record *record =
        seam_canvas_require(canvas, screen) ? seam_canvas_find(canvas, node) : NULL;
    if (record == NULL || !seam_canvas_check_numbers(canvas, &local, sizeof local)) {
        return false;
    }
    const seam_canvas_matrix matrix = to_screen(canvas, record);
    *screen = seam_canvas_apply(&matrix, local);
    return true;
}

bool seam_canvas_to_local(seam_canvas *canvas, seam_canvas_node node, seam_vec2 screen,
                          seam_vec2 *local)
{
    const seam_canvas_record *record =
        seam_canvas_require(canvas, local) ? seam_canvas_find(canvas, node) : NULL;
    if (record == NULL || !seam_canvas_check_numbers(canvas, &screen, sizeof screen)) {
        return false;
    }
    const seam_canvas_matrix matrix = to_screen(canvas, record);
    return seam_canvas_unapply(&matrix, screen, local);
}
