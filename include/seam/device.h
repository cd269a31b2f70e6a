// A running renderer adapter, shared by all that draw with it: the 3D renderer, the 2D canvas, and
// the layers that hold their images. Games never include this header.
#ifndef SEAM_DEVICE_H
#define SEAM_DEVICE_H

#include <seam/render_adapter.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_device seam_device;

typedef struct seam_device_desc {
    const seam_render_adapter *adapter; ///< Required, borrowed.
    seam_context context;
    seam_jobs *jobs;             ///< Borrowed. NULL draws on the calling thread.
    const seam_surface *surface; ///< Borrowed. NULL draws off screen.
} seam_device_desc;

typedef enum seam_resource_kind {
    SEAM_RESOURCE_GEOMETRY,
    SEAM_RESOURCE_TEXTURE,
    SEAM_RESOURCE_MATERIAL,
    SEAM_RESOURCE_TARGET,
    SEAM_RESOURCE_SHADER,
    SEAM_RESOURCE_KINDS,
} seam_resource_kind;

/// Checks the adapter's table and starts it. Destroy the device after all that borrowed it.
SEAM_API seam_device *seam_device_create(const seam_device_desc *desc, seam_error *error);
SEAM_API void seam_device_destroy(seam_device *device);

/// What these return is valid while the device lives. The engine is the adapter's `self`.
SEAM_API const seam_render_adapter *seam_device_adapter(const seam_device *device);
SEAM_API void *seam_device_engine(const seam_device *device);
SEAM_API const seam_render_capabilities *seam_device_capabilities(const seam_device *device);

/// Gives an id that nobody else is using, for the adapter's `set` functions. It fails only when
/// memory has run out.
SEAM_API bool seam_device_take_id(seam_device *device, seam_resource_kind kind, seam_resource *id);

/// Gives an id back, after the adapter has freed its resource. It cannot fail.
SEAM_API void seam_device_return_id(seam_device *device, seam_resource_kind kind, seam_resource id);

SEAM_END_DECLARATIONS

#endif
