// The conformance runner finds what broken services do wrong.
#include "fakes.h"

#include <seam/contract.h>

#include <string.h>

static test_probe probe;

static fake_service *service_with(uint32_t faults)
{
    static fake_service service;
    fake_service_init(&service, "fake", (seam_layer_desc){"back"}, (seam_layer_desc){"front", 1});
    service.faults = faults;
    return &service;
}

static uint32_t count_violations(const fake_service *service)
{
    memset(&probe, 0, sizeof probe);
    fake_host host;
    fake_host_init(&host);
    const uint32_t count = seam_contract_check_service(&(seam_service_contract_desc){
        &service->table, &host.table, .context = test_context(&probe)});
    assert_int_equal(probe.errors, count);
    assert_int_equal(host.surfaces_live, 0);
    return count;
}

static void a_sound_service_passes_after_two_whole_lives(void **state)
{
    const fake_service *service = service_with(0);
    assert_int_equal(count_violations(service), 0);
    assert_true(service->mounts == 2 && service->unmounts == 2 && service->draws > 0);
}

static void each_fault_of_behaviour_is_named(void **state)
{
    static const struct {
        uint32_t fault;
        const char *violation;
    } cases[] = {
        {FAILS_TO_MOUNT, "first mount failed: it is broken"},
        {MOUNTS_ONLY_ONCE, "second mount failed"},
        {KEEPS_SURFACES, "after unmount, get_surface(\"front\") is not null"},
        {KNOWS_EVERY_NAME, "not null for an undeclared layer"},
        {FAILS_WHEN_MINIMISED, "resizing to 0 x 0 failed"},
        {FAILS_TO_DRAW, "drawing \"back\" failed"},
        {NEVER_REDRAWS, "claims to be unchanged after a resize"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        assert_true(count_violations(service_with(cases[i].fault)) > 0);
        assert_contains(probe.log, cases[i].violation);
    }
}

static void every_fault_of_a_table_is_listed(void **state)
{
    fake_service *service = service_with(0);
    service->table.version = 99;
    service->table.layer_count = 0;
    service->table.resize = NULL;
    service->table.get_surface = NULL;
    assert_int_equal(count_violations(service), 4);
    assert_contains(probe.log, "its version is 99");
    assert_contains(probe.log, "it lacks get_surface");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_service_passes_after_two_whole_lives),
        cmocka_unit_test(each_fault_of_behaviour_is_named),
        cmocka_unit_test(every_fault_of_a_table_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
