// A UI's life, and the passes in which its sources describe it.
#include "ui/ui.h"

#include <math.h>
#include <string.h>

seam_ui *seam_ui_create(const seam_ui_desc *desc, seam_error *error)
{
    const seam_ui_desc chosen = desc != NULL ? *desc : (seam_ui_desc){0};
    seam_ui *ui = seam_allocate(&chosen.context.allocator, 1, sizeof *ui);
    if (ui == NULL) {
        seam_error failure;
        seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a UI");
        seam_error_deliver(&failure, error, &chosen.context.logger);
        return NULL;
    }
    ui->desc = chosen;
    ui->theme = seam_ui_theme_defaults();
    ui->strings.allocator = ui->edited.allocator = chosen.context.allocator;
    ui->scale = 1;
    return ui;
}

void seam_ui_destroy(seam_ui *ui)
{
    if (ui == NULL) {
        return;
    }
    const seam_allocator allocator = ui->desc.context.allocator;
    seam_ui_set_canvas(ui, NULL);
    seam_text_release(&ui->strings);
    seam_text_release(&ui->edited);
    seam_free(&allocator, ui->painted);
    seam_free(&allocator, ui->nodes);
    seam_free(&allocator, ui->sources);
    seam_free(&allocator, ui);
}

void seam_ui_set_canvas(seam_ui *ui, seam_canvas *canvas)
{
    if (ui->canvas != canvas && ui->root.id != 0) {
        seam_canvas_remove(ui->canvas, ui->root);
        ui->root.id = 0;
        ui->painted_count = 0;
    }
    ui->canvas = canvas;
}

static bool run_out_of_memory(const seam_ui *ui)
{
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a widget");
    seam_log_error(&ui->desc.context.logger, &failure);
    return false;
}

// ---- Sources ----

bool seam_ui_add_source(seam_ui *ui, seam_ui_source describe, void *user)
{
    if (!seam_reserve(&ui->desc.context.allocator, &ui->sources, &ui->source_capacity,
                      (size_t)ui->source_count + 1, sizeof *ui->sources)) {
        return run_out_of_memory(ui);
    }
    ui->sources[ui->source_count++] = (seam_ui_describer){describe, user};
    ui->is_fresh = false;
    return true;
}

void seam_ui_remove_source(seam_ui *ui, seam_ui_source describe, const void *user)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ui->source_count; i++) {
        if (ui->sources[i].describe != describe || ui->sources[i].user != user) {
            ui->sources[kept++] = ui->sources[i];
        }
    }
    ui->source_count = kept;
    ui->is_fresh = false;
}

// ---- Describing ----

static void start_over(seam_ui *ui)
{
    for (uint32_t zone = 0; zone < SEAM_UI_ZONES; zone++) {
        const bool is_side = zone != SEAM_ANCHOR_AUTO && zone != SEAM_ANCHOR_FILL;
        ui->nodes[zone] = (seam_ui_node){
            {.id = ~(uint64_t)zone,
             .place.anchor = (seam_ui_anchor)zone,
             .gap = ui->theme.gap,
             .align = is_side ? SEAM_ALIGN_START + (zone - 1) % 3 : SEAM_ALIGN_STRETCH}};
    }
    ui->count = SEAM_UI_ZONES;
}

static float length_of(float given)
{
    return seam_clamp(given, 0, 1e9F);
}

static double finite_or_zero(double number)
{
    return fabs(number) < 1e300 ? number : 0;
}

/// So that no later stage meets a number that it cannot use.
static void make_sane(seam_widget *widget)
{
    seam_ui_place *place = &widget->place;
    float *lengths[] = {&place->width,    &place->height, &place->grow,          &widget->text_size,
                        &widget->padding, &widget->gap,   &widget->corner_radius};
    for (uint32_t i = 0; i < SEAM_COUNT(lengths); i++) {
        *lengths[i] = length_of(*lengths[i]);
    }
    place->offset = (seam_vec2){length_of(place->offset.x) - length_of(-place->offset.x),
                                length_of(place->offset.y) - length_of(-place->offset.y)};
    place->anchor = (uint32_t)place->anchor < SEAM_UI_ZONES ? place->anchor : SEAM_ANCHOR_AUTO;
    widget->value = finite_or_zero(widget->value);
    widget->minimum = finite_or_zero(widget->minimum);
    widget->maximum = fmax(finite_or_zero(widget->maximum), widget->minimum);
    widget->step = fmax(finite_or_zero(widget->step), 0);
}

/// The buffer starts with an empty string.
static uint32_t keep_string(seam_ui *ui, const char *text)
{
    const uint32_t start = ui->strings.size;
    if (text == NULL || text[0] == '\0') {
        return 0;
    }
    seam_text_append_bytes(&ui->strings, text, strlen(text) + 1);
    return ui->strings.failed ? 0 : start;
}

