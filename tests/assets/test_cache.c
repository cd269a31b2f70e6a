#include "assets/internal.h"
#include "support/support.h"

enum {
    LOCATIONS = 12,
    UNSHARED = 4, ///< The last ones are taken without a location.
};

typedef struct numbered {
    seam_cached_asset cached;
    uint32_t number;
} numbered;

typedef struct counts {
    uint32_t loads, releases;
} counts;

static bool load(void *user, void *asset)
{
    ((numbered *)asset)->number = ++((counts *)user)->loads;
    return true;
}

static void release(void *user, void *asset)
{
    ((counts *)user)->releases++;
}

static const seam_asset_class numbers = {sizeof(numbered), load, release};

/// What the cache should hold for one location.
typedef struct expected {
    char location[8];
    uint64_t id;
    uint32_t number; ///< 0 when it is not there.
    uint32_t users;
} expected;

static void take(seam_asset_cache *cache, expected *model)
{
    const bool is_shared = model->location[0] != '\0';
    if (!is_shared && model->number != 0) {
        return;
    }
    const uint32_t next = ((counts *)cache->user)->loads + 1;
    const numbered *asset = seam_asset_cache_take(cache, is_shared ? model->location : NULL);
    if (asset != NULL) {
        model->number = model->number != 0 ? model->number : next;
        model->id = asset->cached.id;
        model->users++;
    }
}

static void change(seam_asset_cache *cache, expected *all, seam_random *random)
{
    expected *model = &all[seam_random_below(random, LOCATIONS)];
    seam_cached_asset *asset = seam_asset_cache_get(cache, model->id);
    const uint32_t choice = seam_random_below(random, 8);
    if (choice < 3) {
        take(cache, model);
    } else if (choice < 5 && model->users > 0) {
        seam_asset_cache_drop(cache, asset);
        model->number = --model->users > 0 ? model->number : 0;
    } else if (choice < 7 && model->users > 0) {
        asset->users--;
        model->users--;
    } else if (choice == 7) {
        seam_asset_cache_sweep(cache);
        for (uint32_t i = 0; i < LOCATIONS; i++) {
            all[i].number = all[i].users > 0 ? all[i].number : 0;
        }
    }
}

static void check(const seam_asset_cache *cache, const expected *all)
{
    uint32_t count = 0;
    for (const expected *model = all; model < all + LOCATIONS; model++) {
        const numbered *asset = seam_asset_cache_get(cache, model->id);
        assert_int_equal(asset != NULL ? asset->number : 0, model->number);
        assert_ptr_equal(seam_asset_cache_find(cache, model->location),
                         model->location[0] != '\0' ? asset : NULL);
        if (asset != NULL) {
            assert_int_equal(asset->cached.users, model->users);
            assert_ptr_equal(cache->assets[asset->cached.index], asset);
            count++;
        }
    }
    assert_int_equal(cache->count, count);
}

/// Each round fails another allocation.
static void it_agrees_with_a_table(void **state)
{
    for (uint32_t round = 0; round < 40; round++) {
        test_probe probe = {.fail_at = round};
        const seam_allocator allocator = test_context(&probe).allocator;
        counts calls = {0};
        seam_asset_cache cache = {&numbers, &calls, &allocator};
        expected all[LOCATIONS] = {0};
        for (uint32_t i = 0; i < LOCATIONS - UNSHARED; i++) {
            (void)snprintf(all[i].location, sizeof all[i].location, "%c.png", (char)('a' + i));
        }
        seam_random random = {round};
        for (uint32_t step = 0; step < 500; step++) {
            change(&cache, all, &random);
            check(&cache, all);
        }
        seam_asset_cache_release(&cache);
        assert_true(calls.loads > LOCATIONS);
        assert_int_equal(calls.releases, calls.loads);
        assert_int_equal(probe.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_a_table)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
