// Every kind of change, made at random from inside every kind of callback, also while memory runs
// out. Hooks must stay paired, the hierarchy whole, ids dead, and nothing may leak.
#include "audit.h"

#include <stdio.h>

typedef struct chaos_state {
    seam_random random;
    seam_entity known[24];
    seam_entity dead[64];
    uint32_t dead_count;
    uint32_t budget; ///< Of further changes that callbacks may make.
} chaos_state;

static chaos_state chaos;

static uint32_t pick(uint32_t bound)
{
    return seam_random_below(&chaos.random, bound);
}

static seam_entity *any_entity(void)
{
    return &chaos.known[pick(SEAM_COUNT(chaos.known))];
}

static seam_component_value any_component(void)
{
    static const label text = {"a label"};
    static const int32_t number = 7;
    static const seam_component_value all[] = {
        {&health_type}, {&armour_type, &number}, {&mana_type, &number}, {&label_type, &text}};
    return all[pick(SEAM_COUNT(all))];
}

static const char *any_tag(void)
{
    return pick(2) == 0 ? "red" : "blue";
}

static const char *any_pool(void)
{
    return pick(2) == 0 ? "arrow" : "spark";
}

static void act(void);

static void act_if_allowed(void)
{
    if (chaos.budget != 0 && pick(2) == 0) {
        chaos.budget--;
        act();
    }
}

static void spawn(void)
{
    char name[16];
    snprintf(name, sizeof name, "e%u", pick(40));
    const seam_entity_desc desc = {
        SEAM_COMPONENTS({&health_type}, any_component()),
        .name = pick(2) == 0 ? name : NULL,
        .parent = pick(4) == 0 ? *any_entity() : nobody,
        .inactive = pick(8) == 0,
    };
    if (seam_world_entity_count(world) < 60) {
        const seam_entity entity = seam_entity_spawn(world, &desc);
        *any_entity() = entity;
    }
}

static void destroy(void)
{
    const seam_entity entity = *any_entity();
    seam_entity_destroy(world, entity);
    chaos.dead[chaos.dead_count++ % SEAM_COUNT(chaos.dead)] = entity;
    assert_false(seam_entity_is_alive(world, entity));
}

static void set(void)
{
    const seam_component_value component = any_component();
    seam_entity_set(world, *any_entity(), component.type, component.value);
}

static void remove_component(void)
{
    const seam_type *type = any_component().type;
    seam_entity_remove(world, *any_entity(), type);
}

static void take_back(void)
{
    const seam_entity entity = *any_entity();
    const seam_component_value component = any_component();
    seam_entity_remove(world, entity, component.type);
    seam_entity_set(world, entity, component.type, component.value);
}

static void mark(void)
{
    const seam_entity entity = *any_entity();
    const uint32_t choice = pick(8);
    if (choice < 3) {
        seam_entity_add_tag(world, entity, any_tag());
    } else if (choice < 4) {
        seam_entity_remove_tag(world, entity, any_tag());
    } else if (choice < 5) {
        seam_entity_clear_tags(world, entity);
    } else if (choice < 6) {
        seam_entity_set_enabled(world, entity, &health_type, pick(2) == 0);
    } else {
        seam_entity_set_active(world, entity, pick(2) == 0);
    }
}

static void reparent(void)
{
    const seam_entity child = *any_entity();
    const seam_entity parent = pick(4) == 0 ? nobody : *any_entity();
    seam_entity_set_parent(world, child, parent, (seam_keep)pick(2));
}

static bool build_slot(void *user, seam_world *owner, seam_entity entity)
{
    if (pick(2) == 0) {
        seam_entity_spawn(owner,
                          &(seam_entity_desc){SEAM_COMPONENTS({&health_type}), .parent = entity});
    }
    act_if_allowed();
    return true;
}

static void reset_slot(void *user, seam_world *owner, seam_entity entity, const void *data)
{
    act_if_allowed();
}

