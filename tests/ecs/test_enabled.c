// Queries that skip disabled components, against a table of what each entity has.
#include "support/support.h"

#include <seam/ecs.h>

enum {
    ENTITIES = 40,
    TYPES = 3
};

static const seam_type types[TYPES] = {{"A", sizeof(int)}, {"B", sizeof(int)}, {"C", sizeof(int)}};

typedef enum holding {
    MISSING,
    ENABLED,
    DISABLED
} holding;

typedef struct model {
    seam_world *world;
    seam_entity entities[ENTITIES];
    holding held[ENTITIES][TYPES];
    bool is_member[ENTITIES]; ///< As the system's hooks have it.
} model;

static const seam_query_desc query = {
    {{&types[0]}, {&types[1], SEAM_OPTIONAL}}, .excluded = {&types[2]}, .skip_disabled = true};

static uint32_t index_of(const model *all, seam_entity entity)
{
    uint32_t index = 0;
    while (all->entities[index].id != entity.id) {
        index++;
    }
    return index;
}

static void join(seam_system *system, seam_entity entity)
{
    model *all = seam_system_user(system);
    assert_false(all->is_member[index_of(all, entity)]);
    all->is_member[index_of(all, entity)] = true;
}

static void leave(seam_system *system, seam_entity entity)
{
    model *all = seam_system_user(system);
    assert_true(all->is_member[index_of(all, entity)]);
    assert_non_null(seam_entity_get(all->world, entity, &types[0]));
    all->is_member[index_of(all, entity)] = false;
}

static void change(model *all, seam_random *random)
{
    const uint32_t index = seam_random_below(random, ENTITIES);
    const uint32_t type = seam_random_below(random, TYPES);
    const seam_entity entity = all->entities[index];
    holding *held = &all->held[index][type];
    if (*held == MISSING) {
        assert_non_null(seam_entity_add(all->world, entity, &types[type]));
        *held = ENABLED;
    } else if (seam_random_below(random, 3) == 0) {
        assert_true(seam_entity_remove(all->world, entity, &types[type]));
        *held = MISSING;
    } else {
        *held = *held == ENABLED ? DISABLED : ENABLED;
        assert_true(seam_entity_set_enabled(all->world, entity, &types[type], *held == ENABLED));
    }
    assert_int_equal(seam_entity_is_enabled(all->world, entity, &types[type]), *held == ENABLED);
}

static void compare(const model *all)
{
    bool was_visited[ENTITIES] = {0};
    seam_loop *loop = seam_world_loop(all->world, &query);
    while (seam_loop_next(loop)) {
        for (uint32_t i = 0; i < loop->count; i++) {
            const uint32_t index = index_of(all, loop->entities[i]);
            was_visited[index] = true;
            assert_int_equal(loop->values[1] != NULL, all->held[index][1] == ENABLED);
        }
    }
    const seam_query_desc plain = {{{&types[0]}}};
    seam_query *any = seam_query_create(all->world, &plain);
    for (uint32_t i = 0; i < ENTITIES; i++) {
        const bool matches = all->held[i][0] == ENABLED && all->held[i][2] != ENABLED;
        assert_int_equal(was_visited[i], matches);
        assert_int_equal(all->is_member[i], matches);
        assert_int_equal(seam_query_matches(any, all->entities[i]), all->held[i][0] != MISSING);
    }
    seam_query_destroy(any);
}

static void a_disabled_component_counts_as_missing_for_those_who_ask(void **state)
{
    model all = {seam_world_create(NULL, NULL)};
    seam_random *random = seam_world_random(all.world);
    for (uint32_t i = 0; i < ENTITIES; i++) {
        all.entities[i] = seam_entity_spawn(all.world, NULL);
    }
    assert_non_null(seam_system_add(all.world, &(seam_system_desc){"Members", query, .user = &all,
                                                                   .entity_added = join,
                                                                   .entity_removed = leave}));
    for (uint32_t round = 0; round < 1500; round++) {
        seam_world_begin_batch(all.world);
        for (uint32_t i = 0; i <= round % 30; i++) {
            change(&all, random);
        }
        seam_world_end_batch(all.world);
        compare(&all);
    }
    seam_world_destroy(all.world);
}

static void a_loop_sees_a_flag_change_as_it_does_any_other(void **state)
{
    seam_world *world = seam_world_create(NULL, NULL);
    seam_entity entities[3];
    for (uint32_t i = 0; i < SEAM_COUNT(entities); i++) {
        entities[i] = seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&types[0]})});
    }
    seam_entity_set_enabled(world, entities[2], &types[0], false);
    uint32_t visits = 0;
    seam_loop *loop = seam_world_loop(world, &query);
    for (; seam_loop_next_entity(loop); visits++) {
        seam_entity_set_enabled(world, entities[1], &types[0], false);
        seam_entity_set_enabled(world, entities[2], &types[0], true);
    }
    assert_int_equal(visits, 1);
    seam_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disabled_component_counts_as_missing_for_those_who_ask),
        cmocka_unit_test(a_loop_sees_a_flag_change_as_it_does_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
