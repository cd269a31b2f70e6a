// Walks: handing out the matches of one page, or of a pack, run by run.
//
// A page's chosen rows fall into stretches. Within one, each term's values lie as in one array,
// with gaps for the rows that are not chosen. Most pages are a single stretch. A run is some
// neighbouring rows of a stretch, and SEAM_FOR_EACH takes the rest of the stretch with it.
#ifndef SEAM_ECS_WALK_H
#define SEAM_ECS_WALK_H

#include "ecs/queries/query.h"

/// So many terms are moved on whether the query has them or not, which is quicker than asking.
#define SEAM_USUAL_TERMS 3

typedef struct seam_snapshot seam_snapshot;

typedef struct seam_walk {
    seam_loop loop; ///< First, so that a loop is the start of its walk.
    /// Rows that can go out one by one with no more searching. Bit 0 stands for the one in hand.
    uint64_t singles;
    uint64_t structure_version; ///< The world's, when the rows were worked out.
    const seam_query *query;
    const seam_page *page; ///< NULL in a pack, whose rows are its indices.
    uint32_t row;          ///< The first in hand.
    uint32_t position;     ///< The rows before it are done.
    uint32_t stretch_end;
    uint32_t term_count;
    uint32_t written_terms; ///< A bit for each term that the stretch hands out for writing.
    bool is_in_pack;
    bool notes_visits; ///< As it hands rows out. Otherwise there is no need, or that is done.
    bool is_misused;   ///< The body may hold placeholders, so what is in hand must not change.
    uint32_t strides[SEAM_MAX_TERMS];
    const seam_column *columns[SEAM_MAX_TERMS];
    seam_rows rows;
    seam_cursor_word words[SEAM_PAGE_WORDS + 1];
} seam_walk;

/// Readies a walk that has no rows yet.
void seam_walk_start(seam_walk *walk, const seam_query *query);

/// Moves to the rows of a page that the query should visit. False when there are none.
bool seam_walk_enter(seam_walk *walk, uint32_t page_number);

/// Moves to a part of the query's pack. Its visits must have been noted, page by page.
void seam_walk_enter_pack(seam_walk *walk, uint32_t start, uint32_t end);

/// Hands out the next run, or its first entity alone. False when the walk is done.
bool seam_walk_next(seam_walk *walk, bool single);

/// Records the visit of some rows of the stretch: their changes are seen, and what can be written
/// is marked.
void seam_walk_note_rows(const seam_walk *walk, uint32_t word, uint64_t rows);

/// The same at once for a page that was just entered. The walk then changes nothing in the world.
void seam_walk_note_all(seam_walk *walk);

/// The same for all that a query matches, as a loop over its pack starts. The copies that the check
/// of writes needs are added to a list.
void seam_query_note_all(const seam_query *query, seam_arena *arena, seam_snapshot **snapshots);

/// Memory that lasts until the loop ends, or NULL. Safe on any thread. In loop.c.
void *seam_walk_take_scratch(const seam_walk *walk, size_t size);

/// As numbers, since the NULL of a missing term may not be added to, even nothing.
static inline void seam_walk_move_term(seam_walk *walk, uint32_t term, size_t gap)
{
    uintptr_t address = 0;
    memcpy(&address, &walk->loop.values[term], sizeof address);
    address += gap * walk->strides[term];
    memcpy(&walk->loop.values[term], &address, sizeof address);
}

/// Moves what is in hand on to a later row of its stretch.
static inline void seam_walk_move_to(seam_walk *walk, uint32_t row)
{
    const size_t gap = row - walk->row;
    walk->row = row;
    walk->loop.entities += gap;
    for (uint32_t i = 0; i < SEAM_USUAL_TERMS; i++) {
        seam_walk_move_term(walk, i, gap);
    }
    for (uint32_t i = SEAM_USUAL_TERMS; SEAM_UNLIKELY(i < walk->term_count); i++) {
        seam_walk_move_term(walk, i, gap);
    }
}

/// The quick way on, which serves either kind of loop. False when seam_walk_next must do it.
static inline bool seam_walk_next_single(seam_walk *walk)
{
    if (SEAM_UNLIKELY(walk->singles == 0 ||
                      walk->structure_version != walk->query->world->structure_version)) {
        return false;
    }
    const uint32_t gap = (uint32_t)__builtin_ctzll(walk->singles);
    const uint32_t row = walk->row + gap;
    walk->singles = walk->singles >> gap ^ 1;
    walk->position = row + 1;
    seam_walk_move_to(walk, row);
    if (walk->notes_visits) {
        seam_walk_note_rows(walk, row / 64, (uint64_t)1 << (row % 64));
    }
    return true;
}

#endif
