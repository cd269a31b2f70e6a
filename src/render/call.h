// What every public function does first and last: check its arguments, report a failure under its
// own name, and tell the observers.
#ifndef SEAM_RENDER_CALL_H
#define SEAM_RENDER_CALL_H

#include "base/internal.h"

#include <seam/render.h>

typedef enum seam_handle_kind {
    SEAM_HANDLE_FREE,
    SEAM_HANDLE_INTERNAL, ///< Never leaves the renderer.
    SEAM_HANDLE_MESH,
    SEAM_HANDLE_LIGHT,
    SEAM_HANDLE_CAMERA,
    SEAM_HANDLE_SHADOW_CASTER,
    SEAM_HANDLE_SKYBOX,
    SEAM_HANDLE_TEXTURE,
    SEAM_HANDLE_GEOMETRY,
    SEAM_HANDLE_LABEL,
    SEAM_HANDLE_LINE,
    SEAM_HANDLE_THIN_FIELD,
    SEAM_HANDLE_EMITTER,
    SEAM_HANDLE_MODEL,
    SEAM_HANDLE_SHADER,
} seam_handle_kind;

typedef struct seam_api_call {
    seam_renderer *renderer;
    const char *function;
    uint64_t object;
    uint64_t other;
    const void *numbers; ///< The other arguments, as floats side by side.
    size_t numbers_size; ///< In bytes.
    uint64_t third;
} seam_api_call;

/// Describes the function that it is written in. `arguments` points to a float, or to a struct or
/// array of nothing but floats.
#define SEAM_CALL(renderer, id) ((seam_api_call){renderer, __func__, id})
#define SEAM_CALL_WITH(renderer, id, arguments)                                                    \
    ((seam_api_call){renderer, __func__, id, 0, arguments, sizeof *(arguments)})

/// Logs a failure and keeps it. Returns false.
bool seam_call_fail(const seam_api_call *call, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_call_out_of_memory(const seam_api_call *call);
bool seam_call_fail_handle(const seam_api_call *call, seam_handle_kind kind, uint64_t id);

/// Reports a failure that an adapter or another module described. Returns false.
bool seam_call_pass_on(const seam_api_call *call, const seam_error *cause);

/// Whether a pointer that the function needs is there; reports it if not.
bool seam_call_require(const seam_api_call *call, const void *pointer);

/// Whether the call's numbers are there and finite; reports it if not.
bool seam_call_check_numbers(const seam_api_call *call);

/// The same, and that an enum is from 0 to `last`.
bool seam_call_check_choice(const seam_api_call *call, int choice, int last, const char *what);

/// The same for an array that observers do not see. NULL passes.
bool seam_call_check_array(const seam_api_call *call, const void *floats, size_t size,
                           const char *what);

/// Checks the numbers and adds an item, which becomes the call's object. A failure is reported.
void *seam_call_add(seam_api_call *call, seam_handle_pool *pool);

/// Ends such a call, and returns the new id or 0.
uint64_t seam_call_end_create(seam_api_call *call, bool succeeded);

/// The item that `id` names, or NULL, which is reported.
void *seam_call_find(const seam_api_call *call, const seam_handle_pool *pool, uint64_t id);

/// The call's object if it is alive and the numbers are good, or NULL, which is reported.
void *seam_call_begin(const seam_api_call *call, const seam_handle_pool *pool);

/// As seam_call_begin, but silent about a null handle.
void *seam_call_begin_destroy(const seam_api_call *call, const seam_handle_pool *pool);

/// As seam_call_begin, for a function that reads into `output`.
void *seam_call_begin_read(const seam_api_call *call, const seam_handle_pool *pool,
                           const void *output);

/// A whole call that destroys its object. `remove_item` takes it from the pool; with NULL, that is
/// all.
bool seam_call_destroy(const seam_api_call *call, seam_handle_pool *pool,
                       void (*remove_item)(seam_renderer *renderer, void *item));

/// A whole call that copies one member of its object, whose record is a `type`. It does not
/// compile cleanly unless `output` points to the member's type.
#define SEAM_CALL_GET(renderer, id, pool, type, member, output)                                    \
    seam_call_get(&SEAM_CALL(renderer, id), pool, offsetof(type, member), output,                  \
                  sizeof *(true ? (output) : &((type *)NULL)->member))
bool seam_call_get(const seam_api_call *call, const seam_handle_pool *pool, size_t offset,
                   void *output, size_t size);

/// Tells the observers, and returns `succeeded`.
bool seam_call_end(const seam_api_call *call, bool succeeded);

// ---- Features ----
// What a game may ask for and an adapter may lack.

typedef enum seam_feature {
    SEAM_FEATURE_ANTIALIASING,
    SEAM_FEATURE_TEXTURES,
    SEAM_FEATURE_METALLIC_ROUGHNESS,
    SEAM_FEATURE_LOCAL_LIGHTS,
    SEAM_FEATURE_SKY,
    SEAM_FEATURE_FOG,
    SEAM_FEATURE_TONE_MAPPING,
    SEAM_FEATURE_GLOW,
    SEAM_FEATURE_SHADOWS,
    SEAM_FEATURE_BLENDING,
    SEAM_FEATURE_VERTEX_COLORS,
    SEAM_FEATURE_LINES,
    SEAM_FEATURE_VIEWPORTS,
    SEAM_FEATURE_SHADERS,
    SEAM_FEATURE_ENVIRONMENT,
} seam_feature;

/// Whether the adapter has it. The first time that it does not, a warning names it.
bool seam_renderer_ask_for(seam_renderer *renderer, seam_feature feature);

#endif
