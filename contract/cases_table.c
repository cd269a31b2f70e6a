// Rules of the adapter's table that no scene reaches, checked by calling it directly.
#include "trial.h"

#include <string.h>

typedef struct bare_adapter {
    trial *test;
    const seam_render_adapter *adapter;
    void *self;
    seam_error error;
} bare_adapter;

static void expect_success(bare_adapter *table, bool succeeded)
{
    if (!succeeded) {
        seam_verdict_fail(&table->test->judge, "the adapter failed: %s", table->error.message);
    }
}

/// A sheet over clip space, from `left` to its right edge.
static void set_sheet(bare_adapter *table, seam_resource id, float left)
{
    const seam_vec3 positions[] = {{left, -1, 0}, {1, -1, 0}, {1, 1, 0}, {left, 1, 0}};
    const seam_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const seam_geometry_data data = {positions, normals, 4, indices, 6};
    expect_success(table, table->adapter->set_geometry(table->self, id, &data, &table->error));
}

static void set_glow(bare_adapter *table, seam_resource id, seam_rgb color)
{
    const seam_material_data data = {.specular_power = 1, .emissive = color};
    expect_success(table, table->adapter->set_material(table->self, id, &data, &table->error));
}

static void set_target(bare_adapter *table, seam_resource id)
{
    expect_success(table, table->adapter->set_target(table->self, id, STAGE_WIDTH, STAGE_HEIGHT,
                                                     &table->error));
}

/// Draws geometry 0 once in each of the materials from 0 to `material_count` - 1.
static void draw(bare_adapter *table, seam_resource target, uint32_t material_count)
{
    const seam_mat4 identity = seam_mat4_identity();
    const seam_rgba white = {1, 1, 1, 1};
    const seam_batch batches[] = {{.material = 0, .instance_count = 1},
                                  {.material = 1, .instance_count = 1}};
    const seam_frame frame = {
        .target = target,
        .clear_color = {0, 0, 0, 1},
        .camera = {identity, seam_mat4_orthographic(1, 1, -1, 1), {0, 0, 1}},
        .matrices = &identity,
        .colors = &white,
        .instance_count = 1,
        .opaque = batches,
        .opaque_count = material_count,
    };
    // After a failure some of the ids may name nothing, which an adapter need not survive.
    if (table->test->judge.failure[0] == '\0') {
        expect_success(table, table->adapter->draw(table->self, &frame, &table->error));
    }
}

static void expect_halves(bare_adapter *table, seam_resource target, seam_rgb left, seam_rgb right)
{
    trial *test = table->test;
    if (test->judge.failure[0] != '\0') {
        return;
    }
    test->image.width = STAGE_WIDTH;
    test->image.height = STAGE_HEIGHT;
    memset(test->image.pixels, 0, sizeof test->image.pixels);
    expect_success(table, table->adapter->read_pixels(
                              table->self, target, (uint8_t *)test->image.pixels, &table->error));
    seam_expect_pixel(test, STAGE_WIDTH / 4, STAGE_HEIGHT / 2, left, ROUNDING);
    seam_expect_pixel(test, 3 * STAGE_WIDTH / 4, STAGE_HEIGHT / 2, right, ROUNDING);
}

/// Runs `steps` on a second instance of the adapter, beside the renderer's. It starts with target
/// 0, a whole sheet as geometry 0 and a red glow as material 0.
static void with_table(trial *test, void (*steps)(bare_adapter *table))
{
    const seam_render_adapter_setup setup = {.context = test->context, .jobs = test->jobs};
    bare_adapter table = {.test = test, .adapter = test->adapter};
    table.self = table.adapter->create(&setup, &table.error);
    expect_success(&table, table.self != NULL);
    if (table.self != NULL) {
        set_target(&table, 0);
        set_sheet(&table, 0, -1);
        set_glow(&table, 0, RED);
        steps(&table);
        table.adapter->destroy(table.self);
    }
}

static void replace_resources(bare_adapter *table)
{
    draw(table, 0, 1);
    expect_halves(table, 0, RED, RED);
    set_sheet(table, 0, 0);
    set_glow(table, 0, GREEN);
    draw(table, 0, 1);
    expect_halves(table, 0, BLACK, GREEN);
}

static void draw_two_targets(bare_adapter *table)
{
    set_target(table, 1);
    draw(table, 0, 1);
    set_glow(table, 0, BLUE);
    draw(table, 1, 1);
    expect_halves(table, 0, RED, RED);
    expect_halves(table, 1, BLUE, BLUE);
}

static void draw_equal_depths(bare_adapter *table)
{
    set_glow(table, 1, GREEN);
    draw(table, 0, 2);
    expect_halves(table, 0, RED, RED);
}

static void draw_in_turns(bare_adapter *table)
{
    seam_stage_add(table->test, SEAM_PRIMITIVE_PLANE, 20, AT(0, 0, 0), GREEN);
    draw(table, 0, 1);
    seam_stage_draw(table->test);
    seam_expect_everywhere(table->test, GREEN);
    expect_halves(table, 0, RED, RED);
}

static void setting_replaces(trial *test)
{
    with_table(test, replace_resources);
}

static void targets_are_separate(trial *test)
{
    with_table(test, draw_two_targets);
}

static void first_of_equal_depths_stays(trial *test)
{
    with_table(test, draw_equal_depths);
}

static void instances_share_nothing(trial *test)
{
    with_table(test, draw_in_turns);
}

const trial_case seam_table_cases[] = {
    {"table.replace", setting_replaces, NEEDS_PIXELS},
    {"table.two_targets", targets_are_separate, NEEDS_PIXELS},
    {"table.equal_depths", first_of_equal_depths_stays, NEEDS_PIXELS},
    {"table.two_renderers", instances_share_nothing, NEEDS_PIXELS},
    {NULL},
};
