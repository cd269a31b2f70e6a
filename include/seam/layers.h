// Stacks the images of several renderers: a sky behind the 3D scene, a HUD in front of it.
//
// A service declares layers and draws them. A host owns the surface of each layer and shows them
// in order. The manager, seam_layers, joins the two. Registering, mounting, resizing and enabling
// stats give the same result in any order.
#ifndef SEAM_LAYERS_H
#define SEAM_LAYERS_H

#include <seam/device.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever the service or the host table changes. Other versions are refused.
#define SEAM_LAYER_CONTRACT_VERSION 1

/// Customary orders. Any other number will do.
enum {
    SEAM_ORDER_BACKGROUND = 0,
    SEAM_ORDER_SCENE = 10,
    SEAM_ORDER_WORLD = 20, ///< For a world in 2D.
    SEAM_ORDER_HUD = 100,
    SEAM_ORDER_TOOLS = 1000,
};

typedef enum seam_layer_space {
    SEAM_LAYER_SCREEN, ///< Fixed to the window. It lets the pointer through.
    SEAM_LAYER_WORLD,  ///< Seen through a camera. It takes the pointer.
} seam_layer_space;

/// Whether a host with several views repeats a layer in each. The manager only passes it on.
typedef enum seam_layer_scope {
    SEAM_SCOPE_DEFAULT, ///< Viewport for a world layer, and global for a screen layer.
    SEAM_SCOPE_GLOBAL,
    SEAM_SCOPE_VIEWPORT,
} seam_layer_scope;

typedef struct seam_layer_desc {
    const char *name; ///< Required, and unique within its service.
    int32_t order;    ///< Lower is behind. Of equal orders, the one registered first is.
    seam_layer_space space;
    seam_layer_scope scope;
} seam_layer_desc;

/// What a layer is drawn on. Only its host knows what the number means; zero is null.
typedef struct seam_layer_surface {
    uint64_t id;
} seam_layer_surface;

/// The size of every layer. Layout and the pointer use logical units, which are the pixels of an
/// ordinary display.
typedef struct seam_layer_size {
    uint32_t pixel_width, pixel_height; ///< Either is 0 in a minimised window.
    float pixel_ratio;                  ///< Pixels to a logical unit.
    float width, height;                ///< In logical units.
} seam_layer_size;

// ---- Services ----

/// What a service says of a layer that it was asked to draw. It arrives zeroed but for the first.
typedef struct seam_layer_report {
    bool wants_stats; ///< While false, nobody reads the three counts.
    bool empty;       ///< The layer has nothing in it, and its surface is not shown.
    bool unchanged;   ///< Its surface was left as it was. Never so after a mount or a resize.
    bool opaque;      ///< It hides all that is behind it.
    uint32_t entities, draw_calls, dom_nodes;
} seam_layer_report;

/// A renderer as the manager sees it. A layer is given by its index in `layers`. A function that
/// fails returns false and fills `error`, which is never NULL. None may change the manager.
typedef struct seam_layer_service {
    uint32_t version; ///< SEAM_LAYER_CONTRACT_VERSION.
    const char *name; ///< Such as "renderer:canvas".
    const seam_layer_desc *layers;
    uint32_t layer_count;
    void *self; ///< Borrowed until the service is unregistered.

    /// Hands over a surface for each layer; the array lasts for the call. `resize` always follows.
    /// After a failure the service is not mounted. It can be mounted again after `unmount`.
    bool (*mount)(void *self, const seam_layer_surface *surfaces, seam_error *error);
    /// The service lets go of its surfaces, which the host then frees.
    void (*unmount)(void *self);
    /// The surfaces have this size already, and have lost their pixels.
    bool (*resize)(void *self, const seam_layer_size *size, seam_error *error);
    /// The surface that `mount` gave for a layer. Null for an undeclared name, or when unmounted.
    seam_layer_surface (*get_surface)(void *self, const char *layer);
    /// Called for each layer in each frame, back to front, unless the window is minimised.
    bool (*draw)(void *self, uint32_t layer, seam_layer_report *report, seam_error *error);
    /// Optional: whether a screen layer has something at a point, such as a button, that keeps the
    /// pointer from the layers behind.
    bool (*takes_pointer)(void *self, uint32_t layer, seam_vec2 point);
} seam_layer_service;

