// Typed access, and the check for unmarked writes, in plain and in parallel systems.
#include "rig.h"

#include <string.h>

typedef int32_t health, armour, mana;

typedef struct wide {
    double numbers[16];
} wide;

static const seam_type wide_type = {"Wide", sizeof(wide)};

enum {
    MANY = 2500 ///< More than two pages.
};

static seam_jobs *jobs;
static seam_entity units[MANY];

static int open_threaded_world(void **state)
{
    probe = (test_probe){0};
    jobs = seam_jobs_create(&(seam_jobs_desc){.threads = 3}, NULL);
    world = seam_world_create(&(seam_world_desc){test_context(&probe), jobs}, NULL);
    for (uint32_t i = 0; i < MANY; i++) {
        units[i] = seam_entity_spawn(
            world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(health, &(health){100}),
                                                       SEAM_VALUE(armour, &(armour){5}))});
    }
    return 0;
}

static int close_threaded_world(void **state)
{
    close_world(state);
    seam_jobs_destroy(jobs);
    return 0;
}

#define TYPED_TEST(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, open_threaded_world, close_threaded_world)

/// Runs a body for two steps as "Plain", and then as "Parallel". Each is to be reported once with
/// `complaint`, or never when that is NULL.
static void run_both_ways(seam_system_loop_body body, const char *complaint)
{
    for (int parallel = 0; parallel < 2; parallel++) {
        const seam_system_desc desc = {
            parallel ? "Parallel" : "Plain",
            {{{&health_type, SEAM_READ}, {&armour_type, SEAM_WRITE}, {&mana_type, SEAM_OPTIONAL}}},
            .parallel = parallel,
            .each_run = body,
        };
        seam_system *system = seam_system_add(world, &desc);
        seam_world_step(world);
        seam_world_step(world);
        seam_system_remove(system);
        if (complaint != NULL) {
            char expected[200];
            snprintf(expected, sizeof expected, "%s (in the system \"%s\")", complaint, desc.name);
            assert_reported(expected);
        }
    }
}

static void harden(seam_system *system, const seam_loop *loop, float dt)
{
    const health *healths = SEAM_READ(loop, 0, health);
    armour *armours = SEAM_WRITE(loop, 1, armour);
    for (uint32_t i = 0; SEAM_READ(loop, 2, mana) == NULL && i < loop->count; i++) {
        armours[i] = healths[i] + SEAM_READ_AS(loop, 1, int32_t, &armour_type)[i];
    }
}

static void the_right_types_give_the_components(void **state)
{
    assert_true(seam_world_check_writes(world, true));
    run_both_ways(harden, NULL);
    assert_int_equal(*SEAM_GET(world, units[MANY - 1], armour), 405);
}

/// A placeholder that was not zeroed, or was too short, is a fault that a sanitizer or the reader
/// of Armour finds.
static void fill(const seam_loop *loop, wide *values)
{
    for (uint32_t i = 0; i < loop->count; i++) {
        SEAM_WRITE(loop, 1, armour)[i] += (armour)values[i].numbers[15];
        values[i].numbers[15] = 1;
    }
}

static void take_wrong_type(seam_system *system, const seam_loop *loop, float dt)
{
    fill(loop, SEAM_WRITE(loop, 1, wide));
}

static void take_wrong_struct(seam_system *system, const seam_loop *loop, float dt)
{
    fill(loop, SEAM_WRITE_AS(loop, 1, wide, &armour_type));
}

static void take_missing_term(seam_system *system, const seam_loop *loop, float dt)
{
    fill(loop, SEAM_WRITE(loop, 3, wide));
}

static void take_far_term(seam_system *system, const seam_loop *loop, float dt)
{
    fill(loop, SEAM_WRITE(loop, 4000, wide));
}