static void link_to_parent(seam_ui *ui, uint32_t index)
{
    seam_ui_node *node = &ui->nodes[index];
    seam_ui_place *place = &node->widget.place;
    node->parent = ui->open;
    if (ui->open == 0) {
        node->parent = place->anchor != SEAM_ANCHOR_AUTO ? place->anchor : SEAM_ANCHOR_CENTER;
        place->anchor = place->anchor == SEAM_ANCHOR_FILL ? SEAM_ANCHOR_FILL : SEAM_ANCHOR_AUTO;
    }
    seam_ui_node *parent = &ui->nodes[node->parent];
    *(parent->last_child != 0 ? &ui->nodes[parent->last_child].next : &parent->first_child) = index;
    parent->last_child = index;
    parent->child_count++;
    if (node->widget.id == 0) {
        node->widget.id = seam_hash_number(parent->widget.id * 65599 + parent->child_count);
    }
}

static void keep_gripped_range(const seam_ui *ui, seam_widget *slider)
{
    for (const seam_ui_grip *grip = ui->grips; grip <= &ui->grips[SEAM_UI_MOUSE]; grip++) {
        if (grip->is_down && grip->control == slider->id) {
            slider->minimum = grip->minimum;
            slider->maximum = grip->maximum;
            slider->step = grip->step;
        }
    }
}

static seam_ui_response respond(const seam_ui *ui, uint64_t id, const seam_ui_node *before)
{
    seam_ui_response response = ui->answered == id ? ui->answer : (seam_ui_response){0};
    seam_vec2 mouse;
    if (before->widget.id == id) {
        response.box = before->box;
        response.is_hovered = seam_ui_mouse_point(ui, &mouse) &&
                              seam_box_holds(before->box, mouse) &&
                              seam_box_holds(before->clip, mouse);
    }
    response.scroll = seam_ui_scroll_of(ui, id);
    return response;
}

/// Whether a widget that is added now is shown. A modal one does away with those before it.
static bool make_room(seam_ui *ui, const seam_widget *widget)
{
    if (!ui->is_describing) {
        seam_log(&ui->desc.context.logger, SEAM_SEVERITY_ERROR,
                 "a widget can be added only by a source, as it describes");
        return false;
    }
    if (ui->skipped != 0 || (ui->open == 0 && ui->modal != 0 && !widget->is_modal)) {
        return false;
    }
    if (!seam_reserve(&ui->desc.context.allocator, &ui->nodes, &ui->capacity, (size_t)ui->count + 1,
                      sizeof *ui->nodes)) {
        return run_out_of_memory(ui);
    }
    if (ui->open == 0 && widget->is_modal) {
        start_over(ui);
        ui->modal = ui->count;
    }
    return true;
}

static seam_ui_response append(seam_ui *ui, const seam_widget *widget)
{
    const uint32_t index = ui->count++;
    seam_ui_node *node = &ui->nodes[index];
    const seam_ui_node before = index < ui->last_count ? *node : (seam_ui_node){0};
    *node = (seam_ui_node){*widget};
    node->strings[0] = keep_string(ui, widget->text);
    node->strings[1] = keep_string(ui, widget->content);
    node->strings[2] = keep_string(ui, widget->placeholder);
    make_sane(&node->widget);
    link_to_parent(ui, index);
    if (widget->kind == SEAM_WIDGET_SLIDER) {
        keep_gripped_range(ui, &node->widget);
    }
    return respond(ui, node->widget.id, &before);
}

seam_ui_response seam_ui_add(seam_ui *ui, const seam_widget *widget)
{
    return make_room(ui, widget) ? append(ui, widget) : (seam_ui_response){0};
}

seam_ui_response seam_ui_begin(seam_ui *ui, const seam_widget *panel)
{
    if (!make_room(ui, panel)) {
        ui->skipped++;
        return (seam_ui_response){0};
    }
    const seam_ui_response response = append(ui, panel);
    ui->open = ui->count - 1;
    ui->nodes[ui->open].widget.kind = SEAM_WIDGET_PANEL;
    return response;
}

void seam_ui_end(seam_ui *ui)
{
    if (ui->skipped != 0) {
        ui->skipped--;
    } else if (ui->open != 0) {
        const uint32_t parent = ui->nodes[ui->open].parent;
        ui->open = parent >= SEAM_UI_ZONES ? parent : 0;
    }
}

// ---- Passes ----

static float scale_for(const seam_ui *ui, seam_vec2 window)
{
    const float larger = fminf(window.x / 1280, window.y / 720);
    const float smaller = fminf(window.x, window.y) / 360;
    const float fitting = larger > 1 ? larger : fminf(smaller, 1);
    return seam_clamp(ui->theme.scale * (ui->desc.is_unscaled ? 1 : fitting), 0.001F, 1000);
}

static void point_to_strings(seam_ui *ui)
{
    const char *all = ui->strings.data != NULL ? ui->strings.data : "";
    for (seam_ui_node *node = ui->nodes; node < ui->nodes + ui->count; node++) {
        node->widget.text = all + node->strings[0];
        node->widget.content = all + node->strings[1];
        node->widget.placeholder = all + node->strings[2];
    }
}

