// Settings as JSON values by section and name, and the file that holds them.
#ifndef SEAM_GAME_SETTINGS_TABLE_H
#define SEAM_GAME_SETTINGS_TABLE_H

#include "json/internal.h"

typedef enum seam_settings_section {
    SEAM_SETTINGS_VOLUMES,
    SEAM_SETTINGS_DISPLAY,
    SEAM_SETTINGS_BINDINGS,
    SEAM_SETTINGS_VALUES,
    SEAM_SETTINGS_SECTIONS,
} seam_settings_section;

extern const char *const seam_settings_section_names[SEAM_SETTINGS_SECTIONS];

typedef struct seam_setting {
    seam_settings_section section;
    char *name;
    char *json;                  ///< NULL for one that was removed.
    seam_json_document document; ///< Of that text.
    bool is_unsaved;
} seam_setting;

/// Set `allocator`, and leave the rest zero.
typedef struct seam_settings_table {
    seam_allocator allocator;
    seam_setting *items;
    uint32_t count, capacity;
    seam_index_map numbers[SEAM_SETTINGS_SECTIONS]; ///< By name: 1 + the index.
    bool has_unsaved;
} seam_settings_table;

// Those that can fail return false and fill `error`.

// ---- table.c ----

void seam_settings_table_release(seam_settings_table *table);

/// NULL when it has never been there. Valid until the table next changes.
const seam_setting *seam_settings_find(const seam_settings_table *table,
                                       seam_settings_section section, const char *name);

/// Missing for NULL, and for one that was removed.
seam_json seam_setting_value(const seam_setting *setting);

/// Copies a value, or for a missing one removes it. A change that is not `from_file` is unsaved.
bool seam_settings_put(seam_settings_table *table, seam_settings_section section, const char *name,
                       seam_json value, bool from_file, seam_error *error);

/// The same for a change whose value a writer holds. The writer is left empty.
bool seam_settings_put_written(seam_settings_table *table, seam_settings_section section,
                               const char *name, seam_json_writer *writer, seam_error *error);

// ---- file.c ----

/// Fails with SEAM_ERROR_FORMAT unless this is the outline of a file of settings, and with
/// SEAM_ERROR_VERSION for a newer one.
bool seam_settings_check(seam_json_document *document, const char *path, seam_error *error);

/// Puts the unsaved changes into the file as it is by now, and leaves all else in it. A file that
/// is damaged is first copied aside, and one that is newer or cannot be read is not replaced.
bool seam_settings_write(seam_settings_table *table, char *path, const seam_logger *logger,
                         seam_error *error);

#endif
