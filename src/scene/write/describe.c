// A component in plain words:
//
//     Spin: Turns the entity.
//       Area: movement
//       Example: {"Spin": {"speed": 2}}
//       speed: number, from 0 to 10, default 1, also written rate
//           Radians a second.
//       Live state:
//         angle: number, default 0
//       Systems: Spin
//       Emits spin.started {speed: number}
#include "scene/write/writer.h"

#include <string.h>

enum {
    INDENT = 2,
    HELP_INDENT = 4,
    DEEPEST_STRUCT = 4, ///< Ends the listing of a type that holds a list of itself.
};

typedef struct description {
    seam_loader *loader;
    seam_text_buffer text;
} description;

static void say(description *out, const char *words)
{
    seam_text_append(&out->text, words);
}

static void end_line(description *out, const char *help, uint32_t indent)
{
    say(out, "\n");
    if (help != NULL) {
        seam_text_repeat(&out->text, ' ', indent + HELP_INDENT);
        say(out, help);
        say(out, "\n");
    }
}

/// Returns the field that is left when lists and maps are unwrapped.
static const seam_field *say_kind(description *out, const seam_field *field)
{
    static const char *const names[] = {
        [SEAM_KIND_BOOL] = "true or false", [SEAM_KIND_INT] = "whole number",
        [SEAM_KIND_FLOAT] = "number",       [SEAM_KIND_DOUBLE] = "number",
        [SEAM_KIND_ENUM] = "one of ",       [SEAM_KIND_VEC2] = "[x, y]",
        [SEAM_KIND_VEC3] = "[x, y, z]",     [SEAM_KIND_ROTATION] = "rotation",
        [SEAM_KIND_RGB] = "colour",         [SEAM_KIND_RGBA] = "colour with alpha",
        [SEAM_KIND_STRING] = "text",        [SEAM_KIND_ASSET] = "path or URL",
        [SEAM_KIND_ENTITY] = "entity name", [SEAM_KIND_STRUCT] = "object",
        [SEAM_KIND_LIST] = "list of ",      [SEAM_KIND_MAP] = "map of ",
        [SEAM_KIND_JSON] = "any JSON",
    };
    for (; field->kind == SEAM_KIND_LIST || field->kind == SEAM_KIND_MAP; field = field->element) {
        say(out, names[field->kind]);
    }
    say(out, names[field->kind]);
    for (uint32_t i = 0; field->kind == SEAM_KIND_ENUM && field->choices[i] != NULL; i++) {
        say(out, i != 0 ? "|" : "");
        say(out, field->choices[i]);
    }
    return field;
}

static void say_default(description *out, const seam_field *field, const void *defaults)
{
    seam_writer writer = {{.text.allocator = out->text.allocator, .compact = true}, out->loader};
    seam_write_default(&writer, field, defaults);
    out->text.failed |= writer.json.text.failed;
    if (!writer.json.text.failed) {
        const bool has_no_spelling = strcmp(writer.json.text.data, "null") == 0;
        say(out, ", default ");
        say(out, has_no_spelling ? "none" : writer.json.text.data);
    }
    seam_text_release(&writer.json.text);
}

static void say_aliases(description *out, const seam_field *field)
{
    const char *alias = field->aliases;
    const char *joint = ", also written ";
    for (size_t length = 0; seam_next_alias(&alias, &length); joint = " or ") {
        say(out, joint);
        seam_text_append_bytes(&out->text, alias, length);
    }
}

static void say_fields(description *out, const seam_type *type, const void *defaults,
                       uint32_t depth);

static void say_field(description *out, const seam_field *field, const void *defaults,
                      uint32_t depth)
{
    seam_text_repeat(&out->text, ' ', depth * INDENT);
    say(out, field->name);
    say(out, ": ");
    const seam_field *element = say_kind(out, field);
    if (seam_field_has_range(element)) {
        const seam_range_text range = seam_field_describe_range(element);
        say(out, ", ");
        say(out, range.text);
    }
    say(out, field->presence != 0 ? ", optional" : "");
    if (seam_has_default(field, defaults)) {
        say_default(out, field, defaults);
    }
    say_aliases(out, field);
    end_line(out, field->help, depth * INDENT);

    if (element->kind == SEAM_KIND_STRUCT && depth < DEEPEST_STRUCT) {
        const bool has_own_default = element == field && defaults != NULL;
        const void *item = has_own_default ? (const char *)defaults + field->offset : NULL;
        say_fields(out, element->type, seam_nested_defaults(element->type, item), depth + 1);
    }
}

