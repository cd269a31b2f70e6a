// Lists what the shader of each quad is given.
#include "canvas/placement.h"
#include "canvas/shaders.h"

bool seam_canvas_is_displaced(const seam_canvas *canvas, const seam_canvas_record *record)
{
    const seam_canvas_binding *binding = seam_canvas_binding_of(canvas, record);
    return binding != NULL &&
           seam_shader_has_slots(binding->shader->program.vertex.writes, SEAM_SHADER_POSITION, 3);
}

static seam_canvas_matrix to_layer(const seam_canvas *canvas, const seam_canvas_record *record)
{
    seam_canvas_matrix matrix = {{1, 0}, {0, 1}};
    for (; record->layer_number == 0; record = seam_canvas_record_at(canvas, record->parent)) {
        matrix = seam_canvas_compose(&record->local, &matrix);
    }
    return matrix;
}

/// The canvas has +y down, and a shader has it up, as entities do.
static seam_flat_uniforms describe(const seam_canvas *canvas, const seam_canvas_record *record,
                                   const seam_canvas_quad *quad)
{
    seam_canvas_box whole = record->bounds;
    seam_canvas_matrix place = quad->place;
    seam_canvas_matrix m = to_layer(canvas, record);
    if (record->has_inset) {
        // The shader works before the inset, which only mirrors and turns, so its transpose undoes
        // it.
        const seam_canvas_matrix inset = seam_canvas_inset_matrix(record);
        const seam_canvas_matrix undo = {{inset.x_axis.x, inset.y_axis.x},
                                         {inset.x_axis.y, inset.y_axis.y}};
        whole = seam_canvas_cover(&undo, whole);
        place = seam_canvas_compose(&undo, &place);
        m = seam_canvas_compose(&m, &inset);
    }
    return (seam_flat_uniforms){
        {(place.origin.x - whole.x) / whole.width, (place.origin.y - whole.y) / whole.height,
         (place.x_axis.x + place.y_axis.x) / whole.width,
         (place.x_axis.y + place.y_axis.y) / whole.height},
        {whole.x, -whole.y, whole.width, -whole.height},
        {m.x_axis.x, -m.x_axis.y, -m.y_axis.x, m.y_axis.y, m.origin.x, -m.origin.y},
    };
}

static void fill_maps(const seam_canvas *canvas, const seam_canvas_binding *binding,
                      seam_map_data *maps)
{
    const seam_shader_program *program = &binding->shader->program;
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        const seam_shader_uniform *uniform = &program->uniforms[i];
        const seam_canvas_texture_record *image =
            uniform->kind == SEAM_UNIFORM_TEXTURE
                ? seam_asset_cache_get(&canvas->textures, binding->textures[uniform->first].id)
                : NULL;
        if (image != NULL) {
            seam_map_data *map = &maps[uniform->first];
            map->used = true;
            map->texture = seam_handle_slot(image->cached.id) + 1;
            map->u_axis.x = map->v_axis.y = 1;
            map->wrap_u = map->wrap_v = uniform->is_clamped ? SEAM_WRAP_CLAMP : SEAM_WRAP_REPEAT;
            map->filter =
                uniform->is_nearest || image->nearest ? SEAM_FILTER_NEAREST : SEAM_FILTER_BILINEAR;
        }
    }
}

/// What no stage reads is left zero, so that quads that differ only in that share a batch.
static void fill_uniforms(const seam_canvas_binding *binding, const seam_flat_uniforms *flat,
                          float *floats)
{
    _Static_assert(sizeof binding->values + sizeof *flat == sizeof(seam_uniform_row), "A row");
    memcpy(floats, binding->values, sizeof binding->values);
    memcpy(&floats[SEAM_FLAT_UNIFORM_FLOATS], flat, sizeof *flat);
    for (uint32_t i = 0; i < SEAM_MAX_UNIFORM_FLOATS; i++) {
        floats[i] = (binding->shader->read_floats >> i & 1) && isfinite(floats[i]) ? floats[i] : 0;
    }
}

bool seam_canvas_shade_quad(seam_canvas *canvas, const seam_canvas_record *record,
                            const seam_canvas_quad *quad)
{
    seam_canvas_list *list = &canvas->list;
    const seam_canvas_binding *binding = seam_canvas_binding_of(canvas, record);
    if (!binding->shader->has_resource) {
        return true;
    }
    if (!seam_reserve(&canvas->context.allocator, &list->shadings, &list->shading_capacity,
                      (size_t)list->shading_count + 1, sizeof *list->shadings)) {
        return false;
    }
    // Cleared with its padding, since shadings are compared as bytes.
    seam_canvas_shading *shading = memset(&list->shadings[list->shading_count], 0, sizeof *shading);
    const seam_flat_uniforms flat = describe(canvas, record, quad);
    shading->shader = seam_handle_slot(binding->shader->cached.id);
    fill_maps(canvas, binding, shading->maps);
    fill_uniforms(binding, &flat, shading->uniforms.floats);
    list->shading_count +=
        list->shading_count == 0 || !seam_same_bytes(shading - 1, shading, sizeof *shading);
    seam_canvas_batch *batch = &list->batches[list->batch_count - 1];
    batch->shading = list->shading_count;
    batch->additive |= binding->shader->program.is_additive;
    return true;
}
