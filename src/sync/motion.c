// Noticing that transforms changed, and keeping those of the last two steps.
#include "sync/sync.h"

#include <string.h>

/// Takes the transforms of the rows in `wanted`, which are in the word of `first` and not before
/// it. `size` is a constant where this is called for Transform, which makes the copies a few moves.
static SEAM_ALWAYS_INLINE void take_transforms(seam_sync_row first, uint64_t wanted,
                                               const char *transforms, size_t size,
                                               bool interpolates)
{
    seam_sync_page *page = first.page;
    const uint32_t word = first.row / 64;
    char *current = page->current;
    char *previous = page->previous;
    const bool is_streak = wanted == UINT64_MAX;
    uint64_t changed = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const size_t row = word * 64 + (uint32_t)__builtin_ctzll(wanted);
        const char *transform = transforms + (row - first.row) * size;
        if (is_streak) {
            seam_prefetch_ahead(transform);
            seam_prefetch_ahead(current + row * size);
        }
        if (memcmp(current + row * size, transform, size) == 0) {
            continue;
        }
        if (interpolates) {
            memcpy(previous + row * size, current + row * size, size);
        }
        memcpy(current + row * size, transform, size);
        changed |= wanted & -wanted;
    }
    if (interpolates) {
        page->interpolated.words[word] |= changed;
    } else {
        page->interpolated.words[word] &= ~changed;
        page->moved.words[word] |= changed;
    }
    page->has_drawing |= changed != 0;
}

static void read_one(const seam_sync *sync, seam_sync_row at, bool interpolates)
{
    const seam_entity entity = seam_sync_entry(sync, at)->entity;
    const void *transform = seam_entity_get(sync->world, entity, sync->desc.transform);
    if (transform == NULL) {
        return;
    }
    seam_transform world_pose;
    if (seam_rows_has(&at.page->unparented, at.row)) {
        world_pose = seam_entity_world_pose(sync->world, entity);
        transform = &world_pose;
    }
    take_transforms(at, seam_row_bits(at.row, 1), transform, sync->transform_size, interpolates);
}

void seam_sync_jump(const seam_sync *sync, seam_sync_row at)
{
    if (sync->desc.transform != NULL) {
        seam_rows_add(&at.page->jumped, at.row);
        at.page->has_drawing = true;
        read_one(sync, at, false);
    }
}

static SEAM_ALWAYS_INLINE void take_words(seam_sync_page *page, const seam_sync_span *span,
                                          size_t size, bool interpolates)
{
    for (uint32_t done = 0; done < span->count;) {
        const uint32_t row = span->first + done;
        const uint32_t in_word = 64 - row % 64;
        const uint32_t count = span->count - done < in_word ? span->count - done : in_word;
        const uint64_t shown = page->live.words[row / 64] & ~page->unparented.words[row / 64];
        take_transforms((seam_sync_row){page, row}, shown & seam_row_bits(row, count),
                        span->transforms + done * size, size, interpolates);
        done += count;
    }
}

static SEAM_ALWAYS_INLINE void take_span(const seam_sync *sync, seam_sync_page *page,
                                         const seam_sync_span *span, bool interpolates)
{
    if (sync->transform_size == sizeof(seam_transform)) {
        take_words(page, span, sizeof(seam_transform), interpolates);
    } else {
        take_words(page, span, sync->transform_size, interpolates);
    }
}

void seam_sync_read_spans(const seam_sync *sync, seam_sync_page *page, bool interpolates)
{
    for (uint32_t i = 0; i < page->unread_count; i++) {
        take_span(sync, page, &page->unread[i], interpolates);
    }
    page->unread_count = 0;
}

static void leave_unread(seam_sync *sync, seam_sync_page *page, seam_sync_span span)
{
    if (page->unread_count == 0) {
        sync->busy_pages[sync->busy_count++] = page;
    }
    page->unread[page->unread_count++] = span;
}

typedef struct short_span {
    seam_sync_page *page;
    seam_sync_span span;
} short_span;