bool seam_ui_pass(seam_ui *ui, seam_vec2 window)
{
    ui->is_fresh = false;
    if (ui->is_describing) {
        return false;
    }
    if (!seam_reserve(&ui->desc.context.allocator, &ui->nodes, &ui->capacity, SEAM_UI_ZONES,
                      sizeof *ui->nodes)) {
        return run_out_of_memory(ui);
    }
    ui->last_count = ui->count;
    ui->modal = 0;
    ui->strings.failed = false;
    seam_text_truncate(&ui->strings, 0);
    seam_text_append_bytes(&ui->strings, "", 1);
    start_over(ui);
    ui->is_describing = true;
    for (uint32_t i = 0; i < ui->source_count; i++) {
        ui->open = ui->skipped = 0;
        ui->sources[i].describe(ui->sources[i].user, ui);
    }
    ui->is_describing = false;
    if (ui->strings.failed) {
        run_out_of_memory(ui);
    }
    point_to_strings(ui);
    ui->scale = scale_for(ui, window);
    ui->size = (seam_vec2){length_of(window.x / ui->scale), length_of(window.y / ui->scale)};
    seam_ui_lay_out(ui);
    return true;
}

bool seam_ui_refresh(seam_ui *ui)
{
    if (!ui->is_fresh && seam_ui_pass(ui, ui->window)) {
        ui->is_fresh = true;
        seam_ui_follow_modal(ui);
    }
    return ui->is_fresh;
}

void seam_ui_tell(seam_ui *ui, const seam_ui_node *node, seam_ui_response response)
{
    ui->answered = node->widget.id;
    ui->answer = response;
    seam_ui_pass(ui, ui->window);
    ui->answered = 0;
    // That pass described the widgets as they were before the source acted.
    seam_ui_refresh(ui);
}

const seam_ui_node *seam_ui_node_of(const seam_ui *ui, uint64_t id)
{
    for (uint32_t i = 1; id != 0 && i < ui->count; i++) {
        if (ui->nodes[i].widget.id == id) {
            return &ui->nodes[i];
        }
    }
    return NULL;
}

bool seam_ui_find(const seam_ui *ui, uint64_t id, seam_canvas_box *box)
{
    const seam_ui_node *node = seam_ui_node_of(ui, id);
    if (node != NULL) {
        *box = (seam_canvas_box){node->box.x * ui->scale, node->box.y * ui->scale,
                                 node->box.width * ui->scale, node->box.height * ui->scale};
    }
    return node != NULL;
}

bool seam_ui_is_modal(const seam_ui *ui)
{
    return ui->modal != 0;
}

// ---- Events ----

void seam_ui_advance(seam_ui *ui, seam_vec2 window, float seconds)
{
    ui->window = window;
    ui->is_fresh = false;
    // A modal panel that closes with no event must still be seen to, so that it opens afresh.
    if (ui->top_screen != 0) {
        seam_ui_refresh(ui);
    }
    seam_ui_repeat_keys(ui, seconds);
}

seam_ui_device seam_ui_get_device(const seam_ui *ui)
{
    return ui->device;
}

static seam_ui_device device_after(const seam_ui *ui, const seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
        // A phone's own keyboard has a few keys too.
        return ui->edited_field != 0 ? ui->device : SEAM_DEVICE_KEYBOARD;
    case SEAM_INPUT_BUTTON_DOWN:
        return SEAM_DEVICE_KEYBOARD;
    case SEAM_INPUT_PAD_DOWN:
        return SEAM_DEVICE_PAD;
    case SEAM_INPUT_PAD_AXIS:
        return fabsf(event->axis_value) > 0.5F ? SEAM_DEVICE_PAD : ui->device;
    case SEAM_INPUT_TOUCH_DOWN:
    case SEAM_INPUT_TOUCH_CANCEL:
        return SEAM_DEVICE_TOUCH;
    default:
        return ui->device;
    }
}

void seam_ui_set_window(seam_ui *ui, seam_vec2 window)
{
    ui->is_fresh &= window.x == ui->window.x && window.y == ui->window.y;
    ui->window = window;
}

void seam_ui_forget_pass(seam_ui *ui)
{
    ui->is_fresh = false;
}

bool seam_ui_meet(seam_ui *ui, const seam_input_event *event)
{
    const seam_ui_device device = device_after(ui, event);
    ui->is_fresh &= device == ui->device;
    ui->device = device;
    return seam_ui_refresh(ui);
}

bool seam_ui_take_event(seam_ui *ui, const seam_input_event *event, bool is_spoken_for)
{
    if (!seam_ui_meet(ui, event)) {
        return false;
    }
    const bool was_modal = ui->modal != 0;
    const bool by_pointer = seam_ui_take_pointer(ui, event);
    const bool by_key = seam_ui_take_key(ui, event, is_spoken_for);
    return by_pointer || by_key || was_modal;
}
