// The life of a node: made, redrawn, replaced, hidden and freed.
#include "sync/sync.h"

#include <string.h>

static seam_node node_at(const seam_sync *sync, seam_sync_row at)
{
    return sync->desc.registry->pages[at.page->number]->nodes[at.row];
}

static const void *component_of(const seam_sync *sync, seam_entity entity, const seam_type *type)
{
    return sync->desc.skip_disabled ? seam_entity_get_enabled(sync->world, entity, type)
                                    : seam_entity_get(sync->world, entity, type);
}

static seam_sync_view view_of(const seam_sync *sync, seam_entity entity, seam_sync_row at)
{
    const seam_sync_desc *desc = &sync->desc;
    seam_sync_view view = {
        .entity = entity,
        .renderable = component_of(sync, entity, desc->renderable),
        .transform = desc->transform != NULL ? component_of(sync, entity, desc->transform) : NULL,
        .state = (char *)seam_sync_record_at(sync, at) + sync->state_offset,
    };
    for (uint32_t i = 0; i < SEAM_MAX_SELECTED && desc->select[i].type != NULL; i++) {
        view.selected[i] = component_of(sync, entity, desc->select[i].type);
    }
    return view;
}

/// An earlier callback of the same run may have taken a component away.
static bool is_whole(const seam_sync *sync, const seam_sync_view *view)
{
    const seam_sync_desc *desc = &sync->desc;
    for (uint32_t i = 0; i < SEAM_MAX_SELECTED && desc->select[i].type != NULL; i++) {
        if (view->selected[i] == NULL && !desc->select[i].optional) {
            return false;
        }
    }
    return view->renderable != NULL && (view->transform != NULL || desc->transform == NULL);
}

void seam_sync_apply(const seam_sync *sync, seam_sync_row at, const void *transform)
{
    seam_sync_view view = view_of(sync, seam_sync_entry(sync, at)->entity, at);
    if (is_whole(sync, &view)) {
        view.transform = sync->desc.transform != NULL ? transform : NULL;
        sync->desc.apply(sync->desc.user, node_at(sync, at), &view);
    }
}

// ---- Freeing ----

/// Children that are going too go first, so that they are not moved to the root for nothing.
static void free_node(seam_sync *sync, seam_sync_row at)
{
    const seam_node_entry *entry = seam_sync_entry(sync, at);
    const seam_node_entry *next = NULL;
    for (const seam_node_entry *child = entry->first_child; child != NULL; child = next) {
        next = child->next_sibling;
        const seam_sync_row child_at = seam_sync_locate(sync, child->entity);
        if (seam_sync_is_live(child_at)) {
            seam_sync_mark_misplaced(sync, child->entity);
        } else if (child_at.page != NULL && seam_rows_has(&child_at.page->stale, child_at.row)) {
            free_node(sync, child_at);
        }
    }
    seam_registry_remove(sync->desc.registry, entry->entity);
    seam_sync_empty_row(sync, at);
}

void seam_sync_entity_removed(seam_system *system, seam_entity entity)
{
    const seam_sync_row at = seam_sync_locate(seam_system_state(system), entity);
    if (seam_sync_is_live(at)) {
        seam_rows_remove(&at.page->live, at.row);
        seam_rows_add(&at.page->stale, at.row);
        at.page->has_work = true;
    }
}

// ---- Making and redrawing ----

typedef struct creation {
    const seam_sync_desc *desc;
    seam_sync_view view;
} creation;

static seam_node call_create(void *user, seam_entity entity)
{
    (void)entity;
    const creation *request = user;
    return request->desc->create(request->desc->user, &request->view);
}

/// Brings the copies from `first` on up to date. Returns whether any differed.
static bool refresh_copies(const seam_sync *sync, seam_entity entity, seam_sync_row at,
                           uint32_t first)
{
    bool differed = false;
    for (uint32_t i = first; i < sync->copy_count; i++) {
        const seam_type *type = sync->copies[i].type;
        const void *copy = seam_sync_get_copy(sync, at, i);
        const void *value = component_of(sync, entity, type);
        if (copy != NULL && value != NULL ? !seam_value_equal(type, copy, value) : copy != value) {
            seam_sync_set_copy(sync, at, i, value);
            differed = true;
        }
    }
    return differed;
}

