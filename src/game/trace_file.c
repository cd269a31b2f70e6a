#include "game/trace_file.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/system.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static bool fail(const seam_trace_file *file, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_IO, "cannot write the trace %s: %s", file->path,
                          strerror(errno));
}

bool seam_trace_file_open(seam_trace_file *file, const char *path, seam_error *error)
{
    *file = (seam_trace_file){seam_file_create(path), path, seam_seconds()};
    if (file->stream == NULL) {
        return fail(file, error);
    }
    (void)fputs(
        "[{\"ph\": \"M\", \"pid\": 1, \"name\": \"process_name\", \"args\": {\"name\": \"Seam\"}}",
        file->stream);
    return true;
}

static void put_text(FILE *stream, const char *key, const char *text)
{
    (void)fprintf(stream, ", \"%s\": \"", key);
    while (*text != '\0') {
        uint32_t code = 0;
        const uint32_t length = seam_utf8_read(text, &code);
        if (length == 0 || code < ' ' || code == '"' || code == '\\' || seam_is_surrogate(code)) {
            (void)fprintf(stream, "\\u%04x", length != 0 ? code : 0xfffd);
        } else {
            (void)fwrite(text, 1, length, stream);
        }
        text += length != 0 ? length : 1;
    }
    (void)fputc('"', stream);
}

static void put_span(void *user, const seam_span *span)
{
    const seam_trace_file *file = user;
    // Both ends are rounded alike, so that spans which nest still do.
    const double start = round((span->start - file->origin) * 1e9);
    const double end = round((span->end - file->origin) * 1e9);
    (void)fprintf(
        file->stream, ",\n{\"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"ts\": %s, \"dur\": %s",
        seam_format_double(start / 1000).text, seam_format_double((end - start) / 1000).text);
    put_text(file->stream, "cat", span->category);
    put_text(file->stream, "name", span->name);
    (void)fputc('}', file->stream);
}

seam_tracer seam_trace_file_tracer(seam_trace_file *file)
{
    return (seam_tracer){put_span, file};
}

bool seam_trace_file_close(seam_trace_file *file, seam_error *error)
{
    FILE *stream = file->stream;
    if (stream == NULL) {
        return true;
    }
    file->stream = NULL;
    (void)fputs("\n]\n", stream);
    const bool was_written = ferror(stream) == 0;
    return (fclose(stream) == 0 && was_written) || fail(file, error);
}
