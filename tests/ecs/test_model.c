// The world beside an array of structs, under random changes made outside and inside loops,
// batches, hooks and listeners.
#include "ecs/world.h"

#include "audit.h"

#include <string.h>

/// What an entity can have, each as one bit.
typedef enum trait {
    HEALTH,
    ARMOUR,
    MANA,
    LABEL,
    RED,
    BLUE,
    INACTIVE,
    TRAIT_COUNT,
} trait;

enum {
    RECORD_COUNT = 24
};

static const seam_type *const types[] = {&health_type, &armour_type, &mana_type, &label_type};
static const char *const tags[TRAIT_COUNT] = {[RED] = "red", [BLUE] = "blue"};
static const char *const texts[] = {"label 0", "label 1", "label 2"};

typedef struct record {
    seam_entity entity;
    bool alive;
    bool has[TRAIT_COUNT];
    int32_t values[LABEL + 1];
    seam_entity parent;
    uint32_t born, adopted; ///< On the model's clock.

    bool touched; ///< Since changes were last polled.
    bool due;     ///< The outermost loop has yet to visit it.
    bool barred;  ///< The outermost loop must not visit it.
    bool lost[TRAIT_COUNT];
} record;

typedef struct model_state {
    seam_random random;
    record records[RECORD_COUNT];
    record polled[RECORD_COUNT];
    uint32_t clock;
    uint32_t nesting;
    uint32_t calm; ///< While set, callbacks change nothing: the model cannot yet know the outcome.
    uint32_t budget;
    uint32_t outer_query;
    seam_query *queries[AUDIT_QUERY_COUNT];
    seam_query *changes;
} model_state;

static model_state model;

static uint32_t pick(uint32_t bound)
{
    return seam_random_below(&model.random, bound);
}

static record *record_of(seam_entity entity)
{
    for (uint32_t i = 0; entity.id != 0 && i < RECORD_COUNT; i++) {
        if (model.records[i].entity.id == entity.id) {
            return &model.records[i];
        }
    }
    return NULL;
}

static bool matches(const record *one, uint32_t query)
{
    const bool *has = one->has;
    const bool passes[AUDIT_QUERY_COUNT] = {
        has[HEALTH] && !has[INACTIVE],
        has[LABEL] && has[HEALTH] && !has[RED] && !has[INACTIVE],
        (has[ARMOUR] || has[LABEL]) && has[BLUE] && !has[INACTIVE],
        has[ARMOUR] && !has[HEALTH],
        !has[LABEL] && !has[INACTIVE],
    };
    return one->alive && passes[query];
}

// ---- Changes ----

static void touch(record *one)
{
    one->touched = true;
    one->due = one->due && matches(one, model.outer_query);
}

static void spawn(record *one)
{
    const int32_t value = (int32_t)pick(3);
    const trait first = (trait)pick(LABEL);
    model.calm++;
    const seam_entity entity =
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({types[first], &value})});
    model.calm--;
    *one = (record){entity, true, .born = ++model.clock, .touched = true, .barred = true};
    one->has[first] = true;
    one->values[first] = value;
}

static void kill_tree(record *root)
{
    root->alive = false;
    touch(root);
    for (record *one = model.records; one < model.records + RECORD_COUNT; one++) {
        if (one->alive && one->parent.id == root->entity.id) {
            kill_tree(one);
        }
    }
}

static bool give_to_world(seam_entity entity, trait which, int32_t value)
{
    if (which == INACTIVE) {
        return seam_entity_set_active(world, entity, false);
    }
    if (which == LABEL) {
        return seam_entity_set(world, entity, &label_type, &(label){texts[value]});
    }
    return which < LABEL ? set_number(entity, types[which], value)
                         : seam_entity_add_tag(world, entity, tags[which]);
}

static void give(record *one, trait which)
{
    // Taking back what was removed runs that removal's hooks first, and makes it count as old.
    const bool takes_back = model.nesting != 0 && one->lost[which];
    const int32_t value = (int32_t)pick(3);
    one->has[which] = true;
    if (which <= LABEL) {
        one->values[which] = value;
    }
    one->due = one->due && !takes_back;
    one->barred = one->barred && !takes_back;
    touch(one);
    model.calm += takes_back;
    if (!give_to_world(one->entity, which, value)) {
        assert_reported("cannot be added back by the hooks of its own removal");
        assert_true(takes_back);
        one->has[which] = false;
    }
    model.calm -= takes_back;
}

