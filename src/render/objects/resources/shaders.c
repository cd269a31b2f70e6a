#include "render/objects/resources/shaders.h"

#include "layers/internal.h"
#include "render/internal.h"
#include "render/renderer.h"

static void release(void *user, void *asset)
{
    seam_renderer *renderer = user;
    seam_shader_record *shader = asset;
    if (shader->has_resource) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_SHADER, shader->resource);
    }
    seam_shader_program_release(&shader->program, &renderer->context.allocator);
}

seam_asset_cache seam_shaders_make(seam_renderer *renderer)
{
    static const seam_asset_class shaders = {
        .size = sizeof(seam_shader_record), .release = release, .handle_kind = SEAM_HANDLE_SHADER};
    return (seam_asset_cache){&shaders, renderer, &renderer->context.allocator};
}

seam_shader_record *seam_shaders_get(const seam_renderer *renderer, uint64_t id)
{
    return id != 0 ? seam_asset_cache_get(&renderer->shaders, id) : NULL;
}

void seam_shaders_use(seam_renderer *renderer, uint64_t id)
{
    if (id != 0) {
        seam_shaders_get(renderer, id)->cached.users++;
    }
}

void seam_shaders_stop_using(seam_renderer *renderer, uint64_t id)
{
    if (id != 0) {
        seam_asset_cache_drop(&renderer->shaders, &seam_shaders_get(renderer, id)->cached);
    }
}

bool seam_shaders_write(const seam_renderer *renderer, uint64_t id, uint32_t first, uint32_t count)
{
    return id != 0 && seam_shader_has_slots(seam_shaders_get(renderer, id)->program.fragment.writes,
                                            first, count);
}

const seam_shader_program *seam_shader_get_program(const seam_renderer *renderer,
                                                   seam_shader shader)
{
    const seam_shader_record *record = seam_shaders_get(renderer, shader.id);
    return record != NULL ? &record->program : NULL;
}

/// Takes the program over, also on failure.
static bool add(seam_api_call *call, seam_shader_program *program)
{
    seam_renderer *renderer = call->renderer;
    seam_shader_record *shader = seam_asset_cache_take(&renderer->shaders, NULL);
    if (shader == NULL) {
        seam_shader_program_release(program, &renderer->context.allocator);
        return seam_call_out_of_memory(call);
    }
    shader->program = *program;
    shader->is_claimed = true;
    call->object = shader->cached.id;
    if (!seam_renderer_ask_for(renderer, SEAM_FEATURE_SHADERS)) {
        return true;
    }
    seam_error cause;
    shader->has_resource =
        seam_device_add_shader(renderer->device, program, &shader->resource, &cause);
    if (shader->has_resource) {
        return true;
    }
    seam_asset_cache_drop(&renderer->shaders, &shader->cached);
    return seam_call_pass_on(call, &cause);
}

seam_shader seam_shader_load(seam_renderer *renderer, const char *source, size_t size,
                             seam_error *error)
{
    seam_api_call call = {renderer, "seam_shader_create"};
    seam_shader_program program;
    if (!seam_shader_compile(source, size, &renderer->context.allocator, &program, error)) {
        seam_shader_program_release(&program, &renderer->context.allocator);
        return (seam_shader){seam_call_end_create(&call, false)};
    }
    error->code = SEAM_OK;
    return (seam_shader){seam_call_end_create(&call, add(&call, &program))};
}

seam_shader seam_shader_create(seam_renderer *renderer, const seam_shader_desc *desc)
{
    seam_api_call call = SEAM_CALL(renderer, 0);
    if (desc == NULL || desc->source == NULL) {
        return (seam_shader){seam_call_end_create(&call, seam_call_require(&call, NULL))};
    }
    seam_error cause;
    const seam_shader shader =
        seam_shader_load(renderer, desc->source, strlen(desc->source), &cause);
    if (cause.code != SEAM_OK) {
        seam_error_locate(&cause, desc->file != NULL ? desc->file : "shader", cause.line,
                          cause.column);
        seam_call_pass_on(&call, &cause);
    }
    return shader;
}

bool seam_shader_destroy(seam_renderer *renderer, seam_shader shader)
{
    const seam_api_call call = SEAM_CALL(renderer, shader.id);
    seam_shader_record *record = seam_shaders_get(renderer, shader.id);
    const bool is_claimed = record != NULL && record->is_claimed;
    if (is_claimed) {
        record->is_claimed = false;
        seam_asset_cache_drop(&renderer->shaders, &record->cached);
    } else if (shader.id != 0) {
        seam_call_fail_handle(&call, SEAM_HANDLE_SHADER, shader.id);
    }
    return seam_call_end(&call, is_claimed);
}
