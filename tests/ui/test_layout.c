// Rows, columns and anchors: by hand, and for any tree in any window.
#include "hands.h"

#include "ui/ui.h"

#include <math.h>

#define assert_box(box, left, top, across, down)                                                   \
    do {                                                                                           \
        assert_near((box).x, left, 0.01);                                                          \
        assert_near((box).y, top, 0.01);                                                           \
        assert_near((box).width, across, 0.01);                                                    \
        assert_near((box).height, down, 0.01);                                                     \
    } while (0)

static void a_row_shares_what_is_left_among_those_that_grow(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Row", "'Panel': {'anchor': 'top-left', 'direction': 'row', 'width': 400,"
                             " 'padding': 10, 'gap': 20, 'align': 'center'}")
                   CHILD("A", "Row", "'Panel': {'width': 40, 'height': 60}")
                       CHILD("B", "Row", "'Panel': {'grow': 1, 'height': 20}")
                           CHILD("C", "Row", "'Panel': {'grow': 2, 'height': 40}")
                               CHILD("D", "Row",
                                     "'Panel': {'anchor': 'bottom-right', 'width': 8,"
                                     " 'height': 6, 'offset': [3, -1]}"));
    arena_run(arena, 1);
    assert_box(hands_box(arena, "Row"), 16, 16, 400, 80);
    assert_box(hands_box(arena, "A"), 26, 26, 40, 60);
    assert_box(hands_box(arena, "B"), 86, 46, 100, 20);
    assert_box(hands_box(arena, "C"), 206, 36, 200, 40);
    assert_box(hands_box(arena, "D"), 401, 79, 8, 6);
}

static void a_full_row_wraps_and_what_is_hidden_takes_no_room(void **state)
{
    test_arena *arena = *state;
#define TILE(name, more) CHILD(name, "Row", "'Panel': {'width': 40, 'height': 30" more "}")
    arena_load(arena,
               ENTITY("Row", "'Panel': {'anchor': 'bottom', 'direction': 'row', 'width': 100,"
                             " 'padding': 0, 'gap': 10, 'justify': 'end'}") TILE("A", "")
                   TILE("Off", ", 'visible': false") TILE("B", "") TILE("C", ""));
    arena_run(arena, 1);
    assert_box(hands_box(arena, "Row"), 590, 634, 100, 70);
    assert_box(hands_box(arena, "B"), 650, 634, 40, 30);
    assert_box(hands_box(arena, "C"), 650, 674, 40, 30);
    assert_false(hands_sees(arena, "Off"));
    seam_entity_set_active(arena->world, arena_entity(arena, "Row"), false);
    arena_run(arena, 1);
    assert_false(hands_sees(arena, "A"));
}

static void a_tall_panel_at_an_edge_leaves_the_middle_its_room(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Talk", "'Panel': {'anchor': 'bottom', 'width': 600, 'height': 680}")
                          ENTITY("News", "'Panel': {'width': 200, 'height': 100}"));
    arena_run(arena, 1);
    assert_box(hands_box(arena, "News"), 540, 16, 200, 100);
    assert_box(hands_box(arena, "Talk"), 340, 124, 600, 580);
}

static void a_unit_grows_with_a_large_window(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Box", "'Panel': {'anchor': 'bottom-right', 'width': 100, 'height': 50}"));
    assert_true(seam_layers_resize(seam_game_layers(arena->game), 3840, 2160, 1));
    arena_run(arena, 1);
    assert_box(hands_box(arena, "Box"), 3840 - 348, 2160 - 198, 300, 150);
}

// ---- Any tree ----

static void add_random(seam_ui *ui, seam_random *random, uint32_t depth)
{
    static const char *const texts[] = {
        "Go", "Master volume", "Gather 2,200 gold before the sun sets", "Two\nlines", NULL};
    const bool is_panel = depth < 3 && seam_random_below(random, 3) <= (depth == 0);
    seam_widget widget = {
        is_panel ? SEAM_WIDGET_PANEL : 1 + seam_random_below(random, SEAM_WIDGET_STICK),
        .text = texts[seam_random_below(random, SEAM_COUNT(texts))], .maximum = 1};
    widget.place.anchor =
        depth == 0 ? seam_random_below(random, SEAM_ANCHOR_FILL) : SEAM_ANCHOR_AUTO;
    widget.place.width =
        seam_random_below(random, 4) == 0 ? seam_random_between(random, 60, 600) : 0;
    widget.place.height =
        seam_random_below(random, 6) == 0 ? seam_random_between(random, 30, 300) : 0;
    widget.place.grow = (float)(seam_random_below(random, 4) == 0);
    widget.is_row = widget.wraps = seam_random_below(random, 2);
    widget.padding = seam_random_between(random, 0, 12);
    widget.gap = seam_random_between(random, 0, 10);
    widget.align = seam_random_below(random, 4);
    widget.justify = seam_random_below(random, 4);
    if (!is_panel) {
        seam_ui_add(ui, &widget);
        return;
    }
    seam_ui_begin(ui, &widget);
    for (uint32_t left = seam_random_below(random, 5); left > 0; left--) {
        add_random(ui, random, depth + 1);
    }
    seam_ui_end(ui);
}

static void describe_random(void *seed, seam_ui *ui)
{
    seam_random random = {*(const uint64_t *)seed};
    for (uint32_t left = 1 + seam_random_below(&random, 6); left > 0; left--) {
        add_random(ui, &random, 0);
    }
}

