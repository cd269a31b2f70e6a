// The physics suite.
#include "yard.h"

seam_body_desc seam_yard_body(seam_collider_kind kind, seam_vec3 position)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider.kind = kind;
    desc.state.position = position;
    desc.restitution = 0;
    return desc;
}

seam_body seam_yard_add(const yard *test, seam_body_desc desc)
{
    return seam_body_create(test->physics, &desc);
}

seam_body_state seam_yard_state(const yard *test, seam_body body)
{
    seam_body_state state = {0};
    seam_body_get_state(test->physics, body, &state);
    return state;
}

void seam_yard_run(yard *test, float seconds)
{
    for (uint32_t step = 0; step < (uint32_t)(seconds * 60 + 0.5F); step++) {
        seam_physics_step(test->physics, 1.0F / 60);
        uint32_t count = 0;
        const seam_contact *contacts = seam_physics_contacts(test->physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            test->last = contacts[i];
            *(contacts[i].began ? &test->began : &test->ended) += 1;
        }
    }
}

static void lay_floor(yard *test)
{
    seam_body_desc floor = seam_yard_body(SEAM_COLLIDER_BOX, AT(0, -0.5F, 0));
    floor.motion = SEAM_MOTION_STATIC;
    floor.collider.size = AT(100, 1, 100);
    test->floor = seam_yard_add(test, floor);
    seam_physics_set_gravity(test->physics, AT(0, -10, 0));
}

static void run_case(const seam_physics_adapter *adapter, const seam_contract_desc *suite,
                     const yard_case *chosen, seam_contract_summary *counted)
{
    yard test = {0};
    test.physics = seam_physics_create(
        &(seam_physics_desc){adapter, seam_verdict_begin(&test.judge, &suite->context)}, NULL);
    if (test.physics != NULL) {
        lay_floor(&test);
        chosen->run(&test);
    }
    seam_physics_destroy(test.physics);
    seam_suite_tally(suite, seam_verdict_end(&test.judge, chosen->name, NULL), counted);
}

bool seam_contract_check_physics(const seam_physics_adapter *adapter,
                                 const seam_contract_desc *desc, seam_contract_summary *summary)
{
    static const yard_case *const groups[] = {seam_body_cases,     seam_stability_cases,
                                              seam_collider_cases, seam_joint_cases,
                                              seam_query_cases,    seam_character_cases};
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(groups); i++) {
        for (const yard_case *each = groups[i]; each->name != NULL; each++) {
            if (seam_suite_includes(&suite, each->name)) {
                run_case(adapter, &suite, each, &counted);
            }
        }
    }
    return seam_suite_end(counted, summary);
}