static void a_wrong_term_is_named_and_gives_placeholders(void **state)
{
    run_both_ways(take_wrong_type, "term 1 is Armour, but was asked for as Wide");
    run_both_ways(take_wrong_struct, "Armour has 4 bytes, but was asked for as a struct of 128");
    run_both_ways(take_missing_term, "term 3 was asked for as Wide, but the query has only 3");
    run_both_ways(take_far_term, "term 4000 was asked for as Wide, but the query has only 3");
    for (uint32_t i = 0; i < MANY; i++) {
        assert_int_equal(*SEAM_GET(world, units[i], armour), 5);
    }
}

static void hurt_typed(seam_system *system, const seam_loop *loop, float dt)
{
    health *healths = SEAM_WRITE(loop, 0, health);
    for (uint32_t i = 0; i < loop->count; i++) {
        healths[i]--;
    }
}

static void a_typed_write_to_a_read_term_is_named_and_still_seen(void **state)
{
    seam_query *changed =
        seam_query_create(world, &(seam_query_desc){{{&health_type, SEAM_CHANGED}}});
    for (int parallel = 0; parallel < 2; parallel++) {
        count_visits(changed);
        seam_system *system = seam_system_add(
            world, &(seam_system_desc){
                       "Poison", {{{&health_type}}}, .parallel = parallel, .each_run = hurt_typed});
        seam_world_step(world);
        seam_system_remove(system);
        assert_reported(
            "term 0 (Health) was written, but it lacks SEAM_WRITE (in the system \"Poison\")");
        assert_int_equal(count_visits(changed), MANY);
    }
    assert_int_equal(*SEAM_GET(world, units[7], health), 98);
}

static void hurt_last_unmarked(seam_system *system, const seam_loop *loop, float dt)
{
    if (loop->entities[loop->count - 1].id == units[MANY - 1].id) {
        ((health *)loop->values[0])[loop->count - 1]--;
    }
}

static void either_check_names_an_unmarked_write(void **state)
{
    const char *complaint = "term 0 (Health) was written, but it lacks SEAM_WRITE";
    run_both_ways(hurt_last_unmarked, NULL);
    assert_true(seam_world_check_writes(world, true));
    run_both_ways(hurt_last_unmarked, complaint);
    assert_true(seam_world_detect_races(world, true));
    assert_true(seam_world_check_writes(world, false));
    run_both_ways(hurt_last_unmarked, complaint);
    assert_true(seam_world_detect_races(world, false));
    run_both_ways(hurt_last_unmarked, NULL);
}

static void hurt_by_entity(seam_system *system, const seam_loop *loop, float dt)
{
    --*SEAM_EDIT(world, loop->entities[0], health);
    SEAM_SET(world, loop->entities[loop->count - 1], health, &(health){1});
}

static void writes_by_entity_are_no_mistake_and_the_check_settles_in_memory(void **state)
{
    assert_true(seam_world_check_writes(world, true));
    run_both_ways(hurt_by_entity, NULL);
    seam_system_add(world,
                    &(seam_system_desc){"Again", {{{&health_type}}}, .each_run = hurt_by_entity});
    seam_world_step(world);
    const size_t allocations = probe.allocations;
    seam_world_step(world);
    assert_int_equal(probe.allocations, allocations);
}

// ---- Random turns, against a model: a turn is at fault if it wrote a row that it never marked
// ----

enum {
    FEW = 6
};

static seam_random dice;
static bool is_marked[FEW], is_written[FEW];
static health next_value = 1000;

static uint32_t roll(uint32_t sides)
{
    return (uint32_t)seam_random_between(&dice, 0, (float)sides) % sides;
}

static void write_in_a_nested_loop(void)
{
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&mana_type, SEAM_WRITE}}});
    while (seam_loop_next_entity(loop)) {
        *SEAM_WRITE(loop, 0, mana) = next_value++;
    }
    memset(is_marked, true, sizeof is_marked);
}

