// What an engine must do to draw the 2D canvas. Games never include this header.
//
// The canvas turns every sprite, shape and letter into textured quads, so an adapter knows one kind
// of item: a container that holds quads. It can mirror the tree from `update`, as a scene graph
// would, or draw each frame's flat list. Everything is plain data, numbers are finite, and pointers
// last only for the call.
#ifndef SEAM_CANVAS_ADAPTER_H
#define SEAM_CANVAS_ADAPTER_H

#include <seam/layers.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_CANVAS_ADAPTER_VERSION 2

/// In the place of an item's index.
#define SEAM_CANVAS_NO_ITEM UINT32_MAX

typedef struct seam_canvas_box {
    float x, y, width, height;
} seam_canvas_box;

/// Takes (x, y) to origin + x * x_axis + y * y_axis.
typedef struct seam_canvas_matrix {
    seam_vec2 x_axis, y_axis, origin;
} seam_canvas_matrix;

/// The matrix that applies `outer` after `inner`.
SEAM_API seam_canvas_matrix seam_canvas_matrix_multiply(const seam_canvas_matrix *outer,
                                                        const seam_canvas_matrix *inner);

/// Covers the pixels whose centres are within it, with texel * color * every tint above it.
typedef struct seam_canvas_quad {
    seam_canvas_matrix place; ///< From the unit square to the item's units.
    seam_canvas_box source;   ///< In texels. A negative size mirrors, and 0 repeats one line.
    seam_rgba color;
} seam_canvas_quad;

enum {
    SEAM_ITEM_USED = 1 << 0, ///< Without it, the item is free and the rest means nothing.
    SEAM_ITEM_HIDDEN = 1 << 1,
    SEAM_ITEM_CLIPS = 1 << 2,
    SEAM_ITEM_NEAREST = 1 << 3,  ///< Its texture is not filtered.
    SEAM_ITEM_ADDITIVE = 1 << 4, ///< As SEAM_BATCH_ADDITIVE.
    SEAM_ITEM_SNAPS = 1 << 5,    ///< Its quads, but not its children, move to whole pixels.
    /// Its quads share edges, with each other and with those of siblings that lie in the same
    /// place. While they are upright, no pixel may fall between two or be covered by both.
    SEAM_ITEM_JOINS = 1 << 6,
    SEAM_ITEM_SORTS_FIRST = 1 << 7,
    SEAM_ITEM_SORTS_BY_Y = 1 << 8,
};

/// A node. Its quads are drawn in order, and then its children by `z`. Of those with one `z`, the
/// ones that sort first are at the back and the ones that sort by Y at the front, in the order of
/// `local.origin.y`. What is still equal goes by `arrival`.
typedef struct seam_canvas_item {
    uint32_t flags;
    uint32_t parent;
    float z;
    uint64_t arrival;
    seam_canvas_matrix local; ///< To its parent's units; for a layer's root, to pixels.
    seam_rgba tint;
    seam_canvas_box clip;
    seam_resource texture;
    uint32_t quad_count;
    const seam_canvas_quad *quads;
} seam_canvas_item;

/// An item with all that it inherits worked out.
typedef struct seam_canvas_placement {
    uint32_t item;
    seam_canvas_matrix to_pixels; ///< Snapped, if the item asks for that.
    seam_rgba tint;
    seam_pixel_rect clip; ///< Never empty.
} seam_canvas_placement;

/// One frame of one layer.
typedef struct seam_canvas_frame {
    seam_layer_surface surface;
    uint32_t width, height; ///< In pixels.
    seam_rgba background;
    const seam_canvas_item *items;
    uint32_t root;
    /// The items that have quads in view, back to front.
    const seam_canvas_placement *placements;
    uint32_t placement_count;
} seam_canvas_frame;

typedef struct seam_canvas_adapter_setup {
    seam_context context;
    seam_device *device; ///< From the canvas's descriptor, so it may be NULL.
} seam_canvas_adapter_setup;

/// `self` is what `create` returned. A function that can fail returns false or NULL, fills `error`,
/// which is never NULL, and leaves the adapter usable. Repeating last frame's calls at no greater
/// sizes must not allocate.
typedef struct seam_canvas_adapter {
    uint32_t version; ///< SEAM_CANVAS_ADAPTER_VERSION.
    const char *name;

    void *(*create)(const seam_canvas_adapter_setup *setup, seam_error *error);
    /// Frees every texture that is left, too.
    void (*destroy)(void *self);

    /// As a renderer adapter's. Ids count from 0, and reading past an edge repeats that edge.
    bool (*set_texture)(void *self, seam_resource id, const seam_texture_data *data,
                        seam_error *error);
    bool (*update_texture)(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error);
    void (*free_texture)(void *self, seam_resource id);

    /// Optional. Before a draw, lists once each item of any layer that was made, changed or freed.
    /// The list is in no order, so a child may come before its new parent.
    void (*update)(void *self, const seam_canvas_item *items, const uint32_t *changed,
                   uint32_t changed_count);
    /// Replaces a surface's image, and says how many draw calls that took.
    bool (*draw)(void *self, const seam_canvas_frame *frame, uint32_t *draw_calls,
                 seam_error *error);
} seam_canvas_adapter;

/// The adapter named "native", which draws on a compositor's surfaces through any renderer adapter
/// that has textures, blending and layers. The table is static.
SEAM_API const seam_canvas_adapter *seam_canvas_native_adapter(void);

SEAM_END_DECLARATIONS

#endif
