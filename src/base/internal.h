// What the rest of the library takes from base, besides <seam/base.h>.
#ifndef SEAM_BASE_INTERNAL_H
#define SEAM_BASE_INTERNAL_H

#include <seam/base.h>

#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#ifndef __wasm__
#include <pthread.h>
#endif

// ---- The compiler ----
// Hints for the few paths where a nanosecond counts.

#define SEAM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SEAM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/// Keeps a rare path out of its caller, so that the common one needs no stack frame.
#define SEAM_NOINLINE __attribute__((noinline))

/// For a function that only prefetches: gcc takes it to have no effect, and drops the call.
#define SEAM_ALWAYS_INLINE inline __attribute__((always_inline))

/// For a loop through an array that is not in the cache. The processor's own prefetching starts
/// slowly and stops at each page, which leaves a loop over several arrays waiting.
static SEAM_ALWAYS_INLINE void seam_prefetch_ahead(const void *item)
{
    __builtin_prefetch((const char *)item + 2048);
}

/// Starts a short function on a cache line, so that its speed does not depend on its neighbours.
#define SEAM_HOT_ENTRY __attribute__((aligned(64)))

// ---- Small values ----
// Copying and comparing small values.

/// memmove, without the call for the small sizes that most components and payloads have. It reads
/// four bytes at a time because a wider read of floats that were only just written stalls the
/// processor.
static inline void seam_copy_bytes(void *destination, const void *source, size_t size)
{
    if (size < 4 || size > 16) {
        memmove(destination, source, size);
        return;
    }
    const size_t offsets[4] = {0, size > 8 ? 4 : 0, size > 8 ? size - 8 : 0, size - 4};
    uint32_t words[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&words[i], (const char *)source + offsets[i], 4);
    }
    for (int i = 0; i < 4; i++) {
        memcpy((char *)destination + offsets[i], &words[i], 4);
    }
}

/// For values without padding. It tells 0 from -0, which at worst repeats some work.
static inline bool seam_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

// ---- Errors ----
// For modules that wrap seam_error_set in a reporting function of their own.

void seam_error_format(seam_error *error, seam_error_code code, const char *format,
                       va_list arguments);

/// Drops all that it is given.
seam_logger seam_silent_logger(void);

// ---- Adapters ----
// For the ports, which call an adapter's table.

/// Readies an error for an adapter to fill, so that it reads well even if the adapter forgets to.
seam_error *seam_adapter_error(seam_error *error);

typedef struct seam_table_member {
    const char *name;
    bool is_sound;
} seam_table_member;

// clang-format off
#define SEAM_REQUIRED(table, member) {#member, (table)->member != NULL}
// clang-format on

/// Fails with the name of the first member that is not sound.
bool seam_adapter_check(const seam_table_member *members, uint32_t count, seam_error *error);

// ---- Hashes ----
// Hash functions. Their results are the same on every machine, so they may shape saved data.

/// The finaliser of SplitMix64: every input bit reaches every output bit.
static inline uint64_t seam_hash_number(uint64_t number)
{
    number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9U;
    number = (number ^ (number >> 27)) * 0x94d049bb133111ebU;
    return number ^ (number >> 31);
}

/// FNV-1a, finalised so that its low bits can index a table.
static inline uint64_t seam_hash_text(const char *text, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    }
    return seam_hash_number(hash);
}

// ---- Arenas ----
// Memory handed out in pieces and taken back all at once.

typedef struct seam_arena_block seam_arena_block;

/// Set `allocator`, and perhaps `prefaults`, and leave the rest zero. Pieces never move.
typedef struct seam_arena {
    seam_allocator allocator;
    bool prefaults; ///< For pieces that are soon written in full: pages large blocks in at once.
    seam_arena_block *first;
    seam_arena_block *current;
    char *free;  ///< In the current block.
    size_t room; ///< From there to the block's end; a multiple of the alignment.
} seam_arena;

/// Moves on to a block with room for `size`, reusing one from before a reset when it fits.
bool seam_arena_advance(seam_arena *arena, size_t size);

/// Returns `size` bytes, not zeroed and aligned for any type, or NULL when memory has run out.
static inline void *seam_arena_take(seam_arena *arena, size_t size)
{
    const size_t mask = alignof(max_align_t) - 1;
    const size_t rounded = size <= PTRDIFF_MAX ? (size + mask) & ~mask : SIZE_MAX;
    if ((rounded > arena->room || arena->room == 0) && !seam_arena_advance(arena, rounded)) {
        return NULL;
    }
    void *piece = arena->free;
    arena->free += rounded;
    arena->room -= rounded;
    return piece;
}

/// Takes every piece back and keeps the memory, so the same work again allocates nothing.
void seam_arena_reset(seam_arena *arena);

void seam_arena_release(seam_arena *arena);

