// What is in front, in trees that change at random, against a model that compares siblings in
// pairs.
#include "easel.h"

#include <seam/adapters/soft.h>

enum {
    NODES = 40,
    SIDE = 30,
    ROOT = NODES,
    NONE = NODES + 1,
};

typedef struct square {
    seam_canvas_node node;
    uint32_t parent, arrival;
    seam_vec2 position;
    float z;
    seam_canvas_sorting sorting;
} square;

static square squares[NODES];

static int rank_of(const square *each)
{
    return (each->sorting == SEAM_CANVAS_SORT_BY_Y) - (each->sorting == SEAM_CANVAS_SORT_FIRST);
}

static bool is_behind(const square *a, const square *b)
{
    if (a->z != b->z) {
        return a->z < b->z;
    }
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) < rank_of(b);
    }
    return rank_of(a) > 0 && a->position.y != b->position.y ? a->position.y < b->position.y
                                                            : a->arrival < b->arrival;
}

/// The point is in the units of `parent`.
static uint32_t foremost_under(uint32_t parent, float x, float y)
{
    const bool is_hit = parent != ROOT && x > 0 && x < SIDE && y > 0 && y < SIDE;
    uint32_t foremost = is_hit ? parent : NONE;
    const square *branch = NULL;
    for (uint32_t i = 0; i < NODES; i++) {
        const square *child = &squares[i];
        const uint32_t found = child->parent == parent
                                   ? foremost_under(i, x - child->position.x, y - child->position.y)
                                   : NONE;
        if (found != NONE && (branch == NULL || is_behind(branch, child))) {
            foremost = found;
            branch = child;
        }
    }
    return foremost;
}

static float pick_number(seam_random *random, uint32_t count, float first, float step)
{
    return first + step * (float)seam_random_below(random, count);
}

static void change(seam_random *random, uint32_t index, uint32_t time)
{
    square *each = &squares[index];
    const uint32_t parent =
        index > 0 && seam_random_below(random, 2) == 0 ? seam_random_below(random, index) : ROOT;
    each->arrival = parent != each->parent ? time : each->arrival;
    each->parent = parent;
    each->position.x = pick_number(random, 9, -16, 8);
    each->position.y = pick_number(random, 9, -16, 8);
    each->z = seam_random_below(random, 2) == 0 ? pick_number(random, 5, -1, 0.5F) : -0.0F;
    each->sorting = (seam_canvas_sorting)seam_random_below(random, 3);
    seam_canvas_set_parent(easel.canvas, each->node,
                           parent == ROOT ? easel.hud : squares[parent].node);
    seam_canvas_set_position(easel.canvas, each->node, each->position);
    seam_canvas_set_z(easel.canvas, each->node, each->z);
    seam_canvas_set_sorting(easel.canvas, each->node, each->sorting);
}

static void drawing_and_picking_agree_with_the_model(void **state)
{
    seam_random random = {3};
    for (uint32_t i = 0; i < NODES; i++) {
        const seam_rgba color = {(float)(i + 1) * 6 / 255, 0, 0, 1};
        squares[i] = (square){add_square(easel.hud, 0, 0, SIDE, color), ROOT, i};
        seam_canvas_set_interactive(easel.canvas, squares[i].node, true);
    }
    for (uint32_t time = NODES; time < 300; time++) {
        change(&random, seam_random_below(&random, NODES), time);
        paint();
        for (uint32_t i = 0; i < 64; i++) {
            const uint32_t x = 3 + 8 * (i % 8);
            const uint32_t y = 3 + 8 * (i / 8);
            const uint32_t expected = foremost_under(ROOT, (float)x, (float)y);
            assert_color(x, y, expected == NONE ? 0 : (expected + 1) * 6 << 16);
            assert_int_equal(seam_canvas_pick(easel.canvas, (seam_vec2){(float)x, (float)y}).id,
                             expected == NONE ? 0 : squares[expected].node.id);
        }
    }
}

static void small_textures_share_a_draw_call(void **state)
{
    for (uint8_t i = 0; i < 8; i++) {
        const uint8_t texel[] = {(uint8_t)(30 * i), 0, 0, 255};
        const seam_canvas_sprite sprite = {
            seam_canvas_texture_create(easel.canvas,
                                       &(seam_canvas_texture_desc){NULL, 1, 1, texel}),
            .size = {8, 8}};
        seam_canvas_set_position(easel.canvas,
                                 seam_canvas_add_sprite(easel.canvas, easel.hud, &sprite),
                                 (seam_vec2){(float)(8 * i), 0});
    }
    seam_layers_enable_stats(easel.layers, true);
    paint();
    assert_color(44, 4, 150 << 16);
    assert_int_equal(seam_layers_stats(easel.layers)->total.draw_calls, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(drawing_and_picking_agree_with_the_model),
        EASEL_TEST(small_textures_share_a_draw_call),
    };
    easel_adapter = seam_soft_adapter();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
