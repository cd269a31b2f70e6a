// What happens to meshes: each change reaches the frame, instances differ, and alpha blends.
#include "trial.h"

static seam_mesh add_box(trial *test, seam_vec3 position, seam_rgb color)
{
    return seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, position, color);
}

static void pose_changes(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(-2, 0, 0), RED);
    seam_stage_draw(test);
    seam_expect_color(test, AT(-2, 0, 0), RED);

    // Drawn out along X, then turned counter-clockwise so that it rises to the right.
    seam_mesh_set_position(test->renderer, mesh, AT(1, 0, 0));
    seam_stage_turn(test, mesh, AT(0, 0, SEAM_PI / 4), AT(5, 1, 1));
    seam_stage_draw(test);
    seam_expect_color(test, AT(-2, 0, 0), BLACK);
    seam_expect_color(test, AT(2.5F, 1.5F, 0), RED);
    seam_expect_color(test, AT(2.5F, -1.5F, 0), BLACK);
}

static void shape_changes(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(0, 0, 0), RED);
    // Twice, so that the ids of freed geometries come round again.
    for (uint32_t round = 0; round < 2; round++) {
        const seam_shape ball = seam_stage_shape(SEAM_PRIMITIVE_SPHERE, 4);
        seam_mesh_set_shape(test->renderer, mesh, &ball);
        seam_stage_draw(test);
        seam_expect_color(test, AT(1.8F, 0, 0), RED);
        seam_expect_color(test, AT(1.8F, 1.8F, 0), BLACK);

        seam_mesh_set_shape(test->renderer, mesh, NULL);
        seam_stage_draw(test);
        seam_expect_everywhere(test, BLACK);

        const seam_shape block = seam_stage_shape(SEAM_PRIMITIVE_BOX, 4);
        seam_mesh_set_shape(test->renderer, mesh, &block);
        seam_stage_draw(test);
        seam_expect_color(test, AT(1.8F, 1.8F, 0), RED);
    }
}

static void material_changes(trial *test)
{
    const seam_mesh mesh = add_box(test, AT(-1, 0, 0), RED);
    add_box(test, AT(1, 0, 0), RED);
    for (uint32_t step = 0; step <= 4; step++) {
        seam_material material = seam_stage_matte(GREEN);
        material.emissive.b = 0.25F * step;
        seam_mesh_set_material(test->renderer, mesh, &material);
        seam_stage_draw(test);
        seam_expect_color(test, AT(-1, 0, 0), (seam_rgb){0, 1, 0.25F * step});
        seam_expect_color(test, AT(1, 0, 0), RED);
    }
}

static void hiding_and_destroying(trial *test)
{
    const seam_mesh parent = add_box(test, AT(0, 0, 0), RED);
    seam_mesh_set_parent(test->renderer, add_box(test, AT(2, 0, 0), GREEN), parent);
    seam_mesh_set_visible(test->renderer, parent, false);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), BLACK);
    seam_expect_color(test, AT(2, 0, 0), GREEN);

    seam_mesh_set_visible(test->renderer, parent, true);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), RED);

    seam_mesh_destroy(test->renderer, parent);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), BLACK);
    seam_expect_color(test, AT(2, 0, 0), GREEN);
}

static void children_follow_poses_but_not_offsets(trial *test)
{
    const seam_mesh parent = add_box(test, AT(-1, 0, 0), RED);
    seam_mesh_set_parent(test->renderer, add_box(test, AT(2, 0, 0), GREEN), parent);
    seam_stage_draw(test);
    seam_expect_color(test, AT(1, 0, 0), GREEN);

    // A quarter turn about Z takes +X to +Y, and -Y to +X.
    seam_transform offset = seam_transform_defaults();
    offset.position.y = -3;
    seam_mesh_set_offset(test->renderer, parent, &offset);
    seam_stage_turn(test, parent, AT(0, 0, SEAM_PI / 2), AT(1, 1, 1));
    seam_stage_draw(test);
    seam_expect_color(test, AT(-1, 2, 0), GREEN);
    seam_expect_color(test, AT(2, 0, 0), RED);
    seam_expect_color(test, AT(-1, 0, 0), BLACK);

    seam_mesh_set_offset(test->renderer, parent, NULL);
    seam_stage_draw(test);
    seam_expect_color(test, AT(-1, 0, 0), RED);
}

static seam_rgb color_of_tile(uint32_t column, uint32_t row)
{
    return (seam_rgb){(column % 16) / 15.0F, (row % 12) / 11.0F, (column + row) % 2};
}

/// 10,000 tiles of one pixel each, beside a lone large one of the same shape and material.
static void instances_keep_their_colors(trial *test)
{
    enum {
        SIDE = 100
    };
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(2.5F, 0, 0), RED);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const seam_vec2 place = seam_stage_place(i % SIDE, i / SIDE);
        seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 1.0F / PIXELS_PER_UNIT, AT(place.x, place.y, 0),
                       color_of_tile(i % SIDE, i / SIDE));
    }
    seam_stage_draw(test);
    EXPECT(test, seam_renderer_stats(test->renderer).batches == 1);
    seam_expect_color(test, AT(2.5F, 0, 0), RED);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        seam_expect_pixel(test, i % SIDE, i / SIDE, color_of_tile(i % SIDE, i / SIDE), ROUNDING);
    }
}

