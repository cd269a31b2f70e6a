// Transforms: noticing that they changed, and placing nodes between the last two steps.
#include "ecs/query.h"
#include "sync/sync.h"

#include <string.h>

// ---- Reading ----

/// `size` is a constant where this is called for Transform, which makes the copies a few moves.
static inline void take_transform(seam_sync_page *page, uint32_t row, const void *transform,
                                  size_t size, bool glide)
{
    char *current = page->current + row * size;
    if (memcmp(current, transform, size) == 0) {
        return;
    }
    if (glide) {
        memcpy(page->previous + row * size, current, size);
        seam_rows_add(&page->gliding, row);
    } else {
        seam_rows_remove(&page->gliding, row);
        seam_rows_add(&page->moved, row);
    }
    memcpy(current, transform, size);
    page->has_drawing = true;
}

static void read_one(const seam_sync *sync, seam_sync_row at, bool glide)
{
    const seam_entity entity = seam_sync_entry(sync, at)->entity;
    const void *transform = seam_entity_get(sync->world, entity, sync->desc.transform);
    if (transform == NULL) {
        return;
    }
    seam_transform world_pose;
    if (seam_rows_has(&at.page->adrift, at.row)) {
        world_pose = seam_entity_world_pose(sync->world, entity);
        transform = &world_pose;
    }
    take_transform(at.page, at.row, transform, sync->transform_size, glide);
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

static inline void take_run(const changed_run *run, size_t size, bool glide)
{
    seam_sync_page *page = run->first.page;
    for (uint32_t i = 0; i < run->count; i++) {
        const uint32_t row = run->first.row + i;
        if (seam_rows_has(&page->live, row) && !seam_rows_has(&page->adrift, row)) {
            take_transform(page, row, run->transforms + i * size, size, glide);
        }
    }
}

static void take_runs(const seam_sync *sync, const changed_run *runs, uint32_t count, bool glide)
{
    for (uint32_t i = 0; i < count; i++) {
        if (sync->transform_size == sizeof(seam_transform)) {
            take_run(&runs[i], sizeof(seam_transform), glide);
        } else {
            take_run(&runs[i], sync->transform_size, glide);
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
static void read_changed(const seam_sync *sync, bool glide)
{
    changed_run runs[64];
    uint32_t count = 0;
    seam_loop *loop = seam_query_loop(sync->moves_query);
    while (seam_loop_next(loop)) {
        uint32_t row = 0;
        const uint32_t page = seam_loop_page(loop, &row);
        if (page >= sync->page_count || sync->pages[page] == NULL) {
            continue;
        }
        const changed_run run = {{sync->pages[page], row}, loop->values[0], loop->count};
        prefetch_run(sync, &run);
        runs[count++] = run;
        if (count == SEAM_COUNT(runs)) {
            take_runs(sync, runs, count, glide);
            count = 0;
        }
    }
    take_runs(sync, runs, count, glide);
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

static void read_adrift(const seam_sync *sync, seam_sync_page *page, bool glide)
{
    SEAM_FOR_EACH_ROW (row, &page->adrift) {
        if (seam_rows_has(&page->live, row)) {
            read_one(sync, (seam_sync_row){page, row}, glide);
        }
    }
}

/// What glided through the step before this one has arrived.
static void end_glides(seam_sync_page *page)
{
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        page->moved.words[word] |= page->gliding.words[word];
        page->gliding.words[word] = 0;
    }
}

void seam_sync_read_motion(seam_sync *sync, bool glide)
{
    if (sync->desc.transform == NULL) {
        return;
    }
    const bool reads_adrift = sync->adrift_count != 0 && any_tree_moved(sync);
    for (uint32_t i = 0; (glide || reads_adrift) && i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page != NULL && glide && page->has_drawing) {
            end_glides(page);
        }
        if (page != NULL && reads_adrift) {
            read_adrift(sync, page, glide);
        }
    }
    read_changed(sync, glide);
}

// ---- Drawing ----

static void blend_poses(seam_transform *result, const seam_transform *from,
                        const seam_transform *to, float alpha)
{
    const seam_quat a = from->rotation;
    const seam_quat b = to->rotation;
    const bool turns = a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
    result->position = seam_vec3_lerp(from->position, to->position, alpha);
    result->rotation = turns ? seam_quat_blend(a, b, alpha) : b;
    result->scale = seam_vec3_lerp(from->scale, to->scale, alpha);
}

static const void *blend_row(const seam_sync *sync, seam_sync_row at, float alpha)
{
    const void *from = at.page->previous + at.row * sync->transform_size;
    const void *to = at.page->current + at.row * sync->transform_size;
    if (sync->desc.blend != NULL) {
        sync->desc.blend(sync->desc.user, sync->blended, from, to, alpha);
    } else {
        blend_poses(sync->blended, from, to, alpha);
    }
    return sync->blended;
}

/// Takes the rows to draw out of the page's sets, so that a callback can add to those again.
static void take_due_rows(const seam_sync *sync, seam_sync_page *page, seam_rows *due,
                          seam_rows *redrawn)
{
    const uint64_t all_jump = sync->roster->interpolation_is_off ? UINT64_MAX : 0;
    uint64_t still_gliding = 0;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t shown = page->live.words[word] & ~page->inactive.words[word];
        const uint64_t moved = page->moved.words[word] | page->gliding.words[word];
        redrawn->words[word] = page->redrawn.words[word];
        due->words[word] = (moved | redrawn->words[word]) & shown;

        page->redrawn.words[word] &= ~shown;
        page->moved.words[word] = moved & ~shown;
        page->gliding.words[word] &= shown & ~(page->jumped.words[word] | all_jump);
        page->jumped.words[word] = 0;
        still_gliding |= page->gliding.words[word];
    }
    page->has_drawing = still_gliding != 0;
}

static void draw_page(const seam_sync *sync, seam_sync_page *page, float alpha)
{
    seam_rows due;
    seam_rows redrawn;
    take_due_rows(sync, page, &due, &redrawn);
    const seam_sync_desc *desc = &sync->desc;
    const seam_node *nodes = desc->registry->pages[page->number]->nodes;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        for (uint64_t bits = due.words[word]; bits != 0; bits &= bits - 1) {
            const seam_sync_row at = {page, word * 64 + (uint32_t)__builtin_ctzll(bits)};
            const void *transform = seam_rows_has(&page->gliding, at.row)
                                        ? blend_row(sync, at, alpha)
                                        : page->current + at.row * sync->transform_size;
            if (desc->place != NULL && !seam_rows_has(&redrawn, at.row)) {
                desc->place(desc->user, nodes[at.row], transform);
            } else {
                seam_sync_apply(sync, at, transform);
            }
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
