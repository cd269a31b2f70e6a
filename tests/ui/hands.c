#include "hands.h"

#include "ui/ui.h"

#include <string.h>

void hands_send(test_arena *arena, seam_input_event event)
{
    assert_true(seam_input_push(seam_world_input(arena->world), &event));
    arena_run(arena, 1);
}

void hands_keys(test_arena *arena, const char *codes)
{
    while (*codes != '\0') {
        char code[32];
        const size_t length = strcspn(codes, " ");
        (void)snprintf(code, sizeof code, "%.*s", (int)length, codes);
        hands_send(arena, (seam_input_event){SEAM_INPUT_KEY_DOWN, seam_key_find(code)});
        hands_send(arena, (seam_input_event){SEAM_INPUT_KEY_UP, seam_key_find(code)});
        codes += length + (codes[length] != '\0');
    }
}

void hands_pad(test_arena *arena, seam_pad_button button)
{
    hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_DOWN, .pad_button = button});
    hands_send(arena, (seam_input_event){SEAM_INPUT_PAD_UP, .pad_button = button});
}

void hands_type(test_arena *arena, uint32_t character)
{
    hands_send(arena, (seam_input_event){SEAM_INPUT_TEXT, .character = character});
}

void hands_click(test_arena *arena, seam_vec2 point)
{
    hands_send(arena, (seam_input_event){SEAM_INPUT_POINTER_MOVE, .position = point});
    hands_send(arena, (seam_input_event){SEAM_INPUT_BUTTON_DOWN});
    hands_send(arena, (seam_input_event){SEAM_INPUT_BUTTON_UP});
}

void hands_touch(test_arena *arena, seam_input_kind kind, uint32_t finger, seam_vec2 point)
{
    hands_send(arena, (seam_input_event){kind, .position = point, .finger = finger});
}

void hands_tap(test_arena *arena, seam_vec2 point)
{
    hands_touch(arena, SEAM_INPUT_TOUCH_DOWN, 0, point);
    hands_touch(arena, SEAM_INPUT_TOUCH_UP, 0, point);
}

seam_canvas_box hands_box(const test_arena *arena, const char *name)
{
    seam_canvas_box box = {0};
    assert_true(seam_entity_widget_box(arena->world, arena_entity(arena, name), &box));
    return box;
}

seam_vec2 hands_point(const test_arena *arena, const char *name, float across, float down)
{
    const seam_canvas_box box = hands_box(arena, name);
    return (seam_vec2){box.x + across * box.width, box.y + down * box.height};
}

bool hands_sees(const test_arena *arena, const char *name)
{
    seam_canvas_box box;
    return seam_entity_widget_box(arena->world, arena_entity(arena, name), &box);
}

static const seam_ui_node *find_words(const seam_ui *ui, const char *words)
{
    for (uint32_t i = 0; i < ui->count; i++) {
        const seam_widget *widget = &ui->nodes[i].widget;
        if (strcmp(widget->text, words) == 0 || strcmp(widget->content, words) == 0) {
            return &ui->nodes[i];
        }
    }
    return NULL;
}

bool hands_reads(const test_arena *arena, const char *words)
{
    return find_words(seam_world_ui(arena->world), words) != NULL;
}

seam_vec2 hands_find(const test_arena *arena, const char *words)
{
    const seam_ui *ui = seam_world_ui(arena->world);
    const seam_ui_node *node = find_words(ui, words);
    assert_non_null(node);
    const seam_canvas_box box = node != NULL ? node->box : (seam_canvas_box){0};
    return (seam_vec2){(box.x + box.width / 2) * ui->scale, (box.y + box.height / 2) * ui->scale};
}
