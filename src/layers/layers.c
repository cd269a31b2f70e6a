// The manager's services, and the stack of their layers.
#include "layers/layers.h"

#include "base/internal.h"

#include <stdio.h>
#include <string.h>

bool seam_layers_fail(seam_layers *layers, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&layers->error, code, format, arguments);
    va_end(arguments);
    seam_log_error(&layers->desc.context.logger, &layers->error);
    return false;
}

bool seam_layers_blame(seam_layers *layers, const char *who, const char *action,
                       const seam_error *cause)
{
    return seam_layers_fail(layers, cause->code, "%s could not %s: %s", who, action,
                            cause->message);
}

static double read_system_clock(void *user)
{
    (void)user;
    return seam_seconds();
}

seam_layers *seam_layers_create(const seam_layers_desc *desc, seam_error *error)
{
    const seam_layers_desc given = desc != NULL ? *desc : (seam_layers_desc){0};
    seam_layers *layers = seam_allocate(&given.context.allocator, 1, sizeof *layers);
    if (layers == NULL) {
        seam_error failure;
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a layer manager");
        seam_error_deliver(&failure, error, &given.context.logger);
        return NULL;
    }
    layers->desc = given;
    layers->desc.clock = given.clock != NULL ? given.clock : read_system_clock;
    seam_layers_resize(layers, 1280, 720, 1);
    return layers;
}

static void release_registration(seam_service_entry *registration, const seam_allocator *allocator)
{
    for (uint32_t i = 0; registration->labels != NULL && i < registration->table.layer_count; i++) {
        seam_free(allocator, registration->labels[i]);
    }
    seam_free(allocator, registration->table.name);
    seam_free(allocator, registration->labels);
    seam_free(allocator, registration->surfaces);
    seam_free(allocator, registration->stats);
}

void seam_layers_destroy(seam_layers *layers)
{
    if (layers == NULL) {
        return;
    }
    seam_layers_unmount(layers);
    const seam_allocator allocator = layers->desc.context.allocator;
    for (uint32_t i = 0; i < layers->service_count; i++) {
        release_registration(&layers->services[i], &allocator);
    }
    seam_free(&allocator, layers->services);
    seam_free(&allocator, layers->service_stats);
    seam_free(&allocator, layers->stack);
    seam_free(&allocator, layers->origins);
    seam_free(&allocator, layers);
}

const seam_error *seam_layers_error(const seam_layers *layers)
{
    return &layers->error;
}

// ---- Registering ----

/// Its index, or the number of services when there is none.
static uint32_t find_service(const seam_layers *layers, const char *name)
{
    for (uint32_t i = 0; name != NULL && i < layers->service_count; i++) {
        if (strcmp(layers->services[i].table.name, name) == 0) {
            return i;
        }
    }
    return layers->service_count;
}

static const char *missing_function(const seam_layer_service *service)
{
    if (service->mount == NULL) {
        return "mount";
    }
    if (service->unmount == NULL) {
        return "unmount";
    }
    if (service->resize == NULL) {
        return "resize";
    }
    if (service->get_surface == NULL) {
        return "get_surface";
    }
    return service->draw == NULL ? "draw" : NULL;
}

static bool check_layer_names(seam_layers *layers, const seam_layer_service *service)
{
    for (uint32_t i = 0; i < service->layer_count; i++) {
        const char *name = service->layers[i].name;
        if (name == NULL || name[0] == '\0') {
            return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                    "layer %u of \"%s\" has no name; give it one, such as \"hud\"",
                                    i, service->name);
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(service->layers[earlier].name, name) == 0) {
                return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                        "\"%s\" declares the layer \"%s\" twice; rename one",
                                        service->name, name);
            }
        }
    }
    return true;
}

