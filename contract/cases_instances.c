// Thin fields and particles.
#include "trial.h"

enum {
    NEEDS_PARTICLES = NEEDS_PIXELS | NEEDS_TEXTURES | NEEDS_BLENDING
};

static seam_thin_field add_field(trial *test, seam_primitive primitive)
{
    const seam_shape shape = seam_stage_shape(primitive, 1);
    const seam_material material = seam_stage_matte((seam_rgb){1, 1, 0});
    return seam_thin_field_create(test->renderer,
                                  &(seam_thin_field_desc){&shape, .material = &material});
}

static void instances(trial *test)
{
    const seam_thin_field field = add_field(test, SEAM_PRIMITIVE_PLANE);
    const seam_thin_instance two[] = {{{-2, 0, 0}, 0, 2}, {{2, 1, 0}, SEAM_PI / 3, 2}};
    seam_thin_field_set_instances(test->renderer, field, two, 2);
    seam_expect_ink(test, -3, 2.5F, -1, 2);
    seam_expect_color(test, AT(0, 0, 0), BLACK);

    const seam_transform tall = {{0, 0, 0}, .scale = {1, 4, 1}};
    seam_thin_field_set_poses(test->renderer, field, &tall, &(seam_rgba){0, 1, 1, 1}, 1);
    seam_mesh_set_position(test->renderer, seam_thin_field_mesh(test->renderer, field),
                           AT(1, 0, 0));
    seam_expect_ink(test, 0.5F, 1.5F, -2, 2);
    seam_expect_color(test, AT(1, 0, 0), GREEN);
    seam_mesh_set_position(test->renderer, seam_thin_field_mesh(test->renderer, field),
                           AT(2, 0, 0));
    seam_expect_ink(test, 1.5F, 2.5F, -2, 2);

    seam_thin_field_destroy(test->renderer, field);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

static void alike_beside_a_plain_mesh(trial *test)
{
    const seam_mesh plain = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, 0), WHITE);
    seam_stage_turn(test, plain, AT(0.5F, 0.5F, 0), AT(-2, 1, 1));
    seam_stage_directional_light(test, AT(-1, -2, -3), 1);
    seam_stage_draw(test);
    test->remembered = test->image;

    const seam_thin_field field =
        seam_thin_field_create(test->renderer, &(seam_thin_field_desc){.mesh = plain});
    seam_stage_draw(test);
    seam_expect_remembered(test, 0);
    seam_mesh_set_visible(test->renderer, plain, false);
    seam_thin_field_set_instances(test->renderer, field, &(seam_thin_instance){.scale = 1}, 1);
    seam_stage_draw(test);
    seam_expect_remembered(test, ROUNDING);
}

static void sized(trial *test)
{
    seam_shape shape = seam_stage_shape(SEAM_PRIMITIVE_BOX, 10);
    shape.width = 20;
    const seam_thin_field field =
        seam_thin_field_create(test->renderer, &(seam_thin_field_desc){&shape, .size = 4});
    seam_thin_field_set_instances(test->renderer, field, &(seam_thin_instance){.scale = 1}, 1);
    seam_expect_ink(test, -2, 2, -1, 1);
    seam_hit hit = {0};
    seam_renderer_pick(test->renderer, (seam_vec2){110, 60}, NULL, &hit);
    EXPECT(test, hit.mesh.id == seam_thin_field_mesh(test->renderer, field).id);
}

static void a_hundred_thousand_are_one_batch(trial *test)
{
    const uint32_t columns = 400;
    const uint32_t count = 250 * columns;
    seam_thin_instance *grid = seam_allocate(&test->context.allocator, count, sizeof *grid);
    for (uint32_t i = 0; grid != NULL && i < count; i++) {
        const uint32_t row = i / columns;
        grid[i] = (seam_thin_instance){AT(0.01F * (i % columns) - 2, 0.01F * row, 0), 0, 0.012F};
    }
    seam_thin_field_set_instances(test->renderer, add_field(test, SEAM_PRIMITIVE_PLANE), grid,
                                  count);
    seam_free(&test->context.allocator, grid);
    seam_expect_ink(test, -2, 2, 0, 2.5F);
    const seam_render_stats stats = seam_renderer_stats(test->renderer);
    EXPECT(test, stats.batches == 1 && stats.instances == count);
}

/// Solid squares of side 1 that fly to the right at 2 units a second, for a second.
static seam_particles_desc squares(trial *test)
{
    const uint8_t white[] = {255, 255, 255, 255};
    return (seam_particles_desc){
        .direction = {1, 0, 0},
        .min_speed = 2,
        .max_speed = 2,
        .min_life = 1,
        .max_life = 1,
        .start_size = 1,
        .end_size = 1,
        .start_color = {1, 0, 0, 1},
        .end_color = {0, 0, 1, 1},
        .count = 1,
        .texture = seam_texture_create(test->renderer, &(seam_texture_desc){NULL, 1, 1, white}),
    };
}

static void bursts(trial *test)
{
    seam_particles_desc desc = squares(test);
    desc.end_size = 3;
    desc.gravity = AT(0, -4, 0);
    seam_renderer_burst(test->renderer, &desc);
    seam_expect_ink(test, -0.5F, 0.5F, -0.5F, 0.5F);
    seam_renderer_advance(test->renderer, 0.5F);
    seam_expect_ink(test, 0, 2, -2, 0);
    seam_expect_color(test, AT(1, -1, 0), (seam_rgb){0.5F, 0, 0.5F});
    seam_renderer_advance(test->renderer, 0.6F);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);

    desc = squares(test);
    desc.count = 3;
    desc.additive = true;
    desc.start_color = (seam_rgba){0, 0.2F, 0, 1};
    seam_renderer_burst(test->renderer, &desc);
    seam_stage_look(test, FROM_ABOVE);
    seam_expect_ink(test, -0.5F, 0.5F, -0.5F, 0.5F);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0, 0.6F, 0});
}

static void emitters(trial *test)
{
    seam_particles_desc desc = squares(test);
    desc.rate = 4;
    desc.count = 10;
    const seam_emitter emitter = seam_emitter_create(test->renderer, &desc);
    seam_renderer_advance(test->renderer, 0.25F);
    seam_emitter_set_position(test->renderer, emitter, AT(-2, 2, 0));
    seam_renderer_advance(test->renderer, 0.25F);
    seam_expect_ink(test, -2.5F, 1, -0.5F, 2.5F);

    uint32_t count = 0;
    desc.rate = 0;
    seam_emitter_set(test->renderer, emitter, &desc);
    seam_renderer_advance(test->renderer, 0.8F);
    seam_emitter_get_count(test->renderer, emitter, &count);
    EXPECT(test, count == 1);
    seam_emitter_destroy(test->renderer, emitter);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

const trial_case seam_instance_cases[] = {
    {"field.instances", instances, NEEDS_PIXELS},
    {"field.like_a_mesh", alike_beside_a_plain_mesh, NEEDS_PIXELS},
    {"field.size", sized, NEEDS_PIXELS},
    {"field.one_batch", a_hundred_thousand_are_one_batch, NEEDS_PIXELS},
    {"particles.burst", bursts, NEEDS_PARTICLES},
    {"particles.emitter", emitters, NEEDS_PARTICLES},
    {NULL},
};
