// Fields that a widget or a Text names, and words with their values in them.
#include "components/ui/widgets.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_NAME = 127,
    MOST_DECIMALS = 9,
};

// ---- Finding a field ----

/// The name of a map may go on with one of its keys, as Score.scores.Player does.
static bool resolve_entry(const seam_world *world, const char *name, seam_live_field *field)
{
    char map[LONGEST_NAME + 1];
    for (const char *dot = strchr(name, '.'); dot != NULL && dot - name <= LONGEST_NAME;
         dot = strchr(dot + 1, '.')) {
        memcpy(map, name, (size_t)(dot - name));
        map[dot - name] = '\0';
        if (strchr(map, '.') != NULL && seam_field_path_resolve(world, map, &field->path, NULL) &&
            field->path.kind == SEAM_KIND_MAP) {
            field->key = dot + 1;
            return true;
        }
    }
    return false;
}

static seam_entity holder_of(seam_world *world, seam_entity entity, const seam_type *type)
{
    while (entity.id != 0 && !seam_entity_has(world, entity, type)) {
        entity = seam_entity_parent(world, entity);
    }
    return entity.id != 0 ? entity : seam_world_oldest(world, type);
}

bool seam_live_field_find(seam_world *world, seam_entity entity, seam_entity target,
                          const char *name, seam_live_field *field)
{
    *field = (seam_live_field){target};
    if (seam_same_text(name, NULL) || (!seam_field_path_resolve(world, name, &field->path, NULL) &&
                                       !resolve_entry(world, name, field))) {
        return false;
    }
    field->holder = target.id != 0 ? target : holder_of(world, entity, field->path.type);
    return true;
}

// ---- Reading it ----

/// The value that holds the field, and the way to it there. An entry that a map lacks is zero.
static const void *locate(const seam_world *world, const seam_live_field *field,
                          seam_field_path *path)
{
    static const max_align_t zero[2];
    const char *value = seam_entity_get_enabled(world, field->holder, field->path.type);
    *path = field->path;
    if (value == NULL || field->key == NULL) {
        return value;
    }
    const seam_map *map = (const void *)(value + path->offset);
    const seam_field *element = path->field->element;
    *path = (seam_field_path){path->type, {element}, element, element->kind};
    for (uint32_t i = 0; i < map->count; i++) {
        if (seam_same_text(map->keys[i], field->key)) {
            return (const char *)map->values + (size_t)i * seam_field_size(element);
        }
    }
    return seam_field_size(element) <= sizeof zero ? zero : NULL;
}

bool seam_live_field_number(const seam_world *world, const seam_live_field *field, double *number)
{
    seam_field_path path;
    const void *value = locate(world, field, &path);
    return value != NULL && seam_field_path_width(&path) == 1 &&
           seam_value_read_numbers(value, &path, number);
}

const char *seam_live_field_text(const seam_world *world, const seam_live_field *field,
                                 seam_field_text *room)
{
    seam_field_path path;
    const void *value = locate(world, field, &path);
    return value != NULL ? seam_value_read_text(world, value, &path, room) : NULL;
}

void seam_check_live_field(seam_check *check, const char *field, const char *name,
                           seam_entity target, seam_field_use use)
{
    seam_live_field found = {0};
    if (name == NULL || (!resolve_entry(seam_check_world(check), name, &found) &&
                         !seam_check_field_path(check, field, name, use, &found.path))) {
        return;
    }
    if (target.id != 0) {
        seam_check_field_holder(check, field, target, &found.path);
    } else if (found.path.type != &seam_transform_type) { // Other components bring one.
        seam_check_need_in_scene(check, found.path.type);
    }
}

// ---- Formats ----

/// A run of plain words, or else a field in braces.
typedef struct format_part {
    size_t length; ///< In the format.
    size_t plain_length;
    char name[LONGEST_NAME + 1];
    int decimals; ///< -1 for as many as it needs, up to two.
} format_part;

static format_part next_part(const char *format)
{
    if ((format[0] == '{' || format[0] == '}') && format[1] == format[0]) {
        return (format_part){2, 1};
    }
    const size_t inside = strcspn(format + 1, "{}");
    if (format[0] != '{' || format[1 + inside] != '}' || inside == 0 || inside > LONGEST_NAME) {
        return (format_part){1 + inside, 1 + inside};
    }
    format_part part = {inside + 2, .decimals = -1};
    memcpy(part.name, format + 1, inside);
    char *end = part.name + inside;
    if (inside > 2 && end[-2] == ':' && end[-1] >= '0' && end[-1] <= '0' + MOST_DECIMALS) {
        part.decimals = end[-1] - '0';
        end[-2] = '\0';
    }
    return part;
}

