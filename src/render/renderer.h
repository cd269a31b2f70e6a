// The renderer's state, shared by the files of this folder.
#ifndef SEAM_RENDER_RENDERER_STATE_H
#define SEAM_RENDER_RENDERER_STATE_H

#include "layers/adapter_error.h"
#include "render/call.h"
#include "render/cameras.h"
#include "render/draw_list.h"
#include "render/lights.h"
#include "render/nodes.h"
#include "render/resources.h"

typedef struct seam_call_observer {
    seam_render_observer function;
    void *user;
} seam_call_observer;

/// State that is built on the public functions, yet lives and dies with the renderer. Its owner
/// fills this in on first use; any function may be NULL.
typedef struct seam_renderer_attachment {
    void *state;
    bool (*advance)(void *state, float seconds); ///< In seam_renderer_advance.
    bool (*prepare)(void *state);                ///< Before a frame is drawn or a ray is cast.
    void (*release)(void *state);                ///< While the renderer still works.
} seam_renderer_attachment;

struct seam_renderer {
    seam_nodes nodes;
    uint32_t observer_count;
    uint32_t observer_capacity;
    seam_call_observer *observers;

    seam_context context;
    seam_device *device;
    bool owns_device;
    const seam_render_adapter *adapter;
    void *engine; ///< The adapter's `self`.
    seam_render_capabilities capabilities;

    uint32_t width, height;
    seam_resource target; ///< It exists while both sides are above 0.
    bool has_picture;     ///< A frame was drawn at this size.
    seam_rgba clear_color;
    uint32_t samples;
    seam_layer_service service;
    seam_layer_surface surface; ///< While this is not null, `target` is the layer's.

    seam_render_resources resources;
    seam_lights lights;
    seam_cameras cameras;
    seam_renderer_attachment models;
    seam_draw_list draw_list;
    seam_render_stats stats;
    seam_error error;
};

/// Frees the renderer's own target, and leaves it without a size.
void seam_renderer_drop_target(seam_renderer *renderer);

#endif
