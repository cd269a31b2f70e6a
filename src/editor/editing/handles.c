// The handles that move, turn and scale the selected entity.
#include "editor/editing/editor.h"

#include <math.h>
#include <stdio.h>

/// In the window's units.
static const float handle_length = 90;
static const float reach = 7;

static const float turn_step = SEAM_PI / 12;
static const float scale_step = 0.1F;

float seam_snapped(float value, float step)
{
    return step > 0 ? roundf(value / step) * step : value;
}

/// Short enough to read in a file.
static double tidy(float value, double parts)
{
    return isfinite(value) ? round(value * parts) / parts + 0.0 : 0;
}

void seam_editor_set_pose(seam_editor *editor, const char *field, seam_vec3 value)
{
    const seam_field_path path = {&seam_transform_type,
                                  {seam_type_find_field(&seam_transform_type, field)}};
    const bool is_rotation = path.fields[0]->kind == SEAM_KIND_ROTATION;
    const double parts = is_rotation ? 10000 : 1000;
    const double numbers[] = {tidy(value.x, parts), tidy(value.y, parts), tidy(value.z, parts)};
    char *pose = seam_entity_edit(editor->world, editor->inspector->selected, &seam_transform_type);
    if (pose == NULL) {
        return;
    }
    value = seam_vec3_make((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    if (is_rotation) {
        *(seam_quat *)(void *)(pose + path.fields[0]->offset) = seam_quat_from_euler(value);
    } else {
        *(seam_vec3 *)(void *)(pose + path.fields[0]->offset) = value;
    }
    char json[128];
    (void)snprintf(json, sizeof json, "[%s, %s, %s]", seam_format_double(numbers[0]).text,
                   seam_format_double(numbers[1]).text, seam_format_double(numbers[2]).text);
    seam_edits_keep(editor->inspector, &path, json);
}

// ---- Where they are ----

/// A scale is along the entity's own axes, and all else along the world's.
static seam_vec3 axis_of(const seam_handles *handles, const seam_transform *pose, uint32_t handle)
{
    const seam_vec3 axis = {handle == 0, handle == 1, handle == 2};
    return handles->tool == SEAM_TOOL_SCALE ? seam_quat_rotate(pose->rotation, axis) : axis;
}

static void add_stroke(seam_editor *editor, seam_vec3 from, seam_vec3 to, float width,
                       uint32_t handle)
{
    seam_handles *handles = &editor->handles;
    seam_stroke *stroke = &handles->strokes[handles->stroke_count];
    *stroke = (seam_stroke){.width = width, .handle = handle};
    handles->stroke_count += seam_viewpoint_project(&editor->view, from, &stroke->from) &&
                             seam_viewpoint_project(&editor->view, to, &stroke->to);
}

static void add_ring(seam_editor *editor, seam_vec3 centre, float radius, uint32_t handle)
{
    const seam_vec3 axis = {handle == 0, handle == 1, handle == 2};
    const seam_quat turn = seam_quat_from_axis(axis, 2 * SEAM_PI / SEAM_RING_SIDES);
    seam_vec3 spoke = seam_vec3_scale(seam_vec3_make(axis.z, axis.x, axis.y), radius);
    for (uint32_t side = 0; side < SEAM_RING_SIDES; side++) {
        const seam_vec3 next = seam_quat_rotate(turn, spoke);
        add_stroke(editor, seam_vec3_add(centre, spoke), seam_vec3_add(centre, next), 3, handle);
        spoke = next;
    }
}

static void add_outline(seam_editor *editor, const seam_transform *pose)
{
    const seam_box3 box =
        seam_box3_place(seam_entity_bounds(editor->world, editor->inspector->selected), pose);
    const seam_vec3 corners[] = {
        box.low, {box.high.x, box.low.y, 0}, box.high, {box.low.x, box.high.y, 0}};
    for (uint32_t i = 0; i < SEAM_COUNT(corners); i++) {
        add_stroke(editor, corners[i], corners[(i + 1) % SEAM_COUNT(corners)], 1, SEAM_HANDLE_NONE);
    }
}

static void list_strokes(seam_editor *editor)
{
    seam_handles *handles = &editor->handles;
    const seam_entity entity = editor->inspector->selected;
    const bool is_flat = editor->view.is_flat;
    handles->stroke_count = 0;
    if (editor->is_playing || !seam_entity_has(editor->world, entity, &seam_transform_type)) {
        return;
    }
    const seam_transform pose = seam_entity_world_pose(editor->world, entity);
    const float length = handle_length * seam_viewpoint_unit(&editor->view, pose.position);
    if (is_flat) {
        add_outline(editor, &pose);
    }
    for (uint32_t handle = 0; handle < SEAM_HANDLE_MIDDLE; handle++) {
        const seam_vec3 axis = seam_vec3_scale(axis_of(handles, &pose, handle), length);
        const seam_vec3 tip = seam_vec3_add(pose.position, axis);
        if (handles->tool == SEAM_TOOL_TURN && (!is_flat || handle == 2)) {
            add_ring(editor, pose.position, length, handle);
        } else if (handles->tool != SEAM_TOOL_TURN && (!is_flat || handle != 2)) {
            add_stroke(editor, pose.position, tip, 3, handle);
            add_stroke(
                editor,
                seam_vec3_lerp(pose.position, tip, handles->tool == SEAM_TOOL_MOVE ? 0.85F : 0.99F),
                tip, handles->tool == SEAM_TOOL_MOVE ? 8 : 14, handle);
        }
    }
    if (handles->tool != SEAM_TOOL_TURN) {
        add_stroke(editor, pose.position, pose.position, 14, SEAM_HANDLE_MIDDLE);
    }
}

static float distance_to(const seam_stroke *stroke, seam_vec2 point)
{
    const seam_vec2 along = {stroke->to.x - stroke->from.x, stroke->to.y - stroke->from.y};
    const seam_vec2 out = {point.x - stroke->from.x, point.y - stroke->from.y};
    const float share = seam_clamp(
        (out.x * along.x + out.y * along.y) / (along.x * along.x + along.y * along.y), 0, 1);
    return hypotf(out.x - share * along.x, out.y - share * along.y) - stroke->width / 2;
}

static uint32_t handle_at(const seam_handles *handles, seam_vec2 point)
{
    uint32_t handle = SEAM_HANDLE_NONE;
    float least = reach;
    for (const seam_stroke *stroke = handles->strokes;
         stroke < handles->strokes + handles->stroke_count; stroke++) {
        if (stroke->handle != SEAM_HANDLE_NONE && distance_to(stroke, point) < least) {
            least = distance_to(stroke, point);
            handle = stroke->handle;
        }
    }
    return handle;
}

// ---- Dragging ----

bool seam_handles_grab(seam_editor *editor)
{
    seam_handles *handles = &editor->handles;
    const seam_entity entity = editor->inspector->selected;
    list_strokes(editor);
    handles->held = handle_at(handles, editor->pointer);
    if (handles->held == SEAM_HANDLE_NONE) {
        return false;
    }
    handles->start = seam_entity_world_pose(editor->world, entity);
    handles->start_scale = SEAM_GET(editor->world, entity, seam_transform)->scale;
    handles->press = editor->pointer;
    return true;
}

/// Where the press and the pointer are, from the entity, on a plane through it.
static bool meet_both(const seam_editor *editor, seam_vec3 normal, seam_vec3 *from, seam_vec3 *to)
{
    const seam_handles *handles = &editor->handles;
    const seam_vec3 centre = handles->start.position;
    const bool meets =
        seam_ray_meet_plane(seam_viewpoint_ray(&editor->view, handles->press), centre, normal,
                            from) &&
        seam_ray_meet_plane(seam_viewpoint_ray(&editor->view, editor->pointer), centre, normal, to);
    *from = seam_vec3_subtract(*from, centre);
    *to = seam_vec3_subtract(*to, centre);
    return meets;
}

/// The same along an axis, by way of the plane through it that faces the eye most.
static bool measure_along(const seam_editor *editor, seam_vec3 axis, float *from, float *to)
{
    const seam_vec3 sight = seam_viewpoint_ray(&editor->view, editor->handles.press).direction;
    const seam_vec3 normal =
        seam_vec3_normalize(seam_vec3_cross(axis, seam_vec3_cross(sight, axis)), axis);
    seam_vec3 points[2] = {{0}};
    const bool meets = meet_both(editor, normal, &points[0], &points[1]);
    *from = seam_vec3_dot(points[0], axis);
    *to = seam_vec3_dot(points[1], axis);
    return meets;
}

static seam_transform local_of(const seam_editor *editor, const seam_transform *pose)
{
    const seam_entity parent = seam_entity_parent(editor->world, editor->inspector->selected);
    const seam_transform above =
        parent.id != 0 ? seam_entity_world_pose(editor->world, parent) : seam_transform_defaults();
    return seam_transform_relative(&above, pose);
}

/// The middle handle slides it along the ground.
static void drag_position(seam_editor *editor)
{
    const seam_handles *handles = &editor->handles;
    const uint32_t upright = editor->view.is_flat ? 2 : 1;
    seam_transform pose = handles->start;
    float *parts[] = {&pose.position.x, &pose.position.y, &pose.position.z};
    seam_vec3 from = {0};
    seam_vec3 to = {0};
    if (handles->held == SEAM_HANDLE_MIDDLE &&
        meet_both(editor, axis_of(handles, &pose, upright), &from, &to)) {
        const float moved[] = {to.x - from.x, to.y - from.y, to.z - from.z};
        for (uint32_t i = 0; i < SEAM_COUNT(parts); i++) {
            *parts[i] =
                i != upright ? seam_snapped(*parts[i] + moved[i], handles->snap) : *parts[i];
        }
    } else if (handles->held != SEAM_HANDLE_MIDDLE &&
               measure_along(editor, axis_of(handles, &pose, handles->held), &from.x, &to.x)) {
        *parts[handles->held] = seam_snapped(*parts[handles->held] + to.x - from.x, handles->snap);
    } else {
        return;
    }
    seam_editor_set_pose(editor, "position", local_of(editor, &pose).position);
}

static void drag_rotation(seam_editor *editor)
{
    const seam_handles *handles = &editor->handles;
    seam_transform pose = handles->start;
    const seam_vec3 axis = axis_of(handles, &pose, handles->held);
    seam_vec3 from = {0};
    seam_vec3 to = {0};
    if (meet_both(editor, axis, &from, &to)) {
        const float angle =
            seam_atan2(seam_vec3_dot(seam_vec3_cross(from, to), axis), seam_vec3_dot(from, to));
        const seam_quat turn =
            seam_quat_from_axis(axis, seam_snapped(angle, handles->snap > 0 ? turn_step : 0));
        pose.rotation = seam_quat_multiply(turn, pose.rotation);
        seam_editor_set_pose(editor, "rotation",
                             seam_quat_to_euler(local_of(editor, &pose).rotation));
    }
}

/// The middle handle scales it evenly, as it is dragged to the right.
static void drag_scale(seam_editor *editor)
{
    const seam_handles *handles = &editor->handles;
    const bool is_even = handles->held == SEAM_HANDLE_MIDDLE;
    float from = handle_length;
    float to = from + editor->pointer.x - handles->press.x;
    if (!is_even &&
        !measure_along(editor, axis_of(handles, &handles->start, handles->held), &from, &to)) {
        return;
    }
    const float factor =
        seam_clamp(seam_snapped(to / from, handles->snap > 0 ? scale_step : 0), scale_step, 100);
    const seam_vec3 factors = {
        is_even || handles->held == 0 ? factor : 1, is_even || handles->held == 1 ? factor : 1,
        (is_even && !editor->view.is_flat) || handles->held == 2 ? factor : 1};
    seam_editor_set_pose(editor, "scale", seam_vec3_multiply(handles->start_scale, factors));
}

void seam_handles_drag(seam_editor *editor)
{
    static void (*const drags[])(seam_editor *) = {drag_position, drag_rotation, drag_scale};
    drags[editor->handles.tool](editor);
}

// ---- Drawing ----

static seam_rgba color_of(uint32_t handle, bool is_lit)
{
    static const seam_rgba colors[] = {
        {0.95F, 0.25F, 0.25F, 1}, {0.35F, 0.85F, 0.3F, 1}, {0.3F, 0.5F, 1, 1}, {1, 1, 1, 1}};
    return is_lit || handle == SEAM_HANDLE_NONE ? SEAM_EDITED_COLOR : colors[handle];
}

/// A grid on the ground around what is looked at, so that an empty level has a floor to build on.
static void draw_grid(const seam_editor *editor)
{
    const int lines = 10;
    const seam_orbit *orbit = &editor->view.orbit;
    const float step = orbit->distance < 40 ? 1 : 10;
    const float half = (float)lines * step;
    const seam_vec3 middle = {seam_snapped(orbit->target.x, step), 0.01F * step,
                              seam_snapped(orbit->target.z, step)};
    for (int i = -lines; i <= lines; i++) {
        const float at = (float)i * step;
        const seam_vec3 ends[] = {{at, 0, -half}, {at, 0, half}, {-half, 0, at}, {half, 0, at}};
        for (uint32_t end = 0; end < SEAM_COUNT(ends); end += 2) {
            seam_renderer_debug_line(
                seam_world_renderer(editor->world), seam_vec3_add(middle, ends[end]),
                seam_vec3_add(middle, ends[end + 1]), (seam_rgba){0.5F, 0.5F, 0.55F, 0.5F});
        }
    }
}

void seam_handles_draw(seam_editor *editor)
{
    seam_handles *handles = &editor->handles;
    seam_canvas *canvas = editor->inspector->canvas;
    if (!editor->is_playing && !editor->view.is_flat) {
        draw_grid(editor);
    }
    list_strokes(editor);
    if (handles->root.id == 0) {
        handles->root = seam_canvas_add_container(canvas, seam_canvas_root(canvas, "tools"));
    }
    const uint32_t lit =
        handles->held != SEAM_HANDLE_NONE ? handles->held : handle_at(handles, editor->pointer);
    for (uint32_t i = 0; handles->root.id != 0 && i < SEAM_MOST_STROKES; i++) {
        const seam_stroke *stroke = &handles->strokes[i];
        seam_canvas_node *node = &handles->nodes[i];
        const bool is_used = i < handles->stroke_count;
        *node = node->id == 0 && is_used ? seam_canvas_add_container(canvas, handles->root) : *node;
        if (node->id != 0 && seam_canvas_set_visible(canvas, *node, is_used) && is_used) {
            seam_canvas_set_line(
                canvas, *node,
                &(seam_canvas_line){stroke->from, stroke->to,
                                    color_of(stroke->handle, stroke->handle == lit), stroke->width,
                                    true});
        }
    }
}
