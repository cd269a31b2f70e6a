// The renderer's state, shared by the files of this folder.
#ifndef SEAM_RENDER_RENDERER_H
#define SEAM_RENDER_RENDERER_H

#include "render/call.h"
#include "render/cameras.h"
#include "render/draw_list.h"
#include "render/lights.h"
#include "render/nodes.h"
#include "render/resources.h"

/// The one picture that frames are drawn into.
#define SEAM_MAIN_TARGET ((seam_resource)0)

typedef struct seam_call_observer {
    seam_render_observer function;
    void *user;
} seam_call_observer;

struct seam_renderer {
    seam_nodes nodes;
    uint32_t observer_count;
    uint32_t observer_capacity;
    seam_call_observer *observers;

    seam_context context;
    const seam_render_adapter *adapter;
    void *engine; ///< The adapter's `self`.
    seam_render_capabilities capabilities;
    bool has_window;

    uint32_t width, height;
    bool has_picture; ///< A frame was drawn at this size.
    seam_rgba clear_color;

    seam_render_resources resources;
    seam_lights lights;
    seam_cameras cameras;
    seam_draw_list draw_list;
    seam_render_stats stats;
    seam_error error;
};

/// Readies an error for an adapter to fill, so that it reads well even if the adapter forgets to.
seam_error *seam_adapter_error(seam_error *error);

#endif
