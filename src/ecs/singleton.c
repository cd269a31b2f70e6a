// What a world has one of: singletons, which it owns, and services, which it borrows.
#include "ecs/world.h"

static void *create_singleton(seam_world *world, seam_store *store, const void *value)
{
    void *singleton = seam_allocate(&world->context.allocator, 1, store->size);
    if (singleton == NULL) {
        seam_world_out_of_memory(world, store->name);
        return NULL;
    }
    if (!seam_store_construct(world, store, singleton, value)) {
        seam_free(&world->context.allocator, singleton);
        return NULL;
    }
    store->singleton = singleton;
    if (store->desc.attached != NULL) {
        store->desc.attached(store->desc.user, world, (seam_entity){0}, singleton);
    }
    return store->singleton;
}

void *seam_singleton_set(seam_world *world, const seam_type *type, const void *value)
{
    seam_store *store =
        seam_world_may_change(world, "set a singleton") ? seam_world_open_store(world, type) : NULL;
    if (store == NULL) {
        return NULL;
    }
    if (store->singleton == NULL) {
        return create_singleton(world, store, value);
    }
    return seam_store_replace(world, store, store->singleton, value) ? store->singleton : NULL;
}

void *seam_singleton_get(const seam_world *world, const seam_type *type)
{
    const seam_store *store = seam_world_find_store(world, type);
    return store != NULL ? store->singleton : NULL;
}

bool seam_store_drop_singleton(seam_world *world, seam_store *store)
{
    void *singleton = store->singleton;
    if (singleton == NULL) {
        return false;
    }
    store->singleton = NULL;
    if (store->desc.detached != NULL) {
        store->desc.detached(store->desc.user, world, (seam_entity){0}, singleton);
    }
    seam_store_destruct(world, store, singleton);
    seam_free(&world->context.allocator, singleton);
    return true;
}

bool seam_singleton_remove(seam_world *world, const seam_type *type)
{
    seam_store *store = seam_world_find_store(world, type);
    return store != NULL && seam_world_may_change(world, "remove a singleton") &&
           seam_store_drop_singleton(world, store);
}

static seam_service_entry *find_service(const seam_world *world, const seam_service *service)
{
    for (uint32_t i = 0; i < world->service_count; i++) {
        if (world->services[i].service == service) {
            return &world->services[i];
        }
    }
    return NULL;
}

bool seam_service_provide(seam_world *world, const seam_service *service, void *instance)
{
    if (!seam_world_may_change(world, "provide a service")) {
        return false;
    }
    seam_service_entry *entry = find_service(world, service);
    if (entry == NULL) {
        if (!seam_reserve(&world->context.allocator, &world->services, &world->service_capacity,
                          world->service_count + 1, sizeof *entry)) {
            return seam_world_out_of_memory(world, "a service");
        }
        entry = &world->services[world->service_count++];
    }
    *entry = (seam_service_entry){service, instance};
    return true;
}

void *seam_service_get(const seam_world *world, const seam_service *service)
{
    const seam_service_entry *entry = find_service(world, service);
    return entry != NULL ? entry->instance : NULL;
}
