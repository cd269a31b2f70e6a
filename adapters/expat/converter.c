// XML as JSON, with each element on the line that it came from.
#include <seam/adapters/expat.h>

#include <expat.h>
#include <limits.h>
#include <string.h>

typedef struct buffer {
    char *data;
    uint32_t size, capacity;
} buffer;

typedef struct conversion {
    XML_Parser parser;
    const seam_allocator *allocator;
    size_t limit;
    buffer json, text;
    XML_Size line;
    seam_error_code failure;
} conversion;

static void fail(conversion *work, seam_error_code code)
{
    if (work->failure == SEAM_OK) {
        work->failure = code;
        XML_StopParser(work->parser, XML_FALSE);
    }
}

static void append(conversion *work, buffer *to, const char *bytes, size_t size)
{
    if (to->size + size > work->limit) {
        fail(work, SEAM_ERROR_LIMIT);
    } else if (!seam_reserve(work->allocator, &to->data, &to->capacity, to->size + size + 1, 1)) {
        fail(work, SEAM_ERROR_MEMORY);
    } else {
        memcpy(to->data + to->size, bytes, size);
        to->size += (uint32_t)size;
        to->data[to->size] = '\0';
    }
}

static void put(conversion *work, const char *json)
{
    append(work, &work->json, json, strlen(json));
}

/// Seam's JSON allows a comma after the last member.
static void put_string(conversion *work, const char *text, const char *after)
{
    char *quoted = work->failure == SEAM_OK ? seam_text_as_json(work->allocator, text) : NULL;
    if (quoted == NULL) {
        fail(work, SEAM_ERROR_MEMORY);
        return;
    }
    put(work, quoted);
    put(work, after);
    seam_free(work->allocator, quoted);
}

static void put_text(conversion *work)
{
    if (work->text.size > 0 && strspn(work->text.data, " \t\r\n") < work->text.size) {
        put(work, "\"#text\":");
        put_string(work, work->text.data, ",");
    }
    work->text.size = 0;
}

static void XMLCALL start_element(void *user, const XML_Char *name, const XML_Char **attributes)
{
    conversion *work = user;
    put_text(work);
    for (const XML_Size line = XML_GetCurrentLineNumber(work->parser); work->line < line;
         work->line++) {
        put(work, "\n");
    }
    put_string(work, name, ":{");
    for (; *attributes != NULL; attributes += 2) {
        put_string(work, attributes[0], ":");
        put_string(work, attributes[1], ",");
    }
}

static void XMLCALL end_element(void *user, const XML_Char *name)
{
    (void)name;
    put_text(user);
    put(user, "},");
}

static void XMLCALL add_text(void *user, const XML_Char *text, int length)
{
    conversion *work = user;
    append(work, &work->text, text, (size_t)length);
}

static bool report(const conversion *work, seam_error *error)
{
    const enum XML_Error cause = XML_GetErrorCode(work->parser);
    if (work->failure == SEAM_ERROR_LIMIT) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "as JSON, the XML passes the limit of %zu bytes", work->limit);
    }
    if (work->failure == SEAM_ERROR_MEMORY || cause == XML_ERROR_NO_MEMORY) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    seam_error_set(error, SEAM_ERROR_FORMAT, "the XML is damaged: %s", XML_ErrorString(cause));
    error->line = (uint32_t)XML_GetCurrentLineNumber(work->parser);
    error->column = (uint32_t)XML_GetCurrentColumnNumber(work->parser) + 1;
    return false;
}

static bool convert(void *user, const uint8_t *data, size_t size, size_t limit,
                    const seam_allocator *allocator, seam_bytes *result, seam_error *error)
{
    (void)user;
    conversion work = {XML_ParserCreate(NULL), allocator, limit, .line = 1};
    if (work.parser == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    XML_SetUserData(work.parser, &work);
    XML_SetElementHandler(work.parser, start_element, end_element);
    XML_SetCharacterDataHandler(work.parser, add_text);
    work.failure = size <= INT_MAX ? SEAM_OK : SEAM_ERROR_LIMIT;
    put(&work, "{");
    const bool parsed = work.failure == SEAM_OK && XML_Parse(work.parser, (const char *)data,
                                                             (int)size, XML_TRUE) == XML_STATUS_OK;
    put(&work, "}");
    const bool converted = (parsed && work.failure == SEAM_OK) || report(&work, error);
    if (converted) {
        *result = (seam_bytes){work.json.data, work.json.size};
    } else {
        seam_free(allocator, work.json.data);
    }
    seam_free(allocator, work.text.data);
    XML_ParserFree(work.parser);
    return converted;
}

seam_converter seam_expat_converter(void)
{
    return (seam_converter){convert};
}
