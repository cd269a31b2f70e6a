// Any bytes are either refused with a cause, or read into something that writes and reads back.
#include "base/internal.h"
#include "fuzz.h"
#include "json/internal.h"

#include <math.h>
#include <string.h>

static seam_bytes write_document(const seam_json_document *document, bool compact)
{
    seam_json_writer writer = {.compact = compact};
    seam_json_put_value(&writer, seam_json_root(document));
    seam_bytes text;
    require(seam_json_finish(&writer, &text, NULL), "what was read can be written");
    return text;
}

/// The process is in the C locale, so the C library is a second opinion.
static void check_number(seam_json number)
{
    const char *digits = seam_json_source(number);
    const double wide = seam_json_number(number);
    const float narrow = seam_number_narrow(digits, wide);
    require(wide == strtod(digits, NULL), "a double is correctly rounded");
    require(narrow == strtof(digits, NULL), "a float is correctly rounded");
    if (isfinite(wide)) {
        const seam_number_text text = seam_format_double(wide);
        require(strtod(text.text, NULL) == wide, "a double reads back");
    }
    if (isfinite(narrow)) {
        const seam_number_text text = seam_format_float(narrow);
        require(strtof(text.text, NULL) == narrow, "a float reads back");
    }
}

static void check_document(seam_json_document *document)
{
    for (uint32_t i = 0; i < document->node_count; i++) {
        const seam_json value = {document, &document->nodes[i]};
        const seam_text_place place = seam_json_locate(document, seam_json_key_offset(value));
        require(place.line != 0 && place.column != 0, "every value has a place");
        if (seam_json_kind_of(value) == SEAM_JSON_NUMBER) {
            check_number(value);
        }
    }
    const seam_bytes readable = write_document(document, false);
    seam_json_document again;
    require(seam_json_parse(&again, readable.data, readable.size, NULL, NULL, NULL),
            "what was written can be read");
    const seam_bytes first = write_document(document, true);
    const seam_bytes second = write_document(&again, true);
    require(strcmp(first.data, second.data) == 0, "writing changes no value");
    free(readable.data);
    free(first.data);
    free(second.data);
    seam_json_release(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    seam_json_document document;
    seam_error error = {0};
    if (seam_json_parse(&document, (const char *)data, size, "fuzz.json", NULL, &error)) {
        check_document(&document);
        seam_json_release(&document);
    } else {
        require(error.code != SEAM_OK && error.message[0] != '\0', "a refusal has a cause");
    }
    return 0;
}
