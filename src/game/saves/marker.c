// An identity as a JSON file.
#include "components/internal.h"
#include "game/saves/identity.h"
#include "scene/internal.h"
#include "json/internal.h"

#include <string.h>

static bool find_path(const char *folder, char path[SEAM_MAX_PATH], seam_error *error)
{
    return snprintf(path, SEAM_MAX_PATH, "%s/" SEAM_MARKER_FILE, folder) < SEAM_MAX_PATH ||
           seam_error_set(error, SEAM_ERROR_LIMIT,
                          "the folder for saved games has too long a path");
}

static const char *text_of(seam_json root, const char *key)
{
    const seam_json value = seam_json_get(root, key);
    return seam_json_kind_of(value) == SEAM_JSON_STRING ? seam_json_string(value) : "";
}

static void read_members(seam_json root, seam_identity *marker)
{
    seam_hex_parse(text_of(root, "idHash"), &marker->id);
    seam_hex_parse(text_of(root, "titleHash"), &marker->title);
    (void)snprintf(marker->location, sizeof marker->location, "%s", text_of(root, "location"));
    (void)snprintf(marker->root, sizeof marker->root, "%s", text_of(root, "root"));
    (void)snprintf(marker->old_name, sizeof marker->old_name, "%s", text_of(root, "oldName"));
    SEAM_FOR_EACH_JSON (item, seam_json_get(root, "names")) {
        if (seam_json_kind_of(item) == SEAM_JSON_NUMBER && seam_json_number(item) >= 0 &&
            seam_json_number(item) <= UINT32_MAX) {
            seam_fingerprint_add_hash(&marker->names, (uint32_t)seam_json_number(item));
        }
    }
}

bool seam_marker_read(const char *folder, const seam_context *context, seam_identity *marker,
                      seam_error *error)
{
    char path[SEAM_MAX_PATH];
    seam_json_document document;
    memset(marker, 0, sizeof *marker);
    if (!find_path(folder, path, error) || !seam_path_exists(path)) {
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "there is no marker");
    }
    if (!seam_json_read_file(&document, path, &context->allocator, error)) {
        if (error->code == SEAM_ERROR_IO) {
            const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, path,
                                             .message = error->message};
            seam_log_diagnostic(&context->logger, &warning);
        }
        return false;
    }
    read_members(seam_json_root(&document), marker);
    seam_json_release(&document);
    return true;
}

static void put_text(seam_json_writer *writer, const char *key, const char *text)
{
    seam_json_put_key(writer, key);
    seam_json_put_string(writer, text);
}

static bool make_text(const seam_identity *marker, const seam_allocator *allocator,
                      seam_bytes *text, seam_error *error)
{
    seam_json_writer writer = {.text.allocator = *allocator, .compact = true};
    const seam_hex_text id = seam_hex_format(marker->id);
    const seam_hex_text title = seam_hex_format(marker->title);
    seam_json_begin_object(&writer);
    put_text(&writer, "location", marker->location);
    put_text(&writer, "root", marker->root);
    put_text(&writer, "oldName", marker->old_name);
    put_text(&writer, "idHash", id.text);
    put_text(&writer, "titleHash", title.text);
    seam_json_put_key(&writer, "names");
    seam_json_begin_array(&writer);
    for (uint32_t i = 0; i < marker->names.count; i++) {
        seam_json_put_double(&writer, marker->names.hashes[i]);
    }
    seam_json_end(&writer);
    seam_json_end(&writer);
    return seam_json_finish(&writer, text, error);
}

bool seam_marker_write(const char *folder, const seam_allocator *allocator,
                       const seam_identity *marker, seam_error *error)
{
    char path[SEAM_MAX_PATH];
    seam_bytes text = {0};
    seam_bytes old = {0};
    if (!find_path(folder, path, error) || !make_text(marker, allocator, &text, error)) {
        return false;
    }
    const bool is_there =
        seam_file_read(path, allocator, &old, error) && strcmp(old.data, text.data) == 0;
    const bool written = is_there || seam_slot_write(path, &text, error);
    seam_free(allocator, old.data);
    seam_free(allocator, text.data);
    return written;
}