static void act_at_random(seam_system *system, float dt)
{
    mana *held = SEAM_EDIT(world, units[0], mana);
    is_marked[0] = true;
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&mana_type}}});
    assert_true(seam_loop_next(loop));
    for (uint32_t deeds = roll(5); deeds > 0; deeds--) {
        const uint32_t who = roll(FEW);
        const uint32_t deed = roll(12);
        if (deed < 3) {
            ((mana *)loop->values[0])[who] = next_value++;
            is_written[who] = true;
        } else if (deed < 5) {
            *held = next_value++;
        } else if (deed < 11) {
            if (deed < 8) {
                seam_entity_remove(world, units[who], &mana_type);
            }
            is_marked[who] = SEAM_SET(world, units[who], mana, &(mana){next_value++});
        } else {
            write_in_a_nested_loop();
        }
    }
}

static void a_turn_is_named_exactly_when_it_wrote_unmarked(void **state)
{
    dice = (seam_random){15};
    assert_true(seam_world_check_writes(world, true));
    for (uint32_t i = 0; i < FEW; i++) {
        assert_non_null(SEAM_ADD(world, units[i], mana));
    }
    uint32_t faults = 0;
    for (uint32_t round = 0; round < 400; round++) {
        memset(is_marked, false, sizeof is_marked);
        memset(is_written, false, sizeof is_written);
        seam_system *system =
            seam_system_add(world, &(seam_system_desc){"Dice", .update = act_at_random});
        seam_world_step(world);
        seam_system_remove(system);
        bool is_at_fault = false;
        for (uint32_t i = 0; i < FEW; i++) {
            is_at_fault |= is_written[i] && !is_marked[i];
        }
        assert_int_equal(probe.errors, is_at_fault);
        probe.errors = 0;
        faults += is_at_fault;
    }
    assert_in_range(faults, 50, 350);
}

// ---- Entities and events ----

static void an_entity_refuses_a_struct_of_another_size(void **state)
{
    const seam_entity hero = units[0];
    assert_null(SEAM_GET_AS(world, hero, wide, &health_type));
    assert_null(SEAM_GET_ENABLED_AS(world, hero, wide, &health_type));
    assert_null(SEAM_EDIT_AS(world, hero, wide, &health_type));
    assert_null(SEAM_ADD_AS(world, hero, wide, &health_type));
    assert_reported("Health has 4 bytes, but was asked for as a struct of 128");
    assert_false(SEAM_SET_AS(world, hero, char, &wide_type, &(char){1}));
    assert_reported("Wide has 128 bytes, but was asked for as a struct of 1");
    assert_false(seam_entity_has(world, hero, &wide_type));

    assert_int_equal(*SEAM_GET_ENABLED(world, hero, health), 100);
    seam_entity_set_enabled(world, hero, &health_type, false);
    assert_null(SEAM_GET_ENABLED(world, hero, health));
}

static void emit_wrong_type(seam_system *system, const seam_loop *loop, float dt)
{
    seam_bus *bus = seam_world_bus(world);
    SEAM_EMIT(bus, seam_bus_require(bus, "hurt"), nobody, health, &(health){1});
}

static void a_wrong_payload_from_many_threads_is_named_once(void **state)
{
    seam_bus_define(seam_world_bus(world), "hurt", &wide_type);
    seam_system_add(world,
                    &(seam_system_desc){
                        "Loud", {{{&health_type}}}, .parallel = true, .each_run = emit_wrong_type});
    seam_world_step(world);
    assert_reported("the event \"hurt\" carries Wide, not Health (in the system \"Loud\")");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TYPED_TEST(the_right_types_give_the_components),
        TYPED_TEST(a_wrong_term_is_named_and_gives_placeholders),
        TYPED_TEST(a_typed_write_to_a_read_term_is_named_and_still_seen),
        TYPED_TEST(either_check_names_an_unmarked_write),
        TYPED_TEST(writes_by_entity_are_no_mistake_and_the_check_settles_in_memory),
        TYPED_TEST(a_turn_is_named_exactly_when_it_wrote_unmarked),
        TYPED_TEST(an_entity_refuses_a_struct_of_another_size),
        TYPED_TEST(a_wrong_payload_from_many_threads_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
