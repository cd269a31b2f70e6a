// Component types and tags: registering them, and the life of their values.
#include "ecs/world.h"

seam_store *seam_world_add_store(seam_world *world, seam_store_kind kind, const char *name)
{
    const seam_allocator *allocator = &world->context.allocator;
    seam_store *store = seam_allocate(allocator, 1, sizeof *store);
    char *name_copy = seam_string_copy(allocator, name);
    if (store == NULL || name_copy == NULL ||
        !seam_reserve(allocator, &world->stores, &world->store_capacity, world->store_count + 1,
                      sizeof(seam_store *))) {
        seam_free(allocator, store);
        seam_free(allocator, name_copy);
        seam_world_out_of_memory(world, "a component type or tag");
        return NULL;
    }
    store->kind = kind;
    store->values = (seam_arena){*allocator, .prefaults = true};
    store->name = name_copy;
    store->name_hash = seam_hash_text(name, strlen(name));
    store->plain = true;
    store->order = world->store_count;
    world->stores[world->store_count++] = store;
    return store;
}

void seam_store_destroy(seam_world *world, seam_store *store)
{
    const seam_allocator *allocator = &world->context.allocator;
    seam_free(allocator, store->columns);
    seam_free(allocator, store->name);
    seam_free(allocator, store->change_watchers.items);
    seam_free(allocator, store->spare);
    seam_free(allocator, store);
}

static seam_store *look_up(const seam_world *world, const seam_index_map *map, seam_index_key key)
{
    const uint32_t found = seam_index_map_get(map, key);
    return found != 0 ? world->stores[found - 1] : NULL;
}

/// Makes a store that `by_name` can find, or nothing.
static seam_store *add_named_store(seam_world *world, seam_store_kind kind, const char *name,
                                   seam_index_map *by_name)
{
    seam_store *store = seam_world_add_store(world, kind, name);
    if (store != NULL && !seam_index_map_put(by_name, seam_text_key(store->name), store->order + 1,
                                             &world->context.allocator)) {
        seam_store_destroy(world, world->stores[--world->store_count]);
        seam_world_out_of_memory(world, "a component type or tag");
        return NULL;
    }
    return store;
}

seam_store *seam_world_find_tag(const seam_world *world, const char *tag)
{
    return tag != NULL ? look_up(world, &world->stores_by_tag, seam_text_key(tag)) : NULL;
}

seam_store *seam_world_open_tag(seam_world *world, const char *tag)
{
    if (tag == NULL) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "a tag cannot be NULL");
        return NULL;
    }
    seam_store *store = seam_world_find_tag(world, tag);
    return store != NULL ? store
                         : add_named_store(world, SEAM_STORE_TAG, tag, &world->stores_by_tag);
}

static seam_index_key type_key(const seam_type *type)
{
    return (seam_index_key){(uintptr_t)type, 0};
}

seam_store *seam_world_find_uncached_store(const seam_world *world, const seam_type *type)
{
    return look_up(world, &world->stores_by_type, type_key(type));
}

const seam_type *seam_component_find(const seam_world *world, const char *name)
{
    const seam_store *store =
        name != NULL ? look_up(world, &world->stores_by_name, seam_text_key(name)) : NULL;
    return store != NULL ? store->desc.type : NULL;
}

void seam_world_yield_name(const seam_world *world, const seam_type *type)
{
    seam_store *store = seam_world_find_uncached_store(world, type);
    if (store != NULL) {
        store->yields_name = true;
    }
}

static bool check_new_type(seam_world *world, const seam_type *type)
{
    const seam_store *rival = look_up(world, &world->stores_by_name, seam_text_key(type->name));
    if (rival != NULL && (!rival->yields_name || seam_store_holds_values(rival))) {
        return seam_world_fail(
            world, SEAM_ERROR_DUPLICATE,
            "two seam_types are named \"%s\"; if one is a ready component, rename yours. A static "
            "table in a header makes one for each file, so define it once and declare it extern",
            type->name);
    }
    seam_error mistake;
    return seam_type_check(type, &mistake) ||
           seam_world_fail(world, mistake.code, "%s", mistake.message);
}

