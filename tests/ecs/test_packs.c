// Packed queries, and SEAM_FOR_EACH. test_storage.c holds both against a model.
#include "rig.h"

static const seam_query_desc packed = {
    .terms = {{&health_type, SEAM_WRITE}, {&armour_type}},
    .packed = true,
};

/// Entity i has health i, and the even ones have armour.
static void spawn_row(seam_entity *entities, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = spawn_named(NULL, (int32_t)i);
        assert_true(i % 2 != 0 || set_number(entities[i], &armour_type, 1));
    }
}

static void heal(seam_system *system, const seam_loop *loop, float dt)
{
    int32_t *healths = SEAM_WRITE_AS(loop, 0, int32_t, &health_type);
    SEAM_FOR_EACH (i, loop) {
        healths[i]++;
    }
}

static void a_packed_loop_is_one_run(void **state)
{
    seam_entity entities[3000];
    spawn_row(entities, SEAM_COUNT(entities));
    seam_query *query = seam_query_create(world, &packed);
    for (uint32_t gone = 0; gone < 3; gone++) {
        seam_loop *loop = seam_query_loop(query);
        assert_true(seam_loop_next(loop));
        assert_int_equal(loop->count, 1500 - gone);
        assert_false(seam_loop_next(loop));
        seam_entity_destroy(world, entities[100 * (size_t)gone]);
    }
}

static void an_inner_loop_moves_nothing(void **state)
{
    seam_entity entities[40];
    spawn_row(entities, SEAM_COUNT(entities));
    seam_query *query = seam_query_create(world, &packed);
    assert_int_equal(count_visits(query), 20);
    seam_entity_destroy(world, entities[0]);
    const void *last = seam_entity_get(world, entities[38], &health_type);
    seam_world_begin_batch(world);
    assert_int_equal(count_visits(query), 19);
    seam_world_end_batch(world);
    assert_ptr_equal(seam_entity_get(world, entities[38], &health_type), last);
    assert_int_equal(count_visits(query), 19);
    assert_int_equal(number_of(entities[38], &health_type), 38);
}

static void what_cannot_be_packed_is_refused(void **state)
{
    assert_null(seam_world_loop(world, &packed));
    assert_reported("packing needs a query from seam_query_create");
    assert_null(seam_query_create(world, &(seam_query_desc){.packed = true}));
    assert_reported("a packed query needs terms");
    const seam_query_desc optional = {{{&mana_type, SEAM_OPTIONAL}}, .packed = true};
    assert_null(seam_query_create(world, &optional));
    assert_reported("none SEAM_OPTIONAL");
    assert_non_null(seam_query_create(world, &packed));
    const seam_system_desc rival = {"Rival", {{{&mana_type}, {&armour_type}}, .packed = true}};
    assert_null(seam_system_add(world, &rival));
    assert_reported("\"Armour\" is packed already");
}

static void a_system_that_is_replaced_hands_its_components_over(void **state)
{
    seam_entity entities[40];
    spawn_row(entities, SEAM_COUNT(entities));
    const seam_system_desc desc = {"Heal", packed, .each_run = heal};
    for (int32_t round = 1; round <= 3; round++) {
        seam_system *system = seam_system_add(world, &desc);
        assert_true(seam_world_step(world));
        seam_system_remove(system);
        assert_int_equal(number_of(entities[10], &health_type), 10 + round);
        assert_int_equal(number_of(entities[11], &health_type), 11);
    }
}

static void a_pack_follows_a_pool_and_a_cleared_world(void **state)
{
    seam_query *query = seam_query_create(world, &packed);
    for (uint32_t round = 0; round < 2; round++) {
        const seam_pool pool = seam_pool_create(
            world,
            &(seam_pool_desc){"guards", 2, {SEAM_COMPONENTS({&health_type}, {&armour_type})}});
        assert_int_equal(count_visits(query), 0);
        for (uint32_t turn = 0; turn < 5; turn++) {
            const seam_entity guard = seam_pool_acquire(world, pool, NULL);
            uint32_t found = 0;
            seam_loop *loop = seam_query_loop(query);
            while (seam_loop_next_entity(loop)) {
                assert_true(seam_entity_is_alive(world, loop->entities[0]));
                found += loop->entities[0].id == guard.id && *(int32_t *)loop->values[0] == 100;
                *(int32_t *)loop->values[0] = 1;
            }
            assert_int_equal(found, 1);
        }
        seam_world_clear(world);
    }
}

static void a_parked_entity_leaves_the_pack(void **state)
{
    seam_entity entities[40];
    spawn_row(entities, SEAM_COUNT(entities));
    seam_system_add(world, &(seam_system_desc){"Heal", packed, .each_run = heal,
                                               .entity_parked = note_removed});
    for (uint32_t step = 0; step < 4; step++) {
        seam_entity_set_active(world, entities[10], step != 1);
        assert_true(seam_world_step(world));
    }
    assert_int_equal(number_of(entities[10], &health_type), 13);
    assert_int_equal(number_of(entities[12], &health_type), 16);
}

