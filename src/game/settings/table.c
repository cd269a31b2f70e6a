#include "game/settings/table.h"

const char *const seam_settings_section_names[SEAM_SETTINGS_SECTIONS] = {"volumes", "display",
                                                                         "bindings", "values"};

static void clear_value(const seam_settings_table *table, seam_setting *setting)
{
    seam_free(&table->allocator, setting->json);
    seam_json_release(&setting->document);
}

void seam_settings_table_release(seam_settings_table *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        clear_value(table, &table->items[i]);
        seam_free(&table->allocator, table->items[i].name);
    }
    for (uint32_t i = 0; i < SEAM_SETTINGS_SECTIONS; i++) {
        seam_index_map_release(&table->numbers[i], &table->allocator);
    }
    seam_free(&table->allocator, table->items);
}

const seam_setting *seam_settings_find(const seam_settings_table *table,
                                       seam_settings_section section, const char *name)
{
    const uint32_t number = seam_index_map_get(&table->numbers[section], seam_text_key(name));
    return number != 0 ? &table->items[number - 1] : NULL;
}

seam_json seam_setting_value(const seam_setting *setting)
{
    return setting != NULL && setting->json != NULL ? seam_json_root(&setting->document)
                                                    : (seam_json){0};
}

/// Adds it if need be. NULL when memory has run out.
static seam_setting *take(seam_settings_table *table, seam_settings_section section,
                          const char *name)
{
    const seam_setting *found = seam_settings_find(table, section, name);
    if (found != NULL) {
        return &table->items[found - table->items];
    }
    char *copy = seam_string_copy(&table->allocator, name);
    if (copy == NULL ||
        !seam_reserve(&table->allocator, &table->items, &table->capacity, table->count + 1,
                      sizeof *table->items) ||
        !seam_index_map_put(&table->numbers[section], seam_text_key(copy), table->count + 1,
                            &table->allocator)) {
        seam_free(&table->allocator, copy);
        return NULL;
    }
    table->items[table->count] = (seam_setting){section, copy};
    return &table->items[table->count++];
}

/// It is written two levels down, as in the file, so that one too deep for that is refused now.
static bool copy_value(const seam_settings_table *table, seam_json value, seam_setting *copy,
                       seam_error *error)
{
    seam_json_writer writer = {.text.allocator = table->allocator, .compact = true};
    seam_json_begin_array(&writer);
    seam_json_begin_array(&writer);
    seam_json_put_value(&writer, value);
    seam_json_end(&writer);
    seam_json_end(&writer);
    seam_bytes text;
    if (!seam_json_finish(&writer, &text, error)) {
        return false;
    }
    const size_t size = text.size - strlen("[[]]");
    copy->json = memmove(text.data, text.data + 2, size);
    copy->json[size] = '\0';
    return seam_json_parse(&copy->document, copy->json, size, NULL, &table->allocator, error);
}

static bool same_json(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

bool seam_settings_put(seam_settings_table *table, seam_settings_section section, const char *name,
                       seam_json value, bool from_file, seam_error *error)
{
    seam_setting made = {0};
    const bool is_copied = !seam_json_exists(value) || copy_value(table, value, &made, error);
    seam_setting *setting = is_copied ? take(table, section, name) : NULL;
    if (setting == NULL || same_json(setting->json, made.json)) {
        clear_value(table, &made);
        return setting != NULL ||
               (is_copied && seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory"));
    }
    clear_value(table, setting);
    *setting = (seam_setting){section, setting->name, made.json, made.document, !from_file};
    table->has_unsaved |= !from_file;
    return true;
}

bool seam_settings_put_written(seam_settings_table *table, seam_settings_section section,
                               const char *name, seam_json_writer *writer, seam_error *error)
{
    seam_bytes text = {0};
    seam_json_document document = {0};
    const bool is_put =
        seam_json_finish(writer, &text, error) &&
        seam_json_parse(&document, text.data, text.size, NULL, &table->allocator, error) &&
        seam_settings_put(table, section, name, seam_json_root(&document), false, error);
    seam_json_release(&document);
    seam_free(&table->allocator, text.data);
    return is_put;
}
