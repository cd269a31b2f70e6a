// Finding entities by what they have, and looping over them.
//
//     seam_loop *loop = seam_query_loop(query);
//     while (seam_loop_next(loop)) {
//         position *positions = SEAM_WRITE(loop, 0, position);
//         const velocity *velocities = SEAM_READ(loop, 1, velocity);
//         SEAM_FOR_EACH (i, loop) {
//             positions[i].x += velocities[i].x * dt;
//         }
//     }
#ifndef SEAM_ECS_QUERY_H
#define SEAM_ECS_QUERY_H

#include <seam/ecs/world.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_TERMS 16

enum {
    /// The loop only reads it.
    SEAM_READ = 0,
    /// The loop writes to it, so whatever it hands out is marked as changed.
    SEAM_WRITE = 1 << 0,
    /// Entities without it match too, and their entry in `values` is NULL.
    SEAM_OPTIONAL = 1 << 1,
    /// The query visits an entity only if it newly matches, or if a term with this flag has been
    /// marked, added or removed since the query last visited it. Its own writes do not count.
    SEAM_CHANGED = 1 << 2,
};

/// A component that a loop hands out. With no flags it is required, and only read.
typedef struct seam_term {
    const seam_type *type;
    uint32_t flags;
} seam_term;

/// An entity must pass every filter; an empty filter passes. Each list ends at its first NULL.
typedef struct seam_query_desc {
    seam_term terms[SEAM_MAX_TERMS];
    const seam_type *excluded[SEAM_MAX_TERMS]; ///< It has none of these.
    const seam_type *any_of[SEAM_MAX_TERMS];   ///< It has at least one of these.
    const char *tags[SEAM_MAX_TERMS];          ///< It has all of these.
    const char *excluded_tags[SEAM_MAX_TERMS]; ///< It has none of these.
    bool include_inactive;
    bool skip_disabled; ///< A component whose enabled flag is off counts as missing.
    /// Keeps the terms of the matches in arrays with no gaps, which a loop gets as one run, in an
    /// order of their own. In exchange those components move: a pointer to one is good only until
    /// the next loop over this query starts, or the query ends. A loop that starts inside another
    /// loop, a hook or a batch moves nothing, and goes in storage order. No term may be optional
    /// or changed, or be a term of another packed query.
    bool packed;
} seam_query_desc;

typedef struct seam_query seam_query;

/// NULL on failure. The world frees the queries that are left when it is destroyed.
SEAM_API seam_query *seam_query_create(seam_world *world, const seam_query_desc *desc);

/// Loops that are still running over it end at their next turn.
SEAM_API void seam_query_destroy(seam_query *query);

/// These three look at the filters alone: they ignore SEAM_CHANGED and mark nothing.
SEAM_API uint32_t seam_query_count(const seam_query *query);
SEAM_API bool seam_query_matches(const seam_query *query, seam_entity entity);
/// The matching entity that was spawned first, or null.
SEAM_API seam_entity seam_query_oldest(const seam_query *query);

/// What a loop has in hand: `count` entities that lie side by side, and for each term an array of
/// their components. The world owns it, until the loop ends.
typedef struct seam_loop {
    uint32_t count;
    const seam_entity *entities;
    void *values[SEAM_MAX_TERMS]; ///< Unchecked. SEAM_READ and SEAM_WRITE check them.
    const seam_term *terms;       ///< The query's SEAM_MAX_TERMS terms; those unused are zero.
} seam_loop;

/// Starts a loop. Loops nest, also over one query, and visit entities in storage order, which
/// depends only on what was spawned and destroyed before. On failure returns NULL, which the
/// functions below take as an empty loop.
SEAM_API seam_loop *seam_query_loop(seam_query *query);

/// Starts a loop with no query to keep. SEAM_CHANGED and `packed` need a kept one, and are refused.
SEAM_API seam_loop *seam_world_loop(seam_world *world, const seam_query_desc *desc);

/// Moves on to the next run of entities. When there is none, it ends the loop and returns false.
SEAM_API bool seam_loop_next(seam_loop *loop);

/// The same, one entity at a time: `count` is 1, so each of `values` points to one component.
SEAM_API bool seam_loop_next_entity(seam_loop *loop);

/// Ends a loop that is left early. One that is forgotten is ended when its system or hook returns,
/// or else, with a warning, by the next update.
SEAM_API void seam_loop_stop(seam_loop *loop);

#ifdef __GNUC__
#define SEAM_RARELY_CALLED __attribute__((cold))
#define SEAM_ONLY_READS __attribute__((pure))
#else
#define SEAM_RARELY_CALLED
#define SEAM_ONLY_READS
#endif

// ---- Visiting entities ----