static void use_pool(void)
{
    const char *name = any_pool();
    const seam_pool pool = seam_pool_find(world, name);
    if (pool.id == 0) {
        const seam_entity_desc blueprint = {SEAM_COMPONENTS({&health_type}, any_component()),
                                            SEAM_TAGS("blue")};
        seam_pool_create(world, &(seam_pool_desc){name, 3, blueprint, build_slot, reset_slot});
    } else if (pick(16) == 0) {
        seam_pool_destroy(world, pool);
    } else {
        const seam_entity entity = seam_pool_acquire(world, pool, NULL);
        *any_entity() = entity;
    }
}

static void run_loop(void)
{
    seam_loop *loop = seam_world_loop(world, &audit_queries[pick(AUDIT_QUERY_COUNT)]);
    while (seam_loop_next_entity(loop)) {
        assert_true(seam_entity_is_alive(world, loop->entities[0]));
        *any_entity() = loop->entities[0];
        act_if_allowed();
    }
}

static void run_batch(void)
{
    seam_world_begin_batch(world);
    for (uint32_t i = 0; i < 8; i++) {
        act_if_allowed();
    }
    seam_world_end_batch(world);
}

static void fire(void *user, seam_world *owner, seam_entity entity)
{
    assert_true(entity.id == 0 || seam_entity_is_alive(owner, entity));
    act_if_allowed();
}

static void change_world(void)
{
    const uint32_t choice = pick(24);
    if (choice == 0) {
        seam_world_clear(world);
    } else if (choice < 8) {
        audit_toggle_system(pick(AUDIT_QUERY_COUNT));
    } else if (choice < 12) {
        seam_timer_start(world,
                         &(seam_timer_desc){0.02, .entity = *any_entity(), .callback = fire});
    } else if (choice < 14) {
        seam_world_detect_races(world, pick(2) == 0);
    } else {
        seam_world_step(world);
    }
}

static void act(void)
{
    static void (*const actions[])(void) = {
        spawn,    spawn,    destroy,  set,      remove_component, take_back,    mark, mark,
        reparent, use_pool, use_pool, run_loop, run_batch,        change_world, set,
    };
    actions[pick(SEAM_COUNT(actions))]();
}

static void check_family(seam_entity parent)
{
    for (seam_entity child = seam_entity_first_child(world, parent); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        assert_int_equal(seam_entity_parent(world, child).id, parent.id);
    }
    const seam_entity above = seam_entity_parent(world, parent);
    assert_true(above.id == 0 || seam_entity_is_alive(world, above));
}

static void check_at_rest(void)
{
    audit_check_at_rest();
    for (uint32_t i = 0; i < SEAM_COUNT(chaos.known); i++) {
        check_family(chaos.known[i]);
        const char *name = seam_entity_name(world, chaos.known[i]);
        assert_true(name == NULL || seam_entity_find(world, name).id == chaos.known[i].id);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(chaos.dead); i++) {
        assert_false(seam_entity_is_alive(world, chaos.dead[i]));
        assert_null(seam_entity_get(world, chaos.dead[i], &health_type));
    }
}

static void ignore(void *user, const seam_diagnostic *diagnostic)
{
}

static void play(uint64_t seed, uint32_t turns, size_t fail_at)
{
    probe = (test_probe){.fail_at = fail_at};
    chaos = (chaos_state){.random = {seed}};
    const seam_context context = {test_context(&probe).allocator, {ignore}};
    world = seam_world_create(&(seam_world_desc){context}, NULL);
    if (world != NULL && audit_begin(act_if_allowed)) {
        for (uint32_t i = 0; i < AUDIT_QUERY_COUNT; i++) {
            audit_toggle_system(i);
        }
        if (seed % 2 == 0) {
            audit_listen();
        }
        for (uint32_t turn = 0; turn < turns; turn++) {
            chaos.budget = pick(24);
            act();
            check_at_rest();
        }
    }
    chaos.budget = 8;
    seam_world_destroy(world);
    audit_check_end();
    assert_int_equal(probe.live_bytes, 0);
}

static void hooks_stay_paired_whatever_callbacks_do(void **state)
{
    for (uint64_t seed = 1; seed <= 100; seed++) {
        play(seed, 300, 0);
    }
}

static void each_allocation_may_fail(void **state)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        size_t fail_at = 0;
        do {
            play(seed, 60, ++fail_at);
        } while (test_probe_failed(&probe));
        assert_true(fail_at > 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_stay_paired_whatever_callbacks_do),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
