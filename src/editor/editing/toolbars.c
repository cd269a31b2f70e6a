// The widgets that the editor adds to the inspector's.
#include "editor/editing/editor.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_FIELD = 1,
    FILTER_FIELD,
};

static void add_command(seam_editor *editor, const char *text, seam_command command, bool is_lit,
                        bool is_possible)
{
    seam_ui *ui = editor->inspector->ui;
    const seam_widget button = {SEAM_WIDGET_BUTTON,
                                .place = {.width = 1, .grow = 1},
                                .text = text,
                                .cuts_text = true,
                                .color = is_lit ? seam_ui_get_theme(ui)->accent : (seam_rgba){0},
                                .is_disabled = !is_possible,
                                .no_focus = true};
    if (seam_ui_add(ui, &button).was_pressed) {
        editor->command = command;
    }
}

// ---- The left panel ----

static void add_snap(seam_editor *editor)
{
    static const float steps[] = {0, 0.1F, 0.5F, 1, 8, 16};
    char label[48] = "No snap";
    if (editor->handles.snap > 0) {
        (void)snprintf(label, sizeof label, "Snap %s",
                       seam_format_float(editor->handles.snap).text);
    }
    if (seam_add_switch(editor->inspector->ui, label, false, 0)) {
        uint32_t next = 0;
        while (next < SEAM_COUNT(steps) && steps[next] <= editor->handles.snap) {
            next++;
        }
        editor->handles.snap = steps[next % SEAM_COUNT(steps)];
    }
}

static const char *status_of(const seam_editor *editor)
{
    if (editor->is_choosing_parent) {
        return "Click its new parent, or the sky for none";
    }
    if (editor->palette.chosen != 0) {
        return "Click where it goes; with Shift, many times";
    }
    return editor->status[0] != '\0' ? editor->status : editor->inspector->status;
}

void seam_editor_add_toolbar(seam_editor *editor)
{
    static const char *const tools[] = {"Move", "Turn", "Scale"};
    seam_ui *ui = editor->inspector->ui;
    seam_begin_bar(ui);
    add_command(editor, "Play", SEAM_COMMAND_SWITCH_PLAY, false, true);
    add_command(editor, "Undo", SEAM_COMMAND_UNDO, false,
                seam_drafts_can_travel(editor->drafts, false));
    add_command(editor, "Redo", SEAM_COMMAND_REDO, false,
                seam_drafts_can_travel(editor->drafts, true));
    add_command(editor, "Save", SEAM_COMMAND_SAVE, seam_drafts_are_dirty(editor->drafts), true);
    seam_ui_end(ui);
    seam_begin_bar(ui);
    for (seam_tool tool = 0; tool < SEAM_COUNT(tools); tool++) {
        editor->handles.tool = seam_add_switch(ui, tools[tool], editor->handles.tool == tool, 0)
                                   ? tool
                                   : editor->handles.tool;
    }
    seam_ui_end(ui);
    seam_begin_bar(ui);
    add_snap(editor);
    if (seam_add_switch(ui, "2D", editor->view.is_flat, 0)) {
        editor->view.is_flat = !editor->view.is_flat;
        seam_palette_fill(editor);
    }
    if (seam_add_switch(ui, "HUD", editor->shows_hud, 0)) {
        editor->shows_hud = !editor->shows_hud;
        seam_editor_show_hud(editor, editor->shows_hud);
    }
    seam_ui_end(ui);
}

void seam_editor_add_palette(seam_editor *editor)
{
    seam_ui *ui = editor->inspector->ui;
    seam_palette *palette = &editor->palette;
    seam_begin_bar(ui);
    seam_add_words(ui, "Place", seam_ui_get_theme(ui)->faint_text, 0);
    if (seam_add_switch(ui, "Refresh", false, 66)) {
        seam_palette_fill(editor);
    }
    seam_ui_end(ui);
    seam_rows_begin(&palette->list, ui, editor->inspector->window.y,
                    (seam_ui_place){.height = 1, .grow = 2});
    for (uint32_t i = 0; i < palette->count; i++) {
        seam_ui_response row;
        if (seam_rows_next(&palette->list, &row)) {
            if (seam_add_choice(ui, palette->items[i].name, palette->chosen == i + 1,
                                (seam_rgba){0})) {
                palette->chosen = palette->chosen != i + 1 ? i + 1 : 0;
            }
            seam_ui_end(ui);
        }
    }
    seam_rows_end(&palette->list);
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.height = 30, .text = status_of(editor),
                                   .text_color = SEAM_EDITED_COLOR});
}

// ---- The right panel ----

static void add_name(seam_editor *editor)
{
    seam_ui *ui = editor->inspector->ui;
    const char *slash = strrchr(editor->selected.text, '/');
    const char *own_name = slash != NULL ? slash + 1 : editor->selected.text;
    seam_begin_bar(ui);
    if (!seam_editor_is_typing(editor, NAME_FIELD)) {
        if (seam_add_choice(ui, editor->selected.text, false, (seam_rgba){0})) {
            seam_editor_begin_typing(editor, NAME_FIELD, own_name);
        }
    } else if (seam_editor_add_typing(editor) && !seam_same_text(editor->typed.data, own_name)) {
        editor->command = SEAM_COMMAND_RENAME;
    }
    seam_ui_end(ui);
}

