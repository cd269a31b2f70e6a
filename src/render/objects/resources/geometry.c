// Geometry of the game's own.
#include "render/renderer.h"

/// What observers see of it.
static seam_vec2 counts_of(const seam_geometry_data *data)
{
    return data != NULL ? (seam_vec2){(float)data->vertex_count, (float)data->index_count}
                        : (seam_vec2){0, 0};
}

seam_geometry seam_geometry_create(seam_renderer *renderer, const seam_geometry_data *data)
{
    const seam_vec2 counts = counts_of(data);
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &counts);
    const uint32_t form = seam_call_require(&call, data)
                              ? seam_custom_form_create(&call, data, SEAM_TANGENTS_MADE)
                              : SEAM_NO_SLOT;
    seam_geometry_record *record =
        form != SEAM_NO_SLOT ? seam_call_add(&call, &renderer->resources.geometries) : NULL;
    if (record != NULL) {
        record->form = form;
    } else {
        seam_resources_drop_form(renderer, form);
    }
    return (seam_geometry){seam_call_end_create(&call, record != NULL)};
}

bool seam_geometry_destroy(seam_renderer *renderer, seam_geometry geometry)
{
    const seam_geometry_record *record =
        seam_handles_find(&renderer->resources.geometries, geometry.id);
    if (record != NULL) {
        seam_resources_drop_form(renderer, record->form);
    }
    return seam_call_destroy(&SEAM_CALL(renderer, geometry.id), &renderer->resources.geometries);
}

bool seam_geometry_set(seam_renderer *renderer, seam_geometry geometry,
                       const seam_geometry_data *data)
{
    const seam_vec2 counts = counts_of(data);
    const seam_api_call call = SEAM_CALL_WITH(renderer, geometry.id, &counts);
    const seam_geometry_record *record =
        seam_call_begin_read(&call, &renderer->resources.geometries, data);
    return seam_call_end(&call, record != NULL && seam_custom_form_set(&call, record->form, data,
                                                                       SEAM_TANGENTS_MADE));
}

bool seam_geometry_move_vertices(seam_renderer *renderer, seam_geometry geometry,
                                 const seam_vertex_data *data)
{
    const seam_api_call call = SEAM_CALL(renderer, geometry.id);
    const seam_geometry_record *record =
        seam_call_begin_read(&call, &renderer->resources.geometries, data);
    return seam_call_end(&call, record != NULL && seam_custom_form_move(&call, record->form, data));
}

bool seam_geometry_get_bounds(seam_renderer *renderer, seam_geometry geometry, seam_box3 *bounds)
{
    const seam_geometry_record *record = seam_call_begin_read(
        &SEAM_CALL(renderer, geometry.id), &renderer->resources.geometries, bounds);
    if (record != NULL) {
        *bounds = seam_resources_form(&renderer->resources, record->form)->bounds;
    }
    return record != NULL;
}