/// Runs a statement for each entity of this turn of the loop, with `index` as its place in
/// `entities` and in each term's array. Use it in place of counting up to `loop->count`, and not
/// beside that: it goes on past the gaps in those arrays, where entities are missing or do not
/// match, and so saves the loop from handing out many short runs. It leaves out an entity that has
/// stopped matching meanwhile.
#define SEAM_FOR_EACH(index, loop)                                                                 \
    for (seam_cursor index##_cursor = seam_cursor_start(loop); index##_cursor.end != 0;            \
         index##_cursor.end = 0)                                                                   \
        for (uint32_t index = index##_cursor.first; (index) < index##_cursor.end;                  \
             (index) = seam_cursor_next(&index##_cursor, index))

/// Each bit that is set stands for the index `first` plus its number.
typedef struct seam_cursor_word {
    uint64_t bits;
    uint32_t first;
} seam_cursor_word;

/// The indices that SEAM_FOR_EACH visits.
typedef struct seam_cursor {
    const seam_loop *loop;
    uint32_t first;
    uint32_t end;  ///< All are below it.
    bool has_gaps; ///< Without any, a compiler can make the plain loop that it vectorises.
    seam_cursor_word word;
    const seam_cursor_word *next_word;
    const uint64_t *version; ///< While it is the known one, every entity still matches.
    uint64_t known_version;
} seam_cursor;

/// Settles which entities this turn of the loop has: as a rule the run, and the later ones that lie
/// in the same arrays. The cursor is good until the loop moves on.
SEAM_API seam_cursor seam_cursor_start(const seam_loop *loop);

/// The library's own: the first index from `index` on whose entity still matches, or the end.
SEAM_API uint32_t seam_cursor_search(const seam_loop *loop, uint32_t index) SEAM_ONLY_READS;

/// The index after `index`, which is the cursor's end after the last.
SEAM_API inline uint32_t seam_cursor_next(seam_cursor *cursor, uint32_t index)
{
    if (*cursor->version != cursor->known_version) {
        return seam_cursor_search(cursor->loop, index + 1);
    }
    if (!cursor->has_gaps) {
        return index + 1;
    }
    if (cursor->word.bits == 0) {
        cursor->word = *cursor->next_word++;
    }
    const uint64_t bits = cursor->word.bits;
    cursor->word.bits &= bits - 1;
#ifdef __GNUC__
    return cursor->word.first + (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t lowest = 0;
    while ((bits >> lowest & 1) == 0) {
        lowest++;
    }
    return cursor->word.first + lowest;
#endif
}

// ---- Typed access ----

/// The array of `T` that a loop has in hand for the term with this index, whose table is `T_type`.
/// It is NULL for an optional term that the entities lack.
///
/// A mistake is logged once as an error, with the system, the term and the type. SEAM_WRITE on a
/// term that lacks that flag still gives the components, and marks them as changed. For a term that
/// is not there or has another type, both give zeroed placeholders that last until the loop ends,
/// or NULL when there is no memory for those.
#define SEAM_READ(loop, term, T) SEAM_READ_AS(loop, term, T, &T##_type)
#define SEAM_WRITE(loop, term, T) SEAM_WRITE_AS(loop, term, T, &T##_type)

/// The same for a table with another name: SEAM_READ_AS(loop, 0, seam_lamp, &seam_spot_light_type).
#define SEAM_READ_AS(loop, term, T, type)                                                          \
    SEAM_CAST(T const, seam_loop_read(loop, term, type, sizeof(T)))
#define SEAM_WRITE_AS(loop, term, T, type)                                                         \
    SEAM_CAST(T, seam_loop_write(loop, term, type, sizeof(T)))

/// The library's own: what the next two do about a mistake.
SEAM_API void *seam_loop_report_misuse(const seam_loop *loop, uint32_t term, const seam_type *type,
                                       size_t size) SEAM_RARELY_CALLED;

/// The functions behind those macros. `size` is that of the caller's struct. Both are also
/// exported, for other languages.
SEAM_API inline const void *seam_loop_read(const seam_loop *loop, uint32_t term,
                                           const seam_type *type, size_t size)
{
    if (term < SEAM_MAX_TERMS && type != NULL && loop->terms[term].type == type &&
        type->size == size) {
        return loop->values[term];
    }
    return seam_loop_report_misuse(loop, term, type, size);
}

SEAM_API inline void *seam_loop_write(const seam_loop *loop, uint32_t term, const seam_type *type,
                                      size_t size)
{
    if (term < SEAM_MAX_TERMS && type != NULL && loop->terms[term].type == type &&
        type->size == size && (loop->terms[term].flags & SEAM_WRITE) != 0) {
        return loop->values[term];
    }
    return seam_loop_report_misuse(loop, term, type, size);
}

SEAM_END_DECLARATIONS

#endif
