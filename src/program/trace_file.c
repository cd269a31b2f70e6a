#include "program/trace_file.h"

#include "base/internal.h"
#include "program/outputs.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static bool fail(const seam_trace_file *file, seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_IO, "cannot write the trace %s: %s", file->path,
                          strerror(errno));
}

static FILE *open_stream(seam_trace_file *file)
{
    if (seam_output_is_standard(file->path)) {
        return seam_standard_output();
    }
    char real[SEAM_MAX_PATH];
    if (seam_file_identity_of(file->path).type != SEAM_FILE_REGULAR ||
        !seam_path_resolve(file->path, real)) {
        return seam_file_create(file->path);
    }
    uint32_t attempt = 0;
    do {
        (void)snprintf(file->draft, sizeof file->draft, "%s.seam-%u.tmp", real, attempt++);
    } while (seam_path_exists(file->draft));
    return seam_file_create(file->draft);
}

bool seam_trace_file_open(seam_trace_file *file, const char *path, seam_error *error)
{
    *file = (seam_trace_file){NULL, path, seam_seconds()};
    file->stream = open_stream(file);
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
        if (length == 0 || seam_is_control(code) || code == '"' || code == '\\' ||
            seam_is_surrogate(code)) {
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
    if (file->stream == NULL) {
        return;
    }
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

static bool end_stream(FILE *stream)
{
    const bool was_written = ferror(stream) == 0;
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && was_written;
}

/// In pieces, as a trace may be larger than the memory. Copying keeps the file's permissions too.
static bool copy_draft(const seam_trace_file *file)
{
    FILE *draft = seam_file_open(file->draft);
    FILE *stream = draft != NULL ? seam_file_create(file->path) : NULL;
    char piece[BUFSIZ];
    for (size_t size = 1; stream != NULL && size != 0;) {
        size = fwrite(piece, 1, fread(piece, 1, sizeof piece, draft), stream);
    }
    const bool copied = stream != NULL && end_stream(stream);
    return draft != NULL && end_stream(draft) && copied;
}

bool seam_trace_file_close(seam_trace_file *file, bool replaces, seam_error *error)
{
    FILE *stream = file->stream;
    if (stream == NULL) {
        return true;
    }
    file->stream = NULL;
    (void)fputs("\n]\n", stream);
    const bool has_draft = file->draft[0] != '\0';
    const bool written =
        (end_stream(stream) && (!has_draft || !replaces || copy_draft(file))) || fail(file, error);
    if (has_draft) {
        seam_file_remove(file->draft);
    }
    return written;
}
