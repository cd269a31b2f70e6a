#include "render/objects/lines.h"

#include "assets/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/resources.h"
#include "render/renderer.h"

enum {
    BOX_POINTS = 24
};

void seam_lines_release(seam_lines *lines, const seam_allocator *allocator)
{
    seam_handles_release(&lines->pool, allocator);
    seam_free(allocator, lines->path_indices);
    seam_free(allocator, lines->debug_points);
    seam_free(allocator, lines->debug_colors);
}

static seam_rgba or_white(seam_rgba color)
{
    const bool is_zero = color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;
    return is_zero ? (seam_rgba){1, 1, 1, 1} : color;
}

/// Corner i lies high along X, Y and Z by its three bits. An edge joins two that differ in one.
static void outline_box(seam_box3 box, seam_vec3 points[BOX_POINTS])
{
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < 8 * 3; edge++) {
        const uint32_t ends[] = {edge / 3, edge / 3 | 1U << edge % 3};
        for (uint32_t i = 0; i < 2 && ends[0] != ends[1]; i++) {
            points[count++] = (seam_vec3){ends[i] & 1 ? box.high.x : box.low.x,
                                          ends[i] & 2 ? box.high.y : box.low.y,
                                          ends[i] & 4 ? box.high.z : box.low.z};
        }
    }
}

// ---- Their meshes ----

static uint32_t add_mesh(const seam_api_call *call)
{
    seam_material material = seam_material_defaults();
    material.shading = SEAM_SHADING_UNLIT;
    material.ignores_tone_mapping = true;
    const seam_geometry_data nothing = {.topology = SEAM_TOPOLOGY_LINES};
    const uint32_t geometry = seam_custom_geometry_create(call, &nothing, SEAM_TANGENTS_AS_GIVEN);
    const uint32_t mesh =
        geometry != SEAM_NO_SLOT ? seam_meshes_add(call, &material, SEAM_NODE_OWNED) : SEAM_NO_SLOT;
    const bool made = mesh != SEAM_NO_SLOT && seam_meshes_set_custom_geometry(call, mesh, geometry);
    if (!made) {
        seam_meshes_remove(call->renderer, mesh);
    }
    seam_resources_drop_geometry(call->renderer, geometry);
    return made ? mesh : SEAM_NO_SLOT;
}

static bool join_as_path(const seam_api_call *call, seam_geometry_data *data)
{
    seam_lines *lines = call->renderer->lines;
    data->index_count = data->vertex_count > 0 ? 2 * (data->vertex_count - 1) : 0;
    if (!seam_reserve(&call->renderer->context.allocator, &lines->path_indices,
                      &lines->path_capacity, (size_t)data->index_count + 1, sizeof(uint32_t))) {
        return seam_call_out_of_memory(call);
    }
    for (uint32_t i = 0; i < data->index_count; i++) {
        lines->path_indices[i] = (i + 1) / 2;
    }
    data->indices = lines->path_indices;
    return true;
}

static bool show(const seam_api_call *call, uint32_t mesh, const seam_line_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    seam_geometry_data data = {
        .positions = desc->points,
        .vertex_count = desc->point_count,
        .topology = SEAM_TOPOLOGY_LINES,
        .colors = desc->colors,
        .changes_often = true,
    };
    const uint32_t geometry = renderer->nodes.traits[mesh].geometry;
    const bool is_path = desc->is_path && desc->point_count <= SEAM_MAX_MESH_VERTICES;
    if ((is_path && !join_as_path(call, &data)) ||
        !seam_custom_geometry_set(call, geometry, &data, SEAM_TANGENTS_AS_GIVEN)) {
        return false;
    }
    seam_meshes_set_radius(renderer, mesh,
                           seam_resources_geometry(renderer->resources, geometry)->custom.radius);
    seam_meshes_set_color(renderer, mesh, or_white(desc->color));
    return true;
}

// ---- Sets ----

typedef struct line_numbers {
    float point_count, is_path;
    seam_rgba color;
} line_numbers;

static line_numbers numbers_of(const seam_line_desc *desc)
{
    return (line_numbers){(float)desc->point_count, desc->is_path, desc->color};
}

static void remove_line(seam_renderer *renderer, void *item)
{
    const seam_line_record *line = item;
    seam_meshes_remove(renderer, line->mesh);
    seam_handles_remove(&renderer->lines->pool, seam_handle_slot(line->id));
}

