// Lines and labels.
#include "trial.h"

#include <math.h>

enum {
    NEEDS_LABELS = NEEDS_PIXELS | NEEDS_TEXTURES | NEEDS_BLENDING
};

static const seam_rgba YELLOW = {1, 1, 0, 1};

/// Half a pixel, which puts a line along the middle of a row or a column.
#define MIDDLE (0.5F / PIXELS_PER_UNIT)

static void line_sets(trial *test)
{
    const seam_vec3 points[] = {{-2, MIDDLE, 0}, {2 + MIDDLE, MIDDLE, 0}, {2 + MIDDLE, 2, 0}};
    seam_stage_directional_light(test, AT(0, 0, 1), 0);
    const seam_line line =
        seam_line_create(test->renderer, &(seam_line_desc){points, 2, .color = YELLOW});
    seam_expect_ink(test, -2, 2, 0, 0);
    seam_expect_color(test, AT(0, MIDDLE, 0), (seam_rgb){1, 1, 0});
    EXPECT(test, seam_stage_ink(test).count <= 4 * PIXELS_PER_UNIT + 2);

    seam_line_set(test->renderer, line, &(seam_line_desc){points, 3, .is_path = true});
    seam_expect_ink(test, -2, 2, 0, 2);
    seam_expect_color(test, AT(2 + MIDDLE, 1, 0), WHITE);
    seam_mesh_set_position(test->renderer, seam_line_mesh(test->renderer, line), AT(1, -1, 0));
    seam_expect_ink(test, -1, 3, -1, 1);

    EXPECT_REFUSAL(test, seam_mesh_destroy(test->renderer, seam_line_mesh(test->renderer, line)),
                   SEAM_ERROR_ARGUMENT);
    seam_line_destroy(test->renderer, line);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

static void boxes_hide_behind_meshes(trial *test)
{
    seam_line_create_box(test->renderer, (seam_box3){{-2, -1, -1}, {2, 1, 1}}, YELLOW);
    seam_expect_ink(test, -2, 2, -1, 1);
    seam_expect_color(test, AT(0, 0, 0), BLACK);
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 20, AT(0, 0, 2), BLUE);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLUE);
}

static void debug_lines_last_a_frame(trial *test)
{
    seam_renderer_debug_line(test->renderer, AT(-3, MIDDLE, 0), AT(0, MIDDLE, 0),
                             (seam_rgba){1, 0, 0, 1});
    seam_renderer_debug_box(test->renderer, (seam_box3){{1, -2, 0}, {2, 2, 1}}, YELLOW);
    seam_expect_ink(test, -3, 2, -2, 2);
    seam_expect_color(test, AT(-1, MIDDLE, 0), RED);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

static float ink_width(trial *test)
{
    seam_stage_draw(test);
    const seam_box3 box = seam_stage_ink(test).box;
    return box.high.x - box.low.x;
}

/// A full block is solid, and an L has its foot at the bottom right.
static void labels(trial *test)
{
    seam_label_desc desc = seam_label_defaults("\xe2\x96\x88");
    desc.height = 2;
    desc.color = YELLOW;
    const seam_label label = seam_label_create(test->renderer, &desc);
    const float one = ink_width(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){1, 1, 0});
    seam_label_set_text(test->renderer, label, "\xe2\x96\x88\xe2\x96\x88");
    EXPECT(test, one > 1 && fabsf(ink_width(test) - 2 * one) < 0.2F);

    desc.text = "L";
    desc.height = 6;
    desc.color = (seam_rgba){0, 1, 0, 0.5F};
    seam_label_set(test->renderer, label, &desc);
    seam_stage_draw(test);
    const seam_box3 letter = seam_stage_ink(test).box;
    seam_expect_color(test, AT(letter.high.x - 0.4F, letter.low.y + 0.25F, 0),
                      (seam_rgb){0, 0.5F, 0});
    seam_expect_color(test, AT(letter.high.x - 0.4F, letter.high.y - 0.25F, 0), BLACK);

    seam_label_desc read = {0};
    seam_label_get(test->renderer, label, &read);
    EXPECT(test, read.text != NULL && read.text[0] == 'L' && read.height == 6);
    seam_label_destroy(test->renderer, label);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

static void plates_and_facing(trial *test)
{
    seam_label_desc desc = seam_label_defaults("      ");
    desc.height = 10;
    desc.max_width = 4;
    desc.plate = (seam_rgba){0, 0, 1, 1};
    const seam_label label = seam_label_create(test->renderer, &desc);
    test->orbit.alpha = SEAM_PI / 6;
    seam_stage_aim(test);
    EXPECT(test, fabsf(ink_width(test) - 4) < 0.2F);
    seam_expect_color(test, AT(0, 0, 0), BLUE);

    desc.billboard = SEAM_BILLBOARD_NONE;
    seam_label_set(test->renderer, label, &desc);
    EXPECT(test, fabsf(ink_width(test) - 2) < 0.2F);
    seam_mesh_set_visible(test->renderer, seam_label_mesh(test->renderer, label), false);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

const trial_case seam_marker_cases[] = {
    {"line.sets", line_sets, NEEDS_PIXELS | NEEDS_LINES},
    {"line.boxes", boxes_hide_behind_meshes, NEEDS_PIXELS | NEEDS_LINES},
    {"line.debug", debug_lines_last_a_frame, NEEDS_PIXELS | NEEDS_LINES | NEEDS_VERTEX_COLORS},
    {"label.text", labels, NEEDS_LABELS},
    {"label.plate", plates_and_facing, NEEDS_LABELS},
    {NULL},
};
