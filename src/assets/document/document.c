#include "assets/document/document.h"

#include <math.h>

enum {
    MOST_WARNINGS = 32
};

static const double largest_float = 1e9;

// ---- Failures ----

static seam_document *document_of(seam_json value)
{
    return (seam_document *)value.document;
}

static void locate(const seam_document_reader *reader, seam_json at, seam_error *error)
{
    seam_document *document = document_of(at);
    const seam_text_place place = seam_json_exists(at)
                                      ? seam_json_locate(&document->json, seam_json_offset(at))
                                      : (seam_text_place){0};
    seam_error_locate(error, seam_json_exists(at) ? document->location : reader->desc->location,
                      place.line, seam_document_is_xml(at) ? 0 : place.column);
}

bool seam_document_fail(seam_document_reader *reader, seam_json at, seam_error_code code,
                        const char *format, ...)
{
    if (!reader->failed) {
        va_list arguments;
        va_start(arguments, format);
        seam_error_format(reader->error, code, format, arguments);
        va_end(arguments);
        locate(reader, at, reader->error);
    }
    reader->failed = true;
    return false;
}

bool seam_document_warn(seam_document_reader *reader, seam_json at, const char *format, ...)
{
    seam_asset_notes *notes = reader->notes;
    seam_error warning;
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&warning, SEAM_ERROR_UNAVAILABLE, format, arguments);
    va_end(arguments);
    bool is_new = notes->warning_count < MOST_WARNINGS;
    for (uint32_t i = 0; is_new && i < notes->warning_count; i++) {
        is_new = strcmp(notes->warnings[i].message, warning.message) != 0;
    }
    seam_error *kept = is_new ? SEAM_APPEND(reader, notes->warnings, notes->warning_count) : NULL;
    if (kept != NULL) {
        locate(reader, at, &warning);
        *kept = warning;
    }
    return false;
}

bool seam_document_out_of_memory(seam_document_reader *reader)
{
    return seam_document_fail(reader, (seam_json){0}, SEAM_ERROR_MEMORY, "out of memory");
}

// ---- Memory ----

void *seam_document_take(seam_document_reader *reader, size_t count, size_t size)
{
    void *memory = !reader->failed && count <= PTRDIFF_MAX / size
                       ? seam_arena_take(&reader->notes->arena, count * size)
                       : NULL;
    if (memory == NULL) {
        seam_document_out_of_memory(reader);
        return NULL;
    }
    return memset(memory, 0, count * size);
}

const char *seam_document_copy(seam_document_reader *reader, const char *text)
{
    char *copy = text[0] != '\0' ? seam_document_take(reader, strlen(text) + 1, 1) : NULL;
    return copy != NULL ? memcpy(copy, text, strlen(text) + 1) : "";
}

void *seam_document_append(seam_document_reader *reader, void *items_address, uint32_t *count,
                           size_t size)
{
    char *items = NULL;
    memcpy((void *)&items, items_address, sizeof items);
    // An array is full whenever its count is a power of two.
    if (reader->failed || (*count & (*count - 1)) == 0) {
        char *larger = seam_document_take(reader, *count > 0 ? 2 * (size_t)*count : 1, size);
        if (larger == NULL) {
            return NULL;
        }
        items = *count > 0 ? memcpy(larger, items, *count * size) : larger;
        memcpy(items_address, (const void *)&items, sizeof items);
    }
    return items + (*count)++ * size;
}

// ---- Values ----

static bool is_given(seam_json value)
{
    return seam_json_kind_of(value) > SEAM_JSON_NULL;
}

const char *seam_document_text(seam_document_reader *reader, seam_json object, const char *key,
                               const char *fallback)
{
    const seam_json value = seam_json_get(object, key);
    if (seam_json_kind_of(value) == SEAM_JSON_STRING) {
        return seam_json_string(value);
    }
    if (is_given(value)) {
        seam_document_fail(reader, value, SEAM_ERROR_FORMAT, "\"%s\" must be text, not %s", key,
                           seam_json_kind_name(value));
    }
    return fallback;
}

