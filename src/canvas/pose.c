// Where nodes are, and the way between their units and the screen's.
#include "canvas/placement.h"

#include <math.h>

// ---- Matrices ----

seam_canvas_matrix seam_canvas_matrix_multiply(const seam_canvas_matrix *outer,
                                               const seam_canvas_matrix *inner)
{
    return seam_canvas_compose(outer, inner);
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

static seam_canvas_matrix matrix_of(seam_vec2 position, float rotation, seam_vec2 scale)
{
    const float sine = rotation == 0 ? 0 : seam_sin(rotation);
    const float cosine = rotation == 0 ? 1 : seam_cos(rotation);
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

static bool is_same_point(seam_vec2 a, seam_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

void seam_canvas_place(seam_canvas *canvas, seam_canvas_record *record)
{
    const seam_canvas_pose *pose = &record->pose;
    const seam_vec2 position = {pose->position.x + record->pin.x * canvas->size.width,
                                pose->position.y + record->pin.y * canvas->size.height};
    const seam_canvas_matrix local = record->layer_number != 0
                                         ? view_of(canvas, record->layer_number - 1)
                                         : matrix_of(position, pose->rotation, pose->scale);
    if (!is_same_point(local.origin, record->local.origin) ||
        !is_same_point(local.x_axis, record->local.x_axis) ||
        !is_same_point(local.y_axis, record->local.y_axis)) {
        record->local = local;
        seam_canvas_touch(canvas, record);
    }
}

seam_canvas_pose seam_canvas_pose_defaults(void)
{
    return (seam_canvas_pose){.scale = {1, 1}};
}

/// Sets some of the floats that place a node.
static inline bool set_part(seam_canvas *canvas, seam_canvas_node node, size_t offset,
                            const void *numbers, size_t size)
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
    seam_canvas_matrix matrix = record->local;
    while (record->parent != SEAM_NO_NODE) {
        record = seam_canvas_record_at(canvas, record->parent);
        matrix = seam_canvas_compose(&record->local, &matrix);
    }
    const bool ends_in_pixels = record->layer_number != 0;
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
