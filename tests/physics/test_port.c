// What the port does for every engine, on one that is made to say what a test wants.
#include "support/support.h"

#include <seam/adapters/bullet.h>
#include <seam/physics_adapter.h>

#include <string.h>

enum {
    BODIES = 12
};

static uint32_t shape_count;
static seam_touch touches[BODIES * BODIES];
static uint32_t touch_count;

static bool add_shape(void *self, uint32_t id, const seam_collider *collider, seam_error *error)
{
    shape_count++;
    return seam_bullet_adapter()->add_shape(self, id, collider, error);
}

static void remove_shape(void *self, uint32_t id)
{
    shape_count--;
    seam_bullet_adapter()->remove_shape(self, id);
}

static bool step(void *self, float seconds, seam_vec3 gravity, seam_engine_step *result,
                 seam_error *error)
{
    *result = (seam_engine_step){.touches = touches, .touch_count = touch_count};
    return true;
}

static seam_physics *open_physics(test_probe *probe)
{
    static seam_physics_adapter adapter;
    adapter = *seam_bullet_adapter();
    adapter.add_shape = add_shape;
    adapter.remove_shape = remove_shape;
    adapter.step = step;
    shape_count = touch_count = 0;
    return seam_physics_create(&(seam_physics_desc){&adapter, test_context(probe)}, NULL);
}

static void equal_meshes_share_one_shape_while_any_has_it(void **state)
{
    test_probe probe = {0};
    seam_physics *physics = open_physics(&probe);
    seam_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    seam_body_desc desc = seam_body_defaults();
    desc.motion = SEAM_MOTION_STATIC;
    desc.collider = (seam_collider){SEAM_COLLIDER_MESH, .positions = positions, .vertex_count = 3,
                                    .indices = (uint32_t[]){0, 1, 2}, .index_count = 3};
    const seam_body twins[] = {seam_body_create(physics, &desc), seam_body_create(physics, &desc)};
    assert_int_equal(shape_count, 1);
    positions[2].z = 2;
    seam_body_create(physics, &desc);
    seam_body_destroy(physics, twins[0]);
    assert_int_equal(shape_count, 2);
    seam_body_destroy(physics, twins[1]);
    assert_int_equal(shape_count, 1);

    positions[2] = positions[1];
    assert_int_equal(seam_body_create(physics, &desc).id, 0);
    assert_contains(probe.log, "no triangle of the mesh has any area");
    seam_physics_destroy(physics);
    assert_int_equal(probe.live_bytes, 0);
}

// ---- Contacts, against a table of the pairs that touch ----

typedef struct model {
    seam_physics *physics;
    seam_random random;
    seam_body bodies[BODIES]; ///< Each has its index as its slot and its user.
    bool touch[BODIES][BODIES], were_told[BODIES][BODIES];
} model;

static void make_body(model *test, uint32_t index)
{
    seam_body_desc desc = seam_body_defaults();
    desc.motion = SEAM_MOTION_STATIC;
    desc.user = index;
    seam_body_destroy(test->physics, test->bodies[index]);
    test->bodies[index] = seam_body_create(test->physics, &desc);
    for (uint32_t other = 0; other < BODIES; other++) {
        test->touch[index][other] = test->touch[other][index] = false;
    }
}

/// Places a body, which makes it active, and lists whatever it is now said to touch.
static void stir(model *test, uint32_t index)
{
    seam_body_set_state(test->physics, test->bodies[index], &(seam_body_state){0});
    for (uint32_t other = 0; other < BODIES; other++) {
        const bool does = other != index && seam_random_below(&test->random, 2) == 0;
        test->touch[index][other] = test->touch[other][index] = does;
        if (does) {
            touches[touch_count++] = (seam_touch){index, other};
        }
    }
}

static void contacts_begin_and_end_in_turn(void **state)
{
    test_probe probe = {0};
    model test = {open_physics(&probe), {16}};
    for (uint32_t i = 0; i < BODIES; i++) {
        make_body(&test, i);
    }
    for (uint32_t round = 0; round < 2000; round++) {
        const uint32_t remade = seam_random_below(&test.random, 4 * BODIES);
        touch_count = 0;
        if (remade < BODIES) {
            make_body(&test, remade);
        } else {
            stir(&test, remade % BODIES);
        }
        assert_true(seam_physics_step(test.physics, 0.01F));
        uint32_t count = 0;
        const seam_contact *changes = seam_physics_contacts(test.physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t *pair = changes[i].users;
            assert_true(test.were_told[pair[0]][pair[1]] != changes[i].began);
            assert_true(i == 0 || changes[i - 1].bodies[0].id <= changes[i].bodies[0].id);
            test.were_told[pair[0]][pair[1]] = test.were_told[pair[1]][pair[0]] = changes[i].began;
        }
        assert_memory_equal(test.touch, test.were_told, sizeof test.touch);
    }
    seam_physics_destroy(test.physics);
    assert_string_equal(probe.log, "");
    assert_int_equal(probe.live_bytes, 0);
}

typedef struct web {
    seam_physics *physics;
    seam_body bodies[BODIES];
    seam_joint joints[BODIES][BODIES]; ///< Null where there should be none.
} web;

static void renew_body(web *all, uint32_t which)
{
    seam_joint gone[2 * BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        gone[i] = all->joints[which][i];
        gone[BODIES + i] = all->joints[i][which];
        all->joints[which][i] = all->joints[i][which] = (seam_joint){0};
    }
    seam_body_destroy(all->physics, all->bodies[which]);
    for (uint32_t i = 0; i < SEAM_COUNT(gone); i++) {
        assert_false(seam_joint_exists(all->physics, gone[i]));
    }
    const seam_body_desc desc = seam_body_defaults();
    all->bodies[which] = seam_body_create(all->physics, &desc);
}

static void a_body_takes_its_own_joints_with_it_and_no_others(void **state)
{
    test_probe probe = {0};
    web all = {open_physics(&probe)};
    seam_random random = {3};
    for (uint32_t i = 0; i < BODIES; i++) {
        renew_body(&all, i);
    }
    for (uint32_t round = 0; round < 3000; round++) {
        const uint32_t a = seam_random_below(&random, BODIES);
        const uint32_t b = seam_random_below(&random, BODIES);
        const seam_joint_desc desc = {SEAM_JOINT_BALL, all.bodies[a], all.bodies[b]};
        seam_joint *joint = &all.joints[a][b];
        if (a == b) {
            renew_body(&all, a);
        } else if (joint->id == 0) {
            *joint = seam_joint_create(all.physics, &desc);
        } else if (round % 2 == 0) {
            assert_true(seam_joint_set(all.physics, *joint, &desc));
        } else {
            assert_true(seam_joint_destroy(all.physics, *joint));
            *joint = (seam_joint){0};
        }
        for (uint32_t i = 0; i < BODIES * BODIES; i++) {
            const seam_joint each = all.joints[i / BODIES][i % BODIES];
            assert_int_equal(seam_joint_exists(all.physics, each), each.id != 0);
        }
    }
    seam_physics_destroy(all.physics);
    assert_string_equal(probe.log, "");
    assert_int_equal(probe.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_meshes_share_one_shape_while_any_has_it),
        cmocka_unit_test(contacts_begin_and_end_in_turn),
        cmocka_unit_test(a_body_takes_its_own_joints_with_it_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
