// Takes a layer service through its whole life, and lists what it does wrong.
#include <seam/contract.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LAYERS = 64
};

typedef struct exam {
    const seam_service_contract_desc *desc;
    const seam_layer_service *service;
    seam_layer_surface surfaces[MOST_LAYERS];
    uint64_t next_number; ///< Of a surface, when there is no host.
    uint32_t violations;
} exam;

SEAM_PRINTF(2) static void violate(exam *test, const char *format, ...)
{
    char text[700];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    test->violations++;
    if (test->desc->report != NULL) {
        test->desc->report(test->desc->user, text);
    } else {
        seam_log(&test->desc->context.logger, SEAM_SEVERITY_ERROR, "%s", text);
    }
}

// ---- The table ----

/// Returns whether the layers can be named.
static bool check_layers(exam *test)
{
    const seam_layer_service *service = test->service;
    if (service->layers == NULL || service->layer_count == 0 ||
        service->layer_count > MOST_LAYERS) {
        violate(test, "it must declare from 1 to %d layers", MOST_LAYERS);
        return false;
    }
    bool are_named = true;
    for (uint32_t i = 0; i < service->layer_count; i++) {
        const char *name = service->layers[i].name;
        if (name == NULL || name[0] == '\0') {
            violate(test, "layer %u has no name", i);
            are_named = false;
        }
        for (uint32_t j = 0; are_named && j < i; j++) {
            if (strcmp(service->layers[j].name, name) == 0) {
                violate(test, "two layers are named \"%s\"", name);
                are_named = false;
            }
        }
    }
    return are_named;
}

/// Returns whether the service can be run.
static bool check_table(exam *test)
{
    const seam_layer_service *service = test->service;
    if (service->version != SEAM_LAYER_CONTRACT_VERSION) {
        violate(test, "its version is %u, not %d", service->version, SEAM_LAYER_CONTRACT_VERSION);
    }
    if (service->name == NULL || service->name[0] == '\0') {
        violate(test, "it has no name");
    }
    bool can_run = check_layers(test);
    const struct {
        const char *name;
        bool exists;
    } functions[] = {
        {"mount", service->mount != NULL},   {"unmount", service->unmount != NULL},
        {"resize", service->resize != NULL}, {"get_surface", service->get_surface != NULL},
        {"draw", service->draw != NULL},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(functions); i++) {
        if (!functions[i].exists) {
            violate(test, "it lacks %s", functions[i].name);
            can_run = false;
        }
    }
    return can_run;
}

// ---- Its life ----

static void check_surfaces(exam *test, bool is_mounted, const char *when)
{
    const seam_layer_service *service = test->service;
    for (uint32_t i = 0; i < service->layer_count; i++) {
        const uint64_t expected = is_mounted ? test->surfaces[i].id : 0;
        if (service->get_surface(service->self, service->layers[i].name).id != expected) {
            violate(test, "%s, get_surface(\"%s\") is not %s", when, service->layers[i].name,
                    is_mounted ? "the surface that mount gave" : "null");
        }
    }
}

static bool size_host(exam *test, const seam_layer_size *size)
{
    const seam_layer_host *host = test->desc->host;
    seam_error error = {0};
    if (host != NULL && !host->resize(host->self, size, &error)) {
        violate(test, "the host could not be sized: %s", error.message);
        return false;
    }
    return true;
}

static void check_drawing(exam *test, bool may_be_unchanged)
{
    const seam_layer_service *service = test->service;
    for (uint32_t i = 0; i < service->layer_count; i++) {
        seam_layer_report report = {.wants_stats = true};
        seam_error error = {0};
        const char *name = service->layers[i].name;
        if (!service->draw(service->self, i, &report, &error)) {
            violate(test, "drawing \"%s\" failed: %s", name, error.message);
        } else if (report.unchanged && !report.empty && !may_be_unchanged) {
            violate(test, "\"%s\" claims to be unchanged after a resize", name);
        } else if (report.empty && report.opaque) {
            violate(test, "\"%s\" claims to be both empty and opaque", name);
        }
    }
}

static void check_size(exam *test, const seam_layer_size *size)
{
    seam_error error = {0};
    if (!size_host(test, size)) {
        return;
    }
    if (!test->service->resize(test->service->self, size, &error)) {
        violate(test, "resizing to %u x %u failed: %s", size->pixel_width, size->pixel_height,
                error.message);
    } else if (size->pixel_width != 0) {
        check_drawing(test, false);
        check_drawing(test, true);
    }
}

static void live_once(exam *test, const char *when)
{
    static const seam_layer_size sizes[] = {
        {64, 48, 1, 64, 48}, {0, 0, 1, 0, 0}, {1, 1, 1, 1, 1}, {128, 96, 2, 64, 48}};
    const seam_layer_service *service = test->service;
    // Only lent for the call, so a service that keeps the array sees it change.
    seam_layer_surface lent[MOST_LAYERS];
    memcpy(lent, test->surfaces, sizeof lent);
    seam_error error = {0};
    if (!service->mount(service->self, lent, &error)) {
        violate(test, "%s failed: %s", when, error.message);
        return;
    }
    for (volatile seam_layer_surface *each = lent; each < lent + MOST_LAYERS; each++) {
        each->id = 0;
    }
    check_surfaces(test, true, when);
    if (service->get_surface(service->self, "no layer has this name").id != 0) {
        violate(test, "get_surface is not null for an undeclared layer");
    }
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        check_size(test, &sizes[i]);
    }
    check_surfaces(test, true, "after resizing");
    service->unmount(service->self);
    check_surfaces(test, false, "after unmount");
}

static void live_on_new_surfaces(exam *test, const char *when)
{
    const seam_layer_host *host = test->desc->host;
    uint32_t count = 0;
    for (; count < test->service->layer_count; count++) {
        const seam_layer_desc *desc = &test->service->layers[count];
        const seam_layer layer = {"contract", desc->name, desc->name, desc->order, desc->space};
        seam_error error = {0};
        test->surfaces[count] = host != NULL ? host->create_surface(host->self, &layer, &error)
                                             : (seam_layer_surface){++test->next_number};
        if (test->surfaces[count].id == 0) {
            violate(test, "the host could not make a surface: %s", error.message);
            break;
        }
    }
    if (count == test->service->layer_count) {
        live_once(test, when);
    }
    while (host != NULL && count > 0) {
        host->destroy_surface(host->self, test->surfaces[--count]);
    }
}

uint32_t seam_contract_check_service(const seam_service_contract_desc *desc)
{
    exam test = {desc, desc->service};
    if (desc->service == NULL) {
        violate(&test, "there is no service");
    } else if (check_table(&test) && size_host(&test, &(seam_layer_size){64, 48, 1, 64, 48})) {
        check_surfaces(&test, false, "before mount");
        live_on_new_surfaces(&test, "on the first mount");
        live_on_new_surfaces(&test, "on a second mount");
    }
    return test.violations;
}
