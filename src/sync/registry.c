#include "sync/registry.h"

#include <string.h>

seam_node seam_node_from_pointer(void *pointer)
{
    return (seam_node){(uintptr_t)pointer};
}

void *seam_node_pointer(seam_node node)
{
    return (void *)(uintptr_t)node.id; // NOLINT(performance-no-int-to-ptr): it was a pointer.
}

seam_registry *seam_registry_create(const seam_registry_desc *desc, seam_error *error)
{
    seam_error failure;
    if (desc == NULL || desc->attach == NULL || desc->detach == NULL) {
        seam_error_set(&failure, SEAM_ERROR_ARGUMENT, "a node registry needs attach and detach");
        seam_error_deliver(&failure, error, desc != NULL ? &desc->context.logger : NULL);
        return NULL;
    }
    seam_registry *registry = seam_allocate(&desc->context.allocator, 1, sizeof *registry);
    if (registry == NULL) {
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a node registry");
        seam_error_deliver(&failure, error, &desc->context.logger);
        return NULL;
    }
    registry->desc = *desc;
    return registry;
}

void seam_registry_destroy(seam_registry *registry)
{
    if (registry == NULL) {
        return;
    }
    seam_registry_clear(registry);
    const seam_allocator allocator = registry->desc.context.allocator;
    for (uint32_t i = 0; i < registry->page_count; i++) {
        seam_free(&allocator, registry->pages[i]);
    }
    seam_free(&allocator, registry->pages);
    seam_free(&allocator, registry);
}

// ---- Storage ----

bool seam_reserve_page_slot(const seam_allocator *allocator, void *pages_address, uint32_t *count,
                            uint32_t *capacity, uint32_t number)
{
    if (number < *count) {
        return true;
    }
    if (!seam_reserve(allocator, pages_address, capacity, (size_t)number + 1, sizeof(void *))) {
        return false;
    }
    char *pages = NULL;
    memcpy(&pages, pages_address, sizeof pages);
    memset(pages + *count * sizeof(void *), 0, (number + 1 - *count) * sizeof(void *));
    *count = number + 1;
    return true;
}

static seam_node_entry *reserve_entry(seam_registry *registry, seam_entity entity)
{
    const seam_allocator *allocator = &registry->desc.context.allocator;
    const uint32_t number = seam_page_of(entity);
    if (!seam_reserve_page_slot(allocator, &registry->pages, &registry->page_count,
                                &registry->page_capacity, number)) {
        return NULL;
    }
    if (registry->pages[number] == NULL) {
        registry->pages[number] = seam_allocate(allocator, 1, sizeof(seam_node_page));
    }
    seam_node_page *page = registry->pages[number];
    return page != NULL ? &page->entries[seam_row_of(entity)] : NULL;
}

seam_node_entry *seam_registry_entry(const seam_registry *registry, seam_entity entity)
{
    const uint32_t number = seam_page_of(entity);
    if (entity.id == 0 || number >= registry->page_count || registry->pages[number] == NULL) {
        return NULL;
    }
    seam_node_entry *entry = &registry->pages[number]->entries[seam_row_of(entity)];
    return entry->entity.id == entity.id ? entry : NULL;
}

static seam_node node_of(const seam_registry *registry, const seam_node_entry *entry)
{
    if (entry == NULL) {
        return (seam_node){0};
    }
    return registry->pages[seam_page_of(entry->entity)]->nodes[seam_row_of(entry->entity)];
}

// ---- The tree ----

static void unlink_entry(seam_node_entry *entry)
{
    if (entry->previous_sibling != NULL) {
        entry->previous_sibling->next_sibling = entry->next_sibling;
    } else if (entry->parent != NULL) {
        entry->parent->first_child = entry->next_sibling;
    }
    if (entry->next_sibling != NULL) {
        entry->next_sibling->previous_sibling = entry->previous_sibling;
    }
    entry->parent = entry->next_sibling = entry->previous_sibling = NULL;
}

