// The file of settings. Whatever this run has not changed stays as the file has it, so nothing is
// lost to a mistake in it, to a newer version of the game, or to a second copy that is running.
#include "components/internal.h"
#include "game/settings/table.h"

#include <seam/settings.h>

// ---- Its outline ----

static bool refuse(seam_json_document *document, seam_json value, const char *path,
                   seam_error *error)
{
    const seam_text_place place = seam_json_locate(document, seam_json_offset(value));
    return seam_error_locate(error, path, place.line, place.column);
}

static bool expect(seam_json_document *document, seam_json value, seam_json_kind kind,
                   const char *path, seam_error *error)
{
    if (!seam_json_exists(value) || seam_json_kind_of(value) == kind) {
        return true;
    }
    seam_error_set(error, SEAM_ERROR_FORMAT, "expected %s, not %s",
                   kind == SEAM_JSON_OBJECT ? "a { } object" : "a number",
                   seam_json_kind_name(value));
    return refuse(document, value, path, error);
}

bool seam_settings_check(seam_json_document *document, const char *path, seam_error *error)
{
    const seam_json root = seam_json_root(document);
    if (!expect(document, root, SEAM_JSON_OBJECT, path, error)) {
        return false;
    }
    const seam_json version = seam_json_get(root, "version");
    if (!expect(document, version, SEAM_JSON_NUMBER, path, error)) {
        return false;
    }
    if (seam_json_exists(version) && seam_json_number(version) > SEAM_SETTINGS_VERSION) {
        seam_error_set(error, SEAM_ERROR_VERSION,
                       "they are of a newer version, and Seam %s reads up to %d", seam_version(),
                       SEAM_SETTINGS_VERSION);
        return refuse(document, version, path, error);
    }
    for (uint32_t i = 0; i < SEAM_SETTINGS_SECTIONS; i++) {
        if (!expect(document, seam_json_get(root, seam_settings_section_names[i]), SEAM_JSON_OBJECT,
                    path, error)) {
            return false;
        }
    }
    return true;
}

// ---- Writing ----

static void put_member(seam_json_writer *writer, const char *key, seam_json value)
{
    if (seam_json_exists(value)) {
        seam_json_put_key(writer, key);
        seam_json_put_value(writer, value);
    }
}

static void write_section(seam_json_writer *writer, const seam_settings_table *table,
                          seam_settings_section section, seam_json root)
{
    seam_json_put_key(writer, seam_settings_section_names[section]);
    seam_json_begin_object(writer);
    SEAM_FOR_EACH_JSON (member, seam_json_get(root, seam_settings_section_names[section])) {
        const seam_setting *setting = seam_settings_find(table, section, seam_json_key(member));
        if (setting == NULL || !setting->is_unsaved) {
            put_member(writer, seam_json_key(member), member);
        }
    }
    for (uint32_t i = 0; i < table->count; i++) {
        const seam_setting *setting = &table->items[i];
        // With no file to go by, all that this run knows is written.
        if (setting->section == section && (setting->is_unsaved || !seam_json_exists(root))) {
            put_member(writer, setting->name, seam_setting_value(setting));
        }
    }
    seam_json_end(writer);
}

static bool is_known(const char *key)
{
    bool is_section = false;
    for (uint32_t i = 0; i < SEAM_SETTINGS_SECTIONS; i++) {
        is_section |= strcmp(key, seam_settings_section_names[i]) == 0;
    }
    return is_section || strcmp(key, "version") == 0;
}

static bool write_over(const seam_settings_table *table, seam_json root, char *path,
                       seam_error *error)
{
    seam_json_writer writer = {.text.allocator = table->allocator};
    seam_json_begin_object(&writer);
    seam_json_keep_open(&writer);
    seam_json_put_key(&writer, "version");
    seam_json_put_double(&writer, SEAM_SETTINGS_VERSION);
    for (seam_settings_section section = 0; section < SEAM_SETTINGS_SECTIONS; section++) {
        write_section(&writer, table, section, root);
    }
    SEAM_FOR_EACH_JSON (member, root) {
        if (!is_known(seam_json_key(member))) {
            put_member(&writer, seam_json_key(member), member);
        }
    }
    seam_json_end(&writer);
    seam_bytes text = {0};
    const bool is_written =
        seam_json_finish(&writer, &text, error) && seam_slot_write(path, &text, error);
    seam_free(&table->allocator, text.data);
    return is_written;
}

static bool copy_aside(const char *path, seam_bytes bytes, const seam_logger *logger,
                       seam_error *error)
{
    char aside[SEAM_MAX_PATH + sizeof ".damaged-4294967295"];
    uint32_t number = 1;
    do {
        (void)snprintf(aside, sizeof aside, "%s.damaged-%u", path, number++);
    } while (seam_path_exists(aside));
    if (!seam_file_write(aside, bytes.data, bytes.size, error)) {
        return false;
    }
    seam_log_diagnostic(logger,
                        &(seam_diagnostic){SEAM_SEVERITY_NOTE, aside,
                                           .message = "the damaged settings are kept here"});
    return true;
}

static bool replace(const seam_settings_table *table, char *path, seam_bytes bytes,
                    const seam_logger *logger, seam_error *error)
{
    seam_json_document document;
    bool is_written = false;
    if (seam_json_parse(&document, bytes.data, bytes.size, path, &table->allocator, error) &&
        seam_settings_check(&document, path, error)) {
        is_written = write_over(table, seam_json_root(&document), path, error);
    } else if (error->code != SEAM_ERROR_VERSION && error->code != SEAM_ERROR_MEMORY) {
        is_written = copy_aside(path, bytes, logger, error) &&
                     write_over(table, (seam_json){0}, path, error);
    }
    seam_json_release(&document);
    return is_written;
}

bool seam_settings_write(seam_settings_table *table, char *path, const seam_logger *logger,
                         seam_error *error)
{
    seam_bytes bytes = {0};
    const bool is_written =
        seam_file_read(path, &table->allocator, &bytes, error)
            ? replace(table, path, bytes, logger, error)
            : error->code == SEAM_ERROR_NOT_FOUND && write_over(table, (seam_json){0}, path, error);
    seam_free(&table->allocator, bytes.data);
    for (uint32_t i = 0; is_written && i < table->count; i++) {
        table->items[i].is_unsaved = false;
    }
    table->has_unsaved &= !is_written;
    return is_written;
}
