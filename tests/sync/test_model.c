// Random changes to a world, with the node tree checked against a plain array.
#include "grove.h"

enum {
    MEMBERS = 40,
    ROOT = -1,
};

typedef struct member {
    seam_entity entity; ///< Null while it is dead.
    int parent;
    bool has_look;
    int32_t look;
    float x;
} member;

static member members[MEMBERS];

static bool is_below(int index, int ancestor)
{
    while (index != ROOT && index != ancestor) {
        index = members[index].parent;
    }
    return index == ancestor;
}

static void despawn(int index)
{
    seam_entity_destroy(grove.world, members[index].entity);
    for (int i = 0; i < MEMBERS; i++) {
        if (members[i].entity.id != 0 && is_below(i, index)) {
            members[i].entity = nobody;
        }
    }
}

static void change_at_random(seam_random *random)
{
    const int index = (int)seam_random_below(random, MEMBERS);
    const int other = (int)seam_random_below(random, MEMBERS);
    const int parent = members[other].entity.id != 0 ? other : ROOT;
    const seam_entity parent_entity = members[other].entity;
    const uint32_t choice = seam_random_below(random, 12);
    member *chosen = &members[index];
    if (chosen->entity.id == 0) {
        *chosen = (member){plant(NULL, parent_entity, 0), parent, true};
    } else if (choice == 0) {
        despawn(index);
    } else if (choice < 5 && !is_below(parent, index)) {
        set_parent(chosen->entity, parent_entity);
        chosen->parent = parent;
    } else if (choice < 7 && chosen->has_look) {
        seam_entity_remove(grove.world, chosen->entity, &look_type);
        chosen->has_look = false;
    } else if (choice < 9) {
        chosen->has_look = true;
        chosen->look = (int32_t)seam_random_below(random, 3);
        set_number(chosen->entity, &look_type, chosen->look);
    } else {
        chosen->x = (float)seam_random_below(random, 100);
        move_to(chosen->entity, chosen->x);
    }
}

static void check_member(int index)
{
    const member *expected = &members[index];
    const tree_node *node = node_of(expected->entity);
    assert_non_null(node);
    assert_int_equal(node->entity.id, expected->entity.id);
    assert_int_equal(node->look, expected->look);
    assert_ptr_equal(node->parent,
                     expected->parent != ROOT ? node_of(members[expected->parent].entity) : NULL);
    float world_x = 0;
    for (int above = index; above != ROOT; above = members[above].parent) {
        world_x += members[above].x;
    }
    float drawn_x = 0;
    for (; node != NULL; node = node->parent) {
        drawn_x += node->pose.position.x;
    }
    assert_near(drawn_x, world_x, 0);
}

static void the_node_tree_equals_the_model(void **state)
{
    start_sync(NULL);
    seam_random random = {6};
    for (int frame = 0; frame < 4000; frame++) {
        for (uint32_t left = seam_random_below(&random, 12); left > 0; left--) {
            change_at_random(&random);
        }
        calls_of_frame();
        uint32_t drawn = 0;
        for (int i = 0; i < MEMBERS; i++) {
            if (members[i].entity.id != 0 && members[i].has_look) {
                check_member(i);
                drawn++;
            }
        }
        assert_int_equal(grove.node_count, drawn);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GROVE_TEST(the_node_tree_equals_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
