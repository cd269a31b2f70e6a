// What the readers of sprite sheets and maps share: files as trees, checked values, and the files
// that those name.
//
// The first failure is kept, with its file and place. After it, each function here gives its
// fallback or NULL, so a reader need only ask at the end, and before it trusts a number.
#ifndef SEAM_ASSETS_DOCUMENT_H
#define SEAM_ASSETS_DOCUMENT_H

#include "assets/internal.h"
#include "json/internal.h"

typedef struct seam_document {
    seam_json_document json; ///< First, so that a value leads to its document.
    const char *location;
    bool is_xml; ///< Its JSON is laid out as seam_map_decoders says.
} seam_document;

/// Set the first three, and for a listing the next two.
typedef struct seam_document_reader {
    const seam_asset_file_desc *desc;
    seam_asset_notes *notes;
    seam_error *error;
    seam_location_visitor visit;
    void *visitor;

    bool failed;
    seam_document **documents;
    uint32_t document_count;
    seam_index_map document_numbers; ///< By location: 1 + the index.
    seam_index_map image_numbers;    ///< By location: 1 + the index among the notes' images.
} seam_document_reader;

/// Starts the notes, and gives the root of the descriptor's file.
seam_json seam_document_begin(seam_document_reader *reader);

/// Frees the documents. Returns whether all went well.
bool seam_document_end(seam_document_reader *reader);

/// Each returns false. A warning that was given before is not repeated.
bool seam_document_fail(seam_document_reader *reader, seam_json at, seam_error_code code,
                        const char *format, ...) SEAM_PRINTF(4);
bool seam_document_warn(seam_document_reader *reader, seam_json at, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_document_out_of_memory(seam_document_reader *reader);

// ---- Memory, which the notes' arena keeps ----

/// Zeroed.
void *seam_document_take(seam_document_reader *reader, size_t count, size_t size);
const char *seam_document_copy(seam_document_reader *reader, const char *text);

/// Adds a zeroed item to an array, which may move, and gives it.
void *seam_document_append(seam_document_reader *reader, void *items_address, uint32_t *count,
                           size_t size);
#define SEAM_APPEND(reader, items, count)                                                          \
    seam_document_append(reader, (void *)&(items), &(count), sizeof *(items))

// ---- Members of an object. One that is missing or null gives the fallback. ----

/// It lasts as long as the documents.
const char *seam_document_text(seam_document_reader *reader, seam_json object, const char *key,
                               const char *fallback);
bool seam_document_bool(seam_document_reader *reader, seam_json object, const char *key,
                        bool fallback);
/// Within a billion of 0.
float seam_document_float(seam_document_reader *reader, seam_json object, const char *key,
                          float fallback);

/// A whole number in a range, perhaps in quotes. A missing one is 0, or a failure if that is not in
/// the range.
int64_t seam_document_whole(seam_document_reader *reader, seam_json object, const char *key,
                            int64_t least, int64_t most);

/// The same for a value itself, which must exist. `name` is for the message.
double seam_document_number(seam_document_reader *reader, seam_json value, const char *name,
                            double least, double most);

// ---- Lists: an array in JSON, and the children of one name in XML ----

static inline bool seam_document_is_xml(seam_json value)
{
    return value.document != NULL && ((const seam_document *)value.document)->is_xml;
}

seam_json seam_document_first(seam_json parent, const char *json_key, const char *xml_name);
seam_json seam_document_next(seam_json item);

#define SEAM_FOR_EACH_LISTED(item, parent, json_key, xml_name)                                     \
    for (seam_json item = seam_document_first(parent, json_key, xml_name); seam_json_exists(item); \
         (item) = seam_document_next(item))

// ---- Other files ----

/// The root of a file that the document of `at` names, which is read once. It is missing after a
/// failure, and in a listing also when the file cannot be read.
seam_json seam_document_open(seam_document_reader *reader, seam_json at, const char *reference);

/// Notes an image that the document of `at` names, and gives its index among the notes' images.
uint32_t seam_document_image(seam_document_reader *reader, seam_json at, const char *reference);

// ---- The readers ----

void seam_sheet_read_with(seam_document_reader *reader, seam_sheet *sheet);
void seam_map_file_read_with(seam_document_reader *reader, const char *level, seam_map_file *map);

#endif
