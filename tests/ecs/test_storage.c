// Worlds of several pages, with values in cells, arrays and packs, beside an array of structs.
#include "ecs/world.h"

#include "rig.h"

#include <string.h>

enum {
    ENTITY_COUNT = 2600,
    TYPE_COUNT = 12,
    PACKED_TYPES = 2, ///< The first, where a test packs any.
};

typedef enum manner {
    BY_RUNS,
    BY_ENTITIES,
    BY_CURSOR,
    MANNER_COUNT
} manner;

/// Says whose it is, so that a value in the wrong place is seen.
typedef struct mark {
    uint32_t owner, type, visits;
} mark;

static const seam_type types[TYPE_COUNT] = {
    {"A", sizeof(mark)}, {"B", sizeof(mark)}, {"C", sizeof(mark)}, {"D", sizeof(mark)},
    {"E", sizeof(mark)}, {"F", sizeof(mark)}, {"G", sizeof(mark)}, {"H", sizeof(mark)},
    {"I", sizeof(mark)}, {"J", sizeof(mark)}, {"K", sizeof(mark)}, {"L", sizeof(mark)},
};
/// In a thousand. The rare ones stay in cells.
static const uint32_t shares[TYPE_COUNT] = {900, 500, 990, 300, 100, 70, 60, 50, 30, 10, 10, 2};

typedef struct record {
    seam_entity entity; ///< Null while it is dead.
    const mark *addresses[TYPE_COUNT];
    uint32_t visits[TYPE_COUNT];
    bool is_due, is_marked;
} record;

typedef struct model_state {
    seam_random random;
    record records[ENTITY_COUNT];
    bool packs;
    seam_query *packed, *changes;
    uint32_t needed[2]; ///< By the loop that is running, which writes the first.
    uint32_t last_slot;
} model_state;

static model_state model;

static uint32_t pick(uint32_t bound)
{
    return seam_random_below(&model.random, bound);
}

static bool matches(const record *one)
{
    return one->addresses[model.needed[0]] != NULL && one->addresses[model.needed[1]] != NULL;
}

// ---- Changes ----

static void give(record *one, uint32_t type)
{
    const mark value = {(uint32_t)(one - model.records), type};
    assert_true(seam_entity_set(world, one->entity, &types[type], &value));
    one->addresses[type] = seam_entity_get(world, one->entity, &types[type]);
    one->visits[type] = 0;
    one->is_marked = one->is_marked || type == 0;
}

static void spawn(record *one)
{
    const bool whole = pick(2) == 0;
    const mark value = {(uint32_t)(one - model.records), 2};
    const seam_entity_desc desc = {SEAM_COMPONENTS({&types[2], &value})};
    *one = (record){seam_entity_spawn(world, whole ? &desc : NULL)};
    one->addresses[2] = seam_entity_get(world, one->entity, &types[2]);
    for (uint32_t type = 0; type < TYPE_COUNT; type++) {
        if (pick(1000) < shares[type]) {
            give(one, type);
        }
    }
}

/// Inside a loop, what a change takes away is not given back, which has rules of its own.
static void change(bool is_in_loop)
{
    record *one = &model.records[pick(ENTITY_COUNT)];
    const uint32_t type = pick(TYPE_COUNT);
    if (one->entity.id == 0) {
        spawn(one);
    } else if (pick(3) == 0) {
        assert_true(seam_entity_destroy(world, one->entity));
        *one = (record){0};
    } else if (!is_in_loop && pick(1000) < shares[type]) {
        give(one, type);
    } else {
        seam_entity_remove(world, one->entity, &types[type]);
        one->addresses[type] = NULL;
    }
    one->is_due = one->is_due && matches(one);
}

// ---- Checks ----

static void check_values(void)
{
    for (const record *one = model.records; one < model.records + ENTITY_COUNT; one++) {
        for (uint32_t type = 0; type < TYPE_COUNT; type++) {
            const mark *value = seam_entity_get(world, one->entity, &types[type]);
            const bool may_move = model.packs && type < PACKED_TYPES && value != NULL;
            assert_true(may_move ? one->addresses[type] != NULL : value == one->addresses[type]);
            const mark expected = {(uint32_t)(one - model.records), type, one->visits[type]};
            assert_true(value == NULL || memcmp(value, &expected, sizeof expected) == 0);
        }
    }
}

static void check_changes(void)
{
    seam_loop *loop = seam_query_loop(model.changes);
    while (seam_loop_next(loop)) {
        const mark *values = SEAM_READ_AS(loop, 0, mark, &types[0]);
        SEAM_FOR_EACH (i, loop) {
            assert_true(model.records[values[i].owner].is_marked);
            model.records[values[i].owner].is_marked = false;
        }
    }
    for (record *one = model.records; model.changes != NULL && one < model.records + ENTITY_COUNT;
         one++) {
        assert_false(one->is_marked && one->addresses[0] != NULL);
        one->is_marked = false;
    }
}

// ---- Loops ----

