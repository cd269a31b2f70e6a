// Which component a name in a file stands for.
#include "scene/loader.h"

#include <string.h>

uint32_t seam_registry_find(const seam_loader *loader, const char *name)
{
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        if (strcmp(loader->registrations[i].type->name, name) == 0) {
            return i + 1;
        }
    }
    return 0;
}

/// The other component that has a different system of this name, or NULL.
static const seam_type *find_rival(const seam_loader *loader, const seam_type *type,
                                   const seam_system_desc *system)
{
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        const seam_registration *other = &loader->registrations[i];
        for (uint32_t j = 0; j < SEAM_MAX_COMPONENT_SYSTEMS && other->systems[j] != NULL; j++) {
            if (other->systems[j] != system &&
                seam_same_name(other->systems[j]->name, system->name) &&
                !seam_same_name(other->type->name, type->name)) {
                return other->type;
            }
        }
    }
    return NULL;
}

static bool check_systems(seam_loader *loader, const seam_registration *registration)
{
    const char *name = registration->type->name;
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && registration->systems[i] != NULL; i++) {
        const seam_system_desc *system = registration->systems[i];
        if (system->name == NULL) {
            return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT,
                                    "a system of component \"%s\" has no name", name);
        }
        const seam_type *rival = find_rival(loader, registration->type, system);
        if (rival != NULL) {
            return seam_loader_fail(
                loader, SEAM_ERROR_DUPLICATE,
                "components \"%s\" and \"%s\" have different systems named \"%s\"; rename one",
                name, rival->name, system->name);
        }
    }
    return registration->sync == NULL || registration->sync->name != NULL ||
           seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "the sync of component \"%s\" has no name",
                            name);
}

/// A new event that is a slip of the hand away from a ready one, with its payload, was meant for
/// it.
static void warn_of_typos(const seam_loader *loader, const seam_type *type,
                          const seam_event_info *events)
{
    const seam_bus *bus = seam_world_bus(loader->world);
    for (const seam_event_info *info = events; info != NULL && info->name != NULL; info++) {
        seam_suggestion suggestion = {info->name};
        const bool is_new = seam_bus_find(bus, info->name).id == 0;
        for (seam_event ready = {1}; is_new && ready.id <= loader->ready_event_count; ready.id++) {
            if (seam_bus_event_type(bus, ready) == info->payload) {
                seam_suggestion_consider(&suggestion, seam_bus_event_name(bus, ready));
            }
        }
        if (suggestion.best != NULL && suggestion.distance <= 1) {
            seam_log(&loader->context.logger, SEAM_SEVERITY_WARNING,
                     "component \"%s\" defines the new event \"%s\"%s", type->name, info->name,
                     seam_suggestion_hint(&suggestion).text);
        }
    }
}

bool seam_registration_check(seam_loader *loader, const seam_registration *registration)
{
    const seam_type *type = registration != NULL ? registration->type : NULL;
    if (type == NULL || type->name == NULL) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT,
                                "a registration needs a `type` that has a name");
    }
    if (type != &seam_transform_type && strcmp(type->name, seam_transform_type.name) == 0) {
        return seam_loader_fail(loader, SEAM_ERROR_DUPLICATE,
                                "only seam_transform_type may be named \"%s\"", type->name);
    }
    if (!check_systems(loader, registration)) {
        return false;
    }
    warn_of_typos(loader, type, registration->emits);
    warn_of_typos(loader, type, registration->hears);
    const seam_saved_state *state = registration->saved_state;
    if (state != NULL && (state->type == NULL || state->type->name == NULL ||
                          state->capture == NULL || state->restore == NULL)) {
        return seam_loader_fail(
            loader, SEAM_ERROR_ARGUMENT,
            "the saved state of component \"%s\" needs a type that has a name, capture and restore",
            type->name);
    }
    return (seam_type_check(type, &loader->error) &&
            (state == NULL || seam_type_check(state->type, &loader->error))) ||
           seam_loader_report(loader);
}

bool seam_loader_register_all(seam_loader *loader, const seam_registration *registrations,
                              uint32_t count)
{
    if (registrations == NULL) {
        return count == 0 || seam_registration_check(loader, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!seam_registration_check(loader, &registrations[i])) {
            return false;
        }
        if (!seam_define_events(loader->world, &registrations[i])) {
            return seam_loader_world_failed(loader);
        }
    }
    if (!seam_reserve(&loader->context.allocator, &loader->registrations,
                      &loader->registration_capacity, (size_t)loader->registration_count + count,
                      sizeof *loader->registrations)) {
        return seam_loader_out_of_memory(loader);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t earlier = seam_registry_find(loader, registrations[i].type->name);
        const uint32_t index = earlier != 0 ? earlier - 1 : loader->registration_count++;
        loader->registrations[index] = registrations[i];
        loader->edition++;
    }
    return true;
}

bool seam_loader_register(seam_loader *loader, const seam_registration *registration)
{
    return seam_loader_register_all(loader, registration, 1);
}

const seam_registration *seam_loader_registrations(const seam_loader *loader, uint32_t *count)
{
    *count = loader->registration_count;
    return loader->registrations;
}

uint32_t seam_registry_match(const seam_loader *loader, const char *name)
{
    uint32_t number = seam_registry_find(loader, name);
    const size_t length = strlen(name);
    for (uint32_t i = 0; number == 0 && i < loader->registration_count; i++) {
        if (seam_equal_ignoring_case(loader->registrations[i].type->name, name, length)) {
            number = i + 1;
        }
    }
    return number;
}

bool seam_registry_resolve(seam_loader *loader, const char *name, uint32_t *number,
                           seam_error *error)
{
    if (seam_registry_find(loader, name) == 0 && loader->desc.resolve != NULL) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "component \"%s\" cannot be provided", name);
        if (!loader->desc.resolve(loader->desc.user, loader, name, error)) {
            return false;
        }
    }
    *number = seam_registry_match(loader, name);
    return true;
}

seam_hint seam_registry_hint(const seam_loader *loader, const char *name)
{
    seam_suggestion suggestion = {name};
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        seam_suggestion_consider(&suggestion, loader->registrations[i].type->name);
    }
    return seam_suggestion_hint(&suggestion);
}

static bool lists_event(const seam_event_info *events, const char *name)
{
    while (events != NULL && events->name != NULL && !seam_same_name(events->name, name)) {
        events++;
    }
    return events != NULL && events->name != NULL;
}

bool seam_loader_declares_event(const seam_loader *loader, const char *name)
{
    const seam_event event = seam_bus_find(seam_world_bus(loader->world), name);
    bool is_declared = event.id != 0 && event.id <= loader->ready_event_count;
    for (uint32_t i = 0; !is_declared && i < loader->registration_count; i++) {
        is_declared = lists_event(loader->registrations[i].emits, name) ||
                      lists_event(loader->registrations[i].hears, name);
    }
    return is_declared;
}

bool seam_loader_event_concerns_all(const seam_loader *loader, const char *name)
{
    bool concerns_all = false;
    for (uint32_t i = 0; !concerns_all && i < loader->registration_count; i++) {
        concerns_all =
            loader->registrations[i].is_unique && lists_event(loader->registrations[i].emits, name);
    }
    return concerns_all;
}