static seam_line create(seam_api_call call, const seam_line_desc *desc)
{
    seam_line_record *line = seam_call_add(&call, &call.renderer->lines->pool);
    if (line == NULL) {
        return (seam_line){seam_call_end_create(&call, false)};
    }
    line->mesh = add_mesh(&call);
    const bool made = line->mesh != SEAM_NO_SLOT && show(&call, line->mesh, desc);
    if (!made) {
        remove_line(call.renderer, line);
    }
    return (seam_line){seam_call_end_create(&call, made)};
}

seam_line seam_line_create(seam_renderer *renderer, const seam_line_desc *desc)
{
    const seam_line_desc chosen = desc != NULL ? *desc : (seam_line_desc){0};
    const line_numbers numbers = numbers_of(&chosen);
    return create(SEAM_CALL_WITH(renderer, 0, &numbers), &chosen);
}

typedef struct box_numbers {
    seam_box3 box;
    seam_rgba color;
} box_numbers;

seam_line seam_line_create_box(seam_renderer *renderer, seam_box3 box, seam_rgba color)
{
    const box_numbers numbers = {box, color};
    seam_vec3 points[BOX_POINTS];
    outline_box(box, points);
    return create(SEAM_CALL_WITH(renderer, 0, &numbers),
                  &(seam_line_desc){points, BOX_POINTS, .color = color});
}

bool seam_line_destroy(seam_renderer *renderer, seam_line line)
{
    return seam_call_destroy(&SEAM_CALL(renderer, line.id), &renderer->lines->pool, remove_line);
}

bool seam_line_set(seam_renderer *renderer, seam_line line, const seam_line_desc *desc)
{
    const seam_line_desc chosen = desc != NULL ? *desc : (seam_line_desc){0};
    const line_numbers numbers = numbers_of(&chosen);
    const seam_api_call call = SEAM_CALL_WITH(renderer, line.id, &numbers);
    const seam_line_record *record = seam_call_begin(&call, &renderer->lines->pool);
    return seam_call_end(&call, record != NULL && show(&call, record->mesh, &chosen));
}

seam_mesh seam_line_mesh(seam_renderer *renderer, seam_line line)
{
    const seam_line_record *record =
        seam_call_begin(&SEAM_CALL(renderer, line.id), &renderer->lines->pool);
    return seam_meshes_handle(renderer, record != NULL ? record->mesh : SEAM_NO_SLOT);
}

// ---- Debug lines ----

static bool add_debug(const seam_api_call *call, const seam_vec3 *points, uint32_t count,
                      seam_rgba color)
{
    seam_lines *lines = call->renderer->lines;
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(lines->debug_points),
                                          SEAM_PARALLEL(lines->debug_colors)};
    if (!seam_call_check_numbers(call)) {
        return false;
    }
    if (!seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &lines->debug_capacity,
                               lines->debug_count + count, &call->renderer->context.allocator)) {
        return seam_call_out_of_memory(call);
    }
    for (uint32_t i = 0; i < count; i++) {
        lines->debug_points[lines->debug_count] = points[i];
        lines->debug_colors[lines->debug_count++] = or_white(color);
    }
    return true;
}

bool seam_renderer_debug_line(seam_renderer *renderer, seam_vec3 from, seam_vec3 to,
                              seam_rgba color)
{
    const box_numbers numbers = {{from, to}, color};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    return seam_call_end(&call, add_debug(&call, (seam_vec3[]){from, to}, 2, color));
}

bool seam_renderer_debug_box(seam_renderer *renderer, seam_box3 box, seam_rgba color)
{
    const box_numbers numbers = {box, color};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    seam_vec3 points[BOX_POINTS];
    outline_box(box, points);
    return seam_call_end(&call, add_debug(&call, points, BOX_POINTS, color));
}

bool seam_lines_show_debug(const seam_api_call *call)
{
    seam_lines *lines = call->renderer->lines;
    const seam_line_desc desc = {lines->debug_points, lines->debug_count,
                                 .colors = lines->debug_colors};
    if (desc.point_count == 0 && !lines->shows_debug) {
        return true;
    }
    lines->debug_count = 0;
    lines->shows_debug = desc.point_count > 0;
    if (lines->debug_mesh == SEAM_NO_SLOT) {
        lines->debug_mesh = add_mesh(call);
    }
    return lines->debug_mesh != SEAM_NO_SLOT && show(call, lines->debug_mesh, &desc);
}
