// Queries, and what may happen inside a loop over one.
#include "rig.h"

static uint32_t count_of(const seam_query_desc *desc)
{
    seam_query *query = seam_query_create(world, desc);
    assert_int_equal(seam_query_count(query), count_visits(query));
    return count_visits(query);
}

static seam_query *healthy(uint32_t flags)
{
    return seam_query_create(world, &(seam_query_desc){{{&health_type, flags}}});
}

static void all_five_filters_must_pass(void **state)
{
    // One entity for each mix of three components and two tags.
    const seam_type *types[] = {&health_type, &armour_type, &mana_type};
    for (uint32_t mix = 0; mix < 32; mix++) {
        const seam_entity entity = seam_entity_spawn(world, NULL);
        for (uint32_t bit = 0; bit < 5; bit++) {
            if ((mix >> bit & 1) != 0) {
                assert_true(bit < 3 ? set_number(entity, types[bit], 0)
                                    : seam_entity_add_tag(world, entity, bit == 3 ? "a" : "b"));
            }
        }
    }
    seam_entity_spawn(world,
                      &(seam_entity_desc){SEAM_COMPONENTS({&health_type}), .inactive = true});
    assert_int_equal(count_of(NULL), 32);
    assert_int_equal(count_of(&(seam_query_desc){.include_inactive = true}), 33);
    assert_int_equal(count_of(&(seam_query_desc){{{&health_type}, {&mana_type}}}), 8);
    assert_int_equal(count_of(&(seam_query_desc){.excluded = {&health_type, &mana_type}}), 8);
    assert_int_equal(count_of(&(seam_query_desc){.any_of = {&health_type, &mana_type}}), 24);
    assert_int_equal(count_of(&(seam_query_desc){.tags = {"a"}, .excluded_tags = {"b"}}), 8);
    assert_int_equal(
        count_of(&(seam_query_desc){{{&health_type}}, {&armour_type}, {&mana_type}, {"a"}, {"b"}}),
        1);
}

static void an_optional_term_is_null_where_it_is_missing(void **state)
{
    spawn_named("a", 1);
    set_number(spawn_named("b", 2), &mana_type, 7);
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&health_type}, {&mana_type, SEAM_OPTIONAL}}});
    while (seam_loop_next(loop)) {
        const int32_t *mana = loop->values[1];
        note("%u:%d", loop->count, mana != NULL ? *mana : -1);
    }
    assert_journal("1:-1 1:7");
}

static void long_runs_hold_exactly_the_entities_that_match(void **state)
{
    enum {
        COUNT = 40000
    };
    seam_entity *entities = test_calloc(COUNT, sizeof *entities);
    for (int32_t i = 0; i < COUNT; i++) {
        entities[i] = spawn_named(NULL, i);
    }
    seam_entity_destroy(world, entities[5000]);
    seam_entity_set_active(world, entities[20000], false);
    set_number(entities[30000], &mana_type, 0);

    uint32_t longest = 0;
    uint32_t visited = 0;
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&health_type}}, {&mana_type}});
    while (seam_loop_next(loop)) {
        const int32_t *numbers = loop->values[0];
        for (uint32_t i = 0; i < loop->count; i++) {
            assert_int_equal(loop->entities[i].id, entities[numbers[i]].id);
            assert_true(numbers[i] != 5000 && numbers[i] != 20000 && numbers[i] != 30000);
        }
        visited += loop->count;
        longest = loop->count > longest ? loop->count : longest;
    }
    assert_int_equal(visited, COUNT - 3);
    assert_true(longest > 2048);
    test_free(entities);
}

static void a_plain_loop_may_change_anything_with_no_wrapping(void **state)
{
    const seam_entity first = spawn_named("a", 1);
    const seam_entity other = spawn_named("b", 2);
    seam_system_add(world, &(seam_system_desc){"S", {{{&mana_type}}}, .entity_added = note_added});
    seam_loop *loop = seam_query_loop(healthy(SEAM_WRITE));
    while (seam_loop_next_entity(loop)) {
        assert_true(set_number(first, &health_type, 5) && set_number(first, &mana_type, 6));
        assert_true(seam_entity_remove(world, other, &health_type));
        assert_int_equal(number_of(first, &mana_type), 6);
        assert_int_equal(number_of(other, &health_type), -1);
        note("visited(%d)", *(int32_t *)loop->values[0]);
    }
    assert_journal("visited(5) S+a(5)");
}

