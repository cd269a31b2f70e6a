// Transforms: noticing that they changed, and placing nodes between the last two steps.
#include "math/internal.h"
#include "sync/sync.h"

#include <string.h>

// ---- Reading ----

/// The rows from `first` on that make `count`, as bits of their word. They lie in one word.
static inline uint64_t bits_of(uint32_t first, uint32_t count)
{
    return (UINT64_MAX >> (64 - count)) << first % 64;
}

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
    uint64_t changed = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const size_t row = word * 64 + (uint32_t)__builtin_ctzll(wanted);
        const char *transform = transforms + (row - first.row) * size;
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
    take_transforms(at, bits_of(at.row, 1), transform, sync->transform_size, interpolates);
}

void seam_sync_jump(const seam_sync *sync, seam_sync_row at)
{
    if (sync->desc.transform != NULL) {
        seam_rows_add(&at.page->jumped, at.row);
        at.page->has_drawing = true;
        read_one(sync, at, false);
    }
}

/// Neighbouring rows whose transforms were written.
typedef struct changed_run {
    seam_sync_row first;
    const char *transforms;
    uint32_t count;
} changed_run;

static SEAM_ALWAYS_INLINE void take_run(const changed_run *run, size_t size, bool interpolates)
{
    seam_sync_page *page = run->first.page;
    for (uint32_t done = 0; done < run->count;) {
        const uint32_t row = run->first.row + done;
        const uint32_t in_word = 64 - row % 64;
        const uint32_t count = run->count - done < in_word ? run->count - done : in_word;
        const uint64_t shown = page->live.words[row / 64] & ~page->unparented.words[row / 64];
        take_transforms((seam_sync_row){page, row}, shown & bits_of(row, count),
                        run->transforms + done * size, size, interpolates);
        done += count;
    }
}

static void take_runs(const seam_sync *sync, const changed_run *runs, uint32_t count,
                      bool interpolates)
{
    for (uint32_t i = 0; i < count; i++) {
        if (sync->transform_size == sizeof(seam_transform)) {
            take_run(&runs[i], sizeof(seam_transform), interpolates);
        } else {
            take_run(&runs[i], sync->transform_size, interpolates);
        }
    }
}

static SEAM_ALWAYS_INLINE void prefetch_run(const seam_sync *sync, const changed_run *run)
{
    const seam_sync_row at = run->first;
    const size_t last_byte = sync->transform_size - 1;
    const char *copy = at.page->current + at.row * sync->transform_size;
    __builtin_prefetch(copy);
    __builtin_prefetch(copy + last_byte);
    __builtin_prefetch(run->transforms);
    __builtin_prefetch(run->transforms + last_byte);
    if (seam_sync_is_live(at)) {
        __builtin_prefetch(&sync->desc.registry->pages[at.page->number]->nodes[at.row]);
    }
}

