// The node registry on its own.
#include "grove.h"

static seam_entity ensure(const char *name, seam_entity parent)
{
    const seam_entity entity = plant(name, nobody, 0);
    assert_true(seam_registry_ensure(grove.registry, entity, parent, make_node, NULL).id != 0);
    return entity;
}

static void ensure_makes_a_missing_node_and_leaves_one_that_exists(void **state)
{
    const seam_entity a = ensure("a", nobody);
    const seam_entity b = ensure("b", a);
    ensure("c", plant("bare", nobody, 0));
    assert_string_equal(take_journal(), "+a a> +b b>a +c c>");

    const seam_node again = seam_registry_ensure(grove.registry, b, nobody, make_node, NULL);
    assert_ptr_equal(seam_node_pointer(again), node_of(b));
    assert_string_equal(take_journal(), "");
    assert_int_equal(seam_registry_parent(grove.registry, b).id, a.id);
    assert_int_equal(seam_registry_parent(grove.registry, a).id, 0);
}

static void reparenting_calls_only_for_a_real_move(void **state)
{
    const seam_entity a = ensure("a", nobody);
    const seam_entity b = ensure("b", a);
    const seam_entity bare = plant("bare", nobody, 0);
    take_journal();
    assert_true(seam_registry_reparent(grove.registry, b, a));
    assert_false(seam_registry_reparent(grove.registry, a, b));
    assert_false(seam_registry_reparent(grove.registry, a, a));
    assert_false(seam_registry_reparent(grove.registry, bare, a));
    assert_string_equal(take_journal(), "");

    assert_true(seam_registry_reparent(grove.registry, b, bare));
    assert_true(seam_registry_reparent(grove.registry, a, b));
    assert_string_equal(take_journal(), "b> a>b");
}

static void removing_sends_children_to_the_root_first(void **state)
{
    const seam_entity a = ensure("a", nobody);
    const seam_entity b = ensure("b", a);
    take_journal();
    assert_true(seam_registry_remove(grove.registry, a));
    assert_false(seam_registry_remove(grove.registry, a));
    assert_string_equal(take_journal(), "b> -a");
    assert_null(node_of(a));
    assert_int_equal(seam_registry_next(grove.registry, nobody).id, b.id);
    assert_int_equal(seam_registry_next(grove.registry, b).id, 0);
}

static void clearing_detaches_children_before_parents(void **state)
{
    const seam_entity leaf = ensure("leaf", nobody);
    const seam_entity twig = ensure("twig", ensure("trunk", nobody));
    assert_true(seam_registry_reparent(grove.registry, leaf, twig));
    assert_int_equal(seam_registry_count(grove.registry), 3);
    take_journal();
    seam_registry_clear(grove.registry);
    assert_string_equal(take_journal(), "-leaf -twig -trunk");
    assert_int_equal(seam_registry_count(grove.registry), 0);
}

static void a_new_entity_does_not_inherit_the_node_of_a_dead_one(void **state)
{
    seam_entity_destroy(grove.world, ensure("old", nobody));
    const seam_entity heir = plant("new", nobody, 0);
    assert_null(node_of(heir));
    take_journal();
    seam_registry_ensure(grove.registry, heir, nobody, make_node, NULL);
    assert_contains(take_journal(), "-old");
    assert_int_equal(seam_registry_count(grove.registry), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GROVE_TEST(ensure_makes_a_missing_node_and_leaves_one_that_exists),
        GROVE_TEST(reparenting_calls_only_for_a_real_move),
        GROVE_TEST(removing_sends_children_to_the_root_first),
        GROVE_TEST(clearing_detaches_children_before_parents),
        GROVE_TEST(a_new_entity_does_not_inherit_the_node_of_a_dead_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
