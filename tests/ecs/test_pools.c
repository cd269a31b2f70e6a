#include "rig.h"

static void set_mana(void *user, seam_world *owner, seam_entity entity, const void *data)
{
    assert_false(seam_entity_is_active(owner, entity));
    set_number(entity, &mana_type, data != NULL ? *(const int32_t *)data : 0);
}

static seam_pool make_pool(uint32_t size)
{
    return seam_pool_create(
        world, &(seam_pool_desc){"shot",
                                 size,
                                 {SEAM_COMPONENTS({&health_type}, {&mana_type}), SEAM_TAGS("shot")},
                                 .reset = set_mana});
}

static void slots_are_built_active_and_then_parked(void **state)
{
    seam_system_add(world, &(seam_system_desc){"S",
                                               {{{&health_type}}},
                                               .entity_added = note_added,
                                               .entity_removed = note_removed});
    const seam_pool pool = make_pool(2);
    assert_journal("S+shot-0(100) S+shot-1(100) S-shot-0(100) S-shot-1(100)");
    assert_int_equal(make_pool(9).id, pool.id);
    assert_int_equal(seam_world_entity_count(world), 2);
}

static void acquiring_restores_the_blueprint_and_then_resets(void **state)
{
    const seam_pool pool = make_pool(1);
    const seam_entity used = seam_pool_acquire(world, pool, NULL);
    set_number(used, &health_type, 3);
    seam_entity_remove_tag(world, used, "shot");
    seam_entity_add_tag(world, used, "spent");
    assert_true(seam_pool_release(world, used));
    assert_false(seam_pool_release(world, used));

    const seam_entity fresh = seam_pool_acquire(world, pool, &(int32_t){7});
    assert_false(seam_entity_is_alive(world, used));
    assert_int_equal(number_of(fresh, &health_type), 100);
    assert_int_equal(number_of(fresh, &mana_type), 7);
    assert_true(seam_entity_has_tag(world, fresh, "shot"));
    assert_false(seam_entity_has_tag(world, fresh, "spent"));
}

static void a_full_pool_recycles_its_oldest(void **state)
{
    const seam_pool pool = make_pool(2);
    const seam_entity oldest = seam_pool_acquire(world, pool, NULL);
    const seam_entity second = seam_pool_acquire(world, pool, NULL);
    const seam_entity third = seam_pool_acquire(world, pool, NULL);
    assert_false(seam_entity_is_alive(world, oldest));
    assert_true(seam_entity_is_active(world, second) && seam_entity_is_active(world, third));
    assert_int_equal(seam_pool_live_count(world, pool), 2);
}

static void destroying_a_slot_releases_it(void **state)
{
    const seam_pool pool = make_pool(2);
    const seam_entity shot = seam_pool_acquire(world, pool, NULL);
    assert_true(seam_entity_destroy(world, shot));
    assert_false(seam_entity_is_alive(world, shot));
    assert_int_equal(seam_world_entity_count(world), 2);
    assert_false(seam_pool_release(world, spawn_named(NULL, 1)));

    seam_world_clear(world);
    assert_int_equal(seam_pool_find(world, "shot").id, 0);
    assert_int_equal(seam_pool_acquire(world, make_pool(0), NULL).id, 0);
}

static void a_pool_past_the_limit_is_refused_before_it_is_built(void **state)
{
    const size_t before = probe.live_bytes;
    assert_int_equal(make_pool(SEAM_MAX_ENTITIES + 1).id, 0);
    assert_reported("16000000");
    assert_true(probe.live_bytes < before + 100000);
}

// ---- A busy frame ----

typedef struct barrage {
    seam_pool pool;
    seam_event fired, hit;
    uint32_t hits;
} barrage;

static void on_fired(void *system, const seam_message *message)
{
    const barrage *self = seam_system_user(system);
    for (uint32_t i = 0; i < 49; i++) {
        seam_bus_emit(seam_world_bus(world), self->hit, message->entity, &(label){"ouch"});
    }
}

static void on_hit(void *user, const seam_message *message)
{
    ((barrage *)user)->hits++;
}

static void fire(seam_system *system, float dt)
{
    barrage *self = seam_system_user(system);
    for (uint32_t i = 0; i < 200; i++) {
        const seam_entity shot = seam_pool_acquire(world, self->pool, NULL);
        seam_bus_on_entity(seam_world_bus(world), self->hit, shot, on_hit, self);
        seam_bus_emit(seam_world_bus(world), self->fired, shot, NULL);
    }
}

static void wear_out(seam_system *system, const seam_loop *loop, float dt)
{
    int32_t *health = loop->values[0];
    *health -= 30;
    if (*health < 0) {
        seam_entity_destroy(world, loop->entities[0]);
    }
}

static void a_warm_frame_of_events_and_pooled_spawns_allocates_nothing(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    barrage self = {make_pool(700), seam_bus_define(bus, "fired", NULL),
                    seam_bus_define(bus, "hit", &label_type)};
    seam_system *system = seam_system_add(world, &(seam_system_desc){"Fire",
                                                                     {{{&health_type, SEAM_WRITE}}},
                                                                     .user = &self,
                                                                     .update = fire,
                                                                     .each_entity = wear_out});
    seam_system_on(system, self.fired, on_fired);
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 20; frame++) {
        allocations = frame == 8 ? probe.allocations : allocations;
        seam_world_update(world, 1.0 / 60);
    }
    assert_int_equal(self.hits, 20 * (10000 - 200));
    assert_int_equal(probe.allocations, allocations);
}

static void each_part_is_restored_however_the_game_has_shuffled_them(void **state)
{
    enum {
        PARTS = 12
    };
    const seam_entity original = seam_entity_spawn(world, &(seam_entity_desc){.inactive = true});
    for (int32_t i = 0; i < PARTS; i++) {
        seam_entity_spawn(
            world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type, &i}), .parent = original});
    }
    const seam_pool pool =
        seam_pool_create(world, &(seam_pool_desc){"car", 1, .original = original});
    for (uint32_t round = 0; round < 50; round++) {
        const seam_entity car = seam_pool_acquire(world, pool, NULL);
        assert_int_equal(seam_world_entity_count(world), 2 * (1 + PARTS));
        for (int32_t i = 0; i < PARTS; i++) {
            char name[32];
            (void)snprintf(name, sizeof name, "car-0/%d", i);
            const seam_entity part = seam_entity_find(world, name);
            assert_int_equal(number_of(part, &health_type), i);
            set_number(part, &health_type, -5);
            const uint32_t fate = seam_random_below(seam_world_random(world), 6);
            if (fate == 0) {
                seam_entity_destroy(world, part);
            } else if (fate == 1) {
                seam_entity_set_parent(world, part, car, SEAM_KEEP_LOCAL_POSE);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(slots_are_built_active_and_then_parked),
        WORLD_TEST(acquiring_restores_the_blueprint_and_then_resets),
        WORLD_TEST(a_full_pool_recycles_its_oldest),
        WORLD_TEST(destroying_a_slot_releases_it),
        WORLD_TEST(a_pool_past_the_limit_is_refused_before_it_is_built),
        WORLD_TEST(each_part_is_restored_however_the_game_has_shuffled_them),
        WORLD_TEST(a_warm_frame_of_events_and_pooled_spawns_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