static void take_short_spans(const seam_sync *sync, const short_span *spans, uint32_t count,
                             bool interpolates)
{
    for (uint32_t i = 0; i < count; i++) {
        take_span(sync, spans[i].page, &spans[i].span, interpolates);
    }
}

static SEAM_ALWAYS_INLINE void prefetch_span(const seam_sync *sync, seam_sync_row at,
                                             const char *transforms)
{
    const size_t last_byte = sync->transform_size - 1;
    if (seam_sync_is_live(at)) {
        const char *copy = at.page->current + at.row * sync->transform_size;
        __builtin_prefetch(copy);
        __builtin_prefetch(copy + last_byte);
        __builtin_prefetch(transforms);
        __builtin_prefetch(transforms + last_byte);
        __builtin_prefetch(&sync->desc.registry->pages[at.page->number]->nodes[at.row]);
    }
}

/// Scattered changes each wait on memory. They are gathered first, so that the waits overlap.
static void read_changed(seam_sync *sync, bool interpolates)
{
    short_span gathered[64];
    uint32_t count = 0;
    seam_loop *loop = seam_query_loop(sync->moves_query);
    while (seam_loop_next(loop)) {
        const uint32_t slot = seam_loop_first_slot(loop);
        const uint32_t number = slot / SEAM_PAGE_ROWS;
        seam_sync_page *page = number < sync->page_count ? sync->pages[number] : NULL;
        if (page == NULL) {
            continue;
        }
        const seam_sync_span span = {loop->values[0], slot % SEAM_PAGE_ROWS, loop->count};
        if (span.count >= SEAM_PAGE_ROWS / SEAM_COUNT(page->unread)) {
            leave_unread(sync, page, span);
            continue;
        }
        prefetch_span(sync, (seam_sync_row){page, span.first}, span.transforms);
        gathered[count++] = (short_span){page, span};
        if (count == SEAM_COUNT(gathered)) {
            take_short_spans(sync, gathered, count, interpolates);
            count = 0;
        }
    }
    take_short_spans(sync, gathered, count, interpolates);
}

/// Whether any parent or child in the world may have moved since this was last asked.
static bool any_tree_moved(seam_sync *sync)
{
    if (sync->tree_query == NULL) {
        const seam_query_desc desc = {
            .terms = {{&seam_transform_type, SEAM_OPTIONAL | SEAM_CHANGED},
                      {&seam_parent_link_type, SEAM_OPTIONAL | SEAM_CHANGED}},
            .include_inactive = true,
        };
        sync->tree_query = seam_query_create(sync->world, &desc);
    }
    bool moved = sync->tree_query == NULL;
    seam_loop *loop = seam_query_loop(sync->tree_query);
    while (seam_loop_next(loop)) {
        for (uint32_t i = 0; !moved && i < loop->count; i++) {
            moved = seam_entity_first_child(sync->world, loop->entities[i]).id != 0 ||
                    seam_entity_parent(sync->world, loop->entities[i]).id != 0;
        }
    }
    return moved;
}

static void read_unparented(const seam_sync *sync, seam_sync_page *page, bool interpolates)
{
    SEAM_FOR_EACH_ROW (row, &page->unparented) {
        if (seam_rows_has(&page->live, row)) {
            read_one(sync, (seam_sync_row){page, row}, interpolates);
        }
    }
}

/// What was interpolated through the step before this one has arrived.
static void end_interpolation(seam_sync_page *page)
{
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        page->moved.words[word] |= page->interpolated.words[word];
        page->interpolated.words[word] = 0;
    }
}

void seam_sync_find_motion(seam_sync *sync, bool interpolates)
{
    if (sync->desc.transform == NULL) {
        return;
    }
    const bool reads_unparented = sync->unparented_count != 0 && any_tree_moved(sync);
    for (uint32_t i = 0; (interpolates || reads_unparented) && i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page != NULL && interpolates && page->has_drawing) {
            end_interpolation(page);
        }
        if (page != NULL && reads_unparented) {
            read_unparented(sync, page, interpolates);
        }
    }
    read_changed(sync, interpolates);
}
