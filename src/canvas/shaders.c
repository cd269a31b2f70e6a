#include "canvas/shaders.h"

#include "canvas/internal.h"

#include <math.h>

static void release(void *user, void *asset)
{
    const seam_canvas *canvas = user;
    seam_canvas_shader_record *shader = asset;
    // An engine that is destroyed frees the shaders that are left.
    if (shader->has_resource && canvas->engine != NULL) {
        canvas->adapter->free_shader(canvas->engine, seam_handle_slot(shader->cached.id));
    }
    seam_shader_program_release(&shader->program, &canvas->context.allocator);
}

void seam_canvas_start_shaders(seam_canvas *canvas)
{
    static const seam_asset_class shaders = {.size = sizeof(seam_canvas_shader_record),
                                             .release = release,
                                             .handle_kind = SEAM_CANVAS_SHADER_HANDLE};
    canvas->shaders = (seam_asset_cache){&shaders, canvas, &canvas->context.allocator};
    canvas->bindings = seam_handles_make(SEAM_CANVAS_BINDING_HANDLE, sizeof(seam_canvas_binding));
}

void seam_canvas_release_shaders(seam_canvas *canvas)
{
    seam_asset_cache_release(&canvas->shaders);
    seam_handles_release(&canvas->bindings, &canvas->context.allocator);
    seam_free(&canvas->context.allocator, canvas->list.shadings);
}

// ---- Shaders ----

static uint64_t floats_read_by(const seam_shader_stage *stage)
{
    uint64_t read = 0;
    for (uint32_t i = 0; i < stage->op_count; i++) {
        read |= stage->ops[i].code == SEAM_OP_UNIFORM ? 1ULL << stage->ops[i].index : 0;
    }
    return read;
}

static bool upload(seam_canvas *canvas, seam_canvas_shader_record *shader)
{
    const seam_canvas_adapter *adapter = canvas->adapter;
    if (adapter->set_shader == NULL || adapter->free_shader == NULL) {
        seam_log(&canvas->context.logger, SEAM_SEVERITY_WARNING,
                 "the canvas adapter \"%s\" has no shaders", adapter->name);
        return true;
    }
    shader->has_resource =
        adapter->set_shader(canvas->engine, seam_handle_slot(shader->cached.id), &shader->program,
                            seam_adapter_error(&canvas->error));
    if (!shader->has_resource) {
        seam_log_error(&canvas->context.logger, &canvas->error);
    }
    return shader->has_resource;
}

seam_canvas_shader seam_canvas_shader_load(seam_canvas *canvas, const char *source, size_t size,
                                           seam_error *error)
{
    error->code = SEAM_OK;
    seam_canvas_shader_record *shader = seam_asset_cache_take(&canvas->shaders, NULL);
    if (shader == NULL) {
        seam_canvas_out_of_memory(canvas);
        return (seam_canvas_shader){0};
    }
    seam_shader_program *program = &shader->program;
    if (!seam_shader_compile_for(source, size, true, &canvas->context.allocator, program, error) ||
        !upload(canvas, shader)) {
        seam_asset_cache_drop(&canvas->shaders, &shader->cached);
        return (seam_canvas_shader){0};
    }
    shader->is_claimed = true;
    shader->read_floats = floats_read_by(&program->vertex) | floats_read_by(&program->fragment);
    return (seam_canvas_shader){shader->cached.id};
}

seam_canvas_shader seam_canvas_shader_create(seam_canvas *canvas, const char *source)
{
    if (!seam_canvas_require(canvas, source)) {
        return (seam_canvas_shader){0};
    }
    seam_error cause;
    const seam_canvas_shader shader =
        seam_canvas_shader_load(canvas, source, strlen(source), &cause);
    if (cause.code != SEAM_OK) {
        seam_error_locate(&cause, "shader", cause.line, cause.column);
        canvas->error = cause;
        seam_log_error(&canvas->context.logger, &cause);
    }
    return shader;
}

static seam_canvas_shader_record *find_shader(seam_canvas *canvas, seam_canvas_shader shader)
{
    seam_canvas_shader_record *record = seam_asset_cache_get(&canvas->shaders, shader.id);
    if (record == NULL || !record->is_claimed) {
        seam_canvas_fail(canvas, SEAM_ERROR_STALE, "the canvas shader was destroyed");
        return NULL;
    }
    return record;
}

const seam_shader_program *seam_canvas_shader_program(const seam_canvas *canvas,
                                                      seam_canvas_shader shader)
{
    const seam_canvas_shader_record *record = seam_asset_cache_get(&canvas->shaders, shader.id);
    return record != NULL ? &record->program : NULL;
}

bool seam_canvas_shader_destroy(seam_canvas *canvas, seam_canvas_shader shader)
{
    seam_canvas_shader_record *record = shader.id != 0 ? find_shader(canvas, shader) : NULL;
    if (record != NULL) {
        record->is_claimed = false;
        seam_asset_cache_drop(&canvas->shaders, &record->cached);
    }
    return record != NULL;
}

// ---- Nodes ----

