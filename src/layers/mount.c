// Joins services to a host, and keeps them all at one size.
#include "layers/layers.h"

#include "base/internal.h"

#include <math.h>

#define HOST "the layer host"

static bool create_surfaces(seam_layers *layers, uint32_t service)
{
    const seam_layer_host *host = &layers->host;
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        if (layers->origins[i].service != service) {
            continue;
        }
        seam_layer *layer = &layers->stack[i];
        seam_error cause;
        layer->surface = host->create_surface(host->self, layer, seam_adapter_error(&cause));
        if (layer->surface.id == 0) {
            return seam_layers_blame(layers, layer->label, "get a surface", &cause);
        }
        layers->services[service].surfaces[layers->origins[i].layer] = layer->surface;
    }
    return true;
}

static bool start_service(seam_layers *layers, seam_service_entry *service)
{
    const seam_layer_service *table = &service->table;
    seam_error cause;
    service->mounted = table->mount(table->self, service->surfaces, seam_adapter_error(&cause));
    if (!service->mounted) {
        return seam_layers_blame(layers, table->name, "mount", &cause);
    }
    for (uint32_t i = 0; i < table->layer_count; i++) {
        if (table->get_surface(table->self, service->stats[i].name).id != service->surfaces[i].id) {
            return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                    "get_surface does not give the surface of \"%s\"; keep those "
                                    "that mount hands over",
                                    service->labels[i]);
        }
    }
    return true;
}

static bool resize_service(seam_layers *layers, const seam_layer_service *table)
{
    seam_error cause;
    return table->resize(table->self, &layers->size, seam_adapter_error(&cause)) ||
           seam_layers_blame(layers, table->name, "resize", &cause);
}

static bool resize_host(seam_layers *layers)
{
    seam_error cause;
    return layers->host.resize(layers->host.self, &layers->size, seam_adapter_error(&cause)) ||
           seam_layers_blame(layers, HOST, "resize", &cause);
}

bool seam_layers_mount_service(seam_layers *layers, uint32_t service)
{
    seam_service_entry *registration = &layers->services[service];
    if (!create_surfaces(layers, service) || !start_service(layers, registration) ||
        !resize_service(layers, &registration->table)) {
        seam_layers_unmount_service(layers, service);
        return false;
    }
    layers->restacked = true;
    return true;
}

void seam_layers_unmount_service(seam_layers *layers, uint32_t service)
{
    seam_service_entry *registration = &layers->services[service];
    if (registration->mounted) {
        registration->table.unmount(registration->table.self);
        registration->mounted = false;
    }
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        seam_layer *layer = &layers->stack[i];
        if (layers->origins[i].service == service && layer->surface.id != 0) {
            layers->host.destroy_surface(layers->host.self, layer->surface);
            layer->surface = (seam_layer_surface){0};
            layer->report = (seam_layer_report){.empty = true};
        }
    }
    layers->restacked = true;
}

static bool check_host(seam_layers *layers, const seam_layer_host *host)
{
    if (host != NULL && host->version != SEAM_LAYER_CONTRACT_VERSION) {
        return seam_layers_fail(layers, SEAM_ERROR_VERSION,
                                HOST " follows version %u of the layer contract, not %d",
                                host->version, SEAM_LAYER_CONTRACT_VERSION);
    }
    if (host == NULL || host->resize == NULL || host->create_surface == NULL ||
        host->destroy_surface == NULL || host->compose == NULL) {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "mounting needs a host with all its functions, such as "
                                "seam_compositor_host() gives");
    }
    return true;
}

bool seam_layers_mount(seam_layers *layers, const seam_layer_host *host)
{
    if (layers->mounted && host != NULL && host->self == layers->host.self &&
        host->compose == layers->host.compose) {
        return true;
    }
    seam_layers_unmount(layers);
    if (!check_host(layers, host)) {
        return false;
    }
    layers->host = *host;
    layers->mounted = true;
    layers->restacked = true;
    layers->sized = resize_host(layers);
    for (uint32_t i = 0; layers->sized && i < layers->service_count; i++) {
        layers->sized = seam_layers_mount_service(layers, i);
    }
    if (!layers->sized) {
        seam_layers_unmount(layers);
    }
    return layers->mounted;
}

void seam_layers_unmount(seam_layers *layers)
{
    for (uint32_t i = layers->service_count; i-- > 0;) {
        seam_layers_unmount_service(layers, i);
    }
    layers->mounted = false;
}

bool seam_layers_apply_size(seam_layers *layers)
{
    if (!layers->mounted || layers->sized) {
        return true;
    }
    layers->restacked = true;
    layers->sized = resize_host(layers);
    for (uint32_t i = 0; i < layers->service_count; i++) {
        layers->sized = resize_service(layers, &layers->services[i].table) && layers->sized;
    }
    return layers->sized;
}

bool seam_layers_resize(seam_layers *layers, uint32_t pixel_width, uint32_t pixel_height,
                        float pixel_ratio)
{
    const float ratio = pixel_ratio != 0 ? pixel_ratio : 1;
    if (!(ratio > 0) || !isfinite(ratio) || !isfinite(SEAM_MAX_TARGET_SIDE / ratio)) {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "a pixel ratio must be a finite number above 0, not %g", ratio);
    }
    if (pixel_width > SEAM_MAX_TARGET_SIDE || pixel_height > SEAM_MAX_TARGET_SIDE) {
        return seam_layers_fail(layers, SEAM_ERROR_LIMIT,
                                "%u x %u pixels is past the limit of %d a side", pixel_width,
                                pixel_height, SEAM_MAX_TARGET_SIDE);
    }
    const seam_layer_size old = layers->size;
    if (old.pixel_width != pixel_width || old.pixel_height != pixel_height ||
        old.pixel_ratio != ratio) {
        layers->size = (seam_layer_size){pixel_width, pixel_height, ratio, pixel_width / ratio,
                                         pixel_height / ratio};
        layers->sized = false;
    }
    return seam_layers_apply_size(layers);
}

seam_layer_size seam_layers_size(const seam_layers *layers)
{
    return layers->size;
}
