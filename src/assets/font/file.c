// Whether a file is a font. Only its outer shape is looked at here; the adapter reads the rest.
#include "assets/bytes.h"
#include "assets/font/fonts.h"

#include <string.h>

enum {
    HEADER_SIZE = 12,
    RECORD_SIZE = 16,
    COLLECTION_HEADER_SIZE = 16,
};

static bool starts_with(const uint8_t *bytes, const char tag[4])
{
    return memcmp(bytes, tag, 4) == 0;
}

/// `start` is where the font's header is, which in a collection is not at 0.
static bool has_whole_tables(const uint8_t *bytes, size_t size, uint64_t start)
{
    if (start + HEADER_SIZE > size) {
        return false;
    }
    const uint64_t table_count = big_endian(bytes + start + 4, 2);
    if (start + HEADER_SIZE + table_count * RECORD_SIZE > size) {
        return false;
    }
    for (uint64_t i = 0; i < table_count; i++) {
        const uint8_t *record = bytes + start + HEADER_SIZE + i * RECORD_SIZE;
        if ((uint64_t)big_endian(record + 8, 4) + big_endian(record + 12, 4) > size) {
            return false;
        }
    }
    return table_count > 0;
}

bool seam_font_is_whole(const uint8_t *bytes, size_t size, seam_error *error)
{
    const uint8_t *tag = size >= COLLECTION_HEADER_SIZE ? bytes : (const uint8_t *)"none";
    bool is_whole = false;
    if (starts_with(tag, "\0\1\0\0") || starts_with(tag, "OTTO") || starts_with(tag, "true")) {
        is_whole = has_whole_tables(bytes, size, 0);
    } else if (starts_with(tag, "ttcf")) {
        is_whole = has_whole_tables(bytes, size, big_endian(bytes + 12, 4));
    } else if (starts_with(tag, "wOFF") || starts_with(tag, "wOF2")) {
        is_whole = big_endian(bytes + 8, 4) <= size;
    } else {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "this is not a font: expected a TTF, OTF, TTC, WOFF or WOFF2 file");
    }
    return is_whole || seam_error_set(error, SEAM_ERROR_FORMAT, "the font is cut short");
}

bool seam_text_adapter_check(const seam_text_adapter *adapter, seam_error *error)
{
    if (adapter->version != SEAM_TEXT_ADAPTER_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION, "the text adapter has version %u, not %d",
                              adapter->version, SEAM_TEXT_ADAPTER_VERSION);
    }
    const seam_table_member members[] = {
        SEAM_REQUIRED(adapter, create),       SEAM_REQUIRED(adapter, destroy),
        SEAM_REQUIRED(adapter, open_face),    SEAM_REQUIRED(adapter, close_face),
        SEAM_REQUIRED(adapter, measure_face), SEAM_REQUIRED(adapter, begin),
        SEAM_REQUIRED(adapter, shape),        SEAM_REQUIRED(adapter, find_breaks),
        SEAM_REQUIRED(adapter, draw),
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

bool seam_face_measure(seam_face *face, seam_error *error)
{
    return face->adapter->measure_face(face->engine, face->handle, &face->metrics,
                                       seam_adapter_error(error)) &&
           (face->metrics.line_height > 0 ||
            seam_error_set(error, SEAM_ERROR_FORMAT, "the font's lines have no height"));
}

/// An adapter that cannot tell at once is given the benefit of the doubt.
static bool opens(seam_bytes file, const seam_text_adapter *adapter, void *engine,
                  seam_error *error)
{
    void *face = adapter->open_face(engine, (const uint8_t *)file.data, file.size,
                                    seam_adapter_error(error));
    if (face == NULL) {
        return false;
    }
    const bool is_measured = seam_face_measure(&(seam_face){adapter, engine, face}, error);
    adapter->close_face(engine, face);
    return is_measured || error->code == SEAM_ERROR_PENDING;
}

bool seam_font_check(seam_bytes file, const seam_text_adapter *adapter, const seam_context *context,
                     seam_error *error)
{
    if (!seam_font_is_whole((const uint8_t *)file.data, file.size, error)) {
        return false;
    }
    if (adapter == NULL) {
        return true;
    }
    void *engine = seam_text_adapter_check(adapter, error)
                       ? adapter->create(context, seam_adapter_error(error))
                       : NULL;
    if (engine == NULL) {
        return false;
    }
    const bool is_right = opens(file, adapter, engine, error);
    adapter->destroy(engine);
    return is_right;
}
