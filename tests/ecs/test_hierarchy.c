#include "rig.h"

static seam_entity spawn_child(const char *name, seam_entity parent)
{
    return seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type}, {&seam_transform_type}),
                                   .name = name, .parent = parent});
}

static const char *children_of(seam_entity parent)
{
    for (seam_entity child = seam_entity_first_child(world, parent); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        note("%s", seam_entity_name(world, child));
    }
    return take_journal();
}

static void children_keep_the_order_they_were_attached_in(void **state)
{
    const seam_entity root = spawn_child("root", nobody);
    const seam_entity first = spawn_child("a", root);
    spawn_child("b", root);
    spawn_child("c", root);
    seam_entity_set_parent(world, first, nobody, SEAM_KEEP_LOCAL_POSE);
    seam_entity_set_parent(world, first, root, SEAM_KEEP_LOCAL_POSE);
    assert_string_equal(children_of(root), "b c a");
}

static void destroying_the_middle_takes_what_is_below(void **state)
{
    const seam_entity grandparent = spawn_child("g", nobody);
    const seam_entity parent = spawn_child("p", grandparent);
    const seam_entity child = spawn_child("c", parent);
    spawn_child("aunt", grandparent);
    seam_system_add(world,
                    &(seam_system_desc){"S", {{{&health_type}}}, .entity_removed = note_removed});
    seam_entity_destroy(world, parent);
    assert_journal("S-c(100) S-p(100)");
    assert_false(seam_entity_is_alive(world, child));
    assert_string_equal(children_of(grandparent), "aunt");
    seam_entity_destroy(world, grandparent);
    assert_journal("S-aunt(100) S-g(100)");
}

static void wreck_the_ship(seam_system *system, float dt)
{
    seam_entity_set_parent(world, seam_entity_find(world, "debris"), nobody, SEAM_KEEP_WORLD_POSE);
    seam_entity_destroy(world, seam_entity_find(world, "ship"));
}

static void detached_debris_outlives_its_ship_without_moving(void **state)
{
    const seam_entity ship = spawn_child("ship", nobody);
    const seam_entity debris = spawn_child("debris", ship);
    const seam_quat quarter_turn = seam_quat_from_axis(seam_vec3_make(0, 1, 0), SEAM_PI / 2);
    seam_entity_set(world, ship, &seam_transform_type,
                    &(seam_transform){{10, 0, 0}, quarter_turn, {2, 2, 2}});
    seam_entity_set(world, debris, &seam_transform_type,
                    &(seam_transform){{0, 0, 1}, {0, 0, 0, 1}, {1, 1, 1}});
    seam_system_add(world, &(seam_system_desc){"Wreck", .update = wreck_the_ship});
    seam_world_step(world);
    const seam_transform *pose = seam_entity_get(world, debris, &seam_transform_type);
    assert_vec3_near(pose->position, 12, 0, 0, 1e-5);
    assert_vec3_near(pose->scale, 2, 2, 2, 1e-5);
}

static void a_cycle_is_refused_by_name(void **state)
{
    const seam_entity tank = spawn_child("Tank", nobody);
    const seam_entity gun = spawn_child("Gun", spawn_child("Turret", tank));
    assert_false(seam_entity_set_parent(world, tank, gun, SEAM_KEEP_LOCAL_POSE));
    assert_contains(probe.log, "\"Gun\"");
    assert_reported("\"Tank\"");
    assert_int_equal(seam_entity_parent(world, tank).id, 0);
}

static void a_tree_may_be_only_so_deep(void **state)
{
    const seam_entity root = spawn_child(NULL, nobody);
    seam_entity leaf = root;
    for (uint32_t level = 1; level < SEAM_MAX_HIERARCHY_DEPTH; level++) {
        leaf = spawn_child(NULL, leaf);
    }
    assert_int_equal(spawn_child(NULL, leaf).id, 0);
    assert_reported("1024");
    assert_false(
        seam_entity_set_parent(world, root, spawn_child(NULL, nobody), SEAM_KEEP_LOCAL_POSE));
    assert_reported("1024");
    seam_entity_destroy(world, root);
    assert_int_equal(seam_world_entity_count(world), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(children_keep_the_order_they_were_attached_in),
        WORLD_TEST(destroying_the_middle_takes_what_is_below),
        WORLD_TEST(detached_debris_outlives_its_ship_without_moving),
        WORLD_TEST(a_cycle_is_refused_by_name),
        WORLD_TEST(a_tree_may_be_only_so_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
