#include <seam/base.h>

#include "base/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// Collects a line so that it reaches standard error in one write, whole even among threads.
typedef struct line_buffer {
    seam_printable line;
    size_t length;
} line_buffer;

/// Names from a scene file end up in messages; escaping keeps them from driving the terminal.
static void append_escaped(line_buffer *buffer, const char *text)
{
    const size_t room_for_escape_and_newline = 8;
    while (*text != '\0' &&
           buffer->length + room_for_escape_and_newline < sizeof buffer->line.text) {
        char *end = buffer->line.text + buffer->length;
        uint32_t code = 0;
        const uint32_t length = seam_utf8_read(text, &code);
        if (length == 0 || seam_is_control(code)) {
            const unsigned char byte = (unsigned char)(length != 0 ? code : (uint32_t)*text);
            buffer->length += (size_t)snprintf(end, sizeof "\\xNN", "\\x%02x", byte);
        } else {
            memcpy(end, text, length);
            buffer->length += length;
        }
        text += length != 0 ? length : 1;
    }
}

seam_printable seam_text_printable(const char *text)
{
    line_buffer buffer = {.length = 0};
    append_escaped(&buffer, text != NULL ? text : "");
    return buffer.line;
}

static const char *severity_label(seam_severity severity)
{
    switch (severity) {
    case SEAM_SEVERITY_NOTE:
        return ": note: ";
    case SEAM_SEVERITY_WARNING:
        return ": warning: ";
    default:
        return ": error: ";
    }
}

static void print_diagnostic(const seam_diagnostic *diagnostic)
{
    line_buffer buffer = {.length = 0};
    append_escaped(&buffer, diagnostic->file != NULL ? diagnostic->file : "seam");
    if (diagnostic->line != 0) {
        char place[32];
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
        append_escaped(&buffer, place);
    }
    append_escaped(&buffer, severity_label(diagnostic->severity));
    append_escaped(&buffer, diagnostic->message);
    buffer.line.text[buffer.length++] = '\n';
    fwrite(buffer.line.text, 1, buffer.length, stderr);
}

void seam_log_diagnostic(const seam_logger *logger, const seam_diagnostic *diagnostic)
{
    if (logger != NULL && logger->write != NULL) {
        logger->write(logger->user, diagnostic);
    } else {
        print_diagnostic(diagnostic);
    }
}

void seam_log(const seam_logger *logger, seam_severity severity, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    seam_log_diagnostic(logger, &(seam_diagnostic){.severity = severity, .message = message});
}

void seam_log_error(const seam_logger *logger, const seam_error *error)
{
    const seam_diagnostic diagnostic = {
        .severity = SEAM_SEVERITY_ERROR,
        .file = error->file[0] != '\0' ? error->file : NULL,
        .line = error->line,
        .column = error->column,
        .message = error->message,
        .code = error->code,
    };
    seam_log_diagnostic(logger, &diagnostic);
}

static void drop(void *user, const seam_diagnostic *diagnostic)
{
    (void)user, (void)diagnostic;
}

seam_logger seam_silent_logger(void)
{
    return (seam_logger){drop};
}
