// 2,000 boxes that are dropped in columns of ten, through the port and in Bullet alone. None may
// sleep, since the two would differ in when.
#include "bare_bullet.h"

#include <stdio.h>

enum {
    COLUMN = 10,
    COLUMNS_IN_A_ROW = 20,
};

bool bench_physics_pile(const bench_options *options)
{
    if (!bench_wants(options, "pile")) {
        return true;
    }
    const uint32_t count = options->quick ? COLUMN : 2000;
    const uint32_t steps = options->quick ? 90 : 300;
    stage port = stage_open(false);
    bare_bullet *bare = bare_bullet_create();
    seam_body_desc desc =
        stage_box((seam_vec3){0, -0.5F, 0}, (seam_vec3){200, 1, 200}, SEAM_MOTION_STATIC);
    seam_body last = stage_add(&port, &desc);
    bare_bullet_add(bare, &desc);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i / COLUMN;
        const uint32_t row = column / COLUMNS_IN_A_ROW;
        const seam_vec3 place = {1.5F * (column % COLUMNS_IN_A_ROW), 0.6F + 1.1F * (i % COLUMN),
                                 1.5F * row};
        desc = stage_box(place, (seam_vec3){1, 1, 1}, SEAM_MOTION_DYNAMIC);
        desc.can_sleep = false;
        last = stage_add(&port, &desc);
        bare_bullet_add(bare, &desc);
    }

    bench_result result = {"pile", "ms", 0, {{"bare_bullet", 0}}};
    for (uint32_t step = 0; step < steps; step++) {
        result.seam += stage_step(&port) / steps;
        const double start = bench_thread_milliseconds();
        bare_bullet_step(bare);
        result.baselines[0].value += (bench_thread_milliseconds() - start) / steps;
    }
    bench_report(options, &result);

    seam_body_state state = {0};
    const float heights[] = {
        !port.has_failed && seam_body_get_state(port.physics, last, &state) ? state.position.y : 0,
        bare_bullet_height(bare)};
    const bool has_landed =
        heights[0] > 0 && heights[0] < COLUMN && heights[1] > 0 && heights[1] < COLUMN;
    if (!has_landed) {
        fprintf(stderr, "the last box ended at %g, and in Bullet at %g\n", heights[0], heights[1]);
    }
    bare_bullet_destroy(bare);
    return stage_close(&port) && has_landed;
}
