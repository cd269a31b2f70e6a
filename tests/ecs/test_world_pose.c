// World poses in deep trees, which a turn keeps, against a walk through every ancestor.
#include "rig.h"

#include "ecs/internal.h"

enum {
    TREE_SIZE = 80
};

static seam_entity tree[TREE_SIZE];

static seam_entity any_entity(void)
{
    return tree[seam_random_below(seam_world_random(world), TREE_SIZE)];
}

/// Turned and unevenly scaled, so that a chain of them shears.
static seam_transform any_pose(void)
{
    float numbers[9];
    for (uint32_t i = 0; i < SEAM_COUNT(numbers); i++) {
        numbers[i] = seam_random_between(seam_world_random(world), -1, 1);
    }
    const seam_vec3 axis = {numbers[3], numbers[4], 1};
    return (seam_transform){{numbers[0], numbers[1], numbers[2]},
                            seam_quat_from_axis(axis, 3 * numbers[5]),
                            {1 + numbers[6] / 5, 1 + numbers[7] / 5, 1 + numbers[8] / 5}};
}

static void grow(uint32_t index)
{
    const seam_transform pose = any_pose();
    const uint32_t back = 1 + seam_random_below(seam_world_random(world), 2);
    tree[index] = seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type, &pose}),
                                   .parent = index >= back ? tree[index - back] : nobody});
}

static int plant(void **state)
{
    const int status = open_world(state);
    for (uint32_t i = 0; status == 0 && i < TREE_SIZE; i++) {
        grow(i);
    }
    return status;
}

static void check_pose(seam_entity entity)
{
    seam_transform expected = seam_transform_defaults();
    uint32_t levels = 0;
    for (seam_entity at = entity; at.id != 0; at = seam_entity_parent(world, at), levels++) {
        const seam_transform *local = seam_entity_get(world, at, &seam_transform_type);
        expected = local != NULL ? seam_transform_combine(local, &expected) : expected;
    }
    const seam_transform pose = seam_entity_world_pose(world, entity);
    assert_int_equal(seam_entity_depth(world, entity), levels - 1);
    assert_vec3_near(pose.position, expected.position.x, expected.position.y, expected.position.z,
                     1e-3);
    assert_vec3_near(pose.scale, expected.scale.x, expected.scale.y, expected.scale.z, 1e-3);
    assert_near(pose.rotation.x, expected.rotation.x, 1e-4);
    assert_near(pose.rotation.w, expected.rotation.w, 1e-4);
}

static void check_some_poses(void)
{
    for (uint32_t i = 0; i < 4; i++) {
        check_pose(any_entity());
    }
}

// ---- Changes, each of which is made between two readings ----

static void write_whole(uint32_t index)
{
    const seam_transform pose = any_pose();
    if (seam_entity_has(world, tree[index], &seam_transform_type)) {
        seam_entity_write_transform(world, tree[index], &pose);
    }
}

static void write_late_through_a_pointer(uint32_t index)
{
    seam_transform *pose = seam_entity_add(world, tree[index], &seam_transform_type);
    check_some_poses();
    *pose = any_pose();
}

static void write_in_a_loop(uint32_t index)
{
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&seam_transform_type, SEAM_WRITE}}});
    while (seam_loop_next_entity(loop)) {
        if (loop->entities[0].id == tree[index].id) {
            check_some_poses();
            *SEAM_WRITE(loop, 0, seam_transform) = any_pose();
        }
    }
}

static void set_transform(uint32_t index)
{
    const seam_transform pose = any_pose();
    seam_entity_set(world, tree[index], &seam_transform_type, &pose);
}

static void remove_transform(uint32_t index)
{
    seam_entity_remove(world, tree[index], &seam_transform_type);
}

