#include "render/call.h"

#include "math/internal.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

bool seam_call_pass_on(const seam_api_call *call, const seam_error *cause)
{
    seam_renderer *renderer = call->renderer;
    seam_error_set(&renderer->error, cause->code, "%s: %s", call->function, cause->message);
    seam_error_locate(&renderer->error, cause->file, cause->line, cause->column);
    seam_log_error(&renderer->context.logger, &renderer->error);
    return false;
}

bool seam_call_fail(const seam_api_call *call, seam_error_code code, const char *format, ...)
{
    seam_error cause;
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&cause, code, format, arguments);
    va_end(arguments);
    return seam_call_pass_on(call, &cause);
}

bool seam_call_out_of_memory(const seam_api_call *call)
{
    return seam_call_fail(call, SEAM_ERROR_MEMORY, "out of memory");
}

bool seam_call_require(const seam_api_call *call, const void *pointer)
{
    return pointer != NULL ||
           seam_call_fail(call, SEAM_ERROR_ARGUMENT, "a required pointer is NULL");
}

static float number_at(const seam_api_call *call, size_t index)
{
    float number = 0;
    memcpy(&number, (const char *)call->numbers + index * sizeof number, sizeof number);
    return number;
}

static uint32_t number_count(const seam_api_call *call)
{
    return call->numbers != NULL ? (uint32_t)(call->numbers_size / sizeof(float)) : 0;
}

bool seam_call_check_numbers(const seam_api_call *call)
{
    for (uint32_t i = 0; i < number_count(call); i++) {
        if (!isfinite(number_at(call, i))) {
            return seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                                  "number %u of the %u given is not finite", i + 1,
                                  number_count(call));
        }
    }
    return call->numbers_size == 0 || seam_call_require(call, call->numbers);
}

bool seam_call_check_array(const seam_api_call *call, const void *floats, size_t size,
                           const char *what)
{
    return floats == NULL || seam_floats_are_finite(floats, size) ||
           seam_call_fail(call, SEAM_ERROR_ARGUMENT, "a number among the %s is not finite", what);
}

void *seam_call_add(seam_api_call *call, seam_handle_pool *pool)
{
    if (!seam_call_check_numbers(call)) {
        return NULL;
    }
    uint64_t *item = seam_handles_add(pool, &call->renderer->context.allocator);
    if (item == NULL) {
        seam_call_out_of_memory(call);
        return NULL;
    }
    call->object = *item;
    return item;
}

uint64_t seam_call_end_create(seam_api_call *call, bool succeeded)
{
    call->object = succeeded ? call->object : 0;
    seam_call_end(call, succeeded);
    return call->object;
}

bool seam_call_check_choice(const seam_api_call *call, int choice, int last, const char *what)
{
    return seam_call_check_numbers(call) &&
           ((choice >= 0 && choice <= last) ||
            seam_call_fail(call, SEAM_ERROR_ARGUMENT, "%d is not a %s", choice, what));
}

bool seam_call_fail_handle(const seam_api_call *call, seam_handle_kind kind, uint64_t id)
{
    static const char *const kind_names[] = {
        [SEAM_HANDLE_MESH] = "mesh",         [SEAM_HANDLE_LIGHT] = "light",
        [SEAM_HANDLE_CAMERA] = "camera",     [SEAM_HANDLE_SHADOW_CASTER] = "shadow caster",
        [SEAM_HANDLE_SKYBOX] = "skybox",     [SEAM_HANDLE_TEXTURE] = "texture",
        [SEAM_HANDLE_GEOMETRY] = "geometry", [SEAM_HANDLE_LABEL] = "label",
        [SEAM_HANDLE_LINE] = "line",         [SEAM_HANDLE_THIN_FIELD] = "thin field",
        [SEAM_HANDLE_EMITTER] = "emitter",   [SEAM_HANDLE_MODEL] = "model",
        [SEAM_HANDLE_SHADER] = "shader",
    };
    return seam_call_fail(call, SEAM_ERROR_STALE, "the %s handle is %s", kind_names[kind],
                          id == 0 ? "null" : "stale");
}

void *seam_call_find(const seam_api_call *call, const seam_handle_pool *pool, uint64_t id)
{
    void *item = seam_handles_find(pool, id);
    if (item == NULL) {
        seam_call_fail_handle(call, (seam_handle_kind)pool->kind, id);
    }
    return item;
}

void *seam_call_begin(const seam_api_call *call, const seam_handle_pool *pool)
{
    void *item = seam_call_find(call, pool, call->object);
    return item != NULL && seam_call_check_numbers(call) ? item : NULL;
}

