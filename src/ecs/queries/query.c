// Making and destroying queries.
#include "ecs/queries/query.h"

#include "ecs/storage/pack.h"

// ---- Compiling ----

static bool add_types(seam_world *world, seam_store_list *list, const seam_type *const *types)
{
    for (uint32_t i = 0; i < SEAM_MAX_TERMS && types[i] != NULL; i++) {
        list->items[list->count] = seam_world_open_store(world, types[i]);
        if (list->items[list->count++] == NULL) {
            return false;
        }
    }
    return true;
}

static bool add_tags(seam_world *world, seam_store_list *list, const char *const *tags)
{
    for (uint32_t i = 0; i < SEAM_MAX_TERMS && tags[i] != NULL; i++) {
        list->items[list->count] = seam_world_open_tag(world, tags[i]);
        if (list->items[list->count++] == NULL) {
            return false;
        }
    }
    return true;
}

static bool add_terms(seam_world *world, seam_query *query, const seam_term *terms)
{
    for (uint32_t i = 0; i < SEAM_MAX_TERMS && terms[i].type != NULL; i++) {
        seam_store *store = seam_world_open_store(world, terms[i].type);
        if (store == NULL) {
            return false;
        }
        query->stores[i] = store;
        query->terms[i] = terms[i];
        query->all_flags |= terms[i].flags;
        query->term_count++;
        if ((terms[i].flags & SEAM_OPTIONAL) == 0) {
            query->required.items[query->required.count++] = store;
        }
    }
    return true;
}

bool seam_query_compile(seam_world *world, const seam_query_desc *desc, seam_query *query)
{
    *query = (seam_query){.world = world};
    if (desc == NULL) {
        return true;
    }
    query->include_inactive = desc->include_inactive;
    query->skip_disabled = desc->skip_disabled;
    query->is_packed = desc->packed;
    return add_terms(world, query, desc->terms) && add_tags(world, &query->required, desc->tags) &&
           add_types(world, &query->excluded, desc->excluded) &&
           add_tags(world, &query->excluded, desc->excluded_tags) &&
           add_types(world, &query->any_of, desc->any_of);
}

// ---- Making and destroying ----

bool seam_query_list_add(seam_world *world, seam_query_list *list, seam_query *query)
{
    if (!seam_reserve(&world->context.allocator, &list->items, &list->capacity, list->count + 1,
                      sizeof(seam_query *))) {
        return seam_world_out_of_memory(world, "a query");
    }
    list->items[list->count++] = query;
    return true;
}

seam_query *seam_query_add(seam_world *world, const seam_query_desc *desc)
{
    seam_query *query = seam_allocate(&world->context.allocator, 1, sizeof *query);
    if (query == NULL) {
        seam_world_out_of_memory(world, "a query");
        return NULL;
    }
    if (!seam_query_compile(world, desc, query) ||
        !seam_query_list_add(world, &world->queries, query)) {
        seam_free(&world->context.allocator, query);
        return NULL;
    }
    query->index = world->queries.count - 1;
    return query;
}

seam_query *seam_query_create(seam_world *world, const seam_query_desc *desc)
{
    seam_query *query =
        seam_world_may_change(world, "create a query") ? seam_query_add(world, desc) : NULL;
    if (query != NULL && seam_query_needs_tracking(query) && !seam_query_start_tracking(query)) {
        seam_query_destroy(query);
        return NULL;
    }
    return query;
}

void seam_query_destroy(seam_query *query)
{
    if (query == NULL || query->destroyed ||
        (query->world->recording && !seam_world_may_change(query->world, "destroy a query"))) {
        return;
    }
    seam_world *world = query->world;
    if (query->lent) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "a system's query ends only with its system");
        return;
    }
    // Loops and hooks may be using it, so it is freed when the outermost hold ends.
    seam_world_hold(world);
    query->destroyed = true;
    query->is_packed = false;
    query->next_destroyed = world->destroyed_queries;
    world->destroyed_queries = query;
    world->structure_version++;
    seam_world_let_go(world);
}

static void free_query(seam_world *world, seam_query *query)
{
    seam_pack_release(query->pack);
    seam_free(&world->context.allocator, query->tracking);
    seam_free(&world->context.allocator, query);
}

void seam_world_free_destroyed_queries(seam_world *world)
{
    while (world->destroyed_queries != NULL) {
        seam_query *query = world->destroyed_queries;
        world->destroyed_queries = query->next_destroyed;
        seam_query *last = world->queries.items[--world->queries.count];
        last->index = query->index;
        world->queries.items[last->index] = last;
        seam_query_stop_tracking(query);
        free_query(world, query);
    }
}

void seam_world_release_queries(seam_world *world)
{
    for (uint32_t i = 0; i < world->queries.count; i++) {
        free_query(world, world->queries.items[i]);
    }
    seam_free(&world->context.allocator, world->queries.items);
    seam_free(&world->context.allocator, world->trackers.items);
    seam_world_release_loops(world);
}
