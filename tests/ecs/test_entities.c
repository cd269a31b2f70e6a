// Ids, names, tags, components, singletons and services.
#include "rig.h"

#include <stdlib.h>
#include <string.h>

static void a_dead_id_stays_dead_however_often_its_slot_is_reused(void **state)
{
    const seam_entity first = spawn_named(NULL, 1);
    seam_entity_destroy(world, first);
    for (int32_t life = 0; life < 70000; life++) {
        const seam_entity next = spawn_named(NULL, life);
        assert_int_equal((uint32_t)next.id, (uint32_t)first.id);
        assert_false(seam_entity_is_alive(world, first));
        assert_null(seam_entity_get(world, first, &health_type));
        assert_false(seam_entity_destroy(world, first));
        assert_int_equal(number_of(next, &health_type), life);
        seam_entity_destroy(world, next);
    }
    const seam_entity last = spawn_named(NULL, 5);
    assert_false(set_number(first, &health_type, 9));
    assert_reported("is not alive");
    assert_int_equal(number_of(last, &health_type), 5);
}

static void an_id_that_was_never_given_out_reads_nothing(void **state)
{
    const seam_entity entity = spawn_named(NULL, 1);
    const seam_entity later_life = {entity.id + ((uint64_t)1 << 32)};
    assert_null(seam_entity_get(world, later_life, &health_type));
    assert_null(seam_entity_get(world, nobody, &health_type));
    assert_null(seam_entity_get(world, (seam_entity){UINT64_MAX}, &health_type));
}

static void clearing_the_world_kills_every_id(void **state)
{
    const seam_entity before = spawn_named(NULL, 1);
    spawn_named(NULL, 2);
    seam_world_clear(world);
    const seam_entity after = spawn_named(NULL, 3);
    assert_null(seam_entity_get(world, before, &health_type));
    assert_int_equal(number_of(after, &health_type), 3);
    assert_int_equal(seam_world_entity_count(world), 1);
}

static void a_run_of_spawns_notices_a_system_that_arrives_in_the_middle(void **state)
{
    for (int32_t i = 0; i < 3; i++) {
        spawn_named(NULL, i);
    }
    seam_system_add(world,
                    &(seam_system_desc){"S", {{{&health_type}}}, .entity_added = note_added});
    spawn_named(NULL, 7);
    assert_journal("S+(0) S+(1) S+(2) S+(7)");
}

static void names_are_unique_among_the_living(void **state)
{
    const seam_entity hero = spawn_named("héros", 1);
    assert_int_equal(spawn_named("héros", 2).id, 0);
    assert_reported("héros");
    assert_int_equal(seam_world_entity_count(world), 1);
    assert_int_equal(seam_entity_find(world, "héros").id, hero.id);

    seam_entity_destroy(world, hero);
    assert_int_equal(seam_entity_find(world, "héros").id, 0);
    assert_int_not_equal(spawn_named("héros", 2).id, 0);
}

static void listings_follow_the_order_of_creation(void **state)
{
    const seam_entity gap = spawn_named("a", 0);
    const seam_entity second = spawn_named("b", 0);
    seam_entity_destroy(world, gap);
    const seam_entity third = spawn_named("c", 0);
    seam_entity listed[2];
    assert_int_equal(seam_world_list_entities(world, listed, 2), 2);
    assert_true(listed[0].id == second.id && listed[1].id == third.id);
}

static void every_change_is_announced_in_one_order(void **state)
{
    seam_bus_on_any(seam_world_bus(world), note_event, NULL);
    const seam_entity entity = seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type}), SEAM_TAGS("a")});
    assert_journal("world.entity.created entity.component.added:Health entity.tag.added:a");
    set_number(entity, &health_type, 2);
    set_number(entity, &armour_type, 2);
    assert_journal("entity.component.set:Health entity.component.added:Armour");
    seam_entity_set_active(world, entity, false);
    seam_entity_set_enabled(world, entity, &health_type, false);
    assert_journal("entity.deactivated");

    seam_entity_set_active(world, entity, false);
    seam_entity_add_tag(world, entity, "a");
    assert_journal("");

    seam_entity_destroy(world, entity);
    assert_journal("entity.component.removing:Health entity.component.removed:Health "
                   "entity.component.removing:Armour entity.component.removed:Armour "
                   "entity.tag.removed:a entity.destroyed world.entity.removed");
    seam_bus_clear(seam_world_bus(world));
}

static void a_components_own_flag_has_its_own_events(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    seam_bus_on(bus, seam_bus_define(bus, "component.Health.disabled", NULL), note_event, NULL);
    const seam_entity entity = spawn_named(NULL, 1);
    seam_entity_set_enabled(world, entity, &health_type, false);
    seam_entity_set_enabled(world, entity, &health_type, false);
    assert_journal("component.Health.disabled");
    assert_false(seam_entity_is_enabled(world, entity, &health_type));
    assert_int_equal(count_visits(seam_query_create(world, &(seam_query_desc){{{&health_type}}})),
                     1);
}

