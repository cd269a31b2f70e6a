// Placing nodes between the last two steps, and applying those that need more.
#include "math/internal.h"
#include "sync/sync.h"

#include <string.h>

static inline void blend_poses(seam_transform *result, const seam_transform *from,
                               const seam_transform *to, float alpha)
{
    const bool turns =
        seam_lanes_bits(seam_lanes_load(&from->rotation) != seam_lanes_load(&to->rotation)) != 0;
    // The two ends of a pose each overlap its rotation by a lane, which is written last.
    const size_t ends[] = {0, sizeof *result - sizeof(seam_lanes)};
    for (uint32_t i = 0; i < SEAM_COUNT(ends); i++) {
        const seam_lanes start = seam_lanes_load((const char *)from + ends[i]);
        const seam_lanes end = seam_lanes_load((const char *)to + ends[i]);
        seam_lanes blend = start + (end - start) * alpha;
        // A scale that changes its sign is a flip, which does not pass through nothing.
        blend = i == 0 ? blend : seam_lanes_select(start * end < 0, end, blend);
        memcpy((char *)result + ends[i], &blend, sizeof blend);
    }
    result->rotation = turns ? seam_quat_blend(from->rotation, to->rotation, alpha) : to->rotation;
}

/// Where `count` neighbouring rows are drawn, of which all or none are interpolated.
static const char *transforms_of(const seam_sync *sync, seam_sync_row at, uint32_t count,
                                 float alpha, char *blended)
{
    const size_t size = sync->transform_size;
    const char *from = at.page->previous + at.row * size;
    const char *to = at.page->current + at.row * size;
    if (!seam_rows_has(&at.page->interpolated, at.row)) {
        return to;
    }
    for (size_t offset = 0; offset < count * size; offset += size) {
        void *result = blended + offset;
        if (sync->desc.blend != NULL) {
            sync->desc.blend(sync->desc.user, result, from + offset, to + offset, alpha);
        } else {
            blend_poses(result, (const void *)(from + offset), (const void *)(to + offset), alpha);
        }
    }
    return blended;
}

static const seam_node *nodes_from(const seam_sync *sync, seam_sync_row at)
{
    return &sync->desc.registry->pages[at.page->number]->nodes[at.row];
}

/// How many of a word's `rows` follow each other from `at` on, with all or none interpolated.
static uint32_t streak_at(seam_sync_row at, uint64_t rows)
{
    const uint32_t bit = at.row % 64;
    const uint64_t interpolated = at.page->interpolated.words[at.row / 64];
    const uint64_t alike =
        (rows & ((interpolated >> bit & 1) != 0 ? interpolated : ~interpolated)) >> bit;
    return alike == UINT64_MAX ? 64 : (uint32_t)__builtin_ctzll(~alike);
}

/// The rows of a word that were to be interpolated, and now are not.
static uint64_t jumping_rows(const seam_sync *sync, const seam_sync_page *page, uint32_t word)
{
    return page->interpolated.words[word] &
           (sync->roster->interpolation_is_off ? UINT64_MAX : page->jumped.words[word]);
}

// ---- On any thread ----

/// The rows of a word that need nothing but `try_place_many`. The user's `blend` is not known to be
/// safe on another thread.
static uint64_t plain_rows(const seam_sync *sync, const seam_sync_page *page, uint32_t word)
{
    const uint64_t interpolated = page->interpolated.words[word];
    const uint64_t unfit =
        page->inactive.words[word] | page->redrawn.words[word] |
        (sync->desc.blend != NULL ? interpolated : jumping_rows(sync, page, word));
    return (page->moved.words[word] | interpolated) & page->live.words[word] & ~unfit;
}

void seam_sync_try_placing(const seam_sync *sync, seam_sync_page *page)
{
    const float alpha = seam_world_clock(sync->world)->alpha;
    seam_transform blended[64];
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        for (uint64_t left = plain_rows(sync, page, word); left != 0;) {
            const seam_sync_row at = {page, word * 64 + (uint32_t)__builtin_ctzll(left)};
            const uint32_t count = streak_at(at, left);
            const uint32_t placed = sync->desc.try_place_many(
                sync->desc.user, nodes_from(sync, at),
                transforms_of(sync, at, count, alpha, (char *)blended), count);
            // The rest of the page is likely to be refused too, and would be blended twice.
            if (placed == 0) {
                return;
            }
            page->placed.words[word] |= seam_row_bits(at.row, placed < count ? placed : count);
            left &= ~seam_row_bits(at.row, count);
        }
    }
}

// ---- On the caller's thread ----

/// Takes the rows to draw out of the page's sets, so that a callback can add to those again.
static void take_due_rows(const seam_sync *sync, seam_sync_page *page, seam_rows *due,
                          seam_rows *redrawn)
{
    uint64_t still_interpolated = 0;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t shown = page->live.words[word] & ~page->inactive.words[word];
        const uint64_t moved = page->moved.words[word] | page->interpolated.words[word];
        // A callback for an earlier page may have teleported a row that was placed.
        const uint64_t jumping = jumping_rows(sync, page, word);
        const uint64_t unplaced = (moved & ~page->placed.words[word]) | jumping;
        redrawn->words[word] = page->redrawn.words[word];
        due->words[word] = (unplaced | redrawn->words[word]) & shown;

        page->redrawn.words[word] &= ~shown;
        page->moved.words[word] = moved & ~shown;
        page->interpolated.words[word] &= shown & ~jumping;
        page->jumped.words[word] = 0;
        page->placed.words[word] = 0;
        still_interpolated |= page->interpolated.words[word];
    }
    page->has_drawing = still_interpolated != 0;
}

static void place_rows(const seam_sync *sync, seam_sync_row at, uint32_t count, float alpha)
{
    const seam_sync_desc *desc = &sync->desc;
    const seam_node *nodes = nodes_from(sync, at);
    const char *transforms = transforms_of(sync, at, count, alpha, sync->blended);
    if (desc->place_many != NULL) {
        desc->place_many(desc->user, nodes, transforms, count);
        return;
    }
    for (uint32_t i = 0; desc->place != NULL && i < count; i++) {
        desc->place(desc->user, nodes[i], transforms + i * sync->transform_size);
    }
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
            const uint32_t count = streak_at(at, placed);
            if (count > 0) {
                place_rows(sync, at, count, alpha);
            } else {
                seam_sync_apply(sync, at, transforms_of(sync, at, 1, alpha, sync->blended));
            }
            left &= ~seam_row_bits(bit, count > 0 ? count : 1);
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
