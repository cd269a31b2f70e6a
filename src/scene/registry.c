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

static bool check_registration(seam_loader *loader, const seam_registration *registration)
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
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && registration->systems[i] != NULL; i++) {
        if (registration->systems[i]->name == NULL) {
            return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT,
                                    "a system of component \"%s\" has no name", type->name);
        }
    }
    if (registration->sync != NULL && registration->sync->name == NULL) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT,
                                "the sync of component \"%s\" has no name", type->name);
    }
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
        return count == 0 || check_registration(loader, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_registration(loader, &registrations[i])) {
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

bool seam_registry_resolve(seam_loader *loader, const char *name, uint32_t *number,
                           seam_error *error)
{
    *number = seam_registry_find(loader, name);
    if (*number == 0 && loader->desc.resolve != NULL) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "component \"%s\" cannot be provided", name);
        if (!loader->desc.resolve(loader->desc.user, loader, name, error)) {
            return false;
        }
        *number = seam_registry_find(loader, name);
    }
    const size_t length = strlen(name);
    for (uint32_t i = 0; *number == 0 && i < loader->registration_count; i++) {
        if (seam_equal_ignoring_case(loader->registrations[i].type->name, name, length)) {
            *number = i + 1;
        }
    }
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