static void visit(const seam_loop *loop, uint32_t index, bool is_packed)
{
    mark *value = (mark *)loop->values[0] + index;
    record *one = &model.records[value->owner];
    assert_int_equal(loop->entities[index].id, one->entity.id);
    assert_true(one->is_due);
    for (uint32_t term = 0; loop->terms[term].type != NULL; term++) {
        const mark *values = loop->values[term];
        assert_ptr_equal(values != NULL ? &values[index] : NULL,
                         seam_entity_get(world, one->entity, loop->terms[term].type));
    }
    assert_true(is_packed || seam_slot_of(one->entity) + 1 > model.last_slot);
    model.last_slot = seam_slot_of(one->entity) + 1;
    one->is_due = false;
    one->visits[model.needed[0]] = ++value->visits;
}

static void run_loop(seam_loop *loop, manner way, bool is_packed, uint32_t changes)
{
    while (way == BY_ENTITIES ? seam_loop_next_entity(loop) : seam_loop_next(loop)) {
        if (way == BY_CURSOR) {
            SEAM_FOR_EACH (i, loop) {
                visit(loop, i, is_packed);
                if (pick(100) < changes) {
                    change(true);
                }
            }
            continue;
        }
        for (uint32_t i = 0; i < loop->count; i++) {
            visit(loop, i, is_packed);
        }
        if (pick(100) < changes) {
            change(true);
        }
    }
}

static void take_turn(void)
{
    const bool is_packed = model.packs && pick(2) == 0;
    model.needed[0] = is_packed ? 0 : pick(TYPE_COUNT);
    model.needed[1] = is_packed ? 1 : pick(4);
    model.last_slot = 0;
    const uint32_t changes = pick(2) * 10;
    // A loop marks what it has in hand, though that may stop matching before its turn.
    const bool marks_exactly = model.needed[0] != 0 || changes == 0;
    for (record *one = model.records; one < model.records + ENTITY_COUNT; one++) {
        one->is_due = matches(one);
        one->is_marked = one->is_marked || (one->is_due && model.needed[0] == 0);
    }
    const manner way = (manner)pick(MANNER_COUNT);
    const seam_type *optional = pick(2) == 0 ? &types[pick(TYPE_COUNT)] : NULL;
    const seam_query_desc desc = {.terms = {{&types[model.needed[0]], SEAM_WRITE},
                                            {&types[model.needed[1]], SEAM_READ},
                                            {optional, SEAM_OPTIONAL}}};
    run_loop(is_packed ? seam_query_loop(model.packed) : seam_world_loop(world, &desc), way,
             is_packed, changes);
    for (record *one = model.records; one < model.records + ENTITY_COUNT; one++) {
        assert_false(one->is_due);
        if (!marks_exactly && one->is_marked) {
            seam_entity_edit(world, one->entity, &types[0]);
        }
    }
}

static seam_query *create_packed(void)
{
    const seam_query_desc desc = {.terms = {{&types[0], SEAM_WRITE}, {&types[1]}}, .packed = true};
    return seam_query_create(world, &desc);
}

/// The seed's low bits choose what watches the world.
static void play(uint64_t seed)
{
    open_world(NULL);
    model = (model_state){.random = {seed}, .packs = (seed & 1) != 0};
    model.packed = model.packs ? create_packed() : NULL;
    if ((seed & 2) != 0) {
        model.changes = seam_query_create(world, &(seam_query_desc){{{&types[0], SEAM_CHANGED}}});
    }
    seam_world_check_writes(world, (seed & 4) != 0);
    for (uint32_t turn = 0; turn < 40; turn++) {
        for (uint32_t i = pick(turn < 10 ? 100 * turn + 5 : 900); i > 0; i--) {
            change(false);
        }
        take_turn();
        check_values();
        check_changes();
        if (model.packs && pick(15) == 0) {
            seam_query_destroy(model.packed);
            check_values();
            model.packed = create_packed();
        }
    }
    close_world(NULL);
}

static void values_stay_put_and_every_loop_finds_them(void **state)
{
    for (uint64_t seed = 1; seed <= test_rounds(8, 200); seed++) {
        play(seed);
    }
}

static void neighbours_with_rare_components_are_found_in_their_cells(void **state)
{
    model = (model_state){.needed = {0, 1}};
    for (uint32_t i = 0; i < SEAM_PAGE_ROWS; i++) {
        model.records[i].entity = seam_entity_spawn(world, NULL);
    }
    for (record *one = model.records + 50; one < model.records + 150; one++) {
        give(one, 0);
        give(one, 1);
        one->is_due = true;
    }
    run_loop(seam_world_loop(world, &(seam_query_desc){{{&types[0], SEAM_WRITE}, {&types[1]}}}),
             BY_RUNS, false, 0);
    assert_int_equal(model.last_slot, 150);
    check_values();
}

static void pass_mana_on(void *heir, const seam_message *message)
{
    assert_true(set_number(*(seam_entity *)heir, &mana_type, 7));
}