static seam_store *add_component_store(seam_world *world, const seam_type *type)
{
    const seam_allocator *allocator = &world->context.allocator;
    if (!seam_index_map_put(&world->stores_by_type, type_key(type), world->store_count + 1,
                            allocator)) {
        seam_world_out_of_memory(world, "a component type");
        return NULL;
    }
    seam_store *store =
        add_named_store(world, SEAM_STORE_COMPONENT, type->name, &world->stores_by_name);
    if (store == NULL) {
        seam_index_map_remove(&world->stores_by_type, type_key(type));
        return NULL;
    }
    store->desc.type = type;
    store->size = type->size;
    store->owns_memory = seam_type_owns_memory(type);
    store->plain = !store->owns_memory;

    if (world->stores_by_type.count <= SEAM_TYPE_CACHE_SIZE / 2) {
        world->type_cache[seam_world_cache_index(world, type)] = (seam_cached_type){type, store};
    }
    return store;
}

seam_store *seam_world_open_store(seam_world *world, const seam_type *type)
{
    if (type == NULL || type->name == NULL) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "a component needs a type with a name");
        return NULL;
    }
    seam_store *store = seam_world_find_store(world, type);
    if (store != NULL || !check_new_type(world, type)) {
        return store;
    }
    return add_component_store(world, type);
}

bool seam_store_holds_values(const seam_store *store)
{
    for (uint32_t i = 0; i < store->page_count; i++) {
        const seam_column *column = store->columns[i];
        if (column != NULL && !seam_column_is_empty(column)) {
            return true;
        }
    }
    return store->singleton != NULL;
}

static bool same_hooks(const seam_component_desc *a, const seam_component_desc *b)
{
    return a->user == b->user && a->construct == b->construct && a->destruct == b->destruct &&
           a->attached == b->attached && a->detached == b->detached;
}

bool seam_component_register(seam_world *world, const seam_component_desc *desc)
{
    if (!seam_world_may_change(world, "register a component")) {
        return false;
    }
    seam_store *store = seam_world_open_store(world, desc != NULL ? desc->type : NULL);
    if (store == NULL || desc == NULL || same_hooks(&store->desc, desc)) {
        return store != NULL;
    }
    if (seam_store_holds_values(store)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "the hooks of \"%s\" cannot change while values of it exist",
                               store->name);
    }
    store->desc = *desc;
    seam_store_stop_being_plain(world, store);
    return true;
}

void seam_store_stop_being_plain(seam_world *world, seam_store *store)
{
    for (uint32_t i = 0; store->plain && i < store->page_count; i++) {
        if (store->columns[i] != NULL) {
            world->pages[store->first_page + i]->plain = false;
        }
    }
    store->plain = false;
}

bool seam_store_construct(seam_world *world, const seam_store *store, void *value,
                          const void *source)
{
    const seam_component_desc *desc = &store->desc;
    const seam_allocator *allocator = &world->context.allocator;
    if (store->kind != SEAM_STORE_COMPONENT) {
        return true;
    }
    if (source != NULL && !store->owns_memory) {
        seam_copy_bytes(value, source, store->size);
    } else if (!seam_value_copy(desc->type, value, source, allocator)) {
        return seam_world_out_of_memory(world, store->name);
    }
    if (desc->construct != NULL && !desc->construct(desc->user, value)) {
        seam_value_release(desc->type, value, allocator);
        return seam_world_fail(world, SEAM_ERROR_UNAVAILABLE, "the construct hook of \"%s\" failed",
                               store->name);
    }
    return true;
}

void seam_store_destruct(seam_world *world, const seam_store *store, void *value)
{
    if (store->desc.destruct != NULL) {
        store->desc.destruct(store->desc.user, value);
    }
    if (store->owns_memory) {
        seam_value_release(store->desc.type, value, &world->context.allocator);
    }
}

bool seam_store_replace(seam_world *world, seam_store *store, void *value, const void *source)
{
    if (source == value) {
        return true;
    }
    if (!store->owns_memory && store->desc.construct == NULL && store->desc.destruct == NULL) {
        return seam_store_construct(world, store, value, source);
    }
    if (store->spare == NULL) {
        store->spare = seam_allocate(&world->context.allocator, 1, store->size);
    }
    if (store->spare == NULL) {
        return seam_world_out_of_memory(world, store->name);
    }
    if (!seam_store_construct(world, store, store->spare, source)) {
        return false;
    }
    seam_store_destruct(world, store, value);
    memcpy(value, store->spare, store->size);
    return true;
}
