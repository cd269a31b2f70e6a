// When a sync makes, applies, moves and frees nodes.
#include "grove.h"

#include <string.h>

static void assert_in_order(const char *journal, const char *first, const char *second)
{
    assert_contains(journal, first);
    assert_contains(strstr(journal, first), second);
}

static void a_node_exists_while_every_required_component_does(void **state)
{
    seam_sync_desc desc = grove_sync_desc();
    desc.select[0] = (seam_selection){&paint_type};
    start_sync(&desc);
    const seam_type *const required[] = {&look_type, &seam_transform_type, &paint_type};
    const seam_entity a = plant("a", nobody, 0);
    assert_string_equal(calls_of_frame(), "");
    set_number(a, &paint_type, 1);
    assert_string_equal(calls_of_frame(), "+a a> =a");
    for (uint32_t i = 0; i < SEAM_COUNT(required); i++) {
        seam_entity_remove(grove.world, a, required[i]);
        assert_string_equal(calls_of_frame(), "-a");
        seam_entity_add(grove.world, a, required[i]);
        assert_string_equal(calls_of_frame(), "+a a> =a");
    }
}

static void a_sync_needs_no_transform_and_finds_what_was_there_before_it(void **state)
{
    const seam_entity a = plant("a", nobody, 0);
    seam_entity_remove(grove.world, a, &seam_transform_type);
    seam_sync_desc desc = grove_sync_desc();
    desc.transform = NULL;
    start_sync(&desc);
    assert_string_equal(calls_of_frame(), "+a a> =a");
}

static void only_changes_are_applied_and_each_node_once(void **state)
{
    seam_sync_desc desc = grove_sync_desc();
    desc.select[0] = (seam_selection){&paint_type, .optional = true, .redraws = true};
    start_sync(&desc);
    const seam_entity a = plant("a", nobody, 0);
    const seam_entity b = plant("b", nobody, 5);
    calls_of_frame();
    assert_string_equal(calls_of_frame(), "");

    move_to(a, 1);
    set_number(a, &paint_type, 1);
    move_to(b, 5);
    assert_string_equal(calls_of_frame(), "=a");
    set_number(a, &paint_type, 2);
    assert_string_equal(calls_of_frame(), "=a");
    set_number(a, &paint_type, 2);
    assert_string_equal(calls_of_frame(), "");
    seam_sync_redraw(grove.sync, b);
    assert_string_equal(calls_of_frame(), "=b");
}

static void a_run_frees_then_makes_then_moves(void **state)
{
    start_sync(NULL);
    const seam_entity child = plant("child", nobody, 0);
    const seam_entity old = plant("old", nobody, 0);
    calls_of_frame();
    set_parent(child, plant("new", nobody, 0));
    seam_entity_destroy(grove.world, old);
    const char *journal = calls_of_frame();
    assert_in_order(journal, "-old", "+new");
    assert_in_order(journal, "+new", "child>new");
}

static void move_after_the_sync(seam_system *system, float dt)
{
    move_to(seam_entity_find(grove.world, "a"), 7);
}

static void a_change_made_later_in_the_frame_is_seen_once(void **state)
{
    start_sync(NULL);
    const seam_entity a = plant("a", nobody, 0);
    seam_system_add(grove.world,
                    &(seam_system_desc){"Late", .phase = SEAM_PHASE_RENDER, .priority = -9,
                                        .update = move_after_the_sync});
    assert_string_equal(calls_of_frame(), "+a a> =a");
    assert_string_equal(calls_of_frame(), "=a");
    assert_string_equal(calls_of_frame(), "");
    assert_near(node_of(a)->pose.position.x, 7, 0);
}

static bool is_allowed(void *user)
{
    return *(const bool *)user;
}

static void a_sync_that_waited_catches_up(void **state)
{
    static bool allowed = true;
    seam_sync_desc desc = grove_sync_desc();
    desc.when = is_allowed;
    desc.user = &allowed;
    start_sync(&desc);
    const seam_entity kept = plant("kept", nobody, 0);
    const seam_entity lost = plant("lost", nobody, 0);
    calls_of_frame();

    allowed = false;
    const seam_entity born = plant("born", nobody, 0);
    seam_entity_destroy(grove.world, lost);
    move_to(kept, 3);
    for (int frame = 0; frame < 500; frame++) {
        seam_world_update(grove.world, 0.1);
    }
    assert_string_equal(take_journal(), "");
    allowed = true;
    assert_contains(calls_of_frame(), "-lost");
    assert_non_null(node_of(born));
    assert_near(node_of(kept)->pose.position.x, 3, 0);
}