static void clearing_tags_is_announced_and_reaches_queries(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    seam_query *tagged = seam_query_create(world, &(seam_query_desc){.tags = {"a"}});
    const seam_entity entity = seam_entity_spawn(world, &(seam_entity_desc){SEAM_TAGS("a", "b")});
    seam_bus_on(bus, seam_bus_find(bus, "entity.tag.removed"), note_event, NULL);
    seam_entity_clear_tags(world, entity);
    assert_journal("entity.tag.removed:a entity.tag.removed:b");
    assert_int_equal(count_visits(tagged), 0);
}

static void clearing_the_bus_does_not_break_the_world(void **state)
{
    seam_system_add(world, &(seam_system_desc){"S",
                                               {{{&health_type}}},
                                               .entity_added = note_added,
                                               .entity_removed = note_removed});
    seam_bus_clear(seam_world_bus(world));
    seam_entity_destroy(world, spawn_named("a", 3));
    assert_journal("S+a(3) S-a(3)");
}

static void a_routed_listener_ends_with_its_entity(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    const seam_event hit = seam_bus_define(bus, "hit", NULL);
    const seam_entity entity = spawn_named(NULL, 1);
    seam_bus_on_entity(bus, hit, entity, note_event, NULL);
    seam_entity_destroy(world, entity);
    assert_int_equal(seam_bus_listener_count(bus, hit), 0);
}

// ---- Components that own memory ----

static void text_in_a_field_table_is_copied_and_freed(void **state)
{
    char text[] = "first";
    const seam_entity entity = seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&label_type, &(label){text}})});
    text[0] = '?';
    const label *held = seam_entity_get(world, entity, &label_type);
    assert_string_equal(held->text, "first");
    assert_true(seam_entity_set(world, entity, &label_type, &(label){held->text + 1}));
    assert_string_equal(held->text, "irst");
}

static const seam_type buffer_type = {"Buffer", sizeof(char *)};

static bool own_buffer(void *user, void *value)
{
    *(char **)value = strdup(*(char **)value);
    ++*(int *)user;
    return true;
}

static void free_buffer(void *user, void *value)
{
    free(*(char **)value);
    --*(int *)user;
}

static void note_detached(void *user, seam_world *owner, seam_entity entity, void *value)
{
    note("detached(%s)", *(char **)value);
}

static void hooks_let_a_component_own_anything(void **state)
{
    static int owned;
    seam_component_register(world, &(seam_component_desc){&buffer_type, &owned, own_buffer,
                                                          free_buffer, .detached = note_detached});
    const char *texts[] = {"a", "b", "c"};
    const seam_entity entity = seam_entity_spawn(world, NULL);
    seam_entity_set(world, entity, &buffer_type, &texts[0]);
    seam_entity_set(world, entity, &buffer_type, &texts[1]);
    seam_singleton_set(world, &buffer_type, &texts[2]);
    assert_int_equal(owned, 2);
    seam_world_destroy(world);
    world = NULL;
    assert_journal("detached(b) detached(c)");
    assert_int_equal(owned, 0);
}

static void two_tables_cannot_share_a_name(void **state)
{
    static const seam_type impostor = {"Health", 8};
    const seam_entity entity = spawn_named(NULL, 1);
    assert_null(seam_entity_add(world, entity, &impostor));
    assert_reported("two seam_types are named \"Health\"");
    assert_ptr_equal(seam_component_find(world, "Health"), &health_type);
}

// ---- Singletons and services ----

static const seam_service counter_service = {"counter"};
SEAM_SERVICE_ACCESSORS(counter, int, counter_service)

static void singletons_and_services_are_null_until_given(void **state)
{
    assert_null(seam_singleton_get(world, &health_type));
    assert_int_equal(*(int32_t *)seam_singleton_set(world, &health_type, NULL), 100);
    assert_true(seam_singleton_remove(world, &health_type));
    assert_null(seam_singleton_get(world, &health_type));

    int count = 0;
    assert_null(counter_get(world));
    assert_true(counter_provide(world, &count));
    assert_ptr_equal(counter_get(world), &count);
    assert_true(counter_provide(world, NULL));
    assert_null(counter_get(world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_dead_id_stays_dead_however_often_its_slot_is_reused),
        WORLD_TEST(an_id_that_was_never_given_out_reads_nothing),
        WORLD_TEST(clearing_the_world_kills_every_id),
        WORLD_TEST(a_run_of_spawns_notices_a_system_that_arrives_in_the_middle),
        WORLD_TEST(names_are_unique_among_the_living),
        WORLD_TEST(listings_follow_the_order_of_creation),
        WORLD_TEST(every_change_is_announced_in_one_order),
        WORLD_TEST(a_components_own_flag_has_its_own_events),
        WORLD_TEST(clearing_tags_is_announced_and_reaches_queries),
        WORLD_TEST(clearing_the_bus_does_not_break_the_world),
        WORLD_TEST(a_routed_listener_ends_with_its_entity),
        WORLD_TEST(text_in_a_field_table_is_copied_and_freed),
        WORLD_TEST(hooks_let_a_component_own_anything),
        WORLD_TEST(two_tables_cannot_share_a_name),
        WORLD_TEST(singletons_and_services_are_null_until_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
