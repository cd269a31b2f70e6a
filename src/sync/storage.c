// A sync's pages, and the copies of component values that tell a real change from a mere write.
#include "reflect/internal.h"
#include "sync/sync.h"

#include <stdalign.h>

static size_t aligned(size_t size)
{
    const size_t alignment = alignof(max_align_t);
    return (size + alignment - 1) / alignment * alignment;
}

static void add_copy(seam_sync *sync, const seam_type *type)
{
    if (!sync->desc.every_frame) {
        sync->copies[sync->copy_count++] = (seam_sync_copy){type, sync->record_size};
        sync->record_size += aligned(type->size);
    }
}

bool seam_sync_lay_out(seam_sync *sync)
{
    const seam_sync_desc *desc = &sync->desc;
    sync->record_size = aligned(sizeof(seam_sync_record));
    add_copy(sync, desc->renderable);
    for (uint32_t i = 0; i < SEAM_MAX_SELECTED && desc->select[i].type != NULL; i++) {
        if (desc->select[i].redraws) {
            add_copy(sync, desc->select[i].type);
        }
    }
    sync->state_offset = sync->record_size;
    sync->record_size += aligned(desc->state_size);
    sync->transform_size = desc->transform != NULL ? desc->transform->size : 0;
    sync->blended = seam_allocate(sync->allocator, 64, sync->transform_size + 1);
    return sync->blended != NULL;
}

static bool reserve_transforms(const seam_sync *sync, seam_sync_row at)
{
    seam_sync_page *page = at.page;
    if (at.row < page->transform_count) {
        return true;
    }
    const uint32_t count = at.row < 64 ? 64 : SEAM_PAGE_ROWS;
    const size_t size = count * sync->transform_size;
    char *current =
        seam_reallocate(sync->allocator, NULL, sync->desc.interpolates ? 2 : 1, size + 1);
    if (current == NULL) {
        return false;
    }
    char *previous = current + (sync->desc.interpolates ? size : 0);
    if (page->current != NULL) {
        memcpy(current, page->current, page->transform_count * sync->transform_size);
        memcpy(previous, page->previous, page->transform_count * sync->transform_size);
        seam_free(sync->allocator, page->current);
    }
    page->current = current;
    page->previous = previous;
    page->transform_count = count;
    return true;
}

/// Records never move, since a node may be the address of its state.
static bool reserve_record(const seam_sync *sync, seam_sync_row at)
{
    char **records = &at.page->records[at.row / 64];
    if (*records == NULL) {
        *records = seam_reallocate(sync->allocator, NULL, 64, sync->record_size);
    }
    return *records != NULL;
}

static seam_sync_page *open_page(seam_sync *sync, uint32_t number)
{
    if (!seam_reserve(sync->allocator, &sync->busy_pages, &sync->busy_capacity, number + 1,
                      sizeof *sync->busy_pages) ||
        !seam_reserve_page_slot(sync->allocator, &sync->pages, &sync->page_count,
                                &sync->page_capacity, number)) {
        return NULL;
    }
    seam_sync_page **page = &sync->pages[number];
    if (*page == NULL && (*page = seam_allocate(sync->allocator, 1, sizeof **page)) != NULL) {
        (*page)->number = number;
    }
    return *page;
}

seam_sync_row seam_sync_reserve(seam_sync *sync, seam_entity entity)
{
    const seam_sync_row at = {open_page(sync, seam_page_of(entity)), seam_row_of(entity)};
    const bool has_room =
        at.page != NULL && reserve_transforms(sync, at) && reserve_record(sync, at);
    return has_room ? at : (seam_sync_row){0};
}

static void *copy_address(const seam_sync *sync, seam_sync_row at, uint32_t index)
{
    return (char *)seam_sync_record_at(sync, at) + sync->copies[index].offset;
}

const void *seam_sync_get_copy(const seam_sync *sync, seam_sync_row at, uint32_t index)
{
    const bool exists = (seam_sync_record_at(sync, at)->has_copies >> index & 1) != 0;
    return exists ? copy_address(sync, at, index) : NULL;
}

void seam_sync_set_copy(const seam_sync *sync, seam_sync_row at, uint32_t index, const void *value)
{
    seam_sync_record *record = seam_sync_record_at(sync, at);
    const seam_type *type = sync->copies[index].type;
    void *copy = copy_address(sync, at, index);
    if (seam_sync_get_copy(sync, at, index) != NULL) {
        if (value != NULL && type->field_count != 0 &&
            seam_value_update(type, copy, value, sync->allocator)) {
            return;
        }
        seam_value_release(type, copy, sync->allocator);
        record->has_copies &= ~(1U << index);
    }
    if (value != NULL && seam_value_copy(type, copy, value, sync->allocator)) {
        record->has_copies |= 1U << index;
    }
}

void seam_sync_empty_row(seam_sync *sync, seam_sync_row at)
{
    for (uint32_t i = 0; i < sync->copy_count; i++) {
        seam_sync_set_copy(sync, at, i, NULL);
    }
    seam_sync_set_unparented(sync, at, false);
    seam_sync_page *page = at.page;
    seam_rows *const sets[] = {&page->live,    &page->stale,     &page->inactive,
                               &page->hidden,  &page->misplaced, &page->jumped,
                               &page->redrawn, &page->moved,     &page->interpolated};
    for (uint32_t i = 0; i < SEAM_COUNT(sets); i++) {
        seam_rows_remove(sets[i], at.row);
    }
}

static void empty_rows(seam_sync *sync, seam_sync_page *page, const seam_rows *rows)
{
    SEAM_FOR_EACH_ROW (row, rows) {
        seam_sync_empty_row(sync, (seam_sync_row){page, row});
    }
}

void seam_sync_release_storage(seam_sync *sync)
{
    for (uint32_t i = 0; i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page != NULL) {
            empty_rows(sync, page, &page->live);
            empty_rows(sync, page, &page->stale);
            for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
                seam_free(sync->allocator, page->records[word]);
            }
            seam_free(sync->allocator, page->current);
            seam_free(sync->allocator, page);
        }
    }
    seam_free(sync->allocator, sync->pages);
    seam_free(sync->allocator, sync->busy_pages);
    seam_free(sync->allocator, sync->moves);
    seam_free(sync->allocator, sync->blended);
}