static void make_node(seam_sync *sync, seam_entity entity)
{
    const seam_sync_row at = seam_sync_reserve(sync, entity);
    if (at.page == NULL) {
        seam_log(&seam_world_context(sync->world)->logger, SEAM_SEVERITY_ERROR,
                 "out of memory for a node of \"%s\"", sync->desc.name);
        return;
    }
    if (seam_rows_has(&at.page->stale, at.row)) {
        free_node(sync, at);
    }
    *seam_sync_record_at(sync, at) = (seam_sync_record){0};
    creation request = {&sync->desc, view_of(sync, entity, at)};
    memset(request.view.state, 0, sync->desc.state_size);
    const seam_entity parent = seam_sync_node_parent(sync, entity);
    if (!is_whole(sync, &request.view) ||
        seam_registry_ensure(sync->desc.registry, entity, parent, call_create, &request).id == 0) {
        return;
    }
    seam_rows_add(&at.page->live, at.row);
    refresh_copies(sync, entity, at, 0);
    if (request.view.transform != NULL) {
        memcpy(at.page->current + at.row * sync->transform_size, request.view.transform,
               sync->transform_size);
    }
    seam_sync_mark_redrawn(at);
    seam_sync_mark_misplaced(sync, entity);
    seam_sync_mark_children(sync, entity);
}

static bool needs_new_node(const seam_sync_desc *desc, const void *before, const void *now)
{
    return !desc->keeps_node && (before == NULL || desc->needs_new_node == NULL ||
                                 desc->needs_new_node(desc->user, before, now));
}

static void look_at_entity(seam_sync *sync, seam_entity entity, const void *renderable)
{
    const seam_sync_desc *desc = &sync->desc;
    const seam_sync_row at = seam_sync_locate(sync, entity);
    if (!seam_sync_is_live(at)) {
        make_node(sync, entity);
        return;
    }
    const void *before = seam_sync_get_copy(sync, at, 0);
    const bool is_same = desc->every_frame ||
                         (before != NULL && seam_value_equal(desc->renderable, before, renderable));
    if (!is_same && needs_new_node(desc, before, renderable)) {
        free_node(sync, at);
        make_node(sync, entity);
        return;
    }
    if (refresh_copies(sync, entity, at, is_same ? 1 : 0)) {
        seam_sync_mark_redrawn(at);
    }
    if (seam_sync_record_at(sync, at)->parent.id != seam_entity_parent(sync->world, entity).id) {
        seam_sync_mark_misplaced(sync, entity);
    }
}

// ---- Inactive entities ----

static void set_inactive(const seam_sync *sync, seam_entity entity, seam_sync_row at, bool inactive)
{
    seam_rows_fill(&at.page->inactive, at.row, at.row + 1, inactive);
    at.page->has_work = true;
    seam_sync_mark_children(sync, entity);
}

/// Does a pool slot's work ahead of its first use, while its components can still be read.
static void make_node_early(seam_sync *sync, seam_entity entity)
{
    if (!seam_sync_may_run(sync)) {
        return;
    }
    sync->running = true;
    make_node(sync, entity);
    const seam_sync_row at = seam_sync_locate(sync, entity);
    if (seam_sync_is_live(at)) {
        seam_sync_apply(sync, at, at.page->current + at.row * sync->transform_size);
        seam_rows_remove(&at.page->redrawn, at.row);
    }
    sync->running = false;
}

void seam_sync_entity_parked(seam_system *system, seam_entity entity)
{
    seam_sync *sync = seam_system_state(system);
    if (!seam_sync_is_live(seam_sync_locate(sync, entity))) {
        make_node_early(sync, entity);
    }
    const seam_sync_row at = seam_sync_locate(sync, entity);
    if (seam_sync_is_live(at)) {
        set_inactive(sync, entity, at, true);
    }
}

void seam_sync_entity_resumed(seam_system *system, seam_entity entity)
{
    const seam_sync *sync = seam_system_state(system);
    const seam_sync_row at = seam_sync_locate(sync, entity);
    if (!seam_sync_is_live(at)) {
        return;
    }
    // A pool slot returns under a new id.
    seam_sync_entry(sync, at)->entity = entity;
    set_inactive(sync, entity, at, false);
    seam_rows_add(&at.page->jumped, at.row);
    at.page->has_drawing = true;
    seam_sync_mark_misplaced(sync, entity);
}

static void hide_and_show(const seam_sync *sync, seam_sync_page *page)
{
    seam_rows wrong;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        wrong.words[word] = page->inactive.words[word] ^ page->hidden.words[word];
    }
    page->hidden = page->inactive;
    SEAM_FOR_EACH_ROW (row, &wrong) {
        sync->desc.set_hidden(sync->desc.user, node_at(sync, (seam_sync_row){page, row}),
                              seam_rows_has(&page->hidden, row));
    }
}

void seam_sync_update_nodes(seam_sync *sync)
{
    for (uint32_t i = 0; i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page == NULL || !page->has_work) {
            continue;
        }
        SEAM_FOR_EACH_ROW (row, &page->stale) {
            free_node(sync, (seam_sync_row){page, row});
        }
        hide_and_show(sync, page);
    }
    seam_loop *loop = seam_query_loop(seam_system_query(sync->system));
    while (seam_loop_next_entity(loop)) {
        look_at_entity(sync, loop->entities[0], loop->values[0]);
    }
}