/// The arena as an allocator for seam_value_copy. It cannot resize, and freeing does nothing.
seam_allocator seam_arena_allocator(seam_arena *arena);

// ---- Parallel arrays ----

/// One of several arrays that grow together.
typedef struct seam_parallel_array {
    void *address; ///< Of the array's pointer.
    size_t item_size;
} seam_parallel_array;

// clang-format off
#define SEAM_PARALLEL(array) {&(array), sizeof *(array)}
// clang-format on

/// As seam_reserve, for arrays that share one capacity.
bool seam_reserve_parallel(const seam_parallel_array *arrays, uint32_t array_count,
                           uint32_t *capacity, size_t needed, const seam_allocator *allocator);

// ---- Sorting ----

enum {
    SEAM_DIGIT_VALUES = 256
};

static inline uint64_t seam_sort_key(const void *items, size_t index, size_t item_size)
{
    uint64_t key = 0;
    memcpy(&key, (const char *)items + index * item_size, sizeof key);
    return key;
}

static inline void seam_sort_by_digit(const void *items, uint32_t count, size_t item_size,
                                      uint32_t shift, void *sorted)
{
    uint32_t places[SEAM_DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[(seam_sort_key(items, i, item_size) >> shift) % SEAM_DIGIT_VALUES]++;
    }
    uint32_t next = 0;
    for (uint32_t digit = 0; digit < SEAM_DIGIT_VALUES; digit++) {
        const uint32_t size = places[digit];
        places[digit] = next;
        next += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *place =
            &places[(seam_sort_key(items, i, item_size) >> shift) % SEAM_DIGIT_VALUES];
        memcpy((char *)sorted + (*place)++ * item_size, (const char *)items + i * item_size,
               item_size);
    }
}

/// A stable radix sort of items that each begin with a uint64_t key, over only the bits that vary.
/// Returns whichever of the two arrays then holds them.
static inline void *seam_radix_sort(void *items, void *spare, uint32_t count, size_t item_size)
{
    uint64_t unsorted_bits = 0;
    for (uint32_t i = 1; i < count; i++) {
        unsorted_bits |= seam_sort_key(items, i, item_size) ^ seam_sort_key(items, 0, item_size);
    }
    while (unsorted_bits != 0) {
        const uint32_t shift = (uint32_t)__builtin_ctzll(unsorted_bits);
        void *sorted = spare;
        seam_sort_by_digit(items, count, item_size, shift, sorted);
        spare = items;
        items = sorted;
        unsorted_bits &= ~((uint64_t)(SEAM_DIGIT_VALUES - 1) << shift);
    }
    return items;
}

// ---- Maps ----
// A hash table to a number, from a pair of numbers or from a string.

typedef struct seam_index_key {
    uint64_t wide;
    uint32_t narrow; ///< Below 2^31.
} seam_index_key;

/// A key that compares by text. The map borrows the string for as long as it holds the key.
seam_index_key seam_text_key(const char *text);

typedef struct seam_index_entry {
    uint64_t wide;
    uint32_t narrow;
    uint32_t value; ///< 0 marks a free entry.
} seam_index_entry;

/// The zero value is an empty map.
typedef struct seam_index_map {
    seam_index_entry *entries;
    uint32_t capacity; ///< A power of two.
    uint32_t count;
} seam_index_map;

/// The value stored under `key`, or 0.
uint32_t seam_index_map_get(const seam_index_map *map, seam_index_key key);

/// Stores a value other than 0. Only a new key can make it allocate, and so fail.
bool seam_index_map_put(seam_index_map *map, seam_index_key key, uint32_t value,
                        const seam_allocator *allocator);

/// Makes room for `count` keys in all.
bool seam_index_map_reserve(seam_index_map *map, uint32_t count, const seam_allocator *allocator);

/// Starts fetching the memory that a key will soon need, which in a large map is most of its cost.
void seam_index_map_prefetch(const seam_index_map *map, seam_index_key key);

void seam_index_map_remove(seam_index_map *map, seam_index_key key);

/// Empties the map and keeps its memory.
void seam_index_map_clear(seam_index_map *map);

void seam_index_map_release(seam_index_map *map, const seam_allocator *allocator);

// ---- Handles ----
// Growing pools of objects named by ids that go stale.
//
// An id is a generation (32 bits), a kind (4) and a slot (28). Every item starts with its id. In a
// free item the kind is 0 and the slot is that of the next free one, so no id ever matches it.

#define SEAM_SLOT_BITS 28
#define SEAM_NO_SLOT ((1U << SEAM_SLOT_BITS) - 1)

/// Items move when the pool grows.
typedef struct seam_handle_pool {
    void *items;
    uint32_t item_size;
    uint32_t slot_count; ///< Slots ever used, free ones included.
    uint32_t capacity;
    uint32_t live_count;
    uint32_t first_free;
    uint32_t kind;
} seam_handle_pool;