static void back_faces_are_culled(trial *test)
{
    seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 4, AT(0, 0, 0), RED);
    seam_stage_look(test, FROM_BELOW);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

// ---- Alpha ----

static seam_mesh add_glass(trial *test, seam_primitive primitive, seam_vec3 position,
                           seam_rgb color, float alpha)
{
    const seam_mesh mesh = seam_stage_add(test, primitive, 2, position, color);
    seam_material material = seam_stage_matte(color);
    material.alpha = alpha;
    seam_mesh_set_material(test->renderer, mesh, &material);
    return mesh;
}

static void blends_back_to_front(trial *test)
{
    add_glass(test, SEAM_PRIMITIVE_PLANE, AT(0, 0, 0), GREEN, 0.5F);
    add_glass(test, SEAM_PRIMITIVE_BOX, AT(0, 0, 3), RED, 0.5F);
    add_glass(test, SEAM_PRIMITIVE_PLANE, AT(0, 0, -3), BLUE, 0.5F);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0.5F, 0.25F, 0.125F});

    test->orbit.alpha = -SEAM_PI / 2;
    seam_stage_aim(test);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0.125F, 0.25F, 0.5F});
}

static void blending_tests_depth_but_does_not_write_it(trial *test)
{
    add_glass(test, SEAM_PRIMITIVE_PLANE, AT(-2, 0, 0), RED, 0.25F);
    add_box(test, AT(-2.5F, 0, 2), GREEN);
    add_box(test, AT(-1.5F, 0, -2), GREEN);
    // Drawn first, for its centre is further away, yet its left half is in front.
    seam_stage_turn(test, add_glass(test, SEAM_PRIMITIVE_PLANE, AT(2, 0, -0.1F), RED, 0.5F),
                    AT(0, 0.7F, 0), AT(1, 1, 1));
    add_glass(test, SEAM_PRIMITIVE_PLANE, AT(2, 0, 0), BLUE, 0.5F);
    seam_stage_draw(test);
    seam_expect_color(test, AT(-2.5F, 0, 0), GREEN);
    seam_expect_color(test, AT(-1.5F, 0, 0), (seam_rgb){0.25F, 0.75F, 0});
    seam_expect_color(test, AT(1.5F, 0, 0), (seam_rgb){0.25F, 0, 0.5F});
}

static void blending_adds_up_alpha(trial *test)
{
    seam_renderer_set_clear_color(test->renderer, (seam_rgba){0, 0, 1, 0.2F});
    add_glass(test, SEAM_PRIMITIVE_PLANE, AT(0, 0, 0), RED, 0.5F);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0.5F, 0, 0.1F});
    seam_expect_alpha(test, AT(0, 0, 0), 0.6F);
}

/// A pixel on an edge that two triangles share would be too bright if both took it.
static void shared_edges_blend_once(trial *test)
{
    const seam_mesh sheet = add_glass(test, SEAM_PRIMITIVE_GROUND, AT(0, 0, 0), WHITE, 0.5F);
    seam_shape shape = seam_stage_shape(SEAM_PRIMITIVE_GROUND, 12);
    shape.subdivisions = 32;
    seam_mesh_set_shape(test->renderer, sheet, &shape);
    seam_stage_look(test, FROM_ABOVE);
    for (uint32_t turn = 0; turn < 3; turn++) {
        seam_stage_turn(test, sheet, AT(0, 0.4F * turn, 0), AT(1, 1, 1));
        seam_stage_draw(test);
        seam_expect_everywhere(test, GREY(0.5F));
    }
}

const trial_case seam_mesh_cases[] = {
    {"mesh.pose", pose_changes, NEEDS_PIXELS},
    {"mesh.shape", shape_changes, NEEDS_PIXELS},
    {"mesh.material", material_changes, NEEDS_PIXELS},
    {"mesh.hide_and_destroy", hiding_and_destroying, NEEDS_PIXELS},
    {"mesh.parent_and_offset", children_follow_poses_but_not_offsets, NEEDS_PIXELS},
    {"mesh.instances", instances_keep_their_colors, NEEDS_PIXELS},
    {"mesh.back_faces", back_faces_are_culled, NEEDS_PIXELS},
    {"alpha.order", blends_back_to_front, NEEDS_PIXELS | NEEDS_BLENDING},
    {"alpha.depth", blending_tests_depth_but_does_not_write_it, NEEDS_PIXELS | NEEDS_BLENDING},
    {"alpha.channel", blending_adds_up_alpha, NEEDS_PIXELS | NEEDS_BLENDING},
    {"alpha.shared_edges", shared_edges_blend_once, NEEDS_PIXELS | NEEDS_BLENDING},
    {NULL},
};