static void a_value_that_comes_back_finds_room_though_its_cell_was_taken(void **state)
{
    const seam_entity owner = seam_entity_spawn(world, NULL);
    seam_entity heir = seam_entity_spawn(world, NULL);
    set_number(owner, &mana_type, 1);
    seam_bus *bus = seam_world_bus(world);
    const seam_subscription listening =
        seam_bus_on(bus, seam_bus_find(bus, "entity.component.removed"), pass_mana_on, &heir);
    seam_world_begin_batch(world);
    seam_entity_remove(world, owner, &mana_type);
    set_number(owner, &mana_type, 2);
    seam_world_end_batch(world);
    seam_bus_off(bus, listening);
    assert_int_equal(number_of(owner, &mana_type), 2);
    assert_int_equal(number_of(heir, &mana_type), 7);
}

/// Spawns an entity with the types that the bits of `set` name, and returns its page.
static uint32_t spawn_set(uint32_t set)
{
    seam_component_value values[TYPE_COUNT];
    uint32_t count = 0;
    for (uint32_t type = 0; type < TYPE_COUNT; type++) {
        if ((set >> type & 1) != 0) {
            values[count++] = (seam_component_value){&types[type]};
        }
    }
    return seam_slot_of(seam_entity_spawn(world, &(seam_entity_desc){values, count})) /
           SEAM_PAGE_ROWS;
}

/// A loaded game starts from a cleared world, and must place new entities as the saved one does.
static void the_first_sets_get_pages_of_their_own_again_after_clearing(void **state)
{
    for (uint32_t first = 1; first < 200; first += 100) {
        for (uint32_t i = 0; i < 100; i++) {
            assert_int_equal(spawn_set(first + i), i < 31 ? i : 31);
        }
        seam_world_clear(world);
    }
}

// ---- Memory ----

/// Each entity has three components, each drawn from so many types. With `lives` above 1, each is
/// replaced that often.
static size_t measure_world(uint32_t choices, uint32_t lives)
{
    enum {
        COUNT = 20000
    };
    static char names[198][8];
    static seam_type kinds[198];
    static seam_entity entities[COUNT];
    for (uint32_t i = 0; i < SEAM_COUNT(kinds); i++) {
        (void)snprintf(names[i], sizeof names[i], "T%u", i);
        kinds[i] = (seam_type){names[i], 64};
    }
    open_world(NULL);
    model.random = (seam_random){1};
    for (uint32_t i = 0; i < COUNT * lives; i++) {
        if (i >= COUNT) {
            assert_true(seam_entity_destroy(world, entities[i % COUNT]));
        }
        const seam_entity_desc desc = {SEAM_COMPONENTS({&kinds[pick(choices)]},
                                                       {&kinds[choices + pick(choices)]},
                                                       {&kinds[2 * choices + pick(choices)]})};
        entities[i % COUNT] = seam_entity_spawn(world, &desc);
    }
    const size_t bytes = probe.live_bytes;
    close_world(NULL);
    return bytes;
}

static void memory_follows_the_values_and_not_their_variety(void **state)
{
    const size_t alike = measure_world(1, 1);
    assert_in_range(measure_world(66, 1), 0, 3 * alike);
    assert_in_range(measure_world(66, 5), 0, 3 * alike);
}

static void a_tag_that_nothing_has_leaves_its_page(void **state)
{
    const seam_entity keeper = seam_entity_spawn(world, NULL);
    assert_true(seam_entity_add_tag(world, keeper, "kept"));
    for (uint32_t i = 0; i < 500; i++) {
        char tag[16];
        (void)snprintf(tag, sizeof tag, "shot %u", i);
        const seam_entity shot = seam_entity_spawn(world, NULL);
        assert_true(seam_entity_add_tag(world, shot, tag));
        assert_true(seam_entity_has_tag(world, shot, tag));
        assert_false(seam_entity_has_tag(world, shot, "shot 0") && i != 0);
        seam_entity_destroy(world, shot);
    }
    uint32_t columns = 0;
    for (const seam_column *each = world->pages[0]->columns; each != NULL; each = each->next) {
        columns++;
    }
    assert_int_equal(columns, 2);
    assert_true(seam_entity_has_tag(world, keeper, "kept"));
    assert_true(seam_entity_add_tag(world, keeper, "shot 0"));
    assert_int_equal(count_visits(seam_query_create(world, &(seam_query_desc){.tags = {"shot 0"}})),
                     1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_stay_put_and_every_loop_finds_them),
        WORLD_TEST(neighbours_with_rare_components_are_found_in_their_cells),
        WORLD_TEST(a_value_that_comes_back_finds_room_though_its_cell_was_taken),
        WORLD_TEST(the_first_sets_get_pages_of_their_own_again_after_clearing),
        cmocka_unit_test(memory_follows_the_values_and_not_their_variety),
        WORLD_TEST(a_tag_that_nothing_has_leaves_its_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