static bool contains(const char *name, const seam_text_buffer *part)
{
    char start[64];
    for (const char *at = name; part->size < sizeof start && *at != '\0'; at++) {
        (void)snprintf(start, sizeof start, "%.*s", (int)part->size, at);
        if (part->size == 0 || seam_equal_ignoring_case(start, part->data, part->size)) {
            return true;
        }
    }
    return false;
}

static void choose_component(seam_editor *editor, const seam_type *type)
{
    editor->type = type;
    editor->command = SEAM_COMMAND_ADD_COMPONENT;
    editor->is_choosing_component = false;
}

/// Typing narrows the list, and Enter takes its first. Returns the help of what is under the
/// pointer.
static const char *add_component_list(seam_editor *editor)
{
    seam_inspector *inspector = editor->inspector;
    const char *help = "Type to narrow the list";
    uint32_t count = 0;
    const seam_registration *all = seam_loader_registrations(inspector->loader, &count);
    seam_begin_bar(inspector->ui);
    bool takes_first = seam_editor_add_typing(editor);
    seam_ui_end(inspector->ui);
    seam_rows_begin(&editor->component_list, inspector->ui, inspector->window.y,
                    (seam_ui_place){.grow = 1});
    for (const seam_registration *one = all; one < all + count; one++) {
        seam_ui_response row;
        if (seam_loader_has_authored(inspector->loader, editor->selected.text, one->type) ||
            !contains(one->type->name, &editor->typed)) {
            continue;
        }
        bool is_chosen = takes_first;
        if (seam_rows_next(&editor->component_list, &row)) {
            help = row.is_hovered ? one->type->help : help;
            is_chosen |= seam_add_choice(inspector->ui, one->type->name, false, (seam_rgba){0});
            seam_ui_end(inspector->ui);
        }
        if (is_chosen) {
            choose_component(editor, one->type);
        }
        takes_first = false;
    }
    seam_rows_end(&editor->component_list);
    return help;
}

const char *seam_editor_add_entity(seam_editor *editor)
{
    seam_ui *ui = editor->inspector->ui;
    add_name(editor);
    editor->is_choosing_component &= editor->typed_id == FILTER_FIELD;
    seam_begin_bar(ui);
    if (seam_add_switch(ui, "Add", editor->is_choosing_component, 0)) {
        editor->is_choosing_component = !editor->is_choosing_component;
        seam_editor_begin_typing(editor, editor->is_choosing_component ? FILTER_FIELD : 0, "");
    }
    add_command(editor, "Duplicate", SEAM_COMMAND_DUPLICATE, false, true);
    editor->is_choosing_parent ^= seam_add_switch(ui, "Parent", editor->is_choosing_parent, 0);
    add_command(editor, "Delete", SEAM_COMMAND_DELETE, false, true);
    seam_ui_end(ui);
    return editor->is_choosing_component ? add_component_list(editor)
                                         : seam_components_draw(editor->inspector);
}

void seam_editor_add_remover(seam_editor *editor, const seam_type *type)
{
    if (seam_add_switch(editor->inspector->ui, "×", false, 18)) {
        editor->type = type;
        editor->command = SEAM_COMMAND_REMOVE_COMPONENT;
    }
}

// ---- Over or in place of both ----

static void add_answer(seam_editor *editor, const char *text, seam_command command)
{
    if (seam_ui_add(editor->inspector->ui,
                    &(seam_widget){SEAM_WIDGET_BUTTON, .place.height = 28, .text = text})
            .was_pressed) {
        editor->command = command;
        editor->question = SEAM_QUESTION_NONE;
    }
}

static void add_question(seam_editor *editor)
{
    seam_ui *ui = editor->inspector->ui;
    const bool is_quitting = editor->question == SEAM_QUESTION_QUIT;
    const seam_widget panel = {
        .place.width = 300, .has_plate = true, .padding = 14, .gap = 6, .is_modal = true};
    const bool is_dismissed = seam_ui_begin(ui, &panel).was_dismissed;
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.height = 34,
                                   .text = is_quitting ? "The scene has changes that are not saved."
                                                       : editor->status});
    if (is_quitting) {
        add_answer(editor, "Save and quit", SEAM_COMMAND_SAVE_AND_QUIT);
        add_answer(editor, "Quit without saving", SEAM_COMMAND_QUIT);
    } else {
        add_answer(editor, "Keep my edits in a copy, and load the file", SEAM_COMMAND_SET_ASIDE);
    }
    add_answer(editor, "Cancel", SEAM_COMMAND_NONE);
    seam_ui_end(ui);
    editor->question = is_dismissed ? SEAM_QUESTION_NONE : editor->question;
}

bool seam_editor_add_overlay(seam_editor *editor)
{
    if (editor->question != SEAM_QUESTION_NONE) {
        add_question(editor);
        return true;
    }
    if (editor->is_playing) {
        const seam_widget stop = {SEAM_WIDGET_BUTTON,
                                  .place = {SEAM_ANCHOR_BOTTOM_RIGHT, 80, 24, .offset = {-8, -8}},
                                  .text = "Stop (F5)", .no_focus = true};
        editor->command = seam_ui_add(editor->inspector->ui, &stop).was_pressed
                              ? SEAM_COMMAND_SWITCH_PLAY
                              : editor->command;
    }
    return editor->is_playing;
}