static void move_branch(uint32_t index)
{
    const uint32_t back = 1 + seam_random_below(seam_world_random(world), 3);
    const bool has_parent = index >= back && seam_random_below(seam_world_random(world), 20) != 0;
    seam_entity_set_parent(world, tree[index], has_parent ? tree[index - back] : nobody,
                           SEAM_KEEP_LOCAL_POSE);
}

static void replace_branch(uint32_t index)
{
    seam_entity_destroy(world, tree[index]);
    for (uint32_t i = index; i < TREE_SIZE; i++) {
        if (!seam_entity_is_alive(world, tree[i])) {
            grow(i);
        }
    }
}

static void change_and_check(seam_system *system, float dt)
{
    static void (*const changes[])(uint32_t index) = {
        write_whole,     write_whole,   write_late_through_a_pointer,
        write_in_a_loop, set_transform, remove_transform,
        move_branch,     replace_branch};
    seam_random *random = seam_world_random(world);
    const bool is_held = seam_random_below(random, 2) == 0;
    if (is_held) {
        seam_world_begin_batch(world);
    }
    check_some_poses();
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t index = seam_random_below(random, TREE_SIZE);
        changes[seam_random_below(random, SEAM_COUNT(changes))](index);
        check_some_poses();
    }
    if (is_held) {
        seam_world_end_batch(world);
    }
}

static void a_pose_is_right_after_any_change_in_a_turn(void **state)
{
    seam_system_add(world, &(seam_system_desc){"Change", .update = change_and_check});
    for (uint32_t round = 0; round < 1000; round++) {
        assert_true(seam_world_step(world));
        check_some_poses();
    }
}

// ---- Keeping ----

static void read_all(seam_system *system, float dt)
{
    seam_transform *poses = seam_system_user(system);
    for (uint32_t i = 0; i < TREE_SIZE; i++) {
        poses[i] = seam_entity_world_pose(world, tree[i]);
    }
}

static void a_kept_pose_is_the_same_to_the_bit_and_soon_allocates_nothing(void **state)
{
    seam_transform poses[TREE_SIZE];
    seam_system_add(world, &(seam_system_desc){"Read", .user = poses, .update = read_all});
    seam_transform *root = SEAM_EDIT(world, tree[0], seam_transform);
    assert_true(seam_world_step(world));
    const size_t allocations = probe.allocations;
    for (uint32_t round = 0; round < 3; round++) {
        *root = any_pose(); // Between turns, even a write that is not marked is seen.
        assert_true(seam_world_step(world));
        for (uint32_t i = 0; i < TREE_SIZE; i++) {
            const seam_transform afresh = seam_entity_world_pose(world, tree[i]);
            assert_memory_equal(&poses[i], &afresh, sizeof afresh);
        }
    }
    assert_int_equal(probe.allocations, allocations);
}

static void look_past_the_root(seam_system *system, float dt)
{
    const seam_entity leaf = tree[TREE_SIZE - 1];
    seam_entity root = leaf;
    while (seam_entity_parent(world, root).id != 0) {
        root = seam_entity_parent(world, root);
    }
    const seam_transform before = seam_entity_world_pose(world, leaf);
    // Only a second reading of the root could show this.
    ((seam_transform *)seam_entity_get(world, root, &seam_transform_type))->position.x += 100;
    seam_entity_add_tag(world, leaf, "changed");
    write_whole(TREE_SIZE - 1);
    *(float *)seam_system_user(system) =
        seam_entity_world_pose(world, leaf).position.x - before.position.x;
}

static void a_turn_reads_the_far_ancestors_once(void **state)
{
    float shift = 100;
    seam_system_add(world,
                    &(seam_system_desc){"Look", .user = &shift, .update = look_past_the_root});
    assert_true(seam_world_step(world));
    assert_near(shift, 0, 20);
}

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, plant, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TREE_TEST(a_pose_is_right_after_any_change_in_a_turn),
        TREE_TEST(a_kept_pose_is_the_same_to_the_bit_and_soon_allocates_nothing),
        TREE_TEST(a_turn_reads_the_far_ancestors_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
