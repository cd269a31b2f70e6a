// A character that walks the same circle over rough ground, in a level of 1,000 tiles and in one of
// 10,000: once as boxes, and once as a single mesh.
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

static const float TILE = 2;

/// Of a tile or a vertex, by how many it is from the middle.
static seam_vec3 place_of(uint32_t index, uint32_t side)
{
    const uint32_t middle = side / 2;
    const uint32_t row = index / side;
    const float x = (float)(index % side) - middle;
    const float z = (float)row - middle;
    return (seam_vec3){TILE * x, 0.1F * seam_sin(3 * x + 5 * z), TILE * z};
}

static void lay_boxes(stage *self, uint32_t side)
{
    for (uint32_t i = 0; i < side * side; i++) {
        seam_body_desc desc =
            stage_box(place_of(i, side), (seam_vec3){TILE, 1, TILE}, SEAM_MOTION_STATIC);
        desc.state.position.y -= 0.5F;
        stage_add(self, &desc);
    }
}

static void lay_mesh(stage *self, uint32_t side)
{
    const uint32_t cells = side - 1;
    const uint32_t corners[] = {0, side, 1, 1, side, side + 1};
    seam_vec3 *positions = calloc(side * side, sizeof *positions);
    uint32_t *indices = calloc(6 * cells * cells, sizeof *indices);
    seam_body_desc desc = seam_body_defaults();
    desc.motion = SEAM_MOTION_STATIC;
    desc.collider =
        (seam_collider){SEAM_COLLIDER_MESH, .positions = positions, .vertex_count = side * side,
                        .indices = indices, .index_count = 6 * cells * cells};
    for (uint32_t i = 0; positions != NULL && i < desc.collider.vertex_count; i++) {
        positions[i] = place_of(i, side);
    }
    for (uint32_t i = 0; indices != NULL && i < desc.collider.index_count; i++) {
        indices[i] = i / 6 / cells * side + i / 6 % cells + corners[i % 6];
    }
    stage_add(self, &desc);
    free(positions);
    free(indices);
}

/// Returns whether it is on the ground.
static bool steer(const stage *self, seam_body hero, uint32_t step)
{
    seam_character character;
    if (self->has_failed || !seam_body_get_character(self->physics, hero, &character)) {
        return false;
    }
    const float angle = step * STAGE_STEP / 2;
    character.walk = (seam_vec2){5 * seam_cos(angle), 5 * seam_sin(angle)};
    return seam_body_set_character(self->physics, hero, &character) && character.is_grounded;
}

static bool run_case(const bench_options *options, const char *name,
                     void (*lay)(stage *self, uint32_t side))
{
    const uint32_t sides[] = {options->quick ? 16 : 101, options->quick ? 14 : 32};
    const uint32_t steps = options->quick ? 30 : 20000;
    stage stages[] = {stage_open(false), stage_open(false)};
    seam_body heroes[2];
    seam_body_desc desc = seam_body_defaults();
    desc.collider.kind = SEAM_COLLIDER_CAPSULE;
    desc.motion = SEAM_MOTION_CHARACTER;
    desc.state.position = (seam_vec3){0, 1.2F, -10};
    for (uint32_t i = 0; i < 2; i++) {
        lay(&stages[i], sides[i]);
        heroes[i] = stage_add(&stages[i], &desc);
        stage_step(&stages[i]);
    }
    double sums[2] = {0};
    bool is_grounded[2] = {false};
    for (uint32_t step = 0; step < steps; step++) {
        for (uint32_t turn = 0; turn < 2; turn++) {
            const uint32_t which = (step + turn) % 2;
            is_grounded[which] = steer(&stages[which], heroes[which], step);
            sums[which] += 1000 * stage_step(&stages[which]) / steps;
        }
    }
    bench_report(options, &(bench_result){name, "us", sums[0], {{"small_level", sums[1]}}});
    if (!is_grounded[0] || !is_grounded[1]) {
        fputs("the character left the ground\n", stderr);
    }
    const bool closed[] = {stage_close(&stages[0]), stage_close(&stages[1])};
    return closed[0] && closed[1] && is_grounded[0] && is_grounded[1];
}

bool bench_physics_character(const bench_options *options)
{
    const bool on_boxes =
        !bench_wants(options, "character_boxes") || run_case(options, "character_boxes", lay_boxes);
    const bool on_mesh =
        !bench_wants(options, "character_mesh") || run_case(options, "character_mesh", lay_mesh);
    return on_boxes && on_mesh;
}
