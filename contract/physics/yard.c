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

seam_body_desc seam_yard_box(seam_vec3 position, seam_vec3 size)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider = (seam_collider){SEAM_COLLIDER_BOX, size};
    desc.state.position = position;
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

void seam_yard_lay_grid(yard *test, float side, uint32_t cells, float friction, float restitution)
{
    const seam_allocator allocator = {0};
    const uint32_t row = cells + 1;
    seam_body_desc desc = seam_body_defaults();
    seam_vec3 *positions = seam_allocate(&allocator, row * row, sizeof *positions);
    uint32_t *indices = seam_allocate(&allocator, 6 * cells * cells, sizeof *indices);
    desc.collider =
        (seam_collider){SEAM_COLLIDER_MESH, .positions = positions, .vertex_count = row * row,
                        .indices = indices, .index_count = 6 * cells * cells};
    for (uint32_t i = 0; positions != NULL && i < desc.collider.vertex_count; i++) {
        const uint32_t z = i / row;
        positions[i] = AT(side * (i % row) / cells - side / 2, 0, side * z / cells - side / 2);
    }
    for (uint32_t i = 0; indices != NULL && i < desc.collider.index_count; i++) {
        const uint32_t corners[] = {0, row, 1, 1, row, row + 1};
        indices[i] = i / 6 / cells * row + i / 6 % cells + corners[i % 6];
    }
    desc.motion = SEAM_MOTION_STATIC;
    desc.friction = friction;
    desc.restitution = restitution;
    seam_body_destroy(test->physics, test->floor);
    test->floor = seam_yard_add(test, desc);
    seam_free(&allocator, positions);
    seam_free(&allocator, indices);
}

void seam_yard_act_as_scene(const yard *test)
{
    seam_physics_set_gravity(test->physics, AT(0, -30, 0));
    seam_body_set_surface(test->physics, test->floor, 0.5F, 0.5F);
}

void seam_yard_step(yard *test, float seconds)
{
    seam_physics_step(test->physics, seconds);
    uint32_t count = 0;
    const seam_contact *contacts = seam_physics_contacts(test->physics, &count);
    for (uint32_t i = 0; i < count; i++) {
        test->last = contacts[i];
        *(contacts[i].began ? &test->began : &test->ended) += 1;
    }
}

void seam_yard_run(yard *test, float seconds)
{
    for (uint32_t step = 0; step < (uint32_t)(seconds * 60 + 0.5F); step++) {
        seam_yard_step(test, 1.0F / 60);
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
