// A control for each kind of field.
#include "editor/panels.h"
#include "scene/internal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A number, or the parts of a vector, a colour or three angles.
typedef struct field_numbers {
    double parts[4];
    uint32_t count;
} field_numbers;

typedef struct slider_range {
    double low, high;
    double step; ///< A power of ten.
} slider_range;

// ---- Numbers ----

static field_numbers read_numbers(const seam_field *field, const void *item)
{
    if (field->kind == SEAM_KIND_INT || field->kind == SEAM_KIND_DOUBLE) {
        return (field_numbers){
            {field->kind == SEAM_KIND_INT ? *(const int32_t *)item : *(const double *)item}, 1};
    }
    if (field->kind == SEAM_KIND_ROTATION) {
        const seam_vec3 angles = seam_quat_to_euler(*(const seam_quat *)item);
        return (field_numbers){{angles.x, angles.y, angles.z}, 3};
    }
    field_numbers numbers = {.count = seam_field_size(field) / sizeof(float)};
    for (uint32_t i = 0; i < numbers.count; i++) {
        numbers.parts[i] = ((const float *)item)[i];
    }
    return numbers;
}

static void write_numbers(const seam_field *field, const field_numbers *numbers, void *item)
{
    const double *parts = numbers->parts;
    if (field->kind == SEAM_KIND_INT) {
        *(int32_t *)item = (int32_t)parts[0];
    } else if (field->kind == SEAM_KIND_DOUBLE) {
        *(double *)item = parts[0];
    } else if (field->kind == SEAM_KIND_ROTATION) {
        *(seam_quat *)item =
            seam_quat_from_euler(seam_vec3_make((float)parts[0], (float)parts[1], (float)parts[2]));
    } else {
        for (uint32_t i = 0; i < numbers->count; i++) {
            ((float *)item)[i] = (float)parts[i];
        }
    }
}

static void spell_numbers(const seam_field *field, const field_numbers *numbers,
                          seam_short_json *json)
{
    const bool is_list = numbers->count > 1;
    size_t length = 0;
    for (uint32_t i = 0; i < numbers->count; i++) {
        const char *opening = is_list ? "[" : "";
        const double part = isfinite(numbers->parts[i]) ? numbers->parts[i] : 0;
        length +=
            (size_t)snprintf(json->text + length, sizeof json->text - length, "%s%s%s",
                             i == 0 ? opening : ", ", seam_field_format_number(field, part).text,
                             is_list && i + 1 == numbers->count ? "]" : "");
    }
}