static void no_value_is_lost_when_memory_runs_out(void **state)
{
    for (size_t failing = 1;; failing++) {
        open_world(NULL);
        seam_entity entities[1100];
        spawn_row(entities, SEAM_COUNT(entities));
        seam_query *query = seam_query_create(world, &packed);
        probe.fail_at = probe.allocations + failing;
        const uint32_t visits = count_visits(query);
        const bool failed = test_probe_failed(&probe);
        probe.fail_at = 0;
        assert_true(visits == 550 || failing == 1);
        assert_int_equal(probe.errors, failed);
        probe.errors = 0;
        assert_int_equal(count_visits(query), 550);
        for (uint32_t i = 0; i < SEAM_COUNT(entities); i++) {
            assert_int_equal(number_of(entities[i], &health_type), i);
        }
        close_world(NULL);
        if (!failed) {
            return;
        }
    }
}

static void for_each_nests_and_breaks_like_a_for(void **state)
{
    seam_entity entities[600];
    spawn_row(entities, SEAM_COUNT(entities));
    uint32_t visits = 0;
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&health_type}, {&armour_type}}});
    while (seam_loop_next(loop)) {
        uint32_t count = 0;
        uint32_t pairs = 0;
        SEAM_FOR_EACH (i, loop) {
            count++;
            SEAM_FOR_EACH (j, loop) {
                if (j > i) {
                    break;
                }
                pairs++;
            }
        }
        assert_int_equal(pairs, count * (count + 1) / 2);
        visits += count;
    }
    assert_int_equal(visits, 300);
}

static void for_each_sees_an_optional_component_come_and_go(void **state)
{
    seam_entity entities[200];
    for (uint32_t i = 0; i < SEAM_COUNT(entities); i++) {
        entities[i] = spawn_named(NULL, (int32_t)i);
        assert_true(i < 100 || set_number(entities[i], &mana_type, 1));
    }
    int32_t visits = 0;
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&health_type}, {&mana_type, SEAM_OPTIONAL}}});
    while (seam_loop_next(loop)) {
        const int32_t *manas = SEAM_READ_AS(loop, 1, int32_t, &mana_type);
        SEAM_FOR_EACH (i, loop) {
            assert_int_equal(manas != NULL, visits == 60 || (visits >= 100 && visits != 160));
            if (visits++ == 50) {
                set_number(entities[60], &mana_type, 1);
            } else if (visits == 150) {
                seam_entity_remove(world, entities[160], &mana_type);
            }
        }
    }
    assert_int_equal(visits, 200);
}

static void misuse_mana(seam_system *system, const seam_loop *loop, float dt)
{
    int32_t *manas = SEAM_WRITE_AS(loop, 0, int32_t, &mana_type);
    SEAM_FOR_EACH (i, loop) {
        manas[i] = -1;
    }
}

static void misuse_inside(seam_system *system, const seam_loop *loop, float dt)
{
    SEAM_FOR_EACH (i, loop) {
        SEAM_WRITE_AS(loop, 0, int32_t, &mana_type)[i] = -1;
    }
}

static void for_each_stays_within_placeholders(void **state)
{
    seam_entity entities[600];
    spawn_row(entities, SEAM_COUNT(entities));
    const seam_query_desc query = {{{&health_type, SEAM_WRITE}, {&armour_type}}};
    seam_system_add(world, &(seam_system_desc){"Before", query, .each_run = misuse_mana});
    assert_true(seam_world_step(world));
    assert_reported("term 0 is Health, but was asked for as Mana");
    seam_system_add(world, &(seam_system_desc){"Inside", query, .each_run = misuse_inside});
    assert_true(seam_world_step(world));
    assert_reported("term 0 is Health, but was asked for as Mana");
    assert_int_equal(number_of(entities[598], &health_type), 598);
}

static void an_unmarked_write_in_for_each_is_still_seen(void **state)
{
    seam_entity entities[600];
    spawn_row(entities, SEAM_COUNT(entities));
    seam_query *changed =
        seam_query_create(world, &(seam_query_desc){{{&health_type, SEAM_CHANGED}}});
    assert_int_equal(count_visits(changed), 600);
    seam_system_add(
        world, &(seam_system_desc){"Heal", {{{&health_type}, {&armour_type}}}, .each_run = heal});
    assert_true(seam_world_step(world));
    assert_reported("lacks SEAM_WRITE");
    assert_int_equal(count_visits(changed), 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_packed_loop_is_one_run),
        WORLD_TEST(an_inner_loop_moves_nothing),
        WORLD_TEST(what_cannot_be_packed_is_refused),
        WORLD_TEST(a_system_that_is_replaced_hands_its_components_over),
        WORLD_TEST(a_pack_follows_a_pool_and_a_cleared_world),
        WORLD_TEST(a_parked_entity_leaves_the_pack),
        cmocka_unit_test(no_value_is_lost_when_memory_runs_out),
        WORLD_TEST(for_each_nests_and_breaks_like_a_for),
        WORLD_TEST(for_each_sees_an_optional_component_come_and_go),
        WORLD_TEST(for_each_stays_within_placeholders),
        WORLD_TEST(an_unmarked_write_in_for_each_is_still_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