static bool check_service(seam_layers *layers, const seam_layer_service *service)
{
    if (service == NULL || service->name == NULL || service->name[0] == '\0') {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "a layer service needs a name, such as \"renderer:canvas\"");
    }
    const char *name = service->name;
    if (find_service(layers, name) < layers->service_count) {
        return seam_layers_fail(layers, SEAM_ERROR_DUPLICATE,
                                "\"%s\" is already registered; unregister it first, or give the "
                                "new service another name",
                                name);
    }
    if (service->layers == NULL || service->layer_count == 0) {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "\"%s\" has no layers; declare at least one in its table", name);
    }
    if (service->version != SEAM_LAYER_CONTRACT_VERSION) {
        return seam_layers_fail(layers, SEAM_ERROR_VERSION,
                                "\"%s\" follows version %u of the layer contract, not %d; rebuild "
                                "it with SEAM_LAYER_CONTRACT_VERSION as its version",
                                name, service->version, SEAM_LAYER_CONTRACT_VERSION);
    }
    const char *missing = missing_function(service);
    if (missing != NULL) {
        return seam_layers_fail(layers, SEAM_ERROR_ARGUMENT,
                                "\"%s\" has no %s function; only takes_pointer is optional", name,
                                missing);
    }
    return check_layer_names(layers, service);
}

static bool make_room(seam_layers *layers, uint32_t new_layers)
{
    const seam_allocator *allocator = &layers->desc.context.allocator;
    const size_t services = (size_t)layers->service_count + 1;
    const size_t stacked = (size_t)layers->layer_count + new_layers;
    return seam_reserve(allocator, &layers->services, &layers->service_capacity, services,
                        sizeof *layers->services) &&
           seam_reserve(allocator, &layers->service_stats, &layers->service_stats_capacity,
                        services, sizeof *layers->service_stats) &&
           seam_reserve(allocator, &layers->stack, &layers->stack_capacity, stacked,
                        sizeof *layers->stack) &&
           seam_reserve(allocator, &layers->origins, &layers->origin_capacity, stacked,
                        sizeof *layers->origins);
}

static bool copy_service(const seam_layer_service *service, const seam_allocator *allocator,
                         seam_service_entry *copy)
{
    const uint32_t count = service->layer_count;
    copy->table = *service;
    copy->table.layers = NULL;
    copy->table.name = seam_string_copy(allocator, service->name);
    copy->labels = seam_allocate(allocator, count, sizeof *copy->labels);
    copy->surfaces = seam_allocate(allocator, count, sizeof *copy->surfaces);
    copy->stats = seam_allocate(allocator, count, sizeof *copy->stats);
    if (copy->table.name == NULL || copy->labels == NULL || copy->surfaces == NULL ||
        copy->stats == NULL) {
        return false;
    }
    const size_t prefix = strlen(service->name) + 1;
    for (uint32_t i = 0; i < count; i++) {
        const seam_layer_desc *layer = &service->layers[i];
        const size_t size = prefix + strlen(layer->name) + 1;
        copy->labels[i] = seam_allocate(allocator, size, 1);
        if (copy->labels[i] == NULL) {
            return false;
        }
        snprintf(copy->labels[i], size, "%s:%s", service->name, layer->name);
        copy->stats[i] = (seam_layer_stats){copy->labels[i] + prefix, layer->order, layer->space};
    }
    return true;
}

static seam_layer_scope resolve_scope(const seam_layer_desc *layer)
{
    if (layer->scope != SEAM_SCOPE_DEFAULT) {
        return layer->scope;
    }
    return layer->space == SEAM_LAYER_WORLD ? SEAM_SCOPE_VIEWPORT : SEAM_SCOPE_GLOBAL;
}

static void stack_layer(seam_layers *layers, seam_layer_origin origin, const seam_layer_desc *desc)
{
    uint32_t place = layers->layer_count++;
    for (; place > 0 && layers->stack[place - 1].order > desc->order; place--) {
        layers->stack[place] = layers->stack[place - 1];
        layers->origins[place] = layers->origins[place - 1];
    }
    const seam_service_entry *owner = &layers->services[origin.service];
    layers->origins[place] = origin;
    layers->stack[place] = (seam_layer){
        .service = owner->table.name,
        .name = owner->stats[origin.layer].name,
        .label = owner->labels[origin.layer],
        .order = desc->order,
        .space = desc->space,
        .scope = resolve_scope(desc),
        .report.empty = true,
    };
    if (place > 0 && layers->stack[place - 1].order == desc->order) {
        seam_log(&layers->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "the layers \"%s\" and \"%s\" both have order %d, so the first goes behind; give "
                 "them different orders",
                 layers->stack[place - 1].label, layers->stack[place].label, desc->order);
    }
}