/// The power of ten at or below a size. pow() would add 6 KB of tables to a page's download.
static double decade_of(double size)
{
    const int exponent = (int)seam_clamp((float)floor(log10(size)), -SEAM_LARGEST_EXACT_POWER,
                                         SEAM_LARGEST_EXACT_POWER);
    const double power = seam_exact_powers_of_ten[abs(exponent)];
    return exponent < 0 ? 1 / power : power;
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below `size`.
static double round_up(double size)
{
    const double decade = decade_of(size);
    if (size > 5 * decade) {
        return 10 * decade;
    }
    return size > 2 * decade ? 5 * decade : decade * ceil(size / decade);
}

/// A field's own range if that is narrow; otherwise about twice as far as the value or its default.
static slider_range range_of(const seam_field *field, double value, double usual)
{
    const double widest = 16;
    if (seam_vector_form_of(field->kind)->is_colour) {
        return (slider_range){0, 1, 0.01};
    }
    if (field->kind == SEAM_KIND_ROTATION) {
        return (slider_range){-3.14, 3.14, 0.01};
    }
    const seam_range allowed = seam_field_range(field);
    const double size = fmax(isfinite(value) ? fabs(value) : 0, isfinite(usual) ? fabs(usual) : 0);
    const double reach = round_up(size > 0 ? fmin(2 * size, 1e30) : 10);
    const bool is_amount = seam_vector_form_of(field->kind)->count == 0 && value >= 0 && usual > 0;
    slider_range range = {allowed.lowest, allowed.highest};
    if (allowed.highest - allowed.lowest > widest) {
        range.low = fmax(is_amount ? 0 : -reach, allowed.lowest);
        range.high = fmin(reach, allowed.highest);
    }
    range.step = decade_of(fmax(range.high - range.low, 1e-6) / 100);
    range.step = field->kind == SEAM_KIND_INT ? fmax(range.step, 1) : range.step;
    return range;
}

static bool draw_slider(seam_ui *ui, slider_range range, double *value)
{
    const seam_number_text number = seam_format_double(round(1000 * *value) / 1000 + 0.0);
    // Its steps count from its low end, and should meet the round numbers.
    const double low = fmin(ceil(range.low / range.step) * range.step, range.high);
    const seam_ui_response response = seam_ui_add(
        ui,
        &(seam_widget){SEAM_WIDGET_SLIDER, .place = {.width = 1, .grow = 1}, .value = *value,
                       .minimum = low, .maximum = range.high, .step = range.step,
                       .content = isfinite(*value) ? number.text : "not finite", .no_focus = true});
    *value = response.was_changed ? response.value : *value;
    return response.was_changed;
}

static bool draw_numbers(seam_ui *ui, const seam_field *field, void *item, const void *default_item,
                         seam_short_json *json)
{
    field_numbers numbers = read_numbers(field, item);
    const field_numbers usual = default_item != NULL ? read_numbers(field, default_item) : numbers;
    if (seam_vector_form_of(field->kind)->is_colour) {
        const float *color = item;
        seam_ui_add(ui, &(seam_widget){.place.width = 18,
                                       .has_plate = true,
                                       .color = {color[0], color[1], color[2], 1}});
    }
    bool changed = false;
    for (uint32_t i = 0; i < numbers.count; i++) {
        changed |=
            draw_slider(ui, range_of(field, numbers.parts[i], usual.parts[i]), &numbers.parts[i]);
    }
    if (changed) {
        write_numbers(field, &numbers, item);
        spell_numbers(field, &numbers, json);
    }
    return changed;
}

// ---- The others ----

static bool draw_toggle(seam_ui *ui, bool *value, seam_short_json *json)
{
    const seam_widget toggle = {SEAM_WIDGET_TOGGLE, .value = *value, .no_focus = true};
    if (!seam_ui_add(ui, &toggle).was_changed) {
        return false;
    }
    *value = !*value;
    (void)snprintf(json->text, sizeof json->text, "%s", *value ? "true" : "false");
    return true;
}

static bool draw_choice(seam_ui *ui, const seam_field *field, int *index, seam_short_json *json)
{
    int count = 0;
    while (field->choices[count] != NULL) {
        count++;
    }
    const bool is_valid = *index >= 0 && *index < count;
    if (!seam_add_switch(ui, is_valid ? field->choices[*index] : "?", false, 0)) {
        return false;
    }
    *index = is_valid && *index + 1 < count ? *index + 1 : 0;
    (void)snprintf(json->text, sizeof json->text, "\"%s\"", field->choices[*index]);
    return true;
}

static seam_short_text describe(const seam_world *world, const seam_field *field, const void *item)
{
    seam_short_text words = {""};
    if (field->kind == SEAM_KIND_ENTITY) {
        const seam_entity entity = *(const seam_entity *)item;
        return seam_entity_is_alive(world, entity) ? seam_tree_label(world, entity) : words;
    }
    if (field->kind == SEAM_KIND_LIST || field->kind == SEAM_KIND_MAP) {
        const uint32_t count = field->kind == SEAM_KIND_LIST ? ((const seam_list *)item)->count
                                                             : ((const seam_map *)item)->count;
        (void)snprintf(words.text, sizeof words.text, "%u item%s", count, count == 1 ? "" : "s");
    } else if (*(const char *const *)item != NULL) {
        (void)snprintf(words.text, sizeof words.text, "%s", *(const char *const *)item);
        words.text[strcspn(words.text, "\n")] = '\0';
    }
    return words;
}

bool seam_control_draw(seam_inspector *inspector, const seam_field *field, void *item,
                       const void *default_item, seam_short_json *json)
{
    seam_ui *ui = inspector->ui;
    if (field->kind == SEAM_KIND_BOOL) {
        return draw_toggle(ui, item, json);
    }
    if (field->kind == SEAM_KIND_ENUM) {
        return draw_choice(ui, field, item, json);
    }
    return draw_numbers(ui, field, item, default_item, json);
}

bool seam_summary_draw(seam_inspector *inspector, const seam_field *field, const void *item)
{
    const seam_short_text words = describe(inspector->world, field, item);
    const seam_widget summary = {seam_is_editing(inspector) ? SEAM_WIDGET_BUTTON
                                                            : SEAM_WIDGET_LABEL,
                                 .place = {.width = 1, .grow = 1},
                                 .text = words.text,
                                 .text_color = seam_ui_get_theme(inspector->ui)->faint_text,
                                 .cuts_text = true,
                                 .align = SEAM_ALIGN_START,
                                 .no_focus = true};
    return seam_ui_add(inspector->ui, &summary).was_pressed;
}
