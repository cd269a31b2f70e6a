// Layer services that are written in a script: web/src/layers/services.ts. A `handle` is the
// script's own number for one.
#include <seam/contract.h>

SEAM_API void seam_page_fill_service(seam_layer_service *service);
SEAM_API uint32_t seam_page_check_service(const seam_layer_service *service);

SEAM_IMPORT(service, mount)
bool seam_page_service_mount(void *handle, const seam_layer_surface *surfaces, seam_error *error);
SEAM_IMPORT(service, unmount) void seam_page_service_unmount(void *handle);
SEAM_IMPORT(service, resize)
bool seam_page_service_resize(void *handle, const seam_layer_size *size, seam_error *error);
SEAM_IMPORT(service, getSurface)
seam_layer_surface seam_page_service_get_surface(void *handle, const char *layer);
SEAM_IMPORT(service, draw)
bool seam_page_service_draw(void *handle, uint32_t layer, seam_layer_report *report,
                            seam_error *error);
SEAM_IMPORT(service, violate) void seam_page_service_violate(void *handle, const char *violation);

void seam_page_fill_service(seam_layer_service *service)
{
    service->version = SEAM_LAYER_CONTRACT_VERSION;
    service->mount = seam_page_service_mount;
    service->unmount = seam_page_service_unmount;
    service->resize = seam_page_service_resize;
    service->get_surface = seam_page_service_get_surface;
    service->draw = seam_page_service_draw;
}

uint32_t seam_page_check_service(const seam_layer_service *service)
{
    return seam_contract_check_service(
        &(seam_service_contract_desc){service, NULL, seam_page_service_violate, service->self});
}
