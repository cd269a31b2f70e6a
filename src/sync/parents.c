// Keeping the tree of nodes in the shape of the world's hierarchy.
#include "sync/sync.h"

#include <stdlib.h>

seam_entity seam_sync_node_parent(const seam_sync *sync, seam_entity entity)
{
    const seam_entity none = {0};
    if (!sync->desc.follows_hierarchy || !sync->nests) {
        return none;
    }
    const seam_entity parent = seam_entity_parent(sync->world, entity);
    const seam_sync_row at = seam_sync_locate(sync, parent);
    const bool shows =
        parent.id != 0 && seam_sync_is_live(at) && !seam_rows_has(&at.page->inactive, at.row);
    return shows ? parent : none;
}

void seam_sync_mark_misplaced(const seam_sync *sync, seam_entity entity)
{
    const seam_sync_row at = seam_sync_locate(sync, entity);
    if (sync->desc.follows_hierarchy && seam_sync_is_live(at)) {
        seam_rows_add(&at.page->misplaced, at.row);
        at.page->has_work = true;
    }
}

void seam_sync_mark_children(const seam_sync *sync, seam_entity parent)
{
    for (seam_entity child = seam_entity_first_child(sync->world, parent); child.id != 0;
         child = seam_entity_next_sibling(sync->world, child)) {
        seam_sync_mark_misplaced(sync, child);
    }
}

void seam_sync_set_unparented(seam_sync *sync, seam_sync_row at, bool unparented)
{
    if (seam_rows_has(&at.page->unparented, at.row) != unparented) {
        seam_rows_fill(&at.page->unparented, at.row, at.row + 1, unparented);
        sync->unparented_count =
            unparented ? sync->unparented_count + 1 : sync->unparented_count - 1;
    }
}

static bool add_move(seam_sync *sync, seam_entity entity, seam_entity parent)
{
    if (!seam_reserve(sync->allocator, &sync->moves, &sync->move_capacity,
                      (size_t)sync->move_count + 1, sizeof *sync->moves)) {
        return false;
    }
    sync->moves[sync->move_count++] = (seam_sync_move){
        entity, parent, parent.id != 0 ? seam_entity_depth(sync->world, parent) + 1 : 0};
    return true;
}

/// Returns false when it must be tried again.
static bool plan_move(seam_sync *sync, seam_sync_row at)
{
    const seam_node_entry *entry = seam_sync_entry(sync, at);
    const seam_entity parent = seam_entity_parent(sync->world, entry->entity);
    const seam_entity node_parent = seam_sync_node_parent(sync, entry->entity);
    const bool unparented =
        parent.id != node_parent.id && sync->desc.transform == &seam_transform_type;

    seam_sync_record *record = seam_sync_record_at(sync, at);
    if (record->parent.id != parent.id ||
        seam_rows_has(&at.page->unparented, at.row) != unparented) {
        record->parent = parent;
        seam_sync_set_unparented(sync, at, unparented);
        seam_sync_jump(sync, at);
    }
    return entry->parent == seam_registry_entry(sync->desc.registry, node_parent) ||
           add_move(sync, entry->entity, node_parent);
}

void seam_sync_plan_moves(seam_sync *sync)
{
    for (uint32_t i = 0; i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page == NULL || !page->has_work) {
            continue;
        }
        SEAM_FOR_EACH_ROW (row, &page->misplaced) {
            // A hidden node is looked at when it returns.
            if (seam_rows_has(&page->inactive, row) ||
                plan_move(sync, (seam_sync_row){page, row})) {
                seam_rows_remove(&page->misplaced, row);
            }
        }
        page->has_work = !seam_rows_is_empty(&page->misplaced);
    }
}

static int compare_moves(const void *first, const void *second)
{
    const seam_sync_move *a = first;
    const seam_sync_move *b = second;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return (a->entity.id > b->entity.id) - (a->entity.id < b->entity.id);
}

void seam_sync_move_nodes(seam_sync *sync)
{
    // From the root down, so that no move on the way makes a loop.
    if (sync->move_count > 1) {
        qsort(sync->moves, sync->move_count, sizeof *sync->moves, compare_moves);
    }
    for (uint32_t i = 0; i < sync->move_count; i++) {
        seam_registry_reparent(sync->desc.registry, sync->moves[i].entity, sync->moves[i].parent);
    }
    sync->move_count = 0;
}