static void losing_and_regaining_a_component_gives_a_fresh_node(void **state)
{
    start_sync(NULL);
    const seam_entity a = plant("a", nobody, 0);
    calls_of_frame();
    seam_entity_remove(grove.world, a, &look_type);
    seam_entity_add(grove.world, a, &look_type);
    assert_string_equal(calls_of_frame(), "-a +a a> =a");
}

static void another_renderable_rebuilds_the_node_and_its_children_return(void **state)
{
    start_sync(NULL);
    const seam_entity a = plant("a", nobody, 0);
    const seam_entity b = plant("b", a, 0);
    calls_of_frame();
    set_number(a, &look_type, 0);
    assert_string_equal(calls_of_frame(), "");
    set_number(a, &look_type, 4);
    const char *journal = calls_of_frame();
    assert_in_order(journal, "b> -a +a", "b>a");
    assert_int_equal(node_of(a)->look, 4);
    assert_ptr_equal(node_of(b)->parent, node_of(a));
}

static void restoring_values_keeps_nodes_and_restoring_entities_remakes_them(void **state)
{
    start_sync(NULL);
    const seam_entity a = plant("a", nobody, 1);
    calls_of_frame();
    move_to(a, 9);
    calls_of_frame();
    move_to(a, 1);
    assert_string_equal(calls_of_frame(), "=a");
    seam_world_clear(grove.world);
    plant("a", nobody, 1);
    assert_string_equal(calls_of_frame(), "-a +a a> =a");
}

static void a_child_whose_parent_has_no_node_stays_where_it_belongs(void **state)
{
    start_sync(NULL);
    const seam_entity middle = plant("middle", plant("top", nobody, 100), 10);
    const seam_entity leaf = plant("leaf", middle, 1);
    calls_of_frame();
    assert_near(node_of(leaf)->pose.position.x, 1, 0);

    seam_entity_remove(grove.world, middle, &look_type);
    calls_of_frame();
    assert_null(node_of(leaf)->parent);
    assert_near(node_of(leaf)->pose.position.x, 111, 0);
    move_to(middle, 20);
    calls_of_frame();
    assert_near(node_of(leaf)->pose.position.x, 121, 0);

    seam_entity_add(grove.world, middle, &look_type);
    calls_of_frame();
    assert_near(node_of(leaf)->pose.position.x, 1, 0);
    seam_entity_destroy(grove.world, middle);
    calls_of_frame();
    assert_int_equal(grove.node_count, 1);
}

static void a_parent_and_its_child_swap_in_one_run(void **state)
{
    start_sync(NULL);
    const seam_entity a = plant("a", nobody, 0);
    const seam_entity b = plant("b", a, 0);
    calls_of_frame();
    set_parent(b, nobody);
    set_parent(a, b);
    assert_string_equal(calls_of_frame(), "b> a>b");
}

static void a_registry_serves_one_sync_and_a_hierarchy_its_own_world(void **state)
{
    start_sync(NULL);
    seam_sync_desc second = grove_sync_desc();
    second.name = "Second";
    assert_null(seam_sync_create(grove.world, &second));
    assert_contains(seam_world_error(grove.world)->message, "registry");

    seam_world *other = seam_world_create(NULL, NULL);
    assert_false(seam_sync_follow(grove.sync, seam_world_hierarchy(other)));
    seam_world_destroy(other);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    start_sync(NULL);
    const seam_entity b = plant("b", plant("a", nobody, 0), 0);
    seam_world_update(grove.world, 0.1);
    const size_t before = grove.probe.allocations;
    for (int frame = 1; frame <= 50; frame++) {
        move_to(b, (float)frame);
        seam_world_update(grove.world, 0.1);
    }
    assert_near(node_of(b)->pose.position.x, 50, 0);
    assert_int_equal(grove.probe.allocations, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GROVE_TEST(a_node_exists_while_every_required_component_does),
        GROVE_TEST(a_sync_needs_no_transform_and_finds_what_was_there_before_it),
        GROVE_TEST(only_changes_are_applied_and_each_node_once),
        GROVE_TEST(a_run_frees_then_makes_then_moves),
        GROVE_TEST(a_change_made_later_in_the_frame_is_seen_once),
        GROVE_TEST(a_sync_that_waited_catches_up),
        GROVE_TEST(losing_and_regaining_a_component_gives_a_fresh_node),
        GROVE_TEST(another_renderable_rebuilds_the_node_and_its_children_return),
        GROVE_TEST(restoring_values_keeps_nodes_and_restoring_entities_remakes_them),
        GROVE_TEST(a_child_whose_parent_has_no_node_stays_where_it_belongs),
        GROVE_TEST(a_parent_and_its_child_swap_in_one_run),
        GROVE_TEST(a_registry_serves_one_sync_and_a_hierarchy_its_own_world),
        GROVE_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