static void let_go(seam_canvas *canvas, seam_canvas_texture texture)
{
    seam_cached_asset *image = seam_asset_cache_get(&canvas->textures, texture.id);
    if (image != NULL) {
        seam_asset_cache_drop(&canvas->textures, image);
    }
}

void seam_canvas_unbind(seam_canvas *canvas, seam_canvas_record *record)
{
    const seam_canvas_binding *binding = seam_canvas_binding_of(canvas, record);
    if (binding != NULL) {
        for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
            let_go(canvas, binding->textures[i]);
        }
        seam_asset_cache_drop(&canvas->shaders, &binding->shader->cached);
        seam_handles_remove(&canvas->bindings, record->binding - 1);
        record->binding = 0;
    }
}

bool seam_canvas_set_shader(seam_canvas *canvas, seam_canvas_node node, seam_canvas_shader shader)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    seam_canvas_shader_record *wanted = shader.id != 0 ? find_shader(canvas, shader) : NULL;
    if (record == NULL || (shader.id != 0 && wanted == NULL)) {
        return false;
    }
    const seam_canvas_binding *old = seam_canvas_binding_of(canvas, record);
    if (wanted == (old != NULL ? old->shader : NULL)) {
        return true;
    }
    seam_canvas_binding *binding =
        wanted != NULL ? seam_handles_add(&canvas->bindings, &canvas->context.allocator) : NULL;
    if (wanted != NULL && binding == NULL) {
        return seam_canvas_out_of_memory(canvas);
    }
    seam_canvas_unbind(canvas, record);
    seam_canvas_touch(canvas, record);
    if (binding != NULL) {
        *binding = (seam_canvas_binding){binding->id, seam_canvas_index_of(record), wanted};
        memcpy(binding->values, wanted->program.defaults, sizeof binding->values);
        wanted->cached.users++;
        record->binding = seam_handle_slot(binding->id) + 1;
    }
    return true;
}

/// A uniform of so many floats, or with 0 a texture; or NULL, which is reported.
static const seam_shader_uniform *find_uniform(seam_canvas *canvas,
                                               const seam_canvas_record *record, const char *name,
                                               uint32_t count)
{
    if (record == NULL || !seam_canvas_require(canvas, name)) {
        return NULL;
    }
    const seam_canvas_binding *binding = seam_canvas_binding_of(canvas, record);
    const seam_shader_uniform *uniform =
        binding != NULL ? seam_shader_program_find(&binding->shader->program, name) : NULL;
    if (uniform == NULL || uniform->count != count) {
        seam_canvas_fail(canvas, SEAM_ERROR_NOT_FOUND,
                         "the node has no shader with a uniform \"%.80s\" of this type", name);
        return NULL;
    }
    return uniform;
}

bool seam_canvas_set_uniform(seam_canvas *canvas, seam_canvas_node node, const char *name,
                             const float *values, uint32_t count)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    const seam_shader_uniform *uniform =
        find_uniform(canvas, record, name, count != 0 ? count : UINT32_MAX);
    if (uniform == NULL || !seam_canvas_check_numbers(canvas, values, count * sizeof *values)) {
        return false;
    }
    float *held = &seam_canvas_binding_of(canvas, record)->values[uniform->first];
    for (uint32_t i = 0; i < count; i++) {
        const float wanted = seam_uniform_settle(uniform, values[i]);
        seam_canvas_assign(canvas, record, &held[i], &wanted, sizeof wanted);
    }
    return true;
}

bool seam_canvas_set_uniform_texture(seam_canvas *canvas, seam_canvas_node node, const char *name,
                                     seam_canvas_texture texture)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    const seam_shader_uniform *uniform = find_uniform(canvas, record, name, 0);
    seam_canvas_texture_record *image =
        uniform != NULL && texture.id != 0 ? seam_canvas_find_texture(canvas, texture) : NULL;
    if (uniform == NULL || (texture.id != 0 && image == NULL)) {
        return false;
    }
    if (image != NULL) {
        image->cached.users++;
    }
    seam_canvas_texture *held = &seam_canvas_binding_of(canvas, record)->textures[uniform->first];
    let_go(canvas, *held);
    seam_canvas_assign(canvas, record, held, &texture, sizeof texture);
    return true;
}

bool seam_canvas_set_time(seam_canvas *canvas, double seconds)
{
    const double period = SEAM_SHADER_TIME_PERIOD;
    const float time = (float)(seconds - period * floor(seconds / period));
    if (!seam_canvas_check_numbers(canvas, &time, sizeof time)) {
        return false;
    }
    SEAM_FOR_EACH_LIVE (const seam_canvas_binding, binding, &canvas->bindings) {
        const seam_shader_program *program = &binding->shader->program;
        if (time != canvas->time &&
            seam_shader_has_slots(program->vertex.reads | program->fragment.reads, SEAM_SHADER_TIME,
                                  1)) {
            seam_canvas_touch(canvas, seam_canvas_record_at(canvas, binding->node));
        }
    }
    canvas->time = time > 0 && time < period ? time : 0;
    return true;
}