enum {
    CROWD = 1000
};

/// Each visit spawns a match and destroys the entity that would come next.
static void visit_and_meddle(seam_query *query, const seam_entity *crowd, uint32_t *visits,
                             bool nests)
{
    seam_loop *loop = seam_query_loop(query);
    while (seam_loop_next_entity(loop)) {
        const int32_t number = *(int32_t *)loop->values[0];
        assert_true(number >= 0 && seam_entity_is_alive(world, loop->entities[0]));
        visits[number]++;
        spawn_named(NULL, -1);
        seam_entity_destroy(world, crowd[number + 1]);
        if (nests && number == 0) {
            visit_and_meddle(query, crowd, visits, false);
        }
    }
}

static void a_loop_skips_the_destroyed_and_never_sees_the_spawned(void **state)
{
    for (uint32_t nests = 0; nests < 2; nests++) {
        seam_world_clear(world);
        seam_entity crowd[CROWD];
        uint32_t visits[CROWD] = {0};
        for (int32_t i = 0; i < CROWD; i++) {
            crowd[i] = spawn_named(NULL, i);
        }
        visit_and_meddle(healthy(0), crowd, visits, nests == 1);
        for (uint32_t i = 0; i < CROWD; i++) {
            assert_int_equal(visits[i], i % 2 == 0 ? 1 + nests : 0);
        }
        assert_int_equal(count_visits(healthy(0)), CROWD / 2 * (2 + nests));
    }
}

static void a_pointer_holds_while_others_are_spawned(void **state)
{
    const seam_entity shooter = spawn_named(NULL, 42);
    const int32_t *health = seam_entity_get(world, shooter, &health_type);
    for (int32_t i = 0; i < 10000; i++) {
        spawn_named(NULL, *health + 1);
    }
    set_number(shooter, &armour_type, 1);
    assert_ptr_equal(seam_entity_get(world, shooter, &health_type), health);
    assert_int_equal(*health, 42);
}

static void a_loop_left_open_is_ended_by_the_next_update(void **state)
{
    seam_system_add(world,
                    &(seam_system_desc){"S", {{{&health_type}}}, .entity_added = note_added});
    spawn_named("a", 1);
    assert_true(seam_loop_next(seam_query_loop(healthy(0))));
    spawn_named("b", 2);
    assert_journal("S+a(1)");
    assert_true(seam_world_update(world, 0));
    assert_journal("S+b(2)");
    assert_contains(probe.log, "seam_loop_stop");
}

// ---- Change detection ----

static void a_changed_term_visits_each_write_once(void **state)
{
    seam_query *changed = healthy(SEAM_CHANGED);
    const seam_entity entity = spawn_named("a", 1);
    spawn_named("b", 2);
    assert_int_equal(count_visits(changed), 2);
    assert_int_equal(count_visits(changed), 0);

    count_visits(healthy(0));
    seam_entity_get(world, entity, &health_type);
    assert_int_equal(count_visits(changed), 0);

    seam_entity_edit(world, entity, &health_type);
    assert_int_equal(count_visits(changed), 1);
    count_visits(healthy(SEAM_WRITE));
    assert_int_equal(count_visits(changed), 2);
}

static void a_query_does_not_see_its_own_writes(void **state)
{
    seam_query *changed = healthy(SEAM_CHANGED | SEAM_WRITE);
    spawn_named("a", 1);
    assert_int_equal(count_visits(changed), 1);
    assert_int_equal(count_visits(changed), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(all_five_filters_must_pass),
        WORLD_TEST(an_optional_term_is_null_where_it_is_missing),
        WORLD_TEST(long_runs_hold_exactly_the_entities_that_match),
        WORLD_TEST(a_plain_loop_may_change_anything_with_no_wrapping),
        WORLD_TEST(a_loop_skips_the_destroyed_and_never_sees_the_spawned),
        WORLD_TEST(a_pointer_holds_while_others_are_spawned),
        WORLD_TEST(a_loop_left_open_is_ended_by_the_next_update),
        WORLD_TEST(a_changed_term_visits_each_write_once),
        WORLD_TEST(a_query_does_not_see_its_own_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