double seam_document_number(seam_document_reader *reader, seam_json value, const char *name,
                            double least, double most)
{
    double number = NAN;
    if (seam_json_kind_of(value) == SEAM_JSON_NUMBER) {
        number = seam_json_number(value);
    } else if (seam_json_kind_of(value) == SEAM_JSON_STRING) {
        const char *end = seam_number_scan(seam_json_string(value), &number);
        number = end != NULL && *end == '\0' ? number : NAN;
    }
    if (number >= least && number <= most) {
        return number;
    }
    seam_document_fail(reader, value, SEAM_ERROR_FORMAT,
                       "\"%s\" must be a number from %.0f to %.0f", name, least, most);
    return least;
}

bool seam_document_bool(seam_document_reader *reader, seam_json object, const char *key,
                        bool fallback)
{
    const seam_json value = seam_json_get(object, key);
    if (seam_json_kind_of(value) == SEAM_JSON_BOOL) {
        return seam_json_bool(value);
    }
    return is_given(value) ? seam_document_number(reader, value, key, 0, 1) != 0 : fallback;
}

float seam_document_float(seam_document_reader *reader, seam_json object, const char *key,
                          float fallback)
{
    const seam_json value = seam_json_get(object, key);
    return is_given(value)
               ? (float)seam_document_number(reader, value, key, -largest_float, largest_float)
               : fallback;
}

int64_t seam_document_whole(seam_document_reader *reader, seam_json object, const char *key,
                            int64_t least, int64_t most)
{
    const seam_json value = seam_json_get(object, key);
    if (!is_given(value)) {
        if (least > 0) {
            seam_document_fail(reader, object, SEAM_ERROR_FORMAT, "\"%s\" is missing", key);
        }
        return least > 0 ? least : 0;
    }
    const double number = seam_document_number(reader, value, key, (double)least, (double)most);
    if (number != floor(number)) {
        seam_document_fail(reader, value, SEAM_ERROR_FORMAT, "\"%s\" must be a whole number", key);
    }
    return (int64_t)number;
}

// ---- Lists ----

static seam_json find_element(seam_json from, const char *name)
{
    while (seam_json_exists(from) && (seam_json_kind_of(from) != SEAM_JSON_OBJECT ||
                                      strcmp(seam_json_key(from), name) != 0)) {
        from = seam_json_next(from);
    }
    return from;
}

seam_json seam_document_first(seam_json parent, const char *json_key, const char *xml_name)
{
    return seam_document_is_xml(parent) ? find_element(seam_json_first(parent), xml_name)
                                        : seam_json_first(seam_json_get(parent, json_key));
}

seam_json seam_document_next(seam_json item)
{
    return seam_document_is_xml(item) ? find_element(seam_json_next(item), seam_json_key(item))
                                      : seam_json_next(item);
}

// ---- Files ----

static bool parse_xml(const seam_document_reader *reader, seam_document *document, seam_bytes xml)
{
    const seam_converter *converter = &reader->desc->map_decoders.xml;
    const seam_allocator *allocator = &reader->desc->context.allocator;
    seam_error *error = reader->error;
    seam_bytes json = {0};
    seam_error_set(
        error, SEAM_ERROR_UNAVAILABLE,
        "this game has no decoder for XML; build Seam with Expat, or save the file as JSON");
    if (converter->convert == NULL ||
        !converter->convert(converter->user, (const uint8_t *)xml.data, xml.size,
                            SEAM_MAX_FILE_SIZE, allocator, &json, error)) {
        return seam_error_locate(error, document->location, error->line, error->column);
    }
    const bool parsed = seam_json_parse(&document->json, json.data, json.size, document->location,
                                        allocator, error);
    seam_free(allocator, json.data);
    return parsed;
}

/// Only maps come as XML.
static bool parse(const seam_document_reader *reader, seam_document *document, seam_bytes text)
{
    document->is_xml = reader->desc->kind == SEAM_ASSET_MAP && text.size > 0 &&
                       text.data[strspn(text.data, "\xef\xbb\xbf \t\r\n")] == '<';
    return document->is_xml
               ? parse_xml(reader, document, text)
               : seam_json_parse(&document->json, text.data, text.size, document->location,
                                 &reader->desc->context.allocator, reader->error);
}