/// `kind`, from 1 to 15, tells the ids of an owner's pools apart.
seam_handle_pool seam_handles_make(uint32_t kind, size_t item_size);
void seam_handles_release(seam_handle_pool *pool, const seam_allocator *allocator);

/// A new item, zeroed but for its id, or NULL when memory has run out.
void *seam_handles_add(seam_handle_pool *pool, const seam_allocator *allocator);
void seam_handles_remove(seam_handle_pool *pool, uint32_t slot);

/// The item in a slot, or NULL when the slot is free.
void *seam_handles_live(const seam_handle_pool *pool, uint32_t slot);

/// The live item after `item`, or with NULL the first; NULL at the end.
void *seam_handles_next(const seam_handle_pool *pool, const void *item);

/// Visits the live items in the order of their slots. The loop may remove items, but not add any.
// NOLINTBEGIN(bugprone-macro-parentheses): A type cannot be put in parentheses.
#define SEAM_FOR_EACH_LIVE(type, item, pool)                                                       \
    for (type *item = seam_handles_next(pool, NULL); item != NULL;                                 \
         item = seam_handles_next(pool, item))
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t seam_handle_slot(uint64_t id)
{
    return (uint32_t)id & SEAM_NO_SLOT;
}

static inline void *seam_handles_at(const seam_handle_pool *pool, uint32_t slot)
{
    return (char *)pool->items + (size_t)slot * pool->item_size;
}

/// The item that `id` names, or NULL.
static inline void *seam_handles_find(const seam_handle_pool *pool, uint64_t id)
{
    if (seam_handle_slot(id) >= pool->slot_count) {
        return NULL;
    }
    uint64_t *item = seam_handles_at(pool, seam_handle_slot(id));
    return *item == id ? item : NULL;
}

// ---- Tasks ----
// One piece of work on a thread of its own.

/// It must not move while it runs.
typedef struct seam_task {
    void (*work)(void *user);
    void *user;
    atomic_bool is_done;
#ifndef __wasm__
    bool has_thread;
    pthread_t thread;
#endif
} seam_task;

/// Where no thread can be had, the work is done before this returns.
void seam_task_start(seam_task *task, void (*work)(void *user), void *user);

/// Once either has said that it is done, all that it wrote can be read.
bool seam_task_is_done(seam_task *task);
void seam_task_wait(seam_task *task);

// ---- Text buffers ----
// Text that is built up piece by piece, and checked for failure once, at the end.

/// Set `allocator` and leave the rest zero. Once anything is appended, `data` ends with a zero.
typedef struct seam_text_buffer {
    seam_allocator allocator;
    char *data;
    uint32_t size;
    uint32_t capacity;
    bool failed; ///< Memory ran out, and all that was appended since is lost.
} seam_text_buffer;

void seam_text_append_bytes(seam_text_buffer *buffer, const void *bytes, size_t size);
void seam_text_append(seam_text_buffer *buffer, const char *text);
void seam_text_repeat(seam_text_buffer *buffer, char character, size_t count);

/// Drops all but the first `size` bytes.
void seam_text_truncate(seam_text_buffer *buffer, uint32_t size);

/// Hands the text over, or after a failure frees it and fills `error`. The buffer is then empty.
bool seam_text_finish(seam_text_buffer *buffer, seam_bytes *text, seam_error *error);

void seam_text_release(seam_text_buffer *buffer);

// ---- Encodings ----
// UTF-8, and the other ways in which editors save text.

static inline bool seam_utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/// Those from U+007F to U+009F drive a terminal too.
static inline bool seam_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

static inline bool seam_is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code <= 0xdfff;
}

/// The character that two UTF-16 units make together, or 0 when they are no pair.
static inline uint32_t seam_join_surrogates(uint32_t high, uint32_t low)
{
    const bool is_pair = high >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10;
    return is_pair ? 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff) : 0;
}

/// The value of a hexadecimal digit, or -1.
int seam_hex_digit(char character);

// JSON can hold two things that a C string of UTF-8 cannot, and both are kept: U+0000 as the bytes
// C0 80, and half of a surrogate pair as if it were a character.

/// Decodes the character at `text`, which ends with a zero. Returns its length, or 0 for bytes that
/// encode none.
uint32_t seam_utf8_read(const char *text, uint32_t *code);
void seam_utf8_append(seam_text_buffer *buffer, uint32_t code);

/// Appends a file's text as UTF-8 with no byte order mark. UTF-16 is known by its mark, in either
/// byte order; anything else is copied unchecked. Fails on UTF-16 that is broken or has no mark, on
/// UTF-32, and past SEAM_MAX_FILE_SIZE.
bool seam_decode_text(const char *bytes, size_t size, seam_text_buffer *text, seam_error *error);

// ---- Numbers as text ----
// Numbers to and from decimal text: correctly rounded, and the same in every locale.

