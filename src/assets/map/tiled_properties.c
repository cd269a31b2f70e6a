// Tiled's custom properties, as plain JSON.
#include "assets/map/reader.h"

typedef struct property_writer {
    seam_map_reader *reader;
    seam_json_writer json;
} property_writer;

const char *seam_tiled_read_class(seam_map_reader *reader, seam_json owner)
{
    const char *type = seam_document_text(reader->file, owner, "type", "");
    return type[0] != '\0' ? type : seam_document_text(reader->file, owner, "class", "");
}

static seam_json first_property(seam_json owner)
{
    return seam_document_first(
        seam_document_is_xml(owner) ? seam_document_first(owner, NULL, "properties") : owner,
        "properties", "property");
}

/// Tiled puts alpha first, and a scene last.
static void put_color(property_writer *writer, const char *text)
{
    char color[sizeof "#rrggbbaa"];
    if (strlen(text) == strlen("#aarrggbb")) {
        const bool is_opaque = seam_equal_ignoring_case("#ff", text, strlen("#ff"));
        (void)snprintf(color, sizeof color, "#%.6s%.2s", text + 3, is_opaque ? "" : text + 1);
        seam_json_put_string(&writer->json, color);
    } else if (text[0] != '\0') {
        seam_json_put_string(&writer->json, text);
    } else {
        seam_json_put_null(&writer->json);
    }
}

static void put_members(property_writer *writer, const seam_json *owners, uint32_t count);

static void put_value(property_writer *writer, seam_json property)
{
    seam_document_reader *file = writer->reader->file;
    const char *type = seam_document_text(file, property, "type", "string");
    const seam_json value = seam_json_get(property, "value");
    const bool is_text = seam_json_kind_of(value) == SEAM_JSON_STRING;
    if (strcmp(type, "list") == 0) {
        seam_document_warn(file, property, "properties that are lists are not supported");
        seam_json_put_null(&writer->json);
    } else if (strcmp(type, "color") == 0 && is_text) {
        put_color(writer, seam_json_string(value));
    } else if (!seam_document_is_xml(property) && seam_json_exists(value)) {
        seam_json_put_value(&writer->json, value);
    } else if (strcmp(type, "class") == 0) {
        seam_json_begin_object(&writer->json);
        put_members(writer, &property, 1);
        seam_json_end(&writer->json);
    } else if (strcmp(type, "bool") == 0) {
        seam_json_put_bool(&writer->json, is_text && strcmp(seam_json_string(value), "true") == 0);
    } else if (is_text && (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 ||
                           strcmp(type, "object") == 0)) {
        seam_json_put_double(&writer->json,
                             seam_document_number(file, value, "value", -1e18, 1e18));
    } else {
        // Text of several lines is the element's content.
        seam_json_put_string(&writer->json,
                             seam_document_text(file, property, is_text ? "value" : "#text", ""));
    }
}

static void put_members(property_writer *writer, const seam_json *owners, uint32_t count)
{
    seam_document_reader *file = writer->reader->file;
    seam_index_map written = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (seam_json property = first_property(owners[i]);
             seam_json_exists(property) && !file->failed; property = seam_document_next(property)) {
            const char *name = seam_document_text(file, property, "name", NULL);
            if (name == NULL) {
                seam_document_fail(
                    file, property, SEAM_ERROR_FORMAT,
                    "a property needs a \"name\"; if this is from before Tiled 1.2, save it again");
            } else if (seam_index_map_get(&written, seam_text_key(name)) == 0) {
                seam_json_put_key(&writer->json, name);
                put_value(writer, property);
                if (!seam_index_map_put(&written, seam_text_key(name), 1,
                                        &file->desc->context.allocator)) {
                    seam_document_out_of_memory(file);
                }
            }
        }
    }
    seam_index_map_release(&written, &file->desc->context.allocator);
}

const char *seam_tiled_read_properties(seam_map_reader *reader, const seam_json *owners,
                                       uint32_t count)
{
    property_writer writer;
    writer.reader = reader;
    seam_map_begin_properties(reader, &writer.json);
    put_members(&writer, owners, count);
    return seam_map_end_properties(reader, &writer.json);
}