/// `location` must last. A file that cannot be read is an empty document.
static seam_json read_document(seam_document_reader *reader, const char *location)
{
    const seam_allocator *allocator = &reader->desc->context.allocator;
    seam_document *document = seam_document_take(reader, 1, sizeof *document);
    seam_document **kept = SEAM_APPEND(reader, reader->documents, reader->document_count);
    if (kept == NULL) {
        return (seam_json){0};
    }
    *kept = document;
    if (!seam_index_map_put(&reader->document_numbers, seam_text_key(location),
                            reader->document_count, allocator)) {
        seam_document_out_of_memory(reader);
        return (seam_json){0};
    }
    seam_file file;
    bool was_read =
        seam_files_read(&reader->desc->files, location, allocator, &file, reader->error);
    if (was_read) {
        document->location =
            file.moved_to != NULL ? seam_document_copy(reader, file.moved_to) : location;
        was_read = !reader->failed && parse(reader, document, file.bytes);
        seam_file_release(&file, allocator);
    }
    if (!was_read) {
        document->json = (seam_json_document){0};
        reader->failed |= reader->visit == NULL;
    }
    return seam_json_root(&document->json);
}

seam_json seam_document_begin(seam_document_reader *reader)
{
    *reader->notes = (seam_asset_notes){{reader->desc->context.allocator}};
    return read_document(reader, reader->desc->location);
}

bool seam_document_end(seam_document_reader *reader)
{
    for (uint32_t i = 0; i < reader->document_count; i++) {
        seam_json_release(&reader->documents[i]->json);
    }
    seam_index_map_release(&reader->document_numbers, &reader->desc->context.allocator);
    seam_index_map_release(&reader->image_numbers, &reader->desc->context.allocator);
    return !reader->failed;
}

/// The location that the document of `at` means, which the caller frees; or NULL.
static char *resolve(seam_document_reader *reader, seam_json at, const char *reference)
{
    if (reader->failed) {
        return NULL;
    }
    seam_error cause;
    char *location = seam_files_resolve(&reader->desc->files, document_of(at)->location, reference,
                                        &reader->desc->context.allocator, &cause);
    if (location == NULL) {
        seam_document_fail(reader, at, cause.code, "%s", cause.message);
    }
    return location;
}

/// Gives the notes' own copy.
static const char *note_file(seam_document_reader *reader, const char *location)
{
    const char *copy = seam_document_copy(reader, location);
    const char **file = SEAM_APPEND(reader, reader->notes->files, reader->notes->file_count);
    if (file != NULL) {
        *file = copy;
    }
    if (reader->visit != NULL) {
        reader->visit(reader->visitor, location);
    }
    return copy;
}

seam_json seam_document_open(seam_document_reader *reader, seam_json at, const char *reference)
{
    char *location = resolve(reader, at, reference);
    if (location == NULL) {
        return (seam_json){0};
    }
    const uint32_t number = seam_index_map_get(&reader->document_numbers, seam_text_key(location));
    const seam_json root = number != 0 ? seam_json_root(&reader->documents[number - 1]->json)
                                       : read_document(reader, note_file(reader, location));
    seam_free(&reader->desc->context.allocator, location);
    return root;
}

uint32_t seam_document_image(seam_document_reader *reader, seam_json at, const char *reference)
{
    const seam_allocator *allocator = &reader->desc->context.allocator;
    seam_asset_notes *notes = reader->notes;
    char *location = resolve(reader, at, reference);
    uint32_t number =
        location != NULL ? seam_index_map_get(&reader->image_numbers, seam_text_key(location)) : 1;
    seam_named_image *image =
        number == 0 ? SEAM_APPEND(reader, notes->images, notes->image_count) : NULL;
    if (image != NULL) {
        number = notes->image_count;
        image->location = note_file(reader, location);
        if (!seam_index_map_put(&reader->image_numbers, seam_text_key(image->location), number,
                                allocator)) {
            seam_document_out_of_memory(reader);
        }
    }
    seam_free(allocator, location);
    return number - 1;
}

bool seam_asset_notes_name(const seam_asset_notes *notes, const char *location)
{
    for (uint32_t i = 0; i < notes->file_count; i++) {
        if (strcmp(notes->files[i], location) == 0) {
            return true;
        }
    }
    return false;
}
