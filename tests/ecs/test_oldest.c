// A query's oldest match is kept between questions. Here it is held to a search of all entities.
#include "ecs/queries/query.h"
#include "rig.h"

enum {
    MOST_ENTITIES = 48
};

static const seam_query_desc descs[] = {
    {.tags = {"prey"}},
    {{{&health_type}}, .skip_disabled = true},
    {{{&armour_type}}, .excluded = {&mana_type}, .excluded_tags = {"prey"}},
    {.any_of = {&armour_type, &mana_type}},
    {{{&health_type}}, .include_inactive = true},
    {.excluded = {&health_type}},
};

static seam_query *queries[SEAM_COUNT(descs)];
static seam_entity entities[MOST_ENTITIES];

static void check_query(const seam_query *query)
{
    const uint32_t count = seam_world_list_entities(world, entities, MOST_ENTITIES);
    uint32_t first = 0;
    while (first < count && !seam_query_matches(query, entities[first])) {
        first++;
    }
    assert_int_equal(seam_query_oldest(query).id, first < count ? entities[first].id : 0);
}

static void change_something(seam_random *random, seam_pool pool)
{
    static const seam_type *const types[] = {&health_type, &armour_type, &mana_type};
    const uint32_t count = seam_world_list_entities(world, entities, MOST_ENTITIES);
    const seam_entity entity = entities[seam_random_below(random, count)];
    const seam_type *type = types[seam_random_below(random, SEAM_COUNT(types))];
    const bool is_on = seam_random_below(random, 3) == 0;
    const int32_t one = 1;
    switch (seam_random_below(random, 6)) {
    case 0:
        (void)(is_on ? set_number(entity, type, 1) : seam_entity_remove(world, entity, type));
        break;
    case 1:
        (is_on ? seam_entity_add_tag : seam_entity_remove_tag)(world, entity, "prey");
        break;
    case 2:
        seam_entity_set_active(world, entity, !is_on);
        break;
    case 3:
        (void)(seam_entity_has(world, entity, &health_type) &&
               seam_entity_set_enabled(world, entity, &health_type, !is_on));
        break;
    case 4:
        (void)(is_on ? seam_pool_acquire(world, pool, NULL).id
                     : seam_entity_destroy(world, entity));
        break;
    default:
        if (count < MOST_ENTITIES / 2) {
            seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({type, &one})});
        }
    }
}

static void play(uint32_t rounds, bool may_hold, seam_pool pool)
{
    seam_random *random = seam_world_random(world);
    for (uint32_t round = 0; round < rounds; round++) {
        const bool is_held = may_hold && seam_random_below(random, 2) == 0;
        if (is_held) {
            seam_world_begin_batch(world);
        }
        for (uint32_t left = round % 50 == 0 ? 200 : 3; left > 0; left--) {
            if (seam_world_entity_count(world) == 0) {
                seam_entity_spawn(world, NULL);
            }
            change_something(random, pool);
            if (left <= 3) {
                check_query(queries[seam_random_below(random, SEAM_COUNT(queries))]);
            }
        }
        if (is_held) {
            seam_world_end_batch(world);
        }
    }
}

static void the_oldest_match_is_right_after_any_change(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(descs); i++) {
        queries[i] = seam_query_create(world, &descs[i]);
    }
    const seam_pool pool =
        seam_pool_create(world, &(seam_pool_desc){"pool", 3, {SEAM_COMPONENTS({&health_type})}});
    // Components stay plain until a question comes under a hold.
    play(2000, false, pool);
    play(8000, true, pool);
}

static void the_answer_is_kept_while_others_come_and_go(void **state)
{
    const seam_entity first = spawn_named(NULL, 1);
    seam_query *query = seam_query_create(world, &descs[1]);
    seam_world_begin_batch(world);
    seam_query_oldest(query);
    // Only a search would put this right.
    const seam_entity second = query->oldest.entity = spawn_named(NULL, 2);
    for (uint32_t i = 0; i < 1000; i++) {
        seam_entity_destroy(world, spawn_named(NULL, 3));
        assert_int_equal(seam_query_oldest(query).id, second.id);
    }
    seam_entity_destroy(world, second);
    assert_int_equal(seam_query_oldest(query).id, first.id);
    seam_world_end_batch(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_oldest_match_is_right_after_any_change),
        WORLD_TEST(the_answer_is_kept_while_others_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
