// The renderer's state, shared by the files of this folder.
#ifndef SEAM_RENDER_RENDERER_STATE_H
#define SEAM_RENDER_RENDERER_STATE_H

#include "base/internal.h"
#include "render/call.h"
#include "render/effects/atmosphere.h"
#include "render/effects/particles.h"
#include "render/features.h"
#include "render/frame/draw_list.h"
#include "render/objects/cameras.h"
#include "render/objects/labels.h"
#include "render/objects/lights.h"
#include "render/objects/lines.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/mesh/nodes.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/custom_forms.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/textures.h"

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
    bool has_picture;     ///< A frame was drawn at this size.
    seam_rgba clear_color;
    uint32_t samples;
    seam_layer_service service;
    seam_layer_surface surface; ///< While this is not null, `target` is the layer's.

    seam_render_resources resources;
    seam_textures textures;
    seam_lights lights;
    seam_cameras cameras;
    seam_atmosphere atmosphere;
    seam_handle_pool crowds;
    seam_lines lines;
    seam_labels labels;
    seam_particles particles;
    seam_models models;
    seam_draw_list draw_list;
    seam_render_stats stats;
    seam_error error;
};

/// Brings all that is worked out lazily up to date, so that no node is stale. Hidden models keep
/// the shape they had. Reports a failure.
bool seam_renderer_settle(const seam_api_call *call);

/// Frees the renderer's own target, and leaves it without a size.
void seam_renderer_drop_target(seam_renderer *renderer);

#endif
