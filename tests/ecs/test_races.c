// The race detector.
#include "rig.h"

static seam_entity hero;
static seam_event ping;

static void hurt(seam_system *system, float dt)
{
    --*(int32_t *)seam_entity_edit(world, hero, &health_type);
}

static void only_look(seam_system *system, float dt)
{
    seam_entity_edit(world, hero, &health_type);
}

static void heal_all(seam_system *system, const seam_loop *loop, float dt)
{
    *(int32_t *)loop->values[0] += 5;
}

static void emit_ping(seam_system *system, float dt)
{
    seam_bus_emit(seam_world_bus(world), ping, hero, NULL);
}

static void hurt_on_ping(void *system, const seam_message *message)
{
    hurt(system, 0);
}

static void touch_node(seam_system *system, float dt)
{
    seam_world_note_touch(world, "set_pose", 7);
}

static void prepare(void)
{
    hero = spawn_named("Hero", 100);
    ping = seam_bus_define(seam_world_bus(world), "ping", NULL);
    assert_true(seam_world_detect_races(world, true));
}

static seam_system *add(const char *name, void (*update)(seam_system *, float))
{
    return seam_system_add(world, &(seam_system_desc){name, .update = update});
}

static void run_a_while(void)
{
    for (uint32_t frame = 0; frame < 5; frame++) {
        seam_world_update(world, 2.0 / 60);
    }
}

static void two_writers_of_a_field_are_named_once(void **state)
{
    prepare();
    add("Poison", hurt);
    seam_system_add(world, &(seam_system_desc){
                               "Heal", {{{&health_type, SEAM_WRITE}}}, .each_entity = heal_all});
    run_a_while();
    assert_int_equal(probe.warnings, 1);
    assert_contains(probe.log, "Poison and Heal");
    assert_contains(probe.log, "Health.points");
    assert_contains(probe.log, "\"Hero\"");
    assert_int_equal(number_of(hero, &health_type), 140);
}

static void one_writer_and_a_reader_are_no_race(void **state)
{
    prepare();
    add("Poison", hurt);
    add("Look", only_look);
    add("Ping", emit_ping);
    run_a_while();
    assert_int_equal(probe.warnings, 0);
}

static void events_and_outside_objects_race_too(void **state)
{
    prepare();
    add("A", emit_ping);
    add("B", emit_ping);
    add("C", touch_node);
    add("D", touch_node);
    run_a_while();
    assert_int_equal(probe.warnings, 2);
    assert_contains(probe.log, "A and B both emitted \"ping\"");
    assert_contains(probe.log, "C and D both called set_pose");
}

static void a_listeners_work_is_its_own_systems(void **state)
{
    prepare();
    add("Poison", hurt);
    add("Ping", emit_ping);
    seam_system_on(add("Thorns", NULL), ping, hurt_on_ping);
    run_a_while();
    assert_int_equal(probe.warnings, 1);
    assert_contains(probe.log, "Poison and Thorns");
}

static void while_off_it_says_and_takes_nothing(void **state)
{
    prepare();
    add("A", hurt);
    add("B", hurt);
    seam_world_detect_races(world, false);
    const size_t allocations = probe.allocations;
    run_a_while();
    assert_int_equal(probe.warnings, 0);
    assert_int_equal(probe.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(two_writers_of_a_field_are_named_once),
        WORLD_TEST(one_writer_and_a_reader_are_no_race),
        WORLD_TEST(events_and_outside_objects_race_too),
        WORLD_TEST(a_listeners_work_is_its_own_systems),
        WORLD_TEST(while_off_it_says_and_takes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
