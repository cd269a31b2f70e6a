// A step of 200 bodies that bounce about a pen, with and without 10,000 at rest around it. They are
// near enough to be in the way of a search, and too far to be touched.
#include "stage.h"

#include <stdio.h>

#define UNIT ((seam_vec3){1, 1, 1})

enum {
    STEPS = 601
};

static const float PEN = 30;

static seam_body_desc sleeper(float x, float y, float z)
{
    seam_body_desc desc = stage_box((seam_vec3){x, y, z}, UNIT, SEAM_MOTION_DYNAMIC);
    desc.state.is_asleep = true;
    return desc;
}

// ---- Arrangements ----

/// A square of 100 by 100, with a cross left open for the pen.
static seam_body_desc spread(uint32_t i)
{
    const uint32_t row = i / 100;
    const float x = 3.0F * (i % 100) - 148.5F;
    const float z = 3.0F * row - 148.5F;
    return sleeper(x + (x < 0 ? -PEN : PEN) * 0.6F, 0.5F, z + (z < 0 ? -PEN : PEN) * 0.6F);
}

/// From the middle outwards, so that a short row passes the pen too.
static float along_row(uint32_t i)
{
    return (i % 2 ? -0.5F : 0.5F) * (i + i % 2);
}

static seam_body_desc row_x(uint32_t i)
{
    return sleeper(along_row(i), 0.5F, PEN * 0.6F);
}

static seam_body_desc row_y(uint32_t i)
{
    return sleeper(PEN * 0.6F, 0.5F + i, 0);
}

static seam_body_desc row_z(uint32_t i)
{
    return sleeper(PEN * 0.6F, 0.5F, along_row(i));
}

/// Cubes of 10 by 10 by 10 that touch, in a ring.
static seam_body_desc piles(uint32_t i)
{
    const uint32_t pile = i / 1000;
    const uint32_t layer = i / 100 % 10;
    const uint32_t row = i / 10 % 10;
    return sleeper(40 * seam_cos(pile * SEAM_PI / 5) + i % 10 - 5, 0.5F + layer,
                   40 * seam_sin(pile * SEAM_PI / 5) + row - 5);
}

/// A square just under the pen's floor.
static seam_body_desc tiles(uint32_t i)
{
    const uint32_t row = i / 100;
    return stage_box((seam_vec3){i % 100 - 49.5F, -2, row - 49.5F}, UNIT, SEAM_MOTION_STATIC);
}

static seam_body_desc overlapping(uint32_t i)
{
    seam_body_desc desc = tiles(i);
    desc.collider.size = (seam_vec3){3, 1, 3};
    return desc;
}

// ---- The pen ----

static void add_wall(stage *self, seam_vec3 position, seam_vec3 size)
{
    seam_body_desc desc = stage_box(position, size, SEAM_MOTION_STATIC);
    desc.restitution = 1;
    stage_add(self, &desc);
}

static void fill_pen(stage *self, uint32_t count)
{
    add_wall(self, (seam_vec3){0, -0.5F, 0}, (seam_vec3){400, 1, 400});
    add_wall(self, (seam_vec3){0, 10.5F, 0}, (seam_vec3){PEN, 1, PEN});
    for (uint32_t i = 0; i < 2; i++) {
        const float offset = (i == 0 ? -PEN : PEN) / 2;
        add_wall(self, (seam_vec3){offset, 5, 0}, (seam_vec3){1, 10, PEN});
        add_wall(self, (seam_vec3){0, 5, offset}, (seam_vec3){PEN, 10, 1});
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / 15;
        const seam_vec3 place = {1.8F * (i % 15) - 13, 2.0F + i % 4, 1.8F * row - 13};
        seam_body_desc desc = stage_box(place, UNIT, SEAM_MOTION_DYNAMIC);
        desc.collider.kind = i % 2 ? SEAM_COLLIDER_SPHERE : SEAM_COLLIDER_BOX;
        desc.state.velocity = (seam_vec3){4 * seam_sin(i), 0, 4 * seam_cos(i)};
        desc.restitution = 0.9F;
        desc.can_sleep = false;
        stage_add(self, &desc);
    }
}

// ---- The cases ----

static uint32_t count_moves(const stage *self)
{
    uint32_t count = 0;
    if (!self->has_failed) {
        seam_physics_moves(self->game != NULL ? seam_world_physics(seam_game_world(self->game))
                                              : self->physics,
                           &count);
    }
    return count;
}

static bool run_case(const bench_options *options, const char *name, bool is_game,
                     seam_body_desc (*arrange)(uint32_t i))
{
    const uint32_t awake_count = options->quick ? 4 : 200;
    const uint32_t steps = options->quick ? 2 : STEPS;
    stage stages[] = {stage_open(is_game), stage_open(is_game)};
    fill_pen(&stages[0], awake_count);
    fill_pen(&stages[1], awake_count);
    for (uint32_t i = 0; i < 50 * awake_count; i++) {
        const seam_body_desc desc = arrange(i);
        stage_add(&stages[0], &desc);
    }
    // The first step takes in what is new. After it the two take turns to go first.
    double sums[2] = {0};
    for (uint32_t step = 0; step < steps; step++) {
        for (uint32_t turn = 0; turn < 2; turn++) {
            const uint32_t which = (step + turn) % 2;
            const double milliseconds = stage_step(&stages[which]);
            sums[which] += step > 0 ? 1000 * milliseconds / (steps - 1) : 0;
        }
    }
    bench_report(options, &(bench_result){name, "us", sums[0], {{"alone", sums[1]}}});
    const uint32_t moved = count_moves(&stages[0]);
    if (moved != awake_count) {
        fprintf(stderr, "%u bodies moved, where %u should\n", moved, awake_count);
    }
    const bool closed[] = {stage_close(&stages[0]), stage_close(&stages[1])};
    return closed[0] && closed[1] && moved == awake_count;
}

bool bench_physics_resting(const bench_options *options)
{
    static const struct {
        const char *name;
        seam_body_desc (*arrange)(uint32_t i);
    } arrangements[] = {{"spread", spread},
                        {"row_x", row_x},
                        {"row_y", row_y},
                        {"row_z", row_z},
                        {"piles", piles},
                        {"tiles", tiles},
                        {"overlapping", overlapping}};
    bool passed = true;
    for (uint32_t is_game = 0; is_game < 2; is_game++) {
        for (uint32_t i = 0; i < SEAM_COUNT(arrangements); i++) {
            char name[32];
            snprintf(name, sizeof name, "%s_%s", is_game ? "game" : "resting",
                     arrangements[i].name);
            passed = (!bench_wants(options, name) ||
                      run_case(options, name, is_game, arrangements[i].arrange)) &&
                     passed;
        }
    }
    return passed;
}