/// Scattered changes each wait on memory. Runs are gathered first, so that the waits overlap.
static void read_changed(const seam_sync *sync, bool interpolates)
{
    changed_run runs[64];
    uint32_t count = 0;
    seam_loop *loop = seam_query_loop(sync->moves_query);
    while (seam_loop_next(loop)) {
        const uint32_t slot = seam_loop_first_slot(loop);
        const uint32_t page = slot / SEAM_PAGE_ROWS;
        if (page >= sync->page_count || sync->pages[page] == NULL) {
            continue;
        }
        const changed_run run = {
            {sync->pages[page], slot % SEAM_PAGE_ROWS}, loop->values[0], loop->count};
        prefetch_run(sync, &run);
        runs[count++] = run;
        if (count == SEAM_COUNT(runs)) {
            take_runs(sync, runs, count, interpolates);
            count = 0;
        }
    }
    take_runs(sync, runs, count, interpolates);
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

void seam_sync_read_motion(seam_sync *sync, bool interpolates)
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

// ---- Drawing ----

static inline void blend_poses(seam_transform *result, const seam_transform *from,
                               const seam_transform *to, float alpha)
{
    const bool turns =
        seam_lanes_bits(seam_lanes_load(&from->rotation) != seam_lanes_load(&to->rotation)) != 0;
    // The two ends of a pose each overlap its rotation by a lane, which is written last.
    const size_t ends[] = {0, sizeof *result - sizeof(seam_lanes)};
    for (uint32_t i = 0; i < SEAM_COUNT(ends); i++) {
        const seam_lanes start = seam_lanes_load((const char *)from + ends[i]);
        const seam_lanes blend =
            start + (seam_lanes_load((const char *)to + ends[i]) - start) * alpha;
        memcpy((char *)result + ends[i], &blend, sizeof blend);
    }
    result->rotation = turns ? seam_quat_blend(from->rotation, to->rotation, alpha) : to->rotation;
}

/// Where `count` neighbouring rows are drawn, of which all or none are interpolated.
static const char *transforms_of(const seam_sync *sync, seam_sync_row at, uint32_t count,
                                 float alpha)
{
    const size_t size = sync->transform_size;
    const char *from = at.page->previous + at.row * size;
    const char *to = at.page->current + at.row * size;
    if (!seam_rows_has(&at.page->interpolated, at.row)) {
        return to;
    }
    for (size_t offset = 0; offset < count * size; offset += size) {
        void *result = sync->blended + offset;
        if (sync->desc.blend != NULL) {
            sync->desc.blend(sync->desc.user, result, from + offset, to + offset, alpha);
        } else {
            blend_poses(result, (const void *)(from + offset), (const void *)(to + offset), alpha);
        }
    }
    return sync->blended;
}

/// Takes the rows to draw out of the page's sets, so that a callback can add to those again.
static void take_due_rows(const seam_sync *sync, seam_sync_page *page, seam_rows *due,
                          seam_rows *redrawn)
{
    const uint64_t all_jump = sync->roster->interpolation_is_off ? UINT64_MAX : 0;
    uint64_t still_interpolated = 0;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t shown = page->live.words[word] & ~page->inactive.words[word];
        const uint64_t moved = page->moved.words[word] | page->interpolated.words[word];
        redrawn->words[word] = page->redrawn.words[word];
        due->words[word] = (moved | redrawn->words[word]) & shown;

        page->redrawn.words[word] &= ~shown;
        page->moved.words[word] = moved & ~shown;
        page->interpolated.words[word] &= shown & ~(page->jumped.words[word] | all_jump);
        page->jumped.words[word] = 0;
        still_interpolated |= page->interpolated.words[word];
    }
    page->has_drawing = still_interpolated != 0;
}

static void place_rows(const seam_sync *sync, seam_sync_row at, uint32_t count, float alpha)
{
    const seam_sync_desc *desc = &sync->desc;
    const seam_node *nodes = &desc->registry->pages[at.page->number]->nodes[at.row];
    const char *transforms = transforms_of(sync, at, count, alpha);
    if (desc->place_many != NULL) {
        desc->place_many(desc->user, nodes, transforms, count);
        return;
    }
    for (uint32_t i = 0; desc->place != NULL && i < count; i++) {
        desc->place(desc->user, nodes[i], transforms + i * sync->transform_size);
    }
}

/// How many bits in a row are set, from the lowest.
static uint32_t streak_of(uint64_t bits)
{
    return bits == UINT64_MAX ? 64 : (uint32_t)__builtin_ctzll(~bits);
}

static void draw_page(const seam_sync *sync, seam_sync_page *page, float alpha)
{
    seam_rows due;
    seam_rows redrawn;
    take_due_rows(sync, page, &due, &redrawn);
    const bool can_place = sync->desc.place != NULL || sync->desc.place_many != NULL;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t placed = can_place ? due.words[word] & ~redrawn.words[word] : 0;
        for (uint64_t left = due.words[word]; left != 0;) {
            const uint32_t bit = (uint32_t)__builtin_ctzll(left);
            const seam_sync_row at = {page, word * 64 + bit};
            const uint64_t interpolated = page->interpolated.words[word];
            const uint32_t count = streak_of(
                (placed & ((interpolated >> bit & 1) != 0 ? interpolated : ~interpolated)) >> bit);
            if (count > 0) {
                place_rows(sync, at, count, alpha);
            } else {
                seam_sync_apply(sync, at, transforms_of(sync, at, 1, alpha));
            }
            left &= ~bits_of(bit, count > 0 ? count : 1);
        }
    }
}

void seam_sync_draw(const seam_sync *sync)
{
    const float alpha = seam_world_clock(sync->world)->alpha;
    for (uint32_t i = 0; i < sync->page_count; i++) {
        if (sync->pages[i] != NULL && sync->pages[i]->has_drawing) {
            draw_page(sync, sync->pages[i], alpha);
        }
    }
}