static bool overlap(seam_canvas_box a, seam_canvas_box b)
{
    return fminf(a.x + a.width, b.x + b.width) - fmaxf(a.x, b.x) > 0.2F &&
           fminf(a.y + a.height, b.y + b.height) - fmaxf(a.y, b.y) > 0.2F;
}

/// What is not inside its parent must be where scrolling reaches it.
static void check_node(const seam_ui *ui, const seam_ui_node *node)
{
    const seam_ui_node *parent = &ui->nodes[node->parent];
    const seam_canvas_box around =
        node->parent != 0 ? parent->box : (seam_canvas_box){0, 0, ui->size.x, ui->size.y};
    const float overflow = node->parent != 0 ? seam_ui_overflow(parent) : 0;
    assert_true(node->box.x > around.x - 0.2F && node->box.y > around.y - 0.2F);
    assert_true(node->box.x + node->box.width < around.x + around.width + 0.2F);
    assert_true(node->box.y + node->box.height < around.y + around.height + overflow + 0.6F);
    for (const seam_ui_node *other = ui->nodes + 1; other < node; other++) {
        assert_false(other->parent == node->parent && other != &ui->nodes[SEAM_ANCHOR_FILL] &&
                     overlap(node->box, other->box));
    }
    if (node->widget.kind != SEAM_WIDGET_PANEL && node->text_width > 0) {
        const seam_canvas_text text = seam_ui_wrapped_text(ui, node);
        const seam_vec2 size = seam_ui_measure(ui, &text);
        assert_true(size.x < fmaxf(seam_ui_text_box(ui, node).width, text.size) + 0.2F);
        assert_true(size.y < node->box.height + 0.2F);
    }
}

static void nothing_overlaps_or_is_cut_off_in_any_window(void **state)
{
    static const uint32_t sizes[][2] = {
        {390, 844}, {844, 390}, {1280, 720}, {3840, 2160}, {200, 150}};
    test_arena *arena = *state;
    seam_ui *ui = seam_world_ui(arena->world);
    uint64_t seed = 0;
    assert_true(seam_ui_add_source(ui, describe_random, &seed));
    for (seed = 1; seed <= test_rounds(300, 20000); seed++) {
        const uint32_t *size = sizes[seed % SEAM_COUNT(sizes)];
        assert_true(seam_layers_resize(seam_game_layers(arena->game), size[0], size[1], 1));
        arena_run(arena, 1);
        for (uint32_t i = 1; i < ui->count; i++) {
            if (i != SEAM_ANCHOR_FILL) {
                check_node(ui, &ui->nodes[i]);
            }
        }
    }
    seam_ui_remove_source(ui, describe_random, &seed);
}

static void the_goal_keeps_clear_of_the_score_on_a_phone(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Rules", "'Score': {'scores': {'Hero': 7}}, 'Scoreboard': {},"
                               " 'Round': {'goalText': 'Gather 2,200 gold before the sun sets'}"));
    arena_run(arena, 1);
    assert_true(hands_find(arena, "Gather 2,200 gold before the sun sets").y <
                hands_find(arena, "Hero").y);
    assert_true(seam_layers_resize(seam_game_layers(arena->game), 390, 844, 1));
    arena_run(arena, 1);
    assert_true(hands_find(arena, "Gather 2,200 gold before the sun sets").y >
                hands_find(arena, "Hero").y + 40);
}

static void a_camera_keeps_its_area_in_view_at_any_aspect(void **state)
{
    static const uint32_t sizes[][2] = {{390, 844}, {2000, 300}, {700, 700}};
    test_arena *arena = *state;
    arena_load(arena,
               ENTITY("Eye", "'ArcCamera': {'alpha': 1, 'beta': 0.6, 'distance': 37, 'fov': 0.1,"
                             " 'keepInView': [40, 28]}, 'Camera2D': {'keepInView': [320, 180]}"));
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        const seam_vec2 half = {(float)sizes[i][0] / 2, (float)sizes[i][1] / 2};
        assert_true(seam_layers_resize(seam_game_layers(arena->game), sizes[i][0], sizes[i][1], 1));
        arena_run(arena, 1);
        float reach = 0;
        for (uint32_t corner = 0; corner < 4; corner++) {
            seam_vec2 pixel;
            assert_true(seam_camera_world_to_screen(
                arena->renderer, seam_camera_main(arena->renderer),
                seam_vec3_make(corner & 1 ? 20 : -20, 0, corner & 2 ? 14 : -14), &pixel));
            reach = fmaxf(reach, fmaxf(fabsf(pixel.x / half.x - 1), fabsf(pixel.y / half.y - 1)));
        }
        assert_near(reach, 1, 0.001);
        seam_canvas *canvas = seam_world_canvas(arena->world);
        seam_vec2 corner;
        assert_true(seam_canvas_to_screen(canvas, seam_canvas_root(canvas, "world"),
                                          (seam_vec2){160, 90}, &corner));
        assert_near(fmaxf(corner.x / half.x, corner.y / half.y), 2, 0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_row_shares_what_is_left_among_those_that_grow),
        ARENA_TEST(a_full_row_wraps_and_what_is_hidden_takes_no_room),
        ARENA_TEST(a_tall_panel_at_an_edge_leaves_the_middle_its_room),
        ARENA_TEST(a_unit_grows_with_a_large_window),
        ARENA_TEST(nothing_overlaps_or_is_cut_off_in_any_window),
        ARENA_TEST(the_goal_keeps_clear_of_the_score_on_a_phone),
        ARENA_TEST(a_camera_keeps_its_area_in_view_at_any_aspect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
