#include "fakes.h"

#include <stdio.h>
#include <string.h>

double fake_seconds;

static bool refuse(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_ARGUMENT, "it is broken");
}

static bool mount(void *self, const seam_layer_surface *surfaces, seam_error *error)
{
    static uint32_t all_mounts;
    fake_service *service = self;
    if ((service->faults & FAILS_TO_MOUNT) ||
        ((service->faults & MOUNTS_ONLY_ONCE) && service->mounts != 0)) {
        return refuse(error);
    }
    memcpy(service->surfaces, surfaces, service->table.layer_count * sizeof *surfaces);
    service->mounts++;
    service->mount_number = ++all_mounts;
    return true;
}

static void unmount(void *self)
{
    fake_service *service = self;
    service->unmounts++;
    if (!(service->faults & KEEPS_SURFACES)) {
        memset(service->surfaces, 0, sizeof service->surfaces);
    }
}

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    fake_service *service = self;
    service->size = *size;
    return !(service->faults & FAILS_WHEN_MINIMISED) || size->pixel_width != 0 || refuse(error);
}

static seam_layer_surface get_surface(void *self, const char *layer)
{
    const fake_service *service = self;
    for (uint32_t i = 0; i < service->table.layer_count; i++) {
        if (strcmp(service->layers[i].name, layer) == 0) {
            return service->surfaces[i];
        }
    }
    return service->faults & KNOWS_EVERY_NAME ? service->surfaces[0] : (seam_layer_surface){0};
}

static bool draw(void *self, uint32_t layer, seam_layer_report *report, seam_error *error)
{
    fake_service *service = self;
    service->draws++;
    service->was_asked_for_stats = report->wants_stats;
    fake_seconds += 0.002;
    report->draw_calls = 3;
    report->entities = 5;
    report->unchanged = (service->faults & NEVER_REDRAWS) != 0;
    return !(service->faults & FAILS_TO_DRAW) || refuse(error);
}

static bool takes_pointer(void *self, uint32_t layer, seam_vec2 point)
{
    return point.x < 10;
}

void fake_service_init(fake_service *service, const char *name, seam_layer_desc first,
                       seam_layer_desc second)
{
    *service = (fake_service){
        {SEAM_LAYER_CONTRACT_VERSION, name, service->layers, second.name != NULL ? 2 : 1, service,
         mount, unmount, resize, get_surface, draw, takes_pointer},
        {first, second},
    };
}

static bool resize_host(void *self, const seam_layer_size *size, seam_error *error)
{
    return true;
}

static seam_layer_surface create_surface(void *self, const seam_layer *layer, seam_error *error)
{
    fake_host *host = self;
    host->surfaces_live++;
    return (seam_layer_surface){++host->surfaces_made};
}

static void destroy_surface(void *self, seam_layer_surface surface)
{
    ((fake_host *)self)->surfaces_live--;
}

static bool compose(void *self, const seam_layer *layers, uint32_t count, bool changed,
                    seam_error *error)
{
    fake_host *host = self;
    host->composed[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        const size_t used = strlen(host->composed);
        if (!layers[i].report.empty) {
            (void)snprintf(host->composed + used, sizeof host->composed - used, "%s ",
                           layers[i].label);
        }
    }
    return true;
}

void fake_host_init(fake_host *host)
{
    *host = (fake_host){
        {SEAM_LAYER_CONTRACT_VERSION, host, resize_host, create_surface, destroy_surface, compose}};
}
