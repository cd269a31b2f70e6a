#include "support/support.h"

#include <seam/adapters/bullet.h>
#include <seam/contract.h>
#include <seam/physics.h>

#include <pthread.h>

static void the_adapter_keeps_the_contract(void **state)
{
    assert_true(seam_contract_check_physics(seam_bullet_adapter(), NULL, NULL));
}

static void (*fault)(seam_body_desc *desc);

static bool add_with_fault(void *self, uint32_t id, const seam_body_desc *desc,
                           const seam_engine_collider *collider, seam_error *error)
{
    seam_body_desc faulty = *desc;
    fault(&faulty);
    return seam_bullet_adapter()->add_body(self, id, &faulty, collider, error);
}

static void drop_flags(seam_body_desc *desc)
{
    desc->locks_rotation = desc->can_sleep = desc->is_trigger = false;
    desc->mask = UINT32_MAX;
}

static void drop_numbers(seam_body_desc *desc)
{
    desc->mass = 1;
    desc->friction = 1;
    desc->linear_damping = 0;
}

static void broken_adapters_are_caught(void **state)
{
    const char *const names[] = {"physics.upright", "physics.resting",         "physics.contacts",
                                 "physics.masks",   "physics.joints.momentum", "physics.sliding",
                                 "physics.falling"};
    seam_physics_adapter adapter = *seam_bullet_adapter();
    adapter.add_body = add_with_fault;
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        test_probe probe = {0};
        fault = i < 4 ? drop_flags : drop_numbers;
        assert_false(seam_contract_check_physics(
            &adapter, &(seam_contract_desc){test_context(&probe), names[i]}, NULL));
        assert_contains(probe.log, names[i]);
    }
}

static void *drop_a_heap(void *result)
{
    seam_physics *physics = seam_physics_create(&(seam_physics_desc){seam_bullet_adapter()}, NULL);
    seam_body_desc desc = seam_body_defaults();
    seam_body last = {0};
    for (uint32_t i = 0; i < 30; i++) {
        desc.collider = (seam_collider){SEAM_COLLIDER_BOX, {i == 0 ? 50 : 1, 1, i == 0 ? 50 : 1}};
        desc.motion = i == 0 ? SEAM_MOTION_STATIC : SEAM_MOTION_DYNAMIC;
        desc.state.position =
            seam_vec3_make(0.3F * (float)(i % 4), 1.1F * (float)i, 0.2F * (float)(i % 3));
        last = seam_body_create(physics, &desc);
    }
    for (uint32_t step = 0; step < 300; step++) {
        seam_physics_step(physics, 1.0F / 60);
    }
    seam_body_get_state(physics, last, result);
    seam_physics_destroy(physics);
    return NULL;
}

static void worlds_on_two_threads_end_as_one_alone_does(void **state)
{
    seam_body_state ends[3];
    drop_a_heap(&ends[0]);
    pthread_t other;
    pthread_create(&other, NULL, drop_a_heap, &ends[1]);
    drop_a_heap(&ends[2]);
    pthread_join(other, NULL);
    assert_true(ends[0].position.y < 10);
    assert_memory_equal(&ends[0].position, &ends[1].position, sizeof(seam_vec3));
    assert_memory_equal(&ends[0].position, &ends[2].position, sizeof(seam_vec3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_adapter_keeps_the_contract),
        cmocka_unit_test(broken_adapters_are_caught),
        cmocka_unit_test(worlds_on_two_threads_end_as_one_alone_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