/// A page's printf has no fractions.
static const char *spell_number(double number, int decimals, seam_field_text *room)
{
    const double scale = seam_exact_powers_of_ten[decimals >= 0 ? decimals : 2];
    const double rounded = fabs(number) < 1e15 ? round(number * scale) / scale + 0.0 : number;
    if (!isfinite(rounded)) {
        return "-";
    }
    const seam_number_text shortest = seam_format_double(rounded);
    size_t length = strlen(shortest.text);
    memcpy(room->text, shortest.text, length + 1);
    if (decimals > 0 && strchr(room->text, 'e') == NULL) {
        const char *point = strchr(room->text, '.');
        const size_t whole = point != NULL ? (size_t)(point - room->text) : length++;
        room->text[whole] = '.';
        while (length <= whole + (size_t)decimals) {
            room->text[length++] = '0';
        }
        room->text[length] = '\0';
    }
    return room->text;
}

static const char *spell_field(const seam_world *world, const seam_live_field *field, int decimals,
                               seam_field_text *room)
{
    const seam_kind kind = field->key != NULL ? field->path.field->element->kind : field->path.kind;
    double number = 0;
    if (kind != SEAM_KIND_BOOL && kind != SEAM_KIND_ENUM &&
        seam_live_field_number(world, field, &number)) {
        return spell_number(number, decimals, room);
    }
    const char *text = seam_live_field_text(world, field, room);
    return text != NULL ? text : "";
}

static size_t put(char *text, size_t size, size_t length, const char *more, size_t count)
{
    if (length < size) {
        const size_t fits = count < size - length ? count : size - length - 1;
        memcpy(text + length, more, fits);
        text[length + fits] = '\0';
    }
    return length + count;
}

size_t seam_entity_format(seam_world *world, seam_entity entity, seam_entity target,
                          const char *format, char *text, size_t size)
{
    size_t length = put(text, size, 0, "", 0);
    while (format != NULL && *format != '\0') {
        const format_part part = next_part(format);
        seam_live_field field;
        seam_field_text room;
        if (seam_live_field_find(world, entity, target, part.name, &field)) {
            const char *value = spell_field(world, &field, part.decimals, &room);
            length = put(text, size, length, value, strlen(value));
        } else {
            // A name that is wrong shows as it was written.
            length = put(text, size, length, format,
                         part.plain_length != 0 ? part.plain_length : part.length);
        }
        format += part.length;
    }
    return length;
}

const char *seam_world_format(seam_world *world, seam_entity entity, seam_entity target,
                              const char *format)
{
    seam_screen *screen = seam_screen_of(world);
    const size_t length =
        seam_entity_format(world, entity, target, format, screen->text, screen->text_capacity);
    // With room to spare, so that a number that grows does not allocate.
    if (length >= screen->text_capacity && seam_reserve(seam_world_allocator(world), &screen->text,
                                                        &screen->text_capacity, length + 64, 1)) {
        seam_entity_format(world, entity, target, format, screen->text, screen->text_capacity);
    }
    return length < screen->text_capacity ? screen->text : "";
}

void seam_check_format(seam_check *check, const char *format, seam_entity target)
{
    while (format != NULL && *format != '\0') {
        const format_part part = next_part(format);
        if (part.plain_length == 0) {
            seam_check_live_field(check, "format", part.name, target, SEAM_FIELD_AS_TEXT);
        }
        format += part.length;
    }
}

seam_entity seam_caption_target(const seam_widget_call *call, const seam_caption *caption)
{
    if (caption->target.id != 0 || seam_same_text(caption->target_tag, NULL)) {
        return caption->target;
    }
    const seam_entity tagged = seam_world_oldest_tagged(call->screen->world, caption->target_tag);
    return tagged.id != 0 ? tagged : call->entity;
}

void seam_check_caption(seam_check *check, const seam_caption *caption)
{
    seam_check_format(check, caption->format, caption->target);
    if (!seam_same_text(caption->target_tag, NULL)) {
        seam_check_need_tag(check, caption->target_tag);
    }
}

seam_widget seam_captioned_widget(const seam_widget_call *call, seam_widget_kind kind,
                                  const seam_caption *caption)
{
    seam_world *world = call->screen->world;
    return (seam_widget){
        kind,
        call->id,
        ((const seam_widget_basics *)call->value)->place,
        .text = !seam_same_text(caption->format, NULL)
                    ? seam_world_format(world, call->entity, seam_caption_target(call, caption),
                                        caption->format)
                    : caption->text,
        .text_size = caption->size,
        .text_color = caption->color,
        .font = seam_world_font(world, caption->font),
    };
}