static void say_fields(description *out, const seam_type *type, const void *defaults,
                       uint32_t depth)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!type->fields[i].is_state) {
            say_field(out, &type->fields[i], defaults, depth);
        }
    }
    const char *heading = "Live state:\n";
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].is_state) {
            seam_text_repeat(&out->text, ' ', heading[0] != '\0' ? depth * INDENT : 0);
            say(out, heading);
            heading = "";
            say_field(out, &type->fields[i], defaults, depth + 1);
        }
    }
}

static void say_line(description *out, const char *label, const char *text)
{
    if (text != NULL) {
        say(out, label);
        say(out, text);
        say(out, "\n");
    }
}

/// It is laid out as a saved scene would be.
static void say_example(description *out, const char *example)
{
    seam_writer writer = {{.text.allocator = out->text.allocator}, out->loader};
    seam_json_document document;
    seam_writer_parse(&writer, example, &document);
    if (seam_json_exists(seam_json_root(&document))) {
        seam_json_put_value(&writer.json, seam_json_root(&document));
    }
    out->text.failed |= writer.json.text.failed;
    if (!writer.json.text.failed && writer.json.text.size > 0) {
        say(out, "  Example: ");
        for (const char *next = writer.json.text.data; *next != '\0'; next++) {
            seam_text_append_bytes(&out->text, next, 1);
            seam_text_repeat(&out->text, ' ', *next == '\n' ? INDENT : 0);
        }
        say(out, "\n");
    }
    seam_json_release(&document);
    seam_text_release(&writer.json.text);
}

static void say_systems(description *out, const seam_registration *registration)
{
    uint32_t count = 0;
    for (; count < SEAM_MAX_COMPONENT_SYSTEMS && registration->systems[count] != NULL; count++) {
        say(out, count == 0 ? "  Systems: " : ", ");
        say(out, registration->systems[count]->name);
    }
    if (registration->sync != NULL) {
        say(out, count++ == 0 ? "  Systems: " : ", ");
        say(out, registration->sync->name);
    }
    say(out, count != 0 ? "\n" : "");
}

static void say_events(description *out, const char *verb, const seam_event_info *event)
{
    const seam_bus *bus = seam_world_bus(out->loader->world);
    for (; event != NULL && event->name != NULL; event++) {
        say(out, verb);
        say(out, event->name);
        const seam_type *payload = seam_bus_event_fields(bus, seam_bus_find(bus, event->name));
        const uint32_t count = payload != NULL ? payload->field_count : 0;
        for (uint32_t i = 0; i < count; i++) {
            say(out, i == 0 ? " {" : ", ");
            say(out, payload->fields[i].name);
            say(out, payload->fields[i].presence != 0 ? "?: " : ": ");
            say_kind(out, &payload->fields[i]);
        }
        say(out, count != 0 ? "}" : "");
        end_line(out, event->help, INDENT);
    }
}

bool seam_loader_describe(seam_loader *loader, const char *name, seam_bytes *text)
{
    *text = (seam_bytes){0};
    name = name != NULL ? name : "";
    uint32_t number = 0;
    seam_error error;
    if (!seam_registry_resolve(loader, name, &number, &error)) {
        loader->error = error;
        return seam_loader_report(loader);
    }
    if (number == 0) {
        const seam_hint hint = seam_registry_hint(loader, name);
        return seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND, "unknown component \"%.80s\"%s", name,
                                hint.text);
    }
    const seam_registration *registration = &loader->registrations[number - 1];
    const seam_type *type = registration->type;
    description out = {loader, {loader->context.allocator}};
    say(&out, type->name);
    say(&out, type->help != NULL ? ": " : "");
    say(&out, type->help != NULL ? type->help : "");
    say(&out, "\n");
    say_line(&out, "  Area: ", registration->area);
    say_example(&out, registration->example);
    say_fields(&out, type, type->defaults, 1);
    say_systems(&out, registration);
    say_events(&out, "  Emits ", registration->emits);
    say_events(&out, "  Hears ", registration->hears);
    return seam_text_finish(&out.text, text, &loader->error) || seam_loader_report(loader);
}
