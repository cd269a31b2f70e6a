// The renderer's state. With it come the two things that nearly every file needs: calls and nodes.
#ifndef SEAM_RENDER_RENDERER_STATE_H
#define SEAM_RENDER_RENDERER_STATE_H

#include "assets/internal.h"
#include "render/call.h"
#include "render/objects/mesh/nodes.h"

/// Far past any useful strength, yet too small for a sum of products to overflow.
#define SEAM_LARGEST_FACTOR 1e6F

/// Of a cone or a disc whose soft edge a float can still tell from its middle.
#define SEAM_NARROWEST_COSINE 0.99999F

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
    seam_device *device;
    bool owns_device;
    const seam_render_adapter *adapter;
    void *engine; ///< The adapter's `self`.
    seam_render_capabilities capabilities;
    uint32_t missed_features; ///< A bit for each seam_feature that was warned of.

    uint32_t width, height;
    seam_resource target; ///< It exists while both sides are above 0.
    bool has_frame;       ///< A frame was drawn at this size.
    seam_rgba clear_color;
    uint32_t samples;
    seam_layer_service service;
    seam_layer_surface surface; ///< While this is not null, `target` is the layer's.

    // Each of these is known only to the files that include its header.
    struct seam_render_resources *resources;
    struct seam_lights *lights;
    struct seam_cameras *cameras;
    struct seam_atmosphere *atmosphere;
    struct seam_lines *lines;
    struct seam_labels *labels;
    struct seam_particles *particles;
    struct seam_models *models;
    struct seam_draw_list *draw_list;
    struct seam_bindings *bindings;

    seam_asset_cache textures, shaders;
    seam_handle_pool instance_sets;
    /// False once anything has changed that touching a node does not cover.
    bool draw_list_is_reusable;
    seam_render_stats stats;
    seam_error error;
};

/// Brings all that is worked out lazily up to date, so that no node is stale. Hidden models keep
/// the shape they had. Reports a failure.
bool seam_renderer_settle(const seam_api_call *call);

#endif