static void attach(const seam_registry *registry, seam_node_entry *entry, seam_node_entry *parent)
{
    unlink_entry(entry);
    if (parent != NULL) {
        entry->parent = parent;
        entry->next_sibling = parent->first_child;
        if (parent->first_child != NULL) {
            parent->first_child->previous_sibling = entry;
        }
        parent->first_child = entry;
    }
    registry->desc.attach(registry->desc.user, node_of(registry, entry), node_of(registry, parent));
}

static void detach_leaf(seam_registry *registry, seam_node_entry *entry)
{
    const seam_node node = node_of(registry, entry);
    unlink_entry(entry);
    entry->entity = (seam_entity){0};
    registry->count--;
    registry->desc.detach(registry->desc.user, node);
}

seam_node seam_registry_ensure(seam_registry *registry, seam_entity entity, seam_entity parent,
                               seam_node_maker make, void *user)
{
    seam_node node = seam_registry_get(registry, entity);
    if (node.id != 0 || entity.id == 0) {
        return node;
    }
    seam_node_entry *entry = reserve_entry(registry, entity);
    if (entry == NULL) {
        seam_log(&registry->desc.context.logger, SEAM_SEVERITY_ERROR, "out of memory for a node");
        return node;
    }
    seam_registry_remove(registry, entry->entity);
    node = make(user, entity);
    if (node.id != 0) {
        seam_node_entry *parent_entry = seam_registry_entry(registry, parent);
        entry->entity = entity;
        registry->pages[seam_page_of(entity)]->nodes[seam_row_of(entity)] = node;
        registry->count++;
        attach(registry, entry, parent_entry);
    }
    return node;
}

bool seam_registry_reparent(seam_registry *registry, seam_entity entity, seam_entity parent)
{
    seam_node_entry *entry = seam_registry_entry(registry, entity);
    seam_node_entry *target = seam_registry_entry(registry, parent);
    if (entry == NULL) {
        return false;
    }
    for (const seam_node_entry *above = target; above != NULL; above = above->parent) {
        if (above == entry) {
            return false;
        }
    }
    if (entry->parent != target) {
        attach(registry, entry, target);
    }
    return true;
}

bool seam_registry_remove(seam_registry *registry, seam_entity entity)
{
    seam_node_entry *entry = seam_registry_entry(registry, entity);
    if (entry == NULL) {
        return false;
    }
    while (entry->first_child != NULL) {
        attach(registry, entry->first_child, NULL);
    }
    detach_leaf(registry, entry);
    return true;
}

/// Walks without recursion, as a registry that is used alone may be of any depth.
static void detach_subtree(seam_registry *registry, seam_node_entry *root)
{
    seam_node_entry *entry = root;
    while (entry != NULL) {
        while (entry->first_child != NULL) {
            entry = entry->first_child;
        }
        seam_node_entry *next = entry != root ? entry->parent : NULL;
        detach_leaf(registry, entry);
        entry = next;
    }
}

void seam_registry_clear(seam_registry *registry)
{
    seam_entity entity = {0};
    while ((entity = seam_registry_next(registry, entity)).id != 0) {
        detach_subtree(registry, seam_registry_entry(registry, entity));
    }
}

// ---- Reading ----

seam_node seam_registry_get(const seam_registry *registry, seam_entity entity)
{
    return node_of(registry, seam_registry_entry(registry, entity));
}

seam_entity seam_registry_parent(const seam_registry *registry, seam_entity entity)
{
    const seam_node_entry *entry = seam_registry_entry(registry, entity);
    return entry != NULL && entry->parent != NULL ? entry->parent->entity : (seam_entity){0};
}

uint32_t seam_registry_count(const seam_registry *registry)
{
    return registry->count;
}

seam_entity seam_registry_next(const seam_registry *registry, seam_entity entity)
{
    uint32_t row = entity.id != 0 ? seam_row_of(entity) + 1 : 0;
    for (uint32_t number = seam_page_of(entity); number < registry->page_count; number++) {
        const seam_node_page *page = registry->pages[number];
        for (; page != NULL && row < SEAM_PAGE_ROWS; row++) {
            if (page->entries[row].entity.id != 0) {
                return page->entries[row].entity;
            }
        }
        row = 0;
    }
    return (seam_entity){0};
}