void *seam_call_begin_destroy(const seam_api_call *call, const seam_handle_pool *pool)
{
    return call->object != 0 ? seam_call_begin(call, pool) : NULL;
}

void *seam_call_begin_read(const seam_api_call *call, const seam_handle_pool *pool,
                           const void *output)
{
    return seam_call_require(call, output) ? seam_call_begin(call, pool) : NULL;
}

bool seam_call_destroy(const seam_api_call *call, seam_handle_pool *pool,
                       void (*remove_item)(seam_renderer *renderer, void *item))
{
    void *item = seam_call_begin_destroy(call, pool);
    if (item != NULL && remove_item != NULL) {
        remove_item(call->renderer, item);
    } else if (item != NULL) {
        seam_handles_remove(pool, seam_handle_slot(call->object));
    }
    return seam_call_end(call, item != NULL);
}

bool seam_call_get(const seam_api_call *call, const seam_handle_pool *pool, size_t offset,
                   void *output, size_t size)
{
    const char *item = seam_call_begin_read(call, pool, output);
    if (item != NULL) {
        memcpy(output, item + offset, size);
    }
    return item != NULL;
}

bool seam_call_end(const seam_api_call *call, bool succeeded)
{
    const seam_renderer *renderer = call->renderer;
    if (renderer->observer_count == 0) {
        return succeeded;
    }
    seam_render_call record = {
        .function = call->function,
        .succeeded = succeeded,
        .object = call->object,
        .other = call->other,
        .third = call->third,
        .number_count = number_count(call),
    };
    for (uint32_t i = 0; i < record.number_count; i++) {
        record.numbers[i] = number_at(call, i);
    }
    for (uint32_t i = 0; i < renderer->observer_count; i++) {
        renderer->observers[i].function(renderer->observers[i].user, &record);
    }
    return succeeded;
}

bool seam_renderer_add_observer(seam_renderer *renderer, seam_render_observer observer, void *user)
{
    const seam_api_call call = SEAM_CALL(renderer, 0);
    if (observer == NULL) {
        return seam_call_require(&call, NULL);
    }
    if (!seam_reserve(&renderer->context.allocator, &renderer->observers,
                      &renderer->observer_capacity, renderer->observer_count + 1,
                      sizeof *renderer->observers)) {
        return seam_call_out_of_memory(&call);
    }
    renderer->observers[renderer->observer_count++] = (seam_call_observer){observer, user};
    return true;
}

void seam_renderer_remove_observer(seam_renderer *renderer, seam_render_observer observer,
                                   void *user)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < renderer->observer_count; i++) {
        if (renderer->observers[i].function != observer || renderer->observers[i].user != user) {
            renderer->observers[kept++] = renderer->observers[i];
        }
    }
    renderer->observer_count = kept;
}

// ---- Features ----

bool seam_renderer_ask_for(seam_renderer *renderer, seam_feature feature)
{
    const seam_render_capabilities *has = &renderer->capabilities;
    const struct {
        const char *name;
        bool exists;
    } features[] = {
        [SEAM_FEATURE_ANTIALIASING] = {"antialiasing", has->max_samples > 1},
        [SEAM_FEATURE_TEXTURES] = {"textures", has->textures},
        [SEAM_FEATURE_METALLIC_ROUGHNESS] = {"metallic-roughness", has->metallic_roughness},
        [SEAM_FEATURE_LOCAL_LIGHTS] = {"point and spot lights", has->local_lights},
        [SEAM_FEATURE_SKY] = {"a sky", has->sky},
        [SEAM_FEATURE_FOG] = {"fog", has->fog},
        [SEAM_FEATURE_TONE_MAPPING] = {"tone mapping", has->tone_mapping},
        [SEAM_FEATURE_GLOW] = {"glow", has->glow},
        [SEAM_FEATURE_SHADOWS] = {"shadows", has->shadows},
        [SEAM_FEATURE_BLENDING] = {"blending", has->blending},
        [SEAM_FEATURE_VERTEX_COLORS] = {"vertex colours", has->vertex_colors},
        [SEAM_FEATURE_LINES] = {"lines and points", has->lines},
        [SEAM_FEATURE_VIEWPORTS] = {"viewports", has->layers},
        [SEAM_FEATURE_SHADERS] = {"shaders", has->shaders},
        [SEAM_FEATURE_ENVIRONMENT] = {"an environment", has->environment && has->textures},
    };
    const uint32_t bit = 1U << feature;
    if (!features[feature].exists && (renderer->missed_features & bit) == 0) {
        renderer->missed_features |= bit;
        seam_log(&renderer->context.logger, SEAM_SEVERITY_WARNING, "the %s renderer lacks %s",
                 renderer->adapter->name, features[feature].name);
    }
    return features[feature].exists;
}
