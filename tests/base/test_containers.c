// Allocation, growable arrays, the index map and the arena.
#include "support/support.h"

#include "base/internal.h"

#include <stdalign.h>
#include <string.h>

static void sizes_that_overflow_are_refused_without_asking(void **state)
{
    test_probe probe = {0};
    const seam_allocator allocator = test_context(&probe).allocator;
    assert_null(seam_allocate(&allocator, SIZE_MAX / 2 + 2, 2));
    assert_null(seam_reallocate(&allocator, NULL, 1, SIZE_MAX));
    int *items = NULL;
    uint32_t capacity = 0;
    assert_false(seam_reserve(&allocator, &items, &capacity, UINT32_MAX, sizeof *items));
    assert_int_equal(probe.allocations, 0);

    void *empty = seam_allocate(&allocator, 0, 8);
    assert_non_null(empty);
    seam_free(&allocator, empty);
    assert_int_equal(probe.live_bytes, 0);
}

static void an_array_doubles_and_survives_a_failure(void **state)
{
    test_probe probe = {.fail_at = 4};
    const seam_allocator allocator = test_context(&probe).allocator;
    uint32_t *items = NULL;
    uint32_t capacity = 0;
    uint32_t failures = 0;
    for (uint32_t i = 0; i < 1024; i++) {
        while (!seam_reserve(&allocator, &items, &capacity, i + 1, sizeof *items)) {
            assert_int_equal(capacity, i);
            failures++;
        }
        items[i] = i;
    }
    for (uint32_t i = 0; i < 1024; i++) {
        assert_int_equal(items[i], i);
    }
    assert_int_equal(failures, 1);
    assert_in_range(probe.allocations, 4, 12);
    seam_free(&allocator, items);
}

// ---- The index map ----

enum {
    KEY_COUNT = 300
};

/// Keys that differ only in the high half of `wide`, only in its low half, or only in `narrow`.
static seam_index_key key_number(uint32_t number)
{
    return (seam_index_key){(uint64_t)(number % 10) << 32 | number / 10 % 10, number / 100};
}

static void assert_map_is(const seam_index_map *map, const uint32_t model[KEY_COUNT])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < KEY_COUNT; i++) {
        assert_int_equal(seam_index_map_get(map, key_number(i)), model[i]);
        count += model[i] != 0;
    }
    assert_int_equal(map->count, count);
}

static void the_map_agrees_with_an_array(void **state)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        seam_random random = {seed};
        test_probe probe = {.fail_at = seed};
        const seam_allocator allocator = test_context(&probe).allocator;
        seam_index_map map = {0};
        uint32_t model[KEY_COUNT] = {0};
        for (uint32_t step = 1; step <= 1500; step++) {
            const uint32_t key = seam_random_below(&random, KEY_COUNT);
            const uint32_t choice = seam_random_below(&random, 1000);
            if (choice == 0) {
                seam_index_map_clear(&map);
                memset(model, 0, sizeof model);
            } else if (choice < 350) {
                seam_index_map_remove(&map, key_number(key));
                model[key] = 0;
            } else if (seam_index_map_put(&map, key_number(key), step, &allocator)) {
                model[key] = step;
            } else {
                assert_int_equal(probe.allocations, probe.fail_at);
                assert_int_equal(model[key], 0);
            }
            assert_map_is(&map, model);
        }
        seam_index_map_release(&map, &allocator);
        assert_int_equal(probe.live_bytes, 0);
    }
}

// ---- The arena ----

enum {
    PIECE_COUNT = 200
};

/// Takes the same pieces for the same seed, and checks that they are aligned and apart.
static void fill_arena(seam_arena *arena, uint64_t seed, const test_probe *probe)
{
    seam_random random = {seed};
    uint8_t *pieces[PIECE_COUNT];
    size_t sizes[PIECE_COUNT];
    for (int i = 0; i < PIECE_COUNT; i++) {
        sizes[i] = seam_random_below(&random, i % 50 == 7 ? 3 << 20 : 900);
        pieces[i] = seam_arena_take(arena, sizes[i]);
        if (pieces[i] == NULL) {
            assert_int_equal(probe->allocations, probe->fail_at);
            sizes[i] = 0;
            continue;
        }
        assert_int_equal((uintptr_t)pieces[i] % alignof(max_align_t), 0);
        memset(pieces[i], i, sizes[i]);
    }
    for (int i = 0; i < PIECE_COUNT; i++) {
        assert_true(sizes[i] == 0 || (pieces[i][0] == i && pieces[i][sizes[i] - 1] == i));
    }
}

static void an_arena_reuses_its_memory_after_a_reset(void **state)
{
    for (uint64_t seed = 0; seed < 5; seed++) {
        test_probe probe = {0};
        seam_arena arena = {.allocator = test_context(&probe).allocator};
        fill_arena(&arena, seed, &probe);
        const size_t allocations = probe.allocations;
        seam_arena_reset(&arena);
        fill_arena(&arena, seed, &probe);
        assert_int_equal(probe.allocations, allocations);

        seam_arena_reset(&arena);
        fill_arena(&arena, seed + 100, &probe);
        seam_arena_release(&arena);
        assert_int_equal(probe.live_bytes, 0);
    }
}

static void an_arena_goes_on_after_a_failure(void **state)
{
    for (size_t fail_at = 1; fail_at <= 5; fail_at++) {
        test_probe probe = {.fail_at = fail_at};
        seam_arena arena = {.allocator = test_context(&probe).allocator};
        assert_null(seam_arena_take(&arena, SIZE_MAX));
        fill_arena(&arena, 1, &probe);
        assert_true(test_probe_failed(&probe));
        seam_arena_release(&arena);
        assert_int_equal(probe.live_bytes, 0);
    }
}

static void an_arena_serves_as_an_allocator_that_cannot_resize(void **state)
{
    seam_arena arena = {0};
    const seam_allocator allocator = seam_arena_allocator(&arena);
    char *text = seam_string_copy(&allocator, "kept");
    assert_null(seam_reallocate(&allocator, text, 100, 1));
    assert_string_equal(text, "kept");
    seam_free(&allocator, text);
    seam_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_that_overflow_are_refused_without_asking),
        cmocka_unit_test(an_array_doubles_and_survives_a_failure),
        cmocka_unit_test(the_map_agrees_with_an_array),
        cmocka_unit_test(an_arena_reuses_its_memory_after_a_reset),
        cmocka_unit_test(an_arena_goes_on_after_a_failure),
        cmocka_unit_test(an_arena_serves_as_an_allocator_that_cannot_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
