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

static seam_sync_page *create_page(const seam_sync *sync, uint32_t number)
{
    const size_t header_size = aligned(sizeof(seam_sync_page));
    const size_t transforms_size = sync->transform_size * SEAM_PAGE_ROWS;
    const size_t size = header_size + transforms_size * (sync->desc.interpolates ? 2 : 1) +
                        sync->record_size * SEAM_PAGE_ROWS;
    // Left unzeroed, so that a page with a few nodes touches little memory.
    seam_sync_page *page = seam_reallocate(sync->allocator, NULL, 1, size);
    if (page != NULL) {
        *page = (seam_sync_page){.number = number, .current = (char *)page + header_size};
        page->previous = page->current + (sync->desc.interpolates ? transforms_size : 0);
        page->records = page->previous + transforms_size;
    }
    return page;
}

seam_sync_row seam_sync_reserve(seam_sync *sync, seam_entity entity)
{
    const uint32_t number = seam_page_of(entity);
    if (seam_reserve(sync->allocator, &sync->busy_pages, &sync->busy_capacity, number + 1,
                     sizeof *sync->busy_pages) &&
        seam_reserve_page_slot(sync->allocator, &sync->pages, &sync->page_count,
                               &sync->page_capacity, number) &&
        sync->pages[number] == NULL) {
        sync->pages[number] = create_page(sync, number);
    }
    return seam_sync_locate(sync, entity);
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
            seam_free(sync->allocator, page);
        }
    }
    seam_free(sync->allocator, sync->pages);
    seam_free(sync->allocator, sync->busy_pages);
    seam_free(sync->allocator, sync->moves);
    seam_free(sync->allocator, sync->blended);
}