static void take(record *one, trait which)
{
    const bool had_it = one->has[which];
    one->has[which] = false;
    one->lost[which] = one->lost[which] || had_it;
    touch(one);
    if (which == INACTIVE) {
        assert_true(seam_entity_set_active(world, one->entity, true));
    } else if (which <= LABEL) {
        assert_int_equal(seam_entity_remove(world, one->entity, types[which]), had_it);
    } else {
        assert_int_equal(seam_entity_remove_tag(world, one->entity, tags[which]), had_it);
    }
}

static void reparent(record *child, const record *parent)
{
    for (const record *above = parent; above != NULL; above = record_of(above->parent)) {
        if (above == child) {
            assert_false(seam_entity_set_parent(world, child->entity, parent->entity, 0));
            assert_reported("cycle");
            return;
        }
    }
    child->parent = parent != NULL ? parent->entity : nobody;
    child->adopted = ++model.clock;
    touch(child);
    assert_true(seam_entity_set_parent(world, child->entity, child->parent, 0));
}

static void change(void)
{
    record *one = &model.records[pick(RECORD_COUNT)];
    const record *other = &model.records[pick(RECORD_COUNT)];
    const uint32_t choice = pick(20);
    if (!one->alive) {
        assert_false(seam_entity_destroy(world, one->entity));
        spawn(one);
    } else if (choice == 0) {
        kill_tree(one);
        assert_true(seam_entity_destroy(world, one->entity));
    } else if (choice < 3) {
        reparent(one, other->alive ? other : NULL);
    } else if (choice < 12) {
        give(one, (trait)pick(TRAIT_COUNT));
    } else {
        take(one, choice < 14 ? INACTIVE : (trait)pick(TRAIT_COUNT));
    }
}

static void meddle(void)
{
    if (model.calm == 0 && model.budget != 0 && pick(2) == 0) {
        model.budget--;
        model.nesting++;
        change();
        model.nesting--;
    }
}

// ---- Checks ----

static void check_traits(const record *one)
{
    for (trait which = 0; which < LABEL; which++) {
        const bool has_it = one->alive && one->has[which];
        assert_int_equal(number_of(one->entity, types[which]), has_it ? one->values[which] : -1);
    }
    const label *text = seam_entity_get(world, one->entity, &label_type);
    assert_string_equal(text != NULL ? text->text : "",
                        one->alive && one->has[LABEL] ? texts[one->values[LABEL]] : "");
    for (trait which = RED; which <= BLUE; which++) {
        assert_int_equal(seam_entity_has_tag(world, one->entity, tags[which]),
                         one->alive && one->has[which]);
    }
    assert_int_equal(seam_entity_is_active(world, one->entity), one->alive && !one->has[INACTIVE]);
}

static void check_children(const record *parent)
{
    uint32_t expected = 0;
    for (const record *one = model.records; one < model.records + RECORD_COUNT; one++) {
        expected += one->alive && one->parent.id != 0 && one->parent.id == parent->entity.id;
    }
    uint32_t last_adopted = 0;
    for (seam_entity child = seam_entity_first_child(world, parent->entity); child.id != 0;
         child = seam_entity_next_sibling(world, child), expected--) {
        assert_true(record_of(child)->adopted > last_adopted);
        last_adopted = record_of(child)->adopted;
    }
    assert_int_equal(expected, 0);
}

static void check_world(void)
{
    uint32_t living = 0;
    for (const record *one = model.records; one < model.records + RECORD_COUNT; one++) {
        living += one->alive;
        assert_int_equal(seam_entity_is_alive(world, one->entity), one->alive);
        assert_int_equal(seam_entity_parent(world, one->entity).id,
                         one->alive ? one->parent.id : 0);
        check_traits(one);
        check_children(one);
        for (uint32_t i = 0; i < AUDIT_QUERY_COUNT; i++) {
            assert_int_equal(seam_query_matches(model.queries[i], one->entity), matches(one, i));
        }
    }
    seam_entity listed[RECORD_COUNT];
    assert_int_equal(seam_world_list_entities(world, listed, RECORD_COUNT), living);
    for (uint32_t i = 1; i < living; i++) {
        assert_true(record_of(listed[i - 1])->born < record_of(listed[i])->born);
    }
}