static void remove_service(seam_layers *layers, uint32_t service)
{
    seam_layers_unmount_service(layers, service);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        seam_layer_origin origin = layers->origins[i];
        if (origin.service != service) {
            origin.service -= origin.service > service;
            layers->origins[kept] = origin;
            layers->stack[kept++] = layers->stack[i];
        }
    }
    layers->layer_count = kept;
    release_registration(&layers->services[service], &layers->desc.context.allocator);
    layers->service_count--;
    memmove(&layers->services[service], &layers->services[service + 1],
            (layers->service_count - service) * sizeof *layers->services);
    seam_layers_sum_stats(layers);
}

bool seam_layers_register(seam_layers *layers, const seam_layer_service *service)
{
    if (!check_service(layers, service)) {
        return false;
    }
    seam_service_entry registration = {0};
    if (!make_room(layers, service->layer_count) ||
        !copy_service(service, &layers->desc.context.allocator, &registration)) {
        release_registration(&registration, &layers->desc.context.allocator);
        // Making room may have moved what the stats point to.
        seam_layers_sum_stats(layers);
        return seam_layers_fail(layers, SEAM_ERROR_MEMORY, "out of memory registering \"%s\"",
                                service->name);
    }
    const uint32_t index = layers->service_count++;
    layers->services[index] = registration;
    for (uint32_t i = 0; i < service->layer_count; i++) {
        stack_layer(layers, (seam_layer_origin){index, i}, &service->layers[i]);
    }
    seam_layers_sum_stats(layers);
    if (layers->mounted && !seam_layers_mount_service(layers, index)) {
        remove_service(layers, index);
        return false;
    }
    return true;
}

void seam_layers_unregister(seam_layers *layers, const char *service)
{
    const uint32_t index = find_service(layers, service);
    if (index < layers->service_count) {
        remove_service(layers, index);
    }
}

// ---- Finding layers ----

const seam_layer *seam_layers_list(const seam_layers *layers, uint32_t *count)
{
    *count = layers->layer_count;
    return layers->stack;
}

const seam_layer *seam_layers_find(seam_layers *layers, const char *service, const char *layer)
{
    const uint32_t index = find_service(layers, service);
    if (index == layers->service_count) {
        seam_layers_fail(layers, SEAM_ERROR_NOT_FOUND,
                         "there is no layer service \"%s\"; register it first",
                         service != NULL ? service : "");
        return NULL;
    }
    seam_suggestion suggestion = {.written = layer != NULL ? layer : ""};
    for (uint32_t i = 0; i < layers->layer_count; i++) {
        if (layers->origins[i].service != index) {
            continue;
        }
        if (strcmp(layers->stack[i].name, suggestion.written) == 0) {
            return &layers->stack[i];
        }
        seam_suggestion_consider(&suggestion, layers->stack[i].name);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    seam_layers_fail(layers, SEAM_ERROR_NOT_FOUND, "\"%s\" has no layer \"%s\"%s", service,
                     suggestion.written,
                     hint.text[0] != '\0' ? hint.text : "; declare it in the service's table");
    return NULL;
}

const seam_layer *seam_layers_pick(const seam_layers *layers, seam_vec2 point)
{
    const bool is_inside = point.x >= 0 && point.x < layers->size.width && point.y >= 0 &&
                           point.y < layers->size.height;
    for (uint32_t i = layers->layer_count; layers->mounted && is_inside && i-- > 0;) {
        const seam_layer_origin origin = layers->origins[i];
        const seam_layer_service *service = &layers->services[origin.service].table;
        if (layers->stack[i].space == SEAM_LAYER_WORLD ||
            (service->takes_pointer != NULL &&
             service->takes_pointer(service->self, origin.layer, point))) {
            return &layers->stack[i];
        }
    }
    return NULL;
}