/// The powers of ten that a double holds exactly.
#define SEAM_LARGEST_EXACT_POWER 22
extern const double seam_exact_powers_of_ten[SEAM_LARGEST_EXACT_POWER + 1];

/// Reads the number, in JSON's grammar, that `text` starts with, and returns what follows it; or
/// NULL when there is none. One too large for a double is infinite.
const char *seam_number_scan(const char *text, double *value);

/// The float nearest to the number at `text`, which scanned as `value`. Casting `value` would round
/// twice, and now and then the wrong way.
float seam_number_narrow(const char *text, double value);

/// As seam_format_double, for the digits of a float.
seam_number_text seam_format_float(float value);

// ---- Spelling ----
// Names as people type them: in the wrong letter case, or nearly right.

/// For names as short as keys are, a call to strcmp costs more than the comparison.
static inline bool seam_same_name(const char *a, const char *b)
{
    while (*a == *b && *a != '\0') {
        a++;
        b++;
    }
    return *a == *b;
}

/// Whether `name` is the first `length` bytes of `other`, but for the case of ASCII letters.
bool seam_equal_ignoring_case(const char *name, const char *other, size_t length);

/// Whether `part` is anywhere in `text`, but for the case of ASCII letters.
bool seam_contains_ignoring_case(const char *text, const char *part);

/// Looks for what was meant by a name that is unknown. Set `written` and leave the rest zero.
typedef struct seam_suggestion {
    const char *written;
    const char *best;
    uint32_t distance;
} seam_suggestion;

/// Keeps `candidate`, which is borrowed, if it is close and closer than those before it.
void seam_suggestion_consider(seam_suggestion *suggestion, const char *candidate);

typedef struct seam_hint {
    char text[96];
} seam_hint;

/// `; did you mean "best"?`, or no text when nothing was close.
seam_hint seam_suggestion_hint(const seam_suggestion *suggestion);

// ---- Tracing ----

/// A tracer that stands for whatever `target` holds at the time, and so times nothing while that is
/// zero. Objects copy their tracer, and this lets an owner turn theirs on later.
seam_tracer seam_tracer_following(seam_tracer *target);

// ---- The operating system ----
// What differs between operating systems, besides seam_file_write. Paths are UTF-8, and a function
// that fails on one sets errno.

#define SEAM_MAX_PATH 4096

#ifdef __wasm__
#define SEAM_IS_PAGE true
#else
#define SEAM_IS_PAGE false
#endif

/// What tells one version of a file from another. All zero while there is no file.
typedef struct seam_file_stamp {
    uint64_t identity, size, modified, changed;
} seam_file_stamp;

/// Each is for bytes: to read them, and to write them in place of what was there.
FILE *seam_file_open(const char *path);
FILE *seam_file_create(const char *path);
bool seam_file_remove(const char *path);
seam_file_stamp seam_file_stamp_of(const char *path);

bool seam_path_exists(const char *path);

/// Makes a path that exists absolute and free of links, with `/` between its names.
bool seam_path_resolve(const char *path, char real[SEAM_MAX_PATH]);

bool seam_folder_make(const char *path);

/// Calls `visit` with the name of each entry. Returns false when the folder cannot be read.
bool seam_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

/// Where the user's programs keep their data. Returns false when that is not known.
bool seam_folder_of_user_data(char path[SEAM_MAX_PATH]);
/// The file of this program, or in a page the path of its site. Returns false when it is not known.
bool seam_path_of_program(char path[SEAM_MAX_PATH]);

/// How many this process may use.
uint32_t seam_processor_count(void);

// ---- File identity ----
// Which file a path leads to, by whatever names and links. Paths are UTF-8.

typedef enum seam_file_type {
    SEAM_FILE_MISSING,
    SEAM_FILE_REGULAR,
    SEAM_FILE_FOLDER,
    SEAM_FILE_PIPE,
    SEAM_FILE_DEVICE,
} seam_file_type;

typedef struct seam_file_identity {
    seam_file_type type;
    uint64_t volume, number;
} seam_file_identity;

/// Neither opens a file for reading, so a pipe does not make them wait.
seam_file_identity seam_file_identity_of(const char *path);
seam_file_identity seam_file_identity_of_standard_output(void);

static inline bool seam_file_is_same(seam_file_identity a, seam_file_identity b)
{
    return a.type != SEAM_FILE_MISSING && a.type == b.type && a.volume == b.volume &&
           a.number == b.number;
}

/// Finds where seam_file_write would write, as seam_path_resolve does, though the file need not be
/// there yet. It changes nothing. Returns false and sets errno if the write is bound to fail.
bool seam_file_find_destination(const char *path, char real[SEAM_MAX_PATH]);

/// Standard output, set to take bytes as they are.
FILE *seam_standard_output(void);

#endif