// ---- Hosts ----

/// A registered layer. Its strings last until its service is unregistered.
typedef struct seam_layer {
    const char *service;
    const char *name;
    const char *label; ///< "<service>:<name>".
    int32_t order;
    seam_layer_space space;
    seam_layer_scope scope;     ///< Never the default.
    seam_layer_surface surface; ///< Null while unmounted.
    seam_layer_report report;   ///< From the last frame; empty before the first.
} seam_layer;

/// Where layers are shown: a compositor, or the elements of a page. All functions are required.
typedef struct seam_layer_host {
    uint32_t version; ///< SEAM_LAYER_CONTRACT_VERSION.
    void *self;       ///< Borrowed while the layers are mounted.
    /// Sizes the host and all its surfaces. It comes before any other call.
    bool (*resize)(void *self, const seam_layer_size *size, seam_error *error);
    /// Makes a surface that fills the host. On failure returns null.
    seam_layer_surface (*create_surface)(void *self, const seam_layer *layer, seam_error *error);
    void (*destroy_surface)(void *self, seam_layer_surface surface);
    /// Ends a frame with every layer, back to front. Unless `changed`, the last result stands.
    bool (*compose)(void *self, const seam_layer *layers, uint32_t count, bool changed,
                    seam_error *error);
} seam_layer_host;

// ---- The manager ----

typedef struct seam_layers seam_layers;

typedef struct seam_layers_desc {
    seam_context context;
    /// The seconds that stats are measured in; NULL is seam_seconds. Never read while they are off.
    double (*clock)(void *user);
    void *clock_user;
} seam_layers_desc;

/// It starts unmounted, at 1280 x 720. Destroying it unmounts, so do that before destroying its
/// services and its host.
SEAM_API seam_layers *seam_layers_create(const seam_layers_desc *desc, seam_error *error);
SEAM_API void seam_layers_destroy(seam_layers *layers);

/// The last failure; valid while the manager lives.
SEAM_API const seam_error *seam_layers_error(const seam_layers *layers);

/// Copies a service's table, and mounts it if the others are. Refuses, in this order, a name that
/// is taken (SEAM_ERROR_DUPLICATE), no layers (SEAM_ERROR_ARGUMENT), another version
/// (SEAM_ERROR_VERSION) and an incomplete table (SEAM_ERROR_ARGUMENT). Equal orders only warn.
SEAM_API bool seam_layers_register(seam_layers *layers, const seam_layer_service *service);

/// Unmounts a service, and drops its layers and its stats. An unknown name is ignored.
SEAM_API void seam_layers_unregister(seam_layers *layers, const char *service);

/// Makes the surfaces, then mounts and sizes each service in the order of registration. The table
/// is copied. Naming the same host again does nothing, and another moves the layers to it. After a
/// failure nothing is mounted.
SEAM_API bool seam_layers_mount(seam_layers *layers, const seam_layer_host *host);
SEAM_API void seam_layers_unmount(seam_layers *layers);

/// Sizes the host and every service, even when one fails. A ratio of 0 means 1.
SEAM_API bool seam_layers_resize(seam_layers *layers, uint32_t pixel_width, uint32_t pixel_height,
                                 float pixel_ratio);
SEAM_API seam_layer_size seam_layers_size(const seam_layers *layers);

/// Has each service draw its layers, and the host compose them. A layer that fails is left out of
/// the frame, and makes the result false. It does not allocate.
SEAM_API bool seam_layers_draw(seam_layers *layers);

