// What the renderer and the compositor need of a device, besides what any service may use.
#ifndef SEAM_LAYERS_INTERNAL_H
#define SEAM_LAYERS_INTERNAL_H

#include <seam/device.h>

seam_jobs *seam_device_jobs(const seam_device *device);

/// Each makes a resource under a new id. On failure it returns false and fills `error`.
bool seam_device_add_geometry(seam_device *device, const seam_geometry_data *data,
                              seam_resource *id, seam_error *error);
bool seam_device_add_material(seam_device *device, const seam_material_data *data,
                              seam_resource *id, seam_error *error);
bool seam_device_add_texture(seam_device *device, const seam_texture_data *data, seam_resource *id,
                             seam_error *error);
bool seam_device_add_shader(seam_device *device, const seam_shader_program *program,
                            seam_resource *id, seam_error *error);
bool seam_device_add_target(seam_device *device, uint32_t width, uint32_t height, seam_resource *id,
                            seam_error *error);

/// Frees a resource, and gives its id back.
void seam_device_remove(seam_device *device, seam_resource_kind kind, seam_resource id);

/// The last frame of a renderer or a compositor.
typedef struct seam_device_frame {
    seam_device *device;
    bool is_drawn; ///< At this size. Otherwise `target` means nothing.
    seam_resource target;
    uint32_t width, height;
} seam_device_frame;

/// Each does as the renderer's function of that name. On failure it fills `error`, and logs
/// nothing.
bool seam_device_present(seam_device_frame frame, seam_error *error);
bool seam_device_read_pixels(seam_device_frame frame, uint8_t *pixels, size_t size,
                             seam_error *error);
bool seam_device_save_png(seam_device_frame frame, const char *path, seam_error *error);

#endif