static bool looks_different(const record *now, const record *before)
{
    return !matches(before, 0) || now->entity.id != before->entity.id ||
           now->values[HEALTH] != before->values[HEALTH] || now->has[LABEL] != before->has[LABEL] ||
           (now->has[LABEL] && now->values[LABEL] != before->values[LABEL]) ||
           now->parent.id != before->parent.id;
}

/// What looks different must be visited, and what was not touched must not be.
static void poll_changes(void)
{
    bool visited[RECORD_COUNT] = {0};
    seam_loop *loop = seam_query_loop(model.changes);
    while (seam_loop_next_entity(loop)) {
        const record *one = record_of(loop->entities[0]);
        assert_true(matches(one, 0) && one->touched);
        assert_int_equal(loop->values[1] != NULL, one->has[LABEL]);
        visited[one - model.records] = true;
    }
    for (uint32_t i = 0; i < RECORD_COUNT; i++) {
        record *one = &model.records[i];
        assert_true(visited[i] || !matches(one, 0) || !looks_different(one, &model.polled[i]));
        one->touched = false;
        model.polled[i] = *one;
    }
}

// ---- Loops ----

static void run_inner_loop(void)
{
    const uint32_t query = pick(AUDIT_QUERY_COUNT);
    seam_loop *loop = seam_query_loop(model.queries[query]);
    while (seam_loop_next_entity(loop)) {
        assert_true(matches(record_of(loop->entities[0]), query));
        meddle();
    }
}

static void run_outer_loop(void)
{
    const uint32_t query = model.outer_query = pick(AUDIT_QUERY_COUNT);
    for (record *one = model.records; one < model.records + RECORD_COUNT; one++) {
        one->due = matches(one, query);
        one->barred = !one->due;
    }
    seam_loop *loop = seam_query_loop(model.queries[query]);
    model.nesting++;
    while (seam_loop_next_entity(loop)) {
        record *one = record_of(loop->entities[0]);
        assert_true(matches(one, query) && !one->barred);
        one->due = false;
        one->barred = true;
        for (uint32_t i = pick(6); i > 0; i--) {
            change();
        }
        if (pick(4) == 0) {
            run_inner_loop();
            check_world();
        }
    }
    model.nesting--;
    for (uint32_t i = 0; i < RECORD_COUNT; i++) {
        assert_false(model.records[i].due);
    }
}

static void run_batch(void)
{
    seam_world_begin_batch(world);
    model.nesting++;
    for (uint32_t i = pick(40); i > 0; i--) {
        change();
    }
    check_world();
    model.nesting--;
    seam_world_end_batch(world);
}

static void take_turn(void)
{
    model.budget = pick(12);
    const uint32_t choice = pick(8);
    if (choice == 0) {
        run_outer_loop();
    } else if (choice == 1) {
        run_batch();
    } else {
        change();
    }
    check_world();
    audit_check_at_rest();
    if (model.changes != NULL && pick(3) == 0) {
        poll_changes();
    }
    for (uint32_t i = 0; i < RECORD_COUNT; i++) {
        memset(model.records[i].lost, 0, sizeof model.records[i].lost);
    }
}

/// The seed's low bits choose how much watches the world, so that the short paths run too.
static void play(uint64_t seed)
{
    open_world(NULL);
    model = (model_state){.random = {seed}};
    assert_true(audit_begin(meddle));
    for (uint32_t i = 0; i < AUDIT_QUERY_COUNT; i++) {
        model.queries[i] = seam_query_create(world, &audit_queries[i]);
        if (i < 2 * (seed % 4)) {
            audit_toggle_system(i);
        }
    }
    if ((seed & 4) != 0) {
        const uint32_t optional = SEAM_OPTIONAL | SEAM_CHANGED;
        model.changes =
            seam_query_create(world, &(seam_query_desc){{{&health_type, SEAM_CHANGED},
                                                         {&label_type, optional},
                                                         {&seam_parent_link_type, optional}}});
    }
    if ((seed & 8) != 0) {
        audit_listen();
    }
    for (uint32_t turn = 0; turn < 400; turn++) {
        take_turn();
    }
    model.budget = 0;
    close_world(NULL);
    audit_check_end();
}

static void the_world_agrees_with_the_model(void **state)
{
    for (uint64_t seed = 1; seed <= 48; seed++) {
        play(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_world_agrees_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
