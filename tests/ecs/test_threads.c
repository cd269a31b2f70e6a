// Parallel systems, and worlds on threads of their own.
#include "rig.h"

#include <pthread.h>

typedef struct colony {
    seam_world *world;
    seam_event split;
    uint64_t digest; ///< Of all that happened, in order.
} colony;

static void digest(colony *self, uint64_t number)
{
    self->digest = (self->digest ^ number) * 0x100000001b3U;
}

static void on_split(void *user, const seam_message *message)
{
    digest(user, message->entity.id + (uint64_t) * (const int32_t *)message->payload);
}

static void grow(seam_system *system, const seam_loop *loop, float dt)
{
    const colony *self = seam_system_user(system);
    int32_t *health = loop->values[0];
    *health = (*health * 31 + 7) % 1009;
    if (*health % 13 == 0) {
        seam_entity_spawn(self->world,
                          &(seam_entity_desc){SEAM_COMPONENTS({&health_type, health})});
        seam_bus_emit(seam_world_bus(self->world), self->split, loop->entities[0], health);
    } else if (*health % 17 == 0) {
        seam_entity_destroy(self->world, loop->entities[0]);
    } else if (*health % 19 == 0) {
        seam_entity_set(self->world, loop->entities[0], &mana_type, health);
    }
}

/// `first` is the type that the world meets before any other.
static uint64_t simulate(seam_jobs *jobs, const seam_type *first, bool packed)
{
    colony self = {seam_world_create(&(seam_world_desc){.jobs = jobs}, NULL)};
    seam_component_register(self.world, &(seam_component_desc){first});
    self.split = seam_bus_define(seam_world_bus(self.world), "split", &health_type);
    seam_bus_on(seam_world_bus(self.world), self.split, on_split, &self);
    for (int32_t i = 0; i < 5000; i++) {
        seam_entity_spawn(self.world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type, &i})});
    }
    seam_system_add(self.world,
                    &(seam_system_desc){"Grow",
                                        {{{&health_type, SEAM_WRITE}}, .packed = packed},
                                        .parallel = true,
                                        .user = &self,
                                        .each_entity = grow});
    for (uint32_t step = 0; step < 10; step++) {
        seam_world_step(self.world);
    }
    seam_loop *loop = seam_world_loop(
        self.world, &(seam_query_desc){{{&health_type}, {&mana_type, SEAM_OPTIONAL}}});
    while (seam_loop_next_entity(loop)) {
        digest(&self, loop->entities[0].id + (uint64_t) * (int32_t *)loop->values[0]);
        digest(&self, loop->values[1] != NULL);
    }
    digest(&self, seam_world_entity_count(self.world) == 5000 ? 0 : 1);
    seam_world_destroy(self.world);
    return self.digest;
}

static void a_parallel_system_gives_one_result_on_any_number_of_threads(void **state)
{
    const uint64_t alone = simulate(NULL, &health_type, false);
    const uint64_t packed_alone = simulate(NULL, &health_type, true);
    for (uint32_t threads = 2; threads <= 4; threads++) {
        seam_jobs *jobs = seam_jobs_create(&(seam_jobs_desc){.threads = threads}, NULL);
        assert_int_equal(simulate(jobs, &health_type, false), alone);
        assert_int_equal(simulate(jobs, &health_type, true), packed_alone);
        seam_jobs_destroy(jobs);
    }
}

static void add_twice(seam_system *system, const seam_loop *loop, float dt)
{
    SEAM_FOR_EACH (i, loop) {
        *(int32_t *)seam_entity_add(world, loop->entities[i], &mana_type) += 5;
        *(int32_t *)seam_entity_add(world, loop->entities[i], &armour_type) += 1;
    }
    SEAM_FOR_EACH (i, loop) {
        *(int32_t *)seam_entity_add(world, loop->entities[i], &mana_type) += 2;
        seam_entity_remove(world, loop->entities[i], &armour_type);
        *(int32_t *)seam_entity_add(world, loop->entities[i], &armour_type) += 3;
    }
}

static void adding_again_keeps_what_was_written(void **state)
{
    seam_entity entities[200];
    for (uint32_t i = 0; i < SEAM_COUNT(entities); i++) {
        entities[i] = spawn_named(NULL, 1);
    }
    seam_system_add(world, &(seam_system_desc){
                               "Add", {{{&health_type}}}, .parallel = true, .each_run = add_twice});
    assert_true(seam_world_step(world));
    for (uint32_t i = 0; i < SEAM_COUNT(entities); i++) {
        assert_int_equal(number_of(entities[i], &mana_type), 7);
        assert_int_equal(number_of(entities[i], &armour_type), 3);
    }
}

static void rename_entity(seam_system *system, const seam_loop *loop, float dt)
{
    *(bool *)seam_system_user(system) = seam_entity_set_name(world, loop->entities[0], "new");
}

static void what_cannot_be_recorded_is_refused(void **state)
{
    bool renamed = true;
    spawn_named(NULL, 1);
    seam_system_add(world, &(seam_system_desc){"Rename",
                                               {{{&health_type}}},
                                               .parallel = true,
                                               .user = &renamed,
                                               .each_entity = rename_entity});
    seam_world_step(world);
    assert_false(renamed);
    assert_reported("parallel");
}

typedef struct errand {
    const seam_type *first;
    uint64_t digest;
} errand;

static void *run_errand(void *user)
{
    errand *self = user;
    self->digest = simulate(NULL, self->first, false);
    return NULL;
}

static void worlds_on_two_threads_share_nothing(void **state)
{
    errand errands[] = {{&health_type}, {&mana_type}};
    pthread_t threads[2];
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_errand, &errands[i]), 0);
    }
    pthread_join(threads[0], NULL);
    const uint64_t third = simulate(NULL, &armour_type, false);
    pthread_join(threads[1], NULL);
    assert_true(errands[0].digest == third && errands[1].digest == third);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parallel_system_gives_one_result_on_any_number_of_threads),
        WORLD_TEST(adding_again_keeps_what_was_written),
        WORLD_TEST(what_cannot_be_recorded_is_refused),
        cmocka_unit_test(worlds_on_two_threads_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
