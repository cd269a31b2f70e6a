// The selected entity's components, laid out from their field tables.
#include "editor/panels.h"
#include "reflect/internal.h"
#include "scene/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COMPONENTS = 64,
    MOST_FIELDS_OPEN_AT_FIRST = 10,
    LABEL_WIDTH = 124,
};

typedef struct field_walk {
    seam_inspector *inspector;
    seam_field_path path;
    const char *help;
} field_walk;

/// Writes a field of the live component, and marks it and the structs around it as set.
static void write_live(const seam_inspector *inspector, const seam_field_path *path, uint32_t depth,
                       const void *item)
{
    char *place = seam_entity_edit(inspector->world, inspector->selected, path->type);
    for (uint32_t i = 0; i <= depth; i++) {
        const seam_field *field = path->fields[i];
        seam_field_mark(field, place, true);
        place += field->offset;
    }
    memcpy(place, item, seam_field_size(path->fields[depth]));
}

/// In the editor, a press on it lets the value be typed.
static bool draw_label(const field_walk *walk, uint32_t depth, const char *value)
{
    const seam_inspector *inspector = walk->inspector;
    const seam_field *field = walk->path.fields[depth];
    const seam_ui_theme *theme = seam_ui_get_theme(inspector->ui);
    const seam_rgba plain = seam_field_is_set(field, value) ? theme->text : theme->faint_text;
    const float indent = 10 * (float)depth;
    const seam_widget label = {
        seam_is_editing(inspector) ? SEAM_WIDGET_BUTTON : SEAM_WIDGET_LABEL,
        .place.width = LABEL_WIDTH - indent,
        .text = field->name,
        .text_color = seam_edits_have(inspector, &walk->path) ? SEAM_EDITED_COLOR : plain,
        .cuts_text = true,
        .color = {1, 1, 1, 0},
        .align = SEAM_ALIGN_START,
        .no_focus = true,
    };
    seam_add_indent(inspector->ui, indent > 0 ? indent - theme->gap : 0);
    return seam_ui_add(inspector->ui, &label).was_pressed;
}

static void draw_field(field_walk *walk, uint32_t depth, const char *value, const char *defaults)
{
    seam_inspector *inspector = walk->inspector;
    seam_editor *editor = inspector->editor;
    const seam_field *field = walk->path.fields[depth];
    const uint64_t id = seam_hash_text((const char *)&walk->path, sizeof walk->path);
    bool wants_typing = draw_label(walk, depth, value);
    if (seam_is_editing(inspector) && seam_editor_is_typing(editor, id)) {
        if (seam_editor_add_typing(editor)) {
            seam_editor_end_field(editor, &walk->path, field);
        }
        return;
    }
    max_align_t item[2];
    seam_short_json json;
    if (field->kind >= SEAM_KIND_STRING) {
        wants_typing |= field->kind != SEAM_KIND_STRUCT &&
                        seam_summary_draw(inspector, field, value + field->offset);
    } else if (seam_control_draw(inspector, field,
                                 memcpy(item, value + field->offset, seam_field_size(field)),
                                 defaults != NULL ? defaults + field->offset : NULL, &json)) {
        write_live(inspector, &walk->path, depth, item);
        seam_edits_keep(inspector, &walk->path, json.text);
    }
    if (wants_typing && seam_is_editing(inspector)) {
        seam_editor_begin_field(editor, id, field, value);
    }
}

static void draw_fields(field_walk *walk, const seam_type *type, uint32_t depth, const char *value,
                        const char *defaults)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        // Once loaded, a component's own pose is in the Transform. Live state is not for files.
        if ((field->role != SEAM_ROLE_NONE && depth == 0) ||
            (field->is_state && seam_is_editing(walk->inspector))) {
            continue;
        }
        seam_ui_response row;
        walk->path.fields[depth] = field;
        if (seam_rows_next(&walk->inspector->fields, &row)) {
            walk->help = row.is_hovered ? field->help : walk->help;
            draw_field(walk, depth, value, defaults);
            seam_ui_end(walk->inspector->ui);
        }
        if (field->kind == SEAM_KIND_STRUCT && depth + 1 < SEAM_MAX_FIELD_DEPTH) {
            draw_fields(walk, field->type, depth + 1, value + field->offset,
                        defaults != NULL ? defaults + field->offset : NULL);
        }
    }
    walk->path.fields[depth] = NULL;
}

static uint32_t find_refolded(const seam_inspector *inspector, const seam_type *type)
{
    uint32_t index = 0;
    while (index < inspector->refolded_count && inspector->refolded[index] != type) {
        index++;
    }
    return index;
}

static bool is_open(const seam_inspector *inspector, const seam_type *type)
{
    const bool was_refolded = find_refolded(inspector, type) < inspector->refolded_count;
    return (type->field_count <= MOST_FIELDS_OPEN_AT_FIRST) != was_refolded;
}

static void refold(seam_inspector *inspector, const seam_type *type)
{
    const uint32_t index = find_refolded(inspector, type);
    if (index < inspector->refolded_count) {
        inspector->refolded[index] = inspector->refolded[--inspector->refolded_count];
    } else if (index < SEAM_INSPECTOR_FOLDS) {
        inspector->refolded[inspector->refolded_count++] = type;
    }
}

static void draw_heading(seam_inspector *inspector, const seam_type *type)
{
    char heading[96];
    (void)snprintf(heading, sizeof heading, "%s %s", is_open(inspector, type) ? "▾" : "▸",
                   type->name);
    const seam_widget button = {SEAM_WIDGET_BUTTON,
                                .place.grow = 1,
                                .text = heading,
                                .cuts_text = true,
                                .color = {0.23F, 0.26F, 0.34F, 1},
                                .align = SEAM_ALIGN_START,
                                .no_focus = true};
    if (seam_ui_add(inspector->ui, &button).was_pressed) {
        refold(inspector, type);
    }
    if (seam_is_editing(inspector)) {
        seam_editor_add_remover(inspector->editor, type);
    }
}

/// Transform comes first, and the others by name.
static int compare_types(const void *first, const void *second)
{
    const seam_type *a = *(const seam_type *const *)first;
    const seam_type *b = *(const seam_type *const *)second;
    const int lead = (b == &seam_transform_type) - (a == &seam_transform_type);
    return lead != 0 ? lead : strcmp(a->name, b->name);
}

const char *seam_components_draw(seam_inspector *inspector)
{
    const seam_type *types[MOST_COMPONENTS];
    uint32_t count =
        seam_entity_list_components(inspector->world, inspector->selected, types, MOST_COMPONENTS);
    count = count < MOST_COMPONENTS ? count : MOST_COMPONENTS;
    qsort(types, count, sizeof(const seam_type *), compare_types);
    field_walk walk = {inspector};
    seam_rows_begin(&inspector->fields, inspector->ui, inspector->window.y,
                    (seam_ui_place){.grow = 1});
    for (uint32_t i = 0; i < count; i++) {
        if (types[i]->transient) {
            continue;
        }
        seam_ui_response row;
        walk.path.type = types[i];
        if (seam_rows_next(&inspector->fields, &row)) {
            walk.help = row.is_hovered ? types[i]->help : walk.help;
            draw_heading(inspector, types[i]);
            seam_ui_end(inspector->ui);
        }
        if (is_open(inspector, types[i])) {
            draw_fields(&walk, types[i], 0,
                        seam_entity_get(inspector->world, inspector->selected, types[i]),
                        types[i]->defaults);
        }
    }
    seam_rows_end(&inspector->fields);
    return walk.help;
}
