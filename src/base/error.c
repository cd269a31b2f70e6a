#include "base/internal.h"

#include <stdio.h>
#include <string.h>

void seam_error_format(seam_error *error, seam_error_code code, const char *format,
                       va_list arguments)
{
    // Formatted aside, so that a new message can quote the one it replaces.
    char message[sizeof error->message];
    vsnprintf(message, sizeof message, format, arguments);
    memcpy(error->message, message, strlen(message) + 1);
    error->code = code;
    error->file[0] = '\0';
    error->line = 0;
    error->column = 0;
}

bool seam_error_set(seam_error *error, seam_error_code code, const char *format, ...)
{
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        seam_error_format(error, code, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool seam_error_locate(seam_error *error, const char *file, uint32_t line, uint32_t column)
{
    if (error != NULL) {
        if (file != error->file) {
            snprintf(error->file, sizeof error->file, "%s", file != NULL ? file : "");
        }
        error->line = line;
        error->column = column;
    }
    return false;
}

void seam_error_deliver(const seam_error *failure, seam_error *destination,
                        const seam_logger *logger)
{
    if (destination != NULL) {
        *destination = *failure;
    } else {
        seam_log_error(logger, failure);
    }
}

// ---- Adapters ----

seam_error *seam_adapter_error(seam_error *error)
{
    static const char message[] = "the adapter failed and did not say why";
    error->code = SEAM_ERROR_UNAVAILABLE;
    error->line = 0;
    error->column = 0;
    error->file[0] = '\0';
    memcpy(error->message, message, sizeof message);
    return error;
}

bool seam_adapter_check(const seam_table_member *members, uint32_t count, seam_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!members[i].is_sound) {
            return seam_error_set(error, SEAM_ERROR_ARGUMENT, "the adapter's table lacks `%s`",
                                  members[i].name);
        }
    }
    return true;
}
