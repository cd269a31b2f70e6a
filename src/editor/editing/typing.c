// The one line that is being typed: a name, or the value of any field.
#include "editor/editing/editor.h"

#include <string.h>

void seam_editor_begin_typing(seam_editor *editor, uint64_t id, const char *text)
{
    editor->typed_id = id;
    editor->typed.failed = false;
    seam_text_truncate(&editor->typed, 0);
    seam_text_append(&editor->typed, text);
    seam_ui_start_typing(editor->inspector->ui, id);
}

bool seam_editor_is_typing(const seam_editor *editor, uint64_t id)
{
    return editor->typed_id == id && seam_ui_is_typing(editor->inspector->ui, id);
}

bool seam_editor_add_typing(seam_editor *editor)
{
    const seam_ui_response response = seam_ui_add(
        editor->inspector->ui,
        &(seam_widget){SEAM_WIDGET_FIELD, editor->typed_id, .place = {.width = 1, .grow = 1},
                       .content = editor->typed.data, .max_length = UINT32_MAX, .no_focus = true});
    if (response.was_changed) {
        seam_text_truncate(&editor->typed, 0);
        seam_text_append(&editor->typed, response.content);
    }
    return response.was_pressed && !editor->typed.failed;
}

// ---- Fields. Text is typed bare, with \n for a line break, and all else as JSON. ----

static bool is_text(const seam_field *field)
{
    return field->kind == SEAM_KIND_STRING || field->kind == SEAM_KIND_ASSET ||
           field->kind == SEAM_KIND_ENTITY;
}

static void append_replacing(seam_text_buffer *buffer, const char *text, const char *from,
                             const char *to)
{
    for (const char *found; (found = strstr(text, from)) != NULL; text = found + strlen(from)) {
        seam_text_append_bytes(buffer, text, (size_t)(found - text));
        seam_text_append(buffer, to);
    }
    seam_text_append(buffer, text);
}

static void begin_with_text(seam_editor *editor, uint64_t id, const seam_bytes *json)
{
    seam_json_document document;
    seam_error error;
    if (seam_json_parse(&document, json->data, json->size, NULL,
                        seam_world_allocator(editor->world), &error)) {
        const seam_json value = seam_json_root(&document);
        seam_editor_begin_typing(editor, id, "");
        append_replacing(&editor->typed,
                         seam_json_kind_of(value) == SEAM_JSON_STRING ? seam_json_string(value)
                                                                      : "",
                         "\n", "\\n");
        seam_json_release(&document);
    }
}

void seam_editor_begin_field(seam_editor *editor, uint64_t id, const seam_field *field,
                             const void *value)
{
    seam_bytes json = {0};
    if (!seam_loader_spell_field(editor->inspector->loader, editor->selected.text, field, value,
                                 &json)) {
        return;
    }
    if (is_text(field)) {
        begin_with_text(editor, id, &json);
    } else {
        seam_editor_begin_typing(editor, id, json.data);
    }
    seam_free(&editor->inspector->allocator, json.data);
}

void seam_editor_end_field(seam_editor *editor, const seam_field_path *path,
                           const seam_field *field)
{
    const char *typed = editor->typed.size != 0 ? editor->typed.data : "";
    seam_text_buffer text = {*seam_world_allocator(editor->world)};
    seam_text_buffer json = {text.allocator};
    append_replacing(&text, typed, "\\n", "\n");
    if (typed[0] == '\0' && field->kind != SEAM_KIND_STRING) {
        seam_text_append(&json, "null");
    } else if (is_text(field)) {
        seam_json_append_string(&json, text.size != 0 ? text.data : "");
    } else {
        seam_text_append(&json, typed);
    }
    if (!text.failed && !json.failed) {
        seam_edits_keep(editor->inspector, path, json.data);
    }
    seam_text_release(&text);
    seam_text_release(&json);
}
