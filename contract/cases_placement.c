// The parts of a pose, bounds, billboards and the other options of a mesh.
#include "trial.h"

static void parts_of_a_pose(trial *test)
{
    const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(1, 0, 0), RED);
    seam_mesh_set_scale(test->renderer, mesh, AT(4, 1, 2));
    seam_expect_ink(test, -1, 3, -0.5F, 0.5F);
    seam_mesh_set_euler(test->renderer, mesh, AT(0, 0, SEAM_PI / 2));
    seam_expect_ink(test, 0.5F, 1.5F, -2, 2);
    seam_mesh_set_rotation(test->renderer, mesh, seam_quat_from_axis(AT(0, 1, 0), SEAM_PI / 2));
    seam_mesh_set_color(test->renderer, mesh, (seam_rgba){0, 0, 1, 1});
    seam_expect_ink(test, 0, 2, -0.5F, 0.5F);
    seam_expect_color(test, AT(1, 0, 0), BLUE);
}

static void bounds(trial *test)
{
    const seam_mesh parent = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(1, 0, 0), RED);
    const seam_mesh child = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 3, 0), RED);
    seam_mesh_set_parent(test->renderer, child, parent);
    seam_mesh_set_scale(test->renderer, parent, AT(2, 1, -1));
    seam_box3 own = {0};
    seam_box3 all = {0};
    seam_mesh_get_bounds(test->renderer, parent, &own);
    seam_mesh_get_world_bounds(test->renderer, parent, &all);
    const seam_box3 expected[] = {{{-1, -1, -1}, {1, 1, 1}}, {{-1, -1, -1}, {3, 3.5F, 1}}};
    EXPECT_NUMBERS(test, own, expected[0]);
    EXPECT_NUMBERS(test, all, expected[1]);
}

static void billboards(trial *test)
{
    const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(0, 0, 0), RED);
    const seam_mesh child = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(2, 0, 0), RED);
    seam_mesh_set_parent(test->renderer, child, mesh);
    seam_mesh_set_euler(test->renderer, mesh, AT(1, 2, 3));
    seam_mesh_set_options(test->renderer, mesh, &(seam_mesh_options){SEAM_BILLBOARD_ALL});
    seam_expect_ink(test, -1, 3, -1, 1);
    test->orbit.alpha = 0.3F;
    seam_stage_look(test, SEAM_PI / 6);
    seam_expect_ink(test, -1, 3, -1, 1);

    seam_mesh_set_options(test->renderer, mesh, &(seam_mesh_options){SEAM_BILLBOARD_Y});
    seam_expect_ink(test, -1, 3, -0.5F, 0.5F);
    seam_mesh_options options = {0};
    seam_mesh_get_options(test->renderer, mesh, &options);
    EXPECT(test, options.billboard == SEAM_BILLBOARD_Y);
}

static void on_top(trial *test)
{
    const seam_mesh behind = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, -5), RED);
    const seam_mesh glass = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 3, AT(0, 0, 5), BLUE);
    seam_stage_add(test, SEAM_PRIMITIVE_BOX, 3, AT(0, 0, 0), GREEN);
    seam_mesh_set_color(test->renderer, glass, (seam_rgba){0, 0, 1, 0.5F});
    seam_mesh_set_options(test->renderer, behind, &(seam_mesh_options){.on_top = true});
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), RED);
    seam_mesh_set_options(test->renderer, behind, NULL);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0, 0.5F, 0.5F});
}

static void infinite_distance(trial *test)
{
    const seam_mesh moon =
        seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(1, 0, -test->orbit.distance), RED);
    seam_mesh_set_options(test->renderer, moon, &(seam_mesh_options){.infinite_distance = true});
    seam_expect_ink(test, 0, 2, -1, 1);
    test->orbit.target = AT(50, 20, 0);
    seam_stage_aim(test);
    seam_expect_ink(test, 0, 2, -1, 1);
}

static void ignoring_rays(trial *test)
{
    const seam_mesh front = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, 2), RED);
    const seam_mesh back = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, 0), RED);
    seam_mesh_set_options(test->renderer, front, &(seam_mesh_options){.ignores_picking = true});
    seam_hit hit = {0};
    seam_renderer_pick(test->renderer, (seam_vec2){80, 60}, NULL, &hit);
    EXPECT(test, hit.mesh.id == back.id);
}

static void smooth_edges(trial *test)
{
    const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 4, AT(0, 0, 0), WHITE);
    seam_mesh_set_euler(test->renderer, mesh, AT(0, 0, 0.3F));
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        seam_renderer_set_samples(test->renderer, samples);
        seam_stage_draw(test);
        uint32_t greys = 0;
        for (uint32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            greys += test->image.pixels[i][0] > 30 && test->image.pixels[i][0] < 225;
        }
        EXPECT(test, samples == 1 ? greys == 0 : greys > 100);
    }
}

const trial_case seam_placement_cases[] = {
    {"placement.parts", parts_of_a_pose, NEEDS_PIXELS},
    {"placement.bounds", bounds},
    {"placement.billboards", billboards, NEEDS_PIXELS},
    {"placement.on_top", on_top, NEEDS_PIXELS | NEEDS_BLENDING},
    {"placement.infinite_distance", infinite_distance, NEEDS_PIXELS},
    {"placement.ignores_picking", ignoring_rays},
    {"placement.smooth_edges", smooth_edges, NEEDS_PIXELS | NEEDS_SAMPLES},
    {NULL},
};