/// Every layer, back to front. These pointers last until a service is registered or unregistered.
SEAM_API const seam_layer *seam_layers_list(const seam_layers *layers, uint32_t *count);

/// One layer. An unknown service or layer gives NULL and SEAM_ERROR_NOT_FOUND.
SEAM_API const seam_layer *seam_layers_find(seam_layers *layers, const char *service,
                                            const char *layer);

/// The layer that gets the pointer at a logical point: the foremost that is a world layer or takes
/// it there. NULL when there is none, or the point is outside.
SEAM_API const seam_layer *seam_layers_pick(const seam_layers *layers, seam_vec2 point);

// ---- Stats ----

#define SEAM_STATS_HISTORY 60

/// What drawing cost in one frame.
typedef struct seam_draw_cost {
    float milliseconds;
    uint32_t entities, draw_calls, dom_nodes;
} seam_draw_cost;

typedef struct seam_layer_stats {
    const char *name;
    int32_t order;
    seam_layer_space space;
    bool visible;
    seam_draw_cost cost;
} seam_layer_stats;

typedef struct seam_service_stats {
    const char *name;
    const char *type;               ///< The name without a leading "renderer:".
    seam_draw_cost cost;            ///< The sum of its layers.
    const seam_layer_stats *layers; ///< In the order declared.
    uint32_t layer_count;
} seam_service_stats;

typedef struct seam_frame_sample {
    float frame_milliseconds; ///< From the start of the draw before; 0 for the first.
    float draw_milliseconds;  ///< All services, and composing.
    uint32_t draw_calls;
} seam_frame_sample;

typedef struct seam_frame_stats {
    seam_draw_cost total; ///< The sum of the services.
    float compose_milliseconds;
    const seam_service_stats *services; ///< In the order of registration.
    uint32_t service_count;
    uint64_t frames; ///< Measured since stats were enabled.
    /// One entry a frame. The next goes at `head`, so the newest is just before it.
    seam_frame_sample history[SEAM_STATS_HISTORY];
    uint32_t head;
} seam_frame_stats;

/// Stats are off at first, and then cost nothing. Turning them on or off zeroes them.
SEAM_API void seam_layers_enable_stats(seam_layers *layers, bool enabled);

/// The figures of the last frame. What they point to lasts until a service is registered or
/// unregistered.
SEAM_API const seam_frame_stats *seam_layers_stats(const seam_layers *layers);

// ---- The native host ----

/// Gives each layer a target of one device, and blends them by alpha. While only one layer can be
/// seen, its target is the frame and nothing is copied.
typedef struct seam_compositor seam_compositor;

/// The device is borrowed, and `context` may be NULL. Unmount the layers before destroying it.
SEAM_API seam_compositor *seam_compositor_create(seam_device *device, const seam_context *context,
                                                 seam_error *error);
SEAM_API void seam_compositor_destroy(seam_compositor *compositor);

/// The last failure; valid while the compositor lives.
SEAM_API const seam_error *seam_compositor_error(const seam_compositor *compositor);

/// The table to give seam_layers_mount; valid while the compositor lives.
SEAM_API const seam_layer_host *seam_compositor_host(const seam_compositor *compositor);

/// For services: the device's target behind a surface of any compositor.
SEAM_API seam_resource seam_compositor_target(seam_layer_surface surface);

/// Shows the last frame in the window, if there is one of each.
SEAM_API bool seam_compositor_present(seam_compositor *compositor);

/// Copies the last frame into `size` bytes, at least 4 a pixel: rows of R, G, B, A with alpha
/// multiplied in, top row first. Fails when nothing is drawn at this size or there are no pixels.
SEAM_API bool seam_compositor_read_pixels(seam_compositor *compositor, uint8_t *pixels,
                                          size_t size);

/// Writes the last frame as a PNG file, replacing it atomically.
SEAM_API bool seam_compositor_save_png(seam_compositor *compositor, const char *path);

SEAM_END_DECLARATIONS

#endif
