#include <seam/base.h>

#include <stdarg.h>
#include <stdio.h>

/// Collects a line so that it reaches standard error in one write, whole even among threads.
typedef struct line_buffer {
    char text[4096];
    size_t length;
} line_buffer;

/// Names from a scene file end up in messages; escaping keeps them from driving the terminal.
static void append_escaped(line_buffer *line, const char *text)
{
    const size_t room_for_escape_and_newline = 8;
    for (; *text != '\0' && line->length + room_for_escape_and_newline < sizeof line->text;
         text++) {
        // UTF-8 spells the controls from U+0080 to U+009F as 0xc2 and then their own number.
        const bool upper_control = text[0] == '\xc2' && (text[1] & 0xe0) == 0x80;
        text += upper_control;
        const unsigned char byte = (unsigned char)*text;
        if (byte < 0x20 || byte == 0x7f || upper_control) {
            line->length += (size_t)snprintf(line->text + line->length, 5, "\\x%02x", byte);
        } else {
            line->text[line->length++] = *text;
        }
    }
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
    line_buffer line = {.length = 0};
    append_escaped(&line, diagnostic->file != NULL ? diagnostic->file : "seam");
    if (diagnostic->line != 0) {
        char place[32];
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
        append_escaped(&line, place);
    }
    append_escaped(&line, severity_label(diagnostic->severity));
    append_escaped(&line, diagnostic->message);
    line.text[line.length++] = '\n';
    fwrite(line.text, 1, line.length, stderr);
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
    };
    seam_log_diagnostic(logger, &diagnostic);
}
